"""Cards going from one area to another: what can stop them, and the events that follow."""

from collections.abc import Sequence

from referee.core.engine.ledger import FoulPlay
from referee.core.errors import Missing
from referee.core.names import listed, plural
from referee.games.fusion_world import rules
from referee.games.fusion_world.engine import areas, bans, events, permanents, record, unread
from referee.games.fusion_world.engine.conditions import failing, mismatch, wrong_turn
from referee.games.fusion_world.engine.doubts import passes
from referee.games.fusion_world.engine.figures import FOR_THE_BATTLE
from referee.games.fusion_world.engine.pieces import Piece, Unseen
from referee.games.fusion_world.engine.position import Player, Position, Table
from referee.games.fusion_world.engine.tasks import BY_RULE, Cause, Context, Event, Rescue, Transfer
from referee.games.fusion_world.schema.terms import EXAMPLE_CARD, PLACES

DECK_ENDS = ("deck-top", "deck-bottom")


def move(
    table: Table,
    cards: Sequence[Piece],
    place: str,
    cause: Cause = BY_RULE,
    rested: bool = False,
    ko: bool = False,
) -> None:
    """Move cards at once, with nothing to stop them. One that enters the Battle Area is played."""
    position = table.position
    before = [(position.status(piece), position.area(piece)) for piece in cards]
    happened, used = [], position.used
    for status, origin in before:
        piece = status.piece
        if origin == "battle" and place != "combo":
            unread.ask_about(position, piece, "battle", ("leaving",))
        areas.take_out(table, piece, origin)
        if place in DECK_ENDS and not piece.known and origin != "deck":
            position.players[piece.owner].shuffled = None
        happened.append(Event("moved", piece.owner, status, origin, place, cause))
    for piece in reversed(cards) if place == "deck-top" else cards:
        areas.put_in(table, piece, place, rested)
    for status, _ in before if place == "combo" else ():
        # Combo power that a card was given is of use only here, so it alone outlasts the move.
        if gained := [
            each for each in status.modifiers if each.kind == "combo" and each.last != FOR_THE_BATTLE
        ]:
            position.modify(status.piece, *gained)
    if ko:
        happened += [event._replace(kind="ko") for event in happened]
    if place in ("battle", "combo"):
        happened += _arrivals(table, happened, place)
    events.happen(table, happened, [status.piece for status, origin in before if origin == "battle"], used)


def _arrivals(table: Table, moved: list[Event], place: str) -> list[Event]:
    position, found = table.position, []
    pieces = [event.card.piece for event in moved if event.card]
    for piece in pieces:
        table.ledger.exercise(piece.card)
        unread.ask_about(position, piece, place)
    if place == "battle":
        for piece in pieces:
            _replace_field(table, piece)
        # Skills judge a card as it stands in the Battle Area (Q353).
        permanents.apply(table)
    for piece, event in zip(pieces, moved, strict=True):
        if place == "battle" and (
            ban := permanents.ban_on_playing(position, piece, place, "be-played-active")
        ):
            position.rested |= {piece}
            record.note(table, f"{piece} is played in Rest Mode, because of {ban.source}")
        for kind in ("on-play",) if place == "battle" else ("combo", "you-combo"):
            found.append(event._replace(kind=kind, card=position.status(piece)))
    return found


def _replace_field(table: Table, piece: Piece) -> None:
    if "field" in piece.card.keywords and table.position.is_in_play(piece):
        for old in table.position.players[piece.owner].battle:
            if old is not piece and "field" in old.card.keywords:
                record.note(table, f"{old} makes way for the new Field, and goes to the Drop")
                move(table, [old], "drop")


def draw(table: Table, player: Player, count: int, cause: Cause = BY_RULE) -> int:
    cards = areas.top_cards(table, player, "deck", count)
    move(table, cards, "hand", cause)
    held = player.hand.size
    record.note(
        table, f"draws {plural(len(cards), 'card')}" + ("" if held is None else f", and holds {held}")
    )
    return len(cards)


def begin(table: Table, transfer: Transfer) -> None:
    """Put a transfer on the stack, without the cards that cannot go."""
    cards = tuple(piece for piece in transfer.cards if _can_go(table, transfer, piece))
    table.position.push(transfer._replace(cards=cards, ordered=min(transfer.ordered, len(cards))))


def _can_go(table: Table, transfer: Transfer, piece: Piece) -> bool:
    position, cause = table.position, transfer.cause
    area, place = position.area(piece), transfer.places[0]
    if area in ("leader", "") or (transfer.ko and area != "battle"):
        record.skip(table, f"removing {piece}", "it is not in the Battle Area", rules.AREAS)
        return False
    if place in ("battle", "combo") and (reason := _cannot_enter(table, transfer, piece, area)):
        record.skip(table, f"moving {piece} to {PLACES[place]}", reason)
        return False
    if area != "battle":
        return True
    hostile = cause.kind == "skill" and cause.source is not None and cause.source.owner != piece.owner
    shields = ["be-removed-by-opponent"] if hostile else []
    if transfer.ko:
        shields += ["be-ko", "be-ko-by-opponent"] if hostile else ["be-ko"]
        shields += ["be-ko-in-battle"] if cause.kind == "battle" else []
    if shield := bans.protecting(position, piece, cause, *shields):
        record.skip(table, f"{'the KO of' if transfer.ko else 'removing'} {piece}", f"{shield} prevents it")
    return not shield


def _cannot_enter(table: Table, transfer: Transfer, piece: Piece, area: str) -> str:
    position, place = table.position, transfer.places[0]
    if not piece.known:
        message = f"say which card {transfer.cause.source} puts in {PLACES[place]}"
        raise Missing((*table.at, "choose"), message, "card", example=[EXAMPLE_CARD])
    if area == place:
        return "it is there already"
    if place == "combo":
        return "" if position.battle and piece.kind == "battle" else "only a Battle Card, in a battle"
    if not piece.stays:
        raise FoulPlay(rules.AREAS, transfer.player, f"{piece} cannot be placed in the Battle Area")
    ban = permanents.ban_on_playing(position, piece, area, "be-played")
    return f"{ban.source} forbids it" if ban else ""


def waits_for(transfer: Transfer) -> tuple[str, str] | None:
    """The decision that a transfer needs next, and whose it is. A deck's owner orders it (Q251)."""
    if transfer.screened < len(transfer.cards) or not transfer.cards:
        return None
    if len(transfer.places) > 1:
        return "place", transfer.player
    if transfer.places[0] in DECK_ENDS and not transfer.shuffled and (loose := to_arrange(transfer)):
        return "arrange", loose[0].owner
    return None


def to_arrange(transfer: Transfer) -> list[Piece]:
    """One player's cards whose order is still open, and could matter."""
    loose = transfer.cards[transfer.ordered :]
    for owner in dict.fromkeys(piece.owner for piece in loose):
        if sum(piece.owner == owner for piece in transfer.cards) > 1:
            return [piece for piece in loose if piece.owner == owner]
    return []


def arrange(table: Table, transfer: Transfer, piece: Piece) -> Transfer:
    """Make a card the next from the top."""
    loose = to_arrange(transfer)
    stands_for = piece if piece in loose else next((each for each in loose if not each.known), None)
    if stands_for is None or (piece.known and stands_for is not piece and not table.position.is_new(piece)):
        raise FoulPlay(rules.CHOICE, loose[0].owner, f"{piece} is not among the cards to put in order")
    if isinstance(stands_for, Unseen) and piece.known:
        areas.identify(table, piece, stands_for.area, rules.CHOICE, stands_for.from_bottom)
    done, rest = transfer.cards[: transfer.ordered], transfer.cards[transfer.ordered :]
    cards = (*done, piece if piece.known else stands_for, *(each for each in rest if each is not stands_for))
    return transfer._replace(cards=cards, ordered=transfer.ordered + 1)


def screen(table: Table, transfer: Transfer) -> None:
    """Offer the next card that could be kept in play its rescue."""
    position, screened = table.position, transfer.screened
    for piece in transfer.cards[screened:]:
        screened += 1
        if position.area(piece) == "battle" and (skills := _rescuers(position, transfer, piece)):
            position.push(Rescue(piece, skills), transfer._replace(screened=screened))
            return
    position.push(transfer._replace(screened=screened))


def _rescuers(position: Position, transfer: Transfer, piece: Piece) -> tuple[tuple[Piece, int], ...]:
    event = Event(
        "leaving", piece.owner, position.status(piece), "battle", transfer.places[0], transfer.cause
    )
    return tuple(
        (holder, number)
        for holder in position.in_play
        for number, skill in holder.skills("leaving")
        if (skill.pay or skill.energy)
        and not (skill.unread or wrong_turn(position, skill, holder) or (holder, number) in position.used)
        and passes(mismatch(position, skill, event, holder))
        and passes(failing(position, skill.conditions, Context(holder)))
    )


def spare(transfer: Transfer, piece: Piece) -> Transfer:
    """The transfer without a card that has been rescued."""
    cards = tuple(each for each in transfer.cards if each is not piece)
    return transfer._replace(
        cards=cards, screened=transfer.screened - 1, ordered=min(transfer.ordered, len(cards))
    )


def finish(table: Table, transfer: Transfer) -> list[Piece]:
    """Move the cards, once nothing is left to decide. Returns those that went."""
    position, place = table.position, transfer.places[0]
    cards = [piece for piece in transfer.cards if position.area(piece) == "battle" or not transfer.ko]
    if not cards:
        return []
    _describe(table, transfer, cards)
    move(table, cards, place, transfer.cause, transfer.rested, transfer.ko)
    for piece in cards if transfer.modifiers else ():
        position.modify(piece, *transfer.modifiers)
    for player in position.players.values() if place in DECK_ENDS else ():
        own = [piece for piece in transfer.cards[transfer.ordered :] if piece.owner == player.name]
        if len(transfer.places) > 1 and any(piece.owner == player.name for piece in cards):
            areas.lose_order(player, player.deck.known)
        elif len({piece.key for piece in own}) > 1:
            areas.lose_order(player, own)
    return cards


def _describe(table: Table, transfer: Transfer, cards: list[Piece]) -> None:
    where = listed((PLACES[place] for place in transfer.places), "or")
    where += ", in Rest Mode" if transfer.rested else ""
    unseen = [piece for piece in cards if not piece.known]
    for piece in cards:
        if transfer.ko:
            record.note(table, f"{piece.full_name} is KO'd")
        elif piece.known:
            record.note(table, f"{piece.full_name} goes from {PLACES[table.position.area(piece)]} to {where}")
    if unseen:
        some = "a card goes" if len(unseen) == 1 else f"{len(unseen)} cards go"
        record.note(table, f"{some} from {PLACES[table.position.area(unseen[0])]} to {where}")
