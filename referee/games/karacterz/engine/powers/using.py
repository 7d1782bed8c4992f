"""Using an equipped card's power: which one is meant, whether it may be used, and what it costs."""

from referee.core.engine.ledger import FoulPlay
from referee.core.errors import BoardError, Missing
from referee.core.names import inline_toml
from referee.games.karacterz import rules
from referee.games.karacterz.engine.actions import Action, Use
from referee.games.karacterz.engine.attacks.modifiers import totals_read
from referee.games.karacterz.engine.moves import Play
from referee.games.karacterz.engine.piles import hands
from referee.games.karacterz.engine.piles.cards import Item
from referee.games.karacterz.engine.position import Player, Table, shallow
from referee.games.karacterz.engine.powers.conditions import (
    attack_fails,
    holder_fails,
    power_index,
    spend,
    spent,
)
from referee.games.karacterz.engine.powers.targets import target_fails
from referee.games.karacterz.schema.keywords import STATS
from referee.games.karacterz.schema.powers import Power

_OPTIONAL_KEYS = ("choose", "discard", "draws", "place", "owner", "power", "hidden", "target", "added")
_SPELT = {"place": "from", "added": "with"}


def find_power(player: Player, action: Action, play: Play, moments: tuple[str, ...]) -> Use:
    """The power of an equipped card that a play means. Of twins, one with a use left."""
    name, build = player.name, player.build
    copies = build.copies_of(play.name, play.hidden)
    if not copies:
        raise FoulPlay(rules.POWER, name, f"{name} has no {play.name} equipped")
    wanted = set(moments)
    powers = [
        (item, power)
        for item in copies
        for number, power in enumerate(item.card.all_powers, 1)
        if play.power in (None, number) and not power.optional and not wanted.isdisjoint(power.when)
    ]
    if not powers:
        raise _no_such_power(player, copies[0], play, moments)
    if build.disarmed and (source := build.disarmed_by(copies[0])):
        raise FoulPlay(rules.POWER, name, f"{name} cannot use {play.name}: it is disarmed by {source}")
    powers = [(item, power) for item, power in powers if item in build.in_use or power.from_wild]
    if not powers:
        message = f"{name}'s {play.name} is in the Wild spot, where its power is idle"
        raise FoulPlay(rules.HIDDEN_ITEM, name, message)
    fresh = [each for each in powers if not (spent(player, *each) or _is_used(action, *each))] or powers
    if len(fresh) > 1:
        _require_one(player, play, fresh)
    # Of twins, one that is attached to nothing is used, whatever their order.
    item, power = min(fresh, key=lambda each: each[0] in build.carrier)
    return Use(item, power, play)


def _is_used(action: Action, item: Item, power: Power) -> bool:
    return bool(action.uses) and any(use.item is item and use.power is power for use in action.uses)


def _require_one(player: Player, play: Play, powers: list[tuple[Item, Power]]) -> None:
    build, message = player.build, f"{player.name}'s {play.name} could mean more than one"
    if len({item in build.in_use for item, _ in powers}) > 1:
        raise Missing(
            (*play.at, "hidden"),
            f"{message} copy. Say whether it is the one in the Wild spot",
            "choice",
            (True, False),
        )
    if len({build.description(item) for item, _ in powers}) > 1:
        raise BoardError(play.at, f"{message} copy. Give each an `id`, and name that")
    if len(numbers := sorted({power_index(*each) + 1 for each in powers})) > 1:
        raise Missing((*play.at, "power"), f"{message} power. Say which", "choice", numbers)


def _no_such_power(player: Player, item: Item, play: Play, moments: tuple[str, ...]) -> Exception:
    name = player.name
    if "with" in item.card.moments and "with" not in moments:
        example = inline_toml({"card": "...", "with": [item.name]})
        return BoardError(
            play.at, f"{item.name}'s power is no action: it is added to an attack. Write:\n{example}"
        )
    if "with" in moments:
        return FoulPlay(rules.POWER, name, f"{name}'s {item.name} has no power that is added to an attack")
    if "follow-up" in moments:
        return FoulPlay(rules.FOLLOW_UP, name, f"nothing grants {name} a follow-up with {item.name}")
    return FoulPlay(
        rules.ACTION, name, f"{name}'s {item.name} has no power that can be a turn's first action"
    )


def commit_to(table: Table, player: Player, action: Action, use: Use, triggered: bool = False) -> None:
    """Check a power's condition and limits, and pay what it costs from hand."""
    name, (item, power, play, _) = player.name, use
    if power.condition and not triggered:
        holder = _given_the_doubt(table, player) if power.condition.after_block else player
        has = totals_read(table, player, action, power)
        if reason := holder_fails(table, holder, item, power.condition, has):
            raise FoulPlay(rules.POWER, name, f"{name} cannot use {item.name}: {reason}")
    if item.card.kind == "stat":
        stat = next((bonus for bonus in STATS if bonus in (item.card.bonuses or ())), item.name)
        if stat in player.turn.stat_powers:
            raise FoulPlay(rules.STAT_POWER, name, f"{name} uses a second {item.name} power in one turn")
        player.turn.stat_powers += (stat,)
    if power.cost == "this card" and any(each.item is item and each.power.cost for each in action.uses):
        raise FoulPlay(rules.POWER, name, f"{name} cannot discard {item.name} twice")
    spend(player, item, power)
    if _is_used(action, item, power):
        raise FoulPlay(rules.POWER_LIMIT, name, f"{name} adds one {item.name} to the same attack twice")
    if power.cost == "combat card":
        named, key = play.discard if play else None, (*use.at, "discard")
        action.paid += (hands.pay(table, player, named, power.discards, rules.POWER, item.name, key),)
    action.uses += (use,)


def _given_the_doubt(table: Table, player: Player) -> Player:
    """The player, as one who has blocked if an unnamed card may have been a block."""
    if player.has_blocked or not any(each.is_unnamed for each in player.turn.actions):
        return player
    table.ledger.unchecked(rules.POWER, *table.at, "play", player.name, lacks="the card's name")
    twin = shallow(player)
    twin.has_blocked = True
    return twin


def add_powers(table: Table, player: Player, action: Action, play: Play) -> None:
    """The powers under `with`. They may ask what others revealed, so they come once all have declared."""
    name = player.name
    left = [
        added
        for added in play.added or ()
        if not (player.build.works_by_itself(added.name) or _names_its_grant(action, added))
    ]
    if left and action.is_unnamed:
        raise BoardError(play.at, f"{left[0].name} adds to this attack, so give the card's name or figures")
    if left and action.kind != "attack":
        raise FoulPlay(rules.POWER, name, f"{name} adds {left[0].name} to {action.title}, which is no attack")
    while left:
        # One power's bonus may be what another's threshold waits for.
        added = next((each for each in left[:-1] if _is_ready(table, player, action, each)), left[-1])
        left.remove(added)
        use = find_power(player, action, added, ("with",))
        _refuse_unread_keys(added, {"power", "hidden"}, [use.power])
        commit_to(table, player, action, use)
        action.deals_damage |= bool(use.power.damage)
    for item, power, _, _ in action.uses:
        # A trigger's condition was about the attack that set it off.
        if power.condition is None or (action.offer and action.offer.power is power):
            continue
        reason = attack_fails(table, power.condition, action) if action.kind == "attack" else ""
        if not reason and power.needs_target:
            reason = target_fails(table, player, item, power, action.target)
        if reason:
            raise FoulPlay(rules.POWER, name, f"{name} cannot use {item.name}: {reason}")


def _is_ready(table: Table, player: Player, action: Action, added: Play) -> bool:
    item, power, _, _ = find_power(player, action, added, ("with",))
    if not power.totals_read:
        return True
    return not holder_fails(table, player, item, power.condition, totals_read(table, player, action, power))


def _names_its_grant(action: Action, added: Play) -> bool:
    """Whether `with` only says which card granted this follow-up."""
    item = action.offer.item if action.offer else None
    return bool(item and item.is_named(added.name) and "with" not in item.card.moments)


def refuse_idle_keys(action: Action, play: Play) -> None:
    """A key that nothing reads is a mistake on the board, and must not pass in silence."""
    read = {"added", "target", "power", "hidden"} if action.uses else {"added", "target"}
    if action.basic or (action.card and action.card.option):
        read |= {"choose", "discard"} if action.paid else {"choose"}
    _refuse_unread_keys(play, read, action.powers)


def _refuse_unread_keys(play: Play, read: set[str], powers: list[Power]) -> None:
    for power in powers:
        if power.gain_chosen or power.recycle or (power.attack and not power.attack.type):
            read.add("choose")
        if power.cost == "combat card":
            read.add("discard")
        if power.draw or power.take_back or power.search or power.draw_and_play:
            read |= {"draws", "place", "owner"} if power.search else {"draws"}
        if power.draw_and_play:
            read.add("place")
    for key in _OPTIONAL_KEYS:
        if key not in read and (value := getattr(play, key)) is not None and (value or key != "added"):
            spelt = _SPELT.get(key, key)
            advice = "Take it out"
            if play.added and key != "added":
                example = inline_toml({"card": str(play.added[0].name), spelt: "..."})
                advice += f" or, if it is for an added power, write with = [{example}]"
            raise BoardError((*play.at, spelt), f"`{spelt}` has no meaning for {play.name}. {advice}")
