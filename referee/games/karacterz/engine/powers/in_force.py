"""What a power leaves at work on a player, and what follows from that while it lasts."""

from dataclasses import replace

from referee.games.karacterz.engine.actions import Action, Use
from referee.games.karacterz.engine.fighters.bonuses import Multiple
from referee.games.karacterz.engine.fighters.totals import fix_defence, gained, multiple, totals
from referee.games.karacterz.engine.piles.cards import Item, chosen
from referee.games.karacterz.engine.position import Player, Table
from referee.games.karacterz.engine.powers.lasting import Effect
from referee.games.karacterz.schema.cards import for_one_attack
from referee.games.karacterz.schema.descriptions import damage_text, modifier_texts, state_texts
from referee.games.karacterz.schema.keywords import STATS, bonuses_text, titled
from referee.games.karacterz.schema.parts import Filter
from referee.games.karacterz.schema.powers import MODIFIERS, Power


def effect_of(
    table: Table,
    player: Player,
    use: Use,
    stat: str | None = None,
    times: Multiple | None = None,
    is_given: bool = False,
) -> Effect:
    """What is left of a power that `player` has used: on them or, if it `is_given`, on another.

    `stat` is the one that its holder names, and `times` what its `per` comes to, where that is known.
    """
    item, power = use.item, use.power
    keys = power.given if is_given else power.own
    effect = Effect(item.name, power.span, item, power)
    if power.per or power.gain_chosen:
        has = use.totals or totals(table, player)
        times = (1, "") if power.against_target else times or multiple(table, player, item, power, has)
        if "gain" in keys or "gain_chosen" in keys:
            effect.gain = {
                part.bonus: part.amount for part in gained(table, player, item, power, has, stat, times)
            }
        effect.times = times[0] if power.each_turn else 1
    elif power.gain and "gain" in keys:
        effect.gain = power.gain
    if power.blocks and "blocks" in keys:
        effect.blocks = tuple(power.blocks)
    if power.modifies_attacks:
        effect.modifies = not (keys.isdisjoint(MODIFIERS) or for_one_attack(item.card, power))
    if power.states or power.turns or is_given:
        effect.states, effect.turns = keys & power.states, power.turns or 1
        effect.by = player.name if is_given else ""
    return effect


def stat_named(player: Player, use: Use) -> str | None:
    """The stat that a play names for `gain_chosen`. None where the equipped card's own choice stands."""
    item, power, play, _ = use
    if power.gain_chosen and (item not in player.build.choices or (play and play.choose)):
        return chosen(play.choose if play else None, STATS, item.name, use.at)
    return None


def waiting_effect(item: Item, power: Power) -> Effect:
    """A combat card's trigger. `lasts` is for its effects or, where none can last, for the wait."""
    waits = "turn" if power.has_lasting_effect or power.lasts == "attack" else power.span
    return Effect(item.name, waits, item, power, waiting=True)


def note_beginning(table: Table, effect: Effect, action: Action | None) -> None:
    effect.slot = table.position.turn.now
    effect.ordinary_block = action is not None and action.kind == "block" and not action.is_activate


def begin(table: Table, player: Player, effect: Effect, action: Action | None) -> None:
    if player.build.defence_reads_totals:
        fix_defence(table, player)
    note_beginning(table, effect, action)
    player.effects += (effect,)


def effect_texts(effect: Effect, holder: str, with_gain: bool = True) -> list[str]:
    """What an effect does, for a breakdown. `holder` is the player whose power it is."""
    power = effect.power
    assert power
    texts = [f"blocks {titled(effect.blocks)}"] if effect.blocks else []
    if effect.gain and with_gain:
        texts.append(bonuses_text(effect.gain))
    if effect.modifies:
        texts.append(f"{', '.join(modifier_texts(power))} for attacks")
    if effect.states:
        texts += state_texts(power, effect.states, holder)
        if "heal" in effect.states and healing(power, effect.times):
            texts.append(f"heals {healing(power, effect.times)} in each later turn,")
        if "damage" in effect.states and effect.times:
            texts.append(f"{damage_text(power, effect.times)} in each later turn,")
    return texts


def healing(power: Power, times: int) -> int:
    return power.heal if power.gain or power.damage else power.heal * times


def with_state(player: Player, state: str) -> list[Effect]:
    """The effects that are at work now, and do this."""
    return [each for each in player.effects if state in each.states and each.lasts != "next turn"]


def settle_disarmed(player: Player) -> None:
    """Bring the build into line with the effects, wherever one that disarms may have come or gone."""
    disarmed: tuple[tuple[str, Filter], ...] = ()
    for each in player.effects:
        if "disarm" in each.states and each.lasts != "next turn":
            assert each.power and each.power.disarm
            disarmed += ((each.source, each.power.disarm),)
    if disarmed != player.build.disarmed:
        player.build = replace(player.build, disarmed=disarmed)


def barred_by(player: Player, action: Action) -> str:
    """The card, if any, that keeps the player from taking such an action."""
    for effect in player.effects:
        if "bars" in effect.states and effect.lasts != "next turn":
            assert effect.power and effect.power.bars
            if action.is_of(effect.power.bars):
                return effect.source
    return ""
