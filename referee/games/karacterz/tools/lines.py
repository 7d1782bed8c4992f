"""A line of play that the search has found: what it spends, how it ranks, how it reads."""

from typing import NamedTuple

from referee.core.names import listed
from referee.games.karacterz.engine.actions import Action
from referee.games.karacterz.engine.moves import Chosen, Reveal, Swap
from referee.games.karacterz.engine.position import Player


class Found(NamedTuple):
    moves: tuple[Chosen, ...]
    player: Player
    """After the turn."""
    spends: list[str]
    against: list[tuple[str, int]]
    """Each reply that is open to a target, and what the line deals against it."""

    @property
    def first(self) -> Action:
        return self.player.turn.actions[0]

    @property
    def damage(self) -> int:
        return self.player.turn.dealt

    @property
    def worst(self) -> int:
        return min([self.damage, *(damage for _, damage in self.against)])

    @property
    def rank(self) -> tuple[int, ...]:
        return (
            -self.damage,
            -self.worst,
            self.player.damage,
            len(self.spends),
            len(self.player.turn.actions),
        )

    def text(self, with_targets: bool) -> str:
        steps = [f"swap {move.name}" for move in self.moves if isinstance(move, Swap)]
        steps += ["reveal the Hidden Item" for move in self.moves if isinstance(move, Reveal)]
        for action in self.player.turn.actions:
            text = action.title
            if action.play and action.play.added:
                text += f" with {listed(str(each.name) for each in action.play.added)}"
            if with_targets and action.target:
                text += f" at {action.target}"
            steps.append(text)
        return ", then ".join(steps)


def spent_by(moves: tuple[Chosen, ...], before: Player, after: Player) -> list[str]:
    spent = ["a swap" for move in moves if isinstance(move, Swap)]
    spent += ["the Hidden Item's secrecy" for move in moves if isinstance(move, Reveal)]
    for action in after.turn.actions:
        if action.card and not action.is_repeat and not action.is_activate:
            spent.append(action.card.name)
        spent += action.paid
        for item, power, _, _ in action.uses:
            if power.cost == "this card":
                spent.append(item.name)
            elif power.uses_a_round:
                spent.append(f"a use of {item.name}")
        if action.basic and action.number == 1 and action.form == "half" and before.hand.cards:
            spent.append("the round's early Half action")
    return spent


def ranked(lines: list[Found]) -> list[Found]:
    """Best first, less each line that opens like a better one, does no better and spends no less."""
    kept: dict[tuple[str, str], list[Found]] = {}
    found = []
    for line in sorted(lines, key=lambda line: line.rank):
        rivals = kept.setdefault((line.first.title, line.first.target), [])
        if not any(_dominates(rival, line) for rival in rivals):
            rivals.append(line)
            found.append(line)
    return found


def _dominates(better: Found, line: Found) -> bool:
    if not set(better.spends) <= set(line.spends) or better.player.damage > line.player.damage:
        return False
    replies = dict(better.against)
    return all(replies.get(reply, 0) >= damage for reply, damage in line.against)
