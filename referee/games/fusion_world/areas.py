"""Cards going from one area to another."""

from referee.core import limits
from referee.core.errors import BoardError
from referee.core.names import plural
from referee.games.fusion_world import figures, rules, unread
from referee.games.fusion_world.conditions import fits, misfit, seats
from referee.games.fusion_world.schema.conditions import WATCHED
from referee.games.fusion_world.schema.filters import Filter
from referee.games.fusion_world.state import Piece, Seat, State, Trigger


def raise_event(state: State, source: Piece, event: str, origin: str = "") -> None:
    """Queue the skills that a card's event triggers: its own, and those that watch for it."""
    for holder in dict.fromkeys([source, *state.in_play]) if event in WATCHED else [source]:
        for number, skill in enumerate(holder.side.skills):
            if event in skill.when and (
                _watches(state, holder, skill.of, source) if skill.of else holder is source
            ):
                state.pending.append(Trigger(holder, number, skill, event, origin))


def _watches(state: State, holder: Piece, wanted: Filter, piece: Piece) -> bool:
    placed = piece.owner in seats(wanted.whose, holder.owner) and piece.kind in (wanted.kind or ["battle"])
    return placed and fits(misfit(state, piece, wanted, holder))


def move(state: State, piece: Piece, place: str, rested: bool = False) -> None:
    """Put a card in one of its owner's areas. One that enters the Battle Area is played."""
    seat = piece.owner
    if piece.area == "battle" and place != "combo":
        unread.ask_about(state, piece, "battle", ("leaving",))
    _leave(state, piece)
    piece.area = place.partition("-")[0]
    if place == "life":
        seat.life = None if seat.life is None else seat.life + 1
    elif place == "energy":
        if seat.energy is not None:
            color = piece.card.color or seat.color("the color of the new energy")
            (seat.rested_energy if rested else seat.energy)[color] += 1
    elif (area := seat.areas[piece.area]).tracked:
        if len(area.cards) >= limits.CARDS_IN_PILE:
            raise BoardError(state.at, limits.TOO_MANY_CARDS)
        area.cards.insert(0 if place == "deck-top" else len(area.cards), piece)
    if place == "battle":
        piece.rested = rested
        _replace_field(state, piece)
        raise_event(state, piece, "on-play")


def _leave(state: State, piece: Piece) -> None:
    area = piece.owner.areas.get(piece.area)
    if area and piece in area.cards:
        area.cards.remove(piece)
    if piece.area == "battle":
        piece.owner.departed.add(piece.key)
    if area and area.owed and not area.size:
        area.cards, area.owed = [], 0
    if state.battle and state.battling(piece):
        state.battle.left = state.battle.left or piece.full_name
    piece.reset()


def _replace_field(state: State, piece: Piece) -> None:
    if "field" in piece.card.keywords:
        for old in piece.owner.in_play:
            if old is not piece and "field" in old.card.keywords:
                move(state, old, "drop")
                state.step.note(f"{old} makes way for the new Field, and goes to the Drop")


def take(state: State, seat: Seat, stock: str, count: int, place: str, rested: bool = False) -> int:
    """Move unseen cards out of the life, deck or energy. Returns how many there were to move."""
    for moved in range(count):
        piece = _take_one(state, seat, stock)
        if piece is None:
            return moved
        move(state, piece, place, rested)
    return count


def _take_one(state: State, seat: Seat, stock: str) -> Piece | None:
    if stock == "deck":
        deck = seat.areas["deck"]
        if deck.tracked:
            return deck.cards[0] if deck.cards else None
        state.unchecked(rules.DECK_OUT, seat, "deck")
    elif stock == "life":
        if seat.life == 0:
            return None
        if seat.life is None:
            state.unchecked(rules.LIFE_OUT, seat, "life")
        else:
            seat.life -= 1
    elif seat.energy is None:
        state.unchecked(rules.SKILL_COST, seat, "energy")
    else:
        # Giving up rested energy is never worse than giving up Active energy.
        energy = seat.rested_energy if seat.rested_energy.total() else seat.energy
        if not energy.total():
            return None
        energy[max(sorted(energy), key=energy.__getitem__)] -= 1
    return Piece(seat, stock)


def draw(state: State, seat: Seat, count: int) -> None:
    drawn = take(state, seat, "deck", count, "hand")
    hand = seat.areas["hand"]
    state.step.note(f"draws {plural(drawn, 'card')}" + (f", and holds {hand.size}" if hand.tracked else ""))


def life_change(seat: Seat, before: int | None) -> str:
    return "" if before is None or before == seat.life else f" (life {before} → {seat.life})"


def knock_out(state: State, piece: Piece, *bans: str) -> bool:
    """KO a card, unless a skill forbids any KO or one of `bans`."""
    if shield := figures.forbidden(state, piece, "be-ko", *bans):
        state.step.skip(f"the KO of {piece}", f"{shield} prevents it", rule=rules.SKILL)
        return False
    state.step.note(f"{piece.full_name} is KO'd")
    move(state, piece, "drop")
    raise_event(state, piece, "ko")
    return True


def ready(state: State, piece: Piece, *bans: str) -> bool:
    """Switch a card to Active Mode, unless a skill forbids it. Returns whether it changed."""
    if not piece.rested:
        return False
    if lock := figures.forbidden(state, piece, "ready", *bans):
        state.step.skip(f"readying {piece}", f"{lock} keeps it in Rest Mode", rule=rules.SKILL)
        return False
    piece.rested = False
    return True
