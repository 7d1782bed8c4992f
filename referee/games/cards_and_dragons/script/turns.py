"""A `[[turn]]` as moves. Each move is made before the next is asked for, so a script sees how it went."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import Any, Literal

from referee.core.boards.game import Unrolled
from referee.core.engine.spread import Spread
from referee.core.errors import BoardError, Key, Missing
from referee.core.names import listed
from referee.games.cards_and_dragons import rules
from referee.games.cards_and_dragons.engine import bouts, duels, fights, monsters, moves
from referee.games.cards_and_dragons.engine.moves import Faces, Move
from referee.games.cards_and_dragons.engine.pieces import CARRIED, DRAWN, Drawn
from referee.games.cards_and_dragons.engine.position import Table, turn_key
from referee.games.cards_and_dragons.engine.weapons import Arms, dice_of
from referee.games.cards_and_dragons.schema.board import Action, Plain, Turn
from referee.games.cards_and_dragons.script.pieces import copies_of, take_up

Moves = Iterator[Move | Unrolled[Any]]


def scripts(turn: Turn, index: int) -> list[Callable[[Table], Moves]]:
    """Starting the turn wipes the last one's results, so it stands alone: `odds` merges branches after it."""
    if turn.player is None:
        return [partial(_lone_adjustments, turn)]
    if turn.unfinished:
        return [partial(_until_a_roll_is_missing, turn)]
    if index == 0:
        return [partial(_whole_turn, turn)]
    return [partial(_start, turn), partial(_rest_of_turn, turn)]


def _whole_turn(turn: Turn, table: Table) -> Moves:
    yield from _start(turn, table)
    yield from _rest_of_turn(turn, table)


def _until_a_roll_is_missing(turn: Turn, table: Table) -> Moves:
    for move in _whole_turn(turn, table):
        if isinstance(move, Unrolled):
            assert turn.player
            stage, why = table.position.stage, move.missing().message
            rule = rules.DUEL if stage == "duel" else rules.MONSTER_CHALLENGE
            table.ledger.step(stage, turn.player, f"is in a {stage}", rule, label="").note(why)
            table.ledger.events.append(f"{turn.player}'s {stage} is not decided yet.")
            return
        yield move


def require_finished(table: Table) -> None:
    if table.position.stage in ("fight", "duel"):
        turn = table.position.turn
        message = f"{turn.player}'s {table.position.stage} is not decided yet: give its rolls, or its result"
        raise BoardError(table.at, message)


def _start(turn: Turn, table: Table) -> Moves:
    assert turn.player
    require_finished(table)
    yield moves.StartTurn(turn.player)


def _rest_of_turn(turn: Turn, table: Table) -> Moves:
    yield from _damage_adjustments(turn)
    yield from _organize(table, "organize", turn.organize)
    if turn.fight:
        yield from _draws(table, turn.fight, turn.rolls, turn.killed, epic=False)
    elif turn.fight is None and not _is_opening_turn(turn, table):
        yield moves.Draw()
    # After dice that are left out, the Epic fight and the duel are plans: no foul if a miss rules them out.
    if turn.epic and not _epic_is_missed(table):
        yield from _draws(table, turn.epic, turn.epic_rolls, turn.epic_killed, epic=True)
    if turn.duel and not _missed_by_chance(table):
        yield moves.Challenge(turn.duel)
        yield from _bouts(turn, table) if turn.duel_won is None else [moves.ToldResult(turn.duel_won)]
    table.at = turn_key(table)
    loot = [
        (name, take_up(cards, CARRIED, (*table.at, "loot", name), table.cards))
        for name, cards in turn.loot.items()
    ]
    yield moves.TakeSpoils(tuple(loot))
    yield from _player_adjustments(turn, table)
    yield from _organize(table, "organize_after", turn.organize_after)
    table.at = turn_key(table)
    yield moves.EndTurn()


def _is_opening_turn(turn: Turn, table: Table) -> bool:
    return turn.player in table.position.yet_to_open and not (turn.epic or turn.duel or turn.loot)


def _missed_by_chance(table: Table) -> bool:
    fight = table.position.last_fight
    return bool(table.position.turn.stopped_by and fight and isinstance(fight.damage, Spread))


def _epic_is_missed(table: Table) -> bool:
    allowed = table.position.turn.rank == rules.EPIC_RANK
    return allowed and _missed_by_chance(table) and not monsters.is_banked(table, "hard", "epic")


def _organize(table: Table, key: str, actions: list[Action]) -> Moves:
    for index, action in enumerate(actions):
        table.at = turn_key(table, key, index)
        if action.buy:
            yield moves.Buy(copies_of(action.buy, CARRIED, (*table.at, "buy"), table.cards))
        elif action.sell is not None:
            yield moves.Sell(action.sell)
        elif action.store is not None:
            yield moves.Store(action.store)
        else:
            yield moves.Equip(action.equip or "", action.on)


def _draws(
    table: Table, entries: list[Plain], rolls: Mapping[str, list[int]], killed: bool | None, epic: bool
) -> Moves:
    at = turn_key(table, "epic" if epic else "fight")
    cards = take_up(entries, DRAWN, at, table.cards)
    for count, piece in enumerate(cards, 1):
        drawn = Drawn(piece, epic, piece.at if len(entries) > 1 else at)
        yield moves.Draw(drawn, claims_protection=count < len(cards))
    table.at = turn_key(table, "epic_rolls" if epic else "rolls")
    faces, stage = _faces(rolls), table.position.stage
    if stage == "draw":
        if rolls or killed is not None:
            raise BoardError(at, f"{table.position.turn.player} draws again. Add the monster to this list")
        yield moves.Draw()
    elif stage == "fight" and killed is not None:
        yield moves.ToldResult(killed)
    elif killed is not None and killed == bool(table.position.turn.stopped_by):
        said = turn_key(table, "epic_killed" if epic else "killed")
        raise BoardError(said, f"this cannot be: {table.ledger.events[-1]}")
    elif stage == "fight" and (waiting := fights.yet_to_roll(table, faces)):
        yield Unrolled(partial(_missing_roll, table.at, waiting[0]), partial(fights.rolls, table, faces))
    elif stage == "fight" or (rolls and table.position.turn.stopped_by):
        yield moves.FightRoll(faces)
    elif rolls:
        table.ledger.steps[-1].note("no roll is needed, so the one given is not counted")


def _bouts(turn: Turn, table: Table) -> Moves:
    """The bouts one by one while they are whole. What is then left of the duel is one roll."""
    given = [_bout_faces(turn, index, table) for index in range(len(turn.bouts))]
    played = 0
    while table.position.stage == "duel" and played < len(given):
        if bouts.yet_to_roll(table, given[played]):
            break
        yield moves.BoutRoll(given[played])
        played += 1
    if table.position.stage != "duel":
        for index in range(played, len(given)):
            bouts.pass_over(table, index)
        return
    results = duels.rolls(table, tuple(given[played:]))
    if len(results) == 1:
        yield from results
    else:
        yield Unrolled(partial(_missing_bout, table.copy(), given), lambda: results)


def _bout_faces(turn: Turn, index: int, table: Table) -> Faces:
    """A stand-in's faces may be under the name of the player who rolled them."""
    bout = dict(turn.bouts[index])
    others = [name for name in bout if name != turn.player]
    if turn.duel == rules.STAND_IN_NAME and others and turn.duel not in bout:
        bout[rules.STAND_IN_NAME] = bout.pop(others[0])
    for name in bout:
        if name not in (turn.player, turn.duel):
            at = turn_key(table, "bouts", index, name)
            raise BoardError(at, f"{name} is not in this duel of {turn.player} and {turn.duel}")
    return _faces(bout)


def _faces(rolls: Mapping[str, list[int]]) -> Faces:
    return tuple((name, tuple(faces)) for name, faces in rolls.items())


def _missing_bout(table: Table, given: list[Faces]) -> Missing:
    """The first roll that can change the result of its bout."""
    index = table.position.turn.bouts
    while index < len(given) and bouts.play(table, given[index], index).certain:
        index += 1
    waiting = bouts.yet_to_roll(table, given[index] if index < len(given) else ())
    return _missing_roll(turn_key(table, "bouts", index), waiting[0], f" in bout {index + 1}")


def _missing_roll(at: Key, arms: Arms, when: str = "") -> Missing:
    dice = dice_of(arms.rolling)
    wanted = listed(f"a d{sides}" for sides in dice)
    message = f"the roll of {arms.name}{when} is missing: the natural face of {wanted}"
    return Missing((*at, arms.name), message, "roll", example=[1] * len(dice))


def _damage_adjustments(turn: Turn) -> Moves:
    for name, adjustments in turn.adjust.items():
        for each in adjustments:
            amounts: dict[Literal["fight", "epic", "duel"], int]
            amounts = {"fight": each.damage, "epic": each.epic_damage, "duel": each.duel_damage}
            for roll, amount in amounts.items():
                if amount:
                    yield moves.AdjustDamage(name, roll, amount, each.because or "adjusted by hand")


def _player_adjustments(turn: Turn, table: Table) -> Moves:
    rises = {name: sum(each.rank for each in adjustments) for name, adjustments in turn.adjust.items()}
    players = table.position.players
    finishing = [name for name, rise in rises.items() if rise and players[name].rank + rise == rules.TOP_RANK]
    if len(finishing) > 1:
        message = f"{listed(sorted(finishing))} reach rank 4 at once. Give each a turn, the first one first"
        raise BoardError(turn_key(table, "adjust"), message)
    for name, adjustments in turn.adjust.items():
        for index, each in enumerate(adjustments):
            if each.changes_player:
                table.at = turn_key(table, "adjust", name, index)
                gains = take_up(each.gains, CARRIED, (*table.at, "gains"), table.cards)
                because = each.because or "adjusted by hand"
                yield moves.AdjustPlayer(
                    name, because, each.rank, each.misses_turns, tuple(each.loses), gains
                )


def _lone_adjustments(turn: Turn, table: Table) -> Moves:
    require_finished(table)
    if any(each.changes_damage for adjustments in turn.adjust.values() for each in adjustments):
        raise BoardError(turn_key(table, "adjust"), "damage is adjusted in the turn that has the roll")
    yield from _player_adjustments(turn, table)
