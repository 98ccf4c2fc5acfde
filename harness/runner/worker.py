"""The worker process. It runs pieces until its parent closes the pipe."""

import os
import pickle
import random
import signal
import sys
import threading
import time
import traceback
from pathlib import Path
from typing import IO, Any

import numpy as np

from harness.binding.guard import watch
from harness.errors import UsageError
from harness.result import Result
from harness.runner.executor import prepare
from harness.runner.noticeboard import Noticeboard
from harness.runner.plan import Piece, Settings
from harness.runner.process import STARTED


def main(board: str) -> None:
    requests, replies = _private_pipes()
    watch.listener = Noticeboard(Path(board)).post
    threading.Thread(target=_leave_with_parent, args=(os.getppid(),), daemon=True).start()
    home, ours = Path.cwd(), os.getpid()

    def send(message: Any) -> None:
        if os.getpid() != ours:  # the subject forked
            os._exit(0)
        replies.write(pickle.dumps(message))
        replies.flush()

    settings: Settings = pickle.load(requests)
    while requests.peek(1):  # type: ignore[attr-defined]
        piece: Piece = pickle.load(requests)
        try:
            os.chdir(home)
            run = prepare(piece, settings)
            os.chdir(home)
            # Code that draws from the global generators then gets the same verdict every time.
            np.random.seed(settings.seed % 2**32)
            random.seed(settings.seed)
            send(STARTED)
            send(run())
        except UsageError as error:
            send(UsageError(str(error)))
        except Exception:
            reason = f"The harness itself failed. Please report this.\n{traceback.format_exc()}"
            send(Result(verdict="error", reason=reason))
        except BaseException:  # a signal handler of the subject's; its threads must not delay this
            os._exit(1)
        if pyplot := sys.modules.get("matplotlib.pyplot"):
            pyplot.close("all")
    os._exit(0)


def _private_pipes() -> tuple[IO[bytes], IO[bytes]]:
    """Moves the pipes aside, so that the subject can print and read as it likes."""
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nowhere = os.open(os.devnull, os.O_RDWR)
    for standard in (0, 1, 2):
        os.dup2(nowhere, standard)
    sys.stdout.reconfigure(errors="replace")  # type: ignore[union-attr]
    return requests, replies


def _leave_with_parent(parent: int) -> None:
    while os.getppid() == parent:
        time.sleep(1)
    os.killpg(0, signal.SIGKILL)  # the subject's own children go too
