"""What a card can do in a race, found by asking the engine about it on a table with nothing else in play."""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from referee.core.engine.ledger import FoulPlay
from referee.core.engine.piles import Pile
from referee.games.fusion_world.engine import actions, arithmetic, battle, figures
from referee.games.fusion_world.engine.conditions import failing, wrong_turn
from referee.games.fusion_world.engine.figures import Modifier, Status
from referee.games.fusion_world.engine.moves import Attack, Block, Combo
from referee.games.fusion_world.engine.pieces import Piece
from referee.games.fusion_world.engine.position import Battle, Position
from referee.games.fusion_world.engine.tasks import Context

Modifiers = tuple[Modifier, ...]


class Role(NamedTuple):
    attacks: bool
    """Whether it can attack the defender's Leader."""
    blocks: bool
    combos: bool


class Hit(NamedTuple):
    damage: int
    cards: int
    """How many cards it puts in the defender's hand."""


class EngineQueries:
    def __init__(self, position: Position) -> None:
        self._empty = empty = position.copy()
        empty.standing, empty.modifiers, empty.rested, empty.battle = {}, {}, frozenset(), None
        self.in_play, self.can_combo = cache(self._in_play), cache(self._can_combo)
        self.awakens_with = cache(self._awakens_with)

    def _in_play(self, piece: Piece, modifiers: Modifiers = (), rested: bool = False) -> Role:
        position = self._empty.copy()
        owner = position.players[piece.owner]
        if piece.kind == "leader":
            owner.leader = piece
        else:
            owner.battle = (piece,)
        position.modifiers, position.rested = {piece: modifiers}, frozenset([piece] * rested)
        target = position.players[position.opponent(position.turn_player)].leader
        assert target
        attacks = _is_legal(battle.check_attack, position, Attack(piece, target))
        position.battle = Battle(target, target)
        blocks = _is_legal(battle.check_block, position, piece.owner, Block(piece))
        return Role(attacks, blocks, _is_legal(actions.check_combo, position, piece.owner, Combo(piece)))

    def _can_combo(self, piece: Piece) -> bool:
        """From the hand."""
        position = self._empty.copy()
        owner = position.players[piece.owner]
        owner.hand, owner.battle = Pile((piece,)), ()
        position.battle = Battle(piece, piece)
        return _is_legal(actions.check_combo, position, piece.owner, Combo(piece))

    def _awakens_with(self, leader: Piece, life: int, surely: bool) -> bool:
        """Whether a Leader could awaken with this much life, or is sure to be able to."""
        position = self._empty.copy()
        position.players[leader.owner].life = life
        if leader.awakened or not leader.skills("awaken"):
            return False
        skill = leader.skills("awaken")[0][1]
        tests = [test for test in skill.conditions if (test.count, test.whose) == ("life", "you")]
        is_doubtful = tests != skill.conditions or skill.pay or skill.energy
        if wrong_turn(position, skill, leader) or (surely and is_doubtful):
            return False
        return bool(skill.pay) or not failing(position, tests, Context(leader))


def power(piece: Piece, modifiers: Modifiers) -> int:
    return figures.power(Status(piece, modifiers)).exact()


def hit(piece: Piece, modifiers: Modifiers) -> Hit:
    status = Status(piece, modifiers)
    damage = sum(amount for _, amount, _ in arithmetic.damage_of(status))
    return Hit(damage, damage if arithmetic.life_goes_to(status) == "hand" else 0)


def _is_legal(check: Callable[..., None], *arguments: object) -> bool:
    try:
        check(*arguments)
    except FoulPlay:
        return False
    return True
