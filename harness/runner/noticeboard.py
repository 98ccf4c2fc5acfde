"""A shared file on which a worker posts the call under way. It outlives a crash, unlike a pipe."""

import mmap
import pickle
import struct
from pathlib import Path
from typing import Any, Self

import numpy as np

from harness.binding.guard import Doing

_SLOT = 1 << 16  # one is for a call, and one for a call that it makes in turn
_HEADER = struct.Struct("QI")  # how many notices there have been, and the length of the last


class Noticeboard:
    def __init__(self, path: Path) -> None:
        with path.open("r+b") as file:
            self._memory = mmap.mmap(file.fileno(), 2 * _SLOT)
        self._count = 0

    @classmethod
    def create(cls, path: Path) -> Self:
        path.write_bytes(bytes(2 * _SLOT))
        return cls(path)

    def post(self, doing: Doing | None, is_nested: bool) -> None:
        notice = b"" if doing is None else pickle.dumps((doing[0], _plain(doing[1])))
        if doing and len(notice) > _SLOT - _HEADER.size:
            notice = pickle.dumps((doing[0], "a large input"))
        self._count += 1
        notice = _HEADER.pack(self._count, len(notice)) + notice
        self._memory[_SLOT * is_nested : _SLOT * is_nested + len(notice)] = notice

    def busy_with(self, *, is_nested: bool) -> int | None:
        """A number that stays the same for as long as one call lasts. None between calls."""
        count, length = _HEADER.unpack_from(self._memory, _SLOT * is_nested)
        return count if length else None

    def read(self) -> list[Doing]:
        """The calls under way, the outer one first. Only safe once the worker has stopped."""
        return [doing for start in (0, _SLOT) if (doing := self._read_slot(start))]

    def _read_slot(self, start: int) -> Doing | None:
        _, length = _HEADER.unpack_from(self._memory, start)
        try:
            who, inputs = pickle.loads(self._memory[start + _HEADER.size :][:length])
        except Exception:  # nobody was called, or the worker died while it wrote
            return None
        if isinstance(inputs, dict):
            inputs = {name: _restored(value) for name, value in inputs.items()}
        return who, inputs

    def close(self) -> None:
        self._memory.close()


def _plain(inputs: Any) -> Any:
    """Pickling an array takes ten times as long as copying its bytes, and every call pays."""
    if not isinstance(inputs, dict):
        return inputs
    plain: dict[str, Any] = {}
    for name, value in inputs.items():
        if type(value) is np.ndarray:
            is_small = value.nbytes < _SLOT // 4
            plain[name] = (
                (value.dtype.str, value.shape, value.tobytes())
                if is_small
                else f"{len(value)} rows"
            )
        elif value is None or type(value) in (int, float, bool, str):
            plain[name] = value
        elif isinstance(value, np.generic):
            plain[name] = value.item()
    return plain


def _restored(value: Any) -> Any:
    if not isinstance(value, tuple):
        return value
    dtype, shape, data = value
    return np.frombuffer(data, dtype).reshape(shape)
