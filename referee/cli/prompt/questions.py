"""Asking for what a line left out."""

from collections.abc import Callable, Sequence
from typing import Any

from referee.cli import console
from referee.core.errors import Missing
from referee.core.files.library import Library
from referee.core.prompt.position import option_in_words
from referee.core.text.errors import Ambiguous, Refused
from referee.core.text.reader import Reader, names
from referee.render.page import Page

_GIVING_UP = ("cancel", "undo", "quit", "exit", "never mind")


class Unanswered:
    """For lines that come from a pipe: the next one is no answer."""

    def which(self, error: Ambiguous) -> str:
        raise error

    def value(self, missing: Missing, cards: Library[Any]) -> Any:
        raise missing

    def figures(self, missing: Missing, example: str) -> str:
        raise missing


class Questions:
    def __init__(self, ask: Callable[[Sequence[str]], str]) -> None:
        """`ask` reads one answer, and offers its argument to Tab."""
        self._ask = ask

    def which(self, error: Ambiguous) -> str:
        return error.candidates[self._picked(f'Which do you mean by "{error.typed}"?', error.candidates)[0]]

    def figures(self, missing: Missing, example: str) -> str:
        return self._answer(f"{_sentence(missing.message)} Type its figures, in this form: {example}")

    def value(self, missing: Missing, cards: Library[Any]) -> Any:
        question, example = _sentence(missing.message), missing.example
        several = isinstance(example, list)
        if options := missing.options:
            several = several and not isinstance(options[0], list)
            picks = self._picked(question, [option_in_words(option) for option in options], several)
            values: list[Any] = [options[pick] for pick in picks]
        elif missing.kind == "card":
            answer = self._answer(f"{question} Name it:", completions=list(cards))
            values = [part.rest() for part in Reader(answer).split(",")]
        else:
            values = _numbers(self._answer(f"{question} For example: {option_in_words(example)}"))
        if not several and len(values) != 1:
            raise Refused("that takes one answer, so the line was dropped")
        return values if several else values[0]

    def _picked(self, question: str, options: Sequence[str], several: bool = False) -> list[int]:
        """An option may be typed, or its number, unless the options are numbers themselves."""
        numbered = not any(option.isdigit() for option in options)
        menu = [f"{n}. {option}" for n, option in enumerate(options, 1)] if numbered else [", ".join(options)]
        while True:
            try:
                picks = _picks(self._answer(question, menu, options), options, numbered)
            except _Dropped:
                raise
            except Refused as error:
                question = _sentence(error.message)
                continue
            if several or len(picks) == 1:
                return picks
            question = "Choose one."

    def _answer(self, question: str, menu: Sequence[str] = (), completions: Sequence[str] = ()) -> str:
        page = Page(console.width())
        page.write(question, "yellow", indent=2)
        for line in menu:
            page.write(line, indent=4, hang=3)
        console.show(page)
        answer = self._ask(completions).strip()
        if answer and (answer in completions or answer.lower() not in _GIVING_UP):
            return answer
        raise _Dropped("the line was dropped, and nothing has changed")


class _Dropped(Refused):
    """An empty answer gives the line up."""


def _sentence(text: str) -> str:
    return text[:1].upper() + text[1:] + ("" if text.endswith((".", "?")) else ".")


def _picks(answer: str, options: Sequence[str], numbered: bool) -> list[int]:
    if answer in options:
        return [options.index(answer)]
    reader, known, picks = Reader(answer), names(options, shorten=True, slips=True), []
    while reader.more():
        if (number := reader.number()) is not None:
            if not (1 <= number <= len(options) if numbered else str(number) in options):
                raise Refused(f"{number} is none of these")
            picks.append(number - 1 if numbered else options.index(str(number)))
        elif option := reader.take(known):
            picks.append(options.index(option))
        else:
            raise Refused("that is none of these. An empty answer drops the line")
    return picks


def _numbers(answer: str) -> list[int]:
    reader, numbers = Reader(answer), []
    while reader.more() and (number := reader.number()) is not None:
        numbers.append(number)
    reader.finish()
    return numbers
