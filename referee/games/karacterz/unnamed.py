"""Cards that moved without the board saying which. The name is asked for only once play depends on it."""

from collections.abc import Iterable

from referee.core.errors import BoardError
from referee.core.names import quoted
from referee.games.karacterz.schema.board import Copy
from referee.games.karacterz.schema.cards import Card
from referee.games.karacterz.state import Fighter, Item

UNNAMED = "a combat card"
_FACE_DOWN = Card.model_construct(name=UNNAMED, kind="combat", unknown=True)


def put_off(fighter: Fighter, question: BoardError) -> Item:
    """A stand-in for the card that `question` asks about."""
    fighter.questions.append(question)
    return Item(_FACE_DOWN, Copy.model_construct(figures=_FACE_DOWN), question.key)


def require_named(fighter: Fighter, items: Iterable[Item]) -> None:
    for item in items:
        if item.card is _FACE_DOWN:
            raise next(question for question in fighter.questions if question.key == item.at)


def require_named_discards(fighter: Fighter) -> None:
    if fighter.unnamed_discards and fighter.hand:
        message = (
            f"{fighter.name}'s discard pile matters now, so name the card that paid for each Full action:"
        )
        raise BoardError((*fighter.at, "hand"), f"{message}\ndiscard = {quoted(fighter.hand[0].name)}")
    require_named(fighter, fighter.discard)


def require_whole_pile(fighter: Fighter) -> None:
    """After an unnamed recycle, a tracked discard pile still lists the card that left it."""
    if fighter.questions and fighter.discard_tracked:
        raise fighter.questions[0]
