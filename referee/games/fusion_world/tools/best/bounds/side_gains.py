"""What one side could still bring to this turn's attacks at the most, and what the other is sure to have."""

from collections.abc import Iterator
from functools import cache
from itertools import product, takewhile
from typing import NamedTuple

from referee.games.fusion_world.engine.conditions import wrong_turn
from referee.games.fusion_world.engine.figures import FOR_THE_BATTLE, Modifier
from referee.games.fusion_world.engine.filters import has_tests
from referee.games.fusion_world.engine.pieces import Piece
from referee.games.fusion_world.engine.position import Player, Position
from referee.games.fusion_world.schema.effects import Effect
from referee.games.fusion_world.schema.filters import ORBS
from referee.games.fusion_world.schema.skills import Skill
from referee.games.fusion_world.tools.best.bounds.card_gains import CardGains
from referee.games.fusion_world.tools.best.bounds.effect_gains import Span, Subjects
from referee.games.fusion_world.tools.best.bounds.engine_queries import EngineQueries, Modifiers
from referee.games.fusion_world.tools.best.bounds.gains import ANY_NUMBER, ENDLESS, NOTHING, Gain, total
from referee.games.fusion_world.tools.best.bounds.skill_timings import ARRIVED, is_own_discount, on_itself
from referee.games.fusion_world.tools.best.condition_forecast import Forecast
from referee.games.fusion_world.tools.best.plain_cards import is_boost
from referee.games.fusion_world.tools.best.reachable_areas import OF_AN_ATTACK, skills_of

_MOST_ENERGY = 30
_READ_FROM_THE_CARD = ("attack", "attack-leader", "block")


class Hope(NamedTuple):
    """Whatever the side does, this is at least as good."""

    gains: "SideGains"
    gain: Gain
    most: Gain
    """The same with its choices made."""
    energy: int
    awakens: bool


class SideGains:
    def __init__(self, forecast: Forecast, engine: EngineQueries, side: str) -> None:
        self.forecast, self.engine, self.side = forecast, engine, side
        self.reach = forecast.reach
        self.cards = CardGains(forecast, side)
        self.attacks, self.totals = self.cards.attacks, self.cards.totals
        self._sure_draws = cache(self._draws)
        self._put_off: dict[int, Skill] = {}
        self.sure_combo, self.sure_changes = cache(self._sure_combo), cache(self._sure_changes)
        self.sure_bans, self._sure_boost = cache(self._sure_bans), cache(self._boost)

    def hope(self, position: Position) -> Hope:
        player = position.players[self.side]
        other = position.players[player.opponent]
        energy = ANY_NUMBER if player.energy is None else player.energy.total() + (player.markers or 0)
        # Each of these can grow with what is gained, and then more can be gained.
        limit, awakens = energy, self._may_awaken(player, NOTHING)
        while True:
            gains = [*self._in_force(position, limit), *self._on_table(position, limit, awakens)]
            gains += [self.cards.held(piece, limit) for piece in player.hand.known]
            gain = self._with_deck(total(gains), player.deck.cards, limit)
            most = self.totals.within(gain, limit)
            grown = (
                max(limit, energy + most.energy) if energy + most.energy <= _MOST_ENERGY else ANY_NUMBER,
                awakens or self._may_awaken(player, most),
            )
            if grown == (limit, awakens) or most.endless:
                break
            limit, awakens = grown
        if again := most.per_attack * min(most.readied, ANY_NUMBER):
            gain, most = total([gain, *again]), total([most, *again])
        is_fatal = not self.attacks and most.damage and most.damage >= (other.life or 0)
        bound = {each.serial for each in most.changes if each.kind == "must"}
        able = [c for c in other.in_play if c not in position.rested or self.reach.can_be_readied(c)]
        is_bound = any(piece.serial in bound for piece in able)
        can_draw_again = most.buried and _runs_out(player, most.depth)
        depth = most.mill + self.others_draws(position)
        if self.attacks:  # A card that the defender draws by its Awaken may draw more as a combo.
            depth += sum(self._sure_draws(piece) for piece in other.deck.cards[:depth] if piece)
        is_fatal = is_fatal or _runs_out(other, depth)
        if is_fatal or is_bound or can_draw_again:
            most = total([most, ENDLESS])
        return Hope(self, gain, most, energy, awakens)

    def _with_deck(self, gain: Gain, deck: tuple[Piece | None, ...], energy: int) -> Gain:
        """With the known cards that could be drawn. Energy that goes on reaching a card cannot pay for it."""
        reached, spent = 0, energy * (energy == ANY_NUMBER)
        while spent <= energy and any(deck[reached:]):
            if (depth := self.totals.depth(gain, spent)) <= reached:
                spent += 1
                continue
            left = energy if energy == ANY_NUMBER else energy - spent
            gain = total([gain, *(self.cards.held(piece, left) for piece in deck[reached:depth] if piece)])
            reached = depth
        return gain

    def others_draws(self, position: Position) -> int:
        """How far the other side could go into its deck by doing what it is sure of."""
        other = position.players[position.opponent(self.side)]
        return sum(map(self._sure_draws, (*other.in_play, *other.hand.known)))

    def _draws(self, piece: Piece) -> int:
        return sum(
            (gain := self.cards.skill(face, skill, ANY_NUMBER)).mill + gain.filled
            for face, skill in skills_of([piece])
            if {"combo", "awaken"}.intersection(skill.when) or piece.kind == "extra"
        )

    def _may_awaken(self, player: Player, gain: Gain) -> bool:
        if not player.leader or player.life is None:
            return bool(player.leader and not player.leader.awakened and player.leader.skills("awaken"))
        least = max(player.life - gain.suffered, 1) if self.attacks else 1
        lives = range(least, min(player.life + gain.healed, least + ANY_NUMBER) + 1)
        return any(self.engine.awakens_with(player.leader, life, False) for life in lives)

    def _in_force(self, position: Position, energy: int) -> Iterator[Gain]:
        """What skills have already done, apart from what the engine is asked about each card."""
        worth = self.cards.effects
        if position.index.unread:
            yield ENDLESS
        for holder, modifiers in position.modifiers.items():
            owner, cards = (holder.owner, [holder]) if isinstance(holder, Piece) else (holder, [])
            for each in modifiers:
                area = position.area(cards[0]) if cards else "battle"
                is_read = each.kind in ("power", "gain") or (each.kind == "combo" and area == "combo")
                if each.kind == "cannot" and each.last != FOR_THE_BATTLE:
                    is_read = each.value in _READ_FROM_THE_CARD
                if each.doubt or (is_read and area == "hand"):
                    yield ENDLESS
                elif each.first <= position.clock and not is_read:
                    group = Subjects(owner, "hand" if area == "hand" else "battle", cards)
                    yield worth.change(each.kind, each.value, group, _span_of(each, (id(each), holder)))
        for source, covers, modifier in position.lasting:
            cards = self.reach.of(covers, source)
            for owner, area in product(position.players, {branch.area for branch in covers.branches}):
                group = Subjects(owner, area, [card for card in cards if card.owner == owner], ANY_NUMBER)
                span = Span(False, id(modifier))
                yield ENDLESS if modifier.doubt else worth.change(*modifier[:2], group, span)
        for _, task in position.delayed:
            effect = task.effects[0]
            skill = self._put_off.setdefault(id(effect), Skill.model_construct(when=[], do=[effect]))
            yield self.cards.skill(task.source, skill, energy)
        for player in position.players.values():
            for effect, _ in player.discounts:
                group = Subjects(player.name, "hand", self.reach.cards[player.name])
                yield from (worth.change(*change, group, Span(False)) for change in effect.changes)
        for piece in position.index.out_of_play:
            for _, skill in piece.skills("permanent"):
                if skill.areas and not all(map(is_own_discount, skill.do)):
                    yield self.cards.skill(piece, skill, energy)

    def _on_table(self, position: Position, energy: int, awakens: bool) -> Iterator[Gain]:
        for piece in position.in_play:
            rested, past = piece in position.rested, ARRIVED
            if rested:
                past |= {"attacking"} if position.foe(piece) else OF_AN_ATTACK
            spent = frozenset([number for each, number in position.used if each is piece])
            wakes = awakens if piece.owner == self.side else self.attacks
            if piece.kind == "leader" and wakes and not piece.awakened and piece.card.awakened:
                yield self.cards.in_play(piece.flipped, energy, past=past)
            elif piece.kind == "leader" and wakes and piece.owner == self.side:
                yield ENDLESS  # Its other side is not known.
            # The defender's Awaken is a move of the race.
            past |= set() if wakes and piece.owner == self.cards.attacker else {"awaken"}
            yield self.cards.in_play(piece, energy, not rested, past, spent)
            if piece.owner == self.side and not self.attacks and position.foe(piece):
                yield self.cards.as_target(piece, energy)
            if piece.kind == "leader" and wakes and not self.attacks:
                yield self.awakening(piece)._replace(cards=0, taken=0, suffered=0)

    def awakening(self, leader: Piece) -> Gain:
        skills = [] if leader.awakened else leader.skills("awaken")
        return self.cards.skill(leader, skills[0][1], ANY_NUMBER) if skills else NOTHING

    def sure_awakening(self, leader: Piece) -> tuple[int, int]:
        """The cards that a Leader is sure to draw as it awakens, and the life that it is sure to give."""
        skill = leader.skills("awaken")[0][1]
        for effect in skill.do[:1] if not skill.pay else ():
            if effect.by == "you" and not (effect.conditions or effect.at or effect.optional):
                return effect.draw, effect.take * (effect.stock == "life")
        return 0, 0

    def _sure_combo(self, piece: Piece, area: str) -> int:
        power = piece.card.combo or 0
        for _, skill in piece.skills("combo"):
            if not (skill.pay or skill.energy):
                if not self._is_harmless(piece, skill):
                    return 0
                if (area in skill.areas or not skill.areas) and not skill.once:
                    power += sum(each.combo for each in self._sure_effects(piece, skill) if on_itself(each))
        return power

    def _own_changes(self, piece: Piece, is_to_attack: bool) -> Modifiers:
        """What a card's own skills are sure to do to it."""
        skills = [skill for _, skill in piece.skills("permanent") if skill.works_from("battle")]
        if is_to_attack:
            skills += [skill for _, skill in piece.skills("attacking") if not (skill.of or skill.once)]
        effects = [each for skill in skills for each in self._sure_effects(piece, skill) if on_itself(each)]
        changes = [each for e in effects for each in e.changes if each[0] != "power" or not e.per]
        return tuple(Modifier(kind, value, "a skill") for kind, value in changes)

    def _sure_changes(self, piece: Piece, is_to_attack: bool) -> Modifiers:
        own = self._own_changes(piece, is_to_attack)
        return tuple(m for m in own if m.kind == "gain" or (m.kind == "power" and int(m.value) > 0))

    def _sure_bans(self, piece: Piece) -> Modifiers:
        own = self._own_changes(piece, is_to_attack=False)
        return tuple(each for each in own if each.kind == "cannot" and each.value in _READ_FROM_THE_CARD)

    def sure_boosts(self, position: Position, leader: Piece | None) -> list[int]:
        """The power that the other side's Extras and Leader give in a battle, as far as its energy goes."""
        player = position.players[position.opponent(self.side)]
        cards = [each for each in player.hand.known if not each.stays and len(each.face.skills) == 1]
        usable = [
            (boost, piece.card.cost or 0, piece, skill)
            for piece in ([*cards, leader] if leader else cards)
            for number, skill in piece.skills("battle")
            if (piece, number) not in position.used and (boost := self._sure_boost(piece, number))
        ]
        found, energy, rested = [], dict(player.energy or {}), player.rested_energy.total()
        for boost, cost, piece, skill in sorted(usable, key=lambda each: -each[0] / (each[1] + 0.5)):
            commonest = max(energy, key=energy.__getitem__, default="")
            colors = {ORBS[orb] for orb in piece.card.specified} or {commonest}
            color, given_up = colors.pop(), sum(each.take for each in skill.pay)
            # Rested energy is given up first. Beyond that, the color that goes is known only if there is one.
            due = cost + max(given_up - rested, 0)
            if not colors and due <= energy.get(color, 0) and (due == cost or len(energy) == 1):
                energy[color], rested = energy.get(color, 0) - due, max(rested - given_up, 0)
                found.append(boost)
        return found

    def _boost(self, piece: Piece, number: int) -> int:
        """What a Leader gives to itself is of use in every battle only to the defender."""
        skill, boost, on_fighter = piece.face.skills[number], 0, False
        if (piece.kind == "extra" and piece.card.cost is None) or not self._is_harmless(piece, skill):
            return 0
        for effect in self._sure_effects(piece, skill, all(map(_gives_up_energy, skill.pay))):
            is_own = piece.kind == "leader" and self.attacks and on_itself(effect)
            on_fighter = is_own or _is_for_the_fighter(effect) or (on_fighter and effect.on == "chosen")
            if on_fighter and is_boost(effect) and not effect.per:
                boost += effect.power
        return boost

    def _is_harmless(self, piece: Piece, skill: Skill) -> bool:
        gain = self.cards.skill(piece, skill, ANY_NUMBER)
        paid = sum(each.take for each in skill.pay)
        return gain._replace(mill=0, filled=0, discards=max(gain.discards - paid, 0)) == NOTHING

    def _sure_effects(self, piece: Piece, skill: Skill, is_paid: bool = False) -> list[Effect]:
        """The effects that nothing can stop."""
        if (skill.pay and not is_paid) or skill.energy or wrong_turn(self.reach.position, skill, piece):
            return []
        hold = self.forecast.all_hold
        sure = skill.do if hold(skill.conditions, piece) else []
        effects = takewhile(lambda each: hold(each.conditions, piece) and not each.one_of, sure)
        return [effect for effect in effects if not effect.at and effect.lasts != "opponents-next-turn"]


def _span_of(modifier: Modifier, origin: object) -> Span:
    is_once = bool(modifier.terms and modifier.terms.once)
    return Span(modifier.kind == "cannot" and (is_once or modifier.last == FOR_THE_BATTLE), origin)


def _runs_out(player: Player, taken: int) -> bool:
    return player.deck.counted and len(player.deck.cards) <= taken


def _gives_up_energy(cost: Effect) -> bool:
    return cost.model_fields_set == {"take", "stock", "to"} and (cost.stock, cost.to) == ("energy", "drop")


def _is_for_the_fighter(effect: Effect) -> bool:
    wanted = effect.choose
    if effect.by != "you" or not wanted:
        return effect.on == "fighter"
    untested = not has_tests(wanted.model_construct(wanted.model_fields_set - {"kind"}))
    in_play = wanted.area == "battle" and wanted.whose != "opponent" and not wanted.alternatives
    return untested and in_play and {"leader", "battle"} <= set(wanted.kind)
