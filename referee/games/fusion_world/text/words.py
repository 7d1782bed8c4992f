"""Fusion World in typed words, for `calc`, `compare` and `play`."""

from collections.abc import Iterable, Mapping, Sequence
from typing import ClassVar

from referee.core.engine.ledger import Outcome, Step
from referee.core.errors import Missing
from referee.core.names import listed, plural
from referee.core.text.lexicon import Lexicon
from referee.core.text.words import Count, Data, Entry, Question, Replay, Words
from referee.games.fusion_world import rules
from referee.games.fusion_world.engine.position import Player, Position, Table
from referee.games.fusion_world.schema.cards import FusionCard
from referee.games.fusion_world.schema.naming import Cards
from referee.games.fusion_world.text.question import board as question_board

_VOCABULARY = {
    "turn": ("charges", "plays", "uses", "attacks", "blocks", "combos", "awakens", "ends turn", "concedes"),
    "seat": ("goes first", "goes second", "awakened", "life", "energy", "marker", "hand", "deck", "battle"),
    "card": ("leader", "extra", "cost", "power", "combo", "blocker", "critical", "double strike", "barrier"),
    "adjust": (
        "life",
        "hand",
        "deck",
        "energy",
        "markers",
        "power",
        "draw",
        "ko",
        "rest",
        "ready",
        "because",
    ),
}
_TO_ADD = {
    "life": "life 4",
    "hand": "hand 5",
    "deck": "deck 30",
    "drop": "drop 10",
    "energy": "energy 3",
    "markers": "1 marker",
    "leader": "leader FS01-01",
    "battle": "FS01-10 in play",
}


class FusionWorldWords(Words[Position, FusionCard]):
    plays = ("combo", "super combo", "block", "awaken")
    examples: ClassVar[Mapping[str, str]] = {
        "seat": "seat Ann: FS01-01, goes first",
        "card": "card FB09-012: cost 2, 20k, 5k combo",
        "turn": "ann charges, plays FS01-03",
        "adjust": "adjust Bo: life -1, because a skill",
        "a battle": "bo attacks leader with frieza",
        "the answer": "ann blocks with cabba, combo 10k",
        "skills": "bo uses death ball on roshi, awakens",
        "optional": "bo ends turn",
    }

    sample_game = (
        "seat Ann: FS01-01, energy 3, hand 6",
        "seat Bo: FS04-01, hand 6",
        "card FB09-012: cost 2, 20k",
        "card FB09-012: cost 2, 20k, 5k combo",
        "ann plays FS01-04",
        "ann attacks leader with krillin",
        "bo combos 10k",
        "adjust Bo: life -1",
        "bo swings 20k at leader, ann blocks with a 25k blocker",
        "card Spare: extra, cost 0",
        "bo plays spare",
        "bo ends turn",
    )

    def board(self, question: Question, cards: Cards) -> Data:
        return question_board.board(question, cards)

    def advice(self, missing: Missing, board: Data) -> str:
        key = missing.key
        if missing.is_unknown_card:
            return f'Give its figures: --card "{missing.card_name}: {self.example_figures(missing)}"'
        if key[0] == "players" and len(key) > 2:
            words = "20000 power" if "power" in key else _TO_ADD.get(str(key[2]))
            if isinstance(missing.example, list) and key[2] == "battle":
                words = f"{missing.example[0]} in play"
            if words:
                return f'Add it to the {str(key[1]).lower()}\'s side, as in: "{words}"'
        if key[-1] == "skill":
            skills = (f'"skill {each}"' for each in missing.options)
            return f"Add {listed(skills, 'or')} after the card"
        if "choose" in key:
            return 'Add the pick after the card, as in: "on FS01-10" or "choosing option 1"'
        return "That takes a board: `referee new --game fusion-world` starts one"

    def example_figures(self, missing: Missing) -> str:
        is_leader = missing.example == {"kind": "leader"}
        return "red leader, 15k, awakened 20k" if is_leader else super().example_figures(missing)

    def damage(self, outcome: Outcome) -> int:
        return int(outcome.get("hit", False))

    def dealt(self, outcome: Outcome, steps: Sequence[Step]) -> int:
        """The life that a Leader lost. A Battle Card that is beaten counts as 1."""
        lost = [step.total for step in steps if step.rule is rules.DAMAGE]
        return sum(lost) if lost else self.damage(outcome)

    def makes_damage(self, step: Step) -> bool:
        return step.rule is rules.POWER

    def each(self, kind: str, cards: Cards) -> list[str]:
        from referee.games.fusion_world.text.searching import each_card

        return each_card(kind, cards)

    def card(self, name: str, figures: str) -> Data:
        from referee.games.fusion_world.text import definitions

        return definitions.read_card(figures)

    def seat(self, name: str, text: str, cards: Cards, board: Data) -> Data:
        from referee.games.fusion_world.text import definitions

        player = definitions.read_seat(name, text, cards, board)
        return {"players": definitions.facing(name, player, board) | {name: player}}

    def turn(self, text: str, table: Table, last: Data | None) -> Entry:
        from referee.games.fusion_world.text import turns

        return turns.read_turn(text, table, last)

    def adjust(self, player: str, text: str, table: Table, last: Data | None) -> Entry:
        from referee.games.fusion_world.text import definitions, turns

        own = table.position.players[player]
        tracked = {area for area in ("hand", "deck") if own.pile(area).counted} | {"life"}
        change = {
            player: definitions.read_adjustment(text, turns.side_of(table, player), table.cards, tracked)
        }
        turns.check_not_conceded(table.position)
        entry = turns.latest_turn(table, last)
        if entry.turn.keys() & {"action", "adjust"}:
            entry.turn["action"] = [*entry.turn.get("action", ()), {"adjust": change}]
        else:
            entry.turn["adjust"] = change
        return entry

    def moves(self, table: Table, player: str, last: Data | None) -> Iterable[str]:
        from referee.games.fusion_world.text.moves import lines

        return lines(table, player, last)

    def additions(self, replay: Replay, player: str, last: Data) -> Iterable[str]:
        from referee.games.fusion_world.text.moves import battle_lines

        return battle_lines(replay, player, last)

    def score(self, table: Table) -> list[str]:
        from referee.games.fusion_world.text import turns

        position = table.position
        is_between = position.stack[:1] == ("start",)
        number = position.number + is_between if position.number else position.clock + 1
        where = f"Turn {number}"
        if position.stack and (position.clock or not is_between or turns.is_opening(position)):
            where += f", {turns.first_player(position)}" + (" to start" if is_between else "")
        return [where, *map(_standing, position.players.values())]

    def idioms(self, command: str) -> Lexicon:
        from referee.games.fusion_world.text.prompt_words import IDIOMS

        return IDIOMS[command]

    def vocabulary(self, command: str, cards: Cards) -> Iterable[str]:
        return (*_VOCABULARY.get(command, ()), *(cards if command == "seat" else ()))

    def counts(self, table: Table) -> Iterable[Count]:
        for name, player in table.position.players.items():
            if player.life is not None:
                yield Count(name, "", "health", player.life, "life")
            if player.hand.size is not None:
                yield Count(name, "", "hand", player.hand.size)

    def known_names(self, table: Table) -> Iterable[str]:
        return {each.card.name for player in table.position.players.values() for each in player.in_play}

    def is_news(self, step: Step) -> bool:
        is_idle = step.rule in (rules.CHARGE, rules.END) and not (step.lines or step.notes)
        return not is_idle and step.rule is not rules.POWER


def _standing(player: Player) -> str:
    parts = ["awakened"] if player.leader and player.leader.awakened else []
    parts += [] if player.hand.size is None else [f"hand {player.hand.size}"]
    parts += [] if player.energy is None else [f"energy {player.energy.total()}/{player.total_energy}"]
    parts += [plural(player.markers, "marker")] if player.markers else []
    parts += [f"{len(player.battle)} in play"] if player.battle else []
    life = "" if player.life is None else f" {player.life} life"
    return player.name + life + (f" ({', '.join(parts)})" if parts else "")


WORDS = FusionWorldWords()
