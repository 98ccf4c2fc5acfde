"""Keeps text as text. Claims, column names, paths and exceptions can hold anything.

XML and HTML markup is escaped by ElementTree and Jinja, once the text has been through `visible`.
"""

import html
import re
import unicodedata

# GitHub obeys "::name" after any indent, and CI servers obey "##[", "##vso[" and the like anywhere.
_LINE_COMMAND = re.compile(r"^([^\S\n]*)::", re.MULTILINE)
_INLINE_COMMAND = re.compile(r"##(\w*)\[")
_UNUSUAL = re.compile(r"[^\n -~]")
_MARKDOWN = re.compile(r"[\\`*\[\]|~$#@]|(?<![^\W_])_|_(?![^\W_])|:(?=//)|^[-+=]")
_NUMBERED = re.compile(r"^(\d+)([.)])(?= |$)")


def visible(text: str) -> str:
    """Spell out whatever a terminal, a CI log or a parser would act on. Line breaks stay."""
    text = _UNUSUAL.sub(_spell_out, text.replace("\r\n", "\n"))
    return _LINE_COMMAND.sub(r"\1\\::", _INLINE_COMMAND.sub(r"##\1\\[", text))


def one_line(text: str) -> str:
    return re.sub(r" *\n\s*", " ", visible(text)).strip()


def encodable(text: str, encoding: str = "utf-8") -> str:
    return text.encode(encoding, "backslashreplace").decode(encoding)


def inert_json(document: str) -> str:
    """The same JSON values, spelt so that a CI log finds no command in them."""
    return _INLINE_COMMAND.sub(r"##\1\\u005b", document)


def markdown_text(text: str) -> str:
    """One line that is safe in a paragraph, a heading, a list item or a table cell."""
    escaped = _MARKDOWN.sub(r"\\\g<0>", html.escape(one_line(text), quote=False))
    return _NUMBERED.sub(r"\1\\\2", escaped)


def markdown_block(text: str, language: str = "text") -> str:
    longest = max(map(len, re.findall("`+", text)), default=0)
    fence = "`" * max(3, longest + 1)
    return f"{fence}{language}\n{visible(text).rstrip()}\n{fence}"


def workflow_message(text: str) -> str:
    return visible(text).replace("%", "%25").replace("\n", "%0A")


def workflow_property(text: str) -> str:
    return workflow_message(text).replace(":", "%3A").replace(",", "%2C")


def _spell_out(match: re.Match[str]) -> str:
    character = match[0]
    if character.isprintable() or unicodedata.category(character) == "Zs":
        return character
    return character.encode("unicode_escape").decode("ascii")
