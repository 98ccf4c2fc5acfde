"""One entry under `bind:` or `oracles:`, as the file states it. Nothing is imported yet."""

from dataclasses import dataclass, field
from typing import Any

from harness.binding.player import Precision
from harness.errors import Mistake, Place, suggestion
from harness.roles import Role
from harness.roles.conventions import conventions_of
from harness.spec.document import Node
from harness.spec.validate import Schema

_CALL: Schema = {
    "type": "string",
    "minLength": 1,
    "description": "The function or class, as module:name or path/to/file.py:name.",
}
_PRECISION: Schema = {
    "description": "How accurate the code claims to be.",
    "anyOf": [
        {"type": "string", "enum": ["float64", "float32"]},
        {
            "type": "object",
            "additionalProperties": False,
            "properties": {
                "float32": {"type": "boolean"},
                "iterative": {"type": "number", "exclusiveMinimum": 0, "maximum": 0.01},
                "decimals": {"type": "integer", "minimum": 1, "maximum": 15},
            },
        },
    ],
}
ENTRY_SCHEMA: Schema = {
    "anyOf": [
        _CALL,
        {
            "type": "object",
            "required": ["call"],
            "additionalProperties": False,
            "properties": {
                "call": _CALL,
                "convention": {"type": "string", "description": "A variation on the role."},
                "precision": _PRECISION,
            },
        },
    ]
}


@dataclass(frozen=True)
class Entry:
    call: str
    place: Place
    convention: str = ""
    precision: Precision = field(default_factory=Precision)
    adapting: dict[str, Any] = field(default_factory=dict)  # the other keys of the long form


def read_entry(node: Node, role: Role, mistakes: list[Mistake]) -> Entry:
    """`node` fits ENTRY_SCHEMA."""
    call = node.get("call") or node
    check_call(call, mistakes)
    keys = node.plain() if isinstance(node.value, dict) else {"call": node.value}
    known = conventions_of(role.name)
    if (declared := node.get("convention")) and declared.value not in known:
        hint = suggestion(declared.value, known) or " It has none."
        mistakes.append(
            declared.mistake(f"{role.name} has no convention {declared.value!r}.{hint}")
        )
    return Entry(
        keys.pop("call").strip(),
        call.place,
        keys.pop("convention", ""),
        read_precision(keys.pop("precision", {})),
        keys,
    )


def read_precision(declared: str | dict[str, Any]) -> Precision:
    if isinstance(declared, str):
        return Precision(single=declared == "float32")
    return Precision(
        declared.get("float32", False), declared.get("iterative", 0.0), declared.get("decimals")
    )


def check_call(node: Node, mistakes: list[Mistake]) -> None:
    module, _, name = node.value.strip().rpartition(":")
    if not module or not all(part.isidentifier() for part in name.split(".")):
        guess = ":".join(node.value.rsplit(".", 1)) if ":" not in node.value else ""
        example = guess if ":" in guess else "mylib.metrics:r_squared"
        mistakes.append(node.mistake(f"write this as module:name, such as {example}."))
