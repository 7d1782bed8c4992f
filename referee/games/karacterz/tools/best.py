"""`referee best`: walk a player's legal moves in the board's last turn, and rank the lines by damage."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from referee.core.analysis.best import Best, Choice, Reply
from referee.core.boards import board as loaded
from referee.core.boards.playing import follow, play_turn, set_up
from referee.core.engine.dice import NO_DICE
from referee.core.engine.ledger import FoulPlay
from referee.core.engine.piles import Pile
from referee.core.engine.search import Budget, CutShort, lines
from referee.core.errors import BoardError
from referee.core.names import inline_toml, toml_key
from referee.core.rules import Readings
from referee.games.karacterz import GAME
from referee.games.karacterz.engine.cards import item_of
from referee.games.karacterz.engine.legal import distinct
from referee.games.karacterz.engine.moves import (
    Add,
    Announce,
    BeginTurn,
    Chosen,
    Move,
    Pass,
    Play,
    Reveal,
    Swap,
)
from referee.games.karacterz.engine.position import ACTION, Table
from referee.games.karacterz.engine.unnamed import SOME_CARD
from referee.games.karacterz.schema.board import Board, Turn
from referee.games.karacterz.schema.terms import BASIC_ACTIONS, UNNAMED
from referee.games.karacterz.script.turns import Plays, listed_plays, opening_moves, preparations
from referee.games.karacterz.script.writing import turn_data, turn_with
from referee.games.karacterz.tools.against import Against, names_payer, opens_with
from referee.games.karacterz.tools.lines import Found, ranked, spent_by

SECONDS = 1.2
_WEIGHED = 8
"""Lines tried against every reply, besides the best of each way to open."""


def best(given: loaded.Board, player: str) -> Best:
    board = given.spec
    assert isinstance(board, Board)
    if not board.turn:
        board = board.model_copy(update={"turn": [Turn.model_construct()]})
    search = _Search(given._replace(spec=board), board, player)
    if fouls := search.table.ledger.fouls:
        return Best(
            player, f"No line can be played. Foul: {fouls[0].message}.", [], 0, loaded.resolve(given), []
        )
    found = search.ranked()
    searched, notes = search.budget.searched, search.all_notes()
    if not found:
        summary = "The search was cut short." if search.cut_short else f"{player} has no legal play."
        return Best(player, summary, [], searched, loaded.resolve(given), notes)
    choices = [search.choice(line) for line in found]
    verdict = loaded.resolve(given._replace(spec=search.board_with(search.complete(found[0]))))
    which = "best line so far" if search.cut_short else "best line"
    summary = f"{player}'s {which} deals {found[0].damage}: {choices[0].text}"
    if found[0].against:
        safest = max(range(len(found)), key=lambda index: found[index].worst)
        summary += f"; the safest deals at least {found[safest].worst}"
        summary += f": {choices[safest].text}" if safest else ""
    return Best(player, f"{summary}.", choices, searched, verdict, notes)


class _Search:
    def __init__(self, given: loaded.Board, board: Board, player: str) -> None:
        self.board, self.turn, self.player = board, board.turn[-1], player
        self.budget, self.cut_short = Budget(SECONDS), False
        self.notes: list[str] = []
        last = len(board.turn) - 1
        self.before = table = set_up(GAME, board, given.cards, Readings(given.readings))
        for index in range(last):
            if not table.ledger.fouls:
                play_turn(GAME, board, index, table)
        self.others: Plays = {}
        self.table = table
        """Where the player is about to choose."""
        if not table.ledger.fouls:
            self.table = table.copy()
            self.table.at = ("turn", last)
            follow(GAME, self._opening, self.table, NO_DICE)
        self.engine = Against(player, self.others)

    def _opening(self, table: Table) -> Iterator[Move]:
        turn = turn_with(self.turn, self.player, ())
        yield BeginTurn()
        yield from opening_moves(turn, len(self.board.turn) == 1, table)
        if table.position.winners is None:
            self.others |= listed_plays(turn, table, table.position.opponents(self.player))
            yield from preparations(turn, table, self.others)
            self._show_named_cards(table)

    def _show_named_cards(self, table: Table) -> None:
        """A hand that is not known holds at least the combat cards that the turn has the player play."""
        player = table.position.players[self.player]
        if not player.hand.has_unknown:
            return
        self.notes.append(f"{self.player}'s hand is not given, so only cards that the turn names are tried.")
        (plays,) = listed_plays(self.turn, table, [self.player]).values()
        names = [play.name for play in plays if play.name.card not in (*BASIC_ACTIONS, UNNAMED)]
        items = [item_of(table.cards, name, ()) for name in names if name.card or name.figures]
        cards = list(player.hand.cards if player.hand.counted else [None] * (len(items) + 1))
        if player.hand_at_most is not None:
            del cards[player.hand_at_most :]
        held = list(player.hand.known)
        for item in items:
            if twin := next((each for each in held if each.key == item.key), None):
                held.remove(twin)
            elif item.card.is_combat and None in cards:
                cards[cards.index(None)] = item
        player.hand = Pile(tuple(cards), gone=player.hand.gone)

    def all_notes(self) -> list[str]:
        build = self.table.position.players[self.player].build
        lucky = [
            item.name for item in distinct(build.in_use) if any(p.draw_and_play for p in item.card.all_powers)
        ]
        left_out = [*self.engine.left_out, *(f"what {name} draws is luck" for name in lucky)]
        cut = ["The search was cut short, so a better line may exist."] if self.cut_short else []
        return [*self.notes, *(f"Left out: {reason}." for reason in left_out), *cut]

    def ranked(self) -> list[Found]:
        if self.player not in self.table.position.waiting:
            return []
        self._replayed(())  # An error in the others' plays is the board's, and no reason to leave lines out.
        found: list[Found] = []
        try:
            for moves, table in lines(self.engine, self.table, self._options, self.budget):
                if not table.position.in_turn and (line := self._found(moves, table)):
                    found.append(line)
            return self._weighed(found)
        except CutShort:
            self.cut_short = True
            return ranked(found)

    def _options(self, table: Table) -> Iterator[Move] | None:
        if self.engine.decision(table.position) is None:
            return None
        return (move for move in self.engine.moves(table, self.player) if self._is_worth_trying(table, move))

    def _is_worth_trying(self, table: Table, move: Move) -> bool:
        if isinstance(move, Play):
            return not names_payer(move)
        if isinstance(move, Pass):
            return table.position.decides != ACTION
        return isinstance(move, Add | Swap | Announce) or (
            isinstance(move, Reveal) and self._reveal_matters(table)
        )

    def _reveal_matters(self, table: Table) -> bool:
        player = table.position.players[self.player]
        items = (*player.build.equipped, *player.build.wild, *player.hand.known)
        conditions = (power.condition for item in items for power in item.card.all_powers)
        return player.build.wild[0].card.hands is None or any(
            each and each.revealed_weapon for each in conditions
        )

    def _found(self, moves: tuple[Chosen, ...], table: Table) -> Found | None:
        player = table.position.players[self.player]
        if self.player in table.position.turn.teams:
            # A board announces a follow-up attack by listing it, so not every line can be written.
            replayed = self._replayed(moves)
            if (
                replayed.ledger.fouls
                or replayed.position.players[self.player].turn.dealt != player.turn.dealt
            ):
                return None
        return Found(moves, player, spent_by(moves, self.table.position.players[self.player], player), [])

    def board_with(self, moves: tuple[Chosen, ...], turn: Turn | None = None) -> Board:
        turn = turn_with(turn or self.turn, self.player, moves)
        return self.board.model_copy(update={"turn": [*self.board.turn[:-1], turn]})

    def _replayed(self, moves: tuple[Chosen, ...], turn: Turn | None = None) -> Table:
        """The table after the last turn, played from the board with these moves as the player's."""
        self.budget.spend()
        table = self.before.copy()
        play_turn(GAME, self.board_with(moves, turn), len(self.board.turn) - 1, table)
        return table

    def _weighed(self, found: list[Found]) -> list[Found]:
        """Where an opponent's play is open, the leading lines, each with its damage against every reply."""
        position, leading = self.table.position, ranked(found)
        open_to = [
            name
            for name in self.others
            if name not in (self.turn.play or {}) and not position.players[name].repeats
        ]
        if not open_to:
            return leading
        # What a reply can stop depends on how a line opens, so the best of each way is weighed too.
        ways: dict[object, Found] = {}
        for line in sorted(found, key=lambda line: line.rank):
            if line.damage:
                first = line.first
                ways.setdefault(
                    (first.kind, first.type, first.is_activate, first.target, first.first_strike), line
                )
        chosen = {id(line): line for line in (*leading[:_WEIGHED], *ways.values())}.values()
        replies = {name: dict(self._replies(name)) for name in open_to}
        return ranked([line._replace(against=list(self._against(line, replies))) for line in chosen])

    def _replies(self, name: str) -> Iterator[tuple[str, Turn]]:
        """Each first action that an opponent could take, with the turn in which they do."""
        if self.table.position.players[name].hand.has_unknown:
            self.notes.append(f"{name}'s hand is not given, so only cards that the turn names are tried.")
        for play in opens_with(self.table, name):
            if play.target in (None, self.player):
                turn = turn_with(self.turn, name, [play])
                with suppress(BoardError, FoulPlay):
                    table = self._replayed((), turn)
                    if not any(foul.player == name for foul in table.ledger.fouls):
                        yield table.position.players[name].turn.actions[0].title, turn

    def _against(self, line: Found, replies: dict[str, dict[str, Turn]]) -> Iterator[tuple[str, int]]:
        for name, turns in replies.items():
            if any(action.target == name for action in line.player.turn.actions):
                whose = f"{name}'s " if len(self.others) > 1 else ""
                for title, turn in turns.items():
                    # A follow-up that the reply makes a foul stops play, so what is dealt by then is all.
                    with suppress(BoardError):
                        table = self._replayed(line.moves, turn)
                        yield whose + title, table.position.players[self.player].turn.dealt

    def complete(self, line: Found) -> tuple[Chosen, ...]:
        """A line's moves, with a card named to pay for a Full action: one that deals no damage, if any."""
        hand = self.table.position.players[self.player].hand
        if not (line.first.basic and line.first.paid) or hand.has_unknown:
            return line.moves
        plays, spare = [move for move in line.moves if isinstance(move, Play)], hand.known
        for name in (name for play in plays for name in (play.name, play.discard) if name):
            if item := next((each for each in spare if each.is_named(name)), None):
                spare.remove(item)
        if not spare:
            return line.moves
        payer = min(spare, key=lambda item: (item.card.kind == "attack", item.name))
        return tuple(
            plays[0]._replace(discard=payer.named) if move is plays[0] else move for move in line.moves
        )

    def choice(self, line: Found) -> Choice:
        moves = self.complete(line)
        data = turn_data(moves)
        swap, play = data.get("swap", {}).get(self.player), data.get("play", {}).get(self.player, [])
        keys: dict[str, Any] = {toml_key("swap", self.player): swap} if swap else {}
        if "reveal" in data:
            keys["reveal"] = list(dict.fromkeys([*(self.turn.reveal or ()), self.player]))
        keys[toml_key("play", self.player)] = play
        paste = "\n".join(f"{key} = {inline_toml(value)}" for key, value in keys.items())
        payer = next(
            (str(move.discard) for move in moves if isinstance(move, Play) and move.discard), SOME_CARD
        )
        spends = [payer if each == SOME_CARD else each for each in line.spends]
        facts = {key: value for key, value in (("swap", swap), ("reveal", "reveal" in data)) if value}
        text = line.text(with_targets=len(self.others) > 1)
        return Choice(
            text,
            f"{line.damage} damage",
            line.damage,
            spends,
            play,
            paste,
            facts | {"worst": line.worst},
            [Reply(title, damage, 0) for title, damage in line.against],
        )
