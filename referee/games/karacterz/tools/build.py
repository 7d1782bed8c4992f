"""`referee build`: read the question, search the pool, and rule on each fighter found as `calc` would."""

from collections import Counter
from collections.abc import Iterable
from itertools import islice
from typing import Any

from referee.core.analysis.builds import BuildRequest, Builds, Fighter
from referee.core.analysis.calc import Calculator
from referee.core.boards import board as loaded
from referee.core.boards.missing import filled
from referee.core.boards.playing import set_up
from referee.core.engine.search import Budget, CutShort
from referee.core.names import find, listed, unknown
from referee.core.rules import Readings
from referee.core.schema.common import copy_data, each_copy
from referee.core.text.errors import Refused
from referee.core.text.words import ATTACKER, TARGET, Data
from referee.games.karacterz import GAME
from referee.games.karacterz.engine.piles.cards import Item
from referee.games.karacterz.schema.board import Board, Turn
from referee.games.karacterz.schema.keywords import STATS
from referee.games.karacterz.text.pools import read_pool
from referee.games.karacterz.tools import shortcuts
from referee.games.karacterz.tools.fighters import Bounds, Fighters, Made
from referee.games.karacterz.tools.pool import Piece, groups_of
from referee.games.karacterz.tools.trial import Copies, Trial

SECONDS = 3
_SHARE_FOR_THE_REST = 0.25
"""Once the best is known, the next are sought only while an answer can come within a second."""
MOST_CARDS = 200
_COPIES = {False: "held", True: "hidden"}
_DECKS = (*STATS, "support")


def build(calculator: Calculator, request: BuildRequest) -> Builds:
    with calculator.explained({}, "POOL"):
        pool = read_pool(request.pool, calculator.cards)
        if not 0 < len(pool) <= MOST_CARDS:
            raise Refused(f"give from 1 to {MOST_CARDS} equipment cards")
    data = calculator.read(request.question._replace(seeks_attacker=True))
    with calculator.explained(data, "PLAY"):
        search = _Search(calculator, request, pool, data)
        made = search.run()
    notes = search.notes(len(made))
    searched, cut_short = search.trial.budget.searched, search.cut_short
    if not made:
        reason = f" In the last one tried, {search.trial.foul}." if search.trial.foul else ""
        summary = f"No legal fighter from this pool can make that play.{reason}"
        summary = "No fighter was found in the time." if cut_short else summary
        return Builds(summary, [], searched, cut_short, None, notes)
    fighters = [search.fighter(each) for each in made]
    first = fighters[0]
    verdict = loaded.resolve(calculator.load(search.data_with(first.keys, made[0].copies)))
    summary = f"The best fighter{' so far' if cut_short else ''} deals {first.damage}: {first.text}."
    return Builds(summary, fighters, searched, cut_short, verdict, notes)


class _Search:
    def __init__(self, calculator: Calculator, request: BuildRequest, pool: list[str], data: Data) -> None:
        self.calculator, self.pool, self.data, self.top = calculator, pool, data, request.top
        self.drew_from = [_deck(each) for typed in request.drew_from for each in typed.split(",")] or None
        self.named = self._named(calculator.load(data).spec)
        self.board = calculator.load(self.data_with({"equipped": []}))
        spec, cards = self.board.spec, self.board.cards
        assert isinstance(spec, Board)
        table = set_up(GAME, spec, cards, Readings(self.board.readings))
        if table.ledger.fouls:
            raise Refused(table.ledger.fouls[0].message, "--target")
        self.share = 1 if request.seconds else _SHARE_FOR_THE_REST
        budget = Budget(request.seconds or SECONDS, request.watch)
        self.trial = Trial(table, self._turn_with, self.drew_from, budget)
        self.cut_short = self.list_is_short = False

    def _named(self, spec: object) -> list[str]:
        """The equipment that the play speaks of."""
        assert isinstance(spec, Board)
        if not spec.turn or not (spec.turn[0].play or {}).get(ATTACKER):
            raise Refused('name the play to build for: a card or "full magic attack", for example')
        attacker = spec.players[ATTACKER]
        entries = [entry for _, entry in each_copy(attacker.equipped or [])]
        if attacker.hidden or spec.turn[0].swap or any(each.choose or each.attached for each in entries):
            raise Refused(
                "what is hidden, attached or chosen is for the search to say: leave it out of the play"
            )
        named = [str(entry.card) for entry in entries]
        if lacking := Counter(named) - Counter(self.pool):
            raise Refused(f"the play needs {listed(lacking)}, which the pool lacks")
        return named

    def _turn_with(self, copies: Copies) -> Turn:
        board = self.calculator.load(self.data_with({"equipped": []}, copies)) if copies else self.board
        assert isinstance(board.spec, Board)
        return board.spec.turn[0]

    def data_with(self, keys: Data, copies: Copies = ()) -> Data:
        data, players = self.data, self.data["players"]
        for key, is_hidden in copies:
            data = filled(data, key, is_hidden)
        drawn = {"drew_from": self.drew_from} if self.drew_from else {}
        return data | {"players": players | {ATTACKER: players[ATTACKER] | keys | drawn}}

    def run(self) -> list[Made]:
        cards, found = self.board.cards, []
        conditions = (power.condition for key in self.pool for power in cards[key].all_powers)
        reveals = any(each and each.revealed_weapon for each in conditions)
        fighters = None
        try:
            groups = groups_of(self.pool, cards, reveals, self.trial.fit_together)
            fighters = Fighters(self.trial, groups, self.pool, self.named, self._bounds())
            for made in islice(fighters.in_order(), self.top):
                found.append(made)
                self.trial.budget.allow(self.share)
        except CutShort:
            self.cut_short, self.list_is_short = not found, bool(found)
            found = found or ([fighters.best] if fighters and fighters.best else [])
        if self.trial.error and not (found or self.cut_short):
            raise self.trial.error
        return found

    def _bounds(self) -> Bounds:
        cards, table, plays = self.board.cards, self.trial.table, self.trial.turn.play or {}
        given = shortcuts.cards_in(table.position)
        given += [entry.card for entry in cards.looked_up() if entry.card.is_combat]
        given += [play.figures for each in plays.values() for play in each if play.figures]
        everything = [*given, *(cards[key] for key in self.pool)]
        target = table.position.players[TARGET]
        is_provoked = any("attacked" in item.card.moments for item in target.build.in_use)
        answers = is_provoked or target.effects or plays.get(TARGET)
        timing_matters = bool(answers) and shortcuts.profit_by_answers(everything)
        is_bounded = (
            shortcuts.are_familiar(everything)
            and not shortcuts.have_penalties(given, even_fixed=False)
            and not (
                timing_matters and any(shortcuts.sways_answers(card, even_fixed=False) for card in given)
            )
        )
        return Bounds(is_bounded, timing_matters)

    def notes(self, count: int) -> list[str]:
        cards, notes = [self.board.cards[key] for key in self.pool], []
        if not any(card.kind == "core" for card in cards):
            notes.append("The pool has no Core, so requirements are judged without a Core's bonus.")
        if self.trial.error:
            notes.append(f"Some fighters are left out: {self.trial.error.headline}")
        if self.cut_short:
            notes.append(
                "The search was cut short, so a better fighter may exist. --seconds gives it longer."
            )
        elif self.list_is_short:
            notes.append(
                "These are the best, but time ran out before the next was found. --seconds gives more."
            )
        elif 0 < count < self.top:
            notes.append(
                "Any other fighter is no better than one listed that has its weapons, shield and Class."
            )
        return notes

    def fighter(self, made: Made) -> Fighter:
        pieces = [piece for piece in made.pieces if piece.key]
        pieces.sort(key=lambda piece: (piece.card.kind != "core", piece.card.kind == "stat"))
        keys: Data = {"equipped": _entries(pieces, made.attached, None)}
        text = _in_words(keys["equipped"])
        for piece in pieces:
            if piece.is_hidden:
                keys["hidden"] = copy_data(_entry(piece) | _load(pieces, made.attached, piece.item))
                keys |= {"revealed": True} if piece.is_revealed else {}
                hidden = _in_words([keys["hidden"]])
                if piece.gave_way_to:
                    text += f", after swapping {hidden} for the hidden {piece.gave_way_to.item.name}"
                else:
                    text += f", hidden {hidden}{' (revealed)' if piece.is_revealed else ''}"
        unused = list((Counter(self.pool) - Counter(piece.key for piece in pieces)).elements())
        play = self.data_with({}, made.copies)["turn"][0]["play"][ATTACKER] if made.copies else None
        if made.copies:
            text += f", using the {' and then the '.join(_COPIES[each] for _, each in made.copies)} copy"
        damage, defence = int(made.worth.damage), int(made.worth.defence)
        return Fighter(keys, text, damage, defence, unused, self._doubts(made, unused), play)

    def _doubts(self, made: Made, unused: list[str]) -> list[str]:
        """A card that is left unused still bars a Class by its deck, if the player drew it."""
        if self.drew_from:
            return []
        strays = {
            piece.item.name: (limit, barred)
            for piece in made.pieces
            if piece.card.needs and (limit := piece.card.needs.drew_only)
            if (barred := [key for key in dict.fromkeys(unused) if self._is_outside(key, limit)])
        }
        return [
            f"{name} is legal only if this player did not draw {listed(barred[:3], 'or')}, nor anything else "
            f"outside the {listed(map(str.capitalize, limit))} decks. --drew-from settles it."
            for name, (limit, barred) in strays.items()
        ]

    def _is_outside(self, key: str, decks: list[str]) -> bool:
        own = self.board.cards[key].deck
        return bool(own) and set(decks).isdisjoint(own)


def _deck(typed: str) -> str:
    if found := find(typed.strip(), _DECKS):
        return found
    raise Refused(unknown("deck", typed, _DECKS), "--drew-from")


def _entry(piece: Piece) -> Data:
    stat, weapon = piece.choice or (piece.item.option, None)
    return {key: value for key, value in (("card", piece.key), ("choose", stat), ("weapon", weapon)) if value}


def _load(pieces: list[Piece], attached: dict[Item, Item], carrier: Item) -> Data:
    return {"attached": load} if (load := _entries(pieces, attached, carrier)) else {}


def _entries(pieces: list[Piece], attached: dict[Item, Item], carrier: Item | None) -> list[Any]:
    """The cards on one carrier, or on none, as a board lists them."""
    tables = [
        _entry(piece) | _load(pieces, attached, piece.item)
        for piece in pieces
        if not piece.is_hidden and attached.get(piece.item) is carrier
    ]
    return [
        copy_data(each, tables.count(each)) for index, each in enumerate(tables) if each not in tables[:index]
    ]


def _in_words(entries: Iterable[Any]) -> str:
    return ", ".join(each if isinstance(each, str) else _table_in_words(each) for each in entries)


def _table_in_words(entry: Data) -> str:
    details = [" of ".join(entry[key] for key in ("choose", "weapon") if key in entry)]
    details += [f"carrying {_in_words(entry['attached'])}"] if "attached" in entry else []
    copies = f"{entry['copies']}x " if "copies" in entry else ""
    return f"{copies}{entry['card']} ({'; '.join(filter(None, details))})".removesuffix(" ()")
