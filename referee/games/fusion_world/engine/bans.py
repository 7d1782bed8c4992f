"""What a card or a player "cannot"."""

from referee.games.fusion_world.engine import figures
from referee.games.fusion_world.engine.doubts import passes
from referee.games.fusion_world.engine.figures import Modifier
from referee.games.fusion_world.engine.filters import objection_to
from referee.games.fusion_world.engine.pieces import Piece
from referee.games.fusion_world.engine.position import Position
from referee.games.fusion_world.engine.tasks import Cause, Context


def forbidding(position: Position, holder: Piece | str, *bans: str) -> str:
    """The skill that forbids any of these, if one does."""
    ban = figures.granted(position.modifiers_on(holder), "cannot", *bans)
    return ban.source if ban else ""


def protecting(position: Position, holder: Piece | str, cause: Cause, *bans: str) -> str:
    """The skill that stops a KO, a removal or damage. Those that work once are all spent by it."""
    found = [
        each
        for each in position.modifiers_on(holder)
        if each.kind == "cannot" and each.value in bans and _applies(position, holder, each, cause)
    ]
    once = [each for each in found if each.terms and each.terms.once]
    if lasting := figures.granted([each for each in found if each not in once], "cannot", *bans):
        return lasting.source
    if not (ban := figures.granted(once, "cannot", *bans)):
        return ""
    own = position.modifiers.get(holder, ())
    position.spent_bans |= {(holder, each.source) for each in once if each not in own}
    position.modifiers = {**position.modifiers, holder: tuple(each for each in own if each not in once)}
    return ban.source


def _applies(position: Position, holder: Piece | str, ban: Modifier, cause: Cause) -> bool:
    if ban.terms is None:
        return True
    is_standing = ban in position.standing.get(holder, ())
    if ban.terms.once and is_standing and (holder, ban.source) in position.spent_bans:
        return False
    if ban.terms.by_card is None:
        return True
    if cause.kind != "skill" or cause.source is None or not cause.source.known:
        return False
    context = Context(holder if isinstance(holder, Piece) else cause.source)
    return passes(objection_to(position, position.status(cause.source), ban.terms.by_card, context))
