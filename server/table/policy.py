"""What each kind of table allows. Nothing else reads that from its kind or visibility.

A table stores only its policy's name. So a new or changed field needs no new stored format, and
holds at once for every table of that policy, old ones too.
"""

from typing import Literal, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from belote_hub.server.timings import Timings

TableKind: TypeAlias = Literal["friends", "solo", "quick", "daily", "contest"]
Visibility: TypeAlias = Literal["private", "public"]
PolicyName: TypeAlias = Literal[
    "friends", "public", "once_public", "quick", "quick_programs", "daily", "practice", "contest"
]


class Policy(Struct, frozen=True):
    """The defaults are those of a private table for friends."""

    # Who may do what.
    may_sit: bool = True
    """Free seats can be taken, and leaving between games frees one. Else the seats are fixed."""
    only_for: Literal["people", "programs"] | None = None
    """The others cannot sit, and lose between games a seat that they have."""
    may_watch: bool = True
    hosted: bool = True
    """Somebody is host, and starts the games."""
    may_configure: bool = True
    may_play_again: bool = True
    """After the first game, by the host's `start` or by a rematch."""
    may_pause: bool = True
    may_call_stand_in: bool = True
    may_knock: bool = True
    may_reserve: bool = False
    """People can queue for a seat, and the hub seats them without asking the host."""
    may_take_hints: bool = True
    may_undo: bool = True
    """In a solo game."""
    may_concede: bool = True
    chat: Literal["always", "after_game", "never"] = "always"
    """When text may be written. Players have the phrases at any time."""
    may_play_solo: bool = True
    """One person with three bots has a solo game, which has the coach and waits for them."""

    # What the hub does.
    listed: bool = False
    queued: bool = False
    """Quick play sends people here."""
    kept: Literal["long", "short"] = "long"
    needs_clock: bool = False
    unseats_absent: bool = False
    """Between games, somebody who is offline loses their seat."""
    secret: Literal["game", "day", "none"] = "game"
    """A game's own secret takes nonces and is revealed at its end. The day's does neither."""
    bots_may_hurry: bool = True
    """In an unranked game, a busy hub may make a bot's move with a quicker, weaker bot."""
    counts: bool = True
    """Games have a proof and a result, and the table is among its players' own. Else one deal is
    played, and nothing is kept of it."""
    always_ranked: bool = False
    in_contest: bool = False
    """Its one game is unranked, and is played to its end whether or not anybody is there."""
    among_strangers: bool = False
    """The room is or was public, so ranking.py asks more of a ranked game."""

    def life(self, timings: Timings, *, playing: bool) -> float:
        """Seconds for which the room is kept after its last use."""
        if self.kept == "long":
            return timings.private_life
        return timings.public_game_life if playing else timings.public_life


_PUBLIC = Policy(
    may_pause=False,
    may_call_stand_in=False,
    may_knock=False,
    may_reserve=True,
    may_play_solo=False,
    may_undo=False,
    chat="after_game",
    listed=True,
    kept="short",
    # Strangers cannot call a stand-in, so without a clock one could stall the rest for ever.
    needs_clock=True,
    unseats_absent=True,
    among_strangers=True,
)
_QUICK = replace(_PUBLIC, only_for="people", hosted=False, may_configure=False, queued=True)
_DAILY = Policy(
    may_sit=False,
    may_watch=False,
    may_configure=False,
    may_play_again=False,
    may_pause=False,
    may_call_stand_in=False,
    may_knock=False,
    may_take_hints=False,
    may_undo=False,
    may_concede=False,
    chat="never",
    secret="day",
    bots_may_hurry=False,
    always_ranked=True,
)
_PRACTICE = Policy(
    may_sit=False,
    may_watch=False,
    may_configure=False,
    may_play_again=False,
    may_pause=False,
    may_call_stand_in=False,
    may_knock=False,
    may_concede=False,
    chat="never",
    kept="short",
    secret="none",
    counts=False,
)
_CONTEST = Policy(
    may_sit=False,
    hosted=False,
    may_configure=False,
    may_play_again=False,
    may_pause=False,
    may_call_stand_in=False,
    may_knock=False,
    may_take_hints=False,
    may_undo=False,
    may_concede=False,
    may_play_solo=False,
    bots_may_hurry=False,
    in_contest=True,
)
POLICIES: dict[PolicyName, Policy] = {
    "friends": Policy(),
    "public": _PUBLIC,
    "once_public": Policy(chat="after_game", among_strangers=True),
    "quick": _QUICK,
    "quick_programs": replace(_QUICK, only_for="programs", listed=False),
    "daily": _DAILY,
    "practice": _PRACTICE,
    "contest": _CONTEST,
}
IN_RANKED_GAME: dict[PolicyName, Policy] = POLICIES | {
    # Going private must not let a host do to strangers what a public table forbids.
    "once_public": replace(
        POLICIES["once_public"], may_pause=False, may_call_stand_in=False, may_knock=False
    ),
}
_OF_KIND: dict[TableKind, PolicyName] = {
    "friends": "friends",
    "solo": "friends",
    "quick": "quick",
    "daily": "daily",
    "contest": "contest",
}
_WITH_VISIBILITY: dict[tuple[PolicyName, Visibility], PolicyName] = {
    ("friends", "public"): "public",
    ("public", "private"): "once_public",
    ("once_public", "public"): "public",
}


def for_new_table(kind: TableKind, visibility: Visibility) -> PolicyName:
    return with_visibility(_OF_KIND[kind], visibility)


def with_visibility(name: PolicyName, visibility: Visibility) -> PolicyName:
    """A table's policy once its host has chosen this visibility. Most policies stay as they are."""
    return _WITH_VISIBILITY.get((name, visibility), name)
