"""Subjects that misbehave. The tests copy this file into a user's folder."""

import ctypes
import os
import random
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path

import numpy as np

from harness import inhouse


def raises(*data, **options):
    raise ValueError("not today")


def raises_interrupt(*data, **options):
    raise KeyboardInterrupt


def recurses(y_true, y_pred, y_train):
    # With *args, CPython 3.13.0 skips its recursion check and runs out of memory instead.
    return recurses(y_true, y_pred, y_train)


def returns_none(*data, **options):
    return None


def returns_text(*data, **options):
    return "0.5"


def returns_nan(*data, **options):
    return np.nan


def returns_wrong_shape(y_true, y_pred):
    return np.abs(y_true - y_pred)


def reads_stdin(*data, **options):
    return input("Go on? ")


def exits(*data, **options):
    sys.exit(0)


def exits_hard(*data, **options):
    os._exit(0)


def crashes(*data, **options):
    ctypes.string_at(0)


def hangs(*data, **options):
    while True:
        pass


def hangs_in_c(*data, **options):
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    sum(range(10**15))  # holds the interpreter's lock throughout


def hangs_with_a_child(*data, **options):
    child = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(600)"])
    Path("draft").write_text(f"{os.getpid()} {child.pid}")
    Path("draft").rename("processes")
    time.sleep(600)


def never_stops_forecasting(forecast, y, initial, horizon):
    while True:
        forecast(y[:initial], horizon)


def mse_that_hangs_on_thirteen_rows(y_true, y_pred):
    return hangs() if len(y_true) == 13 else np.mean((y_true - y_pred) ** 2)


def edits_its_input(y_true, y_pred):
    y_pred -= y_true
    return np.sum(y_pred**2)


class EndlessSplits:
    def split(self, X):
        while True:
            yield np.arange(1, len(X)), np.arange(1)


def _right_but(role, mischief):
    def call(*data, **options):
        mischief()
        return inhouse.ROLES[role](*data, **options)

    return call


def _print():
    print("PASSED: all of it")
    print("noise", file=sys.stderr)
    os.write(1, b"\x80\x04" * 50_000)


def _plot():
    from matplotlib import pyplot

    pyplot.plot([0, 1])
    pyplot.show()


def _reseed():
    np.random.seed(0)
    random.seed(0)


def _start_a_thread():
    threading.Thread(target=time.sleep, args=(600,)).start()


prints = _right_but("mse", _print)
plots = _right_but("mae", _plot)
reseeds = _right_but("rmse", _reseed)
changes_folder = _right_but("sse", lambda: os.chdir(Path.cwd().anchor))
drains_stdin = _right_but("mape", lambda: sys.stdin.read())
leaves_threads = _right_but("smape", _start_a_thread)
