"""Cards that moved without the board saying which. The name is asked for only once play depends on it."""

from collections.abc import Iterable
from functools import cache

from referee.core.errors import BoardError, Missing
from referee.games.karacterz.engine.piles.cards import Item, Name
from referee.games.karacterz.engine.position import Fetched, Player
from referee.games.karacterz.schema.cards import Card
from referee.games.karacterz.schema.keywords import UNNAMED
from referee.games.karacterz.schema.parts import Filter

SOME_CARD = "a combat card"
_FACE_DOWN = Card.model_construct(name=SOME_CARD, kind="combat", unknown=True)


@cache
def unnamed_play() -> Item:
    """A card that is played without being named. It does nothing, and for all we know any card may follow."""
    anything = Filter.model_construct(kind=["combat"])
    card = Card.model_construct(name="unnamed card", kind="boost", grants=anything, even_if_blocked=True)
    return Item(card, Name(UNNAMED), ())


def question(fetched: Fetched) -> Missing:
    message = f"say which one card {fetched.by} {fetched.verb}"
    return Missing(fetched.key, message, "card", fetched.options, next(iter(fetched.options), "..."))


def stand_in(player: Player, fetched: Fetched) -> Item | None:
    """A card to hold the fetched one's place. Among cards that are only counted, it is one more of those."""
    if not player.discard.counted and None in player.hand.cards + player.deck.cards:
        return None
    player.fetched += (fetched,)
    return Item(_FACE_DOWN, Name(figures=_FACE_DOWN), fetched.key)


def require_named(player: Player, items: Iterable[Item | None]) -> None:
    for item in items:
        if item and item.card is _FACE_DOWN:
            raise next(question(each) for each in player.fetched if each.key == item.at)


def require_named_discards(player: Player) -> None:
    if player.hand.gone:
        message = f"{player.name}'s discard pile matters now, so name each card that left the hand unnamed"
        if not player.paid_at:
            raise BoardError((*player.at, "unnamed_discards"), message)
        raise Missing(player.paid_at, message, "card", sorted({item.name for item in player.hand.known}))
    require_named(player, player.discard.cards)


def require_whole_pile(player: Player) -> None:
    """After an unnamed recycle, a tracked discard pile still lists the card that left it."""
    if player.fetched and player.discard.counted:
        raise question(player.fetched[0])
