"""The most that one effect could do for one side. Every choice is taken to fall well."""

from collections.abc import Hashable, Iterator
from typing import NamedTuple

from referee.games.fusion_world.engine import arithmetic
from referee.games.fusion_world.engine.arithmetic import LOST_LIFE_GOES_TO
from referee.games.fusion_world.engine.figures import Modifier, Status
from referee.games.fusion_world.engine.pieces import Piece
from referee.games.fusion_world.schema.effects import Effect
from referee.games.fusion_world.tools.best.bounds.engine_queries import hit
from referee.games.fusion_world.tools.best.bounds.gains import ANY_NUMBER, ENDLESS, NOTHING, Change, Gain
from referee.games.fusion_world.tools.best.reachable_areas import Reach, faces, skills_of

WEIGHED = frozenset({
    "power", "original_power", "combo", "cost", "cut", "free", "repeat", "gain", "cannot", "once", "by_card",
    "may", "must", "max_damage", "conditions", "otherwise", "one_of", "at", "by", "on", "choose", "each",
    "later", "next", "lasts", "per", "original_power_is", "do", "to", "or_to", "rested", "shuffled", "others",
    "take", "stock", "ready_energy", "optional", "draw", "damage", "suffer", "markers", "remove_markers",
    "rearrange",
    "attack", "attack-leader", "be-attacked", "block", "ready", "ready-in-charge", "ready-by-skill", "be-ko",
    "be-ko-in-battle", "be-ko-by-opponent", "be-removed-by-opponent", "be-played", "be-played-active",
    "take-damage", "lose-by-deck", "attack-active", "combo-rested", "ko", "rest", "reveal",
    "barrier", "blocker", "critical", "double-strike", "field", "super-combo", "dragon-ball", "unlimited",
})  # fmt: skip
"""The keys of an effect, and the words under them, that the bounds allow for. Any other switches them off."""


def is_weighed(effect: Effect) -> bool:
    words = filter(None, (effect.cannot, effect.may, effect.must, effect.do, effect.gain))
    return WEIGHED.issuperset((*effect.model_fields_set, *words))


class Subjects(NamedTuple):
    """The known cards that an effect could fall on, all of one player's and in one area."""

    owner: str
    area: str
    cards: list[Piece]
    most: int = 1
    picked: bool = False
    rested: bool = False
    """Whether a card must be in Rest Mode to be among them."""


class Span(NamedTuple):
    """How long a change holds."""

    one_battle: bool
    origin: Hashable = None
    """Given where a card can have it only once at a time."""


class EffectGains:
    """What effects are worth to one side, whoever's they are."""

    def __init__(self, reach: Reach, side: str) -> None:
        self.reach, self.position, self.side = reach, reach.position, side
        self.attacker = reach.position.turn_player
        self.attacks = side == self.attacker

    def on_player(self, effect: Effect, doer: str) -> Iterator[Gain]:
        own, taken = doer == self.side, effect.take
        yield self.from_deck(doer, effect.draw + (taken if effect.stock == "deck" else 0))
        yield self._life_lost(doer, effect.suffer, LOST_LIFE_GOES_TO)
        yield self._life_lost(self.position.opponent(doer), effect.damage, LOST_LIFE_GOES_TO)
        if effect.stock == "life":
            yield self._life_lost(doer, taken, "")
        if taken and effect.to and not (own and (effect.stock, effect.to) == ("deck", "hand")):
            yield self.arrival(doer, effect, effect.to, taken)
        if own:
            yield Gain(taken=effect.draw + taken * ((effect.stock, effect.to) == ("deck", "hand")))
            yield Gain(energy=effect.ready_energy + effect.markers)
        if effect.stock == "energy":
            arrives = any(area == "energy" for _, area in self.reach.arrivals)
            has_names = arrives or self.position.players[doer].energy_cards
            yield (ENDLESS if has_names and effect.to != "drop" else NOTHING) if own else Gain(discards=taken)
        if effect.rearrange and self.position.players[doer].deck.known:
            yield ENDLESS

    def from_deck(self, owner: str, count: int) -> Gain:
        return Gain(depth=count) if owner == self.side else Gain(mill=count)

    def _life_lost(self, player: str, amount: int, place: str) -> Gain:
        if player != self.side:
            return Gain(damage=amount)
        return Gain(suffered=amount, cards=amount if place == "hand" and not self.attacks else 0)

    def arrival(self, owner: str, effect: Effect, place: str, count: int) -> Gain:
        """What cards are worth in a place, whichever they are."""
        own = owner == self.side
        if place == "life":
            return Gain(healed=count) if own else Gain(relief=count)
        if own and place == "energy":
            return Gain(energy=0 if effect.rested else count, charged=count * self.attacks)
        if not own:
            return Gain(filled=count) if place == "hand" else NOTHING
        return Gain(cards=count) if not self.attacks and place in ("hand", "combo") else NOTHING

    def loss(self, group: Subjects, leaves: bool = False) -> Gain:
        """For the other side's cards."""
        if group.area == "energy":  # It is missed only by a card that could be used in a battle.
            users = [skill for _, skill in skills_of(self.reach.cards[group.owner]) if "battle" in skill.when]
            return Gain(discards=min(group.most, len(users)))
        if group.area == "hand":
            return Gain(discards=group.most)
        if group.area == "combo":
            return ENDLESS
        # A defender's card in Rest Mode could neither block nor combo as it was.
        if group.area != "battle" or not group.cards or (group.rested and self.attacks):
            return NOTHING
        count = min(group.most, len(group.cards))
        return Gain(removals=count, removable=tuple(c.serial for c in group.cards), leavers=count * leaves)

    def change(self, kind: str, value: int | str, group: Subjects, span: Span) -> Gain:
        own = group.owner == self.side
        count = min(group.most, len(group.cards))
        if kind == "power":
            return self._power(int(value), group, span)
        if kind == "original_power":
            shifts = [int(value) - (face.face.power or 0) for face in group.cards]
            shifts += [int(value) - (c.flipped.face.power or 0) for c in group.cards if c.card.awakened]
            return self._power(max([0, *shifts]) if own else min([0, *shifts]), group, span)
        if kind in ("cost", "cut", "free"):
            dearest = max((each.card.cost or 0 for each in group.cards), default=0)
            saved = dearest if kind == "free" else len(str(value)) if kind == "cut" else -int(value)
            if own:
                return Gain(energy=max(saved, 0) * count)
            return Gain(discards=count) if saved < 0 and group.area == "hand" else NOTHING
        if kind == "combo":
            return NOTHING if (int(value) > 0) != own else self._combo(int(value), group, span)
        if kind == "gain":
            return self._keyword(str(value), group, span)
        if kind in ("cannot", "max_damage"):
            return self._ban(value, group, span)
        if kind == "must":
            bound = group.cards if group.owner == self.attacker and not own else []
            return Gain(changes=tuple(Change(piece.serial, kind, value, kind) for piece in bound))
        if value == "attack-active":
            others = self.reach.cards[self.position.opponent(group.owner)]
            targets = Subjects(group.owner, "battle", [c for c in others if c.kind == "battle"], count)
            return _with_each_attack(self.loss(targets)) if own and self.attacks else NOTHING
        return ENDLESS if own and group.cards else NOTHING

    def any_power(self, group: Subjects, span: Span) -> Gain:
        """For a power that is taken from another card. In one battle, that can do no more than decide it."""
        if not span.one_battle or any(piece.kind != "leader" for piece in group.cards):
            return ENDLESS
        if not self.attacks:
            return Gain(shields=1)
        cards = [c for c in self.reach.cards[self.side] if c.kind == "leader" or group.owner != self.side]
        return Gain(damage=self._most_damage(cards))

    def _most_damage(self, cards: list[Piece]) -> int:
        return max(hit(side, self.reach.gained(side)).damage for card in cards for side in faces(card))

    def _power(self, amount: int, group: Subjects, span: Span) -> Gain:
        if not amount or (amount > 0) != (group.owner == self.side):
            return NOTHING
        cards, gain = group.cards, NOTHING
        if amount < 0:
            gain = self.loss(group._replace(cards=[c for c in cards if c.kind == "battle"]), leaves=True)
            weakening = -amount if gain.removals else 0
            gain = gain._replace(removable=(), weakened=gain.removable, weakening=weakening)
        if group.owner != self.attacker:
            cards = [piece for piece in cards if piece.kind == "leader"]
        if not cards:
            return gain
        if span.one_battle and not (span.origin and group.owner == self.attacker):
            return gain._replace(boosts=(abs(amount),))
        if group.owner == self.attacker and (group.picked or (self.attacks and not span.origin)):
            boosts = (abs(amount),) * min(group.most, len(cards))
            return gain._replace(boosts=boosts, per_attack=(Gain(boosts=(abs(amount),)),) * self.attacks)
        return gain._replace(changes=tuple(Change(c.serial, "power", amount, span.origin) for c in cards))

    def _combo(self, amount: int, group: Subjects, span: Span) -> Gain:
        if group.owner != self.side or group.most == ANY_NUMBER:
            return ENDLESS  # It could fall on unknown cards too.
        if span.origin:
            return Gain(changes=tuple(Change(c.serial, "combo", amount, span.origin) for c in group.cards))
        return Gain(boosts=(amount,) * group.most)

    def _keyword(self, keyword: str, group: Subjects, span: Span) -> Gain:
        own, count = group.owner == self.side, min(group.most, len(group.cards))
        blank, gained = Piece(group.owner), (Modifier("gain", keyword, ""),)
        if arithmetic.is_blocker(Status(blank, gained)):
            return Gain(blocks=count) if own and not self.attacks else NOTHING
        bare, better = hit(blank, ()), hit(blank, gained)
        if group.owner != self.attacker or better == bare:
            return NOTHING
        if better.damage > bare.damage and own and group.picked:
            return _with_each_attack(Gain(damage=count * (better.damage - bare.damage)))
        if own and group.picked and count:  # The cards that a hit does not give are as good as discarded.
            return _with_each_attack(Gain(discards=count * self._most_damage(group.cards)))
        return Gain(changes=tuple(Change(piece.serial, "gain", keyword, keyword) for piece in group.cards))

    def _ban(self, ban: int | str, group: Subjects, span: Span) -> Gain:
        """A number is the most damage in one battle."""
        if group.owner != self.side:
            hinders = arithmetic.bans_on_attacking("leader") if group.owner == self.attacker else ("block",)
            return self.loss(group._replace(area="battle")) if ban in hinders else NOTHING
        leaders = [piece for piece in self.reach.cards[self.side] if piece.kind == "leader"]
        if self.attacks:
            return NOTHING
        if isinstance(ban, int):
            return Gain(changes=tuple(Change(each.serial, "max_damage", ban, ban) for each in leaders))
        if ban == "take-damage" or (ban == "be-attacked" and any(c.kind == "leader" for c in group.cards)):
            return Gain(shields=1) if span.one_battle and ban == "take-damage" else ENDLESS
        return NOTHING


def _with_each_attack(gain: Gain) -> Gain:
    return gain._replace(per_attack=(gain,))
