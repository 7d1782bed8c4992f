"""A board's turns, phase by phase."""

from collections import Counter
from collections.abc import Callable
from contextlib import suppress

from referee.core.engine.ledger import FoulPlay, Outcome
from referee.core.errors import BoardError, Key
from referee.core.legacy import Played, Table
from referee.core.names import listed
from referee.games.fusion_world import areas, battle, moves, rules, standing, triggers
from referee.games.fusion_world.schema.board import Choices, FusionBoard, Turn
from referee.games.fusion_world.schema.cards import FusionCard
from referee.games.fusion_world.setup import seat_of, set_up
from referee.games.fusion_world.state import GameOver, Seat, State, Watcher, foul


def play_board(board: FusionBoard, table: Table[FusionCard], watcher: Watcher | None = None) -> Played:
    state = set_up(board, table)
    state.watcher = watcher
    ledger = state.ledger
    with suppress(GameOver):
        state.check_defeat()
    ledger.close(outcome(state), _summary(state, "The set-up is legal."))
    for index, turn in ledger.each_turn(board.turn):
        state.story = ""
        try:
            _play_turn(state, board, turn, ("turn", index))
        except FoulPlay as play:
            ledger.record(play)
        ledger.close(outcome(state), _summary(state, state.story or f"{turn.player}'s turn is legal."))
    return Played(ledger, state)


def _play_turn(state: State, board: FusionBoard, turn: Turn, at: Key) -> None:
    _open_turn(state, turn, at)
    state.actions_begun = 0
    try:
        for phase in PHASES:
            phase(state, board, turn, at)
    except GameOver:
        if state.actions_begun < len(turn.action):
            raise foul(
                rules.GAME_OVER, state.player, f"{turn.player} acts after the game has ended"
            ) from None


def _open_turn(state: State, turn: Turn, at: Key) -> None:
    seat, state.at = seat_of(state, turn.player), at
    if state.winners:
        raise foul(rules.GAME_OVER, seat, f"{seat.name} takes a turn after the game has ended")
    if seat is not state.player:
        raise foul(rules.TURN_ORDER, seat, f"{seat.name} takes two turns in a row")
    expected = state.number and state.number + 1
    if expected and turn.number not in (None, expected):
        raise BoardError((*at, "number"), f"the turn after {state.number} is {expected}: both players' count")
    if turn.number == 1 and state.clock:
        raise BoardError((*at, "number"), "turn 1 cannot follow another turn")
    state.number = turn.number or expected


def _charge_phase(state: State, board: FusionBoard, turn: Turn, at: Key) -> None:
    follows = bool(state.clock or board.previous)
    if turn.phase == "main" and (follows or turn.charge is not None):
        raise BoardError((*at, "phase"), "this turn has a Charge Phase, so it cannot start in its Main Phase")
    if not (follows or turn.phase == "charge" or turn.charge is not None):
        return
    seat, state.phase, state.charged = state.player, "charge", True
    step = state.begin(seat, "readies and draws", rules.CHARGE)
    standing.settle(state)
    if readied := [str(piece) for piece in seat.in_play if areas.ready(state, piece, "ready-in-charge")]:
        step.note(f"readies {listed(readied)}")
    if seat.energy is not None:
        seat.energy, seat.rested_energy = seat.energy + seat.rested_energy, Counter()
    if state.number == 1 and state.table.readings[rules.FIRST_DRAW] == "no":
        step.skip("the draw", "the first player skips it")
    else:
        areas.draw(state, seat, 1)
    standing.settle(state)
    if turn.charge is not None:
        piece = moves.in_hand(state, seat, turn.charge, "charge", bool)
        step.note(f"puts {piece} in energy")
        areas.move(state, piece, "energy")


def _main_phase(state: State, board: FusionBoard, turn: Turn, at: Key) -> None:
    state.phase = "main"
    standing.settle(state)
    for index, action in enumerate(turn.action):
        state.actions_begun += 1
        if action.attack is None:
            moves.make_move(state, state.player, action, (*at, "action", index))
            battle.end_battle_changes(state)
        else:
            battle.fight(state, action, (*at, "action", index))


def _end_phase(state: State, board: FusionBoard, turn: Turn, at: Key) -> None:
    state.phase = "end"
    choices = turn.end or _NO_CHOICES
    with moves.choosing(state, state.player, choices, (*at, "end")):
        for piece in state.player.in_play:
            areas.raise_event(state, piece, "end-of-turn")
        triggers.resolve_triggers(state, choices.order, last_word=turn is board.turn[-1])
    for piece in state.in_play:
        piece.mods = [mod for mod in piece.mods if mod.last > state.clock]
        piece.used = set()
    for seat in state.seats:
        seat.discounts, seat.any_color = [], Counter()
    standing.settle(state)
    state.clock += 1
    state.player, state.may_be_first = state.player.opponent, False


_NO_CHOICES = Choices.model_construct()

PHASES = (_charge_phase, _main_phase, _end_phase)
"""The order of a turn. A battle's is `battle.STAGES`."""


def outcome(state: State) -> Outcome:
    """A figure that the board does not track for a player is left out."""

    def each(figure: Callable[[Seat], object]) -> Outcome:
        return {seat.name: value for seat in state.seats if (value := figure(seat)) is not None}

    figures = {
        "life": each(lambda seat: seat.life),
        "battle": each(lambda seat: sorted(piece.key for piece in seat.areas["battle"].cards)),
        "rested": each(
            lambda seat: sorted(piece.key for piece in seat.areas["battle"].cards if piece.rested)
        ),
        "awakened": each(lambda seat: seat.leader and seat.leader.awakened),
        "hand": each(lambda seat: seat.areas["hand"].size if seat.areas["hand"].tracked else None),
        "energy": each(lambda seat: None if seat.energy is None else seat.energy.total()),
        "markers": each(lambda seat: seat.markers),
    }
    return figures | state.result | ({"winners": sorted(state.winners)} if state.winners else {})


def _summary(state: State, story: str) -> str:
    if state.winners:
        ending = f"{state.winners[0]} wins." if len(state.winners) == 1 else "The game is drawn."
        return f"{state.story} {ending}".strip()
    lives = ", ".join(f"{seat.name} {seat.life}" for seat in state.seats if seat.life is not None)
    return f"{story} Life: {lives}." if lives else story
