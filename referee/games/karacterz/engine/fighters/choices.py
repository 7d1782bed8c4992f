"""The stat, and the weapon, that an equipped card's powers are aimed at."""

from dataclasses import replace

from referee.core.errors import BoardError, Missing
from referee.games.karacterz.engine.fighters.build import Build, Choice
from referee.games.karacterz.engine.moves import Aim
from referee.games.karacterz.engine.piles.cards import Item, chosen
from referee.games.karacterz.engine.position import Player
from referee.games.karacterz.schema.keywords import LABELS, STATS


def choose(player: Player, item: Item, aim: Aim) -> None:
    choices = {each: choice for each, choice in player.build.choices.items() if each is not item}
    if choice := _choice(player, item, aim):
        choices[item] = choice
    player.build = replace(player.build, choices=choices)


def convertible(build: Build, stat: str, hidden_too: bool) -> list[Item]:
    """The weapons that have a bonus to `stat`."""
    items = build.equipped + build.wild if hidden_too else build.equipped
    return [item for item in items if item.card.kind == "weapon" and stat in build.printed_bonuses(item)]


def _choice(player: Player, item: Item, aim: Aim) -> Choice | None:
    powers, at = item.card.all_powers, aim.at
    if not any(power.convert for power in powers):
        if aim.weapon or not (item.card.chosen_bonus or any(power.gain_chosen for power in powers)):
            raise BoardError(
                (*at, "weapon" if aim.weapon else "choose"), f"{item.name} offers no such choice"
            )
        return Choice(chosen(aim.choose, STATS, item.name, at))
    stat = chosen(aim.choose, (*STATS, "none"), item.name, at)
    if stat == "none":
        return None
    items = convertible(player.build, stat, hidden_too=bool(aim.weapon))
    weapons = sorted({each.name for each in items if not aim.weapon or each.is_called(aim.weapon)})
    if not weapons:
        what = f"{aim.weapon} with" if aim.weapon else "weapon in use with"
        raise BoardError(at, f"{player.name} has no {what} {LABELS[stat]} for {item.name} to convert")
    if len(weapons) > 1:
        raise Missing(
            (*at, "weapon"), f"say which weapon's {LABELS[stat]} {item.name} converts", "choice", weapons
        )
    return Choice(stat, weapons[0])


def require_chosen_bonuses(build: Build) -> None:
    for item in build.in_use:
        if item.card.chosen_bonus and item not in build.choices and item not in build.carrier.values():
            chosen(None, STATS, item.name, item.at)


def require_chosen_powers(build: Build) -> None:
    """Powers' choices wait for Phase 2."""
    for item, power in (*build.standing, *build.automatic, *build.shaping):
        if power.gain_chosen and item not in build.choices:
            chosen(None, STATS, item.name, item.at)
