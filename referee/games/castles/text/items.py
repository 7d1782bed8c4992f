"""One card of a side that is typed, and how a board writes it."""

from dataclasses import dataclass, field

from referee.core.files.library import Library
from referee.core.text.reader import Reader
from referee.core.text.words import Data
from referee.games.castles.schema.cards import Card
from referee.games.castles.text.figures import Figures


@dataclass
class Item:
    """A card of the side, as far as it has been read."""

    role: str = ""
    name: str = ""
    library_key: str = ""
    copies: int = 1
    figures: Figures = field(default_factory=Figures)

    def written(self, reader: Reader, cards: Library[Card], role: str) -> Data:
        now = self.figures.values.pop("health", None) if len(self.figures.slashed) > 1 else None
        data = self.figures.named(reader, role)
        if now is not None:  # `4/2/3 with 1 health left`
            data |= {"health": now, "max_health": data["health"]}
        powers = []
        for power in self.figures.powers:
            if power.keys() == {"damage"} and role in ("equipment", "hand"):
                raise reader.refusal(f"damage is what is left of an attack. Write: attack {power['damage']}")
            if power.keys() == {"damage"}:  # On a card in play, that is damage which it has taken.
                data["damage"] = data.get("damage", 0) + power["damage"]
            elif power.keys() & {"damage", "heal", "draw", "magic"}:
                raise reader.refusal(
                    "an effect happens as its card is invoked. Define that card, and play it"
                )
            else:
                powers.append({"to": "castle"} | power if role == "castle" else power)
        if not self.library_key:
            name = self.name or {"support": "Support", "equipment": "Bonus"}.get(role)
            return ({"name": name} if name else {}) | data | ({"powers": powers} if powers else {})
        if not powers and data.keys() <= {"health", "damage"} and role not in ("equipment", "hand"):
            return {"card": self.library_key} | data
        printed = cards[self.library_key].written()
        powers = [*printed.get("powers", ()), *powers]
        return (
            (printed | data | ({"powers": powers} if powers else {}))
            if data or self.figures
            else {"card": self.library_key}
        )


def are_one(first: Item, second: Item, second_role: str) -> bool:
    """Whether two neighbours speak of one card: `champion knight`, `old keep castle`."""
    if first.name or first.library_key:
        return not (first.role or second.name or second.library_key) and second.role in (
            "champion",
            "support",
        )
    return not second.role and second_role in ("", first.role)
