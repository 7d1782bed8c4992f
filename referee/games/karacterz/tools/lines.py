"""A line of play that a search has found: what it spends, how it ranks, how it reads."""

from collections.abc import Sequence
from typing import NamedTuple

from referee.core.analysis.best import Reply
from referee.core.names import listed
from referee.games.karacterz.engine.actions import Action
from referee.games.karacterz.engine.moves import Chosen, Draw, Play, Reveal, Swap
from referee.games.karacterz.engine.piles.unnamed import SOME_CARD
from referee.games.karacterz.engine.position import Player, Position, Table
from referee.games.karacterz.schema.keywords import BASIC_ACTIONS

Figures = tuple[int, ...]
"""What a player has dealt, and then their lead over each rival."""


class Found(NamedTuple):
    moves: tuple[Chosen, ...]
    start: Table
    player: Player
    """After the turn."""
    figures: Figures
    lead: int
    winners: tuple[str, ...]
    spends: list[str]
    stopped: dict[str, list[Play]]
    """What is left of the others' listed plays, where the line bars a part of them."""
    acted: Player | None = None
    """After the first action."""
    against: Sequence[Reply] = ()
    worst_reply: tuple[str, tuple[Chosen, ...], Position] | None = None
    """Whose it is, its moves, and where they lead."""

    @property
    def first(self) -> Action:
        return self.player.turn.actions[0]

    @property
    def damage(self) -> int:
        return self.player.turn.dealt

    @property
    def worst(self) -> int:
        return min([self.damage, *(reply.damage for reply in self.against)])

    @property
    def won(self) -> int:
        """1 for a win, -1 for a loss, and 0 for a tie or a game that goes on."""
        if self.winners and self.player.name not in self.winners:
            return -1
        return int(len(self.winners) == 1)

    def by_result(self) -> tuple[int, ...]:
        return -self.won, -self.lead, -self.damage, *self._outlay()

    def by_damage(self) -> tuple[int, ...]:
        return -self.damage, -self.lead, -self.worst, *self._outlay()

    def _outlay(self) -> tuple[int, ...]:
        return len(self.spends), len(self.player.turn.actions), len(self.moves)


def figures_of(position: Position, name: str) -> Figures:
    own = position.players[name]
    return own.turn.dealt, *(position.players[each].damage - own.damage for each in position.opponents(name))


def lead_of(position: Position, name: str) -> int:
    """The smallest rival Damage Pile less the player's own."""
    return min(figures_of(position, name)[1:], default=-position.players[name].damage)


def turn_text(moves: Sequence[Chosen], player: Player, with_targets: bool) -> str:
    """`player` stands after the turn."""
    aims = (aim for move in moves if isinstance(move, Draw) for aim in move.aims)
    steps = [f"aim {aim.name} at {' of '.join(filter(None, [aim.choose, aim.weapon]))}" for aim in aims]
    steps += [f"swap {move.name}" for move in moves if isinstance(move, Swap)]
    steps += ["reveal the Hidden Item" for move in moves if isinstance(move, Reveal)]
    for action in player.turn.actions:
        text = action.title
        if action.play and action.play.added:
            text += f" with {listed(str(each.name) for each in action.play.added)}"
        if with_targets and (target := action.target or (action.play and action.play.target)):
            text += f" at {target}"
        steps.append(text)
    return ", then ".join(steps)


def spent_by(moves: Sequence[Chosen], before: Player, after: Player) -> list[str]:
    spent = ["a swap" for move in moves if isinstance(move, Swap)]
    spent += ["the Hidden Item's secrecy" for move in moves if isinstance(move, Reveal)]
    payers = (str(move.discard) for move in moves if isinstance(move, Play) and move.discard)
    for action in after.turn.actions:
        if action.card and not action.is_repeat and not action.is_activate:
            spent.append(action.card.name)
        spent += [next(payers, each) if action.basic and each == SOME_CARD else each for each in action.paid]
        for item, power, _, _ in action.uses:
            if power.cost == "this card":
                spent.append(item.name)
            elif power.uses_a_round:
                spent.append(f"a use of {item.name}")
        if action.basic and action.number == 1 and action.form == "half" and before.hand.cards:
            spent.append("the round's early Half action")
    return spent


def with_payers(moves: Sequence[Chosen], before: Player) -> list[Chosen]:
    """Each Full action is paid for by a card that the moves leave idle: one that is no attack, if any."""
    spare = before.hand.known
    for name in (name for move in moves for play in _plays_in(move) for name in (play.name, play.discard)):
        if used := name and next((item for item in spare if item.is_named(name)), None):
            spare.remove(used)
    spare.sort(key=lambda item: (item.card.kind == "attack", item.name))
    return [
        move._replace(discard=spare.pop(0).named)
        if isinstance(move, Play) and spare and _owes(move)
        else move
        for move in moves
    ]


def _plays_in(move: Chosen) -> list[Play]:
    added = getattr(move, "added", None) or ()
    return [move, *added] if isinstance(move, Play) and not move.forced else [*added]


def _owes(play: Play) -> bool:
    basic = BASIC_ACTIONS.get(play.name.card or "")
    return basic is not None and basic.form == "full" and play.discard is None


def without_dominated(lines: list[Found]) -> list[Found]:
    """Less each line that opens like an earlier one, does no better and spends no less."""
    kept: dict[tuple[str, str], list[Found]] = {}
    found = []
    for line in lines:
        rivals = kept.setdefault((line.first.title, line.first.target), [])
        if not any(_dominates(rival, line) for rival in rivals):
            rivals.append(line)
            found.append(line)
    return found


def _dominates(better: Found, line: Found) -> bool:
    if not set(better.spends) <= set(line.spends) or better.lead < line.lead:
        return False
    replies = {reply.title: reply for reply in better.against}
    return all(
        (theirs := replies.get(reply.title)) and theirs.damage >= reply.damage and theirs.lead >= reply.lead
        for reply in line.against
    )
