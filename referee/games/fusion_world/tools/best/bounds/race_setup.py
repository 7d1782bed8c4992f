"""The two sides of a position as the figures of a race: all that each can hope for, or what is sure."""

from collections import Counter
from collections.abc import Hashable
from functools import reduce
from typing import NamedTuple

from referee.games.fusion_world.engine import arithmetic
from referee.games.fusion_world.engine.arithmetic import COMBO_UNIT
from referee.games.fusion_world.engine.pieces import Piece
from referee.games.fusion_world.engine.position import Position
from referee.games.fusion_world.tools.best.bounds.card_figures import CardFigures
from referee.games.fusion_world.tools.best.bounds.gains import NOTHING, Gain, Use
from referee.games.fusion_world.tools.best.bounds.race import FRONT, LIFE, Awakening, Axis, Guard
from referee.games.fusion_world.tools.best.bounds.race_attacker import Catalog, Option, Strike, Target, Way
from referee.games.fusion_world.tools.best.bounds.side_gains import Hope
from referee.games.fusion_world.tools.best.reachable_areas import faces

_MOST_DISCARDS, _RICH = 30, 0.8


class Figures(NamedTuple):
    start: Way
    """What the attacker has from the start. Its `then` are the options."""
    combos: list[int]
    """The cards of which that combo power is made, where it is sure."""
    now: Strike | None
    """The attack on the Leader that is under way."""
    stage: str
    targets: tuple[Target, ...]
    stock: Counter[Axis]
    """The defender's."""
    unknown: int
    awakening: Awakening | None
    is_bound: bool = True
    """False where the side that hopes has a skill with no limit, so that the race is only a guess."""


class Known(NamedTuple):
    """What holds for all positions in which the cards have the same changes."""

    options: dict[int, Option | None]
    strikes: dict[Piece, Strike | None]


class RaceSetup:
    def __init__(
        self,
        position: Position,
        hope: Hope,
        unknown_combo: int,
        catalog: Catalog,
        known: dict[Hashable, Known],
    ) -> None:
        """The other side has only what is sure."""
        self.position, self.catalog = position, catalog
        self.cards = cards = CardFigures(position, hope)
        self.attacker = position.players[position.turn_player]
        self.defender = position.players[self.attacker.opponent]
        self.attack_gain, self.defense_gain = cards.gain(self.attacker.name), cards.gain(self.defender.name)
        assert self.defender.leader
        self.unknown = cards.units(unknown_combo, self.defender.name)
        self.leader, self.life = self.defender.leader, (self.defender.life or 0) + self.defense_gain.healed
        self.leaders_power, self.awakening = cards.power(self.leader), self._awakening()
        self.drawn: tuple[int, ...] = ()
        self.lasting_side = None if self.awakening else self.leader
        """The side of the defender's Leader that is up in every battle, if one is."""
        if (awakening := self.awakening) and self.life in awakening.lives and not awakening.cost:
            self.leaders_power += awakening.power * COMBO_UNIT
            self.awakening, self.drawn, self.lasting_side = None, awakening.cards, self.leader.flipped
        self.targets = self._targets()
        self.exposed = [each for each in self.attacker.in_play if cards.is_exposed(each)]
        drawn = cards.drawn(self.attacker.name, self.attack_gain.taken)
        # Either each card that a skill takes is the deck's best, or the best cards all come free.
        is_rich = drawn and sum(drawn) >= _RICH * drawn[0] * self.attack_gain.taken
        self.per_card, self.from_deck = (drawn[0], []) if is_rich else (0, drawn)
        key = (self.per_card, cards.key(), *self.exposed, self.leaders_power, len(self.targets))
        self._options, self._strikes = known.setdefault(key, Known({}, {}))

    def figures(self) -> Figures:
        position, battle, cards = self.position, self.position.battle, self.cards
        now = self._strike(battle.attacker, now=True) if battle and battle.target is self.leader else None
        combos = cards.hand(self.attacker.name, [], self.attacker.leader)
        if cards.side == self.attacker.name:
            combos += [cards.combo(c, "battle") for c in self.attacker.battle if cards.role(c).combos]
            start = _with_combos(self._way(cards.hope.gain), combos + self.from_deck)
            start = start._replace(energy=start.energy + cards.hope.energy)
        else:
            options = filter(None, map(self._sure_option, self.attacker.in_play))
            start = Way(combo=sum(combos), then=tuple(options))
        stock = Counter[Axis]([each for each in self._guards() if each != Guard(0)])
        stock[LIFE], stock[FRONT] = self.life - 1, bool(self.awakening)
        stage, is_bound = str(position.stack[0]), not cards.hope.most.endless
        return Figures(start, combos, now, stage, self.targets, stock, self.unknown, self.awakening, is_bound)

    def _guards(self) -> list[Guard]:
        position, cards, player, gain = self.position, self.cards, self.defender, self.defense_gain
        unknown = [self.unknown] * (player.hand.cards.count(None) + gain.cards)
        held = cards.hand(player.name, unknown, self.lasting_side)
        guards = list(map(Guard, (*held, *cards.drawn(player.name, gain.taken, self.unknown), *self.drawn)))
        for piece in player.battle:
            if player.name == cards.side or not position.foe(piece):
                role = cards.role(piece)
                guards.append(Guard(cards.combo(piece, "battle") if role.combos else 0, role.blocks))
        guards += [Guard(cards.units(each, player.name)) for each in gain.boosts]
        guards += [Guard(0, blocks=True)] * gain.blocks + [Guard(0, stops=True)] * gain.shields
        # An attacker that is put out of action can no more be a combo than it can attack.
        exposed = [each for each in self.exposed if each not in position.rested or position.foe(each)]
        combo = max([cards.combo(each, "battle") for each in exposed], default=0)
        removal = Guard(combo, blocks=not gain.leavers, stops=bool(gain.leavers), only_exposed=True)
        return guards + [removal] * min(gain.removals, len(exposed))

    def _awakening(self) -> Awakening | None:
        leader, cards, relief = self.leader, self.cards, self.attack_gain.relief
        hope = cards.hope if cards.side == leader.owner else None
        if leader.awakened or not leader.card.awakened:
            return None
        possible = range(1, self.life + relief + 1)
        if not (lives := [n for n in possible if cards.engine.awakens_with(leader, n, not hope)]):
            return None
        rise = cards.power(leader.flipped) - cards.power(leader)
        (draws, cost), gain = cards.gains.sure_awakening(leader), cards.gains.awakening(leader)
        # Where the race has more life than there may be, or less, it must err the same way about Awaken.
        if hope:
            most = self.life if cards.hits_vary() else max(lives) + hope.most.suffered + hope.most.healed
            drawn = cards.drawn(leader.owner, gain.taken, self.unknown) + [self.unknown] * gain.cards
            found = Awakening(
                range(cost + 1, most + 1), cards.units(max(rise, 0), leader.owner), (*drawn,), cost
            )
            return found if found.lives else None
        most = max(lives)
        if most < self.life + relief:
            most = 0 if cards.hits_vary() else most - self.attack_gain.damage - relief
        drawn = cards.drawn(leader.owner, draws, self.unknown)
        found = Awakening(
            range(max(lives[0], gain.damage + 1), most + 1), rise // COMBO_UNIT, (*drawn,), gain.damage
        )
        is_harmless = rise >= 0 and gain._replace(mill=0, filled=0, damage=0, relief=0) == NOTHING
        return found if found.lives and is_harmless else None

    def _targets(self) -> tuple[Target, ...]:
        cards = self.cards
        exposed = [each for each in self.defender.battle if cards.is_exposed(each)]
        found = [(cards.role(each), each) for each in exposed if not self.position.foe(each)]
        combos = [cards.combo(each, "battle") for role, each in found if role.combos or role.blocks]
        blockers = sum(role.blocks for role, _ in found)
        return tuple(Target(combo, n < blockers) for n, combo in enumerate(sorted(combos, reverse=True)))

    def _sure_option(self, piece: Piece) -> Option | None:
        if self.position.foe(piece) and piece in self.exposed:
            return None
        role = self.cards.role(piece)
        ways = [Way(strike=self._next_strike(piece))] if role.attacks else []
        if role.combos and (combo := self.cards.combo(piece, "battle")):
            ways.append(Way(combo=combo, quick=True))
        return self.catalog.option(*ways) if ways else None

    def _way(self, gain: Gain) -> Way:
        then = [option for uses in gain.choices if (option := self._choice(uses))]
        # A discard may be worth more later, once the hand has gained a card.
        then += [self.catalog.option(Way(discards=1, quick=True))] * min(gain.discards, _MOST_DISCARDS)
        removals = min(gain.removals, len(self.targets))
        way = Way(removals=removals, damage=gain.damage, energy=gain.energy, then=tuple(then))
        boosts = [self.cards.units(each, self.attacker.name) for each in gain.boosts]
        return _with_combos(way, boosts + [self.per_card] * gain.taken)

    def _choice(self, uses: tuple[Use, ...]) -> Option | None:
        if id(uses) not in self._options:
            ways = {way: None for use in uses if (way := self._use(use))}
            self._options[id(uses)] = self.catalog.option(*ways) if ways else None
        return self._options[id(uses)]

    def _use(self, use: Use) -> Way | None:
        way = self._way(use.gain)._replace(strike=self._next_strike(use.attacker) if use.attacker else None)
        if way == Way():
            return None
        spends = use.spends // COMBO_UNIT
        way = way._replace(combo=way.combo - spends, pairs=way.pairs - spends // 2)
        ways = way.then[0].ways if way.then and way == Way(then=way.then[:1]) else ()
        if len(ways) == 1 and not ways[0].quick:
            # A card that does nothing as it is played may as well be played just as it attacks.
            return ways[0]._replace(cost=use.cost + ways[0].cost)
        return way._replace(cost=use.cost, quick=use.quick)

    def _next_strike(self, piece: Piece) -> Strike | None:
        if piece.kind == "leader" and self.attacker.leader:
            piece = self.attacker.leader
        if piece not in self._strikes:
            attacks = self.cards.role(piece, readied=True).attacks
            self._strikes[piece] = self._strike(piece) if attacks else None
        return self._strikes[piece]

    def _strike(self, piece: Piece, now: bool = False) -> Strike:
        cards, hopes = self.cards, self.cards.side == piece.owner
        sides = faces(piece) if hopes and cards.hope.awakens else [piece]
        attack, defense = max([cards.power(side, to_attack=not now) for side in sides]), self.leaders_power
        if now:
            attack, defense = attack + cards.in_battle(piece), defense + cards.in_battle(self.leader)
        hits = [hit for side in sides for hit in cards.hits(side, now)]
        if hopes:
            cap = cards.gains.reach.least_cap
            damage, taken = max(hits).damage, min([each.cards for each in hits])
            taken = taken if cap is None else min(taken, cap)
        else:
            damage, taken = min(hits).damage, max([each.cards for each in hits])
        damage = reduce(arithmetic.capped, cards.caps(self.leader), damage)
        lead = arithmetic.in_combos(arithmetic.lead(attack, defense))
        return Strike(lead, damage, taken, piece in self.exposed)


def _with_combos(way: Way, combos: list[int]) -> Way:
    return way._replace(combo=way.combo + sum(combos), pairs=way.pairs + sum([each // 2 for each in combos]))
