from belote_hub.bots import Bot, make_bot
from belote_hub.rules import points


class Jacques(Bot):
    """Takes whenever it would hold the jack and two more trumps, and leads its richest card."""

    def choose(self, view, rng):
        if view.trump is None:
            cards = [*view.hand, view.upcard]
            for take in view.legal[1:]:
                trumps = [card for card in cards if card[1] == take[-1]]
                if len(trumps) >= 3 and "J" + take[-1] in trumps:
                    return take
            return "pass"
        if not view.trick:
            return max(view.legal, key=lambda card: points(card, view.trump))
        return make_bot("basic").choose(view, rng)
