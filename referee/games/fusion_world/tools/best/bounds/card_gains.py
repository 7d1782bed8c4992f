"""The most that a card or a skill could do for one side, and how often in a turn."""

from collections.abc import Iterable, Iterator

from referee.games.fusion_world.engine.filters import players
from referee.games.fusion_world.engine.pieces import Piece
from referee.games.fusion_world.schema.effects import Effect
from referee.games.fusion_world.schema.skills import Skill
from referee.games.fusion_world.tools.best.bounds import skill_timings
from referee.games.fusion_world.tools.best.bounds.effect_gains import EffectGains, Span, Subjects, is_weighed
from referee.games.fusion_world.tools.best.bounds.gains import (
    ANY_NUMBER,
    ENDLESS,
    NOTHING,
    Gain,
    Totals,
    Use,
    best_of,
    one_of,
    total,
)
from referee.games.fusion_world.tools.best.bounds.skill_timings import SkillTimings, on_itself
from referee.games.fusion_world.tools.best.condition_forecast import Forecast
from referee.games.fusion_world.tools.best.reachable_areas import OF_AN_ATTACK, faces, timings_of

_Over = frozenset[str | int]
_NONE: _Over = frozenset()
_OUT_OF_USE = {"deck-top", "deck-bottom", "drop"}


class CardGains:
    """For one side. Each method is given the most energy that the side could still spend."""

    def __init__(self, forecast: Forecast, side: str) -> None:
        self.forecast, reach = forecast, forecast.reach
        self.reach, self.position, self.side = reach, reach.position, side
        self.effects, self.timings = EffectGains(reach, side), SkillTimings(reach, side)
        self.attacker, self.attacks = self.effects.attacker, self.effects.attacks
        self.totals = Totals()
        self._gains: dict[object, Gain] = {}
        self._played: frozenset[Piece] = frozenset()
        """The cards that have come from the hand on the way to the skill that is being weighed."""
        self._open: dict[object, bool] = {}
        """The skills that are being weighed, each with whether it has led back to itself."""

    def in_play(
        self, piece: Piece, energy: int, active: bool = False, past: _Over = _NONE, spent: _Over = _NONE
    ) -> Gain:
        """`past` has the card's own events that are over, and `spent` its skills that are."""
        if (key := (piece, energy, past, spent, active, self._played)) not in self._gains:
            attacks = active and self.attacks and piece.owner == self.side and piece.kind != "extra"
            gains, on_attack = [], []
            for number, skill in enumerate(piece.face.skills):
                if number not in spent and ("permanent" not in skill.when or skill.works_from("battle")):
                    timings = self.timings.timings(piece, skill)
                    timings -= {"combo"} if skill.areas and "battle" not in skill.areas else set()
                    # An unspent once-per-turn skill is still there for an attacker that is readied.
                    timings -= set() if skill.of else past - OF_AN_ATTACK if skill.once else past
                    if attacks and not skill.of and (own := timings & OF_AN_ATTACK):
                        timings = set() if skill.once and own == timings else timings - own
                        on_attack.append((piece, skill, own))
                    gains.append(self._uses(piece, skill, timings, energy))
            if attacks:
                gains.append(self._attack(piece, on_attack, energy))
            self._gains[key] = total(gains)
        return self._gains[key]

    def as_target(self, piece: Piece, energy: int) -> Gain:
        """For a Battle Card that is being attacked, which a sure attacker does not do by itself."""
        gains = [self._uses(piece, skill, {"ko"}, energy) for _, skill in piece.skills("ko") if not skill.of]
        for skill in filter(skill_timings.needs_to_fight, piece.face.skills):
            gains.append(self._uses(piece, skill, timings_of(self.position, piece, skill), energy))
        return total(gains)

    def held(self, piece: Piece, energy: int) -> Gain:
        """Besides its combo power."""
        if (key := (piece, energy, self._played)) not in self._gains:
            cost = piece.card.cost or 0
            for _, skill in piece.skills("permanent"):
                if "hand" in skill.areas and all(map(skill_timings.is_own_discount, skill.do)):
                    cost = max(cost - self.skill(piece, skill, energy).energy, 0)
            gains = [self.as_combo(piece, energy, "hand", *["battle"] * self.attacks)]
            if cost <= energy and (self.attacks or not piece.stays):
                left = energy if energy == ANY_NUMBER else energy - cost
                gain = self.in_play(piece, left, piece.stays, frozenset({"combo"}))
                gains.append(one_of(Use(gain, cost, quick=not piece.stays and bool(piece.skills("battle")))))
            self._gains[key] = total(gains)
        return self._gains[key]

    def as_combo(self, piece: Piece, energy: int, *areas: str) -> Gain:
        """From one of these areas."""
        skills = [each for _, each in piece.skills("combo") if "combo" in self.timings.timings(piece, each)]
        skills = [skill for skill in skills if not skill.areas or set(areas).intersection(skill.areas)]
        return total(self._uses(piece, skill, {"combo"}, energy) for skill in skills)

    def skill(self, source: Piece, skill: Skill, energy: int) -> Gain:
        """For one use. A skill that leads back to itself has no limit, unless it gains nothing on the way."""
        if (key := (source, id(skill), energy, self._played)) in self._open:
            self._open[key] = True
            return NOTHING
        if key not in self._gains:
            known, self._open[key] = len(self._gains), False
            may_work = self.forecast.all_hold(skill.conditions, source) is not False
            effects = skill.pay + (skill.do if may_work else [])
            gain = total(self._effects(source, skill, effects, [], energy)) if _is_known(skill) else ENDLESS
            if self._open.pop(key) and gain != NOTHING:
                gain = ENDLESS
                for each in list(self._gains)[known:]:  # These took it for nothing.
                    if not self._gains[each].endless:
                        del self._gains[each]
            self._gains[key] = NOTHING if gain == NOTHING else gain
        return self._gains[key]

    def _uses(self, piece: Piece, skill: Skill, timings: set[str], energy: int) -> Gain:
        """For each time that a skill could be used, until its card is readied or comes back."""
        if not timings or skill.energy > energy:
            return NOTHING
        gain = self.skill(piece, skill, energy if energy == ANY_NUMBER else energy - skill.energy)
        if timings == {"end-of-turn"} and self.timings.end_can_hurt:  # No attack follows.
            gain = self.totals.within(gain, energy)._replace(boosts=(), readied=0, per_attack=())
        elif timings == {"end-of-turn"}:
            gain = Gain(endless=not _is_known(skill), mill=self.totals.within(gain, energy).mill)
        if gain == NOTHING:
            return NOTHING
        is_late = self.attacks and self.timings.answers_the_defense(piece, skill)
        if is_late and (gain.boosts or gain.discards or gain.choices):
            return ENDLESS
        if (spends := self.timings.given_up(piece, skill)) is None:
            return NOTHING
        use = Use(gain, skill.energy, timings != {"main"}, spends=spends * self.attacks)
        if times := self.timings.times(piece, skill, timings, energy):
            return total([one_of(use)] * times)
        return gain.without_limit()

    def _effects(
        self, source: Piece, skill: Skill, effects: list[Effect], chosen: list[Subjects], energy: int
    ) -> Iterator[Gain]:
        if "leaving" in skill.when or skill.of or not skill.when:
            chosen += [Subjects(name, "battle", cards, 1, True) for name, cards in self.reach.cards.items()]
        for effect in effects:
            holds = self.forecast.all_hold(effect.conditions, source)
            if self.attacks and chosen and any(test.chosen for test in effect.conditions):
                # For the attacker, an unknown card is nothing.
                holds = holds if any(each.cards or each.owner != self.side for each in chosen) else False
            if holds is False and not effect.otherwise:
                return
            ways = [] if holds else [self._effects(source, skill, effect.otherwise, chosen, energy)]
            if holds is not False:
                ways += [self._effects(source, skill, each, chosen, energy) for each in effect.one_of]
                ways += [] if effect.one_of else [self._effect(source, skill, effect, chosen, energy)]
            gains = list(map(total, ways))
            yield total(gains) if any(each.choices for each in gains) else best_of(gains, 1)

    def _effect(
        self, source: Piece, skill: Skill, effect: Effect, chosen: list[Subjects], energy: int
    ) -> Iterator[Gain]:
        doer, wanted = self.timings.doer(source, effect), effect.choose
        if wanted and (looked_at := wanted.top + wanted.bottom):
            for player in players(self.position, wanted.whose, source.owner):
                is_lost = set(effect.others) <= _OUT_OF_USE
                yield self.effects.from_deck(player.name, looked_at) if is_lost else ENDLESS
        groups = list(chosen) if effect.on == "chosen" else self._subjects(source, effect)
        if effect.choose or effect.each or effect.on == "fighter":
            chosen += groups
        if doer != self.side and skill_timings.may_decline(effect):
            return
        if effect.on_player:
            yield from self.effects.on_player(effect, doer)
        elif effect.on_cards:
            has_attacked = skill.when == ["attacking"] and not skill.of and source.owner != self.side
            is_spent = has_attacked and on_itself(effect) and effect.at
            if not is_spent and (effect.at != "end-of-turn" or self.timings.end_can_hurt):
                for group in groups:
                    yield from self._on_cards(source, skill, effect, group, energy)

    def _subjects(self, source: Piece, effect: Effect) -> list[Subjects]:
        you = source.owner
        cards = self.reach.subjects(source, effect)
        if effect.next:
            return [Subjects(you, "hand", cards)]
        if wanted := effect.choose or effect.each:
            most = wanted.up_to or wanted.count or wanted.top or ANY_NUMBER
            places = {
                (player.name, "top" if branch.top else branch.area): None
                for branch in wanted.branches
                for player in players(self.position, branch.whose, you)
            }
            rested = all(branch.rested for branch in wanted.branches)
            return [
                Subjects(owner, area, [c for c in cards if c.owner == owner], most, most < ANY_NUMBER, rested)
                for owner, area in places
            ]
        owner = self.position.opponent(you) if effect.on == "opposing-leader" else you
        return [Subjects(owner, "battle", cards, picked=effect.on == "fighter")]

    def _on_cards(
        self, source: Piece, skill: Skill, effect: Effect, group: Subjects, energy: int
    ) -> Iterator[Gain]:
        own, span = group.owner == self.side, _span(source, skill, effect)
        for kind, value in effect.changes:
            if value == "combo-rested":
                can_return = self.reach.can_fall(self.side, "drop")
                guards = [self._as_guard(piece)._replace(blocks=0) for piece in group.cards if own]
                yield ENDLESS if guards and can_return else total(guards)
            elif kind == "repeat":
                extras = [piece for piece in group.cards if own and not piece.stays]
                yield _some_of(group, (self.in_play(piece, energy) for piece in extras))
            elif kind == "power" and effect.per:
                is_known = all(branch.area == "battle" for branch in effect.per.branches)
                amount = effect.power * (len(self.reach.of(effect.per, source)) if is_known else 1)
                gain = self.effects.change(kind, amount, group, span)
                yield gain if is_known or gain == NOTHING else ENDLESS
            else:
                is_once = effect.once and kind == "cannot"
                yield self.effects.change(kind, value, group, Span(True) if is_once else span)
        if effect.original_power_is and group.cards:
            yield self.effects.any_power(group, span)
        if effect.do == "ready" and own:
            arrives_active = skill.when == ["on-play"] and not (skill.of or effect.at) and on_itself(effect)
            if group.area == "energy":
                yield Gain(energy=group.most)
            elif not arrives_active or any(each.rested for _, each in self.reach.effects):
                yield _some_of(group, (self._readied(piece, energy) for piece in group.cards))
        if not own and (effect.do in ("ko", "rest") or effect.to):
            yield self.effects.loss(group, leaves=effect.do != "rest" or bool(effect.to))
        for place in filter(None, (effect.to, effect.or_to)):
            is_taken = own and group.area == "top" and place in ("hand", "combo", "battle")
            if is_taken:
                yield Gain(taken=group.most)
            elif not own or group.area not in ("hand", "battle") or place != "hand":
                yield self.effects.arrival(group.owner, effect, place, group.most)
            yield self._move(group, place, effect.rested, energy)
            if group.area == "deck" or (group.area == "top" and not (effect.choose and effect.choose.top)):
                yield self.effects.from_deck(group.owner, group.most)

    def _readied(self, piece: Piece, energy: int) -> Gain:
        """It fights once more, and uses the skills that go with that."""
        gains, on_attack = [Gain(readied=1), self._as_guard(piece)], []
        for face in faces(piece):
            for skill in face.face.skills:
                timings = set() if skill.once else self.timings.timings(face, skill)
                on_attack.append((face, skill, set() if skill.of else timings & OF_AN_ATTACK))
                again = timings if skill_timings.rests_itself(skill) else timings & {"blocking", "readied"}
                gains.append(self._uses(face, skill, again, energy))
        if self.attacks and piece.kind != "extra":
            gains.append(self._attack(piece, on_attack, energy))
        return total(gains)

    def _attack(self, piece: Piece, skills: list[tuple[Piece, Skill, set[str]]], energy: int) -> Gain:
        """An attack on the Leader KOs nothing, unless it is blocked."""

        def without(*timings: str) -> Gain:
            return total(self._uses(face, skill, own - {*timings}, energy) for face, skill, own in skills)

        spends = piece.card.combo or 0
        if self.timings.may_be_blocked or not any("defeats" in own for _, _, own in skills):
            return one_of(Use(without(), attacker=piece, spends=spends))
        on_a_battle_card = Use(without("hits"), spends=spends)
        return one_of(Use(without("defeats"), attacker=piece, spends=spends), on_a_battle_card)

    def _as_guard(self, piece: Piece) -> Gain:
        """What one more Active card is worth, apart from an attack."""
        if piece.kind != "battle":
            return NOTHING
        own = [effect.combo for skill in piece.face.skills for effect in skill.effects if effect.combo > 0]
        blocks = not self.attacks and self.reach.may_block(piece)
        return Gain(boosts=((piece.card.combo or 0) + sum(own),), blocks=blocks)

    def _move(self, group: Subjects, place: str, rested: bool, energy: int) -> Gain:
        """The cards in the hand, and those that a look at the deck could find, count as held already."""
        own, enters = group.owner == self.side, place in ("battle", "combo")
        if own and group.cards and place == "deck-bottom":
            return Gain(buried=1)
        if not group.cards or place in ("drop", "life", "energy") or not (own or enters):
            return NOTHING
        if not own:
            return _some_of(group, (self._forced_in(piece, place, energy) for piece in group.cards))
        if group.area in ("hand", "top") and place != "battle":
            return NOTHING
        return _some_of(group, (self._moved(each, group.area, place, rested, energy) for each in group.cards))

    def _forced_in(self, piece: Piece, place: str, energy: int) -> Gain:
        """For a card of the other side's, whose skills are then no matter of choice."""
        if place == "battle":
            return self.in_play(piece, energy)
        return total(self.skill(piece, skill, energy) for _, skill in piece.skills("combo"))

    def _moved(self, piece: Piece, area: str, place: str, rested: bool, energy: int) -> Gain:
        if piece.kind == "leader":
            return NOTHING
        guard = self._as_guard(piece)
        if place == "combo":
            origin = "deck" if area == "top" else area
            return total([guard._replace(blocks=0), self.as_combo(piece, energy, origin)])
        if place != "battle":
            return total([guard._replace(blocks=0), self.held(piece, energy)])
        before = self._played
        if area == "hand" and not self.reach.can_come_back(piece, "hand", "deck"):
            if piece in before:
                return NOTHING
            self._played |= {piece}
        gain = self.in_play(piece, energy, not rested)
        self._played = before
        guard = guard._replace(boosts=()) if area in ("hand", "top") else guard
        return gain if rested else total([gain, guard])


def _is_known(skill: Skill) -> bool:
    return not skill.unread and all(map(is_weighed, skill.effects))


def _span(source: Piece, skill: Skill, effect: Effect) -> Span:
    origin = (source.serial, id(effect))
    if "permanent" in skill.when:
        return Span(False, origin)
    one_battle = effect.lasts in (None, "battle")
    own_events = [["on-play"], ["combo"]] + [["attacking"]] * one_battle
    is_single = (skill.once and not one_battle) or (skill.when in own_events and not skill.of)
    is_single &= on_itself(effect) and not skill.energy and (skill.when != ["combo"] or not effect.power)
    return Span(one_battle, origin if is_single else None)


def _some_of(group: Subjects, gains: Iterable[Gain]) -> Gain:
    each = list(gains)
    if group.most >= len(each):
        return total(each)
    return total([one_of(*(Use(gain, quick=True) for gain in each))] * group.most)
