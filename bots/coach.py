"""The coach: the expert's move, with its estimates and its reasons."""

import random

from belote_hub.bots.advice import Advice, Reason
from belote_hub.bots.basic import Basic
from belote_hub.rules import View


def advise(view: View, rng: random.Random) -> Advice:
    values = dict.fromkeys(view.legal, 0.0)
    return Advice(Basic().choose(view, rng), values, (Reason("estimate", {"points": 0}),))
