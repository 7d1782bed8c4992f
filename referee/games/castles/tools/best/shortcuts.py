"""Which plays a search may pass over, and which it need try in one order only.

It all rests on this: under the usual rulings, and while the enemy's cards do the enemy no harm, a player is
never worse off for a stronger side or a weaker enemy. Where that is not sure, every play is tried.
"""

from collections.abc import Hashable, Iterable, Sequence

from referee.core.errors import BoardError
from referee.games.castles import rules
from referee.games.castles.engine import field
from referee.games.castles.engine.effects import on_invoking
from referee.games.castles.engine.moves import Dismiss, Invoke, MoveUnit, Play
from referee.games.castles.engine.pieces import CASTLE, NONE, Piece
from referee.games.castles.engine.position import Player, Position, Table
from referee.games.castles.schema.cards import Power
from referee.games.castles.tools.best.arrays import Arrays

ANY_TIME = 0
"""The rank of a play that is tried in every order. The others follow, by their ranks."""

_USUAL = (
    *(rules.EXCESS_GOES_TO, rules.DEFENCE_AGAIN, rules.RETARGETING, rules.BOTH_FALL),
    *(rules.RETREAT_EQUIPMENT, rules.STEPS, rules.DEFENDER_MOVES),
)


class Shortcuts:
    def __init__(
        self, table: Table, player: str, to_come: Sequence[Piece], named: Iterable[str], is_foreseen: bool
    ) -> None:
        """The enemy will invoke the cards `to_come`. Their plays and targets speak of the cards `named`.

        `is_foreseen` is whether nothing else is written to happen in the turn.
        """
        own, layout = table.position.players[player], table.position.layout
        self._player, self._enemy_plays_on = player, bool(to_come)
        self._named = [name for name in named if name not in (CASTLE, NONE)]
        hand, mine = own.hand.known, [*own.fielded(), *own.hand.known]
        self.are_sound = (
            is_foreseen
            and all(table.readings.peek(ruling) == ruling.default for ruling in _USUAL)
            and not any(map(_has_drawback, (*own.enemy.fielded(), *to_come)))
            and not any(map(reaches_enemy_health, mine))
        )
        units = len(own.army()) + sum(card.kind not in ("equipment", "mystic") for card in hand)
        equipment = [card for card in hand if card.kind == "equipment"]
        self._units_may_crowd = layout.units is not None and units > layout.units
        self._equipment_may_crowd = (
            layout.equipment is not None and len(own.equipment) + len(equipment) >= layout.equipment
        )
        self._health_is_urgent = _may_fall_early(own) or _may_win_early(own)
        self._ranks = {card.figures: rank for rank, card in enumerate(self._late(hand), ANY_TIME + 1)}
        self._can_compare = self.are_sound and not (self._named or to_come or any(map(_has_drawback, mine)))
        self._arrays = Arrays()
        self._aims = {card.figures: _aimed(card) for card in hand}

    def _late(self, hand: list[Piece]) -> list[Piece]:
        """The cards that are invoked last, in the one order that is tried."""
        if any(power.harms and power.reach == "castle" for card in hand for power in on_invoking(card)):
            return []  # Which castle falls first then goes by the order.
        late = [card for card in hand if self._can_wait(card)]
        if any(map(_may_need_a_victim, hand)):
            late = [card for card in late if card.kind != "equipment"]
        if self._equipment_may_crowd and any(card.kind == "equipment" and card not in late for card in hand):
            return []
        # A mystic needs an empty zone, and a castle must be healed before the game is over.
        return sorted(late, key=lambda card: (card.kind == "equipment", not any(p.heal for p in card.powers)))

    def _can_wait(self, card: Piece) -> bool:
        """Whether nothing is lost by invoking it once the player's units are where they will stay."""
        if card.kind == "equipment":
            may_save = self._health_is_urgent and any(power.health for power in card.lasting)
            return not may_save and not on_invoking(card)
        return card.kind == "mystic" and all(map(self._is_late, card.powers))

    def _is_late(self, power: Power) -> bool:
        if power.magic or (power.heal and self._health_is_urgent):
            return False
        if not power.touches_cards:
            return True
        if power.reach == "target" or _is_on_enemy(power):
            return _favour(power) < 0 or (not _is_on_enemy(power) and _favour(power) > 0)
        stays_with_support = power.reach == "supports" or ((power.defence or power.heal) and self._named)
        return _favour(power) > 0 and not stays_with_support

    def rank(self, table: Table, play: Play, so_far: int) -> int | None:
        """None where the play need not be tried. `so_far` is the rank of the last one."""
        if not self.are_sound:
            return ANY_TIME
        own = table.position.players[self._player]
        if isinstance(play, MoveUnit):
            return ANY_TIME
        if isinstance(play, Dismiss):
            piece = field.matching(own, play.card)[0]
            if self._is_crowded(table, piece):
                return so_far if piece in own.equipment else ANY_TIME
            return ANY_TIME if self._is_burden(piece) else None
        rank = self._ranks.get(play.card.figures, ANY_TIME)
        return rank if play.target is None else self._rank_aimed(table, play, rank)

    def _rank_aimed(self, table: Table, play: Invoke, rank: int) -> int | None:
        own = table.position.players[self._player]
        card, is_own = play.card, play.owner == own.name
        aimed, favours = self._aims[card.figures]
        if favours not in ({1}, {-1}):
            return ANY_TIME
        if favours == {-1} and not is_own:
            return rank
        piece = field.matching(own if is_own else own.enemy, str(play.target))[0]
        if favours == {1} and is_own:
            is_support = piece is not own.champion and piece is not own.castle
            is_wasted = is_support and not (self._named or any(power.heal for power in aimed))
            return None if rank and is_wasted else rank
        # It is aimed at the wrong side. A castle would do instead, or else the card is better kept.
        does_no_more = card.kind == "mystic" and len(aimed) == len(card.powers)
        can_do_without = does_no_more or not any(power.destroy or power.void for power in aimed)
        if not can_do_without or any(power.magic or power.faction for power in aimed):
            return ANY_TIME
        if not is_own:
            return ANY_TIME if self._enemy_plays_on else None
        if piece is own.castle:
            return None
        if does_no_more:
            makes_room = self._is_crowded(table, piece) and not _is_dearer(card, piece)
        else:
            makes_room = self._equipment_may_crowd if piece in own.equipment else self._units_may_crowd
        return ANY_TIME if makes_room or self._is_burden(piece) else None

    def _is_crowded(self, table: Table, piece: Piece) -> bool:
        own, layout = table.position.players[self._player], table.position.layout
        if piece in own.equipment:
            return len(own.equipment) == layout.equipment
        return len(own.units) == layout.units and own.champion is not None  # Or else a move makes room.

    def _is_burden(self, piece: Piece) -> bool:
        return _has_drawback(piece) or any(map(piece.answers_to, self._named))

    def is_outdone(self, table: Table) -> bool:
        """Whether an earlier line is as good, once no play of `ANY_TIME` is left to make."""
        own = table.position.players[self._player]
        if not self._can_compare or table.position.winners:
            return False
        late = [card for card in own.hand.known if card.figures in self._ranks]
        worn = [card.figures for card in own.equipment] if self._equipment_may_crowd else []
        rest = (*sorted(card.figures for card in late), None, *sorted(worn))
        magic = own.magic or 0
        if not worn:  # Or else some may go on dismissing it.
            magic = min(magic, sum(card.card.number or 0 for card in late))
        try:
            return self._arrays.is_outdone(table.position, own, rest, magic)
        except BoardError:  # The fight will say what is missing.
            return False

    def can_put_off_supports(self, own: Player) -> bool:
        """Whether to hit a support that has no powers can do nothing for the castles' health."""
        return self._can_compare or (self.are_sound and not any(map(_has_drawback, own.fielded())))

    def for_castles(self, position: Position) -> Hashable:
        """Equal wherever the fight does the same to the castles, or else None."""
        if not self._can_compare:
            return None
        return tuple(
            (
                side.castle.likeness(),
                side.champion and side.champion.likeness(),
                *sorted(str(each.likeness()) for each in (*side.units, *side.equipment) if each.lasting),
            )
            for side in position.players.values()
        )


def _may_fall_early(own: Player) -> bool:
    """Whether one of the player's cards could run out of health before combat, unless that is meant."""
    hand = own.hand.known
    wounded = any(piece.left is not None and piece.left <= 0 for piece in (own.castle, *own.army()))
    mine = (power for card in (*own.fielded(), *hand) for power in card.lasting)
    theirs = (power for card in own.enemy.fielded() for power in card.lasting if _is_on_enemy(power))
    harms = ((card, power) for card in hand for power in card.powers if power.harms)
    return (
        wounded
        or any(power.health < 0 for power in (*mine, *theirs))
        or any(not _is_on_enemy(power) and not _is_best_aimed_at_enemy(card, power) for card, power in harms)
    )


def _may_win_early(own: Player) -> bool:
    """Whether the hand alone could fell the enemy's castle, and so leave no time for the later cards."""
    powers = (power for card in own.hand.known for power in card.powers)
    damage = sum(power.damage for power in powers if power.reach in ("target", "enemy-castle"))
    return own.enemy.castle.left is not None and damage >= own.enemy.castle.left


def _aimed(card: Piece) -> tuple[list[Power], set[int]]:
    """Its powers that are aimed at a card, and their favours."""
    powers = [power for power in on_invoking(card) if power.reach == "target"]
    return powers, set(map(_favour, powers))


def _is_best_aimed_at_enemy(card: Piece, power: Power) -> bool:
    return power.reach == "target" and all(
        _favour(each) < 0 for each in card.powers if each.reach == "target"
    )


def _may_need_a_victim(card: Piece) -> bool:
    """Whether it is worth invoking even at the price of one of the player's own cards."""
    removes = any(power.reach == "target" and (power.destroy or power.void) for power in card.powers)
    return removes and (card.kind != "mystic" or len(card.powers) > 1)


def reaches_enemy_health(card: Piece) -> bool:
    return any(power.health and _is_on_enemy(power) for power in card.lasting)


def _is_on_enemy(power: Power) -> bool:
    return power.reach.startswith("enemy")


def _favour(power: Power) -> int:
    """1 if it only helps the cards that it reaches, -1 if it only hurts them, and else 0."""
    amounts = (power.attack, power.defence, power.health, power.heal, -power.harms)
    return (max(amounts) > 0) - (min(amounts) < 0)


def _is_dearer(card: Piece, piece: Piece) -> bool:
    """Whether the card costs at least as much as to dismiss the piece."""
    return piece.card.number is not None and (card.card.number or 0) >= piece.card.number


def _has_drawback(piece: Piece) -> bool:
    return any(_favour(power) != (-1 if _is_on_enemy(power) else 1) for power in piece.lasting)
