"""A board's `attack` as moves: the attack, the block, and the two steps."""

from collections.abc import Iterator
from functools import partial

from referee.core.engine.ledger import FoulPlay
from referee.core.errors import Key, Missing
from referee.games.fusion_world import rules
from referee.games.fusion_world.engine import battle, figures
from referee.games.fusion_world.engine.moves import PASS, Attack, Block, Move
from referee.games.fusion_world.engine.pieces import Piece
from referee.games.fusion_world.engine.position import Table
from referee.games.fusion_world.schema.board import Action
from referee.games.fusion_world.script import actions
from referee.games.fusion_world.script.answers import Answers
from referee.games.fusion_world.script.references import word_for

_AFTER_DAMAGE = ("ko", "defeats", "hits", "damaged", "moved", "leaving")


def battle_moves(table: Table, action: Action, at: Key) -> Iterator[Move]:
    """The attack's own picks serve all but the moves of the two steps."""
    player, answers = table.position.turn_player, Answers(table, action, at)
    table.at = at
    attack = _attack(table, action, at)
    answers.mover, answers.sequel = attack.card, partial(_after_attack, action)
    _allow_for_triggers(table, answers, attack.card, attack.target)
    yield from answers.after(table, attack)
    yield from _after_attack(action, table, answers)
    answers.finish(table, player)


def _after_attack(action: Action, table: Table, answers: Answers) -> Iterator[Move]:
    """What is left of the battle, from whichever stage it has reached."""
    yield from answers.stated_effect(table, table.position.turn_player)
    if _is_at(table, "block"):
        yield from answers.after(table, _block(table, action, answers))
    elif action.blocker:
        answers.picks.cut_short = True
        _not_played(table, f"the block by {action.blocker[0]}")
    for step in ("offense", "defense"):
        yield from step_moves(table, action, step, answers)


def step_moves(table: Table, action: Action, step: str, answers: Answers) -> Iterator[Move]:
    """The Offense or the Defense Step, to its end."""
    player = table.position.turn_player
    player = player if step == "offense" else table.position.opponent(player)
    for place, given in enumerate(getattr(action, step)):
        if _is_at(table, step):
            yield from actions.moves_of(table, player, given, (*answers.at, step, place))
        else:
            _not_played(
                table, given.combo or given.use or given.play or ("Awaken" if given.awaken else "an effect")
            )
    if _is_at(table, step):
        yield from answers.after(table, PASS)


def _is_at(table: Table, stage: str) -> bool:
    return table.position.stack[:1] == (stage,)


def _not_played(table: Table, what: str) -> None:
    ended = (step for step in reversed(table.ledger.steps) if step.rule is rules.BATTLE_ENDS)
    if table.position.stack and (step := next(ended, None)):
        step.skip(what, "the battle is over")


def _attack(table: Table, action: Action, at: Key) -> Attack:
    assert action.attack is not None
    position, you = table.position, table.position.turn_player
    defender = position.players[position.opponent(you)]
    attacker = actions.in_play(
        table,
        you,
        action.attack,
        (*at, "attack"),
        lambda c: c not in position.rested,
        lambda c: c.kind != "extra",
    )
    battle.check_attacker(position, attacker)

    def is_open(piece: Piece) -> bool:
        return (
            piece.kind == "leader" or piece in position.rested or battle.may_attack_active(position, attacker)
        )

    if action.target is None and (others := [piece for piece in defender.battle if is_open(piece)]):
        words = dict.fromkeys(["leader", *(word_for(position, piece, you, others) for piece in others)])
        raise Missing((*at, "target"), "say what is attacked", options=list(words))
    return Attack(
        attacker, actions.in_play(table, defender.name, action.target or "leader", (*at, "target"), is_open)
    )


def _block(table: Table, action: Action, answers: Answers) -> Move:
    if not action.blocker:
        return PASS
    position = table.position
    defender = position.opponent(position.turn_player)
    if len(action.blocker) > 1:
        raise FoulPlay(rules.BLOCKER, defender, f"{defender} blocks twice in one battle")
    blocker = actions.in_play(
        table,
        defender,
        action.blocker[0],
        (*answers.at, "blocker"),
        lambda each: each not in position.rested and not position.foe(each),
        lambda each: figures.has(position.status(each), "blocker"),
    )
    _allow_for_triggers(table, answers, blocker)
    return Block(blocker)


def _allow_for_triggers(table: Table, answers: Answers, *fighters: Piece) -> None:
    """An attack's picks may be for a skill that hangs on how the battle ends."""
    if answers.picks.left:
        answers.picks.hanging += tuple(
            (piece, skill)
            for piece in table.position.in_play
            for when in _AFTER_DAMAGE
            for _, skill in piece.skills(when)
            if skill.of or piece in fighters or when == "damaged"
        )
