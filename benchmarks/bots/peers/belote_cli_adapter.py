"""Runs in belote-cli's own environment: one JSON request a line in, one answer a line out."""

import json
import random
import sys
import time
from dataclasses import replace
from typing import Any

from belote.ai import AIPlayer, Difficulty
from belote.deck import CARD_SUITS, Card, Rank
from belote.game import GameState, Phase, Seat, play_card

SUITS = dict(zip("SHDC", CARD_SUITS, strict=True))
CARDS = {
    rank + letter: Card(suit=suit, rank=Rank(rank.replace("T", "10")))
    for letter, suit in SUITS.items()
    for rank in "789TJQKA"
}


def play(request: dict[str, Any]) -> dict[str, Any]:
    hands = tuple(tuple(CARDS[card] for card in hand) for hand in request["hands"])
    seat, leader = Seat(request["seat"]), Seat((request["dealer"] + 1) % 4)
    state = GameState(
        hands=hands,
        trump=SUITS[request["trump"]],
        contract="normal",
        dealer=Seat(request["dealer"]),
        leader=leader,
        turn=leader,
        phase=Phase.PLAYING,
        taker=Seat(request["taker"]),
    )
    for card in request["played"]:
        state = play_card(state, CARDS[card])
    # Given its partner's hand, the hard level reads it.
    state = replace(state, hands=tuple(state.hand_of(s) if s == seat else () for s in Seat))
    started = time.process_time()
    player = AIPlayer(seat, Difficulty.HARD, random.Random(request["seed"]))
    player.update_memory(state)
    chosen = player.decide_card(state)
    name = next(name for name, card in CARDS.items() if card == chosen)
    return {"card": name, "seconds": time.process_time() - started}


for line in sys.stdin:
    print(json.dumps(play(json.loads(line))), flush=True)
