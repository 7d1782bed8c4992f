"""Cards into and out of the hand, the deck and the side deck."""

from referee.core.engine.ledger import FoulPlay, Step
from referee.core.errors import Key
from referee.games.dead_world import rules
from referee.games.dead_world.match import Match
from referee.games.dead_world.state import Piece, named, without


def draw(match: Match) -> None:
    player = match.state.player
    mat = match.state.mats[player]
    if mat.deck:
        match.state.change_mat(player, deck=mat.deck[1:])
        to_hand(match, mat.deck[0])
        match.ledger.step("draw", player, f"draws {mat.deck[0].name}", rules.DRAW)
    elif mat.deck is not None:
        match.ledger.step("draw", player, "has no card to draw", rules.DRAW)
    elif mat.hand is not None:
        match.state.change_mat(player, unseen=mat.unseen + 1)


def to_hand(match: Match, piece: Piece) -> None:
    player = match.state.player
    if (hand := match.state.mats[player].hand) is not None:
        match.state.change_mat(player, hand=(*hand, piece))


def from_hand(match: Match, name: str) -> Piece | None:
    """Take a card from the hand. Returns it if the hand names it."""
    player = match.state.player
    mat = match.state.mats[player]
    if mat.hand is None:
        match.ledger.unchecked(rules.FROM_HAND, "players", player, "hand")
    elif held := named(mat.hand, name):
        match.state.change_mat(player, hand=without(mat.hand, held))
        return held
    elif mat.unseen:
        match.state.change_mat(player, unseen=mat.unseen - 1)
        match.ledger.unchecked(rules.FROM_HAND, "players", player, "deck")
    else:
        raise FoulPlay(rules.FROM_HAND, player, f"{player} has no {name} in hand")
    return None


def side_decks_allowed(match: Match) -> bool:
    return match.board.mode != "quick" or match.board.side_decks


def from_side_deck(match: Match, name: str, at: Key) -> Piece:
    player = match.state.player
    side_deck = match.state.mats[player].side_deck
    if not side_decks_allowed(match):
        raise FoulPlay(rules.QUICK_GAME, player, f"{name} is a side-deck card, and this game has none")
    if side_deck is None:
        match.ledger.unchecked(rules.SIDE_PLAY, "players", player, "side_deck")
        return match.defined(name, at)
    piece = named(side_deck, name)
    if piece is None:
        raise FoulPlay(rules.SIDE_PLAY, player, f"{player} has no {name} in the side deck")
    match.state.change_mat(player, side_deck=without(side_deck, piece))
    return piece


def if_in_side_deck(match: Match, name: str, step: Step, at: Key) -> Piece | None:
    """A card that an effect calls for. Not to have it is no foul."""
    try:
        return from_side_deck(match, name, at)
    except FoulPlay as lack:
        step.skip(name, lack.message, rule=lack.rule)
        return None


def award(match: Match, name: str, step: Step, at: Key) -> bool:
    """Put a side-deck card in the hand, if there is one."""
    if piece := if_in_side_deck(match, name, step, at):
        to_hand(match, piece)
        step.note(f"{match.state.player} gains {piece.name}")
    return piece is not None
