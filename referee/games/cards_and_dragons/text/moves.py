"""The engine's legal moves, as lines for the prompt."""

from collections.abc import Iterator

from referee.core.engine.position import is_legal
from referee.core.text.words import Data
from referee.games.cards_and_dragons.engine import moves, order
from referee.games.cards_and_dragons.engine.legal import legal_moves
from referee.games.cards_and_dragons.engine.position import Stage, Table


def lines(table: Table, player: str, last: Data | None) -> Iterator[str]:
    """What can be added to the player's turn, or else how a new one can start."""
    is_theirs = last is not None and last.get("player") == player
    if table.position.stage in ("fight", "duel"):
        yield from (f"{player} {result}" for result in _results(table) if is_theirs)
    elif last and is_theirs and last.keys() & {"fight", "epic", "duel", "loot"}:
        if not last.keys() & {"duel", "loot", "organize_after"}:
            yield from _lines(_back_at(table, "spoils"), player)
        yield from _lines(_back_at(table, "organize-again"), player)
    elif is_theirs:
        table = _back_at(table, "organize")
        table.position.turn.has_drawn = False
        yield from _lines(table, player)
    elif is_legal(order.advance, table, moves.StartTurn(player)):
        yield from _lines(_after(table, moves.StartTurn(player)), player)


def _back_at(table: Table, stage: Stage) -> Table:
    """A turn at the prompt is played to its end after each line, though more may be added to it."""
    table = table.copy()
    table.position.stage = stage
    return table


def _after(table: Table, move: moves.Move) -> Table:
    table = table.copy()
    order.advance(table, move)
    return table


def _lines(table: Table, player: str) -> Iterator[str]:
    """A line must leave the turn whole, so dice are given by their result, and cards must end up put away."""
    stage = table.position.stage
    closing = moves.EndTurn() if stage == "organize-again" else moves.Draw()
    for move in sorted(legal_moves(table, player), key=lambda move: isinstance(move, moves.Organize)):
        text, after = _in_words(move), _after(table, move)
        if text is None:
            continue
        if after.position.stage in ("fight", "duel"):
            yield from (f"{player} {text} and {result}" for result in _results(after))
        elif not isinstance(move, moves.Organize) or is_legal(order.advance, after, closing):
            yield f"{player} {text}"


def _results(table: Table) -> list[str]:
    told = {"wins": moves.ToldResult(True), "loses": moves.ToldResult(False)}
    return [result for result, move in told.items() if is_legal(order.advance, table, move)]


def _in_words(move: moves.Move) -> str | None:
    match move:
        case moves.Equip(card, on):
            return f"equips {card}" + (f" on {on}" if on else "")
        case moves.Store(card):
            return f"stores {card}"
        case moves.Sell(card):
            return f"sells {card}"
        case moves.Buy(cards):
            return f"buys {cards[0].key}"
        case moves.Draw(None):
            return "draws"
        case moves.Draw(drawn) if drawn and drawn.epic == (drawn.card.deck == "epic"):
            return f"{'fights' if drawn.piece.kind == 'monster' else 'draws'} {drawn.piece.key}"
        case moves.Challenge(opponent):
            return f"duels {opponent}"
    return None
