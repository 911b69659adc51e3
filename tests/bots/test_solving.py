import pytest

from belote_hub.bots import solve_deal, solve_hands
from belote_hub.rules import DECK, Deal, Game, IllegalMove, Malformed, Options
from belote_hub.rules.cards import TRUMPS
from belote_hub.rules.score import score_deal
from belote_hub.rules.view import view_of
from support.games import GAMES
from support.positions import every_option, every_turn, played, position

ENDING = "JH 7S / 9H AS / AH TS / 7H 8C"
DEAL = played(Deal.start(DECK, 3), ["take:D", "7S"])


def minimax(deal, team, outcome):
    """The team's best `outcome`, by trying every line that the rules allow."""
    if deal.turn is None:
        return outcome(deal, team)
    values = [minimax(deal.play(card), team, outcome) for card in deal.legal]
    return max(values) if deal.turn % 2 == team else min(values)


def by_brute_force(deal, outcome):
    return {card: minimax(deal.play(card), deal.turn % 2, outcome) for card in deal.legal}


def margin(deal, team, held=0, last=False):
    scored = score_deal(deal, held=held, last=last).scored
    return scored[team] - scored[1 - team]


def written_out(deal, **more):
    leader, trump = (deal.turn - len(deal.trick)) % 4, deal.contract.trump
    return solve_hands(
        deal.hands, trump, leader=leader, trick=deal.trick, options=deal.options, **more
    )


def check(deal):
    """Holds both solvers equal to brute force. Returns the values of the hands written out."""
    won = [[trick for trick in deal.tricks if trick.winner % 2 == team] for team in (0, 1)]

    def points_to_come(end, team):
        score, bonus = score_deal(end), end.options.capot - 162
        lost = bonus * (score.capot == 1 - team)
        return score.cards[team] - sum(trick.points for trick in won[team]) - lost

    values = written_out(deal, tricks_won=[len(tricks) for tricks in won])
    assert values == by_brute_force(deal, points_to_come)
    last = deal.options.deals == 1
    assert solve_deal(deal) == by_brute_force(deal, lambda end, team: margin(end, team, 0, last))
    return values


@pytest.mark.parametrize("game", GAMES)
def test_every_card_has_the_value_that_brute_force_gives_it(game):
    for seed in range(12):
        check(every_turn(seed, "random", lambda _: GAMES[game])[-2 - seed])


def test_so_it_has_under_any_options_and_trump():
    trumps = set()
    for seed in range(1, 80, 2):
        deal = every_turn(seed, "random", every_option)[-2 - seed % 11]
        trumps.add(deal.contract.trump)
        check(deal)
    assert trumps == set(TRUMPS)


@pytest.mark.parametrize("capot", [252, 250, 162])
@pytest.mark.parametrize("leader", [0, 1])
def test_so_it_has_for_either_side_of_a_capot(capot, leader):
    hands = [
        "JH 9H AH TH KH QH AC TC",
        "AS TS KS QS JS 9S 8S 8C",
        "AD TD KD QD JD 9D 8H 7C",
        "7H 7S 8D 7D KC QC JC 9C",
    ]
    cards = "JH AS 8H 7H 9H TS AD 7S AH KS TD 8D TH QS KD 7D KH JS QD 9C"
    deal = position(
        "/".join(hands[-leader:] + hands[:-leader]),
        taker=leader,
        leader=leader,
        cards=cards,
        capot=capot,
    )
    assert max(check(deal).values()) > capot - 162
    assert set(check(deal.play("QH")).values()) == {162 - capot}


def test_whole_hands_count_a_capot_and_an_ending_does_not_unless_told():
    suits = [DECK[n : n + 8] for n in range(0, 32, 8)]
    assert set(solve_hands(suits, "S").values()) == {252}
    assert set(solve_hands(suits, "H", options=Options(capot=250)).values()) == {-88}
    assert solve_hands("JH / 9H / AH / 7H", "H") == {"JH": 55}
    assert solve_hands("JH / 9H / AH / 7H", "H", tricks_won=(7, 0)) == {"JH": 145}


def test_from_the_first_lead_the_best_line_ends_at_its_value():
    for seed in range(4):
        deal = every_turn(seed, "random", every_option)[-33]
        team, value = deal.turn % 2, next(iter(solve_deal(deal).values()))
        while deal.turn is not None:
            deal = deal.play(next(iter(solve_deal(deal))))
        assert margin(deal, team, last=deal.options.deals == 1) == value


def test_held_points_go_to_the_winners_of_the_deal():
    deal = every_turn(2)[-8]
    assert solve_deal(deal, held=81) == by_brute_force(deal, lambda end, t: margin(end, t, 81))
    assert solve_deal(deal, held=81) != solve_deal(deal)


@pytest.mark.parametrize(
    ("typed", "trump"),
    [(" h ", "H"), ("♥", "H"), ("Hearts", "H"), ("no trump", "NT"), ("ta", "AT")],
)
def test_a_position_is_read_as_people_type_it(typed, trump):
    hands = ["j♥, 7s", ["9h", "A♠"], "ah 10s", ("7H", " 8c")]
    assert solve_hands(hands, typed) == solve_hands(ENDING, trump)


@pytest.mark.parametrize(
    ("hands", "more", "words"),
    [
        ("JH 7S / 9H AS / AH JH / 7H 8C", {}, "JH is in the position twice"),
        ("7S / 9H AS / AH TS / 7H 8C", {"trick": "as"}, "AS is in the position twice"),
        ("JH 7S / 9H / AH TS / 7H 8C", {}, "uneven: South 2, East 1, North 2, West 2"),
        (ENDING, {"trick": "KD"}, "uneven: .* South led"),
        ("JH 7S / 9H 6S / AH TS / 7H 8C", {}, "in East's hand, '6S' is not a card"),
        ([[1], [2], [3], [4]], {}, "in South's hand, '1' is not a card"),
        ([1, 2, 3, 4], {}, "South's hand must be cards"),
        ("JH / 9H / AH", {}, "four hands.* not 3"),
        (None, {}, "four hands"),
        ("///", {}, "the hands are empty"),
        (ENDING, {"trick": "7D 8D 9D TD"}, "three cards at most"),
        (ENDING, {"trump": "X"}, "the trump must be"),
        (ENDING, {"trump": None}, "the trump must be"),
        (ENDING, {"leader": 4}, "the leader must be a seat"),
        (ENDING, {"tricks_won": (3, 4)}, "adds up to 6"),
        (ENDING, {"options": "coinche"}, "must be an Options"),
    ],
)
def test_a_bad_position_is_named(hands, more, words):
    with pytest.raises(Malformed, match=words):
        solve_hands(hands, **{"trump": "H", **more})


def test_a_card_on_the_table_must_have_been_legal():
    with pytest.raises(IllegalMove, match="East could not have played 9H: You must follow spades"):
        solve_hands("JH / AS / AH TS / 7H 8C", "H", trick="7S 9H")


@pytest.mark.parametrize(
    ("deal", "words"),
    [
        (Deal.start(DECK, 3), "still in the auction"),
        (played(Deal.start(DECK, 3), ["pass"] * 8), "the deal is over"),
        (view_of(DEAL, 1), "a view hides three hands"),
        (Game().deal(DECK), "give a Deal.* not a Game"),
        (DEAL._replace(hands=DEAL.hands[::-1]), "do not lead to its hands"),
        (DEAL._replace(hands=(DEAL.hands[1], *DEAL.hands[1:])), "TS is in the position twice"),
    ],
)
def test_a_bad_deal_is_named(deal, words):
    with pytest.raises(Malformed, match=words):
        solve_deal(deal)
