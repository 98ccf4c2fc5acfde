"""Checks a document against the part of JSON Schema that we use, with a place for each mistake.

One schema then serves both the loader and editors.
"""

import math
import operator
import re
from collections.abc import Iterator
from typing import Any

from harness.errors import Mistake, suggestion
from harness.spec.document import Node

Schema = dict[str, Any]

_NAMES = {
    "object": "a mapping of keys to values",
    "array": "a list",
    "string": "text",
    "integer": "a whole number",
    "number": "a number",
    "boolean": "true or false",
    "null": "nothing",
}
_TYPES = {dict: "object", list: "array", str: "string", int: "integer", bool: "boolean"}


def mistakes_in(node: Node, schema: Schema, name: str = "the file") -> Iterator[Mistake]:
    """The choices under an `anyOf` must differ in type."""
    choices = schema.get("anyOf", [schema])
    fitting = next((choice for choice in choices if _fits(node.value, choice)), None)
    if fitting is None:
        wanted = " or ".join(_NAMES[kind] for choice in choices for kind in _types(choice))
        is_quoted = "number" in wanted and re.fullmatch(r"[-+]?[\d.]+(e[-+]?\d+)?", node.source)
        hint = " Remove the quotes." if is_quoted and isinstance(node.value, str) else ""
        yield node.mistake(f"{name} must be {wanted}, but is {_NAMES[_type(node.value)]}.{hint}")
    elif isinstance(node.value, dict):
        yield from _in_mapping(node, fitting, name)
    elif isinstance(node.value, list):
        if len(node.value) < fitting.get("minItems", 0):
            yield node.mistake(f"{name} must hold at least {fitting['minItems']} item(s).")
        if len(node.value) > fitting.get("maxItems", math.inf):
            yield node.mistake(f"{name} may hold at most {fitting['maxItems']} items.")
        for item in node.value:
            yield from mistakes_in(item, fitting.get("items", {}), f"each item of {name}")
    elif problem := _in_scalar(node.value, fitting, name):
        yield node.mistake(problem)


def _in_mapping(node: Node, schema: Schema, name: str) -> Iterator[Mistake]:
    known = schema.get("properties", {})
    others = schema.get("additionalProperties", {})
    hints = ""
    for key, child in node.value.items():
        if key in known or others is not False:
            yield from mistakes_in(child, known.get(key, others), repr(key))
        else:
            hints += (hint := suggestion(key, known))
            yield child.key_mistake(f"unknown key {key!r}.{hint}")
    for key in schema.get("required", ()):
        if key not in node.value and f"mean {key!r}" not in hints:
            yield node.key_mistake(f"{name} needs the key {key!r}.")


def _in_scalar(value: Any, schema: Schema, name: str) -> str:
    if "enum" in schema and value not in schema["enum"]:
        return f"{name} cannot be {value!r}.{suggestion(str(value), map(str, schema['enum']))}"
    if isinstance(value, str):
        return f"{name} must not be empty." if schema.get("minLength") and not value.strip() else ""
    if _type(value) not in ("integer", "number"):
        return ""
    bounds = (
        ("minimum", "at least", operator.ge),
        ("maximum", "at most", operator.le),
        ("exclusiveMinimum", "above", operator.gt),
        ("exclusiveMaximum", "below", operator.lt),
    )
    for key, words, holds in bounds:
        if key in schema and not holds(value, schema[key]):
            return f"{name} must be {words} {schema[key]:,}, but is {value}."
    return ""


def _type(value: Any) -> str:
    return "null" if value is None else _TYPES.get(type(value), "number")


def _types(schema: Schema) -> list[str]:
    kinds = schema.get("type", list(_NAMES))
    return [kinds] if isinstance(kinds, str) else kinds


def _fits(value: Any, schema: Schema) -> bool:
    kind, allowed = _type(value), _types(schema)
    return kind in allowed or (kind == "integer" and "number" in allowed)
