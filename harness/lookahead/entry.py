"""One `causal:` entry of harness.yaml. The config loader imports this, so it needs no pandas."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal


@dataclass(frozen=True)
class Pipeline:
    """A function to probe, its table, and what its rows may use. See PIPELINE_SCHEMA."""

    name: str
    call: str
    data: Path
    time: str
    group: str | None = None
    sees: Literal["present", "past"] = "present"
    cross_sectional: bool = False
    min_history: int = 1
    date_format: str | None = None
    cuts: int | None = None


PIPELINE_SCHEMA: dict[str, Any] = {
    "type": "object",
    "description": "A function from a DataFrame to rows, to be checked for look-ahead.",
    "required": ["call", "data", "time"],
    "additionalProperties": False,
    "properties": {
        "call": {"type": "string", "description": "The function, as module:name."},
        "data": {"type": "string", "description": "A CSV, TSV or Parquet file."},
        "time": {"type": "string", "description": "The column that orders the rows."},
        "group": {"type": "string", "description": "The column that names each row's series."},
        "sees": {
            "type": "string",
            "enum": ["present", "past"],
            "description": "Whether a row may use its own time's values, or only earlier ones.",
        },
        "cross_sectional": {
            "type": "boolean",
            "description": "Lets a series use the other series, up to the same time.",
        },
        "min_history": {
            "type": "integer",
            "minimum": 1,
            "description": "The function is never given fewer distinct times than this.",
        },
        "date_format": {
            "type": "string",
            "description": "How the file spells times, such as %d/%m/%Y.",
        },
        "cuts": {
            "type": "integer",
            "minimum": 1,
            "description": "How many cuts to try. By default the table's size decides.",
        },
    },
}
