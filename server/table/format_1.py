"""Log entries of format 1, in which a table had no policy.

Only the types that differ from today's are written out. `Match`, `Settings`, the other types of
state.py and the changes are today's own, which read format 1 as long as they gain nothing but
fields with defaults and new values. Before one is changed in any other way, copy it here as it
was, with each type that holds it, and convert it in `upgraded`.
"""

from msgspec.structs import asdict

from belote_hub.server.formats import Stored
from belote_hub.server.table import changes, policy
from belote_hub.server.table.state import Checkpoint, Knock, Match, Seats, Settings
from belote_hub.server.table.stored_rules import StoredOptions


class _Table(Stored, frozen=True):
    code: str
    kind: policy.TableKind
    creator: str
    host: str | None
    options: StoredOptions
    settings: Settings
    seats: Seats
    day: str | None = None
    starts_at: int | None = None
    knocks: tuple[Knock, ...] = ()
    banned: tuple[str, ...] = ()
    match: Match | None = None
    previous_game: str | None = None
    deal_number: int = 0
    turn_number: int = 0
    since: int = 0
    paused: bool = False
    refreshed: bool = False
    awaiting: tuple[int, ...] = ()
    rematch: tuple[int, ...] = ()
    turn_began: int = 0


class _Checkpoint(Stored, frozen=True, array_like=True):
    table: _Table
    dealt: changes.Dealt | None = None
    moves: str = ""

    def upgraded(self) -> Checkpoint:
        table, dealt = self.table, self.dealt
        over = table.match is not None and table.match.ended is not None
        silent = [s for seat, s in enumerate(table.seats) if over and seat not in table.rematch]
        return Checkpoint(
            **asdict(table),
            policy_name=policy.for_new_table(table.kind, table.settings.visibility),
            unasked=tuple(sitter.player for sitter in silent if sitter and sitter.player),
            dealt=None if dealt is None else (dealt.dealer, dealt.deck, self.moves),
        )


class _Configured(Stored, frozen=True, array_like=True, tag="configure"):
    options: StoredOptions
    settings: Settings

    def upgraded(self) -> changes.Configured:
        return changes.Configured(self.options, self.settings, policy_name=None)


class BodyV1(Stored, frozen=True, array_like=True):
    at: int
    change: (
        changes.Opened
        | changes.Seating
        | _Configured
        | changes.Started
        | changes.FairnessChanged
        | changes.Dealt
        | changes.Moved
        | changes.Readied
        | changes.Clocked
        | changes.Unranked
        | changes.Settled
        | changes.Voted
    )
    checkpoint: _Checkpoint | None = None

    def upgraded(self) -> tuple[int, changes.Change, Checkpoint | None]:
        change = self.change.upgraded() if isinstance(self.change, _Configured) else self.change
        return self.at, change, None if self.checkpoint is None else self.checkpoint.upgraded()
