"""The Lua that makes each primitive one atomic step.

Redis does not undo a script that fails, so each one reads all it needs before its first write. None
declares flags: Redis then refuses a script for lack of memory only at its first write, and reads
go on when it is full.
"""

from collections.abc import Sequence
from hashlib import sha1
from typing import NamedTuple

from belote_hub.server.store.redis.topology import Arg, Command


class Script(NamedTuple):
    source: bytes
    sha: bytes
    durable: bool
    """Its answer waits for the replicas that the URL asks for."""

    def command(self, keys: Sequence[bytes], *args: Arg) -> Command:
        return ("EVALSHA", self.sha, len(keys), *keys, *args)


def _script(*parts: str, durable: bool = True) -> Script:
    source = "".join(parts).encode()
    return Script(source, sha1(source, usedforsecurity=False).hexdigest().encode(), durable)


_HEAD = """
-- The id of a log's last entry, '' if there is no log, or nil and why not.
local function head(log)
  local found = redis.pcall('XREVRANGE', log, '+', '-', 'COUNT', '1')
  if found.err then return nil, found.err end
  if not found[1] then return '' end
  local fields = found[1][2]
  if #fields ~= 6 or fields[1] ~= 'id' or fields[2] == '' then return nil, 'CORRUPT' end
  return fields[2]
end
"""

APPEND = _script(
    _HEAD,
    """
-- KEYS: the logs, then the note of each log that is given a ttl.
-- ARGV: a MessagePack array, the sender, and what follows a log's key in the name of its channel.
-- The array has, for each log: seq, id, after, data, ttl or '', whether to trim, and whether the
-- sender is among the channel's listeners.
-- Answers with the place of each append that was not made, and '' for a lost race or the error.
local fields, sender, suffix = cmsgpack.unpack(ARGV[1]), ARGV[2], ARGV[3]
local count = #fields / 7
local channels, refused, note = {}, {}, count
for i = 1, count do channels[i] = KEYS[i] .. suffix end
local listeners = redis.call('PUBSUB', 'SHARDNUMSUB', unpack(channels))
for i = 1, count do
  local log = KEYS[i]
  local seq, id, after, data, ttl, trim, listening = unpack(fields, 7 * i - 6, 7 * i)
  if ttl ~= '' then note = note + 1 end
  local last, why = head(log)
  if last == after then
    if not trim then
      why = redis.pcall('XADD', log, seq, 'id', id, 'after', after, 'data', data).err
    else
      why = redis.pcall('XADD', log, 'MAXLEN', '1', seq, 'id', id, 'after', after, 'data', data).err
    end
  elseif last then
    why = ''
  end
  if why then
    refused[#refused + 1] = {i - 1, why}
  else
    if ttl ~= '' then
      redis.call('PEXPIRE', log, ttl)
      -- An empty note is kept too: while a slot migrates, a script needs all its keys to exist.
      if after == '' then redis.call('SET', KEYS[note], '', 'PX', ttl)
      else redis.call('PEXPIRE', KEYS[note], ttl) end
    end
    if listeners[2 * i] > (listening and 1 or 0) then
      local sizes = struct.pack('>I8BB', tonumber(seq), #id, #after)
      redis.pcall('SPUBLISH', channels[i], sender .. 'e' .. sizes .. id .. after .. data)
    end
  end
end
return refused
""",
)

_READ = """
local last, why = head(KEYS[1])
if not last then return {err = why} end
if last == '' then return {{}, '', ''} end
return {redis.call('XRANGE', KEYS[1], ARGV[1], '+'), last, redis.call('GET', KEYS[2]) or ''}
"""

READ = _script(_HEAD, _READ, durable=False)

READ_REPLICATED = _script(
    _HEAD,
    """
-- A write that changes nothing. WAIT then covers the entries that other connections have added.
local expiry = redis.call('PEXPIRETIME', KEYS[1])
if expiry > 0 then redis.call('PEXPIREAT', KEYS[1], expiry) end
""",
    _READ,
)

HEADS = _script(
    _HEAD,
    """
-- KEYS: a log, its note, a log, its note... ARGV: the id that stands for a corrupt log.
local heads = {}
for i = 1, #KEYS, 2 do
  local last, note = head(KEYS[i]), ''
  if last and last ~= '' then note = redis.pcall('GET', KEYS[i + 1]) or '' end
  heads[#heads + 1] = last and type(note) == 'string' and {last, note} or {ARGV[1], ''}
end
return heads
""",
    durable=False,
)

SWAP_NOTE = _script(
    _HEAD,
    """
local old, new, ttl, channel, header, own_listeners = unpack(ARGV)
local last, why = head(KEYS[1])
if not last then return {err = why} end
if last == '' then return false end
local note = redis.call('GET', KEYS[2]) or ''
if note ~= old then return note end
redis.call('SET', KEYS[2], new, 'PX', ttl)
redis.call('PEXPIRE', KEYS[1], ttl)
if redis.call('PUBSUB', 'SHARDNUMSUB', channel)[2] > tonumber(own_listeners) then
  redis.pcall('SPUBLISH', channel, header .. new)
end
return new
""",
)

SWAP = _script("""
-- The old and the new value come after '=', and are '' for no key.
local old, new, ttl = unpack(ARGV)
local found = redis.call('GET', KEYS[1])
if (found and '=' .. found or '') ~= old then return 0 end
if new == '' then redis.call('DEL', KEYS[1])
elseif ttl == '' then redis.call('SET', KEYS[1], new:sub(2))
else redis.call('SET', KEYS[1], new:sub(2), 'PX', ttl) end
return 1
""")

SET_SCORES = _script("""
redis.call('ZADD', KEYS[1], unpack(ARGV, 2))
if ARGV[1] ~= '' then redis.call('PEXPIRE', KEYS[1], ARGV[1]) end
""")

ADD_ONCE = _script("""
local member, amount, start, remember, ttl = unpack(ARGV)
if redis.call('EXISTS', KEYS[2]) == 1 then return 0 end
redis.call('ZADD', KEYS[1], 'NX', start, member)
redis.call('ZINCRBY', KEYS[1], amount, member)
redis.call('SET', KEYS[2], '', 'PX', remember)
if ttl ~= '' then redis.call('PEXPIRE', KEYS[1], ttl) end
return 1
""")

PLACE = _script(
    """
local place = redis.call('ZREVRANK', KEYS[1], ARGV[1])
return place and {place, redis.call('ZSCORE', KEYS[1], ARGV[1])}
""",
    durable=False,
)

LOAD_LOG = _script("""
-- ARGV: ttl or '', the note, then each entry's seq, id, after and data.
redis.call('SET', KEYS[2], ARGV[2])
redis.call('DEL', KEYS[1])
for i = 3, #ARGV, 4 do
  redis.call('XADD', KEYS[1], ARGV[i], 'id', ARGV[i + 1], 'after', ARGV[i + 2], 'data', ARGV[i + 3])
end
if ARGV[1] ~= '' then
  redis.call('PEXPIRE', KEYS[1], ARGV[1])
  redis.call('PEXPIRE', KEYS[2], ARGV[1])
end
""")

EVERYDAY = (APPEND, READ, READ_REPLICATED, HEADS, SWAP_NOTE, SWAP, SET_SCORES, ADD_ONCE, PLACE)
