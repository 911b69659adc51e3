"""Everything that an operator, or a test, can set."""

from dataclasses import dataclass, field

from belote_hub.server.hub.branding import Branding
from belote_hub.server.timings import Timings

DEFAULT_PORT = 8765
DEFAULT_MAX_PER_ADDRESS = 200


@dataclass(frozen=True, slots=True, kw_only=True)
class Config:
    store: str
    host: str = "127.0.0.1"
    port: int = DEFAULT_PORT
    """0 picks a free one."""
    pace: float = 1.0
    max_per_address: int = DEFAULT_MAX_PER_ADDRESS
    """Connections. The other per-address limits scale with it, and 0 lifts them all."""
    public_url: str | None = None
    allow_origins: tuple[str, ...] = ()
    trusted_proxies: tuple[str, ...] = ()
    """Addresses or networks."""
    bot_workers: int = 1
    passphrase: str | None = field(default=None, repr=False)
    """What a new guest must give."""
    branding: Branding = field(default_factory=Branding)
    share_port: bool = False
    """Whether other worker processes listen on the same port."""
    timings: Timings = field(default_factory=Timings)
