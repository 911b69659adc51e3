"""Entries and a follower, for tests of the stores."""

import os

from belote_hub.server.store.interface import Entry


def entry_after(previous=None, data=b"move"):
    if previous is None:
        return Entry(1, os.urandom(8), b"", data)
    return Entry(previous.seq + 1, os.urandom(8), previous.id, data)


async def write_log(store, log, length=1, ttl=600):
    entries = [entry_after()]
    assert await store.append(log, entries[0], ttl=ttl)
    while len(entries) < length:
        entries.append(entry_after(entries[-1], b"move %d" % len(entries)))
        assert await store.append(log, entries[-1])
    return entries


class Listener:
    def __init__(self):
        self.entries, self.notes, self.news, self.gaps = [], [], [], 0

    def on_entry(self, entry):
        self.entries.append(entry)

    def on_note(self, note):
        self.notes.append(note)

    def on_news(self, news):
        self.news.append(news)

    def on_gap(self):
        self.gaps += 1
