"""`adjust NAME: damage +3, because poison`."""

from referee.core.text.reader import Reader, synonyms
from referee.core.text.words import Data
from referee.games.karacterz.text.scanner.totals import read_figure

PHRASES = ("damage +3", "heal 2", "hand -1", "deck +1", "atk +2", "next turn", "round", "game", "because")

_CHANGES = synonyms(
    {
        ("damage", 1): "damage, dmg, pile, damage pile, takes",
        ("damage", -1): "heal, healed, healing",
        ("hand", 1): "hand, card, card in hand",
        ("hand", -1): "discard",
        ("deck", 1): "deck, card in deck",
        ("draw", 1): "draw",
    },
    slips=True,
)
_SPANS = synonyms({"next turn": "next turn", "round": "round", "game": "game, permanently, forever"})
_REASONS = ("because", "because of", "cause", "cos", "coz", "bc", "due to", "from", "(")
_FILLERS = (":", "for", "the", "this", "rest of", "until", "end of", "lasts", "gets", "gains")


def adjustment(text: str, is_deck_counted: bool) -> Data:
    reader = Reader(text)
    change: Data = {}
    while reader.more(*_FILLERS):
        start = reader.at
        if opening := reader.skip(*_REASONS):
            reader.skip(":")
            change["because"] = reader.rest().removesuffix(")" if opening == "(" else "")
        elif figure := reader.figure(_CHANGES):
            (key, sign), amount = figure
            if amount < 0 and (sign < 0 or key == "draw"):
                raise reader.refusal(f'"{reader.typed(start)}" has two signs. Write it without the minus')
            reader.skip(*(("damage", "dmg") if key == "damage" else ("card", "cards")))
            if key == "draw":
                key = "hand"
                change |= {"deck": change.get("deck", 0) - amount} if is_deck_counted else {}
            change[key] = change.get(key, 0) + sign * amount
        elif total := read_figure(reader):
            if any(token.text in ("is", "was", "at") for token in reader.tokens[start : reader.at]):
                raise reader.refusal(f'"{reader.typed(start)}": give the change, as in "{total[0]} +2"')
            gain = change.setdefault("gain", {})
            gain[total[0]] = gain.get(total[0], 0) + total[1]
        elif (token := reader.peek()) and token.signed:
            reader.number()
            change["damage"] = change.get("damage", 0) + token.value
        elif "lasts" not in change and (span := reader.take(_SPANS)):
            change["lasts"] = span
        else:
            raise reader.refusal(
                f'"{reader.phrase()}" is not understood. '
                'Write what changes, then why: "damage +3, because poison", "heal 2", "hand -1" or "atk +2"'
            )
    if change.keys() <= {"because", "lasts"}:
        raise reader.refusal('say what changes: "damage +3", "heal 2", "hand -1" or "atk +2"')
    return change
