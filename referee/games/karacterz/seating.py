"""Set up a fight from a board's `[players]`."""

from collections.abc import Iterable

from referee.core import limits
from referee.core.engine.ledger import Ledger
from referee.core.errors import BoardError, Key
from referee.core.legacy import Table
from referee.core.names import fold, inline_toml, quoted
from referee.core.schema.common import each_copy
from referee.games.karacterz.basics import basic_force, basic_of
from referee.games.karacterz.conditions import uses_a_round
from referee.games.karacterz.effects import force_of, waiting_force
from referee.games.karacterz.items import chosen, item_of, items_of, label, missing_figures, with_option
from referee.games.karacterz.schema.board import Board, Equipped, InForce, Named, Player
from referee.games.karacterz.schema.cards import Card, lasting_powers
from referee.games.karacterz.schema.terms import BASIC_ACTIONS, LABELS, STATS
from referee.games.karacterz.state import Choice, Fight, Fighter, Force, Item
from referee.games.karacterz.totals import printed_bonuses


def seat(board: Board, table: Table[Card]) -> Fight:
    """The fighters and their cards. What is in force waits for `resume`, since it reads totals."""
    fight = Fight(table, Ledger())
    fight.round, fight.round_over, fight.judged = board.round, board.round_over, board.phase == 2
    fight.seat([_fighter(fight, name, player) for name, player in board.players.items()])
    return fight


def _fighter(fight: Fight, name: str, player: Player) -> Fighter:
    fighter = Fighter(name)
    at = fighter.at
    fighter.damage, fighter.dropped_out = player.damage, player.dropped_out
    fighter.bonuses = dict(player.bonuses or {})
    fighter.drew_from = None if player.drew_from is None else list(player.drew_from)
    fighter.acted, fighter.early_half, fighter.recycled = player.acted, player.early_half, player.recycled
    fighter.revealed, fighter.shuffled = player.revealed, player.shuffled

    _equip(fight, fighter, player.equipped or (), (*at, "equipped"), fighter.equipped)
    _equip(fight, fighter, player.hidden or (), (*at, "hidden"), fighter.wild)
    for item in fighter.equipped + fighter.wild:
        entry = item.entry
        if isinstance(entry, Equipped) and (entry.choose or entry.weapon) and not item.option:
            choose(fighter, item, entry, item.at)

    if player.hand is not None:
        fighter.hand = items_of(fight, player.hand, (*at, "hand"))
    if player.deck is not None:
        fighter.deck = items_of(fight, player.deck, (*at, "deck"))
    fighter.discard_tracked = player.discard is not None
    for key, pile in (("discard", player.discard), ("discarded", player.discarded)):
        fighter.discard += items_of(fight, pile, (*at, key)) if pile else ()
    fighter.unnamed_discards = player.unnamed_discards
    if player.unnamed_discards and player.unnamed_discards >= len(fighter.hand or ()):
        raise BoardError((*at, "unnamed_discards"), "this must be fewer than the cards in `hand`")
    _refuse_twin_ids(fighter)
    return fighter


def _equip(
    fight: Fight,
    fighter: Fighter,
    pile: Iterable[Equipped],
    at: Key,
    into: list[Item],
    carrier: Item | None = None,
) -> None:
    for index, entry in each_copy(pile):
        item = item_of(fight, entry, (*at, index))
        if entry.choose and item.card.options and not item.card.is_combat:
            item = with_option(item, entry.choose, item.at)
        if item.card.unknown and not item.card.is_combat:
            raise missing_figures(item, item.at)
        into.append(item)
        if len(into) > limits.CARDS_IN_PILE:
            raise BoardError(item.at, limits.TOO_MANY_CARDS)
        if carrier:
            fighter.carrier[item] = carrier
        if entry.attached:
            _equip(fight, fighter, entry.attached, (*item.at, "attached"), into, item)


def _refuse_twin_ids(fighter: Fighter) -> None:
    seen = set()
    for item in (*fighter.equipped, *fighter.wild, *(fighter.hand or ()), *(fighter.deck or ())):
        if item.entry.id:
            if fold(item.entry.id) in seen:
                raise BoardError((*item.at, "id"), f"two cards have the id {quoted(item.entry.id)}")
            seen.add(fold(item.entry.id))


def choose(fighter: Fighter, item: Item, entry: Equipped, at: Key) -> None:
    """Record the stat, and the weapon, that an equipped card's powers are aimed at."""
    powers = item.card.all_powers
    fighter.kit = fighter.parts = None
    if not any(power.convert for power in powers):
        if entry.weapon or not (item.card.chosen_bonus or any(power.gain_chosen for power in powers)):
            raise BoardError(
                (*at, "weapon" if entry.weapon else "choose"), f"{item.name} offers no such choice"
            )
        fighter.choices[item] = Choice(chosen(entry.choose, STATS, item.name, at))
        return
    stat = chosen(entry.choose, (*STATS, "none"), item.name, at)
    if stat == "none":
        fighter.choices.pop(item, None)
        return
    weapons = {
        each.name: None
        for each in (fighter.equipped + fighter.wild if entry.weapon else fighter.equipped)
        if each.card.kind == "weapon" and stat in printed_bonuses(fighter, each)
        if not entry.weapon or each.is_called(entry.weapon)
    }
    if not weapons:
        what = f"{entry.weapon} with" if entry.weapon else "weapon in use with"
        raise BoardError(at, f"{fighter.name} has no {what} {LABELS[stat]} for {item.name} to convert")
    if len(weapons) > 1:
        example = inline_toml({"card": item.name, "choose": stat, "weapon": next(iter(weapons))})
        raise BoardError(at, f"say which weapon's {LABELS[stat]} {item.name} converts:\n{example}")
    fighter.choices[item] = Choice(stat, next(iter(weapons)))


def require_choices(fighter: Fighter, playing: bool) -> None:
    """Ask for the stats that the totals depend on. Powers' choices wait for Phase 2."""
    for item in fighter.in_use():
        if item in fighter.choices:
            continue
        if item.card.chosen_bonus and item not in fighter.carrier.values():
            chosen(None, STATS, item.name, item.at)
        for power in item.card.all_powers if playing else ():
            if power.gain_chosen and {"always", "automatic"} & set(power.when):
                chosen(None, STATS, item.name, item.at)


def resume(fight: Fight, fighter: Fighter, player: Player) -> None:
    """Put `used` and `in_force` to work."""
    for index, named in each_copy(player.used or ()):
        _mark_used(fighter, named, (*fighter.at, "used", index))
    for index, entry in each_copy(player.in_force or ()):
        at = (*fighter.at, "in_force", index)
        if entry.card in BASIC_ACTIONS:
            basic = basic_of(entry.card, entry.choose, at)
            if basic.kind != "boost":
                raise BoardError(at, f"{entry.card} does not last beyond its own turn")
            forces = [basic_force(fight, fighter, basic, None)]
        else:
            forces = _lasting(fight, fighter, entry, at)
        for force in forces:
            if entry.gain is not None:
                force.gain = dict(entry.gain)
            fighter.add_force(force)
            _infer_earlier_action(fight, fighter, force)
    fighter.parts = None


def _infer_earlier_action(fight: Fight, fighter: Fighter, force: Force) -> None:
    """What is in force was played, and mostly in this round."""
    when = force.power.when if force.power else []
    if "automatic" in when or fight.round_over:
        return
    if force.lasts == "round" or force.target is not None or fight.round == 1:
        fighter.acted = True
    if force.item and force.power and force.lasts == "round" and "activate" in when:
        for index, power in enumerate(force.item.card.all_powers):
            if (
                (power is force.power or force.power.optional)
                and "activate" in power.when
                and uses_a_round(power)
            ):
                fighter.round_uses.setdefault((force.item, index), 1)


def _mark_used(fighter: Fighter, named: Named, at: Key) -> None:
    copies = fighter.copies_of(named)
    if not copies:
        raise BoardError(at, f"{fighter.name} has no {label(named)} equipped")
    fighter.acted = True
    limited = False
    for item in copies:
        for index, power in enumerate(item.card.all_powers):
            if (limit := uses_a_round(power)) and named.power in (None, index + 1):
                limited = True
                if (uses := fighter.round_uses.get((item, index), 0)) < limit:
                    fighter.round_uses[item, index] = uses + 1
                    fighter.recycled |= bool(power.recycle)
                    return
    if limited:
        raise BoardError(at, f"{label(named)} is listed more often than it can be used in a round")
    if not _waits_for_action(copies[0]):
        raise BoardError(at, f"{label(named)} has no power that is limited in a round")


def _waits_for_action(item: Item) -> bool:
    return any(power.condition and power.condition.acted for power in item.card.all_powers)


def _lasting(fight: Fight, fighter: Fighter, entry: InForce, at: Key) -> list[Force]:
    item = item_of(fight, entry, at)
    if not item.card.is_combat:
        item = next((each for each in fighter.equipped if each.is_named(entry)), item)
    elif item.card.options:
        known = [option for option, card in item.card.options.items() if not card.unknown]
        item = with_option(item, entry.choose or (known[0] if len(known) == 1 else None), at)
    if item.card.unknown:
        raise missing_figures(item, at)
    card = item.card
    if _waits_for_action(item) and not lasting_powers(card):
        fighter.acted = True
        return []
    if entry.power:
        powers = list(card.all_powers[entry.power - 1 : entry.power])
    else:
        powers = lasting_powers(card) or list(card.all_powers if card.is_combat else ())
    forces = []
    for power in powers:
        stat = None
        if power.gain_chosen and entry.gain is None and item not in fighter.choices:
            stat = chosen(entry.choose, STATS, item.name, at)
        fired = power.has_lasting_effect and power.lasts in ("round", "next turn")
        if card.is_combat and "always" not in power.when and not fired:
            force = waiting_force(item, power)
        else:
            force = force_of(fight, fighter, item, power, stat)
        force.lasts = "round" if force.lasts == "round" else "turn"
        forces.append(force)
        if power.repeats:
            forces.append(force := Force(item.name, "turn", item, power))
            force.target = entry.target or ""
    if not forces and not any(power.lasts == "game" for power in card.all_powers):
        raise BoardError(at, f"{item.name} has no effect that lasts beyond its own turn")
    if card.is_combat:
        _hold(fighter, item, forces)
    return forces


def _hold(fighter: Fighter, item: Item, forces: list[Force]) -> None:
    """Keep the card on the table. Entries for different powers of one card are the one card."""
    for held in fighter.on_table:
        taken = [force.power for force in fighter.forces if force.item is held]
        if held.card is item.card and not any(force.power is power for force in forces for power in taken):
            for force in forces:
                force.item = held
            return
    fighter.on_table.append(item)
