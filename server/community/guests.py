"""Guests: a public id, a name and a career.

A guest is one key, changed only by compare-and-set, so nothing can bring a deleted one back.
"""

import logging
import secrets
from collections.abc import Callable, Collection

from msgspec import UNSET, UnsetType
from msgspec.structs import replace

from belote_hub.protocol.errors import BadToken
from belote_hub.protocol.replies import FiguresReply
from belote_hub.protocol.shapes import Person
from belote_hub.server.community.career import Career
from belote_hub.server.community.keyring import Keyring
from belote_hub.server.community.stored import DamagedValue, ValueFormat
from belote_hub.server.community.tokens import LIFE, Tokens
from belote_hub.server.formats import NewerFormat, Older, Stored
from belote_hub.server.store.futures import together
from belote_hub.server.store.interface import MAX_CONFLICTS, Store, Unavailable

log = logging.getLogger(__name__)


class ProgramMark(Stored, frozen=True):
    """A guest's word that it is a program. Nothing takes it back."""

    since: int
    announced: bool
    """The guest is off the boards, and its tables and contests have been told."""


class Guest(Stored, frozen=True, omit_defaults=True):
    player: str
    name: str
    hidden: str | None = None
    """The name that an operator hid. While there is one, `name` cannot be changed."""
    career: Career = Career()
    face: int | None = None
    program: ProgramMark | None = None

    @property
    def program_field(self) -> bool | UnsetType:
        """The protocol's `program`."""
        return self.program is not None or UNSET


GUEST = ValueFormat("profile", Guest, [Older(Guest)])


def pack_guest(guest: Guest) -> bytes:
    """A hub of the first release can share a profile, unless it would drop a part of it."""
    career = guest.career
    plain = not (career.ratings_coinche or career.struck or guest.program) and guest.face is None
    return GUEST.pack(guest, as_version_1=plain)


def guest_key(player: str) -> str:
    return f"guest:{player}"


def plain_name(player: str) -> str:
    return f"Guest {player[:4].upper()}"


def public_figures(guest: Guest) -> FiguresReply:
    career = guest.career
    return FiguresReply(
        player=guest.player,
        name=guest.name,
        played=career.played,
        won=career.won,
        ranked_wins=career.wins.count,
        taken=career.taken,
        made=career.made,
        capots=career.capots,
        best_streak=career.best_streak,
        rating=career.rating.shown if career.ratings else None,
        rating_coinche=career.rating_coinche.shown if career.ratings_coinche else None,
        program=guest.program_field,
    )


def _named(guest: Guest, name: str) -> Guest:
    return replace(guest, name=name) if guest.hidden is None else guest


class Guests:
    def __init__(self, store: Store, tokens: Tokens) -> None:
        self._store, self._tokens = store, tokens

    async def create(
        self, name: str, device: str = "", program: ProgramMark | None = None
    ) -> tuple[Guest, str]:
        """A new guest, and their token."""
        player, token = secrets.token_hex(8), secrets.token_urlsafe(32)
        guest = Guest(player, name or plain_name(player), program=program)
        saved = self._store.put(guest_key(player), pack_guest(guest), ttl=LIFE)
        await together(saved, self._tokens.grant_first(token, player, device))
        return guest, token

    async def recognise(self, token: str, device: str) -> tuple[Guest, Keyring]:
        """The token's owner."""
        try:
            holder = await self._tokens.holder(token)
            guest = await self.change(holder.player, lambda same: same, renew=holder.due)
        except DamagedValue as error:
            # Any other answer would keep this device from ever playing again, even as a new guest.
            log.error("%s, so its token is refused", error)
            raise BadToken("unknown") from None
        if guest is None:
            raise BadToken("deleted")
        await self._tokens.note_use(token, holder, device)
        return guest, holder.keyring

    async def rename(self, player: str, name: str) -> Guest:
        guest = await self.change(player, lambda old: _named(old, name or plain_name(player)))
        if guest is None:
            raise BadToken("unknown")
        return guest

    async def find(self, player: str) -> Guest | None:
        return GUEST.read(await self._store.get(guest_key(player)))

    async def require(self, player: str) -> Guest:
        """The guest, or `bad_token`: a connection can outlive its profile by a moment."""
        if (guest := await self.find(player)) is None:
            raise BadToken("unknown")
        return guest

    async def _existing(self, players: Collection[str]) -> list[Guest]:
        """A damaged or newer profile is a plain one, so that it keeps nobody from seeing a list."""
        found = await self._store.get_many(list(map(guest_key, players))) if players else []
        guests = []
        for player, data in zip(players, found, strict=True):
            if data is not None:
                try:
                    guests.append(replace(GUEST.unpack(data), player=player))
                except (DamagedValue, NewerFormat):
                    guests.append(Guest(player, plain_name(player)))
        return guests

    async def names(self, players: Collection[str]) -> dict[str, str]:
        """The names of those who exist."""
        return {guest.player: guest.name for guest in await self._existing(players)}

    async def people(self, players: Collection[str]) -> dict[str, Person]:
        """Those who exist, as others are shown them."""
        guests = await self._existing(players)
        return {g.player: Person(g.player, g.name, program=g.program_field) for g in guests}

    async def programs(self, players: Collection[str]) -> set[str]:
        return {guest.player for guest in await self._existing(players) if guest.program}

    async def mark_program(self, player: str, now: int, *, announced: bool) -> Guest:
        def marked(guest: Guest) -> Guest:
            old = guest.program or ProgramMark(now, announced)
            return replace(guest, program=replace(old, announced=announced or old.announced))

        if (guest := await self.change(player, marked)) is None:
            raise BadToken("unknown")
        return guest

    async def faces(self, players: Collection[str]) -> dict[str, int]:
        return {g.player: g.face for g in await self._existing(players) if g.face is not None}

    async def choose_face(self, player: str, face: int | None) -> None:
        if await self.change(player, lambda guest: replace(guest, face=face)) is None:
            raise BadToken("unknown")

    async def hide_name(self, player: str) -> Guest | None:
        def hidden(guest: Guest) -> Guest:
            return replace(guest, name=plain_name(player), hidden=guest.hidden or guest.name)

        return await self.change(player, hidden)

    async def allow_name(self, player: str) -> Guest | None:
        return await self.change(
            player, lambda guest: replace(guest, name=guest.hidden or guest.name, hidden=None)
        )

    async def delete(self, player: str) -> None:
        await self.find(player)  # A profile that a newer hub wrote must raise, and stay.
        await self._store.delete(guest_key(player))

    async def change(
        self, player: str, change: Callable[[Guest], Guest], *, renew: bool = False
    ) -> Guest | None:
        key = guest_key(player)
        for _ in range(MAX_CONFLICTS):
            if (data := await self._store.get(key)) is None:
                return None
            before = GUEST.unpack(data)
            after = change(before)
            if after == before and not renew:
                return after
            if await self._store.swap(key, data, pack_guest(after), ttl=LIFE):
                return after
        raise Unavailable("the profile is too busy")
