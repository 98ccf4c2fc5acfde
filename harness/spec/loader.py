"""Turns one file into its specs, or into all of its mistakes."""

import ast
import keyword
from dataclasses import replace
from graphlib import CycleError, TopologicalSorter
from pathlib import Path
from typing import Any

from harness.binding.config import Config
from harness.errors import FileMistakes, Mistake, suggestion
from harness.oracles import LIBRARIES
from harness.roles import Role
from harness.spec import model
from harness.spec.document import Node, read_document
from harness.spec.expression import Checker, Expression, parse
from harness.spec.model import Spec, Step
from harness.spec.schema import CLAIM_KEYS, SPEC_SCHEMA
from harness.spec.statements import Statement, as_statement
from harness.spec.validate import mistakes_in
from harness.spec.vocabulary import Group

_STATISTICS: dict[str, Any] = {"on_average": "mean", "typically": "median", "usually": "share"}
# These roles read only how many rows there are, or pass the values on untouched.
_NO_ARITHMETIC = ("splitting", "evaluation")


def load_file(path: Path, name: str, config: Config) -> list[Spec]:
    """`name` is the file's path within its spec folder, without the suffix."""
    mistakes: list[Mistake] = []
    root = read_document(path, mistakes)
    mistakes += mistakes_in(root, SPEC_SCHEMA)
    specs = []
    if isinstance(root.value, dict):
        claims = [key for key in root.value if key in CLAIM_KEYS]
        if not claims and not mistakes:
            message = f"there is nothing to check. Add one of {', '.join(CLAIM_KEYS)}."
            mistakes.append(root.value["claim"].key_mistake(message))
        for key in claims[1:]:
            message = f"a file holds one claim, and this one already has {claims[0]!r}."
            mistakes.append(root.value[key].key_mistake(message))
        root = replace(root, value=_sound_keys(root))
        for role in _listed_roles(root, config, mistakes):
            spec_id = f"{role.area}/{role.name}_{Path(name).name}" if role else name
            specs.append(_Builder(root, config, role, mistakes).spec(spec_id))
    if mistakes:
        raise FileMistakes(mistakes)
    return [spec for spec in specs if spec]


def _sound_keys(root: Node) -> dict[str, Node]:
    """Leaves out what the schema refused, so that the rest can still be checked."""
    schemas = SPEC_SCHEMA["properties"]
    return {
        key: node
        for key, node in root.value.items()
        if key in schemas
        and (
            key in ("given", "let", "for_each", "sweep") or not any(mistakes_in(node, schemas[key]))
        )
    }


def _listed_roles(root: Node, config: Config, mistakes: list[Mistake]) -> list[Role | None]:
    known, family = config.roles, root.get("family")
    if not root.get("roles"):
        if family:
            mistakes.append(family.key_mistake("a family needs 'roles': a list of them, or all."))
        return [None]
    if root.plain("roles") == "all" and family:
        skipped = _NO_ARITHMETIC if family.value == "conditioning" else ()
        return [role for role in known.values() if role.sample and role.area not in skipped]
    roles: list[Role | None] = []
    for node in root.listed("roles"):
        role = known.get(node.value)
        if role is None:
            mistakes.append(
                node.mistake(f"unknown role {node.value!r}.{suggestion(node.value, known)}")
            )
        elif family and not role.sample:
            mistakes.append(node.mistake(f"{role.name} has no cases: define it with 'like'."))
        else:
            roles.append(role)
    return roles


class _Builder:
    def __init__(
        self, root: Node, config: Config, role: Role | None, mistakes: list[Mistake]
    ) -> None:
        self._root, self._config, self._role, self._mistakes = root, config, role, mistakes
        self._checker = Checker(config.roles, config.generators, mistakes)
        self._swept: set[str] = set()
        self._from_roles: set[str] = set()  # the names whose values come from a role
        self._is_about_roles = False

    def spec(self, spec_id: str) -> Spec | None:
        root, checker = self._root, self._checker
        key = next((key for key in root.value if key in CLAIM_KEYS), None)
        sweep = self._sweep()
        given = self._steps("given", allowing="generator")
        where = [self._expression(node) for node in root.listed("where")]
        for node in root.listed("where")[:1] if checker.used_roles else ():
            self._mistakes.append(node.mistake("'where' may use only the given data, not roles."))
        steps = self._steps("let", "for_each")
        check = self._check(key, given) if key else None
        roles = (self._role.name,) if self._role and key == "family" else tuple(checker.used_roles)
        picture = self._picture()
        if not key or not check or self._mistakes:
            return None
        self._require_substance(root.value[key], check, roles)
        return Spec(
            id=spec_id,
            place=root.value[key].key_place,
            claim=" ".join(root.plain("claim").split()).replace(
                "{role}", self._role.name if self._role else "{role}"
            ),
            check=check,
            roles=tuple(dict.fromkeys([*roles, *checker.used_roles])),
            cases=root.plain("cases"),
            sweep=sweep,
            given=given,
            steps=steps,
            where=tuple(filter(None, where)),
            picture=picture,
            fields=frozenset(checker.used_fields),
            is_random=checker.is_random or key == "family",
        )

    def _require_substance(self, node: Node, check: model.Check, roles: tuple[str, ...]) -> None:
        root, problems = self._root, []
        if not isinstance(check, model.Family) and not self._is_about_roles:
            problems.append((node, "nothing here depends on a role, so no code could fail it."))
        elif self._role and self._role.name not in roles:
            problems.append((root.value["roles"], "no expression uses `role`."))
        if isinstance(check, model.Statistical) and not self._checker.is_random:
            problems.append((node, "a statistical claim needs a generator under 'given'."))
        unused = {
            model.Family: ("sweep", "given", "let", "for_each", "where", "plot", "draws"),
            model.Statistical: ("cases",),
        }.get(type(check), ("draws",))
        problems += [
            (n, f"{key!r} has no effect on this kind of claim.")
            for key in unused
            if (n := root.get(key))
        ]
        self._mistakes += [where.key_mistake(message) for where, message in problems]

    def _parse(self, node: Node) -> Expression | None:
        is_sound = not any(
            mistakes_in(node, SPEC_SCHEMA["properties"]["let"]["additionalProperties"])
        )
        expression = parse(node, self._mistakes) if is_sound else None
        for name in ast.walk(expression.tree) if expression and self._role else ():
            if isinstance(name, ast.Name) and name.id == "role" and self._role:
                name.id = self._role.name
        return expression

    def _expression(self, node: Node, allowing: Group | None = None) -> Expression | None:
        before = len(self._mistakes)
        if expression := self._parse(node):
            self._checker.check(expression, allowing)
            self._is_about_roles |= allowing != "mark" and self._comes_from_roles(expression)
        return expression if len(self._mistakes) == before else None

    def _comes_from_roles(self, expression: Expression) -> bool:
        called = {
            n.func.id
            for n in ast.walk(expression.tree)
            if isinstance(n, ast.Call) and isinstance(n.func, ast.Name)
        }
        roles = self._config.roles.keys()
        bare = (expression.names - self._checker.names.keys()) & roles
        return bool(called & roles or bare or expression.names & self._from_roles)

    def _sweep(self) -> Step | None:
        for _, node in list(self._root.entries("sweep"))[1:]:
            self._mistakes.append(node.key_mistake("a spec can sweep only one name."))
        steps = self._steps("sweep")
        self._swept = {step.name for step in steps}
        if steps and self._checker.used_roles:
            self._mistakes.append(Mistake(steps[0].expression.place, "a sweep cannot use roles."))
        return steps[0] if steps else None

    def _steps(self, *keys: str, allowing: Group | None = None) -> tuple[Step, ...]:
        names, nodes, loops = self._checker.names, {}, set()
        for key in keys:
            for name, node in self._root.entries(key):
                if not name.isidentifier() or keyword.iskeyword(name):
                    self._mistakes.append(node.key_mistake(f"{name!r} cannot be used as a name."))
                elif name in names or name in nodes:
                    self._mistakes.append(node.key_mistake(f"{name!r} is already defined."))
                else:
                    nodes[name] = node
                    loops |= {name} if key == "for_each" else set()
        parsed = {name: self._parse(node) for name, node in nodes.items()}
        uses = {name: sorted(e.names & nodes.keys()) if e else [] for name, e in parsed.items()}
        try:
            order = list(TopologicalSorter(uses).static_order())
        except CycleError as error:
            circle = error.args[1]
            self._mistakes.append(
                nodes[circle[0]].key_mistake(f"this depends on itself: {' -> '.join(circle)}.")
            )
            order = list(nodes)
            names |= dict.fromkeys(nodes)
        steps, looped = [], set(loops)
        for name in order:
            expression = parsed[name]
            names[name] = self._checker.check(expression, allowing) if expression else None
            if expression:
                self._from_roles |= {name} if self._comes_from_roles(expression) else set()
                looped |= {name} if expression.names & looped else set()
                is_swept = bool(expression.names & self._swept)
                self._swept |= {name} if is_swept else set()
                if is_swept and name in loops:
                    self._mistakes.append(
                        nodes[name].mistake("'for_each' cannot depend on the sweep.")
                    )
                steps.append(Step(name, expression, is_swept, name in loops))
        # What no loop touches is worked out once, before them all.
        return tuple(sorted(steps, key=lambda step: step.name in looped))

    def _statements(self, parent: Node, key: str) -> tuple[Statement, ...]:
        expressions = [self._expression(node, "statement") for node in parent.listed(key)]
        return tuple(as_statement(e, self._mistakes) for e in expressions if e)

    def _check(self, key: str, given: tuple[Step, ...]) -> model.Check | None:
        node = self._root.value[key]
        if key == "family":
            return model.Family(node.value)
        if key == "always":
            return model.Always(self._statements(self._root, key))
        if key in _STATISTICS:
            return self._statistical(key, node)
        value = self._expression(node.value["value"])
        if key == "never_peeks":
            return self._never_peeks(node, value, given)
        known = [*LIBRARIES, "exact", *self._config.oracles]
        for oracle in node.listed("with"):
            if oracle.value not in known:
                self._mistakes.append(
                    oracle.mistake(
                        f"unknown oracle {oracle.value!r}.{suggestion(oracle.value, known)}"
                    )
                )
        oracles = tuple(oracle.value for oracle in node.listed("with"))
        return model.Agrees(value, oracles) if value else None

    def _statistical(self, key: str, node: Node) -> model.Statistical:
        draws = self._root.plain("draws", model.Statistical.draws)
        if key == "usually":
            return model.Statistical(
                "share", self._statements(node, "expect"), node.plain("at_least"), draws
            )
        statements = self._statements(self._root, key)
        for statement in statements:
            symbols = {comparison.symbol for comparison in statement.comparisons}
            whole = statement.expression
            if symbols & {"==", "!="}:
                message = "a statistical equality needs a margin: write close(a, b, within=0.1)."
                self._mistakes.append(whole.mistake(whole.tree, message))
            elif "is true" in symbols:
                message = (
                    f"{key!r} needs a comparison. For how often a thing is true, use 'usually'."
                )
                self._mistakes.append(whole.mistake(whole.tree, message))
        return model.Statistical(_STATISTICS[key], statements, draws=draws)

    def _never_peeks(
        self, node: Node, value: Expression | None, given: tuple[Step, ...]
    ) -> model.NeverPeeks | None:
        series = node.value["series"]
        names = [step.name for step in given]
        if series.value.partition(".")[0] not in names:
            self._mistakes.append(
                series.mistake(
                    f"{series.value!r} is not under 'given'.{suggestion(series.value, names)}"
                )
            )
        for key in ("sweep", "for_each"):
            if other := self._root.get(key):
                self._mistakes.append(
                    other.key_mistake(f"'never_peeks' cannot be used with {key!r}.")
                )
        sees = node.get("sees") or replace(node, value=_usual_sight(value))
        self._checker.names["row"] = ()
        text = {"present": "row", "past": "row - 1"}.get(sees.value, sees.value)
        last_row = self._expression(replace(sees, value=text))
        return model.NeverPeeks(series.value, value, last_row) if value and last_row else None

    def _picture(self) -> model.Picture | None:
        if not (node := self._root.get("plot")):
            return None
        marks = [(label, self._expression(mark, "mark")) for label, mark in node.entries("marks")]
        title, x, y = (node.plain(key, "") for key in ("title", "x_label", "y_label"))
        return model.Picture(title, x, y, tuple((label, mark) for label, mark in marks if mark))


def _usual_sight(value: Expression | None) -> str:
    """A backtest's row 0 stands at its first origin. Any other value's rows match the series'."""
    match value and value.tree:
        case ast.Call(func=ast.Name(id="backtest"), args=[_, _, *rest], keywords=keywords):
            initial = [
                *rest[:1],
                *(keyword.value for keyword in keywords if keyword.arg == "initial"),
            ]
            return f"({ast.unparse(initial[0])}) + row - 1"
    return "present"
