"""What a power does, whatever set it off.

When it fires is for `performing`, `triggers` and `rounds`, whom it reaches for `giving`, and how much it
gives for `totals.multiple`.
"""

from collections.abc import Callable

from referee.core.engine.ledger import FoulPlay
from referee.games.karacterz import rules
from referee.games.karacterz.engine.actions import Offer, Use
from referee.games.karacterz.engine.piles import fetching, hands
from referee.games.karacterz.engine.position import Player, Table
from referee.games.karacterz.engine.powers import giving
from referee.games.karacterz.engine.powers.firing import Firing
from referee.games.karacterz.engine.powers.in_force import begin, effect_of, effect_texts, stat_named
from referee.games.karacterz.engine.powers.lasting import Effect
from referee.games.karacterz.engine.powers.targets import target_fails
from referee.games.karacterz.schema.descriptions import SPANS, one, power_text, span_text
from referee.games.karacterz.schema.parts import Filter

_SHOWN_IN_SUM = {"atk", "combo"}


def apply(firing: Firing) -> None:
    """Everything but an attack."""
    table, item, power = firing.table, firing.use.item, firing.use.power
    if power.needs_target and (reason := target_fails(table, firing.holder, item, power, firing.other)):
        firing.step.skip(f"a power of {item.name}", reason, rule=rules.POWER)
        return
    if not power.against_target:
        table.ledger.exercise(power.marker)
    if power.has_lasting_effect and power.own:
        _leave_in_force(firing)
    if power.acts_at_once:
        _at_once(firing)
    if power.whom:
        giving.give(firing)


def _at_once(firing: Firing) -> None:
    table, player, use, step, action = firing.table, firing.holder, firing.use, firing.step, firing.action
    item, power, play, _ = use
    inferred = bool(power.inferred)
    if power.repeats and action and not action.is_repeat:
        begin(table, player, Effect(item.name, "next turn", item, power, target=action.target), action)
        step.note("repeats as next turn's action", inferred)
    if power.grants and action and not (action.offer and action.offer.item is item):
        player.turn.offers += (Offer(item, power, (firing.other,) if firing.other else (), False),)
        step.note(f"{one(power.grants)} may follow", inferred)
    if power.own:
        giving.at_once(firing, player, power.own, firing.times(firing.other))
    if "draw" in power.own and not use.totals:
        # On a card that was itself found or drawn, `draws` names that card.
        is_found = action and any(each.power.search or each.power.draw_and_play for each in action.uses)
        named, key = (play.draws, (*play.at, "draws")) if play and not is_found else (None, None)
        step.note(f"draws {hands.draw(table, player, power.draw, named, key) or power.draw}", inferred)
    if power.recycle:
        _fetch(firing, fetching.recycle, power.recycle)
    if power.recycles_itself:
        fetching.recycle_itself(table, player, use, step)
    if power.take_back:
        _fetch(firing, fetching.take_back, power.take_back)


def _leave_in_force(firing: Firing) -> None:
    table, player, use, action = firing.table, firing.holder, firing.use, firing.action
    item, power = use.item, use.power
    stat, times = stat_named(player, use), None
    if power.per and not power.against_target:
        times = firing.times(firing.other)
    attack = action if action and action.kind == "attack" and not action.struck else None
    effect = effect_of(table, player, use, stat, times)
    if power.is_brief:
        # Its bonuses are weighed with the attack. A defend bonus is of no use to that, so it has the turn.
        effect.gain = {bonus: amount for bonus, amount in effect.gain.items() if "defend" in bonus}
        effect.lasts = "turn"
    if "disarm" in effect.states:  # The step's attacks may be reading this build.
        giving.wait_for_step(firing, player, effect)
        return
    is_in_sum = attack and not power.outlasts_turn and effect.gain.keys() <= _SHOWN_IN_SUM
    texts = effect_texts(effect, player.name, not is_in_sum)
    if power.against_target:
        firing.step.note(power_text(item.card, power), bool(power.inferred))
    elif texts:
        span = span_text(power) if power.turns or power.one_attack else SPANS[effect.lasts]
        firing.step.note(f"{'; '.join(texts)} {span}", bool(power.inferred))
    if texts or effect.gain:
        begin(table, player, effect, action)


def _fetch(firing: Firing, fetch: Callable[[Table, Player, Use, Filter], str], wanted: Filter) -> None:
    item, power, play, _ = firing.use
    try:
        firing.step.note(fetch(firing.table, firing.holder, firing.use, wanted), bool(power.inferred))
    except FoulPlay as barred:
        # A combat card is still played when it can fetch nothing, unless the board names a card.
        is_named = play and ((play.choose and not item.option) or (power.take_back and play.draws))
        if is_named or not item.card.is_combat:
            raise
        firing.step.skip(
            "recycling" if wanted is power.recycle else "taking back", barred.message, rule=barred.rule
        )
