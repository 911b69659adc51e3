"""The table's chat in the terminal: its lines, and the commands about what people say."""

from collections.abc import Iterable
from contextlib import suppress

from rich.text import Text

from belote_hub.cli.terminal import words
from belote_hub.cli.terminal.parsing import parse_seat
from belote_hub.client import Client, HubError
from belote_hub.protocol.allowances import allows
from belote_hub.protocol.base import Frame
from belote_hub.protocol.chat import MAX_LINE
from belote_hub.protocol.names import clean_name
from belote_hub.rules import Malformed

_DONE = {
    "mute": "You no longer see what {} says.",
    "unmute": "You see what {} says again, unless they are blocked.",
    "block": "{} is blocked: muted, and never matched with you.",
    "unblock": "{} is no longer blocked.",
    "report": "{} has been reported to the hub's operator, with this chat.",
}
COMMANDS = tuple(_DONE)


class TableChat:
    def __init__(self, client: Client) -> None:
        self._client = client
        self._shown: set[str] = set()
        self._writers: dict[str, str] = {}

    async def follow(self) -> list[Text]:
        """The lines so far. An older hub has no chat, and its tables do not say that they have."""
        lines: list[Frame] = []
        with suppress(HubError):
            snapshot = self._client.table.snapshot
            if allows(snapshot, "chat") or allows(snapshot, "chat_after_game"):
                lines = await self._client.chat()
        return self.unseen(lines)

    def unseen(self, lines: Iterable[Frame]) -> list[Text]:
        fresh = [line for line in lines if line["line"] not in self._shown]
        self._shown.update(line["line"] for line in fresh)
        self._writers |= {line["player"]: line["name"] for line in fresh}
        return list(map(_line_text, fresh))

    async def say(self, text: str) -> None:
        """Words that are one of the phrases go as that, since each reader's page translates it."""
        client, phrase = self._client, "_".join(text.lower().strip("!.").split())
        table = client.table
        after_game = allows(table.snapshot, "chat_after_game") and table.phase == "over"
        may_write = allows(table.snapshot, "chat") or after_game
        if phrase in words.PHRASES and (table.seat is not None or not may_write):
            await client.react(phrase)
        elif not (may_write and text):
            anything = "anything, or " if may_write else ""
            raise Malformed(f"you can say: {anything}{', '.join(words.PHRASES).replace('_', ' ')}")
        elif len(text) > MAX_LINE:
            raise Malformed(f"a line has at most {MAX_LINE} characters")
        else:
            await client.say(text)

    async def act_on(self, command: str, whom: str) -> Text:
        """One of `COMMANDS`, for somebody at the table or in its chat."""
        client, (player, name) = self._client, self._find(whom)
        if command == "report":
            await client.report(player)
        else:
            change = client.mute if command.endswith("mute") else client.block
            await change(player, on=not command.startswith("un"))
        return Text(_DONE[command].format(clean_name(name)))

    def _find(self, typed: str) -> tuple[str, str]:
        """By name, or else by seat."""
        seats = self._client.table.seats
        known = self._writers | {s["player"]: s["name"] or "" for s in seats if s["player"]}
        known.pop(self._client.player, None)
        named = [each for each in known.items() if each[1].casefold() == typed.casefold()]
        if len(named) == 1:
            return named[0]
        with suppress(Malformed):
            if (player := seats[parse_seat(typed)]["player"]) in known:
                return player, known[player]
        raise Malformed("give another person's seat, or a name that only one here has")


def _line_text(line: Frame) -> Text:
    """Marked and coloured, so that nobody's words can pass for the table's."""
    name = clean_name(line["name"]) + (" (watching)" if line["aside"] else "")
    text = clean_name(line["text"], MAX_LINE)
    return Text.assemble("» ", (name, "bold"), f": {text}", style="italic bright_blue")
