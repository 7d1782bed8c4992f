"""A board's text, changed with the user's comments and layout kept.

tomlkit would take longer over a long game than a line may, so the text is held in pieces: all before the
first `[[turn]]`, and then each turn. A change parses only the piece that it is in.
"""

import re
from collections import Counter
from collections.abc import Callable
from typing import Any, NamedTuple

import tomli
import tomlkit

from referee.core.boards.saving import pairs_toml
from referee.core.errors import Key
from referee.core.files.locate import comments_in
from referee.core.files.reading import Document
from referee.core.names import find, fold, inline_toml, toml_key
from referee.core.text.errors import Refused
from referee.core.text.words import Data

_TURN = re.compile(r"(?im)^(?=[ \t]*\[\[[ \t]*turn[ \t]*\]\])")
_HEADING = re.compile(r"(?m)^(?=\[)")
_SECTIONS = ("players", "cards")


class BoardText(NamedTuple):
    pieces: tuple[str, ...]
    """One piece only, where the file is laid out in some way that cannot be cut."""
    turn_key: str
    """As the file spells it. Empty where the turns are one inline list, which no `[[turn]]` can follow."""
    newline: str

    @classmethod
    def of(cls, document: Document) -> "BoardText":
        text, data = document.text, document.data
        newline = "\r\n" if "\r\n" in text else "\n"
        key = find("turn", data) or "turn"
        pieces = _TURN.split(text)
        if len(pieces) == 1 and key in data:
            return cls((text,), "", newline)
        if len(pieces) - 1 != len(data.get(key, ())) or not _has_all_but_turns(pieces[0], data):
            pieces = [text]
        return cls(tuple(pieces), key, newline)

    def __str__(self) -> str:
        return "".join(self.pieces)

    def with_value(self, key: Key, value: Any) -> "BoardText":
        if key[0] == "turn" and len(self.pieces) > 1:
            return self._edited(int(key[1]) + 1, lambda piece: _put(piece, ("turn", 0, *key[2:]), value))
        return self._with_table(key, value) or self._edited(0, lambda piece: _put(piece, key, value))

    def _with_table(self, key: Key, value: Any) -> "BoardText | None":
        """With a player, a card or a ruling set in the one table of the first piece that it belongs to.

        That piece grows with each card. None unless the result reads as it should.
        """
        if len(key) != 2 or key[0] not in (*_SECTIONS, "rulings") or value is None:
            return None
        head, section, name = self.pieces[0], str(key[0]), str(key[1])
        data, tables = _parsed(head) or {}, _HEADING.split(head)
        heading = f"[{section if section == 'rulings' else toml_key(*key)}]"
        place = next((n for n, table in enumerate(tables) if table.startswith(heading)), None)
        if place is None and not isinstance(held := data.get(section, {}), dict):
            return None
        if place is None:
            if find(name, held) or find(section, data) not in (None, section):
                return None
            pairs = pairs_toml({name: value} if section == "rulings" else value)
            tables[-1] = tables[-1].rstrip("\r\n") + self._lines(f"\n\n{heading}\n{pairs}")
        elif _parsed(tables[place]):
            table = self._replace(pieces=(tables[place], *tables[place + 1 : place + 2]))
            tables[place] = table._edited(0, lambda piece: _put(piece, key, value)).pieces[0]
        text = "".join(tables)
        if _parsed(text) != data | {section: data.get(section, {}) | {name: value}}:
            return None
        gap = self._lines("\n\n") if len(self.pieces) > 1 else self.newline
        return self._replace(pieces=(text.rstrip("\r\n") + gap, *self.pieces[1:]))

    def with_turn(self, index: int, turn: Data, players: list[str]) -> "BoardText":
        """With a turn after its last, which is to be the one at `index`."""
        if not self.turn_key:
            return self.with_value(("turn", index), turn)
        last = self.pieces[-1]
        gap = "" if re.search(r"\n\r?\n$", last) else "\n" if last.endswith("\n") else "\n\n"
        pieces = (*self.pieces[:-1], last + self._lines(gap), self._turn_toml(turn, players))
        return self._replace(pieces=pieces if len(pieces) == index + 2 else ("".join(pieces),))

    def with_last_turn(self, index: int, old: Data, new: Data, players: list[str]) -> "BoardText":
        """With its last turn, at `index`, grown from `old` into `new`."""
        if len(self.pieces) > 1 and "#" not in self.pieces[-1]:
            return self._replace(pieces=(*self.pieces[:-1], self._turn_toml(new, players)))
        text = self
        for key, value in _differences(old, new):
            text = text.with_value(("turn", index, *key), value)
        return text

    def without_last_turn(self) -> "BoardText | None":
        """None where more than play would go with it, or an `[expect]` would be left about another end."""
        *earlier, last = self.pieces
        data = _parsed(last) or {}
        if not earlier or list(data) != [self.turn_key] or comments_in(last):
            return None
        if find("expect", data[self.turn_key][0]) or find("expect", _parsed(earlier[0]) or ()):
            return None
        return self._replace(pieces=(*earlier[:-1], earlier[-1].rstrip("\r\n") + self.newline))

    def with_expect_fixed(self, turns: int) -> "BoardText":
        """`[expect]` is about the end. Before the end moves on, tie it to the last turn."""
        if len(self.pieces) > 1 and find("expect", _parsed(self.pieces[-1]) or ()):
            return self._edited(len(self.pieces) - 1, lambda piece: _move_expect(piece, 1))
        whole = self._replace(pieces=(str(self),))._edited(0, lambda board: _move_expect(board, turns))
        return BoardText.of(Document("", str(whole)))

    def _turn_toml(self, turn: Data, players: list[str]) -> str:
        return self._lines(f"[[{toml_key(self.turn_key)}]]\n{pairs_toml(turn, players)}")

    def _lines(self, text: str) -> str:
        return re.sub(r"\r?\n", self.newline, text)

    def _edited(self, index: int, change: Callable[[Any], None]) -> "BoardText":
        piece = tomlkit.parse(self.pieces[index].replace("\r\n", "\n"))
        change(piece)
        text = piece.as_string()
        if _parsed(text) != piece.unwrap():  # tomlkit can misplace a key among dotted ones.
            raise Refused("the board's layout leaves no safe place for this. Add it in an editor")
        # What moves into an inline table, or is replaced, cannot take its comments along.
        if lost := Counter(comments_in(self.pieces[index])) - Counter(comments_in(text)):
            text = "\n".join([text.rstrip("\n"), *lost.elements(), ""])
        if index + 1 < len(self.pieces):
            text = text.rstrip("\r\n") + "\n\n"
        return self._replace(pieces=(*self.pieces[:index], self._lines(text), *self.pieces[index + 1 :]))


def _parsed(text: str) -> Data | None:
    try:
        return tomli.loads(text)
    except tomli.TOMLDecodeError:
        return None


def _has_all_but_turns(head: str, data: Data) -> bool:
    found = _parsed(head)  # None if the cut fell inside a string.
    return found is not None and all(
        found.get(key) == value for key, value in data.items() if fold(key) not in ("turn", "expect")
    )


def _differences(old: Any, new: Any, *at: str | int) -> list[tuple[Key, Any]]:
    """The keys to set in a turn. What is only added to a list leaves its earlier entries alone."""
    if old == new:
        return []
    if not at:
        return [each for key in old | new for each in _differences(old.get(key), new.get(key), key)]
    if isinstance(old, list) and isinstance(new, list) and len(old) <= len(new) and old:
        changed = (n for n, entry in enumerate(new) if n >= len(old) or old[n] != entry)
        return [((*at, n), new[n]) for n in changed]
    return [(at, new)]


def _put(holder: Any, key: Key, value: Any, depth: int = 0) -> None:
    """Set a key, or with None remove it, however the file spells the way there."""
    part = key[depth]
    if isinstance(part, int):
        exists = part < len(holder)
    else:
        exists, part = find(part, holder) is not None, find(part, holder) or part
    if exists and depth + 1 < len(key):
        if isinstance(key[depth + 1], int) and not isinstance(holder[part], list):
            holder[part] = _inline([holder[part].unwrap()])  # One value stood for a list of one.
        if depth == 0 and not re.search(rf"(?m)^[ \t]*\[+[ \t]*{re.escape(str(part))}", holder.as_string()):
            value = (
                None if value is None else _inline(value)
            )  # Among dotted keys, a table cannot have a heading.
        _put(holder[part], key, value, depth + 1)
        return
    for inner in reversed(key[depth + 1 :]):
        value = [value] if isinstance(inner, int) else {inner: value}
    if value is None:
        holder.pop(part, None)
    elif exists or isinstance(part, str):
        holder[part] = _item(holder, key[: depth + 1], value)
    else:
        holder.append(_item(holder, key[: depth + 1], value))


def _item(holder: Any, key: Key, value: Any) -> Any:
    """A table of its own for a player, a card or the rulings, and everything else on one line."""
    if isinstance(value, tomlkit.items.Item):
        return value
    is_section = len(key) == 1 or (len(key) == 2 and key[0] in _SECTIONS)
    takes_table = isinstance(holder, tomlkit.items.AoT) or (
        is_section and not isinstance(holder, tomlkit.items.InlineTable)
    )
    if not (takes_table and isinstance(value, dict)):
        return _inline(value)
    table = tomlkit.table(is_super_table=len(key) == 1 and key[0] in _SECTIONS)
    for name, each in value.items():
        table[name] = _item(table, (*key, name), each)
    return table


def _inline(value: Any) -> Any:
    return tomlkit.value(inline_toml(value))


def _move_expect(board: Any, turns: int) -> None:
    expect = board.pop(find("expect", board))
    holder, key = (board[find("turn", board)][turns - 1], "expect") if turns else (board, "expect_at_start")
    _merge(holder, find(key, holder) or key, expect)


def _merge(holder: Any, key: str, value: Any) -> None:
    if key not in holder:
        is_inline = isinstance(holder, tomlkit.items.InlineTable) and isinstance(value, dict)
        holder[key] = _inline(value.unwrap()) if is_inline else value
    elif isinstance(value, dict) and isinstance(holder[key], dict):
        for name, each in value.items():
            _merge(holder[key], find(name, holder[key]) or name, each)
    elif holder[key] != value:
        raise Refused(f"[expect] and the last turn's `expect` disagree about {key}. Mend one in the file")
