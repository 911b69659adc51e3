"""A PettingZoo environment for every game, and what turns a policy learnt in it into a `Bot`.

Only `env` needs the extra `rl`, so a trained bot plays without it.
"""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, Literal

from belote_hub.bots.environment.actions import ACTIONS, action_of, move_of
from belote_hub.bots.environment.observation import LAYOUT, observe
from belote_hub.rules import Malformed, Options
from belote_hub.rules.errors import quoted

if TYPE_CHECKING:
    from belote_hub.bots.environment.aec import BeloteEnv

__all__ = ["ACTIONS", "LAYOUT", "action_of", "env", "move_of", "observe"]


def env(
    options: Options | str | Mapping[str, Any] | None = None,
    *,
    episode: Literal["deal", "game"] = "deal",
    render_mode: Literal["ansi", "human"] | None = None,
) -> "BeloteEnv":
    """Make an AEC environment. `options` may also be a game's name, or options by name."""
    try:
        from belote_hub.bots.environment.aec import BeloteEnv
    except ModuleNotFoundError as error:
        if error.name not in ("gymnasium", "pettingzoo"):
            raise
        raise ModuleNotFoundError(
            "the environment needs PettingZoo, which comes with belote-hub's extra rl:"
            " in the clone, run pip install -e '.[rl]'",
            name=error.name,
        ) from None
    return BeloteEnv(_read_options(options), episode, render_mode)


def _read_options(options: object) -> Options:
    if options is None or isinstance(options, Options):
        return options or Options()
    if isinstance(options, str):
        return Options.preset(options)
    if isinstance(options, Mapping):
        return Options.from_dict(options)
    raise Malformed(f"give an Options, a game's name or a dict of options, not {quoted(options)}")
