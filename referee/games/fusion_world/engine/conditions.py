"""Whether a skill's conditions hold, and whether an event is the one that it waits for."""

from referee.core.names import listed
from referee.games.fusion_world.engine.doubts import Doubt, Objection, Span, either, first, untracked
from referee.games.fusion_world.engine.filters import (
    NOTHING_CHOSEN,
    count_cards,
    objection_to,
    players,
    tally,
)
from referee.games.fusion_world.engine.pieces import Piece
from referee.games.fusion_world.engine.position import Position
from referee.games.fusion_world.engine.tasks import Cause, Context, Event
from referee.games.fusion_world.schema import conditions as schema
from referee.games.fusion_world.schema.conditions import Condition
from referee.games.fusion_world.schema.filters import Filter
from referee.games.fusion_world.schema.skills import Skill
from referee.games.fusion_world.schema.terms import PLACES, TALLIES

_OF_A_PLAYER = ("you-combo", "damaged", "marker-removed")
_OTHER = "it is another event"


def failing(position: Position, conditions: list[Condition], context: Context) -> Objection:
    """Why the conditions do not all hold."""
    if not conditions:
        return ""
    return first(_test(position, condition, context) for condition in conditions)


def wrong_turn(position: Position, skill: Skill, source: Piece) -> str:
    if skill.turn == "any" or (skill.turn == "you") == (source.owner == position.turn_player):
        return ""
    return f"only in {position.opponent(position.turn_player)}'s turn"


def _test(position: Position, condition: Condition, context: Context) -> Objection:
    source = context.source
    if condition.count:
        return either(
            tally(position, condition.count, player, context).outside(
                *condition.bounds, f"{player.name}'s {TALLIES[condition.count]}"
            )
            for player in players(position, condition.whose, source.owner)
        )
    if wanted := condition.cards:
        what = f"the count of {listed(wanted.name or wanted.trait, 'or') or 'fitting'} cards"
        span = count_cards(position, wanted, context)
        return span.outside(*condition.bounds, f"{what} in {PLACES[wanted.area]}")
    if condition.happened:
        span = _times(position, condition.happened, context)
        return span.outside(*condition.bounds, "the count of such events this turn")
    if condition.alternatives:
        return either(_test(position, each, context) for each in condition.alternatives)
    if condition.this:
        return objection_to(position, position.status(source), condition.this, context)
    if condition.leader:
        if leader := position.players[source.owner].leader:
            return objection_to(position, position.status(leader), condition.leader, context)
        return untracked(source.owner, "leader", f"the skill of {source}")
    if condition.chosen:
        now = [position.status(c.piece) if position.is_in_play(c.piece) else c for c in context.chosen]
        objections = [objection_to(position, each, condition.chosen, context) for each in now]
        return either(objections) if objections else NOTHING_CHOSEN
    assert condition.foe
    if foe := position.foe(source):
        return objection_to(position, position.status(foe), condition.foe, context)
    return f"{source} is not in a battle"


def _times(position: Position, wanted: schema.Event, context: Context) -> Span:
    history = position.history
    if wanted.by == "this-skill" or (wanted.of is None and set(wanted.when).isdisjoint(_OF_A_PLAYER)):
        history = _since_played(history, context.source)
    objections = [
        first((mismatch(position, wanted, event, context.source), wrong_origin(wanted, event)))
        for event in history
        if event.kind in wanted.when
    ]
    doubts = [each for each in objections if isinstance(each, Doubt)]
    sure = objections.count("")
    return Span(sure, sure + len(doubts), doubts[0] if doubts else None)


def _since_played(history: tuple[Event, ...], piece: Piece) -> tuple[Event, ...]:
    """A card that has been played again is a new card, with no past (Q346)."""
    plays = [
        n
        for n, each in enumerate(history)
        if each.kind == "on-play" and each.card and each.card.piece is piece
    ]
    return history[max(plays, default=0) :]


def wrong_origin(wanted: schema.Event, event: Event) -> str:
    """Apart from `mismatch`, since a skill that fails only here is worth a line of the breakdown."""
    if wanted.areas and event.origin and event.origin not in wanted.areas:
        return f"only from {listed((PLACES[area] for area in wanted.areas), 'or')}"
    return ""


def mismatch(position: Position, wanted: schema.Event, event: Event, holder: Piece) -> Objection:
    """Why an event of the right kind is not the one that a card's skill means."""
    context = Context(holder)
    if event.kind in _OF_A_PLAYER or event.card is None:
        subject: Objection = "" if event.player == holder.owner else _OTHER
    elif wanted.of:
        subject = either(_is_of(position, branch, event, context) for branch in wanted.of.branches)
    else:
        own = event.card.piece.serial == holder.serial
        subject = "" if own and (event.kind != "moved" or event.origin == "battle") else _OTHER
    if (wanted.to and event.place not in wanted.to) or not _caused(wanted.by, event.cause, holder):
        return _OTHER
    culprit: Objection = ""
    if wanted.by_card:
        source = event.cause.source
        culprit = (
            objection_to(position, position.status(source), wanted.by_card, context) if source else _OTHER
        )
    return first((subject, culprit, event.doubt or ""))


def _is_of(position: Position, branch: Filter, event: Event, context: Context) -> Objection:
    assert event.card
    piece = event.card.piece
    if branch.whose != "any" and (branch.whose == "you") != (piece.owner == context.source.owner):
        return _OTHER
    if event.kind == "moved" and event.origin != branch.area:
        return _OTHER
    if event.kind == "readied" and (event.origin == "energy") != (branch.area == "energy"):
        return _OTHER
    if branch.area == "battle" and not branch.kind and piece.kind != "battle":
        return _OTHER
    return objection_to(position, event.card, branch, context)


def _caused(by: str | None, cause: Cause, holder: Piece) -> bool:
    if by is None or by == cause.kind:
        return True
    if cause.source is None:
        return False
    own = cause.source.owner == holder.owner
    if by == "opponent":
        return not own
    skills = {"your-skill": own, "opponents-skill": not own, "this-skill": cause.source is holder}
    return cause.kind == "skill" and skills.get(by, False)
