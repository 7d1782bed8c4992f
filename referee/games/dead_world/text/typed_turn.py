"""A turn as far as its line has been read, and the names that the line can use."""

from copy import deepcopy
from functools import lru_cache

from referee.core.text.english import ARTICLES, card_names, phrases, title
from referee.core.text.errors import NextTurn, Refused, Told
from referee.core.text.reader import Reader, Vocabulary, names, synonyms
from referee.core.text.words import Data, Entry
from referee.games.dead_world.engine.acting import move_name
from referee.games.dead_world.engine.position import PLACES, Position, Table, Unit
from referee.games.dead_world.schema.cards import ENERGY_TYPES, Card, Move
from referee.games.dead_world.text import vocabulary as said

VERBS = synonyms(
    {
        "play": "play, played, summon, deploy, put, place, add, drop, lay, attach, equip, give",
        "attack": "attack, attacked, strike, hunt, swing, target, shoot, fight, go for, goes for",
        "hit": "hit",
        "miss": "miss, misses, missed",
        "use": "use, used",
        "heal": "heal, cure",
        "move": "move, moved, go, goes, walk, run",
        "fish": "fish, go fishing, goes fishing, cast",
        "chop": "chop, chop wood, chops wood",
        "loot": "loot",
        "build": "build, built",
        "burn": "burn, eat",
        "end": "pass, passes, end, end turn, end her turn, end his turn, end of turn, done, next, next turn",
    }
).add("attack", "attack", slips=True)
_RESULTS = synonyms(
    {True: "hit, success, succeeds, works, lands", False: "miss, misses, missed, fails, failed, nothing"}
)
ENERGY_CARDS = synonyms({f"{type.title()} Energy": type for type in ENERGY_TYPES})
SMALL = (*ARTICLES, *phrases("is, it, who, but, again, he, she, for a, (, ), :"))
TO = ("at", "on", "onto", "to", "into", "in", "against", "vs", "->", ">")
WITH = ("with", "using")
HOW = 'Type as in "ann plays Ranger" or "ranger attacks guard, rolls 3"'


@lru_cache(maxsize=16)
def _loosely(known: tuple[str, ...]) -> Vocabulary[str]:
    return names(known, shorten=True, slips=True)


def units_of(table: Table, *more: str) -> Vocabulary[str]:
    """Every character and animal on a mat, by its label and by its card's name."""
    units = table.position.units.values()
    return _loosely(tuple(dict.fromkeys([*(n for u in units for n in (u.name, u.piece.name)), *more])))


def card(reader: Reader, table: Table) -> str:
    """A card that is on no mat: one that is defined or in a known pile, or else one to ask about."""
    reader.more("a", "an", "the", "another")
    players = table.position.players.values()
    piles = [pile.known for player in players for pile in (player.hand, player.deck, player.side_deck)]
    piles += [list(unit.attached) for unit in table.position.units.values()]
    inline = names({piece.name: None for pile in piles for piece in pile if not piece.key})
    start = reader.at
    found = reader.take(card_names(table.cards), inline, ENERGY_CARDS)
    token = reader.peek()
    ends = (*TO, *WITH, "and", "then", "for", "cost", "from", "as")
    if found and not (
        token and token.kind == "word" and not reader.sees(*ends) and is_unknown(reader, table)
    ):
        return found
    reader.at = start
    if not ((token := reader.peek()) and token.kind == "word"):
        raise reader.unknown("card")
    raise said.unknown_card(title(reader.phrase(*ends, "north", "south")))


def lone_move(card: Card) -> Move | None:
    """`card Slash: 3 damage` is a move, for whichever character makes it."""
    if card.model_fields_set <= {"name", "moves"} and len(card.moves) == 1:
        return Move.model_validate(card.moves[0].written() | {"name": card.name})
    return None


def with_move(unit: Unit, move: Data) -> Told:
    """A character's moves may be copied in as it makes them."""
    piece, moves = unit.piece, [*(each.written() for each in unit.piece.card.moves), move]
    if piece.key or not piece.at:
        return Told(("cards", piece.key or piece.name), {"moves": moves})
    return Told((*piece.at, "moves"), moves)


def is_unknown(reader: Reader, table: Table) -> bool:
    known = (card_names(table.cards), ENERGY_CARDS, said.SPOTS, said.ROLLS, VERBS, units_of(table))
    return not reader.matches(*known, names(table.position.players))


def is_new_game(position: Position) -> bool:
    """Two empty mats, and no turn before: the next is turn 1."""
    return not (position.player or position.units)


def turn_of(table: Table, last: Data | None, player: str, number: int | None = None) -> Entry:
    """The turn to which a player's line adds."""
    position = table.position
    if last and last["player"] == player and number in (None, position.number):
        return Entry(deepcopy(last), continues=True)
    if number is None and is_new_game(position):
        number = 1
    elif number and position.player and position.number is None:
        raise Refused("this game's turns are not numbered. Only its first turn can be given a number")
    return Entry({"player": player} | ({"number": number} if number else {}))


class TypedTurn:
    def __init__(self, text: str, table: Table, last: Data | None) -> None:
        self.reader, self.table, self.last = Reader(text), table, last
        self.players = _loosely(tuple(table.position.players))
        self.player = ""
        self.number: int | None = None
        self.plays: list[Data] = []
        self.actions: list[Data] = []
        self.defence: Data | None = None
        """An answer to the attack of an earlier line."""
        self.ends = False
        self.clause_at = 0
        """Where in the line the clause in hand starts."""
        self.learn()

    def learn(self) -> None:
        """The units and moves that can be named, with those of the cards played in this line."""
        units = self.table.position.units.values()
        played = [entry.card for play in self.plays if (entry := self.table.cards.find(play.get("card", "")))]
        cards = [piece.card for unit in units for piece in unit.pieces] + played
        brought = [name for each in cards for move in each.moves for name in move.brings]
        brought = [
            e.card.name for n in brought if (e := self.table.cards.find(n)) and e.card.health is not None
        ]
        self.units = units_of(
            self.table, *(each.name for each in played if "character" in each.kinds), *brought
        )
        self.moves: dict[str, list[Move]] = {}
        for move in (move for each in cards for move in each.moves):
            self.moves.setdefault(move.name, []).append(move)
        for unit in units:
            for each in unit.moves:
                self.moves.setdefault(move_name(unit, each), [each.move])
        for entry in self.table.cards.entries():
            if entry.is_users and (lone := lone_move(entry.card)):
                self.moves.setdefault(lone.name, [lone])
        self.move_names = names(self.moves)
        self.tools = names(
            [each.name for each in cards if "character" not in each.kinds and (each.moves or each.can)]
        )

    def spot(self) -> str | None:
        """A spot by its own name, or by that of the Location there."""
        position = self.table.position
        players = [position.players[self.player]] if self.player else position.players.values()
        places: Vocabulary[str] = Vocabulary()
        for player in players:
            for spot in PLACES:
                if (plot := player.plot(spot)) and plot.piece:
                    places.add(plot.piece.name, spot, label=spot)
        return self.reader.take(said.SPOTS, places)

    def claim(self, player: str) -> None:
        if self.player not in ("", player):
            if self.clause_at and (self.plays or self.actions or self.defence):
                raise NextTurn(self.reader.text, self.clause_at)
            raise self.reader.refusal(
                f"that is {self.player}'s move and {player}'s at once. Give one player's turn"
            )
        self.player = player

    def unit(self) -> str | None:
        """A unit's name, unless a word of the grammar fits as well."""
        found = self.reader.matches(self.units)
        others = self.reader.matches(
            VERBS, self.players, self.move_names, said.SPOTS, said.ROLLS, said.LEADER
        )
        if found and others and (-others[0].length, others[0].fit) < (-found[0].length, found[0].fit):
            return None
        return self.reader.take(self.units)

    def named(self, name: str | None, player: str) -> Unit | None:
        units = self.table.position.standing(player)
        return next((unit for unit in units if name in (unit.name, unit.piece.name)), None)

    def roll(self, table: Data, results: Vocabulary[bool] = _RESULTS) -> bool:
        """The die, and how it went. After a comma, too."""
        reader, first = self.reader, self.reader.at
        while True:
            start = reader.at
            while reader.skip(",", "and", "on", *SMALL, *WITH):
                pass
            if "roll" not in table and (face := said.face(reader)):
                table["roll"] = face
            elif "succeeds" not in table and (result := reader.take(results)) is not None and not self.unit():
                table["succeeds"] = result
            else:
                reader.at = start
                return start > first
