"""A game, turn by turn."""

from referee.core.engine.ledger import FoulPlay
from referee.core.legacy import Played, Table, no_roll
from referee.core.names import plural, quoted
from referee.core.schema.common import each_copy
from referee.games.castles import hands, invoking, report, rules, setup
from referee.games.castles.combat import Combat
from referee.games.castles.schema.board import CastlesBoard, CastlesTurn
from referee.games.castles.schema.cards import CastlesCard
from referee.games.castles.state import Match, Piece, Side

_REPLENISH = "replenish"


def play(board: CastlesBoard, table: Table[CastlesCard]) -> Played:
    """Play a board. If it does not say who won the coin, both ways are played, and must agree."""
    if attacker := _first_attacker(board):
        return _play(board, table, attacker, coin_known=True)
    names = sorted(board.players)
    missing = "the outcome depends on who is the attacker:\n"
    missing += f"attacker = {quoted(names[0])}  # or {quoted(names[1])}, above [players]"

    def flip() -> str:
        return table.dice.pick(lambda: dict.fromkeys(names, 1), no_roll(("players",), missing))

    if any(expect and expect.attacker for expect in (board.expect, *(turn.expect for turn in board.turn))):
        return _play(board, table, flip(), coin_known=True)
    first = _play(board, table, names[0], coin_known=False)
    breaks_ties = table.readings.chosen.get(rules.BOTH_FALL.id) == "attacker"
    if not (breaks_ties or any(map(invoking.both_act, board.turn))):
        return first
    second = _play(board, table, names[1], coin_known=False)
    return first if _course(first) == _course(second) or flip() == names[0] else second


def _first_attacker(board: CastlesBoard) -> str | None:
    if board.attacker:
        return board.attacker
    for index, turn in enumerate(board.turn):
        if turn.attacker:
            other = next(name for name in board.players if name != turn.attacker)
            return other if index % 2 else turn.attacker
    return None


def _course(played: Played) -> list[object]:
    """How a game went. A turn that stops at a foul is told by that foul, however far the other side got."""
    outcomes = [turn.outcome for turn in played.ledger.turns if turn.outcome["legal"]]
    return [*outcomes, *((foul.rule, foul.player) for foul in played.ledger.fouls)]


def _play(board: CastlesBoard, table: Table[CastlesCard], attacker: str, coin_known: bool) -> Played:
    match = setup.lay_out(board, table, attacker)
    match.coin_known = coin_known
    setup.judge(match)
    report.close(match)
    for index, turn in match.ledger.each_turn(board.turn):
        match.at, match.hits, match.declined, match.assumed = ("turn", index), [], {}, set()
        try:
            _begin(match, turn)
            for round in ROUNDS:
                if not match.winners:
                    round(match, turn)
        except FoulPlay as foul:
            match.ledger.record(foul)
        report.close(match)
    return Played(match.ledger, match)


def _begin(match: Match, turn: CastlesTurn) -> None:
    if match.winners:
        raise FoulPlay(rules.VICTORY, "", "a turn is played after the game has ended")
    if turn.attacker and turn.attacker != match.attacker.name:
        message = f"{turn.attacker} acts as attacker, but the role is {match.attacker.name}'s this turn"
        raise FoulPlay(rules.ATTACKER, turn.attacker, message)
    for side in match.sides:
        _heal(match, side)
        side.draws = None
        if side.name in turn.draws:
            at = (*match.at, "draws", side.name)
            named = (match.named[(*at, index)] for index, _ in each_copy(turn.draws[side.name]))
            side.draws = [Piece(card.copy, card.card, card.at) for card in named]


def _heal(match: Match, side: Side) -> None:
    """Under a house rule, last turn's damage is gone as this one begins."""
    for piece in (side.castle, *side.army()):
        if piece.left != piece.full:
            reading = match.table.readings[rules.DAMAGE_LASTS]
            if reading == "no" or (reading == "castles-only" and piece is not side.castle):
                piece.left = piece.full
                match.ledger.step("start", "", f"{side.title(piece)} heals to {piece.full}", rules.REFILL)


def _fight(match: Match, turn: CastlesTurn) -> None:
    Combat(match, turn).fight()


def _replenish(match: Match, turn: CastlesTurn) -> None:
    for side in match.sides:
        _refill(match, side)
    for side in sorted(match.sides, key=lambda side: side.name):
        _draw_up(match, side)


def _refill(match: Match, side: Side) -> None:
    number = side.castle.card.number
    if number is None or side.magic is None:
        match.ledger.unchecked(rules.REFILL, "players", side.name, "castle", "magic")
        side.magic = None
    elif side.magic != number:
        step = match.ledger.step(_REPLENISH, side.name, "refills magic", rules.REFILL, label="Magic")
        step.add("Left", side.magic, "after invoking")
        if side.magic < number:
            step.add("Refill", number - side.magic, f"up to the castle's {number}")
        else:
            step.skip("refill", f"already above the castle's {number}")
        side.magic = step.total


def _draw_up(match: Match, side: Side) -> None:
    if side.hand is None:
        match.ledger.unchecked(rules.DRAW, "players", side.name, "hand")
        side.grimoire = None  # With no hand to fill, nobody knows how many cards leave it.
        return
    if (due := rules.FULL_HAND - hands.hand_size(side)) > 0:
        hands.draw(match, side, due, match.ledger.step(_REPLENISH, side.name, "fills the hand", rules.DRAW))
    if side.draws:
        raise FoulPlay(rules.DRAW, side.name, f"{side.name} draws {plural(len(side.draws), 'card')} too many")


def _hand_over(match: Match, turn: CastlesTurn) -> None:
    for side in match.sides:
        for piece in side.fielded():
            piece.boosts.clear()
    match.attacker = match.attacker.enemy


ROUNDS = (invoking.invoke, _fight, _replenish, _hand_over)
"""The order of a turn. A win ends it at once."""
