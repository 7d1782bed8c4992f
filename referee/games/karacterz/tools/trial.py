"""Putting a fighter to the engine: is it legal, and what does the play deal with it?"""

from collections.abc import Callable, Mapping, Sequence
from functools import cache, partial
from typing import NamedTuple

from referee.core.boards.playing import follow
from referee.core.engine.dice import NO_DICE
from referee.core.engine.ledger import Ledger
from referee.core.engine.position import Table as AnyTable
from referee.core.engine.search import Budget
from referee.core.errors import BoardError, Key, Missing
from referee.core.text.words import ATTACKER
from referee.games.karacterz import GAME
from referee.games.karacterz.engine.fighters import building, choices
from referee.games.karacterz.engine.fighters.build import Build
from referee.games.karacterz.engine.fighters.requirements import unequippable
from referee.games.karacterz.engine.fighters.totals import totals
from referee.games.karacterz.engine.piles.cards import Item
from referee.games.karacterz.engine.position import Player, Table, shallow
from referee.games.karacterz.engine.rounds import automatic_effects
from referee.games.karacterz.schema.board import Turn
from referee.games.karacterz.schema.keywords import STATS
from referee.games.karacterz.script.turns import turn_moves
from referee.games.karacterz.tools.pool import Option, Piece

Copies = tuple[tuple[Key, bool], ...]
"""The `hidden` of each play that could mean a held card or its twin in the Wild spot."""


class Worth(NamedTuple):
    damage: float
    is_as_built: bool
    """A swap is worth making only for more damage."""
    defence: float
    """What is taken off a Magic, an Agility and a Physical attack, together."""


class Trial:
    def __init__(
        self, table: Table, turn_with: Callable[[Copies], Turn], drew_from: list[str] | None, budget: Budget
    ) -> None:
        """At `table` the attacker has no cards."""
        self.table, self.drew_from, self.budget = table, drew_from, budget
        self.turn_with = cache(turn_with)
        self.turn = self.turn_with(())
        self.attacker = table.position.players[ATTACKER]
        self.foul = ""
        """The last foul met, to say why no fighter was found."""
        self.error: BoardError | None = None
        self._fit: dict[Option, bool] = {}

    def build(
        self,
        pieces: Sequence[Piece],
        attached: Mapping[Item, Item] | None = None,
        more: Mapping[str, int] | None = None,
        in_phase_1: bool = False,
    ) -> Build:
        """`more` is added to its totals."""
        stated = dict(self.attacker.build.stated)
        for bonus, amount in (more or {}).items():
            if amount:
                stated[bonus] = stated.get(bonus, 0) + amount
        attached = attached or {}
        wild = [piece.item for piece in pieces if piece.is_hidden]
        for carrier in wild:
            wild += [item for item in attached if attached[item] is carrier]
        return Build(
            tuple([piece.item for piece in pieces if piece.item not in wild]),
            tuple(wild),
            not in_phase_1 and any(piece.is_revealed for piece in pieces),
            attached,
            {piece.item: piece.choice for piece in pieces if piece.choice},
            stated,
        )

    def fit_together(self, pieces: Option) -> bool:
        """Whether there are hands and spots for them all."""
        if pieces not in self._fit:
            self.budget.spend()
            table, player = self._judged(self.build(pieces))
            building.judge_limits(table, player)
            self._fit[pieces] = not table.ledger.fouls
        return self._fit[pieces]

    def is_legal(self, build: Build) -> bool:
        self.budget.spend()
        table, player = self._judged(build)
        building.judge_limits(table, player)
        if not table.ledger.fouls:
            try:
                choices.require_chosen_bonuses(build)
            except BoardError:
                return False
            building.judge_build(table, player, self.drew_from)
        return self._accepts([foul.message for foul in table.ledger.fouls])

    def meets_needs(self, build: Build) -> bool:
        table, player = self._judged(build)
        if not self._accepts([message for _, message in building.weapon_fouls(table, player)]):
            return False
        return self._accepts([f"{item.name} {lacks}" for item, lacks in unequippable(table, player)])

    def decks_foul(self, build: Build) -> str:
        """What is wrong with the decks that these cards come from, if anything."""
        fouls = building.deck_fouls(*self._judged(build), self.drew_from)
        return next((message for _, message in fouls), "")

    def best_worth(self, build: Build, is_as_built: bool, copies: Copies = ()) -> tuple[Worth, Copies] | None:
        """`worth`, with the better of two copies that a play could mean."""
        try:
            worth = self.worth(build, is_as_built, copies)
        except Missing as missing:
            if missing.key[-1] != "hidden":
                raise
            ways = [self.best_worth(build, is_as_built, (*copies, (missing.key, x))) for x in (False, True)]
            return max(filter(None, ways), key=lambda way: way[0], default=None)
        return worth and (worth, copies)

    def worth(self, build: Build, is_as_built: bool, copies: Copies = ()) -> Worth | None:
        """None where the play is a foul. Raises `BoardError`."""
        self.budget.spend()
        table = self.table.copy()
        table.at, player = ("turn", 0), table.position.players[ATTACKER]
        player.build = build
        if build.automatic:
            for name, effects in automatic_effects(table).items():
                own = [effect for effect in effects if (effect.by or name) == ATTACKER]
                table.position.players[name].effects += tuple(own)
        has = totals(table, player).sums
        defence = sum(has["defend"] + has[f"{stat}_defend"] for stat in STATS)
        follow(GAME, partial(turn_moves, self.turn_with(copies), True), table, NO_DICE)
        is_legal = self._accepts([foul.message for foul in table.ledger.fouls])
        return Worth(player.turn.dealt, is_as_built, defence) if is_legal else None

    def _accepts(self, fouls: list[str]) -> bool:
        self.foul = fouls[0] if fouls else self.foul
        return not fouls

    def _judged(self, build: Build) -> tuple[Table, Player]:
        player = shallow(self.attacker)
        player.build = build
        return AnyTable(self.table.position, self.table.cards, self.table.readings, Ledger()), player
