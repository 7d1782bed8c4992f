"""Fishing, chopping, looting and farming."""

from collections import Counter

from referee.core.engine.ledger import FoulPlay, Step
from referee.core.errors import BoardError, Key
from referee.core.legacy import no_roll
from referee.core.names import listed, quoted, unknown
from referee.core.rules import Rule
from referee.games.dead_world import piles, rules
from referee.games.dead_world.acting import Moot, actor
from referee.games.dead_world.actions import pay_stated
from referee.games.dead_world.match import Match
from referee.games.dead_world.rolls import roll_under, speed_roll
from referee.games.dead_world.schema.board import Action
from referee.games.dead_world.state import GATHERED, Piece, Pieces, Plot, Unit, named, without

_RESULTS = ("success", "nothing")


def fish(match: Match, action: Action, at: Key) -> None:
    unit = actor(match, action.fish, (*at, "fish"))
    if "fish" not in _skills(unit):
        raise FoulPlay(rules.FISHING, unit.owner, f"{unit.name} has nothing to fish with")
    _gather(match, unit, "fish", "Fishing", rules.FISHING, action, at)


def chop(match: Match, action: Action, at: Key) -> None:
    unit = actor(match, action.chop, (*at, "chop"))
    if action.directly and "target-wood" not in _skills(unit):
        raise FoulPlay(rules.CHOPPING, unit.owner, f"{unit.name} has nothing that targets Wood directly")
    if not _skills(unit) & {"chop", "target-wood"}:
        raise FoulPlay(rules.CHOPPING, unit.owner, f"{unit.name} has nothing to chop with")
    _gather(match, unit, "wood", "Chopping", rules.CHOPPING, action, at)


def _skills(unit: Unit) -> set[str]:
    return {skill for piece in unit.pieces for skill in piece.card.can}


def _gather(match: Match, unit: Unit, type: str, title: str, rule: Rule, action: Action, at: Key) -> None:
    stock = _plot_under(match, unit, rule, "stock", at).stock
    found = tuple(piece for piece in stock if piece.card.type == type)
    step = _begin(match, unit, found, type.title(), title, rule, action, at)
    if action.directly:
        success = speed_roll(match, unit, step, action.roll, at, _RESULTS)
    else:
        step.add(type.title(), len(found), f"in the {unit.spot.title()}")
        success = roll_under(match, step, action.roll, at, _RESULTS)
    if success:
        piece = _taken(found, action, at)
        if piece is None:
            raise BoardError(at, f"say which card {unit.name} takes. Add:\n{_choices(found)}")
        match.state.change_plot(unit.owner, unit.spot, stock=without(stock, piece))
        _gain(match, piece, step)


def loot(match: Match, action: Action, at: Key) -> None:
    unit = actor(match, action.loot, (*at, "loot"))
    pile = _plot_under(match, unit, rules.LOOTING, "loot", at).loot
    step = _begin(match, unit, pile, "loot", "Looting", rules.LOOTING, action, at)
    for character in match.state.standing(unit.owner):
        step.add("Characters", 1, character.name)
    if roll_under(match, step, action.roll, at, _RESULTS):
        ask = f"the loot is shuffled: say which card was on top. Add:\n{_choices(pile)}"
        piece = _taken(pile, action, at) or match.dice.pick(lambda: Counter(pile), no_roll(at, ask))
        match.state.change_plot(unit.owner, unit.spot, loot=without(pile, piece))
        _gain(match, piece, step)


def _plot_under(match: Match, unit: Unit, rule: Rule, key: str, at: Key) -> Plot:
    if unit.spot == "row":
        raise FoulPlay(rule, unit.owner, f"{unit.name} is not at a Location")
    plot = match.state.mats[unit.owner].plot(unit.spot)
    if plot is None:
        toml = f'{unit.spot} = {{ {key} = ["3x NAME"] }}'
        raise BoardError(at, f"say what {unit.owner}'s {unit.spot.title()} holds. Add to the player:\n{toml}")
    return plot


def _begin(
    match: Match, unit: Unit, found: Pieces, what: str, title: str, rule: Rule, action: Action, at: Key
) -> Step:
    if not found:
        raise Moot(rule, unit.owner, f"there is no {what} in {unit.owner}'s {unit.spot.title()}")
    step = match.act(unit.name, title, rule, label="Needs at most")
    pay_stated(match, unit, action, step, at)
    return step


def _taken(pile: Pieces, action: Action, at: Key) -> Piece | None:
    """The card that the action names, or the only sort there is."""
    if action.takes is None:
        return pile[0] if len({piece.name for piece in pile}) == 1 else None
    if piece := named(pile, action.takes):
        return piece
    raise BoardError((*at, "takes"), unknown("card", action.takes, [piece.name for piece in pile]))


def _choices(pile: Pieces) -> str:
    return f"takes = {listed(dict.fromkeys(quoted(piece.name) for piece in pile), 'or')}"


def _gain(match: Match, piece: Piece, step: Step) -> None:
    piles.to_hand(match, piece)
    match.state.tally[GATHERED] += 1
    step.note(f"{match.state.player} gains {piece.name}")


def grow(match: Match) -> None:
    """In the Reset phase, each farm of the turn's player comes a turn nearer to its yield."""
    state, player = match.state, match.state.player
    for spot in ("north", "south"):
        plot = state.mats[player].plot(spot)
        if not (plot and plot.piece and (farm := plot.piece.card.farm)):
            continue
        hands = [unit for unit in state.standing(player) if unit.spot == spot and not unit.knocked_out]
        every = max(1, farm.every - sum(piece.card.farm_bonus for unit in hands for piece in unit.pieces))
        grown = min(plot.grown + 1, every)
        step = match.ledger.step("reset", player, plot.piece.name, rules.FARMING, label="")
        step.note(f"{farm.food}: turn {grown} of {every}")
        state.change_plot(player, spot, grown=grown % every)
        if grown == every:
            piles.award(match, farm.food, step, ("players", player, spot))
