"""Finding cards on the field, wounding them, and taking them off it."""

from collections.abc import Iterable

from referee.core.engine.ledger import Step
from referee.core.errors import BoardError, Key
from referee.core.names import fold, listed, quoted, toml_key, unknown
from referee.games.castles import rules
from referee.games.castles.bonuses import auras, bonuses, health
from referee.games.castles.state import CASTLE, CHAMPION, SUPPORT, Match, Piece, Side


def matching(side: Side, name: str) -> list[Piece]:
    """The fielded cards of `side` that `name` could mean."""
    if fold(name) == CASTLE:
        return [side.castle]
    if fold(name) == CHAMPION:
        return [side.champion] if side.champion else []
    found = [piece for piece in side.fielded() if piece.answers_to(name)]
    return [piece for piece in found if piece.id and fold(piece.id) == fold(name)] or found


def the_one(side: Side, found: list[Piece], at: Key, placed: bool = False) -> Piece:
    """One of several namesakes, if it makes no difference which. With `placed`, their zones make one."""
    first = found[0]
    for other in found[1:]:
        moved = side.champion in found or (placed and other.zone != first.zone)
        if moved or other.likeness() != first.likeness():
            ids = listed((quoted(CHAMPION if each is side.champion else each.label) for each in found), "or")
            message = f"{side.name} has more than one {first.name}, and they differ. Write {ids}"
            raise BoardError(at, f"{message}, or give each an `id`")
    return first


def check_name(match: Match, name: str, at: Key, words: Iterable[str] = ()) -> None:
    """Refuse a name that is nobody's card: it is a slip of the keyboard, not a foul."""
    if fold(name) in (CASTLE, CHAMPION, *words):
        return
    pieces = [piece for side in match.sides for piece in (side.castle, *side.cards())]
    if not any(piece.answers_to(name) for piece in pieces) and not match.table.cards.find(name):
        known = [
            piece.label for side in match.sides for piece in side.fielded() if piece.id or piece.card.name
        ]
        raise BoardError(at, unknown("name", name, [*known, CASTLE, CHAMPION, *words]))


def known_health(match: Match, side: Side, piece: Piece, why: str) -> int:
    found = health(piece, auras(match, "health"))
    if found is not None:
        return found
    if piece is side.castle and match.board.players[side.name].castle is None:
        message = f"{side.title(piece)} {why}, so its figures are needed. Add to [{toml_key(*piece.at[:2])}]:"
        raise BoardError(piece.at, f"{message}\ncastle = {{ defence = NUMBER, health = NUMBER }}")
    raise piece.lacks("health", f"{side.title(piece)} {why}")


def wound(match: Match, side: Side, piece: Piece, step: Step) -> int:
    """Take a step's total off a card's health. Returns the damage beyond that health."""
    damage = step.total
    if not damage:
        return 0
    before = max(0, known_health(match, side, piece, f"takes {damage} damage"))
    assert piece.left is not None
    piece.left -= damage
    extra = [each for each in bonuses(piece, "health", auras(match, "health")) if not each.obstacle]
    parts = f" (with {', '.join(f'{each.source} {each.amount:+}' for each in extra)})" if extra else ""
    step.note(f"health {before}{parts} → {max(0, before - damage)}")
    return max(0, damage - before)


def strip(side: Side, step: Step) -> None:
    """Empty the champion zone, which destroys the equipment."""
    side.champion = None
    if side.equipment:
        step.note(f"equipment destroyed: {listed(piece.label for piece in side.equipment)}")
    for piece in list(side.equipment):
        remove(side, piece, side.sepulchre, step)


def remove(side: Side, piece: Piece, pile: list[Piece], step: Step) -> None:
    """Take a card off the field. One with no name is known from then on by what it was."""
    side.put(pile, piece)
    if not piece.card.name:
        piece.id = piece.id or (CHAMPION if piece is side.champion else piece.label)
    if piece is side.champion:
        strip(side, step)
    elif piece in side.units:
        side.units.remove(piece)
        piece.zone = SUPPORT
    else:
        side.equipment.remove(piece)


def bury(match: Match, phase: str) -> None:
    """Remove all slain units together, and then any that lived only by their bonuses."""
    while True:
        lasting = auras(match, "health")
        sapped = any(aura.power.health < 0 for aura in lasting)
        slain = [
            (side, unit)
            for side in match.sides
            for unit in side.army()
            if unit.left is not None and (sapped or unit.left <= 0) and (health(unit, lasting) or 0) <= 0
        ]
        if not slain:
            return
        for side, unit in slain:
            step = match.ledger.step(phase, "", f"{side.title(unit)} is slain", rules.SLAIN)
            remove(side, unit, side.sepulchre, step)


def fallen(match: Match) -> dict[Side, int]:
    """The sides whose castles have no health, each with the damage beyond it."""
    lasting = auras(match, "health")
    castles = {side: health(side.castle, lasting) for side in match.sides}
    return {side: -left for side, left in castles.items() if left is not None and left <= 0}


def decide(match: Match, phase: str) -> None:
    """End the game if a castle has fallen."""
    beyond = fallen(match)
    if not beyond:
        return
    winners = [side.enemy for side in beyond]
    title = f"{winners[0].enemy.name}'s castle has fallen"
    if len(winners) == 2:
        title = "Both castles have fallen"
        reading = match.table.readings[rules.BOTH_FALL]
        if reading == "attacker":
            winners = [match.attacker]
        elif reading == "overkill":
            winners = [side for side in winners if beyond[side.enemy] == max(beyond.values())]
    match.winners = sorted(side.name for side in winners)
    match.ledger.step(phase, "", title, rules.VICTORY)
