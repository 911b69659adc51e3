"""Every stored format, of logs and of community values."""

import dataclasses
import json
import pkgutil
import zlib
from hashlib import sha256
from importlib import import_module
from itertools import product
from pathlib import Path
from typing import Literal, NamedTuple, get_args, get_type_hints

import msgspec
import pytest
from msgspec import inspect

from belote_hub.bots import LEVELS
from belote_hub.rules import DECK, Options
from belote_hub.rules.cards import TRUMPS
from belote_hub.rules.coinche.auction import values
from belote_hub.rules.notation import DOUBLE, PASS, REDOUBLE, bid, take
from belote_hub.rules.score import Score
from belote_hub.server import community, contest, operating, table
from belote_hub.server.formats import Format, NewerFormat, Older, Stored, Unreadable
from belote_hub.server.table.state import Level
from belote_hub.server.table.stored_rules import ScoreRow, StoredMove, StoredOptions

FORMATS = {
    (value.name, value)
    for package in (table, contest, community, operating)
    for module in pkgutil.iter_modules(package.__path__, f"{package.__name__}.")
    for value in vars(import_module(module.name)).values()
    if isinstance(value, Format)
}

# Each format's latest version, and a digest of its shape. When a shape changes, raise the version
# as docs/stores.md says. Never give a released version another digest.
SHAPES = {
    "Daily": (1, "02761252fb49"),
    "act": (1, "ac87be48c4d0"),
    "address's bans": (1, "e1eafa3bf0aa"),
    "arrival": (1, "ce8f5448697d"),
    "attempt": (1, "feedc2ae012c"),
    "ban": (1, "f89e8604c55f"),
    "chat": (1, "cab0195e6d48"),
    "circle": (1, "bda3c0c0289e"),
    "contest entry": (2, "edb2c1142f3b"),
    "edicts": (1, "99970a3ab431"),
    "ended token": (1, "4ee6a0f3c8a9"),
    "expert's score": (1, "4606f4eac1e4"),
    "game": (2, "7a41d1eb4435"),
    "keyring": (1, "b0c27543b224"),
    "log entry": (2, "930a2835d2dc"),
    "note of other bots": (1, "c829c5aa7571"),
    "opening": (2, "3c7bc0b470e4"),
    "operators' access": (1, "5535dca3d427"),
    "profile": (2, "df47e9b79833"),
    "recovery key": (1, "a5d064d1cd09"),
    "report": (1, "96240c71f9ae"),
    "review": (1, "58e0daeea284"),
    "silence": (1, "cb8dea43f249"),
    "store secret": (1, "c56ee1845b59"),
    "token": (1, "a5d064d1cd09"),
    "transfer": (1, "1efe512c574c"),
    "work": (1, "c829c5aa7571"),
}

# One value of each kind, as the first release wrote it. Never regenerate it.
VERSION_1 = json.loads((Path(__file__).parents[1] / "community/version-1.json").read_text())


def shape(kind):
    """All that decides a type's stored bytes and their meaning, but no class's name."""
    match kind:
        case inspect.StructType() | inspect.NamedTupleType():
            assert not kind.cls.__module__.startswith(("belote_hub.rules", "belote_hub.protocol"))
            fields = [
                (f.encode_name, shape(f.type), f.required or default_of(f)) for f in kind.fields
            ]
            if isinstance(kind, inspect.NamedTupleType):
                return fields
            assert kind.forbid_unknown_fields, f"{kind.cls} must be a Stored"
            return [kind.tag, kind.array_like, kind.cls.__struct_config__.omit_defaults, fields]
        case inspect.UnionType():
            return sorted(map(shape, kind.types), key=str)
        case inspect.TupleType():
            return list(map(shape, kind.item_types))
        case inspect.VarTupleType():
            return [shape(kind.item_type), "..."]
        case inspect.DictType():
            return {shape(kind.key_type): shape(kind.value_type)}
        case inspect.LiteralType():
            return sorted(kind.values)
    name = type(kind).__name__
    assert name in ("NoneType", "BoolType", "IntType", "FloatType", "StrType"), kind
    return name


def default_of(field):
    return msgspec.json.encode(field.default).decode()


def digest(stored_type):
    return sha256(json.dumps(shape(inspect.type_info(stored_type))).encode()).hexdigest()[:12]


def test_no_stored_shape_changes_without_its_version():
    assert len(dict(FORMATS)) == len(FORMATS)
    assert {name: (each.version, digest(each.type)) for name, each in FORMATS} == SHAPES


def test_whatever_the_rules_and_bots_can_give_has_a_stored_form():
    options = {field.name: field.type for field in dataclasses.fields(Options)}
    assert get_type_hints(StoredOptions) == options
    assert ScoreRow._fields == Score._fields
    assert get_type_hints(ScoreRow)["outcome"] == get_type_hints(Score)["outcome"]
    bids = {bid(value, trump) for value in values(Options()) for trump in TRUMPS}
    assert {PASS, DOUBLE, REDOUBLE, *map(take, TRUMPS), *bids, *DECK} == set(get_args(StoredMove))
    assert get_args(get_args(get_type_hints(ScoreRow)["trump"])[0]) == TRUMPS
    assert set(get_args(Level)) >= set(LEVELS)


@pytest.mark.parametrize("name", VERSION_1)
def test_a_value_of_version_1_opens_and_is_written_alike_until_its_version_rises(name):
    def plain(data):
        return data[:1] + zlib.decompress(data[1:]) if name == "game" else data

    stored, data = dict(FORMATS)[name], bytes.fromhex(VERSION_1[name])
    value = stored.unpack(data)
    assert stored.unpack(stored.pack(value)) == value
    if stored.version == 1:
        assert plain(stored.pack(value)) == plain(data)


class Point(NamedTuple):
    x: int
    y: int


class Left(Stored, frozen=True, array_like=True, tag="left"):
    steps: int = 0


class Right(Stored, frozen=True, array_like=True, tag="right"):
    pass


class Sample(Stored, frozen=True):
    colour: Literal["red"] = "red"
    point: Point = Point(0, 0)
    pair: tuple[int, int] = (0, 0)
    turn: Left | Right | None = None


def version_1(value):
    return b"\x01" + msgspec.msgpack.encode(value)


def version_2(value):
    body = msgspec.msgpack.encode(value)
    return b"\x02" + zlib.crc32(body).to_bytes(4) + body


SAMPLE = Format("sample", Sample, [Older(Sample)])


@pytest.mark.parametrize("pack", [version_1, version_2])
@pytest.mark.parametrize(
    "value",
    [
        {"size": 1},
        {"size": 1, "weight": 2, "turn": ["left", 1, 2, 3]},
        {"turn": ["left", 1, 2]},
        {"point": [1, 2, 3]},
        {"pair": [1, 2, 3]},
    ],
    ids=str,
)
def test_an_unknown_field_or_extra_element_is_newer(pack, value):
    with pytest.raises(NewerFormat):
        SAMPLE.unpack(pack(value))


@pytest.mark.parametrize(
    "value",
    [
        7,
        {"colour": 7},
        {"point": [1]},
        {"colour": "rex"},
        {"turn": ["lefu"]},
        {"size": 1, "pair": 7},
    ],
    ids=str,
)
def test_any_other_misfit_is_newer_only_if_a_checksum_vouches_for_it(value):
    with pytest.raises(Unreadable):
        SAMPLE.unpack(version_1(value))
    with pytest.raises(NewerFormat):
        SAMPLE.unpack(version_2(value))


@pytest.mark.parametrize("name", ["profile", "token", "transfer"])
def test_with_no_checksum_no_wrong_bit_after_the_version_is_taken_for_newer(name):
    stored, data = dict(FORMATS)[name], bytes.fromhex(VERSION_1[name])
    damaged = 0
    for place, bit in product(range(1, len(data)), range(8)):
        flipped = bytearray(data)
        flipped[place] ^= 1 << bit
        try:
            Format.unpack(stored, bytes(flipped))
        except Unreadable:
            damaged += 1
    assert damaged > 2 * len(data)


def test_with_no_checksum_a_missing_field_is_damage_whatever_is_added():
    with pytest.raises(Unreadable):
        Format.unpack(dict(FORMATS)["token"], version_1({"owner": "ana", "renewed": 0}))


def test_data_that_is_cut_short_is_damaged_whatever_it_begins_with():
    for data in (version_1({"size": 1, "colour": "red"}), version_2({"size": 1})):
        for end in range(len(data)):
            with pytest.raises(Unreadable):
                SAMPLE.unpack(data[:end])


def test_an_older_version_is_upgraded_and_a_later_one_is_newer():
    older = Format("sample", int)
    newer = Format("sample", Sample, [Older(int, lambda x: Sample(point=Point(x, 0)))])
    upgraded = newer.unpack(older.pack(7))
    assert upgraded.point == (7, 0)
    assert newer.pack(upgraded) == version_2(upgraded)
    with pytest.raises(NewerFormat):
        older.unpack(newer.pack(upgraded))
