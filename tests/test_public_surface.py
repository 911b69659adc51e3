"""What is listed here must keep working in every later release. Add to it; never take away."""

import importlib
import subprocess
import sys

import pytest

PUBLIC = {
    "belote_hub.rules": (
        "DECK Deal Declaration Game IllegalMove Malformed Options Score Trick View "
        "legal_cards parse_move points replay score_sheet strength to_record winning_card"
    ),
    "belote_hub.bots": "Bot LEVELS make_bot sample_deals solve_deal solve_hands",
    "belote_hub.bots.environment": "ACTIONS LAYOUT action_of env move_of observe",
    "belote_hub.client": "Client Disconnected HubError Table Verification",
    "belote_hub.server.client": "Client Disconnected HubError Table Verification",
}


@pytest.mark.parametrize("name", PUBLIC)
def test_the_public_names_are_these(name):
    module = importlib.import_module(name)
    assert sorted(module.__all__) == PUBLIC[name].split()
    assert all(hasattr(module, public) for public in module.__all__)


def loaded_by(name):
    code = (
        f"import sys; before = set(sys.modules); import {name}; print(*set(sys.modules) - before)"
    )
    return set(subprocess.check_output([sys.executable, "-c", code], text=True).split())


@pytest.mark.parametrize("name", PUBLIC)
def test_importing_a_public_package_loads_nothing_heavy(name):
    heavy = {"belote_hub.server.hub", "redis", "numba", "numpy", "pettingzoo", "gymnasium"}
    assert loaded_by(name) & heavy == ({"numpy"} if name.endswith("environment") else set())


def test_the_rules_need_only_the_standard_library():
    packages = {name.partition(".")[0] for name in loaded_by("belote_hub.rules")}
    assert packages - sys.stdlib_module_names <= {"belote_hub"}
