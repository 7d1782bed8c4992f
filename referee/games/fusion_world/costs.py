"""What a card costs, and paying with energy and markers."""

from collections import Counter
from itertools import product

from referee.core.errors import BoardError
from referee.core.names import listed, plural
from referee.games.fusion_world import figures, rules, standing, unread
from referee.games.fusion_world.conditions import fits, misfit
from referee.games.fusion_world.schema.filters import ORBS
from referee.games.fusion_world.state import Mod, Piece, Seat, State, foul


def pay_for_card(state: State, piece: Piece) -> int | None:
    """Pay for a card that is still in the hand, as `pay` does. The cost is the current step's total."""
    seat, step = piece.owner, state.step
    if seat.energy is not None:
        unread.ask_about(state, piece, "hand", ("permanent",))
        if piece.card.cost is None:
            raise piece.lacks("cost").error()
    changes = _cost_changes(state, piece)
    orbs = list(piece.card.specified)
    if piece.card.cost is not None:
        step.add("Cost", piece.card.cost, f"printed, with {''.join(orbs)}" if orbs else "printed", rules.COST)
        # Cuts first: they do nothing once the total has no room for a specified cost.
        for mod in sorted(changes, key=lambda mod: (mod.kind != "cut", mod.kind == "free")):
            _reduce(state, seat, mod, orbs)
    return pay(state, seat, step.total, "".join(orbs[: step.total]), str(piece))


def _cost_changes(state: State, piece: Piece) -> list[Mod]:
    seat = piece.owner
    for _, mod, objection in standing.apply_out_of_play(state, piece):
        if objection and isinstance(objection, str):
            state.step.skip(
                mod.source, objection, int(mod.value) if mod.kind == "cost" else 0, rules.CONDITION
            )
    changes = figures.mods(state, piece, "cost", "cut", "free")
    for effect, source in list(seat.discounts):
        if effect.next and fits(misfit(state, piece, effect.next, source)):
            seat.discounts.remove((effect, source))
            changes += [Mod(kind, value, str(source)) for kind, value in effect.changes]
    return changes


def _reduce(state: State, seat: Seat, mod: Mod, orbs: list[str]) -> None:
    step = state.step
    if mod.doubt:
        # The player gets the benefit of the doubt, and the verdict says that the cost went unchecked.
        state.ledger.unchecked(rules.COST, *mod.doubt.key)
        if seat.energy is not None:
            state.unsaved = state.unsaved or mod.doubt
        if mod.kind == "cost" and int(mod.value) > 0:
            return
    reason = "not checked" if mod.doubt else ""
    if mod.kind != "cut":
        amount = -step.total if mod.kind == "free" else max(int(mod.value), -step.total)
        step.add("Skills", amount, mod.source, rules.COST, reason)
        return
    for orb in str(mod.value):
        if orb in orbs:
            orbs.remove(orb)
            step.add("Skills", -1, mod.source, rules.REDUCTION, reason or f"cuts {orb}")
        else:
            step.skip(mod.source, f"no {ORBS[orb]} specified cost is left to cut", -1, rules.REDUCTION)


def pay(state: State, seat: Seat, total: int, orbs: str, what: str) -> int | None:
    """Rest energy, and spend markers only where the move says so or energy falls short.

    Returns how many markers were spent, if that is known.
    """
    asked = Counter[str]()
    if state.move and state.mover and state.mover.owner is seat and not state.payment_made:
        asked.update(state.move.pay)
    state.payment_made = True
    seat.energy_spent += total
    if asked.total() > total:
        raise BoardError((*state.at, "pay"), f"this pays {asked.total()}, but {what} costs {total}")
    markers = asked.pop("markers", 0)
    if seat.energy is None:
        if total:
            state.unchecked(rules.COST, seat, "energy")
        _spend_markers(state, seat, markers, what)
        return None if total and not markers and seat.markers != 0 else markers
    if (means := seat.energy.total() + (seat.markers or 0)) < total:
        raise foul(rules.COST, seat, f"{what} costs {total}, and {seat.name} can pay only {means}")
    needed = Counter(ORBS[orb] for orb in orbs)
    _repay(state, seat, seat.energy, asked | needed)
    if asked - seat.energy:
        raise foul(
            rules.COST, seat, f"{seat.name} has too little Active {listed(asked - seat.energy)} energy"
        )
    if seat.markers and needed and (markers or needed - seat.energy):
        own = seat.color("paying with a marker")
        markers = max(markers, min(needed[own] - seat.energy[own], seat.markers or 0))
        needed[own] -= markers
    paid = asked | needed
    if paid - seat.energy or paid.total() + markers > total:
        colors = listed(f"{count} {color}" for color, count in Counter(ORBS[orb] for orb in orbs).items())
        raise foul(rules.SPECIFIED, seat, f"{what} needs {colors} energy, which {seat.name} does not pay")
    # Other colors go first, to keep the Leader's for later specified costs.
    kept = seat.leader.card.color if seat.leader else None
    for color in sorted(seat.energy, key=lambda color: (color == kept, color in needed, color)):
        paid[color] += min(seat.energy[color] - paid[color], total - markers - paid.total())
    seat.energy -= paid
    seat.rested_energy += paid
    seat.any_color += paid - (asked | needed)
    if paid.total():
        colors = listed(f"{count} {color}" for color, count in paid.items() if count)
        state.step.note(f"rests {colors} energy, leaving {seat.energy.total()} Active")
    _spend_markers(state, seat, total - paid.total(), what)
    return total - paid.total()


def _repay(state: State, seat: Seat, active: Counter[str], wanted: Counter[str]) -> None:
    """The board did not say which colors paid earlier costs, so the referee's pick must cause no foul."""
    for color, other in product(sorted(wanted - active), sorted(active - wanted)):
        short = (wanted - active) & seat.any_color & seat.rested_energy
        if not (count := min(short[color], (active - wanted)[other])):
            continue
        swap = {color: count, other: -count}
        active.update(swap)
        seat.rested_energy.subtract(swap)
        seat.any_color.subtract(swap)
        state.step.note(f"an earlier cost is taken as paid with {other} energy, not {color}")


def _spend_markers(state: State, seat: Seat, count: int, what: str) -> None:
    if not count:
        return
    if seat.markers is not None:
        if seat.markers < count:
            raise foul(
                rules.COST, seat, f"{seat.name} has {plural(seat.markers, 'marker')} to pay for {what}"
            )
        seat.markers -= count
    state.step.note(f"removes {plural(count, 'energy marker')}")
