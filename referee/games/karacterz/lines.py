"""A line of play that the search has found: what it spends, how it ranks, how it reads."""

from typing import NamedTuple

from referee.core.names import listed
from referee.games.karacterz.conditions import uses_a_round
from referee.games.karacterz.items import label
from referee.games.karacterz.schema.board import Named, Play
from referee.games.karacterz.state import Fighter


class Opening(NamedTuple):
    """What is done with the Hidden Item before acting."""

    swap: Named | None = None
    reveal: bool = False


class Line(NamedTuple):
    opening: Opening
    plays: list[Play]
    fighter: Fighter
    """The player after the turn."""
    spends: list[str]
    against: list[tuple[str, int]]

    @property
    def damage(self) -> int:
        return self.fighter.dealt

    @property
    def worst(self) -> int:
        return min([self.damage, *(damage for _, damage in self.against)])

    @property
    def rank(self) -> tuple[int, ...]:
        return (-self.damage, -self.worst, self.fighter.damage, len(self.spends), len(self.plays))

    def text(self, aimed: bool) -> str:
        swap, reveal = self.opening
        steps = [f"swap {label(swap)}"] if swap else ["reveal the Hidden Item"] * reveal
        for action in self.fighter.actions:
            added = listed(map(label, action.play.added or ())) if action.play else ""
            target = action.target if aimed else ""
            steps.append(action.title + f" with {added}" * bool(added) + f" at {target}" * bool(target))
        return ", then ".join(steps)


def spent_by(opening: Opening, fighter: Fighter) -> list[str]:
    spent = ["a swap"] if opening.swap else ["the Hidden Item's secrecy"] * opening.reveal
    for action in fighter.actions:
        if action.card and not action.is_repeat and not action.is_activate:
            spent.append(action.card.name)
        spent += action.paid
        for item, power, _, _ in action.uses:
            if power.cost == "this card":
                spent.append(item.name)
            elif uses_a_round(power):
                spent.append(f"a use of {item.name}")
        if action.basic and action.number == 1 and action.form == "half" and fighter.early_half:
            spent.append("the round's early Half action")
    return spent


def ranked(lines: list[Line]) -> list[Line]:
    """Best first, less each line that opens like a better one, does no better and spends no less."""
    kept: dict[tuple[str, str], list[Line]] = {}
    found = []
    for line in sorted(lines, key=lambda line: line.rank):
        first = line.fighter.actions[0]
        rivals = kept.setdefault((first.title, first.target), [])
        if not any(_dominates(rival, line) for rival in rivals):
            rivals.append(line)
            found.append(line)
    return found


def _dominates(better: Line, line: Line) -> bool:
    if not set(better.spends) <= set(line.spends) or better.fighter.damage > line.fighter.damage:
        return False
    replies = dict(better.against)
    return all(replies.get(reply, 0) >= damage for reply, damage in line.against)
