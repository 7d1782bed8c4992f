"""What equipment, supports, castles and mystics add to a card's figures."""

from collections.abc import Iterator
from typing import NamedTuple, get_args

from referee.core.names import fold
from referee.games.castles.engine.pieces import Piece
from referee.games.castles.engine.position import Player, Position
from referee.games.castles.schema.cards import Power, Reach, Stat

Place = tuple[str, str] | Piece
"""A player's name with "castle", "champion" or "supports"; or one card, for a power on itself."""

_PLACES = {reach: (reach.startswith("enemy-"), reach.removeprefix("enemy-")) for reach in get_args(Reach)}
_PLACES[None] = (False, "champion")


class Bonus(NamedTuple):
    source: str
    amount: int
    obstacle: str
    """Why it does not count. Empty if it does."""
    power: Power
    holder: Piece | None = None


def place_reached(player: Player, holder: Piece, power: Power) -> Place:
    """Where a power of one of `player`'s cards takes hold, if it needs no choice."""
    is_enemy, where = _PLACES[power.to]
    if where == "self":
        return holder if holder.kind in ("unit", "castle") else (player.name, "champion")
    return player.enemy.name if is_enemy else player.name, where


def place_of(player: Player, piece: Piece) -> Place:
    """Where a castle or a unit stands."""
    if piece is player.castle:
        return player.name, "castle"
    return player.name, "champion" if piece is player.champion else "supports"


def wrong_faction(piece: Piece, power: Power, source: str) -> str:
    """Why a power passes `piece` by, if it does."""
    if power.faction and not piece.card.faction:
        raise piece.lacks("faction", f"{source} reaches {piece.label} only by faction", power.faction)
    if power.faction and fold(power.faction) != fold(piece.card.faction):
        return f"only for {power.faction}"
    return ""


class Auras:
    """The lasting bonuses to one figure, by the place that they reach. Good until the field changes."""

    def __init__(self, position: Position, stat: Stat) -> None:
        self.stat = stat
        self.by_place: dict[Place, list[tuple[Player, Piece, Power, bool]]] = {}
        """Each power with its card, and whether that card is a support."""
        self.has_penalty = False
        self._found: dict[tuple[Place, str], tuple[list[Bonus], int]] = {}
        for player in position.players.values():
            supports = set(player.units)
            for holder in player.fielded():
                for power in holder.lasting:
                    if amount := getattr(power, stat):
                        self.has_penalty |= amount < 0
                        aura = (player, holder, power, holder in supports)
                        self.by_place.setdefault(place_reached(player, holder, power), []).append(aura)

    def on(self, player: Player, piece: Piece) -> Iterator[Bonus]:
        yield from self._at(piece, piece)
        yield from self._at(place_of(player, piece), piece)
        for source, power in piece.boosts:
            if amount := getattr(power, self.stat):
                yield Bonus(source, amount, "", power)

    def _at(self, place: Place, piece: Piece) -> Iterator[Bonus]:
        for player, holder, power, is_support in self.by_place.get(place, ()):
            source = player.title(holder) if power.to and power.to.startswith("enemy") else holder.label
            if power.when == "support" and not is_support:
                obstacle = "works only from a unit zone"
            elif power.when == "champion" and is_support:
                obstacle = "works only from the champion zone"
            else:
                obstacle = wrong_faction(piece, power, source)
            yield Bonus(source, getattr(power, self.stat), obstacle, power, holder)

    def health(self, player: Player, piece: Piece) -> int | None:
        """Health with bonuses, below zero after an overkill. None if the board does not give it."""
        if piece.left is None or not self.by_place:
            return piece.left
        return piece.left + self._counted(piece, piece)[1] + self._counted(place_of(player, piece), piece)[1]

    def counted(self, player: Player, piece: Piece) -> list[Bonus]:
        """The lasting bonuses that count for a card."""
        return self._counted(piece, piece)[0] + self._counted(place_of(player, piece), piece)[0]

    def _counted(self, place: Place, piece: Piece) -> tuple[list[Bonus], int]:
        """Cards of one faction in one place share their bonuses, so those are found and added up once."""
        if place not in self.by_place:
            return [], 0
        key = (place, piece.card.faction)
        if key not in self._found:
            bonuses = [bonus for bonus in self._at(place, piece) if not bonus.obstacle]
            self._found[key] = bonuses, sum(bonus.amount for bonus in bonuses)
        return self._found[key]
