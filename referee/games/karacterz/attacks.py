"""An attack's sum, from its stat to its Enhance, and what it meets."""

from referee.core.ledger import Line, Step
from referee.games.karacterz import rules
from referee.games.karacterz.actions import Action
from referee.games.karacterz.conditions import unfit, unmet
from referee.games.karacterz.defence import blocks_against, deal, defend
from referee.games.karacterz.effects import own_modifiers
from referee.games.karacterz.powers import Power
from referee.games.karacterz.state import Fight, Part
from referee.games.karacterz.terms import LABELS, bonuses_text, titled
from referee.games.karacterz.totals import gained, kit, parts, printed_bonuses
from referee.games.karacterz.wording import modifier_texts

_ORDINALS = {2: "second", 3: "third", 4: "fourth"}

Modifiers = list[tuple[str, Power]]
Pools = dict[str, list[Line]]
"""The lines of damage of each stat type."""


def modifiers(fight: Fight, action: Action, step: Step | None = None) -> Modifiers:
    """The powers that shape this attack, by their cards' names. Those that fail are noted in `step`."""
    fighter = action.fighter
    found = []
    bonuses = parts(fight, fighter) + action.extras
    passive = [each for each in kit(fighter).passive if each[1].modifies_attacks or each[1].asks_of_attack]
    for item, power in own_modifiers(action) + passive:
        paid_for = any(use.power is power for use in action.uses)
        reason = ""
        if power.condition and not paid_for:
            reason = unfit(fight, power.condition, action) or unmet(
                fight, fighter, item, power.condition, bonuses
            )
        if not reason:
            found.append((item.name, power))
            if step and power.asks_of_attack and (item, power) in passive:
                action.extras += gained(fight, fighter, item, power)
        elif step and not (action.form == "combat" and (power.unhalved or power.larger_bonus)):
            what = ", ".join(modifier_texts(power)) or bonuses_text(power.gain or {})
            step.skip(f"{item.name}: {what}", reason, rule=rules.POWER)
    for force in fighter.forces:
        power_ = force.power
        if (
            power_
            and force.lasts != "next turn"
            and (force.modifies or (force.gain and power_.asks_of_attack))
        ):
            if unfit(fight, power_.condition, action):
                continue
            if force.modifies:
                found.append((force.source, power_))
            if step and power_.asks_of_attack:
                action.extras += [Part(b, n, force.source, "", force.inferred) for b, n in force.gain.items()]
    return found


def _lines(bonuses: list[Part], bonus: str, step: Step) -> list[Line]:
    rule = rules.COMBO if bonus == "combo" else step.rule
    group = LABELS[bonus]
    return [Line(group, p.amount, p.source, rule, p.reason, p.inferred) for p in bonuses if p.bonus == bonus]


def _sum(lines: list[Line]) -> int:
    return sum([line.amount for line in lines])


def _attack_sum(fight: Fight, action: Action, step: Step, powers: Modifiers) -> list[Line]:
    """Stat, Atk, the card's plus and the combo extra; then halving, and Half or Full."""
    bonuses = parts(fight, action.fighter) + action.extras
    lines = _lines(bonuses, action.type, step) or [Line(LABELS[action.type], 0, "no bonus", step.rule)]
    lines += _lines(bonuses, "atk", step)
    if action.betrays:
        lines.append(Line("Betrayal", 1, f"{action.target} is a teammate", rules.BETRAYAL))
    if (item := action.card) and (item.card.plus or item.card.inferred):
        reason = "" if item.card.plus else "no plus of its own"
        lines.append(Line("Card", item.card.plus, item.name, step.rule, reason, bool(item.card.inferred)))

    combo = _lines(bonuses, "combo", step)
    strikes_back = action.offer and "stopped" in action.offer.power.when
    if action.number > 1 and not (strikes_back and fight.readings[rules.STRIKE_BACK_COMBOS] == "no"):
        nth = (
            f"{_ORDINALS[action.number]} action" if action.number in _ORDINALS else f"action {action.number}"
        )
        lines += [Line("Combo", action.number - 1, nth, rules.COMBO), *combo]
    elif combo:
        step.skip("Combo", "not a follow-up", _sum(combo), rules.COMBO)

    if action.form == "half":
        if unhalved := next((name for name, power in powers if power.unhalved), ""):
            step.skip("halving", unhalved, rule=rules.GOLDEN)
        else:
            whole = _sum(lines)
            lines.append(
                Line("Halved", whole // 2 - whole, f"{whole} ÷ 2 = {whole // 2}, rounded down", step.rule)
            )
    lines += _half_and_full(fight, action, step, powers)
    if (total := _sum(lines)) < 0:
        lines.append(Line("Floor", -total, "damage stops at 0", step.rule))
    return lines


def _half_and_full(fight: Fight, action: Action, step: Step, powers: Modifiers) -> list[Line]:
    standing = parts(fight, action.fighter)
    half, full = _lines(standing, "half", step), _lines(standing + action.extras, "full", step)
    extra = _lines(action.extras, "half", step)
    if adds_full := bool(action.attack and action.attack.adds_full and action.form == "half"):
        extra += full
    larger = action.form != "combat" and next((name for name, power in powers if power.larger_bonus), "")
    if not larger:
        for name, lines in (("half", half + extra), ("full", full)):
            if lines and action.form != name and not (adds_full and name == "full"):
                step.skip(LABELS[name], f"not a {LABELS[name]} Attack", _sum(lines))
        return half + extra if action.form == "half" else full if action.form == "full" else []
    if not (extra and _sum(full) > _sum(half) and fight.readings[rules.LARGER_BONUS_EXTRAS] == "on-top"):
        half, extra = half + extra, []
    name, taken, left = ("Half", full, half) if _sum(full) > _sum(half) else ("Full", half, full)
    if left and not (adds_full and name == "Full"):
        step.skip(name, f"{larger} adds the larger of Half and Full", _sum(left), rules.GOLDEN)
    return taken + extra


def _pools(fight: Fight, action: Action, step: Step) -> tuple[Pools, str]:
    """An attack's damage by type after blocks, and the card, if any, that lets it ignore defence."""
    powers = modifiers(fight, action, step)
    pools = {action.type: _attack_sum(fight, action, step, powers)}
    blocks = blocks_against(fight, action)
    if blocks and (unblockable := next((name for name, power in powers if power.unblockable), "")):
        step.skip(f"{blocks[0].source}'s block", f"{unblockable} cannot be blocked", rule=rules.GOLDEN)
        blocks = []
    action.blocked_by = [force for force in blocks if action.type in force.blocks]
    for name, power in powers:
        for stat, amount in (power.enhance or {}).items():
            reason = _reached(fight, action, power)
            pools.setdefault(stat, []).append(
                Line(f"Enhance {LABELS[stat]}", amount, name, rules.ENHANCE, reason, bool(power.inferred))
            )
    for stat, lines in pools.items():
        stoppers = [force for force in blocks if stat in force.blocks]
        if stat != action.type and action.blocked_by:
            if not stoppers and fight.readings[rules.BLOCKED_ATTACK_ENHANCES] == "no":
                stoppers = action.blocked_by
        elif stat != action.type and stoppers and fight.readings[rules.BLOCK_STOPS_ENHANCE] == "no":
            stoppers = []
        if stoppers:
            stop = stoppers[0]
            lines.append(Line("Blocked", -_sum(lines), stop.source, rules.BLOCK, "", stop.inferred))
    _note_misses(fight, action, step, set(pools))
    return pools, next((name for name, power in powers if power.ignores_defend), "")


def _reached(fight: Fight, action: Action, power: Power) -> str:
    thresholds = power.condition.at_least if power.condition else None
    bonuses = parts(fight, action.fighter) + action.extras
    return ", ".join(
        f"{LABELS[bonus]} {sum([p.amount for p in bonuses if p.bonus == bonus])} ≥ {least}"
        for bonus, least in (thresholds or {}).items()
    )


def _note_misses(fight: Fight, action: Action, step: Step, types: set[str]) -> None:
    """What a player might have expected to count, and why it does not."""
    fighter, target = action.fighter, fight.fighters[action.target]
    for force in target.forces:
        if force.blocks and action.type not in force.blocks:
            reason = f"it stops {titled(force.blocks)}; this is {LABELS[action.type]}"
            step.skip(f"{force.source}'s block", reason, rule=rules.BLOCK)
        elif force.blocks and not force.meets(fight.now, action):
            step.skip(f"{force.source}'s block", "it is not up in time", rule=rules.ORDER)
    if target.actions and (later := target.actions[-1]).kind == "block" and later.step is None:
        step.skip(later.title, "it comes after this attack", rule=rules.ORDER)
    for part in parts(fight, target):
        stat, typed, _ = part.bonus.partition("_")
        if typed and stat not in types:
            step.skip(
                f"{part.source}'s {LABELS[part.bonus]}",
                f"no {LABELS[stat]} damage",
                -part.amount,
                rules.DEFEND,
            )
    for item in fighter.wild:
        if (amount := printed_bonuses(fighter, item).get(action.type)) and item not in fighter.in_use():
            step.skip(item.name, "in the Wild spot", amount, rules.HIDDEN_ITEM)
    for item, power in kit(fighter).passive + kit(fighter).automatic:
        if (
            power.condition
            and power.gain
            and not power.asks_of_attack
            and {"atk", action.type} & power.gain.keys()
        ):
            reason = unmet(fight, fighter, item, power.condition, parts(fight, fighter))
            if reason and not any(line.source == item.name for line in step.lines):
                step.skip(f"{item.name}'s {bonuses_text(power.gain)}", reason, rule=rules.POWER)


def strike(fight: Fight, actions: list[Action], met: dict[str, int] | None = None) -> None:
    """Resolve one attack, or two that teamwork combines.

    `met` is the defence of each type that the team's earlier attacks have used up.
    """
    step = actions[0].step
    assert step
    pools: Pools = {}
    unreduced: list[Line] = []
    for action in actions:
        assert action.step
        own, ignores = _pools(fight, action, action.step)
        for stat, lines in own.items():
            if len(actions) > 1:
                lines = [line._replace(group=f"{action.fighter.name}: {line.group}") for line in lines]
            if ignores or lines[-1].rule is rules.BLOCK:
                unreduced += lines
            else:
                pools.setdefault(stat, []).extend(lines)
        if ignores:
            step.skip("defend bonuses", f"{ignores} ignores them", rule=rules.GOLDEN)
    if len(actions) > 1:
        _merge(fight, step, actions)
    step.lines += unreduced
    earliest = actions[0] if all(action.escapes_blocks for action in actions) else None
    for stat, lines in pools.items():
        step.lines += lines
        used = met.get(stat, 0) if met else 0
        taken = defend(fight, step, fight.fighters[step.target], stat, _sum(lines), earliest, used)
        if met is not None:
            met[stat] = used + max(taken, 0)
    what = f"{step.actor}'s {actions[0].title if len(actions) == 1 else 'combined attack'}"
    total = deal(fight, step, [action.fighter for action in actions], what)
    if all(action.blocked_by for action in actions) and not total:
        fight.events[-1] = f"{step.target}'s {actions[0].blocked_by[0].source} blocks {what}"
    for action in actions:
        action.dealt, action.struck = total, True


def _merge(fight: Fight, step: Step, actions: list[Action]) -> None:
    other = actions[1].step
    assert other
    fight.ledger.steps.remove(other)
    step.actor = f"{step.actor} and {other.actor}"
    step.title = f"{step.title} and {other.title}"
    step.rule = rules.TEAMWORK
    step.lines += [line for line in other.lines if line not in step.lines]
    step.notes += other.notes
    step.note("teamwork: one attack, so defence counts once")
