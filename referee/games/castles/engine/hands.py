"""Hands and draws.

A grimoire is shuffled, so a card that is drawn and not named stays unseen. Only when something turns on
one card is there a `Look` at how many copies of it came up.
"""

from math import comb

from referee.core.engine.ledger import FoulPlay
from referee.core.errors import Missing
from referee.core.names import fold, plural
from referee.games.castles import rules
from referee.games.castles.engine.copies import too_many
from referee.games.castles.engine.moves import Draw, Look
from referee.games.castles.engine.pieces import Piece
from referee.games.castles.engine.position import Player, Table, Unseen, check_size


def held(player: Player, key: str) -> Piece | None:
    return player.hand.find(lambda piece: piece.key == key)


def _listed(player: Player, key: str) -> list[Piece]:
    return [piece for piece in player.grimoire.known if piece.key == key]


def _pool(player: Player, unseen: Unseen) -> int:
    """How many cards of the grimoire could be among `unseen`."""
    return sum(piece is None or piece.key not in unseen.excluded for piece in player.grimoire.cards)


def looks(player: Player, key: str) -> dict[Look, int]:
    """What a look for a card could find, each with its ways. Empty where no look is called for."""
    if not player.unseen or key in player.unseen[-1].excluded or held(player, key):
        return {}
    copies = len(_listed(player, key))
    ways: dict[tuple[int, ...], int] = {(): 1}
    earlier = 0
    for unseen in player.unseen if copies else ():
        # Exclusions nest, so the cards of all earlier draws have left this draw's pool.
        pool, further = _pool(player, unseen) - earlier, {}
        for found, so_far in ways.items():
            left = 0 if key in unseen.excluded else copies - sum(found)
            for drawn in range(max(0, unseen.size - (pool - left)), min(left, unseen.size) + 1):
                further[(*found, drawn)] = so_far * comb(left, drawn) * comb(pool - left, unseen.size - drawn)
        ways, earlier = further, earlier + unseen.size
    return {Look(player.name, key, found): count for found, count in ways.items() if found}


def unnamed_draw(player: Player, key: str) -> Missing:
    """The error for a board on which it matters what a look would find."""
    card, (at, size) = _listed(player, key)[0], player.unseen[-1].last_draw
    example = [card.label, {"copies": size - 1}] if size > 1 else [card.label]
    return Missing(at, f"it matters whether {player.name} draws {card.label}", "roll", example=example)


def look(player: Player, move: Look) -> None:
    for piece in _listed(player, move.key)[: sum(move.copies)]:
        player.grimoire, player.hand = player.grimoire.without(piece), player.hand.at_bottom(piece)
    looked, player.unseen = player.unseen, ()
    for unseen, found in zip(looked, move.copies, strict=True):
        _leave_unseen(player, Unseen(unseen.size - found, unseen.excluded | {move.key}, unseen.last_draw))


def _leave_unseen(player: Player, unseen: Unseen) -> None:
    if unseen.size and player.unseen and player.unseen[-1].excluded == unseen.excluded:
        player.unseen = (*player.unseen[:-1], unseen._replace(size=player.unseen[-1].size + unseen.size))
    elif unseen.size:
        player.unseen += (unseen,)


def _may_be_unseen(player: Player, key: str) -> bool:
    """Whether the card could be one of those that the grimoire's list does not name, and drawn."""
    return bool(player.unseen) and player.grimoire.has_unknown and not _listed(player, key)


def holds(player: Player, key: str) -> bool | None:
    """None where that is not known."""
    if held(player, key):
        return True
    if player.hand.has_unknown or _may_be_unseen(player, key) or looks(player, key):
        return None
    return False


def check_held(table: Table, player: Player, card: Piece) -> None:
    if looks(player, card.key):
        raise unnamed_draw(player, card.key)
    found = holds(player, card.key)
    if found is False:
        raise FoulPlay(
            rules.IN_HAND, player.name, f"{player.name} invokes {card.label}, which is not in hand"
        )
    if found is None:
        table.ledger.unchecked(rules.IN_HAND, "players", player.name, "hand")
        _check_copies(table, player, card)


def _check_copies(table: Table, player: Player, card: Piece) -> None:
    """A card that comes to light is one more copy than the board has shown so far."""
    if card.card.name and card.card.rarity in (None, *rules.COPIES):
        name = fold(card.card.name)
        copies = [*(piece for piece in player.cards() if fold(piece.card.name) == name), card]
        if broken := too_many(table.ledger, copies):
            raise FoulPlay(broken[0], player.name, f"{player.name} shows {broken[1]}")


def take(player: Player, card: Piece) -> None:
    """Take a card that `check_held` has passed out of the hand."""
    if twins := [piece for piece in player.hand.known if piece.key == card.key]:
        piece = min(twins, key=lambda twin: (twin.id != card.id, twin.figures != card.figures, twin.id or ""))
        card.id = card.id or piece.id
        player.hand = player.hand.without(piece)
    elif player.hand.has_unknown:
        player.hand = player.hand.without(None)
    else:
        *earlier, last = player.unseen
        player.grimoire, player.unseen = player.grimoire.without(None), tuple(earlier)
        _leave_unseen(player, last._replace(size=last.size - 1))


def drawable(player: Player) -> int:
    """How many of the cards that are due the grimoire has."""
    return player.due if player.grimoire_size is None else min(player.due, player.grimoire_size)


def draw(table: Table, player: Player, move: Draw) -> str:
    """Draw the cards that are due, and say what came of it."""
    before, count = player.hand_size, drawable(player)
    if move.cards is not None and len(move.cards) != count:
        message = f"{player.name} draws {plural(len(move.cards), 'card')} where {count} are due"
        raise FoulPlay(rules.DRAW, player.name, message)
    named = [card for card in move.cards or () if card]
    for card in named:
        _draw_named(table, player, card)
    if player.grimoire.counted:
        at = (*table.at[:2], "draws", player.name) if table.at else ("players", player.name, "draws")
        _leave_unseen(player, Unseen(count - len(named), frozenset(), (at, count)))
    else:
        table.ledger.unchecked(rules.DRAW, "players", player.name, "grimoire")
        player.hand = player.hand.at_bottom(*[None] * (count - len(named)))
    check_size(len(player.hand.cards), ("players", player.name, "hand"))
    names = f" ({', '.join(card.label for card in named)})" if named else ""
    short = ", all that the grimoire has" if count < player.due else ""
    player.due = 0
    return f"draws {plural(count, 'card')}{names}{short}: hand {before} → {player.hand_size}"


def _draw_named(table: Table, player: Player, card: Piece) -> None:
    found = player.grimoire.find(lambda piece: piece.key == card.key)
    if (not found and not player.grimoire.has_unknown) or _surely_drawn(player, card.key):
        raise FoulPlay(
            rules.DRAW, player.name, f"{player.name} draws {card.label}, which is not in the grimoire"
        )
    if not found:
        _check_copies(table, player, card)
    player.grimoire, player.hand = player.grimoire.without(found), player.hand.at_bottom(found or card)


def _surely_drawn(player: Player, key: str) -> bool:
    """Whether the unseen cards have taken up all that they could be, and so every copy of this one."""
    drawn = 0
    for unseen in player.unseen:
        drawn += unseen.size
        if key not in unseen.excluded and drawn >= _pool(player, unseen):
            return True
    return False
