"""Writes docs/reference.md from the code: `python -m tests.specs.reference`."""

import inspect

from harness.roles import ROLES
from harness.roles.conventions import conventions_of
from harness.spec.expression import describe_call
from harness.spec.role_calls import call_in_specs, fields_of
from harness.spec.schema import CLAIM_KEYS, SPEC_SCHEMA
from harness.spec.vocabulary import CONSTANTS, FUNCTIONS

from .running import DOCS

PAGE = DOCS / "reference.md"
COMMAND = "python -m tests.specs.reference"

GROUPS = {
    "generator": ("Generators", "These draw random data, and stand under `given`."),
    "data set": ("Data sets", "Real data. A spec is skipped if its files are missing."),
    "function": ("Functions", "These may stand in any expression."),
    "statement": ("Statements", "Like a comparison, each is a whole line of a claim."),
    "mark": ("Marks", "Each is a whole entry under `marks` in a `plot`."),
}


def page():
    parts = [
        "# Reference",
        f"Generated from the code by `{COMMAND}`. [Writing a spec](specs.md) shows these in use.",
        *roles(),
        *conventions(),
        *keys(),
        *vocabulary(),
    ]
    return "\n\n".join(parts) + "\n"


def roles():
    yield "## Roles"
    yield (
        "Your code has the first call: `f` is a function and `C` a class. Models have `fit(X, y)` "
        "and `predict(X)`, the scaler `fit(X)` and `transform(X)`, and splitters `split(X)`. It "
        "may lack what is optional.\nA spec uses the second call, which also fits the model or "
        "lists the splits. The result has the fields that follow the arrow."
    )
    for area in dict.fromkeys(role.area for role in ROLES.values()):
        yield f"### {area.capitalize()}"
        yield table(
            ["Role", "Meaning", "Your code", "Optional", "In a spec"],
            [
                [
                    code(role.name),
                    role.meaning,
                    code(role.signature),
                    code(*role.optional, *filter(None, (part.optional for part in role.parts))),
                    with_fields(call_in_specs(role), fields_of(role)),
                ]
                for role in ROLES.values()
                if role.area == area
            ],
        )


def conventions():
    yield "## Conventions"
    yield (
        "A [binding](bindings.md) declares one with `convention:`. One that defines another "
        "quantity is held to that definition by the case families, and the other specs of its "
        "role are skipped."
    )
    yield table(
        ["Role", "Convention", "Your code…", "Another quantity"],
        [
            [code(role), code(name), convention.meaning, "no" if convention.standardise else "yes"]
            for role in ROLES
            for name, convention in conventions_of(role).items()
        ],
    )


def keys():
    yield "## Keys of a spec"
    yield f"A file has `claim` and exactly one of {code(*CLAIM_KEYS)}."
    yield table(["Key", "Meaning"], list(key_rows(SPEC_SCHEMA)))


def key_rows(schema, prefix=""):
    for key, entry in schema.get("properties", {}).items():
        needed = "Required." * (key in schema["required"])
        choices = f"One of {code(*entry['enum'])}." if "enum" in entry else ""
        yield [code(prefix + key), f"{needed} {entry.get('description', '')} {choices}"]
        yield from key_rows(entry, f"{key}.")


def vocabulary():
    yield "## Vocabulary"
    yield f"The constants are {code(*CONSTANTS)}."
    for group, (heading, introduction) in GROUPS.items():
        yield f"### {heading}"
        yield introduction
        yield table(
            ["Call", "Meaning"],
            [
                [
                    with_fields(describe_call(name, function.signature), function.fields),
                    function.manual or inspect.getdoc(function.call),
                ]
                for name, function in FUNCTIONS.items()
                if function.group == group
            ],
        )


def code(*names):
    return ", ".join(f"`{name}`" for name in dict.fromkeys(names))


def with_fields(call, fields):
    return f"{code(call)} → {code(*fields)}" if fields else code(call)


def table(headings, rows):
    lines = [headings, ["---"] * len(headings), *rows]
    return "\n".join(f"| {' | '.join(' '.join(cell.split()) for cell in line)} |" for line in lines)


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
