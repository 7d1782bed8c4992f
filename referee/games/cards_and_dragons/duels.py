"""Duels: who may challenge whom, the bouts, and the rank that is won."""

from math import gcd
from typing import NamedTuple

from referee.core.engine.dice import within_limits
from referee.core.engine.ledger import FoulPlay
from referee.core.engine.spread import Spread
from referee.core.errors import BoardError, Key
from referee.core.names import listed, toml_key
from referee.games.cards_and_dragons import rules
from referee.games.cards_and_dragons.damage import Arms, Hand, arms_of, example_faces, strike
from referee.games.cards_and_dragons.monsters import EPIC_RANK, is_epic
from referee.games.cards_and_dragons.schema.board import STAND_IN, TOP_RANK
from referee.games.cards_and_dragons.schema.cards import Roll
from referee.games.cards_and_dragons.state import Fork, Play

BOUTS_TO_WIN = 2
STAND_INS = {1: Roll(1, 4, 3), 2: Roll(2, 6, 2)}

Scores = dict[tuple[int, int], int]
"""The ways in which the challenger can have won and lost so many bouts. Known rolls leave one score."""
Sides = tuple[Arms, Arms]
"""The challenger's, then the opponent's."""


class Bout(NamedTuple):
    """The ways in which the challenger can win, lose and tie one bout."""

    wins: int
    losses: int
    ties: int

    @property
    def certain(self) -> bool:
        return max(self) == sum(self)


def duel(play: Play) -> Fork | None:
    opponent = play.turn.duel
    if opponent is None or play.by_chance:
        return None
    _check_kills(play)
    _check_opponent(play, opponent)
    if opponent == STAND_IN:
        defender = Arms(STAND_IN, [Hand(STAND_IN, STAND_INS[play.rank])], [])
    else:
        defender = arms_of(play, opponent, duel=True)
    sides = (arms_of(play, play.player, duel=True), defender)

    scores: Scores = {(0, 0): 1}
    open_bouts = []  # Those whose result hangs on a missing roll.
    for index in range(len(play.turn.bouts)):
        if _decided(scores):
            step = play.ledger.step("duel", "", f"bout {index + 1}", rules.DUEL, label="")
            step.skip("its rolls", "the duel was already over")
            continue
        bout = _bout(play, sides, index)
        scores = _after(scores, bout)
        within_limits(len(scores), sum(scores.values()))
        if not bout.certain:
            open_bouts.append(index)
    if not _decided(scores):
        open_bouts.append(len(play.turn.bouts))
        scores = _played_out(play, sides, scores)

    won = sum([ways for (wins, _), ways in scores.items() if wins == BOUTS_TO_WIN])
    lost = sum(scores.values()) - won
    if won and lost:
        return Fork(lambda: {True: won, False: lost}, _end_duel, lambda: _missing(play, sides, open_bouts[0]))
    wins, losses = next(iter(scores))
    _end_duel(play, bool(won), ", whatever is rolled" if open_bouts else f" {wins}–{losses}")
    return None


def _check_kills(play: Play) -> None:
    name = play.player
    if play.failure:
        rule = rules.EPIC if play.kills else rules.DUEL_AFTER_KILL
        raise FoulPlay(rule, name, f"{name} cannot duel: {play.failure}.")
    if not play.kills:
        play.ledger.unchecked(rules.DUEL_AFTER_KILL, *play.at, "fight")
    if play.rank != EPIC_RANK or (play.kills and is_epic(play.kills[-1])):
        return
    if not play.kills or play.turn.epic:
        play.ledger.unchecked(rules.EPIC, *play.at, "epic")
    elif play.beaten.get(name) != "epic" or play.readings[rules.EPIC_TIMING] != "banked":
        raise FoulPlay(rules.EPIC, name, f"{name} must also kill an Epic monster before dueling for rank 4.")


def _check_opponent(play: Play, opponent: str) -> None:
    name, rank = play.player, play.rank
    if opponent == name:
        raise FoulPlay(rules.DUEL_RANK, name, f"{name} must challenge another player.")
    if opponent != STAND_IN:
        if play.ranks[opponent] != rank:
            message = f"{name} is at rank {rank}, and cannot duel {opponent} at rank {play.ranks[opponent]}."
            raise FoulPlay(rules.DUEL_RANK, name, message)
        return
    peers = [other for other, theirs in play.ranks.items() if theirs == rank and other != name]
    behind = [other for other, theirs in play.ranks.items() if theirs < rank]
    if peers:
        why = f"there is {listed(peers, 'or')} to challenge at rank {rank}"
    elif rank not in STAND_INS:
        why = f"rank {rank} has none" + ("" if behind else ", and its last player loses")
    elif behind and play.readings[rules.LAST_IN_RANK] == "others-higher":
        why = f"{listed(behind)} can still reach rank {rank}"
    else:
        if len(play.ranks) == 1:
            play.ledger.unchecked(rules.STAND_IN, "players")
        return
    raise FoulPlay(rules.STAND_IN, name, f"{name} cannot duel a stand-in: {why}.")


def _faces(play: Play, index: int) -> list[tuple[list[int] | None, Key]]:
    """Each side's faces and their key. A stand-in's may be under the name of the player who rolled them."""
    at = (*play.at, "bouts", index)
    if index == len(play.turn.bouts):
        return [(None, at)] * 2
    bout = play.turn.bouts[index]
    opponent = play.turn.duel or ""
    others = [name for name in bout if name != play.player]
    if opponent == STAND_IN and STAND_IN not in bout and others:
        opponent = others[0]
    for name in others:
        if name != opponent:
            raise BoardError((*at, name), f"{name} is not in this duel of {play.player} and {play.turn.duel}")
    return [(bout.get(name), (*at, name)) for name in (play.player, opponent)]


def _bout(play: Play, sides: Sides, index: int) -> Bout:
    """One of the board's bouts or, one past the last of them, any bout that is still to be rolled."""
    title = f"bout {index + 1}" if index < len(play.turn.bouts) else "any further bout"
    totals = []
    for arms, (faces, at) in zip(sides, _faces(play, index), strict=True):
        step = play.ledger.step("duel", arms.name, title, rules.DUEL, label="")
        if unrolled := strike(step, arms, faces, at, play.sums, row="Damage"):
            totals.append(play.sums.added(unrolled))
            step.note(f"not rolled: from {min(totals[-1].ways)} to {max(totals[-1].ways)}")
        else:
            totals.append(Spread({step.total: 1}))
        if index == 0 and arms.name != STAND_IN:
            for held in play.kits[arms.name].working():
                if held.card.plus:
                    step.skip(held.name, "only weapons count in a duel", held.card.plus, rules.DUEL_DAMAGE)
    ours, theirs = totals
    wins, losses = ours.against(theirs)
    bout = Bout(wins, losses, ours.out_of * theirs.out_of - wins - losses)
    if bout.certain:
        taker = sides[0] if wins else sides[1]
        step.note("a tie: the bout is replayed" if bout.ties else f"{taker.name} takes the bout")
    return bout


def _played_out(play: Play, sides: Sides, scores: Scores) -> Scores:
    """Finish the duel with unrolled bouts. A tie is replayed, so only the ways to win and to lose count."""
    wins, losses, _ = _bout(play, sides, len(play.turn.bouts))
    if not wins + losses:
        raise BoardError((*play.at, "duel"), "these weapons tie every bout, so the duel would never end")
    common = gcd(wins, losses)
    bout = Bout(wins // common, losses // common, 0)
    while not _decided(scores):
        scores = _after(scores, bout)
    return scores


def _after(scores: Scores, bout: Bout) -> Scores:
    """The scores after one more bout, which only the duels still undecided play."""
    after: Scores = {}
    for score, ways in scores.items():
        if BOUTS_TO_WIN in score:
            after[score] = after.get(score, 0) + ways * sum(bout)
            continue
        won, lost = score
        for new, share in zip(((won + 1, lost), (won, lost + 1), score), bout, strict=True):
            if share:
                after[new] = after.get(new, 0) + ways * share
    return after


def _decided(scores: Scores) -> bool:
    return all(BOUTS_TO_WIN in score for score in scores)


def _missing(play: Play, sides: Sides, index: int) -> tuple[Key, str]:
    asked = [arms for arms, (faces, _) in zip(sides, _faces(play, index), strict=True) if faces is None]
    rolls = ", ".join(f"{toml_key(arms.name)} = {example_faces(arms)}" for arms in asked if arms.hands)
    if index < len(play.turn.bouts):
        return (*play.at, "bouts", index), f"bout {index + 1} lacks a roll. Add its natural faces:\n{rolls}"
    message = (
        f"the rolls of bout {index + 1} are missing. Give each bout's natural faces, until one side has two:"
    )
    return (*play.at, "bouts"), f"{message}\nbouts = [{'..., ' if index else ''}{{ {rolls} }}]"


def _end_duel(play: Play, won: bool, score: str = "") -> None:
    name = play.player
    opponent = "the stand-in" if play.turn.duel == STAND_IN else play.turn.duel
    play.duel_won = won
    if won:
        play.ranks = play.ranks | {name: play.rank + 1}
        if play.rank + 1 == TOP_RANK:
            play.places = play.places | {name: len(play.places) + 1}
    result = f"beats {opponent}{score}" if won else f"loses to {opponent}{score}"
    rank = f"{'rises to' if won else 'stays at'} rank {play.ranks[name]}"
    play.ledger.step("duel", name, result, rules.DUEL).note(rank)
    play.story += (f"{name} {result}, and {rank}.",)
