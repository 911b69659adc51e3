import pytest

from released import release, stored


@pytest.fixture(scope="session")
def contents():
    return stored.contents()


@pytest.fixture
def open_fixture(start_hub, contents):
    """Fills a store with what the release wrote, and starts today's hub on it, on that day."""

    def start(url, **waits):
        stored.load(url)
        return start_hub(url, now=lambda: contents["now"], **stored.settings(**waits))

    return start


@pytest.fixture(scope="session")
def released_code(tmp_path_factory):
    """The environment of a Python process that imports the release instead of today's code."""
    folder = tmp_path_factory.mktemp("release")
    try:
        release.unpack(folder)
    except release.NoHistory as error:
        pytest.skip(str(error))
    return release.environment(folder)
