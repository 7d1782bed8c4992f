"""A side of the table in typed words, for `seat` and for `calc`."""

from dataclasses import dataclass, field, replace

from referee.core.text.reader import Reader, synonyms
from referee.core.text.words import Data
from referee.games.fusion_world.text.figures import COLORS
from referee.games.fusion_world.text.known import CardEntry, Side
from referee.games.fusion_world.text.mentions import Mention

COUNTS = synonyms(
    {
        "life": "life, lives, hp, life left, life cards, health",
        "energy": "energy, active energy, open energy, energy open, energy up, mana",
        "rested_energy": "rested energy, tapped energy",
        "markers": "marker, energy marker",
        "hand": "hand, in hand, cards in hand, hand size, cards",
        "deck": "deck, in deck, cards in deck, card deck",
        "drop": "drop, in drop, cards in drop, in the drop",
    }
)
_AREAS = synonyms(
    {
        "hand": "hand, in hand, holding, holds",
        "battle": "battle area, battle, board, in play, on board, on the board, on field, on the field",
        "drop": "drop, in drop, in the drop",
        "deck": "deck, in deck",
    }
)


@dataclass
class TypedSide:
    """A player's counts and cards, as they were typed."""

    leader: Mention | None = None
    cards: list[tuple[str, Mention]] = field(default_factory=list)
    """Each with its area."""
    counts: dict[tuple[str, str], int] = field(default_factory=dict)
    """By what is counted, and for energy its color if that was typed."""
    area: str = ""
    """The area whose cards are being listed."""

    def read_count(self, reader: Reader) -> bool:
        """ "4 life", "energy 3", "2 red energy", "no hand", "a marker"."""
        start = reader.at
        reader.skip("at", "on", "has", "have")
        amount = 0 if reader.skip("no", "empty") else 1 if reader.skip("a", "an") else reader.number()
        color = reader.take(COLORS)
        name = reader.take(COUNTS)
        if name and amount is None:
            reader.skip(":", "=", "of", "is")
            amount = reader.number()
            if amount is None and name == "markers":
                amount = 1
            elif (
                "energy" in name and not color and ((after := reader.peek(1)) is None or after.kind == "mark")
            ):
                color = reader.take(COLORS)
        is_cost = name == "drop" and reader.at == start + 2 and reader.tokens[start].kind == "number"
        if name is None or amount is None or is_cost or (color and "energy" not in name):
            reader.at = start
            return False
        if amount < 0 or (name, color or "") in self.counts:
            problem = "cannot be negative" if amount < 0 else "is given twice"
            raise reader.refusal(f'"{reader.typed(start)}": {name.replace("_", " ")} {problem}')
        self.counts[name, color or ""], self.area = amount, ""
        return True

    def read_area(self, reader: Reader) -> bool:
        """A heading, such as "hand:"."""
        if reader.sees("battle card", "battle cards") or not (area := reader.take(_AREAS)):
            return False
        self.area = area
        return True

    def place(self, reader: Reader, card: Mention) -> bool:
        """Lists a card in the area that follows it, or else under the last heading."""
        area = reader.take(_AREAS) if reader.sees("in", "on") else None
        if area or self.area:
            self.cards.append((area or self.area, card))
        return bool(area or self.area)

    def set_leader(self, card: Mention) -> None:
        if self.leader or card.count > 1:
            raise card.refusal(f'"{card.typed}": a player has one Leader')
        self.leader = card

    def written(self, side: Side) -> Data:
        """The player's table. `side` learns of the cards."""
        player: Data = {}
        if self.leader:
            player["leader"], side.leader = in_play(self.leader, side, "leader")
        for area, card in self.cards:
            if area == "battle":
                copy, entry = in_play(card, side, area, len(player.get(area, ())))
            else:
                entry = side.held(card)
                copy = entry.key
            player.setdefault(area, []).extend([copy] * card.count)
            {"battle": side.battle, "hand": side.hand}.get(area, side.others).extend([entry] if entry else [])
        for (name, color), amount in self.counts.items():
            if "energy" in name:
                player.setdefault(name, {}).update({color or side.color or "red": amount} if amount else {})
            elif name in player:
                player[name] += _unknown_cards(amount - len(player[name]), name, self.cards[0][1])
            else:
                player[name] = amount
        return player


def _unknown_cards(count: int, area: str, card: Mention) -> list[str]:
    if count < 0:
        raise card.refusal(f"more cards are listed in the {area} than it is said to have")
    return [f"{count}x ?"] if count else []


def is_leader(card: Mention) -> bool:
    """Whether the words can mean nothing else."""
    fits = [entry for entry in card.fits or () if card.describes(entry)]
    return card.is_leader or (bool(fits) and all(entry.card.kind == "leader" for entry in fits))


def as_printed(card: Mention) -> Mention:
    """Without its keywords, if no card of that name has them."""
    if any(map(card.describes, card.fits or ())):
        return card
    return replace(card, figures=replace(card.figures, keywords=[]))


def in_play(card: Mention, side: Side, area: str, place: int = 0) -> tuple[Data | str, CardEntry | None]:
    """A Leader or a card in the Battle Area, as a board has it. A keyword that it lacks has been gained."""
    state: Data = {key: True for key in ("awakened", "rested") if getattr(card, key)}
    if card.fits is None:
        side.color = side.color or next(iter(card.figures.colors), None)
        name = "" if area == "leader" else "Battle Card" + (f" {place + 1}" if place else "")
        return {"name": name or "card"} | card.figures.as_card() | state, None
    keywords, card = card.figures.keywords, as_printed(card)
    entry = card.card(lambda each: each.card.kind == "leader") if area == "leader" else card.card(side.suits)
    side.color = side.color or entry.card.color
    if not card.figures.fit(entry.key, entry.card, entry.card):
        if card.awakened is False:
            raise card.refusal(f"those are the figures of {entry.key} once it has awakened")
        state["awakened"] = True
    elif (
        card.awakened
        and entry.card.awakened
        and not card.figures.fit(entry.key, entry.card, entry.card.awakened)
    ):
        raise card.refusal(f"those are the figures of {entry.key} before it has awakened")
    if gained := [each for each in keywords if each not in card.figures.keywords]:
        state["effects"] = [{"gain": keyword, "source": "as typed"} for keyword in gained]
    return ({"card": entry.key} | state if state else entry.key), entry
