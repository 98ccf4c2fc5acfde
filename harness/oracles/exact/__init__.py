"""The referee: every role in rational arithmetic, written from its definition.

It takes float64 arrays. Each answer is correctly rounded, or else an `Open` one.
"""

from collections.abc import Callable
from typing import Any

from harness.oracles.exact import linear, metrics, neighbours, series, splitters

# A key such as "scaler/ddof1" holds the role under a convention that redefines it.
ROLES: dict[str, Callable[..., Any]] = {
    name: call
    for module in (metrics, linear, neighbours, series, splitters)
    for name, call in module.ROLES.items()
}
