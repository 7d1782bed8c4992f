"""From a play to an action: is it allowed, what does it cost from hand, whom is it aimed at?"""

from referee.core.engine.ledger import FoulPlay
from referee.core.errors import BoardError, Missing
from referee.games.karacterz import rules
from referee.games.karacterz.engine.actions import Action, Offer, Use
from referee.games.karacterz.engine.basics import basic_of
from referee.games.karacterz.engine.moves import Play
from referee.games.karacterz.engine.piles import fetching, hands
from referee.games.karacterz.engine.piles.cards import Item, card_of, chosen, missing_figures
from referee.games.karacterz.engine.piles.unnamed import unnamed_play
from referee.games.karacterz.engine.position import Player, Table
from referee.games.karacterz.engine.powers.lasting import Effect
from referee.games.karacterz.engine.powers.using import commit_to, find_power
from referee.games.karacterz.schema.cards import Card
from referee.games.karacterz.schema.keywords import BASIC_ACTIONS, STATS, UNNAMED, basic_name


def named_card(table: Table, player: Player, play: Play) -> Card | None:
    """The card that a play names. None for a Half or Full action."""
    name = play.name
    if name.card in BASIC_ACTIONS:
        return None
    if name.card == UNNAMED:
        return unnamed_play().card
    if name.card is None:
        build = player.build
        for item in (
            *build.equipped,
            *build.wild,
            *player.hand.known,
            *player.on_table,
            *player.discard.known,
        ):
            if item.is_named(name):
                return item.card
    return card_of(table.cards, name, play.at)


def first_action(table: Table, player: Player, action: Action, play: Play) -> None:
    card = named_card(table, player, play)
    if card is None:
        basic_action(action, play)
        if action.form == "full":
            key = (*play.at, "discard")
            action.paid = (hands.pay(table, player, play.discard, None, rules.FULL_COST, action.title, key),)
        else:
            hands.require_exhaustion(table, player)
    elif card.is_combat:
        play_from_hand(table, player, action, play)
    else:
        use = find_power(player, action, play, ("activate", "action"))
        action.is_activate = "activate" in use.power.when
        use_power(table, player, action, use)


def basic_action(action: Action, play: Play) -> None:
    action.basic = basic = basic_of(str(play.name.card), play.choose, play.at)
    action.title, action.form, action.kind = basic_name(*basic), basic.form, basic.kind
    action.type = str(basic.choice) if basic.kind == "attack" else ""


def play_from_hand(table: Table, player: Player, action: Action, play: Play) -> None:
    if play.name.card == UNNAMED:
        hands.pay(table, player, None, None, rules.HAND, "an unnamed play", (*play.at, "card"))
        _combat_card(action, unnamed_play())
    else:
        player.on_table += (_combat_card(action, hands.take(table, player, play.name, play.at)),)


def _combat_card(action: Action, item: Item) -> Item:
    name = item.name
    if item.card.options:
        item = item.with_option(action.play.choose if action.play else None, action.at)
    card = item.card
    if card.unknown:
        raise missing_figures(item, action.at)
    if item.option:
        name = f"{name} ({item.option})"
    action.card, action.kind = item, card.kind
    action.title = f"{name} by {action.title}" if action.title else name
    if card.kind == "attack":
        action.form, action.type = "combat", str(card.type)
    return item


def repeat(player: Player, action: Action, effect: Effect) -> None:
    assert effect.item
    action.is_repeat, action.target = True, effect.target or ""
    _combat_card(action, effect.item)
    action.title += " (repeat)"
    player.effects = tuple(each for each in player.effects if each is not effect)


def use_power(table: Table, player: Player, action: Action, use: Use, triggered: bool = False) -> None:
    """Make an equipped card's power the action."""
    item, power, play, _ = use
    if play and play.discard:
        for extra in item.card.all_powers:
            if extra.optional and set(extra.when) & set(power.when):
                commit_to(table, player, action, Use(item, extra, play))
    commit_to(table, player, action, use, triggered)
    action.title, action.kind = item.name, "block" if power.blocks else "boost"
    found = None
    if power.search:
        found = fetching.search(table, player, use, power.search)
        action.title += "" if found else " (finds nothing)"
    elif power.draw_and_play:
        found = fetching.draw_to_play(table, player, use, power.draw_and_play)
    if found and found.card.is_combat:
        player.on_table += (_combat_card(action, found),)
        return
    if found:
        player.on_table += (found,)
        action.title += f", which drew {found.name}"
    if attack := power.attack:
        action.kind, action.attack, action.form = "attack", attack, attack.form
        typed = play.choose if play else None
        action.type = action.type or attack.type or chosen(typed, STATS, action.title, action.at)
        action.title = f"{basic_name(attack.form, 'attack', action.type)} by {action.title}"


def settle_whom(table: Table, player: Player, action: Action) -> None:
    """A play's `target` names its target or, where it needs none, its ally."""
    powers = action.card.card.reaching if action.card else []
    if action.card and action.card.card.is_watched:
        table.position.watchful = True
    if action.uses:
        powers = powers + [use.power for use in action.uses if use.power.reaches]
    needs_target = False
    if powers:
        action.deals_damage = any(power.damage for power in powers)
        needs_target = any(power.needs_target for power in powers)
    if action.kind == "attack" or needs_target:
        if len(table.position.active) > 2 and not needs_target and _needs_no_target(player, action):
            team = table.position.turn.teams.get(player.name)
            action.target = team.target if team else min(table.position.opponents(player.name))
            action.hits_all = True
        else:
            aim(table, player, action)
    elif powers and any("ally" in power.whom for power in powers):
        _name_ally(table, player, action)


def _needs_no_target(player: Player, action: Action) -> bool:
    """Whether an attack is sure to be made on every opponent, and nothing in it asks about one of them."""
    play, build = action.play, player.build
    if play and (play.target or (play.added is None and build.can_add)):
        return False
    named = [item for each in (play and play.added) or () for item in build.copies_of(each.name)]
    added = [power for item in named for power in item.card.all_powers if "with" in power.when]
    if any(power.needs_target or power.reads_target for power in added):
        return False
    equipped = [*added, *(power for _, power in build.shaping)]
    if not (
        any(use.power.hits_all and use.power.attack for use in action.uses)
        or (action.card and action.card.card.always_hits_all)
        or any(power.hits_all and not power.condition for power in equipped)
    ):
        return False
    if action.card and any(power.attack and "always" in power.when for power in action.powers):
        return False
    conditions = [(power, power.condition) for power in (*action.powers, *equipped) if power.condition]
    return not any(
        each.both_attack is not None or (each.reads_target and power.first_strike)
        for power, each in conditions
    )


def _name_ally(table: Table, player: Player, action: Action) -> None:
    name, position = player.name, table.position
    ally, others = action.play.target if action.play else None, position.opponents(player.name)
    if ally is None and name not in position.turn.teams and len(others) > 1:
        raise Missing(
            (*action.at, "target"), f"say who {name}'s ally is for {action.title}", "choice", others
        )
    if ally and ally not in others:
        why = "an ally is another player" if ally == name else f"{ally} has dropped out"
        raise FoulPlay(rules.TARGET, name, f"{name} cannot name {ally} for {action.title}: {why}")
    action.ally = ally or ""


def aim(table: Table, player: Player, action: Action) -> None:
    """Settle the target: the play's own, the only opponent, the one the turn began with, or the team's."""
    name, active = player.name, table.position.active
    target = action.play.target if action.play else None
    if target is None:
        if len(active) == 2:
            action.target = active[active[0] == name]
            return
        target = _target_understood(table, player, action)
    if target == name or target not in active:
        why = "a player cannot be their own target" if target == name else f"{target} has dropped out"
        raise FoulPlay(rules.TARGET, name, f"{name} cannot attack {target}: {why}")
    action.target = target


def opening_play(player: Player, offer: Offer) -> Play | None:
    """The play of the card that has set an attack off. Its `target` is that attack's."""
    for action in player.turn.actions:
        if (
            action.play
            and action.is_by(offer.item)
            and not (action.offer and action.offer.item is offer.item)
        ):
            return action.play
    return None


def _target_understood(table: Table, player: Player, action: Action) -> str:
    name, opponents = player.name, table.position.opponents(player.name)
    if not opponents:
        raise BoardError(action.at, f"{name} has nobody to attack. Add an opponent:\n[players.Target]")
    if action.target in opponents:
        return action.target
    for earlier in reversed(player.turn.actions[:-1]):
        target = earlier.target or (earlier.play and earlier.play.target)
        if target and not (earlier.ally or earlier.hits_all):
            return target
    if team := table.position.turn.teams.get(name):
        return team.target
    message = f"say whom {name}'s {action.title} is aimed at"
    if action.offer and not action.play and (opener := opening_play(player, action.offer)):
        raise Missing((*opener.at, "target"), message, "choice", opponents)
    if action.card and action.is_repeat and not action.play:
        if "in_force" in action.card.at:
            raise Missing((*action.card.at, "target"), message, "choice", opponents)
        plays = [{"card": action.card.name, "target": each} for each in opponents]
        raise Missing(action.at, message, "choice", plays)
    raise Missing((*action.at, "target"), message, "choice", opponents)
