"""The order of a turn, and playing a board through."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from referee.core.engine.ledger import FoulPlay
from referee.core.errors import BoardError, Key
from referee.core.names import plural
from referee.games.dead_world import actions, combat, gathering, piles, rules
from referee.games.dead_world.acting import Moot
from referee.games.dead_world.match import Match
from referee.games.dead_world.outcome import NOT_PLAYED, outcome, summary
from referee.games.dead_world.plays import play_card
from referee.games.dead_world.schema.board import Action, Play, Turn
from referee.games.dead_world.setup import set_up

ACTIONS: dict[str, Callable[[Match, Action, Key], None]] = {
    "attack": combat.attack,
    "use": actions.use,
    "move": actions.move,
    "build": actions.build,
    "burn": actions.burn,
    "fish": gathering.fish,
    "chop": gathering.chop,
    "loot": gathering.loot,
}


class Stage(NamedTuple):
    """A part of a turn: the unit in which `resolve` and `futures` both advance."""

    player: str
    play: Callable[[Match], None]
    action: Action | None = None
    card: Play | None = None
    opens: bool = False


def stages(turn: Turn, index: int) -> Iterator[Stage]:
    """The order of resolution."""
    at, player = ("turn", index), turn.player
    yield Stage(player, partial(_reset_and_draw, turn=turn, index=index), opens=True)
    for place, play in enumerate(turn.play):
        yield Stage(player, partial(play_card, play=play, at=(*at, "play", place)), card=play)
    for place, action in enumerate(turn.action):
        yield Stage(player, partial(_act, action=action, at=(*at, "action", place)), action)
    yield Stage(player, _end)


def play_stage(match: Match, stage: Stage) -> None:
    """Play a stage on a copy of the state, unless a foul or a win has stopped the game."""
    if match.ledger.fouls:
        return
    before, match.state = match.state, match.state.copy()
    if before.winner:
        _after_the_win(match, stage)
        return
    try:
        stage.play(match)
    except FoulPlay as foul:
        match.state = before  # What is illegal changes nothing.
        if stage.action and isinstance(foul, Moot) and stage.action.roll is None:
            _drop(match, stage.action, foul)
        else:
            match.ledger.record(foul)


def _after_the_win(match: Match, stage: Stage) -> None:
    """Nothing more is played. A roll in a later turn shows that play went on, which is a foul."""
    state, action = match.state, stage.action
    why = FoulPlay(rules.WIN, stage.player, f"{state.winner} has already won")
    if stage.card:
        name = stage.card.card or (stage.card.figures and stage.card.figures.name) or "a card"
        match.ledger.step("play", stage.player, NOT_PLAYED, why.rule, label="").skip(name, why.message)
    elif action and action.roll and state.over:
        match.ledger.foul(why.rule, stage.player, f"{stage.player} plays on, but {why.message}")
    elif action:
        _drop(match, action, why)
    elif stage.opens:
        state.over = True
        match.ledger.step("reset", stage.player, "has no turn", why.rule, label="").note(why.message)


def play_board(match: Match) -> None:
    set_up(match)
    match.ledger.close(outcome(match.state), summary(match, None))
    for index, turn in match.ledger.each_turn(match.board.turn):
        match.state.clear_tally()
        match.events.clear()
        before = match.state
        for stage in stages(turn, index):
            play_stage(match, stage)
        match.ledger.close(outcome(match.state), summary(match, before))


def _reset_and_draw(match: Match, turn: Turn, index: int) -> None:
    state = match.state
    for _ in range(_turns_left_out(match, turn, ("turn", index))):
        _begin(match, state.opponent(state.player))
        _end(match)
    _begin(match, turn.player)
    state.number = turn.number or state.number
    if state.number is None and index == 0:
        state.number = _counted_back(match.board.turn)
    if state.attacker and state.number and (state.attacker == turn.player) != (state.number % 2 == 1):
        message = f"{state.attacker} is the Attacker, so turn {state.number} is not {turn.player}'s"
        raise FoulPlay(rules.FIRST_TURN, turn.player, message)


def _counted_back(turns: list[Turn]) -> int | None:
    """The number of the board's first turn, if a later turn has one."""
    since = 0
    for index, (previous, turn) in enumerate(pairwise(turns), 1):
        since += 2 if turn.player == previous.player else 1
        if turn.number and turn.number <= since:
            message = f"this cannot be turn {turn.number}: the board has {plural(since, 'turn')} before it"
            raise BoardError(("turn", index, "number"), f"{message}, counting both players'")
        if turn.number:
            return turn.number - since
    return None


def _turns_left_out(match: Match, turn: Turn, at: Key) -> int:
    """How many turns lie between the last one and this. They are played with no plays or actions."""
    state = match.state
    if not state.player:
        state.number = 0 if match.board.skirmish else None
        return 0
    again = state.player == turn.player
    if turn.number is None or state.number is None:
        return int(again)
    between = turn.number - state.number - 1
    if between < 0 or between % 2 != int(again):
        message = (
            f"turn {state.number} was {state.player}'s, so turn {turn.number} cannot be {turn.player}'s next"
        )
        raise BoardError((*at, "number"), f"{message}. Turns alternate, and `number` counts both players'")
    return between


def _begin(match: Match, player: str) -> None:
    """The Reset and Draw phases."""
    state = match.state
    if state.number is not None:
        state.number += 1
    if not player:  # The opponent's turn, on a board that shows one mat.
        state.player = ""
        return
    state.player = player
    _untap(match)
    for unit in state.standing(player) + state.standing(player, wild=True):
        if unit.wakes_in == 1:
            state.change(unit, knocked_out=False, wakes_in=None)
            match.ledger.step("reset", unit.name, "wakes", rules.RESET)
        elif unit.wakes_in:
            state.change(unit, wakes_in=unit.wakes_in - 1)
        elif unit.knocked_out:
            match.ledger.unchecked(rules.RESET, *unit.at, "wakes_in")
    gathering.grow(match)
    piles.draw(match)


def _act(match: Match, action: Action, at: Key) -> None:
    ACTIONS[action.verb](match, action, at)


def _drop(match: Match, action: Action, why: FoulPlay) -> None:
    step = match.act(getattr(action, action.verb), NOT_PLAYED, why.rule)
    step.skip(f"this {action.verb} action", why.message)


def _end(match: Match) -> None:
    """The End phase: energy untaps for defence, and what was done this turn is forgotten."""
    state = match.state
    _untap(match)
    if state.player and state.mats[state.player].played:
        state.change_mat(state.player, played=())
    for unit in state.standing(state.player):
        if unit.moved or unit.attacks or unit.countered:
            state.change(unit, moved=False, countered=False, attacks=frozenset())


def _untap(match: Match) -> None:
    state = match.state
    if state.player and state.mats[state.player].purses is not None:
        state.change_mat(state.player, purses=None)
