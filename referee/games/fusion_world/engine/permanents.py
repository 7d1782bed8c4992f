"""What permanent skills and lasting rules do, as the table stands."""

from collections.abc import Iterator
from typing import NamedTuple

from referee.core import limits
from referee.core.engine.ledger import Step
from referee.core.errors import BoardError
from referee.games.fusion_world import rules
from referee.games.fusion_world.engine import figures
from referee.games.fusion_world.engine.conditions import failing, wrong_turn
from referee.games.fusion_world.engine.doubts import Doubt, Objection, first
from referee.games.fusion_world.engine.figures import Modifier
from referee.games.fusion_world.engine.filters import amount, count_cards, objection_to, players, tested
from referee.games.fusion_world.engine.pieces import Piece
from referee.games.fusion_world.engine.position import Position, Table
from referee.games.fusion_world.engine.tasks import Context
from referee.games.fusion_world.schema.effects import Effect
from referee.games.fusion_world.schema.filters import Filter
from referee.games.fusion_world.schema.skills import Skill


class Grant(NamedTuple):
    """A change that a skill would make, with what stands against it."""

    holder: Piece | str
    modifier: Modifier
    objection: Objection


def apply(table: Table) -> None:
    """Work out `position.standing`. One skill may switch on another, so repeat until nothing changes."""
    position = table.position
    position.standing = {}
    skills = list(_in_force(position))
    if not (skills or position.lasting):
        return
    fixed = _granted(table, [each for each in skills if not each[1].reads_changes])
    dependent = [each for each in skills if each[1].reads_changes]
    position.standing = _by_holder(fixed)
    if not (dependent or position.lasting):
        return
    grants: list[Grant] = []
    for _ in range(limits.TRIGGER_CHAIN):
        latest = _granted(table, dependent) + list(_lasting(position))
        if latest == grants:
            return
        grants = latest
        position.standing = _by_holder(fixed + grants)
    raise BoardError(table.at, "the permanent skills in play switch each other on and off without end")


def _in_force(position: Position) -> Iterator[tuple[Piece, Skill]]:
    for piece in position.in_play:
        for _, skill in piece.face.by_timing.get("permanent", ()):
            if skill.works_from("battle"):
                yield piece, skill
    for piece in position.index.out_of_play:
        if (area := position.area(piece)) not in ("battle", "leader"):
            yield from ((piece, skill) for _, skill in piece.skills("permanent") if area in skill.areas)


def _granted(table: Table, skills: list[tuple[Piece, Skill]]) -> list[Grant]:
    found = []
    for source, skill in skills:
        for grant in _grants(table.position, source, skill):
            if not grant.objection:
                table.ledger.exercise(skill)
            elif not isinstance(grant.objection, Doubt):
                continue
            found.append(grant)
    return found


def _by_holder(grants: list[Grant]) -> dict[Piece | str, tuple[Modifier, ...]]:
    standing: dict[Piece | str, tuple[Modifier, ...]] = {}
    for holder, modifier, objection in grants:
        made = modifier._replace(doubt=objection) if isinstance(objection, Doubt) else modifier
        standing[holder] = (*standing.get(holder, ()), made)
    return standing


def _grants(position: Position, source: Piece, skill: Skill) -> Iterator[Grant]:
    context = Context(source)
    objection = wrong_turn(position, skill, source) or failing(position, skill.conditions, context)
    for effect in skill.do:
        if effect.conditions:
            objection = first((objection, failing(position, effect.conditions, context)))
        if holders := subjects(position, effect, context):
            for kind, value, doubt in changes(position, effect, context):
                modifier = Modifier(kind, value, f"{source.title} (Permanent)", terms=effect)
                for holder, unsure in holders:
                    yield Grant(holder, modifier, first((objection, unsure, doubt or "")))


def _lasting(position: Position) -> Iterator[Grant]:
    for source, covers, modifier in position.lasting:
        if modifier.first <= position.clock:
            for piece, objection in tested(position, covers, Context(source)).items():
                if isinstance(objection, Doubt) or not objection:
                    yield Grant(piece, modifier, objection)


def subjects(position: Position, effect: Effect, context: Context) -> list[tuple[Piece | str, Objection]]:
    """Whom an effect reaches without a choice, each with any doubt that it does."""
    you = position.players[context.source.owner]
    if effect.each:
        found = tested(position, effect.each, context).items()
        return [(piece, doubt) for piece, doubt in found if isinstance(doubt, Doubt) or not doubt]
    if effect.on in ("leader", "opposing-leader"):
        leader = (you if effect.on == "leader" else position.players[you.opponent]).leader
        return [(leader, "")] if leader else []
    if effect.on == "fighter":
        return [(position.battle.fighter(you.name), "")] if position.battle else []
    return [(you.name if effect.on == "you" else context.source, "")]


def changes(
    position: Position, effect: Effect, context: Context
) -> list[tuple[str, int | str, Doubt | None]]:
    """An effect's changes, with its amounts worked out. What an amount may also be comes with its doubt."""
    found: list[tuple[str, int | str, Doubt | None]] = []
    for kind, value in effect.changes:
        if kind == "power" and effect.per:
            low, high, doubt = count_cards(position, effect.per, context)
            found.append((kind, effect.power * low, None))
            if high > low:
                found.append((kind, effect.power * min(high - low, limits.CARDS_IN_PILE), doubt))
        else:
            found.append((kind, value, None))
    if effect.original_power_is and (span := amount(position, effect.original_power_is, context)):
        found.append(("original_power", span.exact(), None))
    return found


def ban_on_playing(position: Position, piece: Piece, area: str, ban: str) -> Modifier | None:
    """A rule about playing cards covers them in any area, unless it names one."""
    found = list(position.modifiers_on(piece))
    covering = [each for each in position.lasting if each.modifier.first <= position.clock]
    for source, covers, modifier in covering:
        if modifier.value == ban:
            found += _if_fits(modifier, _covers(position, covers, source, piece, area))
    for source, skill in _in_force(position):
        for effect in skill.do:
            if effect.cannot == ban and effect.each:
                tests = failing(position, skill.conditions + effect.conditions, Context(source))
                fits = _covers(position, effect.each, source, piece, area)
                modifier = Modifier("cannot", ban, f"{source} (Permanent)")
                found += _if_fits(modifier, first((wrong_turn(position, skill, source), tests, fits)))
    return figures.granted(found, "cannot", ban)


def _covers(position: Position, wanted: Filter, source: Piece, piece: Piece, area: str) -> Objection:
    owners = [player.name for player in players(position, wanted.whose, source.owner)]
    elsewhere = "area" in wanted.model_fields_set and area != "battle" and wanted.area != area
    if piece.owner not in owners or elsewhere or (piece.kind != "battle" and not wanted.kind):
        return "it is not covered"
    return objection_to(position, position.status(piece), wanted, Context(source))


def _if_fits(modifier: Modifier, objection: Objection) -> list[Modifier]:
    if isinstance(objection, Doubt):
        return [modifier._replace(doubt=objection)]
    return [] if objection else [modifier]


def idle(position: Position, piece: Piece, *kinds: str) -> Iterator[tuple[Modifier, str]]:
    """What permanent skills would do to a card, and why they do not."""
    for source, skill in _in_force(position):
        if not any(getattr(effect, kind) for effect in skill.do for kind in kinds):
            continue
        for holder, modifier, objection in _grants(position, source, skill):
            if holder is piece and modifier.kind in kinds and objection and isinstance(objection, str):
                yield modifier, objection


def write_power(position: Position, piece: Piece, step: Step) -> int:
    """Put each source of a card's power on a line of `step`, and return their total."""
    status = position.status(piece)
    figures.power(status).exact()
    set_by = [each.source for each in status.modifiers if each.kind == "original_power"]
    printed = set_by[-1] if set_by else f"{piece}, awakened" if piece.awakened else piece.title
    step.add("Original" if set_by else "Printed", figures.original_power(status).low, printed)
    for kind, group, rule in (("power", "Skills", None), ("combined", "Combos", rules.POWER)):
        for each in status.modifiers:
            if each.kind == kind:
                step.add(group, int(each.value), each.source, rule)
    for each, reason in idle(position, piece, "power"):
        step.skip(each.source, reason, int(each.value), rules.CONDITION)
    return step.total
