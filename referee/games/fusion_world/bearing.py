"""Which skills and cards can still bear on a battle, so that `referee best` need not try the rest."""

from collections.abc import Iterator

from referee.games.fusion_world.conditions import misfit, seats, wrong_turn
from referee.games.fusion_world.schema.conditions import Condition
from referee.games.fusion_world.schema.effects import Effect
from referee.games.fusion_world.schema.filters import Filter
from referee.games.fusion_world.schema.skills import Skill
from referee.games.fusion_world.state import Piece, Seat, State


class Bearing:
    """The battle as one player finds it."""

    def __init__(self, state: State, seat: Seat) -> None:
        self.state, self.seat = state, seat
        self.held = [piece for piece in seat.areas["hand"].cards if piece.known]
        self.live = [
            (piece, skill) for piece in state.in_play + self.held for skill in self.live_skills(piece)
        ]
        self.on_combo = [each for each in self.live if "you-combo" in each[1].when and each[0].owner is seat]
        self.counted = {
            test.count
            for piece, skill in self.live
            for test in _conditions(skill)
            if seat in seats(test.whose, piece.owner)
        }

    def live_skills(self, piece: Piece) -> Iterator[Skill]:
        """The skills of a card that can still bear on this battle."""
        state = self.state
        if not piece.in_play:
            timings = {"battle", "permanent"} if piece.kind == "extra" else {"combo"}
        elif piece.owner is self.seat or self.seat is state.player:
            timings = {"permanent", "battle", "you-combo", "combo", "awaken"}
        else:
            timings = {"permanent"}
        bystander = piece.in_play and not state.battling(piece)
        for skill in (skill for skills in faces(piece) for skill in skills):
            timely = timings.intersection(skill.when) or "combo" in skill.areas
            idle = _too_late(skill) or (bystander and _for_fighters(skill))
            if timely and not idle and not wrong_turn(state, skill, piece):
                yield skill

    def inspections(self, piece: Piece) -> list[bool]:
        """For each count of cards where this one is, or in the Combo Area: whether it would count."""
        return [
            not misfit(self.state, piece, wanted, source)
            for source, skill in self.live
            for wanted in _counts(skill)
            if wanted.area in (piece.area, "combo") and piece.owner in seats(wanted.whose, source.owner)
        ]

    def only_switches(self, skill: Skill) -> bool:
        """Whether a skill only rests and readies cards, while no other skill could notice."""
        filters = [each for _, other in self.live for each in _counts(other)]
        filters += [each for _, other in self.live if "permanent" in other.when for each in other.filters]
        noticed = "hand" in self.counted or any(each.rested is not None for each in filters)
        switches = (
            effect.do in ("rest", "ready") and not (effect.to or effect.changes) for effect in skill.do
        )
        return bool(skill.do) and all(switches) and not noticed

    def bears(self, piece: Piece, effect: Effect) -> bool:
        """Whether an effect on a card in play can change the battle."""
        lasting = any("permanent" in skill.when for skill in self.live_skills(piece))
        avenges = effect.do == "ko" and any("ko" in skill.when for skill in piece.side.skills)
        counts = self.inspections(piece)
        counted = bool(counts) if effect.do in ("rest", "ready") else any(counts)
        return self.state.battling(piece) or lasting or avenges or counted


def faces(piece: Piece) -> list[list[Skill]]:
    """A card's skills, and those that it would have if it awakened."""
    other = None if piece.awakened else piece.card.awakened
    return [piece.side.skills, *([other.skills] if other else [])]


def _conditions(skill: Skill) -> list[Condition]:
    """The tests that a skill's bearing on a battle hangs on. A last draw has none."""
    effects = skill.do[:-1] if skill.do and skill.do[-1].draw else skill.do
    return skill.conditions + [test for effect in effects for test in effect.conditions]


def _counts(skill: Skill) -> list[Filter]:
    """The cards that a skill counts, and those out of play that it changes."""
    filters = [test.cards for test in _conditions(skill)] + [effect.per for effect in skill.do]
    filters += [effect.each for effect in skill.do if effect.each and effect.each.area != "battle"]
    return [each for each in filters if each]


def tests_power(skill: Skill) -> bool:
    return any((each.min_power, each.max_power) != (None, None) for each in skill.filters)


def _too_late(skill: Skill) -> bool:
    """Whether a permanent skill only says who may attack or block, or what a hit does."""
    settled = ("blocker", "critical", "double-strike", "attack", "attack-leader", "be-attacked", "block")
    return (
        skill.when == ["permanent"]
        and all(value in settled for effect in skill.do for _, value in effect.changes)
        and not skill.unread
    )


def _for_fighters(skill: Skill) -> bool:
    """Whether a skill of a card in play bears on a battle only if that card fights it."""
    if any(test.foe or (test.this and test.this.battling) for test in skill.conditions):
        return True
    inward = all(effect.on in (None, "this") and not effect.each for effect in skill.do)
    return skill.when == ["permanent"] and "combo" not in skill.areas and inward


def fixed_bonus(skill: Skill) -> bool:
    bonuses = all(effect.model_fields_set == {"combo"} for effect in skill.do)
    strings = skill.unread or skill.once or skill.pay or skill.energy or skill.conditions
    return skill.when == ["combo"] and bonuses and not strings
