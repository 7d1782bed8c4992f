"""What a card did that the referee cannot express."""

from referee.core.errors import BoardError
from referee.games.fusion_world import rules
from referee.games.fusion_world.engine import areas, record, transfers
from referee.games.fusion_world.engine.doubts import Doubt, untracked
from referee.games.fusion_world.engine.figures import Modifier
from referee.games.fusion_world.engine.moves import Adjust
from referee.games.fusion_world.engine.pieces import Unseen
from referee.games.fusion_world.engine.position import Player, Table
from referee.games.fusion_world.engine.settling import settle
from referee.games.fusion_world.engine.tasks import Cause


def adjust(table: Table, move: Adjust) -> None:
    """The players' word is final: no skill prevents it, though skills may trigger."""
    position = table.position
    player = position.players[move.player]
    step = record.begin(table, player.name, f"is adjusted: {move.because}", rules.ADJUSTED)
    for what, change in move.amounts:
        before = _count(player, what)
        if before is None:
            raise untracked(player.name, what, "this adjustment").missing()
        if before + change < 0:
            raise BoardError(table.at, f"{player.name}'s {what} is {before}, so it cannot lose {-change}")
        _change(table, player, what, change)
        step.note(f"{what} {before} → {_count(player, what)}")
    if move.power:
        piece, amount = move.power
        position.modify(piece, Modifier("power", amount, move.because, position.clock, position.clock))
        step.note(f"{piece} gets {amount:+} power for the turn".replace(" -", " −"))
    for verb, piece in move.cards:
        if verb == "ko":
            step.note(f"{piece.full_name} is KO'd")
            transfers.move(table, [piece], "drop", Cause("skill"), ko=True)
        else:
            position.rested = position.rested | {piece} if verb == "rest" else position.rested - {piece}
            step.note(f"{piece.full_name} switches to {'Rest' if verb == 'rest' else 'Active'} Mode")
    settle(table)


def _count(player: Player, what: str) -> int | None:
    if what in ("life", "markers"):
        return player.life if what == "life" else player.markers
    return player.total_energy if what == "energy" else player.pile(what).size


def _change(table: Table, player: Player, what: str, change: int) -> None:
    """Only this count changes: the cards come from nowhere, and go nowhere."""
    if what in ("life", "markers"):
        setattr(player, what, getattr(player, what) + change)
        return
    if what == "hand" and change < 0 and player.hand.known:
        doubt = Doubt(("players", player.name, "hand"), "an adjustment took cards unnamed", "number", 5)
        table.position.unsaid = table.position.unsaid or doubt
    if what == "deck" and change > 0:
        player.shuffled = None
    for _ in range(abs(change)):
        card = Unseen(player.name, what, any_card=what == "hand")
        if change > 0:
            areas.put_in(table, card, "deck-bottom" if what == "deck" else what)
        else:
            areas.take_out(
                table, areas.top_cards(table, player, what, 1)[0] if what == "deck" else card, what
            )
