"""A turn as one player's choices: everyone else plays as listed, as far as the rules let them."""

from collections.abc import Iterable, Iterator

from referee.core.engine.ledger import FoulPlay, Outcome
from referee.core.engine.position import Decision, Engine
from referee.core.errors import BoardError
from referee.games.karacterz import GAME
from referee.games.karacterz.engine.actions import Action
from referee.games.karacterz.engine.legal import distinct
from referee.games.karacterz.engine.moves import (
    Add,
    Announce,
    Chosen,
    EndGame,
    Move,
    Pass,
    Play,
    Reveal,
    Swap,
)
from referee.games.karacterz.engine.order import ORDER
from referee.games.karacterz.engine.position import ACTION, ADD, FOLLOW_UP, Player, Position, Table
from referee.games.karacterz.schema.cards import Card
from referee.games.karacterz.schema.keywords import BASIC_ACTIONS
from referee.games.karacterz.script.turns import Plays, next_move
from referee.games.karacterz.tools.shortcuts import only_hastens


class Against(Engine[Position, Move, Card]):
    """The game's own engine, with the others' moves made as they fall due."""

    def __init__(self, player: str, others: Plays, ends_game: bool = False) -> None:
        self.player, self.others, self.ends_game = player, others, ends_game
        self.unplayable: dict[object, str] = {}
        """What the board lacks, for lines to be played to the end."""
        self._barred: dict[str, None] = {}

    def decision(self, position: Position) -> Decision | None:
        """None once the turn is over, or has been given up."""
        is_open = position.in_turn and self.player in position.waiting
        return Decision(position.decides, (self.player,)) if is_open else None

    def legal_moves(self, table: Table, player: str) -> Iterable[Move]:
        return GAME.moves(table, player)

    def moves(self, table: Table, player: str) -> Iterator[Chosen]:
        """The moves that make a line. To team up takes two, and to drop out is no way to win."""
        for move in self.legal_moves(table, player):
            if isinstance(move, Add):
                if not self.is_wasted(table, move):
                    yield move
            elif isinstance(move, Pass):
                if table.position.decides != ACTION:
                    yield move
            elif isinstance(move, Reveal):
                if _reveal_matters(table.position.players[player]):
                    yield move
            elif isinstance(move, Play | Swap | Announce):
                yield move

    def options(self, table: Table) -> Iterator[Chosen] | None:
        """For a walk of the turn. A card that pays unnamed can be any that the line leaves idle."""
        if self.decision(table.position) is None:
            return None
        own = table.position.players[self.player]
        return (move for move in self.moves(table, self.player) if not names_payer(move, own))

    def openings(self, table: Table) -> Iterator[Chosen] | None:
        """For a walk that ends with the first action."""
        return None if table.position.decides == FOLLOW_UP else self.options(table)

    def is_wasted(self, table: Table, move: Add) -> bool:
        """Whether it ends with First Strike for a follow-up that comes no sooner for it."""
        player = table.position.players[move.player]
        if not move.added or are_early(player.turn.actions[:-1]):
            return False
        return all(only_hastens(item.card) for item in player.build.copies_of(move.added[-1].name))

    def outcome(self, table: Table) -> Outcome:
        return GAME.outcome(table)

    def advance(self, table: Table, move: Move) -> None:
        table.position = self.apply(table, move).position

    def apply(self, table: Table, move: Move) -> Table:
        """A line that cannot go on is left with its turn unfinished, and nobody to move."""
        try:
            return self.played(table, [move], self.others)
        except FoulPlay as foul:
            if foul.player != self.player:
                self._barred[f"lines after which {foul.player}'s listed play is a foul"] = None
        except BoardError as error:
            self.leave_out(error)
        stuck = table.copy()
        stuck.position.in_turn, stuck.position.waiting = True, ()
        return stuck

    def leave_out(self, error: BoardError) -> None:
        reason = error.headline.split(". ")[0].rstrip(".")
        # A card may lack its figures at many totals, and the first says enough.
        self.unplayable.setdefault(error.key if error.key[:1] == ("cards",) else reason, reason)

    def played(self, table: Table, moves: Iterable[Move], plays: Plays) -> Table:
        """After these moves and the listed plays. A follow-up or added power that is barred is not played."""
        while True:
            after = table.copy()
            try:
                for move in moves:
                    GAME.advance(after, move)
                self._play_listed(after, plays)
                return after
            except FoulPlay as foul:
                name = foul.player
                fewer = _fewer(plays[name], after.position.players[name]) if name in plays else None
                if fewer is None:
                    raise
                plays = plays | {name: fewer}

    def _play_listed(self, table: Table, plays: Plays) -> None:
        position = table.position
        while position.in_turn and (self.player in plays or self.player not in position.waiting):
            player = position.players[position.waiting[0]]
            GAME.advance(table, _listed_move(table, player, plays[player.name]))
        if self.ends_game and not position.in_turn:
            GAME.advance(table, EndGame())

    def notes(self, *players: Player) -> list[str]:
        cards = distinct(item for player in players for item in player.build.in_use)
        lucky = [item.name for item in cards if any(power.draw_and_play for power in item.card.all_powers)]
        reasons = [
            *self._barred,
            *self.unplayable.values(),
            *(f"what {name} draws is luck" for name in lucky),
        ]
        return [f"Left out: {reason}." for reason in reasons]


def are_early(actions: Iterable[Action]) -> bool:
    """Whether they all came before ordinary blocks, as they must for First Strike to help a follow-up."""
    return all(each.slot[:1] < (ORDER.index("blocks"),) or each.escapes_blocks for each in actions)


def _listed_move(table: Table, player: Player, plays: list[Play]) -> Chosen:
    """Powers are added by a move of their own, once it is known whether they can be."""
    if table.position.decides == ADD:
        made = len(plays_made(player))
        return Add(player.name, (plays[made - 1].added or ()) if made <= len(plays) else ())
    move = next_move(table, player, plays)
    return move._replace(added=None) if isinstance(move, Play) and move.added else move


def plays_made(player: Player) -> list[Play]:
    return [action.play for action in player.turn.actions if action.play]


def _fewer(plays: list[Play], player: Player) -> list[Play] | None:
    """The listed plays up to the one that has failed, less the last thing in them. A first action stays."""
    if not plays:
        return None
    *earlier, last = plays[: len(plays_made(player)) + 1]
    if last.added:
        return [*earlier, last._replace(added=last.added[:-1])]
    actions = player.turn.actions
    return earlier if earlier or (actions and actions[0].play is None) else None


def _reveal_matters(player: Player) -> bool:
    items = (*player.build.equipped, *player.build.wild, *player.hand.known)
    conditions = (power.condition for item in items for power in item.card.all_powers)
    return player.build.wild[0].card.hands is None or any(
        each and each.revealed_weapon is not None for each in conditions
    )


def names_payer(move: Move, player: Player) -> bool:
    """Whether it is a Full action that says which card from hand is discarded for it."""
    if not (isinstance(move, Play) and move.discard and move.name.card in BASIC_ACTIONS):
        return False
    return any(item.is_named(move.discard) for item in player.hand.known)


def must_pay(play: Play, player: Player) -> bool:
    """Whether it costs a combat card, named or not."""
    if basic := BASIC_ACTIONS.get(play.name.card or ""):
        return basic.form == "full"
    powers = [each for item in player.build.copies_of(play.name) for each in item.card.all_powers]
    return bool(powers) and all(power.cost == "combat card" and not power.optional for power in powers)
