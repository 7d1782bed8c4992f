"""Whom a power's effects go to. What it does to others waits for the step's end, as damage does."""

from referee.core.engine.ledger import Step
from referee.games.karacterz import rules
from referee.games.karacterz.engine.actions import Due, Use
from referee.games.karacterz.engine.fighters.bonuses import Multiple
from referee.games.karacterz.engine.fighters.totals import is_idle
from referee.games.karacterz.engine.piles import hands
from referee.games.karacterz.engine.position import Player, Table
from referee.games.karacterz.engine.powers import damage_piles
from referee.games.karacterz.engine.powers.firing import Firing
from referee.games.karacterz.engine.powers.in_force import (
    effect_of,
    effect_texts,
    note_beginning,
    settle_disarmed,
)
from referee.games.karacterz.engine.powers.lasting import Effect
from referee.games.karacterz.engine.powers.targets import target_fails
from referee.games.karacterz.schema.descriptions import span_text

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


def give(firing: Firing) -> None:
    table, player, use = firing.table, firing.holder, firing.use
    for receiver in receivers(table, player, use, firing.other, firing.step):
        times = firing.times(receiver.name if "opponents" in use.power.whom else firing.other)
        if use.power.has_lasting_effect:
            wait_for_step(firing, receiver, effect_of(table, player, use, None, times, is_given=True))
        at_once(firing, receiver, use.power.given, times)


def wait_for_step(firing: Firing, receiver: Player, effect: Effect) -> None:
    if texts := effect_texts(effect, firing.holder.name):
        span = span_text(firing.use.power)
        firing.step.note(f"{receiver.name}: {'; '.join(texts)} {span}", effect.inferred)
        note_beginning(firing.table, effect, firing.action)
        _put_off(firing, "effect", receiver, effect)


def at_once(firing: Firing, receiver: Player, keys: frozenset[str], times: Multiple) -> None:
    """The effects among `keys` that do not last, but for the draw that a played power gives its holder.

    One that is set off draws as the step ends, since another may count the hand.
    """
    draws_now = receiver is firing.holder and not firing.use.totals
    if not firing.use.power.each_turn:
        change_pile(firing, receiver, keys, times)
    for key in ("cleanse", "draw", "discard_from"):
        if key in keys and not (key == "draw" and draws_now):
            _put_off(firing, key, receiver)


def _put_off(firing: Firing, what: str, receiver: Player, effect: Effect | None = None) -> None:
    due = Due(what, receiver.name, firing.holder.name, firing.use, firing.step.phase, effect)
    firing.table.position.turn.due += (due,)


def change_pile(firing: Firing, receiver: Player, keys: frozenset[str], times: Multiple) -> None:
    if "heal" in keys:
        damage_piles.heal(firing, receiver, times)
    if "damage" in keys:
        damage_piles.hurt(firing, receiver, times)


def begin_step(table: Table) -> None:
    """Keep each player's state for `as_step_began`."""
    for player in table.position.players.values():
        player.turn.began = (
            player.build,
            player.effects,
            player.hand,
            player.damage,
            player.acted,
            player.has_blocked,
        )


def end_step(table: Table) -> None:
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
        turn = receiver.turn
        turn.offers = tuple(offer for offer in turn.offers if not is_idle(table, receiver, offer))
        return
    title = item.name if due.giver == due.receiver else f"{due.giver}'s {item.name}"
    step = table.ledger.step(due.phase, receiver.name, title, rules.POWER)
    if due.what == "heal":
        damage_piles.heal_now(Firing(table, players[due.giver], due.use, step), receiver, due.times)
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
