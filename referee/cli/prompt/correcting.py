"""A line that puts the last one right: `sorry, that was a 4`, or `no wait, bo played dodge`."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from referee.cli.prompt.command_words import TAKING_BACK
from referee.cli.prompt.setting_up import reads
from referee.core.prompt.amending import Span, amended, places, shape_of
from referee.core.prompt.drafts import GameSoFar
from referee.core.prompt.statements import is_statement
from referee.core.prompt.table_talk import (
    SORRY,
    has_word,
    player_called,
    reworded,
    says,
    says_any,
    talk,
    tidied,
    without_slips,
)
from referee.core.text.english import FIRST_NAMES, card_names, words
from referee.core.text.errors import Ambiguous, Refused
from referee.core.text.lexicon import Lexicon, either
from referee.core.text.tokens import Token

_WAS = "was|is|should_be|should_have_been"
_MARKS = Lexicon(
    idioms={
        f"^^ oh|ah|um|er|ok|,|.|!* {SORRY}|no_,|no_. {SORRY}|,|.|:|-|!*": "",
        f",|.|-|( {SORRY} {SORRY}|,|.|!|)* $$": "",
        "sorry|oops|whoops|my_bad $$": "",
        "^^ no W=it|it's|that|that's|i|he|she|P": "W",
        "^^ P 's A was|should_be|should_have_been actually? aimed|meant? at|on|for|against Q": "P at Q",
        "^^ change P 's target to Q": "P at Q",
        f"^^ that|it|the_roll|the_die|the_dice {_WAS} actually|really? a|an?": "",
        "^^ it's|that's|should_be|should_have_been|meant actually|really? a|an?": "",
        "^^ make|change that|it to? a|an?": "",
        "^^ P meant|meant_to|should_have|actually": "P",
        "reroll|rerolls|rerolled|re_roll|re_rolls it? ,|and? gets|got|rolls? R": "rolls R",
        ",? instead $$": "",
        "instead W=with": "W",
        "^^ A was|had R actually $$": "A was R",
    }
)
"""The words that mark a line as a correction, and say nothing else."""
_ASIDES = Lexicon(idioms={"actually|really": "", ",? sorry $$": ""})
_MEANT = words("meant mean make change should was")
_NOT = (
    "change|replace|swap R to|with|for X=R",
    "P? didn't|did_not play|use|roll a|an? R ,|;|but he|she|they|Q? play|played|used|rolled? X=R",
    "not a|an? R ,|but but|it_was|it's? X=R",
    "X=R ,? not|instead_of a|an? R",
)
_ROLLED = "roll|rolls|rolled|rolling|got|die|dice of? a|an? N"
_FACES = r"\d+(?: (?:and )?\d+)+"
_ROLLS = Lexicon(idioms={_ROLLED: "N", "blocks|counters|defends with|on a|an? !T N $": "N"})
_AIMS = either(
    "hit, hits, attack, attacks, attacked, attacking, target, targets, targeted, targeting",
    "aim, aims, aimed, aiming, went for, goes for, going for, went after, goes after, going after",
)
_AIMED = f"P? was|is? V={_AIMS}? W=at|on|to|against? Q"
_NAMED_FIGURE = "the|a|an? !P O was|had|has|is|of? a|an? N health|hp?"
_ADDING = words("also too forgot")
_SAME = "do|does? the? same|again|ditto|repeat thing? again|as_before|as_last_turn?"
_SAME_TURN = f"{SORRY}|no|,|that|that's|it|it's|was|is|all|in|the* same turn .|!*"
_SAME_WORDS = words("same again ditto repeat")
_NO_DEED = "P then|has|had|is_at|should|S R?"
_PRONOUNS = re.compile(r"(?i)\b(?:i|me|s?he|him)\b(?!')")
_BEFORE_A_NAME = re.compile(r"(?i)(?:^|[;,.]|\b(?:and|at|on|to|against|attacks|hits|duels|challenges)) *$")
_JOINTS = (";", ",", ".", ":", "and", "while")
_LOOSE_JOINTS = words("then but vs versus")
_BEFORE_A_TARGET = words("at on to against into with from by for of")
_STEM = 4
"""Letters that `blocked` shares with `block`."""


class Said(NamedTuple):
    """A line that was typed. One that was not kept has left the game as it was."""

    line: str
    before: GameSoFar
    after: GameSoFar
    is_move: bool = False
    was_asked: bool = False
    """Whether a question added to it. A correction may then be about the answer, which the line lacks."""

    @property
    def has_plays(self) -> bool:
        """Whether it gave any, in a game whose turns list those by player."""
        old, new = (game.position and game.position.open_turn for game in (self.before, self.after))
        return bool(new and "play" in new and (self.is_new_turn or new["play"] != (old or {}).get("play")))

    @property
    def is_new_turn(self) -> bool:
        turns = [game.position.turn if game.position else 0 for game in (self.before, self.after)]
        return turns[0] < turns[1]


def may_repeat(line: str) -> bool:
    return has_word(line, _SAME_WORDS)


def _without_marks(line: str, players: list[str]) -> str | None:
    """What is left of a line that is marked as a correction, or else None."""
    typed = tidied(re.sub(r"^\* *", "meant ", line).rstrip("! "))
    unmarked = reworded(typed, players, _MARKS)
    return None if unmarked == typed else reworded(unmarked, (), _ASIDES)


def _only(lines: list[str], new: str) -> str:
    if len(lines) > 1:
        raise Ambiguous(new.strip(), [f'"{line}"' for line in lines])
    return lines[0]


class LastLine:
    def __init__(self, last: Said, is_line_a_turn: bool) -> None:
        self.line, self.game, self.players = last.line, last.before, last.before.players
        self.after, self.is_kept = last.after.position, last.after is not last.before
        self.is_line_a_turn = is_line_a_turn
        self.was_asked = last.was_asked
        self.is_whole_turn = (
            is_line_a_turn and last.has_plays and (last.is_new_turn or not last.before.actors)
        )
        """Then a play that it lacks is added to it, as none can follow it."""

    def corrected(self, line: str) -> str | None:
        """As it was meant, if `line` says so. Raises `Ambiguous` with each line that it could have been."""
        if found := says_any(TAKING_BACK, line, self.players):
            return self._without(player_called(found["P"], self.players))
        if self.is_whole_turn and self.game.actors and says(_SAME_TURN, line):
            return f"and {self.line}"
        unmarked = _without_marks(line, self.players)
        said = reworded(line.rstrip("! "), (), _ASIDES) if unmarked is None else unmarked
        if (found := says_any(_NOT, said, self.players)) and (
            old := places(re.escape(found["R"]), self.line)
        ):
            shape, new = shape_of(found["R"]), found["X"]
            if figures := places(shape, new) if shape else []:
                return self._replaced(self._own(old, self._subject(new)) or old, new[slice(*figures[-1])])
            is_clause = says("P O R?", new, self.players)
            return (is_clause and (self._with_part(new) or self._with_clauses(new))) or self._replaced(
                old, new
            )
        if unmarked is None or self._is_next_roll(line):
            return None
        meant = self._with_figure(said) or self._with_part(said)
        is_meant = has_word(line, _MEANT)
        meant = meant or (is_meant and self._with_word(said)) or self._with_clauses(said)
        return meant or self._with_unnamed(said, is_meant)

    def _without(self, player: str) -> str | None:
        """`take back bo's dodge`. None where that is the whole line, which is then undone."""
        clauses = self._clauses(self.line)
        others = [each for each in clauses if self._subject(each) not in (player, "")]
        if len(others) == len(clauses):
            raise Refused(f'{player} does nothing in "{self.line}". `undo` takes back the whole of it')
        return "; ".join(others) or None

    def unplaced(self, line: str) -> str | None:
        """The move of a correction that `corrected` has found no place for. It may be no further move."""
        said = _without_marks(line, self.players)
        if not said or self._is_next_roll(line) or is_statement(said):
            return None
        return None if has_word(said, _ADDING) or says("P? then R", said, self.players) else said

    def _is_next_roll(self, line: str) -> bool:
        """`it's a 4`, where the turn waits for its dice."""
        found = says("it's|that's|it_is|it_was a|an? !T N .|!*", line)
        turn = self.after.open_turn if found and self.after else None
        return bool(turn and turn.get("unfinished"))

    def repeated(self, line: str) -> str:
        """With `same again`, or `ann same`, as the plays of this line."""
        if says(f"both|everyone|all? {_SAME} .|!*", line):
            if not self.is_whole_turn:
                raise Refused("the last turn is not on one line of this run, so type its plays anew")
            return self.line
        if not self.is_whole_turn:
            return line
        plays = {self._subject(each): each for each in self._clauses(self.line)}
        clauses = self._clauses(line)
        meant = [
            plays.get(self._subject(each), each) if says(f"P {_SAME} .|!*", each, self.players) else each
            for each in clauses
        ]
        return line if meant == clauses else "; ".join(meant)

    def _with_figure(self, said: str) -> str | None:
        line, player = talk(self.line).tokens, self._subject(said)
        found = (_ROLLS.match(line, at) for at in range(len(line)))
        faces = (line[each.gaps["N"][0]] for each in found if each)
        rolls = [(face.start, face.end) for face in faces]
        if several := re.search(rf"(?i)\broll\w* ({_FACES})$", said):
            runs = self._own([each.span() for each in re.finditer(_FACES, self.line)], player)
            runs = [run for run in runs if run[0] in dict(rolls)]
            if runs and says("P? roll|rolls|rolled R", said, self.players):
                return self._replaced(runs, several[1])
        if roll := says(f"P? i|she|he? {_ROLLED}", said, self.players):
            own = self._own(rolls, player) or (self._own(places(r"\d+", self.line), player) if player else [])
            own = own if self._subject(self.line) else rolls
            return self._replaced(own, roll["N"]) if own else None
        if figure := says(_NAMED_FIGURE, said, self.players):
            return amended(self.line, f"{figure['O']} {figure['N']}")
        if (shape := shape_of(said)) and (old := places(shape, self.line)):
            return self._replaced(rolls if rolls and said.isdigit() else old, said)
        return None

    def _with_part(self, said: str) -> str | None:
        """A target or a card takes the place of one of its kind: `ann meant cy`, `make that dodge`."""
        if found := says(_AIMED, said, self.players):
            player, clauses = player_called(found["P"], self.players), self._spans(self.line)
            named = [(x.start, x.end) for x in talk(self.line, self.players).tokens if x.kind == "player"]
            if not (player or found["V"] or found["W"]):  # `that was bo` may be who acts.
                return self._with_name(found["Q"], named)
            targets = [span for span in named if span[0] not in dict(clauses)]
            if own := self._own(targets, player):
                return self._replaced(own, found["Q"])
            if self.is_line_a_turn and self._subject(self.line) and (own := self._own(clauses, player)):
                return self._replaced([(end, end) for _, end in own], f" at {found['Q']}")
        elif (found := says("P? play|played? A", said, self.players)) and self.game.cards.peek(found["A"]):
            own = self._own(list(self._cards()), self._subject(said))
            if self.is_line_a_turn:
                return None if found["P"] else self._with_play(own, found["A"])
            if own and self.was_asked and not found["P"]:
                raise Refused(f'"{said}" may be about the line or about an answer. Type the line anew')
            return self._replaced(own, found["A"]) if own else None
        return None

    def _with_play(self, cards: list[Span], card: str) -> str | None:
        """In place of a known card, or of a play that names none, such as `ann full attack`."""
        line = self.line
        lines = [line[:start] + card + line[end:] for start, end in cards]
        for start, end in self._spans(line) if cards else ():
            if (player := self._subject(line[start:end])) and not self._own(cards, player):
                aim = says("R W=at|on Q", line[start:end], self.players)
                target = f" at {aim['Q']}" if aim else ""
                lines.append(f"{line[:start]}{player} {card}{target}{line[end:]}")
        return _only(lines, card) if lines else None

    def _with_name(self, name: str, named: list[Span]) -> str | None:
        """`I meant cy`: for a name that is nobody's, or else for any other, or as a missing target."""
        if strangers := self._strangers(name):
            return self._replaced(strangers, name)
        line, player = self.line, player_called(name, self.players)
        others = [span for span in named if self._subject(line[slice(*span)]) != player]
        spans = sorted([*others, *(found.span() for found in _PRONOUNS.finditer(line))])
        lines = [line[:start] + name + line[end:] for start, end in spans]
        is_unaimed = self._subject(line) and len(named) == len(others) == 1 and len(self.players) > 2
        if is_unaimed and self.is_line_a_turn and not self.is_kept:
            lines.append(f"{line} at {name}")
        return _only(lines, name) if lines else None

    def _strangers(self, name: str) -> list[Span]:
        """Words that stand for a player, but are misspelt or name nobody who is seated."""
        line, position, cards = self.line, self.game.position, list(self._cards())
        is_unread = position and not self.is_kept and not reads(position.read, line)

        def is_stranger(word: Token) -> bool:
            if without_slips(word.text, self.players) != word.text:
                return True
            if not (position and is_unread and _BEFORE_A_NAME.search(line[: word.start])):
                return False
            return word.text in FIRST_NAMES or position.is_plain(line[: word.start] + name + line[word.end :])

        return [
            (word.start, word.end)
            for word in talk(line, self.players).tokens
            if word.kind == "word" and not any(a <= word.start < b for a, b in cards) and is_stranger(word)
        ]

    def _cards(self) -> Iterator[Span]:
        line, known = talk(self.line).tokens, card_names(self.game.cards)
        for at, word in enumerate(line):
            if length := max((each.length for each in known.matches(line, at)), default=0):
                yield word.start, line[at + length - 1].end

    def _with_word(self, said: str) -> str | None:
        """`ann meant defend`: in the one place where the line then makes sense."""
        position = self.game.position
        if not (position and (found := says("P? A", said, self.players))):
            return None
        spans = list(self._cards()) if self.game.cards.peek(found["A"]) else []
        if not spans and says("O", found["A"]):
            spans = [(x.start, x.end) for x in talk(self.line, self.players).tokens if x.kind == "word"]
        lines = [self._replaced([place], found["A"]) for place in self._own(spans, self._subject(said))]
        fitting = [line for line in lines if line != self.line and position.is_plain(line)]
        return fitting[0] if len(fitting) == 1 else None

    def _with_clauses(self, said: str) -> str | None:
        """What a player did, in place of what they were said to do. Else it must be the same deed."""
        clauses = self._clauses(self.line)
        for clause in self._clauses(said):
            deed = self._deed(clause)
            same = [place for place, each in enumerate(clauses) if self._deed(each) == deed]
            is_more = same and says_any(("P also R", "P R too|as_well"), clause, self.players)
            if not deed or is_more or is_statement(clause) or says(_NO_DEED, clause, self.players):
                return None
            if same and not is_statement(clauses[same[-1]]):
                clauses[same[-1]] = clause
            elif self.is_whole_turn:
                clauses.append(clause)
            else:
                return None
        return "; ".join(clauses) if said else None

    def _with_unnamed(self, said: str, is_meant: bool) -> str | None:
        """`she blocked magic`, or `that should be a half boost`: about whoever did the like."""
        position, found = self.game.position, says("he|she R", said)
        if not (position and (found or (is_meant and self.is_line_a_turn))) or self._subject(said):
            return None
        deed = found["R"] if found else said
        clauses = {self._subject(each): each for each in self._clauses(self.line) if self._subject(each)}
        verb = deed[:_STEM].casefold()
        alike = [name for name, each in clauses.items() if found and f" {verb}" in each.casefold()]
        if not found and reads(position.read, deed):  # `that should be a new round`
            return None
        deeds = [f"{name} {deed}" for name in alike or clauses if reads(position.read, f"{name} {deed}")]
        lines = [line for each in deeds if (line := self._with_part(each) or self._with_clauses(each))]
        return _only(lines, said) if lines else None

    def _deed(self, clause: str) -> tuple[str, str] | None:
        """Who acts, and in a turn of many lines, how their verb starts."""
        if not (found := says("P :? didn't|did_not|doesn't|also? !'s O R?", clause, self.players)):
            return None
        return self._subject(clause), "" if self.is_line_a_turn else found["O"][:3].casefold()

    def _own(self, spans: list[Span], player: str) -> list[Span]:
        """Those that are in a player's clauses, where one is named."""
        own = [span for span in self._spans(self.line) if self._subject(self.line[slice(*span)]) == player]
        return [each for each in spans if not player or any(start <= each[0] < end for start, end in own)]

    def _subject(self, clause: str) -> str:
        found = says("P R?", clause, self.players)
        return player_called(found["P"], self.players) if found else ""

    def _replaced(self, spans: list[Span], new: str) -> str:
        return _only([self.line[:start] + new + self.line[end:] for start, end in spans], new)

    def _clauses(self, line: str) -> list[str]:
        return [line[start:end] for start, end in self._spans(line)]

    def _spans(self, line: str) -> list[Span]:
        """A clause starts where a player is named, and is then said to do something."""
        said = talk(line, self.players).tokens
        starts, ends = [0], []
        for at, (joint, name, deed) in enumerate(zip(said, said[1:], said[2:], strict=False)):
            is_pair = joint.text == "and" and at and said[at - 1].start == starts[-1]  # `ann and bo team up`
            acts = name.kind == "player" and (deed.kind != "mark" or deed.text == ":")
            if not acts or is_pair:
                continue
            is_joint = joint.kind == "mark" or joint.text in (*_JOINTS, *_LOOSE_JOINTS)
            end = len(line[: joint.start if is_joint else joint.end].rstrip(" ,"))
            may_act = joint.text not in _BEFORE_A_TARGET and deed.text not in ("s", "and", "then", "with")
            if joint.text in _JOINTS or (
                may_act and self._are_moves(line[starts[-1] : end], line[name.start :])
            ):
                starts.append(name.start)
                ends.append(end)
        return list(zip(starts, [*ends, len(line)], strict=True))

    def _are_moves(self, *parts: str) -> bool:
        """With no joint, only the game can tell `ann dodge bo fireball` from `ann fireballs bo again`."""
        position = self.game.position
        return bool(position and all(reads(position.read, part) for part in parts))
