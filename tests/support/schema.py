"""Checking frames against the protocol's JSON Schema, with a validator that is not ours."""

import copy
import json
from functools import cache
from importlib.resources import files

from jsonschema import Draft202012Validator

SCHEMA = json.loads((files("belote_hub.protocol") / "schema.json").read_bytes())


@cache
def _validator(name, unknown_fields):
    definitions = copy.deepcopy(SCHEMA["$defs"])
    for definition in definitions.values():
        if "properties" in definition and not unknown_fields:
            definition["additionalProperties"] = False
    return Draft202012Validator({"$ref": f"#/$defs/{name}", "$defs": definitions})


def faults(value, name, *, unknown_fields=False):
    """Why a value does not fit that definition. By default an undescribed field is a fault too."""
    errors = _validator(name, unknown_fields).iter_errors(value)
    return [f"{error.json_path}: {error.message}" for error in errors]
