"""Write the board as it stands after its last turn."""

import os
from collections.abc import Collection
from pathlib import Path
from typing import Any

from referee.core import limits
from referee.core.boards.board import Board
from referee.core.engine.position import AnyTable
from referee.core.names import inline_toml, toml_key

_LINE = 100


def next_board(board: Board, table: AnyTable, folder: Path) -> str:
    """The TOML of a board, to be kept in `folder`, that resumes from the table's position."""
    with board.located():
        return board_toml(head_of(board, folder) | board.game.save(board.spec, table))


def head_of(board: Board, folder: Path) -> dict[str, Any]:
    """The keys that keep a board's cards and house rules, the caller's too, for a file in `folder`."""
    head: dict[str, Any] = {"game": board.game.id, "format": limits.FORMAT}
    if board.spec.title:
        head["title"] = board.spec.title
    if board.libraries:
        head["libraries"] = [relative_path(path, folder) for path in board.libraries]
    own = {"rulings": dict(board.readings), "cards": board.spec.cards}
    return head | {key: value for key, value in own.items() if value}


def board_toml(data: dict[str, Any]) -> str:
    """A board laid out as people type one: a table for each player, card and turn, with values inline."""
    players = list(data.get("players", ()))
    sections = [pairs_toml({key: value for key, value in data.items() if not _is_section(key, value)})]
    for key, value in data.items():
        if not _is_section(key, value):
            continue
        if key in ("players", "cards"):
            sections += [f"[{toml_key(key, name)}]\n{pairs_toml(table)}" for name, table in value.items()]
        elif key == "turn":
            sections += [f"[[turn]]\n{pairs_toml(table, players)}" for table in value]
        else:
            sections.append(f"[{toml_key(key)}]\n{pairs_toml(value)}")
    return "\n".join(sections)


def _is_section(key: str, value: Any) -> bool:
    return key == "turn" or isinstance(value, dict)


def pairs_toml(table: dict[str, Any], players: Collection[str] = (), *at: str) -> str:
    """A line for each key, and for each of `players` under a key: `play.Ann = ...`."""
    text = ""
    for key, value in table.items():
        if isinstance(value, dict) and value and not at and all(name in players for name in value):
            text += pairs_toml(value, (), key)
            continue
        line = f"{toml_key(*at, key)} = {inline_toml(value)}\n"
        if len(line) > _LINE and isinstance(value, list):
            entries = "".join(f"  {inline_toml(each)},\n" for each in value)
            line = f"{toml_key(*at, key)} = [\n{entries}]\n"
        text += line
    return text


def relative_path(path: Path, folder: Path) -> str:
    try:
        return Path(os.path.relpath(path.resolve(), folder.resolve())).as_posix()
    except ValueError:  # Another drive, on Windows.
        return path.resolve().as_posix()
