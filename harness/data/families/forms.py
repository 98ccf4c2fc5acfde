"""The same numbers in the containers and types that callers really use."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from harness.data.draw import Draw
from harness.data.families.case import ORDINARY_ROWS, Case, Variant, arrays, in_turn
from harness.roles import Inputs, Role

# Picks the arrays that change form: a mix of forms hides its own faults.
Pick = Callable[[Draw, list[str]], list[str]]


def _every(draw: Draw, names: list[str]) -> list[str]:
    return names


def _first(draw: Draw, names: list[str]) -> list[str]:
    return names[:1]


def _another(draw: Draw, names: list[str]) -> list[str]:
    return [draw.choice(names[1:] or names)]


def _case(inputs: Inputs, label: str, names: list[str], form: str) -> Case:
    lines = tuple(f"{name} = {form.format(name)}" for name in names)
    return Case(inputs, label, lines, may_refuse=True)


def _container(label: str, form: str, pick: Pick = _every) -> Variant:
    return lambda draw, role, inputs: _case(inputs, label, pick(draw, arrays(inputs)), form)


def _integers(dtype: str, largest: float, pick: Pick = _every) -> Variant:
    def variant(draw: Draw, role: Role, inputs: Inputs) -> Case:
        for unit in "xy":
            names = arrays(inputs, unit)
            lowest = min((inputs[name].min() for name in names), default=0)
            shift = lowest - 0.1 if dtype.startswith("u") else 0
            size = max((np.abs(inputs[name] - shift).max() for name in names), default=1)
            inputs |= {name: (inputs[name] - shift) * (largest / size) for name in names}
        picked = pick(draw, arrays(inputs))
        inputs |= {name: np.round(inputs[name]) + 0.0 for name in picked}
        if largest == (limits := np.iinfo(dtype)).max:
            # The two ends meet in one row, and the lowest of a signed type has no opposite.
            for number, name in enumerate(picked):
                inputs[name].put([number, number + 1], [limits.min, limits.max], mode="wrap")
        return _case(inputs, f"{dtype} input", picked, f"{{}}.astype({dtype!r})")

    return variant


def _single(scale: float) -> Variant:
    def variant(draw: Draw, role: Role, inputs: Inputs) -> Case:
        names = arrays(inputs)
        inputs |= {name: (scale * inputs[name]).astype(np.float32).astype(float) for name in names}
        case = _case(inputs, "float32 input", names, "{}.astype('float32')")
        return replace(case, is_single=True, has_hard_numbers=scale != 1)

    return variant


def _numpy_counts(draw: Draw, role: Role, inputs: Inputs) -> Case | None:
    names = [name for name, value in inputs.items() if type(value) is int]
    return _case(inputs, "NumPy integers as options", names, "np.int64({})") if names else None


def _typed_by_hand(draw: Draw, role: Role, inputs: Inputs) -> Case:
    names = arrays(inputs)
    inputs |= {name: np.r_[np.ceil(inputs[name][:1]) + 0.0, inputs[name][1:]] for name in names}
    form = "{0}[:1].astype(int).tolist() + {0}[1:].tolist()"
    return _case(inputs, "lists that mix int and float", names, form)


def _one_array_twice(draw: Draw, role: Role, inputs: Inputs) -> Case | None:
    first, *others = max(arrays(inputs, "y"), arrays(inputs, "x"), key=len)
    if not others or len(inputs[first]) > ORDINARY_ROWS[1]:
        return None
    return _case(inputs | {others[0]: inputs[first]}, "one array twice", others[:1], first)


def _columns(pick: Pick) -> Variant:
    def variant(draw: Draw, role: Role, inputs: Inputs) -> Case | None:
        flat = [name for name in arrays(inputs) if inputs[name].ndim == 1]
        if not flat:
            return None
        case = _case(inputs, "a column in place of a flat array", pick(draw, flat), "{}[:, None]")
        return replace(case, has_columns=True)

    return variant


def _pandas(*indexes: str, pick: Pick = _every, is_named: bool = False) -> Variant:
    def variant(draw: Draw, role: Role, inputs: Inputs) -> Case:
        lines = ["import pandas as pd"]
        for position, name in enumerate(pick(draw, arrays(inputs))):
            kind = "Series" if inputs[name].ndim == 1 else "DataFrame"
            index = indexes[position % len(indexes)].format(f"len({name})")
            line = f"{name} = pd.{kind}({name}, index={index})"
            if is_named and kind == "DataFrame":  # with names that sort backwards
                line += ".rename(columns=lambda n: f'x{9 - n}')"
            lines.append(line)
        return Case(inputs, "pandas input", tuple(lines), may_refuse=True)

    return variant


def _with_nan(pick: Pick) -> Variant:
    """pandas' sums skip a NaN, where NumPy's do not."""

    def variant(draw: Draw, role: Role, inputs: Inputs) -> Case:
        (name,) = pick(draw, arrays(inputs))
        inputs[name] = inputs[name].copy()
        inputs[name].flat[inputs[name].size // 3] = np.nan
        case = _pandas(_PLAIN)(draw, role, inputs)
        assert case
        return case

    return variant


def _own(label: str, line: str) -> Variant:
    return lambda draw, role, inputs: Case(inputs, label, (line,), may_refuse=True)


_PLAIN, _SHIFTED, _REVERSED = "range({})", "range(1, {} + 1)", "range({})[::-1]"
_MIXED = "np.argsort(np.sin(np.arange({})))"
_UNEVEN, _REPEATED = "np.arange({}) ** 2", "np.arange({}) // 2"
_VARIANTS = (
    _container("lists", "{}.tolist()"),
    _integers("int64", 20),
    _columns(_another),
    _integers("uint8", 255),
    _pandas(_PLAIN, _SHIFTED),
    _single(1),
    _integers("int8", 127),
    _columns(_first),
    _pandas(_MIXED),
    _container("a strided array", "np.repeat({}, 2, axis=0)[::2]"),
    _integers("int64", 20, _first),
    _integers("int32", 2e9),
    _pandas(_PLAIN, _REVERSED),
    _columns(_every),
    _integers("int16", 32767),
    _integers("int64", 20, _another),
    _container("an array in Fortran order", "np.asfortranarray({})"),
    _integers("uint32", 4e9),
    _pandas("pd.date_range('2020-01-01', periods={})", is_named=True),
    _integers("int64", 1e12),
    _container("a list beside arrays", "{}.tolist()", _another),
    _integers("uint16", 65535),
    _pandas(_REVERSED, pick=_another),
    _integers("uint64", 1000),
    _container("an array laid out backwards", "{}[::-1].copy()[::-1]"),
    _pandas(_SHIFTED),
    _pandas(_UNEVEN, is_named=True),
    _single(1e-8),
    _pandas(_REPEATED),
    _numpy_counts,
    _typed_by_hand,
    _one_array_twice,
    _with_nan(_first),
    _with_nan(_another),
)
_ON_LONG_DATA = (
    _integers("int8", 127),
    _integers("int64", 20, _first),
    _columns(_another),
    _pandas(_MIXED, _PLAIN),
)
# Those that leave the numbers as they are, and that a callee could write to.
WRITABLE = (
    _pandas(_PLAIN),
    _container("lists", "{}.tolist()"),
    _columns(_every),
    _container("an array in Fortran order", "np.asfortranarray({})"),
)


def forms(draw: Draw, role: Role, index: int) -> Case:
    own = [_own(label, line) for label, line in role.forms.items()]
    return in_turn((*own, *_VARIANTS), _ON_LONG_DATA, draw, role, (8, 20), index)
