"""What each line at the prompt does."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from itertools import pairwise
from pathlib import Path

from referee.cli import console, options
from referee.cli.prompt.command_words import TAKING_BACK
from referee.cli.prompt.correcting import LastLine, Said
from referee.cli.prompt.kept_lines import KeptLines
from referee.cli.prompt.looking import Looking, number_in, score_of
from referee.cli.prompt.phrasing import command_of, is_leaving, lines_in
from referee.cli.prompt.questions import DROPPED, Unanswered
from referee.cli.prompt.second_thoughts import meaning_of
from referee.cli.prompt.setting_up import Command
from referee.core.boards.game import AnyGame
from referee.core.boards.loader import Loader
from referee.core.boards.saving import relative_path
from referee.core.errors import BoardError, InputError, Key, Problem, RefereeError
from referee.core.files.reading import Document
from referee.core.files.validation import explain
from referee.core.names import find
from referee.core.prompt.board_file import BoardOnDisk
from referee.core.prompt.drafts import Fouled, GameSoFar
from referee.core.prompt.position import Position, in_words
from referee.core.prompt.scorebook import Scorebook
from referee.core.prompt.table_talk import players_in, says, says_any
from referee.core.text.errors import Refused, Repeated
from referee.core.text.lines import split_command, split_name
from referee.games import GAMES, words_of
from referee.render import prompt as answers
from referee.render.brief import write_rulings
from referee.render.page import Page, safe

_NOWHERE = Problem("")
_LOOK_UPS = ("score", "why", "moves", "cards", "rules", "help")
_PLAIN_UNDO = "undo N|twice? .|!*"


class _NewLine(Exception):
    def __init__(self, line: str, is_correction: bool) -> None:
        self.line, self.is_correction = line, is_correction


class Prompt:
    def __init__(self, game: AnyGame, file: BoardOnDisk, loader: Loader, questions: Unanswered) -> None:
        self.game, self.words = game, words_of(game)
        self.book = Scorebook(file, loader, self.words, questions)
        self.looking, self._questions = Looking(game, self.book), questions
        self._answers = 0
        """How many had been typed before the line in hand."""
        self._undone_to: GameSoFar | None = None
        """The game as `undo` has left it, where a correction could be about the line that is gone."""
        self._kept = KeptLines()
        self._unkept: Said | None = None
        """The line in hand, or one that was refused or dropped. It is then the one to put right."""
        self._tried: Said | None = None
        """The last line, if it only asked about a player. `no, I meant bo` is then about no move."""
        self._told_twice: Said | None = None
        self._has_failed = False
        """Whether the last line, look-ups aside, was a foul, or was refused or dropped."""
        self._mentioned: set[str] = set()
        """The rulings and unchecked rules that have been named, and the first sentence of each hint."""
        self.commands: dict[str, Callable[[str, Page], None]] = {
            "seat": self._seat,
            "card": self._card,
            "if": self._if,
            "undo": self._undo,
            "redo": self._redo,
            "score": self.looking.score,
            "why": self.looking.why,
            "moves": self.looking.moves,
            "best": self.looking.best,
            "ruling": self._ruling,
            "cards": self.looking.cards,
            "rules": self.looking.rules,
            "help": self.looking.help,
        }
        self._implied: dict[str, Callable[[str, Page], None]] = {
            "": self._turn,
            "seat more": partial(self._seat, adds=True),
            "seat everyone": self._seat_everyone,
            "nothing": self._nothing,
            "question": self._question,
        }
        """What a line may mean that names no command."""

    @classmethod
    def opened(
        cls,
        path: str,
        game: str | None,
        cards: list[str] | None,
        rulings: list[str] | None,
        asker: Unanswered,
    ) -> "Prompt":
        if path == "-":
            raise InputError("name a file to keep the game in: referee play tonight.toml")
        file, asked = BoardOnDisk(path), options.game(game or GAMES.ids[0])
        document = file.read() or Document(path, f'game = "{asked.id}"\n', file.folder)
        loader = options.loader(None)
        found = loader.game_of(document)
        if game and found is not asked:
            raise InputError([document.problem(("game",), f"this board is {found.name}, not {asked.name}")])
        prompt = cls(found, file, loader, asker)
        try:
            prompt._open(document, options.loader(cards).cards, rulings or [])
        except Refused as error:
            raise InputError(error.message) from None
        asker.interrupt = prompt._interrupt
        return prompt

    def _open(self, document: Document, libraries: list[Path], rulings: list[str]) -> None:
        """The options go into the board, so that `resolve` on the file alone gives the same score."""
        data = document.data
        values: dict[Key, object] = dict(map(self._reading, rulings))
        named = data.get(find("libraries", data) or "", [])
        named = named if isinstance(named, list) else [named]
        added = [relative_path(path, Path(document.folder)) for path in libraries]
        if added and added != named[-len(added) :]:
            values["libraries",] = [*(each for each in named if each not in added), *added]
        self.book.open(document, values)

    def read_lines(self, lines: Iterable[str]) -> int:
        """Answer lines until one fails, and give the exit status."""
        for number, line in enumerate(lines, 1):
            if is_leaving(line):
                break
            if status := self.answer(line, Problem("", "<stdin>", number)):
                return status
        return 0

    def stopped(self) -> int:
        """Show the foul of a board that was opened with one. Play cannot go on from it."""
        position = self.book.now.position
        if position is None or position.legal:
            return 0
        console.show(answers.fouls_page(position.table.ledger.fouls, console.width()))
        console.tell(f"Play cannot go on until that is mended in {self.book.file.name}.")
        return 1

    def answer(self, line: str, place: Problem = _NOWHERE) -> int:
        """Do what a line says, and print the answer. Gives the status that it would end a pipe with."""
        line = line.strip()
        if not line or line.startswith("#"):
            return 0
        for each in lines_in(line, self.book):
            if status := self._answer(each, place):
                self._has_failed = True
                return status
        return 0

    def _answer(self, line: str, place: Problem) -> int:
        page = Page(console.width())
        try:
            if self.book.catch_up():
                console.tell(f"{self.book.file.name} was changed from outside, and has been read again.")
            with self._without_draft_lines():
                self.write_answer(line, page)
        except _NewLine as new:
            if not new.is_correction:
                console.tell("The line before was dropped, as its question got no answer.")
            return self.answer(new.line, place)
        except Fouled as error:
            console.show(answers.fouls_page(error.fouls, page.width))
            return 1
        except Repeated as error:
            self._unkept = None
            page.write(f"{error.message[0].upper()}{error.message[1:]}.", "dim", indent=2, hang=2)
            self.looking.score("", page)
            console.show(page)
            return 0
        except Refused as error:
            problems = [place._replace(message=error.message)]
        except BoardError as error:
            problems = [place._replace(message=in_words(error, self.words))]
        except InputError as error:
            problems = [
                each if each.file else place._replace(message=each.message) for each in error.problems
            ]
        else:
            console.show(page)
            return 0
        if place is _NOWHERE and not any(each.file or "\n" in each.message for each in problems):
            console.show(answers.refusals_page(problems, page.width), error=True)
        else:
            console.show_errors(InputError(problems))
        return 2

    @contextmanager
    def _without_draft_lines(self) -> Iterator[None]:
        """An error in what a line would have written is the line's, as the file does not have it."""
        try:
            yield
        except InputError as error:
            own = self.book.file.name
            raise InputError(
                [Problem(each.message) if each.file == own else each for each in error.problems]
            ) from None

    def write_answer(self, line: str, page: Page) -> None:
        now, kept = self.book.now, self._kept.led_to(self.book.now)
        # Should a correction fail to find its place, the next is about the same line.
        self._unkept = refused = self._unkept if self._unkept and self._unkept.after is now else None
        tried, self._tried = self._tried if self._tried and self._tried.after is now else None, None
        meant = meaning_of(line, refused or tried, kept, self.book, self.commands)
        if isinstance(meant, Said) and now is self._undone_to and not (refused or tried):
            raise Refused("that may be about the line that was taken back, or the one before. Type it anew")
        self._answers = self._questions.answers
        if isinstance(meant, Said):
            page.write(f"In place of the last line: {meant.line}", "dim", indent=2, hang=2)
            self._unkept = meant
            named = players_in(line, now.players) or players_in(meant.line, now.players)  # `no, he passed`
            with self.book.in_place_of_last(meant.before, named):
                return self._do(meant.line, page)
        line, self._unkept = meant, Said(meant, now, now)
        if self.words.is_line_a_turn:
            line = self._kept.repeated(line, now)
        if kept and kept.is_new_turn and not refused and kept is not self._told_twice:
            self._told_twice = kept  # If this line is its other half, the next is about neither.
            self.words.check_not_said(line, kept.line)
            self._told_twice = None
        return self._do(line, page)

    def _do(self, line: str, page: Page) -> None:
        before, command = self.book.now, command_of(line, self.commands, self.book)
        last, lines = self._kept.led_to(before), self.book.lines
        if self._has_failed and command.name == "undo" and not says(_PLAIN_UNDO, line):
            command = Command("nothing", "")  # `oops` and `undo that` are about the refusal.
            page.write("That line was not kept. `undo` alone takes back the one before.", indent=2, hang=2)
        elif command.name == "undo" and last and says_any(TAKING_BACK, line, before.players):
            command = command._replace(rest=str(self.book.lines_since(last.before)))  # Its first tries too.
        (self.commands | self._implied)[command.name](command.rest, page)
        self._unkept, self._has_failed = None, self._has_failed and command.name in _LOOK_UPS
        if command.name in ("if", "best", "moves") and says("R? P X=R?", line, before.players):
            self._tried = Said(line, before, before)
        if self.book.now is not before and command.name not in ("undo", "redo"):
            if self.book.lines > lines:
                was_asked = self._questions.answers > self._answers
                self._kept.keep(Said(line, before, self.book.now, not command.name, was_asked))
            elif last:  # The line only restated that one.
                self._kept.keep(last._replace(after=self.book.now))
        if command.unread:
            page.write(f'Nothing was done about "{command.unread}".', "dim", indent=2, hang=2)

    def _interrupt(self, answer: str) -> bool:
        """A line typed in place of an answer. A look-up is done, and any other takes the question's place."""
        command, (first, rest) = command_of(answer, self.commands, self.book).name, split_command(answer)
        asked = self._unkept
        if command in _LOOK_UPS:
            self._unkept = None
            self.answer(answer)
            self._unkept = asked
            return True
        is_turn = bool(rest and find(first, ("adjust", *(name.split()[0] for name in self.book.now.players))))
        with suppress(RefereeError):
            is_turn = is_turn or bool(self.book.position().read(answer))
        if asked and self._questions.answers > self._answers + 1:  # This one aside.
            self._unkept = asked = asked._replace(was_asked=True)
        try:
            is_correction = bool(asked and LastLine(asked, self.words.is_line_a_turn).corrected(answer))
        except Refused:  # It is one, though it has no single place.
            is_correction = True
        if command == "undo" and not is_correction:  # It is about the line in hand, and not the one before.
            raise Refused(DROPPED)
        if is_turn or is_correction or command in self.commands:
            raise _NewLine(answer, is_correction)
        return False

    def lead(self, page: Page) -> None:
        """Tell a first-time user what to type next, until a turn has been played."""
        book, examples = self.book.now, self.words.examples
        if not book.players:
            advice = f"Seat each player, as in: {examples['seat']}"
        elif len(book.players) < self.words.players:
            advice = "Seat the next player in the same way."
        elif book.position and not book.position.turn:
            advice = f"Now type a turn, as in: {self.example_turn()}"
        else:
            return
        page.write(advice, "dim", indent=2, hang=2)

    def example_turn(self) -> str:
        """With the names of those who are seated."""
        names = dict(zip(("ann", "bo"), self.book.now.players, strict=False))
        return re.sub(r"\b(ann|bo)\b", lambda found: names[found[0]].lower(), self.words.examples["turn"])

    def _turn(self, line: str, page: Page) -> None:
        before, positions = self.book.position(), self.book.play(line)
        after = positions[-1]
        self._write_turns(page, [before, *positions], self._mentioned)
        if not page.lines and score_of(after) == score_of(before):
            page.write("Noted. The score is as it was.", "dim", indent=2, hang=2)
        answers.write_score(page, score_of(after))
        hint = self.words.hint(after.table, after.open_turn or {})
        if hint and (point := hint.partition(".")[0]) not in self._mentioned:
            self._mentioned.add(point)
            page.write(hint, "dim", indent=2, hang=2)

    def _if(self, line: str, page: Page) -> None:
        if not line:
            raise Refused(f"give a turn to try, as in: if {self.words.examples['turn']}")
        tried = self.book.drafts.tried(self.book.now, line, weighs_rolls=True)
        self._write_turns(page, [self.book.position(), *tried.positions], set(self._mentioned))
        if tried.chances:
            answers.write_chances(page, tried.chances, self.book.drafts.position(tried.game).outcome)
        else:
            answers.write_score(page, score_of(tried.positions[-1]))
        page.write("That was only tried: nothing has changed.", "dim", indent=2)

    def _write_turns(self, page: Page, positions: list[Position], mentioned: set[str]) -> None:
        """Of several positions within one turn, the last tells all."""
        for before, after in pairwise([positions[0], *{each.turn: each for each in positions[1:]}.values()]):
            earlier = before.verdict if before.turn == after.turn else None
            answers.write_turn(page, after.verdict, earlier, self.words.is_news, mentioned)

    def _nothing(self, line: str, page: Page) -> None:
        page.write("That changes nothing.", "dim", indent=2)
        self.looking.score("", page)

    def _question(self, line: str, page: Page) -> None:
        raise Refused("that reads as a question, so nothing was done. To do it, type it as a statement")

    def _seat_everyone(self, line: str, page: Page) -> None:
        for name in self.book.now.players:
            self.book.read_seat(name, line, adds=True)  # So that none is changed unless all can be.
        for name in self.book.now.players:
            self._seat(f"{name}: {line}", page, adds=True)

    def _seat(self, line: str, page: Page, adds: bool = False) -> None:
        name, _ = split_name(line, self.words.examples["seat"])
        if split_command(name)[0] in (*self.commands, "adjust") or is_leaving(name):
            raise Refused(f'a turn starts with a name, and "{name}" would be read as a command. Use another')
        name = self.book.seat(line, adds)
        answers.write_reading(page, name, answers.in_words(self.book.now.seated[name], "; ") or "is seated")
        if (position := self.book.now.position) and position.turn:
            page.write("The game has been played again with that from its start.", "dim", indent=2, hang=2)
            self.looking.score("", page)
        elif position:
            write_rulings(page, position.verdict.rulings, several_turns=False, indent="  ")
        self.lead(page)

    def _card(self, line: str, page: Page) -> None:
        name = self.book.define(line)
        entry = self.book.now.cards.peek(name)
        assert entry
        card = entry.card
        answers.write_reading(page, card.name or name, "; ".join(self.game.describe(card)))

    def _undo(self, line: str, page: Page) -> None:
        undone = self.book.undo(number_in(line, 1))
        told = f"Took back {self._kept.quoted(undone)}. `redo` restores."
        if self._has_failed:
            told = f"The last line had changed nothing, so this is about an earlier one. {told}"
        if (first := self._kept.led_to(undone[0])) and first.before is not self.book.now:
            told += f" {self._kept.quoted([self.book.now])}, which it had put right, stands again."
        else:
            self._undone_to = self.book.now
        page.write(safe(told), "yellow" if self._has_failed else "", indent=2, hang=2)
        self.looking.score("", page)

    def _redo(self, line: str, page: Page) -> None:
        page.write(
            safe(f"Put back {self._kept.quoted(self.book.redo(number_in(line, 1)))}."), indent=2, hang=2
        )
        self.looking.score("", page)

    def _ruling(self, line: str, page: Page) -> None:
        if not line:
            self.looking.rules("ruling", page)
            return
        self.book.set_values(dict([self._reading(line)]))
        self.looking.score("", page)

    def _reading(self, typed: str) -> tuple[Key, str]:
        id, *readings = re.split(r" *[=:] *| +(?:is +|to +)?", typed.strip(), maxsplit=1)
        if not readings:
            raise Refused("write it as ID=READING. `rules ruling` lists them")
        try:
            ruling = self.game.rulebook.find_ruling(id.strip())
            return ("rulings", ruling.id), ruling.reading(readings[0].strip(" \"'"))
        except ValueError as error:
            raise Refused(explain(error)) from None
