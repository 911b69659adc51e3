"""Turns redis-py's errors into the store's own, each with one line that names the cause."""

import os
import ssl

from redis.exceptions import (
    ClusterCrossSlotError,
    InvalidResponse,
    RedisClusterException,
    RedisError,
    ResponseError,
)
from redis.exceptions import TimeoutError as RedisTimeoutError

from belote_hub.server.store.interface import Corrupt, Unavailable

FAILURES = (RedisError, RedisClusterException)
"""All that redis-py raises when a server fails or refuses."""

_DAMAGE = ("WRONGTYPE", "CORRUPT", "The ID specified in XADD", "The stream has exhausted")


class KeysApart(Unavailable):
    """A call was not run, because its keys are on different shards."""


def explain(error: Exception, key: bytes) -> Exception:
    """What the caller of a failed call on `key` is to raise."""
    if not isinstance(error, FAILURES):
        return type(error)(*error.args)
    if str(error).startswith(_DAMAGE):
        return Corrupt(f"{key.decode(errors='replace')!r} is damaged")
    kind = KeysApart if isinstance(error, ClusterCrossSlotError) else Unavailable
    return kind(f"Redis: {describe(error)}")


def describe(error: Exception, greeted: bool = True) -> str:
    """An error as one line. Redis quotes the arguments of a command that it does not know."""
    if isinstance(error, RedisClusterException):
        cause = error.__cause__
        return describe(cause, greeted) if isinstance(cause, RedisError) else str(error)
    code, text = getattr(error, "status_code", None), str(error)
    if code == "NOAUTH":
        return "it needs a password, as in redis://:PASSWORD@HOST"
    if code == "WRONGPASS":
        return "wrong user name or password"
    if text.startswith("unknown command"):
        return "it lacks a command that we use; Redis 7.0 or later is needed"
    if code or isinstance(error, ResponseError):
        text = text if text.startswith(code or "") else f"{code} {text}"
        return " ".join(text.partition(" script: ")[0].split())[:200]
    if isinstance(error, InvalidResponse):
        return "that is not a Redis server"
    if isinstance(error, RedisTimeoutError):
        return "connecting to it timed out" if "connecting" in text else "it does not answer"
    return "the connection was lost" if greeted else _why_not_connected(error.__cause__)


def _why_not_connected(cause: BaseException | None) -> str:
    match cause:
        case ssl.SSLCertVerificationError():
            return f"its certificate is not trusted ({cause.verify_message})"
        case ssl.SSLError():
            return f"TLS failed ({cause.reason})"
        case ConnectionResetError() | BrokenPipeError() | None:
            return "it hung up; check TLS settings"
        case OSError(errno=int(number)):
            return os.strerror(number) if number > 0 else str(cause.strerror)
    return "that is not a host name" if isinstance(cause, ValueError) else "cannot connect"
