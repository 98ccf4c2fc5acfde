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

from harness.errors import UsageError
from harness.runner.noticeboard import SIZE, Noticeboard
from harness.runner.plan import Piece, Settings

IMPORT_SECONDS = 90.0
_POLL_SECONDS = 0.05
_BOOT = (
    "import sys; board, *sys.path[:] = sys.argv[1:]; del sys.argv[1:]; "
    "from harness.runner.worker import main; main(board)"
)
# Threads only slow down problems this small, and a plot must not wait for a window.
_ENVIRONMENT = dict.fromkeys(("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS"), "1")


@dataclass(frozen=True)
class Stopped:
    """The worker had to be killed, or died."""

    how: str  # completes "It ..."
    hung: bool
    seconds: float
    doing: tuple[str, Any] | None


class Worker:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._process: subprocess.Popen[bytes] | None = None
        self._lock = threading.Lock()
        self._is_closed = False

    def run(self, piece: Piece, spec_seconds: float, call_seconds: float) -> tuple[str, Any]:
        """("result", Result), ("mistake", text) or ("stopped", Stopped)."""
        with self._lock:
            if self._is_closed:
                raise InterruptedError
            process = self._process or self._start()
        self._send(process, piece)
        kind, content = self._wait(process, IMPORT_SECONDS * 3, IMPORT_SECONDS)
        if kind == "stopped":
            who = content.doing[0] if content.doing else "the harness"
            raise UsageError(f"cannot import {who}: it {content.how}.")
        if kind == "unloadable":
            raise UsageError(content)
        return (
            self._wait(process, spec_seconds, call_seconds)
            if kind == "started"
            else (kind, content)
        )

    def close(self) -> None:
        self._is_closed = True
        self._stop()

    def _start(self) -> subprocess.Popen[bytes]:
        self._scratch = TemporaryDirectory(prefix="harness-", ignore_cleanup_errors=True)
        board = Path(self._scratch.name, "board")
        board.write_bytes(bytes(SIZE))
        self._board = Noticeboard(board)
        forced = {"MPLBACKEND": "Agg", "HYPOTHESIS_STORAGE_DIRECTORY": self._scratch.name}
        self._process = process = subprocess.Popen(
            [sys.executable, "-P", "-c", _BOOT, str(board), *sys.path],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=_ENVIRONMENT | dict(os.environ) | forced,
            start_new_session=True,  # so that its own children can be killed with it
        )
        self._replies: SimpleQueue[tuple[str, Any] | None] = SimpleQueue()
        threading.Thread(target=_forward, args=(process.stdout, self._replies), daemon=True).start()
        self._send(process, self._settings)
        return process

    def _send(self, process: subprocess.Popen[bytes], message: object) -> None:
        assert process.stdin
        with suppress(OSError, ValueError):  # its death shows while we wait
            process.stdin.write(pickle.dumps(message))
            process.stdin.flush()

    def _wait(
        self, process: subprocess.Popen[bytes], seconds: float, call_seconds: float
    ) -> tuple[str, Any]:
        start = call_start = time.monotonic()
        call, how = None, ""
        while not how:
            has_ended = process.poll() is not None
            with suppress(Empty):
                if reply := self._replies.get(timeout=_POLL_SECONDS):
                    return reply
            now = time.monotonic()
            with self._lock:
                if self._is_closed:
                    raise InterruptedError
                if (current := self._board.busy_with()) != call or current is None:
                    call, call_start = current, now
            if has_ended:
                how = _how_it_died(process.returncode)
            elif now - call_start > call_seconds:
                how = f"hung: one call timed out after {call_seconds:g} s"
            elif now - start > seconds:
                how = f"timed out: the spec took more than {self._settings.timeout or seconds:g} s"
        # A spec that is merely slow overall says nothing against the role's other specs.
        hung = not has_ended and now - call_start > min(call_seconds, seconds) / 2
        return "stopped", Stopped(how, hung, now - start, self._stop())

    def _stop(self) -> tuple[str, Any] | None:
        with self._lock:
            process, self._process = self._process, None
            if process is None:
                return None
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
