"""A line that puts the last one right: `sorry, that was a 4`, or `no wait, bo played dodge`."""

import re
from collections.abc import Sequence

from referee.core.prompt.statements import IS_STATEMENT
from referee.core.prompt.table_talk import with_names
from referee.core.text.errors import Refused
from referee.core.text.tokens import LONGEST_LINE

_SORRY = re.compile(
    r"(?i)(?:(?:oh|ah|um|er|ok)\b[\s,.!]*)*"
    r"(?:(?:sorry|w?h?oops|no(?=[,.!]| (?:wait|sorry|it|that|i)s?\b)|nope|wait|hang on|hold on|actually"
    r"|my bad|my mistake|correction|typo|i meant?)\b[\s,.!:-]*)+"
)
_MEANT = re.compile(
    r"(?i)(?:(?:that|it|the (?:roll|die|dice))(?: was|'s| is| should be| should have been)|its|thats"
    r"|make (?:that|it)|change (?:that|it) to|should be|should have been|meant)(?: actually| really)? +|\* *"
)
_NOT = re.compile(r"(?i)(?P<new>.+?),? (?:not|instead of) (?:an? )?(?P<old>.+)")
_NOT_FIRST = re.compile(r"(?i)not (?:an? )?(?P<old>[^,]+?)(?:,| but)(?: but| it was| it's| its)? (?P<new>.+)")
_ROLLED = r"(?:rolls?|rolled|rolling|got|die|dice)(?: of)?(?: an?)? "
_FIGURES = (r"\d+(?:/\d+)+", r"\d*d\d+(?:[+-]\d+)?", r"\d+k|\d+000", r"[+-]\d+", r"\d+")
"""A figure takes the place of one of its own kind."""
_SAME = r"(?:(?:do(?:es)? )?(?:the )?same(?: thing)?(?: again| as (?:before|last turn))?|again|ditto|repeat)"
_CLAUSE = r"(?:[;,.]| and| while) +(?=NAME:? \w)"


def corrected(line: str, last: str, players: Sequence[str], is_whole_turn: bool) -> str | None:
    """`last` as it was meant. With `is_whole_turn`, it holds all players' plays, so none can follow it."""
    if len(line) > LONGEST_LINE:
        return None
    said = line.replace("’", "'").rstrip(".! ")
    said = re.sub(
        r"(?i)\bre-?roll(?:s|ed)?(?: it)?(?:,| and)?(?: gets| got| rolls)? (.+)", r"rolls \1 instead", said
    )
    sorry = _SORRY.match(said)
    said = said[sorry.end() :] if sorry else said
    meant = _MEANT.match(said)
    said = re.sub(r"(?i)^an? ", "", said[meant.end() :]) if meant else said
    is_marked = bool(sorry or meant or said.endswith(" instead"))
    said = re.sub(r"(?i),? (?:instead|actually|sorry)$", "", said)
    found = _NOT_FIRST.fullmatch(said) or _NOT.fullmatch(said)
    if found and (old := list(_places(re.escape(found["old"]), last))):
        shape = next((each for each in _FIGURES if re.fullmatch(each, found["old"], re.IGNORECASE)), None)
        new = [each[0] for each in _places(shape, found["new"])] if shape else []
        if not (clauses := _with_clauses(found["new"], last, players, is_whole_turn)) or new:
            return _replaced(last, old, new[-1] if new else found["new"])
        return clauses
    if not is_marked:
        return None
    roll = with_names(rf"(?:(NAME|i|she|he) )?{_ROLLED}(\d+)", players).fullmatch(said)
    rolls = _places(rf"{_ROLLED}(\d+)", last)
    if roll and rolls and (roll[1] not in players or roll[1].casefold() in last.casefold()):
        return _replaced(last, rolls, roll[2])
    for shape in _FIGURES:
        if re.fullmatch(shape, said, re.IGNORECASE) and (old := _places(shape, last)):
            return _replaced(last, rolls if rolls and said.isdigit() else old, said)
    return _with_clauses(said, last, players, is_whole_turn)


def repeated(line: str, last: str, players: Sequence[str]) -> str:
    """With `same again`, or `ann same`, as the plays of the last turn."""
    if re.fullmatch(rf"(?i)(?:(?:both|everyone|all) )?{_SAME}\W*", line):
        return last
    plays = with_names(_CLAUSE, players).split(last)

    def play_of(found: re.Match[str]) -> str:
        return next((each for each in plays if each.lower().startswith(f"{found[1].lower()} ")), found[0])

    return with_names(rf"\b(NAME) {_SAME}(?=$|[,;.]| and )", players).sub(play_of, line)


def _places(pattern: str, line: str) -> list[re.Match[str]]:
    return list(re.finditer(rf"(?i)(?<![\w/+-])(?:{pattern})(?![\w/+-])", line))


def _replaced(line: str, places: list[re.Match[str]], new: str) -> str:
    if len(places) > 1:
        raise Refused(f'"{new}" could mend more than one part of the last line. `undo`, and type it again')
    start, end = places[0].span(places[0].lastindex or 0)
    return line[:start] + new + line[end:]


def _with_clauses(said: str, last: str, players: Sequence[str], is_whole_turn: bool) -> str | None:
    """What a player did, in place of what they were said to do. Else it must be the same deed."""
    cut, subject = with_names(_CLAUSE, players), with_names(r"(NAME):? (\w\w\w?)", players)
    clauses = cut.split(last)
    for clause in cut.split(said):
        new = subject.match(clause)
        if not new or IS_STATEMENT.match(clause) or re.match(r"(?i)\S+ (?:then|also|has|is at)\b", clause):
            return None
        part = 1 if is_whole_turn else 0
        same = [
            place
            for place, each in enumerate(clauses)
            if (old := subject.match(each)) and old[part].casefold() == new[part].casefold()
        ]
        if not (same or is_whole_turn):
            return None
        if same:
            clauses[same[-1]] = clause
        else:
            clauses.append(clause)
    return "; ".join(clauses)
