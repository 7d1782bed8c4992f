"""Finding cards on the field, wounding them, and taking them off it."""

from collections.abc import Iterable

from referee.core.engine.ledger import Step
from referee.core.errors import BoardError, Key, Missing
from referee.core.names import fold, listed, unknown
from referee.games.castles import rules
from referee.games.castles.engine.bonuses import Auras, Bonus
from referee.games.castles.engine.pieces import CASTLE, CHAMPION, SUPPORT, Piece
from referee.games.castles.engine.position import Player, Table, check_size

_BONUSES_NAMED = 8


def matching(player: Player, name: str) -> list[Piece]:
    """The fielded cards of `player` that `name` could mean."""
    folded = fold(name)
    if folded == CASTLE:
        return [player.castle]
    if folded == CHAMPION:
        return [player.champion] if player.champion else []
    fielded = player.fielded()
    by_id = [piece for piece in fielded if piece.id and fold(piece.id) == folded]
    return by_id or [piece for piece in fielded if folded in piece.names]


def name_of(player: Player, piece: Piece) -> str:
    """A name by which `matching` finds a fielded card."""
    if piece is player.castle or piece is player.champion:
        return CASTLE if piece is player.castle else CHAMPION
    return piece.label


def the_one(player: Player, found: list[Piece], at: Key, placed: bool = False) -> Piece:
    """One of several namesakes, if it makes no difference which. With `placed`, their zones make one."""
    first = found[0]
    for other in found[1:]:
        apart = player.champion in found or (
            placed and (other.zone, other.moved) != (first.zone, first.moved)
        )
        if apart or other.likeness() != first.likeness():
            message = f"{player.name} has more than one {first.name}, and they differ"
            names = [name_of(player, piece) for piece in found]
            if len(set(names)) < len(names):
                raise BoardError(at, f"{message}. Give each an `id`")
            raise Missing(at, message, options=names)
    return first


def unlike(pieces: Iterable[Piece]) -> list[Piece]:
    """One of each set of pieces that no fight tells apart."""
    first: dict[object, Piece] = {}
    for piece in pieces:
        first.setdefault(piece.likeness(), piece)
    return list(first.values())


def check_name(table: Table, name: str, at: Key, words: Iterable[str] = ()) -> None:
    """Refuse a name that is nobody's card: it is a slip of the keyboard, not a foul."""
    if fold(name) in (CASTLE, CHAMPION, *words):
        return
    players = table.position.players.values()
    pieces = (piece for player in players for piece in (player.castle, *player.cards()))
    if not any(piece.answers_to(name) for piece in pieces) and not table.cards.find(name):
        known = [piece.label for each in players for piece in each.fielded() if piece.id or piece.card.name]
        raise BoardError(at, unknown("name", name, [*known, CASTLE, CHAMPION, *words]))


def known_health(healths: Auras, player: Player, piece: Piece, why: str) -> int:
    found = healths.health(player, piece)
    if found is not None:
        return found
    if piece is player.castle and not piece.key:
        message = f"{player.title(piece)} {why}, so its figures are needed"
        raise Missing(piece.at, message, "figures", example={"defence": 2, "health": 20})
    raise piece.lacks("health", f"{player.title(piece)} {why}")


def exercise(table: Table, bonus: Bonus) -> None:
    table.ledger.exercise(bonus.power)
    if bonus.holder:
        table.ledger.exercise(bonus.holder.card)


def wound(table: Table, healths: Auras, player: Player, piece: Piece, step: Step) -> int:
    """Take a step's total off a card's health. Returns the health that it had."""
    damage = step.total
    if player.damage is not None:
        player.damage += damage
    if piece.survives:
        step.note("its health is not given, so it is taken to survive", inferred=True)
        return damage
    before = max(0, known_health(healths, player, piece, f"takes {damage} damage"))
    assert piece.left is not None
    piece.left -= damage
    table.ledger.exercise(piece.card)
    counted = healths.counted(player, piece)
    for bonus in counted:
        exercise(table, bonus)
    parts = [f"{bonus.source} {bonus.amount:+}" for bonus in counted[:_BONUSES_NAMED]]
    if rest := counted[_BONUSES_NAMED:]:
        parts.append(f"{len(rest)} more {sum(bonus.amount for bonus in rest):+}")
    bonuses = f" (with {', '.join(parts)})" if parts else ""
    step.note(f"health {before}{bonuses} → {max(0, before - damage)}")
    return before


def vacate(player: Player, step: Step, reading: str = "destroyed") -> None:
    """Empty the champion zone. `reading` says what becomes of the equipment."""
    champion, player.champion = player.champion, None
    if not (champion and player.equipment):
        return
    step.note(f"equipment {reading}: {listed(piece.label for piece in player.equipment)}")
    if reading == "follows":
        champion.carried, player.equipment = tuple(player.equipment), []
    elif reading == "destroyed":
        for piece in list(player.equipment):
            remove(player, piece, step)


def remove(
    player: Player, piece: Piece, step: Step, void: bool = False, equipment: str = "destroyed"
) -> None:
    """Take a card off the field. One with no name is known from then on by what it was."""
    if void:
        player.voidweb += (piece,)
    else:
        player.sepulchre += (piece,)
    player.sepulchre, piece.carried = player.sepulchre + piece.carried, ()
    check_size(max(len(player.sepulchre), len(player.voidweb)), piece.at)
    if not piece.card.name:
        piece.id = piece.id or (CHAMPION if piece is player.champion else piece.label)
    if piece is player.champion:
        vacate(player, step, equipment)
    elif piece in player.units:
        player.units.remove(piece)
        piece.zone = SUPPORT
    else:
        player.equipment.remove(piece)


def bury(table: Table, phase: str, healths: Auras | None = None) -> Auras:
    """Remove all slain units together, then any that lived only by their bonuses. Returns what is left."""
    while True:
        healths = healths or Auras(table.position, "health")
        slain = [
            (player, unit)
            for player in table.position.players.values()
            for unit in player.army()
            if unit.left is not None
            and (healths.has_penalty or unit.left <= 0)
            and (healths.health(player, unit) or 0) <= 0
        ]
        if not slain:
            return healths
        for player, unit in slain:
            remove(player, unit, table.ledger.step(phase, "", f"{player.title(unit)} is slain", rules.SLAIN))
        healths = None


def fallen(table: Table, healths: Auras) -> dict[Player, int]:
    """The players whose castles have no health, each with the damage beyond it."""
    castles = {player: healths.health(player, player.castle) for player in table.position.players.values()}
    return {player: -left for player, left in castles.items() if left is not None and left <= 0}


def decide(table: Table, phase: str, healths: Auras) -> None:
    """End the game if a castle has fallen."""
    position, beyond = table.position, fallen(table, healths)
    if not beyond:
        return
    winners = [player.enemy for player in beyond]
    title = f"{winners[0].enemy.name}'s castle has fallen"
    if len(winners) == 2:
        title = "Both castles have fallen"
        reading = table.readings[rules.BOTH_FALL]
        if reading == "attacker":
            if position.attacker is None:
                position.stage = "tiebreak"
                return
            winners = [position.players[position.attacker]]
        elif reading == "overkill":
            winners = [player for player in winners if beyond[player.enemy] == max(beyond.values())]
    position.winners = tuple(sorted(player.name for player in winners))
    table.ledger.step(phase, "", title, rules.VICTORY)
