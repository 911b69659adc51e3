"""Positions for the bots' tests: written out, or reached by seeded play."""

import random

from belote_hub.bots import make_bot
from belote_hub.rules import DECK, Deal, Options
from belote_hub.rules.coinche import dealing as coinche_dealing
from belote_hub.rules.dealing import UPCARD, first_hands, full_hands
from belote_hub.rules.view import view_of
from support.records import random_move, random_options


def deck_for(hands, dealer, taker, upcard):
    """A deck that deals these eight-card hands; the first five of each are the ones bid on."""
    places = full_hands(tuple(range(32)), dealer, taker)
    deck = {UPCARD: upcard}
    for hand, slots in zip(hands, places, strict=True):
        cards = [card for card in hand if card != upcard]
        deck.update(zip([slot for slot in slots if slot != UPCARD], cards, strict=True))
    return [deck[slot] for slot in range(32)]


def played(deal, moves):
    for move in moves:
        deal = deal.play(move)
    return deal


def position(hands, *, taker, cards="", leader=0, **options):
    """Hands from South, between slashes. The taker's first card is turned, and is trump."""
    hands = [hand.split() for hand in hands.split("/")]
    dealer, upcard = (leader - 1) % 4, hands[taker][0]
    options = Options(**{"declarations": False, **options})
    deal = Deal.start(deck_for(hands, dealer, taker, upcard), dealer, options)
    return played(deal, ["pass"] * ((taker - leader) % 4) + [f"take:{upcard[1]}", *cards.split()])


def bidding(hand, upcard, passes=0):
    """The view of the seat that bids on this hand after so many passes."""
    deck = dict(zip(first_hands(tuple(range(32)), 3)[passes % 4], hand.split(), strict=True))
    deck[UPCARD] = upcard
    rest = (card for card in DECK if card not in {*hand.split(), upcard})
    return turn_view(
        played(Deal.start([deck.get(n) or next(rest) for n in range(32)], 3), ["pass"] * passes)
    )


def auction(hand, bids="", game="contree", **options):
    """The view of the seat that holds this hand in Coinche, after these bids from South on."""
    slots = coinche_dealing.first_hands(tuple(range(32)), 3)[len(bids.split()) % 4]
    deck = dict(zip(slots, hand.split(), strict=True))
    rest = (card for card in DECK if card not in hand.split())
    cards = [deck.get(n) or next(rest) for n in range(32)]
    return turn_view(played(Deal.start(cards, 3, Options.preset(game, **options)), bids.split()))


def turn_view(deal, totals=(0, 0), held=0):
    return view_of(deal, deal.turn, totals, held)


def any_options(rng):
    return Options(
        declarations=rng.random() < 0.7,
        undertrump=rng.random() < 0.5,
        tie=rng.choice(["litige", "made", "dedans"]),
    )


def clumped_deck(rng):
    """Badly shuffled, so that runs, fours, voids and capots are common."""
    deck = rng.choice([list(DECK), sorted(DECK)])
    packets = [deck[n : n + 4] for n in range(0, 32, 4)]
    deck = [card for packet in rng.sample(packets, 8) for card in packet]
    for _ in range(rng.randrange(12)):
        a, b = rng.sample(range(32), 2)
        deck[a], deck[b] = deck[b], deck[a]
    return deck


def every_option(rng):
    """As `any_options`, from all the games. Half of them offer no-trump and all-trump."""
    variant, without_a_suit = rng.choice(["classic", "coinche"]), rng.random() < 0.5
    return random_options(rng, variant=variant, no_and_all_trump=without_a_suit, target=1000)


def every_turn(seed, level="random", options=any_options):
    """Each position of one deal that somebody takes, then the finished deal."""
    rng, bot = random.Random(seed), make_bot(level)
    while True:
        deck = clumped_deck(rng) if seed % 2 else rng.sample(DECK, 32)
        deals = [Deal.start(deck, rng.randrange(4), options(rng))]
        while deals[-1].turn is not None:
            view = turn_view(deals[-1])
            # Bids chosen evenly would nearly always end in a doubled capot.
            low_bids = level == "random" and not view.upcard and view.trump is None
            move = random_move(rng, view.legal) if low_bids else bot.choose(view, rng)
            deals.append(deals[-1].play(move))
        if deals[-1].contract:
            return deals


def with_deck(deal, deck):
    """The same moves from another deck, or None if they cannot be made."""
    try:
        return played(Deal.start(deck, deal.dealer, deal.options), deal.moves)
    except ValueError:
        return None


def with_unseen_cards_swapped(deal, rng):
    """Another deal that looks the same to the seat whose turn it is."""
    view = turn_view(deal)
    seen = {*view.hand, view.upcard, *deal.moves}
    hidden = [n for n, card in enumerate(deal.deck) if card not in seen]
    for _ in range(12 if len(hidden) > 1 else 0):
        deck, (a, b) = list(deal.deck), rng.sample(hidden, 2)
        deck[a], deck[b] = deck[b], deck[a]
        other = with_deck(deal, deck)
        if other and turn_view(other) == view:
            deal = other
    return deal
