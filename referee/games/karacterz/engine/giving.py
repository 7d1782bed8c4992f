"""Whom a power's effects go to. What it does to others waits for the step's end, as damage does."""

from referee.core.engine.ledger import Step
from referee.games.karacterz import rules
from referee.games.karacterz.engine import damage_piles, hands
from referee.games.karacterz.engine.actions import Action, Due, Use
from referee.games.karacterz.engine.bonuses import Multiple
from referee.games.karacterz.engine.in_force import effect_of, effect_texts, settle_disarmed
from referee.games.karacterz.engine.lasting import Effect
from referee.games.karacterz.engine.position import Player, Table
from referee.games.karacterz.engine.targets import target_fails
from referee.games.karacterz.engine.totals import multiple, totals
from referee.games.karacterz.schema.wording import span_text

_LANDING_ORDER = ("heal", "cleanse", "effect", "draw", "discard_from")


def receivers(table: Table, player: Player, use: Use, other: str, step: Step | None = None) -> list[Player]:
    """The other players who get a power's effects. `step` is told of those who do not."""
    position, (item, power, _, _) = table.position, use
    names = set(position.opponents(player.name)) if "opponents" in power.whom else set()
    if "target" in power.whom:
        names.add(other)
    if "ally" in power.whom:
        if ally := _ally(table, player):
            names.add(ally)
        elif step:
            step.skip(f"what {item.name} gives an ally", f"{player.name} has none", rule=rules.POWER)
    found = []
    for name in sorted(names):
        if "opponents" in power.whom and (reason := target_fails(table, player, item, power, name)):
            if step:
                step.skip(f"{item.name} on {name}", reason, rule=rules.POWER)
        else:
            found.append(position.players[name])
    return found


def _ally(table: Table, player: Player) -> str:
    """The one whom the player has last named as such in this turn, or else the teammate."""
    for action in reversed(player.turn.actions):
        if action.ally:
            return action.ally
    team = table.position.turn.teams.get(player.name)
    return team.mate_of(player.name) if team else ""


def give(
    table: Table,
    player: Player,
    use: Use,
    step: Step,
    action: Action | None,
    other: str,
    cause: Action | None,
) -> None:
    item, power = use.item, use.power
    for receiver in receivers(table, player, use, other, step):
        whose = receiver.name if "opponents" in power.whom else other
        times = multiple(table, player, item, power, use.totals or totals(table, player), whose, cause)
        if power.has_lasting_effect:
            effect = effect_of(table, player, use, None, times, is_given=True)
            wait_for_step(table, receiver, player, use, step, action, effect)
        at_once(table, player, use, receiver, step, power.given, times)


def wait_for_step(
    table: Table,
    receiver: Player,
    player: Player,
    use: Use,
    step: Step,
    action: Action | None,
    effect: Effect,
) -> None:
    if texts := effect_texts(effect, player.name):
        step.note(f"{receiver.name}: {'; '.join(texts)} {span_text(use.power)}", effect.inferred)
        effect.slot = table.position.turn.now
        effect.ordinary_block = action is not None and action.kind == "block" and not action.is_activate
        table.position.turn.due += (Due("effect", receiver.name, player.name, use, step.phase, effect),)


def at_once(
    table: Table,
    player: Player,
    use: Use,
    receiver: Player,
    step: Step,
    keys: frozenset[str],
    times: Multiple,
) -> None:
    """The effects among `keys` that do not last. The holder's own draw is not among them."""
    if not use.power.each_turn:
        change_pile(table, player, use, receiver, step, keys, times)
    for key in ("cleanse", "draw", "discard_from"):
        if key in keys and not (key == "draw" and receiver is player):
            table.position.turn.due += (Due(key, receiver.name, player.name, use, step.phase),)


def change_pile(
    table: Table,
    player: Player,
    use: Use,
    receiver: Player,
    step: Step,
    keys: frozenset[str],
    times: Multiple,
) -> None:
    if "heal" in keys:
        damage_piles.heal(table, player, use, receiver, step, times)
    if "damage" in keys:
        damage_piles.hurt(table, player, use, receiver, step, times)


def open_step(table: Table) -> None:
    for player in table.position.players.values():
        player.turn.began = (
            player.build,
            player.effects,
            player.hand,
            player.damage,
            player.acted,
            player.has_blocked,
        )


def close_step(table: Table) -> None:
    """The step's damage lands, and then all else that has waited for it."""
    position = table.position
    for player in position.players.values():
        turn = player.turn
        if turn.incoming:
            player.damage += turn.incoming
            turn.incoming = 0
        turn.defends_with = turn.began = None
    if position.turn.due:
        waiting, position.turn.due = position.turn.due, ()
        for due in sorted(waiting, key=lambda d: (_LANDING_ORDER.index(d.what), d.receiver, d.giver)):
            _land(table, due)


def _land(table: Table, due: Due) -> None:
    players, (item, power, _, _) = table.position.players, due.use
    receiver = players[due.receiver]
    if due.effect:
        receiver.effects += (due.effect,)
        settle_disarmed(receiver)
        return
    title = item.name if due.giver == due.receiver else f"{due.giver}'s {item.name}"
    step = table.ledger.step(due.phase, receiver.name, title, rules.POWER)
    if due.what == "heal":
        damage_piles.heal_now(table, players[due.giver], due.use, receiver, step, due.times)
    elif due.what == "cleanse":
        _cleanse(receiver, step)
    elif due.what == "draw":
        step.note(f"draws {hands.draw(table, receiver, power.draw, None, None) or power.draw}")
    elif power.discard_from:
        if power.discard_from.hand:
            step.note(f"discards {hands.discard(table, receiver, power.discard_from.hand)}")
        if power.discard_from.deck:
            step.note(f"discards {hands.discard_from_deck(table, receiver, power.discard_from.deck)}")


def _cleanse(player: Player, step: Step) -> None:
    ended = [each for each in player.effects if each.by and each.power and "ally" not in each.power.whom]
    player.effects = tuple(each for each in player.effects if each not in ended)
    settle_disarmed(player)
    for source in sorted({f"{each.by}'s {each.source}" for each in ended}) or ["nothing"]:
        step.note(f"ends {source}")
