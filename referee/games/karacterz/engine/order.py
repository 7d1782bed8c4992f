"""The order of resolution, and how each move leads to the next decision.

Every action has a slot. The earliest slot's actions resolve together, on one snapshot, and their damage
lands when the slot ends. Enhance has no slot of its own: it is the last part of its attack's sum.
"""

from collections.abc import Callable
from typing import Any

from referee.core.engine.ledger import FoulPlay
from referee.core.engine.position import Decision
from referee.games.karacterz import rules
from referee.games.karacterz.engine import combos, moves, rounds
from referee.games.karacterz.engine.adjusting import adjust
from referee.games.karacterz.engine.attacks import teamwork
from referee.games.karacterz.engine.attacks.modifiers import settle_modifiers
from referee.games.karacterz.engine.fighters import hidden
from referee.games.karacterz.engine.position import (
    ACTION,
    ADD,
    DRAW,
    FOLLOW_UP,
    Player,
    PlayerTurn,
    Position,
    Table,
    TableTurn,
)
from referee.games.karacterz.engine.powers import giving
from referee.games.karacterz.engine.powers.each_turn import resolve_each_turn
from referee.games.karacterz.engine.powers.lasting import Slot
from referee.games.karacterz.engine.powers.using import add_powers
from referee.games.karacterz.engine.rounds import together
from referee.games.karacterz.engine.steps import fix_defences, resolve_step

ORDER = ("activate", "first strike", "blocks", "boosts", "attacks", "combos")
_ACTIVATE, _FIRST_STRIKE, _BLOCKS, _BOOSTS, _ATTACKS, _COMBOS = range(len(ORDER))
_STEP_OF = {"block": _BLOCKS, "boost": _BOOSTS, "attack": _ATTACKS}
_REVEAL: Slot = (-1, 0, 0, 0)
# A slot is (step, place in the Activate step, wave of follow-ups, place in the wave).
# A wave's plays are declared at its place 0, and resolve blocks first.


def decision(position: Position) -> Decision | None:
    return None if position.winners is not None else Decision(position.decides, position.waiting)


def advance(table: Table, move: moves.Move) -> None:
    if not table.position.in_turn:
        begin_turn(table.position)
    _MOVES[type(move)](table, move)


def begin_turn(position: Position) -> None:
    """Forget the last turn, whose record is kept until the next one's first move."""
    position.in_turn = position.built = True
    position.turn = TableTurn()
    for player in position.players.values():
        player.turn = PlayerTurn()
        if player.build.is_watched:
            position.watchful = True


def _forget_dealt(table: Table, _: moves.BeginTurn) -> None:
    """A board's turn that only keeps the books leaves the turn open, and Automatic damage in its record."""
    if not table.position.turns:
        for player in table.position.players.values():
            player.turn.dealt = 0


def _deciding(table: Table, name: str, *kinds: str) -> Player:
    """The player who makes a move, which is for these kinds of decision."""
    position = table.position
    if position.decides not in kinds or name not in position.waiting:
        rounds.require_playing(table, name)
        waiting = " and ".join(position.waiting)
        raise FoulPlay(
            rules.ORDER, name, f"{name} moves out of order: {waiting} must choose ({position.decides})"
        )
    return position.players[name]


def _is_last(position: Position, name: str) -> bool:
    """Note that a player has decided. Returns whether all now have."""
    waiting = position.waiting
    index = waiting.index(name)
    position.waiting = waiting[:index] + waiting[index + 1 :] if index else waiting[1:]
    return len(waiting) == 1


def _draw(table: Table, move: moves.Draw) -> None:
    position = table.position
    _deciding(table, move.player, DRAW)
    if position.round_over:  # Automatic powers are one step.
        giving.begin_step(table)
        if any(power.damage for each in position.playing() for _, power in each.build.automatic):
            fix_defences(table, position.active)
    rounds.draw(table, move)
    if _is_last(position, move.player):
        giving.end_step(table)
        position.decides, position.waiting = ACTION, position.active


def _announce(table: Table, move: moves.Announce) -> None:
    _deciding(table, move.player, ACTION).turn.announced = move.target


def _give_priority(table: Table, move: moves.Priority) -> None:
    table.position.turn.priority = move.players


def _name_discards(table: Table, move: moves.Discards) -> None:
    table.position.players[move.player].turn.discards = move.cards


def _adjust(table: Table, move: moves.Adjust) -> None:
    if move.after_actions:
        table.position.turn.adjustments += (move,)
    else:
        adjust(table, move)
        if move.hand < 0:
            rounds.clear_table(table.position.players[move.player])
            rounds.close_round_if_exhausted(table)
        rounds.settle(table.position)


def _place(table: Table, move: moves.Play | moves.Pass) -> None:
    """An action lies face down until the last is in."""
    position, name = table.position, move.player
    _deciding(table, name, ACTION, FOLLOW_UP).turn.placed = move
    if _is_last(position, name):
        if position.decides == ACTION:
            position.turn.now = _REVEAL
            if position.watchful:
                resolve_each_turn(table, "start")
        if _turn_face_up(table):
            _play_on(table)


def _add(table: Table, move: moves.Add) -> None:
    action = _deciding(table, move.player, ADD).turn.pending
    assert action and action.play
    action.play = action.play._replace(added=move.added)
    if _is_last(table.position, move.player):
        players = _by_priority(table.position, table.position.playing())
        _give_slots(table, [each for each in players if each.turn.pending and not each.turn.pending.slot])
        _play_on(table)


def _by_priority(position: Position, players: list[Player]) -> list[Player]:
    ranks = (*position.turn.priority, *position.players)
    return sorted(players, key=lambda player: ranks.index(player.name))


def _turn_face_up(table: Table) -> bool:
    """Declare the placed moves. Returns whether play goes on, with no added powers left to choose."""
    position = table.position
    placed = [player for player in position.players.values() if player.turn.placed]
    if position.turn.priority:
        placed = _by_priority(position, placed)
    note_empty_deck(position)
    together(table, placed, _declare)
    acting, undecided = [], []
    for player in placed:
        if action := player.turn.pending:
            acting.append(player)
            if action.play and action.play.added is None and action.kind == "attack" and player.build.can_add:
                undecided.append(player.name)
    if undecided:
        position.decides, position.waiting = ADD, tuple(undecided)
    elif acting:
        _give_slots(table, acting)
    return not undecided


def note_empty_deck(position: Position) -> None:
    """Recycling is judged by the decks as they were before any of these actions searched them."""
    position.turn.empty_deck = ""
    for player in position.players.values():
        if player.dropped_out or (player.deck.counted and not player.deck.cards):
            position.turn.empty_deck = player.name
            return


def _declare(table: Table, player: Player) -> None:
    turn = player.turn
    assert turn.placed
    move, follows_up = turn.placed, turn.declares is not None
    turn.placed = turn.declares = None
    if follows_up and (type(move) is moves.Play or combos.forced_action(player)):
        table.readings.note(rules.FOLLOW_UP_TIMING)  # Only now can the reading have made a difference.
    combos.declare(table, player, move)


def _add_powers(table: Table, player: Player) -> None:
    action = player.turn.pending
    assert action and action.play
    add_powers(table, player, action, action.play)


def _give_slots(table: Table, players: list[Player]) -> None:
    with_powers = []
    for player in players:
        if (action := player.turn.pending) and action.play and (action.uses or action.play.added):
            with_powers.append(player)
    if with_powers:
        together(table, with_powers, _add_powers)
    now = table.position.turn.now
    for player in players:
        action = player.turn.pending
        assert action
        step = _STEP_OF[action.kind]
        if step == _ATTACKS:
            settle_modifiers(table, player, action)
        if now != _REVEAL:
            action.slot = (*now[:3], step)
            before = player.turn.actions[:-1]
            action.is_early = all(each.slot[0] < _BLOCKS or each.escapes_blocks for each in before)
            if action.first_strike and action.is_early:
                action.escapes_blocks = table.readings[rules.FOLLOW_UP_FIRST_STRIKE] == "yes"
        elif action.is_activate:
            action.slot = (_ACTIVATE, 0 if step == _ATTACKS and _activates_first(table) else step, 1, 1)
        else:
            action.slot = (_FIRST_STRIKE if action.first_strike else step, 0, 1, 1)


def _activates_first(table: Table) -> bool:
    """Whether an Activate attack goes before the other Activate powers."""
    revealed = (player.turn.pending for player in table.position.players.values())
    mixed = any(action and action.is_activate and action.kind != "attack" for action in revealed)
    return mixed and table.readings[rules.ACTIVATE_ORDER] == "attacks-first"


def _play_on(table: Table) -> None:
    """Resolve slot after slot, until a player has a follow-up to choose or the turn is over."""
    position = table.position
    while due := _next_due(position):
        if due[0].turn.pending:
            now = position.turn.now
            resolve_step(table, due, ORDER[now[0] if now[2] == 1 else _COMBOS])
            _open_follow_ups(table)
            continue
        waiting = []
        for player in due:
            if player.turn.passed:  # What comes was set off, and needs no decision.
                chosen = sum(action.play is not None for action in player.turn.actions)
                player.turn.placed = moves.Pass(player.name, (*table.at, "play", player.name, chosen))
            else:
                waiting.append(player.name)
        if waiting:
            position.decides, position.waiting = FOLLOW_UP, tuple(waiting)
            return
        _turn_face_up(table)
    if position.watchful:
        resolve_each_turn(table, "end")
    for move in position.turn.adjustments:
        adjust(table, move)
    rounds.end_turn(table)


def _next_due(position: Position) -> list[Player]:
    """Move on to the earliest slot in which anyone declares or resolves an action, and say who does."""
    teams, earliest, due = position.turn.teams, None, []
    for player in position.players.values():
        action = player.turn.pending
        if action is None:
            slot = player.turn.declares
        elif player.name in teams:
            slot = teamwork.slot_in_team(position, player, action, teams[player.name])
        else:
            slot = action.slot
        if slot is None:
            continue
        if slot == earliest:
            due.append(player)
        elif earliest is None or slot < earliest:
            earliest, due = slot, [player]
    if earliest:
        position.turn.now = earliest
    return _by_priority(position, due) if position.turn.priority else due


def _open_follow_ups(table: Table) -> None:
    for player in table.position.players.values():
        turn = player.turn
        if turn.pending or turn.declares:
            continue
        may_choose = turn.actions and not turn.passed
        if may_choose or ((turn.offers or player.effects) and combos.forced_action(player)):
            turn.declares = _next_wave(table, player)


def _next_wave(table: Table, player: Player) -> Slot:
    """When a player's next follow-up is declared."""
    wave, now = len(player.turn.actions) + 1, table.position.turn.now
    if now[0] == _COMBOS:
        return (_COMBOS, 0, max(wave, now[2] + 1), 0)
    if table.readings.peek(rules.FOLLOW_UP_TIMING) == "immediately":
        return (*now[:2], now[2] + 1, 0)
    return (_COMBOS, 0, max(wave, 2), 0)


_MOVES: dict[type, Callable[[Table, Any], object]] = {
    moves.BeginTurn: _forget_dealt,
    moves.Draw: _draw,
    moves.Mercy: rounds.mercy,
    moves.Reveal: lambda table, move: hidden.reveal(table, _deciding(table, move.player, ACTION)),
    moves.Swap: lambda table, move: hidden.swap(table, _deciding(table, move.player, ACTION), move.name),
    moves.Agree: teamwork.agree,
    moves.Announce: _announce,
    moves.Play: _place,
    moves.Pass: _place,
    moves.Add: _add,
    moves.Priority: _give_priority,
    moves.Discards: _name_discards,
    moves.Adjust: _adjust,
    moves.EndRound: rounds.end_round,
    moves.EndGame: rounds.end_game,
    moves.Together: lambda table, move: together(table, move.moves, advance),
}
