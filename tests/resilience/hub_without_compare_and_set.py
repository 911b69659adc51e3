"""`belote`, but an append goes at the end of the log whatever it was judged against."""

import asyncio

from belote_hub.cli.main import main
from belote_hub.server.store.redis import appends, scripts
from belote_hub.server.store.redis.store import RedisStore

source = scripts.APPEND.source.decode()
assert source.count("if last == after then") == 1
# A stream refuses a number that it has already given, which would be a second line of defence.
blind = """if last then
    local top = redis.call('XREVRANGE', log, '+', '-', 'COUNT', '1')[1]
    seq = tostring(top and tonumber(top[1]:match('%d+')) + 1 or 1)"""
appends.APPEND = scripts._script(source.replace("if last == after then", blind))


async def append_late(*arguments, append=RedisStore.append, **options):
    await asyncio.sleep(0.1)  # Long enough for two hubs to judge against the same entry.
    return await append(*arguments, **options)


RedisStore.append = append_late
main()
