"""The player's own `module:Class` bots, in a game played alone.

Each joins the private hub as a client, so not even that hub imports one.
"""

import asyncio
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from functools import partial

from belote_hub.bots.faults import NoMove, describe_position, fault_of
from belote_hub.cli.failure import printable_lines
from belote_hub.cli.terminal import own_bot_child
from belote_hub.cli.terminal.plan import Plan
from belote_hub.client import Client, HubError
from belote_hub.protocol.errors import Code
from belote_hub.rules import Options, View
from belote_hub.rules.cards import Move
from belote_hub.rules.history import leads
from belote_hub.rules.options import LATEST_RULES
from belote_hub.rules.seats import Seat, partner_of
from belote_hub.server.supervisor import ChildEnded, Program, Supervisor
from belote_hub.server.timings import Timings

_SHOWN_LINES = 3
"""How much is shown of what a bot prints during a move."""


class OwnBot:
    def __init__(self, name: str, seat: Seat, plan: Plan) -> None:
        self._name, self._seat, self._pace = name, seat, plan.pace
        self._class_name = name.rpartition(":")[2]
        first_request = name, Options.from_dict(plan.options)
        self._process = Supervisor(Program(main=own_bot_child.main, grace=0.5), first_request)
        self._rules = 1
        self._client: Client | None = None

    async def load(self) -> None:
        """Raises `ValueError` if the name is no bot, or the bot does not know this game."""
        try:
            self._rules = min(await self._process.start(), LATEST_RULES)
        except ChildEnded as ended:
            raise ValueError(f"cannot load {self._name!r}: its process ended, {ended}") from None

    async def sit(self, invite: str) -> None:
        self._client = Client(invite, name=self._class_name, rules=self._rules, program=True)
        await self._client.connect()
        await self._client.join(seat=self._seat)

    async def leave(self) -> None:
        if self._client is not None:
            await self._client.close()

    async def stop(self) -> None:
        await self._process.stop()

    async def play(self, tell: Callable[[str], None]) -> None:
        """Play every game, and `tell` each line that the bot prints. Raises `BotFault`."""
        client = self._client
        assert client is not None
        try:
            async with asyncio.TaskGroup() as group:
                group.create_task(_concede_with_partner(client))
                while True:
                    await client.play(partial(self._choose, client, tell))
                    await _accept_rematch(client)
        except* HubError as errors:
            # The player may send a bot from its seat, and go on without it.
            if any(getattr(error, "code", None) != Code.NOT_SEATED for error in errors.exceptions):
                raise

    async def _choose(self, client: Client, tell: Callable[[str], None], view: View) -> Move:
        # It pauses as the hub's bots do, so that the game can be followed.
        loop, timings = asyncio.get_running_loop(), Timings()
        pause = timings.bot_pause + (timings.trick_pause if leads(view) else 0)
        pause_ends = loop.time() + pause * self._pace
        label = f"deal {len(client.table.sheet) + 1}"
        try:
            choice: own_bot_child.Choice = await self._process.ask((view, label))
        except ChildEnded as ended:
            death = NoMove(f"ended its process, {ended}")
            raise fault_of(self._name, death, describe_position(view, label)) from None
        for line in choice.printed.splitlines()[-_SHOWN_LINES:]:
            tell(f"{self._class_name} prints: {printable_lines(line)}")
        await asyncio.sleep(pause_ends - loop.time())
        return choice.move


async def _accept_rematch(client: Client) -> None:
    """Wait until the player asks for another game, or starts one."""
    game = client.table.game
    table = await client.wait_for(lambda table: table.game != game or table.snapshot["rematch"])
    if table.game == game:
        await client.rematch()


async def _concede_with_partner(client: Client) -> None:
    while True:
        await client.wait_for(
            lambda table: (
                table.seat is not None and partner_of(table.seat) in table.snapshot["conceding"]
            )
        )
        await client.concede()


@asynccontextmanager
async def loaded(plan: Plan) -> AsyncIterator[list[OwnBot]]:
    """The plan's own bots, each loaded in its process."""
    bots = [OwnBot(name, seat, plan) for seat, name in plan.own_bots.items()]
    async with AsyncExitStack() as stack:
        for bot in bots:
            stack.push_async_callback(bot.stop)
            await bot.load()
        yield bots


@asynccontextmanager
async def seated(bots: Sequence[OwnBot], client: Client, plan: Plan) -> AsyncIterator[None]:
    """Make a room, seat the bots beside the player, and start the game."""
    # A solo game has the coach by itself, but to the hub this is a table of several players.
    await client.create(plan.options, **{"coach": True, **plan.settings})
    async with AsyncExitStack() as stack:
        for bot in bots:
            stack.push_async_callback(bot.leave)
            await bot.sit(client.invite)
        await client.start()
        yield
