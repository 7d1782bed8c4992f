"""A board's `[players]` as the first position, with Phase 1's verdict on it."""

from collections.abc import Iterable
from dataclasses import replace

from referee.core import limits
from referee.core.engine.ledger import Ledger
from referee.core.engine.piles import Pile
from referee.core.errors import BoardError, Key
from referee.core.files.library import Library
from referee.core.names import fold, quoted
from referee.core.rules import Readings
from referee.games.karacterz import rules
from referee.games.karacterz.engine import rounds
from referee.games.karacterz.engine.fighters import building, choices
from referee.games.karacterz.engine.fighters.build import Build
from referee.games.karacterz.engine.moves import Aim
from referee.games.karacterz.engine.piles.cards import Item, card_of, missing_figures
from referee.games.karacterz.engine.piles.hands import UNTRACKED
from referee.games.karacterz.engine.position import Player, Position, Table
from referee.games.karacterz.schema.board import Board, BoardPlayer, Copy, Equipped
from referee.games.karacterz.schema.cards import Card
from referee.games.karacterz.schema.keywords import UNNAMED
from referee.games.karacterz.script.names import name_of
from referee.games.karacterz.script.resuming import resume

Placed = tuple[Item, Equipped, Item | None]
"""An equipped card, its entry on the board, and the card that carries it."""


def start(board: Board, cards: Library[Card], readings: Readings, ledger: Ledger) -> Table:
    players = {name: _player(cards, name, entry) for name, entry in board.players.items()}
    position = Position(
        players,
        tuple([name for name, player in players.items() if not player.dropped_out]),
        board.round,
        round_assumed="round" not in board.model_fields_set,
        round_over=board.round_over,
        built=board.phase == 2,
        ended=board.game_over,
    )
    if position.round_assumed and readings.peek(rules.ROUND_NOT_GIVEN) == "even":
        position.round = 2
    for player in players.values():
        hides_shield = any(
            item.card.hideable and item.card.kind == "shield"
            for item in player.build.equipped + player.build.wild
        )
        if hides_shield and readings[rules.REVEALED_SHIELD_COUNTS] == "yes":
            player.build = replace(player.build, wild_shield_counts=True)
    table = Table(position, cards, readings, ledger)
    _judge(table, board)
    resume(table, board)
    for player in players.values():
        if not (player.hand.counted or player.acted or position.round_over) and player.hand_at_most is None:
            player.hand_at_most = rounds.most_drawn(position, player)
    if not ledger.fouls:
        rounds.settle(position)
    if ledger.fouls or not board.turn:
        for player in players.values():
            building.show_totals(table, player)
    return table


def _judge(table: Table, board: Board) -> None:
    players = table.position.players.values()
    for player in players:
        building.judge_limits(table, player)
        for item in player.build.equipped + player.build.wild:
            table.ledger.exercise(item.printed)
    for player in players if not table.ledger.fouls else ():
        choices.require_chosen_bonuses(player.build)
    for player in players:
        building.judge_build(table, player, board.players[player.name].drew_from)


def _player(cards: Library[Card], name: str, entry: BoardPlayer) -> Player:
    at = ("players", name)
    equipped: list[Placed] = []
    wild: list[Placed] = []
    _equip(cards, entry.equipped or [], (*at, "equipped"), None, equipped)
    _equip(cards, entry.hidden or [], (*at, "hidden"), None, wild)
    carriers = {item: carrier for item, _, carrier in equipped + wild if carrier}
    items = (tuple([each[0] for each in equipped]), tuple([each[0] for each in wild]))
    player = Player(
        name,
        Build(*items, entry.revealed, carriers, {}, entry.bonuses or {}),
        _hand(cards, entry, at),
        _pile(cards, entry.deck, (*at, "deck")),
        _discard(cards, entry, at),
        entry.damage,
        entry.dropped_out,
        entry.hand_at_most,
        entry.shuffled,
        acted=entry.acted,
        early_half=entry.early_half,
        recycled=entry.recycled,
    )
    for item, given, _ in equipped + wild:
        if (given.choose and not item.option) or given.weapon:
            choices.choose(player, item, Aim(item.named, given.choose, given.weapon, item.at))
    _refuse_twin_ids(player)
    return player


def _equip(
    cards: Library[Card], pile: list[Equipped], at: Key, carrier: Item | None, into: list[Placed]
) -> None:
    for index, entry in enumerate(pile):
        name, here = name_of(entry), (*at, index)
        card, attached = card_of(cards, name, here), entry.attached
        for _ in range(entry.copies):
            item = Item(card, name, here)
            if entry.choose and card.options and not card.is_combat:
                item = item.with_option(entry.choose, here)
            if item.card.unknown and not card.is_combat:
                raise missing_figures(item, here)
            into.append((item, entry, carrier))
            if len(into) > limits.CARDS_IN_PILE:
                raise BoardError(here, limits.TOO_MANY_CARDS)
            if attached:
                _equip(cards, attached, (*here, "attached"), item, into)


def _pile(cards: Library[Card], entries: Iterable[Copy] | None, at: Key) -> Pile[Item]:
    if entries is None:
        return UNTRACKED
    items: list[Item | None] = []
    for index, entry in enumerate(entries):
        if entry.card == UNNAMED and at[-1] in ("hand", "deck"):
            items += [None] * entry.copies
            continue
        name, here = name_of(entry), (*at, index)
        card = card_of(cards, name, here)
        for _ in range(entry.copies):
            items.append(Item(card, name, here))
    return Pile(tuple(items))


def _hand(cards: Library[Card], entry: BoardPlayer, at: Key) -> Pile[Item]:
    hand = _pile(cards, entry.hand, (*at, "hand"))
    if hand.counted and entry.hand_at_most is not None:
        raise BoardError((*at, "hand_at_most"), "this is for a player with no `hand`")
    if not entry.unnamed_discards:
        return hand
    if entry.unnamed_discards >= len(hand.cards):
        raise BoardError((*at, "unnamed_discards"), "this must be fewer than the cards in `hand`")
    return hand._replace(gone=entry.unnamed_discards)


def _discard(cards: Library[Card], entry: BoardPlayer, at: Key) -> Pile[Item]:
    if entry.discard is None and entry.discarded is None:
        return UNTRACKED
    whole = _pile(cards, entry.discard, (*at, "discard"))
    top = _pile(cards, entry.discarded, (*at, "discarded"))
    return Pile((whole.cards + top.cards)[::-1], whole.counted)


def _refuse_twin_ids(player: Player) -> None:
    seen = set()
    for item in (*player.build.equipped, *player.build.wild, *player.hand.cards, *player.deck.cards):
        if item and (id := item.named.id):
            if fold(id) in seen:
                raise BoardError((*item.at, "id"), f"two cards have the id {quoted(id)}")
            seen.add(fold(id))
