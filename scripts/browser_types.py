"""The browser's JSDoc types, made from the protocol's JSON Schema."""

import json
from pathlib import Path

from protocol_schema import Schema, schema

PATH = Path(__file__).parents[1] / "server" / "web" / "net" / "types.js"

_HEADER = """\
// Written by scripts/generate from the structs in protocol/, which say what each field means.
// It is for the type checker: browsers never load this file.
"""
# The browser has its own `Event` and `Request`.
_RENAMED = {"Event": "GameEvent", "Request": "HubRequest"}
_PLAIN = {"integer": "number"}


def source() -> str:
    whole = schema()
    types = {_RENAMED.get(name, name): _type(node) for name, node in whole["$defs"].items()}
    for name, part in ("Requests", "request"), ("Replies", "reply"):
        by_type = {kind: answers[part] for kind, answers in whole["x-answers"].items()}
        types[name] = _type({"type": "object", "properties": by_type, "required": by_type})
    lines = (f"/** @typedef {{{text}}} {name} */\n" for name, text in types.items())
    return f"{_HEADER}\n{''.join(lines)}\nexport {{}};\n"


def _type(node: Schema) -> str:
    match node:
        case {"$ref": str(ref)}:
            name = ref.rpartition("/")[2]
            return _RENAMED.get(name, name)
        case {"anyOf": choices} | {"oneOf": choices}:
            return " | ".join(dict.fromkeys(map(_type, choices)))
        case {"enum": values}:
            return " | ".join(map(json.dumps, values))
        case {"prefixItems": items}:
            return f"[{', '.join(map(_type, items))}]"
        case {"items": item}:
            text = _type(item)
            return f"({text})[]" if "|" in text else f"{text}[]"
        case {"properties": properties}:
            required = node.get("required", ())
            fields = (
                f"{name}{'' if name in required else '?'}: {_type(field)}"
                for name, field in properties.items()
            )
            return f"{{{', '.join(fields)}}}"
        case {"additionalProperties": value}:
            return f"Record<string, {_type(value)}>"
    return _PLAIN.get(node["type"], node["type"])
