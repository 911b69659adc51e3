"""What the operator has decided for everybody: a notice, maintenance, and the forbidden words.

It is one key, which every hub reads at each check.
"""

from collections.abc import Callable, Iterable

from msgspec.structs import replace

from belote_hub.protocol.errors import Code, Refusal
from belote_hub.protocol.names import clean_name
from belote_hub.protocol.operating import MAX_WORD
from belote_hub.server.community.stored import ValueFormat, change_value
from belote_hub.server.formats import Stored
from belote_hub.server.operating.words import plainest
from belote_hub.server.store.interface import Store

KEY = "operator:edicts"
MAX_WORDS = 2000


class Edicts(Stored, frozen=True, omit_defaults=True):
    notice: str = ""
    notice_until: int | None = None
    maintenance: bool = False
    words: tuple[str, ...] = ()

    def notice_at(self, now: int) -> str:
        return self.notice if self.notice_until is None or now < self.notice_until else ""

    def with_words(self, add: Iterable[str], remove: Iterable[str]) -> "Edicts":
        words = {plainest(word): word for word in self.words}
        for word in add:
            if not plainest(word):
                raise Refusal(Code.BAD_MESSAGE, f"{word!r} has no letter or digit to forbid")
            words.setdefault(plainest(word), clean_name(word, MAX_WORD))
        for word in remove:
            words.pop(plainest(word), None)
        if len(words) > MAX_WORDS:
            raise Refusal(Code.LIST_FULL, f"At most {MAX_WORDS} words can be forbidden")
        return replace(self, words=tuple(words[key] for key in sorted(words)))


EDICTS = ValueFormat("edicts", Edicts)


async def read_edicts(store: Store) -> Edicts:
    return EDICTS.read_unless_damaged(await store.get(KEY)) or Edicts()


async def change_edicts(store: Store, change: Callable[[Edicts], Edicts]) -> Edicts:
    return await change_value(store, KEY, EDICTS, Edicts(), change, lambda _: None)
