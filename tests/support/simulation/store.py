"""A store in memory, and each hub's unreliable line to it."""

import asyncio
import math

from belote_hub.server.store.interface import Head, Ranked, Store, Unavailable

TIMEOUT = 1.5


class Memory:
    """Each method is one atomic step. Values never change in place, so a replica is a copy."""

    def __init__(self, on_append, on_failure):
        self.data = {}
        """`(kind, name)` to `(value, expiry)`."""
        self.lines = []
        self.down = False
        self.on_failure = on_failure
        self._on_append = on_append
        self._time = asyncio.get_running_loop().time

    def get(self, kind, name, default=None):
        value, expiry = self.data.get((kind, name), (default, math.inf))
        return value if expiry > self._time() else default

    def set(self, kind, name, value, ttl=None):
        """With no `ttl` the expiry stays as it is."""
        if ttl is not None:
            expiry = self._time() + ttl
        else:
            expiry = math.inf if self.get(kind, name) is None else self.data[kind, name][1]
        if value in (None, {}):
            self.data.pop((kind, name), None)
        else:
            self.data[kind, name] = value, expiry

    def read(self, log, first=1):
        entries, note = self.get("log", log, ((), b""))
        head = Head(entries[-1].id if entries else b"", note)
        return [entry for entry in entries if entry.seq >= first], head

    def accepts(self, log, entry):
        return self.read(log, math.inf)[1].id == entry.after

    def append(self, sender, log, entry, ttl, trim):
        if not self.accepts(log, entry):
            return False
        entries, note = self.get("log", log, ((), b""))
        self.set("log", log, ((entry,) if trim else (*entries, entry), note), ttl)
        self._on_append(log, entry)
        self.publish(sender, log, "on_entry", entry)
        return True

    def swap_note(self, sender, log, old, new, ttl):
        entries, note = self.get("log", log, ((), None))
        if note != old:
            return note
        self.set("log", log, (entries, new), ttl)
        self.publish(sender, log, "on_note", new)
        return new

    def publish(self, sender, log, method, message):
        for line in self.lines:
            if line is not sender:
                line.hear(log, method, message)

    def swap(self, key, old, new, ttl):
        if self.get("key", key) != old:
            return False
        self.set("key", key, new, ttl or math.inf)
        return True

    def members(self, name):
        return self.get("set", name, {})

    def ranking(self, name):
        members = (Ranked(*item) for item in self.members(name).items())
        return sorted(members, key=lambda ranked: ranked[::-1], reverse=True)


class Line(Store):
    """Calls are lost, applied late or left unanswered; publishes lost, repeated or reordered."""

    def __init__(self, memory, rng, weather):
        self.followers = {}
        self.cut_off = self.dead = False
        self.unreadable, self.unwritable = set(), set()
        """Keys that lie on a lost shard, or a full one."""
        self._memory, self._rng, self._weather = memory, rng, weather
        self._loop = asyncio.get_running_loop()
        memory.lines.append(self)

    def _delay(self):
        slow = self._rng.random() < self._weather.trouble
        return self._rng.uniform(0.0001, 0.7 if slow else 0.004)

    def _call(self, step, *, lost=False):
        loop, answer = self._loop, self._loop.create_future()
        failing = self._rng.random() < self._weather.trouble / 3
        fate = self._rng.choice(["lost", "unanswered", "late"]) if failing else "well"

        def settle(setter, outcome):
            if not answer.done():
                setter(outcome)

        def fail():
            self._memory.on_failure()
            loop.call_later(TIMEOUT, settle, answer.set_exception, Unavailable("no answer"))

        def arrive():
            if self._memory.down or self.cut_off or fate == "lost":
                fail()
            elif self._weather.calm:
                settle(answer.set_result, step())
            elif fate == "well":
                loop.call_later(self._delay(), settle, answer.set_result, step())
            else:
                step()
                fail()

        if self.dead or lost:
            fail()
        elif fate == "late":
            fail()
            loop.call_later(TIMEOUT + self._rng.uniform(0, 3), arrive)
        else:
            loop.call_later(self._delay(), arrive)
        return answer

    def hear(self, log, method, message):
        def deliver():
            if log in self.followers and not (self.dead or self.cut_off):
                getattr(self.followers[log], method)(message)

        if log in self.followers:
            odd = self._rng.random() < 2 * self._weather.trouble
            for _ in range(self._rng.choice([0, 2]) if odd else 1):
                self._loop.call_later(self._delay(), deliver)

    def resubscribe(self):
        for follower in list(self.followers.values()):
            follower.on_gap()

    def append(self, log, entry, *, ttl=None, trim=False):
        return self._call(lambda: self._memory.append(self, log, entry, ttl, trim))

    async def read(self, log, first=1):
        return await self._call(lambda: self._memory.read(log, first))

    async def heads(self, logs):
        return await self._call(lambda: [self._memory.read(log, math.inf)[1] for log in logs])

    async def swap_note(self, log, old, new, *, ttl):
        return await self._call(lambda: self._memory.swap_note(self, log, old, new, ttl))

    async def announce(self, log, news):
        await self._call(lambda: self._memory.publish(self, log, "on_news", news))

    async def follow(self, log, follower):
        self.followers[log] = follower
        await self._call(lambda: None)

    def unfollow(self, log):
        self.followers.pop(log, None)

    async def get_many(self, keys):
        lost = not self.unreadable.isdisjoint(keys)
        return await self._call(lambda: [self._memory.get("key", key) for key in keys], lost=lost)

    async def put(self, key, value, *, ttl=None):
        lost = key in self.unwritable
        await self._call(lambda: self._memory.set("key", key, value, ttl or math.inf), lost=lost)

    async def swap(self, key, old, new, *, ttl=None):
        return await self._call(lambda: self._memory.swap(key, old, new, ttl))

    async def delete(self, key):
        await self._call(lambda: self._memory.set("key", key, None))

    def _score(self, name, member, score, ttl):
        self._memory.set("set", name, {**self._memory.members(name), member: score}, ttl)

    async def set_score(self, name, member, score, *, ttl=None):
        await self._call(lambda: self._score(name, member, score, ttl))

    async def add_score_once(self, name, member, amount, *, once, remember, start=0, ttl=None):
        def step():
            if self._memory.get("once", f"{name}:{once}"):
                return False
            self._memory.set("once", f"{name}:{once}", True, remember)
            self._score(name, member, self._memory.members(name).get(member, start) + amount, ttl)
            return True

        return await self._call(step)

    async def remove_member(self, name, member):
        def step():
            rest = {m: score for m, score in self._memory.members(name).items() if m != member}
            self._memory.set("set", name, rest)

        await self._call(step)

    async def page(self, name, start, count):
        return await self._call(lambda: self._memory.ranking(name)[start : start + count])

    async def place(self, name, member):
        ranking = await self._call(lambda: self._memory.ranking(name))
        return next(((n, r.score) for n, r in enumerate(ranking) if r.member == member), None)

    async def size(self, name):
        return await self._call(lambda: len(self._memory.members(name)))

    async def close(self):
        self.dead = True
        self._memory.lines.remove(self)
