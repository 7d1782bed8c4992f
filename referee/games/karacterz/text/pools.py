"""A pool of equipment cards, from which `referee build` makes fighters."""

from referee.core.files.library import Library
from referee.core.text.errors import Refused
from referee.core.text.reader import Reader
from referee.games.karacterz.schema.cards import Card
from referee.games.karacterz.text.mentions import check_roles
from referee.games.karacterz.text.scanner.scanning import Scanner


def read_pool(text: str, cards: Library[Card]) -> list[str]:
    """The key of each card, once for each copy. Raises `Refused`, or `Missing` for an unknown card."""
    pool: list[str] = []
    for mention in Scanner(Reader(text), cards, plays=False).mentions():
        check_roles(mention)
        if mention.kind == "end":
            break
        if mention.kind != "equipment" or mention.choices or mention.place or mention.follows("against"):
            raise Refused(
                f'a pool is a plain list of equipment cards, and "{mention.typed}" does not fit there'
            )
        pool += [mention.name] * mention.amount
    return pool
