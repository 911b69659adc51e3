"""Lengthens the limits that a busy machine could miss, in every process of a test.

Only defaults are changed, so a test of a limit sets it. A test on the virtual clock keeps the
hub's own waits, and one marked `real_timeouts` keeps everything.
"""

import dataclasses
import functools
import os

KEPT = "TEST_KEPT_TIMEOUTS"
"""The environment names what is left as it is: any of `waits`, `lease`, `store` and `client`."""

_LONG = 60.0
_WAITS = {"hello_wait": _LONG, "silent_after": 2 * _LONG, "promise_wait": 30, "nonce_wait": _LONG}
_LEASE = {"lease": 10 * _LONG}


def _is_lengthened(kind):
    return KEPT in os.environ and kind not in os.environ[KEPT].split()


def _lengthen_hub_timings(serving):
    make_hub = serving.Hub

    def patient_hub(config, *arguments, **options):
        given, default = config.timings, type(config.timings)()
        longer = {
            name: seconds
            for kind, timings in (("waits", _WAITS), ("lease", _LEASE))
            for name, seconds in timings.items()
            if _is_lengthened(kind) and getattr(given, name) == getattr(default, name)
        }
        config = dataclasses.replace(config, timings=dataclasses.replace(given, **longer))
        return make_hub(config, *arguments, **options)

    serving.Hub = patient_hub


def _lengthen_client_timeout(client):
    begin = client.Client.__init__

    @functools.wraps(begin)
    def patient_begin(self, *arguments, **options):
        longer = {"timeout": _LONG} if _is_lengthened("client") else {}
        begin(self, *arguments, **longer | options)

    client.Client.__init__ = patient_begin


AFTER_IMPORT = {
    "belote_hub.server.net.serving": _lengthen_hub_timings,
    "belote_hub.client": _lengthen_client_timeout,
}
"""What to do to each module, once it has been imported."""
