"""Find the line of a key in TOML that is known to parse. tomli gives none, so errors ask here."""

import re
from typing import Any

import tomli

from referee.core.errors import Key
from referee.core.names import find

_TOKEN = re.compile(
    r"""
    (?P<skip>[ \t\r]+|\#[^\n]*)
    | \"\"\"(?:\\.|[^"\\]+|"(?!""))*+\"{3,5} | '''.*?'{3,5}
    | "(?:\\.|[^"\\]+)*+" | '[^']*'
    | [\[\]{}=,.\n] | [^\[\]{}=,.\s"'\#]+
    """,
    re.VERBOSE | re.DOTALL,
)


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


class Scanner:
    """Notes the first line of every key, table and list entry, reading no further than it must."""

    def __init__(self, text: str) -> None:
        self.tokens = (match.group() for match in _TOKEN.finditer(text) if not match.lastgroup)
        self.token = next(self.tokens, "")
        self.line = 1
        self.table: Key = ()
        self.lines: dict[Key, int] = {}
        self.lengths: dict[Key, int] = {}

    def take(self) -> str:
        taken, self.token = self.token, next(self.tokens, "")
        self.line += taken.count("\n")
        return taken

    def line_of(self, key: Key) -> int:
        while key and key not in self.lines and self.token:
            if self.token == "[":
                self.table = self.header()
            elif self.token in "]\n":
                self.take()
            else:
                self.pair(self.table)
        return self.lines.get(key, 1)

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
            key = (*key, tomli.loads(f"k = {part}")["k"] if part[0] in "\"'" else part)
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
