"""Makes what the product draws at random follow from the test's seed, in every process.

Each place that draws has its own numbered series. So a test's first game has the same decks
whichever hub deals it, and however many ids were drawn for other things before.
"""

import os
import random
import sys

SEED, FOLDER = "TEST_SEED", "TEST_SEED_FOLDER"
"""The environment holds the seed, and the folder where a test's processes count their draws."""

_OURS = ("belote_hub.", "support.", "tests.", "benchmarks.", "__main__")


def draw(series, size):
    """The next bytes of a series."""
    path = os.path.join(os.environ[FOLDER], series)
    with open(path, "ab", buffering=0) as count:
        count.write(b".")  # Appending is atomic, so no two processes get the same number.
        number = count.tell()
    return random.Random(f"{os.environ[SEED]} {series} {number}").randbytes(size)


def _series():
    """Named after the caller, unless that is another project's code or no test is running."""
    frame = sys._getframe(2)
    while frame.f_globals.get("__name__") in ("secrets", "random"):
        frame = frame.f_back
    module = frame.f_globals.get("__name__", "")
    if not (module.startswith(_OURS) and os.path.isdir(os.environ.get(FOLDER, ""))):
        return None
    # Clients draw their nonces in any order, and each must get the same one in every run.
    seat = frame.f_locals.get("seat")
    return f"{module}.{frame.f_code.co_name}.{seat if isinstance(seat, int) else ''}"


def take_over_secrets(secrets):
    real_bytes, real_choice = secrets.token_bytes, secrets.choice

    def token_bytes(size=32):
        series = _series()
        return draw(f"{series}.{size}", size) if series else real_bytes(size)

    def choice(options):
        series = _series()
        return random.Random(draw(series, 16)).choice(options) if series else real_choice(options)

    secrets.token_bytes, secrets.choice = token_bytes, choice


def take_over_random():
    """Seeds each `random.Random()` that is given no seed."""
    real_seed = random.Random.seed

    def seed(self, a=None, version=2):
        if a is None and (series := _series()):
            a = draw(series, 16)
        real_seed(self, a, version)

    random.Random.seed = seed


def browser_script():
    """Seeds the nonces of one browser profile: `context.add_init_script(browser_script())`.

    Request keys are left alone. They decide nothing, and must differ between tabs.
    """
    if FOLDER not in os.environ:
        return ""
    return f"""{{
      const seed = {list(draw("browser", 16))};
      const real = crypto.getRandomValues.bind(crypto);
      crypto.getRandomValues = (array) => {{
        if (!(array instanceof Uint8Array)) return real(array);
        const number = (sessionStorage.testDraws = Number(sessionStorage.testDraws ?? 0) + 1);
        array.forEach((_, i) => (array[i] = seed[i % seed.length] + number));
        return array;
      }};
    }}"""
