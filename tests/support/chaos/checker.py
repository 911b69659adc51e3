"""Compares what the clients of one table witnessed with what the store holds at the end."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from itertools import pairwise

from belote_hub.rules import Deal, IllegalMove, Malformed, replay
from belote_hub.rules.view import shown_declarations
from belote_hub.server.formats import Unreadable
from belote_hub.server.hub.rooms.table_log import log_name
from belote_hub.server.store.interface import Entry
from belote_hub.server.table import log
from belote_hub.server.table.result import Result
from support.chaos.finding import Finding
from support.chaos.tails import LostTail
from support.chaos.witness import Testimony


@dataclass
class Evidence:
    room: str
    entries: list[Entry]
    testimonies: list[Testimony]
    tails: list[LostTail] = field(default_factory=list)

    def tails_with(self, sight):
        return [tail for tail in self.tails if tail.explains_sight(log_name(self.room), sight)]

    def excuses(self, ack):
        return any(tail.explains_move(log_name(self.room), ack) for tail in self.tails)


def check(evidence):
    return [Finding(kind, evidence.room, *rest) for kind, *rest in _findings(evidence)]


def _findings(evidence):
    entries, testimonies = evidence.entries, evidence.testimonies
    for code in {code for testimony in testimonies for code in testimony.errors}:
        if code in ("internal", "room_damaged", "replaced", "illegal_move"):
            yield "error", f"a client was told {code}"
    sights = [sight for testimony in testimonies for sight in testimony.sights]
    yield from _agreement([sight for sight in sights if not evidence.tails_with(sight)])
    for before, entry in pairwise(entries):
        if (entry.seq, entry.after) != (before.seq + 1, before.id):
            yield "fork", f"entry {entry.seq} was not judged against the one before it"
    try:
        table = log.rebuild([entry.data for entry in entries])
        game = replay(Result.of(table).record(with_secret=False)) if table.match else None
    except (Unreadable, IndexError, IllegalMove, Malformed) as error:
        yield "fork", f"the log is no game of Belote: {error}"
        return
    if game is None or not game.over or not table.match.settled:
        yield "unfinished", f"it stands at turn {table.turn_number} of deal {table.deal_number}"
    if game is None:
        return
    deals = dict(enumerate(game.deals, 1))
    if table.turn is not None:
        deals[table.deal_number] = table.deal
    positions = _Positions(deals)
    totals = [(0, 0), *(score.totals for score in game.scores)]
    yield from _moves(evidence, deals, positions, table)
    yield from _sights(evidence, sights, deals, positions, totals)
    for testimony in testimonies:
        if table.match.fairness.secret in testimony.hashes:
            yield "leak", "the secret was told before the game was over"


def _agreement(sights):
    versions = defaultdict(set)
    for sight in sights:
        versions[sight.seq].add(sight.table)
    for seq, tables in versions.items():
        if len(tables) > 1:
            yield "differ", f"two tables were shown as number {seq}"


class _Positions:
    """A deal's true cards after any moves, whether or not the log kept those moves."""

    def __init__(self, deals):
        self._known = {(n, ""): Deal.start(d.deck, d.dealer, d.options) for n, d in deals.items()}

    def after(self, number, moves):
        if moves and (number, moves) not in self._known:
            earlier, _, last = moves.rpartition(" ")
            before = self.after(number, earlier)
            self._known[number, moves] = (
                before.play(last) if before and last in before.legal else None
            )
        return self._known.get((number, moves))


def _moves(evidence, deals, positions, table):
    testimonies = evidence.testimonies
    acks = sorted(ack for testimony in testimonies for ack in testimony.acks)
    still_to_come = Counter((ack.deal, ack.after, ack.move) for ack in acks)
    for ack in acks:
        stored = deals[ack.deal].moves[: ack.index + 1] if ack.deal in deals else ()
        what, excused = f"{ack.move} as move {ack.index} of deal {ack.deal}", evidence.excuses(ack)
        still_to_come[ack.deal, ack.after, ack.move] -= 1
        if excused and not ack.ok:
            yield "shown", f"{what} was shown with no `ok`", True
        elif stored != (*ack.after, ack.move):
            yield "lost", f"{what} was acknowledged, and is not stored after those cards", excused
        elif still_to_come[ack.deal, ack.after, ack.move]:
            yield "twice", f"{what} was acknowledged again", excused
    if table.settings.clock:
        return
    # With no clock nobody moves for a person, so a repeat would be a move that they never sent.
    offered = set().union(*(testimony.offered for testimony in testimonies))
    for number, deal in deals.items():
        for index, move in enumerate(deal.moves):
            seat = positions.after(number, " ".join(deal.moves[:index])).turn
            if table.player_at(seat) and (number, index, move) not in offered:
                yield "twice", f"nobody sent {move} as move {index} of deal {number}"


def _sights(evidence, sights, deals, positions, totals):
    for sight in sights:
        tails = evidence.tails_with(sight)
        if sight.deal is None:
            if sight.cards:
                yield "leak", f"{sight.cards} was told before the first deal"
            continue
        deal, moves = positions.after(sight.deal, sight.moves), sight.moves.split()
        if deal is None or list(deals[sight.deal].moves[: len(moves)]) != moves:
            yield "differ", f"deal {sight.deal} was shown as {sight.moves}", bool(tails)
        elif totals[sight.deal - (deal.turn is not None)] != sight.totals:
            yield "differ", f"deal {sight.deal} was shown with {sight.totals}", bool(tails)
        if deal is None or any(tail.took_the_deck(log_name(evidence.room)) for tail in tails):
            continue
        known = {deal.upcard, *moves, *(() if sight.seat is None else deal.hands[sight.seat])}
        if deal.tricks:
            known.update(card for shown in shown_declarations(deal) for card in shown.cards)
        if hidden := set(sight.cards.split()) - known:
            yield "leak", f"seat {sight.seat} was told of {sorted(hidden)} in deal {sight.deal}"
