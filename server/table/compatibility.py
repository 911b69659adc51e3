"""Keeps a client from a table or a game whose rules it does not know."""

from belote_hub.protocol.errors import Code, Refusal
from belote_hub.rules.options import Options
from belote_hub.rules.seats import SEAT_NAMES
from belote_hub.server.table.presence import Presence
from belote_hub.server.table.state import TableState


def require_rules(needed: int, known: int) -> None:
    if needed > known:
        raise Refusal(
            Code.UNSUPPORTED,
            "This game is Coinche or has house rules, which your program has not said that it "
            f"knows: upgrade it, so that its `hello` says `rules` {needed}",
        )


def require_contests(known: int) -> None:
    """A contest's games have a fixed number of deals, which rules 1 lack."""
    if known < 2:
        raise Refusal(Code.UNSUPPORTED, "For contests, your program's `hello` must say `rules` 2")


def require_known_to_players(table: TableState, options: Options, presence: Presence) -> None:
    """A table keeps to the rules that the program in each seat knows, even while it is offline."""
    for seat, player in table.people.items():
        # Somebody who was given a seat and has yet to join it knows at least the present rules.
        known = presence.rules.get(player, table.rules)
        if known < options.rules and not table.sitter(seat).left:
            raise Refusal(
                Code.UNSUPPORTED,
                f"The program in {SEAT_NAMES[seat]}'s seat knows only classic Belote: "
                "its player must upgrade it, or give up the seat",
            )
