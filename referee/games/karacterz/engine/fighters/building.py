"""Phase 1: is this fighter legal?"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from referee.core.names import listed, quoted
from referee.core.rules import Rule
from referee.games.karacterz import rules
from referee.games.karacterz.engine.fighters.requirements import unequippable
from referee.games.karacterz.engine.fighters.totals import totals, why_not_gained
from referee.games.karacterz.engine.piles.cards import Item
from referee.games.karacterz.engine.position import Player, Table, shallow
from referee.games.karacterz.schema.cards import fits
from referee.games.karacterz.schema.keywords import LABELS, bonuses_text, titled

HANDS = 2
WILD_SPOTS = 2
_ONE_EACH = ("core", "class", "origin", "mastery", "armor")

Fouls = Iterator[tuple[Rule, str]]


def judge_limits(table: Table, player: Player) -> None:
    """The rules that hold for a partial fighter too."""
    for check in (_places, _hands, _spots, _attachments, _hidden_item):
        for rule, message in check(table, player):
            table.ledger.foul(rule, player.name, message)


def judge_build(table: Table, player: Player, drew: list[str] | None) -> None:
    """The rules that need to see all of a fighter's cards. `drew` is the decks drawn from, if known."""
    ledger, items = table.ledger, player.build.equipped + player.build.wild
    judged = player.build.is_whole and not table.position.built
    fouls: list[tuple[Rule, str]] = []
    if judged or (drew is not None and not table.position.built):
        fouls += deck_fouls(table, player, drew)
    if judged:
        fouls += weapon_fouls(table, player)
        for item, lacks in min((unequippable(table, each) for each in _as_built(table, player)), key=len):
            fouls.append((rules.REQUIREMENTS, f"{player.name}'s {item.name} {lacks}"))
    elif items:
        needs, lacks = (
            (("phase",), "the value 1") if table.position.built else ((*player.at, "equipped"), "a Core")
        )
        if any(item.card.needs for item in items):
            ledger.unchecked(rules.REQUIREMENTS, *needs, lacks=lacks)
        if not any(item.card.kind == "weapon" for item in player.build.equipped):
            ledger.unchecked(rules.WEAPON, *needs, lacks=lacks)
    for rule, message in fouls:
        ledger.foul(rule, player.name, message)


def _as_built(table: Table, player: Player) -> Iterator[Player]:
    """The fighter and, where the Hidden Item may have been swapped in since Phase 1, as before that."""
    yield player
    build = player.build
    if not (build.revealed and build.wild and build.wild[0].card.hands is not None):
        return
    for item in build.equipped:
        was_hidden = item.card.hideable and item not in build.carrier
        if was_hidden and table.readings[rules.LOST_REQUIREMENTS] == "stays":
            before, hidden = shallow(player), build.with_load(item)
            others = tuple(each for each in build.equipped if each not in hidden)
            before.build = replace(build, equipped=others + build.wild, wild=hidden)
            yield before


def _places(table: Table, player: Player) -> Fouls:
    for item in player.build.equipped:
        if item.card.is_combat and item not in player.build.carrier:
            yield rules.EQUIPPING, f"{player.name} has {item.name} equipped; move it to the hand or the deck"
    for place, pile in (("hand", player.hand), ("deck", player.deck)):
        for name in {item.name: None for item in pile.cards if item and not item.card.is_combat}:
            yield (
                rules.EQUIPPING,
                f"{player.name}'s {place} holds {name}, no combat card; equip or discard it",
            )


def hands_taken(items: Sequence[Item]) -> str:
    """What is wrong with the hands that these cards take, if anything."""
    held = [item for item in items if item.card.hands]
    taken = sum([item.card.hands or 0 for item in held])
    if taken <= HANDS:
        return ""
    return (
        f"{taken} hands ({', '.join(f'{item.name} {item.card.hands}' for item in held[:8])}) and has {HANDS}"
    )


def _hands(table: Table, player: Player) -> Fouls:
    if problem := hands_taken(player.build.equipped):
        over = sum(item.card.hands or 0 for item in player.build.equipped) - HANDS
        enough = [item for item in player.build.equipped if (item.card.hands or 0) >= over]
        mends = ["discard one" if enough else "discard several"] + [
            f"hold {item.name} with choose = {quoted(option)}"
            for item in player.build.equipped
            for option, card in (item.card.options or {}).items()
            if (item.card.hands or 0) - (card.hands or 0) >= over
        ]
        if not player.build.wild:
            mends += [f"hide {item.name}" for item in enough if item.card.hideable]
        yield rules.HANDS, f"{player.name} needs {problem}; {listed(dict.fromkeys(mends), 'or')}"


def _spots(table: Table, player: Player) -> Fouls:
    by_kind: dict[str, list[Item]] = {}
    for item in player.build.equipped:
        if item.card.kind in _ONE_EACH or (item.card.kind == "wild" and item not in player.build.carrier):
            by_kind.setdefault(item.card.kind, []).append(item)
    for kind, items in by_kind.items():
        if len(items) == 1 or kind == "wild":
            continue
        if len(taking := [item for item in items if _takes_spot(table, player, item)]) > 1:
            names = listed(item.name for item in taking[:8])
            yield rules.SPOTS, f"{player.name} has {len(taking)} {kind.title()} cards ({names}); keep one"
    if len(hidden := [item.name for item in player.build.wild if item not in player.build.carrier]) > 1:
        yield rules.SPOTS, f"{player.name} has {len(hidden)} Hidden Items ({listed(hidden[:8])}); keep one"
    if (wild := len(by_kind.get("wild", ())) + bool(hidden)) > WILD_SPOTS:
        yield rules.SPOTS, f"{player.name} has {wild} cards for the {WILD_SPOTS} Wild spots; discard the rest"


def _takes_spot(table: Table, player: Player, item: Item) -> bool:
    if item not in player.build.carrier or item.card.kind == "core":
        return True
    if item.card.kind == "armor" and table.readings[rules.ATTACHED_ARMOR_TAKES_SPOT] == "yes":
        return True
    slot = player.build.slot_of(item)
    return bool(slot and slot.takes_spot)


def _attachments(table: Table, player: Player) -> Fouls:
    filled: dict[tuple[Item, int], int] = {}
    for item, carrier in player.build.carrier.items():
        whose = f"{player.name}'s {carrier.name}"
        slot = player.build.slot_of(item)
        if slot is None:
            yield rules.ATTACHMENTS, f"{whose} cannot carry {item.name}; take it off"
            continue
        if fits(item.card, slot) is None:
            table.ledger.unchecked(rules.ATTACHMENTS, "cards", item.name, "deck")
        filled[carrier, id(slot)] = filled.get((carrier, id(slot)), 0) + 1
        if filled[carrier, id(slot)] == slot.count + 1:
            yield (
                rules.ATTACHMENTS,
                f"{whose} carries only {slot.count} such as {item.name}; take the rest off",
            )
    for carrier in dict.fromkeys(player.build.carrier.values()):
        if carrier.card.chosen_bonus and carrier in player.build.choices:
            yield (
                rules.ATTACHMENTS,
                f"{player.name}'s {carrier.name} gives a stat or carries a card; pick one",
            )


def _hidden_item(table: Table, player: Player) -> Fouls:
    swapped = player.build.revealed and (
        table.position.built or any(item.card.hideable for item in player.build.equipped)
    )
    for item in player.build.wild:
        if not (
            item.card.hideable
            or item.card.kind == "wild"
            or item in player.build.carrier
            or (swapped and item.card.hands is not None)
        ):
            message = f"{player.name}'s {item.name} cannot be hidden; equip it in the open or discard it"
            yield rules.HIDDEN_ITEM, message


def weapon_fouls(table: Table, player: Player) -> Fouls:
    if any(item.card.kind == "weapon" for item in player.build.equipped):
        return
    hidden = any(item.card.kind == "weapon" for item in player.build.wild)
    if not (hidden and (player.build.revealed or table.readings[rules.HIDDEN_WEAPON_IS_EQUIPPED] == "yes")):
        yield rules.WEAPON, f"{player.name} has no weapon{' in hand' if hidden else ''}; equip one"


def deck_fouls(table: Table, player: Player, drew: list[str] | None) -> Fouls:
    name = player.name
    own = [*player.build.equipped, *player.build.wild, *player.hand.known, *player.deck.known]
    if drew is not None:
        strays = _from_outside([item for item in own if item not in player.build.carrier], drew)
        if strays:
            message = (
                f"{name} has {_names(strays)}, from no deck in `drew_from`; add the deck or drop the card"
            )
            yield rules.DECKS_DRAWN, message
    for item in player.build.equipped + player.build.wild:
        slot = player.build.slot_of(item)
        if not (item.card.needs and item.card.needs.drew_only) or (slot and slot.skips_needs):
            continue
        allowed = item.card.needs.drew_only
        if drew is not None:
            beyond = [deck for deck in drew if deck not in allowed]
            evidence = f"{name} drew from {titled(beyond)}" if beyond else ""
        else:
            strays = _from_outside(own + player.discard.known, allowed)
            if strays and all(each in player.build.carrier for each in strays):
                strays = strays if table.readings[rules.ATTACHED_CARDS_ARE_DRAWN] == "yes" else []
            evidence = f"{name} has {_names(strays)} from another" if strays else ""
            if not strays:  # A card may have been drawn that is not in sight.
                table.ledger.unchecked(rules.DECKS_DRAWN, *player.at, "drew_from")
        if evidence:
            needs = f"{name}'s {item.name} needs draws only from the {titled(allowed)} decks"
            yield rules.DECKS_DRAWN, f"{needs}; {evidence}, so put {item.name} back"


def _from_outside(items: Sequence[Item], decks: list[str]) -> list[Item]:
    return [item for item in items if item.card.deck and set(decks).isdisjoint(item.card.deck)]


def _names(items: Sequence[Item]) -> str:
    return listed(list({item.name: None for item in items})[:8])


def show_totals(table: Table, player: Player) -> None:
    """A step with each of the fighter's totals and its sources."""
    step = table.ledger.step("fighters", player.name, "", rules.BONUSES, label="")
    has = totals(table, player)
    for bonus, parts in has.parts.items():
        for part in parts:
            step.add(LABELS[bonus], part.amount, part.source, None, part.reason, part.inferred)
    if not step.lines:
        step.note("no bonuses")
    for item, power in (*player.build.standing, *player.build.automatic):
        if "gain" in power.own and (reason := why_not_gained(table, player, item, power, has)):
            step.skip(f"{item.name}'s {bonuses_text(power.gain or {})}", reason)
        elif power.gain_chosen and item not in player.build.choices:
            step.skip(item.name, "no stat named with `choose`", power.gain_chosen)
    for item in player.build.equipped if player.build.disarmed else ():
        if source := player.build.disarmed_by(item):
            step.skip(item.name, f"disarmed by {source}", rule=rules.GOLDEN)
    for item in player.build.wild:
        if item not in player.build.in_use:
            step.skip(item.name, "in the Wild spot", rule=rules.HIDDEN_ITEM)
