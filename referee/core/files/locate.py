"""Find the line of a key in TOML that is known to parse. tomli gives none, so errors ask here."""

import re
from typing import Any

import tomli

from referee.core.errors import Key
from referee.core.names import find

_TOKEN = re.compile(
    r"""
    [ \t\r]*+ (?:\#[^\n]*+)?+ (
      \"\"\"(?:\\.|[^"\\]+|"(?!""))*+\"{3,5} | '''.*?'{3,5}
    | "(?:\\.|[^"\\]+)*+" | '[^']*'
    | [\[\]{}=,.\n] | [^\[\]{}=,.\s"'\#]+ | \Z )
    """,
    re.VERBOSE | re.DOTALL,
)


def comments_in(text: str) -> list[str]:
    starts = (text[token.start() : token.start(1)].strip() for token in _TOKEN.finditer(text))
    return [each for each in starts if each]


def as_written(data: Any, key: Key) -> Key:
    """`key` as the file spells it, less the parts that short forms and validation add."""
    written: list[str | int] = []
    for part in key:
        found: str | int | None = None
        if isinstance(data, dict) and isinstance(part, str):
            found = part if part in data else find(part, data)
            if found is None and part not in ("figures", "[key]") and not part.startswith("<"):
                break
        elif isinstance(data, list) and isinstance(part, int) and part < len(data):
            found = part
        if found is not None:
            written.append(found)
            data = data[found]
    return tuple(written)


def _unquoted(part: str) -> str:
    if part[0] not in "\"'":
        return part
    return str(tomli.loads(f"k = {part}")["k"]) if "\\" in part else part[1:-1]


class Scanner:
    """Notes the place of every key, table and list entry, reading no further than it must."""

    def __init__(self, text: str) -> None:
        self.tokens = _TOKEN.finditer(text)
        self.token, self.start, self.taken_to = "", 0, 0
        self.line = 1
        self.spans: dict[Key, tuple[int, int]] = {}
        self.table: Key = ()
        self.lines: dict[Key, int] = {}
        self.lengths: dict[Key, int] = {}
        self.take()

    def take(self) -> str:
        taken, self.taken_to = self.token, self.start + len(self.token)
        found = next(self.tokens, None)
        self.token, self.start = (found[1], found.start(1)) if found else ("", self.taken_to)
        self.line += taken.count("\n")
        return taken

    def line_of(self, key: Key) -> int:
        while key and key not in self.lines and self.token:
            self.read_on()
        return self.lines.get(key, 1)

    def span_of(self, key: Key) -> tuple[int, int]:
        """Where a key's value starts and ends, or else its table's header. Raises KeyError."""
        while key not in self.spans and self.token:
            self.read_on()
        return self.spans[key]

    def read_on(self) -> None:
        if self.token == "[":
            start = self.start
            self.table = self.header()
            self.spans[self.table] = (start, self.taken_to)
        elif self.token in "]\n":
            self.take()
        else:
            self.pair(self.table)

    def header(self) -> Key:
        self.take()
        is_array = self.token == "[" and bool(self.take())
        key = self.key(())
        if is_array:
            self.lengths[key] = self.lengths.get(key, 0) + 1
            key = (*key, self.lengths[key] - 1)
            self.lines[key] = self.line
        return key

    def key(self, key: Key) -> Key:
        while True:
            part = self.take()
            key = (*key, _unquoted(part))
            self.lines.setdefault(key, self.line)
            if self.token != ".":
                return key
            self.take()
            if key in self.lengths:
                key = (*key, self.lengths[key] - 1)

    def pair(self, table: Key) -> None:
        key = self.key(table)
        self.take()
        self.value(key)

    def value(self, key: Key) -> None:
        start = self.start
        self.contents(key)
        self.spans[key] = (start, self.taken_to)

    def contents(self, key: Key) -> None:
        self.lines.setdefault(key, self.line)
        opener = self.take()
        if opener not in "[{":
            while self.token not in ("", ",", "]", "}", "\n"):
                self.take()
            return
        index = 0
        while self.token not in ("", "]", "}"):
            if self.token in ",\n":
                self.take()
            elif opener == "{":
                self.pair(key)
            else:
                self.value((*key, index))
                index += 1
        self.take()
