"""What the cards that a position shows say about its players' decks."""

from collections import Counter

from referee.core.engine.ledger import FoulPlay
from referee.core.names import listed, plural
from referee.games.dead_world import rules
from referee.games.dead_world.engine.capacity import Fouls
from referee.games.dead_world.engine.energy import POINTS
from referee.games.dead_world.engine.pieces import Piece, kind_of
from referee.games.dead_world.engine.position import PLOTS, Position, Table
from referee.games.dead_world.schema.cards import MAIN_KINDS

_MAIN_SIZE = rules.MAIN_DECK_EACH * len(MAIN_KINDS)


def fouls(table: Table, name: str, opening: bool) -> Fouls:
    """`opening` is whether the position is the one before turn 1."""
    position = table.position
    player = position.players[name]
    if not position.setup.side_decks and (shown := _side_cards(position, name)):
        message = f"{name} has {listed(shown)} in a Quick game, where side decks need both players' consent"
        yield FoulPlay(rules.QUICK_GAME, name, message)
    if (size := player.side_deck.size or 0) > rules.SIDE_DECK_SIZE:
        yield FoulPlay(rules.SIDE_DECK, name, f"{name}'s side deck has {size} cards")
    if opening and player.hand.size not in (None, rules.OPENING_HAND_SIZE):
        yield FoulPlay(rules.OPENING_HAND, name, f"{name} starts with a hand of {player.hand.size}, not five")
    if cards := _main_cards(position, name, opening):
        yield from _main_deck(table, name, cards)
    if opening and player.deck.counted and len(cards) < _MAIN_SIZE:
        table.ledger.unchecked(rules.MAIN_DECK, "players", name, "deck", lacks="all its cards")


def after_play(table: Table, name: str) -> Fouls:
    """With no side decks, a card that nobody had named is one more of the main deck's."""
    if not table.position.setup.side_decks:
        yield from _main_deck(table, name, _main_cards(table.position, name, opening=False))


def note_unplayed(table: Table, name: str, turns: int) -> None:
    """More cards may be out than so many turns can play. A card may allow that, so it is no foul."""
    position = table.position
    if position.setup.full:
        return
    amounts = set(POINTS.values()).intersection(position.players[name].pool or ())
    kinds = Counter([kind for _, kind in _cards_out(position, name)] + ["resource"] * len(amounts))
    for kind in MAIN_KINDS:
        if kinds[kind] > turns:
            lacks = f"an earlier turn for each {kind.title()}"
            table.ledger.unchecked(rules.PLAYS, "players", name, lacks=lacks)


def _side_cards(position: Position, name: str) -> list[str]:
    """What the player shows that only a side deck can have given."""
    player = position.players[name]
    shown = ["a side deck"] if player.side_deck.size else []
    for spot in PLOTS:
        if plot := player.plot(spot):
            shown += [piece.name for piece in ([plot.piece] if plot.piece else plot.stock + plot.loot)]
    shown += [unit.name for unit in position.units.values() if unit.owner == name and unit.wild]
    if not position.player:  # In an earlier turn, an adjustment may have put them in the hand.
        shown += [piece.name for piece in player.gained]
    return list(dict.fromkeys(shown))


def _main_cards(position: Position, name: str, opening: bool) -> list[Piece | None]:
    """The cards that must have come from the main deck. With a side deck, any other may have left that."""
    player = position.players[name]
    cards = list(player.deck.cards)
    if opening or not position.setup.side_decks:
        cards += player.hand.cards
    if not position.setup.side_decks:
        cards += [*(piece for piece, _ in _cards_out(position, name)), *player.graveyard, *player.burned]
    return cards


def _cards_out(position: Position, name: str) -> list[tuple[Piece, str]]:
    """Those put on the mat, with the characters since eliminated. Each has the kind that its place shows."""
    player = position.players[name]
    units = [unit for unit in position.units.values() if unit.owner == name and not unit.wild]
    resources = [piece for piece in player.pool or () if piece not in POINTS.values()]
    resources += [piece for _, plot in player.plots() for piece in plot.materials]
    return [
        *((unit.piece, "character") for unit in units),
        *((piece, kind_of(piece, ("item", "resource"))) for unit in units for piece in unit.attached),
        *((piece, "item") for piece, _ in player.items or ()),
        *((piece, "resource") for piece in resources),
    ]


def _main_deck(table: Table, name: str, cards: list[Piece | None]) -> Fouls:
    kinds: Counter[str] = Counter()
    rares: Counter[str] = Counter()
    unsorted: list[Piece] = []
    unstarred: dict[str, list[Piece]] = {kind: [] for kind in MAIN_KINDS}
    placed = dict(_cards_out(table.position, name))
    for piece, copies in Counter(filter(None, cards)).items():
        fitting = [kind for kind in MAIN_KINDS if kind in piece.card.kinds]
        if placed.get(piece) in fitting:
            fitting = [placed[piece]]
        if not fitting:
            yield FoulPlay(rules.SIDE_ONLY, name, f"{piece.name} cannot be in {name}'s main deck")
        elif len(fitting) > 1:
            unsorted += [piece] * copies
        else:
            kinds[fitting[0]] += copies
            rares[fitting[0]] += copies if piece.card.stars else 0
            unstarred[fitting[0]] += [piece] * copies if piece.card.stars is None else []

    over = [plural(kinds[kind], kind.title()) for kind in MAIN_KINDS if kinds[kind] > rules.MAIN_DECK_EACH]
    if over or len(cards) > _MAIN_SIZE:
        has = listed(over) or plural(len(cards), "card")
        yield FoulPlay(rules.MAIN_DECK, name, f"{name}'s main deck has {has}: it holds ten of each kind")
    elif unsorted and max(kinds.values(), default=0) + len(unsorted) > rules.MAIN_DECK_EACH:
        table.ledger.unchecked(rules.MAIN_DECK, *unsorted[0].figure_key("kind"))
    for kind, limit in rules.RARE_LIMITS.items():
        maybe = [piece for piece in unsorted if piece.card.stars and kind in piece.card.kinds]
        if rares[kind] > limit:
            message = f"{name}'s main deck has {rares[kind]} Rare {kind.title()}s: the limit is {limit}"
            yield FoulPlay(rules.RARE[kind], name, message)
        elif rares[kind] + len(maybe) > limit:
            table.ledger.unchecked(rules.RARE[kind], *maybe[0].figure_key("kind"))
        elif table.position.players[name].deck.size and rares[kind] + len(unstarred[kind]) > limit:
            table.ledger.unchecked(rules.RARE[kind], *unstarred[kind][0].figure_key("stars"))
