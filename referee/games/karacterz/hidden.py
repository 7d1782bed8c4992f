"""The Hidden Item, and equipment that leaves in Phase 2."""

from referee.core.engine.ledger import FoulPlay, Step
from referee.core.errors import BoardError, Key
from referee.games.karacterz import rules
from referee.games.karacterz.building import hands_taken
from referee.games.karacterz.items import label
from referee.games.karacterz.requirements import unequippable
from referee.games.karacterz.schema.board import Named
from referee.games.karacterz.schema.terms import bonuses_text
from referee.games.karacterz.state import Fight, Fighter, Item
from referee.games.karacterz.totals import parts, printed_bonuses


def reveal(fight: Fight, fighter: Fighter) -> Step:
    if not fighter.wild:
        raise FoulPlay(rules.HIDDEN_ITEM, fighter.name, f"{fighter.name} has no Hidden Item")
    fighter.revealed = True
    fighter.kit = fighter.parts = None
    return fight.ledger.step("hidden", fighter.name, f"reveals {fighter.wild[0].name}", rules.HIDDEN_ITEM)


def swap(fight: Fight, fighter: Fighter, named: Named, at: Key) -> None:
    """Trade a card in use for the Hidden Item. Naming the Hidden Item itself puts it in a free hand."""
    name = fighter.name
    step = reveal(fight, fighter)
    coming = fighter.wild[0]
    if coming.card.hands is None:
        raise FoulPlay(
            rules.HIDDEN_ITEM, name, f"{name}'s {coming.name} is not held in a hand; just reveal it"
        )
    held = [item for item in fighter.equipped if item.card.hands is not None and item.is_named(named)]
    if not held and not coming.is_named(named):
        raise FoulPlay(rules.HIDDEN_ITEM, name, f"{name} is using no weapon or shield called {label(named)}")
    if len({(item.option, *(i.name for i in fighter.with_load(item))) for item in held}) > 1:
        raise BoardError(at, f'{name} uses two different copies of {label(named)}. Give each an id = "..."')
    # Of twins, the one that has spent more of its powers goes.
    going = max(
        held, key=lambda i: sum(n for (j, _), n in fighter.round_uses.items() if j is i), default=None
    )
    if problem := hands_taken([item for item in fighter.equipped if item is not going] + [coming]):
        mend = "name another card to trade" if going else f"name the card that {coming.name} replaces"
        raise FoulPlay(rules.HANDS, name, f"after that swap {name} needs {problem}; {mend}")
    fighter.equipped += fighter.remove(coming)
    if going:
        fighter.wild = fighter.remove(going)
    step.title = f"swaps {going.name} for {coming.name}" if going else f"takes {coming.name} in a free hand"
    for item, verb in ((coming, "gains"), (going, "loses")):
        if item and (bonuses := printed_bonuses(fighter, item)):
            step.note(f"{verb} {item.name}'s {bonuses_text(bonuses)}")
    drop_unsupported(fight, fighter, step)


def discard_equipped(fight: Fight, fighter: Fighter, item: Item, step: Step) -> None:
    fighter.snapshot = fighter.snapshot or parts(fight, fighter)
    fighter.revealed |= item in fighter.wild
    _discard(fighter, item)
    drop_unsupported(fight, fighter, step)


def _discard(fighter: Fighter, item: Item) -> None:
    for each in fighter.remove(item):
        fighter.carrier.pop(each, None)
        fighter.on_table.append(each)


def drop_unsupported(fight: Fight, fighter: Fighter, step: Step) -> None:
    at_risk = any(item.card.needs for item in fighter.equipped + fighter.wild) and fighter.is_whole
    if at_risk and fight.readings[rules.LOST_REQUIREMENTS] == "unequipped":
        for item, lacks in unequippable(fight, fighter):
            step.note(f"{item.name} is unequipped: it {lacks}")
            _discard(fighter, item)
