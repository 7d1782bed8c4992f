"""One step of a turn. Its actions resolve together, and their damage lands when it ends."""

from collections.abc import Iterable

from referee.core.engine.ledger import Step
from referee.games.karacterz import rules
from referee.games.karacterz.engine import performing
from referee.games.karacterz.engine.actions import Action
from referee.games.karacterz.engine.attacks import spreading, teamwork
from referee.games.karacterz.engine.attacks.landing import Striking, strike
from referee.games.karacterz.engine.attacks.modifiers import spend_on_attack
from referee.games.karacterz.engine.fighters.totals import fix_defence
from referee.games.karacterz.engine.position import Player, Table
from referee.games.karacterz.engine.powers import giving
from referee.games.karacterz.engine.powers.in_force import barred_by
from referee.games.karacterz.engine.powers.lasting import Slot
from referee.games.karacterz.engine.powers.triggers import has_triggers
from referee.games.karacterz.engine.rounds import together


def resolve_step(table: Table, due: list[Player], phase: str) -> None:
    now, watchful = table.position.turn.now, table.position.watchful
    attacks: list[Striking] = []

    def perform(table: Table, player: Player) -> None:
        action = player.turn.pending
        assert action
        step = performing.open_step(table, action, phase)
        if action.first_strike:
            _note_first_strike(action, now, step)
        action.slot = now
        if watchful and (reason := _thwarted(player, action, step)):
            step.skip(action.title, reason, rule=rules.GOLDEN)
            action.performed, action.struck = True, action.kind == "attack"
            return
        performing.perform(table, player, action, step)
        if action.kind == "attack":
            attacks.append((player, action, step))

    if watchful:
        giving.begin_step(table)
    if len(due) == 1:
        perform(table, due[0])
    else:
        for player in due:
            if (action := player.turn.pending) and action.deals_damage:
                is_aimed = any(power.damage and power.to for power in action.powers)
                fix_defences(table, table.position.active if is_aimed else (action.target,))
        together(table, due, perform)
    if watchful:
        _strike_watchfully(table, attacks)
    elif attacks:
        _strike(table, attacks)
    for player in due:
        player.turn.pending, player.acted = None, True
    giving.end_step(table)


def _thwarted(player: Player, action: Action, step: Step) -> str:
    """Why an action does nothing after all. An added power whose card is now disarmed is taken off it."""
    if source := barred_by(player, action):
        return f"by {source}, {player.name} cannot {action.kind}"
    for use in action.uses if player.build.disarmed else ():
        if use.item.card.is_combat or not (source := player.build.disarmed_by(use.item)):
            continue
        if "with" in use.power.when and action.play and action.play.added:
            step.skip(f"{use.item.name}'s power", f"disarmed by {source}", rule=rules.GOLDEN)
            action.uses = tuple(each for each in action.uses if each is not use)
            action.modifiers = tuple(each for each in action.modifiers if each != use[:2])
        elif not action.offer:
            return f"disarmed by {source}"
    return ""


def fix_defences(table: Table, names: Iterable[str]) -> None:
    """Damage that is no attack meets the totals from before anything in its step."""
    for name in names:
        fix_defence(table, table.position.players[name])


def _note_first_strike(action: Action, now: Slot, step: Step) -> None:
    is_first_action = now[2] == 1
    if action.escapes_blocks or (action.slot == now and is_first_action):
        step.note(f"First Strike, from {action.first_strike}")
        return
    if action.slot != now:
        reason = "teamwork makes it wait for the later attack"
    else:
        reason = "this is a follow-up" if action.is_early else "the combo began after blocks"
    step.skip(f"{action.first_strike}'s First Strike", reason, rule=rules.FIRST_STRIKE)


def _strike_watchfully(table: Table, attacks: list[Striking]) -> None:
    """`_strike`, where an attack may land elsewhere or more than once, or use up an effect."""
    if spreading.may_spread(table, attacks):
        hits = [hit for attack in attacks for hit in spreading.spread(table, attack)]
        _strike(table, hits)
        for _, action, _ in attacks:
            spreading.sum_up(action, hits)
    else:
        _strike(table, attacks)
    for player, action, _ in attacks:
        spend_on_attack(table, player, action)


def _strike(table: Table, attacks: list[Striking]) -> None:
    position, with_sequels = table.position, []
    for attack in attacks:
        player, action, _ = attack
        if (team := position.turn.teams.get(player.name)) is None:
            strike(table, (attack,))
        elif not action.struck:
            teamwork.strike_in_team(table, attack, attacks, team)
        if action.afterwards or action.blocked_by or has_triggers(player, position.players[action.target]):
            with_sequels.append(attack)
    if len(with_sequels) > 1:
        ranks = (*position.turn.priority, *sorted(position.players))  # So that seat order never matters.
        with_sequels.sort(key=lambda each: (ranks.index(each[0].name), ranks.index(each[1].target)))
    if with_sequels:
        together(table, with_sequels, performing.follow_through)
