"""Dead World's words for `calc`, `compare` and `play`."""

from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction

from referee.core.engine.ledger import FoulPlay, Outcome, Step
from referee.core.errors import Missing
from referee.core.files.library import Library
from referee.core.text.english import phrases
from referee.core.text.lexicon import Lexicon
from referee.core.text.words import TARGET, Chances, Count, Data, Entry, Question, Words
from referee.games.dead_world import GAME
from referee.games.dead_world.engine import energy, moves
from referee.games.dead_world.engine.position import PLACES, Position, Table, Unit
from referee.games.dead_world.schema.cards import Card
from referee.games.dead_world.text import adjustments, definitions, seating
from referee.games.dead_world.text.question import board as question_board
from referee.games.dead_world.text.question import results
from referee.games.dead_world.text.turns import read_turn
from referee.games.dead_world.text.typed_turn import TypedTurn, is_new_game

_FIGURES = phrases("health, speed, damage, cost, block, counter, heal, armor, equip, tank, stars")


class DeadWorldWords(Words[Position, Card]):
    plays = ("attack", "block", "counter")
    examples = {  # noqa: RUF012
        "seat": "seat Ann: quick game, energy 0",
        "card": "card Ranger: health 5, speed 4, slash 3 damage cost 1",
        "turn": "ann plays ranger and light energy",
        "adjust": "adjust Bo: guard damage 2, because infection",
        "attack": "ranger attacks guard, rolls 3; guard blocks 6",
        "gather": "ranger moves north, then fishes 2",
        "pass": "bo passes",
    }

    sample_game = (
        "seat Ann: Ranger health 5, speed 4, slash 3 damage",
        "seat Bo: Guard health 5, speed 3",
        "card Wolf: health 3",
        "card Wolf: health 3, speed 4, bite 1 damage cost 1",
        "ann turn 4 plays wolf and light energy",
        "if ranger attacks guard",
        "ranger attacks guard, rolls 3",
        "adjust Bo: guard damage 1",
    )

    def board(self, asked: Question, cards: Library[Card]) -> Data:
        return question_board.board(asked, cards)

    def advice(self, missing: Missing, board: Data) -> str:
        if missing.is_unknown_card:
            return f'Give its figures, as in: --card "{missing.key[1]}: {self.example_figures(missing)}"'
        option = "--target" if TARGET in missing.key else "--attacker"
        figure = missing.key[-1]
        if figure == "energy" or figure == "pool":
            return f'Add to {option}, for example: "2 light energy"'
        if figure == "damage" and option == "--target":
            return 'Add to --target, for example: "counter 2"'
        return f'Add to {option}, for example: "{figure} {missing.example}"'

    def result(self, outcome: Outcome, board: Data) -> str:
        return results.result(outcome, board)

    def foreword(self, table: Table, outcomes: Chances, damage: Mapping[int, Fraction], board: Data) -> str:
        return results.foreword(outcomes, damage, board)

    def example_figures(self, missing: Missing) -> str:
        if "moves" in missing.example and len(missing.example) == 1:
            return "slash 3 damage cost 1"
        lacking = [f"{key} {n}" for key, n in missing.example.items() if type(n) is int]
        return lacking[0] if "like" in missing.example and lacking else super().example_figures(missing)

    def damage(self, outcome: Outcome) -> int:
        return int(outcome.get("damage", 0))

    def has_target(self, board: Data) -> bool:
        target = board["players"].get(TARGET, {})
        return bool(target != {"characters": [{"name": TARGET, "track_health": False}]})

    def card(self, name: str, text: str) -> Data:
        shipped = Library([GAME.shipped_cards]).find(name)
        card = definitions.definition(name, text)
        if shipped:
            return {"like": shipped.key} | card
        return {"type": "food"} | card if "heal" in card else card

    def seat(self, name: str, text: str, cards: Library[Card], board: Data) -> Data:
        return seating.seat(name, text, cards, board)

    def turn(self, text: str, table: Table, last: Data | None) -> Entry:
        return read_turn(TypedTurn(text, table, last))

    def adjust(self, player: str, text: str, table: Table, last: Data | None) -> Entry:
        return adjustments.adjust(player, text, table, last)

    def moves(self, table: Table, player: str, last: Data | None) -> Iterator[str]:
        is_open = bool(last) and table.position.player == player
        if ready := table if is_open else _next_turn(table, player):
            yield from (f"{player.lower()} {_in_words(move)}" for move in GAME.moves(ready, player))

    def score(self, table: Table) -> list[str]:
        position = table.position
        turn = f"Turn {position.number}" if position.number else "Turn"
        now = f"{turn}: {position.player}" if position.player else "Before the first turn"
        return [now, *(_mat(table, player) for player in position.players)]

    def idioms(self, command: str) -> Lexicon:
        from referee.games.dead_world.text.prompt_words import IDIOMS

        return IDIOMS[command]

    def vocabulary(self, command: str, cards: Library[Card]) -> Iterable[str]:
        if command == "card":
            return _FIGURES
        if command == "turn":
            return ("plays", "attacks", "rolls", "blocks", "counters", "moves", "leader", "passes", *cards)
        if command == "adjust":
            return ("damage", "heal", "speed", "bleeding", "knocked out", "energy", "draw", "gains", "loses")
        return (*cards, "quick game", "full game", "attacker", "energy", "north", "south")

    def counts(self, table: Table) -> Iterator[Count]:
        position = table.position
        for unit in position.units.values():
            if not unit.eliminated and unit.ref in position.counts.values:
                yield Count(unit.owner, unit.name, "health", position.counts.values[unit.ref])

    def known_names(self, table: Table) -> Iterable[str]:
        return {each.move.name for unit in table.position.units.values() for each in unit.moves}

    def is_news(self, step: Step) -> bool:
        return step.phase != "draw"


def _next_turn(table: Table, player: str) -> Table | None:
    """The table once the player's next turn has begun. None where it cannot."""
    table, position = table.copy(), table.position
    try:
        if position.phase != "between":
            GAME.advance(table, moves.EndTurn())
        if position.player == player:
            GAME.advance(table, moves.StartTurn(position.opponent(player)))
            GAME.advance(table, moves.EndTurn())
        GAME.advance(table, moves.StartTurn(player, 1 if is_new_game(position) else None))
    except FoulPlay:
        return None
    return table


def _in_words(move: moves.AnyMove) -> str:
    match move:
        case moves.PlayCard(piece, on, to):
            return f"plays {piece.name}{f' on {on}' if on else ''}{f' to {to}' if to else ''}"
        case moves.Attack(actor, target, name):
            return f"{actor} attacks {target[1] if target else 'leader'} with {name}"
        case moves.Use(actor, name, target, to):
            return f"{actor} uses {name}{f' on {target}' if target else ''}{f' to {to}' if to else ''}"
        case moves.ChangeSpot(actor, to):
            return f"{actor} moves to {to}"
        case moves.Gather(actor, how, _, directly):
            return f"{actor} {'fishes' if how == 'fish' else how + 's'}{' directly' if directly else ''}"
        case moves.Build(structure, to):
            return f"builds {structure} in {to}"
        case moves.Burn(food, target):
            return f"burns {food} on {target}"
    return "passes"


def _mat(table: Table, name: str) -> str:
    position, player = table.position, table.position.players[name]
    parts = [_unit(position, unit) for unit in position.standing(name) + position.standing(name, wild=True)]
    parts += [plot.piece.name for spot in PLACES if (plot := player.plot(spot)) and plot.piece]
    parts += [piece.name for piece, active in player.items or () if active]
    if player.pool is not None:
        parts.append(f"{energy.most_left(table.copy(), name)} energy")
    return f"{name}: {', '.join(parts) or 'empty mat'}"


def _unit(position: Position, unit: Unit) -> str:
    health = position.counts.values.get(unit.ref, "?")
    marks = [unit.spot.title()] if unit.spot != "row" else []
    marks += [mark for mark, has in (("Bleeding", unit.bleeding), ("knocked out", unit.knocked_out)) if has]
    shown = f"{unit.name} at {health}" if unit.name[-1].isdigit() else f"{unit.name} {health}"
    return f"{shown} ({', '.join(marks)})" if marks else shown


WORDS = DeadWorldWords()
