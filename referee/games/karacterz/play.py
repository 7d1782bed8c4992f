"""A whole board: Phase 1's verdict, then each turn."""

from contextlib import suppress

from referee.core.engine.ledger import FoulPlay, Outcome
from referee.core.errors import BoardError
from referee.core.legacy import Table
from referee.core.names import listed
from referee.games.karacterz import building, hidden, rounds, rules, seating, teamwork
from referee.games.karacterz.schema.board import Board, Turn
from referee.games.karacterz.schema.cards import Card
from referee.games.karacterz.state import Fight
from referee.games.karacterz.totals import totals
from referee.games.karacterz.turn import Actions, Stopped, together


def play_board(board: Board, table: Table[Card], turns: int | None = None) -> Fight:
    """Rule on the set-up and play the turns, or only the first `turns` of them."""
    fight = _set_up(board, table)
    for index, turn in fight.ledger.each_turn(board.turn[:turns]):
        play_turn(fight, turn, index)
    return fight


def _set_up(board: Board, table: Table[Card]) -> Fight:
    fight = seating.seat(board, table)
    ledger, fighters = fight.ledger, fight.fighters.values()
    for fighter in fighters:
        building.judge_limits(fight, fighter)
    for fighter in fighters if not ledger.fouls else ():
        seating.require_choices(fighter, playing=False)
    for fighter in fighters:
        building.judge_build(fight, fighter)
    for fighter in fighters:
        if board.turn and not ledger.fouls:
            seating.require_choices(fighter, playing=True)
        seating.resume(fight, fighter, board.players[fighter.name])
        listed_ = [force.power for force in fighter.forces]
        for force in rounds.automatic_forces(fight, fighter):
            if not any(force.power is power for power in listed_):
                fighter.add_force(force)
    if not ledger.fouls:
        rounds.find_winners(fight)
    if board.turn and not ledger.fouls:
        return fight
    for fighter in fighters:
        building.show_totals(fight, fighter)
    names = listed(fight.fighters)
    legal = f"{names} {'is a legal fighter' if len(fighters) == 1 else 'are legal fighters'}"
    whole = all(fighter.is_whole for fighter in fighters) and not fight.judged
    ledger.close(outcome(fight), f"{legal}{'' if whole else ', as far as the board shows'}{_result(fight)}.")
    return fight


def play_turn(fight: Fight, turn: Turn, index: int) -> None:
    fight.begin_turn(("turn", index))
    fight.judged, fight.priority = True, turn.priority or []
    before = {name: fighter.damage for name, fighter in fight.fighters.items()}
    for fighter in fight.fighters.values():
        fighter.begin_turn()
    with suppress(Stopped):
        _play(fight, turn)
    piles = ", ".join(
        f"{name} {before[name]} → {each.damage}" if each.damage != before[name] else f"{name} {each.damage}"
        for name, each in fight.fighters.items()
    )
    events = listed(fight.events) or "No damage is dealt"
    fight.ledger.close(outcome(fight), f"{events}; damage: {piles}{_result(fight)}.")


def _play(fight: Fight, turn: Turn) -> None:
    fighters = fight.fighters
    if turn.mercy and fight.winners is None:
        playing = fight.active
        together(fight, dict.fromkeys(turn.mercy), lambda n: rounds.invoke_mercy(fight, fighters[n], playing))
        rounds.find_winners(fight)
    if fight.winners is not None or len(fight.active) < len(fighters):
        actors = [name for name, plays in (turn.play or {}).items() if plays]
        actors += [*(turn.swap or ()), *(turn.reveal or ())]
        together(fight, dict.fromkeys(actors), lambda name: _require_playing(fight, name))
        if fight.winners is not None:
            return
    _open_round(fight, turn)
    if turn.reveal:
        together(fight, turn.reveal, lambda name: hidden.reveal(fight, fighters[name]))
    if swaps := turn.swap:
        together(fight, swaps, lambda n: hidden.swap(fight, fighters[n], swaps[n], (*fight.at, "swap", n)))
    pacts: dict[str, teamwork.Pact] = {}
    if turn.teams:
        together(fight, turn.teams, lambda team: teamwork.agree(fight, team, pacts))
    Actions(fight, turn, pacts).resolve()
    rounds.end_turn(fight)


def _require_playing(fight: Fight, name: str) -> None:
    if fight.fighters[name].dropped_out:
        raise FoulPlay(rules.MERCY, name, f"{name} has dropped out, and cannot play")
    if fight.winners is not None:
        raise FoulPlay(rules.GAME_END, name, f"the game is over, so {name} cannot play")


def _open_round(fight: Fight, turn: Turn) -> None:
    if not fight.round_over and (turn.new_round or (fight.at[1] == 0 and rounds.must_draw(fight, turn))):
        together(fight, fight.active, rounds.require_exhausted)
        for fighter in fight.active:
            if fighter.hand is None:
                fight.ledger.unchecked(rules.ROUND, *fighter.at, "hand")
        rounds.close_round(fight)
    if fight.round_over:
        fight.round, fight.round_over = fight.round + 1, False
        fight.ledger.step(f"round {fight.round}", "", "A new round opens", rules.ROUND)
        together(fight, fight.active, lambda fighter: rounds.open_round(fight, fighter, turn))
    elif turn.draw or turn.choose:
        key = "draw" if turn.draw else "choose"
        raise BoardError(
            (*fight.at, key), f"`{key}` is for a turn that opens a round. Add:\nnew_round = true"
        )


def outcome(fight: Fight) -> Outcome:
    fighters = fight.fighters.items()
    found: Outcome = {
        "damage": {name: fighter.damage for name, fighter in fighters},
        "dealt": {name: fighter.dealt for name, fighter in fighters},
        "bonuses": {name: totals(fight, fighter) for name, fighter in fighters},
    }
    if fight.winners is not None:
        found["winners"] = fight.winners
    return found


def _result(fight: Fight) -> str:
    if fight.winners is None:
        return ""
    return f"; {listed(fight.winners)} {'wins' if len(fight.winners) == 1 else 'tie'}"
