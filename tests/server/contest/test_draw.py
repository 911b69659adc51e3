"""The draw's properties, at every size, with late entries, withdrawals and forfeits."""

import random
from collections import Counter
from functools import cache
from itertools import combinations

import pytest
import rustworkx

from belote_hub.server.contest.matching import match
from belote_hub.server.contest.standings import standings
from support.contests import Paper


def evening(paper, rounds):
    """Yields the contest before each draw, and that draw. People come and go in between."""
    rng = paper.rng
    while len(paper.contest.rounds) < rounds and paper.contest.ended is None:
        before = paper.contest
        round = paper.draw()
        yield before, round
        if rng.random() < 0.3:
            paper.add()
        if rng.random() < 0.2:
            paper.withdraw(rng.choice(paper.contest.entrants).id)
        if rng.random() < 0.2:
            paper.report(1, absent=round.tables[0].entrants[:1], stopped=True)
        paper.finish_round()


def tables_of(contest):
    return [table for round in contest.rounds for table in round.tables]


def together(contest, places):
    twos = ((t, {t.entrants[a], t.entrants[b]}) for t in tables_of(contest) for a, b in places)
    return {frozenset(two) for t, two in twos if not two & {None, *t.outcome.absent}}


def least_cost(ranks, met):
    """The least (repeats, squares) of any matching: by trying all, or else on the whole graph."""

    def cost(one, other):
        return int(frozenset((one, other)) in met), (ranks[one] - ranks[other]) ** 2

    @cache
    def search(left):
        if not left:
            return 0, 0
        first = min(left)
        tries = ((cost(first, other), search(left - {first, other})) for other in left - {first})
        return min((own[0] + rest[0], own[1] + rest[1]) for own, rest in tries)

    if len(ranks) <= 12:
        return search(frozenset(ranks))
    names, graph = list(ranks), rustworkx.PyGraph()
    graph.add_nodes_from(names)
    for one, other in combinations(range(len(names)), 2):
        repeat, square = cost(names[one], names[other])
        graph.add_edge(one, other, 10**12 - 10**8 * repeat - square)
    found = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    return tuple(map(sum, zip(*(cost(names[a], names[b]) for a, b in found), strict=True)))


@pytest.mark.parametrize("size", range(2, 65))
def test_a_draw_of_pairs_is_the_best_there_is(size):
    pairing, odd = random.choice(["standings", "standings", "draw"]), random.choice(["bye", "bots"])
    paper = Paper(size, random.random(), pairing=pairing, odd=odd)
    for before, round in evening(paper, 9 if size < 16 else 5):
        rows = standings(before)
        ranks = {r.entrant.id: n for n, r in enumerate(rows, 1) if not r.entrant.withdrawn}
        twos = [table.entrants for table in round.tables if None not in table.entrants]
        out = [round.bye] if round.bye else [t.entrants[0] for t in round.tables[len(twos) :]]
        assert sorted([*(each for two in twos for each in two), *out]) == sorted(ranks)
        assert len(out) == len(ranks) % 2 and not (round.bye and odd == "bots")
        players = {entrant.id: entrant.players for entrant in before.entrants} | {None: (None,) * 2}
        for table in round.tables:
            assert (table.seats[::2], table.seats[1::2]) == tuple(map(players.get, table.entrants))

        met = together(before, [(0, 1)])

        def without(pair, ranks=ranks, met=met):
            return least_cost({e: rank for e, rank in ranks.items() if e != pair}, met)

        repeats, squares = without(out[0] if out else None)
        assert sum(frozenset(two) in met for two in twos) == repeats
        if pairing == "standings" and before.rounds:
            assert sum((ranks[one] - ranks[other]) ** 2 for one, other in twos) == squares
        if out and before.rounds:
            byes = Counter({r.entrant.id: sum(tally.bye for tally in r.rounds) for r in rows})
            byes.update(t.entrants[0] for t in tables_of(before) if None in t.entrants)
            fewest = [each for each in ranks if byes[each] == min(byes[e] for e in ranks)]
            fewest.sort(key=lambda each: (each not in before.ever_drawn(), -ranks[each]))
            place = fewest.index(out[0])
            assert all(without(earlier)[0] > repeats for earlier in fewest[:place])
            assert not repeats or all(without(later)[0] >= repeats for later in fewest[place:])


@pytest.mark.parametrize("size", [*range(4, 34), 63, 127])
def test_a_melee_repeats_no_partner_that_it_could_avoid(size):
    paper = Paper(size, random.random(), entry="melee")
    for before, round in evening(paper, 9 if size < 12 else 4):
        people = [entrant.id for entrant in before.ready_to_play()]
        lineups = [table.entrants for table in round.tables]
        assert sorted(each for lineup in lineups for each in lineup if each) == sorted(people)
        short = [each for each in lineups[-1] if each] if len(people) % 4 else []
        assert sum(None in lineup for lineup in lineups) == bool(short)
        if len(short) == 2:
            assert lineups[-1][2:] == (None, None)

        had = Counter(e for t in tables_of(before) if None in t.entrants for e in t.entrants)
        least = sorted(had[person] for person in people)[: len(short)]
        assert sorted(had[person] for person in short) == least

        met = together(before, [(0, 2), (1, 3)])
        repeats = sum(frozenset(lineup[team::2]) in met for lineup in lineups for team in (0, 1))
        for other in combinations(people, len(short)) if repeats else ():
            if sorted(had[person] for person in other) == least:
                rest = least_cost({p: 0 for p in people if p not in other}, met)[0]
                all_met = all(frozenset(two) in met for two in combinations(other, 2))
                assert rest + (len(other) == 3 and all_met) >= repeats


def test_far_neighbours_are_reached_when_all_near_ones_have_met():
    names = [f"e{n}" for n in range(60)]
    ranks = {name: rank for rank, name in enumerate(names)}
    met = {one: {o for o in names if 0 < abs(ranks[o] - ranks[one]) <= 4} for one in names}
    repeats, twos = match(list(enumerate(names)), met)
    pairs = {frozenset((one, other)) for one in names for other in met[one]}
    assert (repeats, sum((ranks[a] - ranks[b]) ** 2 for a, b in twos)) == least_cost(ranks, pairs)


@pytest.mark.parametrize("format", [{}, {"pairing": "draw"}, {"entry": "melee"}], ids=str)
def test_a_lot_can_give_anybody_any_opponent_and_the_odd_place(format):
    rounds = [Paper(5, seed, **format).draw() for seed in range(100)]
    everybody = {f"e{n}" for n in range(1, 6)}
    assert {round.bye or round.tables[-1].entrants[0] for round in rounds} == everybody
    opponents = {frozenset(round.tables[0].entrants[:2]) for round in rounds}
    assert opponents == set(map(frozenset, combinations(everybody, 2)))


def test_a_pair_without_a_partner_is_not_drawn():
    paper = Paper(2)
    paper.enter("single")
    round = paper.draw()
    assert (sorted(round.tables[0].entrants), len(round.tables), round.bye) == (
        ["e1", "e2"],
        1,
        None,
    )
