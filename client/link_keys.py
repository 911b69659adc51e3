"""The keys of invite links, which get a client in though its neighbours have sent wrong codes."""

from belote_hub.protocol.base import Frame
from belote_hub.protocol.codes import key_in, parse_code, parse_contest

_PARSERS = {"room": parse_code, "contest": parse_contest}
_MAX_KEPT = 100


class LinkKeys:
    def __init__(self) -> None:
        self._keys: dict[tuple[str, str], str] = {}

    def note_link(self, link: str) -> None:
        if key := key_in(link):
            for venue, parse in _PARSERS.items():
                if code := parse(link):
                    self._keep(venue, code, key)

    def note_frame(self, frame: Frame) -> None:
        if key := frame.get("link_key"):
            venue = "room" if "room" in frame else "contest"
            self._keep(venue, frame[venue], key)

    def _keep(self, venue: str, code: str, key: str) -> None:
        self._keys.pop((venue, code), None)
        self._keys[venue, code] = key
        if len(self._keys) > _MAX_KEPT:
            del self._keys[next(iter(self._keys))]

    def fragment(self, page: str, code: str) -> str:
        """What follows the `#` in a link, with the key if that page has one."""
        key = self._keys.get((page, code))
        return f"{page}={code}&key={key}" if key else f"{page}={code}"

    def added_to(self, request: Frame) -> Frame:
        """The request, with a link in place of a code whose key is known."""
        for venue, parse in _PARSERS.items():
            if isinstance(typed := request.get(venue), str) and (code := parse(typed)):
                if key_in(typed):
                    self.note_link(typed)
                elif (venue, code) in self._keys:
                    return {**request, venue: self.fragment(venue, code)}
        return request
