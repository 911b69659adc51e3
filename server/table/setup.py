"""Making a table, and the host's choice of options and settings."""

from typing import Any

from msgspec.structs import asdict, replace

from belote_hub.protocol.errors import Code, Refusal
from belote_hub.protocol.requests import Configure, SettingsPatch
from belote_hub.rules.errors import Malformed
from belote_hub.rules.options import Options
from belote_hub.server.table.changes import Configured
from belote_hub.server.table.host import require_host
from belote_hub.server.table.policy import (
    POLICIES,
    Policy,
    TableKind,
    for_new_table,
    with_visibility,
)
from belote_hub.server.table.state import Settings, Sitter, TableState
from belote_hub.server.table.stored_rules import StoredOptions

PUBLIC_CLOCK = 30


def patch_options(options: Options, patch: dict[str, Any] | None) -> Options:
    try:
        return Options.from_dict(options.to_dict() | patch) if patch else options
    except Malformed as error:
        raise Refusal(Code.BAD_MESSAGE, f"In options, {error}") from None


def patch_settings(settings: Settings, patch: SettingsPatch | None) -> Settings:
    if patch is None:
        return settings
    given = {name: value for name, value in asdict(patch).items() if value is not None}
    if isinstance(patch.bots, str):
        given["bots"] = (patch.bots,) * 4
    if patch.visibility not in (None, settings.visibility) and patch.clock is None:
        given["clock"] = 0
    return replace(settings, **given)


def _with_clock(settings: Settings, policy: Policy) -> Settings:
    lacks_one = policy.needs_clock and not settings.clock
    return replace(settings, clock=PUBLIC_CLOCK) if lacks_one else settings


def new_table(
    kind: TableKind,
    player: str,
    name: str,
    options: Options,
    settings: Settings,
    *,
    sit: bool = True,
) -> TableState:
    """A table that `player` has just made. It gets its code when it is stored."""
    policy_name = for_new_table(kind, settings.visibility)
    policy = POLICIES[policy_name]
    return TableState(
        code="",
        kind=kind,
        policy_name=policy_name,
        creator=player,
        host=player if policy.hosted else None,
        options=options,
        settings=_with_clock(settings, policy),
        seats=(Sitter(name, player) if sit else None, None, None, None),
    )


def configure(table: TableState, player: str, request: Configure) -> Configured | None:
    require_host(table, player)
    if not table.policy.may_configure:
        raise Refusal(Code.NOT_ALLOWED, "This table's options and settings are fixed")
    options = patch_options(table.options, request.options)
    settings = patch_settings(table.settings, request.settings)
    policy_name = with_visibility(table.policy_name, settings.visibility)
    settings = _with_clock(settings, POLICIES[policy_name])
    if (options, settings) == (table.options, table.settings):
        return None
    only_spectators = replace(table.settings, spectators=settings.spectators)
    if table.phase == "playing" and (options, settings) != (table.options, only_spectators):
        raise Refusal(Code.ALREADY_STARTED, "During a game only `spectators` can change")
    return Configured(StoredOptions.of(options), settings, policy_name)
