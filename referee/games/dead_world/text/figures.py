"""A card's figures, and a character's state, in typed words: `speed 4, slash 3 damage cost 1, bleeding`."""

from referee.core.files.library import Library
from referee.core.text.english import (
    ARTICLES,
    GRAMMAR,
    card_names,
    check_name,
    phrases,
    put,
    take_name,
    title,
)
from referee.core.text.errors import Ambiguous
from referee.core.text.reader import Reader
from referee.core.text.words import Data
from referee.games.dead_world.schema.cards import ENERGY_TYPES, Card
from referee.games.dead_world.text import vocabulary as said

_OF_A_MOVE = ("damage", "cost", "heal", "after_moving")
FILLERS = (
    *ARTICLES,
    *phrases("with, has, having, is, its, it, that, who, which, of, at, on, in, can, move, moves, left, but"),
    *"():-=",
)


class Figures:
    """Gathers one card. `in_play` reads a character on a mat, whose words can also give its state."""

    def __init__(self, reader: Reader, cards: Library[Card] | None = None) -> None:
        self.reader, self.cards = reader, cards
        self.in_play = cards is not None
        self.card: Data = {}
        self.moves: list[Data] = []
        self.state: Data = {}
        self.doubt: Ambiguous | None = None
        """An amount of energy that was read as a move's cost, but could be the pool's."""

    def read(self) -> bool:
        """Take the next phrase, if it is a figure, a trait, a state or a move."""
        return (
            self._effect() or self._list() or self._amount() or self._state() or self._move() or self._trait()
        )

    def definition(self) -> Data:
        card, moves = dict(self.card), self.moves
        is_alive = self.in_play or bool(card.keys() & {"health", "speed"})
        if not is_alive and "slot" not in card and [move.keys() for move in moves] == [{"heal"}]:
            card["heal"], moves = moves[0]["heal"], []
        if is_alive and not self.in_play and "rewards" not in card:
            card.setdefault("kind", "character")
        return card | ({"moves": [{"name": _default_name(move)} | move for move in moves]} if moves else {})

    def _current(self, new: bool = False) -> Data:
        if new or not self.moves:
            self.moves.append({})
        return self.moves[-1]

    def _amount(self) -> bool:
        reader, start = self.reader, self.reader.at
        is_cost = bool(reader.skip("for", "cost", "costs", "costing", "cost of"))
        if (is_cost or (self.moves and not self.in_play)) and (cost := said.energy(reader)) is not None:
            put(self.reader, self._current(), "cost", cost)
            return True
        reader.at = start
        if reader.skip("free"):
            put(self.reader, self._current(), "cost", 0)
            return True
        for_how_much = bool(reader.skip("for"))
        before = reader.at
        if for_how_much and (damage := self._bare_number()) is not None:
            put(self.reader, self._current(), "damage", damage)
            return True
        if not (figure := reader.figure(said.AMOUNTS)):
            reader.at = start
            return False
        key, amount = figure
        is_signed = any(token.signed for token in reader.tokens[before : reader.at])
        if key == "energy" and self.in_play:
            previous = reader.peek(start - reader.at - 1)
            if not self.moves or "cost" in self.moves[-1] or not previous or said.ends_a_move(previous):
                reader.at = start
                return False
            self.doubt = reader.ambiguous(start, [f"cost {amount}", f"pool {amount}"])
            key = "cost"
        if is_signed and key in ("damage", "speed"):
            self._bonus(f"{key}_bonus", amount)
            if reader.skip("from", "thanks to", "because of"):  # `+1 speed from her horse`
                reader.skip(*ARTICLES)
                self.name()
        elif key in _OF_A_MOVE:
            helps = key == "heal" and bool(self.moves and self.moves[-1].keys() & {"damage", "shield"})
            put(self.reader, self._current(new=helps), key, amount)
        elif key == "every":
            reader.skip("turns", "turn")
            put(self.reader, self.card.setdefault("farm", {}), key, amount)
        else:
            put(self.reader, self.state if key in ("max_health", "taken") else self.card, key, amount)
        return True

    def _bonus(self, key: str, amount: int) -> None:
        if self.in_play and key == "speed_bonus":
            self.state["speed_change"] = self.state.get("speed_change", 0) + amount
        else:
            self.card[key] = self.card.get(key, 0) + amount

    def _effect(self) -> bool:
        reader = self.reader
        if not (effect := reader.take(said.EFFECTS)):
            return False
        key, value = effect
        if key == "knock_out":
            start = reader.at
            reader.skip("for")
            turns = reader.number()
            if turns is not None and (reader.skip("turns", "turn") or not reader.matches(said.AMOUNTS)):
                value = turns
            else:
                reader.at = start
        if key == "cures":
            self._current().setdefault(key, []).append(value)
        else:
            put(self.reader, self._current(), key, value)
        return True

    def _state(self) -> bool:
        reader, start = self.reader, self.reader.at
        if status := reader.take(said.STATUSES):
            if self.in_play:
                self.state[status] = True
            else:
                self._current().update({"bleeding": True} if status == "bleeding" else {"knock_out": 1})
        elif self.in_play and (spot := reader.take(said.SPOTS)):
            put(self.reader, self.state, "spot", spot)
        elif self.cards and (key := reader.take(card_names(self.cards))):
            if (
                not {"item", "resource"}.intersection(self.cards[key].kinds)
                or "character" in self.cards[key].kinds
            ):
                reader.at = start
                return False
            self.state.setdefault("attached", []).append(key)
        return reader.at > start

    def _trait(self) -> bool:
        reader, start = self.reader, self.reader.at
        amount = reader.number()
        trait = reader.take(said.TRAITS)
        if trait is None or (self.in_play and trait[0] in ("type", "slot")):
            reader.at = start
            return False
        key, value = trait
        if key == "type" and amount is None:
            amount = self._bare_number()
        if amount is not None and value in ("fish", "wood") and self.card.get("kind") == "structure":
            self.card.setdefault("built_from", {})[str(value).title()] = amount
        elif amount is not None and value in ("fish", "wood") and "location" in self.card.get("kind", ""):
            put(self.reader, self.card, "animal_icons" if value == "fish" else "tree_icons", amount)
        elif amount is not None and value not in ENERGY_TYPES:
            reader.at = start
            return False
        elif key == "can":
            self.card.setdefault(key, []).append(value)
        else:
            put(self.reader, self.card, key, value)
            if amount is not None:
                put(self.reader, self.card, "energy", amount)
        return True

    def _list(self) -> bool:
        """The names of other cards, up to the next figure."""
        reader, start = self.reader, self.reader.at
        key = reader.take(said.LISTS)
        if key is None and self.card.get("kind") == "structure" and reader.number() is not None:
            key = None if reader.matches(said.AMOUNTS) else "built_from"
            reader.at = start
        if key is None:
            return False
        cards: list[str] = []
        while reader.more("a", "an", ":") and not self._sees_a_figure():
            token = reader.token("number") or reader.token("times")
            cards += [title(reader.phrase("every", "cost", "costs", "for", "free"))] * reader.count(
                token.value if token else 1, start
            )
            if reader.sees(";"):
                break
        if not cards or "" in cards or (key == "farm" and len(cards) > 1):
            raise reader.refusal(f'name the card after "{reader.typed(start, start + 1)}"')
        if key == "built_from":
            self.card[key] = self.card.get(key, {}) | {name: cards.count(name) for name in cards}
        elif key == "farm":
            self.card.setdefault(key, {})["food"] = cards[0]
        else:
            put(self.reader, self._current() if key == "brings" else self.card, key, cards)
        return True

    def _sees_a_figure(self) -> bool:
        reader, start = self.reader, self.reader.at
        trait = reader.take(said.TRAITS) if reader.tokens[start - 1].kind == "mark" else None
        reader.at = start
        found = (
            (trait and trait[0] != "type")
            or reader.figure(said.AMOUNTS)
            or reader.matches(said.EFFECTS, said.LISTS)
        )
        reader.at = start
        return bool(found) or reader.sees(")", "for", "free")

    def _move(self) -> bool:
        reader, start = self.reader, self.reader.at
        if shield := reader.take(said.SHIELDS):
            self._shield(shield, reader.typed(start))
        elif reader.skip("attack", "attacks", "attacking", "hit", "hits", "swings"):
            if self.moves and self.moves[-1].keys() & {"shield", "heal"}:
                self._current(new=True)
            self._damage()
        elif not self._named():
            return False
        return True

    def _shield(self, shield: str, typed: str) -> None:
        is_item = not (self.in_play or self.moves or self.card.keys() & {"health", "speed", "slot"})
        if typed.casefold() == "shield" and is_item:
            self.card["slot"] = "shield"
            return
        last = self.moves[-1] if self.moves else {"damage": None}
        # `Parry: block` and `block, counter` are one move. `Slash 3, block` is two.
        move = self._current(new=bool(last.keys() & {"damage", "heal", "brings"}) and "shield" not in last)
        is_both = move.get("shield", shield) != shield and "name" not in move
        if "shield" in move and not is_both and move["shield"] != shield:
            move = self._current(new=True)
        move["shield"] = "block-and-counter" if is_both else shield
        if typed.casefold() in said.NAMED_SHIELDS:
            move.setdefault("name", title(typed))
        if shield != "block":
            self._damage()

    def _named(self) -> bool:
        """Unknown words name a move where one of a move's figures follows, or an item where a bonus does."""
        reader, start = self.reader, self.reader.at
        name = self.name()
        reader.skip(":", "(", "-", "=")
        after, token = reader.at, reader.peek()
        if name and token and token.value < 0 and reader.text[token.start + 1].isspace():
            # The dash of `Slash - 2 damage` is no minus.
            token = reader.tokens[after] = token._replace(text=token.text[1:], value=-token.value)
        figure = reader.figure(said.AMOUNTS)
        is_signed = any(each.signed for each in reader.tokens[after : reader.at])
        if name and figure and self.in_play and is_signed and figure[0] in ("damage", "speed"):
            self.state.setdefault("attached", []).append({"name": name, f"{figure[0]}_bonus": figure[1]})
            return True
        if name and is_signed:
            raise reader.refusal(
                f'"{reader.typed(start)}": a move\'s figures have no sign, and a bonus has no name'
            )
        reader.at = after
        has_figure = (figure and figure[0] in _OF_A_MOVE) or reader.matches(
            said.SHIELDS, said.EFFECTS, said.LISTS
        )
        is_bare = token and not token.signed and self._bare_number() is not None
        reader.at = after
        has_cost = not self.in_play and said.energy(reader) is not None
        reader.at = after
        if not (name and (has_figure or is_bare or has_cost or reader.sees("for", "attack", "free"))):
            reader.at = start
            return False
        self._current(new=True)["name"] = name
        self._damage()
        return True

    def name(self) -> str:
        """Take the words here that mean nothing."""
        reader, start = self.reader, self.reader.at
        known = (said.AMOUNTS, said.EFFECTS, said.LISTS, said.STATUSES, said.SPOTS, said.ROLLS, said.SHIELDS)
        small = (*FILLERS, "and", "for", "free", "attack", "no", "twice", *(GRAMMAR if self.in_play else ()))

        def is_grammar() -> object:
            traits = [match.name.meaning[0] for match in reader.matches(said.TRAITS) if reader.at == start]
            is_trait = traits and not (self.in_play and traits[0] in ("type", "slot"))  # A Dark Knight.
            return is_trait or reader.matches(*known) or reader.sees(*small)

        name = take_name(reader, is_grammar)
        if self.in_play:
            check_name(reader, start, 'Give its effect, as in "+1 damage" or "speed -1"')
        return name

    def _damage(self) -> None:
        token = self.reader.peek()
        if token and not token.signed and (damage := self._bare_number()) is not None:
            put(self.reader, self._current(), "damage", damage)

    def _bare_number(self) -> int | None:
        """A number that no later word claims: the 3 of `slash 3 cost 1`, but not of `slash 3 health`."""
        reader, start = self.reader, self.reader.at
        is_bare = False
        while reader.number() is not None:
            is_bare = not (
                reader.take(said.AMOUNTS) or reader.take(said.ENERGY) or reader.skip("times", "attacks")
            )
            if is_bare:
                break
        reader.at = start
        return reader.number() if is_bare else None


def _default_name(move: Data) -> str:
    if "shield" in move:
        return str(move["shield"]).replace("-", " ").capitalize()
    return "Heal" if move.keys() & {"heal", "cures"} else "Call" if "brings" in move else "Attack"
