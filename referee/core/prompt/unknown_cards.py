"""A card whose name is made of ordinary words: `bo last stand`, `ann plays first aid`.

A game's reader takes such words for grammar, so it asks about a part of the name, or refuses the line.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from referee.core.errors import Missing
from referee.core.files.library import Library
from referee.core.prompt.table_talk import says, talk
from referee.core.text.english import ARTICLES, GRAMMAR, card_names, words
from referee.core.text.errors import Ambiguous, Refused, Told, Unknown
from referee.core.text.tokens import Token
from referee.core.text.words import Words

OF_A_SENTENCE = words(
    "because doesnt didnt dont wont cant isnt could should would twice undo",
    "uses discards blocks quits wins heals steals draws saves misses",
)
"""Words that are never asked about as a card's name."""
_NO_NAME = OF_A_SENTENCE | words(
    "no not never nothing again got won lost go went had may might ok now your", *GRAMMAR
)
_BEFORE = words("play plays played use uses used cast casts summon summons invoke invokes fights loots then")
_PASSED_OVER = words("another new card called :", *ARTICLES)
_AFTER = words("and then at on to in into with for from as against vs using")
_LONGEST = 4
"""In words."""
_NONSENSE = "Xyzzq"


def with_names_joined(line: str, cards: Library[Any]) -> str:
    """Each of the user's own cards as one word, which no grammar takes: `first aid` is `firstaid`."""
    said = list(re.finditer(r"\w[\w'’-]*", line))
    for at, first in enumerate(said):
        for last in reversed(said[at + 1 : at + _LONGEST]):
            name = line[first.start() : last.end()]
            if (entry := cards.peek(name)) and entry.is_users and not re.search("[,;:]", name):
                rest = with_names_joined(line[last.end() :], cards)
                return line[: first.start()] + re.sub(r"[\s-]", "", name) + rest
    return line


def unknown_card(
    line: str,
    error: Refused | Missing,
    read: Callable[[str], object],
    game: Words[Any, Any],
    cards: Library[Any],
    players: Sequence[str],
) -> Missing | None:
    """The question about the whole name, if the `error` of `read` lies in words that stand for a card."""
    is_unknown = isinstance(error, Missing) and error.is_unknown_card and not isinstance(error, Told)
    if not (is_unknown or type(error) in (Refused, Unknown, Ambiguous)):
        return None
    for run in _runs(line, players):
        start, end = run[0].start, run[-1].end
        name = line[start:end]
        if isinstance(error, Missing | Ambiguous):
            part = str(error.key[1] if isinstance(error, Missing) else error.typed).lower()
            if part == name.lower() or part not in name.lower():
                continue
        elif any(card_names(cards).matches(run, at) for at in range(len(run))):
            continue
        if _is_the_games_own(run, game, cards) or not _failure(read, line[:end]):
            continue
        asked = _failure(read, line[:start] + _NONSENSE + line[end:])
        if isinstance(asked, Missing) and asked.key == ("cards", _NONSENSE):
            return Missing(("cards", name), f'unknown card "{name}".', "figures", example=asked.example)
    return None


def _failure(read: Callable[[str], object], line: str) -> Refused | Missing | None:
    try:
        read(line)
    except (Refused, Missing) as error:
        return error
    return None


def _runs(line: str, players: Sequence[str]) -> Iterator[list[Token]]:
    """The words after a verb of playing, or after a player where they open with no verb."""
    said = talk(line, players).tokens
    for at, before in enumerate(said[:-1]):
        is_player, previous = before.kind == "player", said[at - 1] if at else before
        if not (is_player or before.text in _BEFORE or (before.text, previous.kind) == ("with", "player")):
            continue
        start = at + 1
        while start < len(said) - 1 and said[start].text in _PASSED_OVER:
            start += 1
        end = next((n for n in range(start, len(said)) if not _is_in_a_name(said, n, line)), len(said))
        run = said[start:end]
        if not run or len(run) > _LONGEST or any(word.text in _NO_NAME for word in run):
            continue
        is_verb = run[0].text in _BEFORE or run[0].text.endswith(("s", "ed", "ly"))
        is_verb |= bool(says("to !P R", line[run[-1].end :], players))  # `bo forgot to block`
        if not (is_player and is_verb):
            yield run


def _is_in_a_name(said: list[Token], at: int, line: str) -> bool:
    """A word that would end one does not in `Call to Arms`."""
    word, following = said[at], said[min(at + 1, len(said) - 1)]
    is_title = line[said[at - 1].start].isupper() and line[following.start].isupper()
    is_joint = (
        is_title and said[at - 1].kind == following.kind == "word" and word.text in ("to", "and", "for")
    )
    return word.kind == "word" and (word.text not in _AFTER or is_joint)


def _is_the_games_own(run: list[Token], game: Words[Any, Any], cards: Library[Any]) -> bool:
    """Of `full block`, or of one word of a known card's name, the game's refusal says more."""
    commands = ("turn", "adjust", "seat") if len(run) == 1 else ("turn", "adjust")
    phrases = [*game.plays, *(phrase for command in commands for phrase in game.vocabulary(command, cards))]
    own = {word.removesuffix("s") for word in " ".join(phrases).lower().replace("-", " ").split()}
    return all(word.text.removesuffix("s") in own for word in run)
