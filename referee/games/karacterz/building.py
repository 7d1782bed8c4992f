"""Phase 1: is this fighter legal?"""

from collections.abc import Iterator

from referee.core.names import listed, quoted
from referee.core.rules import Rule
from referee.games.karacterz import rules
from referee.games.karacterz.conditions import unmet
from referee.games.karacterz.requirements import slot_of, unequippable
from referee.games.karacterz.schema.cards import fits
from referee.games.karacterz.schema.terms import BONUSES, LABELS, bonuses_text, titled
from referee.games.karacterz.state import Fight, Fighter, Item
from referee.games.karacterz.totals import kit, parts

HANDS = 2
_ONE_EACH = ("core", "class", "origin", "mastery", "armor")

Fouls = Iterator[tuple[Rule, str]]


def judge_limits(fight: Fight, fighter: Fighter) -> None:
    """The rules that hold for a partial fighter too."""
    for check in (_places, _hands, _spots, _attachments, _hidden_item):
        for rule, message in check(fight, fighter):
            fight.ledger.foul(rule, fighter.name, message)


def judge_build(fight: Fight, fighter: Fighter) -> None:
    """The rules that need to see all of a fighter's cards."""
    ledger, items = fight.ledger, fighter.equipped + fighter.wild
    judged = fighter.is_whole and not fight.judged
    fouls: list[tuple[Rule, str]] = []
    if judged or (fighter.drew_from is not None and not fight.judged):
        fouls += _decks_drawn(fight, fighter)
    if judged:
        fouls += _weapon(fight, fighter)
        for item, lacks in unequippable(fight, fighter):
            fouls.append((rules.REQUIREMENTS, f"{fighter.name}'s {item.name} {lacks}"))
    elif items:
        needs, lacks = (("phase",), "the value 1") if fight.judged else ((*fighter.at, "equipped"), "a Core")
        if any(item.card.needs for item in items):
            ledger.unchecked(rules.REQUIREMENTS, *needs, lacks=lacks)
        if not any(item.card.kind == "weapon" for item in fighter.equipped):
            ledger.unchecked(rules.WEAPON, *needs, lacks=lacks)
    for rule, message in fouls:
        ledger.foul(rule, fighter.name, message)


def _places(fight: Fight, fighter: Fighter) -> Fouls:
    for item in fighter.equipped:
        if item.card.is_combat and item not in fighter.carrier:
            yield rules.EQUIPPING, f"{fighter.name} has {item.name} equipped; move it to the hand or the deck"
    for place, items in (("hand", fighter.hand), ("deck", fighter.deck)):
        for name in {item.name: None for item in items or () if not item.card.is_combat}:
            yield (
                rules.EQUIPPING,
                f"{fighter.name}'s {place} holds {name}, no combat card; equip or discard it",
            )


def hands_taken(items: list[Item]) -> str:
    """What is wrong with the hands that these cards take, if anything."""
    held = [item for item in items if item.card.hands]
    taken = sum([item.card.hands or 0 for item in held])
    if taken <= HANDS:
        return ""
    return (
        f"{taken} hands ({', '.join(f'{item.name} {item.card.hands}' for item in held[:8])}) and has {HANDS}"
    )


def _hands(fight: Fight, fighter: Fighter) -> Fouls:
    if problem := hands_taken(fighter.equipped):
        over = sum(item.card.hands or 0 for item in fighter.equipped) - HANDS
        enough = [item for item in fighter.equipped if (item.card.hands or 0) >= over]
        mends = ["discard one" if enough else "discard several"] + [
            f"hold {item.name} with choose = {quoted(option)}"
            for item in fighter.equipped
            for option, card in (item.card.options or {}).items()
            if (item.card.hands or 0) - (card.hands or 0) >= over
        ]
        if not fighter.wild:
            mends += [f"hide {item.name}" for item in enough if item.card.hideable]
        yield rules.HANDS, f"{fighter.name} needs {problem}; {listed(dict.fromkeys(mends), 'or')}"


def _spots(fight: Fight, fighter: Fighter) -> Fouls:
    by_kind: dict[str, list[Item]] = {}
    for item in fighter.equipped:
        if item.card.kind in _ONE_EACH:
            by_kind.setdefault(item.card.kind, []).append(item)
    for kind, items in by_kind.items():
        if len(items) > 1 and len(taking := [i for i in items if _takes_spot(fight, fighter, i)]) > 1:
            names = listed(item.name for item in taking[:8])
            yield rules.SPOTS, f"{fighter.name} has {len(taking)} {kind.title()} cards ({names}); keep one"
    if len(hidden := [item.name for item in fighter.wild if item not in fighter.carrier]) > 1:
        yield rules.SPOTS, f"{fighter.name} has {len(hidden)} Hidden Items ({listed(hidden[:8])}); keep one"


def _takes_spot(fight: Fight, fighter: Fighter, item: Item) -> bool:
    if item not in fighter.carrier or item.card.kind == "core":
        return True
    if item.card.kind == "armor" and fight.readings[rules.ATTACHED_ARMOR_TAKES_SPOT] == "yes":
        return True
    slot = slot_of(fighter, item)
    return bool(slot and slot.takes_spot)


def _attachments(fight: Fight, fighter: Fighter) -> Fouls:
    filled: dict[tuple[Item, int], int] = {}
    for item, carrier in fighter.carrier.items():
        whose = f"{fighter.name}'s {carrier.name}"
        slot = slot_of(fighter, item)
        if slot is None:
            yield rules.ATTACHMENTS, f"{whose} cannot carry {item.name}; take it off"
            continue
        if fits(item.card, slot) is None:
            fight.ledger.unchecked(rules.ATTACHMENTS, "cards", item.name, "deck")
        filled[carrier, id(slot)] = filled.get((carrier, id(slot)), 0) + 1
        if filled[carrier, id(slot)] == slot.count + 1:
            yield (
                rules.ATTACHMENTS,
                f"{whose} carries only {slot.count} such as {item.name}; take the rest off",
            )
    for carrier in dict.fromkeys(fighter.carrier.values()):
        if carrier.card.chosen_bonus and carrier in fighter.choices:
            yield (
                rules.ATTACHMENTS,
                f"{fighter.name}'s {carrier.name} gives a stat or carries a card; pick one",
            )


def _hidden_item(fight: Fight, fighter: Fighter) -> Fouls:
    swapped = fighter.revealed and (fight.judged or any(item.card.hideable for item in fighter.equipped))
    for item in fighter.wild:
        if not (
            item.card.hideable
            or item.card.kind == "wild"
            or item in fighter.carrier
            or (swapped and item.card.hands is not None)
        ):
            message = f"{fighter.name}'s {item.name} cannot be hidden; equip it in the open or discard it"
            yield rules.HIDDEN_ITEM, message


def _weapon(fight: Fight, fighter: Fighter) -> Fouls:
    if any(item.card.kind == "weapon" for item in fighter.equipped):
        return
    hidden = any(item.card.kind == "weapon" for item in fighter.wild)
    if not (hidden and (fighter.revealed or fight.readings[rules.HIDDEN_WEAPON_IS_EQUIPPED] == "yes")):
        yield rules.WEAPON, f"{fighter.name} has no weapon{' in hand' * hidden}; equip one"


def _decks_drawn(fight: Fight, fighter: Fighter) -> Fouls:
    name, drew = fighter.name, fighter.drew_from
    own = [*fighter.equipped, *fighter.wild, *(fighter.hand or ()), *(fighter.deck or ())]
    if drew is not None:
        strays = _from_outside([item for item in own if item not in fighter.carrier], drew)
        if strays:
            message = (
                f"{name} has {_names(strays)}, from no deck in `drew_from`; add the deck or drop the card"
            )
            yield rules.DECKS_DRAWN, message
    for item in fighter.equipped + fighter.wild:
        slot = slot_of(fighter, item)
        if not (item.card.needs and item.card.needs.drew_only) or (slot and slot.skips_needs):
            continue
        allowed = item.card.needs.drew_only
        if drew is not None:
            beyond = [deck for deck in drew if deck not in allowed]
            evidence = f"{name} drew from {titled(beyond)}" if beyond else ""
        else:
            strays = _from_outside(own + fighter.discard, allowed)
            if strays and all(each in fighter.carrier for each in strays):
                strays = strays if fight.readings[rules.ATTACHED_CARDS_ARE_DRAWN] == "yes" else []
            evidence = f"{name} has {_names(strays)} from another" if strays else ""
        if evidence:
            needs = f"{name}'s {item.name} needs draws only from the {titled(allowed)} decks"
            yield rules.DECKS_DRAWN, f"{needs}; {evidence}, so put {item.name} back"


def _from_outside(items: list[Item], decks: list[str]) -> list[Item]:
    return [item for item in items if item.card.deck and set(decks).isdisjoint(item.card.deck)]


def _names(items: list[Item]) -> str:
    return listed(list({item.name: None for item in items})[:8])


def show_totals(fight: Fight, fighter: Fighter) -> None:
    """A step with each of the fighter's totals and its sources."""
    step = fight.ledger.step("fighters", fighter.name, "", rules.BONUSES, label="")
    found = parts(fight, fighter)
    for part in sorted(found, key=lambda part: BONUSES.index(part.bonus)):
        step.add(LABELS[part.bonus], part.amount, part.source, None, part.reason, part.inferred)
    if not found:
        step.note("no bonuses")
    for item, power in kit(fighter).standing + kit(fighter).automatic:
        if power.gain and (reason := unmet(fight, fighter, item, power.condition, found)):
            step.skip(f"{item.name}'s {bonuses_text(power.gain)}", reason)
        elif power.gain_chosen and item not in fighter.choices:
            step.skip(item.name, "no stat named with `choose`", power.gain_chosen)
    for item in fighter.wild:
        if item not in fighter.in_use():
            step.skip(item.name, "in the Wild spot", rule=rules.HIDDEN_ITEM)
