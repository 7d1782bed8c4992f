"""How many copies of a card a grimoire may hold. Boards and deck lists are held to the same limits."""

from referee.core.rules import Rule
from referee.games.castles import rules


def over_limit(name: str, rarity: str | None, copies: int) -> tuple[Rule, str] | None:
    """The rule that so many copies break, and how."""
    limit = rules.COPIES.get(rarity or "")
    if limit is None or copies <= limit:
        return None
    rule = rules.UNIQUE_LIMIT if rarity == "unique" else rules.RARE_LIMIT
    return rule, f"{copies} copies of {name}, which is {rarity}: the limit is {limit}"
