"""The parent's handle on one worker, which it restarts when the subject hangs or kills it."""

import os
import pickle
import signal
import subprocess
import sys
import threading
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from queue import Empty, SimpleQueue
from tempfile import TemporaryDirectory
from typing import IO, Any

from harness.binding.guard import Doing
from harness.errors import UsageError
from harness.result import Result
from harness.runner.noticeboard import Noticeboard
from harness.runner.plan import Piece, Settings

IMPORT_SECONDS = 90.0
STARTED = "started"  # a worker's reply once a piece's imports are done
_POLL_SECONDS = 0.05
_BOOT = (
    # Collecting garbage during the imports would add a sixth to their time.
    "import gc, sys; gc.set_threshold(50_000); "
    "board, *sys.path[:] = sys.argv[1:]; del sys.argv[1:]; "
    "from harness.runner.worker import main; main(board)"
)
_DEFAULT_ENVIRONMENT = {
    # Threads only slow down problems this small.
    **dict.fromkeys(("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS"), "1"),
    "PYTHONHASHSEED": "0",  # code that loops over a set then gets the same verdict every time
}


@dataclass(frozen=True)
class Stopped:
    """The worker had to be killed, or died."""

    how: str  # completes "It ..."
    hung: bool
    seconds: float
    doing: Doing | None


@dataclass
class _Stopwatch:
    """Times the call under way."""

    call: int | None = None
    start: float = 0.0
    seconds: float = 0.0

    def note(self, call: int | None, now: float) -> None:
        if call is None or call != self.call:
            self.call, self.start = call, now
        self.seconds = now - self.start


class Worker:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._process: subprocess.Popen[bytes] | None = None
        self._lock = threading.Lock()
        self._is_closed = False

    def start(self) -> subprocess.Popen[bytes]:
        with self._lock:
            if self._is_closed:
                raise InterruptedError
            return self._process or self._start()

    def run(
        self, piece: Piece, spec_seconds: float, call_seconds: float
    ) -> Result | Stopped | UsageError:
        """Returns a mistake that shows only once the spec runs, and raises a failed import."""
        reply = self._prepare(piece)
        if isinstance(reply, Stopped) and not reply.doing:
            reply = self._prepare(piece)  # something that an earlier spec left behind killed it
        if isinstance(reply, Stopped):
            who = reply.doing[0] if reply.doing else "the harness"
            raise UsageError(f"cannot import {who}: it {reply.how}.")
        if isinstance(reply, UsageError):
            raise reply
        outcome: Result | Stopped | UsageError = (
            self._wait(self.start(), spec_seconds, call_seconds) if reply == STARTED else reply
        )
        return outcome

    def _prepare(self, piece: Piece) -> Any:
        self._send(process := self.start(), piece)
        return self._wait(process, IMPORT_SECONDS * 3, IMPORT_SECONDS)

    def close(self) -> None:
        self._is_closed = True
        self._stop()

    def _start(self) -> subprocess.Popen[bytes]:
        self._scratch = TemporaryDirectory(prefix="harness-", ignore_cleanup_errors=True)
        board = Path(self._scratch.name, "board")
        self._board = Noticeboard.create(board)
        # A plot must not wait for a window, and Hypothesis must not litter the user's folder.
        forced = {"MPLBACKEND": "Agg", "HYPOTHESIS_STORAGE_DIRECTORY": self._scratch.name}
        self._process = process = subprocess.Popen(
            [sys.executable, "-P", "-c", _BOOT, str(board), *sys.path],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=_DEFAULT_ENVIRONMENT | dict(os.environ) | forced,
            start_new_session=True,  # so that its own children can be killed with it
        )
        self._replies: SimpleQueue[Any] = SimpleQueue()
        threading.Thread(target=_forward, args=(process.stdout, self._replies), daemon=True).start()
        self._send(process, self._settings)
        return process

    def _send(self, process: subprocess.Popen[bytes], message: object) -> None:
        assert process.stdin
        with suppress(OSError, ValueError):  # its death shows while we wait
            process.stdin.write(pickle.dumps(message))
            process.stdin.flush()

    def _wait(self, process: subprocess.Popen[bytes], seconds: float, call_seconds: float) -> Any:
        """The worker's next reply, or else Stopped."""
        start, how = time.monotonic(), ""
        outer, inner = _Stopwatch(), _Stopwatch()
        while not how:
            has_ended = process.poll() is not None
            with suppress(Empty):
                if reply := self._replies.get(timeout=_POLL_SECONDS):
                    return reply
            now = time.monotonic()
            with self._lock:
                if self._is_closed:
                    raise InterruptedError
                outer.note(self._board.busy_with(is_nested=False), now)
                inner.note(self._board.busy_with(is_nested=True), now)
            if has_ended:
                how = _how_it_died(process.returncode)
            elif outer.seconds > call_seconds:
                how = f"hung: one call timed out after {call_seconds:g} s"
            elif now - start > seconds:
                how = f"timed out: the spec took more than {self._settings.timeout or seconds:g} s"
        # A spec that is merely slow overall says nothing against the role's other specs.
        hung = not has_ended and outer.seconds > min(call_seconds, seconds) / 2
        # A backtest that never stops calling its forecast is at fault, not the forecast.
        is_inner = has_ended or inner.seconds >= outer.seconds / 2
        calls = self._stop()
        doing = calls[-1 if is_inner else 0] if calls else None
        return Stopped(how, hung, now - start, doing)

    def _stop(self) -> list[Doing]:
        """Returns the calls that were under way, the outer one first."""
        with self._lock:
            process, self._process = self._process, None
            if process is None:
                return []
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(process.pid, signal.SIGKILL) if os.name == "posix" else process.kill()
            process.wait()
            with suppress(OSError):
                process.stdin.close()  # type: ignore[union-attr]
            doing = self._board.read()
            self._board.close()
            self._scratch.cleanup()
            return doing


def _forward(stream: IO[bytes], replies: SimpleQueue[Any]) -> None:
    with stream, suppress(Exception):
        while True:
            replies.put(pickle.load(stream))
    replies.put(None)


def _how_it_died(code: int) -> str:
    if code < 0:
        return f"crashed the interpreter ({signal.strsignal(-code)}, signal {-code})"
    return f"made the interpreter exit with status {code}"
