"""What players state themselves: a card that no library has, a seat, and an adjustment."""

import re

from referee.core.errors import Missing
from referee.core.names import fold
from referee.core.text.errors import Refused
from referee.core.text.reader import Reader, synonyms
from referee.core.text.words import Data
from referee.games.fusion_world.schema.naming import Cards
from referee.games.fusion_world.script.start import OPENING_HAND, STARTING_LIFE
from referee.games.fusion_world.text.figures import LEAST_POWER, Figures, take_pattern
from referee.games.fusion_world.text.known import Side
from referee.games.fusion_world.text.mentions import Mention, read_mention, unknown_word
from referee.games.fusion_world.text.sides import COUNTS, TypedSide, is_leader
from referee.games.fusion_world.text.vocabulary import ARTICLES

_SPECIFIED = re.compile(r"(?:(?i:specified)\s*)?\(?([RUGYB]+)\b\)?")
_ORDER = synonyms(
    {
        "first": "first, goes first, going first, starts, on the play, 1st",
        "second": "second, goes second, going second, on the draw, 2nd",
    }
)
_CARD_VERBS = synonyms(
    {"ko": "ko, kos, kod, kill, destroy", "rest": "rest, tap", "ready": "ready, untap, restand"}
)
_GAINS = synonyms({1: "gain, get, add, heal", -1: "lose, lost, pay"})
_SHORTHANDS = synonyms({"damage": "damage, dmg", "draw": "draw", "discard": "discard", "mill": "mill"})
_MEANINGS = {
    "damage": {"life": -1},
    "draw": {"hand": 1, "deck": -1},
    "discard": {"hand": -1},
    "mill": {"deck": -1},
}


def read_card(text: str) -> Data:
    """A Leader's figures after "awakened" are those of its back."""
    reader, front, back, card = Reader(text), Figures(), Figures(), {}
    side = front
    while reader.more("with", "a", "card"):
        if reader.skip("awakened", "awakens to", "back"):
            side, front.kinds = back, ["leader"]
        elif side.read(reader, combo=True):
            pass
        elif reader.skip("battle"):
            front.kinds = ["battle"]
        elif reader.skip("no combo"):
            front.spans["combo"] = 0, 0
        elif specified := take_pattern(reader, _SPECIFIED):
            card["specified"] = specified[1]
        elif reader.skip("traits", "trait"):
            reader.skip(":")
            card["traits"] = [part.rest() for part in reader.split(",", "/", "and")]
        else:
            advice = "Figures are like: red, cost 3, 20000 power, 5000 combo, blocker"
            raise reader.unknown("figure", advice=advice)
    if not front:
        raise Refused("give the card's figures, as in: red, cost 3, 20000 power, 5000 combo")
    return (
        front.as_card()
        | card
        | ({"awakened": back.as_card(), "skills": [{"when": "awaken"}]} if back else {})
    )


def read_seat(name: str, text: str, cards: Cards, board: Data) -> Data:
    reader, typed, order = Reader(text), TypedSide(), None
    while reader.more("with", "plays", "playing", ":"):
        if found := reader.take(_ORDER):
            order = found
        elif typed.read_count(reader) or typed.read_area(reader):
            pass
        elif card := _seat_mention(reader, cards, typed):
            _seat_card(reader, typed, card)
        else:
            raise unknown_word(
                reader, cards, "A seat is a Leader, then perhaps: life 5, energy 3, hand 6, battle ..."
            )
    player = typed.written(Side(name))
    if order is None and player.keys() <= {"leader", "hand", "deck"}:
        others = [each for other, each in board.get("players", {}).items() if fold(other) != fold(name)]
        order = _order_beside(others)
    defaults: Data = {"leader": {"name": "card"}, "life": STARTING_LIFE, "battle": []}
    return defaults | (_opening(order) if order else {}) | player


def facing(name: str, player: Data, board: Data) -> Data:
    """Those seated earlier who must change, now that a seat has said who goes first."""
    order = _order_beside([player])
    return {
        other: _opening(order) | each | {"markers": int(order == "second")}
        for other, each in board.get("players", {}).items()
        if order and fold(other) != fold(name) and _is_unplayed(each)
    }


def _is_unplayed(player: Data) -> bool:
    fresh = {"life": STARTING_LIFE, "battle": [], "energy": {}}
    return isinstance(player, dict) and all(
        key in ("leader", "hand", "deck", "markers") or fresh.get(key) == each for key, each in player.items()
    )


def _opening(order: str) -> Data:
    return {"hand": OPENING_HAND, "energy": {}, "markers": int(order == "second")}


def _order_beside(others: list[Data]) -> str | None:
    """Opposite a player who goes first, one goes second."""
    for other in others:
        if isinstance(other, dict) and other.get("energy") == {} and other.get("life") == STARTING_LIFE:
            return "first" if other.get("markers") else "second"
    return None


def _seat_mention(reader: Reader, cards: Cards, typed: TypedSide) -> Mention | None:
    try:
        return read_mention(reader, cards)
    except Missing as missing:
        if typed.leader or typed.area:
            raise
        raise Missing(missing.key, missing.message, "figures", example={"kind": "leader"}) from None


def _seat_card(reader: Reader, typed: TypedSide, card: Mention) -> None:
    is_about_leader = not (card.figures.spans or card.figures.kinds or card.figures.keywords or typed.area)
    if typed.leader and card.fits is None and (is_about_leader or not card.figures):
        typed.leader.add(card)
    elif is_leader(card) or not (typed.place(reader, card) or typed.leader):
        if card.fits and all(entry.card.kind != "leader" for entry in card.fits):
            raise card.refusal(f'"{card.typed}" is no Leader, and a seat starts with one')
        card.figures.kinds = ["leader"]
        typed.set_leader(card)
    elif not (typed.cards and typed.cards[-1][1] is card):
        typed.cards.append(("battle", card))


def read_adjustment(text: str, side: Side, cards: Cards, tracked: set[str]) -> Data:
    """`tracked` are the player's counts that the board keeps: a draw changes only those."""
    reader, change, verb = Reader(text), Data(), None
    amounts: dict[str, int] = {}
    while reader.more("takes", "take", *ARTICLES):
        if reader.skip("because", "because of", "from", "due to"):
            change["because"] = reader.rest() or "an adjustment"
        elif found := _amounts(reader, tracked):
            amounts |= {name: amounts.get(name, 0) + amount for name, amount in found.items()}
            verb = None
            reader.skip("to", "on")
        elif verb := reader.take(_CARD_VERBS) or verb:
            card = _card(reader, cards)
            change.setdefault(verb, []).extend([side.word(card)] * card.count)
        elif "card" not in change:
            change["card"] = side.word(_card(reader, cards))
        else:
            reader.finish()
    if not (amounts or change.keys() - {"because", "card"}) or ("card" in change and "power" not in amounts):
        raise Refused("say what changes, as in: life -1, draw 2, +5000 to leader, ko FS01-04")
    return amounts | change


def _card(reader: Reader, cards: Cards) -> Mention:
    if card := read_mention(reader, cards):
        return card
    raise unknown_word(reader, cards, "An adjustment is like: life -1, draw 2, +5000 to leader, ko FS01-04")


def _amounts(reader: Reader, tracked: set[str]) -> dict[str, int]:
    start, sign = reader.at, reader.take(_GAINS)
    before = reader.token("number")
    name = "power" if reader.skip("power") else reader.take(COUNTS, _SHORTHANDS)
    token = before or (reader.token("number") if name else None)
    if name in _MEANINGS:
        reader.skip("a card", "card", "cards")
        found = {key: each * (token.value if token else 1) for key, each in _MEANINGS[name].items()}
        return {key: each for key, each in found.items() if key in tracked} or found
    if token and name is None and abs(token.value) >= LEAST_POWER:
        name = "power"
    if token is None or name in (None, "rested_energy", "drop"):
        reader.at = start
        return {}
    if not (sign or token.signed):
        raise reader.refusal(f'"{reader.typed(start)}": give the change with its sign, as in {name} +1')
    return {str(name): -abs(token.value) if sign == -1 else token.value}
