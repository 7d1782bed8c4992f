"""Ways to array a side, and which of them fight no better than one that takes no more plays."""

from collections import Counter
from collections.abc import Hashable
from operator import ge

from referee.games.castles.engine.bonuses import Auras
from referee.games.castles.engine.position import Player, Position
from referee.games.castles.schema.cards import STATS

Figures = tuple[int, ...]
Powers = Counter[Hashable]


class Arrays:
    """Only for sides whose powers are all for the good, and whose supports the enemy leaves alone."""

    def __init__(self) -> None:
        self._kept: dict[Hashable, list[tuple[Figures, Powers]]] = {}

    def is_outdone(self, position: Position, own: Player, rest: Hashable, magic: int) -> bool:
        """Whether one met earlier, with the same `rest`, is as good in every way. If not, it is kept."""
        champion = own.champion
        figures = (magic, sum(unit.left or 0 for unit in own.army()), *_champion_figures(position, own))
        powers: Powers = Counter(
            (id(power), holder in own.units)
            for holder in own.fielded()
            for power in holder.lasting
            if power.reach not in ("champion", "self")
        )
        kind = champion and (champion.card.faction, champion.card.attack is None, champion.left is None)
        rivals = self._kept.setdefault((rest, kind, own.castle.likeness(), own.enemy.key()), [])
        for theirs, their_powers in rivals:
            if all(map(ge, theirs, figures)) and their_powers >= powers:
                return True
        rivals.append((figures, powers))
        return False


def _champion_figures(position: Position, own: Player) -> Figures:
    if (champion := own.champion) is None:
        return ()
    printed = (champion.card.attack, champion.card.defence, champion.left)
    return tuple(
        (figure or 0)
        + sum(each.amount for each in Auras(position, stat).on(own, champion) if not each.obstacle)
        for stat, figure in zip(STATS, printed, strict=True)
    )
