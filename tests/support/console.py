"""An operator at one hub's console, and players on another hub."""


class Deployment:
    def __init__(self, hubs, connect, clock):
        self.near, self.far = hubs
        self.services, self.clock, self._connect = self.near.hub.services, clock, connect

    async def open(self):
        self.console = await self._connect(self.near, hello=False)
        link = await self.services.operator.offer_link()
        self.credential = (await self.console.ok("admin_enter", secret=link.secret))["credential"]
        return self

    async def guest(self, address=None, hub=None, **fields):
        headers = {"X-Forwarded-For": address} if address else None
        return await self._connect(hub or self.far, headers=headers, **fields)

    async def refused(self, address=None, **fields):
        """The code with which a `hello` is refused, or None."""
        return (await (await self.guest(address, hello=False)).ask("hello", **fields)).get("code")

    async def ask(self, request, **fields):
        return await self.console.ask(f"admin_{request}", credential=self.credential, **fields)

    async def act(self, act, **fields):
        """Does it, and gives the other hub its few seconds."""
        reply = await self.ask("act", act={"act": act, **fields})
        assert reply["type"] == "ok", reply
        await self.clock.advance(2.1)
        return reply["done"]

    async def cannot(self, act, **fields):
        return (await self.ask("act", act={"act": act, **fields}))["code"]
