"""A seat's view as a few lines of text."""

from belote_hub.rules import DECK, View
from belote_hub.rules.history import bids_made
from belote_hub.rules.seats import SEAT_NAMES


def as_text(view: View) -> str:
    assert view.seat is not None
    rows = {
        "seat": SEAT_NAMES[view.seat],
        "dealer": SEAT_NAMES[view.dealer],
        "totals": "North-South {}, East-West {}".format(*view.totals) if any(view.totals) else "",
        "turned": view.upcard,
        "bids": ", ".join(f"{SEAT_NAMES[bid.seat]} {bid.move}" for bid in bids_made(view)),
        "tricks": " / ".join(" ".join(trick.cards) for trick in view.tricks),
        "table": " ".join(view.trick),
        "hand": " ".join(sorted(view.hand, key=DECK.index)),
    }
    return "".join(f"{name:<8}{text}\n" for name, text in rows.items() if text)
