"""The lines at the prompt that change nothing."""

from contextlib import suppress

from referee.cli import console
from referee.core.boards.game import AnyGame
from referee.core.errors import RefereeError
from referee.core.names import listed, plural
from referee.core.prompt.position import Position
from referee.core.prompt.scorebook import Scorebook
from referee.core.prompt.table_talk import player_called
from referee.core.text.errors import Refused
from referee.core.text.lines import split_player
from referee.core.text.reader import Reader
from referee.games import tools_of
from referee.render import prompt as answers
from referee.render.page import Page


class Looking:
    def __init__(self, game: AnyGame, book: Scorebook) -> None:
        self.game, self.book, self.words = game, book, book.words

    def score(self, line: str, page: Page) -> None:
        players = self.book.now.players
        if line and not (len(players) < self.words.players and player_called(line, players)):
            self._show(self._player(line, "score"), page)
        answers.write_score(page, self.standing())

    def _show(self, player: str, page: Page) -> None:
        """All that is known of them, as a saved board would have it."""
        table = self.book.position().table
        with suppress(RefereeError):  # In the midst of some turns there is only the score.
            saved = self.game.save(self.book.board().spec, table)["players"][player]
            answers.write_reading(page, player, answers.in_words(saved, "; ") or "is seated")
        if totals := self.words.totals(table, player):
            page.write(f"Totals: {totals}", indent=2, hang=2)

    def why(self, line: str, page: Page) -> None:
        from referee.render.text import write_verdict

        position = self.book.position()
        turn = number_in(line, position.turn)
        steps = position.table.ledger.steps
        if turn > position.turn and "turn" not in line and any(step.total == turn for step in steps):
            turn = position.turn  # `why 14?` is about a figure.
        if turn > position.turn:
            raise Refused(f"only {plural(position.turn, 'turn has', 'turns have')} been played")
        write_verdict(page, position.history()[turn].verdict)

    def moves(self, line: str, page: Page) -> None:
        position = self.book.position()
        shown: set[str] = set()  # A move that names no player, such as `fight`, is listed once.
        players = [self._player(line, "moves")] if line else self.book.now.players
        for player in players:
            moves = (move for move in position.each_move(player) if move.text not in shown)
            shown.update(answers.write_moves(page, player, moves, len(players)))

    def best(self, line: str, page: Page) -> None:
        from referee.core.analysis.best import Request
        from referee.render.best import AT_THE_PROMPT, write_advice

        player = self._player(line, "best")
        with console.watching("Searching") as watch:
            request = Request(player, next_turn=True, watch=watch, top=AT_THE_PROMPT)
            write_advice(page, tools_of(self.game).best(self.book.board(), request))

    def cards(self, line: str, page: Page) -> None:
        from referee.core.analysis.lookup import cards_among
        from referee.render.lookup import found_page

        found = cards_among({self.game: self.book.now.cards}, line)
        page.lines += found_page(found, page.width, line).lines

    def rules(self, line: str, page: Page) -> None:
        from referee.core.analysis.lookup import find_rules
        from referee.render.lookup import rules_page

        page.lines += rules_page(find_rules([self.game], line), page.width).lines

    def help(self, line: str, page: Page) -> None:
        answers.write_help(page, self.words.examples, has_best="--next" in tools_of(self.game).best_options)

    def _player(self, line: str, command: str) -> str:
        self.book.position()
        players = self.book.now.players
        player, rest = split_player(line, players, f"{command} {players[0]}")
        Reader(rest).finish()
        return player

    def standing(self) -> list[str]:
        now = self.book.now
        if now.position is None:
            return [f"Seated: {', '.join(now.players) or 'nobody'}"]
        return score_of(now.position)


def score_of(position: Position) -> list[str]:
    score = position.words.score(position.table)
    if winners := position.outcome.get("winners"):
        return [*score, f"{listed(winners)} {'wins' if len(winners) == 1 else 'tie'}"]
    return score


def number_in(line: str, default: int) -> int:
    reader = Reader(line)
    reader.skip("turn")
    number = reader.number()
    reader.skip("lines", "line")
    reader.finish()
    if number is not None and number < 1:
        raise Refused("give a number from 1 up")
    return number or default
