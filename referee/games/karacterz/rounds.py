"""Rounds, the Mercy Rule and the end of the game."""

from referee.core.engine.ledger import FoulPlay
from referee.core.errors import BoardError
from referee.core.names import toml_key
from referee.games.karacterz import piles, rules
from referee.games.karacterz.actions import Use
from referee.games.karacterz.conditions import unmet
from referee.games.karacterz.effects import apply, force_of
from referee.games.karacterz.items import label
from referee.games.karacterz.schema.board import Turn
from referee.games.karacterz.schema.powers import Power
from referee.games.karacterz.schema.terms import BASIC_ACTIONS
from referee.games.karacterz.seating import choose
from referee.games.karacterz.state import Fight, Fighter, Force, Item
from referee.games.karacterz.totals import kit, parts

HAND_SIZE = 4


def _automatic(fight: Fight, fighter: Fighter) -> list[tuple[Item, Power]]:
    found = parts(fight, fighter) if (powers := kit(fighter).automatic) else []
    return [
        (item, power) for item, power in powers if not unmet(fight, fighter, item, power.condition, found)
    ]


def automatic_forces(fight: Fight, fighter: Fighter) -> list[Force]:
    """What the Automatic powers of a round in progress have left at work."""
    if fight.round_over or not kit(fighter).automatic:
        return []
    just_opened = not (fight.judged or fighter.acted)
    lasting = (each for each in _automatic(fight, fighter) if each[1].lasts == "round" or just_opened)
    forces = [force_of(fight, fighter, item, power) for item, power in lasting]
    return [force for force in forces if force.gain or force.blocks or force.modifies]


def require_exhausted(fighter: Fighter) -> None:
    name = fighter.name
    if fighter.hand:
        raise FoulPlay(rules.ROUND, name, f"the round cannot close: {name} still holds a combat card")
    if fighter.repeats:
        raise FoulPlay(
            rules.ROUND, name, f"the round cannot close: {name}'s {fighter.repeats[0].source} repeats"
        )


def must_draw(fight: Fight, turn: Turn) -> bool:
    """Whether a board that starts with everyone exhausted plays cards that only a new round can bring."""
    if not all(each.exhausted and not each.repeats for each in fight.active):
        return False
    for name, plays in (turn.play or {}).items():
        if plays and (deck := fight.fighters[name].deck):
            basic = BASIC_ACTIONS.get(plays[0].card or "")
            if basic.form == "full" if basic else any(item.is_named(plays[0]) for item in deck):
                return True
    return False


def close_round(fight: Fight) -> None:
    fight.round_over = True
    for fighter in fight.fighters.values():
        _keep(fighter, [force for force in fighter.forces if force.lasts != "round"])
        fighter.round_uses.clear()
        fighter.acted = fighter.early_half = fighter.recycled = False
        fighter.recount()


def open_round(fight: Fight, fighter: Fighter, turn: Turn) -> None:
    """One player's draw and Automatic powers."""
    name, phase = fighter.name, f"round {fight.round}"
    fighter.hand, fighter.parts = [], None
    named = (turn.draw or {}).get(name)
    if drawn := piles.draw(
        fight, fighter, HAND_SIZE, named, (*fight.at, "draw", name), toml_key("draw", name)
    ):
        fight.ledger.step(phase, name, f"draws {drawn}", rules.ROUND)
    for index, entry in enumerate((turn.choose or {}).get(name, ())):
        at = (*fight.at, "choose", name, index)
        cards = (
            item for item in fighter.in_use() if any("automatic" in p.when for p in item.card.all_powers)
        )
        item = next((each for each in cards if each.is_named(entry)), None)
        if item is None:
            raise BoardError(at, f"{name} has no {label(entry)} with an Automatic power")
        choose(fighter, item, entry, at)
    for item, power in _automatic(fight, fighter):
        apply(
            fight, fighter, Use(item, power), fight.ledger.step(phase, name, item.name, rules.AUTOMATIC), None
        )


def invoke_mercy(fight: Fight, fighter: Fighter, playing: list[Fighter]) -> None:
    name = fighter.name
    if fighter not in playing:
        raise FoulPlay(rules.MERCY, name, f"{name} has dropped out already")
    if fighter.hand or fighter.deck or fighter.repeats:
        raise FoulPlay(rules.MERCY, name, f"{name} cannot drop out with combat cards left")
    for key, pile in (("hand", fighter.hand), ("deck", fighter.deck)):
        if pile is None:
            fight.ledger.unchecked(rules.MERCY, *fighter.at, key)
    most = max((each.damage for each in playing if each is not fighter), default=-1)
    if fighter.damage < most or (fighter.damage == most and fight.readings[rules.MERCY_WHEN_TIED] == "no"):
        raise FoulPlay(
            rules.MERCY, name, f"{name} cannot drop out: a pile of {fighter.damage} is not the largest"
        )
    fighter.dropped_out = True
    fight.active = [each for each in fight.active if each is not fighter]
    fight.ledger.step("mercy", name, "drops out", rules.MERCY)
    fight.events.append(f"{name} drops out")


def end_turn(fight: Fight) -> None:
    """This turn's effects lapse and next turn's wake. Then the round, and the game, may close."""
    for fighter in fight.fighters.values():
        if fighter.forces or fighter.on_table:
            _keep(fighter, [force for force in fighter.forces if force.lasts != "turn"])
        for force in fighter.forces:
            force.slot, force.ordinary_block = (), False
            if force.lasts == "next turn":
                force.lasts, fighter.parts = "turn", None
    if not fight.round_over and all(each.exhausted and not each.repeats for each in fight.active):
        fight.ledger.step("end", "", f"Round {fight.round} is over: everyone is exhausted", rules.ROUND)
        close_round(fight)
        for fighter in fight.active:
            if fighter.deck is None and not any(each.deck for each in fight.active):
                fight.ledger.unchecked(rules.GAME_END, *fighter.at, "deck")
    find_winners(fight)


def _keep(fighter: Fighter, forces: list[Force]) -> None:
    """Let the other forces lapse, and discard each card that has nothing left to do."""
    for force in fighter.forces:
        if force.gain and force not in forces:
            fighter.parts = None
    fighter.forces = forces
    table, fighter.on_table = fighter.on_table, []
    for item in table:
        if forces and item.card.is_combat and any(force.item is item for force in forces):
            fighter.on_table.append(item)
        else:
            fighter.discard.append(item.unchosen())


def find_winners(fight: Fight) -> None:
    playing = fight.active
    last_standing = len(playing) < min(2, len(fight.fighters))
    if last_standing or all(each.hand == each.deck == [] and not each.repeats for each in playing):
        playing = playing or list(fight.fighters.values())
        least = min(each.damage for each in playing)
        fight.winners = sorted(each.name for each in playing if each.damage == least)
