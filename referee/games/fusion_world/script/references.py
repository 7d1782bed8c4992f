"""From the words in an action to the cards on the table, and back."""

import re
from collections.abc import Callable, Iterable

from referee.core.errors import Key, Missing
from referee.core.names import fold, listed
from referee.games.fusion_world.engine.pieces import Piece
from referee.games.fusion_world.engine.position import Position, Table
from referee.games.fusion_world.schema.naming import UNKNOWN, SharedNameError, fitting, the_one

WORDS = (
    "leader",
    "opposing-leader",
    "attacker",
    "target",
    "life",
    "energy",
    "deck",
    "pay",
    "marker",
    "none",
    UNKNOWN,
)
"""What an action may say in place of a card."""
PLACE_WORDS = {"top": "deck-top", "bottom": "deck-bottom"} | {
    fold(place): place
    for place in ("deck-top", "deck-bottom", "hand", "drop", "energy", "life", "battle", "combo")
}
"""The picks that name a place, folded."""
ANSWERS = {"yes": "pay", "no": "none"}
"""Other words for two picks."""
NUMBERED = re.compile(r"(.*\S)\s*#([1-9]\d{0,3})")
"""One of several copies, such as FS01-10#2."""

Preference = Callable[[Piece], object]


def known_cards(position: Position, you: str) -> list[Piece]:
    """Every known card, in the order in which copies are numbered: in play first, and yours first."""
    both = (position.players[you], position.players[position.opponent(you)])
    cards = [piece for player in both for piece in player.in_play]
    for player in both:
        cards += [
            *player.hand.known,
            *player.combo,
            *player.drop.known,
            *player.energy_cards,
            *player.deck.known,
        ]
    return cards


def named(table: Table, word: str, cards: Iterable[Piece], you: str) -> list[Piece]:
    """Those of `cards` that a word can mean."""
    position, folded, cards = table.position, fold(word), list(cards)
    if folded == "leader":
        return sorted((each for each in cards if each.kind == "leader"), key=lambda p: p.owner != you)[:1]
    if folded == "opposingleader":
        return [piece for piece in cards if piece.kind == "leader" and piece.owner != you]
    if folded in ("attacker", "target"):
        return [piece for piece in cards if position.battle and piece is getattr(position.battle, folded)]
    if folded in position.ids:
        return [piece for piece in cards if piece.id and fold(piece.id) == folded]
    keys = {entry.key for entry in fitting(table.cards, word)}
    found = [piece for piece in cards if piece.key in keys or fold(piece.key) == folded]
    if not (found or keys) and (numbered := NUMBERED.fullmatch(word)):
        copies = named(table, numbered[1], known_cards(position, you), you)
        return [piece for piece in copies[int(numbered[2]) - 1 :][:1] if piece in cards]
    return found


def only(table: Table, word: str, cards: list[Piece], at: Key, you: str, *preferences: Preference) -> Piece:
    """The one card meant. Each preference narrows the field, and twins that still differ are asked about."""
    position = table.position
    for prefer in preferences:
        if len(cards) > 1:
            cards = [piece for piece in cards if prefer(piece)] or cards
    if len(cards) == 1:
        return cards[0]
    if len(numbers := sorted({piece.key for piece in cards})) > 1:
        raise Missing(at, f'"{word}" could be {listed(numbers, "or")} here', options=numbers)
    if len({_looks(position, piece) for piece in cards}) > 1:
        words = [_numbered(position, piece, you) for piece in cards]
        which = listed(f"{each} is {_described(position, c)}" for each, c in zip(words, cards, strict=True))
        message = f'"{word}" could be {len(cards)} cards that differ: {which}. Name one so, or by an id'
        raise Missing(at, message, options=words)
    return min(cards, key=lambda piece: (piece.id is not None, sum(c is piece for c, _ in position.used)))


def _looks(position: Position, piece: Piece) -> object:
    changes = tuple(each[:5] for each in position.modifiers.get(piece, ()))
    return (
        piece.owner,
        repr(piece.card) if piece.inline else "",
        position.area(piece),
        piece in position.rested,
        changes,
    )


def _described(position: Position, piece: Piece) -> str:
    if not position.is_in_play(piece):
        return f"in {piece.owner}'s {position.area(piece)}"
    changed = ", changed by a skill" if position.modifiers.get(piece) else ""
    return f"{piece.owner}'s in {'Rest' if piece in position.rested else 'Active'} Mode{changed}"


def _numbered(position: Position, piece: Piece, you: str) -> str:
    copies = [each for each in known_cards(position, you) if each.key == piece.key]
    return piece.id or f"{piece.key}#{copies.index(piece) + 1}"


def word_for(position: Position, piece: Piece, you: str, among: Iterable[Piece]) -> str:
    """The shortest word that is sure to mean this one of the cards `among`."""
    if piece.kind == "leader":
        return "leader" if piece.owner == you else "opposing-leader"
    if not piece.known or position.is_new(piece):
        return piece.key
    likeness = position.likeness(piece)
    twins = [each for each in among if each.key == piece.key and each is not piece]
    if all(position.likeness(each) == likeness for each in twins) and not (piece.id and twins):
        return piece.id or piece.key
    return _numbered(position, piece, you)


def new_card(table: Table, owner: str, word: str, at: Key, suits: Preference) -> Piece | None:
    """The card that a word names, as one that is new to the position."""
    position = table.position
    if fold(word) in position.ids:
        return None
    drafts = {
        entry: Piece(owner, entry.key, position.stated.get(entry.key) or entry.card, position.index.size)
        for entry in fitting(table.cards, word)
    }
    drafts = {entry: piece for entry, piece in drafts.items() if piece.kind in ("battle", "extra")}
    if not drafts:
        return None
    suited = [entry for entry, piece in drafts.items() if suits(piece)] or list(drafts)[:1]
    try:
        return drafts[the_one(word, suited)]
    except SharedNameError as error:
        raise Missing(at, str(error), options=[entry.key for entry in suited]) from None


def unlisted(table: Table, owner: str, word: str, at: Key) -> Piece | None:
    """The card that a word could name in a Battle Area that the board leaves out."""
    player = table.position.players[owner]
    if player.battle_given or named(table, word, player.hand.known, owner):
        return None

    def could_be_there(piece: Piece) -> bool:
        return piece.stays and piece.key not in player.departed

    piece = new_card(table, owner, word, at, could_be_there)
    return piece if piece and could_be_there(piece) else None


def not_on_the_board(piece: Piece) -> Missing:
    message = f"{piece.key} is not on {piece.owner}'s side"
    return Missing(("players", piece.owner, "battle"), message, "card", example=[piece.key])
