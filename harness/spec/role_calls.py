"""How an expression calls a role: `ols(X, y)` fits a model, `kfold(rows)` lists its splits."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from harness.binding.guard import NoAnswer, as_numbers, as_splits, guard
from harness.binding.player import Cast, Player, Precision
from harness.errors import NotChecked, suggestion
from harness.oracles.open_answer import Open, Undefined
from harness.oracles.shaking import handed, noise
from harness.roles import Role
from harness.spec.values import BadValue, Configured, Record, kind_of, numbers, require_room, whole

# A comparison allows 100 times what a rerun moves, so this leaves room for four such errors.
_SHARE_OF_ALLOWANCE = 1 / 25
_DATA = {"model": ("X", "y"), "scaler": ("X",), "splitter": ("rows",)}
_FIELDS = {"model": ("predict",), "scaler": ("transform",), "splitter": ("train", "test")}


def data_of(role: Role) -> tuple[str, ...]:
    return _DATA.get(role.shape, role.data)


def fields_of(role: Role) -> tuple[str, ...]:
    optional = dict.fromkeys(part.optional.rstrip("_") for part in role.parts if part.optional)
    return (*_FIELDS.get(role.shape, role.fields), *optional)


def call_in_specs(role: Role) -> str:
    options = (f"{name}={default!r}" for name, default in role.options.items())
    return f"{role.name}({', '.join([*data_of(role), *role.counts, *options])})"


def problem_with_call(role: Role, positional: int, keywords: list[str]) -> str:
    """With no positional argument, the call only sets options."""
    named = [*role.counts, *role.options]
    for keyword in keywords:
        if keyword not in named:
            return f"{role.name} has no option {keyword!r}.{suggestion(keyword, named)}"
    extra = positional - len(data_of(role))
    given = [*named[: max(extra, 0)], *keywords]
    is_complete = 0 <= extra <= len(named) and set(role.counts) <= set(given)
    if positional and not (is_complete and len(set(given)) == len(given)):
        return f"these are the wrong arguments. The call is {call_in_specs(role)}."
    return ""


class RoleCalls:
    """Calls the players of a cast on private copies, and returns plain values."""

    def __init__(self, cast: Cast, coarseness: Mapping[str, Precision] | None = None) -> None:
        self._cast = cast
        # During a rerun, each answer also moves by as much as the subject's own may be off.
        self._coarseness = coarseness or {}

    def __call__(self, name: str, arguments: list[Any], keywords: Mapping[str, Any]) -> Any:
        player = self._cast[name]
        role, names = player.role, data_of(player.role)
        extra = zip([*role.counts, *role.options], arguments[len(names) :], strict=False)
        keywords = {**dict(extra), **keywords}
        if not arguments:
            return Configured(name, keywords)
        options = _options(player, keywords)
        data = {n: self._argument(n, value) for n, value in zip(names, arguments, strict=False)}
        if role.shape == "function":
            return self._function(player, data, options)
        if role.shape == "splitter":
            with guard(name, {"rows": len(data["rows"]), **options}):
                splits = _settled(player.call(**options).split(data["rows"]))
                pairs = as_splits(splits, len(data["rows"]))
            return tuple(Record({"train": train, "test": test}) for train, test in pairs)
        return self._fitted(player, data, options)

    def forecaster(self, forecast: Any, horizon: int) -> Callable[[Any], Any]:
        """A forecast role as a function of its history. It checks its options only once."""
        player = self._cast[forecast.role] if isinstance(forecast, Configured) else None
        if not (player and player.role.data == ("y",) and "horizon" in player.role.counts):
            raise BadValue("the first argument must be a forecast with no data, such as naive.")
        options = _options(player, {**forecast.options, "horizon": horizon})
        return lambda y: self._function(player, {"y": y}, dict(options))

    def _function(self, player: Player, data: dict[str, Any], options: dict[str, Any]) -> Any:
        role, inputs = player.role, data | options
        counts = [] if player.names_counts else [options.pop(name) for name in role.counts]
        with guard(role.name, inputs):
            result = _settled(player.call(*map(handed, data.values()), *counts, **options))
            if not role.fields:
                return self._answer(player, result)
            if not hasattr(result, "__len__") or len(result) != len(role.fields):
                raise NoAnswer(f"something other than ({', '.join(role.fields)})")
            parts = zip(role.fields, result, strict=True)
            return Record({name: self._answer(player, part) for name, part in parts})

    def _fitted(self, player: Player, data: dict[str, Any], options: dict[str, Any]) -> Record:
        name, inputs = player.role.name, data | options
        with guard(name, inputs):
            model = player.call(**options)
            model.fit(*map(handed, data.values()))

        def read(field: str, attribute: str) -> Any:
            def value(*table: Any) -> Any:
                X = [self._argument("X", given) for given in table]
                with guard(name, inputs | ({"X_new": X[0]} if X else {})):
                    if field not in ("predict", "transform") and not hasattr(model, attribute):
                        raise NotChecked(f"{attribute} of {name}, which it lacks.")
                    found = getattr(model, attribute)
                    answer = self._answer(player, found(handed(X[0])) if X else found)
                    if field == "predict" and np.shape(answer) != (len(X[0]),):
                        raise NoAnswer(f"the shape {np.shape(answer)} for {len(X[0])} rows")
                    return answer

            return value

        suffix = {"coef": "_", "intercept": "_"}
        return Record({}, {f: read(f, f + suffix.get(f, "")) for f in fields_of(player.role)})

    def _answer(self, player: Player, value: Any) -> Any:
        array = as_numbers(_settled(value))
        if (ulps := noise(array.shape)) is not None:
            array = array + array * ulps
            if precision := self._coarseness.get(player.role.name):
                # A coarse method errs by a share of its largest value, and a stable one of each.
                size = np.nanmax(abs(array), initial=0) if str(precision) else abs(array)
                allowance = size * precision.relative + precision.absolute
                array = array + allowance * noise(array.shape, _SHARE_OF_ALLOWANCE)
        return array if array.ndim else float(array)

    def _argument(self, name: str, value: Any) -> Any:
        if name == "rows":
            rows = len(value) if np.ndim(numbers(value)) else whole(value)
            require_room(rows)
            return np.arange(float(rows))[:, None]
        if name == "splits":
            if not isinstance(value, tuple) or not all(isinstance(s, Record) for s in value):
                raise BadValue(f"splits must come from a splitter, but this is {kind_of(value)}.")
            return [(split.fields["train"].copy(), split.fields["test"].copy()) for split in value]
        if name in ("make_model", "forecast"):
            return self._callback(name, value)
        array = numbers(value)
        return array[:, None] if name == "X" and array.ndim == 1 else array

    def _callback(self, name: str, value: Any) -> Any:
        if name == "forecast":
            self.forecaster(value, 1)  # a wrong argument is refused before the subject can meet it
            return lambda y, horizon: self.forecaster(value, horizon)(np.array(y, dtype=float))
        if isinstance(value, Configured) and self._cast[value.role].role.shape == "model":
            return lambda: _Model(self, value)
        raise BadValue("the first argument must be a model with no data, such as ridge(alpha=2).")


class _Model:
    def __init__(self, calls: RoleCalls, configured: Configured) -> None:
        self._calls, self._configured = calls, configured

    def fit(self, X: Any, y: Any) -> "_Model":
        data = [np.array(X, dtype=float), np.array(y, dtype=float)]
        self._fitted = self._calls(self._configured.role, data, self._configured.options)
        return self

    def predict(self, X: Any) -> Any:
        return self._fitted.lazy["predict"](np.array(X, dtype=float))


def _options(player: Player, keywords: Mapping[str, Any]) -> dict[str, Any]:
    """All that the player takes, since its own defaults need not be the role's."""
    role = player.role
    if missing := [name for name in role.counts if name not in keywords]:
        raise BadValue(f"{role.name} needs {missing[0]}=.")
    options = {}
    for name, value in {**role.options, **keywords}.items():
        default = role.options.get(name)
        if isinstance(default, bool | float):
            value = type(default)(numbers(value).item())
        elif value is not None and not isinstance(default, str):
            value = whole(value)
            require_room(0 if name == "random_state" else abs(value))
        if name in player.lacks and (value != default or name in keywords.keys() & {"shuffle"}):
            raise NotChecked(f"{name} of {role.name}, which it does not take.")
        options[name] = value
    return role.without(options, player.lacks)


def _settled(value: Any) -> Any:
    """One of the referee's answers, where it is one that a claim can be about."""
    if not isinstance(value, Open):
        return value
    if isinstance(value.usual, np.ndarray) and value.undefined and np.isnan(value.usual).any():
        raise Undefined(value.undefined)
    return value.usual
