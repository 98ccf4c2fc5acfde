"""Runs jobs in another process, where someone's code may print, hang, exit or crash."""

import faulthandler
import os
import pickle
import subprocess
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TypeVar

from harness.binding.guard import describe_exception
from harness.errors import HarnessError

Answer = TypeVar("Answer")

_BOOT = (
    "import sys; folder, *sys.path[:] = sys.argv[1:]; del sys.argv[1:]; "
    "from harness.binding.isolation import serve; serve(folder)"
)


@dataclass(frozen=True)
class Failed:
    why: str


def isolated(jobs: Sequence[Callable[[], Answer]], seconds: float) -> list[Answer | Failed]:
    """Each job's answer. Jobs and answers are pickled. A job that kills the process fails alone."""
    answers: list[Answer | Failed] = []
    while remaining := jobs[len(answers) :]:
        with TemporaryDirectory(prefix="harness-", ignore_cleanup_errors=True) as name:
            folder = Path(name)
            (folder / "jobs").write_bytes(pickle.dumps((remaining, seconds)))
            status = subprocess.call(
                [sys.executable, "-P", "-c", _BOOT, name, *sys.path],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                env=os.environ | {"MPLBACKEND": "Agg"},
            )
            done = sorted(folder.glob("*.answer"))
            answers += [pickle.loads(file.read_bytes()) for file in done]
            if len(done) < len(remaining):
                has_hung = any(file.stat().st_size for file in folder.glob("hang"))
                died = f"it crashed or exited the interpreter, with status {status}."
                hung = f"it did not return within {seconds:g} s. Allow more with --timeout."
                answers.append(Failed(hung if has_hung else died))
    return answers


def serve(name: str) -> None:
    folder, home = Path(name), Path.cwd()
    jobs, seconds = pickle.loads((folder / "jobs").read_bytes())
    with (folder / "hang").open("w") as hang:
        for number, job in enumerate(jobs):
            # This watchdog needs no lock of Python's, so it also ends a hang in compiled code.
            faulthandler.dump_traceback_later(min(seconds, 1e6), exit=True, file=hang)
            os.chdir(home)
            try:
                answer = job()
            except HarnessError as error:
                answer = Failed(str(error))
            except BaseException as error:
                answer = Failed(f"it raised {describe_exception(error)}")
            (folder / f"{number:06}.answer").write_bytes(pickle.dumps(answer))
    os._exit(0)  # without waiting for any threads that the code started
