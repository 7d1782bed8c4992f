"""The most that a skill could do for one side of this turn's attacks.

Every condition is taken to hold, and every choice to fall well. What has no such limit is `ENDLESS`.
"""

from collections.abc import Container, Iterable, Iterator
from typing import Any, NamedTuple

from referee.games.fusion_world.engine.filters import players
from referee.games.fusion_world.engine.pieces import Piece
from referee.games.fusion_world.schema.effects import Effect
from referee.games.fusion_world.schema.skills import Skill
from referee.games.fusion_world.tools.best.reach import Reach, skills_of

ANY_NUMBER = 99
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


class Gain(NamedTuple):
    """Cards are named by their serial numbers, which a Leader keeps when it awakens."""

    endless: int = 0
    boosts: tuple[int, ...] = ()
    """Amounts of power that each help in one battle."""
    lasting: tuple[int, ...] = ()
    """Amounts that stay on one attacker, and so help again if it is readied."""
    strikes: int = 0
    """How many attackers gain Double Strike by a choice."""
    attacks: tuple[tuple[Piece, ...], ...] = ()
    """For each further attack: the cards of which one could make it."""
    changes: tuple[tuple[int, str, int], ...] = ()
    """What certain cards get for good: "power", "combo", "double-strike" or "critical", and how much."""
    weakening: int = 0
    """The power that the attacker's Battle Cards could lose."""
    removals: int = 0
    removable: tuple[int, ...] = ()
    """The other side's cards in play, of which `removals` are put out of action."""
    discards: int = 0
    """How many cards of the other side's hand are lost, or cannot be paid for."""
    blocks: int = 0
    life: int = 0
    """How far the defender's life moves in this side's favor."""
    slip: int = 0
    """How far it moves the other way, which matters to Awaken."""
    cards: int = 0
    energy: int = 0
    depth: int = 0
    """How many cards of this side's deck are taken or looked at."""
    mill: int = 0
    """The same for the other side's deck, which must not run out."""


NOTHING, ENDLESS = Gain(), Gain(endless=1)


def total(gains: Iterable[Gain]) -> Gain:
    fields: Iterable[Any] = zip(NOTHING, *gains, strict=True)
    return Gain(*[sum(rest, first) for first, *rest in fields])


class Subjects(NamedTuple):
    """The known cards that an effect could fall on, all of one player's and in one area."""

    owner: str
    area: str
    cards: list[Piece]
    most: int
    picked: bool = False


class Appraiser:
    """For one side, which may do anything. The other declines whatever it can."""

    def __init__(self, reach: Reach, side: str, attacker: str) -> None:
        self.reach, self.position, self.side, self.attacker = reach, reach.position, side, attacker
        self.attacks = side == attacker
        self._gains: dict[tuple[Piece, int], Gain] = {}
        self._life_can_rise = any(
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
        if timings == {"damaged"} and not self._life_can_rise:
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
            blocks = any("blocker" in piece.card.keywords for piece in fighters)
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
                        self._from_deck(player.name, looked_at)
                        if set(effect.others) <= _OUT_OF_USE
                        else ENDLESS
                    )
            if doer != self.side and may_decline:
                continue
            if effect.on_player:
                yield from self._on_player(effect, doer)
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
            return [
                Subjects(owner, area, [c for c in cards if c.owner == owner], most, most < ANY_NUMBER)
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

    def _on_player(self, effect: Effect, doer: str) -> Iterator[Gain]:
        own, taken = doer == self.side, effect.take
        yield self._from_deck(doer, effect.draw + (taken if effect.stock == "deck" else 0))
        yield self._life_lost(doer, effect.suffer + (taken if effect.stock == "life" else 0))
        yield self._life_lost(self.position.opponent(doer), effect.damage)
        if taken and effect.to:
            yield self._arrival(doer, effect, effect.to, taken)
        if own:
            yield Gain(cards=effect.draw, energy=effect.ready_energy + effect.markers)
        if effect.stock == "energy":
            yield (ENDLESS if effect.to != "drop" else NOTHING) if own else Gain(discards=taken)
        if effect.rearrange and self.position.players[doer].deck.known:
            yield ENDLESS

    def _from_deck(self, owner: str, count: int) -> Gain:
        return Gain(depth=count) if owner == self.side else Gain(mill=count)

    def _life_lost(self, player: str, amount: int) -> Gain:
        if player == self.attacker:
            return ENDLESS if amount and not self.attacks else NOTHING
        return Gain(life=amount) if self.attacks else Gain(cards=amount, slip=amount)

    def _arrival(self, owner: str, effect: Effect, place: str, count: int) -> Gain:
        """What cards are worth in a place, whichever they are."""
        if place == "life" and owner != self.attacker:
            return Gain(slip=count) if self.attacks else Gain(life=count)
        if owner == self.side and place == "energy" and not effect.rested:
            return Gain(energy=count)
        is_new = owner == self.side and place in ("hand", "combo") and effect.stock != "life"
        return Gain(cards=count) if is_new else NOTHING

    def _on_cards(self, skill: Skill, effect: Effect, group: Subjects) -> Iterator[Gain]:
        own = group.owner == self.side
        for kind, value in effect.changes:
            if kind == "power":
                yield self._power(skill, effect, group, int(value))
            else:
                yield self.change(kind, value, group)
        if effect.original_power_is and group.cards:
            yield ENDLESS
        if effect.do == "ready" and own:
            arrives_active = skill.when == ["on-play"] and not (skill.of or effect.at or effect.on)
            if group.area == "energy":
                yield Gain(energy=group.most)
            elif group.cards and not (arrives_active and not (effect.choose or effect.each)):
                yield self._again(group, was_readied=True)
        if not own and (effect.do in ("ko", "rest") or effect.to):
            yield self._loss(group)
        for place in filter(None, (effect.to, effect.or_to)):
            yield self._arrival(group.owner, effect, place, group.most)
            yield self._move(group, place)
            if group.area in ("top", "deck"):
                yield self._from_deck(group.owner, group.most)

    def _loss(self, group: Subjects) -> Gain:
        if group.area in ("hand", "energy"):
            return Gain(discards=group.most)
        if group.area == "combo":
            return ENDLESS
        if group.area != "battle" or not group.cards:
            return NOTHING
        return Gain(
            removals=min(group.most, len(group.cards)), removable=tuple(c.serial for c in group.cards)
        )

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

    def _power(self, skill: Skill, effect: Effect, group: Subjects, amount: int) -> Gain:
        if (amount > 0) != (group.owner == self.side):
            return NOTHING
        if effect.per:
            if any(branch.area != "battle" for branch in effect.per.branches):
                return ENDLESS
            amount *= sum(map(len, self.reach.cards.values()))
        once = effect.lasts in (None, "battle") and "permanent" not in skill.when
        cards, gain = group.cards, NOTHING
        if group.owner != self.attacker:
            if amount < 0:
                gain = self._loss(group._replace(cards=[c for c in cards if c.kind == "battle"]))
            cards = [piece for piece in cards if piece.kind == "leader"]
            as_boosts = once
        else:
            gain = Gain(weakening=max(-amount, 0))
            as_boosts = group.picked
        if as_boosts:
            amounts = (abs(amount),) * min(1 if once else group.most, len(cards))
            return gain._replace(boosts=amounts) if once else gain._replace(lasting=amounts)
        return gain._replace(changes=tuple((piece.serial, "power", amount) for piece in cards))

    def change(self, kind: str, value: int | str, group: Subjects) -> Gain:
        """Any change but one of power."""
        own, of_attacker = group.owner == self.side, group.owner == self.attacker
        serials, most = [piece.serial for piece in group.cards], min(group.most, len(group.cards))
        if kind in ("cost", "cut", "free"):
            saved = ANY_NUMBER if kind == "free" else len(str(value)) if kind == "cut" else -int(value)
            if own:
                return Gain(energy=max(saved, 0) * most)
            return Gain(discards=most) if saved < 0 and group.area == "hand" else NOTHING
        if kind == "combo":
            if (int(value) > 0) != own:
                return NOTHING
            is_this_card = own and group.area == "battle" and group.most == 1 and not group.picked
            return Gain(changes=((serials[0], kind, int(value)),)) if is_this_card and serials else ENDLESS
        if kind == "gain":
            if value == "blocker":
                return Gain(blocks=most) if own and not self.attacks else NOTHING
            if value == "double-strike" and of_attacker and group.picked:
                return Gain(strikes=most) if own else Gain(cards=most, slip=most)
            counts = of_attacker and (value == "double-strike" or (value == "critical" and own))
            return Gain(changes=tuple((serial, str(value), 1) for serial in serials if counts))
        if kind == "cannot" and value not in ("take-damage", "be-attacked"):
            hinders = ("attack", "attack-leader") if of_attacker else ("block",)
            return self._loss(group._replace(area="battle")) if value in hinders and not own else NOTHING
        if kind in ("cannot", "max_damage"):
            shields = value != "be-attacked" or any(piece.kind == "leader" for piece in group.cards)
            return ENDLESS if shields and own and not self.attacks else NOTHING
        if kind == "must":
            return ENDLESS if of_attacker and not own and serials else NOTHING
        if value == "attack-active":
            others = self.reach.cards[self.position.opponent(group.owner)]
            targets = group._replace(
                area="battle", cards=[c for c in others if c.kind == "battle"], most=most
            )
            return self._loss(targets) if own and of_attacker else NOTHING
        if value == "combo-rested":
            return self._again(group._replace(most=most), was_readied=True) if own and serials else NOTHING
        return ENDLESS if serials and (own or kind == "original_power") else NOTHING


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
