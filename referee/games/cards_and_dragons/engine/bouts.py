"""A duel's bouts, with their dice given or not."""

from math import gcd
from typing import NamedTuple

from referee.core.engine.dice import within_limits
from referee.core.engine.spread import Spread
from referee.core.errors import BoardError
from referee.games.cards_and_dragons import rules
from referee.games.cards_and_dragons.engine import damage
from referee.games.cards_and_dragons.engine.moves import Faces
from referee.games.cards_and_dragons.engine.position import Table, turn_key
from referee.games.cards_and_dragons.engine.weapons import Arms, Hand, arms_of
from referee.games.cards_and_dragons.schema.cards import Roll

TO_WIN = 2
STAND_INS = {1: Roll(1, 4, 3), 2: Roll(2, 6, 2)}

Scores = dict[tuple[int, int], int]
"""The ways in which the challenger can have won and lost so many bouts."""


class Bout(NamedTuple):
    """The ways in which the challenger can win, lose and tie one bout."""

    wins: int
    losses: int
    ties: int

    @property
    def certain(self) -> bool:
        return max(self) == sum(self)


def yet_to_roll(table: Table, faces: Faces) -> list[Arms]:
    return [arms for arms in _sides(table) if arms.hands and arms.name not in dict(faces)]


def play(table: Table, faces: Faces, index: int, title: str = "") -> Bout:
    """Write one bout, counted from 0, to the ledger."""
    sides = _sides(table)
    ours, theirs = [_total(table, arms, dict(faces).get(arms.name), index, title) for arms in sides]
    wins, losses = ours.against(theirs)
    bout = Bout(wins, losses, ours.out_of * theirs.out_of - wins - losses)
    if bout.certain:
        taker = sides[0] if wins else sides[1]
        table.ledger.steps[-1].note(
            "a tie: the bout is replayed" if bout.ties else f"{taker.name} takes the bout"
        )
    return bout


def pass_over(table: Table, index: int) -> None:
    step = table.ledger.step("duel", "", f"bout {index + 1}", rules.DUEL, label="")
    step.skip("its rolls", "the duel was already over")


def play_out(table: Table, coming: tuple[Faces, ...]) -> tuple[int, int]:
    """The ways to win and to lose the duel from here: first the partly known bouts, then any more."""
    turn = table.position.turn
    scores: Scores = {turn.score: 1}
    for index, faces in enumerate(coming, turn.bouts):
        if _decided(scores):
            pass_over(table, index)
        else:
            scores = _after(scores, play(table, faces, index))
            within_limits(len(scores), sum(scores.values()))
    if not _decided(scores):
        wins, losses, _ = play(table, (), turn.bouts + len(coming), "any further bout")
        if not wins + losses:
            raise BoardError(
                turn_key(table, "duel"), "these weapons tie every bout, so the duel would never end"
            )
        # A tie is replayed, so only the ways to win and to lose count.
        common = gcd(wins, losses)
        while not _decided(scores):
            scores = _after(scores, Bout(wins // common, losses // common, 0))
    won = sum([ways for (wins, _), ways in scores.items() if wins == TO_WIN])
    return won, sum(scores.values()) - won


def _sides(table: Table) -> tuple[Arms, Arms]:
    """The challenger's, then the opponent's."""
    turn = table.position.turn
    assert turn.opponent
    if turn.opponent == rules.STAND_IN_NAME:
        defender = Arms(turn.opponent, [Hand(turn.opponent, STAND_INS[turn.rank])], [])
    else:
        defender = arms_of(table, turn.opponent, duel=True)
    return arms_of(table, turn.player, duel=True), defender


def _total(table: Table, arms: Arms, faces: tuple[int, ...] | None, index: int, title: str) -> Spread:
    step = table.ledger.step("duel", arms.name, title or f"bout {index + 1}", rules.DUEL, label="")
    rolled = faces is not None or not arms.hands
    if rolled:
        damage.strike(step, arms, faces or (), turn_key(table, "bouts", index, arms.name), "Damage")
    damage.adjust(table, step, arms.name, "duel", "Damage")
    if rolled:
        step.lines += damage.floor(step.total, "Damage")
        total = Spread({step.total: 1})
    else:
        total = damage.at_least_0(damage.unrolled(arms), step.total)
        damage.count_work(table, total)
        step.note(f"not rolled: from {min(total.ways)} to {max(total.ways)}")
    if index == 0 and arms.name != rules.STAND_IN_NAME:
        for piece in table.position.players[arms.name].kit.working():
            if piece.card.plus:
                step.skip(piece.name, "only weapons count in a duel", piece.card.plus, rules.DUEL_DAMAGE)
    return total


def _after(scores: Scores, bout: Bout) -> Scores:
    """The scores after one more bout, which only the duels still undecided play."""
    after: Scores = {}
    for score, ways in scores.items():
        if TO_WIN in score:
            after[score] = after.get(score, 0) + ways * sum(bout)
            continue
        won, lost = score
        for new, share in zip(((won + 1, lost), (won, lost + 1), score), bout, strict=True):
            if share:
                after[new] = after.get(new, 0) + ways * share
    return after


def _decided(scores: Scores) -> bool:
    return all(TO_WIN in score for score in scores)
