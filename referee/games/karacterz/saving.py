"""A fight's state, as the keys of a board that resumes it."""

from typing import Any

from referee.core.schema.common import copy_data, pile_data
from referee.games.karacterz.conditions import power_index, uses_a_round
from referee.games.karacterz.rounds import automatic_forces
from referee.games.karacterz.schema.cards import lasting_powers
from referee.games.karacterz.state import Fight, Fighter, Force, Item


def saved(fight: Fight) -> dict[str, Any]:
    keys = {"round": fight.round, "round_over": fight.round_over, "phase": 2 if fight.judged else None}
    players = {name: _player(fight, fighter) for name, fighter in fight.fighters.items()}
    return {key: value for key, value in keys.items() if value} | {"players": players}


def _player(fight: Fight, fighter: Fighter) -> dict[str, Any]:
    if fighter.questions:
        raise fighter.questions[0]
    hidden = _equipment(fighter, fighter.wild, None)
    keys = {
        "damage": fighter.damage,
        "dropped_out": fighter.dropped_out,
        "equipped": _equipment(fighter, fighter.equipped, None),
        "bonuses": fighter.bonuses,
        "hidden": hidden[0] if hidden else None,
        "revealed": fighter.revealed,
        "in_force": _in_force(fight, fighter),
        "used": _used(fighter),
        "acted": fighter.acted,
        "early_half": fighter.early_half,
        "recycled": fighter.recycled,
        "unnamed_discards": fighter.unnamed_discards,
        "shuffled": fighter.shuffled,
        "discarded": None if fighter.discard_tracked else _pile(fighter.discard),
    }
    tracked = {
        "drew_from": fighter.drew_from,
        "hand": None if fighter.hand is None else _pile(fighter.hand),
        "deck": None if fighter.deck is None else _pile(fighter.deck),
        "discard": _pile(fighter.discard) if fighter.discard_tracked else None,
    }
    return {k: v for k, v in keys.items() if v} | {k: v for k, v in tracked.items() if v is not None}


def _entry(item: Item, **state: Any) -> dict[str, Any]:
    entry = item.entry
    table: dict[str, Any] = entry.figures.written() if entry.figures else {"card": entry.card}
    table |= {key: value for key, value in {"id": entry.id, **state}.items() if value is not None}
    return table


def _pile(items: list[Item]) -> list[Any]:
    return pile_data(_entry(item) for item in items)


def _equipment(fighter: Fighter, items: list[Item], carrier: Item | None) -> list[Any]:
    entries = []
    for item in items:
        if fighter.carrier.get(item) is carrier:
            stat, weapon = fighter.choices.get(item, (item.option, None))
            if weapon and not any(each.is_called(weapon) for each in fighter.equipped + fighter.wild):
                stat = weapon = None
            attached = _equipment(fighter, items, item) if item.card.carries else []
            entries.append(_entry(item, choose=stat, weapon=weapon, attached=attached or None))
    return pile_data(entries)


def _used(fighter: Fighter) -> list[Any]:
    used = []
    for item in fighter.equipped + fighter.wild:
        limited = [index for index, power in enumerate(item.card.all_powers) if uses_a_round(power)]
        twin_in_use = item in fighter.wild and any(each.card is item.card for each in fighter.equipped)
        for index in limited:
            entry = _entry(item, power=index + 1 if len(limited) > 1 else None, hidden=twin_in_use or None)
            used += [copy_data(entry)] * fighter.round_uses.get((item, index), 0)
    return used


def _in_force(fight: Fight, fighter: Fighter) -> list[Any]:
    """Automatic powers are left out where loading the board would give them back just as they are."""
    automatic = [force for force in fighter.forces if force.power and "automatic" in force.power.when]
    forces = [force for force in fighter.forces if force not in automatic]
    fresh = automatic_forces(fight, fighter)
    if [(id(f.power), f.gain) for f in fresh] != [(id(f.power), f.gain) for f in automatic]:
        lapsed = [force for force in fresh if not any(force.power is each.power for each in automatic)]
        for force in lapsed:
            force.gain = {}
        forces += automatic + lapsed
    entries = []
    for force in forces:
        twin = next((f for f in forces if f.item is force.item and f.power is force.power), force)
        if force.item is None or force is twin or not (force.power and force.power.repeats):
            entries.append(
                _force(force, [f for f in forces if f.item is force.item and f.power is force.power])
            )
    return entries


def _force(force: Force, of_power: list[Force]) -> Any:
    item, power = force.item, force.power
    if item is None or power is None:
        return {"card": force.source, "gain": force.gain}
    lasting = lasting_powers(item.card)
    is_printed = force.waiting or (force.gain == (power.gain or {}) and not power.per)
    return copy_data(
        _entry(
            item,
            choose=item.option,
            target=next((each.target for each in of_power if each.target), None),
            power=None if len(lasting) == 1 and lasting[0] is power else power_index(item, power) + 1,
            gain=None if is_printed else force.gain,
        )
    )
