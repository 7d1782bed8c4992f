"""Where an attack lands: on every opponent, more than once, or on a guard in its target's place."""

from referee.core.engine.ledger import Step
from referee.core.errors import Missing
from referee.core.names import listed
from referee.games.karacterz import rules
from referee.games.karacterz.engine.actions import Action
from referee.games.karacterz.engine.attacks.landing import Striking
from referee.games.karacterz.engine.attacks.modifiers import at_work
from referee.games.karacterz.engine.position import Table, shallow
from referee.games.karacterz.engine.powers.in_force import with_state


def may_spread(table: Table, attacks: list[Striking]) -> bool:
    for player, action, _ in attacks:
        if action.hits_all or any(power.spreads for _, power in (*action.modifiers, *player.build.shaping)):
            return True
        for effect in player.effects + table.position.players[action.target].effects:
            if effect.states or (effect.modifies and effect.power and effect.power.spreads):
                return True
    return False


def spread(table: Table, attack: Striking) -> list[Striking]:
    """An attack as a copy of it for each time that it lands. Each meets blocks and defence by itself."""
    player, action, step = attack
    targets = [action.target]
    sources = [item.name for item, power in at_work(table, player, action) if power.hits_all]
    if source := min(sources, default=""):
        targets = sorted(table.position.opponents(player.name))
        step.note(f"on every opponent, by {source}")
    elif action.hits_all:
        message = f"{player.name}'s {action.title} is no longer on every opponent. Say whom it is aimed at"
        raise Missing((*action.at, "target"), message, "choice", table.position.opponents(player.name))
    hits: list[Striking] = []
    for target in targets:
        aimed = shallow(action)
        aimed.target, aimed.aimed_at, aimed.hits_all = target, target, bool(source)
        striking = [(each.strikes, item.name) for item, each in at_work(table, player, aimed) if each.strikes]
        (strikes, by), *fewer = sorted(striking, reverse=True) or [(1, "")]
        for number in range(1, strikes + 1):
            hit, own = shallow(aimed), step
            hit.strikes_again = number > 1
            if hits:
                hit.afterwards = ()
                own = table.ledger.step(step.phase, step.actor, step.title, step.rule)
            if strikes > 1:
                own.note(f"strike {number} of {strikes}, by {by}")
            for _, name in fewer if number == 1 else ():
                own.skip(f"{name}'s strikes", "only the power with the most counts", rule=rules.POWER)
            own.target = hit.target = _guard(table, hit, own) or target
            hits.append((player, hit, own))
    return hits


def met_by(table: Table, action: Action) -> str:
    """Whom an action's own powers take for its target: a guard takes those of an attack with the attack."""
    if action.kind == "attack":
        return _guard(table, action, None) or action.target
    return action.target


def _guard(table: Table, action: Action, step: Step | None) -> str:
    """Who meets an attack in its target's place. A guard's own guard does not."""
    position = table.position
    guards = {}
    for effect in with_state(position.players[action.target], "guards"):
        if not effect.is_up(position.turn.now, action.escapes_blocks):
            if step:
                step.skip(f"{effect.by}'s {effect.source}", "it is not up in time", rule=rules.ORDER)
        elif effect.by != action.player and effect.by in position.active:
            guards[effect.by] = effect.source
    names = [name for name in position.turn.priority if name in guards][:1] or sorted(guards)
    if len(names) > 1:
        message = f"{listed(names)} each guard {action.target}. Say who meets the attack"
        raise Missing((*table.at, "priority"), message, "choice", names)
    if not names:
        return ""
    if step:
        step.note(f"{names[0]} guards {action.target}, by {guards[names[0]]}")
    return names[0]


def sum_up(action: Action, hits: list[Striking]) -> None:
    """For a combo, an attack was blocked only if it was wherever it landed."""
    own = [hit for _, hit, _ in hits if hit.player == action.player]
    action.struck, action.dealt = True, sum(hit.dealt for hit in own)
    action.blocked_by = own[0].blocked_by if all(hit.blocked_by for hit in own) else ()
