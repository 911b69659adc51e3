"""Runs in colver's own environment: one JSON request a line in, one answer a line out."""

import json
import sys
import time
from typing import Any

import colver

SPEC = """
[bid]
strategy = "heuristic"
[play]
method = "isdd"
determinizations = 20
time_ms = 0
[worlds]
source = "uniform"
"""
CARDS = [rank + suit for suit in "SHDC" for rank in "789JQKTA"]
VALUES = [*range(80, 170, 10), "capot"]
BIDS = ["pass", *(f"bid:{v}:{suit}" for v in VALUES for suit in "SHDC"), "double", "redouble"]


def table(request: dict[str, Any]) -> colver.Env:
    """colver wants all four hands, though its sampling player reads only its own."""
    hands = [[CARDS.index(card) for card in hand] for hand in request["hands"]]
    env = colver.Env.deal_with_hands(request["dealer"], hands)
    if "bids" in request:
        return env
    # Its bidding is Coinche's. The lowest contract, 80, is the nearest to Belote's.
    env.set_contract("SHDC".index(request["trump"]), 80, request["taker"] % 2, 0)
    env.set_phase_playing()
    return env


def bid(request: dict[str, Any]) -> dict[str, Any]:
    env = table(request)
    for move in request["bids"]:
        env.step(BIDS.index(move))
    assert env.current_player() == request["seat"]
    started = time.process_time()
    return {"move": BIDS[env.bid_improved()], "seconds": time.process_time() - started}


def play(request: dict[str, Any]) -> dict[str, Any]:
    env, agent = table(request), colver.Agent(SPEC, request["seat"], request["seed"])
    agent.init_deal(env)
    for action in [*map(BIDS.index, request.get("bids", ())), *map(CARDS.index, request["played"])]:
        agent.observe(env, action)
        env.step(action)
    started = time.process_time()
    action = agent.decide(env)["action"]
    return {"card": CARDS[action], "seconds": time.process_time() - started}


def solve(request: dict[str, Any]) -> dict[str, Any]:
    env = table(request)
    started = time.process_time()
    scores = env.solve_scores()["scores"]
    return {"values": {CARDS[c]: v for c, v in scores}, "seconds": time.process_time() - started}


for line in sys.stdin:
    request = json.loads(line)
    do = {"bid": bid, "play": play, "solve": solve}[request["do"]]
    print(json.dumps(do(request)), flush=True)
