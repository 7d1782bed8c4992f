"""Skills that are activated, and skills that trigger."""

from referee.core import limits
from referee.core.errors import BoardError
from referee.core.names import fold
from referee.core.rules import Rule
from referee.games.fusion_world import costs, rules, unread
from referee.games.fusion_world.conditions import unmet, wrong_turn
from referee.games.fusion_world.effects import Resolution
from referee.games.fusion_world.picks import named
from referee.games.fusion_world.schema.skills import Skill
from referee.games.fusion_world.state import Doubt, Piece, State, Trigger, foul
from referee.games.fusion_world.wording import PLACES, TIMINGS


def activate(state: State, source: Piece, number: int, skill: Skill) -> None:
    """Pay for a skill that a player has declared, and carry it out."""
    seat = source.owner
    if skill.once and number in source.used:
        raise foul(rules.ONCE, seat, f"{source} has already used this skill this turn")
    source.used.add(number)
    if skill.unread:
        _as_stated(state, source, skill)
        return
    resolution = _paid(state, source, skill)
    objection = unmet(state, skill.conditions, source, resolution.chosen)
    if objection and isinstance(objection, str):
        if "awaken" in skill.when:
            raise foul(rules.AWAKEN, seat, f"{source} cannot awaken: {objection}")
        if state.table.readings[rules.IDLE_SKILL] == "no":
            raise foul(rules.CONDITION, seat, f"{source} cannot use its skill: {objection}")
    if resolution.passes(objection, skill.do):
        resolution.vouch()
        resolution.run(skill.do)


def _paid(state: State, source: Piece, skill: Skill) -> Resolution:
    resolution = Resolution(state, source)
    if skill.energy:
        what = f"the skill of {source}"
        source.markers_paid = costs.pay(state, source.owner, skill.energy, skill.specified, what)
    resolution.pay(skill.pay, skill.do)
    return resolution


def _as_stated(state: State, source: Piece, skill: Skill) -> None:
    by_move = source is state.mover
    if not (by_move and state.move and state.move.effect is not None):
        raise unread.question(source, skill, state.at, by_move).error()
    state_effect(state, source)


def state_effect(state: State, source: Piece) -> None:
    """Carry out the move's `effect`. It answers for all of its card's unread skills, once."""
    assert state.move
    if not state.effect_stated:
        state.effect_stated = True
        state.step.note("stated by the players" + ("" if state.move.effect else ": no effect"))
        Resolution(state, source, by_hand=True).run(state.move.effect or [])


def resolve_triggers(state: State, order: list[str], last_word: bool = False) -> None:
    """Resolve what has triggered, the turn player's first.

    With `last_word`, nothing follows on the board, so a skill that cannot be judged is only noted.
    """
    allowed = len(state.pending) + limits.TRIGGER_CHAIN
    while state.pending:
        if not allowed:
            message = f"skills trigger each other more than {limits.TRIGGER_CHAIN} times, which is the limit"
            raise BoardError(state.at, message)
        allowed -= 1
        trigger = min(state.pending, key=lambda each: _rank(state, each.source, order))
        state.pending.remove(trigger)
        _resolve(state, trigger, last_word)


def _rank(state: State, source: Piece, order: list[str]) -> tuple[bool, int]:
    places = (index for index, word in enumerate(order) if named(state, word, [source], source.owner))
    return source.owner is not state.player, next(places, len(order))


def _resolve(state: State, trigger: Trigger, last_word: bool) -> None:
    source, number, skill, event, origin = trigger
    # A comboed card's own bonus reads best under the combo itself.
    if event != "combo":
        state.begin(source.owner, f"{source}, {TIMINGS[event]}", rules.SKILL)
    objection = wrong_turn(state, skill, source)
    if event == "combo" and skill.areas and origin not in skill.areas:
        objection = f"only from {PLACES[skill.areas[0]]}"
    if skill.once and number in source.used:
        objection = "once per turn"
    if not objection and (skill.pay or skill.energy) and not _agrees_to_pay(state):
        objection = 'its cost is optional, and choose has no "pay"'
    if objection:
        amount = skill.do[0].power or skill.do[0].combo if skill.do else 0
        state.step.skip("its skill", objection, amount, rules.ONCE if skill.once else rules.TIMING)
        return
    if skill.unread and last_word:
        state.ledger.unchecked(rules.UNREAD, "stated", source.key)
        _leave_open(
            state, unread.question(source, skill, state.at), "the referee cannot read it", rules.UNREAD
        )
    elif skill.unread:
        source.used.add(number)
        _as_stated(state, source, skill)
    else:
        _carry_out(state, trigger, last_word)


def _carry_out(state: State, trigger: Trigger, last_word: bool) -> None:
    source, skill = trigger.source, trigger.skill
    resolution = _paid(state, source, skill)
    failed = unmet(state, skill.conditions, source, resolution.chosen)
    if isinstance(failed, Doubt) or not failed or skill.pay or skill.energy:
        source.used.add(trigger.number)
    try:
        if resolution.passes(failed, skill.do):
            resolution.run(skill.do)
    except BoardError as error:
        doubt = resolution.doubt
        if not (last_word and doubt and error.key == doubt.key):
            raise
        state.ledger.unchecked(rules.CONDITION, *doubt.key)
        _leave_open(state, doubt, "it cannot be told whether the condition holds", rules.CONDITION)


def _leave_open(state: State, doubt: Doubt, reason: str, rule: Rule) -> None:
    state.step.skip("its skill", reason, rule=rule)
    state.unsaved = state.unsaved or doubt


def _agrees_to_pay(state: State) -> bool:
    """A triggered skill is paid for if the action has a pick left for it."""
    picks = state.picks
    if not picks.left or fold(picks.next) == "none":
        picks.take("none")
        return False
    picks.take("pay")
    return True
