"""Is there an order of equipping in which every card's requirements are met?"""

from collections import Counter

from referee.core import limits
from referee.core.errors import BoardError
from referee.core.names import listed
from referee.games.karacterz.conditions import has_any
from referee.games.karacterz.schema.cards import Carries, fits
from referee.games.karacterz.schema.terms import STATS, figures_text
from referee.games.karacterz.state import Fight, Fighter, Item
from referee.games.karacterz.totals import printed_bonuses


def slot_of(fighter: Fighter, item: Item) -> Carries | None:
    """The terms on which an attached card is carried."""
    carrier = fighter.carrier.get(item)
    slots = carrier.card.carries or () if carrier else ()
    return next((slot for slot in slots if fits(item.card, slot) is not False), None)


def unequippable(fight: Fight, fighter: Fighter) -> list[tuple[Item, str]]:
    """The cards that the best order leaves out, each with what it lacks."""
    waiting = fighter.equipped + fighter.wild
    if not any(item.card.needs for item in waiting):
        return []
    return _Search(fight, fighter).leftover({}, waiting)


class _Search:
    """A card that lowers no stat never hurts, so it goes on as soon as it can. Only the others branch."""

    def __init__(self, fight: Fight, fighter: Fighter) -> None:
        self.fight, self.fighter = fight, fighter
        self.tries = 0

    def leftover(self, worn: dict[Item, None], waiting: list[Item]) -> list[tuple[Item, str]]:
        fighter = self.fighter
        stats = Counter(fighter.bonuses)
        for item in worn:
            self._count(item, stats)
        while True:
            still, ready = [], []
            for item in waiting:
                if self._lacks(item, worn, stats) is not None:
                    still.append(item)
                elif any(
                    amount < 0 and bonus in STATS for bonus, amount in (item.card.bonuses or {}).items()
                ):
                    still.append(item)
                    ready.append(item)
                else:
                    worn[item] = None
                    self._count(item, stats)
            if len(still) == len(waiting) or not still:
                break
            waiting = still
        if not ready or not any(item.card.needs for item in still):
            return [(item, lacks) for item in still if (lacks := self._lacks(item, worn, stats))]
        return self._branch(worn, still, ready)

    def _branch(
        self, worn: dict[Item, None], waiting: list[Item], ready: list[Item]
    ) -> list[tuple[Item, str]]:
        results = []
        for item in {
            (each.name, id(each.card)): each for each in sorted(ready, key=lambda i: i.name)
        }.values():
            self.tries += 1
            if self.tries > limits.TRIGGER_CHAIN:
                raise BoardError(
                    item.at, "too many equipped cards lower a stat to try every order of equipping"
                )
            results.append(self.leftover(worn | {item: None}, [each for each in waiting if each is not item]))
            if not results[-1]:
                break
        return min(results, key=len)

    def _count(self, item: Item, stats: Counter[str]) -> None:
        if item not in self.fighter.wild:
            for bonus, amount in printed_bonuses(self.fighter, item).items():
                stats[bonus] += amount

    def _lacks(self, item: Item, worn: dict[Item, None], stats: Counter[str]) -> str | None:
        """None if the card can go on now. Empty if it only waits for its carrier."""
        fighter, needs = self.fighter, item.card.needs
        if item in fighter.carrier and fighter.carrier[item] not in worn:
            return ""
        slot = slot_of(fighter, item) if needs else None
        if needs is None or (slot and slot.skips_needs):
            return None
        lacks = []
        if not (slot and slot.skips_stats):
            short = {stat: least for stat, least in (needs.stats or {}).items() if stats[stat] < least}
            either = needs.any_stat or {}
            if any(stats[stat] >= least for stat, least in either.items()):
                either = {}
            for wanted, joiner in ((short, "and"), (either, "or")):
                if wanted:
                    figures = figures_text(wanted, joiner)
                    has = listed(str(stats[stat]) for stat in wanted)
                    lacks.append(f"needs {figures} from other cards; {fighter.name} has {has}")
        if needs.any_card or needs.bladed:
            in_use = [each for each in worn if each not in fighter.wild]
            if needs.any_card and not has_any(self.fight, in_use, needs.any_card, item):
                lacks.append(f"needs {listed(needs.any_card, 'or')} equipped before it")
            if needs.bladed and not any(each.card.bladed for each in in_use):
                lacks.append("needs a bladed weapon in use")
        return ". It also ".join(lacks) or None
