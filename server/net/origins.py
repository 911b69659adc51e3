"""Origins: a page's scheme, host and port, as a browser writes them."""

import unicodedata
from urllib.parse import unquote, urlsplit

DEFAULT_PORTS = {"http": ":80", "https": ":443"}


def origin_of(url: str) -> str:
    """`scheme://host[:port]`, in ASCII; empty if there is none."""
    try:
        parts = urlsplit(url.strip())
    except ValueError:
        return ""
    plain = unicodedata.normalize("NFKC", unquote(parts.netloc)).replace("。", ".")
    name, colon, port = plain.partition(":")
    host = ".".join(map(_ascii_label, name.split("."))) + colon + port.lower()
    host = host.removesuffix(DEFAULT_PORTS.get(parts.scheme, ""))
    return f"{parts.scheme}://{host}" if host else ""


def _ascii_label(label: str) -> str:
    # Python's `idna` codec follows the rules of 2003, which turn ß into ss and drop the joiners
    # of Persian. Browsers keep both.
    label = label.lower()
    return label if label.isascii() else f"xn--{label.encode('punycode').decode()}"
