"""What one side could still bring to this turn's attacks at the most, and what the other is sure to have."""

from collections.abc import Iterator
from functools import cache
from itertools import takewhile
from typing import NamedTuple

from referee.games.fusion_world.engine.filters import has_tests
from referee.games.fusion_world.engine.pieces import Piece
from referee.games.fusion_world.engine.position import Player, Position
from referee.games.fusion_world.schema.effects import Effect
from referee.games.fusion_world.schema.filters import ORBS
from referee.games.fusion_world.schema.skills import Skill
from referee.games.fusion_world.tools.best.appraisal import OF_AN_ATTACKER, Appraiser, on_itself
from referee.games.fusion_world.tools.best.gains import (
    ANY_NUMBER,
    NOTHING,
    Gain,
    Subjects,
    total,
)

_MOST_OPTIONS = 12


class NoLimit(Exception):
    """No limit can be put on what could happen."""


class Option(NamedTuple):
    """Something to spend energy on."""

    cost: int
    """Less the energy that it gives back."""
    gain: Gain
    card: Piece | None = None


class Plan(NamedTuple):
    """One way to spend all the energy."""

    gain: Gain
    played: tuple[Piece, ...]
    held: tuple[Piece, ...]
    """The hand, with the known cards that could be drawn."""
    awakens: bool


def printed(figure: int | None) -> int:
    if figure is None:
        raise NoLimit
    return figure


def awakens_at(leader: Piece) -> int:
    """The most life with which a Leader could awaken."""
    skill = leader.skills("awaken")[0][1]
    limits = [t.max for t in skill.conditions if t.count == "life" and t.whose == "you" and t.max is not None]
    return ANY_NUMBER if skill.pay else min(limits, default=ANY_NUMBER)


class Means:
    def __init__(self, appraiser: Appraiser) -> None:
        self.appraiser, self.side = appraiser, appraiser.side
        self.attacker, self.attacks = appraiser.attacker, appraiser.attacks
        self._life_can_fall = any(
            effect.suffer or effect.damage or effect.stock == "life"
            for _, skill in appraiser.reach.skills
            for effect in skill.effects
        )
        self._recycles = any(
            "deck-bottom" in (effect.to, effect.or_to)
            for _, skill in appraiser.reach.skills
            for effect in skill.effects
        )
        """Whether a card that has been used could be drawn again, by drawing the whole deck."""
        self._uses, self._held = cache(self._list_uses), cache(self._weigh_held)
        self._spendings = cache(_spendings)
        self.sure_combo, self.sure_power = cache(self._sure_combo), cache(self._sure_power)

    def plans(self, position: Position) -> Iterator[Plan]:
        """Whatever the side does, one of these is at least as good."""
        player = position.players[self.side]
        other = position.players[player.opponent]
        if position.index.unread or player.discounts or other.discounts:
            raise NoLimit
        awakens = self._may_awaken(player)
        on_table = [*self._in_force(position), *self._on_table(position, player, awakens)]
        drawn: list[Piece] = []
        while True:
            held = (*player.hand.known, *drawn)
            options = on_table + [option for piece in held for option in self._held(piece)]
            depth = sum(option.gain.depth for option in options)
            if len(drawn) == len(drawn := [card for card in player.deck.cards[:depth] if card]):
                break
        mill = sum(option.gain.mill for option in options)
        if _runs_out(other, mill) or (self._recycles and _runs_out(player, depth)):
            raise NoLimit
        energy = ANY_NUMBER if player.energy is None else player.energy.total() + (player.markers or 0)
        for gain, played in self._spendings(tuple(options), energy):
            if gain.endless:
                raise NoLimit
            yield Plan(gain, played, held, awakens)

    def _may_awaken(self, player: Player) -> bool:
        leader = player.leader
        if not leader or leader.awakened or not leader.skills("awaken"):
            return False
        is_fatal = player.life and all(_sure_life(s) >= player.life for _, s in leader.skills("awaken"))
        if is_fatal and not self.attacks and not self.appraiser.life_can_rise:
            return False
        return not self.attacks or self._life_can_fall or (player.life or 0) <= awakens_at(leader)

    def _in_force(self, position: Position) -> Iterator[Option]:
        """What skills have already done, apart from the power and keywords that `bounds` reads."""
        for holder, modifiers in position.modifiers.items():
            is_card = isinstance(holder, Piece)
            owner, cards = (holder.owner, [holder]) if isinstance(holder, Piece) else (holder, [])
            for each in modifiers:
                if each.doubt or (each.first > position.clock and each.kind in ("power", "gain")):
                    raise NoLimit
                is_held = is_card and cards[0] in position.players[owner].hand.cards
                in_combo = is_card and cards[0] in position.players[owner].combo
                if each.kind not in ("power", "gain") and not (each.kind == "combo" and in_combo):
                    yield _free(
                        self.appraiser.worth.change(
                            each.kind, each.value, Subjects(owner, "hand" if is_held else "battle", cards, 1)
                        )
                    )
        if any(rule.modifier.value not in ("be-played", "be-played-active") for rule in position.lasting):
            raise NoLimit
        for moment, task in position.delayed:
            if moment != "end-of-turn" or any(part.on_player for e in task.effects for part in e.parts):
                raise NoLimit
        for piece in position.index.out_of_play:
            for _, skill in piece.skills("permanent"):
                if skill.areas and not all(_is_own_cost(effect) for effect in skill.do):
                    yield _free(self.appraiser.skill(piece, skill))

    def _on_table(self, position: Position, player: Player, awakens: bool) -> Iterator[Option]:
        cards = list(position.in_play)
        if awakens and player.leader:
            cards.append(player.leader.flipped)
        for piece in cards:
            front = player.leader if piece.kind == "leader" and piece.owner == self.side else piece
            assert front
            past = {"on-play", "used"}
            if front in position.rested:
                past |= {"attacking"} if position.foe(front) else OF_AN_ATTACKER
            for number, option in self._uses(piece, frozenset(past if awakens else past | {"awaken"})):
                skill = piece.face.skills[number]
                is_off = "permanent" in skill.when and not skill.works_from("battle")
                if not is_off and (piece, number) not in position.used:
                    yield option
        if self.attacks and self.sure_to_awaken(position):
            yield _free(Gain(mill=self.awaken_draws(position)))

    def _list_uses(self, piece: Piece, past: frozenset[str]) -> list[tuple[int, Option]]:
        """Each use of a card's skills that could still come, with the skill's number."""
        found = []
        for number, skill in enumerate(piece.face.skills):
            # An unspent once-per-turn skill is still there for an attacker that is readied.
            for gain in self.appraiser.uses(piece, skill, past - OF_AN_ATTACKER if skill.once else past):
                drawn = _sure_draws(skill) if "awaken" in skill.when and not self.attacks else 0
                found.append(
                    (number, Option(skill.energy - gain.energy, gain._replace(cards=gain.cards - drawn)))
                )
        return found

    def _weigh_held(self, piece: Piece) -> list[Option]:
        every = frozenset(when for skill in piece.face.skills for when in skill.when)
        options = [
            option
            for number, option in self._uses(piece, every - {"combo"})
            if "combo" in piece.face.skills[number].when
        ]
        if piece.stays and not self.attacks:
            return options
        cost, uses = piece.card.cost or 0, []
        for number, option in self._uses(piece, frozenset({"combo"})):
            skill = piece.face.skills[number]
            if "permanent" in skill.when and all(map(_is_own_cost, skill.do)):
                cost = max(cost - option.gain.energy, 0)
            else:
                uses.append(option)
        if not (uses or piece.kind == "battle"):
            return options
        gain = total(option.gain for option in uses)
        return [*options, Option(cost - gain.energy, gain, piece)]

    def _is_harmless(self, piece: Piece, skill: Skill) -> bool:
        return self.appraiser.skill(piece, skill) == NOTHING

    def _sure_combo(self, piece: Piece, area: str) -> int:
        power = piece.card.combo or 0
        for _, skill in piece.skills("combo"):
            if not (skill.pay or skill.energy):
                if not self._is_harmless(piece, skill):
                    return 0
                if (area in skill.areas or not skill.areas) and not skill.once:
                    power += sum(
                        effect.combo for effect in self._sure_effects(piece, skill) if on_itself(effect)
                    )
        return power

    def _sure_power(self, piece: Piece, is_to_attack: bool) -> int:
        skills = [skill for _, skill in piece.skills("permanent") if skill.works_from("battle")]
        if is_to_attack:
            skills += [skill for _, skill in piece.skills("attacking") if not (skill.of or skill.once)]
        effects = [effect for skill in skills for effect in self._sure_effects(piece, skill)]
        return sum(max(effect.power, 0) for effect in effects if on_itself(effect) and not effect.per)

    def _sure_effects(self, piece: Piece, skill: Skill) -> list[Effect]:
        """The effects that nothing can stop."""
        in_turn = skill.turn == "any" or (skill.turn == "you") == (piece.owner == self.attacker)
        if skill.conditions or skill.pay or skill.energy or not in_turn:
            return []
        effects = takewhile(lambda effect: not (effect.conditions or effect.one_of), skill.do)
        return [effect for effect in effects if not effect.at and effect.lasts != "opponents-next-turn"]

    def sure_extras(self, position: Position) -> list[int]:
        """The power that the other side's Extras give to any card in a battle, as far as its energy goes."""
        player = position.players[position.opponent(self.side)]
        found, energy = [], dict(player.energy or {})
        for piece in player.hand.known if energy else ():
            colors = {ORBS[orb] for orb in piece.card.specified} or {max(energy, key=energy.__getitem__)}
            color, cost = colors.pop(), piece.card.cost
            if piece.stays or colors or cost is None or cost > energy.get(color, 0):
                continue
            for _, skill in piece.skills("battle")[:1] if len(piece.face.skills) == 1 else ():
                boosts = [each.power for each in self._sure_effects(piece, skill) if _boosts_fighter(each)]
                if boosts and self._is_harmless(piece, skill):
                    energy[color] = energy.get(color, 0) - cost
                    found.append(sum(boosts))
        return found

    def sure_to_awaken(self, position: Position) -> bool:
        """Whether the defender's Leader can awaken once life is low enough, at no loss."""
        leader = position.players[position.opponent(self.attacker)].leader
        if not (leader and leader.card.awakened and leader.skills("awaken")) or leader.awakened:
            return False
        skill = leader.skills("awaken")[0][1]
        on_life = all((t.count, t.whose, t.min) == ("life", "you", None) and t.max for t in skill.conditions)
        is_free = on_life and not (skill.pay or skill.energy) and skill.turn != "you"
        return (
            is_free
            and self.appraiser.skill(leader, skill) == Gain(mill=_sure_draws(skill))
            and not self._uses(leader.flipped, frozenset())
        )

    def awaken_draws(self, position: Position) -> int:
        player = position.players[position.opponent(self.attacker)]
        assert player.leader
        return _sure_draws(player.leader.skills("awaken")[0][1])


def _runs_out(player: Player, taken: int) -> bool:
    return player.deck.counted and len(player.deck.cards) <= taken


def _free(gain: Gain) -> Option:
    return Option(-gain.energy, gain)


def _sure_draws(skill: Skill) -> int:
    return sum(
        effect.draw for effect in skill.do[:1] if effect.by == "you" and not (effect.conditions or effect.at)
    )


def _sure_life(skill: Skill) -> int:
    """The life that its owner must give up before a skill does anything else."""
    return sum(
        effect.take
        for effect in [*skill.pay, *skill.do][:1]
        if (effect.stock, effect.by) == ("life", "you")
        and not (effect.optional or effect.conditions or effect.at)
    )


def _is_own_cost(effect: Effect) -> bool:
    return on_itself(effect) and all(
        kind in ("cut", "free") or (kind == "cost" and int(value) < 0) for kind, value in effect.changes
    )


def _boosts_fighter(effect: Effect) -> bool:
    wanted = effect.choose
    if effect.power <= 0 or effect.per or effect.do or effect.to or effect.by != "you":
        return False
    if not wanted:
        return effect.on == "fighter"
    untested = not has_tests(wanted.model_construct(wanted.model_fields_set - {"kind"}))
    in_play = wanted.area == "battle" and wanted.whose != "opponent" and not wanted.alternatives
    return untested and in_play and {"leader", "battle"} <= set(wanted.kind)


def _spendings(options: tuple[Option, ...], energy: int) -> list[tuple[Gain, tuple[Piece, ...]]]:
    """Each set of options to which no other can be added, with the cards that it plays."""
    free = [option for option in options if option.cost <= 0]
    energy -= sum(option.cost for option in free)
    priced = [option for option in options if 0 < option.cost <= energy]
    sets: list[tuple[int, list[Option], int]] = [(energy, [], ANY_NUMBER**2)]
    if len(priced) > _MOST_OPTIONS:
        sets, priced = [(0, priced, 1)], []
    for option in priced:
        taken = [
            (left - option.cost, [*some, option], low) for left, some, low in sets if option.cost <= left
        ]
        sets = taken + [(left, some, min(low, option.cost)) for left, some, low in sets]
    base = total(option.gain for option in free)
    full = sorted((some for left, some, cheapest_left_out in sets if left < cheapest_left_out), key=len)
    return [
        (total([base, *(each.gain for each in some)]), tuple(each.card for each in free + some if each.card))
        for some in reversed(full)
    ]
