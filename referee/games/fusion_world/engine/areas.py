"""Taking a card out of an area, and putting it in another. `transfers` has the rules for when."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

from referee.core import limits
from referee.core.errors import BoardError
from referee.core.rules import Rule
from referee.games.fusion_world import rules
from referee.games.fusion_world.engine import record
from referee.games.fusion_world.engine.doubts import lacking, untracked
from referee.games.fusion_world.engine.pieces import Piece, Unseen
from referee.games.fusion_world.engine.position import PILES, Player, Position, Table


def leader_of(player: Player, what: str) -> Piece:
    if player.leader is None:
        raise untracked(player.name, "leader", what).missing()
    return player.leader


def color_of(player: Player, what: str) -> str:
    """The Leader's color, which is that of the markers and of every card in the deck."""
    leader = leader_of(player, what)
    if player.has_every_color:
        return leader.card.color or "red"  # No rule tells this player's colors apart.
    if leader.card.color is None:
        raise lacking(leader, "color").missing()
    return leader.card.color


def could_hold(player: Player, area: str, piece: Piece) -> bool:
    """Whether one of an area's unknown cards could be this one."""
    if area == "energy":
        total = player.total_energy
        return total is None or total > len(player.energy_cards)
    if area == "deck" and player.shuffled is not None and piece.known:
        return None in player.deck.cards and any(each.key == piece.key for each in player.shuffled)
    return area in PILES and player.pile(area).has_unknown


def identify(table: Table, piece: Piece, area: str, rule: Rule, from_bottom: bool = False) -> None:
    """Let a card that is new to the position take the place of the unknown card that it turns out to be."""
    position, player = table.position, table.position.players[piece.owner]
    position.index = position.index.with_cards([piece])
    record.unchecked(table, rule, player.name, "energy_cards" if area == "energy" else area)
    if area == "energy":
        player.energy_cards += (piece,)
    elif area == "battle":
        player.battle = in_order((*player.battle, piece))
    else:
        pile = player.pile(area)
        cards = list(pile.cards[::-1] if from_bottom else pile.cards)
        if None in cards:
            cards[cards.index(None)] = piece
        else:
            cards.insert(0 if from_bottom else len(cards), piece)
        setattr(player, area, pile._replace(cards=tuple(cards[::-1] if from_bottom else cards)))
    if area == "deck" and player.shuffled:
        twin = next(each for each in player.shuffled if each.key == piece.key)
        player.shuffled = tuple(each for each in player.shuffled if each is not twin)


def was_dropped(player: Player, piece: Piece, energy: tuple[Piece, ...]) -> None:
    """The unknown card that has just gone from energy to the Drop was this one of the known `energy`."""
    rest = tuple(each for each in dict.fromkeys(energy + player.energy_cards) if each is not piece)
    fits = player.total_energy is None or len(rest) <= player.total_energy
    player.energy_cards = rest if fits else ()
    player.drop = player.drop.without(None).at_bottom(piece)


def label(position: Position, piece: Piece, id: str) -> Piece:
    """Give a card in the hand an id. Returns the piece that takes its place."""
    named = Piece(piece.owner, piece.key, piece.card, piece.serial, id, piece.inline)

    def swapped(cards: Iterable[Any]) -> tuple[Any, ...]:
        return tuple(named if each is piece else each for each in cards)

    player, index = position.players[piece.owner], position.index
    player.hand = player.hand._replace(cards=swapped(player.hand.cards))
    position.index = index._replace(out_of_play=swapped(index.out_of_play), unread=swapped(index.unread))
    position.modifiers = dict(zip(swapped(position.modifiers), position.modifiers.values(), strict=True))
    position.standing = dict(zip(swapped(position.standing), position.standing.values(), strict=True))
    return named


def in_order(cards: Iterable[Piece]) -> tuple[Piece, ...]:
    return tuple(sorted(cards, key=lambda piece: (piece.key, piece.id or "")))


def take_out(table: Table, piece: Piece, area: str) -> None:
    """A card that leaves an area forgets what happened to it there."""
    position, player = table.position, table.position.players[piece.owner]
    if area in PILES:
        _take_from_pile(player, piece, area)
    elif area == "energy":
        _take_energy(table, player, piece)
    elif area == "life":
        player.life = player.life and player.life - 1
    elif area == "combo":
        player.combo = tuple(each for each in player.combo if each is not piece)
    elif area == "battle":
        player.battle = tuple(each for each in player.battle if each is not piece)
        if not player.battle_given:
            player.departed |= {piece.key}
        if position.battle and position.foe(piece) and not position.battle.left:
            position.battle = position.battle._replace(left=piece)
    if piece.known:
        _forget(position, piece)


def _take_from_pile(player: Player, piece: Piece, area: str) -> None:
    pile = player.pile(area)
    if not isinstance(piece, Unseen):
        pile = pile.without(piece)
    elif piece.any_card:
        pile = pile.without_any()
    elif piece.from_bottom:
        upside_down = pile._replace(cards=pile.cards[::-1]).without(None)
        pile = upside_down._replace(cards=upside_down.cards[::-1])
    else:
        pile = pile.without(None)
    setattr(player, area, pile)


def _take_energy(table: Table, player: Player, piece: Piece) -> None:
    player.energy_cards = tuple(each for each in player.energy_cards if each is not piece)
    if player.energy is None:
        record.unchecked(table, rules.SKILL_COST, player.name, "energy")
        return
    # Giving up rested energy is never worse than giving up Active energy.
    color: str | None = piece.card.color
    if not color or not (player.rested_energy[color] or player.energy[color]):
        energy = player.rested_energy or player.energy
        color = min(energy, key=lambda each: (-energy[each], each))
    if player.rested_energy[color]:
        player.rested_energy = player.rested_energy - Counter([color])
    else:
        player.energy = player.energy - Counter([color])
    if len(player.energy_cards) > (player.total_energy or 0):
        player.energy_cards = ()  # One of them went, and nobody said which.


def _forget(position: Position, piece: Piece) -> None:
    if piece in position.rested:
        position.rested -= {piece}
    if piece in position.modifiers:
        position.modifiers = {key: value for key, value in position.modifiers.items() if key is not piece}
    if piece in position.markers_paid:
        position.markers_paid = {key: n for key, n in position.markers_paid.items() if key is not piece}
    if position.used or position.spent_bans:
        position.triggers = tuple(
            each
            for each in position.triggers
            if not (each.skill and each.source is piece and (piece, each.number) in position.used)
        )
        position.used = frozenset(each for each in position.used if each[0] is not piece)
        position.spent_bans = frozenset(each for each in position.spent_bans if each[0] is not piece)
    if position.delayed:
        delayed = []
        for moment, task in position.delayed:
            chosen = tuple(each for each in task.context.chosen if each.piece is not piece)
            delayed.append((moment, task._replace(context=task.context._replace(chosen=chosen))))
        position.delayed = tuple(delayed)


def put_in(table: Table, piece: Piece, place: str, rested: bool = False) -> None:
    position, player = table.position, table.position.players[piece.owner]
    if place == "battle":
        player.battle = in_order((*player.battle, piece))
        if rested:
            position.rested |= {piece}
    elif place == "combo":
        player.combo += (piece,)
    elif place == "life":
        player.life = None if player.life is None else player.life + 1
    elif place == "energy":
        _put_in_energy(player, piece, rested)
    else:
        _put_in_pile(table, player, piece if piece.known else None, place)


def _put_in_energy(player: Player, piece: Piece, rested: bool) -> None:
    if piece.known:
        player.energy_cards += (piece,)
    if player.energy is not None:
        added = Counter[str]([piece.card.color or color_of(player, "the color of the new energy")])
        if rested:
            player.rested_energy = player.rested_energy + added
        else:
            player.energy = player.energy + added


def _put_in_pile(table: Table, player: Player, card: Piece | None, place: str) -> None:
    area = place.partition("-")[0]
    pile = player.pile(area)
    if len(pile.cards) >= limits.CARDS_IN_PILE:
        raise BoardError(table.at, limits.TOO_MANY_CARDS)
    if place == "deck-top":
        player.deck = pile.on_top(card)
    elif pile.counted or (card and area != "deck"):
        setattr(player, area, pile.at_bottom(card))


def lose_order(player: Player, cards: Iterable[Piece]) -> None:
    """These cards stay in the deck, but which of them lies where is no longer known."""
    if len({each and each.key for each in player.deck.cards}) == 1 and player.deck.counted:
        return
    mixed = [each for each in cards if each.known and each in player.deck.cards]
    if player.shuffled is not None:
        player.shuffled += tuple(mixed)
    places = tuple(None if each in mixed else each for each in player.deck.cards)
    player.deck = player.deck._replace(cards=places)


def top_cards(table: Table, player: Player, stock: str, count: int) -> list[Piece]:
    """The next cards of the deck, life or energy, as many of `count` as there are."""
    if stock == "deck":
        if not player.deck.counted:
            record.unchecked(table, rules.DECK_OUT, player.name, "deck")
        cards = player.deck.cards[:count]
        if not player.deck.counted:
            cards += (None,) * (count - len(cards))
        return [each or Unseen(player.name, stock) for each in cards]
    there = player.life if stock == "life" else player.total_energy
    if stock == "life" and there is None:
        record.unchecked(table, rules.LIFE_OUT, player.name, "life")
    if stock == "energy" and there is not None and there <= count:
        unnamed = [Unseen(player.name, stock) for _ in range(there - len(player.energy_cards))]
        return [*player.energy_cards, *unnamed]
    return [Unseen(player.name, stock) for _ in range(count if there is None else min(count, there))]
