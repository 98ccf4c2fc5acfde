"""The Python API. It runs the same engine as the command, but in the caller's process."""

import os
import sys
from collections.abc import Callable, Iterable, Mapping
from dataclasses import KW_ONLY, dataclass, replace
from io import StringIO
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from harness.binding.config import Config
from harness.binding.entry import Entry, entry_from, require_fit
from harness.binding.loading import make_player
from harness.binding.modules import attribute_of, import_source
from harness.binding.player import Player
from harness.binding.stage import Stage
from harness.errors import Place, UsageError, suggestion
from harness.lookahead.entry import PIPELINE_SCHEMA, Pipeline
from harness.report.files import write_reports
from harness.report.terminal import Terminal
from harness.result import Kind, Result, Run
from harness.roles import ROLES
from harness.runner.executor import run_piece, run_pipeline
from harness.runner.plan import DEFAULT_SEED, Settings, involves_subject, pieces_of, plan
from harness.runner.results import described, finished, unbound
from harness.spec.discovery import pipeline_specs
from harness.spec.model import Spec

if TYPE_CHECKING:
    import pandas as pd

FilePath = str | os.PathLike[str]
_IN_MEMORY = Place("<python>")


@dataclass(frozen=True)
class Declared:
    """Code with the keys that it would have under `bind:` in harness.yaml."""

    call: Callable[..., Any]
    convention: str | None = None
    precision: str | dict[str, Any] | None = None
    _: KW_ONLY
    args: str | list[str] | None = None
    fit: str | None = None
    predict: str | None = None
    transform: str | None = None
    inverse_transform: str | None = None
    split: str | None = None
    coef: str | None = None
    intercept: str | None = None
    returns: str | None = None
    each: Literal["row", "column", "step"] | None = None


@dataclass(frozen=True, repr=False)
class Report:
    """It is true when everything that ran holds, and prints as the command's summary."""

    run: Run

    @property
    def results(self) -> tuple[Result, ...]:
        return self.run.results

    @property
    def failures(self) -> tuple[Result, ...]:
        return tuple(result for result in self.results if result.failed)

    def __bool__(self) -> bool:
        return self.run.exit_code == 0

    def __repr__(self) -> str:
        terminal = Terminal(text := StringIO())
        terminal.heading(self.run.subject, self.run.seed)
        terminal.summary(self.run)
        return text.getvalue()

    def write(self, form: Literal["json", "junit", "markdown", "html"], path: FilePath) -> None:
        write_reports(self.run, {form: Path(path)})


def check(
    bind: Mapping[str, Callable[..., Any] | Declared],
    *,
    specs: Iterable[FilePath] | FilePath = (),
    k: str = "",
    kind: Kind | None = None,
    waive: Mapping[str, str] | None = None,
    seed: int = DEFAULT_SEED,
    cases: int | None = None,
    data: FilePath | None = None,
) -> Report:
    """Runs the bundled specs for the bound roles, or else those at the paths in `specs`."""
    if seed < 0 or (cases is not None and cases < 1):
        raise UsageError("seed must be at least 0, and cases at least 1.")
    declared = {
        r: code if isinstance(code, Declared) else Declared(code) for r, code in bind.items()
    }
    entries = {role: _entry(role, code) for role, code in declared.items()}
    players = {role: _player(role, entries[role], code.call) for role, code in declared.items()}
    waivers = {pattern: (reason, _IN_MEMORY) for pattern, reason in (waive or {}).items()}
    paths = tuple(map(Path, [specs] if isinstance(specs, str | os.PathLike) else specs))
    folder = None if data is None else Path(data)
    settings = Settings(Config(bind=entries, waive=waivers), None, seed, cases, None, folder, paths)
    chosen, every = plan(settings, k, kind)
    if not chosen:
        raise UsageError("nothing ran: no spec matches the bound roles and the selection.")
    stage = Stage(players, data=folder)

    def pieces(spec: Spec) -> list[Result]:
        if not involves_subject(spec, settings):
            return [unbound(spec)]
        done: list[Result] = []
        for piece in pieces_of(spec, cases):
            if not (done and done[-1].failed):
                done.append(run_piece(piece, stage, seed))
        return done

    return _report(settings, [finished(spec, pieces(spec), settings) for spec in chosen], every)


def check_causal(
    function: "Callable[[pd.DataFrame], object]",
    table: "pd.DataFrame",
    *,
    time: str,
    group: str | None = None,
    sees: Literal["present", "past"] = "present",
    cross_sectional: bool = False,
    min_history: int = 1,
    cuts: int | None = None,
    seed: int = DEFAULT_SEED,
) -> Report:
    """Looks for look-ahead in a function of a table. The options are those of a `causal:` entry."""
    label = _label(function)
    keys: dict[str, Any] = {"call": label, "time": time, "group": group, "sees": sees}
    keys |= {"cross_sectional": cross_sectional, "min_history": min_history, "cuts": cuts}
    require_fit(_given(keys) | {"data": ""}, PIPELINE_SCHEMA, label)
    pipeline = Pipeline(name=label.rpartition(":")[2], data=Path(), **keys)
    settings = Settings(Config(causal={pipeline.name: (pipeline, _IN_MEMORY)}), None, seed)
    (spec,) = pipeline_specs(settings.config)
    result = replace(run_pipeline(function, pipeline, seed, table), pasted_test="")
    return _report(settings, [finished(spec, [result], settings)], [spec])


def _entry(role: str, declared: Declared) -> Entry:
    """Held to the same rules as an entry of harness.yaml."""
    if role not in ROLES:
        raise UsageError(f"unknown role {role!r}.{suggestion(role, ROLES)}")
    if not callable(declared.call):
        raise UsageError(f"{role} must be bound to a function or a class, not {declared.call!r}.")
    entry = entry_from(_given(vars(declared)) | {"call": "any:name"}, ROLES[role])
    return replace(entry, call=_label(declared.call))


def _player(role: str, entry: Entry, call: Callable[..., Any]) -> Player:
    module, _, path = entry.call.rpartition(":")
    # A pasted test can import neither a lambda, a decorated copy nor a notebook's function.
    is_importable = attribute_of(sys.modules.get(module), path) is call and module != "__main__"
    return make_player(
        ROLES[role], entry, call, lambda name: import_source(entry.call, name) * is_importable
    )


def _given(keys: Mapping[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in keys.items() if value is not None}


def _label(call: Any) -> str:
    return f"{getattr(call, '__module__', '')}:{getattr(call, '__qualname__', '<object>')}"


def _report(settings: Settings, results: list[Result], every: list[Spec]) -> Report:
    run = Run(
        subject=settings.subject_name,
        seed=settings.seed,
        # The command cannot replay a check of objects in memory.
        results=tuple(replace(result, replay="") for result in results),
        seconds=sum(result.seconds for result in results),
    )
    return Report(described(run, settings, every))
