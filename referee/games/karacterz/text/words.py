"""Karacterz in typed words. What most questions do not need is imported late, so that `calc` starts fast."""

from collections.abc import Callable, Iterable
from copy import deepcopy

from referee.core import limits
from referee.core.engine.ledger import Outcome, Step
from referee.core.errors import Missing
from referee.core.files.library import Library
from referee.core.names import plural
from referee.core.text.errors import Refused
from referee.core.text.lexicon import Lexicon
from referee.core.text.lines import with_deck
from referee.core.text.reader import Reader, synonyms
from referee.core.text.words import ATTACKER, TARGET, Count, Data, Entry, Question, Read, Replay, Words
from referee.games.karacterz import rules
from referee.games.karacterz.engine.fighters.totals import totals
from referee.games.karacterz.engine.moves import Move, Play
from referee.games.karacterz.engine.position import Position, Table
from referee.games.karacterz.schema.board import Turn
from referee.games.karacterz.schema.cards import Card
from referee.games.karacterz.schema.keywords import BASIC_ACTIONS, BONUSES, COMBAT_KINDS, KINDS, LABELS, STATS
from referee.games.karacterz.text.question.advice import advice, example_figures
from referee.games.karacterz.text.question.board import board_of, read_fighter
from referee.games.karacterz.text.question.settling import settle
from referee.games.karacterz.text.question.sides import Side
from referee.games.karacterz.text.vocabulary import kind_of

_HAND = 4
_KINDS = synonyms({kind: kind for kind in KINDS} | {"combat": "combat, combat card"}, slips=True)


class KaracterzWords(Words[Position, Card]):
    extras = ("--with", "--in-force", "--target-in-force", "--swap", "--round")
    plays = tuple(name.lower().replace(" ", "-") for name, basic in BASIC_ACTIONS.items() if basic.choice)
    most_players = limits.PLAYERS
    is_line_a_turn = True
    examples = {  # noqa: RUF012
        "seat": "seat Ann: katana, kozane, 3 physical stats, deck 8",
        "card": "card Cleave: physical attack +3",
        "turn": "ann fireball at bo; bo full magic block",
        "adjust": "adjust Bo: damage +3, because poison",
        "combo": "bo dodge then agility stat",
        "team": "ann and bo team up on cy",
        "open a round": "round",
        "end the game": "end",
    }

    sample_game = (
        "seat Ann: katana, samurai, 3 physical stats, deck 8",
        "seat Bo: magic 11, padded, deck 8",
        "card Cleave: physical attack +3",
        "card Cleave: physical attack +3, if it hits draw 1",
        "ann cleave then practiced strike; bo full magic block",
        "adjust Bo: atk +3, because luck",
    )

    def board(self, question: Question, cards: Library[Card]) -> Data:
        return board_of(question, cards)

    def advice(self, missing: Missing, board: Data) -> str:
        return advice(missing, board)

    def example_figures(self, missing: Missing) -> str:
        return example_figures(missing)

    def damage(self, outcome: Outcome) -> int:
        dealt: int = outcome["dealt"][ATTACKER]
        return dealt

    def in_place(self, other: Read, first: Read, given: Callable[[], Data]) -> Data:
        from referee.games.karacterz.text.question.in_place import in_place

        return in_place(other, first, given())

    def has_target(self, board: Data) -> bool:
        return bool(board["players"][TARGET])

    def each(self, kind: str, cards: Library[Card]) -> list[str]:
        """A card whose figures are not known is left out."""
        reader = Reader(kind)
        if not (wanted := reader.take(_KINDS)):
            raise reader.unknown("kind of card", _KINDS, advice=f"Choose from: {', '.join(KINDS)}.")
        if wanted == "combat":
            wanted = reader.skip("attack", "block", "boost") or wanted
        reader.skip("card", "cards")
        reader.finish()
        kinds = COMBAT_KINDS if wanted == "combat" else (wanted,)
        return [entry.key for entry in cards.entries() if kind_of(entry) in kinds and not entry.card.unknown]

    def card(self, name: str, figures: str) -> Data:
        from referee.games.karacterz.text.figures import definition

        return definition(figures)

    def seat(self, name: str, text: str, cards: Library[Card], board: Data) -> Data:
        side = Side()
        read_fighter(side, with_deck(text, _HAND), cards)
        if side.plays.data or side.strikes_first:
            raise Refused("a seat has only what the player holds. Play cards in a turn")
        settle(side, text)
        player = side.data()
        if isinstance(count := player.get("deck"), int) and "hand" not in player:
            # At the table, the deck is counted before the first hand is drawn from it.
            player |= {"hand": min(count, _HAND), "deck": max(count - _HAND, 0)}
        return {"players": {name: player}} | ({} if "round" in board else {"round": 1})

    def turn(self, text: str, table: Table, last: Data | None) -> Entry:
        from referee.games.karacterz.text.turns import read_turn

        return read_turn(text, table, last)

    def adjust(self, player: str, text: str, table: Table, last: Data | None) -> Entry:
        from referee.games.karacterz.text import adjustments

        is_counted = table.position.players[player].deck.size is not None
        turn = deepcopy(last) if last else {}
        turn.setdefault("adjust", {}).setdefault(player, []).append(adjustments.adjustment(text, is_counted))
        return Entry(turn, continues=bool(last))

    def moves(self, table: Table, player: str, last: Data | None) -> Iterable[str]:
        from referee.games.karacterz.text.moves import move_lines

        return move_lines(table, player)

    def additions(self, replay: Replay, player: str, last: Data) -> Iterable[str]:
        from referee.games.karacterz.text.moves import follow_up_lines

        return follow_up_lines(replay, player) if player in last.get("play", ()) else ()

    def open_ended(self, move: Move) -> Move:
        return move._replace(is_last=False) if isinstance(move, Play) else move

    def idioms(self, command: str) -> Lexicon:
        from referee.games.karacterz.text.prompt_words import IDIOMS

        return IDIOMS[command]

    def reopened(self, before: Table, turn: Turn, is_first: bool) -> Table | None:
        from referee.games.karacterz.script.turns import before_plays
        from referee.games.karacterz.text.turns import is_open

        return before_plays(turn, is_first, before) if is_open(turn.written()) else None

    def hint(self, table: Table, last: Data) -> str:
        idle = [name for name in table.position.active if name not in last.get("play", ())]
        if last.get("teams") and not last.get("play"):
            return "The team is noted. Give its plays on the next line"
        if not (last.get("play") and idle):
            return ""
        if table.position.turns > 1 and all("block" in step.rule.id for step in table.ledger.steps):
            name = next(iter(last["play"])).lower()
            return (
                f'Nobody attacked in this turn. For a block in the last one, `undo`, and start "and {name}"'
            )
        return f"A line is a whole turn. To add a play to this one: and {idle[0].lower()} fireball"

    def score(self, table: Table) -> list[str]:
        position = table.position
        score = [
            f"Round {position.round}, turn {position.turns}" if position.turns else f"Round {position.round}"
        ]
        for name, player in position.players.items():
            held = "" if player.hand.size is None else f" ({plural(player.hand.size, 'card')})"
            score.append(f"{name} {player.damage}{' (out)' if player.dropped_out else held}")
        return score

    def totals(self, table: Table, player: str) -> str:
        sums = totals(table, table.position.players[player]).sums
        return ", ".join(f"{LABELS[each]} {sums[each]}" for each in BONUSES if sums[each] or each in STATS)

    def counts(self, table: Table) -> Iterable[Count]:
        for name, player in table.position.players.items():
            amounts = {"damage": player.damage, "hand": player.hand.size, "deck": player.deck.size}
            yield from (Count(name, "", unit, each) for unit, each in amounts.items() if each is not None)

    def is_news(self, step: Step) -> bool:
        """The score shows what each player has drawn."""
        return not (step.rule is rules.ROUND and step.actor)

    def vocabulary(self, command: str, cards: Library[Card]) -> Iterable[str]:
        from referee.games.karacterz.text import adjustments, figures

        if command == "turn":
            return ("attacks", "then", "swaps", "reveals", "passes", "team up on", "round", "end")
        if command != "seat":
            return figures.PHRASES if command == "card" else adjustments.PHRASES
        equipment = [entry.key for entry in cards.entries() if kind_of(entry) not in COMBAT_KINDS]
        return [*equipment, *map(str.lower, LABELS.values()), "hidden", "hand", "deck", "damage"]


WORDS = KaracterzWords()
