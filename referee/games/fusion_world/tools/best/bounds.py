"""Settling a position without playing it out: one side is flattered, and still loses the race."""

from collections import Counter
from math import gcd

from referee.core.engine.search import Budget
from referee.core.errors import Missing
from referee.games.fusion_world.engine.battle import combo_power
from referee.games.fusion_world.engine.figures import FOR_THE_BATTLE
from referee.games.fusion_world.engine.pieces import Piece
from referee.games.fusion_world.engine.position import Position
from referee.games.fusion_world.tools.best.appraisal import Appraiser
from referee.games.fusion_world.tools.best.gains import Gain
from referee.games.fusion_world.tools.best.means import Means, NoLimit, Plan, awakens_at, printed
from referee.games.fusion_world.tools.best.race import Attacker, Defense, Leader, Offense, Race
from referee.games.fusion_world.tools.best.reach import Reach

_UNBEATABLE = 10**12
"""The combo power that stands for removing an attacker."""
_MOST_CARDS = 70
_MOST_SOLVED = 120_000


class Bounds:
    def __init__(self, position: Position, attacker: str, unknown_combo: int, budget: Budget) -> None:
        reach, self.budget = Reach(position), budget
        self.attacker, self.defender, self.unknown_combo = (
            attacker,
            position.opponent(attacker),
            unknown_combo,
        )
        self.means = {name: Means(Appraiser(reach, name, attacker)) for name in position.players}
        self.races: dict[Leader, Race] = {}

    def prove(self, position: Position, lethal: bool, steps: int) -> bool:
        """Whether `lethal` is sure to be the answer, at a player's decision in the Main Phase or a battle.

        Raises `TooLong` where more `steps` could tell.
        """
        if sum(len(race.solved) for race in self.races.values()) > _MOST_SOLVED:
            self.races.clear()
        means = self.means[self.defender if lethal else self.attacker]
        try:
            for plan in means.plans(position):
                self.budget.check()
                figures = _Figures(position, means, plan, self.unknown_combo)
                leader = figures.leader()
                if leader not in self.races:
                    self.races[leader] = Race(leader, self.unknown_combo, self.budget)
                race = self.races[leader]
                race.steps = steps
                is_won = figures.is_won(race)
                if lethal and not is_won and figures.give_up_the_exposed():
                    is_won = figures.is_won(race)
                if is_won != lethal:
                    return False
                steps = race.steps
        except (NoLimit, Missing):
            return False
        return True


class _Figures:
    """A position as a race, with the most for the side that has the plan and the least for the other."""

    def __init__(self, position: Position, means: Means, plan: Plan, unknown_combo: int) -> None:
        self.position, self.means, self.plan, self.unknown_combo = position, means, plan, unknown_combo
        self.gain: Gain = plan.gain
        self.for_attacker = means.attacks
        self.attacker = position.players[means.attacker]
        self.defender = position.players[self.attacker.opponent]
        self.changes: Counter[tuple[int, str]] = Counter()
        for serial, kind, amount in self.gain.changes:
            self.changes[serial, kind] += amount
        self.sign = -1 if self.for_attacker else 1
        repeats = 1 + len(self.gain.attacks)
        self.boosts = self.gain.boosts + self.gain.lasting * repeats
        self.swing = self.gain.life + self.gain.strikes * repeats
        self.life = (self.defender.life or 0) + self.sign * self.swing
        self.ready = [c for c in self.attacker.in_play if c not in position.rested and c.kind != "extra"]

    def is_won(self, race: Race) -> bool:
        if self.life <= 0:
            return True
        offense, defense, battle = self._offense(), self._defense(race.leader), self.position.battle
        if not battle or battle.target is not self.defender.leader:
            return race.main(offense, defense)
        attacker = self._attacker(battle.attacker)
        lead = self._in_battle(battle.attacker) - self._in_battle(battle.target)
        attacker = attacker._replace(power=attacker.power + lead)
        stage = self.position.stack[0]
        if stage == "defense":
            return race.defense(attacker, offense, defense)
        blocked = defense._replace(blockers=defense.blockers[1:])
        if stage == "block" and defense.blockers and not race.main(offense, blocked):
            return False
        return race.defense(attacker, offense, defense) or race.offense(attacker, offense, defense)

    def give_up_the_exposed(self) -> bool:
        """Do without the attackers that the defender could remove, so that no other can be stopped so."""
        before, self.ready = (
            self.ready,
            [each for each in self.ready if each.serial not in self.gain.removable],
        )
        return self.ready != before

    def leader(self) -> Leader:
        leader, gain = self.defender.leader, self.gain
        assert leader
        power = self._power(leader)
        if not (self.means.sure_to_awaken(self.position) if self.for_attacker else self.plan.awakens):
            return Leader(power, power, 0, 0)
        doubtful = sum(kind == "double-strike" for _, kind in self.changes) + len(gain.attacks)
        threshold = awakens_at(leader) + self.sign * (self.swing + gain.slip + doubtful)
        draws = (
            0 if self.for_attacker and self.defender.deck.known else self.means.awaken_draws(self.position)
        )
        awakened = self._power(leader, leader.flipped)
        if self.for_attacker and awakened < power:
            return Leader(power, power, 0, 0)
        return Leader(power, max(power, awakened), threshold, draws)

    def _power(self, piece: Piece, face: Piece | None = None) -> int:
        """Without what ends with the battle."""
        face = face or piece
        changes = self.position.modifiers.get(piece, ())
        lasting = sum(int(m.value) for m in changes if m.kind == "power" and m.last != FOR_THE_BATTLE)
        is_to_attack = piece in self.ready and not self.position.foe(piece)
        sure = 0 if piece.owner == self.means.side else self.means.sure_power(face, is_to_attack)
        return printed(face.face.power) + lasting + sure + self.changes[piece.serial, "power"]

    def _in_battle(self, fighter: Piece) -> int:
        position = self.position
        changes = position.modifiers.get(fighter, ())
        power = sum(int(m.value) for m in changes if m.kind == "power" and m.last == FOR_THE_BATTLE)
        for piece in position.players[fighter.owner].combo:
            power += sum(amount for amount, _ in combo_power(position, piece))
            power += self.changes[piece.serial, "combo"]
        return power

    def _has(self, piece: Piece, keyword: str, face: Piece | None = None) -> bool:
        """Whether it has it, for as long as that matters. A gain for this battle helps only a fighter."""
        return keyword in (face or piece).face.keywords or any(
            (m.kind, m.value) == ("gain", keyword)
            and (m.last != FOR_THE_BATTLE or self.position.foe(piece) or piece.owner == self.means.side)
            for m in self.position.modifiers.get(piece, ())
        )

    def _attacker(self, piece: Piece) -> Attacker:
        sides = [piece, piece.flipped] if piece.kind == "leader" and self._awakens(piece) else [piece]
        doubles = [self._has(piece, "double-strike", side) for side in sides]
        least = 1 + all(doubles)
        most = 1 + bool(any(doubles) or self.changes[piece.serial, "double-strike"])
        critical = (
            any(self._has(piece, "critical", s) for s in sides) or self.changes[piece.serial, "critical"]
        )
        damage, cards = (most, least) if self.for_attacker else (least, most)
        power = max(self._power(piece, side) for side in sides)
        return Attacker(power, damage, 0 if critical else cards, self._combo(piece, "battle"))

    def _awakens(self, leader: Piece) -> bool:
        return self.plan.awakens and leader.owner == self.means.side

    def _combo(self, piece: Piece, area: str) -> int:
        if piece.kind != "battle":
            return 0
        if piece.owner == self.means.side:
            return printed(piece.card.combo) + self.changes[piece.serial, "combo"]
        return self.means.sure_combo(piece, area)

    def _offense(self) -> Offense:
        if self.position.number == 1:
            return Offense((), ())
        gain = self.gain
        if self.for_attacker:
            cards = self.ready + [piece for piece in self.plan.played if piece.kind == "battle"]
            combos = [self._combo(c, "hand") for c in self.plan.held if c not in self.plan.played]
            combos = _in_small_change([*combos, *self.boosts]) if self.boosts else combos
        else:
            cards = [c for c in self.ready if c.kind == "leader" or self._survives(c)]
            combos = self._sure_hand(self.attacker.name, 0)
        attackers = [*map(self._attacker, cards), *map(self._best_of, gain.attacks)]
        if len(attackers) + len(combos) > _MOST_CARDS:
            raise NoLimit
        return Offense(tuple(sorted(attackers, reverse=True)), _powers(combos))

    def _best_of(self, cards: tuple[Piece, ...]) -> Attacker:
        leader = self.attacker.leader
        each = [self._attacker(leader if leader and piece.kind == "leader" else piece) for piece in cards]
        powers, damage, taken, combos = zip(*each, strict=True)
        return Attacker(max(powers), max(damage), min(taken), max(combos))

    def _survives(self, piece: Piece) -> bool:
        on_attack = self.means.sure_power(piece, True) - self.means.sure_power(piece, False)
        return self._power(piece) - on_attack > self.gain.weakening

    def _sure_hand(self, name: str, unknown: int) -> list[int]:
        player = self.position.players[name]
        combos = [self._combo(piece, "hand") for piece in player.hand.known]
        combos += [self.unknown_combo] * unknown + self.means.sure_extras(self.position)
        return sorted(combos, reverse=True)[self.gain.discards + player.hand.gone :]

    def _defense(self, leader: Leader) -> Defense:
        position, player, gain = self.position, self.defender, self.gain
        unknown = player.hand.cards.count(None) + (leader.draws if self.life <= leader.awakens_at else 0)
        active = [c for c in player.battle if c not in position.rested and not position.foe(c)]
        if position.battle and position.battle.target not in position.rested and not self.for_attacker:
            active += [position.battle.target] if position.battle.target.kind == "battle" else []
        blockers = [c for c in active if self._has(c, "blocker")]
        others = [piece for piece in active if piece not in blockers]
        if self.for_attacker:
            blocks, combos = self._left(blockers), self._left(others) + self._sure_hand(player.name, unknown)
            return Defense(self.life, _powers(blocks, 0), _powers(combos))
        blocks = [self._combo(piece, "battle") for piece in blockers] + [0] * gain.blocks
        combos = [self._combo(piece, "hand") for piece in (*others, *self.plan.held)]
        combos += [*self.boosts, *[self.unknown_combo] * (unknown + gain.cards)]
        fighting = [position.battle.attacker] if position.battle else []
        exposed = [piece for piece in self.ready + fighting if piece.serial in gain.removable]
        stops = min(gain.removals, len(exposed)) + sum(
            c.kind == "battle" and not self._survives(c) for c in fighting
        )
        return Defense(self.life, _powers(blocks, 0), _powers(combos + [_UNBEATABLE] * stops))

    def _left(self, cards: list[Piece]) -> list[int]:
        """The combo power of those that are left, once the attacker has removed the best."""
        exposed = [self._combo(c, "battle") for c in cards if self._is_exposed(c)]
        safe = [self._combo(c, "battle") for c in cards if not self._is_exposed(c)]
        return safe + sorted(exposed, reverse=True)[self.gain.removals :]

    def _is_exposed(self, piece: Piece) -> bool:
        if piece.serial in self.gain.removable:
            return True
        return piece.serial in self.gain.weakened and (
            piece in self.position.modifiers or (piece.face.power or 0) <= self.gain.weakening
        )


def _powers(amounts: list[int], least: int = 1) -> tuple[int, ...]:
    return tuple(sorted([amount for amount in amounts if amount >= least]))


def _in_small_change(amounts: list[int]) -> list[int]:
    """The same total in equal parts. That is no worse for its owner, and makes for fewer sets to try."""
    unit = gcd(*amounts)
    return [unit] * (sum(amounts) // unit) if unit and sum(amounts) <= 40 * unit else amounts
