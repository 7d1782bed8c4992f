"""From a play on the board to an action: is it allowed, what does it cost from hand, whom is it aimed at?"""

from referee.core.engine.ledger import FoulPlay
from referee.core.errors import BoardError, Key
from referee.core.names import inline_toml, listed
from referee.games.karacterz import fetching, piles, rules
from referee.games.karacterz.actions import Action, Use
from referee.games.karacterz.basics import basic_of
from referee.games.karacterz.conditions import spend, spent, unfit, unmet
from referee.games.karacterz.items import card_of, chosen, label, missing_figures, with_option
from referee.games.karacterz.schema.board import Play
from referee.games.karacterz.schema.cards import Card
from referee.games.karacterz.schema.powers import Attack, Power
from referee.games.karacterz.schema.terms import BASIC_ACTIONS, STATS, basic_name
from referee.games.karacterz.state import Fight, Fighter, Force, Item
from referee.games.karacterz.totals import parts


def named_card(fight: Fight, fighter: Fighter, play: Play, at: Key) -> Card | None:
    """The card that a play names. None for a Half or Full action."""
    if play.card in BASIC_ACTIONS:
        return None
    if play.card is None:
        for item in (
            *fighter.equipped,
            *fighter.wild,
            *(fighter.hand or ()),
            *fighter.on_table,
            *fighter.discard,
        ):
            if item.is_named(play):
                return item.card
    return card_of(fight, play, at)


def first_action(fight: Fight, action: Action, play: Play) -> None:
    fighter = action.fighter
    card = named_card(fight, fighter, play, action.at)
    if card is None:
        basic_action(action, play)
        if action.form == "full":
            paid = piles.pay_card(
                fight, fighter, play.discard, None, rules.FULL_COST, action.title, action.at
            )
            action.paid.append(paid)
        else:
            _require_exhaustion(fight, action)
    elif card.is_combat:
        combat_card(action, piles.take_from_hand(fight, fighter, play, action.at))
    else:
        use = find_power(fight, fighter, play, action.at, ("activate", "action"))
        action.is_activate = "activate" in use.power.when
        use_power(fight, action, use)


def basic_action(action: Action, play: Play) -> None:
    action.basic = basic = basic_of(str(play.card), play.choose, action.at)
    action.title, action.form, action.kind = basic_name(*basic), basic.form, basic.kind
    action.type = str(basic.choice) if basic.kind == "attack" else ""


def _require_exhaustion(fight: Fight, action: Action) -> None:
    fighter, name = action.fighter, action.fighter.name
    if fighter.hand is None:
        fight.ledger.unchecked(rules.EXHAUSTION, *fighter.at, "hand")
    elif fighter.hand:
        if fighter.early_half or fight.readings[rules.EARLY_HALF_ACTION] == "never":
            again = " again this round" if fighter.early_half else ""
            message = f"{name} still holds a combat card, so cannot take a Half action{again}"
            raise FoulPlay(rules.EXHAUSTION, name, message)
        fighter.early_half = True


def combat_card(action: Action, item: Item) -> None:
    if item.card.options:
        item = with_option(item, action.play.choose if action.play else None, action.at)
    if item.card.unknown:
        raise missing_figures(item, action.at)
    if not action.is_repeat:
        action.fighter.on_table.append(item)
    action.card, action.kind = item, item.card.kind
    name = f"{item.name} ({item.option})" if item.option else item.name
    action.title = f"{name} by {action.title}" if action.title else name
    if action.kind == "attack":
        action.form, action.type = "combat", str(item.card.type)


def repeat(action: Action, force: Force) -> None:
    assert force.item
    action.is_repeat, action.target = True, force.target or ""
    combat_card(action, force.item)
    action.title += " (repeat)"
    action.fighter.forces.remove(force)


def find_power(fight: Fight, fighter: Fighter, play: Play, at: Key, moments: tuple[str, ...]) -> Use:
    """The power of an equipped card that a play means. Of twins, one with a use left."""
    name, what = fighter.name, label(play)
    in_use = fighter.in_use()
    copies = fighter.copies_of(play)
    if not copies:
        raise FoulPlay(rules.POWER, name, f"{name} has no {what} equipped")
    powers = [
        (item, power)
        for item in copies
        for number, power in enumerate(item.card.all_powers, 1)
        if play.power in (None, number) and not power.optional and any(each in power.when for each in moments)
    ]
    if not powers:
        raise _no_such_power(fighter, copies[0], at, moments)
    powers = [(item, power) for item, power in powers if item in in_use or power.from_wild]
    if not powers:
        raise FoulPlay(
            rules.HIDDEN_ITEM, name, f"{name}'s {what} is in the Wild spot, where its power is idle"
        )
    fresh = [each for each in powers if not spent(fighter, *each)] or powers
    if len({(item in in_use, id(power)) for item, power in fresh}) > 1:
        key = (
            "power = 1"
            if all(item is fresh[0][0] for item, _ in fresh)
            else "hidden = true  # or false, or its id"
        )
        raise BoardError(at, f"{name}'s {what} could mean more than one copy or power. Say which:\n{key}")
    return Use(*fresh[0], play, at)


def _no_such_power(fighter: Fighter, item: Item, at: Key, moments: tuple[str, ...]) -> Exception:
    name, has = fighter.name, {when for power in item.card.all_powers for when in power.when}
    if "with" in has and "with" not in moments:
        example = inline_toml({"card": "...", "with": [item.name]})
        return BoardError(
            at, f"{item.name}'s power is no action: it is added to an attack. Write:\n{example}"
        )
    if "with" in moments:
        return FoulPlay(rules.POWER, name, f"{name}'s {item.name} has no power that is added to an attack")
    if "follow-up" in moments:
        return FoulPlay(rules.FOLLOW_UP, name, f"nothing grants {name} a follow-up with {item.name}")
    return FoulPlay(
        rules.ACTION, name, f"{name}'s {item.name} has no power that can be a turn's first action"
    )


def commit_to(fight: Fight, action: Action, use: Use, triggered: bool = False) -> None:
    """Check a power's condition and limits, and pay what it costs from hand."""
    fighter, (item, power, play, at) = action.fighter, use
    name = fighter.name
    if not triggered and (reason := unmet(fight, fighter, item, power.condition, parts(fight, fighter))):
        raise FoulPlay(rules.POWER, name, f"{name} cannot use {item.name}: {reason}")
    if item.card.kind == "stat":
        stat = next((bonus for bonus in STATS if bonus in (item.card.bonuses or ())), item.name)
        if stat in fighter.stat_powers:
            raise FoulPlay(rules.STAT_POWER, name, f"{name} uses a second {item.name} power in one turn")
        fighter.stat_powers.append(stat)
    if power.cost == "this card" and any(each.item is item and each.power.cost for each in action.uses):
        raise FoulPlay(rules.POWER, name, f"{name} cannot discard {item.name} twice")
    spend(fighter, item, power)
    if power.cost == "combat card":
        named = play.discard if play else None
        action.paid.append(piles.pay_card(fight, fighter, named, power.discards, rules.POWER, item.name, at))
    action.uses.append(use)


def use_power(fight: Fight, action: Action, use: Use, triggered: bool = False) -> None:
    """Make an equipped card's power the action."""
    fighter, (item, power, play, at) = action.fighter, use
    if play and play.discard:
        for extra in item.card.all_powers:
            if extra.optional and set(extra.when) & set(power.when):
                commit_to(fight, action, Use(item, extra, play, at))
    commit_to(fight, action, use, triggered)
    action.title, action.kind = item.name, "block" if power.blocks else "boost"
    found = None
    if power.search:
        found = fetching.search(fight, fighter, use, power.search)
        action.title += "" if found else " (finds nothing)"
    elif power.draw_and_play:
        found = fetching.draw_to_play(fight, fighter, use, power.draw_and_play)
    if found and found.card.is_combat:
        combat_card(action, found)
        return
    if found:
        fighter.on_table.append(found)
        action.title += f", which drew {found.name}"
    if power.attack:
        _power_attack(action, power.attack, play.choose if play else None)


def _power_attack(action: Action, attack: Attack, typed: str | None) -> None:
    action.kind, action.attack, action.form = "attack", attack, attack.form
    action.type = action.type or attack.type or chosen(typed, STATS, action.title, action.at)
    action.title = f"{basic_name(attack.form, 'attack', action.type)} by {action.title}"


def aim(fight: Fight, action: Action, agreed: str) -> None:
    """Settle the target: the play's own, the only opponent, the one the turn began with, or the team's."""
    fighter, name = action.fighter, action.fighter.name
    given = action.play.target if action.play else None
    if action.kind != "attack" and not action.deals_damage:
        return
    opponents = [each.name for each in fight.active if each is not fighter]
    target = given or (action.target if action.target in opponents else "")
    if not target and len(opponents) == 1:
        target = opponents[0]
    for earlier in reversed(fighter.actions[:-1]):
        target = target or earlier.target or (earlier.play and earlier.play.target) or ""
    target = target or agreed
    if not opponents and not given:
        raise BoardError(action.at, f"{name} has nobody to attack. Add an opponent:\n[players.Target]")
    if not target:
        at = action.card.at if action.card and action.is_repeat and not action.play else action.at
        message = f"say whom {name}'s {action.title} is aimed at ({listed(opponents, 'or')}), in its table:"
        raise BoardError(at, f'{message}\ntarget = "..."')
    if target not in opponents:
        why = "a player cannot be their own target" if target == name else f"{target} has dropped out"
        raise FoulPlay(rules.TARGET, name, f"{name} cannot attack {target}: {why}")
    action.target = target


def add_powers(fight: Fight, action: Action) -> None:
    """The powers under `with`. They may ask what others revealed, so they come once all have declared."""
    fighter, name, play = action.fighter, action.fighter.name, action.play
    if play is None:
        return
    if len(play.model_fields_set) > 1:
        _refuse_idle_keys(play, action.at, action.powers, action)
    for index, added in enumerate(play.added or ()):
        at = (*action.at, "with", index)
        if fighter.is_reminder(added) or _names_its_grant(action, added):
            continue
        if action.kind != "attack":
            raise FoulPlay(
                rules.POWER, name, f"{name} adds {label(added)} to {action.title}, which is no attack"
            )
        for _ in range(added.copies):
            use = find_power(fight, fighter, added, at, ("with",))
            _refuse_idle_keys(added, at, [use.power], None)
            commit_to(fight, action, use)
    for item, power, _, _ in action.uses:
        # A trigger's condition was about the attack that set it off.
        triggered = action.offer and action.offer.power is power
        if action.kind == "attack" and not triggered and (reason := unfit(fight, power.condition, action)):
            raise FoulPlay(rules.POWER, name, f"{name} cannot use {item.name}: {reason}")


def _names_its_grant(action: Action, added: Play) -> bool:
    """Whether `with` only says which card granted this follow-up."""
    item = action.offer.item if action.offer else None
    return bool(item and item.is_named(added) and not any("with" in p.when for p in item.card.all_powers))


def _refuse_idle_keys(play: Play, at: Key, powers: list[Power], action: Action | None) -> None:
    """A key that nothing reads is a mistake on the board, and must not pass in silence."""
    given = play.model_fields_set - {"card", "id", "figures", "copies", "power", "hidden"}
    read = {"added", "target"} if action else set()
    if action and (action.basic or (action.card and action.card.option)):
        read |= {"choose", "discard"} if action.paid else {"choose"}
    for power in powers:
        if power.gain_chosen or power.recycle or (power.attack and not power.attack.type):
            read.add("choose")
        if power.cost == "combat card":
            read.add("discard")
        if power.draw or power.take_back or power.search or power.draw_and_play:
            read |= {"draws", "place", "owner"} if power.search else {"draws"}
        if power.draw_and_play:
            read.add("place")
    for key in sorted(given - read):
        key = Play.model_fields[key].alias or key
        raise BoardError((*at, key), f"`{key}` has no meaning for {label(play)}. Take it out")
