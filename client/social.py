"""Chat, friends and other players."""

import secrets
from collections.abc import Iterable

from belote_hub.client.base import AnyOptions, BaseClient, reply_fields, request_frame
from belote_hub.protocol.base import Frame


class Social(BaseClient):
    """A `player` is a public id. A chat is the room's, unless you name a `contest`."""

    async def chat(self, contest: str | None = None) -> list[Frame]:
        """The latest lines. From now on `events` has each new `line`, after a reconnect too."""
        return list((await self._follow("chat", contest=contest))["lines"])

    async def say(self, text: str, contest: str | None = None) -> None:
        await self.request("say", text=text, contest=contest, key=secrets.token_hex(8))

    async def report(self, player: str, reason: str = "", contest: str | None = None) -> None:
        """Send the operator this chat's lines, with a complaint about that player."""
        await self.request("report", player=player, reason=reason, contest=contest)

    async def people(self) -> Frame:
        """Your friends and invitations. Friends now see you online, and `events` has changes."""
        return reply_fields(await self._follow("people"))

    async def met(self) -> list[Frame]:
        """The people of your latest games, the latest first."""
        return list((await self.request("met"))["players"])

    async def figures(self, player: str) -> Frame:
        return reply_fields(await self.request("figures", player=player))

    async def befriend(self, player: str, *, on: bool = True) -> None:
        """Ask to be friends, or agree to. `on=False` declines, withdraws or ends it."""
        await self.request("befriend", player=player, on=on)

    async def mute(self, player: str, *, on: bool = True) -> None:
        await self.request("mute", player=player, on=on)

    async def block(self, player: str, *, on: bool = True) -> None:
        await self.request("block", player=player, on=on)

    async def invite_friend(
        self, player: str, *, quick: AnyOptions = None, on: bool = True
    ) -> None:
        """Invite a friend to this room, or with `quick` options to be partners in quick play."""
        await self.request("invite", player=player, quick=quick, on=on)

    async def dismiss_invitation(self, player: str) -> None:
        await self.request("dismiss", player=player)

    async def choose_face(self, face: int | None) -> None:
        await self._channel.request({"type": "choose_face", "face": face})

    async def faces(self, players: Iterable[str]) -> dict[str, int]:
        """The faces of those who have chosen one."""
        return dict((await self.request("faces", players=list(players)))["faces"])

    async def _follow(self, kind: str, /, **fields: object) -> Frame:
        request = request_frame(kind, **fields)
        reply = await self._channel.request(request)
        self._channel.state.followed[kind, "contest" in request] = request
        return reply
