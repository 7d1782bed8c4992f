"""A line as it is said at a table, put more plainly. Only a line that is not understood as typed needs it."""

import re
from collections.abc import Callable, Collection, Iterable
from functools import cache, lru_cache
from typing import TypeVar

from referee.core.text import everyday
from referee.core.text.english import phrases
from referee.core.text.errors import Refused
from referee.core.text.lexicon import Lexicon, either, fit
from referee.core.text.reader import Reader
from referee.core.text.tokens import Token, tokens
from referee.core.text.vocabulary import Fit, Vocabulary, names

T = TypeVar("T")

NOISES = either(everyday.OPENINGS, everyday.LEADS)
"""What may open a line, and mean nothing."""
OWN = "his|her|their|my|the"
SORRY = either(
    "sorry, oops, ops, whoops, woops, nope, wait, hang on, hold on, actually, my bad, my mistake, correction",
    "typo, i mean, i meant, no wait, no sorry, wrong, that's wrong, that was wrong, that's not right",
    "edit, fix, mistake, i misspoke, i mistyped",
)
"""What opens a line that puts something right."""
CALLING_IT = "ok|okay|so|,* let's|we'll call_it|stop|end_it|leave_it there|here|a_day|a_night|now"
"""How players agree to end a game early."""
STOP = ",|.|:|;|$$"

_MEANS = either("want, wants, decide, decides, chooses, tries, try, attempts, manages, has, is going")
_HAS_NONE = "has_no|is_out_of|has_run_out_of|is_exhausted"
_CONCEDES = either(
    "concede, concedes, conceded, give up, gives up, gave up, resign, resigns, surrender, surrenders",
    "forfeit, forfeits, scoop, scoops, quits, yields",
)
_STRUCK = "is|gets|was|got attacked|hit|struck|bitten|shot|stabbed|targeted|challenged"
_IDLE = Lexicon(
    idioms={
        f"^^ {NOISES} {NOISES}|,|.|:|!* O": "O",
        "^^ wait|hold_on|hang_on , P": "P",
        either(everyday.IN_A_MOVE): "",
        f"{_MEANS}|is_about to !N|P|$": "",
        "forgot|forgets to W=heal|take|draw|discard": "W",
        "w /": "with",
        "@": "at",
        ".|! .|!*": ".",
        "have": "has",
        "while|whereas|but": ",",
    }
)
_IDIOMS = Lexicon(
    idioms={
        # What the referee knows for itself may be said as the reason for a move.
        f"P {_HAS_NONE} A? ,_so|,|so|and he|she|they": "P",
        f"P {_HAS_NONE} A? ,_so|,|so|and W=half|plays|attacks|blocks|passes": "P W",
        f"P {_HAS_NONE} A? ,_so|,|so !$$": "",
        "^^ over_to|back_to|your_turn ,? P $$": "P 's turn",
        "^^ it_is|it's|is|start_of|over_to|back_to W=turn|the_turn|P": "W",
        "the? turn of|for|goes_to|passes_to P": "P 's turn",
        f"^^ P is|'s? up|next|to_play|to_move|go W={STOP}": "P 's turn W",
        "with? a|an|the? dice|die roll? is|shows|of|:? a|an? N": "rolls N",
        "at|on|against? him|them": "",
        "at|on|against? her W=$|with|for": "W",
        "^^ give|add_to|deal P :? A? more|extra? damage": "P takes A damage",
        "^^ give|add|deal|put? W=N|S more|extra? damage|dmg to|on|for A V=$|from|because": "A takes W dmg V",
        "^^ give P :? !'s": "P gets",
        f"passes|hands|gives {OWN}? turn? over|back? to P": "passes turn",
        f"P {_CONCEDES} the_game? $$": "P concedes",
        f"^ A {_STRUCK} by Q 's B $": "Q B at A",
        f"^ A {_STRUCK} by B $": "B attacks A",
        "W=takes|took N X=poison|burn|bleed|trap|curse|recoil damage|dmg": "W N damage from X",
        "^^ heal A for|by? N": "A heals N",
        "W=heal|heals|healed for|by N": "W N",
        "gets|got|gains|gained N health|hp back": "heals N",
        "gets|got|gains|gained back N health|hp": "heals N",
        "^^ S to? P": "P S",
        "P doesn't|does_not play|do anything": "P passes",
        "nothing from P": "P passes",
        "^^ that's_my_turn|your_turn $$": "ends turn",
        "is|are done|finished": "passes turn",
        "W=N|S more|extra|additional": "W",
    }
)
_TIDYING = [
    (re.compile(pattern), plain)
    for pattern, plain in (
        (r" +", " "),
        (r" (?=[,;.:)]|'s\b)|(?<=\() ", ""),
        (r"([,;.])(?:[,.])+", r"\1"),
        (r"^[ ,;.]+|[ ,;.]+$", ""),
    )
]
_CRIES = (
    "argh, damn, dang, gg, wp, glhf, hahaha, lmao, oh no, omg, oof, ow, yay, yikes, whoa, rip, brutal, "
    "great, hurts, hurt, brb, well played, good luck, wait, hold on, hang on, one sec, one moment"
)
_IN_CHATTER = (
    "a, an, the, that, thats, this, it, its, is, was, what, one, very, too, you, youre, me, my, not, "
    "move, play, shot, roll, game, luck, man, dude, job, try"
)
_EVERYDAY = phrases(everyday.AROUND_A_CARD)
_OPENS_A_NAME = re.compile(r"(?i)(?:^|[;,./] *|\b(?:and|at|on|against|vs|attacks|duels) +)([a-z]{2,})\b")
_NO_NAMES = phrases(
    "am, an, as, at, be, by, do, go, ha, he, hi, if, in, is, it, me, my, no, of, oh, ok, on, or, so, to, up",
    "us, we, all, and, are, but, can, did, for, has, her, him, his, not, one, she, the, was, who, then",
)
_MOST_PASSED_OVER = 8
_MOST_PASSES = 3
_LONGEST_TALK = 600
"""Characters. A longer line fits no idiom, since a pattern with gaps would try too many ways."""


def talk(line: str, players: Iterable[str] = ()) -> Reader:
    """A line to match idioms against. Each player's name is one token, and an `'s` after it another."""
    return _talk(line, tuple(players))


def says(pattern: str, line: str, players: Iterable[str] = ()) -> dict[str, str] | None:
    """What fills each gap, if the line is that idiom and no more."""
    return fit(pattern, talk(line, players))


def says_any(patterns: Iterable[str], line: str, players: Iterable[str] = ()) -> dict[str, str] | None:
    return next(filter(None, (says(pattern, line, players) for pattern in patterns)), None)


def player_called(typed: str, players: Iterable[str]) -> str:
    """The one whose name fills the gap `P`, in full or in part."""
    words = tuple(token.text for token in talk(typed).tokens)
    return _spellings(tuple(players)).get(words, "")


def players_in(line: str, players: Collection[str]) -> set[str]:
    return {player_called(each.text, players) for each in talk(line, players).tokens if each.kind == "player"}


def is_chatter(line: str, players: Iterable[str] = ()) -> bool:
    """`lol nice one`: a cry or an opinion, and nothing that could be a move."""
    reader, roles, at = talk(line, players), set(), 0
    while at < len(reader.tokens):
        found = _chatter().match(reader.tokens, at)
        if reader.tokens[at].kind != "mark" and (not found or reader.tokens[at].kind == "player"):
            return False
        roles.add(found and found.meaning)
        at += found.length if found else 1
    return "cry" in roles


@cache
def _chatter() -> Lexicon:
    cries = f"{everyday.OPINIONS}, {everyday.OPENINGS}, {everyday.LEADS}, {_CRIES}"
    return Lexicon({"filler": f"{everyday.FILLERS}, {_IN_CHATTER}", "cry": cries})


def has_word(line: str, words: frozenset[str]) -> bool:
    return any(token.text in words for token in talk(line).tokens)


@lru_cache(maxsize=64)
def _talk(line: str, players: tuple[str, ...]) -> Reader:
    words, marked = tokens(line) if len(line) <= _LONGEST_TALK else [], []
    while words:
        texts = [word.text for word in words]
        for *start, last in _spellings(players):
            if texts[: len(start) + 1] in ([*start, last], [*start, f"{last}s"] if len(last) > 1 else None):
                marked += _as_player(line, words[0].start, words[len(start)], last)
                del words[: len(start) + 1]
                break
        else:
            marked.append(words.pop(0))
    return Reader(line, part=marked)


@lru_cache(maxsize=4)
def _spellings(players: tuple[str, ...]) -> dict[tuple[str, ...], str]:
    """Each name in full, the longest first. Then any word that is in just one name: Dave, for Big Dave."""
    whole = {tuple(token.text for token in _talk(name, ()).tokens): name for name in players}
    spellings = {words: whole[words] for words in sorted(filter(None, whole), key=len, reverse=True)}
    for words, name in whole.items():
        own = (word for word in words if sum(word in each for each in whole) == 1 and word != "the")
        spellings |= {(word,): name for word in own if len(word) > 2 and word.isalpha()}
    return spellings


def _as_player(line: str, start: int, word: Token, name: str) -> list[Token]:
    if word.text == name:
        return [Token("player", name, start, word.end)]
    end = word.end - 1 - (not line[word.end - 2].isalnum())
    return [Token("player", name, start, end), Token("word", "s", end, word.end)]


@lru_cache(maxsize=16)
def plainer(line: str, players: tuple[str, ...], idioms: Lexicon | None = None) -> str:
    """Without the words that change nothing, and with each idiom in the words that the readers know."""
    if idioms:
        return reworded(plainer(line, players), players, idioms)
    head, *clauses = re.split(r"(?=[,;.!] )", line.replace("’", "'"))
    line = head + "".join(each for each in clauses if not is_chatter(each, players))
    return reworded(reworded(line, players, _IDLE), players, _IDIOMS)


def reworded(line: str, players: Iterable[str], idioms: Lexicon) -> str:
    """Again and again, since one idiom may hold another."""
    for _ in range(_MOST_PASSES):
        reader = talk(line, players)
        plain = tidied(idioms.plainly(_with_titles(reader) if idioms is _IDLE else reader))
        if plain == line:
            break
        line = plain
    return line


def tidied(line: str) -> str:
    for pattern, tidy in _TIDYING:
        line = pattern.sub(tidy, line)
    return line


def _with_titles(reader: Reader) -> Reader:
    """A word with a capital in mid-line is part of a name, as in Straight Punch, and so is never idle."""
    words = [
        word._replace(text=word.text.title()) if word.start and reader.text[word.start].isupper() else word
        for word in reader.tokens
    ]
    return Reader(reader.text, part=words)


def passing_over(read: Callable[[str], T], line: str) -> T:
    """Read a line without each everyday word at which the reader stops, having no use for it."""
    for _ in range(_MOST_PASSED_OVER):
        try:
            return read(line)
        except Refused as error:
            start = line.rfind(error.unread) if error.unread else -1
            word = re.match(r"[a-zA-Z']+\b(?!-)", line[start:]) if start >= 0 else None
            if not word or word[0].lower().replace("'", "") not in _EVERYDAY:
                raise
            if re.match(r"(?i)by \D", line[start:]):  # It may turn the sense round.
                raise
            line = line[:start] + line[start + word.end() :].lstrip()
    return read(line)


def with_whole_names(line: str, players: Collection[str]) -> str:
    """With `al` as Alandra, where a name could stand and no other starts so."""
    for found in reversed(list(_OPENS_A_NAME.finditer(line))):
        start = found[1].casefold()
        fitting = [name for name in players if name.casefold().startswith(start)]
        if len(fitting) == 1 and start not in _NO_NAMES and not player_called(start, players):
            line = line[: found.start(1)] + fitting[0] + line[found.end(1) :]
    return line


def without_slips(line: str, known: Iterable[str]) -> str:
    """With each word that is one slip from a single known name, as that name: `pryia` for Priya.

    So too a number that ends one name, and starts a clause: `18 attacks`.
    """
    vocabulary, words = _forgiving(tuple(known)), tokens(line)
    for place in reversed(range(len(words))):
        found = [each for each in vocabulary.matches(words, place) if each.length == 1]
        word = words[place]
        if len(found) == 1 and found[0].fit == Fit.SLIPPED and word.text[0] == found[0].name.words[0][0]:
            line = line[: word.start] + found[0].name.meaning + line[word.end :]
        elif word.kind == "number" and (not place or words[place - 1].text in (",", ";", ".", "with")):
            numbered = [name.label for name in vocabulary.names if name.words[1:][-1:] == (word.text,)]
            line = line[: word.start] + numbered[0] + line[word.end :] if len(numbered) == 1 else line
    return line


@lru_cache(maxsize=4)
def _forgiving(known: tuple[str, ...]) -> Vocabulary[str]:
    return names(known, slips=True)
