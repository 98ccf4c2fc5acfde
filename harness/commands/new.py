"""`harness new`"""

import json
import os
from argparse import Namespace
from pathlib import Path

from harness.commands.output import say
from harness.errors import UsageError
from harness.roles import Role
from harness.runner.plan import make_settings
from harness.spec.discovery import SUFFIXES, spec_folder
from harness.spec.document import shown_path
from harness.spec.schema import SPEC_SCHEMA

USUAL_FOLDER = "my_specs"
SCHEMA_NAME = "spec.schema.json"

_HEADING = f"""\
# yaml-language-server: $schema={SCHEMA_NAME}
# One claim a file. `harness validate` finds mistakes, and `harness list --roles` shows the roles.
"""
_OF_A_METRIC = """\
claim: "{role} does not depend on the order of the rows."
given:                  # the data of each case
  data: predictions(rows=integers(10, 40))
let:                    # what the code under test makes of it
  forwards: {role}(data.y_true, data.y_pred)
  backwards: {role}(data.y_true[::-1], data.y_pred[::-1])
always:                 # or: agrees, on_average, typically, usually, never_peeks
  - forwards == backwards
"""
_OF_A_MODEL = """\
claim: "{role} predicts the same, whatever the order of its training rows."
given:                  # the data of each case
  data: regression(rows=integers(10, 40), columns=1)
let:                    # what the code under test makes of it
  forwards: {role}(data.X, data.y).predict(data.X_new)
  backwards: {role}(data.X[::-1], data.y[::-1]).predict(data.X_new)
always:                 # or: agrees, on_average, typically, usually, never_peeks
  - forwards == backwards
"""
_OF_ANY_ROLE = """\
claim: "{role} agrees with the oracles on ordinary data."
roles: [{role}]
family: ordinary        # or write `given`, `let` and `always` in place of these two keys
"""


def run(options: Namespace) -> int:
    settings = make_settings(options.config)
    config, path = settings.config, Path(options.name)
    if path.suffix.lower() not in SUFFIXES:
        folder = config.specs[0] if config.specs else config.folder / USUAL_FOLDER
        path = folder / f"{options.name}.yaml"
    roles = [config.roles[name] for name in settings.roles if config.roles[name].sample]
    role = min(roles, key=lambda role: _starter(role) == _OF_ANY_ROLE, default=config.roles["mae"])
    write_new(path, _HEADING + _starter(role).format(role=role.name))
    if not (schema := path.with_name(SCHEMA_NAME)).exists():
        write_new(schema, json.dumps(SPEC_SCHEMA, indent=2) + "\n")

    say(f"Wrote {shown_path(path)}. Run it with: harness check {shown_path(path)}")
    if role.name not in settings.roles:
        say(f"It is about {role.name}, which {config.name} does not bind yet.")
    if config.name and not spec_folder(path.resolve(), config):
        listed = os.path.relpath(path.parent, config.folder)
        say(f"To include it in every check, list its folder in {config.name}: specs: [{listed}]")
    return 0


def write_new(path: Path, text: str) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("x", encoding="utf-8") as file:
            file.write(text)
    except OSError as error:
        name = shown_path(Path(error.filename or path))
        raise UsageError(f"{name}: {error.strerror}. Nothing was overwritten.") from None


def _starter(role: Role) -> str:
    if role.data == ("y_true", "y_pred"):
        return _OF_A_METRIC
    return _OF_A_MODEL if role.shape == "model" else _OF_ANY_ROLE
