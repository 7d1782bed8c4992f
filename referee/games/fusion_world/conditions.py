"""Whether a card fits a filter, and whether a skill's conditions hold."""

import re
from collections.abc import Iterable, Iterator, Sequence

from referee.core.names import fold, listed
from referee.games.fusion_world import figures
from referee.games.fusion_world.figures import Span
from referee.games.fusion_world.schema.conditions import Condition
from referee.games.fusion_world.schema.filters import Filter
from referee.games.fusion_world.schema.skills import Skill
from referee.games.fusion_world.state import Doubt, Objection, Piece, Seat, State
from referee.games.fusion_world.wording import PLACES, keyword_name

NO_PICK = "nothing was chosen"
KINDS = {"leader": "a Leader", "battle": "a Battle Card", "extra": "an Extra", "list": "a list"}
TALLIES = {
    "hand": "hand size",
    "deck": "deck size",
    "drop": "Drop size",
    "combo": "count of combos",
    "energy-lead": "lead in energy",
    "markers": "count of markers",
    "markers-paid": "count of markers paid",
}


def first(objections: Iterable[Objection]) -> Objection:
    """The first test that fails. One that cannot be made matters only if none does."""
    doubt: Objection = ""
    for objection in objections:
        if isinstance(objection, Doubt):
            doubt = doubt or objection
        elif objection:
            return objection
    return doubt


def fits(objection: Objection) -> bool:
    """Whether a test passed, where the answer is needed now."""
    if isinstance(objection, Doubt):
        raise objection.error()
    return not objection


def seats(whose: str, you: Seat) -> list[Seat]:
    return [you] if whose == "you" else [you.opponent] if whose == "opponent" else [you, you.opponent]


def pool(wanted: Filter, you: Seat) -> list[Piece]:
    """The cards in the place that a filter names, whether or not they fit it."""
    owners = seats(wanted.whose, you)
    if wanted.area != "battle":
        return [piece for seat in owners for piece in seat.areas[wanted.area].cards[: wanted.top or None]]
    kinds = wanted.kind or ["battle"]
    return [piece for seat in owners for piece in seat.in_play if piece.kind in kinds or wanted.either]


def misfit(state: State, piece: Piece, wanted: Filter, source: Piece) -> Objection:
    if not piece.known:
        tests = wanted.model_fields_set - {"whose", "area", "top", "up_to", "count", "all"}
        return piece.owner.untracked(piece.area, f"the skill of {source}") if tests else ""
    return first(_tests(state, piece, wanted, source))


def _tests(state: State, piece: Piece, wanted: Filter, source: Piece) -> Iterator[Objection]:
    card = piece.card
    if wanted.kind or wanted.name or wanted.trait:
        yield _identity(piece, wanted)
    if wanted.not_name and _shared([wanted.not_name], card.names):
        yield f"{piece} is excluded by name"
    if wanted.name_has and not any(_has_words(name, wanted.name_has) for name in card.names):
        yield f"{piece} has no {wanted.name_has} in its name"
    if wanted.color and card.color != wanted.color:
        yield f"{piece} is not {wanted.color}" if card.color else piece.lacks("color")
    if wanted.keyword and not figures.has(state, piece, wanted.keyword):
        yield f"{piece} has no {keyword_name(wanted.keyword)}"
    if wanted.rested not in (None, piece.rested):
        yield f"{piece} is in {'Rest' if piece.rested else 'Active'} Mode"
    if wanted.battling and not state.battling(piece):
        yield f"{piece} is not in a battle"
    if wanted.awakened and not piece.awakened:
        yield f"{piece} is not awakened"
    if wanted.skill_less and (card.skills or card.keywords):
        yield f"{piece} has a skill"
    if wanted.other and piece is source:
        yield "it must be another card"
    if wanted.min_cost is not None or wanted.max_cost is not None:
        yield figures.cost(state, piece).outside(wanted.min_cost, wanted.max_cost, f"the cost of {piece}")
    if wanted.min_power is not None or wanted.max_power is not None:
        if piece.kind == "extra":
            yield f"{piece} has no power"
        yield figures.power(state, piece).outside(wanted.min_power, wanted.max_power, f"the power of {piece}")


def _identity(piece: Piece, wanted: Filter) -> str:
    tests = (
        ([KINDS[kind] for kind in wanted.kind], [KINDS[piece.kind]]),
        (wanted.name, piece.card.names),
        (wanted.trait, piece.card.traits),
    )
    given = [(asked, has) for asked, has in tests if asked]
    missed = [listed(asked, "or") for asked, has in given if not _shared(asked, has)]
    if not missed or (wanted.either and len(missed) < len(given)):
        return ""
    return f"{piece} is not {listed(missed, 'or')}"


def _shared(asked: list[str], has: list[str]) -> bool:
    return not set(map(fold, asked)).isdisjoint(map(fold, has))


def _has_words(name: str, words: str) -> bool:
    """Whole words only: Dabura has no DA in its name."""
    return bool(re.search(rf"(?<!\w){re.escape(words)}(?!\w)", name, re.IGNORECASE))


def count_cards(state: State, wanted: Filter, source: Piece) -> Span:
    objections = [misfit(state, piece, wanted, source) for piece in pool(wanted, source.owner)]
    sure = objections.count("")
    why = f"the skill of {source}"
    for seat in seats(wanted.whose, source.owner):
        area = seat.areas[wanted.area]
        if not area.tracked or area.owed:
            return Span.open(seat.untracked(wanted.area, why))
        if "leader" in wanted.kind and seat.leader is None:
            objections.append(seat.untracked("leader", why))
    doubts = [each for each in objections if isinstance(each, Doubt)]
    return Span(sure, sure + len(doubts), doubts[0] if doubts else None)


def _tally(what: str, seat: Seat, source: Piece) -> Span:
    if what == "energy-lead":
        mine, theirs = _tally("energy", seat, source), _tally("energy", seat.opponent, source)
        return Span(mine.low - theirs.high, mine.high - theirs.low, mine.doubt or theirs.doubt)
    if what in seat.areas:
        amount = seat.areas[what].size if seat.areas[what].tracked else None
    elif what == "energy":
        amount = None if seat.energy is None else seat.energy.total() + seat.rested_energy.total()
    elif what == "markers-paid":
        amount, what = source.markers_paid, "energy"
    else:
        amount = seat.life if what == "life" else seat.markers
    return (
        Span.open(seat.untracked(what, f"the skill of {source}")) if amount is None else Span(amount, amount)
    )


def _test(state: State, condition: Condition, source: Piece, chosen: Sequence[Piece]) -> Objection:
    you, why = source.owner, f"the skill of {source}"
    if condition.count:
        return _either(
            _tally(condition.count, seat, source).outside(
                *condition.bounds, f"{seat.name}'s {TALLIES.get(condition.count, condition.count)}"
            )
            for seat in seats(condition.whose, you)
        )
    if wanted := condition.cards:
        kind = listed(wanted.name or wanted.trait, "or") or "fitting"
        what = f"the count of {kind} cards in {PLACES[wanted.area]}"
        return count_cards(state, wanted, source).outside(*condition.bounds, what)
    if condition.this:
        return misfit(state, source, condition.this, source)
    if condition.leader:
        return (
            misfit(state, you.leader, condition.leader, source)
            if you.leader
            else you.untracked("leader", why)
        )
    if condition.chosen:
        return (
            _either(misfit(state, each, condition.chosen, source) for each in chosen) if chosen else NO_PICK
        )
    assert condition.foe
    if not (state.battle and state.battling(source)):
        return f"{source} is not in a battle"
    return misfit(state, state.battle.fighter(you.opponent), condition.foe, source)


def _either(objections: Iterable[Objection]) -> Objection:
    return min(objections, key=lambda each: (bool(each), isinstance(each, str)))


def unmet(
    state: State, conditions: list[Condition], source: Piece, chosen: Sequence[Piece] = ()
) -> Objection:
    return first(_test(state, condition, source, chosen) for condition in conditions) if conditions else ""


def wrong_turn(state: State, skill: Skill, source: Piece) -> str:
    if state.player in seats(skill.turn, source.owner):
        return ""
    return f"only in {state.player.opponent.name}'s turn"
