"""Skills that are not written in the vocabulary. The players are asked as soon as one could matter."""

from referee.games.fusion_world.engine.conditions import wrong_turn
from referee.games.fusion_world.engine.doubts import Doubt
from referee.games.fusion_world.engine.pieces import Piece
from referee.games.fusion_world.engine.position import Position
from referee.games.fusion_world.schema.skills import Skill
from referee.games.fusion_world.schema.terms import TIMINGS

_WATCHFUL = ("permanent", "auto")


def question(piece: Piece, skill: Skill) -> Doubt:
    others = [each for each in piece.face.skills if each.unread and each is not skill]
    texts = [f"[{'/'.join(TIMINGS[when] for when in each.when)}] {each.unread}" for each in (skill, *others)]
    message = f"{piece} has a skill that could matter here, and the referee cannot read it:\n{texts[0]}\n"
    message += "".join(f"The answer also stands for: {text}\n" for text in texts[1:])
    message += "Say that it has no effect on this board, or give its skills"
    return Doubt(("stated", piece.key), message, "choice", "none")


def _about(position: Position, piece: Piece, area: str, timings: tuple[str, ...]) -> Doubt | None:
    for skill in piece.face.skills:
        watching = skill.unread and any(when in timings for when in skill.when) and skill.works_from(area)
        if watching and not wrong_turn(position, skill, piece):
            return question(piece, skill)
    return None


def ask_about(position: Position, piece: Piece, area: str, timings: tuple[str, ...] = _WATCHFUL) -> None:
    if position.index.unread and piece.known and (doubt := _about(position, piece, area, timings)):
        raise doubt.missing()


def on_the_table(position: Position) -> Doubt | None:
    """An unread permanent or automatic skill could bear on anything that happens while it is about."""
    for piece in position.index.unread:
        area, leader = position.area(piece), position.players[piece.owner].leader
        if area == "leader" and leader:
            piece, area = leader, "battle"
        timings = ("auto",) if area == "hand" else _WATCHFUL
        if area != "combo" and (doubt := _about(position, piece, area, timings)):
            return doubt
    return None


def ask_about_table(position: Position) -> None:
    if position.index.unread and (doubt := on_the_table(position)):
        raise doubt.missing()
