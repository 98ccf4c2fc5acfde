"""The keys of a spec file, as JSON Schema."""

from harness.result import FAMILIES
from harness.spec import limits
from harness.spec.validate import Schema

CLAIM_KEYS = ("family", "agrees", "always", "on_average", "typically", "usually", "never_peeks")

_TEXT: Schema = {"type": "string", "minLength": 1}
_SCALAR: Schema = {"type": ["string", "number", "boolean"], "minLength": 1}
EXPRESSION_SCHEMA: Schema = {
    "anyOf": [
        _SCALAR,
        {"type": "array", "items": {"anyOf": [_SCALAR, {"type": "array", "items": _SCALAR}]}},
    ]
}


def _texts(description: str) -> Schema:
    several = {"type": "array", "minItems": 1, "items": _TEXT}
    return {"description": description, "anyOf": [_TEXT, several]}


def _names(description: str, each: Schema = EXPRESSION_SCHEMA) -> Schema:
    return {"description": description, "type": "object", "additionalProperties": each}


def _keys(description: str, required: list[str], **properties: Schema) -> Schema:
    return {
        "description": description,
        "type": "object",
        "required": required,
        "additionalProperties": False,
        "properties": properties,
    }


def _count(description: str, least: int, most: int) -> Schema:
    return {"description": description, "type": "integer", "minimum": least, "maximum": most}


_POINTS = {"type": "array", "minItems": 2, "maxItems": limits.SWEEP_POINTS, "items": _SCALAR}

SPEC_SCHEMA: Schema = {
    "$schema": "https://json-schema.org/draft/2020-12/schema",
    "title": "oracle-harness spec",
    **_keys(
        "One claim about one or more roles.",
        ["claim"],
        claim={"description": "The claim, in one sentence.", **_TEXT},
        roles=_texts("Makes one spec for each role listed, or for `all`. `role` stands for it."),
        cases=_count("How many cases to try, unless --cases says otherwise.", 1, limits.CASES),
        draws=_count("The most draws that a statistical claim may take.", 30, limits.DRAWS),
        sweep=_names(
            "One name and its values. Whatever depends on it is worked out for each.",
            {"anyOf": [_TEXT, _POINTS]},
        ),
        given=_names("The data of a case. Generators may be used here, and roles may not."),
        let=_names("Values worked out from the data. Roles may be used here."),
        for_each=_names("Lists. The claim must hold for each of their items."),
        where=_texts("Conditions on the given data. A case that fails one is drawn again."),
        family={
            "description": "Checks each of `roles` on one family of cases.",
            "type": "string",
            "enum": list(FAMILIES),
        },
        agrees=_keys(
            "A value that must be the same under the subject and under the oracles.",
            ["value"],
            value=_TEXT,
            **{"with": _texts("The oracles. By default, all that play the roles.")},
        ),
        always=_texts("Statements that hold on every case."),
        on_average=_texts("Comparisons that hold between means. The test is approximate."),
        typically=_texts("Comparisons that hold for the median difference. The test is exact."),
        usually=_keys(
            "Statements that each hold on at least a share of the draws. The test is exact.",
            ["at_least", "expect"],
            at_least={"type": "number", "exclusiveMinimum": 0, "exclusiveMaximum": 1},
            expect=_texts("The statements."),
        ),
        never_peeks=_keys(
            "A value whose rows do not change when later rows of a series do.",
            ["series", "value"],
            series={"description": "A name under `given`.", **_TEXT},
            value=_TEXT,
            sees={
                "description": "`present`, `past`, or the last row that output row `row` may use.",
                **_TEXT,
            },
        ),
        plot=_keys(
            "A picture of the first case, for the HTML report.",
            ["marks"],
            title=_TEXT,
            x_label=_TEXT,
            y_label=_TEXT,
            marks=_names("A label for each points(x, y), curve(x, y) or folds(splits).", _TEXT),
        ),
    ),
}
