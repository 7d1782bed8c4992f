"""What the players say that a card did, where the rules cannot express it."""

from referee.core.engine.ledger import Step
from referee.core.errors import BoardError
from referee.core.names import plural
from referee.games.dead_world import rules
from referee.games.dead_world.engine import energy, piles
from referee.games.dead_world.engine.acting import present
from referee.games.dead_world.engine.health import heal, wound
from referee.games.dead_world.engine.moves import Adjust
from referee.games.dead_world.engine.pieces import named, without
from referee.games.dead_world.engine.position import Position, Table, Unit


def adjust(table: Table, change: Adjust) -> None:
    position, player = table.position, change.player
    unit = change.unit and present(position, change.unit)

    def new_step() -> Step:
        return table.ledger.step(
            "adjust", player, change.because, rules.ADJUST, unit.name if unit else "", ""
        )

    step = new_step()
    if change.energy:
        energy.gain(table, player, "", energy.points(change.energy), for_one_turn=True)
        step.note(f"{player} has {change.energy} more energy until they next untap")
    for name in change.gains:
        piece = piles.defined(table, name)
        piles.gain(position, player, piece)
        step.note(f"{player} gains {piece.name}")
    for name in change.loses:
        step.note(f"{_lose(table, player, unit, name)} goes to the graveyard")
    if unit:
        _change_status(position, unit, change, step)
    if unit and change.heal:
        heal(table, unit, change.heal, change.because, step)
    if unit and change.damage:
        step = new_step() if change.heal else step
        step.label = "Damage"
        step.add("Adjusted", change.damage, change.because)
        wound(table, unit, step)
        if unit.owner != position.player or unit.wild:
            position.counts.add("damage", change.damage)
    if change.draw:
        step.note(f"{player} draws {plural(change.draw, 'card')}")
    for _ in range(change.draw):
        piles.draw(table, player)
    if change.wins:
        position.winner = player
        step.note(f"{player} wins")


def _change_status(position: Position, unit: Unit, change: Adjust, step: Step) -> None:
    if change.speed:
        position.change(unit, speed_change=unit.speed_change + change.speed)
        step.note(f"{unit.name}: Speed {change.speed:+}")
    if change.bleeding is not None:
        position.change(unit, bleeding=change.bleeding)
        step.note(f"{unit.name} {'is' if change.bleeding else 'stops'} Bleeding")
    if change.knocked_out is not None:
        position.change(unit, knocked_out=change.knocked_out, wakes_in=None)
        step.note(f"{unit.name} {'is knocked out' if change.knocked_out else 'wakes'}")


def _lose(table: Table, name: str, unit: Unit | None, card: str) -> str:
    """Send a card to the graveyard from the unit, or else from the first place that has it."""
    position = table.position
    player = position.players[name]
    bearers = [position.units[unit.ref]] if unit else position.standing(name)
    bearers = [each for each in bearers if named(each.attached, card)]
    plots = {plot.piece: spot for spot, plot in player.plots() if plot.piece}
    if len(bearers) > 1:
        raise BoardError((*table.at, "loses"), f"several characters carry {card}: say which loses it")
    if bearers and (piece := named(bearers[0].attached, card)):
        position.change(bearers[0], attached=without(bearers[0].attached, piece))
        energy.lose(position, name, bearers[0].name, piece)
    elif piece := named([each for each, _ in player.items or ()], card):
        items = list(player.items or ())
        items.pop([each for each, _ in items].index(piece))
        position.change_player(name, items=tuple(items))
    elif piece := named(plots, card):
        position.change_plot(name, plots[piece], piece=None, stock=(), loot=(), grown=0)
        for each in position.standing(name):
            if each.spot == plots[piece]:  # The spot has gone with the card.
                position.change(each, spot="row")
    elif piece := named(player.pool or (), card):
        position.change_player(name, pool=without(player.pool or (), piece))
        energy.lose(position, name, "", piece)
    elif piece := piles.in_hand(position, name, card):
        piles.give_up(position, name, piece)
    else:
        raise BoardError((*table.at, "loses"), f"{name} has no {card} to lose")
    if piece not in energy.POINTS.values():
        position.change_player(name, graveyard=(*player.graveyard, piece))
    return piece.name
