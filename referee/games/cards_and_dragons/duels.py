"""Duels: who may challenge whom, the bouts, and the rank that is won."""

from math import gcd

from referee.core.dice import within_limits
from referee.core.errors import BoardError, Key
from referee.core.ledger import FoulPlay, Step
from referee.core.names import listed, toml_key
from referee.core.spread import Spread, added
from referee.games.cards_and_dragons import rules
from referee.games.cards_and_dragons.board import STAND_IN, TOP_RANK
from referee.games.cards_and_dragons.cards import Roll
from referee.games.cards_and_dragons.damage import Arms, Hand, arms_of, example_faces, strike
from referee.games.cards_and_dragons.monsters import EPIC_RANK, is_epic
from referee.games.cards_and_dragons.state import Fork, Play

BOUTS_TO_WIN = 2
STAND_INS = {1: Roll(1, 4, 3), 2: Roll(2, 6, 2)}

Scores = dict[tuple[int, int], int]
"""The ways in which the challenger can have won and lost so many bouts. Known rolls leave one score."""


def duel(play: Play) -> Fork | None:
    opponent = play.turn.duel
    if opponent is None or (play.failure and play.by_chance):
        return None
    _check_kills(play)
    _check_opponent(play, opponent)
    if opponent == STAND_IN:
        defender = Arms(STAND_IN, [Hand(STAND_IN, STAND_INS[play.rank])], [])
    else:
        defender = arms_of(play, opponent, duel=True)
    sides = (arms_of(play, play.player, duel=True), defender)

    scores: Scores = {(0, 0): 1}
    gap: int | None = None
    for index, bout in enumerate(play.turn.bouts):
        if _decided(scores):
            step = play.ledger.step("duel", "", f"bout {index + 1}", rules.DUEL)
            step.skip("its rolls", "the duel was already over")
            continue
        *ways, step, rolled = _bout(play, sides, _faces(play, index, bout), index)
        scores = _after(scores, *ways)
        if rolled:
            step.note(
                f"{sides[ways[1]].name} takes the bout" if not ways[2] else "a tie: the bout is replayed"
            )
        else:
            gap = index if gap is None else gap
            within_limits(len(scores), sum(scores.values()))
    if not _decided(scores):
        gap = len(play.turn.bouts) if gap is None else gap
        scores = _played_out(play, sides, scores)

    won = sum([ways for (wins, _), ways in scores.items() if wins == BOUTS_TO_WIN])
    lost = sum(scores.values()) - won
    if won and lost:
        return Fork(lambda: {True: won, False: lost}, _end_duel, lambda: _missing(play, sides, gap or 0))
    score = " {}–{}".format(*next(iter(scores))) if gap is None else ", whatever is rolled"
    _end_duel(play, bool(won), score)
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


def _faces(play: Play, index: int, bout: dict[str, list[int]]) -> list[tuple[list[int] | None, Key]]:
    """Each side's faces and their key. A stand-in's may be under the name of the player who rolled them."""
    at = (*play.at, "bouts", index)
    opponent = play.turn.duel or ""
    others = [name for name in bout if name != play.player]
    if opponent == STAND_IN and STAND_IN not in bout and others:
        opponent = others[0]
    for name in others:
        if name != opponent:
            raise BoardError((*at, name), f"{name} is not in this duel of {play.player} and {play.turn.duel}")
    return [(bout.get(name), (*at, name)) for name in (play.player, opponent)]


def _bout(
    play: Play, sides: tuple[Arms, Arms], faces: list[tuple[list[int] | None, Key]], index: int | None
) -> tuple[int, int, int, Step, bool]:
    """The ways for the challenger to win, lose and tie; the bout's last step; whether all was rolled."""
    totals = []
    rolled = True
    for arms, (given, at) in zip(sides, faces, strict=True):
        title = "any further bout" if index is None else f"bout {index + 1}"
        step = play.ledger.step("duel", arms.name, title, rules.DUEL, label="")
        unrolled = strike(step, arms, given, at, row="Damage")
        if not index and arms.name != STAND_IN:
            for held in play.kits[arms.name].working():
                if held.card.plus:
                    step.skip(held.name, "only weapons count in a duel", held.card.plus, rules.DUEL_DAMAGE)
        totals.append(added(unrolled) if unrolled else Spread({step.total: 1}))
        rolled = rolled and not unrolled
    wins, losses = totals[0].against(totals[1])
    return wins, losses, totals[0].out_of * totals[1].out_of - wins - losses, step, rolled


def _played_out(play: Play, sides: tuple[Arms, Arms], scores: Scores) -> Scores:
    """Finish the duel with unrolled bouts. A tie is replayed, so only the ways to win and to lose count."""
    wins, losses, *_ = _bout(play, sides, [(None, play.at)] * 2, None)
    if not wins + losses:
        raise BoardError((*play.at, "duel"), "these weapons tie every bout, so the duel would never end")
    common = gcd(wins, losses)
    while not _decided(scores):
        scores = _after(scores, wins // common, losses // common, 0)
    return scores


def _after(scores: Scores, wins: int, losses: int, ties: int) -> Scores:
    """The scores after one more bout, which only the duels still undecided play."""
    after: Scores = {}
    for score, ways in scores.items():
        if BOUTS_TO_WIN in score:
            after[score] = after.get(score, 0) + ways * (wins + losses + ties)
            continue
        won, lost = score
        for new, share in (((won + 1, lost), wins), ((won, lost + 1), losses), (score, ties)):
            if share:
                after[new] = after.get(new, 0) + ways * share
    return after


def _decided(scores: Scores) -> bool:
    return all(BOUTS_TO_WIN in score for score in scores)


def _missing(play: Play, sides: tuple[Arms, Arms], index: int) -> tuple[Key, str]:
    bout = ", ".join(f"{toml_key(arms.name)} = {example_faces(arms)}" for arms in sides if arms.hands)
    message = (
        f"the rolls of bout {index + 1} are missing. Give each bout's natural faces, until one side has two:"
    )
    return (*play.at, "bouts"), f"{message}\nbouts = [{'..., ' if index else ''}{{ {bout} }}]"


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
