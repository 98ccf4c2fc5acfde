"""Shortlists the parts of a module that look like roles or pipelines, and tries each."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from harness.binding import synonyms
from harness.binding.config import Config
from harness.binding.entry import entry_from
from harness.binding.guessing import Keys, NoGuess, guesses
from harness.binding.modules import load_module
from harness.binding.rehearsal import Rehearsal, rehearse, rehearse_pipeline
from harness.errors import Place, UsageError
from harness.lookahead.entry import Pipeline
from harness.roles import ROLES

CAUSAL = "causal"


@dataclass(frozen=True)
class Candidate:
    role: str  # or CAUSAL
    call: str
    ways: tuple[Keys, ...] = ({},)  # the other keys that its entry might need, the likeliest first
    problem: str = ""  # why it is not, or no longer, to be called

    @property
    def name(self) -> str:
        return self.call.rpartition(":")[2] if self.role == CAUSAL else self.role


def shortlist(where: str, folder: Path) -> list[Candidate]:
    """By names and signatures. This imports the module, but calls nothing in it."""
    module = load_module(where, folder)
    package = module.__name__.partition(".")[0]
    found, seen = [], []
    for name, code in list(vars(module).items()):
        is_code = inspect.isfunction(code) or inspect.isclass(code)
        if not is_code or name.startswith("_") or code in seen:
            continue
        if str(code.__module__).partition(".")[0] != package:  # it was only imported
            continue
        role, call = synonyms.role_named(name), f"{where}:{name}"
        if _takes_a_table(code, bool(role)):
            found.append(Candidate(CAUSAL, call, problem=_doubt(name, code, bool(role))))
        elif role:
            try:
                found.append(Candidate(role, call, tuple(guesses(ROLES[role], code))))
            except NoGuess as why:
                found.append(Candidate(role, call, problem=f"Not called: {why}"))
        else:
            continue
        seen.append(code)
    return found


def confirm(candidate: Candidate, folder: Path) -> Candidate:
    """Keeps the way whose answer has the right shape. A wrong value is for the check to find."""
    tried = []
    for keys in candidate.ways:
        tried.append((keys, rehearsal := _rehearse(candidate, keys, folder)))
        # Only the values can tell (slope, intercept) from (intercept, slope), and the like.
        is_layout = candidate.role == "line" or "coef" in keys or "padded" in str(keys)
        if rehearsal.is_right or not (rehearsal.problem or is_layout):
            break
    keys, best = min(tried, key=lambda pair: (bool(pair[1].problem), not pair[1].is_right))
    return replace(candidate, ways=(keys,), problem=best.problem and f"When called, {best.problem}")


def _rehearse(candidate: Candidate, keys: Keys, folder: Path) -> Rehearsal:
    try:
        if candidate.role == CAUSAL:
            data, time, group = folder / keys["data"], keys["time"], keys.get("group")
            pipeline = Pipeline(candidate.name, candidate.call, data, time, group)
            return rehearse_pipeline(pipeline, folder, Place(candidate.call))
        entry = entry_from({"call": candidate.call, **keys}, ROLES[candidate.role])
        return rehearse(candidate.role, entry, Config(folder))
    except UsageError as error:
        return Rehearsal((), str(error))


def _takes_a_table(code: Callable[..., Any], is_named_as_a_role: bool) -> bool:
    if not inspect.isfunction(code):
        return False
    parameters = list(inspect.signature(code).parameters.values())
    required = [p for p in parameters if p.default is p.empty and p.kind < p.VAR_POSITIONAL]
    if len(required) != 1:
        return False
    name = required[0].name
    if "DataFrame" in str(required[0].annotation) or "df" in name.split("_"):
        return True
    is_likely = synonyms.TABLE_ARGUMENT.fullmatch(name) or synonyms.FEATURE_WORDS.search(
        code.__name__
    )
    return bool(is_likely) and not is_named_as_a_role


def _doubt(name: str, code: Callable[..., Any], is_named_as_a_role: bool) -> str:
    try:
        source = inspect.getsource(code)
    except OSError:
        source = ""
    called = " ".join(getattr(inspect.unwrap(code), "__code__", code.__code__).co_names)
    if synonyms.ACTIONS.search(f"{name} {called.replace('print', '')}"):
        return "Not called: it seems to do more than work out features"
    if synonyms.LABEL_WORDS.search(name) and not synonyms.FEATURE_WORDS.search(name):
        return "Not called: it seems to make labels, which are meant to read the future"
    is_likely = synonyms.FEATURE_WORDS.search(name) or synonyms.FEATURE_CODE.search(source)
    return "" if is_likely or is_named_as_a_role else "Not called: it may not work out features"
