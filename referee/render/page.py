"""Lines of styled text for a terminal. Users' text goes in as text, never as markup."""

import re
from collections.abc import Iterator

Span = tuple[str, str]
"""Text and its style: any of bold, dim and italic, and at most one colour."""

_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_ONE_COLUMN_EACH = re.compile("[\x00-\u02ff\u2000-\u22ff]*")
GLUE = "\x00"
"""A space at which a line does not break. `safe` keeps it out of users' text."""


def safe(text: str) -> str:
    """`text` with control characters shown as escapes, so that it can neither restyle nor start a line."""
    return _UNSAFE.sub(lambda found: found.group().encode("unicode_escape").decode(), text)


def cells(text: str) -> int:
    """How many columns `text` takes."""
    if text.isascii() or _ONE_COLUMN_EACH.fullmatch(text):
        return len(text)
    from rich.cells import cell_len

    return cell_len(text.replace(GLUE, " "))


def padded(text: str, width: int) -> str:
    """`str.ljust`, by columns."""
    return text + " " * (width - cells(text))


class Page:
    def __init__(self, width: int) -> None:
        self.width = width
        self.lines: list[list[Span]] = []

    def blank(self) -> None:
        if self.lines and self.lines[-1]:
            self.lines.append([])

    def write(self, text: str, style: str = "", indent: int = 0, hang: int = 0) -> None:
        """A paragraph of any text."""
        self.row([(" " * indent, "")], safe(text), style, hang=hang)

    def row(self, lead: list[Span], text: str, style: str = "", margin: str = "", hang: int = 0) -> None:
        """`lead`, then `text` wrapped beside it, and `margin` at the right. All must be `safe` already."""
        indent = sum(cells(part) for part, _ in lead)
        first = len(self.lines)
        for part in _wrap(text, max(self.width - indent - hang, 16), hang):
            self.lines.append([*lead, (part.replace(GLUE, " "), style)])
            lead = [(" " * (indent + hang), "")]
        if margin:
            for line in (self.lines[first], self.lines[-1], []):
                gap = self.width - sum(cells(part) for part, _ in line) - cells(margin)
                if gap >= 2 or not line:
                    if not line:
                        self.lines.append(line)
                    line += [(" " * gap, ""), (margin, "dim")]
                    break

    def plain(self) -> str:
        return "".join("".join(part for part, _ in line).rstrip() + "\n" for line in self.lines)


def _wrap(text: str, width: int, first_extra: int) -> Iterator[str]:
    """Break at spaces, by columns: textwrap counts characters, which is wrong for wide scripts."""
    room = width + first_extra
    if cells(text) <= room:
        yield text
        return
    line: list[str] = []
    used = -1
    for phrase in text.split(" "):
        for word in phrase.split(GLUE) if cells(phrase) > width else [phrase]:
            if line and used + 1 + cells(word) > room:
                yield " ".join(line)
                line, used, room = [], -1, width
            line.append(word)
            used += 1 + cells(word)
    yield " ".join(line)
