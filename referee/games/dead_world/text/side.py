"""The attacker or the target of a question, from all the words that describe it."""

from referee.core import limits
from referee.core.files.library import Library
from referee.core.names import fold
from referee.core.text.english import ARTICLES, CHATTER, card_names, is_possessive, phrases
from referee.core.text.errors import Refused
from referee.core.text.reader import Reader, names, synonyms
from referee.core.text.words import Data
from referee.games.dead_world.schema.cards import Card
from referee.games.dead_world.text import vocabulary as said
from referee.games.dead_world.text.figures import FILLERS, Figures

ATTACKER, TARGET = "Attacker", "Target"
_ASKING = (
    *CHATTER,
    *phrases("to, kill, kills, land, lands, get, through, only, each, uses, using, tries, one that, for a"),
    *phrases("attacker, target, defender, enemy, opponent, character, boards clear"),
    *phrases("do i need, need to roll, die?, dead?"),
)
_ABSENT = tuple(
    f"{no} {what}" for no in ("not", "isnt", "no") for what in ("bleeding", "knocked out", "armor", "armour")
)
_DEFENDS = ("blocks", "counters", "parries", "dodges", "defends")
_REPEATS = synonyms({2: "twice", 3: "thrice"})
_NO_DEFENCE = phrases(
    "no block, no defence, no defense, no shield, none, nothing, takes it",
    "cant block, doesnt block, not blocking",
)


class Side:
    """All that was said of the attacker or of the target."""

    def __init__(self, player: str, cards: Library[Card]) -> None:
        self.player, self.cards = player, cards
        self.other = self
        self.figures = Figures(Reader(""), cards)
        self.name = ""
        self.known: Card | None = None
        self.move = ""
        """One of a known card's moves."""
        self.rolls: list[int] = []
        self.energy: Data | int | None = None
        self.attacks: int | None = None
        self._earlier_moves = 0
        self.number: int | None = None
        self.is_leader = self.declines = self.moved = False

    def read(self, reader: Reader, is_play: bool = False) -> None:
        self.figures.reader, self._earlier_moves = reader, len(self.figures.moves)
        while reader.more():
            if reader.skip(*_ABSENT) or self._setting(reader) or self._known(reader):
                continue
            if is_play and reader.sees("bleeding", "bleed") and self.figures.moves:
                reader.at += 1
                self.figures.moves[-1]["bleeding"] = True
            elif not (reader.skip(*_ASKING) if self._is_filler(reader) else self.figures.read()):
                self._other(reader, is_play)

    def _is_filler(self, reader: Reader) -> bool:
        following = reader.peek(1)
        return (
            reader.sees(*_ASKING)
            and not reader.matches(said.EFFECTS)
            and not (reader.sees("does") and following and following.kind == "number")
        )

    def _other(self, reader: Reader, is_play: bool) -> None:
        if (amount := said.energy(reader)) is not None:
            self.energy = said.add_energy(self.energy, amount)
            return
        if reader.skip(*FILLERS, *_ASKING, "damage"):
            return
        if is_possessive(reader, reader.at):  # Whose character it is.
            reader.at += 1
            return
        start, figures = reader.at, self.figures
        is_first = not (self.name or figures.card or figures.moves or self.rolls)
        name = figures.name()
        if name and name == self.name:
            return
        is_noun = _is_noun(reader, start)
        if name and is_play and not figures.moves and self.player == ATTACKER:
            figures.moves.append({"name": name})
        elif name and not is_play and (is_first or (is_noun and not self.name)):
            self.name = name
        else:
            reader.at = start
            advice = 'Give figures, as in "speed 4, damage 3, rolls 2" or "health 5, speed 6, block"'
            raise reader.unknown("word", card_names(self.cards), advice=advice)

    def _setting(self, reader: Reader) -> bool:
        start = reader.at
        if reader.skip(*_NO_DEFENCE):
            self.declines = True
        elif reader.skip("no energy", "out of energy", "tapped out"):
            self.energy = 0
        elif reader.skip("pool", "pool of"):
            self.energy = said.add_energy(self.energy, said.energy(reader) or self._number(reader))
        elif reader.skip("turn"):
            self.number = self._number(reader)
        elif reader.skip("moved", "has moved"):
            self.moved = True
        elif self.player == TARGET and reader.take(said.LEADER) is not None:
            self.is_leader = True
        elif (self._is_bare_face(reader) or reader.matches(said.ROLLS)) and (face := said.face(reader)):
            self._roller(reader, start).rolls.extend([face, *self._more_faces(reader)])
        elif attacks := self._repeats(reader):
            self.attacks = attacks
        return reader.at > start

    def _roller(self, reader: Reader, start: int) -> "Side":
        """Whose die the words from `start` give. Among the target's words, it may yet be the attacker's."""
        attacker, target = (self, self.other) if self.player == ATTACKER else (self.other, self)
        before = [token.text for token in reader.tokens[:start] if token.text not in ("and", "with", "a")]
        subject = before[-1] if before else ""
        if reader.sees("to block", "to counter", "to defend", "to dodge", "to parry", "for the block"):
            return target
        if subject in ("i", "attacker", fold(attacker.name)) and subject:
            return attacker
        if subject in ("defender", "target", fold(target.name)) and subject and target.shields():
            return target
        if self is attacker or reader.option == "--reply":
            return self
        if not self.shields():
            return self if reader.option else attacker
        if (
            reader.option
            or attacker.rolls
            or subject in ("he", "she", "they")
            or subject.startswith(_DEFENDS)
        ):
            return self
        typed = reader.typed(start)
        raise reader.ambiguous(start, [f"attacker {typed}", f"defender {typed}"])

    def shields(self) -> list[Data]:
        return [move for move in self.all_moves() if "shield" in move]

    def _is_bare_face(self, reader: Reader) -> bool:
        """The 2 of `blocks with a 2`."""
        token, before, after = reader.peek(), reader.peek(-1), reader.peek(1)
        is_alone = after is None or after.kind == "mark"
        return bool(token and token.kind == "number" and before and before.text == "a" and is_alone)

    def _number(self, reader: Reader) -> int:
        if (number := reader.number()) is None:
            raise reader.refusal(f'give a number after "{reader.typed(reader.at - 1)}"')
        return number

    def _more_faces(self, reader: Reader) -> list[int]:
        """The rest of `rolls 2, 5 and 1`, but not the 3 of `rolls 2, 3 damage`."""
        faces: list[int] = []
        while True:
            start = reader.at
            reader.more("then")
            following = reader.peek(1)
            is_last = following is None or following.kind != "word" or following.text in ("and", "then")
            if not (is_last and (face := said.face(reader))):
                reader.at = start
                return faces
            faces.append(face)

    def _repeats(self, reader: Reader) -> int | None:
        start = reader.at
        times = reader.token("times")
        count = times.value if times else reader.take(_REPEATS)
        if count is None and (count := reader.number()) is not None:
            count = count if reader.skip("attacks", "times", "swings", "tries", "attempts", "hits") else None
        if count is None:
            reader.at = start
        elif self.player == TARGET or not 1 <= count <= limits.ACTIONS_IN_TURN:
            raise reader.refusal(
                f'"{reader.typed(start)}": the attacker makes 1 to {limits.ACTIONS_IN_TURN} attacks'
            )
        return count

    def _known(self, reader: Reader) -> bool:
        start = reader.at
        if move := reader.take(names(move["name"] for move in self._named_moves())):
            if self.move not in ("", move):
                raise reader.refusal(f"ask about one move at a time: {self.move} or {move}")
            self.move = move
        elif not self.known and (key := reader.take(card_names(self.cards))):
            if "character" not in self.cards[key].kinds:
                reader.at = start
                return False
            self.name, self.known = key, self.cards[key]
        return reader.at > start

    def pieces(self) -> list[Data]:
        """The figures of its card, then those of what it carries."""
        own = (self.known.written() if self.known else {}) | self.figures.card
        attached = self.figures.state.get("attached", ())
        return [own, *(self.cards[each].written() if isinstance(each, str) else each for each in attached)]

    def all_moves(self) -> list[Data]:
        return [
            move for piece in (*self.pieces(), self.figures.definition()) for move in piece.get("moves", ())
        ]

    def _named_moves(self) -> list[Data]:
        """Those of its cards, and those that an earlier option has named."""
        earlier = [move for move in self.figures.moves[: self._earlier_moves] if "name" in move]
        return [move for piece in self.pieces() for move in piece.get("moves", ())] + earlier

    def total(self, key: str) -> int:
        return sum(piece.get(key, 0) for piece in self.pieces())

    def mat(self) -> Data:
        card, typed = self.pieces()[0], self.figures.definition()
        entry: Data = card | {"name": self.label}
        if moves := card.get("moves", []) + typed.get("moves", []):
            entry["moves"] = moves
        if self.known and typed.keys() <= {"health", "tank"}:
            entry = {"card": self.name} | typed
        if "health" not in card:
            entry["track_health"] = False
        mat: Data = {"characters": [] if self.is_leader else [entry | self.figures.state]}
        return mat | ({} if self.energy is None else {"energy": self.energy})

    @property
    def label(self) -> str:
        return self.known.name if self.known else self.name or self.player

    def count_wounds(self) -> None:
        """Take the damage that the character is said to have on it from its health."""
        figures = self.figures
        if (taken := figures.state.pop("taken", None)) is None:
            return
        health = self.pieces()[0].get("health", 0)
        if health <= taken or "max_health" in figures.state or "left" in figures.reader.text.lower():
            raise Refused('give only the health that is left, as in "health 2"')
        figures.card["health"], figures.state["max_health"] = health - taken, health


def _is_noun(reader: Reader, start: int) -> bool:
    """Whether the words from `start` end a phrase such as `a 3 hp zombie`, and not `with a sword`."""
    before = [token.text for token in reader.tokens[:start]]
    while before and before[-1] not in (*ARTICLES, ",", "and", "with"):
        before.pop()
    is_had = len(before) > 1 and before[-2] in ("with", "has", "have", "using", "uses", "on", "in", "and")
    is_added = before[-1:] in (["a"], ["an"]) and any(word.isdigit() for word in before)
    return bool(before) and before[-1] in ARTICLES and not (is_had or is_added)
