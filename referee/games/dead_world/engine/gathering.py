"""Fishing, chopping, looting and farming."""

from referee.core.engine.ledger import FoulPlay
from referee.core.errors import Missing
from referee.games.dead_world import rules
from referee.games.dead_world.engine import energy, piles, rolls
from referee.games.dead_world.engine.acting import TooLate, actor
from referee.games.dead_world.engine.moves import Gather, Take
from referee.games.dead_world.engine.pieces import Pieces, without
from referee.games.dead_world.engine.position import (
    Pending,
    Position,
    Table,
    Unit,
    act,
    exercise,
    open_step,
    takes_part,
)

_WAYS = {
    "fish": ("Fishing", "Fish", rules.FISHING),
    "chop": ("Chopping", "Wood", rules.CHOPPING),
    "loot": ("Looting", "loot", rules.LOOTING),
}
"""For each way of gathering: its title, what it gathers, and its rule."""


def gather(table: Table, action: Gather) -> None:
    position = table.position
    unit, found = check(table, action)
    title, what, rule = _WAYS[action.how]
    takes_part(table, unit)
    step = act(table, unit.name, title, rule, label="Needs at most")
    energy.pay_stated(table, unit.name, action.cost, step)
    if action.directly and table.readings[rules.TARGETING_WOOD] == "no-roll":
        step.label = ""
        step.note("needs no roll: success")
        position.pending = Pending("card", action)
    elif action.directly:
        position.pending = Pending("roll", action, need=rolls.speed(table, unit, step))
    else:
        if action.how == "loot":
            for character in position.standing(unit.owner):
                step.add("Characters", 1, character.name)
        else:
            step.add(what, len(found), f"in the {unit.spot.title()}")
        position.pending = Pending("roll", action, need=step.total)


def check(table: Table, action: Gather) -> tuple[Unit, Pieces]:
    """The character that can gather so, and the cards that it may get."""
    unit = actor(table.position, action.actor)
    _, what, rule = _WAYS[action.how]
    if action.directly:
        _require_skill(table, unit, action, {"target-wood"}, "that targets Wood directly")
    elif action.how == "chop":
        _require_skill(table, unit, action, {"chop", "target-wood"}, "to chop with")
    elif action.how == "fish":
        _require_skill(table, unit, action, {"fish"}, "to fish with")
    if unit.spot == "row":
        raise FoulPlay(rule, unit.owner, f"{unit.name} is not at a Location")
    where = f"{unit.owner}'s {unit.spot.title()}"
    if table.position.players[unit.owner].plot(unit.spot) is None:
        example = {"loot": ["Axe"]} if action.how == "loot" else {"stock": [f"3x {what}"]}
        raise Missing(("players", unit.owner, unit.spot), f"say what {where} holds", "card", example=example)
    found = _on_offer(table.position, unit, action)
    if not found:
        raise TooLate(rule, unit.owner, f"there is no {what} in {where}")
    return unit, found


def _require_skill(table: Table, unit: Unit, action: Gather, skills: set[str], purpose: str) -> None:
    able = [piece for piece in unit.pieces if skills.intersection(piece.card.can)]
    if not able and "chop" in skills:
        weapons = [piece for piece in unit.attached if piece.card.slot == "weapon"]
        if weapons and table.readings[rules.CHOPPING_WEAPON] == "any":
            return
    if not able:
        raise FoulPlay(_WAYS[action.how][2], unit.owner, f"{unit.name} has nothing {purpose}")
    for piece in able:
        exercise(table, piece, "can")


def _on_offer(position: Position, unit: Unit, action: Gather) -> Pieces:
    plot = position.players[unit.owner].plot(unit.spot)
    assert plot
    if action.how == "loot":
        return plot.loot
    return tuple(piece for piece in plot.stock if piece.card.type == _WAYS[action.how][1].lower())


def _waiting(position: Position) -> tuple[Unit, Gather]:
    assert position.pending and isinstance(position.pending.action, Gather)
    return rolls.roller(position, position.pending), position.pending.action


def pending_cards(position: Position) -> Pieces:
    """The cards of which a successful gatherer gets one."""
    return _on_offer(position, *_waiting(position))


def take(table: Table, move: Take) -> None:
    position = table.position
    unit, action = _waiting(position)
    title, _, rule = _WAYS[action.how]
    if move.piece not in _on_offer(position, unit, action):
        raise FoulPlay(rule, unit.owner, f"there is no {move.piece.name} to take")
    pile = "loot" if action.how == "loot" else "stock"
    left = without(getattr(position.players[unit.owner].plot(unit.spot), pile), move.piece)
    position.change_plot(unit.owner, unit.spot, **{pile: left})
    piles.gain(position, unit.owner, move.piece)
    table.ledger.exercise(move.piece.card)
    position.counts.add("gathered", 1)
    position.pending = None
    open_step(table, unit.name, title, rule).note(f"{unit.owner} gains {move.piece.name}")


def grow(table: Table) -> None:
    """In the Reset phase, each farm of the turn's player comes a turn nearer to its yield."""
    position, player = table.position, table.position.player
    for spot, plot in position.players[player].plots():
        if not (plot.piece and (farm := plot.piece.card.farm)):
            continue
        exercise(table, plot.piece, "farm")
        workers = [unit for unit in position.standing(player) if unit.spot == spot and not unit.knocked_out]
        helping = [piece for unit in workers for piece in unit.pieces if piece.card.farm_bonus]
        for piece in helping:
            exercise(table, piece, "farm_bonus")
        every = max(1, farm.every - sum(piece.card.farm_bonus for piece in helping))
        grown = min(plot.grown + 1, every)
        step = table.ledger.step("reset", player, plot.piece.name, rules.FARMING, label="")
        step.note(f"{farm.food}: turn {grown} of {every}")
        position.change_plot(player, spot, grown=grown % every)
        if grown == every:
            piles.award(table, farm.food, step)
