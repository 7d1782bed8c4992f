"""A line of moves as the data of `[[turn]]` tables, which play it again."""

from collections.abc import Iterable
from typing import Any

from referee.core.schema.model import as_data
from referee.games.fusion_world.engine import order, transfers
from referee.games.fusion_world.engine.moves import (
    Activate,
    Attack,
    Awaken,
    Block,
    Charge,
    Combo,
    Move,
    Pass,
    Pay,
    Payment,
    Pick,
    Play,
    Resolve,
    Select,
    StartTurn,
    State,
)
from referee.games.fusion_world.engine.picks import Chooser
from referee.games.fusion_world.engine.pieces import Piece, Unseen
from referee.games.fusion_world.engine.position import Table
from referee.games.fusion_world.engine.tasks import Choice, Transfer
from referee.games.fusion_world.schema.naming import UNKNOWN
from referee.games.fusion_world.script.references import word_for

Data = dict[str, Any]


def turns_of(table: Table, moves: Iterable[Move]) -> list[Data]:
    """A table for each turn that the moves touch. The given table stays as it was.

    Where they start within a battle, the first action has only the keys that they add to its attack.
    """
    writer = _Writer(table.copy())
    for move in moves:
        writer.write(move)
        order.advance(writer.table, move)
    return [_tidy(turn) for turn in writer.turns]


def actions_of(table: Table, moves: Iterable[Move]) -> list[Data]:
    """The `[[turn.action]]` tables for moves within one turn."""
    return [action for turn in turns_of(table, moves) for action in turn.get("action", [])]


class _Writer:
    def __init__(self, table: Table) -> None:
        self.table, self.position = table, table.position
        self.turns: list[Data] = []
        self.attack: Data = {}
        self.entry: Data = {}
        """The table that takes the picks."""
        if self.position.stack[:1] != ("start",):
            self.turns.append({"player": self.position.turn_player, "action": [self.attack]})
            self.entry = self.attack

    def write(self, move: Move) -> None:
        due = order.decision(self.position)
        assert due, "the game is over"
        kind, you = due.kind, due.players[0]
        if kind in order.WITHIN_SKILLS:
            self._answer(kind, you, move)
        elif isinstance(move, StartTurn):
            self.entry = {}
            self.turns.append({"player": you, "action": []})
            if move.number:
                self.turns[-1]["number"] = move.number
            if move.charge_phase and not self.position.clock:
                self.turns[-1]["phase"] = "charge"
        elif isinstance(move, Charge):
            self.turns[-1]["charge"] = self._held(move.card)
        elif kind == "main" and isinstance(move, Pass):
            self.entry = self.turns[-1]["end"] = {}
        elif isinstance(move, Pass | Block):
            self.entry = self.attack if kind != "charge" else {}
            if isinstance(move, Block):
                self.attack["blocker"] = self._in_play(move.card, you)
        else:
            self.entry = self._action(you, move)
            if isinstance(move, Attack):
                self.attack = self.entry
            listed = self.turns[-1]["action"] if kind == "main" else self.attack.setdefault(kind, [])
            listed.append(self.entry)

    def _held(self, piece: Piece) -> str:
        return word_for(self.position, piece, piece.owner, self.position.players[piece.owner].hand.known)

    def _in_play(self, piece: Piece, you: str) -> str:
        if piece.kind == "leader":
            return "leader"
        return word_for(self.position, piece, you, self.position.players[piece.owner].battle)

    def _action(self, you: str, move: Move) -> Data:
        battle = self.position.players[you].battle
        match move:
            case Attack(card, target):
                return {"attack": self._in_play(card, you), "target": self._in_play(target, you)}
            case Combo(card) if card in battle:
                return {"combo": self._in_play(card, you), "from": "battle"}
            case Combo(card) if card.key == UNKNOWN:
                return {"combo": UNKNOWN, "power": card.card.combo}
            case Combo(card):
                return {"combo": self._held(card)}
            case Play(card, _, pay) if card.stays:
                return {"play": self._held(card), **_paid(pay)}
            case Play(card, skill, pay):
                return {"use": self._held(card), **self._which(card, skill), **_paid(pay)}
            case Activate(card, skill, pay):
                return {"use": self._in_play(card, you), **self._which(card, skill), **_paid(pay)}
            case Awaken(pay):
                return {"awaken": True, **_paid(pay)}
            case State(_, effects):
                return {"effect": as_data(list(effects))}
        raise ValueError(f"{move} is not among the moves that the rules list")

    def _which(self, card: Piece, skill: int) -> Data:
        return (
            {"skill": skill + 1} if len(card.skills("battle" if self.position.battle else "main")) > 1 else {}
        )

    def _answer(self, kind: str, you: str, move: Move) -> None:
        position = self.position
        if isinstance(move, Resolve):
            sources = [each.source for each in position.triggers]
            self.entry.setdefault("order", []).append(word_for(position, move.card, you, sources))
        elif isinstance(move, State):
            self.entry["effect"] = as_data(list(move.effects)) or "none"
        else:
            self.entry.setdefault("choose", []).append(self._pick(you, move))
            if isinstance(move, Pay):
                self.entry["choose"] += ["marker"] * dict(move.pay).get("markers", 0)

    def _pick(self, you: str, move: Move) -> str:
        task = self.position.stack[0]
        match move:
            case Pay():
                return "pay"
            case Select(word):
                return word.removeprefix("deck-")
            case Pick(Unseen() as card) if isinstance(task, Choice) and (
                task.kind == "amount" or card.area == "energy"
            ):
                return card.area
            case Pick(card):
                among = (
                    transfers.to_arrange(task)
                    if isinstance(task, Transfer)
                    else Chooser(self.table).possible()
                )
                return word_for(self.position, card, you, among)
        return "none"


def _paid(pay: Payment) -> Data:
    return {"pay": dict(pay)} if pay else {}


def _tidy(table: Data) -> Data:
    """Without what says nothing: empty tables, and a "none" after the last pick."""
    tidy = {}
    for key, value in table.items():
        if key in ("action", "offense", "defense"):
            value = [entry for each in value if (entry := _tidy(each))]
        elif key == "end":
            value = _tidy(value)
        elif key == "choose":
            while value[-1:] == ["none"]:
                value = value[:-1]
        if value:
            tidy[key] = value
    return tidy
