"""Whatever happens goes through here: it is remembered for the turn, and triggers the skills that wait."""

from collections.abc import Container, Sequence

from referee.games.fusion_world import rules
from referee.games.fusion_world.engine.conditions import failing, mismatch
from referee.games.fusion_world.engine.doubts import Doubt
from referee.games.fusion_world.engine.pieces import Piece
from referee.games.fusion_world.engine.position import Table
from referee.games.fusion_world.engine.tasks import Context, Event, Resolution


def happens_to(table: Table, kind: str, piece: Piece) -> None:
    happen(table, [Event(kind, piece.owner, table.position.status(piece))])


def happen(
    table: Table,
    events: Sequence[Event],
    departed: Sequence[Piece] = (),
    used: Container[tuple[Piece, int]] = (),
) -> None:
    """Events that happen at once. They trigger each skill once, however many of them it waits for.

    `departed` are the cards that left the Battle Area in these events. `used` has the once-per-turn
    skills that were spent until then, which a card does not get back just as it leaves.
    """
    position = table.position
    position.history += tuple(events)
    in_play = position.in_play
    present = (*departed, *in_play)
    kinds = {event.kind for event in events}
    watchers = [each for each in present if not kinds.isdisjoint(each.face.by_timing)]
    triggered: dict[tuple[Piece, int], Resolution] = {}
    for event in events:
        # A watcher's skill that has triggered needs no further look, however many cards moved.
        if triggered:
            watchers = [each for each in watchers if _is_waiting(each, kinds, triggered)]
        own = event.card.piece if event.card and event.card.piece.known else None
        for holder in [own, *watchers] if own and event.kind != "you-combo" else watchers:
            for number, skill in holder.face.by_timing.get(event.kind, ()):
                if (holder, number) in triggered or (skill.of and holder is own and own not in present):
                    continue
                if holder in departed and (holder, number) in used:
                    continue
                objection = mismatch(position, skill, event, holder)
                doubt = objection if isinstance(objection, Doubt) else None
                if objection and not doubt:
                    continue
                if (
                    holder in departed
                    and holder is not own
                    and table.readings[rules.LEAVING_TOGETHER] == "no"
                ):
                    watchers = [each for each in watchers if each in in_play]
                    continue
                context = Context(holder)
                tested = failing(position, skill.conditions, context) if skill.tests_when_triggered else None
                triggered[holder, number] = Resolution(
                    context, "triggered", skill, number, trigger=event, doubt=doubt, tested=tested
                )
    if triggered:
        position.triggers += tuple(triggered.values())


def _is_waiting(piece: Piece, kinds: set[str], triggered: Container[tuple[Piece, int]]) -> bool:
    return any((piece, number) not in triggered for kind in kinds for number, _ in piece.skills(kind))


def reach_moment(table: Table, moment: str) -> None:
    """The effects that were put off until now trigger."""
    position = table.position
    if position.delayed:
        position.triggers += tuple(task for when, task in position.delayed if when == moment)
        position.delayed = tuple(each for each in position.delayed if each[0] != moment)
