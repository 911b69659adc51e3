"""Which version of the rules a request needs, and how to put it to a hub that knows only 1."""

from collections.abc import Mapping

from belote_hub.client.errors import HubError
from belote_hub.protocol.base import Frame
from belote_hub.protocol.errors import Code
from belote_hub.rules import Malformed, Options
from belote_hub.rules.options import DEFAULTS

_LATER_OPTIONS = DEFAULTS.keys() - Options().to_dict().keys()


def is_about_a_contest(request: Frame) -> bool:
    in_its_chat = request["type"] in ("chat", "say", "report") and "contest" in request
    return in_its_chat or str(request["type"]).partition("_")[0] == "contest"


def rules_asked_for(request: Frame) -> int | None:
    """The version that the request needs. None if it has no options that can be read."""
    if is_about_a_contest(request) or request["type"] == "contests":
        return 2
    options = request.get("quick" if request["type"] == "invite" else "options")
    if not isinstance(options, Mapping):
        return None
    try:
        # The hub decides what is an option: a newer one may know more.
        return Options.from_dict({n: v for n, v in options.items() if n in DEFAULTS}).rules
    except Malformed:
        return None


def fit_to_hub(request: Frame, welcome: Frame) -> Frame:
    """The request as that hub can read it. The first release refuses an option that it lacks."""
    if "rules" in welcome or (needed := rules_asked_for(request)) is None:
        return request
    if needed > 1:
        raise HubError(
            Code.UNSUPPORTED.value,
            "This hub plays only classic Belote: it must be upgraded for anything else",
        )
    known = {n: v for n, v in request.get("options", {}).items() if n not in _LATER_OPTIONS}
    return {**request, "options": known}
