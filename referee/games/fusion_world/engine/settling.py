"""What the rules do by themselves after every change: permanent skills, defeat, and the fall at 0 power."""

from collections.abc import Callable
from typing import NoReturn

from referee.games.fusion_world import rules
from referee.games.fusion_world.engine import arithmetic, bans, figures, permanents, record, transfers, unread
from referee.games.fusion_world.engine.doubts import passes
from referee.games.fusion_world.engine.figures import Modifier
from referee.games.fusion_world.engine.pieces import Piece
from referee.games.fusion_world.engine.position import Position, Table


class GameOver(Exception):
    """Stops play at the moment a player loses."""


def settle(table: Table) -> None:
    position = table.position
    while True:
        permanents.apply(table)
        _check_defeat(table)
        changed = {**position.standing, **position.modifiers}
        fallen = [
            piece
            for piece in position.in_play
            if (piece in changed or piece.card.power == 0) and _has_no_power(position, piece)
        ]
        if not fallen:
            return
        for piece in fallen:
            _write_fall(table, piece)
        transfers.move(table, fallen, "drop")


def end_changes(table: Table, has_ended: Callable[[Modifier], bool]) -> None:
    position = table.position
    kept = {key: tuple(m for m in each if not has_ended(m)) for key, each in position.modifiers.items()}
    position.modifiers = {holder: each for holder, each in kept.items() if each}
    position.lasting = tuple(rule for rule in position.lasting if not has_ended(rule.modifier))
    settle(table)


def _check_defeat(table: Table) -> None:
    position = table.position
    for player in position.players.values():
        if player.life == 0:
            lacks, rule = "life", rules.LIFE_OUT
        elif player.deck.size == 0 and not bans.forbidding(position, player.name, "lose-by-deck"):
            lacks, rule = "deck", rules.DECK_OUT
        else:
            continue
        unread.ask_about_table(position)
        record.begin(table, player.name, f"has no {lacks} left, and loses", rule)
        position.losers += ((player.name, lacks),)
    if position.losers:
        _end_game(position)


def concede(table: Table, player: str) -> NoReturn:
    record.begin(table, player, "concedes", rules.CONCEDE)
    table.position.losers += ((player, "concession"),)
    table.position.main_phase = None  # No later table can take this back.
    _end_game(table.position)


def _end_game(position: Position) -> NoReturn:
    position.stack, position.triggers = (), ()
    raise GameOver


def _has_no_power(position: Position, piece: Piece) -> bool:
    if piece.kind != "battle":
        return False
    power = figures.power(position.status(piece))
    return arithmetic.falls(power.low) and passes(power.outside(None, 0, "power"))


def _write_fall(table: Table, piece: Piece) -> None:
    position = table.position
    step = record.begin(table, piece.owner, f"{piece} has no power left", rules.ZERO_POWER, label="Power")
    permanents.write_power(position, piece, step)
    step.note("it goes to the Drop, which is no KO")
    for combo in position.players[piece.owner].combo if position.foe(piece) else ():
        reason = "combo power arrives only in the Damage Step"
        step.skip(combo.title, reason, combo.card.combo or 0, rules.POWER)
