"""The most that a card or a skill could do for one side, and how often in a turn."""

from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any

from referee.games.fusion_world.engine.filters import has_tests, players
from referee.games.fusion_world.engine.pieces import Piece
from referee.games.fusion_world.schema.effects import Effect
from referee.games.fusion_world.schema.filters import Filter
from referee.games.fusion_world.schema.skills import Skill
from referee.games.fusion_world.tools.best.forecast import FAR, Forecast
from referee.games.fusion_world.tools.best.gains import ANY_NUMBER, ENDLESS, NOTHING, Gain, Use, one_of, total
from referee.games.fusion_world.tools.best.reach import OF_AN_ATTACK, faces, timings_of
from referee.games.fusion_world.tools.best.worth import Span, Subjects, Worth

ARRIVED = frozenset({"on-play", "used"})
_ONCE_A_STAY = (
    OF_AN_ATTACK | ARRIVED | {"permanent", "blocking", "ko", "combo", "moved", "awaken", "end-of-turn"}
)
_CHOSEN = frozenset({"main", "battle", "awaken", "combo"})
"""What never happens unless the card's owner wants it."""
_OUT_OF_USE = {"deck-top", "deck-bottom", "drop"}


class Appraiser:
    """For one side, which may do anything. The other only attacks, or defends, and declines what it can.

    Each method is given the most energy that the side could still spend.
    """

    def __init__(self, forecast: Forecast, side: str) -> None:
        self.forecast, reach = forecast, forecast.reach
        self.reach, self.position, self.side = reach, reach.position, side
        self.worth = Worth(reach, side)
        self.attacker, self.attacks = self.worth.attacker, self.worth.attacks
        self._gains: dict[object, Gain] = {}
        self._played: frozenset[Piece] = frozenset()
        """The cards that have come from the hand on the way to the skill that is being weighed."""
        self._open: dict[object, bool] = {}
        """The skills that are being weighed, each with whether it has led back to itself."""
        defenders = reach.cards[self.position.opponent(self.attacker)]
        self._may_be_blocked = any(
            reach.can_be_in(each, "battle") and self._may_block(each) for each in defenders
        )
        self._could_be_ko = cache(self._can_be_ko)
        self._end_can_hurt = any(
            self._hurts_defender(piece, effect)
            for piece, skill in reach.skills
            if not {"main", "battle", "awaken", "blocking", *OF_AN_ATTACK}.issuperset(skill.when)
            for effect in skill.effects
        )
        """Whether a skill in the End Phase could set off one that costs the defender life."""

    def in_play(
        self, piece: Piece, energy: int, past: frozenset[str], spent: frozenset[int], active: bool
    ) -> Gain:
        """`past` has the card's own events that are over, and `spent` its skills that are."""
        if (key := (piece, energy, past, spent, active, self._played)) not in self._gains:
            attacks = active and self.attacks and piece.owner == self.side and piece.kind != "extra"
            gains, on_attack = [], []
            for number, skill in enumerate(piece.face.skills):
                if number not in spent and ("permanent" not in skill.when or skill.works_from("battle")):
                    timings = self._timings(piece, skill)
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
        return total(
            self._uses(piece, skill, {"ko"}, energy) for _, skill in piece.skills("ko") if not skill.of
        )

    def held(self, piece: Piece, energy: int) -> Gain:
        """Besides its combo power."""
        if (key := (piece, energy, self._played)) not in self._gains:
            cost = piece.card.cost or 0
            for _, skill in piece.skills("permanent"):
                if "hand" in skill.areas and all(map(is_own_discount, skill.do)):
                    cost = max(cost - self.skill(piece, skill, energy).energy, 0)
            gains = [self.as_combo(piece, energy, "hand", *["battle"] * self.attacks)]
            if cost <= energy and (self.attacks or not piece.stays):
                left = energy if energy == ANY_NUMBER else energy - cost
                gain = self.in_play(piece, left, frozenset({"combo"}), frozenset(), piece.stays)
                gains.append(one_of(Use(gain, cost, quick=not piece.stays and bool(piece.skills("battle")))))
            self._gains[key] = total(gains)
        return self._gains[key]

    def as_combo(self, piece: Piece, energy: int, *areas: str) -> Gain:
        """From one of these areas."""
        skills = [skill for _, skill in piece.skills("combo") if "combo" in self._timings(piece, skill)]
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
            gain = ENDLESS if skill.unread else total(self._effects(source, skill, effects, [], energy))
            if self._open.pop(key) and gain != NOTHING:
                gain = ENDLESS
                for each in list(self._gains)[known:]:  # These took it for nothing.
                    if not self._gains[each].endless:
                        del self._gains[each]
            self._gains[key] = NOTHING if gain == NOTHING else gain
        return self._gains[key]

    def _timings(self, piece: Piece, skill: Skill) -> set[str]:
        """When a skill could be used in this turn."""
        timings = timings_of(self.position, piece, skill)
        if not skill.of:
            may_be_hit = piece.owner != self.attacker and (self.attacks or self._may_block(piece))
            timings -= set() if may_be_hit or self._could_be_ko(piece.serial) else {"ko"}
        elif all(branch.area == "energy" and branch.whose == "you" for branch in skill.of.branches):
            timings -= set() if self.reach.can_fall(piece.owner, "energy") else {"moved"}
        if piece.owner != self.side:
            return set() if skill.pay or skill.energy else timings - _CHOSEN
        return timings if self.attacks else timings - {"end-of-turn"}

    def _uses(self, piece: Piece, skill: Skill, timings: set[str], energy: int) -> Gain:
        """For each time that a skill could be used, until its card is readied or comes back."""
        if not timings or skill.energy > energy:
            return NOTHING
        gain = self.skill(piece, skill, energy if energy == ANY_NUMBER else energy - skill.energy)
        if timings == {"end-of-turn"} and not self._end_can_hurt:
            gain = Gain(endless=bool(skill.unread), damage=gain.damage, mill=gain.mill)
        if gain == NOTHING:
            return NOTHING
        if (
            self.attacks
            and self._answers_the_defense(piece, skill)
            and (gain.boosts or gain.discards or gain.choices)
        ):
            return ENDLESS
        if (spends := self._given_up(piece, skill)) is None:
            return NOTHING
        use = Use(gain, skill.energy, timings != {"main"}, spends=spends * self.attacks)
        if times := self._times(piece, skill, timings, energy):
            return total([one_of(use)] * times)
        return _without_limit(gain)

    def _given_up(self, source: Piece, skill: Skill) -> int | None:
        """The least combo power that goes with a skill's cost. None if it cannot be paid."""
        spent = 0
        for cost in [each for each in skill.pay if not (each.conditions or each.at or each.one_of)]:
            branches = (
                cost.choose.branches
                if cost.choose and not (cost.choose.all or cost.choose.any_number)
                else []
            )
            if on_itself(cost) and cost.do == "rest":
                spent += source.card.combo or 0
            elif cost.choose and branches and all(_names_cards(branch) for branch in branches):
                combos, count = (
                    sorted(card.card.combo or 0 for card in self.reach.of(cost.choose, source)),
                    cost.choose.count or 1,
                )
                if len(combos) < count and self.attacks:
                    return None
                is_lost = cost.to == "drop" if branches[0].area == "hand" else cost.do == "rest"
                spent += sum(combos[:count]) if is_lost and len(branches) == 1 else 0
        return spent

    def _times(self, piece: Piece, skill: Skill, timings: set[str], energy: int) -> int:
        """0 where there is no limit."""
        if skill.once or (piece.kind == "extra" and not (piece.stays or skill.of)):
            return 1
        if not skill.of and timings <= _ONCE_A_STAY:
            return len(timings)
        if rests_itself(skill) or any(on_itself(c) and (c.do == "ko" or c.to) for c in skill.pay):
            return 1
        if skill.energy and energy != ANY_NUMBER:
            return energy // skill.energy
        life, healing = self.position.players[piece.owner].life, self.reach.most_healing(piece.owner)
        return life + healing if timings == {"damaged"} and life and healing is not None else 0

    def _answers_the_defense(self, piece: Piece, skill: Skill) -> bool:
        """Whether what the defender does in a battle could set it off, when it is too late to add a combo."""
        if piece.owner != self.side:
            return not {"permanent", "blocking"}.issuperset(skill.when)
        return bool(skill.of and skill.of.whose != "you" and {"used", "moved"}.intersection(skill.when))

    def _may_block(self, piece: Piece) -> bool:
        return "blocker" in piece.card.keywords or "blocker" in self.reach.gained

    def _can_be_ko(self, serial: int) -> bool:
        return any(
            effect.do == "ko"
            and not (self._doer(source, effect) != self.side and _may_decline(effect))
            and any(piece.serial == serial for piece in self.reach.subjects(source, effect))
            for source, effect in self.reach.effects
        )

    def _hurts_defender(self, source: Piece, effect: Effect) -> bool:
        if self._doer(source, effect) == self.attacker:
            return bool(effect.damage)
        return bool(effect.suffer or effect.stock == "life") and not _may_decline(effect)

    def _doer(self, source: Piece, effect: Effect) -> str:
        return source.owner if effect.by == "you" else self.position.opponent(source.owner)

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
            if not holds:
                yield from self._effects(source, skill, effect.otherwise, chosen, energy)
            if holds is False and not effect.otherwise:
                return
            if holds is not False:
                for option in effect.one_of:
                    yield from self._effects(source, skill, option, chosen, energy)
                yield from self._effect(source, skill, effect, chosen, energy)

    def _effect(
        self, source: Piece, skill: Skill, effect: Effect, chosen: list[Subjects], energy: int
    ) -> Iterator[Gain]:
        doer, wanted = self._doer(source, effect), effect.choose
        if wanted and (looked_at := wanted.top + wanted.bottom):
            for player in players(self.position, wanted.whose, source.owner):
                is_lost = set(effect.others) <= _OUT_OF_USE
                yield self.worth.from_deck(player.name, looked_at) if is_lost else ENDLESS
        groups = list(chosen) if effect.on == "chosen" else self._subjects(source, effect)
        if effect.choose or effect.each or effect.on == "fighter":
            chosen += groups
        if doer != self.side and _may_decline(effect):
            return
        if effect.on_player:
            yield from self.worth.on_player(effect, doer)
        elif effect.on_cards:
            is_spent = (
                skill.when == ["attacking"]
                and not skill.of
                and on_itself(effect)
                and effect.at
                and source.owner != self.side
            )
            if not is_spent and (effect.at != "end-of-turn" or self._end_can_hurt):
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
                yield _some_of(
                    group, (self.in_play(c, energy, frozenset(), frozenset(), False) for c in extras)
                )
            elif kind == "power" and effect.per:
                is_known = all(branch.area == "battle" for branch in effect.per.branches)
                amount = effect.power * (len(self.reach.of(effect.per, source)) if is_known else 1)
                gain = self.worth.change(kind, amount, group, span)
                yield gain if is_known or gain == NOTHING else ENDLESS
            else:
                yield self.worth.change(
                    kind, value, group, Span(True) if effect.once and kind == "cannot" else span
                )
        if effect.original_power_is and group.cards:
            yield self.worth.any_power(group, span)
        if effect.do == "ready" and own:
            arrives_active = skill.when == ["on-play"] and not (skill.of or effect.at) and on_itself(effect)
            if group.area == "energy":
                yield Gain(energy=group.most)
            elif not arrives_active or any(each.rested for _, each in self.reach.effects):
                yield _some_of(group, (self._readied(piece, energy) for piece in group.cards))
        if not own and (effect.do in ("ko", "rest") or effect.to):
            yield self.worth.loss(group, leaves=effect.do != "rest" or bool(effect.to))
        for place in filter(None, (effect.to, effect.or_to)):
            if not own or group.area not in ("hand", "battle") or place != "hand":
                yield self.worth.arrival(group.owner, effect, place, group.most)
            yield self._move(group, place, effect.rested, energy)
            if group.area in ("top", "deck"):
                yield self.worth.from_deck(group.owner, group.most)

    def _readied(self, piece: Piece, energy: int) -> Gain:
        """It fights once more, and uses the skills that go with that."""
        gains, on_attack = [Gain(readied=1), self._as_guard(piece)], []
        for face in faces(piece):
            for skill in face.face.skills:
                timings = set() if skill.once else self._timings(face, skill)
                on_attack.append((face, skill, set() if skill.of else timings & OF_AN_ATTACK))
                again = timings if rests_itself(skill) else timings & {"blocking", "readied"}
                gains.append(self._uses(face, skill, again, energy))
        if self.attacks and piece.kind != "extra":
            gains.append(self._attack(piece, on_attack, energy))
        return total(gains)

    def _attack(self, piece: Piece, skills: list[tuple[Piece, Skill, set[str]]], energy: int) -> Gain:
        """An attack on the Leader KOs nothing, unless it is blocked."""

        def without(*timings: str) -> Gain:
            return total(
                self._uses(face, skill, own.difference(timings), energy) for face, skill, own in skills
            )

        spends = piece.card.combo or 0
        if self._may_be_blocked or not any("defeats" in own for _, _, own in skills):
            return one_of(Use(without(), attacker=piece, spends=spends))
        return one_of(
            Use(without("defeats"), attacker=piece, spends=spends), Use(without("hits"), spends=spends)
        )

    def _as_guard(self, piece: Piece) -> Gain:
        """What one more Active card is worth, apart from an attack."""
        if piece.kind != "battle":
            return NOTHING
        own = [effect.combo for skill in piece.face.skills for effect in skill.effects if effect.combo > 0]
        return Gain(
            boosts=((piece.card.combo or 0) + sum(own),), blocks=not self.attacks and self._may_block(piece)
        )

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
        return _some_of(
            group, (self._moved(piece, group.area, place, rested, energy) for piece in group.cards)
        )

    def _forced_in(self, piece: Piece, place: str, energy: int) -> Gain:
        """For a card of the other side's, whose skills are then no matter of choice."""
        if place == "battle":
            return self.in_play(piece, energy, frozenset(), frozenset(), False)
        return total(self.skill(piece, skill, energy) for _, skill in piece.skills("combo"))

    def _moved(self, piece: Piece, area: str, place: str, rested: bool, energy: int) -> Gain:
        if piece.kind == "leader":
            return NOTHING
        guard = self._as_guard(piece)
        if place == "combo":
            return total(
                [guard._replace(blocks=0), self.as_combo(piece, energy, "deck" if area == "top" else area)]
            )
        if place != "battle":
            return total([guard._replace(blocks=0), self.held(piece, energy)])
        before = self._played
        if area == "hand" and not self.reach.can_come_back(piece, "hand", "deck"):
            if piece in before:
                return NOTHING
            self._played |= {piece}
        gain = self.in_play(piece, energy, frozenset(), frozenset(), not rested)
        self._played = before
        return total(
            [gain, NOTHING if rested else guard._replace(boosts=()) if area in ("hand", "top") else guard]
        )


def on_itself(effect: Effect) -> bool:
    return effect.on in (None, "this") and not (effect.choose or effect.each or effect.next)


def rests_itself(skill: Skill) -> bool:
    return any(on_itself(cost) and cost.do == "rest" for cost in skill.pay)


def is_own_discount(effect: Effect) -> bool:
    return on_itself(effect) and all(
        kind in ("cut", "free") or (kind == "cost" and int(value) < 0) for kind, value in effect.changes
    )


def _names_cards(branch: Filter) -> bool:
    """Whether only a known card of the player's own can fit."""
    return branch.whose == "you" and (
        branch.area == "battle" or (branch.area == "hand" and has_tests(branch))
    )


def _may_decline(effect: Effect) -> bool:
    return bool(effect.optional or (effect.choose and (effect.choose.up_to or effect.choose.any_number)))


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


def _without_limit(gain: Gain) -> Gain:
    """What can be had any number of times has a limit only if it is of a kind that runs out."""
    counts = ("removals", "leavers", "depth", "suffered", "healed", "relief", "filled", "buried")
    most: dict[str, Any] = {name: ANY_NUMBER * bool(getattr(gain, name)) for name in counts}
    limited = Gain(
        changes=tuple(each for each in gain.changes if each.origin),
        removable=gain.removable,
        weakened=gain.weakened,
        weakening=gain.weakening * FAR,
        **most,
    )
    return limited if gain._replace(weakening=limited.weakening, **most) == limited else ENDLESS
