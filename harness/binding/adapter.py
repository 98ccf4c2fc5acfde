"""Writes the Python that gives someone's code the fixed call of its role.

The same source is run, shown by the dry run and pasted into tests.
"""

import ast
import inspect
from collections.abc import Callable
from textwrap import indent
from typing import Any

from harness.binding import conversions
from harness.binding.long_form import FIT_DATA, Adapting, used_names
from harness.binding.phrases import names_in, renamed
from harness.binding.player import Player


def adapter_source(unadapted: Player, adapting: Adapting, call_name: str) -> str:
    """Defines the role's name, given that `call_name` is the user's function or class."""
    keys = {"args": _usual_arguments(unadapted, adapting), **adapting}
    writer = _Writer(unadapted, keys, call_name)
    shape = unadapted.role.shape
    body = {"function": writer.function, "splitter": writer.splitter}.get(shape, writer.model)()
    used = sorted(names_in(body) & {name for name, _ in _HELPERS})
    helpers = [source_of(getattr(conversions, name)) for name in used]
    return "\n".join(["import numpy as np", *helpers, body])


def source_of(function: Callable[..., Any]) -> str:
    """Without annotations, which would need imports."""
    tree = ast.parse(inspect.getsource(function))
    for node in ast.walk(tree):
        if isinstance(node, ast.arg):
            node.annotation = None
        elif isinstance(node, ast.FunctionDef):
            node.returns = None
            node.body = [_unannotated(statement) for statement in node.body]
    return ast.unparse(ast.fix_missing_locations(tree)).replace("\n\n", "\n")


_HELPERS = inspect.getmembers(conversions, inspect.isfunction)


def _unannotated(statement: ast.stmt) -> ast.stmt:
    if isinstance(statement, ast.AnnAssign) and statement.value:
        return ast.Assign([statement.target], statement.value)
    return statement


def _usual_arguments(player: Player, adapting: Adapting) -> str:
    """Whatever the role has to give, the code takes, and no other key passes on."""
    role, passed = player.role, used_names(adapting | {"returns": ""})
    if adapting.get("each") == "step":
        passed.add("horizon")
    data = [name for name in role.data if name not in passed]
    counts = [name for name in role.counts if name not in passed]
    # Code that needs adapting was not written for the role, so its **kwargs would swallow these.
    unnamed = set(role.optional) - _parameter_names(player.call)
    options = [name for name in role.options if name not in passed | unnamed]
    counts = [f"{name}={name}" if player.names_counts else name for name in counts]
    return f"call({', '.join([*data, *counts, *(f'{name}={name}' for name in options)])})"


def _parameter_names(call: Callable[..., Any]) -> set[str]:
    try:
        return set(inspect.signature(call).parameters)
    except (TypeError, ValueError):  # some compiled functions have no signature
        return set()


def _block(heading: str, *lines: str) -> str:
    return f"{heading}:\n" + indent("\n".join(filter(None, lines)) or "pass", "    ")


class _Writer:
    def __init__(self, player: Player, keys: Adapting, call_name: str) -> None:
        self._role, self._keys = player.role, keys
        self._used, self._in_args = used_names(keys), names_in(keys["args"])
        self._options = [name for name in self._role.options if name in self._used]
        self._defaults = [f"{name}={self._role.options[name]!r}" for name in self._options]
        self._names = {"call": call_name, "list": "as_list"}
        if self._role.shape != "function":
            self._names |= {name: f"self.{name}" for name in (*self._options, "result", "fitted")}

    def function(self) -> str:
        role = self._role
        source = _block(
            f"def {role.name}({', '.join([*role.data, *role.counts, *self._defaults])})",
            *self._call_that_may_edit(),
            self._line("fitted = {}", "fit"),
            self._line("result = {}", "predict"),
            self._line("return {}", "returns", "result"),
        )
        step = "each_step_ahead" if "horizon" in self._used else "each_next_step"
        loops = {"row": "each_window", "column": "each_lag", "step": step}
        return f"@{loops[self._keys['each']]}\n{source}" if "each" in self._keys else source

    def model(self) -> str:
        role, data = self._role, FIT_DATA[self._role.shape]
        has_data, has_query = bool(self._in_args & {*data}), "X_new" in self._in_args
        if has_query:
            fitting = [f"self.{name} = np.array({name})" for name in data]
        else:
            usual_fit = "" if has_data else f"result.fit({', '.join(data)})"
            fitting = [
                self._line("self.result = {}", "args") * has_data,
                self._line("self.fitted = {}", "fit", usual_fit),
                self._line("self.coef_ = {}", "coef"),
                self._line("self.intercept_ = {}", "intercept"),
            ]
        methods = [
            self._constructor(makes_it=not has_data and not has_query),
            _block(f"def fit(self, {', '.join(data)})", *fitting),
            self._query("predict" if role.shape == "model" else "transform"),
        ]
        for name in filter(None, (part.optional for part in role.parts)):
            if name in self._keys:
                methods.append(self._query(name))
            elif name.rstrip("_") not in self._keys:  # it exists only if the user's object has it
                forward = _block(f"def {name}(self)", f"return self.result.{name}")
                methods.append(f"@property\n{forward}")
        loop = "@each_column\n" * (self._keys.get("each") == "column")
        return loop + _block(f"class {role.name}", *methods)

    def splitter(self) -> str:
        has_data = "X" in self._in_args
        is_function = has_data and "split" not in self._keys
        splits = "self.result" if is_function else self._line("{}", "split", "result.split(X)")
        if is_function and "n_splits" not in self._role.options and self._role.options:
            splits = f"[{splits}]"  # a hold-out function gives its one split bare
        pair = self._line("{}", "returns", "result", result="split")
        if "row_numbers" in self._used:
            pair = f"[rows_in(part) for part in {pair}]"
        split = _block(
            "def split(self, X)",
            self._line("self.result = {}", "args") * has_data,
            f"return {splits}" if pair == "split" else f"return ({pair} for split in {splits})",
        )
        return _block(f"class {self._role.name}", self._constructor(makes_it=not has_data), split)

    def _constructor(self, *, makes_it: bool) -> str:
        return _block(
            f"def __init__({', '.join(['self', *self._defaults])})",
            *(f"self.{name} = {name}" for name in self._options),
            self._line("self.result = {}", "args") * makes_it,
        )

    def _query(self, method: str) -> str:
        keys, lines = self._keys, []
        answer = self._line("{}", method, f"result.{method}(X)")
        if "X_new" in self._in_args:
            stored = {"X": "self.X.copy()", "y": "self.y.copy()", "X_new": "X"}
            lines.append(self._line("self.result = {}", "args", **stored))
            lines.append(self._line("self.fitted = {}", "fit", **stored))
            answer = answer if method in keys else "self.result"
        elif method not in keys and "coef" in keys:
            by_hand = "np.asarray(X, float) @ self.coef_ + self.intercept_"
            if "degree" in self._role.options:
                by_hand = "np.polyval(self.coef_[::-1], np.asarray(X, float)[:, 0])"
            lines.append(_block("if not hasattr(self.result, 'predict')", f"return {by_hand}"))
        if "returns" in keys:
            lines.append(f"result = {answer}")
            answer = self._line("{}", "returns", result="result")
        loop = "@each_query\n" * (keys.get("each") == "row")
        return loop + _block(f"def {method}(self, X)", *lines, f"return {answer}")

    def _call_that_may_edit(self) -> list[str]:
        """A function that is given a frame and returns nothing has edited the frame."""
        call = ast.parse(self._line("{}", "args"), mode="eval").body
        assert isinstance(call, ast.Call)
        first = ast.unparse(call.args[0]) if call.args else ""
        if not first.startswith("frame("):
            return [f"result = {ast.unparse(call)}"]
        call.args[0] = ast.Name("given_frame")
        return [
            f"given_frame = {first}",
            f"result = {ast.unparse(call)}",
            "result = given_frame if result is None else result",
        ]

    def _line(self, template: str, key: str, usual: str = "", **names: str) -> str:
        phrase = self._keys.get(key, usual)
        return phrase and template.format(renamed(phrase, self._names | names))
