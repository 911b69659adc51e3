"""The protocol's JSON Schema, made from its structs and their docstrings."""

import ast
import inspect
import json
import sys
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import Any, get_args

import msgspec

from belote_hub.protocol import frames, replies, shapes
from belote_hub.protocol.answers import ANSWERS
from belote_hub.protocol.base import Request
from belote_hub.protocol.events import Event

PATH = Path(__file__).parents[1] / "protocol" / "schema.json"
Schema = dict[str, Any]

_ABOUT = (
    "One frame, in either direction. Check what a client sends against $defs/Request, and what the "
    "hub sends against $defs/HubFrame. An `ok` does not name its request, so check it against the "
    "`reply` that x-answers gives for the request's type. A later hub may add fields anywhere, "
    "which this schema allows, and new types of frames and events, which a client should skip."
)
_FIELD_DEPTH = 4
_REPLIES = list(dict.fromkeys(answers.reply for answers in ANSWERS.values()))
_FRAMES = [replies.ErrorReply, *get_args(frames.PushedFrame)]


def source() -> str:
    return _indented(schema()) + "\n"


def _indented(value: object, depth: int = 0) -> str:
    """JSON with a line for each field of a struct, which reads and compares well."""
    if not isinstance(value, dict) or depth == _FIELD_DEPTH:
        return json.dumps(value)
    indent = "  " * depth
    lines = (f'{indent}  "{key}": {_indented(item, depth + 1)}' for key, item in value.items())
    return "{\n" + ",\n".join(lines) + f"\n{indent}}}"


def schema() -> Schema:
    from_hub = _definitions([*_REPLIES, *_FRAMES])
    for definition in from_hub.values():
        _require_defaults(definition)
    definitions = _definitions(list(ANSWERS)) | from_hub
    definitions["EventsFrame"]["properties"]["events"]["items"] = _ref("Event")
    definitions["OptionsPatch"] = {
        "description": "The options to change. One that is left out stays as it is.",
        "type": "object",
        "properties": definitions[_name(shapes.GameOptions)]["properties"],
        "additionalProperties": False,
    }
    definitions |= {
        "Request": _one_of("What a client sends.", ANSWERS),
        "HubFrame": _one_of("What the hub sends.", [replies.Ok, *_FRAMES]),
        "Event": _one_of("Something that happened in a room.", get_args(Event)),
    }
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "The Belote Hub protocol",
        "description": _ABOUT,
        "anyOf": [_ref("Request"), _ref("HubFrame")],
        "x-answers": {
            kind.__struct_config__.tag: {
                "request": _ref(_name(kind)),
                "reply": _ref(_name(reply)),
                "later": [_ref(_name(frame)) for frame in later],
            }
            for kind, (reply, later) in ANSWERS.items()
        },
        "$defs": dict(sorted(definitions.items())),
    }


def _definitions(kinds: list[type]) -> dict[str, Schema]:
    _, definitions = msgspec.json.schema_components(kinds)
    for struct in _structs(msgspec.inspect.multi_type_info(kinds)):
        definitions[_name(struct)] = _described(struct, definitions.pop(struct.__name__))
    return definitions


def _require_defaults(definition: Schema) -> None:
    """The hub sends a field that has a default like any other. Only `UNSET` is left out."""
    for name, field in definition.get("properties", {}).items():
        if "default" in field:
            del field["default"]
            definition["required"].append(name)


def _name(struct: type) -> str:
    return struct.__name__ + ("Request" if issubclass(struct, Request) else "")


def _ref(name: str) -> Schema:
    return {"$ref": f"#/$defs/{name}"}


def _one_of(description: str, structs: Iterable[type]) -> Schema:
    return {"description": description, "oneOf": [_ref(_name(struct)) for struct in structs]}


def _structs(node: object) -> set[type[msgspec.Struct]]:
    """Every struct that these types hold, at any depth."""
    if isinstance(node, msgspec.inspect.Type | msgspec.inspect.Field):
        own = {node.cls} if isinstance(node, msgspec.inspect.StructType) else set()
        return own | _structs(msgspec.structs.astuple(node))
    return set().union(*map(_structs, node)) if isinstance(node, tuple) else set()


def _described(struct: type[msgspec.Struct], definition: Schema) -> Schema:
    """msgspec's definition, with the fields' docstrings and with what it cannot know."""
    del definition["title"]
    properties = definition["properties"]
    for name, text in _field_docstrings(struct):
        properties[name]["description"] = text
    if issubclass(struct, Request) and "options" in properties:
        properties["options"]["anyOf"] = [_ref("OptionsPatch"), {"type": "null"}]
    # Python's anchors for the ends of a text are not those of JSON Schema.
    return json.loads(json.dumps(definition).replace(r"\\A", "^").replace(r"\\Z", "$"))


@cache
def _classes_in(module: str) -> dict[str, ast.ClassDef]:
    tree = ast.parse(inspect.getsource(sys.modules[module]))
    return {node.name: node for node in tree.body if isinstance(node, ast.ClassDef)}


def _field_docstrings(struct: type) -> Iterator[tuple[str, str]]:
    """Python does not keep these, so they are read from the source."""
    for parent in reversed(struct.__mro__):
        if parent.__module__.startswith("belote_hub."):
            for pair in pairwise(_classes_in(parent.__module__)[parent.__name__].body):
                match pair:
                    case ast.AnnAssign(target=ast.Name(name)), ast.Expr(ast.Constant(str(text))):
                        yield name, text
