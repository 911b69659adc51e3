"""What opens one profile: its devices' tokens and its recovery keys, all as hashes. No I/O."""

from collections.abc import Callable
from typing import Self

from msgspec.structs import replace

from belote_hub.protocol.errors import Code, Refusal
from belote_hub.protocol.results import RecoveryFacts
from belote_hub.server.formats import Stored
from belote_hub.server.timings import DAY

MAX_DEVICES = 32
OLD_KEY_DAYS = 14
_MAX_KEYS = 8
_MAX_OFFERS = 8


class Device(Stored, frozen=True):
    token: str
    name: str
    added: int
    seen: int

    @property
    def id(self) -> str:
        return device_id(self.token)


def device_id(token: str) -> str:
    return token[:16]


class RecoveryKey(Stored, frozen=True, omit_defaults=True):
    hash: str
    made: int
    until: int | None = None
    """It has been replaced, and works until then."""


class Keyring(Stored, frozen=True, omit_defaults=True):
    devices: tuple[Device, ...] = ()
    """The latest used first."""
    closed: bool = False
    """Only those devices may enter. Until then the first release's unlisted tokens may too."""
    offers: tuple[str, ...] | None = None
    """The transfer codes made since the last sign-out. Before any sign-out, all codes work."""
    keys: tuple[RecoveryKey, ...] = ()
    """The oldest first."""

    def device(self, token: str) -> Device | None:
        return next((device for device in self.devices if device.token == token), None)

    def admits(self, token: str) -> bool:
        return not self.closed or self.device(token) is not None

    def with_device(self, token: str, name: str, now: int) -> Self:
        known = self.device(token) or Device(token, name, now, now)
        return self._with(replace(known, name=name or known.name, seen=now))

    def with_twin(self, token: str, twin: str, now: int) -> Self:
        """That device once more, under another token."""
        known = self.device(token) or Device(token, "", now, now)
        return self._with(replace(known, token=twin, seen=now))

    def _with(self, latest: Device) -> Self:
        others = [device for device in self.devices if device.token != latest.token]
        return replace(self, devices=(latest, *others)[:MAX_DEVICES])

    def without(self, gone: Callable[[Device], bool], *, close: bool) -> Self:
        """A transfer code that one of them made must not let them back in."""
        devices = tuple(device for device in self.devices if not gone(device))
        return replace(self, devices=devices, closed=self.closed or close, offers=())

    def with_offer(self, code: str) -> Self:
        if self.offers is None:
            return self
        return replace(self, offers=(code, *self.offers)[:_MAX_OFFERS])

    def honours(self, code: str) -> bool:
        return self.offers is None or code in self.offers

    def working_keys(self, now: int) -> list[RecoveryKey]:
        return [key for key in self.keys if key.until is None or now < key.until]

    def with_key(self, new: str, old: str | None, now: int) -> Self:
        """Showing a key ends it and every later one, and never an earlier one.

        So a thief's key cannot end the owner's, and the owner's ends the thief's.
        """
        keys = self.working_keys(now)
        hashes = [key.hash for key in keys]
        if new in hashes[-1:]:
            return self
        if old is not None:
            if old not in hashes:
                raise bad_recovery()
            keys = keys[: hashes.index(old)]
        if len(keys) >= _MAX_KEYS:
            raise Refusal(Code.RATE_LIMITED, "Too many recovery keys: give an old one, or wait")
        until = now + int(1000 * OLD_KEY_DAYS * DAY)
        retiring = [replace(key, until=key.until or until) for key in keys]
        return replace(self, keys=(*retiring, RecoveryKey(new, now)))

    def recovery(self, now: int) -> RecoveryFacts | None:
        if not (keys := self.working_keys(now)):
            return None
        return RecoveryFacts(keys[-1].made, max(key.until or 0 for key in keys) or None)


def bad_recovery() -> Refusal:
    return Refusal(Code.BAD_RECOVERY, "That recovery key is mistyped, or has been replaced")
