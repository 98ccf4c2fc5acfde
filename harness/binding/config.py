"""harness.yaml, read and checked. None of the code that it names is imported here."""

import os
from dataclasses import dataclass, field, replace
from pathlib import Path

from harness.binding.entry import ENTRY_SCHEMA, Entry, check_call, is_name, read_entry
from harness.errors import FileMistakes, Mistake, Place, suggestion
from harness.lookahead.entry import PIPELINE_SCHEMA, Pipeline
from harness.oracles import LIBRARIES
from harness.roles import ROLES, Role
from harness.spec.document import Node, read_document
from harness.spec.validate import Schema, mistakes_in
from harness.spec.vocabulary import FUNCTIONS

DEFAULT_NAME = "harness.yaml"

_TEXT: Schema = {"type": "string", "minLength": 1}
_ROLE: Schema = {
    "type": "object",
    "additionalProperties": False,
    "properties": {
        "like": {"type": "string", "description": "The role whose call and inputs it shares."},
        "arguments": {"type": "array", "items": _TEXT, "description": "Or else its arguments."},
        "meaning": _TEXT,
    },
}


def _named(description: str, each: Schema) -> Schema:
    return {"type": ["object", "null"], "description": description, "additionalProperties": each}


CONFIG_SCHEMA: Schema = {
    "$schema": "https://json-schema.org/draft/2020-12/schema",
    "title": "oracle-harness config",
    "type": "object",
    "additionalProperties": False,
    "properties": {
        "bind": _named("The code under test, by role.", ENTRY_SCHEMA),
        "causal": _named("Functions to check for look-ahead, by name.", PIPELINE_SCHEMA),
        "specs": {
            "description": "Folders in which every YAML file is a spec.",
            "anyOf": [_TEXT, {"type": ["array", "null"], "items": _TEXT}],
        },
        "waive": _named("A reason for each id or pattern that may fail.", _TEXT),
        "roles": _named("Roles of your own, by name.", _ROLE),
        "oracles": _named("Oracles of your own, by name.", _named("By role.", ENTRY_SCHEMA)),
        "generators": _named("Functions f(rng, **options) that specs may call, by name.", _TEXT),
    },
}


@dataclass(frozen=True)
class Config:
    folder: Path = field(default_factory=Path.cwd)
    path: Path | None = None
    name: str = ""  # the file, as messages show it
    bind: dict[str, Entry] = field(default_factory=dict)
    causal: dict[str, tuple[Pipeline, Place]] = field(default_factory=dict)
    specs: tuple[Path, ...] = ()
    waive: dict[str, tuple[str, Place]] = field(default_factory=dict)
    own_roles: dict[str, dict[str, object]] = field(default_factory=dict)
    oracles: dict[str, dict[str, Entry]] = field(default_factory=dict)
    generators: dict[str, Entry] = field(default_factory=dict)

    @property
    def roles(self) -> dict[str, Role]:
        own = {name: _own_role(name, **keys) for name, keys in self.own_roles.items()}  # type: ignore[arg-type]
        return ROLES | own


def read_config(path: Path) -> Config:
    mistakes: list[Mistake] = []
    root = read_document(path, mistakes)
    mistakes += mistakes_in(root, CONFIG_SCHEMA)
    folder = path.absolute().parent
    config = Config(folder, path.resolve(), root.place.path, own_roles=_own_roles(root, mistakes))
    roles = config.roles
    config = replace(
        config,
        bind=_entries(root, "bind", roles, mistakes),
        causal=_pipelines(root, folder, mistakes),
        specs=_spec_folders(root, folder, mistakes),
        waive={key: (node.value, node.key_place) for key, node in root.entries("waive")},
        oracles=_oracles(root, roles, mistakes),
        generators=_generators(root, roles, mistakes),
    )
    for _, reason in root.entries("waive"):
        if reason.value == "<your reason>":
            mistakes.append(reason.mistake("replace this with why the failure does not matter."))
    if mistakes:
        raise FileMistakes(mistakes)
    return config


def _sound(parent: Node, key: str, schema: Schema) -> list[tuple[str, Node]]:
    """The entries that fit the schema. The others have been reported."""
    return [
        (name, node) for name, node in parent.entries(key) if not any(mistakes_in(node, schema))
    ]


def _entries(
    parent: Node, key: str, roles: dict[str, Role], mistakes: list[Mistake]
) -> dict[str, Entry]:
    for name, node in parent.entries(key):
        if name not in roles:
            hint = suggestion(name, roles) or " `harness list --roles` shows them."
            mistakes.append(node.key_mistake(f"unknown role {name!r}.{hint}"))
    return {
        name: read_entry(node, roles[name], mistakes)
        for name, node in _sound(parent, key, ENTRY_SCHEMA)
        if name in roles
    }


def _oracles(
    root: Node, roles: dict[str, Role], mistakes: list[Mistake]
) -> dict[str, dict[str, Entry]]:
    oracles = {}
    for name, node in root.entries("oracles"):
        if name in (*LIBRARIES, "exact", "inhouse"):
            mistakes.append(node.key_mistake(f"the name {name!r} is taken."))
        oracles[name] = _entries(root.value["oracles"], name, roles, mistakes)
    return oracles


def _pipelines(
    root: Node, folder: Path, mistakes: list[Mistake]
) -> dict[str, tuple[Pipeline, Place]]:
    pipelines = {}
    for name, node in _sound(root, "causal", PIPELINE_SCHEMA):
        check_call(node.value["call"], mistakes)
        data = folder / node.plain("data")
        if not _exists(data):
            mistakes.append(node.value["data"].mistake(f"there is no file {data}."))
        pipelines[name] = (Pipeline(name=name, **node.plain() | {"data": data}), node.key_place)
    return pipelines


def _spec_folders(root: Node, folder: Path, mistakes: list[Mistake]) -> tuple[Path, ...]:
    named = [node for node in root.listed("specs") if isinstance(node.value, str)]
    for node in named:
        if not _exists(folder / node.value):
            mistakes.append(node.mistake(f"there is no folder {folder / node.value}."))
    return tuple(folder / node.value for node in named)


def _generators(root: Node, roles: dict[str, Role], mistakes: list[Mistake]) -> dict[str, Entry]:
    generators = {}
    for name, node in _sound(root, "generators", _TEXT):
        check_call(node, mistakes)
        if _is_free(name, node, roles, mistakes):
            generators[name] = Entry(node.value.strip(), node.place)
    return generators


def _own_roles(root: Node, mistakes: list[Mistake]) -> dict[str, dict[str, object]]:
    own = {}
    for name, node in _sound(root, "roles", _ROLE):
        like, arguments = node.get("like"), node.plain("arguments")
        if (like is None) == (arguments is None):
            mistakes.append(node.key_mistake("a role needs either 'like' or 'arguments'."))
        elif like and like.value not in ROLES:
            hint = suggestion(like.value, ROLES)
            mistakes.append(like.mistake(f"unknown role {like.value!r}.{hint}"))
        elif arguments and len(set(filter(is_name, arguments))) < len(arguments):
            mistakes.append(node.value["arguments"].mistake("these must be distinct names."))
        elif _is_free(name, node, ROLES, mistakes):
            own[name] = node.plain()
    return own


def _own_role(
    name: str, like: str = "", arguments: tuple[str, ...] = (), meaning: str = ""
) -> Role:
    if like:
        return replace(ROLES[like], name=name, meaning=meaning, edges=())
    return Role(name=name, area="own", meaning=meaning, data=tuple(arguments))


def _is_free(name: str, node: Node, roles: dict[str, Role], mistakes: list[Mistake]) -> bool:
    if not is_name(name):
        mistakes.append(node.key_mistake(f"{name!r} must be a name of letters, digits and _."))
    elif name in roles or name in FUNCTIONS:
        mistakes.append(node.key_mistake(f"the name {name!r} is taken."))
    else:
        return True
    return False


def _exists(path: Path) -> bool:
    return os.path.exists(path)  # noqa: PTH110 (Path.exists raises on an overlong name)
