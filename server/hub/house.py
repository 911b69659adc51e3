"""The operator's edicts as this hub last read them, and the checks that follow from them."""

from belote_hub.protocol.errors import Code, Refusal
from belote_hub.protocol.frames import NoticeFrame
from belote_hub.protocol.names import clean_name
from belote_hub.server.operating.edicts import Edicts
from belote_hub.server.operating.words import WordFilter


class House:
    def __init__(self) -> None:
        self.edicts = Edicts()
        self.words = WordFilter(())
        self.notice = NoticeFrame("", False)

    @property
    def maintenance(self) -> bool:
        return self.edicts.maintenance

    def adopt(self, edicts: Edicts, now: int) -> None:
        if edicts.words != self.edicts.words:
            self.words = WordFilter(edicts.words)
        self.edicts, self.notice = edicts, NoticeFrame(edicts.notice_at(now), edicts.maintenance)

    def require_open(self) -> None:
        """Before anything that would begin a game."""
        if self.maintenance:
            message = "This hub is about to be maintained, so no new game can begin"
            raise Refusal(Code.MAINTENANCE, message)

    def require_decent(self, text: str) -> None:
        """It is judged as it would be shown."""
        if self.words.forbids(clean_name(text, len(text))):
            raise Refusal(Code.FORBIDDEN_WORD, "That has a word which this hub forbids")
