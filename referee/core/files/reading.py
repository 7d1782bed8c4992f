"""Turn a file into text and TOML data, or say what stops that."""

import os
import re
import sys
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

import tomli

from referee.core import limits
from referee.core.errors import InputError, Key, Problem
from referee.core.names import fold, toml_key

if TYPE_CHECKING:
    from referee.core.files.locate import Scanner

_TOO_DEEP = f"tables and lists are nested more than {limits.NESTING} deep, which is the limit"
_SMALL = 10_000


class Document:
    """A parsed TOML file that can say on which line a key stands."""

    def __init__(self, name: str, text: str, folder: str = "") -> None:
        self.name = name
        self.text = text
        self.folder = folder
        """What the file's own paths are relative to."""
        self.data = _parse(name, text)
        if len(text) > _SMALL and (key := _crowded(self.data)) is not None:
            message = f"this table has too many keys: the limit is {limits.KEYS_IN_TABLE:,}"
            raise InputError([self.problem(key, message)])

    @classmethod
    def read(cls, path: str | Path) -> "Document":
        """Read a TOML file, or standard input for `-`."""
        return cls(display_name(path), read_text(path), os.path.dirname(path))

    @cached_property
    def _scanner(self) -> "Scanner":
        from referee.core.files.locate import Scanner

        return Scanner(self.text)

    def problem(self, key: Key, message: str) -> Problem:
        """A problem at `key`, or at the nearest part of it that the file has."""
        from referee.core.files.locate import as_written

        written = as_written(self.data, key)
        return Problem(message, self.name, self._scanner.line_of(written), toml_key(*written))


def display_name(path: str | Path) -> str:
    return "<stdin>" if path == "-" else str(path)


def read_text(path: str | Path) -> str:
    """The text of a UTF-8 file, or of standard input for `-`."""

    def refuse(message: str, line: int | None = None) -> InputError:
        return InputError([Problem(message, display_name(path), line)])

    try:
        if path == "-":
            raw = sys.stdin.buffer.read(limits.FILE_BYTES + 1) if sys.stdin else b""
        else:
            with open(path, "rb") as file:
                # `read` allocates all that is asked for, and most files are small.
                raw = file.read(_SMALL)
                raw += file.read(limits.FILE_BYTES) if len(raw) == _SMALL else b""
    except IsADirectoryError:
        raise refuse("this is a folder, not a file. `referee check` takes folders") from None
    except OSError as error:
        raise refuse(f"cannot read this file: {error.strerror}") from None
    except ValueError as error:
        raise refuse(f"cannot read this file: {error}") from None
    if len(raw) > limits.FILE_BYTES:
        raise refuse(f"the file is larger than {limits.FILE_BYTES // 1_000_000} MB, which is the limit")
    advice = "the file is not UTF-8 text (it may be UTF-16 or Latin-1). Save it as UTF-8"
    try:
        text = raw.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise refuse(advice, raw.count(b"\n", 0, error.start) + 1) from None
    if "\0" in text:
        raise refuse(advice, 1)
    if not text.strip():
        raise refuse("the file is empty", 1)
    return text


def _parse(name: str, text: str) -> dict[str, Any]:
    if len(text) > _SMALL:
        _refuse_costly(name, text)
    try:
        data = tomli.loads(text)
    except tomli.TOMLDecodeError as error:
        line = text.split("\n")[error.lineno - 1]
        raise InputError([Problem(_explain(error, line), name, error.lineno)]) from None
    except RecursionError:
        raise InputError([Problem(_TOO_DEEP, name, _first_line(text, r"[\[{.][^\n]{64}"))]) from None
    except ValueError:
        message = f"a number is too large: the limit is {limits.NUMBER:,}"
        raise InputError([Problem(message, name, _first_line(text, r"[\d_]{100}"))]) from None
    if _too_deep(data):
        raise InputError([Problem(_TOO_DEEP, name, _first_line(text, r"(?:[\[{.][^\[{.\n]{0,40}){16}"))])
    return data


def refuse_too_large(name: str, text: str) -> None:
    """For text that is to be written, and must be read again."""
    if len(text.encode()) > limits.FILE_BYTES or sum(map(text.count, "[{=,.")) > limits.VALUES:
        raise InputError([Problem("the file would grow past the limit on a file's size", name)])


def _refuse_costly(name: str, text: str) -> None:
    """A file within the size limit could still take gigabytes to parse: each dot may open a table."""
    if found := re.search(rf"(?m)^[ \t\[]*+(?:[\w\"' -]++\.){{{limits.NESTING}}}[^=\]\n]*+[=\]]", text):
        raise InputError([Problem(_TOO_DEEP, name, text.count("\n", 0, found.start()) + 1)])
    if sum(map(text.count, "[{=,.")) > limits.VALUES:
        message = f"the file has too many keys and values: the limit is about {limits.VALUES:,}"
        raise InputError([Problem(message, name, 1)])


def _too_deep(data: dict[str, Any]) -> bool:
    level: list[Any] = [data]
    for _ in range(limits.NESTING):
        level = [
            child
            for parent in level
            for child in (parent.values() if type(parent) is dict else parent)
            if type(child) in (dict, list)
        ]
        if not level:
            return False
    return True


def _crowded(value: dict[str, Any] | list[Any], at: Key = ()) -> Key | None:
    """The first table with more keys than the limit. Only `[cards]` may be as long as a file."""
    if type(value) is dict and len(value) > limits.KEYS_IN_TABLE and not _is_cards(at):
        return at
    children: Iterable[tuple[str | int, Any]] = value.items() if isinstance(value, dict) else enumerate(value)
    for key, child in children:
        if type(child) in (dict, list) and (found := _crowded(child, (*at, key))) is not None:
            return found
    return None


def _is_cards(at: Key) -> bool:
    return len(at) == 1 and fold(str(at[0])) == "cards"


def _first_line(text: str, pattern: str) -> int:
    found = re.search(pattern, text)
    return text.count("\n", 0, found.start()) + 1 if found else 1


def _explain(error: tomli.TOMLDecodeError, line: str) -> str:
    """Name the slip behind a syntax error, where it is one that people often make."""
    rest = line[error.colno - 1 :].rstrip()
    if rest.startswith("```"):
        return "this line is a Markdown code fence, left over from pasting. Remove it"
    if "\r" in line.rstrip():
        return "lines end in a bare carriage return. Save the file with LF or CRLF line ends"
    if re.match(r"[“”„‘’]", rest) or (re.search(r"[“”„]", line) and line.count('"') % 2):
        return 'curly quotes (“ ” ‘ ’) are not TOML quotes. Retype them as straight ones (")'
    if rest[:1].isspace() and rest[0] not in " \t":
        return f"U+{ord(rest[0]):04X} looks like a space but is not one. Retype it"
    if error.msg == "Invalid value" and (word := re.match(r"\w[^,\]}#]*", rest)):
        text = word.group().strip()
        if text.lower() in ("true", "false", "yes", "no"):
            return f'{text} is no TOML value: write true or false in lower case, or "{text}" in quotes'
        return f'a name needs quotes: write "{text}"'
    if re.search(r"[=\[,]\s*\d+$", line[: error.colno - 1]) and re.match(r"\s*[^\W\d]", rest):
        return 'text that starts with a number needs quotes, such as "2x Sword" or "2d6"'
    if error.msg.startswith(("Cannot overwrite", "Cannot declare", "Duplicate", "Cannot redefine")):
        return f"this key or table is given twice ({error.msg}). A second turn starts with [[turn]]"
    if error.msg.startswith("Cannot mutate immutable"):
        return "a table in { braces } or a list in [brackets] cannot be added to later. Put this inside it"
    if error.msg.startswith(("Expected '=' after", "Expected ']' at", "Invalid initial character")):
        return (
            f'not valid TOML: {error.msg}. A name with a space or an accent needs quotes: players."Mary Ann"'
        )
    return f"not valid TOML: {error.msg} (column {error.colno})"
