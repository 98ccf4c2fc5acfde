"""A case keeps its given values as plain arrays, so that the shrinker can work on them."""

import ast
from dataclasses import replace
from typing import Any

import numpy as np

from harness.spec.evaluate import Context, evaluate
from harness.spec.expression import Expression
from harness.spec.model import Spec
from harness.spec.values import Record, whole

Values = dict[str, Any]


def flattened(values: Values) -> Values:
    """A record's fields become `name.field`."""
    flat: Values = {}
    for name, value in values.items():
        is_record = isinstance(value, Record)
        flat |= {f"{name}.{f}": v for f, v in value.fields.items()} if is_record else {name: value}
    return flat


def restored(inputs: Values, spec: Spec) -> Values:
    """The values by name. A permutation is made to fit whatever the shrinker left of the data."""
    values: Values = {}
    for key, value in inputs.items():
        name, dot, field = key.partition(".")
        if dot:
            values.setdefault(name, Record({})).fields[field] = value
        else:
            values[name] = value
    for step in spec.given:
        if not step.is_swept and (length := _length_of_permutation(step.expression)):
            count = whole(evaluate(length, values, Context()))
            kept = np.argsort(np.argsort(values[step.name][:count]))
            values[step.name] = np.concatenate([kept, np.arange(len(kept), count)])
    return values


def _length_of_permutation(expression: Expression) -> Expression | None:
    """The argument of `permutation(len(y))`, `permutation(width(X))` or `permutation(rows)`."""
    match expression.tree:
        case ast.Call(func=ast.Name(id="permutation"), args=[length]):
            called = {ast.unparse(n.func) for n in ast.walk(length) if isinstance(n, ast.Call)}
            return replace(expression, tree=length) if called <= {"len", "width"} else None
    return None
