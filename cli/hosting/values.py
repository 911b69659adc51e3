"""The checks on a setting's value, which are the same for a flag, a variable and the file."""

import unicodedata
from collections.abc import Callable, Iterable
from ipaddress import ip_network
from pathlib import Path
from typing import TypeVar

from belote_hub.cli.failure import fail
from belote_hub.server.hub.branding import MAX_LOGO_BYTES, Logo

MAX_PORT = 65535
MAX_WORKERS = 256
MAX_NAME = 40
MAX_WELCOME = 400
MAX_CONTACT = 200
MAX_PASSPHRASE = 100

Given = TypeVar("Given")
Value = TypeVar("Value")


class BadValue(ValueError):
    """Its text follows the setting's name: "takes a number"."""


def checked(setting: str, check: Callable[[Given], Value], given: Given) -> Value:
    try:
        return check(given)
    except BadValue as error:
        fail(f"{setting} {error}")


def items(values: Iterable[str] | None) -> tuple[str, ...]:
    return tuple(item for value in values or () for item in value.replace(",", " ").split())


def host_name(text: str) -> str:
    # To a socket an empty host means every address, which a blank must not ask for by accident.
    return text.strip().strip("[]").lower() or "127.0.0.1"


def web_address(text: str) -> str:
    from belote_hub.client.address import parse_address

    try:
        return parse_address(text).site
    except ValueError:
        # Not quoted: it may be a store's URL, password and all, given to the wrong flag.
        raise BadValue("takes a web address, like https://belote.example") from None


def origin(text: str) -> str:
    return text if text == "*" else web_address(text)


def network(text: str) -> str:
    try:
        return str(ip_network(text.strip("[]"), strict=False))
    except ValueError:
        raise BadValue(f"takes an address or a network like 10.0.0.0/8{_not(text)}") from None


def worker_count(text: str) -> int:
    """0 stands for every core."""
    try:
        count = 0 if text.strip().lower() == "auto" else int(text)
    except ValueError:
        count = -1
    if not 0 <= count <= MAX_WORKERS:
        raise BadValue(f"takes a number up to {MAX_WORKERS}, or auto{_not(text)}")
    return count


def hub_name(text: str) -> str:
    return _readable(" ".join(text.split()), MAX_NAME)


def welcome_text(text: str) -> str:
    lines = (" ".join(line.split()) for line in text.splitlines())
    return _readable("\n".join(filter(None, lines)), MAX_WELCOME)


def contact_text(text: str) -> str:
    return _readable(" ".join(text.split()), MAX_CONTACT)


def members_passphrase(text: str) -> str:
    # Taking a blank for none would open, in silence, a hub that was meant to be closed.
    if not text.strip():
        raise BadValue("is blank: leave it out to let everybody in")
    return _readable(" ".join(text.split()), MAX_PASSPHRASE)


def game_name(text: str) -> str:
    from belote_hub.rules.options import PRESETS

    name = text.strip().lower().replace("é", "e")
    if name not in PRESETS:
        raise BadValue(f"takes one of {', '.join(PRESETS)}{_not(text)}")
    return name


def logo_file(path: str) -> Logo:
    try:
        with Path(path).expanduser().open("rb") as file:
            image = file.read(MAX_LOGO_BYTES + 1)
    except (OSError, ValueError, RuntimeError) as error:
        reason = getattr(error, "strerror", None) or "That is no path"
        raise BadValue(f"cannot be read from {path}: {reason}") from None
    if len(image) > MAX_LOGO_BYTES:
        raise BadValue(f"is over {MAX_LOGO_BYTES // 1024} KB, and every visitor would fetch it")
    if (logo := Logo.of(image)) is None:
        raise BadValue("takes a PNG, JPEG or WebP image, or a valid SVG with its xmlns")
    return logo


def _readable(text: str, longest: int) -> str:
    if len(text) > longest:
        raise BadValue(f"takes at most {longest} characters")
    if any(unicodedata.category(char) in ("Cc", "Cs") for char in text.replace("\n", "")):
        raise BadValue("has a control character, or text that is not UTF-8")
    return text


def _not(text: str) -> str:
    """Quotes a wrong value, unless it could be a URL with a password."""
    return "" if "@" in text or "://" in text else f", not {text!r}"
