"""Puts entrants in twos, with as few repeats as can be, and each as near the other as can be."""

from collections.abc import Mapping, Sequence, Set
from typing import NamedTuple


class Matching(NamedTuple):
    repeats: int
    twos: list[tuple[str, str]]
    """In the order given, by their first entrant."""


def match(ranked: Sequence[tuple[int, str]], met: Mapping[str, Set[str]]) -> Matching:
    """`ranked` is an even number of entrants, each after its rank, in the order of their ranks.

    Among the matchings with the fewest twos that have `met`, it has the least sum of squared
    differences in rank.
    """
    # Not at the top: it loads NumPy, which a hub needs for nothing else.
    import rustworkx

    if not ranked:
        return Matching(0, [])
    # Only near neighbours need an edge. If more than 4m entrants lie between two who are matched,
    # and nobody has met more than m, then one of those and its match have met neither of the two,
    # and exchanging with them lessens the sum.
    reach = 4 * max(len(met.get(entrant, ())) for _, entrant in ranked) + 1
    widest = (ranked[-1][0] - ranked[0][0]) ** 2
    fresh = len(ranked) * widest + 1
    edges = [
        (place, later, widest - (rank - other_rank) ** 2 + fresh * (other not in met.get(one, ())))
        for place, (rank, one) in enumerate(ranked)
        for later, (other_rank, other) in enumerate(ranked[place + 1 :][:reach], place + 1)
    ]
    graph: rustworkx.PyGraph[None, int] = rustworkx.PyGraph()
    graph.extend_from_weighted_edge_list(edges)
    found = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    twos = [(ranked[one][1], ranked[other][1]) for one, other in sorted(map(sorted, found))]
    return Matching(sum(other in met.get(one, ()) for one, other in twos), twos)
