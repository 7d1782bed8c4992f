"""Teamwork and betrayal, with three or more players."""

from referee.core.engine.ledger import FoulPlay
from referee.games.karacterz import rules
from referee.games.karacterz.engine.actions import Action
from referee.games.karacterz.engine.attacks.landing import Striking, strike
from referee.games.karacterz.engine.moves import Agree
from referee.games.karacterz.engine.position import Player, Position, Table
from referee.games.karacterz.engine.powers.in_force import barred_by
from referee.games.karacterz.engine.powers.lasting import Slot


def agree(table: Table, team: Agree) -> None:
    position, names = table.position, sorted(team.players)
    first = names[0] if names else ""
    if len(names) != 2 or len({*names, team.target}) != 3:
        raise FoulPlay(rules.TEAMWORK, first, "a team is two players, and its target is a third")
    for name in (*names, team.target):
        if name not in position.active:
            raise FoulPlay(rules.TEAMWORK, first, f"{name} has dropped out, and has no part in a team's plan")
    for name in names:
        if name in position.turn.teams:
            raise FoulPlay(rules.TEAMWORK, name, f"{name} is in two teams in one turn")
        if name not in position.waiting:
            raise FoulPlay(rules.TEAMWORK, name, f"{name} has chosen an action, so it is too late to agree")
    position.turn.teams = {**position.turn.teams, **dict.fromkeys(names, Agree(tuple(names), team.target))}


def slot_in_team(position: Position, player: Player, action: Action, team: Agree) -> Slot | None:
    """When a teammate's action resolves. A first attack waits for the other's: None while that is to come."""
    if not _leads(player, action, team):
        return action.slot
    mate = position.players[team.mate_of(player.name)]
    theirs = mate.turn
    if theirs.pending and _leads(mate, theirs.pending, team) and not barred_by(mate, theirs.pending):
        return max(action.slot, theirs.pending.slot)
    is_announced = theirs.announced == team.target and not theirs.passed
    if _first_attack(mate) is None and (is_announced or _attack_follows(mate, team)):
        return None
    return max(action.slot, (*position.turn.now[:3], action.slot[3]))


def _attack_follows(player: Player, team: Agree) -> bool:
    """Whether the block or boost that was revealed is yet to make its attack on the team's target."""
    first = player.turn.actions[0] if player.turn.actions else None
    if not (first and first.card and first.play and first.play.target in (None, team.target)):
        return False
    if player.turn.pending is first:
        return any(power.attack and "always" in power.when for power in first.powers)
    return any(offer.automatic and offer.item is first.card for offer in player.turn.offers)


def strike_in_team(table: Table, attack: Striking, attacks: list[Striking], team: Agree) -> None:
    """One of this step's `attacks`, with the teammate's if the two combine."""
    player, action, _ = attack
    mate = team.mate_of(player.name)
    aimed_at = action.aimed_at or action.target
    if aimed_at == mate and _counts(table, player, action):
        action.betrays = not action.hits_all or table.readings[rules.ATTACK_ON_ALL_BETRAYS] == "yes"
    if aimed_at != team.target or not _counts(table, player, action):
        strike(table, [attack])
        return
    joined = [
        (other, theirs, step)
        for other, theirs, step in attacks
        if other.name == mate
        and not theirs.struck
        and _counts(table, other, theirs)
        and (theirs.aimed_at or theirs.target, theirs.target) == (aimed_at, action.target)
    ]
    if joined:
        action.joins, joined[0][1].joins = mate, player.name
    strike(table, [attack, *joined[:1]], team if _shares_defence(table, player, action, team) else None)


def _shares_defence(table: Table, player: Player, action: Action, team: Agree) -> bool:
    """Whether defence that the team has already met in this turn is spent for this attack too."""
    first = _first_attack(player)
    if first and first.number == action.number and not action.strikes_again:
        return True
    theirs = table.position.players[team.mate_of(player.name)].turn
    joins = theirs.announced == team.target or any(
        each.kind == "attack" and each.target == team.target for each in theirs.actions
    )
    return joins and table.readings[rules.TEAMWORK_COMBINES] == "all"


def _first_attack(player: Player) -> Action | None:
    return next((each for each in player.turn.actions if each.kind == "attack"), None)


def _counts(table: Table, player: Player, action: Action) -> bool:
    """Whether teamwork and betrayal apply to this attack."""
    first = _first_attack(player)
    if first and first.number == action.number:
        return True
    return table.readings[rules.TEAMWORK_COMBINES] == "all"


def _leads(player: Player, action: Action, team: Agree) -> bool:
    """Whether an action is its player's share of the combined attack."""
    reaches = action.target == team.target or bool(action.card and action.card.card.always_hits_all)
    return reaches and action is _first_attack(player)
