"""Teamwork and betrayal, with three or more players."""

from referee.core.engine.ledger import FoulPlay
from referee.games.karacterz import rules
from referee.games.karacterz.actions import Action
from referee.games.karacterz.schema.board import Team
from referee.games.karacterz.state import Fight


class Pact:
    """One team's agreement, for one turn."""

    def __init__(self, team: Team) -> None:
        self.players = team.players
        self.target = team.target
        self.met: dict[str, int] = {}
        """The target's defence of each type that the team's attacks have met."""

    def mate_of(self, name: str) -> str:
        return self.players[self.players[0] == name]


def agree(fight: Fight, team: Team, pacts: dict[str, Pact]) -> None:
    """Add a team to `pacts`, under each of its players."""
    names = sorted(team.players)
    first = names[0] if names else ""
    if len(names) != 2 or len({*names, team.target}) != 3:
        raise FoulPlay(rules.TEAMWORK, first, "a team is two players, and its target is a third")
    for name in (*names, team.target):
        if fight.fighters[name].dropped_out:
            raise FoulPlay(rules.TEAMWORK, first, f"{name} has dropped out, and has no part in a team's plan")
    for name in names:
        if name in pacts:
            raise FoulPlay(rules.TEAMWORK, name, f"{name} is in two teams in one turn")
    pacts.update(dict.fromkeys(names, Pact(team)))


def is_first_attack(action: Action) -> bool:
    return action is next((each for each in action.fighter.actions if each.kind == "attack"), None)


def counts(fight: Fight, action: Action) -> bool:
    """Whether teamwork and betrayal apply to this attack."""
    return is_first_attack(action) or fight.readings[rules.TEAMWORK_COMBINES] == "all"


def leads(action: Action | None, pact: Pact) -> bool:
    """Whether an action is its player's share of the combined attack."""
    return action is not None and action.target == pact.target and is_first_attack(action)
