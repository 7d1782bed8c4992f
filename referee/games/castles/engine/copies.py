"""How many copies of a card a grimoire may hold. Boards and deck lists are held to the same limits."""

from referee.core.engine.ledger import Ledger
from referee.core.rules import Rule
from referee.games.castles import rules
from referee.games.castles.engine.pieces import Piece


def over_limit(name: str, rarity: str | None, copies: int) -> tuple[Rule, str] | None:
    """The rule that so many copies break, and how."""
    limit = rules.COPIES.get(rarity or "")
    if limit is None or copies <= limit:
        return None
    rule = rules.UNIQUE_LIMIT if rarity == "unique" else rules.RARE_LIMIT
    return rule, f"{copies} copies of {name}, which is {rarity}: the limit is {limit}"


def too_many(ledger: Ledger, copies: list[Piece]) -> tuple[Rule, str] | None:
    """`over_limit` for a player's cards of one name. With no rarity given, the limits go unchecked."""
    rarities = {piece.card.rarity for piece in copies}
    for rarity in rules.COPIES:
        if broken := over_limit(copies[0].name, rarity, len(copies)):
            if rarity in rarities:
                return broken
            if rarities == {None}:
                ledger.unchecked(broken[0], *copies[0].figure_at("rarity"))
    return None
