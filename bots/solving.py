"""The public solver: what each legal card is worth when all four hands are open.

The engine is imported at the first call, because loading Numba is slow.
"""

from collections.abc import Iterable

from belote_hub.bots.positions import Cards, read_hands, read_position, require_once
from belote_hub.rules import Deal, Malformed, Options, View
from belote_hub.rules.cards import Card
from belote_hub.rules.errors import quoted
from belote_hub.rules.seats import Pair, Seat


def solve_hands(
    hands: str | Iterable[Cards],
    trump: str,
    *,
    leader: Seat = 0,
    trick: Cards = (),
    tricks_won: Pair | None = None,
    options: Options | None = None,
) -> dict[Card, int]:
    """For each legal card, best first, the card points that its team takes with perfect play.

    `hands` run from South, and `leader` led `trick`, the cards on the table. That trick counts, and
    so do the 10 for the last. A capot's bonus is added for the team that makes it and taken from
    the other, if the hands are whole or `tricks_won` says that a team has won none.

    Raises a `ValueError` that names what is wrong with a position.
    """
    position = read_position(hands, trump, leader, trick, tricks_won, options or Options())
    from belote_hub.bots.open_hands import card_points

    return _best_first(card_points(position))


def solve_deal(deal: Deal, *, held: int = 0, deals_played: int = 0) -> dict[Card, int]:
    """For each legal card, best first, its team's score less the other's with perfect play.

    The deal is scored as on the sheet, with its contract, declarations and house rules. `held` and
    `deals_played` are as in a `View`.

    Raises a `ValueError` that names what is wrong with a deal.
    """
    _require_in_play(deal)
    for name, number in (("held", held), ("deals_played", deals_played)):
        if not isinstance(number, int) or number < 0:
            raise Malformed(f"{name} must be a whole number from 0, not {quoted(number)}")
    from belote_hub.bots.hindsight import best_with_all_cards

    margins = best_with_all_cards(deal, held=held, deals_played=deals_played)
    return _best_first({card: int(margin) for card, margin in margins.items()})


def _best_first(values: dict[Card, int]) -> dict[Card, int]:
    return dict(sorted(values.items(), key=lambda item: -item[1]))


def _require_in_play(deal: object) -> None:
    if isinstance(deal, View):
        raise Malformed("a view hides three hands: solve the deals that sample_deals draws for it")
    if not isinstance(deal, Deal):
        raise Malformed(f"give a Deal, such as game.deals[-1], not a {type(deal).__name__}")
    if deal.turn is None:
        raise Malformed("the deal is over: no card is left to play")
    if deal.contract is None:
        raise Malformed("the deal is still in the auction: only card play can be solved")
    # The engine replays the deck, so it would pass over hands that were put in with `_replace`.
    replayed = Deal.start(deal.deck, deal.dealer, deal.options)
    for move in deal.moves:
        replayed = replayed.play(move)
    if replayed != deal:
        require_once([card for hand in read_hands(deal.hands) for card in hand])
        field = next(f for f in Deal._fields if getattr(deal, f) != getattr(replayed, f))
        raise Malformed(
            f"the deal's deck and moves do not lead to its {field}:"
            " solve_hands takes a position that is written out"
        )
