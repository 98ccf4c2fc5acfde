"""Reads a YAML 1.2 file into plain values that remember where they stood."""

import os
import re
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML, nodes
from ruamel.yaml.error import MarkedYAMLError
from ruamel.yaml.reader import ReaderError

from harness.errors import FileMistakes, Mistake, Place, UsageError
from harness.spec import limits

_PLAIN_TAGS = ("null", "bool", "int", "float")
_TEXT_TAGS = ("str", "timestamp", "value", "merge")
_SURROGATE = re.compile("[\ud800-\udfff]")


@dataclass(frozen=True)
class Node:
    """A scalar, a list of nodes, or a dict of nodes."""

    value: Any
    place: Place
    key_place: Place  # of the key that it stands under, if any
    source: str = ""  # a scalar as it was typed

    def get(self, key: str) -> "Node | None":
        return self.value.get(key) if isinstance(self.value, dict) else None

    def plain(self, key: str | None = None, default: Any = None) -> Any:
        """The value, or that under `key`, with no positions."""
        if key is not None:
            child = self.get(key)
            return default if child is None else child.plain()
        if isinstance(self.value, dict):
            return {name: child.plain() for name, child in self.value.items()}
        if isinstance(self.value, list):
            return [child.plain() for child in self.value]
        return self.value

    def entries(self, key: str) -> Iterator[tuple[str, "Node"]]:
        child = self.get(key)
        yield from child.value.items() if child and isinstance(child.value, dict) else ()

    def listed(self, key: str) -> list["Node"]:
        """The items under `key`. A lone value counts as a list of one."""
        child = self.get(key)
        if child is None or child.value is None:
            return []
        return child.value if isinstance(child.value, list) else [child]

    def mistake(self, message: str) -> Mistake:
        return Mistake(self.place, message)

    def key_mistake(self, message: str) -> Mistake:
        return Mistake(self.key_place, message)


def read_document(path: Path, mistakes: list[Mistake]) -> Node:
    """Raises if the file cannot be parsed. Lesser mistakes are added to `mistakes`."""
    name = shown_path(path)
    try:
        if not os.path.isfile(path):  # noqa: PTH113 (Path.is_file raises on an overlong name)
            raise UsageError(f"{name}: there is no such file.")
        if path.stat().st_size > limits.FILE_BYTES:
            raise _refusal(Place(name), f"the file is larger than {limits.FILE_BYTES:,} bytes.")
        text = path.read_text(encoding="utf-8-sig")
    except OSError as error:
        raise UsageError(f"{name}: {error.strerror}.") from None
    except UnicodeDecodeError as error:
        line = error.object[: error.start].count(b"\n") + 1
        raise _refusal(
            Place(name, line), "this is not UTF-8 text. Save the file as UTF-8."
        ) from None
    # Text copied from a web page has no-break spaces, which YAML takes for letters.
    return _Reader(name, text.replace("\N{NO-BREAK SPACE}", " "), mistakes).read()


def stop_if_many(mistakes: list[Mistake]) -> None:
    """Suggestions take time, and nobody reads a thousand of them."""
    if len(set(mistakes)) > limits.MISTAKES:
        *shown, last = FileMistakes(mistakes).mistakes[: limits.MISTAKES + 1]
        more = f"there are more mistakes. Only {limits.MISTAKES} are shown for a file."
        raise FileMistakes([*shown, Mistake(last.place, more)])


def shown_path(path: Path) -> str:
    return str(path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path)


def _refusal(place: Place, message: str) -> FileMistakes:
    return FileMistakes([Mistake(place, message)])


class _Reader:
    def __init__(self, name: str, text: str, mistakes: list[Mistake]) -> None:
        self._name, self._text, self._mistakes = name, text, mistakes
        self._lines = text.split("\n")
        self._yaml = YAML(typ="safe", pure=True)
        self._count = self._characters = 0

    def read(self) -> Node:
        root = self._compose()
        if root is None:
            raise _refusal(Place(self._name), "the file is empty.")
        return self._convert(root, None, depth=0)

    def _compose(self) -> Any:
        # The scanner takes quadratic time over nested brackets, so these are refused unparsed.
        if deep := re.search(rf"(?:[\[{{]\s*){{{limits.NESTING}}}", self._text):
            raise _refusal(self._at_offset(deep.start()), limits.TOO_DEEP)
        try:
            with warnings.catch_warnings(action="ignore"):
                return self._yaml.compose(self._text)
        except MarkedYAMLError as error:
            raise self._syntax_error(error) from None
        except ReaderError as error:
            message = f"the character {chr(error.character)!r} is not allowed. Is the file UTF-8?"
            raise _refusal(self._at_offset(error.position), message) from None
        except RecursionError:
            raise _refusal(Place(self._name), limits.TOO_DEEP) from None
        except (AssertionError, KeyError, ValueError, OverflowError):
            message = "this is not valid YAML: it holds an unknown % directive or \\ escape."
            raise _refusal(Place(self._name), message) from None

    def _syntax_error(self, error: MarkedYAMLError) -> FileMistakes:
        mark = error.problem_mark or error.context_mark
        place = self._at(mark.line, mark.column) if mark else Place(self._name)
        problem = " ".join(filter(None, [error.context, error.problem]))
        if "\t" in place.text[: place.column]:
            return _refusal(place, "YAML does not allow a tab here. Use spaces.")
        hint = " If the value holds ': ' or starts with a symbol, put it in quotes."
        if "single document" in problem:
            hint = " Keep one document in each file."
        elif place.text.startswith("```"):
            hint = " Remove the ``` lines."
        return _refusal(place, f"this is not valid YAML: {problem}.{hint}")

    def _convert(self, node: Any, key_place: Place | None, depth: int) -> Node:
        place = self._place(node)
        self._count += 1
        if depth > limits.NESTING:
            raise _refusal(place, limits.TOO_DEEP)
        if self._count > limits.NODES:
            raise _refusal(place, f"the file expands to more than {limits.NODES:,} values.")
        tag = str(node.tag).removeprefix("tag:yaml.org,2002:")
        if tag not in (*_PLAIN_TAGS, *_TEXT_TAGS, "map", "seq"):
            self._mistakes.append(Mistake(place, f"the tag {tag!r} is not allowed."))
        if isinstance(node, nodes.MappingNode):
            return Node(self._mapping(node, depth), place, key_place or place)
        if isinstance(node, nodes.SequenceNode):
            items = [self._convert(item, None, depth + 1) for item in node.value]
            for item in node.value:
                self._require_one_item(item)
            return Node(items, place, key_place or place)
        self._characters += len(node.value)
        if self._characters > limits.FILE_BYTES:
            raise _refusal(
                place, f"the file expands to more than {limits.FILE_BYTES:,} characters."
            )
        value = self._scalar(node, place) if tag in _PLAIN_TAGS else node.value
        if _SURROGATE.search(node.value):
            raise _refusal(place, "this holds an escape that is no character.")
        if value is None and key_place:
            place = key_place
        return Node(value, place, key_place or place, node.value)

    def _mapping(self, node: Any, depth: int) -> dict[str, Node]:
        entries: dict[str, Node] = {}
        merged: dict[str, Node] = {}
        for key, value in node.value:
            place = self._place(key)
            child = self._convert(value, place, depth + 1)
            if not isinstance(key, nodes.ScalarNode) or _SURROGATE.search(key.value):
                self._mistakes.append(Mistake(place, "a key must be a name."))
            elif key.value == "<<" and isinstance(child.value, dict):
                merged |= child.value
            elif key.value in entries:
                first = entries[key.value].key_place.line
                message = f"the key {key.value!r} is repeated; it is also on line {first}."
                self._mistakes.append(Mistake(place, message))
            else:
                entries[key.value] = child
        return merged | entries

    def _require_one_item(self, item: Any) -> None:
        """YAML joins an item that is indented too far to the one above: `a > 0 - b > 0`."""
        if isinstance(item, nodes.ScalarNode) and not item.style:
            for line in range(item.start_mark.line + 1, item.end_mark.line + 1):
                if dash := re.match(r"\s*(?=- )", self._at(line, 0).text):
                    message = (
                        "this line continues the item above. For a new item, line up the dashes. "
                        "For a subtraction, end the line above with the minus."
                    )
                    self._mistakes.append(Mistake(self._at(line, dash.end()), message))

    def _scalar(self, node: Any, place: Place) -> Any:
        try:
            with warnings.catch_warnings(action="ignore"):
                value = self._yaml.constructor.construct_object(node)
            float(value or 0)  # a whole number can be too large for any use
        except (ValueError, LookupError, OverflowError, MarkedYAMLError):
            raise _refusal(place, f"{node.value[:40]!r} cannot be read as a value.") from None
        return value

    def _place(self, node: Any) -> Place:
        start, end = node.start_mark, node.end_mark
        stop = end.column if end.line == start.line else len(self._at(start.line, 0).text)
        return self._at(start.line, start.column, stop - start.column)

    def _at(self, line: int, column: int, width: int = 1) -> Place:
        text = self._lines[line] if line < len(self._lines) else ""
        return Place(self._name, line + 1, column + 1, max(width, 1), text)

    def _at_offset(self, offset: int) -> Place:
        before = self._text[:offset]
        return self._at(before.count("\n"), len(before.rpartition("\n")[2]))
