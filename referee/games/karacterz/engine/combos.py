"""A player's next action: one that must happen, a first one, or a follow-up that a power grants."""

from referee.core import limits
from referee.core.engine.ledger import FoulPlay
from referee.core.errors import BoardError, Missing
from referee.core.names import listed
from referee.games.karacterz import rules
from referee.games.karacterz.engine import declaring
from referee.games.karacterz.engine.actions import Action, Offer, Use
from referee.games.karacterz.engine.moves import Pass, Play
from referee.games.karacterz.engine.position import Player, Table
from referee.games.karacterz.engine.powers.conditions import attack_fails, spent
from referee.games.karacterz.engine.powers.in_force import barred_by
from referee.games.karacterz.engine.powers.lasting import Effect
from referee.games.karacterz.engine.powers.using import commit_to, find_power, refuse_idle_keys
from referee.games.karacterz.schema.cards import Card, fits
from referee.games.karacterz.schema.descriptions import one
from referee.games.karacterz.schema.keywords import BASIC_ACTIONS, COMBAT_KINDS, STATS, UNNAMED
from referee.games.karacterz.schema.powers import TRIGGERS, Power


def forced_action(player: Player, play: Play | None = None) -> Effect | Offer | None:
    """What comes next whatever the player would like: a repeat, or else an attack that has been set off.

    Of several such attacks, the player's `play` says which.
    """
    for effect in player.effects:
        if effect.target is not None and effect.lasts == "turn":
            return effect
    if not (player.turn.offers and (offers := set_off(player))):
        return None
    if play is None:
        return offers[0]
    return min(
        offers, key=lambda each: (not spells_out(play, each), play.target not in (None, *each.targets))
    )


def set_off(player: Player) -> list[Offer]:
    """The attacks that are yet to be made by themselves."""
    return [
        offer
        for offer in player.turn.offers
        if offer.automatic and not (broken(player, offer.power) or spent(player, offer.item, offer.power))
    ]


def spells_out(play: Play, due: Effect | Offer) -> bool:
    """Whether a play is that repeat or offer, by its card's name or as the action that it makes."""
    if isinstance(due, Effect):
        return bool(due.item and due.item.is_named(play.name))
    attack, basic = due.power.attack, BASIC_ACTIONS.get(play.name.card or "")
    if basic is None:
        return due.item.is_named(play.name) and not due.power.grants
    if attack is None or (basic.form, basic.kind) != (attack.form, "attack"):
        return False
    return attack.type is None or basic.choice == attack.type


def declare(table: Table, player: Player, move: Play | Pass) -> Action | None:
    """Turn a move face up, and judge it. Returns the action that it makes, if any."""
    turn, name = player.turn, player.name
    play = move if type(move) is Play else None
    forced = forced_action(player, play) if player.effects or turn.offers else None
    if play is None and forced is None:
        turn.passed = True
        return None
    number = len(turn.actions) + 1
    if number > limits.TRIGGER_CHAIN:
        message = f"{name} passes the limit of {limits.TRIGGER_CHAIN} actions in one turn"
        raise BoardError(move.at, f"{message}. If powers set each other off without end, give one a `limit`")
    action = turn.pending = Action(name, number, play, move.at)
    turn.actions += (action,)
    if play and play.is_last:
        turn.passed = True
    if forced:
        _take_forced(table, player, action, forced)
    elif play:
        if number == 1:
            declaring.first_action(table, player, action, play)
        else:
            _follow_up(table, player, action, play)
        if table.position.watchful:
            _require_unbarred(player, action)
    if action.uses or player.build.is_watched or (action.card and action.card.card.concerns_others):
        declaring.settle_whom(table, player, action)
    elif action.kind == "attack":
        declaring.aim(table, player, action)
    if play and play.has_choices:
        refuse_idle_keys(action, play)
    return action


def _require_unbarred(player: Player, action: Action) -> None:
    is_chosen = not any(use.power.draw_and_play for use in action.uses)
    if is_chosen and (source := barred_by(player, action)):
        raise FoulPlay(
            rules.GOLDEN, player.name, f"{player.name} cannot {action.kind} in this turn, by {source}"
        )


def _take_forced(table: Table, player: Player, action: Action, forced: Effect | Offer) -> None:
    if action.play and not spells_out(action.play, forced):
        source = forced.source if isinstance(forced, Effect) else forced.item.name
        message = f"{player.name}'s {source} attacks before {action.play.name} can be played"
        raise FoulPlay(rules.ACTION, player.name, message)
    if isinstance(forced, Effect):
        declaring.repeat(player, action, forced)
    else:
        if not action.play and len({(id(each.power), each.targets) for each in set_off(player)}) > 1:
            table.ledger.unchecked(rules.COMBO, *table.at, "play", player.name, lacks="the follow-ups' order")
        _take_offer(table, player, action, forced)


def broken(player: Player, power: Power | None) -> str:
    """Why the turn's first action bars this power's follow-up, if it does."""
    first = player.turn.actions[0] if player.turn.actions else None
    if not first or not first.struck or (power and (power.even_if_blocked or "blocked" in power.when)):
        return ""
    if first.blocked_by:
        return f"{first.title} was blocked"
    return "" if first.dealt else f"{first.title} dealt no damage"


def _follow_up(table: Table, player: Player, action: Action, play: Play) -> None:
    name = player.name
    card = declaring.named_card(table, player, play)
    offers = [offer for offer in player.turn.offers if spells_out(play, offer) or _grants(offer, play, card)]
    if offers:
        offer = min(offers, key=lambda each: _preference(player, each, play))
        _require_unbroken(player, offer.power, play)
        if card is None or not card.is_combat:
            _take_offer(table, player, action, offer)
        else:
            _play_granted(table, player, action, play, offer)
    elif card and not card.is_combat:
        if not any(power.even_if_blocked for power in card.all_powers):
            _require_unbroken(player, None, play)
        use = find_power(player, action, play, ("follow-up",))
        _require_unbroken(player, use.power, play)
        declaring.use_power(table, player, action, use)
    else:
        _require_unbroken(player, None, play)
        message = f"nothing grants {name} a follow-up with {play.name}"
        raise FoulPlay(rules.FOLLOW_UP, name, message + _why_not_granted(table, player))


def _preference(player: Player, offer: Offer, play: Play) -> tuple[object, ...]:
    """Of the offers that allow a play, the one named under `with`, or else the one that allows least."""
    item, power, targets, _ = offer
    misses = power.same_target and play.target and targets and play.target not in targets
    is_barred = bool(broken(player, power) or spent(player, item, power) or misses)
    is_named = any(item.is_named(each.name) for each in play.added or ())
    breadth: tuple[int, ...] = ()
    if wanted := power.grants:
        kinds = COMBAT_KINDS if not wanted.kind or "combat" in wanted.kind else wanted.kind
        breadth = (len(kinds), len(wanted.type or STATS), not wanted.deck)
    return (is_barred, not is_named, breadth, not power.same_target, item.name)


def _take_offer(table: Table, player: Player, action: Action, offer: Offer) -> None:
    play = action.play
    if play and play.name.card in BASIC_ACTIONS:
        declaring.basic_action(action, play)
    _accept(player, action, offer)
    declaring.use_power(table, player, action, Use(offer.item, offer.power, play), triggered=True)


def _play_granted(table: Table, player: Player, action: Action, play: Play, offer: Offer) -> None:
    _accept(player, action, offer)
    declaring.play_from_hand(table, player, action, play)
    if action.card and offer.power.grants and fits(action.card.card, offer.power.grants) is None:
        table.ledger.unchecked(rules.FOLLOW_UP, "cards", action.card.name, "deck")
    if not TRIGGERS.isdisjoint(offer.power.when):
        commit_to(table, player, action, Use(offer.item, offer.power, play), triggered=True)
    action.title += f" by {offer.item.name}"


def _accept(player: Player, action: Action, offer: Offer) -> None:
    """Use up an offer, and aim the action at whoever opened it."""
    name, turn = player.name, player.turn
    turn.offers = tuple(each for each in turn.offers if each is not offer)
    action.offer = offer
    aimed_by = action.play
    if not (aimed_by and aimed_by.target) and offer.automatic and not offer.power.same_target:
        aimed_by = declaring.opening_play(player, offer) or aimed_by
    given, targets = aimed_by.target if aimed_by else None, sorted(set(offer.targets))
    if given and targets and offer.power.same_target and given not in targets:
        message = f"{name}'s {offer.item.name} grants a follow-up on {listed(targets, 'or')}, not on {given}"
        raise FoulPlay(rules.FOLLOW_UP, name, message)
    if given is None and len(targets) > 1:
        message = f"{name}'s {offer.item.name} can strike {listed(targets, 'or')}. Say which"
        if aimed_by:
            raise Missing((*aimed_by.at, "target"), message, "choice", targets)
        raise Missing(
            action.at, message, "choice", [{"card": offer.item.name, "target": each} for each in targets]
        )
    action.target = given or next(iter(targets), "")


def _why_not_granted(table: Table, player: Player) -> str:
    first = player.turn.actions[0]
    if first.card and first.is_repeat and first.play is None:
        return f": {first.card.name} repeats as this turn's action, so any other play follows it"
    for item, power, _, _ in player.turn.offers:
        if power.grants:
            return f": {item.name} grants only {one(power.grants)}"
    for item, power in player.build.triggered:
        if power.grants and first.struck and (reason := attack_fails(table, power.condition, first)):
            return f": {item.name} does not, since {reason}"
    return ""


def _grants(offer: Offer, play: Play, card: Card | None) -> bool:
    wanted = offer.power.grants
    if not (wanted and card and card.is_combat):
        return False
    return play.name.card == UNNAMED or fits(card, wanted) is not False


def _require_unbroken(player: Player, power: Power | None, play: Play) -> None:
    if reason := broken(player, power):
        raise FoulPlay(
            rules.COMBO_BROKEN, player.name, f"{player.name} cannot follow up with {play.name}: {reason}"
        )
