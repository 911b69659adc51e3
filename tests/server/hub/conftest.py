import pytest


@pytest.fixture(autouse=True)
def on_the_virtual_clock(clock):
    """Here no time passes unless a test moves it."""
