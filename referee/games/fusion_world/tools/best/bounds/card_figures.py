"""How each card stands in a race: at its best for the side that hopes, and else as it is sure to."""

from collections.abc import Hashable

from referee.games.fusion_world.engine import arithmetic
from referee.games.fusion_world.engine.arithmetic import COMBO_UNIT
from referee.games.fusion_world.engine.doubts import lacking
from referee.games.fusion_world.engine.figures import FOR_THE_BATTLE, Modifier
from referee.games.fusion_world.engine.pieces import Piece
from referee.games.fusion_world.engine.position import Position
from referee.games.fusion_world.tools.best.bounds.engine_queries import Hit, Modifiers, Role, hit, power
from referee.games.fusion_world.tools.best.bounds.gains import NOTHING, Gain
from referee.games.fusion_world.tools.best.bounds.side_gains import Hope
from referee.games.fusion_world.tools.best.reachable_areas import faces

_Changes = dict[int, Modifiers]
"""By the cards' serial numbers."""


class CardFigures:
    def __init__(self, position: Position, hope: Hope) -> None:
        self.position, self.hope, self.side = position, hope, hope.gains.side
        self.gains, self.engine = hope.gains, hope.gains.engine
        self.hoped: _Changes = {}
        single = dict.fromkeys(each for each in hope.most.changes if each.origin)
        for change in [*(each for each in hope.most.changes if not each.origin), *single]:
            _add(self.hoped, change.serial, Modifier(change.kind, change.value, "a skill"))
        self.lasting: _Changes = {}
        self.brief: _Changes = {}
        """What skills have done to each card for the turn, and for the battle."""
        for piece, modifiers in position.modifiers.items():
            for each in modifiers if isinstance(piece, Piece) else ():
                assert isinstance(piece, Piece)
                if each.first <= position.clock and self._counts(piece, each):
                    changes_of = self.brief if each.last == FOR_THE_BATTLE else self.lasting
                    _add(changes_of, piece.serial, Modifier(each.kind, each.value, "a skill"))

    def key(self) -> Hashable:
        """Equal where each card's next attack is."""
        leader = self.position.players[self.position.turn_player].leader
        return tuple(self.hoped.items()), tuple(self.lasting.items()), self.hope.awakens, leader, self.gains

    def gain(self, player: str) -> Gain:
        return self.hope.most if player == self.side else NOTHING

    def units(self, power: int, player: str) -> int:
        return arithmetic.in_combos(power) if player == self.side else power // COMBO_UNIT

    def role(self, piece: Piece, readied: bool = False) -> Role:
        modifiers = self._own(piece, False) + self.gains.sure_bans(piece)
        if piece.owner == self.side:
            modifiers += self.brief.get(piece.serial, ())
        return self.engine.in_play(piece, modifiers, piece in self.position.rested and not readied)

    def power(self, side: Piece, to_attack: bool = False) -> int:
        """Without what ends with this battle."""
        return power(side, self._own(side, to_attack) + self.hoped.get(side.serial, ()))

    def in_battle(self, fighter: Piece) -> int:
        """What this battle adds to its power."""
        cards, modifiers = self.position.players[fighter.owner].combo, self.position.modifiers
        combos = sum([self._hoped_combo(each) + _sum(modifiers.get(each, ()), "combo") for each in cards])
        return combos + _sum(self.brief.get(fighter.serial, ()), "power")

    def hits(self, side: Piece, now: bool) -> list[Hit]:
        """What its hit could do."""
        own = self._own(side, not now) + (self.brief.get(side.serial, ()) if now else ())
        keywords = tuple([each for each in self.hoped.get(side.serial, ()) if each.kind == "gain"])
        return [hit(side, own + some) for some in {(), keywords, *((each,) for each in keywords)}]

    def caps(self, leader: Piece) -> list[int]:
        """The most damage that it may be able to take in one battle."""
        return [int(each.value) for each in self.hoped.get(leader.serial, ()) if each.kind == "max_damage"]

    def hits_vary(self) -> bool:
        """Whether a hit could deal more or less than the race has it."""
        leader = self.position.players[self.position.turn_player].leader
        if leader and len({hit(side, ()) for side in faces(leader)}) > 1:
            return True
        is_hoped_for = any(each.kind == "gain" for some in self.hoped.values() for each in some)
        return is_hoped_for or self.gains.reach.least_cap is not None

    def is_exposed(self, piece: Piece) -> bool:
        """Whether the other side could put it out of action."""
        gain = self.gain(self.position.opponent(piece.owner))
        if piece.serial in gain.removable or piece.serial not in gain.weakened:
            return piece.serial in gain.removable
        loss = min(_sum(self.brief.get(piece.serial, ()), "power"), 0)
        return arithmetic.falls(power(piece, self._own(piece, False)) + loss - gain.weakening)

    def hand(self, name: str, unknown: list[int], leader: Piece | None) -> list[int]:
        """The combos in a player's hand, and the power that a skill of this side of their Leader adds."""
        player = self.position.players[name]
        combos = [*map(self._held, player.hand.known), *unknown]
        if name == self.side:
            return combos
        combos += [each // COMBO_UNIT for each in self.gains.sure_boosts(self.position, leader)]
        lost = player.hand.gone + (self.hope.most.discards if name == self.position.turn_player else 0)
        return [each for each in sorted(combos, reverse=True)[lost:] if each]

    def drawn(self, name: str, count: int, unknown: int = 0) -> list[int]:
        """The combos among so many cards from a deck: the best that a player could get, or the worst."""
        deck, reach, hopes = self.position.players[name].deck, self.gains.reach, name == self.side
        if not count or (not hopes and reach.is_stirred(name) and reach.can_hold_names(name)):
            return []
        most = self.hope.most
        depth = most.depth if hopes else most.mill + self.gains.others_draws(self.position)
        combos = [self._held(each) if each else unknown for each in deck.cards[:depth]]
        if len(combos) < depth or not deck.counted or reach.is_stirred(name):
            combos += [unknown] * count
        return [each for each in sorted(combos, reverse=hopes)[:count] if each]

    def combo(self, piece: Piece, area: str) -> int:
        if piece.kind != "battle":
            return 0
        amount = self._hoped_combo(piece) if piece.owner == self.side else self.gains.sure_combo(piece, area)
        return self.units(amount, piece.owner)

    def _held(self, piece: Piece) -> int:
        return self.combo(piece, "hand") if self.engine.can_combo(piece) else 0

    def _hoped_combo(self, piece: Piece) -> int:
        if piece.card.combo is None:
            raise lacking(piece, "combo").missing()
        return piece.card.combo + _sum(self.hoped.get(piece.serial, ()), "combo")

    def _own(self, side: Piece, to_attack: bool) -> Modifiers:
        sure = () if side.owner == self.side else self.gains.sure_changes(side, to_attack)
        return self.lasting.get(side.serial, ()) + sure

    def _counts(self, piece: Piece, modifier: Modifier) -> bool:
        """`SideGains` weighs the others. A card that can come back may be rid of any harm."""
        is_ban = modifier.kind == "cannot" and modifier.last != FOR_THE_BATTLE
        if is_ban or (modifier.kind == "power" and int(modifier.value) < 0):
            return not (piece.owner == self.side and self.gains.reach.can_be_played_again(piece))
        return modifier.kind in ("power", "gain")


def _add(changes: _Changes, serial: int, modifier: Modifier) -> None:
    changes[serial] = (*changes.get(serial, ()), modifier)


def _sum(modifiers: Modifiers, kind: str) -> int:
    return sum([int(each.value) for each in modifiers if each.kind == kind])
