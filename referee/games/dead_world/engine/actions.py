"""Moving, building, burning food, and moves that are no attacks."""

from collections import Counter

from referee.core.engine.ledger import FoulPlay, Step
from referee.core.errors import Missing
from referee.core.names import find, fold, listed
from referee.games.dead_world import rules
from referee.games.dead_world.engine import capacity, energy, piles, plays, rolls
from referee.games.dead_world.engine.acting import actor, choose_move, friend
from referee.games.dead_world.engine.health import heal
from referee.games.dead_world.engine.moves import Build, Burn, ChangeSpot, Use
from referee.games.dead_world.engine.pieces import Piece, kind_of, named, require_kind, without
from referee.games.dead_world.engine.position import (
    PLOTS,
    Pending,
    Table,
    Unit,
    act,
    exercise,
    place,
    takes_part,
)
from referee.games.dead_world.schema.cards import ENERGY_TYPES, Energy, Move


def change_spot(table: Table, action: ChangeSpot) -> None:
    position = table.position
    unit, spot = actor(position, action.actor), action.to
    if spot == unit.spot != "row":
        raise FoulPlay(rules.MOVEMENT, unit.owner, f"{unit.name} is already in the {spot.title()}")
    if spot == unit.spot and sum(u.spot == spot for u in position.standing(unit.owner)) >= rules.ROW_SPOTS:
        raise FoulPlay(rules.SPOTS, unit.owner, f"{unit.owner}'s row has no empty spot")
    step = act(table, unit.name, "Moving", rules.MOVEMENT, f"the {place(spot)}")
    costs = []
    for piece in unit.pieces:
        if piece.card.move_cost is not None:
            exercise(table, piece, "move_cost")
            costs.append(piece.card.move_cost)
    energy.pay(table, unit.owner, unit.name, Energy.model_construct(any=min(costs, default=1)), step)
    position.change(unit, spot=spot, moved=True)
    capacity.enforce(capacity.spots(table, unit.owner, spot))


def build(table: Table, action: Build) -> None:
    position, player = table.position, table.position.player
    spot = _plot_of(table, action.to)
    left = plays.vacant_plot(table, spot).materials
    piece = piles.from_side_deck(table, action.structure)
    require_kind(piece, ("structure",), (*table.at, "build"))
    if piece.card.built_from is None:
        raise piece.lacks("the materials", "built_from", {"Wood": 2})
    burned, lacking = [], []
    for name, needed in piece.card.built_from.items():
        exercise(table, piece, "built_from")
        found = [each for each in left if each.is_called(name)][:needed]
        for each in found:
            left = without(left, each)
        burned += found
        if len(found) < needed:
            lacking.append(f"{needed - len(found)} more {name}")
    if lacking and position.players[player].plot(spot) is None:
        table.ledger.unchecked(rules.BUILDING, "players", player, spot, "materials")
    elif lacking:
        raise FoulPlay(rules.BUILDING, player, f"{piece.name} needs {listed(lacking)} in the {spot.title()}")
    step = act(table, player, f"Building {piece.name}", rules.BUILDING, f"the {spot.title()}")
    energy.pay_stated(table, "", action.cost, step)
    position.change_player(player, burned=(*position.players[player].burned, *burned))
    position.change_plot(player, spot, materials=left)
    if burned:
        step.note(f"burns {listed(f'{n} {name}' for name, n in Counter(p.name for p in burned).items())}")
    _settle(table, piece, spot, step)


def _plot_of(table: Table, to: str | None) -> str:
    if to is None or to not in PLOTS:
        raise Missing((*table.at, "to"), "this goes on a plot", options=PLOTS)
    return to


def _settle(table: Table, piece: Piece, spot: str, step: Step) -> None:
    """A Location or Structure takes its plot, with its loot under it."""
    if piece.card.hides:
        exercise(table, piece, "hides")
    loot = [each for name in piece.card.hides if (each := piles.if_in_side_deck(table, name, step))]
    capacity.enforce(capacity.loot(table.position.player, loot))
    table.position.change_plot(table.position.player, spot, piece=piece, loot=tuple(loot))
    capacity.enforce(capacity.spots(table, table.position.player, spot))


def burn(table: Table, action: Burn) -> None:
    """Heal a character with Food that it carries, or else with Food from the hand."""
    position = table.position
    unit = friend(position, action.target)
    if piece := named(unit.attached, action.food):
        energy.lose(position, unit.owner, unit.name, piece)
        position.change(unit, attached=without(unit.attached, piece))
    else:
        held = piles.in_hand(position, unit.owner, action.food)
        piles.from_hand(table, action.food)
        piece = held or piles.defined(table, action.food)
    if piece.card.heal is None:
        if piece.card.may_be(("food", "fish")):
            raise piece.lacks("the healing", "heal", 2)
        raise FoulPlay(rules.BURN, unit.owner, f"{piece.name} is no Food, so it cannot be burned to heal")
    exercise(table, piece, "heal")
    position.change_player(unit.owner, burned=(*position.players[unit.owner].burned, piece))
    step = act(table, unit.owner, f"Burning {piece.name}", rules.BURN, unit.name)
    heal(table, unit, piece.card.heal, piece.name, step)


def use(table: Table, action: Use) -> None:
    position = table.position
    unit = actor(position, action.actor)
    what = "move to heal, cure or bring cards"
    chosen = choose_move(unit, action.move, lambda move: move.helps, what, rules.ACTION, (*table.at, "move"))
    target = friend(position, action.target).name if action.target else ""
    step = act(table, unit.name, chosen.move.name, rules.ACTION, target)
    energy.pay_for_move(table, unit, chosen.move, step)
    table.ledger.exercise(chosen.move)
    takes_part(table, unit)
    if action.to and not chosen.move.brings:
        step.skip(f"the {place(action.to)}", f"{chosen.move.name} brings no card")
    if bonus := chosen.move.after_moving:
        step.skip("after moving", f"{chosen.move.name} deals no damage", bonus, rules.MOVEMENT)
    if chosen.move.roll:
        position.pending = Pending("roll", action, chosen, rolls.speed(table, unit, step))
    else:
        _take_effect(table, action, chosen.move, step)


def after_roll(table: Table, pending: Pending) -> None:
    assert isinstance(pending.action, Use) and pending.move
    action, move = pending.action, pending.move.move
    step = act(table, action.actor, f"{move.name} works", rules.ACTION, action.target or "")
    _take_effect(table, action, move, step)


def _take_effect(table: Table, action: Use, move: Move, step: Step) -> None:
    position = table.position
    target = friend(position, action.target or action.actor)
    if move.heal:
        heal(table, target, move.heal, move.name, step)
    if "bleeding" in move.cures and target.bleeding:
        position.change(target, bleeding=False)
        step.note(f"{target.name} stops Bleeding")
    if "knocked-out" in move.cures and target.knocked_out:
        position.change(target, knocked_out=False, wakes_in=None)
        step.note(f"{target.name} wakes")
    allowed = Counter(map(fold, move.brings))
    for name in action.cards or ():
        allowed[fold(name)] -= 1
        if allowed[fold(name)] < 0:
            more = "more " if find(name, move.brings) else ""
            raise FoulPlay(rules.SIDE_PLAY, target.owner, f"{move.name} brings no {more}{name} into play")
    for name in move.brings if action.cards is None else action.cards:
        piece = piles.from_side_deck(table, name)
        step.note(f"reveals {piece.name}, which goes to {_bring(table, piece, action, target, step)}")


def _bring(table: Table, piece: Piece, action: Use, target: Unit, step: Step) -> str:
    """Play a side-deck card where its kind belongs, and name that place."""
    position, player, card = table.position, table.position.player, piece.card
    kind = kind_of(piece, ("character", "animal", "location", "item", "resource"))
    if kind == "character":
        plays.enter(table, piece, None, action.to or "row")
        return f"the {place(action.to or 'row')}"
    if kind == "location":
        plays.vacant_plot(table, spot := _plot_of(table, action.to))
        _settle(table, piece, spot, step)
        return f"the {place(spot)}"
    if kind == "animal" or (action.to and card.type in ("fish", "wood")):
        return _stock(table, piece, _plot_of(table, action.to), wild=kind == "animal")
    if kind not in ("item", "resource"):
        raise FoulPlay(rules.SIDE_PLAY, player, f"{piece.name} is a {kind} card, which no move brings")
    if card.defensive and not action.target:
        return plays.stand(position, piece)
    if kind == "item" or action.target:
        return plays.attach(table, piece, target)
    if card.type in ENERGY_TYPES:
        return plays.to_pool(table, piece)
    piles.gain(position, player, piece)
    return "the hand"


def _stock(table: Table, piece: Piece, spot: str, wild: bool) -> str:
    player = table.position.player
    plot = table.position.players[player].plot(spot)
    if plot and not (plot.piece or plot.stock or plot.loot):
        raise FoulPlay(rules.PLOTS, player, f"{player}'s {spot.title()} has no Location for {piece.name}")
    if wild:
        plays.enter(table, piece, None, spot, wild=True)
    elif plot:
        table.position.change_plot(player, spot, stock=(*plot.stock, piece))
        capacity.enforce(capacity.stock(table, player, spot))
    else:
        table.ledger.unchecked(rules.ICONS, "players", player, spot)
    return f"the {place(spot)}"
