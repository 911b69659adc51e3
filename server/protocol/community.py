"""The requests about what outlasts a room: the Daily, boards, profiles and reviews."""

from belote_hub.server.protocol.base import Request

REQUESTS: tuple[type[Request], ...] = ()
FRAMES: tuple[str, ...] = ()
"""The types of the frames that bring slow requests' results."""
