"""The turn that is searched, as the board has it and with a line's plays put in."""

from functools import cached_property, partial

from referee.core.analysis.best import Request
from referee.core.boards import board as boards
from referee.core.boards.playing import follow, play_board
from referee.core.engine.dice import NO_DICE
from referee.core.names import fold
from referee.core.rules import Readings
from referee.games.castles import GAME
from referee.games.castles.engine import field
from referee.games.castles.engine.moves import EndPhase, Play
from referee.games.castles.engine.pieces import NONE, Piece
from referee.games.castles.engine.position import Player, Table
from referee.games.castles.schema.board import Action, Board, Turn
from referee.games.castles.script.chance import card_of
from referee.games.castles.script.turns import TurnScript
from referee.games.castles.text.moves import as_action


class OpenTurn:
    def __init__(self, board: boards.Board, request: Request) -> None:
        spec, player = board.spec, request.player
        assert isinstance(spec, Board)
        self.board, self.player = board, player
        # A turn with no combat yet is still the one to play.
        self.is_new = not spec.turn or (request.next_turn and spec.turn[-1].combat)
        *self.earlier, self.last = [*spec.turn, Turn.model_construct()] if self.is_new else spec.turn
        self.before: Table = play_board(GAME, self._spec(self.earlier), board.cards, Readings(board.readings))
        own = self.before.position.players[player]
        self.enemy = own.enemy.name
        has_choice = bool(own.hand.known or (own.units and not own.champion))
        self.invokes = (
            request.next_turn or not self.last.combat or (has_choice and player not in self.last.play)
        )
        """Whether the board leaves the player's invoking open."""
        self._enemy_is_first = (self.last.attacker or self.before.position.attacker) == self.enemy
        self.later = [] if self._enemy_is_first else self.last.play.get(self.enemy, [])
        """The enemy's plays that may come after the player's."""
        self.has_ruled_out = False

    def _spec(self, turns: list[Turn]) -> Board:
        spec = self.board.spec.model_copy(update={"turn": turns, "expect": None})
        assert isinstance(spec, Board)
        return spec

    def with_plays(self, plays: tuple[Play, ...]) -> Turn:
        """The last turn, with more plays and no targets. Other plays make other draws due."""
        last, player = self.last, self.player
        change = {
            "play": last.play | {player: [*last.play.get(player, ()), *map(_action, plays)]},
            "targets": last.targets | {player: []},
            "declare": {name: each for name, each in last.declare.items() if name != player},
            "draws": {} if plays else last.draws,
        }
        return last.model_copy(update=change | {"combat": True, "expect": None})

    def with_line(self, plays: tuple[Play, ...], targets: tuple[str, ...]) -> Turn:
        turn = self.replayed(plays)[0].turn if plays else self.with_plays(())
        return turn.model_copy(update={"targets": turn.targets | {self.player: list(targets)}})

    def board_with(self, plays: tuple[Play, ...], targets: tuple[str, ...]) -> boards.Board:
        return self.board._replace(spec=self._spec([*self.earlier, self.with_line(plays, targets)]))

    def _invoked(self, turn: Turn, first: str | None = None) -> tuple[TurnScript, Table]:
        script, table = TurnScript(GAME, turn, len(self.earlier)), self.before.copy()
        table.at = script.at
        follow(GAME, partial(script.invoking, first=first), table, NO_DICE)
        return script, table

    def own_phase(self) -> Table | None:
        """The table at which the player may go on invoking, if there is one."""
        turn = self.with_plays(())
        if not self._enemy_is_first:  # The enemy's plays, and what follows them, are still to come.
            early = {name: [a for a in each if a.after is not None] for name, each in turn.adjust.items()}
            turn = turn.model_copy(update={"play": {self.player: turn.play[self.player]}, "adjust": early})
        _, table = self._invoked(turn.model_copy(update={"combat": False, "draws": {}}), self.player)
        now = GAME.decision(table.position)
        if table.ledger.fouls or now is None or table.position.players[self.player].has_invoked:
            return None
        if self.player not in now.players:
            GAME.advance(table, EndPhase(self.enemy))
        return table

    def cards_to_come(self, table: Table) -> list[Piece]:
        enemy = table.position.players[self.enemy]
        return [card_of(table, enemy, action.invoke, ()) for action in self.later if action.invoke]

    def named_by_enemy(self) -> list[str]:
        return [*_targets_of(self.last, self.enemy), *(each.target for each in self.later if each.target)]

    def replayed(self, plays: tuple[Play, ...]) -> tuple[TurnScript, Table]:
        """The invoking with these plays, less whatever they rule out of the rest that is written."""
        turn = self.with_plays(plays)
        script, table = self._invoked(turn)
        while plays and table.ledger.fouls:
            match table.at[2:]:
                case ("play", self.enemy, int(index), *_):
                    turn = _without(turn, "play", self.enemy, index)
                case ("adjust", str(name), int(index), *_):  # The plays have ended the game.
                    turn = _without(turn, "adjust", name, index)
                case _:
                    break
            script, table = self._invoked(turn)
            self.has_ruled_out = True
        if plays:
            script.turn = _aimed_at_standing(turn, table.position.players[self.player])
        return script, table

    def resumed(self, plays: tuple[Play, ...], table: Table) -> tuple[TurnScript, Table]:
        """The same, from the `table` that the plays have led to, where nothing that is written follows."""
        if self.later or self.last.adjust or table.position.stage == "tiebreak":
            return self.replayed(plays)
        turn = _aimed_at_standing(self._unaimed, table.position.players[self.player])
        return TurnScript(GAME, turn, len(self.earlier)), table.copy()

    @cached_property
    def _unaimed(self) -> Turn:
        return self.with_plays(()).model_copy(update={"draws": {}})


def _without(turn: Turn, key: str, name: str, index: int) -> Turn:
    lists = getattr(turn, key)
    return turn.model_copy(update={key: lists | {name: lists[name][:index] + lists[name][index + 1 :]}})


def _targets_of(turn: Turn, name: str) -> list[str]:
    declared = turn.declare.get(name)
    return [*([declared.target] if declared and declared.target else []), *turn.targets.get(name, ())]


def _aimed_at_standing(turn: Turn, player: Player) -> Turn:
    """The turn with only those of the enemy's targets that are still to be had."""
    enemy = player.enemy.name
    if not (names := _targets_of(turn, enemy)) and enemy not in turn.declare:
        return turn
    standing = {player.castle, *player.units}
    names = [name for name in names if fold(name) == NONE or standing & set(field.matching(player, name))]
    return turn.model_copy(update={"targets": turn.targets | {enemy: names}, "declare": {}})


def _action(move: Play) -> Action:
    data = as_action(move)
    if isinstance(data, str):
        return Action.model_validate(data)
    # Only a board can look an `owner` up, and this one is a player already.
    owner = data.pop("owner", None)
    return Action.model_validate(data).model_copy(update={"owner": owner} if owner else {})
