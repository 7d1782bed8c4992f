"""The Charge Phase and the End Phase. `order.TURN` has a turn's stages in order."""

from collections import Counter

from referee.core.names import listed
from referee.games.fusion_world import rules
from referee.games.fusion_world.engine import actions, events, modes, permanents, record, transfers, unread
from referee.games.fusion_world.engine.moves import Charge, StartTurn
from referee.games.fusion_world.engine.position import Table
from referee.games.fusion_world.engine.settling import end_changes, settle
from referee.games.fusion_world.engine.tasks import BY_RULE, Context, Event, Resolution


def start(table: Table, move: StartTurn) -> None:
    position = table.position
    if position.blocked_by:
        raise position.blocked_by.missing()
    position.number = move.number or (position.number and position.number + 1)
    position.main_phase, position.history = None, ()
    permanents.apply(table)


def ready_and_draw(table: Table) -> None:
    position = table.position
    player = position.players[position.turn_player]
    position.phase, position.charged = "charge", True
    step = record.begin(table, player.name, "readies and draws", rules.CHARGE)
    unread.ask_about_table(position)
    rested = [piece for piece in player.in_play if piece in position.rested]
    if readied := modes.ready(table, rested, BY_RULE, "ready-in-charge"):
        step.note(f"readies {listed(piece.title for piece in readied)}")
    if player.energy is not None:
        held = modes.held_energy(table, player, "ready-in-charge")
        player.energy, player.rested_energy = player.energy + player.rested_energy - held, held
    if position.number == 1 and table.readings[rules.FIRST_DRAW] == "no":
        step.skip("the draw", "the first player skips it")
    else:
        transfers.draw(table, player, 1)
    settle(table)


def charge(table: Table, player: str, move: Charge) -> None:
    actions.check_held(table.position, player, move.card)
    actions.identify_held(table, move.card)
    record.note(table, f"puts {move.card} in energy")
    transfers.move(table, [move.card], "energy")
    settle(table)


def end_of_turn_skills(table: Table) -> None:
    """The turn player's trigger, and those of the opponent's that name this turn."""
    position = table.position
    position.phase = "end"
    if doubt := unread.on_the_table(position):
        table.ledger.unchecked(rules.UNREAD, *doubt.key)
        position.blocked_by = position.blocked_by or doubt
    for piece in position.in_play:
        for number, skill in piece.skills("end-of-turn"):
            if piece.owner == position.turn_player or skill.turn == "opponent":
                event = Event("end-of-turn", piece.owner)
                position.triggers += (Resolution(Context(piece), "triggered", skill, number, trigger=event),)


def effects_put_off(table: Table) -> None:
    """Also those that the End Phase's own skills put off."""
    events.reach_moment(table, "end-of-turn")


def expire(table: Table) -> None:
    clock = table.position.clock
    end_changes(table, lambda modifier: modifier.last <= clock)


def pass_turn(table: Table) -> None:
    position = table.position
    position.used, position.spent_bans, position.markers_paid = frozenset(), frozenset(), {}
    position.delayed = ()
    for player in position.players.values():
        player.discounts, player.any_color = (), Counter()
    position.clock += 1
    position.turn_player, position.may_be_first = position.opponent(position.turn_player), False
