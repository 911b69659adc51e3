"""Origins: a page's scheme, host and port, as a browser writes them."""

import unicodedata
from urllib.parse import unquote, urlsplit

DEFAULT_PORTS = {"http": ":80", "https": ":443"}
_LONGEST_HOST = 260
"""With its port. Punycode takes quadratic time, and a stranger chooses what is converted."""


def origin_of(url: str) -> str:
    """`scheme://host[:port]`, in ASCII; empty if there is none."""
    try:
        parts = urlsplit(url.strip())
    except ValueError:
        return ""
    typed = unquote(parts.netloc)[: _LONGEST_HOST + 1]
    plain = unicodedata.normalize("NFKC", typed).replace("。", ".")
    if max(len(typed), len(plain)) > _LONGEST_HOST:
        return ""
    name, colon, port = plain.partition(":")
    host = ".".join(map(_ascii_label, name.split("."))) + colon + port.lower()
    host = host.removesuffix(DEFAULT_PORTS.get(parts.scheme, ""))
    return f"{parts.scheme}://{host}" if host else ""


def _ascii_label(label: str) -> str:
    # Python's `idna` codec follows the rules of 2003, which turn ß into ss and drop the joiners
    # of Persian. Browsers keep both.
    label = label.lower()
    return label if label.isascii() else f"xn--{label.encode('punycode').decode()}"
