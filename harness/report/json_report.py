"""The report for programs, and its JSON Schema."""

import json
import math
from dataclasses import asdict
from typing import Any, get_args

from harness.report import facts
from harness.report.escape import encodable, inert_json
from harness.result import FAMILIES, Kind, Result, Run, Verdict

FORMAT_VERSION = 1


def render(run: Run) -> str:
    report = {
        "format_version": FORMAT_VERSION,
        **vars(run),
        "outcome": facts.outcome(run),
        "exit_code": run.exit_code,
        "counts": facts.counts(run),
        "bindings": [asdict(bound) for bound in run.bindings],
        "waivers": [asdict(waiver) for waiver in run.waivers],
        "not_checked": [asdict(statement) for statement in facts.not_checked(run)],
        "results": [_result(result) for result in run.results],
    }
    published = {key: report[key] for key in REPORT_SCHEMA["properties"]}
    return inert_json(json.dumps(_strict(published), indent=2, allow_nan=False)) + "\n"


def _result(result: Result) -> dict[str, Any]:
    fields = {
        **vars(result),
        "message": result.message,
        "counterexample": result.counterexample and asdict(result.counterexample),
        "evidence": [asdict(evidence) for evidence in result.evidence],
    }
    return {key: fields[key] for key in _RESULT["properties"]}


def _strict(value: Any) -> Any:
    """Without what strict parsers refuse: NaN, infinity and lone surrogates."""
    match value:
        case dict():
            return {_strict(key): _strict(item) for key, item in value.items()}
        case list() | tuple():
            return [_strict(item) for item in value]
        case str():
            return encodable(value)
        case float() if not math.isfinite(value):
            return None
    return value


def _record(**properties: dict[str, Any]) -> dict[str, Any]:
    return {"type": "object", "properties": properties, "required": list(properties)}


def _list_of(items: dict[str, Any]) -> dict[str, Any]:
    return {"type": "array", "items": items}


def _map_of(values: dict[str, Any]) -> dict[str, Any]:
    return {"type": "object", "additionalProperties": values}


def _text(description: str) -> dict[str, Any]:
    return {"type": "string", "description": description}


_TEXT = {"type": "string"}
_COUNT = {"type": "integer", "minimum": 0}
_SECONDS = {"type": "number", "minimum": 0}
_NUMBER = {"type": ["number", "null"], "description": "Null stands for NaN or infinity."}
_VERDICT = {"enum": list(get_args(Verdict))}
_NAMED_TEXTS = _list_of({**_list_of(_TEXT), "minItems": 2, "maxItems": 2})

_RESULT = _record(
    id=_TEXT,
    kind={"enum": list(get_args(Kind))},
    roles=_list_of(_TEXT),
    verdict=_VERDICT,
    cases={**_COUNT, "description": "Cases judged, draws made or cuts tried."},
    seconds=_SECONDS,
    message=_text("The whole explanation, diagnosis included."),
    family={"enum": [*FAMILIES, ""], "description": "Empty for a behaviour spec or a pipeline."},
    claim=_TEXT,
    path=_text("The spec's file."),
    line={"type": "integer", "description": "The line of the claim."},
    reason=_text("Why the spec did not pass."),
    blame={**_list_of(_TEXT), "description": "The bound roles at fault."},
    diagnosis=_TEXT,
    counterexample={
        **_record(inputs=_NAMED_TEXTS, answers=_NAMED_TEXTS, rows=_COUNT),
        "type": ["object", "null"],
    },
    evidence=_list_of(
        _record(
            statement=_TEXT,
            quantity=_text("What was estimated."),
            needs=_text("What the statement asks of the quantity."),
            estimate=_NUMBER,
            low=_NUMBER,
            high=_NUMBER,
            draws=_COUNT,
            exact={"type": "boolean", "description": "False where the interval is approximate."},
            verdict=_VERDICT,
        )
    ),
    notes=_list_of(_TEXT),
    tallies={**_map_of(_COUNT), "description": "Events such as oracle errors, in cases."},
    not_checked=_list_of(_TEXT),
    replay=_text("A shell command that runs this spec again."),
    pasted_test=_text("A stand-alone pytest function that shows the failure."),
    waiver=_text("The reason given, when the verdict is waived."),
)

REPORT_SCHEMA: dict[str, Any] = {
    "$schema": "https://json-schema.org/draft/2020-12/schema",
    "title": "oracle-harness report",
    "description": "Keys may be added without a change of format_version.",
    **_record(
        format_version={"const": FORMAT_VERSION},
        outcome={"enum": ["passed", "failed", "nothing checked", "stopped", "interrupted"]},
        exit_code={"enum": [0, 1, 2, 130]},
        problem=_text("The mistake in a spec, config, data file or option that stopped the run."),
        interrupted={"type": "boolean"},
        subject=_text("The code under test."),
        seed={"type": "integer"},
        started=_text("ISO 8601."),
        seconds=_SECONDS,
        counts=_record(**dict.fromkeys(get_args(Verdict), _COUNT)),
        versions=_map_of(_TEXT),
        bindings=_list_of(_record(role=_TEXT, call=_TEXT, convention=_TEXT, precision=_TEXT)),
        waivers=_list_of(
            _record(
                pattern=_TEXT,
                reason=_TEXT,
                needed={
                    "type": ["boolean", "null"],
                    "description": "Null when some spec that it covers did not run.",
                },
            )
        ),
        not_checked=_list_of(_record(text=_TEXT, ids=_list_of(_TEXT))),
        results=_list_of(_RESULT),
    ),
}
