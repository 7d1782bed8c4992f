"""A board's Skirmish and turns, as moves. A turn's End phase comes when the next turn starts."""

from collections.abc import Iterator
from functools import partial
from itertools import zip_longest

from referee.core.boards import game
from referee.core.boards.game import Unrolled
from referee.core.engine.ledger import FoulPlay
from referee.core.errors import BoardError, Key, Missing
from referee.core.names import find, plural, unknown
from referee.games.dead_world import rules
from referee.games.dead_world.engine import moves, order, piles, skirmish
from referee.games.dead_world.engine.position import Position, Table
from referee.games.dead_world.schema.board import Adjustment, Board, Play, Skirmish, Turn
from referee.games.dead_world.schema.cards import Card
from referee.games.dead_world.script import names
from referee.games.dead_world.script.actions import NOT_PLAYED, ActionScript, Moves
from referee.games.dead_world.script.start import first_number

Script = game.Script[Position, Card, moves.AnyMove]


def opening(board: Board) -> list[Script]:
    return [] if board.skirmish is None else [partial(_skirmish, board.skirmish)]


def scripts(board: Board, index: int) -> Iterator[Script]:
    turn, at = board.turn[index], ("turn", index)
    yield partial(_start, turn, first_number(board) if index == 0 else turn.number, at)
    for place, play in enumerate(turn.play):
        yield partial(_play, play, (*at, "play", place))
    adjustments: dict[int, list[Script]] = {}
    entries = [(name, *entry) for name, listed in turn.adjust.items() for entry in enumerate(listed)]
    if len({name for name, _, each in entries if each.wins}) > 1:
        raise BoardError((*at, "adjust"), "only one player can win")
    # Keys have no order, so a win waits for the other adjustments of its moment.
    for name, place, each in sorted(entries, key=lambda entry: entry[2].wins):
        after = len(turn.action) if each.after is None else each.after
        adjustments.setdefault(after, []).append(partial(_adjust, name, each, (*at, "adjust", name, place)))
    yield from adjustments.get(0, ())
    for place, action in enumerate(turn.action):
        yield ActionScript(turn.player, action, (*at, "action", place))
        yield from adjustments.get(place + 1, ())


def _skirmish(rolls: dict[str, Skirmish], table: Table) -> Moves:
    if len(rolls) < 2:
        late = next(player for player in table.position.players if player not in rolls)
        raise Missing(("skirmish", late, "dice"), "both players roll in the Skirmish", options=(1, 2))
    for player, each in rolls.items():
        yield moves.ChooseDice(player, each.dice)
        if wrong := [total for total in each.roll if not each.dice <= total <= each.dice * rules.SIDES]:
            message = f"{plural(each.dice, 'die', 'dice')} cannot total {wrong[0]}"
            raise BoardError(("skirmish", player, "roll"), message)

    first, second = table.position.players
    totals = list(zip_longest(rolls[first].roll, rolls[second].roll))
    if any(mine != theirs for mine, theirs in totals[:-1]):
        raise BoardError(("skirmish",), "only a tie is rerolled: give each player's total, not each die")
    mine, theirs = totals[-1] if totals and len(set(totals[-1])) > 1 else (None, None)
    known = tuple(pair for pair in totals if all(pair))
    ways = skirmish.ways(table.position, {first: mine, second: theirs})
    results: dict[moves.AnyMove, int] = {moves.SkirmishRoll(player, known): n for player, n in ways.items()}
    if len(results) == 1:
        yield from results
    else:
        late = second if mine else first
        key = ("skirmish", late, "roll", len(rolls[late].roll))
        yield Unrolled(lambda: Missing(key, f"{late}'s total is missing", "roll", example=4), lambda: results)


def _start(turn: Turn, number: int | None, at: Key, table: Table) -> Moves:
    table.at = at
    if winner := table.position.winner:
        order.end_turn(table)
        step = table.ledger.step("reset", turn.player, "has no turn", rules.WIN, label="")
        step.note(f"{winner} has already won")
        return
    if table.position.phase != "between":
        yield moves.EndTurn()
    for _ in range(_turns_left_out(table.position, turn, at)):
        yield moves.StartTurn(table.position.opponent(table.position.player))
        yield moves.EndTurn()
    yield moves.StartTurn(turn.player, number)


def _turns_left_out(position: Position, turn: Turn, at: Key) -> int:
    """How many turns lie between the last one and this. They are played with no plays or actions."""
    if not position.player:
        return 0
    again = position.player == turn.player
    if position.number is None and turn.number and turn.number <= 1 + again:
        message = f"this cannot be turn {turn.number}: {position.player} has had a turn before it"
        raise BoardError((*at, "number"), message)
    if turn.number is None or position.number is None:
        return int(again)
    between = turn.number - position.number - 1
    if between < 0 or between % 2 != int(again):
        was = f"turn {position.number} was {position.player}'s"
        message = f"{was}, so turn {turn.number} cannot be {turn.player}'s next"
        raise BoardError((*at, "number"), f"{message}. Turns alternate, and `number` counts both players'")
    return between


def _play(play: Play, at: Key, table: Table) -> Moves:
    table.at = at
    position = table.position
    if position.winner:
        name = play.card or (play.figures and play.figures.name) or "a card"
        step = table.ledger.step("play", position.opponent(position.winner), NOT_PLAYED, rules.WIN, label="")
        step.skip(name, f"{position.winner} has already won")
        return
    held = piles.in_hand(position, position.player, play.card) if play.card else None
    piece = held or names.piece_of(table, play, at)
    on = play.on and names.character(table, play.on, (*at, "on")).name
    for _ in range(play.copies):
        yield moves.PlayCard(piece, on, play.to, play.id)


def _adjust(name: str, given: Adjustment, at: Key, table: Table) -> Moves:
    """`name` is a player, or a character or an animal of either mat."""
    table.at = at
    position = table.position
    if position.winner:
        raise FoulPlay(rules.WIN, name, f"nothing is left to adjust: {position.winner} has already won")
    player = find(name, position.players)
    units = [unit for unit in position.units.values() if player in (None, unit.owner)]
    label = given.character or (None if player else name)
    unit = None
    if label:
        unit = names.called(label, units, (*at, "character"))
        if unit is None:
            choices = [*(each.name for each in units), *(() if player else position.players)]
            raise BoardError(at, unknown("name", label, choices))
    elif given.needs_character:
        standing = [each for each in units if not each.eliminated]
        if not standing:
            raise BoardError(at, f"{name} has no character on the battlefield")
        if len(standing) > 1:
            options = [each.name for each in standing]
            raise Missing((*at, "character"), f"{name} has more than one character", options=options)
        unit = standing[0]
    yield moves.Adjust(
        unit.owner if unit else player or "",
        unit.ref if unit else None,
        given.because,
        damage=max(given.damage, 0),
        heal=given.heal + max(-given.damage, 0),
        speed=given.speed,
        bleeding=given.bleeding,
        knocked_out=given.knocked_out,
        energy=given.energy,
        draw=given.draw,
        gains=tuple(given.gains),
        loses=tuple(given.loses),
        wins=given.wins,
    )
