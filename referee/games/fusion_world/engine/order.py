"""The order of resolution: what happens by itself, and where a player decides.

A position's stack holds what is still to happen. Skills that trigger wait until a stage is on top.
"""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from referee.core import limits
from referee.core.engine.ledger import FoulPlay
from referee.core.engine.position import Decision
from referee.core.errors import BoardError
from referee.games.fusion_world import rules
from referee.games.fusion_world.engine import (
    actions,
    adjusting,
    battle,
    choices,
    record,
    skills,
    transfers,
    turn,
    unread,
)
from referee.games.fusion_world.engine.figures import FOR_THE_BATTLE
from referee.games.fusion_world.engine.moves import (
    Activate,
    Adjust,
    Attack,
    Awaken,
    Block,
    Charge,
    Combo,
    Concede,
    Move,
    Pass,
    Pay,
    Pick,
    Play,
    Resolve,
    Select,
    StartTurn,
    State,
    Unsaid,
)
from referee.games.fusion_world.engine.pieces import Unseen
from referee.games.fusion_world.engine.position import Position, Table
from referee.games.fusion_world.engine.settling import GameOver, concede
from referee.games.fusion_world.engine.tasks import Choice, Flip, Resolution, Transfer

Stage = Callable[[Table], None] | None
"""What the rules do at a stage. None where a player decides."""

TURN: dict[str, Stage] = {
    "start": None,
    "ready-and-draw": turn.ready_and_draw,
    "charge": None,
    "main": None,
    "end-of-turn-skills": turn.end_of_turn_skills,
    "effects-put-off": turn.effects_put_off,
    "expire": turn.expire,
    "pass-turn": turn.pass_turn,
}
BATTLE: dict[str, Stage] = {
    "attack-skills": battle.attack_skills,
    "block": None,
    "offense": None,
    "defense": None,
    "add-combos": battle.add_combos,
    "compare": battle.compare,
    "battle-ends": battle.battle_ends,
    "clear-up": battle.clear_up,
}
_STAGES: dict[str, Stage] = {
    **TURN,
    **BATTLE,
    "defeats": partial(battle.after_knockout, happened=True),
    "survives": partial(battle.after_knockout, happened=False),
}
_BEFORE_DAMAGE = tuple(BATTLE)[: tuple(BATTLE).index("battle-ends")]
_CHARGE_PHASE = ("ready-and-draw", "charge")

STEPS = ("main", "offense", "defense")
"""The decisions at which a player plays cards and activates skills."""
WITHIN_SKILLS = ("order", "pay", "pick", "option", "place", "arrange", "unread")
"""The decisions that come up while skills resolve."""


def decision(position: Position) -> Decision | None:
    if not position.stack:
        return None
    task = position.stack[0]
    if isinstance(task, str):
        if position.triggers:
            return Decision("order", (skills.next_triggers(position)[0].source.owner,))
        player = position.turn_player
        return Decision(task, (position.opponent(player) if task in ("block", "defense") else player,))
    if isinstance(task, Choice):
        return Decision("option" if task.kind == "option" else "pick", (task.player,))
    if isinstance(task, Transfer):
        kind, player = transfers.waits_for(task) or ("", "")
        return Decision(kind, (player,))
    offer = skills.on_offer(position)
    return Decision("unread" if offer.stage == "unread" else "pay", (offer.source.owner,))


def advance(table: Table, move: Move) -> None:
    position = table.position
    if (due := decision(position)) is None:
        raise FoulPlay(rules.GAME_OVER, position.turn_player, "the game has ended")
    with suppress(GameOver):
        if due.kind in WITHIN_SKILLS:
            _answer(table, due, move)
        else:
            _act(table, due, move)
        _run(table)


def _act(table: Table, due: Decision, move: Move) -> None:
    position, stage, player = table.position, due.kind, due.players[0]
    if isinstance(move, Concede):
        concede(table, move.player)
    if stage == "main" and not isinstance(move, State | Adjust):
        check_duty(position, move)
    if not isinstance(move, Pass | StartTurn | Adjust):
        unread.ask_about_table(position)
    match move:
        case StartTurn() if stage == "start":
            turn.start(table, move)
            skipped = () if move.charge_phase else _CHARGE_PHASE
            position.stack = tuple(each for each in position.stack[1:] if each not in skipped)
        case Pass() if stage != "start":
            if stage == "main":
                position.main_phase = position.copy()
            position.pop()
        case Charge() if stage == "charge":
            position.pop()
            turn.charge(table, player, move)
        case Attack() if stage == "main":
            position.push(*BATTLE)
            battle.declare(table, move)
        case Block() if stage == "block":
            position.pop()
            battle.block(table, player, move)
        case Play() if stage in STEPS:
            actions.play(table, player, move)
        case Activate() if stage in STEPS:
            actions.activate(table, player, move)
        case Awaken() if stage in STEPS:
            actions.awaken(table, player, move)
        case Combo() if stage in STEPS:
            actions.combo(table, player, move)
        case State() if stage != "start":
            record.begin(table, move.player, "a skill", rules.UNREAD)
            skills.state(table, move.source or Unseen(move.player, "hand"), move.effects)
        case Adjust() if stage != "start":
            adjusting.adjust(table, move)
        case _:
            raise _untimely(due)


def check_duty(position: Position, move: Move) -> None:
    obliged = battle.obliged(position)
    if obliged and not (isinstance(move, Attack) and move.card in obliged):
        message = f"{obliged[0]} must attack before {position.turn_player} does anything else"
        raise FoulPlay(rules.MUST_ATTACK, position.turn_player, message)


def _answer(table: Table, due: Decision, move: Move) -> None:
    position = table.position
    task = position.stack[0]
    match due.kind, move:
        case "order", Resolve(card) if card in skills.trigger_sources(position):
            skills.start_trigger(table, card)
        case "pay", Pay(pay):
            skills.accept(table, pay)
        case "pay", Pass():
            skills.decline(table)
        case "unread", State() if isinstance(task, Resolution):
            position.pop()
            skills.state(table, task.source, move.effects)
        case "pick" | "option", _ if isinstance(task, Choice):
            choices.answer(table, task, move)
        case "place", Select(word) if isinstance(task, Transfer) and word in task.places:
            position.stack = (task._replace(places=(word,)), *position.stack[1:])
        case "arrange", Pick(card) if isinstance(task, Transfer):
            position.stack = (transfers.arrange(table, task, card), *position.stack[1:])
        case "place" | "arrange", Unsaid() if isinstance(task, Transfer):
            position.pop()
            skills.carry(table, task)
        case _:
            raise _untimely(due)


def _untimely(due: Decision) -> FoulPlay:
    player = due.players[0]
    return FoulPlay(rules.TIMING, player, f'that is no move for {player} at the decision "{due.kind}"')


def _run(table: Table) -> None:
    """Play on to the next decision."""
    position = table.position
    while True:
        task = position.stack[0]
        if isinstance(task, str):
            if not _at_stage(table, task):
                return
        elif isinstance(task, Resolution) and task.stage in ("paying", "doing"):
            position.pop()
            skills.resume(table, task)
        elif isinstance(task, Transfer) and not transfers.waits_for(task):
            position.pop()
            (transfers.screen if task.screened < len(task.cards) else skills.carry)(table, task)
        elif isinstance(task, Flip):
            position.pop()
            actions.flip(table, task)
        else:
            return


def _at_stage(table: Table, stage: str) -> bool:
    """Do the next thing that needs no player. Returns whether there was one."""
    position = table.position
    if position.triggers and stage not in ("defeats", "survives"):
        _count_trigger(table)
        first, *others = skills.trigger_sources(position)
        if not others:
            skills.start_trigger(table, first)
        return not others
    if position.battle and position.battle.left and stage in _BEFORE_DAMAGE:
        battle.break_off(table, position.battle.left)
        position.stack = position.stack[position.stack.index("battle-ends") :]
    elif rule := _STAGES[stage]:
        position.pop()
        rule(table)
        if not position.stack:
            position.stack = tuple(TURN)
    elif stage == "main" and _has_battle_changes(position):
        position.push("battle-ends", "clear-up")  # Outside a battle, what lasts for one ends at once.
    else:
        position.chain = 0
        if stage in STEPS:
            position.phase = stage
        if position.battle:
            battle.show_powers(table)
        return False
    return True


def _has_battle_changes(position: Position) -> bool:
    modifiers = [each for some in position.modifiers.values() for each in some]
    modifiers += [rule.modifier for rule in position.lasting]
    waiting = any(moment == "end-of-battle" for moment, _ in position.delayed)
    return waiting or any(each.last == FOR_THE_BATTLE for each in modifiers)


def _count_trigger(table: Table) -> None:
    position = table.position
    position.chain += 1
    if position.chain > limits.TRIGGER_CHAIN + 3 * position.index.size:
        message = f"skills trigger each other more than {limits.TRIGGER_CHAIN} times, which is the limit"
        raise BoardError(table.at, message)
