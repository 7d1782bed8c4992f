"""An adjustment as it is typed: `damage 3 to archer, magic -1, because poison`."""

from collections.abc import Iterable

from referee.core.text.errors import Refused
from referee.core.text.lines import split_reason
from referee.core.text.reader import Reader, names, synonyms
from referee.core.text.words import Data
from referee.games.castles.engine.pieces import CASTLE, CHAMPION
from referee.games.castles.text.figures import FIGURES

_HAND = synonyms({"hand": "hand, cards, cards in hand, discard"})
_PLACES = synonyms({CASTLE: "castle", CHAMPION: "champion, champ"}, slips=True)
_FILLERS = ("to", "on", "the", "of", "for", "his", "her", "their", "this turn", "takes", "take", "is", ":")
_EXAMPLE = "For example: damage 3 to castle, attack +2, magic -1, destroy archer, because poison"


def read_adjustment(text: str, fielded: Iterable[str]) -> list[Data]:
    """An `adjust` table for each change, since each may be to another card."""
    before, because = split_reason(text, "from", "(")
    cards = names(dict.fromkeys(fielded), shorten=True, slips=True)
    changes: list[Data] = []
    for reader in Reader(before).split(",", ";", "and"):
        found: list[Data] = []
        to: list[str] = []
        while reader.more(*_FILLERS):
            if change := _change(reader):
                found.append(change)
            elif card := reader.take(cards, _PLACES):
                to.append(card)
                token, start = reader.peek(), reader.at
                if token and token.signed and not reader.figure(FIGURES, _HAND):  # `castle -2`
                    found.append({"damage": -token.value})
                    start += 1
                reader.at = start
            else:
                raise reader.unknown("word", FIGURES, cards, advice=_EXAMPLE)
        if len(to) > 1 or not found:
            raise reader.refusal(f"give one card and its change at a time. {_EXAMPLE}")
        changes += [change | ({"to": to[0]} if to else {}) | because for change in found]
    if not changes:
        raise Refused(f"say what changes. {_EXAMPLE}")
    return changes


def _change(reader: Reader) -> Data | None:
    start = reader.at
    if reader.skip("destroy", "destroyed", "dies", "slain", "kill", "killed", "dead"):
        return {"destroy": True}
    verb = reader.skip("loses", "lose", "gains", "gain", "gets")
    first = reader.at
    if not (figure := reader.figure(FIGURES, _HAND)) or figure[0] in ("cost", "max_health"):
        reader.at = start
        return None
    key, amount = figure
    typed = reader.tokens[first : reader.at]
    signed, discards = any(token.signed for token in typed), typed[0].text.startswith("discard")
    reader.skip(*{"heal": ("health", "hp"), "damage": ("damage",), "draw": ("cards", "card")}.get(key, ()))
    if discards:
        reader.skip("cards", "card")
    loses = discards or verb in ("loses", "lose")
    if key == "health" and not (signed or verb):
        raise reader.ambiguous(start, [f"health {each}{amount}" for each in ("is ", "+", "-")])
    if (loses and signed) or not (signed or verb or discards or key in ("damage", "heal", "draw")):
        raise reader.refusal(
            f'is "{reader.typed(start)}" a gain or a loss? Write +{abs(amount)} or -{abs(amount)}'
        )
    amount = -amount if loses else amount
    if key in ("health", "heal"):
        return {"damage": -amount}
    return {"hand" if key == "draw" else key: amount}
