"""How each card stands in a race: at its best if its owner has a hope, and else as it is sure to."""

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
    def __init__(self, position: Position, hopes: tuple[Hope, ...]) -> None:
        self.position, self.hopes = position, {hope.gains.side: hope for hope in hopes}
        self.gains, self.engine = hopes[-1].gains, hopes[-1].gains.engine
        self.hoped: _Changes = {}
        changes = [each for hope in hopes for each in hope.most.changes]
        for change in [each for each in changes if not each.origin] + list(
            dict.fromkeys(c for c in changes if c.origin)
        ):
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
        awakens = [(name, hope.awakens) for name, hope in self.hopes.items()]
        return tuple(self.hoped.items()), tuple(self.lasting.items()), *awakens, leader, self.gains

    def gain(self, player: str) -> Gain:
        return self.hopes[player].most if player in self.hopes else NOTHING

    def units(self, power: int, player: str) -> int:
        return arithmetic.in_combos(power) if player in self.hopes else power // COMBO_UNIT

    def role(self, piece: Piece, readied: bool = False) -> Role:
        modifiers = self._own(piece, False) + self.gains.sure_bans(piece)
        if piece.owner in self.hopes:
            modifiers += self.brief.get(piece.serial, ())
        return self.engine.in_play(piece, modifiers, piece in self.position.rested and not readied)

    def power(self, side: Piece, to_attack: bool = False) -> int:
        """Without what ends with this battle."""
        return power(side, self._own(side, to_attack) + self.hoped.get(side.serial, ()))

    def in_battle(self, fighter: Piece) -> int:
        """What this battle adds to its power."""
        cards = self.position.players[fighter.owner].combo
        added = [
            self.brief.get(fighter.serial, ()),
            *(self.position.modifiers.get(each, ()) for each in cards),
        ]
        return (
            sum(map(self._hoped_combo, cards))
            + _sum(added[0], "power")
            + sum(_sum(each, "combo") for each in added[1:])
        )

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
        player, hope = self.position.players[name], self.hopes.get(name)
        combos = [self.combo(each, "hand") for each in player.hand.known if self.engine.in_hand(each).combos]
        combos += unknown
        if hope:
            return combos
        combos += [each // COMBO_UNIT for each in self.gains.sure_boosts(self.position, leader)]
        lost = player.hand.gone + (
            self.gain(player.opponent).discards if name == self.position.turn_player else 0
        )
        return [each for each in sorted(combos, reverse=True)[lost:] if each]

    def drawn(self, name: str) -> list[int]:
        """The best combos that a player could take from a listed deck."""
        if not (hope := self.hopes.get(name)):
            return []
        combos = [self.combo(each, "hand") for each in hope.drawn if self.engine.in_hand(each).combos]
        return sorted(combos, reverse=True)[: hope.most.taken]

    def combo(self, piece: Piece, area: str) -> int:
        if piece.kind != "battle":
            return 0
        amount = self._hoped_combo(piece) if piece.owner in self.hopes else self.gains.sure_combo(piece, area)
        return self.units(amount, piece.owner)

    def _hoped_combo(self, piece: Piece) -> int:
        if piece.card.combo is None:
            raise lacking(piece, "combo").missing()
        return piece.card.combo + (
            _sum(self.hoped[piece.serial], "combo") if piece.serial in self.hoped else 0
        )

    def _own(self, side: Piece, to_attack: bool) -> Modifiers:
        sure = () if side.owner in self.hopes else self.gains.sure_changes(side, to_attack)
        return self.lasting.get(side.serial, ()) + sure

    def _counts(self, piece: Piece, modifier: Modifier) -> bool:
        """`SideGains` weighs the others. A card that can come back may be rid of any harm."""
        is_ban = modifier.kind == "cannot" and modifier.last != FOR_THE_BATTLE
        if is_ban or (modifier.kind == "power" and int(modifier.value) < 0):
            return not (piece.owner in self.hopes and self.gains.reach.can_be_played_again(piece))
        return modifier.kind in ("power", "gain")


def _add(changes: _Changes, serial: int, modifier: Modifier) -> None:
    changes[serial] = (*changes.get(serial, ()), modifier)


def _sum(modifiers: Modifiers, kind: str) -> int:
    return sum([int(each.value) for each in modifiers if each.kind == kind])
