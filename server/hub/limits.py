"""Rate limits. They sit well above real use: a whole classroom may share one address."""

import time
from collections import Counter, OrderedDict

from belote_hub.protocol.errors import Code, Refusal

_MAX_TRACKED = 100_000


class Bucket:
    """Allows `burst` at once, and `rate` a second after that."""

    __slots__ = ("_burst", "_filled", "_rate", "tokens")

    def __init__(self, burst: float, rate: float) -> None:
        self._burst = self.tokens = burst
        self._rate = rate
        self._filled = time.monotonic()

    def is_empty(self) -> bool:
        now = time.monotonic()
        self.tokens = min(self._burst, self.tokens + (now - self._filled) * self._rate)
        self._filled = now
        return self.tokens < 1

    def give(self) -> None:
        self.tokens += 1

    def take(self, amount: int = 1) -> bool:
        """One token is enough for any amount: the rest is owed."""
        if self.is_empty():
            return False
        self.tokens -= amount
        return True


class Allowance:
    """A bucket for each address or player. A `burst` of 0 means no limit."""

    def __init__(self, what: str, burst: float, seconds: float) -> None:
        self._what, self._burst, self._seconds = what, burst, seconds
        self._buckets: OrderedDict[str, Bucket] = OrderedDict()

    def is_spent(self, key: str) -> bool:
        bucket = self._buckets.get(key)
        return bucket is not None and bucket.is_empty()

    def check(self, key: str) -> None:
        if self.is_spent(key):
            raise Refusal(Code.RATE_LIMITED, f"Too many {self._what}: wait, then try again")

    def spend(self, key: str, amount: int = 1) -> None:
        if not self._burst:
            return
        self.check(key)
        bucket = self._buckets.pop(key, None) or Bucket(self._burst, self._burst / self._seconds)
        bucket.take(amount)
        self._buckets[key] = bucket
        if len(self._buckets) > _MAX_TRACKED:
            self._buckets.popitem(last=False)

    def give_back(self, key: str) -> None:
        if (bucket := self._buckets.get(key)) is not None:
            bucket.give()


class Quota:
    """How many each address holds at once. A `most` of 0 means no limit."""

    def __init__(self, most: int) -> None:
        self._most = most
        self._held: Counter[str] = Counter()

    def is_full(self, address: str) -> bool:
        return 0 < self._most <= self._held[address]

    def acquire(self, address: str) -> bool:
        if self.is_full(address):
            return False
        self._held[address] += 1
        return True

    def release(self, address: str) -> None:
        self._held[address] -= 1
        if self._held[address] <= 0:
            del self._held[address]


class Limits:
    def __init__(self, per_address: int) -> None:
        def scaled(factor: float, least: int) -> int:
            return max(int(factor * per_address), least) if per_address else 0

        self.connections = Quota(per_address)
        self.doorway = Quota(scaled(0.1, 2))
        self.ceiling = Quota(scaled(5, 10))
        self.extras = Quota(3 if per_address else 0)
        """For each player. A dead connection counts until it has been silent for a while."""
        # A browser opens six sockets at once to fetch the page, and a whole hall may be doing so.
        self.sockets = Quota(scaled(20, 50))
        self.handshakes = Allowance("new connections", scaled(10, 100), 60)
        self.guests = Allowance("new guests from this address", scaled(5, 20), 3600)
        self.rooms = Allowance("new rooms from this address", scaled(5, 20), 3600)
        self.wrong_codes = Allowance("wrong codes from this address", scaled(0.5, 20), 600)
        self.wrong_passphrases = Allowance(
            "wrong passphrases from this address", max(scaled(0.15, 20), 20), 600
        )
        self.qr_codes = Allowance("QR codes", scaled(3, 120), 360)
        self.lookups = Allowance("looks at boards and games", scaled(10, 120), 60)
        self.own_tables = Allowance("rooms listed by `tables`", scaled(20, 600), 60)
        self.replays = Allowance("replayed deals", scaled(15, 600), 60)
        self.exports = Allowance("pages of exports", scaled(1, 60), 60)
        self.reviews = Allowance("new reviews from this address", scaled(1, 20), 3600)
        self.transfers = Allowance("transfers from this address", scaled(1, 20), 600)
        self.profile_changes = Allowance("changes to profiles", scaled(6, 240), 720)
        self.contests = Allowance("new contests from this address", scaled(0.25, 20), 3600)
        self.contest_entries = Allowance("entries from this address", scaled(10, 1024), 3600)
        self.contest_rows = Allowance("rows of standings asked for", scaled(5000, 500_000), 300)
        self.friend_requests_from_address = Allowance(
            "friend requests from this address", scaled(5, 40), 3600
        )
        self.reports_from_address = Allowance("reports from this address", scaled(0.5, 20), 3600)
        self.busy_chats = Allowance("lines in this chat", 120, 30)
        """For each chat."""
        # The rest are for each player, so that one cannot use up what a whole hall needs.
        self.contest_requests = Allowance("requests about contests", scaled(3, 600), 120)
        self.contest_changes = Allowance("changes to your entry", 20, 60)
        self.lines = Allowance("lines of chat", 10, 20)
        self.social_looks = Allowance("looks at chats, friends and faces", 120, 60)
        self.circle_changes = Allowance("changes to your friends and face", 60, 60)
        self.friend_requests = Allowance("requests to be friends", 20, 3600)
        self.invitations = Allowance("invitations", 15, 60)
        self.reports = Allowance("reports of yours", 10, 3600)
        self.waits = Allowance("offers to wait", 10, 60)
        self.reactions = Allowance("reactions", 5, 15)
        self.hints = Allowance("hints", 10, 10)
        self.undos = Allowance("undos", 20, 10)
        self.concessions = Allowance("offers to concede", 4, 120)


def request_bucket() -> Bucket:
    """The allowance of requests that each connection has."""
    return Bucket(300, 50)
