"""What a role is: a job with one meaning, one call, and inputs that are valid for it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from harness.data.draw import Draw

Inputs = dict[str, Any]  # arrays and options by name
Edge = Callable[[Draw, Inputs], Inputs]
Shape = Literal["function", "model", "scaler", "splitter"]


@dataclass(frozen=True)
class Part:
    """One piece of a role's answer, as a Python expression over its inputs."""

    expression: str
    optional: str = ""  # the attribute that a subject may lack
    # The size against which an error counts, where the answer's own size says too little.
    scale: Callable[[Inputs], Any] | None = None


@dataclass(frozen=True, kw_only=True)
class Role:
    name: str
    area: str
    meaning: str
    shape: Shape = "function"
    data: tuple[str, ...] = ()  # passed by position
    counts: tuple[str, ...] = ()  # required integers, such as `horizon`
    options: Mapping[str, Any] = field(default_factory=dict)  # passed by keyword, with defaults
    optional: tuple[str, ...] = ()  # the options that a subject may lack
    fields: tuple[str, ...] = ()  # names the items of a result that is a tuple

    # Makes benign inputs with so many rows. Arrays named x… share a unit, as do those named y….
    sample: Callable[[Draw, int], Inputs] | None = None
    fewest_rows: int = 1
    most_rows: int = 5000  # lower where honest code needs quadratic time
    edges: tuple[Edge, ...] = ()  # degenerate cases that only this role has
    refusable_edges: tuple[Edge, ...] = ()  # likewise, but the role does not promise them
    forms: Mapping[str, str] = field(default_factory=dict)  # likewise: a label, and a line to run

    # A case runs `prelude`, makes the object, runs `steps`, and then reads the parts.
    prelude: str = ""
    steps: str = "result = {call}"
    parts: tuple[Part, ...] = (Part("result"),)

    @property
    def signature(self) -> str:
        options = (f"{name}={value!r}" for name, value in self.options.items())
        arguments = ", ".join([*self.data, *self.counts, *options])
        return f"{'f' if self.shape == 'function' else 'C'}({arguments})"

    def without(self, inputs: Inputs, lacking: frozenset[str]) -> Inputs:
        """The inputs for a subject that lacks some options, whose defaults then apply."""
        kept = {name: value for name, value in inputs.items() if name not in lacking}
        if not self.shuffles(kept):
            kept.pop("random_state", None)
        elif "random_state" not in lacking and "X" in kept:
            kept.setdefault("random_state", 0)  # it cannot be told not to shuffle
        return kept

    def shuffles(self, inputs: Inputs) -> bool:
        return bool(inputs.get("shuffle", self.options.get("shuffle")))


def dimensionless(inputs: Inputs) -> float:
    return 1.0


def with_options(**options: Any) -> Edge:
    """An edge that sets options to values at the end of their range."""
    return lambda draw, inputs: inputs | options
