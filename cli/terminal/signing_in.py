"""Connecting to a hub as the player whom this user was there before."""

import platform

from rich.console import Console
from rich.text import Text

from belote_hub.cli.terminal import tokens
from belote_hub.cli.terminal.words import Sanitized
from belote_hub.client import Client, HubError
from belote_hub.client.address import parse_address
from belote_hub.protocol.errors import Code
from belote_hub.protocol.names import clean_name
from belote_hub.rules.options import LATEST_RULES

_ENDED = {
    "deleted": "Your profile on this hub was deleted.",
    "signed_out": "This computer was signed out of your profile on this hub.",
}
_UNKNOWN = (
    "This hub does not know your profile just now, so you play as a new guest. "
    "Its key is kept, and will be tried first next time."
)
_KEY_REPLACED = (
    "Your recovery key was replaced without the old one, which still works for some days. "
    "If that was not you, open your profile in a browser."
)


async def sign_in(
    hub: str, name: str | None, console: Console, passphrase: str | None = None
) -> Client:
    """Connect with the oldest kept token that the hub knows, or else as a new guest.

    `name` picks the tokens and names a new guest. It renames nobody: the hub owns the profile.
    """

    def say(text: str) -> None:
        console.print(Sanitized(Text(text, "yellow")), soft_wrap=True)

    site = parse_address(hub).site
    device = f"belote play, {platform.system()}"
    kept, ended = tokens.recall(site, name), []
    for token in list(kept):
        client = Client(hub, token=token, device=device, rules=LATEST_RULES)
        try:
            await client.connect()
            break
        except HubError as error:
            if error.code != Code.BAD_TOKEN:
                raise
            if error.reason in _ENDED:
                say(_ENDED[error.reason])
                kept.remove(token)
                ended.append(token)
    else:
        client = Client(hub, name=name, device=device, rules=LATEST_RULES, passphrase=passphrase)
        await client.connect()
        if kept:
            say(_UNKNOWN)
        kept.append(client.token)
    if name and clean_name(name).casefold() not in ("", client.name.casefold()):
        say(f"Your name on this hub is now {client.name}.")
    if client.recovery and client.recovery["old_until"]:
        say(_KEY_REPLACED)
    try:
        tokens.remember(site, name or client.name, kept, ended, client.token)
    except OSError as error:
        say(f"Your seat cannot be taken back after you quit: {error}")
    return client
