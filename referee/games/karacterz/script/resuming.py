"""A board that starts in mid-round: put its `used` and `in_force` to work."""

from referee.core.errors import BoardError, Key, Missing
from referee.core.schema.common import each_copy
from referee.games.karacterz.engine.actions import Use
from referee.games.karacterz.engine.adjusting import BY_HAND
from referee.games.karacterz.engine.basics import basic_effect, basic_of
from referee.games.karacterz.engine.fighters.bonuses import Multiple
from referee.games.karacterz.engine.piles.cards import Item, chosen, item_of, missing_figures
from referee.games.karacterz.engine.position import Player, Table
from referee.games.karacterz.engine.powers.in_force import effect_of, settle_disarmed, waiting_effect
from referee.games.karacterz.engine.powers.lasting import Effect
from referee.games.karacterz.engine.rounds import automatic_effects
from referee.games.karacterz.schema.board import Board, InForce, Named
from referee.games.karacterz.schema.cards import lasting_powers
from referee.games.karacterz.schema.keywords import BASIC_ACTIONS, STATS, UNNAMED
from referee.games.karacterz.schema.powers import LASTING, Power
from referee.games.karacterz.script.names import name_of


def resume(table: Table, board: Board) -> None:
    players, listed = table.position.players, set()
    for name, player in players.items():
        given = board.players[name]
        for index, named in each_copy(given.used) if given.used else ():
            _mark_used(player, named, (*player.at, "used", index))
        for index, entry in each_copy(given.in_force) if given.in_force else ():
            for effect in _effects(table, player, entry, (*player.at, "in_force", index)):
                listed.add((name, effect.by, id(effect.power)))
                _put_in_force(table, player, effect, entry)
    for name, effects in automatic_effects(table).items():
        players[name].effects += tuple(
            [each for each in effects if (name, each.by, id(each.power)) not in listed]
        )


def _put_in_force(table: Table, player: Player, effect: Effect, entry: InForce) -> None:
    if entry.turns_left == 0:
        return
    if entry.gain is not None:
        effect.gain = entry.gain
    player.effects += (effect,)
    if effect.item and effect.item.card.is_watched:
        table.position.watchful = True
        settle_disarmed(player)
    if entry.card != UNNAMED and not effect.by:
        _infer_earlier_action(table, player, effect)


def _mark_used(player: Player, named: Named, at: Key) -> None:
    name = name_of(named)
    copies = player.build.copies_of(name, named.hidden)
    if not copies:
        raise BoardError(at, f"{player.name} has no {name} equipped")
    limited = False
    for item in sorted(copies, key=lambda item: (item in player.build.wild, player.build.description(item))):
        for index, power in enumerate(item.card.all_powers):
            if power.uses_a_round and named.power in (None, index + 1):
                limited = True
                if player.round_uses.count((item, index)) < power.uses_a_round:
                    player.round_uses += ((item, index),)
                    if not power.is_once_a_game:
                        player.acted |= "attacked" not in power.when
                        player.recycled |= bool(power.recycle)
                    return
    if limited:
        raise BoardError(at, f"{name} is listed more often than it can be used in a round")
    if not _waits_for_action(copies[0]):
        raise BoardError(at, f"{name} has no power that is limited in a round")
    player.acted = True


def _waits_for_action(item: Item) -> bool:
    return any(power.condition and power.condition.acted for power in item.card.all_powers)


def _infer_earlier_action(table: Table, player: Player, effect: Effect) -> None:
    """What is in force was played, and mostly in this round."""
    position, item, used = table.position, effect.item, effect.power
    if position.round_over or (used and "automatic" in used.when):
        return
    if used and "attacked" in used.when and not (item and item.card.is_combat):
        return
    if effect.lasts == "round" or effect.target is not None or position.round == 1 or position.round_assumed:
        player.acted = True
    if item and used and effect.lasts == "round" and "activate" in used.when and used.cost != "this card":
        marked = {index for each, index in player.round_uses if each.card is item.card}
        for index, power in enumerate(item.card.all_powers):
            is_spent = (power is used or used.optional) and "activate" in power.when and power.uses_a_round
            if is_spent and index not in marked:
                player.round_uses += ((item, index),)


def _effects(table: Table, player: Player, entry: InForce, at: Key) -> list[Effect]:
    if entry.card in (UNNAMED, *BASIC_ACTIONS) and (
        stray := entry.model_fields_set & {"by", "turns_left", "times", "asleep", "hidden"}
    ):
        raise BoardError((*at, min(stray)), f"`{min(stray)}` is for a named card's power. Take it out")
    if entry.card == UNNAMED:
        if not entry.gain:
            raise Missing((*at, "gain"), "say what this unnamed card gives", "figures", example={"atk": 1})
        if entry.lasts == "game":
            raise BoardError((*at, "lasts"), "what lasts for the whole game goes in `bonuses`")
        return [Effect(BY_HAND, "turn" if entry.lasts == "next turn" else "round")]
    if entry.lasts:
        raise BoardError((*at, "lasts"), "a named card lasts as long as it says. Take `lasts` out")
    if entry.card in BASIC_ACTIONS:
        basic = basic_of(entry.card, entry.choose, at)
        if basic.kind != "boost":
            raise BoardError(at, f"{entry.card} does not last beyond its own turn")
        return [basic_effect(table, player, basic)]
    return _lasting(table, player, entry, at)


def _lasting(table: Table, player: Player, entry: InForce, at: Key) -> list[Effect]:
    item = _card_in_force(table, player, entry, at)
    card = item.card
    if _waits_for_action(item) and not lasting_powers(card):
        player.acted = True
        return []
    if entry.power:
        powers = list(card.all_powers[entry.power - 1 : entry.power])
    else:
        powers = lasting_powers(card) or list(card.all_powers if card.is_combat else ())
    if not powers and not any(power.lasts == "game" for power in card.all_powers):
        raise BoardError(at, f"{item.name} has no effect that lasts beyond its own turn")
    powers = _on_this_player(table, player, item, powers, entry, at)
    if entry.choose and not (
        item.option or any(power.gain_chosen or power.convert for power in card.all_powers)
    ):
        raise BoardError((*at, "choose"), f"{item.name} offers no such choice")
    if card.is_combat and not entry.by:
        item = _put_on_table(player, item, powers)
    table.ledger.exercise(item.printed)
    effects = []
    for power in powers:
        effects.append(_left_by(table, player, item, power, entry, at))
        if power.repeats and not entry.by:
            effects.append(Effect(item.name, "turn", item, power, target=entry.target or ""))
    return effects


def _on_this_player(
    table: Table, player: Player, item: Item, powers: list[Power], entry: InForce, at: Key
) -> list[Power]:
    """Those of a card's powers that its own player has at work or, with `by`, that another has."""
    given = [power for power in powers if _lasts(power, power.given)]
    own = [
        power
        for power in powers
        if not _lasts(power, power.given) or power.repeats or _lasts(power, power.own)
    ]
    if entry.by == player.name:
        raise BoardError((*at, "by"), "`by` names another player. For a card of one's own, take it out")
    if entry.by and not given:
        raise BoardError((*at, "by"), f"{item.name} leaves nothing at work on another player")
    if given and not (own or entry.by):
        others = [name for name in table.position.players if name != player.name]
        message = f"{item.name} is listed for the player whom it works on. Say who played it on {player.name}"
        raise Missing((*at, "by"), message, "choice", others, example=next(iter(others), "..."))
    found = given if entry.by else own
    if entry.turns_left and not any(entry.turns_left <= (power.turns or 0) for power in found):
        raise BoardError((*at, "turns_left"), f"{item.name} has no power with so many `turns`")
    if entry.asleep and not any(power.span == "next turn" for power in found):
        raise BoardError((*at, "asleep"), f'{item.name} has no power with lasts = "next turn"')
    if entry.times is not None and not any(power.per for power in found):
        raise BoardError((*at, "times"), f"{item.name} has no `per` for this to give")
    return found


def _lasts(power: Power, keys: frozenset[str]) -> bool:
    return not keys.isdisjoint(LASTING | power.states)


def _card_in_force(table: Table, player: Player, entry: InForce, at: Key) -> Item:
    item = item_of(table.cards, name_of(entry), at)
    holder = table.position.players[entry.by or player.name]
    copies = holder.build.copies_of(item.named, entry.hidden)
    if entry.hidden is not None and (item.card.is_combat or not copies):
        raise BoardError((*at, "hidden"), f"{holder.name} has no such copy of {item.name}. Take `hidden` out")
    if not item.card.is_combat:
        item = copies[0] if copies else item
    elif item.card.options:
        known = [option for option, card in item.card.options.items() if not card.unknown]
        item = item.with_option(entry.choose or (known[0] if len(known) == 1 else None), at)
    if item.card.unknown:
        raise missing_figures(item, at)
    return item


def _left_by(table: Table, player: Player, item: Item, power: Power, entry: InForce, at: Key) -> Effect:
    stat = None
    if power.gain_chosen and entry.gain is None and (entry.choose or item not in player.build.choices):
        stat = chosen(entry.choose, STATS, item.name, at)
    fired = power.has_lasting_effect and (power.outlasts_turn or entry.by)
    if item.card.is_combat and "always" not in power.when and not fired:
        effect = waiting_effect(item, power)
    else:
        holder = table.position.players[entry.by or player.name]
        effect = effect_of(table, holder, Use(item, power), stat, _times(power, entry, at), bool(entry.by))
        table.ledger.exercise(power.marker)
    if power.turns:  # Unless the board says otherwise, it was played in the turn before.
        effect.turns = min(entry.turns_left or max(power.turns - (power.span == "turn"), 1), power.turns)
    if effect.lasts not in ("round", "game"):
        effect.lasts = "next turn" if entry.asleep else "turn"
    return effect


def _times(power: Power, entry: InForce, at: Key) -> Multiple | None:
    """What `per` came to. None where the holder's own cards and totals still tell."""
    per = power.per
    if per is None or power.against_target:
        return None
    if entry.times is not None:
        return entry.times, ""
    if entry.gain is not None and not power.each_turn:
        return 1, ""
    if per.count or per.of == "target" or entry.by:
        raise Missing((*at, "times"), "say how many times this card's amounts counted", "number", example=1)
    return None


def _put_on_table(player: Player, item: Item, powers: list[Power]) -> Item:
    """Entries for different powers of one card are the one card."""
    wanted = set(map(id, powers))
    for held in player.on_table:
        at_work = {id(effect.power) for effect in player.effects if effect.item is held}
        if held.card is item.card and at_work.isdisjoint(wanted):
            return held
    player.on_table += (item,)
    return item
