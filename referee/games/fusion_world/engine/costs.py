"""What a card costs, and paying with energy and markers."""

from collections import Counter
from itertools import product
from typing import NamedTuple

from referee.core.engine.ledger import FoulPlay, Step
from referee.core.names import listed, plural
from referee.games.fusion_world import rules
from referee.games.fusion_world.engine import areas, events, permanents, record, unread
from referee.games.fusion_world.engine.doubts import Doubt, lacking, passes, untracked
from referee.games.fusion_world.engine.figures import Modifier
from referee.games.fusion_world.engine.filters import objection_to
from referee.games.fusion_world.engine.moves import Payment
from referee.games.fusion_world.engine.pieces import Piece
from referee.games.fusion_world.engine.position import Player, Position, Table
from referee.games.fusion_world.engine.tasks import Context, Event
from referee.games.fusion_world.schema.effects import Effect
from referee.games.fusion_world.schema.filters import ORBS


class Price(NamedTuple):
    total: int
    orbs: str
    """The specified part."""
    discounts: tuple[tuple[Effect, Piece], ...] = ()
    """The skills that were waiting for this card."""
    doubt: Doubt | None = None


class Paid(NamedTuple):
    """A player's energy after a payment."""

    energy: Counter[str]
    rested_energy: Counter[str]
    any_color: Counter[str]
    markers: int
    """How many it took."""
    notes: list[str]


def price(table: Table, piece: Piece, asked: Payment, step: Step) -> Price:
    """The cost of a card that is still in the hand, which is the total of the lines written to `step`."""
    position = table.position
    player, status = position.players[piece.owner], position.status(piece)
    if player.energy is not None:
        unread.ask_about(position, piece, "hand", ("permanent",))
        if piece.card.cost is None:
            raise lacking(piece, "cost").missing()
    discounts = tuple(
        (effect, source)
        for effect, source in player.discounts
        if effect.next and passes(objection_to(position, status, effect.next, Context(source)))
    )
    changes = [each for each in status.modifiers if each.kind in _COST_KINDS]
    for effect, source in discounts:
        changes += [Modifier(kind, n, source.title) for kind, n in effect.changes if kind in _COST_KINDS]
    orbs, doubt = list(piece.card.specified), None
    if piece.card.cost is not None:
        step.add("Cost", piece.card.cost, f"printed, with {''.join(orbs)}" if orbs else "printed", rules.COST)
        # Cuts first: they do nothing once the total has no room for a specified cost.
        for change in sorted(changes, key=lambda each: _COST_KINDS.index(each.kind)):
            doubt = doubt or change.doubt
            if change.kind == "free" and asked:
                step.skip(change.source, "the player chooses to pay", -step.total, rules.MAY_PAY)
            else:
                _reduce(step, change, orbs)
        if (short := len(orbs) - step.total) > 0 and table.readings[rules.SPECIFIED_STAYS] == "yes":
            step.add("Specified", short, f"{''.join(orbs)} is still due", rules.SPECIFIED)
    return Price(step.total, "".join(orbs[: step.total]), discounts, doubt)


_COST_KINDS = ("cut", "cost", "free")


def _reduce(step: Step, change: Modifier, orbs: list[str]) -> None:
    # The player gets the benefit of a doubt, and the verdict says that the cost went unchecked.
    if change.doubt and change.kind == "cost" and int(change.value) > 0:
        return
    reason = "not checked" if change.doubt else ""
    if change.kind != "cut":
        amount = -step.total if change.kind == "free" else max(int(change.value), -step.total)
        step.add("Skills", amount, change.source, rules.COST, reason)
        if change.kind == "free":
            orbs.clear()
        return
    for orb in str(change.value):
        if orb in orbs:
            orbs.remove(orb)
            step.add("Skills", -1, change.source, rules.REDUCTION, reason or f"cuts {orb}")
        else:
            step.skip(change.source, f"no {ORBS[orb]} specified cost is left to cut", -1, rules.REDUCTION)


def pay_for_card(table: Table, piece: Piece, asked: Payment) -> tuple[Price, int | None]:
    """Returns what it cost, and how many markers were spent if that is known."""
    position, step = table.position, record.current(table)
    player = position.players[piece.owner]
    for each, reason in permanents.idle(position, piece, *_COST_KINDS):
        step.skip(each.source, reason, int(each.value) if each.kind == "cost" else 0, rules.CONDITION)
    cost = price(table, piece, asked, step)
    if len(step.lines) > 1:
        step.label = "To pay"
    if cost.doubt:
        table.ledger.unchecked(rules.COST, *cost.doubt.key)
        if player.energy is not None:
            position.unsaid = position.unsaid or cost.doubt
    player.discounts = tuple(each for each in player.discounts if each not in cost.discounts)
    return cost, pay(table, player, cost, asked, piece.title)


def pay(table: Table, player: Player, cost: Price, asked: Payment, what: str) -> int | None:
    """Returns how many markers were spent, if that is known."""
    paid = payment(player, cost, asked, what)
    for text in paid.notes:
        record.note(table, text)
    if player.energy is not None:
        player.energy, player.rested_energy, player.any_color = paid[:3]
    elif cost.total:
        record.unchecked(table, rules.COST, player.name, "energy")
        if not paid.markers and player.markers != 0:
            doubt = untracked(player.name, "energy", "whether a marker was removed")
            events.happen(table, [Event("marker-removed", player.name, doubt=doubt)])
            return None
    remove_markers(table, player, paid.markers)
    return paid.markers


def note_markers(position: Position, source: Piece, markers: int | None) -> None:
    if markers != position.markers_paid.get(source, 0):
        position.markers_paid = {**position.markers_paid, source: markers}


def remove_markers(table: Table, player: Player, count: int) -> int:
    """Returns how many there were to remove."""
    if player.markers is not None:
        count = min(count, player.markers)
        player.markers -= count
    elif count:
        record.unchecked(table, rules.COST, player.name, "markers")
    if count:
        record.note(table, f"removes {plural(count, 'energy marker')}")
        events.happen(table, [Event("marker-removed", player.name)])
    return count


def payment(player: Player, cost: Price, asked_for: Payment, what: str) -> Paid:
    """How a cost is paid. Markers go only where the move says so or energy falls short. Raises `FoulPlay`."""
    name, total = player.name, cost.total
    if player.energy is not None and (means := player.energy.total() + (player.markers or 0)) < total:
        raise FoulPlay(rules.COST, name, f"{what} costs {total}, and {name} can pay only {means}")
    if not (total or asked_for) and player.energy is not None:
        return Paid(player.energy, player.rested_energy, player.any_color, 0, [])
    asked = Counter(dict(asked_for))
    if asked.total() > total:
        raise FoulPlay(rules.COST, name, f"{name} pays {asked.total()} for {what}, which costs {total}")
    markers = asked.pop("markers", 0)
    if player.markers is not None and player.markers < markers:
        raise FoulPlay(rules.COST, name, f"{name} has {plural(player.markers, 'marker')} to pay for {what}")
    if player.energy is None:
        return Paid(Counter(), Counter(), Counter(), markers, [])
    needed = Counter(ORBS[orb] for orb in cost.orbs if not player.has_every_color)
    active, rested, any_color, _, notes = _repaid(player, player.energy, asked | needed)
    if lacks := asked - active:
        raise FoulPlay(rules.COST, name, f"{name} has too little Active {listed(lacks)} energy")
    if player.markers and needed and (markers or needed - active):
        own = areas.color_of(player, "paying with a marker")
        markers = max(markers, min(needed[own] - active[own], player.markers))
        needed[own] -= markers
    fixed = asked | needed
    if fixed - active or fixed.total() + markers > total:
        colors = listed(f"{count} {ORBS[orb]}" for orb, count in Counter(cost.orbs).items())
        raise FoulPlay(rules.SPECIFIED, name, f"{what} needs {colors} energy, which {name} does not pay")
    # Other colors go first, to keep the Leader's for later specified costs.
    kept, paid = player.leader.card.color if player.leader else None, fixed.copy()
    for color in sorted(active, key=lambda color: (color == kept, color in needed, color)):
        paid[color] += min(active[color] - paid[color], total - markers - paid.total())
    if paid.total():
        colors = listed(f"{count} {color}" for color, count in paid.items() if count)
        notes.append(f"rests {colors} energy, leaving {active.total() - paid.total()} Active")
    if len(active | rested) > 1:
        any_color = any_color + (paid - fixed)
    return Paid(active - paid, rested + paid, any_color, total - paid.total(), notes)


def _repaid(player: Player, active: Counter[str], wanted: Counter[str]) -> Paid:
    """The board did not say which colors paid earlier costs, so the referee's pick must cause no foul."""
    rested, any_color, notes = player.rested_energy, player.any_color, []
    for color, other in product(sorted(wanted - active), sorted(active - wanted)) if any_color else ():
        short = (wanted - active) & any_color & rested
        if count := min(short[color], (active - wanted)[other]):
            freed, taken = Counter({color: count}), Counter({other: count})
            active, rested = active + freed - taken, rested + taken - freed
            any_color = any_color + taken - freed
            notes.append(f"an earlier cost is taken as paid with {other} energy, not {color}")
    return Paid(active, rested, any_color, 0, notes)
