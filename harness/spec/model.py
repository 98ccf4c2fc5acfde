"""A spec once it has been read and checked."""

from dataclasses import dataclass
from typing import Literal

from harness.errors import Place
from harness.lookahead.entry import Pipeline
from harness.result import Kind
from harness.spec.expression import Expression
from harness.spec.statements import Statement


@dataclass(frozen=True)
class Step:
    """A name under `given`, `let` or `for_each`."""

    name: str
    expression: Expression
    is_swept: bool = False  # it has a value for each point of the sweep
    is_loop: bool = False


@dataclass(frozen=True)
class Family:
    name: str


@dataclass(frozen=True)
class Agrees:
    value: Expression
    oracles: tuple[str, ...]  # empty for all that play the roles


@dataclass(frozen=True)
class Always:
    statements: tuple[Statement, ...]


@dataclass(frozen=True)
class Statistical:
    of: Literal["mean", "median", "share"]
    statements: tuple[Statement, ...]
    at_least: float = 0.5
    draws: int = 10_000  # the most that it may take


@dataclass(frozen=True)
class NeverPeeks:
    series: str
    value: Expression
    sees: Expression  # the last row of the series that output row `row` may use


@dataclass(frozen=True)
class Picture:
    title: str
    x_label: str
    y_label: str
    marks: tuple[tuple[str, Expression], ...]


Check = Family | Agrees | Always | Statistical | NeverPeeks | Pipeline


@dataclass(frozen=True, kw_only=True)
class Spec:
    id: str
    place: Place
    claim: str
    check: Check
    roles: tuple[str, ...] = ()
    cases: int | None = None
    sweep: Step | None = None
    given: tuple[Step, ...] = ()
    steps: tuple[Step, ...] = ()  # `let` and `for_each`, each after the names that it uses
    where: tuple[Expression, ...] = ()
    picture: Picture | None = None
    is_random: bool = True
    fields: frozenset[str] = frozenset()  # those that its expressions reach with a dot

    def reads(self, given: str) -> bool:
        """Whether a given name, or `name.field`, is worth showing."""
        return "." not in given or given.partition(".")[2] in self.fields

    @property
    def kind(self) -> Kind:
        if isinstance(self.check, Family | Agrees):
            return "agreement"
        if isinstance(self.check, Always):
            return "property"
        return "statistical" if isinstance(self.check, Statistical) else "causal"

    @property
    def family(self) -> str:
        return self.check.name if isinstance(self.check, Family) else ""
