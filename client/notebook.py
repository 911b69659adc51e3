"""What this client has seen of its latest games, and what it owes the hub for fair deals."""

from typing import TypeVar

from belote_hub.client.dropped_games import DroppedGames
from belote_hub.client.fair_deals import DealChecker, Verification
from belote_hub.protocol.allowances import allows
from belote_hub.protocol.base import Frame
from belote_hub.protocol.codes import parse_code

K = TypeVar("K")
V = TypeVar("V")

_MOST_CHECKERS = 20
"""Each holds every card that was seen, and a program may play for months."""
_MOST_SECRETS = 200
# Not `room`: a rematch names the new game in one such event, and clears the old cards in the next.
_SHOW_CARDS = ("snapshot", "deal", "contract", "score")
CAUSES = (*_SHOW_CARDS, "room", "game_over")
"""The events after which `Notebook.see` must be called."""
_ENTER = ("create", "solo", "quick", "daily", "join", "watch", "knock", "reserve")


class Notebook:
    def __init__(self) -> None:
        self.finished: DealChecker | None = None
        """The checker of the last game that was seen to end at this table."""
        self._checkers: dict[tuple[str, str], DealChecker] = {}
        self._secrets: dict[str, str] = {}
        self._dropped = DroppedGames()
        self._snapshot: Frame | None = None
        self._entering = False
        """The player has asked to enter a room, so the next snapshot may be of another."""
        self._due: list[Frame] = []
        self._sent: list[Frame] = []
        """Since the last snapshot, after which the hub may have lost them."""

    def see(self, snapshot: Frame, cause: str) -> Verification | None:
        """Note the table as it is after that event. Returns the result, if that ends a check."""
        if cause == "snapshot":
            self._arrive(snapshot)
        fairness, game = snapshot.get("fairness"), snapshot["game"]
        if not fairness:
            return None
        playing, revealed = snapshot["phase"] == "playing", fairness["stage"] == "revealed"
        if revealed and allows(snapshot, "own_secret"):
            _keep(self._secrets, game, fairness["secret"], _MOST_SECRETS)
        elif playing and game in self._secrets:
            # The hub's store has gone back, and a game whose cards are known must not stay ranked.
            self._owe({"type": "show_secret", "game": game, "secret": self._secrets[game]})
        if (checker := self._checker()) is None:
            if revealed:  # A commitment first seen beside its secret proves nothing.
                self.finished = None
                return None
            from_the_start = cause != "snapshot" or not snapshot["deal"]
            seated = (
                snapshot["seat"] is not None and from_the_start and allows(snapshot, "own_secret")
            )
            checker = DealChecker(snapshot, seated=seated)
            _keep(self._checkers, (checker.room, game), checker, _MOST_CHECKERS)
        if cause in _SHOW_CARDS:
            checker.observe(snapshot)
        if playing:
            checker.verification = None
            self.finished = None if self.finished is checker else self.finished
            self._owe(checker.request(snapshot))
        self._dropped.shown(checker, snapshot)
        if snapshot["phase"] == "over":
            self.finished = checker
            if revealed and checker.verification is None:
                return checker.conclude(fairness)
        return None

    def take_requests(self) -> list[Frame]:
        """The promises, nonces and secrets that are due to be sent."""
        due, self._due = self._due, []
        return due

    def asked(self, request: Frame) -> None:
        """Note a request of the player's own. A reconnect's are not."""
        kind, checker = request["type"], self._checker()
        self._entering |= kind in _ENTER
        if kind in ("leave", "give_up"):
            room = parse_code(str(request["room"])) if "room" in request else None
            if room and not (self._snapshot and self._snapshot["room"] == room):
                self._dropped.gave_up(room)
            else:
                self._leave()
        elif kind in ("rematch", "start") and checker and checker is self.finished:
            self._leave()
        elif kind == "move" and checker:
            checker.moved = True
        elif kind == "concede" and checker and checker is not self.finished:
            checker.conceded = request.get("on", True)

    def put_out(self) -> None:
        """The hub has put the player out of the room."""
        checker = self._checker()
        # A player who has moved can lose the seat by being away, which is not the hub's doing.
        if self._snapshot and not (checker and checker.moved):
            self._dropped.taken_from(self._snapshot["room"])
        self._snapshot = None

    def _arrive(self, snapshot: Frame) -> None:
        before = self._snapshot
        if before is None or before["room"] != snapshot["room"]:
            self.finished = None
            if self._entering:
                self._leave()
            elif before:
                self._dropped.taken_from(before["room"])
        self._snapshot, self._entering, self._sent = snapshot, False, []

    def _leave(self) -> None:
        if self._snapshot and (checker := self._checker()):
            self._dropped.left(checker, self._snapshot)

    def _checker(self) -> DealChecker | None:
        """That of the game on the table."""
        snapshot = self._snapshot
        return self._checkers.get((snapshot["room"], snapshot["game"])) if snapshot else None

    def _owe(self, request: Frame | None) -> None:
        if request and request not in self._sent:
            self._sent = [*self._sent[-2:], request]
            self._due.append(request)


def _keep(latest: dict[K, V], key: K, value: V, most: int) -> None:
    latest[key] = value
    if len(latest) > most:
        del latest[next(iter(latest))]
