"""Is there an order of equipping in which every card's requirements are met?"""

from collections import Counter

from referee.core import limits
from referee.core.errors import BoardError
from referee.core.names import listed
from referee.games.karacterz.engine.piles.cards import Item
from referee.games.karacterz.engine.position import Player, Table
from referee.games.karacterz.engine.powers.conditions import has_any
from referee.games.karacterz.schema.keywords import STATS, figures_text


def unequippable(table: Table, player: Player) -> list[tuple[Item, str]]:
    """The cards that the best order leaves out, each with what it lacks."""
    waiting = [*player.build.equipped, *player.build.wild]
    if not any(item.card.needs for item in waiting):
        return []
    return _Search(table, player).leftover({}, waiting)


class _Search:
    """A card that lowers no stat never hurts, so it goes on as soon as it can. Only the others branch."""

    def __init__(self, table: Table, player: Player) -> None:
        self.table, self.player = table, player
        self.tries = 0

    def leftover(self, worn: dict[Item, None], waiting: list[Item]) -> list[tuple[Item, str]]:
        player = self.player
        stats = Counter(player.build.stated)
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
        if item not in self.player.build.wild:
            for bonus, amount in self.player.build.printed_bonuses(item).items():
                stats[bonus] += amount

    def _lacks(self, item: Item, worn: dict[Item, None], stats: Counter[str]) -> str | None:
        """None if the card can go on now. Empty if it only waits for its carrier."""
        player, needs = self.player, item.card.needs
        if item in player.build.carrier and player.build.carrier[item] not in worn:
            return ""
        slot = player.build.slot_of(item) if needs else None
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
                    lacks.append(f"needs {figures} from other cards; {player.name} has {has}")
        if needs.any_card or needs.bladed:
            in_use = [each for each in worn if each not in player.build.wild]
            if needs.any_card and not has_any(self.table, in_use, needs.any_card, item):
                lacks.append(f"needs {listed(needs.any_card, 'or')} equipped before it")
            if needs.bladed and not any(each.card.bladed for each in in_use):
                lacks.append("needs a bladed weapon in use")
        return ". It also ".join(lacks) or None
