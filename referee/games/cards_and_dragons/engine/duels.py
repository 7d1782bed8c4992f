"""Duels: who may challenge whom, and the rank that is won."""

from contextlib import suppress

from referee.core.engine.ledger import FoulPlay
from referee.core.errors import Missing
from referee.core.names import listed
from referee.games.cards_and_dragons import rules
from referee.games.cards_and_dragons.engine import bouts
from referee.games.cards_and_dragons.engine.monsters import is_banked, why_stopped
from referee.games.cards_and_dragons.engine.moves import BoutRoll, Challenge, DuelResult, Faces
from referee.games.cards_and_dragons.engine.position import Table, turn_key


def challenge(table: Table, move: Challenge) -> None:
    _check_kills(table)
    if move.opponent == rules.STAND_IN_NAME:
        _check_stand_in(table)
    else:
        _check_opponent(table, move.opponent)
    table.position.turn.opponent = move.opponent
    table.position.stage = "duel"


def roll_bout(table: Table, move: BoutRoll) -> None:
    turn = table.position.turn
    if waiting := bouts.yet_to_roll(table, move.faces):
        raise FoulPlay(rules.DUEL, waiting[0].name, f"{waiting[0].name} has to roll too.")
    bout = bouts.play(table, move.faces, turn.bouts)
    turn.bouts += 1
    turn.score = won, lost = turn.score[0] + bout.wins, turn.score[1] + bout.losses
    if bouts.TO_WIN in turn.score:
        _end(table, won > lost, f" {won}–{lost}")


def rolls(table: Table, coming: tuple[Faces, ...] = ()) -> dict[DuelResult, int]:
    """A win and a loss of the whole duel, each with its ways, given what is known of the coming bouts."""
    won, lost = bouts.play_out(table.copy(), coming)
    return {DuelResult(result, coming): ways for result, ways in ((True, won), (False, lost)) if ways}


def finish(table: Table, move: DuelResult) -> None:
    certain = 0 in bouts.play_out(table, move.bouts)
    _end(table, move.won, ", whatever is rolled" if certain else "")


def take_as_told(table: Table, won: bool) -> None:
    """The dice are not known, so all that can be checked is that some rolls give this result."""
    turn = table.position.turn
    with suppress(Missing):
        trial = table.copy()
        ways_to_win, ways_to_lose = bouts.play_out(trial, ())
        table.position.dice_work = trial.position.dice_work
        if not (ways_to_win if won else ways_to_lose):
            message = f"{turn.player} {'loses' if won else 'wins'} this duel whatever is rolled."
            raise FoulPlay(rules.DUEL, turn.player, message)
    table.ledger.unchecked(rules.DUEL, *turn_key(table, "bouts"))
    _end(table, won, "")


def _check_kills(table: Table) -> None:
    turn = table.position.turn
    name = turn.player
    if turn.opponent:
        raise FoulPlay(rules.DUEL_AFTER_KILL, name, f"{name} has already staked this turn's kill.")
    if why := why_stopped(turn):
        raise FoulPlay(
            rules.EPIC if turn.kills else rules.DUEL_AFTER_KILL, name, f"{name} cannot duel: {why}."
        )
    if not turn.kills:
        table.ledger.unchecked(rules.DUEL_AFTER_KILL, *turn_key(table, "fight"))
    if turn.rank != rules.EPIC_RANK or (turn.kills and turn.kills[-1].epic):
        return
    if not turn.kills or turn.drawn[-1].epic:
        table.ledger.unchecked(rules.EPIC, *turn_key(table, "epic"))
    elif not is_banked(table, "epic"):
        raise FoulPlay(rules.EPIC, name, f"{name} must also kill an Epic monster before dueling for rank 4.")


def _check_opponent(table: Table, opponent: str) -> None:
    name, rank = table.position.turn.player, table.position.turn.rank
    if opponent == name:
        raise FoulPlay(rules.DUEL_RANK, name, f"{name} must challenge another player.")
    if (theirs := table.position.players[opponent].rank) != rank:
        message = f"{name} is at rank {rank}, and cannot duel {opponent} at rank {theirs}."
        raise FoulPlay(rules.DUEL_RANK, name, message)


def _check_stand_in(table: Table) -> None:
    players = table.position.players
    name, rank = table.position.turn.player, table.position.turn.rank
    peers = [other for other, player in players.items() if player.rank == rank and other != name]
    behind = [other for other, player in players.items() if player.rank < rank]
    if peers:
        why = f"there is {listed(peers, 'or')} to challenge at rank {rank}"
    elif rank not in bouts.STAND_INS:
        why = f"rank {rank} has none" + ("" if behind else ", and its last player loses")
    elif behind and table.readings[rules.LAST_IN_RANK] == "others-higher":
        why = f"{listed(behind)} can still reach rank {rank}"
    else:
        if len(players) == 1:
            table.ledger.unchecked(rules.STAND_IN, "players")
        return
    raise FoulPlay(rules.STAND_IN, name, f"{name} cannot duel a stand-in: {why}.")


def _end(table: Table, won: bool, score: str) -> None:
    position, turn = table.position, table.position.turn
    turn.duel_won, position.stage = won, "spoils"
    opponent = "the stand-in" if turn.opponent == rules.STAND_IN_NAME else turn.opponent
    if won:
        position.set_rank(turn.player, turn.rank + 1)
        result, rank = f"beats {opponent}{score}", f"rises to rank {turn.rank + 1}"
    else:
        result, rank = f"loses to {opponent}{score}", f"stays at rank {turn.rank}"
    table.ledger.step("duel", turn.player, result, rules.DUEL).note(rank)
    table.ledger.events.append(f"{turn.player} {result}, and {rank}.")
