"""The most that a skill could do for one side, and how often in a turn."""

from collections.abc import Container, Iterator

from referee.games.fusion_world.engine.filters import players
from referee.games.fusion_world.engine.pieces import Piece
from referee.games.fusion_world.schema.effects import Effect
from referee.games.fusion_world.schema.skills import Skill
from referee.games.fusion_world.tools.best.gains import (
    ANY_NUMBER,
    ENDLESS,
    NOTHING,
    Gain,
    Subjects,
    Worth,
    total,
)
from referee.games.fusion_world.tools.best.reach import Reach, skills_of

OF_AN_ATTACKER = {"attacking", "defeats", "hits"}
_WHILE_ACTIVE = OF_AN_ATTACKER | {"blocking", "readied"}
_ONCE_A_CARD = OF_AN_ATTACKER | {
    "permanent",
    "on-play",
    "blocking",
    "ko",
    "combo",
    "used",
    "awaken",
    "end-of-turn",
}
_OUT_OF_USE = {"deck-top", "deck-bottom", "drop"}


class Appraiser:
    """For one side, which may do anything. The other declines whatever it can."""

    def __init__(self, reach: Reach, side: str, attacker: str) -> None:
        self.reach, self.position, self.side, self.attacker = reach, reach.position, side, attacker
        self.attacks = side == attacker
        self.worth = Worth(reach, side, attacker)
        self._gains: dict[tuple[Piece, int], Gain] = {}
        self.life_can_rise = any(
            "life" in (e.to, e.or_to) for _, skill in reach.skills for e in skill.effects
        )
        self._end_can_hurt = any(
            effect.damage
            or ((effect.suffer or effect.stock == "life") and self._doer(piece, effect) != attacker)
            for piece, skill in reach.skills
            if not {"main", "battle", "awaken", "attacking"}.issuperset(skill.when)
            for effect in skill.effects
        )
        """Whether a skill in the End Phase could set off one that costs the defender life."""

    def skill(self, source: Piece, skill: Skill) -> Gain:
        """For one use."""
        if (key := (source, id(skill))) not in self._gains:
            self._gains[key] = ENDLESS  # That stands for a skill which leads back to itself.
            if not skill.unread:
                self._gains[key] = total(self._effects(source, skill))
        return self._gains[key]

    def timings(self, piece: Piece, skill: Skill, past: Container[str] = ()) -> set[str]:
        """When a skill could be used in this turn, but for its card's own events that are `past`."""
        own_turn = piece.owner == self.attacker
        if skill.turn != "any" and (skill.turn == "you") != own_turn:
            return set()
        timings = {str(when) for when in skill.when if skill.of or when not in past}
        if not own_turn:
            timings -= {"main"} if skill.turn == "opponent" else {"main", "end-of-turn"}
            timings -= set() if skill.of else OF_AN_ATTACKER
        elif not skill.of:
            timings -= {"blocking"}
        if piece.owner != self.side:
            return set() if skill.pay or skill.energy else timings - {"main", "battle", "awaken", "combo"}
        return timings

    def uses(self, piece: Piece, skill: Skill, past: Container[str] = ()) -> list[Gain]:
        """One for each time that a skill could be used, until its card is readied or comes back."""
        if not (timings := self.timings(piece, skill, past)):
            return []
        if timings == {"end-of-turn"} and not self.attacks:
            return []
        gain = self.skill(piece, skill)
        if timings == {"end-of-turn"} and not self._end_can_hurt:
            gain = Gain(endless=bool(skill.unread), life=gain.life, mill=gain.mill)
        if self.attacks:
            gain = gain._replace(cards=0)
        if gain == NOTHING:
            return []
        if times := _times(piece, skill, timings):
            return [gain] * times
        if timings == {"damaged"} and not self.life_can_rise:
            return [gain] * self._damage_to(piece.owner)
        return [Gain(depth=ANY_NUMBER) if gain._replace(depth=0) == NOTHING else ENDLESS]

    def _damage_to(self, player: str) -> int:
        """How often a player could take damage."""
        effects = [effect for _, skill in self.reach.skills for effect in skill.effects]
        if player == self.attacker and not any(effect.suffer or effect.damage for effect in effects):
            return 0
        return min(self.position.players[player].life or ANY_NUMBER, ANY_NUMBER)

    def _again(self, group: Subjects, was_readied: bool) -> Gain:
        """A card that is readied, or that comes back, fights and uses its skills once more."""
        gains = [
            gain
            for piece, skill in skills_of(group.cards)
            if not was_readied
            or (not skill.once and (set(skill.when) & _WHILE_ACTIVE or rests_itself(skill)))
            for gain in self.uses(piece, skill)
        ]
        most = min(group.most, len(group.cards))
        fighters = tuple(piece for piece in group.cards if piece.kind != "extra")
        if not self.attacks:
            bonus = sum(amount for gain in gains for _, kind, amount in gain.changes if kind == "combo")
            combo = max((piece.card.combo or 0 for piece in fighters), default=0) + bonus
            blocks = self.reach.blocker_is_gained or any("blocker" in each.card.keywords for each in fighters)
            return total([*gains, Gain(boosts=(combo,) * most, blocks=most * blocks)])
        return total([*gains, Gain(attacks=(fighters,) * most if fighters else ())])

    def _effects(self, source: Piece, skill: Skill) -> Iterator[Gain]:
        chosen: list[Subjects] = []
        if "leaving" in skill.when or skill.of:
            chosen = self._everyone()
        for effect in skill.effects:
            doer = self._doer(source, effect)
            may_decline = effect.optional or (
                effect.choose and (effect.choose.up_to or effect.choose.any_number)
            )
            if effect.choose and (looked_at := effect.choose.top + effect.choose.bottom):
                for player in players(self.position, effect.choose.whose, source.owner):
                    yield (
                        self.worth.from_deck(player.name, looked_at)
                        if set(effect.others) <= _OUT_OF_USE
                        else ENDLESS
                    )
            if doer != self.side and may_decline:
                continue
            if effect.on_player:
                yield from self.worth.on_player(effect, doer)
            elif effect.on_cards:
                groups = chosen if effect.on == "chosen" else self._subjects(source, skill, effect)
                if effect.choose or effect.each or effect.on == "fighter":
                    chosen = chosen + groups
                for group in groups:
                    yield from self._on_cards(skill, effect, group)

    def _doer(self, source: Piece, effect: Effect) -> str:
        return source.owner if effect.by == "you" else self.position.opponent(source.owner)

    def _everyone(self) -> list[Subjects]:
        return [Subjects(name, "battle", cards, 1, True) for name, cards in self.reach.cards.items()]

    def _subjects(self, source: Piece, skill: Skill, effect: Effect) -> list[Subjects]:
        you = source.owner
        if wanted := effect.choose or effect.each or effect.next:
            cards = self.reach.of(wanted, source)
            most = 1 if effect.next else wanted.up_to or wanted.count or wanted.top or ANY_NUMBER
            places = {
                (player.name, "hand" if effect.next else "top" if branch.top else branch.area): None
                for branch in wanted.branches
                for player in players(self.position, branch.whose, you)
            }
            if effect.next:
                cards = self.reach.cards[you]
            rested = all(branch.rested for branch in wanted.branches)
            return [
                Subjects(owner, area, [c for c in cards if c.owner == owner], most, most < ANY_NUMBER, rested)
                for owner, area in places
            ]
        if effect.on in ("leader", "opposing-leader"):
            owner = you if effect.on == "leader" else self.position.opponent(you)
            return [Subjects(owner, "battle", [c for c in self.reach.cards[owner] if c.kind == "leader"], 1)]
        if effect.on == "fighter":
            return [Subjects(you, "battle", self.reach.cards[you], 1, True)]
        has_left = source.kind == "extra" or not {"ko", "moved", "combo"}.isdisjoint(skill.when)
        return [
            Subjects(you, "drop" if has_left and effect.to and not source.stays else "battle", [source], 1)
        ]

    def _on_cards(self, skill: Skill, effect: Effect, group: Subjects) -> Iterator[Gain]:
        own = group.owner == self.side
        for kind, value in effect.changes:
            if kind == "power":
                yield self.worth.power(skill, effect, group, int(value))
            elif value == "combo-rested":
                yield self._again(group, was_readied=True) if own and group.cards else NOTHING
            else:
                yield self.worth.change(kind, value, group)
        if effect.original_power_is and group.cards:
            yield ENDLESS
        if effect.do == "ready" and own:
            arrives_active = skill.when == ["on-play"] and not (skill.of or effect.at or effect.on)
            if group.area == "energy":
                yield Gain(energy=group.most)
            elif group.cards and not (arrives_active and not (effect.choose or effect.each)):
                yield self._again(group, was_readied=True)
        if not own and (effect.do in ("ko", "rest") or effect.to):
            yield self.worth.loss(group)
        for place in filter(None, (effect.to, effect.or_to)):
            yield self.worth.arrival(group.owner, effect, place, group.most)
            yield self._move(group, place)
            if group.area in ("top", "deck"):
                yield self.worth.from_deck(group.owner, group.most)

    def _move(self, group: Subjects, place: str) -> Gain:
        """The cards in the hand and at the top of the deck are counted as held already."""
        own, enters = group.owner == self.side, place in ("battle", "combo")
        if not group.cards or place in ("drop", "life", "energy", "deck-bottom") or not (own or enters):
            return NOTHING
        if not own:
            return ENDLESS
        if group.area in ("hand", "top") and place != "battle":
            return NOTHING
        if group.area in ("hand", "top") and self.attacks:
            return Gain(energy=sum(sorted(piece.card.cost or 0 for piece in group.cards)[-group.most :]))
        return self._again(group, was_readied=False)


def on_itself(effect: Effect) -> bool:
    return effect.on in (None, "this") and not (effect.choose or effect.each or effect.next)


def rests_itself(skill: Skill) -> bool:
    return any(on_itself(cost) and cost.do == "rest" for cost in skill.pay)


def _times(piece: Piece, skill: Skill, timings: set[str]) -> int:
    """0 where there is no limit."""
    if skill.once or (piece.kind == "extra" and not (piece.stays or skill.of)):
        return 1
    if not skill.of and timings <= _ONCE_A_CARD:
        return len(timings)
    return int(rests_itself(skill) or any(on_itself(c) and (c.do == "ko" or c.to) for c in skill.pay))
