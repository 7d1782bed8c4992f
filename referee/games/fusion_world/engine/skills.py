"""A skill from its trigger or activation, through its cost and its picks, to its last effect."""

from referee.core.engine.ledger import FoulPlay
from referee.core.errors import Missing
from referee.core.rules import Rule
from referee.games.fusion_world import rules
from referee.games.fusion_world.engine import costs, record, transfers, unread
from referee.games.fusion_world.engine.conditions import failing, wrong_origin, wrong_turn
from referee.games.fusion_world.engine.doubts import Doubt, Objection
from referee.games.fusion_world.engine.effects import Doing
from referee.games.fusion_world.engine.moves import Payment
from referee.games.fusion_world.engine.pieces import Piece, Unseen
from referee.games.fusion_world.engine.position import Position, Table
from referee.games.fusion_world.engine.settling import settle
from referee.games.fusion_world.engine.tasks import Choice, Context, Rescue, Resolution, Transfer
from referee.games.fusion_world.schema.effects import Effect
from referee.games.fusion_world.schema.skills import Skill
from referee.games.fusion_world.schema.terms import TIMINGS


def next_triggers(position: Position) -> list[Resolution]:
    """The triggers of the player who resolves theirs now: the turn player, while any are left."""
    own = [each for each in position.triggers if each.source.owner == position.turn_player]
    return own or list(position.triggers)


def trigger_sources(position: Position) -> list[Piece]:
    """The cards among which that player decides. A trigger that will do nothing is not worth a decision."""
    triggers = next_triggers(position)
    if len(triggers) > 1 and (idle := next((each for each in triggers if _lapses(position, each)), None)):
        return [idle.source]
    return list(dict.fromkeys(each.source for each in triggers))


def start_trigger(table: Table, source: Piece) -> None:
    position = table.position
    own = [n for n, each in enumerate(position.triggers) if each.source is source]
    index = next((n for n in own if _lapses(position, position.triggers[n])), own[0])
    trigger = position.triggers[index]
    position.triggers = position.triggers[:index] + position.triggers[index + 1 :]
    skill, event = trigger.skill, trigger.trigger
    if skill is None or event is None:
        record.begin(table, source.owner, f"{trigger.name}, as put off", rules.SKILL)
        position.push(trigger._replace(stage="doing"))
        return
    # A comboed card's own bonus reads best under the combo itself.
    if event.kind != "combo" or event.cause.kind == "skill":
        record.begin(table, source.owner, f"{source}, {TIMINGS[event.kind]}", rules.SKILL)
    if reason := _lapses(position, trigger):
        _pass_over(table, skill, reason)
    elif skill.pay or skill.energy:
        position.push(trigger._replace(stage="offered"))
    else:
        activate(table, trigger)


def _lapses(position: Position, trigger: Resolution) -> str:
    if trigger.skill is None or trigger.trigger is None:
        return ""
    if trigger.skill.once and (trigger.source, trigger.number) in position.used:
        return "once per turn"
    return wrong_origin(trigger.skill, trigger.trigger) or wrong_turn(position, trigger.skill, trigger.source)


def _pass_over(table: Table, skill: Skill, reason: str) -> None:
    amount = skill.do[0].power or skill.do[0].combo if skill.do else 0
    record.skip(table, "its skill", reason, rules.ONCE if skill.once else rules.TIMING, amount)


def decline(table: Table) -> None:
    """The cost on offer is not paid."""
    task = table.position.pop()
    if isinstance(task, Rescue):
        record.skip(table, f"keeping {task.card} in play", _NOT_PAID, rules.INSTEAD)
        if task.skills[1:]:
            table.position.push(task._replace(skills=task.skills[1:]))
    else:
        assert isinstance(task, Resolution) and task.skill
        _pass_over(table, task.skill, _NOT_PAID)


_NOT_PAID = 'its cost is optional, and choose has no "pay"'


def on_offer(position: Position) -> Resolution:
    """The skill that a "pay" decision is about."""
    task = position.stack[0]
    if isinstance(task, Rescue):
        holder, number = task.skills[0]
        context = Context(holder, (position.status(task.card),))
        return Resolution(context, "offered", holder.face.skills[number], number)
    assert isinstance(task, Resolution)
    return task


def accept(table: Table, asked: Payment) -> None:
    """Pay the cost on offer."""
    position = table.position
    resolution, task = on_offer(position), position.pop()
    if isinstance(task, Rescue):
        transfer = position.pop()
        assert isinstance(transfer, Transfer)
        position.push(transfers.spare(transfer, task.card))
        record.note(
            table, f"{task.card.full_name} stays in play instead, by the skill of {resolution.source}"
        )
    if resolution.doubt:
        table.ledger.unchecked(rules.CONDITION, *resolution.doubt.key)
    activate(table, resolution._replace(doubt=None), asked)


def activate(table: Table, resolution: Resolution, asked: Payment = ()) -> None:
    """Pay a skill's energy, and put the rest of it on the stack."""
    position, source, skill = table.position, resolution.source, resolution.skill
    assert skill
    table.ledger.exercise(source.card)
    if skill.unread and position.phase == "end":
        leave_open(table, unread.question(source, skill), "the referee cannot read it", rules.UNREAD)
        return
    if skill.once and (skill.unread or skill.pay or skill.energy or not resolution.trigger):
        position.used |= {(source, resolution.number)}
    if skill.unread:
        position.push(resolution._replace(stage="unread"))
        return
    if skill.energy:
        price = costs.Price(skill.energy, skill.specified)
        markers = costs.pay(table, position.players[source.owner], price, asked, f"the skill of {source}")
        costs.note_markers(position, source, markers)
    position.push(resolution._replace(stage="paying", effects=tuple(skill.pay)))


def state(table: Table, source: Piece, effects: tuple[Effect, ...]) -> None:
    record.note(table, "stated by the players" + ("" if effects else ": no effect"))
    table.position.push(Resolution(Context(source), "doing", effects=effects, by_hand=True))


def leave_open(table: Table, doubt: Doubt, reason: str, rule: Rule) -> None:
    """In the End Phase, a skill that cannot be judged need not be, unless another turn follows."""
    table.ledger.unchecked(rule, *doubt.key)
    record.skip(table, "its skill", reason, rule)
    table.position.blocked_by = table.position.blocked_by or doubt


def resume(table: Table, resolution: Resolution) -> None:
    """Take the skill that was on top of the stack one effect further."""
    position = table.position
    if resolution.stage == "paying" and not resolution.effects:
        _test_conditions(table, resolution)
        return
    if not resolution.effects:
        return
    effect, rest = resolution.effects[0], resolution.effects[1:]
    is_due = resolution.delayed and effect.at
    objection = "" if is_due else failing(position, effect.conditions, resolution.context)
    if effect.otherwise and objection:
        if isinstance(objection, Doubt):
            raise objection.missing()
        record.skip(table, "the first of two effects", objection, rules.CONDITION, effect.power)
        position.push(resolution._replace(effects=(*effect.otherwise, *rest)))
    elif objection and isinstance(objection, str):
        if resolution.stage == "paying":
            position.push(resolution)
            raise Doing(table, effect).unpaid(objection)
        _stop(table, resolution, objection)
    else:
        doubt = resolution.doubt or (objection if isinstance(objection, Doubt) else None)
        position.push(resolution._replace(effects=rest, doubt=doubt))
        _start(table, effect, doubt)


def _start(table: Table, effect: Effect, doubt: Doubt | None) -> None:
    position = table.position
    under = position.stack[1:]
    try:
        Doing(table, effect).start()
    except Missing as error:
        if not (doubt and position.phase == "end" and error.key == doubt.key):
            raise
        position.stack = under
        leave_open(table, doubt, "it cannot be told whether the condition holds", rules.CONDITION)
    settle_if_done(table)


def settle_if_done(table: Table) -> None:
    """An effect is over once its choices and transfers have left the stack."""
    if not isinstance(table.position.stack[0], Choice | Transfer):
        settle(table)


def _test_conditions(table: Table, resolution: Resolution) -> None:
    position, source, skill = table.position, resolution.source, resolution.skill
    assert skill
    objection: Objection = resolution.tested or ""
    if resolution.tested is None and "leaving" not in skill.when:
        objection = failing(position, skill.conditions, resolution.context)
    resolution = resolution._replace(stage="doing", effects=tuple(skill.do))
    if objection and isinstance(objection, str):
        if "awaken" in skill.when:
            raise FoulPlay(rules.AWAKEN, source.owner, f"{source} cannot awaken: {objection}")
        if not resolution.trigger and table.readings.chosen.get(rules.IDLE_SKILL.id) == "no":
            raise FoulPlay(rules.CONDITION, source.owner, f"{source} cannot use its skill: {objection}")
        _stop(table, resolution, objection)
        return
    table.ledger.exercise(skill)
    if skill.once and position.is_in_play(source):
        position.used |= {(source, resolution.number)}
    if isinstance(objection, Doubt):
        if resolution.trigger:
            resolution = resolution._replace(doubt=resolution.doubt or objection)
        else:
            table.ledger.unchecked(rules.CONDITION, *objection.key)
    position.push(resolution)


def _stop(table: Table, resolution: Resolution, reason: str) -> None:
    effects = resolution.effects
    amount = effects[0].power or effects[0].combo if effects else 0
    rule = rules.NO_CHOICE if any(effect.choose for effect in effects) else rules.CONDITION
    record.skip(table, resolution.name if amount else "the rest of the skill", reason, rule, amount)


def carry(table: Table, transfer: Transfer) -> None:
    """Finish the transfer that was on top of the stack, and tell its skill."""
    position = table.position
    went = transfers.finish(table, transfer)
    if transfer.counts:
        index, resolution = next((n, t) for n, t in enumerate(position.stack) if isinstance(t, Resolution))
        if resolution.stage == "paying" and len(went) < transfer.counts:
            message = f"{resolution.source.owner} cannot pay for the skill of {resolution.name}"
            raise FoulPlay(rules.SKILL_COST, resolution.source.owner, message)
        area = transfer.places[0].partition("-")[0]
        chosen = tuple(
            each._replace(piece=each.piece.moved_to(area)) if isinstance(each.piece, Unseen) else each
            for each in resolution.context.chosen
        )
        told = resolution._replace(context=Context(resolution.source, chosen, len(went)))
        position.stack = (*position.stack[:index], told, *position.stack[index + 1 :])
    if transfer.cause.kind == "battle":
        position.push("defeats" if went else "survives")
    else:
        settle_if_done(table)
