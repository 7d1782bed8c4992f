"""Castles in typed words, for `calc`, `compare` and `play`."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import islice
from typing import ClassVar

from referee.core.engine.ledger import Outcome, Step
from referee.core.errors import Missing
from referee.core.files.library import Library
from referee.core.names import plural
from referee.core.text.errors import Refused
from referee.core.text.lexicon import Lexicon
from referee.core.text.lines import with_deck
from referee.core.text.words import TARGET, Count, Data, Entry, Question, Words
from referee.games.castles import rules
from referee.games.castles.engine import field, legal, order
from referee.games.castles.engine.bonuses import Auras
from referee.games.castles.engine.moves import Dismiss, EndPhase, Invoke, Move, MoveUnit, Target
from referee.games.castles.engine.pieces import CASTLE, CHAMPION, Piece
from referee.games.castles.engine.position import Player, Position, Table
from referee.games.castles.schema.cards import STATS, Card
from referee.games.castles.text import entries
from referee.games.castles.text.figures import read_card
from referee.games.castles.text.moves import play_in_words, target_in_words
from referee.games.castles.text.question import board as question_board
from referee.games.castles.text.sides import read_side

_CARDS_OFFERED = 100
"""How many of a library's cards `moves` tries for a hand that is not known."""
_OF_A_CASTLE = {"name", "defence", "health", "magic"}
_VOCABULARY = {
    "turn": ("invokes", "moves", "dismisses", "hits", "passes", "champion", "support", "castle", "fight"),
    "seat": ("castle", "champion", "support", *STATS, "magic", "hand", "deck", "goes first"),
    "card": ("unit", "castle", "equipment", "mystic", *STATS, "cost", "damage", "heal"),
    "adjust": ("damage", "heal", *STATS, "magic", "hand", "destroy", "castle", "champion", "because"),
}


class CastlesWords(Words[Position, Card]):
    examples: ClassVar[Mapping[str, str]] = {
        "seat": "seat Ann: castle 2/20, magic 5, deck 30",
        "card": "card Knight: unit 5/2/6, cost 4",
        "turn": entries.EXAMPLE,
        "adjust": "adjust Bo: damage 3 to castle, because poison",
        "coin": "ann goes first",
        "invoking": "bo move archer to champion, dismiss imp",
        "targets": "ann hits archer then castle",
        "combat": "fight",
    }

    sample_game = (
        "seat Ann: castle 2/20, magic 5, deck 30, goes first",
        "seat Bo: castle 2/20, magic 5",
        "card Knight: unit 5/2/6",
        "card Knight: unit 5/2/6, cost 4",
        "ann knight to champion; bo ogre 5/1/3 cost 2 to champion",
        "adjust Bo: damage 3 to castle",
    )

    def board(self, question: Question, cards: Library[Card]) -> Data:
        return question_board.board(question, cards)

    def advice(self, missing: Missing, board: Data) -> str:
        return question_board.advice(missing)

    def damage(self, outcome: Outcome) -> int:
        dealt: int = outcome["damage"][TARGET]
        return dealt

    def each(self, kind: str, cards: Library[Card]) -> list[str]:
        wanted = {"champion": "unit"}.get(singular := kind.lower().removesuffix("s"), singular)
        if found := [entry.key for entry in cards.entries() if entry.card.kind == wanted]:
            return found
        raise Refused(f'no card is known of the kind "{kind}". Castles ships none: give --cards or --card')

    def card(self, name: str, figures: str) -> Data:
        return read_card(figures)

    def seat(self, name: str, text: str, cards: Library[Card], board: Data) -> Data:
        side = read_side(with_deck(text, rules.FULL_HAND), cards)
        player = side.player
        if (
            "castle" not in player
            and isinstance(lone := player.get("champion"), dict)
            and lone.keys() <= _OF_A_CASTLE
        ):
            player["castle"] = player.pop("champion")
        if side.deck is not None and "hand" not in player:  # The deck as it was brought, before any draw.
            player["hand"] = min(side.deck, rules.FULL_HAND)
            side.deck -= player["hand"]
        if side.deck is not None:
            player["grimoire"] = side.deck
        return {"players": {name: player}} | ({"attacker": name} if side.goes_first else {})

    def turn(self, text: str, table: Table, last: Data | None) -> Entry:
        return entries.read_turn(text, table, last)

    def adjust(self, player: str, text: str, table: Table, last: Data | None) -> Entry:
        return entries.adjust(player, text, table, last)

    def moves(self, table: Table, player: str, last: Data | None) -> Iterator[str]:
        if order.decision(table.position) is None:
            return
        for move in _plays(table, player):
            if isinstance(move, Invoke | MoveUnit | Dismiss):
                yield f"{player} {play_in_words(move)}"
        yield f"{player} passes"
        own = table.position.players[player]
        if own.champion and not own.enemy.champion:
            for name in (CASTLE, *(unit.label for unit in field.unlike(own.enemy.units))):
                if legal.may_hit(table, Target(player, name)):
                    yield f"{player} hits {target_in_words(name)}"
        yield "fight"

    def score(self, table: Table) -> list[str]:
        position = table.position
        where = f"Turn {position.turns + 1}"
        if not position.winners:
            where += " to come" if position.stage == "start" else ", until `fight`"
            where += f", {position.attacker} first" if position.attacker else ""
        healths = Auras(position, "health")
        return [where, *(_standing(player, healths) for player in position.players.values())]

    def idioms(self, command: str) -> Lexicon:
        from referee.games.castles.text.prompt_words import IDIOMS

        return IDIOMS[command]

    def vocabulary(self, command: str, cards: Library[Card]) -> Iterable[str]:
        return (*_VOCABULARY.get(command, ()), *(cards if command == "seat" else ()))

    def check_not_said(self, line: str, last: str) -> None:
        entries.check_not_said(line, last)

    def hint(self, table: Table, last: Data) -> str:
        if last.get("combat") is False and "targets" in last:
            return "Those targets wait for combat. For that, type: fight"
        return "" if "combat" in last else "Combat has followed at once, with no need for `fight`."

    def counts(self, table: Table) -> Iterator[Count]:
        healths = Auras(table.position, "health")
        for name, player in table.position.players.items():
            called = [("", player.castle), (CASTLE, player.castle), (CHAMPION, player.champion)]
            called += [(piece.id or piece.card.name, piece) for piece in player.fielded()]
            for card, piece in dict(called[::-1]).items():
                if piece and (health := healths.health(player, piece)) is not None:
                    yield Count(name, card, "health", health)
            if player.magic is not None:
                yield Count(name, "", "magic", player.magic)

    def is_news(self, step: Step) -> bool:
        return step.phase not in ("replenish", "set-up") and step.rule is not rules.CHAMPIONS_ATTACK


def _plays(table: Table, name: str) -> Iterator[Move]:
    """What a player could do next, if need be once the attacker has finished."""
    table = table.copy()
    player, now = table.position.players[name], order.decision(table.position)
    if player.has_invoked or now is None:
        return
    if name not in now.players:
        order.advance(table, EndPhase(player.enemy.name))
    yield from legal.legal_moves(table, name)
    if player.hand.has_unknown:
        held = {piece.library_key for piece in player.hand.known}
        others = islice((entry for entry in table.cards.entries() if entry.key not in held), _CARDS_OFFERED)
        yield from legal.invocations(table, player, (Piece.of(entry.card, entry.key, ()) for entry in others))


def _standing(player: Player, healths: Auras) -> str:
    def left(piece: Piece) -> str:
        health = healths.health(player, piece)
        return "?" if health is None else str(max(0, health))

    parts = (
        [f"{player.champion.id or player.champion.card.name or 'champion'} {left(player.champion)}"]
        if player.champion
        else []
    )
    parts += [plural(len(player.units), "support")] if player.units else []
    parts += [] if player.magic is None else [f"{player.magic} magic"]
    return f"{player.name} {left(player.castle)}" + (f" ({', '.join(parts)})" if parts else "")


WORDS = CastlesWords()
