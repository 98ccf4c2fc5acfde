"""Reads the key that holds a spec's claim: `agrees`, `always` and the others."""

import ast
from dataclasses import replace
from typing import Literal

from harness.errors import suggestion
from harness.oracles import LIBRARIES
from harness.spec import model
from harness.spec.document import Node, stop_if_many
from harness.spec.expression import Expression
from harness.spec.scope import Scope
from harness.spec.statements import Statement, as_statement

_AVERAGES: dict[str, Literal["mean", "median"]] = {"on_average": "mean", "typically": "median"}


def read_claim(root: Node, key: str, scope: Scope) -> model.Check | None:
    """The claim is only fit for use if no mistake has been added to the scope's."""
    node = root.value[key]
    draws = root.plain("draws", model.Statistical.draws)
    match key:
        case "family":
            return model.Family(node.value)
        case "agrees":
            return _agrees(node, scope)
        case "never_peeks":
            return _never_peeks(root, scope)
        case "always":
            return model.Always(_statements(root.listed(key), scope))
        case "usually":
            statements = _statements(node.listed("expect"), scope)
            return model.Statistical("share", statements, node.plain("at_least"), draws)
    return model.Statistical(_AVERAGES[key], _comparisons(root, key, scope), draws=draws)


def judged_expressions(check: model.Check) -> list[Expression]:
    if isinstance(check, model.Always | model.Statistical):
        return [statement.expression for statement in check.statements]
    return [check.value] if isinstance(check, model.Agrees | model.NeverPeeks) else []


def _statements(nodes: list[Node], scope: Scope) -> tuple[Statement, ...]:
    expressions = [scope.expression(node, "statement") for node in nodes]
    return tuple(as_statement(e, scope.mistakes) for e in expressions if e)


def _comparisons(root: Node, key: str, scope: Scope) -> tuple[Statement, ...]:
    statements = _statements(root.listed(key), scope)
    for statement in statements:
        symbols = {comparison.symbol for comparison in statement.comparisons}
        if symbols & {"==", "!="}:
            message = "a statistical equality needs a margin: write close(a, b, within=0.1)."
        elif "is true" in symbols:
            message = f"{key!r} needs a comparison. For how often a thing is true, use 'usually'."
        else:
            continue
        scope.mistakes.append(statement.expression.mistake(statement.expression.tree, message))
    return statements


def _agrees(node: Node, scope: Scope) -> model.Agrees | None:
    value = scope.expression(node.value["value"])
    known = [*LIBRARIES, "exact", *scope.config.oracles]
    for oracle in node.listed("with"):
        if oracle.value not in known:
            hint = suggestion(oracle.value, known)
            scope.mistakes.append(oracle.mistake(f"unknown oracle {oracle.value!r}.{hint}"))
            stop_if_many(scope.mistakes)
    oracles = tuple(oracle.value for oracle in node.listed("with"))
    return model.Agrees(value, oracles) if value else None


def _never_peeks(root: Node, scope: Scope) -> model.NeverPeeks | None:
    node = root.value["never_peeks"]
    value, series = scope.expression(node.value["value"]), node.value["series"]
    names = dict(root.entries("given"))
    if series.value.partition(".")[0] not in names:
        hint = suggestion(series.value, names)
        scope.mistakes.append(series.mistake(f"{series.value!r} is not under 'given'.{hint}"))
    for key in ("sweep", "for_each"):
        if other := root.get(key):
            scope.mistakes.append(other.key_mistake(f"'never_peeks' cannot be used with {key!r}."))
    sees = node.get("sees") or replace(node, value=_usual_sight(value))
    outer, scope.checker.names = scope.checker.names, scope.checker.names | {"row": ()}
    text = {"present": "row", "past": "row - 1"}.get(sees.value, sees.value)
    last_row = scope.expression(replace(sees, value=text))
    scope.checker.names = outer
    return model.NeverPeeks(series.value, value, last_row) if value and last_row else None


def _usual_sight(value: Expression | None) -> str:
    """A backtest's row 0 stands at its first origin. Any other value's rows match the series'."""
    match value and value.tree:
        case ast.Call(func=ast.Name(id="backtest"), args=[_, _, *rest], keywords=keywords):
            named = (keyword.value for keyword in keywords if keyword.arg == "initial")
            return f"({ast.unparse([*rest, *named][0])}) + row - 1"
    return "present"
