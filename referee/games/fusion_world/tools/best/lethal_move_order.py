"""The moves that the search for a forced win tries in a position, the likeliest first."""

from collections import Counter
from collections.abc import Hashable, Iterator
from contextlib import suppress

from referee.core.errors import Missing
from referee.games.fusion_world import GAME
from referee.games.fusion_world.engine.moves import PASS, Attack, Awaken, Block, Combo, Move, Play
from referee.games.fusion_world.engine.pieces import Piece, unknown_combo
from referee.games.fusion_world.engine.position import Position, Table
from referee.games.fusion_world.tools.best import combo_sets
from referee.games.fusion_world.tools.best.move_steps import Step, Walk


class MoveOrder:
    def __init__(self, walk: Walk, unknown_combo: int) -> None:
        self.walk, self.plain, self.unknown_combo = walk, walk.plain, unknown_combo
        self.powers = combo_sets.Powers()

    def steps(self, table: Table) -> Iterator[Step]:
        position, due = table.position, GAME.decision(table.position)
        assert due
        player = due.players[0]
        moves, lead = self.walk.moves(table, player), None
        if due.kind == "defense":
            with suppress(Missing):
                lead = combo_sets.lead(position)
            return self._defenses(table, player, moves, lead)
        if due.kind == "offense":
            return self.walk.steps(table, player, _for_the_attack(position, moves))
        return self.walk.steps(table, player, sorted(moves, key=promise))

    def _defenses(self, table: Table, player: str, moves: list[Move], lead: int | None) -> Iterator[Step]:
        """Combos that are only power come last, and only in a set that just holds."""
        position = table.position
        cards = [move.card for move in combo_sets.with_twins(position, player, moves)]
        unknown = position.players[player].hand.cards.count(None)
        cards += [unknown_combo(player, self.unknown_combo, position.index.size) for _ in range(unknown)]
        plain = [each for each in cards if lead is not None and self.plain.is_only_power(position, each)]
        others = [move for move in moves if not (isinstance(move, Combo) and move.card in plain)]
        others += [Combo(each) for each in cards if position.is_new(each) and each not in plain][:1]
        others = sorted(self.plain.unlike(position, others), key=promise)
        yield from self.walk.steps(table, player, [move for move in others if isinstance(move, Awaken)])
        yield from self.walk.steps(table, player, [PASS])
        for some in self._holds(table, plain, lead) if lead and lead > 0 else ():
            serials = iter(range(position.index.size, position.index.size + len(some)))
            named = [
                unknown_combo(player, self.unknown_combo, next(serials)) if position.is_new(c) else c
                for c in some
            ]
            yield from self.walk.through(table, (*map(Combo, named), PASS))
        rest = [move for move in others if move is not PASS and not isinstance(move, Awaken)]
        yield from self.walk.steps(table, player, rest)

    def _holds(self, table: Table, cards: list[Piece], lead: int) -> list[list[Piece]]:
        """The sets in which no card could be left out, or changed for a weaker one that is like it."""
        kinds: dict[tuple[int, Hashable], list[Piece]] = {}
        for piece in cards:
            kind = self.powers.of(table, Combo(piece)), self.plain.mark(table.position, piece)
            kinds.setdefault(kind, []).append(piece)
        found = []
        for some in combo_sets.enough({kind: [kind] * len(cards) for kind, cards in kinds.items()}, lead):
            self.walk.budget.spend()
            counts, over = Counter(kind for _, kind in some), sum(power for power, _ in some) - lead
            left = [kind for kind, cards in kinds.items() if counts[kind] < len(cards)]
            if not any(
                0 < power - less <= over and mark == other for power, mark in counts for less, other in left
            ):
                found.append((over, [piece for kind, n in counts.items() for piece in kinds[kind][:n]]))
        return [some for _, some in sorted(found, key=lambda each: each[0])]


def promise(move: Move) -> tuple[int, int]:
    if isinstance(move, Attack):
        has_skill = bool(move.card.face.skills)
        return (4 if move.target.kind == "leader" else 7), -has_skill * 10**6 - (move.card.face.power or 0)
    if isinstance(move, Play):
        return 2 + 3 * bool(move.pay), -(move.card.card.power or 0) // ((move.card.card.cost or 0) + 1)
    return (0 if isinstance(move, Awaken | Block) else 6 if move is PASS or isinstance(move, Combo) else 1), 0


def _for_the_attack(position: Position, moves: list[Move]) -> list[Move]:
    """Of the combos of each power, the card that is least missed comes early, and the others last."""
    cards = [move.card for move in moves if isinstance(move, Combo)]
    cards.sort(key=lambda c: (c.card.power or 0) if position.is_in_play(c) else -(c.card.cost or 0))
    by_kind = {(c.card.combo, position.is_in_play(c)): c for c in reversed(cards) if c.card.combo}
    first = sorted(by_kind.values(), key=position.is_in_play)
    skills = sorted((move for move in moves if move is not PASS and not isinstance(move, Combo)), key=promise)
    return [*skills, PASS, *map(Combo, first), *(Combo(piece) for piece in cards if piece not in first)]
