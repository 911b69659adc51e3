"""Lengthens the limits that a busy machine could miss, in every process of a test.

Only defaults are changed, so a test of a limit sets it. A test on the virtual clock keeps the
hub's own waits, and one marked `real_timeouts` keeps everything.
"""

import functools
import os

KEPT = "TEST_KEPT_TIMEOUTS"
"""The environment names what is left as it is: any of `waits`, `lease`, `store` and `client`."""

_LONG = 60.0
_TIMINGS = [
    ("waits", {"hello_wait": _LONG}),
    ("waits", {"silent_after": 2 * _LONG}),
    ("waits", {"promise_wait": _LONG / 2, "nonce_wait": _LONG}),
    ("lease", {"lease": 10 * _LONG}),
]
"""A test that sets any timing of a group keeps the whole group."""


def _is_lengthened(kind):
    return KEPT in os.environ and kind not in os.environ[KEPT].split()


def _lengthen_hub_timings(serving):
    import dataclasses  # Not at the top: every process of every test would pay for it.

    make_hub = serving.Hub

    def patient_hub(config, *arguments, **options):
        timings, default = config.timings, type(config.timings)()
        for kind, group in _TIMINGS:
            untouched = all(getattr(timings, name) == getattr(default, name) for name in group)
            if untouched and _is_lengthened(kind):
                timings = dataclasses.replace(timings, **group)
        config = dataclasses.replace(config, timings=timings)
        return make_hub(config, *arguments, **options)

    serving.Hub = patient_hub


def choose_store_timeouts(opening):
    if hasattr(opening, "Timeouts"):  # The first release has none, and some tests run it.
        longer = [10 * _LONG] * len(opening.Timeouts._fields) if _is_lengthened("store") else []
        opening.DEFAULT_TIMEOUTS = opening.Timeouts(*longer)


def _lengthen_client_timeout(client):
    begin = client.Client.__init__

    @functools.wraps(begin)
    def patient_begin(self, *arguments, **options):
        longer = {"timeout": _LONG} if _is_lengthened("client") else {}
        begin(self, *arguments, **longer | options)

    client.Client.__init__ = patient_begin


AFTER_IMPORT = {
    "belote_hub.server.net.serving": _lengthen_hub_timings,
    "belote_hub.server.store.opening": choose_store_timeouts,
    "belote_hub.client": _lengthen_client_timeout,
}
"""What to do to each module, once it has been imported."""
