"""The deck rules."""

from collections import Counter
from collections.abc import Callable

from referee.core.engine.ledger import Ledger
from referee.core.files.decklist import DeckList
from referee.core.files.library import Library
from referee.core.names import fold, listed, plural
from referee.core.rules import Readings, Rule
from referee.games.fusion_world import rules
from referee.games.fusion_world.schema.cards import FusionCard
from referee.games.fusion_world.tools.decklist import listings

FEWEST, MOST = 50, 60
COPIES = 4
SUPER_COMBOS = 4
DRAGON_BALLS = 7


def judge(deck: DeckList, cards: Library[FusionCard], readings: Readings) -> Ledger:
    return _Deck(deck, cards, readings).judge()


def main_deck(deck: DeckList, cards: Library[FusionCard], readings: Readings) -> Counter[str]:
    """The copies of each number, without the Leader."""
    judged = _Deck(deck, cards, readings)
    judged.judge()
    return judged.main


def _dragon_ball(card: FusionCard) -> bool:
    return "dragon-ball" in card.keywords or fold("Dragon Ball") in map(fold, card.traits)


class _Deck:
    def __init__(self, deck: DeckList, cards: Library[FusionCard], readings: Readings) -> None:
        self.readings, self.ledger = readings, Ledger()
        found, self.notes = listings(deck, cards)
        self.counts = Counter[str]()
        self.marked: set[str] = set()
        for number, copies, leader in found:
            self.counts[number] += copies
            if leader:
                self.marked.add(number)
        self.known = {number: entry.card for number in self.counts if (entry := cards.find(number))}
        self.unknown = [number for number in self.counts if number not in self.known]
        unnumbered = (entry.card for entry in cards.entries() if not entry.shipped_set)
        self.lists = [card for card in unnumbered if card.kind == "list"]

    def judge(self) -> Ledger:
        leader = self._leader()
        size = self._size(leader)
        self._colors(leader)
        self._copies()
        self._total(
            rules.DECK_SUPER_COMBO, "Super Combo", SUPER_COMBOS, lambda c: "super-combo" in c.keywords
        )
        self._total(rules.DECK_DRAGON_BALL, "Dragon Ball", DRAGON_BALLS, _dragon_ball)
        self._bans()
        summary = f"The deck is legal: {size} cards and a Leader."
        if self.unknown:
            for number in self.unknown:
                self.ledger.unchecked(rules.DECK_COLOR, "cards", number)
            summary = (
                f"No foul found in {size} cards and a Leader, but "
                f"{plural(len(self.unknown), 'card number')} could not be checked in full."
            )
        named = {"leader": leader} if leader else {}
        self.ledger.close({"cards": size, **named, "unknown": sorted(self.unknown)}, summary)
        return self.ledger

    def _foul(self, rule: Rule, message: str) -> None:
        self.ledger.foul(rule, "", message)

    def _name(self, number: str) -> str:
        name = self.known[number].name if number in self.known else number
        return number if name == number else f"{number} {name}"

    def _leader(self) -> str:
        """The Leader's number, if the list shows which it is. Takes every Leader out of the count."""
        leaders = Counter[str]()
        for number, copies in self.counts.items():
            card = self.known.get(number)
            if card.kind == "leader" if card else number in self.marked:
                leaders[number] = copies
            elif number in self.marked:
                self._foul(rules.DECK_LEADER, f"{self._name(number)} is not a Leader")
        self.main = self.counts - leaders
        singles = [number for number in self.unknown if self.counts[number] == 1]
        self.hidden_leader = not leaders and bool(singles)
        if self.hidden_leader:
            for number in singles:
                self.ledger.unchecked(rules.DECK_LEADER, "cards", number)
        elif leaders.total() != 1:
            which = f": {listed(map(self._name, leaders))}" if leaders else ""
            self._foul(rules.DECK_LEADER, f"the list has {leaders.total() or 'no'} Leaders{which}")
        return next(iter(leaders)) if len(leaders) == 1 else ""

    def _size(self, leader: str) -> int:
        title = f"Leader {self._name(leader)}" if leader else "Size"
        step = self.ledger.step("deck", "", title, rules.DECK_SIZE, label="Cards")
        groups = {"battle": "Battle Cards", "extra": "Extras"}
        lines = [
            (groups.get(self.known[number].kind, "Others") if number in self.known else "Not known", number)
            for number in self.main
        ]
        for group, number in sorted(lines):
            step.add(group, self.main[number], number)
        if self.hidden_leader:
            step.add("Leader", -1, "one of the single cards", reason="taken to be the Leader")
        for note in self.notes:
            step.note(note)
        if not FEWEST <= step.total <= MOST:
            self._foul(rules.DECK_SIZE, f"the deck has {step.total} cards, not {FEWEST} to {MOST}")
        return step.total

    def _colors(self, leader: str) -> None:
        if leader in self.known and "every-color" in self.known[leader].keywords:
            return
        colors = {number: card.color for number, card in self.known.items()}
        for number in (number for number, color in colors.items() if color is None):
            self.ledger.unchecked(rules.DECK_COLOR, "cards", number, "color")
        seen = {color for number in self.main if (color := colors.get(number))}
        if wanted := colors.get(leader):
            for number in self.main:
                if colors.get(number) not in (None, wanted):
                    self._foul(
                        rules.DECK_COLOR, f"{self._name(number)} is {colors[number]}, the Leader {wanted}"
                    )
        elif len(seen) > 1 and leader not in self.known:
            self._foul(rules.DECK_COLOR, f"the deck mixes {listed(sorted(seen))} cards")

    def _copies(self) -> None:
        free = {fold(number) for each in self.lists for number in each.unlimited}
        for number, copies in self.main.items():
            card = self.known.get(number)
            if copies <= COPIES or fold(number) in free or (card and "unlimited" in card.keywords):
                continue
            if not (card and _dragon_ball(card) and self.readings[rules.DRAGON_BALL_COPIES] == "yes"):
                self._foul(rules.DECK_COPIES, f"the deck has {copies} of {self._name(number)}, over {COPIES}")

    def _total(self, rule: Rule, what: str, most: int, counts: Callable[[FusionCard], bool]) -> None:
        numbers = [number for number in self.main if number in self.known and counts(self.known[number])]
        if self.unknown:
            self.ledger.unchecked(rule, "cards")
        if numbers:
            step = self.ledger.step("deck", "", f"{what} cards", rule, label="In all")
            for number in numbers:
                step.add("Copies", self.main[number], self._name(number))
            if step.total > most:
                self._foul(rule, f"the deck has {step.total} {what} cards, over {most}")

    def _bans(self) -> None:
        for each in self.lists:
            if not (each.banned or each.limited):
                continue
            dated = f" as of {each.date}" if each.date else ""
            before = len(self.ledger.fouls)
            banned, limited = set(map(fold, each.banned)), set(map(fold, each.limited))
            for number, copies in self.counts.items():
                if fold(number) in banned:
                    self._foul(rules.BANNED, f"{self._name(number)} is banned{dated}")
                elif copies > 1 and fold(number) in limited:
                    self._foul(
                        rules.LIMITED, f"the deck has {copies} of {self._name(number)}, limited to 1{dated}"
                    )
            broken = len(self.ledger.fouls) - before
            self.ledger.step("deck", "", f"{each.name}{dated}", rules.BANNED).note(
                f"{plural(broken, 'card')} against it" if broken else "the deck keeps to it"
            )
