"""The search for the best fighter: take one group of the pool after another, by branch and bound.

The bound is the engine's own figure for a fighter that no rule allows: besides the cards taken, it has every
power of the groups still open, the most of each bonus that each could give, and no power's penalty. Where a
card or a bonus might do harm in another way, that is no bound, and every fighter is tried.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import inf
from typing import NamedTuple

from referee.core.errors import BoardError, Missing
from referee.games.karacterz.engine.piles.cards import Item, Name
from referee.games.karacterz.schema.cards import Card, Carries, fits
from referee.games.karacterz.schema.keywords import STATS
from referee.games.karacterz.tools.pool import (
    HELD,
    HIDDEN,
    Group,
    Offer,
    Option,
    Piece,
    attachments,
    before_swap,
    swaps,
)
from referee.games.karacterz.tools.shortcuts import have_penalties, sways_answers
from referee.games.karacterz.tools.trial import Copies, Trial, Worth

_TELLING = (HELD, "class")
"""The groups in which listed fighters differ."""
_NO_LIMIT = Worth(inf, True, inf)
_BLANK_CORE = Card.model_construct(name="Core", kind="core")


class Bounds(NamedTuple):
    hold: bool
    """Whether more cards and bonuses, with no penalties, can never make the play deal less."""
    wait_for_timing: bool
    """Whether they hold only once it is settled which attacks are blocked, since that can pay."""


class Made(NamedTuple):
    worth: Worth
    pieces: Option
    attached: dict[Item, Item]
    copies: Copies


@dataclass(eq=False)
class _Node:
    pieces: Option
    level: int
    """How many groups have been settled."""
    telling: Counter[str]
    bound: Worth = _NO_LIMIT
    children: "list[_Node] | None" = None
    made: Made | None = None
    """Once every group is settled: the fighter, if it is legal."""


class Fighters:
    def __init__(
        self, trial: Trial, groups: list[Group], pool: Sequence[str], named: Sequence[str], bounds: Bounds
    ) -> None:
        """The play needs the `named` cards."""
        self.trial, (self.is_bounded, self.waits_for_timing) = trial, bounds
        self.pool, self.named = Counter(pool), Counter(named)
        needs = (piece.card.needs for group in groups for piece in group.pieces)
        self.deck_limits = [each.drew_only for each in needs if each and each.drew_only]
        self.deck_limits += [trial.drew_from] if trial.drew_from is not None else []
        cards = (piece.card for group in groups for piece in group.pieces)
        self.more_is_better = self.is_bounded and not have_penalties(cards, even_fixed=False)
        harmless = [
            group for group in groups if self.more_is_better and all(map(self._is_harmless, group.pieces))
        ]
        self.groups = [group for group in groups if group not in harmless]
        taken = [piece for group in harmless for piece in group.pieces]
        if not any(group.name == "core" for group in groups):
            taken.append(Piece(Item(_BLANK_CORE, Name(), ())))  # Only a fighter with a Core is judged whole.
        self.root = _Node(tuple(taken), 0, Counter())
        self.told_at = max((n for n, group in enumerate(self.groups, 1) if group.name in _TELLING), default=0)
        self.best: Made | None = None
        """The best so far in the search under way."""
        self._listed: list[Counter[str]] = []
        self._best_telling: Counter[str] = Counter()

    def in_order(self) -> Iterator[Made]:
        """Each is the best that holds a card, or has a Class, that none before it matches."""
        while True:
            self.best = None
            self._search(self.root)
            if self.best is None:
                return
            self._listed.append(self._best_telling)
            yield self.best

    def _is_harmless(self, piece: Piece) -> bool:
        """Whether any fighter is as legal, and at least as good, with it."""
        card = piece.card
        is_plain = not (card.needs or card.hideable or card.options or card.carries or piece.choice)
        lowers = have_penalties([card]) or any(amount < 0 for amount in piece.bonuses.values())
        may_harm = lowers or self._strays(piece) or (self.waits_for_timing and sways_answers(card))
        return card.kind == "stat" and card.hands is None and is_plain and not may_harm

    def _strays(self, piece: Piece) -> bool:
        decks = piece.card.deck
        return decks is not None and any(set(limit).isdisjoint(decks) for limit in self.deck_limits)

    def _search(self, node: _Node) -> None:
        if node.level == self.told_at and any(node.telling <= each for each in self._listed):
            return
        if node.children is None and node.level == len(self.groups):
            node.made, node.children = self._made(node.pieces), []
        elif node.children is None:
            node.children = sorted(
                self._children(node), key=lambda child: (child.bound, len(child.pieces)), reverse=True
            )
        if node.made and (self.best is None or node.made.worth > self.best.worth):
            self.best, self._best_telling = node.made, node.telling
        for child in node.children:
            if self.is_bounded and self.best and child.bound <= self.best.worth:
                return
            self._search(child)

    def _made(self, pieces: Option) -> Made | None:
        trial, built = self.trial, before_swap(pieces)
        for attached in attachments(pieces, self._may_need_a_carrier):
            try:
                build = trial.build(pieces, attached)
                if not trial.is_legal(trial.build(built, attached, in_phase_1=True)):
                    continue
                if built != pieces and not trial.is_legal(build):
                    continue
                found = trial.best_worth(build, built == pieces)
            except BoardError as error:
                trial.error = trial.error or error
                continue
            return found and Made(found[0], pieces, attached, found[1])
        return None

    def _may_need_a_carrier(self, piece: Piece) -> bool:
        return (
            piece.card.kind != "stat"
            or bool(piece.card.needs)
            or self._strays(piece)
            or not self.more_is_better
        )

    def _slots(self, pieces: Option, level: int) -> list[Carries]:
        later = (slot for group in self.groups[level:] for slot in group.slots)
        return [*(slot for piece in pieces for slot in piece.slots), *later]

    def _children(self, node: _Node) -> Iterator[_Node]:
        group, level = self.groups[node.level], node.level + 1
        left = self.pool - Counter(piece.key for piece in node.pieces)
        for option in self._options(group, node.pieces, self._slots(node.pieces, node.level)):
            pieces = (*node.pieces, *option)
            if all(left[piece.key] and _has_its_weapon(piece, pieces) for piece in option) and (
                bound := self._bound(pieces, level)
            ):
                told = Counter(
                    piece.key for piece in option if group.name in _TELLING and not piece.is_hidden
                )
                yield _Node(pieces, level, node.telling + told, bound)

    def _options(self, group: Group, taken: Option, slots: list[Carries]) -> Iterator[Option]:
        if group.name == HIDDEN and any(piece.is_hidden for piece in taken):
            yield ()
            return
        for option in group.offer(slots, self.trial.fit_together).options:
            yield option
            if group.name == HELD:
                left = self.pool - Counter(piece.key for piece in option)
                spare = {(each.key, each.item.option): each for each in group.pieces if left[each.key]}
                swapped = swaps(option, spare.values())
                yield from (each for each in swapped if self.trial.fit_together(before_swap(each)))

    def _bound(self, taken: Option, level: int) -> Worth | None:
        """None where no fighter with these cards is legal."""
        trial, slots = self.trial, self._slots(taken, level)
        if self.deck_limits and self._breaks_a_deck_limit(taken, slots):
            return None
        is_as_built = not any(piece.gave_way_to for piece in taken)
        groups = (group for group in self.groups[level:] if is_as_built or group.name != HIDDEN)
        offers = [group.offer(slots, trial.fit_together) for group in groups]
        used = Counter(piece.key for piece in taken)
        open_ = [
            piece for offer in offers for piece in offer.pieces if used[piece.key] < self.pool[piece.key]
        ]
        if self.named and self.named - used - Counter(piece.key for piece in open_):
            return None
        pieces = [piece.excused if _may_be_excused(piece, slots) else piece.at_best for piece in taken]
        pieces += sorted((each.powers_only for each in open_), key=lambda each: each.card.kind != "weapon")
        most = _most(offers, open_, taken)
        build = trial.build(pieces, more=most)
        try:
            if not trial.meets_needs(build if is_as_built else trial.build(before_swap(pieces), more=most)):
                return None
            if self.waits_for_timing and _may_sway(taken, open_):
                return _NO_LIMIT
            return trial.worth(build, is_as_built) or (None if self.is_bounded else Worth(0, False, 0))
        except BoardError as error:
            if self.is_bounded and self._is_too_weak_to_know(error):
                trial.error = trial.error or error
                return None
            return _NO_LIMIT

    def _is_too_weak_to_know(self, error: BoardError) -> bool:
        """A card's figures may be known only from some total up, and no fighter has more than the bound."""
        is_unknown = isinstance(error, Missing) and error.is_unknown_card
        entry = self.trial.table.cards.peek(str(error.key[1])) if is_unknown else None
        known_if = entry.card.known_if if entry else None
        return known_if is not None and known_if.model_fields_set == {"at_least"}

    def _breaks_a_deck_limit(self, taken: Option, slots: list[Carries]) -> bool:
        if self.trial.drew_from is None and not any(p.card.needs and p.card.needs.drew_only for p in taken):
            return False
        in_the_open = [
            piece.excused if _may_be_excused(piece, [slot for slot in slots if slot.skips_needs]) else piece
            for piece in taken
            if not (piece.card.deck and any(fits(piece.card, slot) is not False for slot in slots))
        ]
        return bool(self.trial.decks_foul(self.trial.build(in_the_open)))


def _may_sway(taken: Option, open_: list[Piece]) -> bool:
    """Whether the choices to come can still change which attacks are blocked."""
    return any(piece.counts and sways_answers(piece.card) for piece in open_) or any(
        piece.counts and sways_answers(piece.card, even_fixed=False) for piece in taken
    )


def _has_its_weapon(piece: Piece, pieces: Option) -> bool:
    stat, weapon = piece.choice or ("", None)
    return not weapon or any(each.item.name == weapon and stat in each.bonuses for each in pieces)


def _may_be_excused(piece: Piece, slots: list[Carries]) -> bool:
    lenient = (slot for slot in slots if slot.skips_needs or slot.skips_stats)
    return bool(piece.card.needs) and any(fits(piece.card, slot) is not False for slot in lenient)


def _most(offers: list[Offer], open_: list[Piece], taken: Option) -> Counter[str]:
    most: Counter[str] = Counter()
    for offer in offers:
        most.update(offer.most)
    for piece in open_:
        for power in piece.card.all_powers:
            if power.convert:
                held = (each.bonuses for each in taken if each.card.kind == "weapon")
                others = (each.get(stat, 0) for each in held for stat in STATS if stat != power.convert)
                most[power.convert] += max([0, *others])
    return most
