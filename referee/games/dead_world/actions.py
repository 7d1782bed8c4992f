"""Moving, building, burning food, and moves that are no attacks."""

from collections import Counter

from referee.core.engine.ledger import FoulPlay, Step
from referee.core.errors import BoardError, Key
from referee.core.names import find, fold, listed
from referee.games.dead_world import capacity, energy, piles, rules
from referee.games.dead_world.acting import actor, character, choose_move
from referee.games.dead_world.health import heal
from referee.games.dead_world.match import Match, kind_of, missing, require_kind
from referee.games.dead_world.plays import enter, vacant_plot
from referee.games.dead_world.rolls import speed_roll
from referee.games.dead_world.schema.board import Action
from referee.games.dead_world.schema.cards import Energy, Move
from referee.games.dead_world.state import Piece, Unit, named, without


def move(match: Match, action: Action, at: Key) -> None:
    unit, spot = actor(match, action.move, (*at, "move")), action.to or "row"
    if spot == unit.spot != "row":
        raise FoulPlay(rules.MOVEMENT, unit.owner, f"{unit.name} is already in the {spot.title()}")
    if spot == unit.spot and sum(u.spot == spot for u in match.state.standing(unit.owner)) == rules.ROW_SPOTS:
        raise FoulPlay(rules.SPOTS, unit.owner, f"{unit.owner}'s row has no empty spot")
    step = match.act(unit.name, "Moving", rules.MOVEMENT, f"the {capacity.place(spot)}")
    costs = [piece.card.move_cost for piece in unit.pieces if piece.card.move_cost is not None]
    energy.pay(match, unit, Energy.model_construct(any=min(costs, default=1)), step, at)
    match.state.change(unit, spot=spot, moved=True)
    capacity.enforce(capacity.spots(match, unit.owner, spot))


def pay_stated(match: Match, unit: Unit | None, action: Action, step: Step, at: Key) -> None:
    """The rulebook gives no figure for gathering or building, so the cost is the one that the board gives."""
    if action.cost is None:
        match.ledger.unchecked(rules.ENERGY, *at, "cost")
    else:
        energy.pay(match, unit, action.cost, step, at)


def build(match: Match, action: Action, at: Key) -> None:
    state, player = match.state, match.state.player
    spot = _plot_of(action, at)
    left = vacant_plot(match, spot).materials
    piece = piles.from_side_deck(match, action.build or "", (*at, "build"))
    require_kind(piece, ("structure",), (*at, "build"))
    if piece.card.built_from is None:
        raise missing(piece, at, "the materials", "built_from = { Wood = N }")
    burned, lacking = [], []
    for name, needed in piece.card.built_from.items():
        found = [each for each in left if each.is_called(name)][:needed]
        for each in found:
            left = without(left, each)
        burned += found
        if len(found) < needed:
            lacking.append(f"{needed - len(found)} more {name}")
    if lacking and state.mats[player].plot(spot) is None:
        match.ledger.unchecked(rules.BUILDING, "players", player, spot, "materials")
    elif lacking:
        raise FoulPlay(rules.BUILDING, player, f"{piece.name} needs {listed(lacking)} in the {spot.title()}")
    step = match.act(player, f"Building {piece.name}", rules.BUILDING, f"the {spot.title()}")
    pay_stated(match, None, action, step, at)
    state.change_mat(player, burned=(*state.mats[player].burned, *burned))
    state.change_plot(player, spot, materials=left)
    if burned:
        step.note(f"burns {listed(f'{n} {name}' for name, n in Counter(p.name for p in burned).items())}")
    _settle(match, piece, spot, step, at)


def _plot_of(action: Action, at: Key) -> str:
    if action.to not in ("north", "south"):
        raise BoardError(at, 'say on which plot. Add:\nto = "north" or "south"')
    return action.to


def _settle(match: Match, piece: Piece, spot: str, step: Step, at: Key) -> None:
    """A Location or Structure takes its plot, with its loot under it."""
    loot = [each for name in piece.card.hides if (each := piles.if_in_side_deck(match, name, step, at))]
    match.state.change_plot(match.state.player, spot, piece=piece, loot=tuple(loot))


def burn(match: Match, action: Action, at: Key) -> None:
    """Heal a character with Food that it carries, or else with Food from the hand."""
    state, name = match.state, action.burn or ""
    unit = character(match, action.target or "", (*at, "target"))
    if piece := named(unit.attached, name):
        energy.lose(state, unit, piece)
        state.change(unit, attached=without(unit.attached, piece))
    else:
        piece = piles.from_hand(match, name) or match.defined(name, (*at, "burn"))
    if piece.card.heal is None:
        if "resource" in piece.card.kinds and piece.card.type in ("food", "fish", None):
            raise missing(piece, at, "the healing", "heal = N")
        raise FoulPlay(rules.BURN, unit.owner, f"{piece.name} is no Food, so it cannot be burned to heal")
    state.change_mat(unit.owner, burned=(*state.mats[unit.owner].burned, piece))
    step = match.act(unit.owner, f"Burning {piece.name}", rules.BURN, unit.name)
    heal(match, unit, piece.card.heal, piece.name, step)


def use(match: Match, action: Action, at: Key) -> None:
    unit = actor(match, action.use, (*at, "use"))
    what = "move to heal, cure or bring cards"
    _, chosen = choose_move(unit, action.move, lambda move: move.helps, what, rules.ACTION, (*at, "move"))
    target = character(match, action.target, (*at, "target")) if action.target else unit
    step = match.act(unit.name, chosen.name, rules.ACTION, target.name if action.target else "")
    energy.pay(match, unit, chosen.cost, step, at)
    if chosen.roll:
        if not speed_roll(match, unit, step, action.roll, at, ("it works", "it fails")):
            return
        step = match.act(unit.name, f"{chosen.name} works", rules.ACTION, step.target)
    elif action.roll:
        step.skip(f"the roll of {action.roll}", f"{chosen.name} needs none")
    if chosen.heal:
        heal(match, target, chosen.heal, chosen.name, step)
    if "bleeding" in chosen.cures and target.bleeding:
        match.state.change(target, bleeding=False)
        step.note(f"{target.name} stops Bleeding")
    if "knocked-out" in chosen.cures and target.knocked_out:
        match.state.change(target, knocked_out=False, wakes_in=None)
        step.note(f"{target.name} wakes")
    for name in _cards_brought(unit, chosen, action):
        _bring(match, piles.from_side_deck(match, name, at), action, step, at)


def _cards_brought(unit: Unit, move: Move, action: Action) -> list[str]:
    allowed = Counter(map(fold, move.brings))
    for name in action.cards or ():
        allowed[fold(name)] -= 1
        if allowed[fold(name)] < 0:
            more = "more " if find(name, move.brings) else ""
            raise FoulPlay(rules.SIDE_PLAY, unit.owner, f"{move.name} brings no {more}{name} into play")
    return move.brings if action.cards is None else action.cards


def _bring(match: Match, piece: Piece, action: Action, step: Step, at: Key) -> None:
    """Put a side-deck card where its kind belongs."""
    state, player = match.state, match.state.player
    kind = kind_of(piece, ("character", "animal", "location", "item", "resource"), at)
    if kind == "character":
        spot: str = action.to or "row"
        enter(match, piece, None, spot, at)
    elif kind == "location":
        vacant_plot(match, spot := _plot_of(action, at))
        _settle(match, piece, spot, step, at)
    elif kind == "animal" or (action.to and piece.card.type in ("fish", "wood")):
        plot = state.mats[player].plot(spot := _plot_of(action, at))
        if plot and not (plot.piece or plot.stock or plot.loot):
            raise FoulPlay(rules.PLOTS, player, f"{player}'s {spot.title()} has no Location for {piece.name}")
        if kind == "animal":
            enter(match, piece, None, spot, at, wild=True)
        elif plot:
            state.change_plot(player, spot, stock=(*plot.stock, piece))
            capacity.enforce(capacity.stock(match, player, spot))
        else:
            match.ledger.unchecked(rules.ICONS, "players", player, spot)
    elif kind in ("item", "resource"):
        piles.to_hand(match, piece)
        spot = ""
    else:
        raise FoulPlay(rules.SIDE_PLAY, player, f"{piece.name} is a {kind} card, which no move brings")
    step.note(f"reveals {piece.name}, which goes to the {capacity.place(spot) or 'hand'}")
