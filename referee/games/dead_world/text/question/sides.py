"""The attacker or the target of a question, from all the words that describe it."""

from referee.core import limits
from referee.core.files.library import Library
from referee.core.text.english import card_names, title
from referee.core.text.errors import Refused
from referee.core.text.question.marking import Word, in_words, small, word_at
from referee.core.text.question.small_words import DETERMINERS, FILLERS, GLUE
from referee.core.text.question.stretches import Stretch
from referee.core.text.reader import Reader, names
from referee.core.text.words import ATTACKER, Data
from referee.games.dead_world.schema.cards import Card
from referee.games.dead_world.text import vocabulary as said
from referee.games.dead_world.text.figures import Figures

_FILLERS = (*FILLERS, "attacks", "(", ")", "=")
_OF_A_MOVE = ("damage", "cost", "heals", "block", "counter")


class Character:
    def __init__(self, cards: Library[Card], name: str = "") -> None:
        self.cards, self.name = cards, name
        self.figures = Figures(Reader(""), cards)
        self.known: Card | None = None

    def pieces(self) -> list[Data]:
        """The figures of its card, then those of what it carries."""
        own = (self.known.written() if self.known else {}) | self.figures.card
        attached = self.figures.state.get("attached", ())
        return [own, *(self.cards[each].written() if isinstance(each, str) else each for each in attached)]

    def moves(self) -> list[Data]:
        return [
            move for piece in (*self.pieces(), self.figures.definition()) for move in piece.get("moves", ())
        ]

    def shields(self) -> list[Data]:
        return [move for move in self.moves() if "shield" in move]

    def total(self, key: str) -> int:
        return sum(piece.get(key, 0) for piece in self.pieces())

    def written(self, label: str) -> Data:
        card, typed, state = self.pieces()[0], self.figures.definition(), dict(self.figures.state)
        entry: Data = card | {"name": label}
        if moves := card.get("moves", []) + typed.get("moves", []):
            entry["moves"] = moves
        if self.known and typed.keys() <= {"health", "tank"}:
            entry = {"card": self.name} | typed
        return entry | ({} if "health" in card else {"track_health": False}) | state

    def count_wounds(self) -> None:
        """Take the damage that it is said to have on it from its health."""
        figures = self.figures
        if (taken := figures.state.pop("taken", None)) is None:
            return
        health = self.pieces()[0].get("health", 0)
        if health <= taken or "max_health" in figures.state:
            raise Refused('give only the health that is left, as in "health 2"')
        figures.card["health"], figures.state["max_health"] = health - taken, health


class Side:
    """All that was said of the attacker or of the target."""

    def __init__(self, player: str, cards: Library[Card], has_several: bool) -> None:
        """`has_several` says that other characters may stand in the way, so that each name is another's."""
        self.player, self.cards, self.has_several = player, cards, has_several
        self.characters = [Character(cards)]
        self.fighter = self.current = self.characters[0]
        self.move = ""
        """The name of the move that it uses."""
        self.rolls: list[int] = []
        self.unsure_roll = ""
        """The words for a roll that could be the attacker's."""
        self.energy: Data | int | None = None
        self.attacks: int | None = None
        self.number: int | None = None
        self.is_leader = self.declines = self.moved = self.has_item = False

    @property
    def label(self) -> str:
        return self.fighter.known.name if self.fighter.known else self.fighter.name or self.player

    def read(self, stretch: Stretch) -> None:
        line = stretch.words
        run: list[Word] = []
        is_aimed = bool(stretch.link)
        for place, word in enumerate(line):
            is_tank = (
                word.meaning == "tank" and self.has_several and word_at(line, place - 1).text in ("a", "the")
            )
            if word.kind in ("name", "noun") or is_tank or self._is_character(word):
                if word_at(run, len(run) - 1).kind != "name":
                    self._read_figures(run, stretch)
                    run = []
                if word.kind == "name" and self._names_a_move(line, place, stretch.is_play):
                    run.append(word)
                    continue
                run = [word] if is_tank else []
                self._turn_to(word, word_at(line, place - 1))
                self.fighter, is_aimed = self.current if is_aimed else self.fighter, False
            elif self._is_another(word, line, place, run):
                self._read_figures(run, stretch)
                self.current, run = Character(self.cards, f"Character {len(self.characters) + 1}"), [word]
                self.characters.append(self.current)
            elif (
                word.kind != "number"
                or word_at(line, place + 1).meaning != "character"
                or word_at(line, place - 1).kind == "figure"
            ):
                run.append(word)
                if word.is_signed and "figure" not in (word_at(line, place + step).kind for step in (-1, 1)):
                    run.append(small("damage"))
        self._read_figures(run, stretch)

    def _is_another(self, word: Word, line: list[Word], place: int, run: list[Word]) -> bool:
        """Whether a second Speed is a second attacker's, or a second spot another character's."""
        typed = {each.meaning for each in run}
        if word.meaning == "speed" and self.player == ATTACKER and word_at(line, place - 1).text == "and":
            return "speed" in typed and not word_at(line, place + 1).is_signed
        spots = {"north", "south"} & (typed | {self.current.figures.state.get("spot")})
        return self.has_several and word.meaning in ("north", "south") and bool(spots - {word.meaning})

    def _is_character(self, word: Word) -> bool:
        entry = self.cards.find(word.text) if word.kind == "card" else None
        return bool(entry and "character" in entry.card.kinds)

    def _names_a_move(self, line: list[Word], place: int, is_play: bool) -> bool:
        """Whether a name is of a move or an item: `slash 3 damage`, `club +2 damage`."""
        if any(move.get("name") == title(line[place].typed) for move in self.current.figures.moves):
            return True
        rest = [word for word in line[place + 1 :] if word.kind != "name" and word.text not in "(:"][:2]
        first, second = word_at(rest, 0), word_at(rest, 1)
        if first.is_signed:
            return True
        figure = second.meaning if first.is_amount and second.kind == "figure" else first.meaning
        is_move = figure in _OF_A_MOVE or (first.is_amount and second.kind != "figure")
        opens = word_at(line, place - 1).text not in DETERMINERS and (
            is_play or bool(self.current.figures.card)
        )
        return is_move and opens and not first.text.endswith("s")

    def _turn_to(self, word: Word, before: Word) -> None:
        """Makes the character that a word speaks of the one that the next figures are about."""
        if word.meaning == "leader":
            self.is_leader = True
            return
        current, name = self.current, "" if word.meaning == "character" else title(word.typed)
        if before.kind == "name" and name and word.kind == "name":
            current.name = f"{current.name} {name}"
            return
        if self.has_several:
            known = next((each for each in self.characters if each.name == name and name), None)
            is_tank = name == "Tank" and before.text == "the"
            known = known or next((each for each in self.characters if is_tank and each.total("tank")), None)
            if not known and current.name and name and before.text != "is":
                self.characters.append(Character(self.cards))
            current = self.current = known or self.characters[-1]
            name = name or "Character"
        if word.kind == "card" and not current.known:
            current.name, current.known = self.cards.find(word.text).key, self.cards[word.text]  # type: ignore[union-attr]
        if current.name in ("", "Character"):
            current.name = name

    def _read_figures(self, run: list[Word], stretch: Stretch) -> None:
        figures, is_play = self.current.figures, stretch.is_play
        reader = figures.reader = Reader(in_words(run), stretch.option)
        earlier = names(
            move["name"]
            for move in self.current.moves()
            if move.get("name", "") not in ("Attack", "Block", "Counter")
        )
        is_bare = is_play and all(
            token.kind in ("number", "mark") or token.text in GLUE for token in reader.tokens
        )
        while reader.more():
            if move := reader.take(earlier):
                if self.move not in ("", move):
                    raise reader.refusal(f"ask about one move at a time: {self.move} or {move}")
                self.move = move
            elif self._setting(reader) or self._roll(reader, stretch, is_bare):
                pass
            elif is_play and figures.moves and self.player == ATTACKER and reader.skip("bleeding", "bleed"):
                figures.moves[-1]["bleeding"] = True
            elif (
                reader.sees(*_FILLERS) and not (reader.sees("for") or reader.matches(said.EFFECTS))
            ) or not figures.read():
                self._other(reader)

    def _other(self, reader: Reader) -> None:
        if (amount := said.energy(reader)) is not None:
            self.energy = said.add_energy(self.energy, amount)
        elif not reader.skip(*_FILLERS):
            advice = 'Give figures, as in "speed 4, damage 3, rolls 2" or "health 5, speed 6, block"'
            if (token := reader.peek()) and token.kind != "word":
                raise reader.refusal(f'say what "{token.text}" is. {advice}')
            raise reader.unknown("word", card_names(self.cards), advice=advice)

    def _setting(self, reader: Reader) -> bool:
        start = reader.at
        if reader.skip("no block", "no blocks", "no blocking", "no dodge", "no parry"):
            self.declines = self.player != ATTACKER
        elif reader.skip("pool", "pool of"):
            self.energy = said.add_energy(self.energy, said.energy(reader) or reader.number() or 0)
        elif reader.skip("turn"):
            reader.skip("is")
            self.number = reader.number()
        elif reader.skip("moved"):
            self.moved = True
        elif reader.skip("defensive item", "defensive items"):
            self.has_item = True
        elif (count := self._times(reader)) is not None:
            if not 1 <= count <= limits.ACTIONS_IN_TURN:
                raise reader.refusal(f"the attacker makes 1 to {limits.ACTIONS_IN_TURN} attacks")
            if self.attacks not in (None, count):
                raise reader.refusal(f"the number of attacks is given twice, as {self.attacks} and {count}")
            self.attacks = count
        return reader.at > start

    def _times(self, reader: Reader) -> int | None:
        start = reader.at
        if times := reader.token("times"):
            return times.value
        count = reader.number()
        if count is None or not reader.skip("times"):
            reader.at = start
            return None
        return count

    def _roll(self, reader: Reader, stretch: Stretch, is_bare: bool) -> bool:
        """`rolls 2, 5 and 1`, but not the 3 of `rolls 2, 3 damage`."""
        start, count = reader.at, len(self.rolls)
        is_known = any("damage" in move or move["shield"] == "block" for move in self.current.shields())
        if stretch.option == "--reply" and is_known and reader.skip("block", "counter"):  # `counter 5`
            is_bare = len(reader.tokens) == reader.at + 1
        if not (is_bare or reader.sees("rolls", "r")) or not (face := said.face(reader)):
            reader.at = start
            return False
        while face:
            self.rolls.append(face)
            end = reader.at
            reader.more("then", "a")
            following = reader.peek(1)
            is_last = following is None or following.kind != "word" or following.text in ("and", "then")
            face = said.face(reader) if is_last else None
        reader.at = end
        before = [token.text for token in reader.tokens[:start] if token.text not in (*GLUE, ",")][-1:]
        follows_verb = bool(before) and before[0].endswith(("blocks", "counters", "ing", "dodges", "parries"))
        if (stretch.link or is_bare) and not (follows_verb or count):
            self.unsure_roll = reader.typed(start)
        return True

    def mat(self) -> Data:
        is_aimed_at = self.is_leader and self.player != ATTACKER
        standing = [each for each in self.characters if each.name or not is_aimed_at]
        characters = [each.written(self.label if each is self.fighter else each.name) for each in standing]
        items = {"items": [{"name": "Defensive Item", "defensive": True}]} if self.has_item else {}
        return {"characters": characters} | items | ({} if self.energy is None else {"energy": self.energy})
