"""Runs a job on a mutant in a fork of this warm process, within limits of time and memory."""

import multiprocessing
import os
import resource
import signal
import warnings

from tests.mutation.mutant import install

MEMORY_BYTES = 4 * 2**30
_FORK = multiprocessing.get_context("fork")


def on_mutant(mutant, job, if_it_dies):
    """What `job()` returns, or `if_it_dies` if the mutant hangs, crashes or cannot be imported."""
    receiver, sender = _FORK.Pipe(duplex=False)
    child = _FORK.Process(target=_work, args=(mutant, job, if_it_dies, sender))
    child.start()
    sender.close()
    child.join()  # the answers are far smaller than a pipe's buffer
    if child.exitcode > 0:
        raise RuntimeError(f"The job itself failed on {mutant.name if mutant else 'the original'}.")
    return if_it_dies if child.exitcode else receiver.recv()


def allow_time(usual_seconds):
    """Ends this process if the next step hangs. It counts CPU time, so load plays no part."""
    signal.setitimer(signal.ITIMER_PROF, 5 + 10 * usual_seconds)


def _work(mutant, job, if_it_dies, sender):
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY_BYTES, MEMORY_BYTES))
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # where LAPACK complains of its arguments
    warnings.simplefilter("ignore")
    allow_time(0)
    try:
        install(mutant)
    except Exception:
        sender.send(if_it_dies)
    else:
        sender.send(job())
