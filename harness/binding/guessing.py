"""From a signature to the ways in which it might play a role, the plainest first."""

import inspect
from collections.abc import Callable, Iterator
from inspect import Parameter
from typing import Any

from harness.binding.synonyms import METHODS, argument_named
from harness.roles import Role

Keys = dict[str, str]

_FLAT = ("x", "y", "y_true", "y_pred", "y_train")
# How X and the flat arrays may have to be handed over.
_CONTAINERS = (("{}", "{}"), ("list({})", "list({})"), ("frame({})", "series({})"))
_CONTAINERS_OF_MODELS = (*_CONTAINERS, ("{}", "column({})"))
_ONE_FEATURE = ("flat({})", "{}")
_STEPS: dict[str, dict[str, tuple[str, ...]]] = {
    "model": {"fit": ("X", "y"), "predict": ("X",)},
    "scaler": {"fit": ("X",), "transform": ("X",)},
    "splitter": {"split": ("X",)},
    "function": {"fit": ("y",), "predict": ("horizon",)},
}


class NoGuess(Exception):
    pass


def guesses(role: Role, code: Callable[..., Any]) -> list[Keys]:
    """Arguments are ordered by their names alone, so code that mixes them up is still caught."""
    containers = _CONTAINERS_OF_MODELS if role.shape == "model" else _CONTAINERS
    guess = _as_class if inspect.isclass(code) else _as_function
    found: list[Keys] = []
    for table, values in (*containers, *[_ONE_FEATURE] * ("degree" in role.options)):
        arrays = {"X": table.format("X"), "X_new": table.format("X_new")}
        arrays |= {name: values.format(name) for name in _FLAT}
        found += [keys for keys in guess(role, code, arrays) if keys not in found]
    return found


def _as_function(role: Role, code: Callable[..., Any], arrays: Keys) -> Iterator[Keys]:
    if role.shape == "splitter":
        data = ["X", "y"] if "y" in inspect.signature(code).parameters else ["X"]
        for rows in ("row_numbers(X)", "column(row_numbers(X))", "len(X)"):
            keys = {"args": _arguments(role, code, data, {"X": rows, "y": "row_numbers(X)"})}
            yield from (keys, keys | {"returns": "result[:2]"})
    elif "n_neighbors" in role.options:
        yield {"args": _arguments(role, code, ["X", "y", "X_new"], arrays)}
    elif role.shape == "model":
        yield from _as_fit_function(role, code, arrays)
    elif role.shape == "function":
        arguments = _arguments(role, code, list(role.data), arrays)
        keys = {} if _is_usual(arguments, [*role.data, *role.counts]) else {"args": arguments}
        yield keys
        if role.name == "line":
            yield keys | {"returns": "result[::-1]"}
        elif role.area == "features" and not role.fields:
            yield keys | {"returns": "padded(result, len(y))"}
            yield keys | {"returns": "padded(list(result), len(y))"}
    else:
        raise NoGuess("the role needs a class")


def _as_fit_function(role: Role, code: Callable[..., Any], arrays: Keys) -> Iterator[Keys]:
    layouts = {
        arrays["X"]: [("[1:]", "[0]"), ("[:-1]", "[-1]"), ("[0]", "[1]"), ("[1]", "[0]")],
        "ones_first(X)": [("[1:]", "[0]")],
    }
    for table, places in layouts.items():
        keys = {"args": _arguments(role, code, ["X", "y"], arrays | {"X": table})}
        if "degree" in role.options:
            yield from (keys | {"coef": coef} for coef in ("result", "result[::-1]"))
            return
        for coef, intercept in places:
            yield keys | {"coef": f"result{coef}", "intercept": f"result{intercept}"}


def _as_class(role: Role, code: Callable[..., Any], arrays: Keys) -> Iterator[Keys]:
    is_forecaster = role.area == "forecasts"
    if role.shape == "function" and not is_forecaster:
        raise NoGuess("the role needs a function")
    arguments = _arguments(role, code, [], arrays)
    keys = {} if _is_usual(arguments, []) else {"args": arguments}
    for step, data in _STEPS[role.shape].items():
        method = next((name for name in METHODS[step] if hasattr(code, name)), None)
        if method is None:
            raise NoGuess(f"it has none of the methods {', '.join(METHODS[step])}")
        if (given := tuple(arrays.get(name, name) for name in data)) != data:
            keys[step] = f"{method}({', '.join(given)})"
        elif method != step or is_forecaster:
            keys[step] = method
    yield keys
    if role.shape == "model":
        yield keys | {"returns": "flat(result)"}
        yield keys | {"each": "row"}


def _arguments(role: Role, code: Callable[..., Any], data: list[str], arrays: Keys) -> str:
    try:
        parameters = list(inspect.signature(code).parameters.values())
    except (TypeError, ValueError):  # some compiled functions have no signature
        return ", ".join(arrays.get(name, name) for name in data)
    parameters = [p for p in parameters if p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD)]
    # A forecaster's class, which is given no data, gets its horizon when it predicts.
    settings = [name for name in (*role.counts, *role.options) if data or name != "horizon"]
    meanings = _meanings(parameters, [*data, *settings], role.optional)
    arguments, by_position = [], True
    for parameter in parameters:
        name = meanings.get(parameter.name)
        is_required = parameter.default is parameter.empty
        if name is None and is_required:
            raise NoGuess(f"the harness cannot tell what to pass as {parameter.name!r}")
        is_positional = name in arrays or (is_required and bool(data))
        by_position &= is_positional and parameter.kind is not parameter.KEYWORD_ONLY
        if name:
            arguments.append(f"{parameter.name}=" * (not by_position) + arrays.get(name, name))
    return ", ".join(arguments)


def _meanings(parameters: list[Parameter], left: list[str], optional: tuple[str, ...]) -> Keys:
    """By name where the name is known. Required parameters take the rest in order."""
    meanings: Keys = {}
    for parameter in parameters:
        if name := argument_named(parameter.name, left):
            meanings[parameter.name] = name
            left.remove(name)
    # In r2(x, y) or mape(a, y), the name y says nothing of which array is the truth.
    if meanings.get("y") == "y_true" and "y_pred" in left:
        del meanings["y"]
        left.insert(0, "y_true")
    unknown = [p.name for p in parameters if p.default is p.empty and p.name not in meanings]
    needed = [name for name in left if name not in optional]
    return meanings | dict(zip(unknown, needed, strict=False))


def _is_usual(arguments: str, positional: list[str]) -> bool:
    """Whether the role's own call does the same."""
    pairs = [argument.partition("=") for argument in filter(None, arguments.split(", "))]
    names = [name for name, _, _ in pairs]
    is_plain = all(value in ("", name) and value not in _FLAT for name, _, value in pairs)
    return is_plain and names[: len(positional)] == positional and "(" not in arguments
