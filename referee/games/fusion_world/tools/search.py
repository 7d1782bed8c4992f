"""`referee best`: the cheapest way to win, or to hold, a board's last battle.

Lines of the engine's legal moves are played out cheapest first, and each position is built on once.
"""

from collections import Counter
from collections.abc import Hashable, Iterator
from heapq import heappop, heappush
from itertools import count
from typing import Any, NamedTuple

from referee.core.analysis.best import Best, Choice
from referee.core.boards.board import Board, resolve
from referee.core.boards.playing import play_turn, set_up
from referee.core.engine.ledger import FoulPlay
from referee.core.engine.search import Budget, CutShort
from referee.core.errors import BoardError, Missing
from referee.core.names import inline_toml, listed, plural
from referee.core.rules import Readings
from referee.games.fusion_world import GAME
from referee.games.fusion_world.engine import tasks
from referee.games.fusion_world.engine.doubts import untracked
from referee.games.fusion_world.engine.moves import PASS, Activate, Awaken, Combo, Move, Pick, Play
from referee.games.fusion_world.engine.order import WITHIN_SKILLS
from referee.games.fusion_world.engine.outcome import last_battle
from referee.games.fusion_world.engine.pieces import Piece
from referee.games.fusion_world.engine.position import Table
from referee.games.fusion_world.schema import board as schema
from referee.games.fusion_world.script.answers import Answers
from referee.games.fusion_world.script.battles import step_moves
from referee.games.fusion_world.script.turns import turn_moves
from referee.games.fusion_world.script.writing import actions_of

SECONDS = 3.0
SPARE_CARDS, MOST_LINES = 2, 12
"""How far the search goes past the cheapest line, for others to list beside it."""


class Outlay(NamedTuple):
    """What a line costs. Cards in play are dearer than any number in hand."""

    from_play: int
    cards: int
    energy: int
    moves: int


class Found(NamedTuple):
    outlay: Outlay
    moves: tuple[Move, ...]
    spent: list[Piece]
    end: Table


class Search:
    def __init__(self, board: Board, player: str) -> None:
        assert isinstance(board.spec, schema.Board)
        self.board, self.spec, self.player = board, board.spec, player
        last = len(self.spec.turn) - 1
        actions = self.spec.turn[last].action if self.spec.turn else []
        attacks = [index for index, action in enumerate(actions) if action.attack is not None]
        if not attacks:
            example = {"attack": "leader", "target": "leader"}
            if not self.spec.turn:
                raise Missing(
                    ("turn",),
                    "there is no battle to search",
                    example=[{"player": player, "action": [example]}],
                )
            raise Missing(
                ("turn", last, "action", len(actions)), "there is no battle to search", example=example
            )
        self.at = ("turn", last, "action", attacks[-1])
        *self.before, self.attack = actions[: attacks[-1] + 1]
        self.attacking = self.spec.turn[last].player == player
        self.step = "offense" if self.attacking else "defense"
        self.budget = Budget(SECONDS)
        self.notes: dict[str, None] = {}
        self.left_out = False

    def best(self) -> Best:
        if getattr(self.attack, self.step):
            self.notes[f"The board's own {self.step} is set aside, and the search starts from none."] = None
        untouched = resolve(self._board([]))
        if not untouched.legal:
            return Best(self.player, f"There is no legal line. {untouched.summary}", [], 1, untouched, [])
        start, lines, exact = self._start(), [], True
        try:
            for line in self._winning(start):
                lines.append(line)
        except CutShort:
            exact = False
            self.notes["The search stopped at its limit, and may have missed the best."] = None
        goal, searched, notes = "win" if self.attacking else "hold", self.budget.searched, list(self.notes)
        if not lines:
            sure = "There is no way" if exact and not self.left_out else "No way was found"
            summary = f"{sure} for {self.player} to {goal} this battle."
            if margin := untouched.outcome.get("margin"):
                summary += f" It takes {margin} more power."
            return Best(self.player, summary, [], searched, None, notes)
        lines.sort(key=lambda line: (line.outlay, last_battle(line.end.position).get("margin", 0)))
        choices = [self._choice(start, line) for line in lines]
        summary = f"{self.player}'s cheapest way to {goal}: {choices[0].text}."
        if not lines[0].moves:
            summary = f"{self.player} {goal}s with no move."
        return Best(
            self.player, summary, choices, searched, resolve(self._board(choices[0].play[self.step])), notes
        )

    def _board(self, step: list[dict[str, Any]]) -> Board:
        """The board with these moves as the player's step, ending at that battle."""
        attack = self.attack.model_copy(update={self.step: list(map(schema.BoardMove.model_validate, step))})
        changes = {"action": [*self.before, attack], "end": None, "unfinished": True}
        turns = [*self.spec.turn[:-1], self.spec.turn[-1].model_copy(update=changes)]
        return self.board._replace(spec=self.spec.model_copy(update={"turn": turns}))

    def _start(self) -> Table:
        """The table as the player's step begins, or as the battle ends if that is sooner."""
        spec = self._board([]).spec
        assert isinstance(spec, schema.Board)
        table = set_up(GAME, spec, self.board.cards, Readings(self.board.readings))
        for index in range(len(spec.turn) - 1):
            play_turn(GAME, spec, index, table)
        for move in turn_moves(spec, len(spec.turn) - 1, table):
            if table.at == self.at and table.position.stack[0] == self.step and move is PASS:
                break
            GAME.advance(table, move)
        player = table.position.players[self.player]
        if not player.hand.counted:
            raise untracked(self.player, "hand", "the search").missing()
        if unknown := player.hand.cards.count(None):
            self.notes[f"Left out {plural(unknown, 'unknown card')} in {self.player}'s hand."] = None
        if player.energy is None and any(piece.kind == "extra" for piece in player.hand.known):
            self.notes[f"{self.player}'s energy is not given, so every cost is taken as payable."] = None
        if player.life is None and player.leader and not player.leader.awakened:
            self.notes[f"Left out Awaken, since {self.player}'s life is not given."] = None
        return table

    def _winning(self, start: Table) -> Iterator[Found]:
        """The lines that succeed with no move to spare, cheapest first."""
        serials = count()
        queue: list[tuple[Outlay, int, tuple[Move, ...], Table]] = [
            (Outlay(0, 0, 0, 0), next(serials), (), start)
        ]
        seen: set[Hashable] = set()
        won: list[tuple[Outlay, Counter[str]]] = []
        while queue and len(won) < MOST_LINES:
            outlay, _, moves, table = heappop(queue)
            if won and outlay[:2] > (won[0][0].from_play, won[0][0].cards + SPARE_CARDS):
                return
            used = Counter(_text(move) for move in moves if isinstance(move, _ACTIONS))
            if any(earlier <= used for _, earlier in won):
                continue
            due = GAME.decision(table.position)
            within_skill = due is not None and due.kind in WITHIN_SKILLS
            if not within_skill and (end := self._succeeds(table)):
                won.append((outlay, used))
                yield Found(outlay, moves, self._spent(start, table), end)
            elif due and (within_skill or due.kind == self.step):
                for move, after in self._next(table, due.players[0], within_skill):
                    if (key := after.position.key()) not in seen:
                        seen.add(key)
                        line = (*moves, move)
                        heappush(queue, (self._outlay(start, after, line), next(serials), line, after))

    def _next(self, table: Table, player: str, within_skill: bool) -> Iterator[tuple[Move, Table]]:
        """The opponent takes the first move that the rules list, which declines whatever may be declined."""
        try:
            moves = GAME.moves(table, player)
        except Missing as missing:
            self._leave_out(missing)
            return
        if within_skill and (sensible := _sensible_picks(table, moves)):
            moves = sensible
        for move in moves if player == self.player else moves[:1]:
            no_life = isinstance(move, Awaken) and table.position.players[player].life is None
            if (within_skill or move is not PASS) and not no_life:
                self.budget.spend()
                try:
                    yield move, GAME.apply(table, move)
                except Missing as missing:
                    self._leave_out(missing)

    def _leave_out(self, error: BoardError) -> None:
        self.notes[f"Left out a line: {error.headline}"] = None
        self.left_out = True

    def _succeeds(self, table: Table) -> Table | None:
        """The table at the battle's end, if the player does no more, and so wins or holds it."""
        end = table.copy()
        answers = Answers(end, self.attack.model_copy(update={"choose": []}), self.at)
        attack = self.attack.model_copy(update={self.step: []})
        try:
            for step in ("offense", "defense") if self.attacking else ("defense",):
                for move in step_moves(end, attack, step, answers):
                    GAME.advance(end, move)
        except FoulPlay:
            return None
        except BoardError as error:
            self._leave_out(error)
            return None
        result, winners = end.position.result, end.position.winners
        succeeds = winners == [self.player] if winners else result and result.hit == self.attacking
        return end if succeeds else None

    def _spent(self, start: Table, table: Table) -> list[Piece]:
        before, now = start.position.players[self.player], table.position.players[self.player]
        kept = {*now.hand.cards, *(piece for piece in now.battle if piece in before.battle)}
        return [piece for piece in (*before.hand.known, *before.battle) if piece not in kept]

    def _outlay(self, start: Table, table: Table, moves: tuple[Move, ...]) -> Outlay:
        spent = self._spent(start, table)
        from_play = sum(map(start.position.is_in_play, spent))
        energy = sum(_energy(move) for move in moves)
        before, now = start.position.players[self.player], table.position.players[self.player]
        if before.energy is not None and now.energy is not None:
            energy = before.energy.total() + (before.markers or 0) - now.energy.total() - (now.markers or 0)
        return Outlay(from_play, len(spent), max(energy, 0), sum(move is not PASS for move in moves))

    def _choice(self, start: Table, line: Found) -> Choice:
        plays = [play for action in actions_of(start, line.moves) for play in action.get(self.step, [])]
        result, energy = line.end.position.result, line.outlay.energy
        assert result
        score = (
            f"{result.power['attacker']} against {result.power['target']}"
            if result.power
            else "no Damage Step"
        )
        return Choice(
            text=listed(_text(move) for move in line.moves if isinstance(move, _ACTIONS)) or "no move",
            result=f"{'Wins' if self.attacking else 'Holds'}, {score}",
            damage=result.damage,
            spends=sorted(piece.key for piece in line.spent) + ([f"{energy} energy"] if energy else []),
            play={self.step: plays},
            paste=f"{self.step} = {inline_toml(plays)}",
            facts={"cards": len(line.spent), "energy": energy, **last_battle(line.end.position)},
        )


def _sensible_picks(table: Table, moves: list[Move]) -> list[Move]:
    """Power that is all an effect gives goes to the player's card in the battle, where it can."""
    position, choice = table.position, table.position.stack[0]
    if not (isinstance(choice, tasks.Choice) and position.battle and choice.effect.power > 0):
        return []
    fighter = Pick(position.battle.fighter(choice.player))
    only_power = len(choice.effect.changes) == 1 and not (choice.effect.do or choice.effect.to)
    return [fighter] if only_power and fighter in moves else []


_ACTIONS = Combo | Play | Activate | Awaken


def _text(move: Combo | Play | Activate | Awaken) -> str:
    if isinstance(move, Awaken):
        return "awaken"
    return f"{'combo' if isinstance(move, Combo) else 'use'} {move.card}"


def _energy(move: Move) -> int:
    """The printed cost, for a player whose energy is not tracked."""
    if not isinstance(move, Play | Activate):
        return 0
    skill = move.card.face.skills[move.skill].energy
    return skill + (move.card.card.cost or 0) if isinstance(move, Play) else skill
