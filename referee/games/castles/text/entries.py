"""A line at the prompt, as a `[[turn]]`: a new one, or the last with more in it."""

import re
from collections.abc import Iterable
from typing import Any

from pydantic import ValidationError

from referee.core.files.library import Library
from referee.core.names import find
from referee.core.prompt.table_talk import says
from referee.core.text.errors import Disputed, Refused, Repeated
from referee.core.text.reader import Reader
from referee.core.text.words import Data, Entry
from referee.games.castles.engine.pieces import CHAMPION, Piece
from referee.games.castles.engine.position import Player, Table
from referee.games.castles.schema.board import Named
from referee.games.castles.schema.cards import Card
from referee.games.castles.text.adjustments import read_adjustment
from referee.games.castles.text.turns import TurnReader
from referee.games.castles.text.typed import Known, Typed

EXAMPLE = "ann knight to champion; bo passes"
_ONE_HIT = re.compile(
    r"(?i)(?:and |then |the )*(\w+)(?:'s \w+)? (?:attacks|hits|strikes)\b(?!.* (?:and|again)\b)[\w' ]*[.!]?"
)
_ANOTHER = re.compile(r"(?i)pass|again|another|once more")
"""Words that ask for a further combat."""


def read_turn(text: str, table: Table, last: Data | None) -> Entry:
    """A line adds to the open turn. Combat follows a line of both players, or one that asks for it."""
    position = table.position
    known = {name: _known(player) for name, player in position.players.items()}
    bare = says("P 's A", text, known) or says("A", text)
    if bare and find(bare["A"], [name for each in known.values() for name in each.fielded]):
        raise Disputed(f"say what {bare['A']} does, or who invokes another")
    has_just_fought = last and "play" in last and not last.keys() & {"combat", "targets"}
    if has_just_fought and _ONE_HIT.fullmatch(text) and says("R for N damage|dmg? .|!*", text):
        raise Disputed(
            "that may be the combat that followed the last line. For the next one, type: fight again"
        )
    typed = TurnReader(known, table.cards, position.layout.links or ()).read(text)
    turn = _open_turn(last)
    if not turn and (added := _after_combat(text, typed, last)):
        return added
    continues, play = bool(turn), dict(turn.pop("play", {}))
    answered = any(position.players[name].enemy.name in play for name in typed.passed)
    for name, actions in typed.play.items():
        actions = _with_champion(actions, position.players[name], table.cards)
        if continues and position.attacker and position.players[name].has_invoked:
            actions = [_as_table(action) | {"during": "enemy-phase"} for action in actions]
        play[name] = [*play.get(name, ()), *actions]
    turn.pop("combat", None)
    turn |= {key: value for key, value in (("play", play), *_other_keys(typed, turn)) if value}
    fights = typed.fights or bool(typed.declare) or answered or len(typed.play) == 2
    if typed.draws and not fights:
        raise Refused("cards are drawn after combat. Type `fight`, and then the draws")
    if not (turn or fights):
        raise Refused(f"say what happens, as in: {EXAMPLE}")
    is_implied = fights and (not typed.fights or bool(typed.targets or typed.declare))
    return Entry(turn if is_implied else turn | {"combat": fights}, continues)


def check_not_said(line: str, last: str) -> None:
    """`bo attacks`, after `ann attacks`, is the other half of one combat."""
    new, old = _ONE_HIT.fullmatch(line), _ONE_HIT.fullmatch(last)
    if new and old and new[1].casefold() != old[1].casefold():
        raise Repeated("both champions hit at once, so that is counted. For the next combat, type: fight")


def adjust(player: str, text: str, table: Table, last: Data | None) -> Entry:
    changes = read_adjustment(text, _known(table.position.players[player]).fielded)
    turn, continues = _open_turn(last), True
    if turn or last is None or any(change.keys() & {"attack", "defence"} for change in changes):
        plays = sum(_copies(action) for actions in turn.get("play", {}).values() for action in actions)
        timing: Data = {"after": plays}
        turn, continues = turn | {"combat": False}, bool(turn)
    else:
        turn, timing = dict(last), {"at_end": True}
    adjust = turn.get("adjust", {})
    turn["adjust"] = adjust | {player: [*adjust.get(player, ()), *(change | timing for change in changes)]}
    return Entry(turn, continues)


def _known(player: Player) -> Known:
    def called(pieces: Iterable[Piece | None]) -> list[str]:
        return [name for piece in pieces if piece for name in (piece.id, piece.card.name) if name]

    supports = called(player.units)
    return Known(called(player.fielded()), set(called(player.cards())), called([player.champion]), supports)


def _open_turn(last: Data | None) -> Data:
    return dict(last) if last and last.get("combat") is False else {}


def _after_combat(text: str, typed: Typed, last: Data | None) -> Entry | None:
    """What is said of a turn that has been fought starts no other."""
    if typed.play or typed.targets or typed.declare or typed.attacker or not (typed.fights or typed.draws):
        return None
    if last and typed.draws and not typed.draws.keys() & last.get("draws", {}):
        return Entry(last | {"draws": last.get("draws", {}) | typed.draws}, continues=True)
    has_followed = last and (len(last.get("play", ())) == 2 or last.keys() & {"targets", "declare"})
    if last and "combat" not in last and has_followed and not _ANOTHER.search(text):
        return Entry(last | {"combat": True}, continues=True, is_restated=True)
    if Reader(text).sees("next", "end"):
        raise Refused("no turn is open. For one in which nobody invokes, type: fight")
    return None


def _with_champion(actions: list[Any], player: Player, cards: Library[Card]) -> list[Any]:
    """A lone unit with no power has nothing to do as a support, so it takes an empty champion zone."""
    tables = [_as_table(action) for action in actions]
    copies = {n: _named(each["invoke"]) for n, each in enumerate(tables) if each.keys() == {"invoke"}}
    found = {
        n: copy.figures or (entry.card if (entry := cards.find(copy.card or "")) else None)
        for n, copy in copies.items()
    }
    units = [
        n for n, card in found.items() if card and card.attack and not card.powers and copies[n].copies == 1
    ]
    if (
        player.champion
        or len(units) != 1
        or any(each.get("to") == CHAMPION or "move" in each for each in tables)
    ):
        return actions
    return [tables[n] | {"to": CHAMPION} if n in units else action for n, action in enumerate(actions)]


def _other_keys(typed: Typed, turn: Data) -> Iterable[tuple[str, Any]]:
    """What the other player has said in an earlier line stands."""
    yield "attacker", typed.attacker
    yield from ((key, turn.get(key, {}) | getattr(typed, key)) for key in ("declare", "targets", "draws"))


def _as_table(action: Any) -> Data:
    return action if isinstance(action, dict) else {"invoke": action}


def _named(card: Any) -> Named:
    try:
        return Named.model_validate(card)
    except ValidationError as error:
        raise Refused(error.errors()[0]["msg"].removeprefix("Value error, ")) from None


def _copies(action: Any) -> int:
    card = _as_table(action).get("invoke")
    return _named(card).copies if card else 1
