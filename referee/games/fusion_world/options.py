"""The moves open to a player in a battle step, for `referee best`."""

from collections.abc import Hashable, Iterator
from itertools import combinations, islice, product
from typing import Any, NamedTuple

from referee.core.names import listed
from referee.games.fusion_world.conditions import misfit, pool, seats, wrong_turn
from referee.games.fusion_world.skills import Condition, Effect, Filter, Skill
from referee.games.fusion_world.state import Piece, Seat, State

DISCARD = "another card"
VARIANTS = 100
"""The most ways to make one move's picks."""


class Option(NamedTuple):
    """One move open to the player."""

    play: dict[str, Any]
    text: str
    spends: tuple[str, ...] = ()
    from_play: bool = False


class Resource(NamedTuple):
    """Interchangeable cards."""

    copies: list[list[Option]]
    """For each card, the ways to use it. The last makes the fewest picks."""
    family: Hashable = None
    """Set for plain combos, with no skill but a fixed bonus. Those of a family differ only in power."""
    watched: bool = True
    """Whether using one can do more than add its combo power."""


class Survey:
    """What one player can do at one moment of a battle."""

    def __init__(self, state: State, seat: Seat) -> None:
        self.state, self.seat = state, seat
        self.held = [piece for piece in seat.areas["hand"].cards if piece.known]
        self.complete = True
        """False if some move has more ways than are listed."""
        self.live = [(piece, skill) for piece in state.in_play + self.held for skill in self._live(piece)]
        self.on_combo = [each for each in self.live if "you-combo" in each[1].when and each[0].owner is seat]
        self.counted = {
            test.count
            for piece, skill in self.live
            for test in _conditions(skill)
            if seat in seats(test.whose, piece.owner)
        }

    def _live(self, piece: Piece) -> Iterator[Skill]:
        """The skills of a card that can still bear on this battle."""
        state = self.state
        if not piece.in_play:
            timings = {"battle", "permanent"} if piece.kind == "extra" else {"combo"}
        elif piece.owner is self.seat or self.seat is state.player:
            timings = {"permanent", "battle", "you-combo", "combo", "awaken"}
        else:
            timings = {"permanent"}
        bystander = piece.in_play and not state.battling(piece)
        for skill in (skill for skills in _faces(piece) for skill in skills):
            timely = timings.intersection(skill.when) or "combo" in skill.areas
            idle = _too_late(skill) or (bystander and _for_fighters(skill))
            if timely and not idle and not wrong_turn(state, skill, piece):
                yield skill

    def _inspections(self, piece: Piece) -> list[bool]:
        """For each count of cards where this one is, or in the Combo Area: whether it would count."""
        return [
            not misfit(self.state, piece, wanted, source)
            for source, skill in self.live
            for wanted in _counts(skill)
            if wanted.area in (piece.area, "combo") and piece.owner in seats(wanted.whose, source.owner)
        ]

    def resources(self) -> list[Resource]:
        """Awaken, then combos, then skills."""
        seat, groups = self.seat, dict[Hashable, Resource]()
        if (leader := seat.leader) and not leader.awakened and seat.life is not None:
            skills = [(leader, skill) for skill in leader.card.skills if "awaken" in skill.when]
            groups["awaken"] = Resource([self._ways(Option({"awaken": True}, "awaken"), skills)])
        for piece in sorted(self.held + seat.areas["battle"].cards, key=lambda each: each.card.cost or 0):
            if piece.kind == "battle" and not (piece.rested or self.state.battling(piece)):
                likeness, resource = self._combo_group(piece)
                groups.setdefault(likeness, resource).copies.append(self._combos(piece))
        extras = [
            piece for piece in self.held if piece.kind == "extra" and "field" not in piece.card.keywords
        ]
        for piece in seat.in_play + extras:
            if options := list(self._uses(piece)):
                groups.setdefault(("use", piece.key, piece.area), Resource([])).copies.append(options)
        return list(groups.values())

    def _combo_group(self, piece: Piece) -> tuple[Hashable, Resource]:
        """Combos of equal power are alike, unless a skill tells them apart."""
        skills = list(self._live(piece))
        if not all(map(_fixed_bonus, skills)):
            return (piece.area, piece.key), Resource([])
        inspections = self._inspections(piece)
        counted = piece.area in self.counted or "combo" in self.counted or any(inspections)
        tested = any(_tests_power(skill) for _, skill in self.live if "permanent" in skill.when)
        family = (piece.area, *inspections)
        watched = counted or tested or bool(self.on_combo)
        return (family, piece.card.combo, repr(skills)), Resource([], family, watched)

    def _combos(self, piece: Piece) -> list[Option]:
        play = {"combo": _word(piece)} | ({"from": "battle"} if piece.in_play else {})
        option = Option(play, f"combo {piece}{' from play' * piece.in_play}", (piece.key,), piece.in_play)
        triggers = [(piece, skill) for skill in self._live(piece) if "combo" in skill.when] + self.on_combo
        return self._ways(option, [each for each in triggers if not (each[1].pay or each[1].energy)])

    def _uses(self, piece: Piece) -> Iterator[Option]:
        for skills in _faces(piece):
            usable = [
                (number, skill)
                for number, skill in enumerate(skills, 1)
                if "battle" in skill.when and not wrong_turn(self.state, skill, piece)
            ]
            for number, skill in usable:
                if self._only_switches(skill):
                    continue
                play = {"use": _word(piece)} | ({"skill": number} if len(usable) > 1 else {})
                spends = [piece.key] * (not piece.in_play)
                spends += [DISCARD] * sum(
                    cost.choose.count for cost in skill.pay if cost.choose and cost.do != "rest"
                )
                yield from self._ways(Option(play, f"use {piece}", tuple(spends)), [(piece, skill)])

    def _only_switches(self, skill: Skill) -> bool:
        """Whether a skill only rests and readies cards, while no other skill could notice."""
        filters = [each for _, other in self.live for each in _counts(other)]
        filters += [each for _, other in self.live if "permanent" in other.when for each in other.filters]
        noticed = "hand" in self.counted or any(each.rested is not None for each in filters)
        switches = (
            effect.do in ("rest", "ready") and not (effect.to or effect.changes) for effect in skill.do
        )
        return bool(skill.do) and all(switches) and not noticed

    def _ways(self, option: Option, skills: list[tuple[Piece, Skill]]) -> list[Option]:
        """A move, with each set of picks that could bear on the battle."""
        choices = [self._picks(source, each) for source, skill in skills for each in skill.pay + skill.do]
        ways = []
        for parts in islice(product(*choices), VARIANTS):
            picks = [word for part in parts for word in part]
            while picks and picks[-1] == "none":
                picks.pop()
            targets = listed(word for word in picks if word != "none")
            way = option._replace(play=option.play | {"choose": picks}, text=f"{option.text} on {targets}")
            ways.append(way if picks else option)
        self.complete &= len(ways) < VARIANTS
        return ways

    def _picks(self, source: Piece, effect: Effect) -> list[list[str]]:
        if effect.optional:
            return [["energy"] * effect.ready_energy or ["none"]]
        wanted = effect.choose
        if not wanted or wanted.all:
            return [[]]
        if wanted.area != "battle":
            return [["none"]]
        cards = sorted(pool(wanted, self.seat), key=lambda piece: not self.state.battling(piece))
        if not wanted.count:
            cards = [piece for piece in cards if self._bears(piece, effect)]
        if cards and self._only_helps(effect, wanted, cards[0], source):
            return [[_word(cards[0])]]
        words = [
            _word(piece) if piece.owner is self.seat else _word(piece, "opposing-leader") for piece in cards
        ]
        most = wanted.up_to or wanted.count
        sizes = [most] if wanted.count else range(min(most, len(words)), -1, -1)
        sets = islice((each for size in sizes for each in combinations(words, size)), VARIANTS)
        return [[*each, *["none"] * (len(each) < most)] for each in dict.fromkeys(sets)]

    def _bears(self, piece: Piece, effect: Effect) -> bool:
        """Whether an effect on a card in play can change the battle."""
        lasting = any("permanent" in skill.when for skill in self._live(piece))
        avenges = effect.do == "ko" and any("ko" in skill.when for skill in piece.side.skills)
        counts = self._inspections(piece)
        counted = bool(counts) if effect.do in ("rest", "ready") else any(counts)
        return self.state.battling(piece) or lasting or avenges or counted

    def _only_helps(self, effect: Effect, wanted: Filter, piece: Piece, source: Piece) -> bool:
        """More power is best given to the player's own fighter."""
        boost = effect.power > 0 and len(effect.changes) == 1 and not (effect.do or effect.to)
        own_fighter = piece.owner is self.seat and self.state.battling(piece)
        return boost and own_fighter and wanted.count < 2 and not misfit(self.state, piece, wanted, source)


def _word(piece: Piece, leader: str = "leader") -> str:
    return piece.id or (leader if piece.area == "leader" else piece.key)


def _faces(piece: Piece) -> list[list[Skill]]:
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


def _tests_power(skill: Skill) -> bool:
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


def _fixed_bonus(skill: Skill) -> bool:
    bonuses = all(effect.model_fields_set == {"combo"} for effect in skill.do)
    strings = skill.unread or skill.once or skill.pay or skill.energy or skill.conditions
    return skill.when == ["combo"] and bonuses and not strings
