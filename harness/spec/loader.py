"""Turns one file into its specs, or into all of its mistakes."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from pathlib import Path

from harness.binding.config import Config
from harness.errors import FileMistakes, Mistake, suggestion
from harness.roles import Role
from harness.spec import limits, model
from harness.spec.claims import judged_expressions, read_claim
from harness.spec.document import Node, read_document, stop_if_many
from harness.spec.expression import Expression
from harness.spec.model import Spec
from harness.spec.schema import CLAIM_KEYS, SPEC_SCHEMA
from harness.spec.scope import Scope
from harness.spec.validate import mistakes_in

# These roles read only how many rows there are, or pass the values on untouched.
_NO_ARITHMETIC = ("splitting", "evaluation")
_NAMING_KEYS = ("given", "let", "for_each", "sweep")
_IDLE_KEYS = {
    "family": (*_NAMING_KEYS, "where", "plot", "draws"),
    **dict.fromkeys(("on_average", "typically", "usually"), ("cases",)),
}


def load_file(path: Path, name: str, config: Config) -> list[Spec]:
    """`name` is the file's path within its spec folder, without the suffix."""
    mistakes: list[Mistake] = []
    root = read_document(path, mistakes)
    mistakes += islice(mistakes_in(root, SPEC_SCHEMA), limits.MISTAKES + 1)
    stop_if_many(mistakes)
    specs = []
    if isinstance(root.value, dict):
        mistakes += list(_mistakes_in_keys(root, is_otherwise_sound=not mistakes))
        root = replace(root, value=_sound_keys(root))
        for role in _listed_roles(root, config, mistakes):
            spec_id = f"{role.area}/{role.name}_{Path(name).name}" if role else name
            specs.append(_read_spec(root, spec_id, Scope(config, role, mistakes)))
    stop_if_many(mistakes)
    if mistakes:
        raise FileMistakes(mistakes)
    return [spec for spec in specs if spec]


def _mistakes_in_keys(root: Node, *, is_otherwise_sound: bool) -> Iterator[Mistake]:
    claims = [key for key in root.value if key in CLAIM_KEYS]
    if not claims and is_otherwise_sound:
        message = f"there is nothing to check. Add one of {', '.join(CLAIM_KEYS)}."
        yield root.value["claim"].key_mistake(message)
    for key in claims[1:]:
        message = f"a file holds one claim, and this one already has {claims[0]!r}."
        yield root.value[key].key_mistake(message)
    for key in _IDLE_KEYS.get(claims[0], ("draws",)) if claims else ():
        if node := root.get(key):
            yield node.key_mistake(f"{key!r} has no effect on this kind of claim.")


def _sound_keys(root: Node) -> dict[str, Node]:
    """Leaves out what the schema refused, so that the rest can still be checked."""
    schemas = SPEC_SCHEMA["properties"]
    return {
        key: node
        for key, node in root.value.items()
        if key in _NAMING_KEYS or (key in schemas and not any(mistakes_in(node, schemas[key])))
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
        if node.value == "all":
            problem = "only a family can be checked on all roles. List them."
        elif role is None:
            problem = f"unknown role {node.value!r}.{suggestion(node.value, known)}"
        elif any(role is listed for listed in roles):
            problem = f"{role.name} is listed twice."
        elif family and not role.sample:
            problem = f"{role.name} has no cases: define it with 'like'."
        else:
            roles.append(role)
            continue
        mistakes.append(node.mistake(problem))
        stop_if_many(mistakes)
    return roles


def _read_spec(root: Node, spec_id: str, scope: Scope) -> Spec | None:
    checker, role = scope.checker, scope.role
    key = next((key for key in root.value if key in CLAIM_KEYS), None)
    sweep = scope.sweep(root)
    given = scope.steps(root, "given", allowing="generator")
    where = _conditions(root, scope)
    steps = scope.steps(root, "let", "for_each")
    check = read_claim(root, key, scope) if key else None
    picture = _picture(root, scope)
    if not key or not check or scope.mistakes:
        return None
    claim = " ".join(root.plain("claim").split())
    spec = Spec(
        id=spec_id,
        place=root.value[key].key_place,
        claim=claim.replace("{role}", role.name) if role else claim,
        check=check,
        roles=(role.name,) if role and key == "family" else tuple(checker.used_roles),
        cases=root.plain("cases"),
        sweep=sweep,
        given=given,
        steps=steps,
        where=where,
        picture=picture,
        fields=frozenset(checker.used_fields),
        is_random=checker.is_random or key == "family",
    )
    scope.mistakes += _reasons_it_cannot_fail(root, spec, scope)
    return spec


def _conditions(root: Node, scope: Scope) -> tuple[Expression, ...]:
    conditions = tuple(filter(None, map(scope.expression, root.listed("where"))))
    for condition in filter(scope.comes_from_roles, conditions):
        message = "'where' may use only the given data, not roles."
        scope.mistakes.append(condition.mistake(condition.tree, message))
    return conditions


def _picture(root: Node, scope: Scope) -> model.Picture | None:
    if not (node := root.get("plot")):
        return None
    marks = [(label, scope.expression(mark, "mark")) for label, mark in node.entries("marks")]
    title, x, y = (node.plain(key, "") for key in ("title", "x_label", "y_label"))
    return model.Picture(title, x, y, tuple((label, mark) for label, mark in marks if mark))


def _reasons_it_cannot_fail(root: Node, spec: Spec, scope: Scope) -> Iterator[Mistake]:
    if spec.family:
        return
    if not any(map(scope.comes_from_roles, judged_expressions(spec.check))):
        yield Mistake(spec.place, "nothing here depends on a role, so no code could fail it.")
    elif scope.role and scope.role.name not in spec.roles:
        yield root.value["roles"].key_mistake("no expression uses `role`.")
    if spec.kind == "statistical" and not spec.is_random:
        yield Mistake(spec.place, "a statistical claim needs a generator under 'given'.")
