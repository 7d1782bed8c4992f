"""Turn a file into text and TOML data, or say what stops that."""

import gc
import os
import re
import stat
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
_SIGNS_OF_A_BOARD = (
    r"(?im)^[^\w\n]{0,20}game\W{0,20}=",
    r"(?im)^[^\w\n]{0,20}(?:players|turn|cards|rulings)\b",
)


class Document:
    """A parsed TOML file that can say on which line a key stands."""

    def __init__(self, name: str, text: str, folder: str = "", may_quote: bool = True) -> None:
        """Without `may_quote`, an error holds nothing of the text."""
        self.name = name
        self.text = text = text.removeprefix("\ufeff")
        self.folder = folder
        """What the file's own paths are relative to."""
        self.data = _parse(name, text, may_quote)
        if len(text) > _SMALL and (key := _crowded(self.data)) is not None:
            message = f"this table has too many keys: the limit is {limits.KEYS_IN_TABLE:,}"
            problem = self.problem(key, message)
            raise InputError([problem if may_quote else problem._replace(key="")])

    @classmethod
    def read(cls, path: str | Path) -> "Document":
        """Read a TOML file, or standard input for `-`. A `*.toml` may be a link to anything at all."""
        text = read_text(path, plain_only=str(path).lower().endswith(".toml"))
        try:
            return cls(display_name(path), text, os.path.dirname(path), may_quote=path == "-")
        except InputError:
            if all(re.search(sign, text) for sign in _SIGNS_OF_A_BOARD):
                cls(display_name(path), text)  # It is a board, so the error can be fuller.
            raise

    @classmethod
    def read_library(cls, path: Path) -> "Document":
        """Read what a board or an option says is a card library."""
        return cls(str(path), read_text(path, plain_only=True), may_quote=False)

    @cached_property
    def scanner(self) -> "Scanner":
        from referee.core.files.locate import Scanner

        return Scanner(self.text)

    def problem(self, key: Key, message: str) -> Problem:
        """A problem at `key`, or at the nearest part of it that the file has."""
        from referee.core.files.locate import as_written

        written = as_written(self.data, key)
        return Problem(message, self.name, self.scanner.line_of(written), toml_key(*written))


def display_name(path: str | Path) -> str:
    return "<stdin>" if path == "-" else str(path)


def read_text(path: str | Path, plain_only: bool = False) -> str:
    """The text of a UTF-8 file, or of standard input for `-`. A pipe or a device is no plain file."""

    def refuse(message: str, line: int | None = None) -> InputError:
        return InputError([Problem(message, display_name(path), line)])

    try:
        if path == "-":
            raw = sys.stdin.buffer.read(limits.FILE_BYTES + 1) if sys.stdin else b""
        elif plain_only and stat.S_IFMT(os.stat(path).st_mode) not in (stat.S_IFREG, stat.S_IFDIR):
            raise refuse("this is a pipe or a device, not a plain file")
        else:
            with open(path, "rb", buffering=_SMALL) as file:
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


def _parse(name: str, text: str, may_quote: bool) -> dict[str, Any]:
    if len(text) > _SMALL:
        _refuse_costly(name, text)
    try:
        data = tomli.loads(text)
    except tomli.TOMLDecodeError as error:
        from referee.core.files.syntax import explain_syntax

        line = text.split("\n")[error.lineno - 1]
        raise InputError([Problem(explain_syntax(error, line, may_quote), name, error.lineno)]) from None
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
    if len(text.encode()) > limits.FILE_BYTES or _has_too_many_values(text):
        most = f"{limits.FILE_BYTES // 1_000_000} MB, or about {limits.VALUES:,} keys and values"
        message = f"the file would grow past the limit on a file's size ({most}), and could not be read"
        raise InputError([Problem(message, name)])


def _has_too_many_values(text: str) -> bool:
    return sum(map(text.count, "[{=,.")) > limits.VALUES


def _refuse_costly(name: str, text: str) -> None:
    """A file within the size limit could still take gigabytes to parse: each dot may open a table."""
    if found := re.search(rf"(?m)^[ \t\[]*+(?:[\w\"' -]++\.){{{limits.NESTING}}}[^=\]\n]*+[=\]]", text):
        raise InputError([Problem(_TOO_DEEP, name, text.count("\n", 0, found.start()) + 1)])
    if _has_too_many_values(text):
        message = f"the file has too many keys and values: the limit is about {limits.VALUES:,}"
        raise InputError([Problem(message, name, 1)])


def _too_deep(data: dict[str, Any]) -> bool:
    level: list[Any] = [data]
    for _ in range(limits.NESTING):
        level = gc.get_referents(*level)  # The values in its tables and lists, without a loop in Python.
        if not level:
            return False
    return any(type(each) in (dict, list) for each in level)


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
