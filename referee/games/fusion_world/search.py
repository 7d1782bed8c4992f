"""`referee best`: the cheapest way to win, or to hold, a board's last battle."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from referee.core import limits
from referee.core.board import Board, resolve
from referee.core.dice import Dice
from referee.core.errors import BoardError
from referee.core.game import Table
from referee.core.ledger import Outcome
from referee.core.names import inline_toml, listed, plural
from referee.core.rules import Readings
from referee.core.search import Best, Choice
from referee.games.fusion_world.board import FusionBoard, Move
from referee.games.fusion_world.options import Option, Resource, open_moves
from referee.games.fusion_world.setup import seat_of
from referee.games.fusion_world.state import Seat, State
from referee.games.fusion_world.turns import play_board

BUDGET = 4000
"""The most lines that one search plays out. A long board, which is slower to replay, gets fewer."""


Picked = tuple[tuple[int, Option], ...]
"""Moves, each with the index of the resource that it uses."""


class Line(NamedTuple):
    options: tuple[Option, ...]
    energy: int
    damage: int
    short: int
    """The combo power by which it fails. 0 if it succeeds."""
    result: Outcome

    @property
    def spends(self) -> list[str]:
        return [card for option in self.options for card in option.spends]

    @property
    def price(self) -> tuple[int, ...]:
        """Cards in play are dearest, then cards in hand, then energy. Then the least power wasted."""
        from_play = sum(option.from_play for option in self.options)
        return from_play, len(self.spends), self.energy, len(self.options), self.result.get("margin", 0)


class Search:
    def __init__(self, board: Board, player: str) -> None:
        assert isinstance(board.spec, FusionBoard)
        self.board, self.spec, self.player = board, board.spec, player
        actions = self.spec.turn[-1].action if self.spec.turn else []
        attacks = [index for index, action in enumerate(actions) if action.attack is not None]
        if not attacks:
            raise BoardError(
                ("turn", len(self.spec.turn) - 1) if self.spec.turn else (),
                'there is no battle to search. Add to the last turn:\n[[turn.action]]\nattack = "leader"\n'
                'target = "leader"',
            )
        self.index = attacks[-1]
        self.attacking = self.spec.turn[-1].player == player
        self.key = "offense" if self.attacking else "defense"
        self.searched = 0
        self.budget = max(BUDGET // (1 + sum(len(turn.action) + 1 for turn in self.spec.turn) // 10), 100)
        self.notes: dict[str, None] = {}
        self.resources: list[Resource] = []
        self.spent_before = 0
        if getattr(actions[self.index], self.key):
            self.notes[f"The board's own {self.key} is set aside, and the search starts from none."] = None

    def best(self) -> Best:
        start = self._play((), watch=True)
        if start.ledger.fouls:
            summary = f"There is no legal line. {start.ledger.summary}"
            return Best(self.player, summary, [], 1, resolve(self._board(())), [])
        from_hand = [resource for resource in self.resources if not resource[0][0].from_play]
        lines = list(self._winning(from_hand))
        if not lines and from_hand != self.resources:
            lines = list(self._winning(self.resources))
        if cut_short := self.searched >= self.budget:
            self.notes[f"The search stopped at {self.budget:,} lines, and may have missed the best."] = None
            lines = lines or self._greedy()
        lines.sort(key=lambda line: line.price)
        goal = "win" if self.attacking else "hold"
        if not lines:
            sure = "No way was found" if cut_short else "There is no way"
            summary = f"{sure} for {self.player} to {goal} this battle."
            if margin := start.result.get("margin"):
                summary += f" It takes {margin} more power."
            return Best(self.player, summary, [], self.searched, None, list(self.notes))
        choices = [self._choice(line) for line in lines]
        summary = f"{self.player}'s cheapest way {'found ' * cut_short}to {goal}: {choices[0].text}."
        if not lines[0].options:
            summary = f"{self.player} {goal}s with no move."
        verdict = resolve(self._board(lines[0].options))
        return Best(self.player, summary, choices, self.searched, verdict, list(self.notes))

    def _board(self, options: tuple[Option, ...]) -> Board:
        """The board with these moves as the player's step, ending at that battle."""
        turn = self.spec.turn[-1]
        moves = [Move.model_validate(option.play) for option in options]
        action = turn.action[self.index].model_copy(update={self.key: moves})
        turn = turn.model_copy(update={"action": [*turn.action[: self.index], action], "end": None})
        return self.board._replace(spec=self.spec.model_copy(update={"turn": [*self.spec.turn[:-1], turn]}))

    def _play(self, options: tuple[Option, ...], watch: bool = False) -> State:
        table = Table(self.board.cards, Readings(self.board.readings), Dice())
        spec = self._board(options).spec
        assert isinstance(spec, FusionBoard)
        state: State = play_board(spec, table, self._survey if watch else None).state
        return state

    def _winning(self, resources: list[Resource]) -> Iterator[Line]:
        """Every winning line that has no move to spare, by rising number of moves."""
        level: list[Picked] = [()]
        won: list[Counter[int]] = []
        while level:
            # Of the losing lines that use the same cards, only the nearest miss is built on.
            nearest: dict[tuple[int, ...], tuple[int, Picked]] = {}
            for picked in level:
                used = tuple(index for index, _ in picked)
                if any(earlier <= Counter(used) for earlier in won):
                    continue
                if self.searched >= self.budget:
                    return
                line = self._try(tuple(option for _, option in picked))
                if line and not line.short:
                    won.append(Counter(used))
                    yield line
                elif line and (used not in nearest or line.short < nearest[used][0]):
                    nearest[used] = line.short, picked
            level = [(*picked, step) for _, picked in nearest.values() for step in _next(resources, picked)]

    def _greedy(self) -> list[Line]:
        """For a search that ran out: add each move that helps, then drop each that is not needed."""
        line = self._try(())
        for options in (options for resource in self.resources for options in resource):
            if line and line.short:
                tried = [each for option in options if (each := self._try((*line.options, option)))]
                line = min([line, *tried], key=lambda each: each.short)
        if not line or line.short:
            return []
        for index in reversed(range(len(line.options))):
            fewer = self._try(line.options[:index] + line.options[index + 1 :])
            line = fewer if fewer and not fewer.short else line
        return [line]

    def _try(self, options: tuple[Option, ...]) -> Line | None:
        """Play a line out. None if it is a foul, cannot be judged, or loses the game before the damage."""
        self.searched += 1
        try:
            state = self._play(options)
        except BoardError as error:
            what = options[-1].text if options else "no move"
            self.notes[f'Left out "{what}": {error.message.splitlines()[0].rstrip(":")}'] = None
            return None
        lost = bool(state.winners) and self.player not in state.winners
        if state.ledger.fouls or (lost and "power" not in state.result):
            return None
        success = not lost and (state.result["hit"] == self.attacking or bool(state.winners))
        spent = seat_of(state, self.player).energy_spent - self.spent_before
        short = 0 if success else state.result.get("margin", limits.NUMBER)
        return Line(options, spent, state.last_damage, short, state.result)

    def _survey(self, state: State, seat: Seat) -> None:
        """List what the player can do, as their step of the last battle begins."""
        if seat.name != self.player or state.at != ("turn", len(self.spec.turn) - 1, "action", self.index):
            return
        hand = seat.areas["hand"]
        if not hand.tracked:
            raise seat.untracked("hand", "the search").error()
        self.spent_before = seat.energy_spent
        if unknown := sum(not piece.known for piece in hand.cards):
            self.notes[f"Left out {plural(unknown, 'unknown card')} in {seat.name}'s hand."] = None
        self.resources = open_moves(state, seat)
        if seat.energy is None and any(piece.kind == "extra" for piece in hand.cards):
            self.notes[f"{seat.name}'s energy is not given, so every cost is taken as payable."] = None

    def _choice(self, line: Line) -> Choice:
        plays = [option.play for option in line.options]
        power = line.result.get("power")
        score = f"{power['attacker']} against {power['target']}" if power else "no Damage Step"
        return Choice(
            text=listed(option.text for option in line.options) or "no move",
            result=f"{'Wins' if self.attacking else 'Holds'}, {score}",
            damage=line.damage,
            spends=line.spends + [f"{line.energy} energy"] * bool(line.energy),
            play={self.key: plays},
            paste=f"{self.key} = {inline_toml(plays)}",
            facts={"cards": len(line.spends), "energy": line.energy, **line.result},
        )


def _next(resources: list[Resource], picked: Picked) -> Iterator[tuple[int, Option]]:
    """Resources are used in their order, so that each set of moves is tried once."""
    for index in range(picked[-1][0] if picked else 0, len(resources)):
        used = sum(each == index for each, _ in picked)
        if used < len(resources[index]):
            yield from ((index, option) for option in resources[index][used])
