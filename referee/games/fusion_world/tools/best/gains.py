"""The most that one effect could do for one side of this turn's attacks.

Every condition is taken to hold, and every choice to fall well. What has no such limit is `ENDLESS`.
"""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from referee.games.fusion_world.engine.pieces import Piece
from referee.games.fusion_world.schema.effects import Effect
from referee.games.fusion_world.schema.skills import Skill
from referee.games.fusion_world.tools.best.reach import Reach

ANY_NUMBER = 99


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
    """The power that one of the other side's Battle Cards could lose."""
    weakened: tuple[int, ...] = ()
    """The defender's cards that are `removable` if `weakening` takes all their power."""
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
    rested: bool = False
    """Whether a card must be in Rest Mode to be among them."""


class Worth:
    """What effects are worth to one side, whoever's they are."""

    def __init__(self, reach: Reach, side: str, attacker: str) -> None:
        self.reach, self.position, self.side, self.attacker = reach, reach.position, side, attacker
        self.attacks = side == attacker

    def on_player(self, effect: Effect, doer: str) -> Iterator[Gain]:
        own, taken = doer == self.side, effect.take
        yield self.from_deck(doer, effect.draw + (taken if effect.stock == "deck" else 0))
        yield self._life_lost(doer, effect.suffer + (taken if effect.stock == "life" else 0))
        yield self._life_lost(self.position.opponent(doer), effect.damage)
        if taken and effect.to:
            yield self.arrival(doer, effect, effect.to, taken)
        if own:
            yield Gain(cards=effect.draw, energy=effect.ready_energy + effect.markers)
        if effect.stock == "energy":
            yield (ENDLESS if effect.to != "drop" else NOTHING) if own else Gain(discards=taken)
        if effect.rearrange and self.position.players[doer].deck.known:
            yield ENDLESS

    def from_deck(self, owner: str, count: int) -> Gain:
        return Gain(depth=count) if owner == self.side else Gain(mill=count)

    def _life_lost(self, player: str, amount: int) -> Gain:
        if player == self.attacker:
            return ENDLESS if amount and not self.attacks else NOTHING
        return Gain(life=amount) if self.attacks else Gain(cards=amount, slip=amount)

    def arrival(self, owner: str, effect: Effect, place: str, count: int) -> Gain:
        """What cards are worth in a place, whichever they are."""
        if place == "life" and owner != self.attacker:
            return Gain(slip=count) if self.attacks else Gain(life=count)
        if owner == self.side and place == "energy" and not effect.rested:
            return Gain(energy=count)
        is_new = owner == self.side and place in ("hand", "combo") and effect.stock != "life"
        return Gain(cards=count) if is_new else NOTHING

    def loss(self, group: Subjects) -> Gain:
        if group.area in ("hand", "energy"):
            return Gain(discards=group.most)
        if group.area == "combo":
            return ENDLESS
        if group.area != "battle" or not group.cards:
            return NOTHING
        if group.rested and group.owner != self.attacker:
            return NOTHING  # It could neither block nor combo as it was.
        return Gain(
            removals=min(group.most, len(group.cards)), removable=tuple(c.serial for c in group.cards)
        )

    def power(self, skill: Skill, effect: Effect, group: Subjects, amount: int) -> Gain:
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
                gain = self.loss(group._replace(cards=[c for c in cards if c.kind == "battle"]))
                gain = gain._replace(removable=(), weakened=gain.removable, weakening=-amount)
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
            return self.loss(group._replace(area="battle")) if value in hinders and not own else NOTHING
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
            return self.loss(targets) if own and of_attacker else NOTHING
        return ENDLESS if serials and (own or kind == "original_power") else NOTHING
