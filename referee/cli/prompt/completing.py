"""What Tab offers at the prompt: the commands, and the moves that are legal now."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice, takewhile

from referee.cli.prompt.commands import Prompt
from referee.core.errors import Missing, RefereeError
from referee.core.prompt.position import Position
from referee.core.text.errors import Ambiguous
from referee.core.text.lines import split_command

Completion = tuple[str, int]
"""A text that could come at the cursor, with how many characters before the cursor it replaces."""

_MOST_MOVES = 300
_MOST_TRIED = 80
_LAST_CLAUSE = re.compile(r"(?i)(.*)([;,]|\b(?:then|and) )\s*(.*)")


def completions(prompt: Prompt, typed: str) -> Iterator[Completion]:
    book, typed = prompt.book.now, typed.lstrip()
    command, _ = split_command(typed)
    rest = typed[len(command) :].lstrip()
    if " " not in typed:
        yield from _starting(typed, [*prompt.commands, "adjust", "quit"])
        yield from _starting(typed, (name.lower() for name in book.players))
        if typed and book.position and len(book.players) >= prompt.words.players:
            yield from _in_turn(book.position, typed, names_player=False)
    elif command in ("moves", "best", "score") or (command == "adjust" and ":" not in rest):
        yield from _starting(rest, book.players)
    elif command in ("seat", "card", "adjust"):
        if ":" in rest:
            yield from _starting(
                re.split("[:,+]", rest)[-1].lstrip(), prompt.words.vocabulary(command, book.cards)
            )
    elif command == "ruling":
        rulings = prompt.game.rulebook.rulings.values()
        yield from _starting(rest, (f"{each.id}={reading}" for each in rulings for reading in each.readings))
    elif command == "cards":
        yield from _starting(rest, book.cards)
    elif command == "rules":
        yield from _starting(rest, [*prompt.game.rulebook.rules, *prompt.game.rulebook.rulings])
    elif command == "if" or command not in prompt.commands:
        yield from _in_turn(prompt.book.position(), rest if command == "if" else typed)


def _in_turn(position: Position, typed: str, names_player: bool = True) -> Iterator[Completion]:
    """Only the words from the one at the cursor on, so that the menu does not repeat the line.

    The line may be in other words than those of `moves`. So the end of any move is offered, if the line
    that it makes can be played. Failing that, the game's verbs and the players' names are.
    """
    earlier, joiner, clause = found.groups() if (found := _LAST_CLAUSE.fullmatch(typed)) else ("", "", typed)
    word = re.split("[ ,;]", typed)[-1]
    moves = list(dict.fromkeys(_moves(position, earlier, clause)))
    is_whole = names_player and joiner.lower() != "then "
    endings = [text[len(clause) - len(word) :] for text, _ in _starting(clause, moves) if is_whole]
    if earlier or not endings:
        has_verb = len(clause.removesuffix(word).split()) > 1
        others = (ending for move in moves for ending in _endings(move, has_verb))
        endings = _playable(position, typed, word, endings or others)
    if word and names_player and not endings:  # An unseen hand may hold any card.
        endings = _playable(position, typed, word, _card_names(position))
    if joiner.lower() == "then ":
        endings = [text for text in endings if text.split()[0] not in ("passes", "then")]
    if word and not endings:
        players = position.board.spec.players if names_player else ()
        endings = [*players, *position.words.vocabulary("turn", position.board.cards)]
    return _starting(word, endings)


def _playable(position: Position, typed: str, word: str, endings: Iterable[str]) -> list[str]:
    tried = islice(_starting(word, endings), _MOST_TRIED)
    return [text for text, _ in tried if _can_be_played(position, typed.removesuffix(word) + text)]


def _card_names(position: Position) -> Iterator[str]:
    for entry in position.board.cards.entries():
        yield from (entry.key, *entry.names)


def _moves(position: Position, earlier: str, clause: str) -> Iterator[str]:
    """Those of the player whom the clause names, or of all, both after the `earlier` clauses and before."""
    players = list(position.board.spec.players)
    named = [name for name in players if clause.casefold().startswith(f"{name.casefold()} ")]
    try:
        positions = [position.play(earlier), position] if earlier else [position]
    except RefereeError:
        positions = [position]
    for each in positions:
        for player in named or players:
            yield from (move.text for move in islice(each.each_move(player), _MOST_MOVES))


def _endings(move: str, has_verb: bool) -> Iterator[str]:
    """What follows the player and each of the grammar's words: the next name alone, and all the rest."""
    words = move.split()
    for start in range(1, len(words)):
        if start == 1 or words[start - 1].islower():
            if name := list(takewhile(lambda word: not word.islower(), words[start:])):
                yield " ".join(name)
            if start > 1 or not has_verb:
                yield " ".join(words[start:])


def _can_be_played(position: Position, line: str) -> bool:
    """One that leaves out a roll or a choice can, since that is asked for."""
    try:
        entry = position.read(line)
        try:
            return position.after(entry).legal
        except Missing as missing:
            return not missing.is_unknown_card
    except RefereeError as error:
        return isinstance(error, Ambiguous)


def _starting(typed: str, texts: Iterable[str]) -> Iterator[Completion]:
    return ((text, len(typed)) for text in dict.fromkeys(texts) if text.lower().startswith(typed.lower()))
