"""One entry under `bind:` or `oracles:`, as the file states it. Nothing is imported yet."""

import keyword
from dataclasses import dataclass, field
from typing import Any

from harness.binding.long_form import LONG_FORM, Adapting, read_long_form
from harness.binding.player import Precision
from harness.errors import Mistake, Place, UsageError, suggestion
from harness.roles import Role
from harness.roles.conventions import conventions_of
from harness.spec.document import Node
from harness.spec.validate import Schema, mistakes_in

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
                **LONG_FORM,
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
    adapting: Adapting = field(default_factory=dict)


def read_entry(node: Node, role: Role, mistakes: list[Mistake]) -> Entry:
    """`node` fits ENTRY_SCHEMA."""
    call = node.get("call") or node
    check_call(call, mistakes)
    known = conventions_of(role.name)
    if (declared := node.get("convention")) and declared.value not in known:
        hint = suggestion(declared.value, known) or " It has none."
        mistakes.append(
            declared.mistake(f"{role.name} has no convention {declared.value!r}.{hint}")
        )
    return Entry(
        call.value.strip(),
        call.place,
        node.plain("convention", ""),
        _precision(node.plain("precision", {})),
        read_long_form(node, role, mistakes),
    )


def entry_from(keys: dict[str, Any], role: Role) -> Entry:
    """An entry that stands in no file."""
    require_fit(keys, ENTRY_SCHEMA, role.name)
    mistakes: list[Mistake] = []
    entry = read_entry(_as_node(keys), role, mistakes)
    _refuse(mistakes, role.name)
    return entry


def require_fit(keys: dict[str, Any], schema: Schema, name: str) -> None:
    """Holds keys that were given in Python to the rules of the file."""
    _refuse(list(mistakes_in(_as_node(keys), schema)), name)


def _refuse(mistakes: list[Mistake], name: str) -> None:
    if mistakes:
        raise UsageError("\n".join(f"{name}: {mistake.message}" for mistake in mistakes))


def _as_node(value: Any) -> Node:
    if isinstance(value, dict):
        value = {key: _as_node(item) for key, item in value.items()}
    elif isinstance(value, list | tuple):
        value = [_as_node(item) for item in value]
    return Node(value, Place("<python>"), Place("<python>"))


def _precision(declared: str | dict[str, Any]) -> Precision:
    if isinstance(declared, str):
        return Precision(single=declared == "float32")
    return Precision(
        declared.get("float32", False), declared.get("iterative", 0.0), declared.get("decimals")
    )


def check_call(node: Node, mistakes: list[Mistake]) -> None:
    module, _, name = node.value.strip().rpartition(":")
    names = name.split(".") + ([] if module.endswith(".py") else module.split("."))
    if not all(map(is_name, names)):
        guess = ":".join(node.value.rsplit(".", 1)) if ":" not in node.value else ""
        example = guess if ":" in guess else "mylib.metrics:r_squared"
        message = f"write this as module:name, such as {example}, or as path/to/file.py:name."
        mistakes.append(node.mistake(message))


def is_name(name: str) -> bool:
    return name.isidentifier() and not keyword.iskeyword(name)
