"""Cards & Dragons in typed words, for `calc`, `compare` and `play`."""

from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction

from referee.core import limits
from referee.core.engine.ledger import Outcome
from referee.core.errors import Missing
from referee.core.text.errors import Refused
from referee.core.text.lexicon import Lexicon
from referee.core.text.words import Chances, Data, Entry, Question, Read, Words
from referee.games.cards_and_dragons.engine.order import decision
from referee.games.cards_and_dragons.engine.position import Position, Table
from referee.games.cards_and_dragons.schema.cards import Card
from referee.games.cards_and_dragons.text import adjustments, definitions, moves, turns, vocabulary
from referee.games.cards_and_dragons.text.fighters import Fighter
from referee.games.cards_and_dragons.text.question import asked, results
from referee.games.cards_and_dragons.text.question.board import ANY_DIE
from referee.games.cards_and_dragons.text.vocabulary import Cards

_ADVICE = {
    "weapons": 'Add the weapon\'s dice, as in "d8+1", or "unarmed".',
    "health": 'Add it, as in "monster 15".',
    "critical_from": 'Add it, as in "critical from 9".',
    "name": 'Name it, as in "hex curse".',
}
_SEAT = ("enchanter", "dual wielder", "two handed", "rank", "spell", "no armor", "backpack", "goes first")
_TURN = ("fights", "monster", "boss", "curse", "trap", "rolls", "duels", "stand-in", "wins", "loses", "loots")
_FIGURES = (
    *("one handed", "two handed", "spell", "armor", "treasure", "enchantment", "critical", "double", "kills"),
    *("protects from", "monster", "boss", "curse", "trap", "fire", "ice", "easy", "medium", "hard", "epic"),
    *("treasures", "weapons", "penalty"),
)


class CardsAndDragonsWords(Words[Position, Card]):
    extras = ("--with",)
    most_players = limits.PLAYERS
    examples = {  # noqa: RUF012
        "seat": "seat Ann: d8+1 with critical, +3 spell, ice armor",
        "card": "card Troll: monster 9, 2 treasures, 1 weapon",
        "turn": turns.EXAMPLE,
        "adjust": "adjust Ann: damage +3, because potion",
        "boss": "ann fights ice boss 6, rolls 4, bo rolls 3 2",
        "duel": "ann duels bo, 4 vs 3, 5 vs 2",
        "told": "ann kills monster 9, duels bo and wins",
        "cards": "ann loots d10+1, sells d8+1, equips d10+1",
    }

    sample_game = (
        "seat Ann: d8+1 with critical, +3 spell, ice armor",
        "seat Bo: two d6",
        "card Troll: monster 9",
        "card Troll: monster 9, 2 treasures",
        "ann fights troll, rolls 6, duels bo and wins",
        "ann buys d10, sells d10",
        "adjust Bo: rank +1",
        "if bo fights monster 7",
    )

    def board(self, question: Question, cards: Cards) -> Data:
        return asked.board(question, cards)

    def advice(self, missing: Missing, board: Data) -> str:
        if missing.kind != "figures":
            return _ADVICE.get(str(missing.key[-1]), "")
        name, figure = missing.key[1], next(iter(missing.example))
        if figure in ("roll", "plus"):
            return f'Type it beside the name, as in "{name} {"d6+1" if figure == "roll" else "+1"}".'
        if figure in _ADVICE:
            return "Add it to the card's figures."
        figures = "monster 9" if missing.example["kind"] == "monster" else "spell +2"
        return f'If it is a card, give its figures, as in --card "{name}: {figures}".'

    def example_figures(self, missing: Missing) -> str:
        figures = missing.example if isinstance(missing.example, dict) else {}
        examples = {"roll": "d8+1", "plus": f"{figures.get('kind', 'spell')} +2"}
        return next((examples[key] for key in figures if key in examples), super().example_figures(missing))

    def result(self, outcome: Outcome, board: Data) -> str:
        return results.result(outcome, board)

    def foreword(self, table: Table, outcomes: Chances, damage: Mapping[int, Fraction], board: Data) -> str:
        return results.foreword(table, damage, board)

    def damage(self, outcome: Outcome) -> int:
        return int(outcome.get("damage", 0))

    def in_place(self, other: Read, first: Read, given: Callable[[], Data]) -> Data:
        if ANY_DIE in str(other.board["players"]) and ANY_DIE not in str(first.board["players"]):
            raise Refused(f'"{other.typed}" replaces the words for the weapon too. Give the weapon with -a')
        return other.board

    def has_target(self, board: Data) -> bool:
        return "expect" in board

    def each(self, kind: str, cards: Cards) -> list[str]:
        """Only the cards whose figures are known."""
        wanted = vocabulary.reader_of(kind).take(vocabulary.KINDS) or kind.lower().removesuffix("s")
        known = [
            entry.key
            for entry in cards.entries()
            if (card := entry.card).kind == wanted
            and (wanted not in ("weapon", "enchantment") or card.roll or card.effect or card.plus is not None)
        ]
        return known or super().each(kind, cards)

    def card(self, name: str, figures: str) -> Data:
        return definitions.definition(name, figures)

    def seat(self, name: str, text: str, cards: Cards, board: Data) -> Data:
        """Once someone `goes first`, play follows the order of seating from that player."""
        reader, fighter = vocabulary.reader_of(text), Fighter(cards)
        first = next(iter(board.get("order", ())), None)
        while not reader.done:
            if reader.skip("goes first", "plays first", "first", "starts"):
                first = name
            elif not fighter.take(reader):
                raise fighter.unknown(reader)
        added: Data = {"players": {name: fighter.written()}}
        seats = list(dict.fromkeys([*board.get("players", ()), name]))
        if first in seats:
            added["order"] = seats[seats.index(first) :] + seats[: seats.index(first)]
        return added

    def turn(self, text: str, table: Table, last: Data | None) -> Entry:
        return turns.read_turn(text, table, last)

    def adjust(self, player: str, text: str, table: Table, last: Data | None) -> Entry:
        return adjustments.read_adjustment(player, text, table, last)

    def moves(self, table: Table, player: str, last: Data | None) -> Iterable[str]:
        return moves.lines(table, player, last)

    def score(self, table: Table) -> list[str]:
        ranks = [f"{name} rank {player.rank}" for name, player in table.position.players.items()]
        position = table.position
        where = f"Turn {table.ledger.turn}" if table.ledger.turn else "Set-up"
        if position.stage == "duel":
            where += f", duel at {position.turn.score[0]}–{position.turn.score[1]}"
        if position.stage in ("fight", "duel"):
            where += ", to roll"
        elif len(position.playing()) > 1 and (due := decision(position)) and len(due.players) == 1:
            where += f", {due.players[0]} is next"
        return [where, *ranks]

    def hint(self, table: Table, last: Data) -> str:
        if "duel" not in last or "fight" in last:
            return ""
        return "A duel needs a kill in the same turn. None was typed, so it is taken as made"

    def idioms(self, command: str) -> Lexicon:
        from referee.games.cards_and_dragons.text.prompt_words import IDIOMS

        return IDIOMS[command]

    def vocabulary(self, command: str, cards: Cards) -> Iterable[str]:
        if command == "seat":
            return [*_SEAT, *(name.label for name in vocabulary.card_names(cards, drawn=False).names)]
        if command == "turn":
            return _TURN
        return _FIGURES if command == "card" else adjustments.PHRASES


WORDS = CardsAndDragonsWords()
