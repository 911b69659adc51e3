"""The parts of this package, joined up on one store."""

from collections.abc import Callable

from belote_hub.server.community import acts, reports
from belote_hub.server.community.arrivals import Arrivals
from belote_hub.server.community.boards import Boards
from belote_hub.server.community.chats import Chats
from belote_hub.server.community.circles import Circles
from belote_hub.server.community.counting import Scorekeeper
from belote_hub.server.community.days import Days
from belote_hub.server.community.erasing import Eraser
from belote_hub.server.community.guests import Guests
from belote_hub.server.community.history import History
from belote_hub.server.community.journal import Journal
from belote_hub.server.community.notices import Notices
from belote_hub.server.community.pending import Pending
from belote_hub.server.community.recovery import Recovery
from belote_hub.server.community.results import Results
from belote_hub.server.community.silences import Silences
from belote_hub.server.community.tokens import Tokens
from belote_hub.server.community.transfers import Transfers
from belote_hub.server.store.interface import Store
from belote_hub.server.timings import Timings


class Community:
    def __init__(self, store: Store, timings: Timings, now: Callable[[], int]) -> None:
        self.first_look = min(timings.public_life, timings.private_life) / 6
        """Seconds until a sweep first looks at a game: well before any room can expire."""
        self.tokens = tokens = Tokens(store, now)
        self.guests = guests = Guests(store, tokens)
        self.transfers = Transfers(store, now, guests, tokens)
        self.recovery = Recovery(now, guests, tokens)
        self.boards = boards = Boards(store, now, guests)
        self.history = history = History(store, now)
        self.days = days = Days(store, now)
        self.pending = pending = Pending(store, now)
        self.notices = Notices(store, now)
        self.chats, self.circles = Chats(store, now), Circles(store, now)
        self.silences, self.arrivals = Silences(store, now), Arrivals(store, now)
        self.reports = Journal(store, now, reports.REPORT, reports.KEPT)
        self.acts = Journal(store, now, acts.ACT, acts.KEPT)
        in_batches = history.erase, self.chats.erase
        at_once = (
            boards.erase,
            days.erase,
            self.circles.erase,
            self.silences.lift,
            self.arrivals.erase,
        )
        self.eraser = Eraser(guests, tokens, pending, self.notices, in_batches, at_once)
        scorekeeper = Scorekeeper(store, history, boards, days, self.eraser)
        self.results = Results(store, pending, scorekeeper, self.first_look)
