"""What the board says that a card did, where the referee cannot express the card."""

from referee.core.errors import BoardError
from referee.core.names import listed, plural
from referee.games.cards_and_dragons import rules
from referee.games.cards_and_dragons.engine import piles
from referee.games.cards_and_dragons.engine.moves import AdjustPlayer
from referee.games.cards_and_dragons.engine.position import Table
from referee.games.cards_and_dragons.engine.spoils import receive

_ROLLS = {"fight": "in a fight", "epic": "against an Epic monster", "duel": "in a duel"}


def adjust_player(table: Table, move: AdjustPlayer) -> None:
    name, position = move.player, table.position
    changes = []
    if move.rank:
        rank = position.players[name].rank
        if rank == rules.TOP_RANK or not 1 <= rank + move.rank <= rules.TOP_RANK:
            raise BoardError((*table.at, "rank"), f"{name} cannot go from rank {rank} to {rank + move.rank}")
        position.set_rank(name, rank + move.rank)
        changes.append(f"goes from rank {rank} to {rank + move.rank}")
    if move.misses_turns:
        player = position.players[name]
        position.players[name] = player._replace(misses_turns=player.misses_turns + move.misses_turns)
        changes.append(f"misses {plural(move.misses_turns, 'turn')}")
    for index, card in enumerate(move.loses):
        lost = piles.take(table, name, card, piles.STORED + piles.EQUIPPED, (*table.at, "loses", index))
        changes.append(f"loses {lost.name}")
    if move.gains:
        receive(table, name, move.gains)
        changes.append(f"gains {listed(piece.name for piece in move.gains)}")
    table.ledger.step("adjust", name, listed(changes), rules.ADJUST).note(move.because)
    table.ledger.events.append(f"{name} {listed(changes)}.")


def report_unused(table: Table) -> None:
    """Say so where damage was adjusted for a player who made no such roll."""
    turn = table.position.turn
    for each in turn.adjustments:
        if each not in turn.adjustments_used:
            step = table.ledger.step("adjust", each.player, "adjusts damage", rules.ADJUST, label="")
            step.skip(each.because, f"{each.player} has not rolled {_ROLLS[each.roll]}", each.amount)
