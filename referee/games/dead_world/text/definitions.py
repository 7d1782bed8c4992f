"""`card NAME: ...`: a card's definition."""

from referee.core.text.reader import Reader
from referee.core.text.words import Data
from referee.games.dead_world.text import vocabulary as said
from referee.games.dead_world.text.figures import FILLERS, Figures


def definition(name: str, text: str) -> Data:
    reader = Reader(text)
    figures = Figures(reader)
    while reader.more():
        if not (figures.read() or reader.skip(*FILLERS)):
            advice = 'A move needs a figure, as in "slash 3 damage" or "parry block"'
            raise reader.unknown("figure", said.AMOUNTS, said.TRAITS, said.EFFECTS, advice=advice)
    if figures.state:
        raise reader.refusal(f"a card has one health. Give {name}'s present health when it is seated")
    if not (card := figures.definition()):
        raise reader.refusal(f"give {name}'s figures, as in: health 5, speed 4, slash 3 damage cost 1")
    return card
