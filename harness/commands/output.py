"""Prints text that may hold anything, on any terminal."""

import sys

from harness.report.escape import encodable, visible


def say(text: str) -> None:
    print(encodable(visible(text), sys.stdout.encoding), flush=True)
