"""The answer for a player who has just been attacked: each way to hold, with a Blocker or without."""

from collections.abc import Iterator

from referee.core.analysis.best import Best, Choice, Request
from referee.core.boards.board import Board, judge, resolve
from referee.core.errors import BoardError
from referee.core.names import inline_toml
from referee.games.fusion_world.engine.pieces import Piece
from referee.games.fusion_world.tools.best.battle_answers import CUT_SHORT, LastBattle
from referee.games.fusion_world.tools.best.battle_search import Outlay

_LOST_BLOCKER = Outlay(from_play=1, cards=1, energy=0, moves=0)


def with_blocks(board: Board, request: Request) -> Best:
    unblocked = LastBattle(board, request)
    found = unblocked.best()
    if not unblocked.may_block:
        return found
    ranked = list(zip(unblocked.outlays, found.lines, strict=True))
    notes, cut_short = [note for note in found.notes if note != CUT_SHORT], found.cut_short
    is_sure = unblocked.looked_everywhere
    for word, blocker in unblocked.blockers.items():
        blocked = LastBattle(unblocked.blocked_by(word), request, unblocked.budget)
        try:
            ranked += [
                (outlay._replace(moves=outlay.moves + 1), _after_block(line, request.player, word, blocker))
                for outlay, line in _lines(blocked, blocker)
            ]
        except BoardError as error:
            notes.append(f"Left out the block by {blocker.full_name}: {error.headline}")
        cut_short |= blocked.cut_short
        is_sure &= blocked.looked_everywhere
    notes += [CUT_SHORT] * cut_short
    lines = [line for _, line in sorted(ranked, key=lambda each: each[0])]
    found = found._replace(lines=lines, notes=notes, cut_short=cut_short, searched=unblocked.budget.searched)
    if not lines or "blocker" not in lines[0].play:
        return found
    play, way = lines[0].play, "way" if is_sure else "way found"
    verdict = resolve(LastBattle(unblocked.blocked_by(play["blocker"]), request).played(play["defense"]))
    summary = f"{request.player}'s cheapest {way} to stop the attack: {lines[0].text}."
    return found._replace(summary=summary, verdict=verdict)


def _lines(blocked: LastBattle, blocker: Piece) -> Iterator[tuple[Outlay, Choice]]:
    """Those that keep the Blocker, and the one that gives it up."""
    untouched = judge(blocked.played([]))[0]  # First, as it says what the board lacks for this block.
    lines = blocked.best().lines
    yield from zip(blocked.outlays, lines, strict=True)
    outcome = untouched.outcome
    if untouched.legal and outcome.get("hit") and "winners" not in outcome:
        facts = {"cards": 1, "energy": 0} | {
            key: outcome[key] for key in ("hit", "power", "margin") if key in outcome
        }
        result = "The Blocker takes the hit"
        yield _LOST_BLOCKER, Choice("no move", result, 0, [blocker.key], {"defense": []}, "", facts)


def _after_block(line: Choice, player: str, word: str, blocker: Piece) -> Choice:
    moves = line.play["defense"]
    return line._replace(
        text=f"block with {blocker}" + (f", then {line.text}" if moves else ""),
        play={"blocker": word} | line.play,
        paste=f"blocker = {inline_toml(word)}" + (f"\n{line.paste}" if moves else ""),
        typed=[f"{player} blocks with {word}", *line.typed],
    )
