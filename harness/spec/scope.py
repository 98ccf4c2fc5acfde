"""The names that a spec defines, in the order in which they can be worked out."""

import ast
import keyword
from graphlib import CycleError, TopologicalSorter

from harness.binding.config import Config
from harness.errors import Mistake
from harness.roles import Role
from harness.spec import limits
from harness.spec.checker import Checker
from harness.spec.document import Node, stop_if_many
from harness.spec.expression import Expression, parse
from harness.spec.model import Step
from harness.spec.schema import EXPRESSION_SCHEMA
from harness.spec.validate import mistakes_in
from harness.spec.vocabulary import Group


class Scope:
    """Reads one spec's expressions. `role` is the role that the word `role` stands for."""

    def __init__(self, config: Config, role: Role | None, mistakes: list[Mistake]) -> None:
        self.config, self.role, self.mistakes = config, role, mistakes
        self.checker = Checker(config.roles, config.generators, mistakes)
        self._swept: set[str] = set()
        self._from_roles: set[str] = set()  # the names whose values come from a role

    def expression(self, node: Node, allowing: Group | None = None) -> Expression | None:
        """None if it has a mistake."""
        before = len(self.mistakes)
        if expression := self._parse(node):
            self.checker.check(expression, allowing)
        return expression if len(self.mistakes) == before else None

    def comes_from_roles(self, expression: Expression) -> bool:
        undefined = expression.names - self.checker.names.keys()
        uses_role = (expression.calls | undefined) & self.checker.roles.keys()
        return bool(uses_role or expression.names & self._from_roles)

    def sweep(self, root: Node) -> Step | None:
        for _, node in list(root.entries("sweep"))[1:]:
            self.mistakes.append(node.key_mistake("a spec can sweep only one name."))
        steps = self.steps(root, "sweep")
        self._swept = {step.name for step in steps}
        if steps and self.checker.used_roles:
            self.mistakes.append(Mistake(steps[0].expression.place, "a sweep cannot use roles."))
        return steps[0] if steps else None

    def steps(self, root: Node, *keys: str, allowing: Group | None = None) -> tuple[Step, ...]:
        nodes = self._new_names(root, keys)
        loops = {name for name, _ in root.entries("for_each") if "for_each" in keys}
        parsed = {name: self._parse(node) for name, node in nodes.items()}
        steps, looped = [], set(loops)
        for name in self._in_order(nodes, parsed):
            expression = parsed[name]
            if expression is None:
                self.checker.names[name] = None
                continue
            if self.comes_from_roles(expression):
                self._from_roles.add(name)
            self.checker.names[name] = self.checker.check(expression, allowing)
            if expression.names & looped:
                looped.add(name)
            if is_swept := bool(expression.names & self._swept):
                self._swept.add(name)
            if is_swept and name in loops:
                self.mistakes.append(nodes[name].mistake("'for_each' cannot depend on the sweep."))
            steps.append(Step(name, expression, is_swept, name in loops))
        # What no loop touches is worked out once, before them all.
        return tuple(sorted(steps, key=lambda step: step.name in looped))

    def _new_names(self, root: Node, keys: tuple[str, ...]) -> dict[str, Node]:
        nodes: dict[str, Node] = {}
        for name, node in (entry for key in keys for entry in root.entries(key)):
            is_name = name.isidentifier() and not keyword.iskeyword(name)
            if not is_name or len(name) > limits.NAME_LENGTH or (self.role and name == "role"):
                self.mistakes.append(node.key_mistake(f"{name[:80]!r} cannot be used as a name."))
            elif name in self.checker.names or name in nodes:
                self.mistakes.append(node.key_mistake(f"{name!r} is already defined."))
            elif len(self.checker.names) + len(nodes) >= limits.NAMES:
                message = f"a spec may define at most {limits.NAMES} names."
                self.mistakes.append(node.key_mistake(message))
                break
            else:
                nodes[name] = node
        return nodes

    def _in_order(self, nodes: dict[str, Node], parsed: dict[str, Expression | None]) -> list[str]:
        uses = {name: sorted(e.names & nodes.keys()) if e else [] for name, e in parsed.items()}
        try:
            return list(TopologicalSorter(uses).static_order())
        except CycleError as error:
            circle = error.args[1]
            message = f"this depends on itself: {' -> '.join(circle)}."
            self.mistakes.append(nodes[circle[0]].key_mistake(message))
            self.checker.names |= dict.fromkeys(nodes)
            return list(nodes)

    def _parse(self, node: Node) -> Expression | None:
        if any(mistakes_in(node, EXPRESSION_SCHEMA)):  # the schema has reported it
            return None
        expression = parse(node, self.mistakes)
        if expression is None:
            stop_if_many(self.mistakes)
        elif self.role:
            for part in ast.walk(expression.tree):
                if isinstance(part, ast.Name) and part.id == "role":
                    part.id = self.role.name
        return expression
