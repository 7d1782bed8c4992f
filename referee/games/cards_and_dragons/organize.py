"""An organizing step: cards move freely, and the limits are checked when it ends."""

from collections.abc import Iterator
from typing import NamedTuple

from referee.core import limits
from referee.core.engine.ledger import FoulPlay
from referee.core.errors import BoardError, Key
from referee.core.names import fold, plural, unknown
from referee.games.cards_and_dragons import inventory, rules
from referee.games.cards_and_dragons.kit import CARRIED, MAGIC, Cards, Held, Kit, take_up
from referee.games.cards_and_dragons.schema.board import CARDS_INSIDE, Action, Item
from referee.games.cards_and_dragons.schema.cards import a
from referee.games.cards_and_dragons.state import Play

EQUIPPED = ("weapons", "spells", "armor")
STORED = ("backpack", "loot")


def organize(play: Play, key: str, actions: list[Action]) -> None:
    name = play.player
    desk = _Desk(play)
    notes = [desk.move(action, (*play.at, key, index)) for index, action in enumerate(actions)]
    kit = desk.packed()
    play.kits = play.kits | {name: kit}
    faults = inventory.faults(play, name) + inventory.overflow(name, kit)
    if not faults and kit.backpack is not None and kit.armor is not None:
        notes.append(f"the backpack holds {len(kit.backpack)} of {inventory.spaces(kit)}")
    if notes:
        step = play.ledger.step("organize", name, "organizes", rules.ORGANIZE)
        for note in notes:
            step.note(note)
    if faults:
        rule, message = faults[0]
        raise FoulPlay(rule, name, message)
    if actions:
        play.story += (f"{name} organizes, and breaks no limit.",)


class _Spot(NamedTuple):
    pile: str
    outer: int
    inner: int | None
    held: Held


class _Desk:
    """One player's cards, laid out. What is bought, stored or taken off joins the loot until `packed`."""

    def __init__(self, play: Play) -> None:
        self.play = play
        self.kit = play.kits[play.player]
        self.armor_known = self.kit.armor is not None
        self.piles = {pile: list(cards or ()) for pile, cards in self.kit._asdict().items()}

    def move(self, action: Action, at: Key) -> str:
        """Make one move, and say what it was."""
        loot = self.piles["loot"]
        if action.buy:
            bought = take_up([action.buy], CARRIED, (*at, "buy"), self.play.cards)
            loot += bought
            if len(loot) > limits.CARDS_IN_PILE:
                raise BoardError(at, limits.TOO_MANY_CARDS)
            return f"buys {f'{len(bought)}x ' if len(bought) > 1 else ''}{bought[0].name}"
        if action.sell is not None:
            return f"sells {self._take(action.sell, STORED + EQUIPPED, (*at, 'sell')).name}"
        if action.store is not None:
            loot.append(self._take(action.store, EQUIPPED, (*at, "store")))
            return f"stores {loot[-1].name}"
        return self._equip(self._take(action.equip or "", STORED, (*at, "equip")), action.on, at)

    def _equip(self, held: Held, on: str | None, at: Key) -> str:
        if held.kind == "enchantment":
            weapons = self.piles["weapons"]
            if on is None and len(weapons) != 1:
                raise BoardError(at, f'say which equipped weapon takes {held.name}. Add:\non = "WEAPON"')
            index = 0 if on is None else self._find(on, ("weapons",), (*at, "on")).outer
            if len(weapons[index].inside) == CARDS_INSIDE:
                raise BoardError(at, f"too many enchantments on one weapon: the limit is {CARDS_INSIDE}")
            weapons[index] = weapons[index].holding((*weapons[index].inside, held))
            return f"equips {held.name} on {weapons[index].name}"
        if on is not None:
            raise BoardError((*at, "on"), f'{held.name} is {a(held.kind)}: `on` needs kind = "enchantment"')
        if held.kind == "treasure":
            raise BoardError(at, f"{held.name} is a treasure, which works from the backpack and has no slot")
        if held.kind == "armor":
            worn, self.piles["armor"] = self.piles["armor"], [held]
            self.piles["loot"] += worn
            self.armor_known = True
            return f"equips {held.name}" + (f" in place of {worn[0].name}" if worn else "")
        if held.kind == "weapon" and self.kit.weapons is None:
            raise self._asking_for("weapons", f"what {self.play.player} rolls with {held.name}")
        self.piles[f"{held.kind}s"].append(held)
        return f"equips {held.name}"

    def packed(self) -> Kit:
        """Put all that is not equipped in the backpack, and loose magic in any empty Jars."""
        kit = Kit(
            None if self.kit.weapons is None else tuple(self.piles["weapons"]),
            tuple(self.piles["spells"]),
            tuple(self.piles["armor"]) if self.armor_known else None,
            None,
        )
        pack = self.piles["backpack"] + self.piles["loot"]
        if self.kit.backpack is None:
            return kit._replace(loot=self._left_out(pack))
        loose = [held for held in pack if held.kind in MAGIC]
        pack = [
            held.holding((loose.pop(0),)) if loose and held.card.jar and not held.inside else held
            for held in pack
            if held.kind not in MAGIC
        ]
        return kit._replace(backpack=(*pack, *loose))

    def _left_out(self, pack: list[Held]) -> Cards:
        """With no backpack on the board, its cards stay in the loot, and their room is not checked."""
        for held in pack:
            if held.kind == "treasure" and held.card.has_power:
                raise self._asking_for("backpack", f"whether {held.name} fits, and so works,")
            rule = rules.JAR if held.kind in MAGIC else rules.BACKPACK
            self.play.ledger.unchecked(rule, "players", self.play.player, "backpack")
        return tuple(pack)

    def _asking_for(self, pile: str, question: str) -> BoardError:
        message = f"{question} depends on `{pile}`. Add it, even if empty:\n{pile} = []"
        return BoardError(("players", self.play.player), message)

    def _take(self, name: str, piles: tuple[str, ...], at: Key) -> Held:
        known = self.play.cards.find(name)
        if known and "backpack" in piles and self.kit.backpack is None and not self._called(name, piles):
            self.play.ledger.unchecked(rules.ORGANIZE, "players", self.play.player, "backpack")
            return take_up([Item.model_construct(card=known.key)], CARRIED, at, self.play.cards)[0]
        spot = self._find(name, piles, at)
        cards = self.piles[spot.pile]
        if spot.inner is None:
            del cards[spot.outer]
        else:
            inside = cards[spot.outer].inside
            cards[spot.outer] = cards[spot.outer].holding(inside[: spot.inner] + inside[spot.inner + 1 :])
        return spot.held

    def _called(self, name: str, piles: tuple[str, ...]) -> list[_Spot]:
        """The cards with this label or roll or, failing that, this printed name or alias."""
        spots = list(self._spots(piles))
        known = self.play.cards.find(name)
        return [spot for spot in spots if fold(spot.held.name) == fold(name)] or [
            spot
            for spot in spots
            if fold(spot.held.card.name) == fold(name) or (known and known.card is spot.held.card)
        ]

    def _find(self, name: str, piles: tuple[str, ...], at: Key) -> _Spot:
        found = self._called(name, piles)
        if not found:
            where = f"{self.play.player} has no such card in {' or '.join(piles)}"
            there = [spot.held.name for spot in self._spots(piles)]
            raise BoardError(at, f"{where}: {unknown('name', name, there)}")
        if any(self._standing(spot) != self._standing(found[0]) for spot in found[1:]):
            message = f"{plural(len(found), 'card')} that differ are called {name}. Give one a label to use:"
            raise BoardError(at, f'{message}\nid = "LABEL"')
        return found[0]

    def _standing(self, spot: _Spot) -> object:
        """All that would make the choice between two cards of one name matter."""
        equipped = spot.pile in EQUIPPED
        host = (
            None if spot.inner is None else spot.outer if equipped else self.piles[spot.pile][spot.outer].card
        )
        return equipped, host, spot.held.card, [inner.card for inner in spot.held.inside]

    def _spots(self, piles: tuple[str, ...]) -> Iterator[_Spot]:
        for pile in piles:
            for outer, held in enumerate(self.piles[pile]):
                yield _Spot(pile, outer, None, held)
                for inner, each in enumerate(held.inside):
                    yield _Spot(pile, outer, inner, each)
