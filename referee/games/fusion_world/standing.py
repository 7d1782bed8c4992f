"""What holds all the time: permanent skills, the fall at 0 power, and defeat."""

from collections.abc import Iterator

from referee.core import limits
from referee.core.errors import BoardError
from referee.games.fusion_world import areas, figures, rules
from referee.games.fusion_world.conditions import count_cards, first, fits, misfit, pool, unmet, wrong_turn
from referee.games.fusion_world.schema.effects import Effect
from referee.games.fusion_world.schema.skills import Skill
from referee.games.fusion_world.state import Doubt, Mod, Objection, Piece, Seat, State

Grant = tuple[Piece, Mod, Objection]


def settle(state: State) -> None:
    """Bring the table up to date. Called after every change."""
    state.check_defeat()
    while True:
        cards = state.in_play
        _apply_permanents(state, cards)
        fallen = [piece for piece in cards if piece.kind == "battle" and _powerless(state, piece)]
        if not fallen:
            return
        for piece in fallen:
            title = f"{piece} has no power left"
            step = state.ledger.step(state.phase, piece.owner.name, title, rules.ZERO_POWER, label="Power")
            figures.write_power(state, piece, step)
            step.note("it goes to the Drop, which is no KO")
            write_lost_combos(state, piece)
        for piece in fallen:
            areas.move(state, piece, "drop")


def write_lost_combos(state: State, piece: Piece) -> None:
    """Say why a fighter's combos did not save it."""
    if state.battling(piece):
        for combo in piece.owner.areas["combo"].cards:
            reason = "combo power arrives only in the Damage Step"
            state.ledger.steps[-1].skip(str(combo), reason, combo.card.combo or 0, rules.POWER)


def _powerless(state: State, piece: Piece) -> bool:
    if not (piece.mods or piece.standing):
        return piece.card.power == 0
    return fits(figures.power(state, piece).outside(None, 0, "power"))


def _apply_permanents(state: State, cards: list[Piece]) -> None:
    """One permanent skill may switch on another, so start from none and repeat until nothing changes."""
    skills = [(piece, skill) for piece in cards for skill in permanents(piece, "battle")]
    fixed = _in_play(state, [each for each in skills if not each[1].reads_changes])
    dependent = [each for each in skills if each[1].reads_changes]
    grants: list[Grant] = []
    for _ in range(limits.TRIGGER_CHAIN):
        for piece in cards:
            piece.standing, piece.idle = [], []
        _record(fixed + grants)
        latest = _in_play(state, dependent)
        if latest == grants:
            return
        grants = latest
    raise BoardError(state.at, "the permanent skills in play switch each other on and off without end")


def _in_play(state: State, skills: list[tuple[Piece, Skill]]) -> list[Grant]:
    return [each for piece, skill in skills for each in granted(state, piece, skill) if each[0].in_play]


def permanents(piece: Piece, area: str) -> list[Skill]:
    return [skill for skill in piece.side.skills if "permanent" in skill.when and skill.works_from(area)]


def apply_out_of_play(state: State, piece: Piece) -> list[Grant]:
    """Work out what permanent skills do to a card in the hand or the Combo Area."""
    skills = [(piece, skill) for skill in permanents(piece, piece.area)]
    skills += [
        (source, skill)
        for source in state.in_play
        for skill in permanents(source, "battle")
        if any(effect.each and effect.each.area == piece.area for effect in skill.do)
    ]
    grants = [each for source, skill in skills for each in granted(state, source, skill) if each[0] is piece]
    piece.standing = []
    _record(grants)
    return grants


def _record(grants: list[Grant]) -> None:
    for piece, mod, objection in grants:
        if isinstance(objection, Doubt):
            piece.standing.append(mod._replace(doubt=objection))
        elif not objection:
            piece.standing.append(mod)
        elif mod.kind == "power":
            piece.idle.append((mod, objection))


def granted(state: State, source: Piece, skill: Skill) -> Iterator[Grant]:
    """Each change that a permanent skill would make, with what stands against it."""
    objection = wrong_turn(state, skill, source) or unmet(state, skill.conditions, source)
    for effect in skill.do:
        if effect.conditions:
            objection = first((objection, unmet(state, effect.conditions, source)))
        for piece, doubt in subjects(state, effect, source):
            for kind, value in amounts(state, effect, source):
                yield piece, Mod(kind, value, f"{source} (Permanent)"), first((objection, doubt))


def subjects(state: State, effect: Effect, source: Piece) -> list[tuple[Piece, Objection]]:
    """The cards that an effect reaches without a choice, each with any doubt that it does."""
    if effect.each:
        tested = [
            (each, misfit(state, each, effect.each, source)) for each in pool(effect.each, source.owner)
        ]
        return [(piece, doubt) for piece, doubt in tested if not doubt or isinstance(doubt, Doubt)]
    if seat := leader_seat(effect, source):
        return [(seat.leader, "")] if seat.leader else []
    if effect.on == "fighter":
        return [(state.battle.fighter(source.owner), "")] if state.battle else []
    return [(source, "")]


def leader_seat(effect: Effect, source: Piece) -> Seat | None:
    """The player on whose Leader an effect falls, if it does."""
    return {"leader": source.owner, "opposing-leader": source.owner.opponent}.get(effect.on or "")


def amounts(state: State, effect: Effect, source: Piece) -> list[tuple[str, int | str]]:
    if not effect.per:
        return effect.changes
    times = count_cards(state, effect.per, source).exact()
    return [(kind, effect.power * times if kind == "power" else value) for kind, value in effect.changes]
