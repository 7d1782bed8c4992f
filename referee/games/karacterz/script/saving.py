"""A position, as the keys of a board that resumes it."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from referee.core.engine.piles import Pile
from referee.core.schema.common import copy_data, pile_data
from referee.games.karacterz.engine.fighters.build import Build
from referee.games.karacterz.engine.piles.cards import Item
from referee.games.karacterz.engine.piles.unnamed import question
from referee.games.karacterz.engine.position import Player, Table
from referee.games.karacterz.engine.powers.conditions import power_index
from referee.games.karacterz.engine.powers.lasting import Effect
from referee.games.karacterz.engine.rounds import automatic_effects
from referee.games.karacterz.schema.board import Board, BoardPlayer
from referee.games.karacterz.schema.cards import lasting_powers
from referee.games.karacterz.schema.keywords import BASIC_ACTIONS, UNNAMED
from referee.games.karacterz.script.names import name_data


def saved(board: Board, table: Table) -> dict[str, Any]:
    position = table.position
    keys = {
        "round": position.round,
        "round_over": position.round_over,
        "game_over": position.ended,
        "phase": 2 if position.built else None,
    }
    automatic = automatic_effects(table)
    players = {
        name: _player(player, board.players[name], automatic[name])
        for name, player in position.players.items()
    }
    return {key: value for key, value in keys.items() if value} | {"players": players}


def _player(player: Player, given: BoardPlayer, automatic: list[Effect]) -> dict[str, Any]:
    if player.fetched:
        raise question(player.fetched[0])
    build, discard = player.build, _pile(player.discard.cards[::-1])
    hidden = _equipment(build, build.wild, None)
    keys = {
        "damage": player.damage,
        "dropped_out": player.dropped_out,
        "equipped": _equipment(build, build.equipped, None),
        "bonuses": dict(build.stated),
        "hidden": hidden[0] if hidden else None,
        "revealed": build.revealed,
        "in_force": _in_force(player, automatic),
        "used": _used(player),
        "acted": player.acted,
        "early_half": player.early_half,
        "recycled": player.recycled,
        "unnamed_discards": player.hand.gone,
        "shuffled": player.shuffled,
        "discarded": None if player.discard.counted else discard,
    }
    tracked = {
        "drew_from": given.drew_from,
        "hand": _cards(player.hand),
        "hand_at_most": None if player.hand.counted else player.hand_at_most,
        "deck": _cards(player.deck),
        "discard": discard if player.discard.counted else None,
    }
    return {k: v for k, v in keys.items() if v} | {k: v for k, v in tracked.items() if v is not None}


def _cards(pile: Pile[Item]) -> list[Any] | int | None:
    if not pile.counted:
        return None
    return len(pile.cards) if pile.cards and not pile.known else _pile(pile.cards)


def _pile(items: Iterable[Item | None]) -> list[Any]:
    return pile_data(name_data(item.named) if item else {"card": UNNAMED} for item in items)


def _equipment(build: Build, items: tuple[Item, ...], carrier: Item | None) -> list[Any]:
    entries = []
    for item in items:
        if build.carrier.get(item) is carrier:
            stat, weapon = build.choices.get(item, (item.option, None))
            if weapon and not any(each.is_called(weapon) for each in build.equipped + build.wild):
                stat = weapon = None
            attached = _equipment(build, items, item) if item.card.carries else []
            entries.append(name_data(item.named, choose=stat, weapon=weapon, attached=attached or None))
    return pile_data(entries)


def _is_hidden_twin(build: Build, item: Item) -> bool:
    return item in build.wild and any(each.card is item.card for each in build.equipped)


def _used(player: Player) -> list[Any]:
    build, used = player.build, []
    for item in build.equipped + build.wild:
        limited = [index for index, power in enumerate(item.card.all_powers) if power.uses_a_round]
        for index in limited:
            number = index + 1 if len(limited) > 1 else None
            entry = name_data(item.named, power=number, hidden=_is_hidden_twin(build, item) or None)
            used += [copy_data(entry)] * player.round_uses.count((item, index))
    return used


def _in_force(player: Player, fresh: list[Effect]) -> list[Any]:
    """Automatic powers are left out where they are just as `fresh`, which loading the board gives back."""
    automatic = [effect for effect in player.effects if effect.is_automatic]
    effects = [effect for effect in player.effects if not effect.is_automatic]
    if sorted(map(_summary, fresh)) != sorted(map(_summary, automatic)):
        at_work = {(each.by, id(each.power)) for each in automatic}
        lapsed = [each for each in fresh if (each.by, id(each.power)) not in at_work]
        effects += automatic + [replace(each, gain={}, turns=0) for each in lapsed]
    entries = []
    for effect in effects:
        of_power = [each for each in effects if each.item is effect.item and each.power is effect.power]
        if effect is of_power[0] or effect.by or not (effect.power and effect.power.repeats):
            entries.append(_effect(player.build, effect, of_power))
    return entries


def _summary(effect: Effect) -> tuple[Any, ...]:
    return (effect.by, id(effect.item), id(effect.power), sorted(effect.gain.items()))


def _effect(build: Build, effect: Effect, of_power: list[Effect]) -> Any:
    item, power, gain = effect.item, effect.power, dict(effect.gain)
    if item is None or power is None:
        if effect.source in BASIC_ACTIONS and effect.lasts == "round":
            return {"card": effect.source, "gain": gain}
        return {"card": UNNAMED, "gain": gain, "lasts": "round" if effect.lasts == "round" else "next turn"}
    lasting = lasting_powers(item.card)
    printed = power.gain if power.gain and "gain" in (power.given if effect.by else power.own) else {}
    is_printed = effect.waiting or (gain == printed and not power.per)
    return copy_data(
        name_data(
            item.named,
            choose=item.option,
            target=next((each.target for each in of_power if each.target), None),
            power=None if len(lasting) == 1 and lasting[0] is power else power_index(item, power) + 1,
            gain=None if is_printed else gain,
            by=effect.by or None,
            hidden=_is_hidden_twin(build, item) or None,
            turns_left=effect.turns if power.turns or not effect.turns else None,
            asleep=effect.lasts == "next turn" or None,
            times=effect.times if power.per and power.each_turn else None,
        )
    )
