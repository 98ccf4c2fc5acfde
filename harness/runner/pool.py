"""Hands pieces to workers, and turns a hang or a crash into a verdict."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import replace
from math import inf
from queue import SimpleQueue
from typing import Self

from harness.checks.show import rows_of, show_inputs
from harness.errors import UsageError
from harness.result import Counterexample, Result
from harness.runner.plan import Piece, Settings, involves_subject, pieces_of
from harness.runner.process import Stopped, Worker
from harness.runner.results import finished, unbound
from harness.spec.model import Spec

# With no --timeout, slow code may take its time, as long as each call returns.
CALL_SECONDS = 30.0
PIECE_SECONDS = 900.0
HANGS_BEFORE_GIVING_UP = 2  # on a role that has finished no spec


class Pool:
    def __init__(self, settings: Settings, workers: int = 1) -> None:
        self.settings = settings
        self.mistakes: dict[str, str] = {}  # found in specs or tables only once they ran
        self._workers = [Worker(settings) for _ in range(workers)]
        self._idle: SimpleQueue[Worker] = SimpleQueue()
        for worker in self._workers:
            self._idle.put(worker)
        self._hangs: Counter[str] = Counter()
        self._has_finished: set[str] = set()
        self._unloadable: dict[frozenset[str], UsageError] = {}
        self._spent: dict[str, float] = defaultdict(float)
        self._failed_at: dict[str, int] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def warm_up(self) -> None:
        """Lets a worker do its imports while the caller loads the specs."""
        self._workers[0].start()

    def close(self) -> None:
        for worker in self._workers:
            worker.close()

    def run(self, specs: Sequence[Spec]) -> Iterator[Result]:
        """Each spec's result, as it finishes."""
        # Ordinary data first: if a role hangs on that, its other specs need not be waited for.
        ordered = sorted(specs, key=lambda spec: spec.family != "ordinary")
        pieces = {spec.id: pieces_of(spec, self.settings.cases) for spec in ordered}
        done: dict[str, dict[int, Result]] = defaultdict(dict)
        threads = ThreadPoolExecutor(len(self._workers))
        try:
            futures = {
                threads.submit(self._run_unless_failed, p): p for ps in pieces.values() for p in ps
            }
            for future in as_completed(futures):
                piece = futures.pop(future)
                spec, so_far = piece.spec, done[piece.spec.id]
                so_far[piece.cases.start] = future.result()
                if len(so_far) == len(pieces[spec.id]):
                    yield self.finish(spec, [so_far[start] for start in sorted(so_far)])
        finally:
            threads.shutdown(wait=False, cancel_futures=True)

    def finish(self, spec: Spec, pieces: Sequence[Result]) -> Result:
        result = finished(spec, pieces, self.settings)
        if spec.id in self.mistakes:  # a waiver excuses the subject, not the spec
            return replace(result, verdict="error", waiver="")
        return result

    def run_piece(self, piece: Piece) -> Result:
        """Raises UsageError if the subject cannot be imported."""
        spec, timeout = piece.spec, self.settings.timeout
        if not involves_subject(spec, self.settings):
            return unbound(spec)
        for role in spec.roles:
            if self._hangs[role] >= HANGS_BEFORE_GIVING_UP and role not in self._has_finished:
                reason = f"Not run: {self._named(role)} hung and timed out in other specs."
                return Result(verdict="error", reason=reason, blame=(role,))
        spec_seconds = timeout - self._spent[spec.id] if timeout else PIECE_SECONDS
        match self._ask_a_worker(piece, spec_seconds):
            case UsageError() as mistake:
                self.mistakes[spec.id] = str(mistake)
                result = Result(verdict="error", reason=str(mistake))
            case Stopped() as stopped:
                result = self._stopped(spec, stopped)
            case Result() as result:
                self._has_finished.update(spec.roles if result.verdict == "pass" else ())
        self._spent[spec.id] += result.seconds
        return result

    def _ask_a_worker(self, piece: Piece, spec_seconds: float) -> Result | Stopped | UsageError:
        spec = piece.spec
        imports = frozenset(self._bound(spec) or [spec.id])
        for broken, error in list(self._unloadable.items()):
            if broken <= imports:  # an import that hangs must not be waited for again
                raise error
        worker = self._idle.get()
        try:
            return worker.run(piece, spec_seconds, self._call_seconds(spec))
        except UsageError as error:
            self._unloadable[imports] = error
            raise
        finally:
            self._idle.put(worker)

    def _call_seconds(self, spec: Spec) -> float:
        timeout = self.settings.timeout
        if any(self._hangs[role] for role in spec.roles):
            return max((timeout or CALL_SECONDS) / 10, 1)
        return inf if timeout else CALL_SECONDS

    def _bound(self, spec: Spec) -> list[str]:
        return [role for role in spec.roles if role in self.settings.roles]

    def _named(self, who: str) -> str:
        entry = self.settings.config.bind.get(who) if self.settings.subject is None else None
        return f"{who} ({entry.call})" if entry else who

    def _run_unless_failed(self, piece: Piece) -> Result:
        spec_id, start = piece.spec.id, piece.cases.start
        if self._failed_at.get(spec_id, start) < start:
            return Result(verdict="skipped")
        result = self.run_piece(piece)
        if result.failed:
            self._failed_at[spec_id] = min(start, self._failed_at.get(spec_id, start))
        return result

    def _stopped(self, spec: Spec, stopped: Stopped) -> Result:
        who, inputs = stopped.doing or ("", None)
        bound = self._bound(spec)
        blame = (who,) if who in bound else ()
        if stopped.hung:
            self._hangs.update(blame)
        name = self._named(who) or f"The check of {', '.join(bound) or spec.id}"
        given = f", given {inputs}" if isinstance(inputs, str) else ""
        reason = f"{name} {stopped.how}{given}."
        if "timed out" in stopped.how:
            reason += " If it is only slow, allow more with --timeout."
        shown = (
            Counterexample(show_inputs(inputs), rows=rows_of(inputs))
            if isinstance(inputs, dict)
            else None
        )
        return Result(
            verdict="error",
            reason=reason,
            counterexample=shown,
            blame=blame,
            seconds=stopped.seconds,
        )
