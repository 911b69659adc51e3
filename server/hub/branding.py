"""What an operator changes about the page, to make a hub theirs."""

import struct
from dataclasses import dataclass, field
from xml.etree import ElementTree

DEFAULT_NAME = "Belote Hub"
MAX_LOGO_BYTES = 256 * 1024

_PNG_START = b"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR"
_PNG_SIZE = struct.Struct(">II")


@dataclass(frozen=True, slots=True)
class Logo:
    image: bytes = field(repr=False)
    extension: str

    @classmethod
    def of(cls, image: bytes) -> "Logo | None":
        """The logo, if a browser can show it. Its kind is read from its content."""
        if image.startswith(_PNG_START) and len(image) > len(_PNG_START) + _PNG_SIZE.size:
            return cls(image, "png")
        if image.startswith(b"\xff\xd8\xff"):
            return cls(image, "jpg")
        if image.startswith(b"RIFF") and image[8:12] == b"WEBP":
            return cls(image, "webp")
        try:
            root = ElementTree.fromstring(image)
        except (ElementTree.ParseError, ValueError, LookupError):
            return None
        return cls(image, "svg") if root.tag == "{http://www.w3.org/2000/svg}svg" else None

    @property
    def square_side(self) -> int:
        """In pixels, if it is a square PNG; else 0."""
        if self.extension != "png":
            return 0
        width, height = _PNG_SIZE.unpack_from(self.image, len(_PNG_START))
        return int(width) if width == height else 0


@dataclass(frozen=True, slots=True, kw_only=True)
class Branding:
    name: str = DEFAULT_NAME
    logo: Logo | None = None
    welcome: str = ""
    contact: str = ""
    """How to reach the operator, in their own words."""
    default_game: str = "belote"
    """The preset that the page shows to a reader who has chosen none."""
