"""When a skill could be used in this turn, how often, and at what least cost in cards."""

from functools import cache

from referee.games.fusion_world.engine.filters import has_tests
from referee.games.fusion_world.engine.pieces import Piece
from referee.games.fusion_world.schema.effects import Effect
from referee.games.fusion_world.schema.filters import Filter
from referee.games.fusion_world.schema.skills import Skill
from referee.games.fusion_world.tools.best.bounds.gains import ANY_NUMBER
from referee.games.fusion_world.tools.best.reachable_areas import OF_AN_ATTACK, Reach, timings_of

ARRIVED = frozenset({"on-play", "used"})
_ONCE_A_STAY = OF_AN_ATTACK | ARRIVED | {"permanent", "blocking", "ko", "combo", "moved", "awaken"}
_ONCE_A_STAY |= {"end-of-turn"}
_CHOSEN = frozenset({"main", "battle", "awaken", "combo"})
"""What never happens unless the card's owner wants it."""


class SkillTimings:
    """One side may do anything. The other only attacks, or defends, and declines what it can."""

    def __init__(self, reach: Reach, side: str) -> None:
        self.reach, self.position, self.side = reach, reach.position, side
        self.attacker = reach.position.turn_player
        self.attacks = side == self.attacker
        defenders = reach.cards[self.position.opponent(self.attacker)]
        self.may_be_blocked = any(reach.can_be_in(c, "battle") and reach.may_block(c) for c in defenders)
        self._could_be_ko = cache(self._can_be_ko)
        self.end_can_hurt = any(
            self._hurts_defender(piece, effect)
            for piece, skill in reach.skills
            if not {"main", "battle", "awaken", "blocking", *OF_AN_ATTACK}.issuperset(skill.when)
            for effect in skill.effects
        )
        """Whether a skill in the End Phase could set off one that costs the defender life."""

    def timings(self, piece: Piece, skill: Skill) -> set[str]:
        """When a skill could be used in this turn."""
        timings = timings_of(self.position, piece, skill)
        if not skill.of:
            may_be_hit = piece.owner != self.attacker and (self.attacks or self.reach.may_block(piece))
            timings -= set() if may_be_hit or self._could_be_ko(piece.serial) else {"ko"}
        elif all(branch.area == "energy" and branch.whose == "you" for branch in skill.of.branches):
            timings -= set() if self.reach.can_fall(piece.owner, "energy") else {"moved"}
        if piece.kind == "battle" and piece.owner != self.attacker and needs_to_fight(skill):
            if self.attacks and not self.reach.can_rise(piece.owner, "combo"):
                timings -= {"you-combo"}  # A sure defender adds no combo to a Battle Card, unless by a skill.
            elif not (self.attacks or self.reach.may_block(piece)):
                return set()  # A sure attacker attacks no Battle Card.
        if piece.owner != self.side:
            return set() if skill.pay or skill.energy else timings - _CHOSEN
        return timings if self.attacks else timings - {"end-of-turn"}

    def given_up(self, source: Piece, skill: Skill) -> int | None:
        """The least combo power that goes with a skill's cost. None if it cannot be paid."""
        spent = 0
        for cost in [each for each in skill.pay if not (each.conditions or each.at or each.one_of)]:
            is_counted = cost.choose and not (cost.choose.all or cost.choose.any_number)
            branches = cost.choose.branches if cost.choose and is_counted else []
            if on_itself(cost) and cost.do == "rest":
                spent += source.card.combo or 0
            elif cost.stock == "energy" and not cost.optional:
                if self._most_energy(self.doer(source, cost)) < cost.take:
                    return None
            elif cost.choose and branches and all(_names_cards(branch) for branch in branches):
                combos = sorted(card.card.combo or 0 for card in self.reach.of(cost.choose, source))
                count = cost.choose.count or 1
                if len(combos) < count and self.attacks:
                    return None
                is_lost = {"hand": cost.to == "drop", "battle": cost.do == "rest"}.get(branches[0].area)
                spent += sum(combos[:count]) if is_lost and len(branches) == 1 else 0
        return spent

    def times(self, piece: Piece, skill: Skill, timings: set[str], energy: int) -> int:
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

    def answers_the_defense(self, piece: Piece, skill: Skill) -> bool:
        """Whether what the defender does in a battle could set it off, when it is too late to add a combo."""
        if piece.owner != self.side:
            return not {"permanent", "blocking"}.issuperset(skill.when)
        return bool(skill.of and skill.of.whose != "you" and {"used", "moved"}.intersection(skill.when))

    def _most_energy(self, name: str) -> int:
        energy = self.position.players[name].total_energy
        may_rise = self.reach.can_rise(name, "energy") or "charge" in self.position.stack
        return ANY_NUMBER if energy is None or may_rise else energy

    def _can_be_ko(self, serial: int) -> bool:
        return any(
            effect.do == "ko"
            and not (self.doer(source, effect) != self.side and may_decline(effect))
            and any(piece.serial == serial for piece in self.reach.subjects(source, effect))
            for source, effect in self.reach.effects
        )

    def _hurts_defender(self, source: Piece, effect: Effect) -> bool:
        if self.doer(source, effect) == self.attacker:
            return bool(effect.damage)
        return bool(effect.suffer or effect.stock == "life") and not may_decline(effect)

    def doer(self, source: Piece, effect: Effect) -> str:
        return source.owner if effect.by == "you" else self.position.opponent(source.owner)


def on_itself(effect: Effect) -> bool:
    return effect.on in (None, "this") and not (effect.choose or effect.each or effect.next)


def needs_to_fight(skill: Skill) -> bool:
    return not skill.pay and any(test.this and test.this.battling for test in skill.conditions)


def rests_itself(skill: Skill) -> bool:
    return any(on_itself(cost) and cost.do == "rest" for cost in skill.pay)


def is_own_discount(effect: Effect) -> bool:
    return on_itself(effect) and all(
        kind in ("cut", "free") or (kind == "cost" and int(value) < 0) for kind, value in effect.changes
    )


def may_decline(effect: Effect) -> bool:
    return bool(effect.optional or (effect.choose and (effect.choose.up_to or effect.choose.any_number)))


def _names_cards(branch: Filter) -> bool:
    """Whether only a known card of the player's own can fit."""
    return branch.whose == "you" and (branch.area == "battle" or has_tests(branch))
