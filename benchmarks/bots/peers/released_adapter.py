"""Runs on the first release's code: one JSON request a line in, one answer a line out."""

import json
import random
import sys
import time

from belote_hub.bots import make_bot
from belote_hub.rules import Deal
from belote_hub.rules.view import view_of

expert = make_bot("expert")
for line in sys.stdin:
    request = json.loads(line)
    deal = Deal.start(request["deck"], request["dealer"])
    for move in request["moves"]:
        deal = deal.play(move)
    view, started = view_of(deal, deal.turn), time.process_time()
    move = expert.choose(view, random.Random(request["seed"]))
    print(json.dumps({"move": move, "seconds": time.process_time() - started}), flush=True)
