"""Who may say hello: nobody who is banned, and on a members' hub no new guest without the word."""

import hmac
import unicodedata

from belote_hub.protocol.errors import Code, Refusal
from belote_hub.server.community.arrivals import Arrival
from belote_hub.server.community.tokens import hashed
from belote_hub.server.hub.services import Services
from belote_hub.server.hub.session import Session


def address_of(services: Services, session: Session) -> str | None:
    """The hash by which a connection's address can be banned, if it can be."""
    link = session.link
    return None if link.own_address else services.store_secret.keyed_hash("ban", link.address)


async def require_unbanned(
    services: Services, session: Session, player: str | None, arrival: Arrival | None
) -> None:
    """With no `player`, it is about a guest who would be made now."""
    known = arrival.since if arrival and arrival.made_then else None
    made = services.now() if player is None else known
    await services.operator.bans.require_none(player, address_of(services, session), made)


def _as_meant(passphrase: str) -> str:
    """A phone's keyboard changes the case, adds a space and curls an apostrophe. And one that
    is passed on by voice loses its accents."""
    folded = unicodedata.normalize("NFKD", passphrase).casefold().replace("\u2019", "'")
    plain = "".join(letter for letter in folded if not unicodedata.combining(letter))
    return hashed(" ".join(plain.split()))


async def _shows_a_member(services: Services, typed: str) -> bool:
    """Whether it is the recovery key or a transfer code of somebody who is not banned."""
    community = services.community
    try:
        player = await community.recovery.owner(typed)
        player = player or (await community.transfers.peek(typed, "")).player
    except Refusal:
        return False
    return not await services.operator.bans.of_many([player])


async def require_passphrase(services: Services, session: Session, typed: str | None) -> None:
    """A member who brings their profile to a new device shows its transfer code or recovery key."""
    passphrase, wrong = services.config.passphrase, services.limits.wrong_passphrases
    if passphrase is None:
        return
    if not typed or typed.isspace():
        raise Refusal(Code.PASSPHRASE, "This hub is for members: a new guest needs its passphrase")
    address = session.link.address
    # Spent first and given back, or many tries at once would all be judged.
    wrong.spend(address)
    right = hmac.compare_digest(_as_meant(typed), _as_meant(passphrase))
    if not (right or await _shows_a_member(services, typed)):
        raise Refusal(Code.PASSPHRASE, "That is not this hub's passphrase")
    wrong.give_back(address)
