"""What a line does with cards: `loots d10+1, sells d8+1 and equips it`."""

from typing import Any

from referee.core.text.errors import Disputed
from referee.core.text.reader import Reader, names
from referee.core.text.words import Data
from referee.games.cards_and_dragons.engine.position import Table
from referee.games.cards_and_dragons.schema.cards import read_roll
from referee.games.cards_and_dragons.text import vocabulary
from referee.games.cards_and_dragons.text.belongings import take_card, take_held
from referee.games.cards_and_dragons.text.items import Item
from referee.games.cards_and_dragons.text.prompt_words import VERB_WORDS, VERBS


class Trades:
    def __init__(self, reader: Reader, table: Table) -> None:
        self.reader, self.table = reader, table
        self.acquired: list[Item] = []
        """In this line, and so not yet on the table."""

    def read(self, verb: str, player: str, turn: Data) -> None:
        """Add to a turn each card that follows a verb."""
        while True:
            if verb == "loot":
                item = self._acquire()
                self._check_not_restated()
                loot = turn.setdefault("loot", {}).setdefault(player, [])
                loot += [item.written(with_kind=True)] * item.copies
            else:
                has_drawn = turn.keys() & {"fight", "epic", "duel", "loot"}
                moves = turn.setdefault("organize_after" if has_drawn else "organize", [])
                moves += self._moves(verb, player, moves)
            if not (self.reader.skip(",", "and", "&", ", and") and self._sees_card()):
                return

    def _check_not_restated(self) -> None:
        """In `loots Big Sword, d10+2`, the roll may be that sword's."""
        if len(self.acquired) < 2:
            return
        named, bare = self.acquired[-2:]
        known = self.table.cards.peek(named.name) if "card" in named.entry else None
        roll = bare.entry["roll"] if bare.entry.keys() == {"roll"} else None
        if known and known.card.roll and roll and read_roll(roll) == read_roll(known.card.roll):
            raise Disputed(f'"{roll}" may be the roll of {named.name}. Leave it out, or give it its own line')

    def _sees_card(self) -> bool:
        reader, players = self.reader, names(self.table.position.players)
        return not (reader.done or reader.matches(VERBS, players) or reader.sees("then", *vocabulary.ROLLED))

    def _acquire(self) -> Item:
        self.acquired.append(take_card(self.reader, self.table, ends=VERB_WORDS))
        return self.acquired[-1]

    def _moves(self, verb: str, player: str, earlier: list[Data]) -> list[Any]:
        if verb == "buy":
            item = self._acquire()
            return [{"buy": item.written(with_kind=True)}] * item.copies
        name, copies = self._held(player)
        move = {verb: name}
        if verb == "equip" and self.reader.skip("on", "to", "onto"):
            move["on"] = self._held(player)[0]
        room = self._making_room(name, player, earlier) if move == {"equip": name} else []
        return room + [move] * copies

    def _making_room(self, name: str, player: str, earlier: list[Data]) -> list[Data]:
        """A weapon that is taken up takes the place of a player's only one, which is stored."""
        seated = self.table.position.players[player]
        weapons = seated.kit.weapons or ()
        is_new = any(item.name == name and item.kind == "weapon" for item in self.acquired)
        if seated.class_:  # With no class given, a second weapon may be allowed.
            spare = (*seated.kit.loot, *(seated.kit.backpack or ()))
            is_new |= any(piece.name == name and piece.kind == "weapon" for piece in spare)
        is_put_away = any(move.keys() & {"store", "sell"} for move in earlier)
        if not is_new or len(weapons) != 1 or is_put_away or seated.class_ == "dual-wielder":
            return []
        return [{"store": weapons[0].name}]

    def _held(self, player: str) -> tuple[str, int]:
        if self.acquired and self.reader.skip("it"):
            return self.acquired[-1].name, 1
        if self.reader.sees("it") and len(loot := self.table.position.players[player].kit.loot) == 1:
            self.reader.skip("it")
            return loot[0].name, 1
        return take_held(self.reader, self.table, player, self.acquired)
