"""What the client library raises."""


class HubError(Exception):
    """The hub said no. `code` is stable; `rule` names the rule that an illegal move broke.

    For `bad_token` the `reason` is `unknown`, `deleted` or `signed_out`, if the hub says which.
    """

    def __init__(
        self, code: str, message: str, rule: str | None = None, *, reason: str | None = None
    ) -> None:
        super().__init__(code, message, rule)
        self.code = code
        self.message = message
        self.rule = rule
        self.reason = reason

    def __str__(self) -> str:
        return self.message


class Disconnected(HubError):
    """The client has stopped for good: `unreachable`, `replaced`, `bad_token` or `closed`."""
