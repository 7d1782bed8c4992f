"""Asking for what a line left out."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, TypeVar

from referee.cli import console
from referee.core.errors import Missing
from referee.core.files.library import Library
from referee.core.names import find, with_stop
from referee.core.prompt.position import option_in_words
from referee.core.prompt.table_talk import says
from referee.core.text.english import ARTICLES, ASIDES, phrases
from referee.core.text.errors import Ambiguous, Refused, Unsaid
from referee.core.text.reader import Reader, names
from referee.render.page import Page

T = TypeVar("T")

DROPPED = "the line was dropped, and nothing has changed"
_GIVING_UP = phrases("cancel, undo, quit, exit, never mind, nevermind, nvm, forget it, skip, dunno")
_YES = "yes|y|yeah|yep|yup|sure|right|correct|ok|okay|that_one ,? please|thanks|i_did? .|!*"
_LONGEST_NAME = 4
"""In words. A longer answer is more likely a line of the prompt."""
_FILLERS = (*ARTICLES, *ASIDES, *phrases("roll, rolls, rolled, it is, its, it was, at, on, to, cost, costs"))
_AROUND_A_FIGURE = (*ARTICLES, "with", "that", "has", "of")


class Unanswered:
    """For lines that come from a pipe: the next one is no answer."""

    interrupt: Callable[[str], bool] = staticmethod(lambda answer: False)
    """Deals with a line of the prompt that is typed in place of an answer, and says whether it was one."""

    answers = 0
    """How many have been typed."""

    def which(self, error: Ambiguous) -> str:
        raise error

    def words(self, error: Unsaid) -> str:
        raise error

    def value(self, missing: Missing, cards: Library[Any]) -> Any:
        raise missing

    def figures(self, missing: Missing, example: str, read: Callable[[str], T]) -> T:
        raise missing


class Questions(Unanswered):
    def __init__(self, ask: Callable[[Sequence[str]], str]) -> None:
        """`ask` reads one answer, and offers its argument to Tab."""
        self._ask = ask

    def which(self, error: Ambiguous) -> str:
        return error.candidates[self._picked(f'Which do you mean by "{error.typed}"?', error.labels)[0]]

    def words(self, error: Unsaid) -> str:
        while self.interrupt(answer := self._answer(_sentence(error.message))):
            pass
        return answer.removeprefix("with ")

    def figures(self, missing: Missing, example: str, read: Callable[[str], T]) -> T:
        question = first = f"{_sentence(missing.message)} Type its figures, as in: {example}"
        while True:
            answer = self._answer(question)
            name, _, figures = answer.partition(":")
            if find(name.removeprefix("card "), [missing.card_name]):
                answer = figures
            elif says(_YES, answer):
                if len(missing.near) != 1:
                    question = f"Type the card's name, or its figures, as in: {example}"
                    continue
                answer = missing.near[0]
            elif self.interrupt(answer):  # First, since almost any word may be a name among figures.
                question = first
                continue
            try:
                return read(answer)
            except Refused as error:
                question = f"{_sentence(error.message)} Try again. An empty answer drops the line."

    def value(self, missing: Missing, cards: Library[Any]) -> Any:
        question, example = _sentence(missing.message), missing.example
        several = isinstance(example, list)
        values: list[Any]
        if options := missing.options or ([example] if missing.kind == "choice" else []):
            several = several and not isinstance(options[0], list)
            picks = self._picked(question, [option_in_words(option) for option in options], several)
            values = [options[pick] for pick in picks]
        elif isinstance(example, dict) and [type(each) for each in example.values()] == [list]:
            ((key, shown),) = example.items()
            return {key: self.value(Missing(missing.key, missing.message, "card", example=shown), cards)}
        elif isinstance(example, dict):
            amounts = {key: each for key, each in example.items() if type(each) is int}
            shown = ", ".join(f"{key} {each}" for key, each in amounts.items())
            values = self._asked(f"{question} For example: {shown}", _amounts, several=False)
        elif missing.kind == "card":
            advice = f"Name it, as in: {option_in_words(example)}" if example else "Name it:"
            known = list(cards)
            values = self._asked(f"{question} {advice}", partial(_cards, known=known), several, (), known)
        else:
            read = partial(_numbers, question=question)
            values = self._asked(f"{question} For example: {option_in_words(example)}", read, several)
        return values if several else values[0]

    def _picked(self, question: str, options: Sequence[str], several: bool = False) -> list[int]:
        """An option may be typed, or its number, unless the options are numbers themselves."""
        numbered = not any(option.isdigit() for option in options)
        menu = [f"{n}. {option}" for n, option in enumerate(options, 1)] if numbered else [", ".join(options)]
        return self._asked(question, lambda answer: _picks(answer, options, numbered), several, menu, options)

    def _asked(
        self,
        question: str,
        read: Callable[[str], list[T]],
        several: bool,
        menu: Sequence[str] = (),
        completions: Sequence[str] = (),
    ) -> list[T]:
        asked = question
        while True:
            answer = self._answer(asked, menu, completions)
            try:
                values = read(answer)
                if len(values) == 1 or (several and values):
                    return values
                problem = "give one answer"
            except Refused as error:
                problem = error.message
            asked = (
                question
                if self.interrupt(answer)
                else f"{_sentence(problem)} An empty answer drops the line."
            )

    def _answer(self, question: str, menu: Sequence[str] = (), completions: Sequence[str] = ()) -> str:
        page = Page(console.width())
        page.write(question, "yellow", indent=2)
        for line in menu:
            page.write(line, indent=4, hang=3)
        console.show(page)
        answer = self._ask(completions).strip()
        if answer and (answer in completions or answer.lower() not in _GIVING_UP):
            self.answers += 1
            return answer
        raise Refused(DROPPED)


def _sentence(text: str) -> str:
    return with_stop(text[:1].upper() + text[1:])


def _picks(answer: str, options: Sequence[str], numbered: bool) -> list[int]:
    if answer in options:
        return [options.index(answer)]
    for word, ways in (("yes", _YES), ("no", "n|nope|nah .|!*")):
        if word in options and says(ways, answer):
            return [options.index(word)]
    answer = re.sub(r"(?i)^(the .+) one$", r"\1", answer)
    answer = re.sub(r"(?i)^the one (?=with|that)", "", answer)
    if described := _described(answer, options):
        return described
    reader, known, picks = Reader(answer), names(options, shorten=True, slips=True), []
    while reader.more():
        if (number := reader.number()) is not None:
            if not (1 <= number <= len(options) if numbered else str(number) in options):
                raise Refused(f"{number} is none of these")
            picks.append(number - 1 if numbered else options.index(str(number)))
        elif option := reader.take(known):
            picks.append(options.index(option))
        elif not reader.skip(*_FILLERS):
            raise Refused("that is none of these")
    return picks


def _described(answer: str, options: Sequence[str]) -> list[int]:
    """Those that have a figure, such as `cost 2` or `the 20k power`. Its number is none of the menu's."""
    said = [
        each for each in Reader(answer).tokens if each.kind != "mark" and each.text not in _AROUND_A_FIGURE
    ]
    if sorted(each.kind for each in said) != ["number", "word"]:
        return []
    number, word = sorted(said, key=lambda each: each.kind)
    label, amount = re.escape(word.text.removesuffix("s")), abs(number.value)

    def having(figure: str) -> list[int]:
        pattern = re.compile(rf"(?i)(?<![\w-])(?:{label}s? {figure}|{figure} {label}s?)\b")
        return [place for place, option in enumerate(options) if pattern.search(option)]

    if not having(str(amount)) and having(r"\d+"):
        raise Refused("that is none of these")
    return having(str(amount))


def _cards(answer: str, known: list[str]) -> list[str]:
    """A name that is not known is left as it was typed, for the board to ask about."""
    cards: list[str] = []
    vocabulary = names(known)
    for typed in (part.rest() for part in Reader(answer).split(",")):
        reader = Reader(typed)
        if (found := reader.counted(vocabulary)) and reader.done:
            cards += [found[0]] * found[1]
        elif typed.isdigit() or len(typed.split()) > _LONGEST_NAME:
            raise Refused("that names no card")
        else:
            cards.append(typed)
    return cards


def _amounts(answer: str) -> list[dict[str, int]]:
    """`red 4, blue 1`, or `4 red`. The board's model judges the names."""
    reader, amounts = Reader(answer), {}
    known = names(token.text for token in reader.tokens if token.kind == "word")
    while reader.more() and (figure := reader.figure(known)):
        amounts[figure[0]] = figure[1]
    reader.finish()
    return [amounts]


def _numbers(answer: str, question: str) -> list[int]:
    """The answer may repeat the question's words, as in `speed 4`."""
    reader, numbers = Reader(answer), []
    repeated = [token.text for token in Reader(question).tokens if token.kind == "word"]
    while reader.more(*_FILLERS, *repeated) and (number := reader.number()) is not None:
        numbers.append(number)
    reader.finish()
    return numbers
