"""What a skill took with no choice need not be among a move's picks, but it may be."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import takewhile

from referee.core.engine.ledger import FoulPlay
from referee.core.errors import Missing
from referee.core.names import fold
from referee.games.fusion_world import rules
from referee.games.fusion_world.engine import actions, areas, order, permanents, record, transfers
from referee.games.fusion_world.engine.filters import players, tested, unknown_cards
from referee.games.fusion_world.engine.moves import Move, Pick, Play
from referee.games.fusion_world.engine.pieces import Piece, Unseen
from referee.games.fusion_world.engine.position import Position, Table
from referee.games.fusion_world.engine.tasks import Context, Event
from referee.games.fusion_world.schema.effects import Effect
from referee.games.fusion_world.script.picks import Picks, effects_to_come
from referee.games.fusion_world.script.references import named, new_card


def pass_over(
    table: Table, picks: Picks, events: Sequence[Event], energy: Mapping[str, tuple[Piece, ...]]
) -> None:
    """Take the picks that name what these events took. `energy` has the known energy cards before them."""
    for event in events:
        _note(picks, event)
    _pass_words(table.position, picks)
    known = dict(energy)
    for event in events:
        if event.kind == "moved" and event.card and event.origin == "energy":
            piece, cards = event.card.piece, known[event.player]
            if not piece.known and event.place == "drop":
                piece = _name_energy(table, picks, cards) or piece
            known[event.player] = tuple(each for each in cards if each is not piece)
            _pass_words(table.position, picks)


def name_revealed(table: Table, picks: Picks, move: Move, source: Piece) -> None:
    """If this move has `source` reveal the unknown top card of a deck, the next pick may say which it is."""
    if not any(effect.do == "reveal" for skill in source.face.skills for effect in skill.effects):
        return
    trial = table.copy()
    with suppress(FoulPlay, Missing):
        order.advance(trial, move)
    events = trial.position.history[len(table.position.history) :]
    for event in takewhile(lambda each: each.origin != "deck", events):
        card = event.card.piece if event.kind == "unpicked" and event.card else None
        if isinstance(card, Unseen) and card.area == "deck":
            _identify_moved(table, move)
            piece = new_card(table, card.owner, picks.next, picks.here, bool)
            possible = piece and areas.could_hold(table.position.players[card.owner], "deck", piece)
            if piece and possible and not _is_for_a_choice(trial, picks, piece, source):
                areas.identify(table, piece, "deck", rules.CHOICE)
                permanents.apply(table)
                picks.advance()
            return


def _identify_moved(table: Table, move: Move) -> None:
    """Only one card can be new to a position, so the move's own takes its place first."""
    if isinstance(move, Play):
        actions.identify_held(table, move.card)
    elif isinstance(move, Pick) and move.card.known and table.position.is_new(move.card):
        areas.identify(table, move.card, move.area, rules.CHOICE)


def _note(picks: Picks, event: Event) -> None:
    if event.kind == "unpicked" and event.card:
        picks.unpicked += (event.card.piece,)
    elif event.kind == "marker-removed" and not event.doubt:
        picks.drawn_on += ("marker",)
    elif event.place in transfers.DECK_ENDS:
        picks.unpicked += (event.place.removeprefix("deck-"),)
    own = event.cause.kind == "skill" and event.cause.source and event.cause.source.owner == event.player
    if own and event.kind in ("moved", "readied"):
        picks.drawn_on += (event.origin,)


def _pass_words(position: Position, picks: Picks) -> None:
    while picks.left and (word := fold(picks.next)) in ("life", "energy", "deck", "marker"):
        if picks.drawn_on.count(word) <= sum(fold(each) == word for each in picks.words[: picks.taken]):
            return
        if word == "marker" and (due := order.decision(position)) and due.kind == "pay":
            return
        if any(_asks_for(effect, word) for effect in effects_to_come(position)):
            return
        picks.advance()


def _asks_for(effect: Effect, stock: str) -> bool:
    if effect.choose:
        return stock == "energy" and any(branch.area == stock for branch in effect.choose.branches)
    return effect.optional and (effect.stock or "energy") == stock


def _name_energy(table: Table, picks: Picks, cards: tuple[Piece, ...]) -> Piece | None:
    """An unnamed energy card has gone to the Drop. If the next pick is one of `cards`, it was that one."""
    found = named(table, picks.next, cards, cards[0].owner) if picks.left and cards else []
    if not found or _is_for_a_choice(table, picks, found[0], found[0]):
        return None
    areas.was_dropped(table.position.players[found[0].owner], found[0], cards)
    record.note(table, f"that energy is {found[0]}")
    permanents.apply(table)
    picks.advance()
    return found[0]


def _is_for_a_choice(table: Table, picks: Picks, piece: Piece, source: Piece) -> bool:
    """Whether the choices to come have room for all the picks, and could reach a twin of this card."""
    position = table.position
    choices = [effect.choose for effect in effects_to_come(position) if effect.choose]
    known = [card.key for each in choices for card in tested(position, each, Context(source))]
    hidden = any(
        unknown_cards(player, branch) != 0 or (branch.area == "battle" and not player.battle_given)
        for each in choices
        for branch in each.branches
        for player in players(position, branch.whose, source.owner)
    )
    return picks.left <= sum(each.up_to + each.count for each in choices) and (hidden or piece.key in known)
