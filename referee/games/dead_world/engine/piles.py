"""Cards into and out of the library, the hand, the deck and the side deck."""

from referee.core.engine.ledger import FoulPlay, Step
from referee.core.errors import Missing
from referee.core.names import unknown
from referee.core.schema.common import is_library
from referee.games.dead_world import rules
from referee.games.dead_world.engine.pieces import Piece, named, without
from referee.games.dead_world.engine.position import Position, Table


def defined(table: Table, name: str) -> Piece:
    """The card that a library or the board defines under `name`."""
    entry = table.cards.find(name)
    if entry is None:
        example = {"kind": "character", "health": 5, "speed": 4}
        raise Missing(("cards", name), unknown("card", name, table.cards), "figures", example=example)
    pieces, card = table.position.setup.pieces, entry.card
    if id(card) not in pieces:
        at = () if is_library(entry.document.data) else ("cards", entry.key)
        pieces[id(card)] = Piece(card, at, entry.key)
    return pieces[id(card)]


def draw(table: Table, name: str) -> None:
    player = table.position.players[name]
    if player.deck.size == 0:
        table.ledger.step("draw", name, "has no card to draw", rules.DRAW)
    elif player.deck.counted or player.hand.counted:
        card, deck = player.deck.draw()
        hand = player.hand.at_bottom(card) if player.hand.counted else player.hand
        table.position.change_player(name, deck=deck, hand=hand)
        if card:
            table.ledger.step("draw", name, f"draws {card.name}", rules.DRAW)


def gain(position: Position, name: str, piece: Piece) -> None:
    """A side-deck card goes to the hand."""
    player = position.players[name]
    hand = player.hand.at_bottom(piece) if player.hand.counted else player.hand
    position.change_player(name, hand=hand, gained=(*player.gained, piece))


def in_hand(position: Position, name: str, card: str) -> Piece | None:
    player = position.players[name]
    return named([*player.gained, *player.hand.known], card)


def give_up(position: Position, name: str, piece: Piece) -> None:
    """A known card leaves the hand: a copy from the side deck, if there is one."""
    player = position.players[name]
    gained = without(player.gained, piece) if piece in player.gained else player.gained
    hand = player.hand.without(piece) if player.hand.counted else player.hand
    position.change_player(name, hand=hand, gained=gained)


def from_hand(table: Table, card: str) -> None:
    """Take a card from the hand of the turn's player, as far as that is known."""
    position, name = table.position, table.position.player
    player = position.players[name]
    if held := in_hand(position, name, card):
        give_up(position, name, held)
    elif not player.hand.counted:
        table.ledger.unchecked(rules.FROM_HAND, "players", name, "hand")
    elif player.hand.has_unknown:
        position.change_player(name, hand=player.hand.without(None))
        table.ledger.unchecked(rules.FROM_HAND, "players", name, "deck")
    else:
        raise FoulPlay(rules.FROM_HAND, name, f"{name} has no {card} in hand")


def from_side_deck(table: Table, card: str) -> Piece:
    position, name = table.position, table.position.player
    side_deck = position.players[name].side_deck
    if not position.setup.side_decks:
        raise FoulPlay(rules.QUICK_GAME, name, f"{card} is a side-deck card, and this game has none")
    if not side_deck.counted:
        table.ledger.unchecked(rules.SIDE_PLAY, "players", name, "side_deck")
        piece = defined(table, card)
    elif held := named(side_deck.known, card):
        piece = held
        position.change_player(name, side_deck=side_deck.without(piece))
    else:
        raise FoulPlay(rules.SIDE_PLAY, name, f"{name} has no {card} in the side deck")
    table.ledger.exercise(piece.card)
    return piece


def if_in_side_deck(table: Table, card: str, step: Step) -> Piece | None:
    """A card that an effect calls for. Not to have it is no foul."""
    try:
        return from_side_deck(table, card)
    except FoulPlay as lack:
        step.skip(card, lack.message, rule=lack.rule)
        return None


def award(table: Table, card: str, step: Step) -> bool:
    """Put a side-deck card in the hand, if there is one."""
    if piece := if_in_side_deck(table, card, step):
        gain(table.position, table.position.player, piece)
        step.note(f"{table.position.player} gains {piece.name}")
    return piece is not None
