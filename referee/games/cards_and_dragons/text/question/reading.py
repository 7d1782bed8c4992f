"""Reading a question's stretches: who has which cards, what they rolled, and what they face."""

from referee.core.text.english import PEOPLE, put, title
from referee.core.text.question.marking import Word, in_words, word_at
from referee.core.text.question.small_words import FILLERS, GLUE
from referee.core.text.question.stretches import Stretch
from referee.core.text.reader import Reader
from referee.core.text.words import Data
from referee.games.cards_and_dragons.text import faces, monsters, vocabulary
from referee.games.cards_and_dragons.text.fighters import Fighter
from referee.games.cards_and_dragons.text.question.board import Asked
from referee.games.cards_and_dragons.text.vocabulary import STAND_IN, Cards

_FILLERS = (*FILLERS, "attacks", "bout", "bouts", "=")
THIRD = ("he", "she", "they", "opponent", "target")


class QuestionReader:
    def __init__(self, cards: Cards, is_boss: bool, is_duel: bool) -> None:
        self.cards, self.is_boss, self.is_duel = cards, is_boss, is_duel
        self.asked = Asked(cards, [Fighter(cards, kinds_matter=False)])
        self.fighter = self.asked.party[0]
        self.people: dict[str, Fighter] = {}
        self.stretches: dict[Stretch, Fighter] = {}
        self.option = "none"
        self.name = ""
        """The last name, which a monster may take."""
        self.has_rolled = False
        """Whether a number here is the roll of the player just named."""
        self.is_aimed = False
        """Whether a number here is what is attacked."""

    def finish(self) -> Asked:
        asked = self.asked
        me = self.people.get("i")
        asked.party.sort(key=lambda each: each is not me)
        everyone = asked.party
        given = [each for each in everyone if each.is_given or (each is me and len(everyone) < 3)]
        asked.party = given or everyone[:1]
        for each in everyone:  # In `d8 vs monster 6, the +2`, the bonus is no monster's.
            asked.party[0].mentioned += [] if each in asked.party else each.mentioned
        return asked

    def _another(self) -> Fighter:
        spare = (each for each in self.asked.party if not each.is_given and each not in self.people.values())
        if (fighter := next(spare, None)) is None:
            self.asked.party.append(fighter := Fighter(self.cards, kinds_matter=False))
        return fighter

    def _opponent(self) -> Fighter:
        """The player who is not the first."""
        first = self.people.get("i", self.asked.party[0])
        others = [each for each in self.asked.party if each is not first]
        if others:
            return next((each for each in reversed(others) if each.is_given), others[-1])
        self.asked.party.append(Fighter(self.cards, kinds_matter=False))
        return self.asked.party[-1]

    def _whose(self, stretch: Stretch) -> Fighter:
        first, is_new, self.option = self.asked.party[0], stretch.option != self.option, stretch.option
        who = next((who for who in stretch.who if who in self.people), stretch.who[0] if stretch.who else "")
        is_armed = any(word.kind == "dice" for word in stretch.words)
        if who in self.people:
            return self.people[who]
        if is_new and stretch.option == "--reply" and who not in ("i", "attacker"):
            return self._opponent()
        if is_new and stretch.option == "--target":
            return self._opponent()
        if stretch.option == "--with" or (
            stretch.option == "--attacker" and self.is_boss and is_armed and not who
        ):
            return self._another()
        if who in ("i", "attacker", "you"):
            return first if first not in self.people.values() else self._another()
        if who == "they" and self.is_boss:
            return self._another()
        if who in THIRD and self.fighter is not self.people.get("i") and self.fighter in self.people.values():
            return self.fighter
        if who:
            is_first = not (first.is_given or self.people) and not stretch.link
            return (
                first
                if is_first
                else self._opponent()
                if who in THIRD and not self.is_boss
                else self._another()
            )
        if stretch.link:
            subject = self.stretches[stretch.subject] if stretch.subject else first
            me = self.people.get("i", first)
            if stretch.link == "at" or self.is_boss or (not self.is_duel and _is_of_the_attacker(stretch)):
                return subject
            if subject is not me:
                return me if subject.weapons else subject
            return self._opponent() if subject.weapons or subject.keys or self.asked.says_duel else subject
        if stretch.subject:
            return self.stretches[stretch.subject]
        return self.people.get("i", first) if is_new else self.fighter

    def read(self, stretch: Stretch) -> None:
        fighter = self.fighter = self.stretches[stretch] = self._whose(stretch)
        is_monster = self._is_of_a_monster(stretch)
        for who in stretch.who if not is_monster else ():
            self.people.setdefault(who, fighter)
        has_bonus = any(word.is_signed for word in stretch.words)
        self.asked.singles_out |= self.asked.alike and stretch.who == ["i"] and has_bonus
        if any(word.text in ("we", "us", "our") for word in stretch.pronouns):
            self.asked.is_pooled = True
        self.is_aimed = bool(stretch.link) or stretch.option == "--target" or is_monster
        run: list[Word] = []
        for place, word in enumerate(stretch.words):
            if word.kind == "name" and not self._names_a_card(stretch.words, place):
                self._read_run(run, stretch)
                run = []
                self._named(word, stretch.words[place + 1 :], word_at(stretch.words, place - 1))
            elif word.text != "no" or word_at(stretch.words, place + 1).kind != "card":
                run += (
                    [] if word_at(stretch.words, place - 1).text == "no" and word.kind == "card" else [word]
                )
        self._read_run(run, stretch)

    def _is_of_a_monster(self, stretch: Stretch) -> bool:
        first = next((word for word in stretch.words if word.is_games), None)
        is_bare = first is not None and first.kind == "number" and not first.is_signed
        is_bare = is_bare and all(word.kind != "dice" for word in stretch.words[:4])
        return (
            "i" not in stretch.who
            and bool(stretch.who)
            and bool(first and (is_bare or first.meaning == "health"))
        )

    def _names_a_card(self, line: list[Word], place: int) -> bool:
        """`fury spell +3`, `fireball +2`."""
        after = word_at(line, place + 1)
        return after.is_signed or after.meaning in ("spell", "armor") or word_at(line, place - 1).is_signed

    def _named(self, word: Word, rest: list[Word], before: Word) -> None:
        """A name is a player's where there are several, or else a weapon's or the monster's."""
        first = next((each for each in rest if each.is_games or each.kind == "name"), None)
        is_person = (
            (word.has_capital or word.text in PEOPLE)
            and (self.is_boss or self.is_duel)
            and before.kind != "name"
        )
        if word.text in self.people:
            self.fighter, self.has_rolled = self.people[word.text], bool(first and first.kind == "number")
        elif is_person and first and (first.kind == "dice" or first.meaning in ("roll", "total", "rank")):
            is_taken = self.fighter.is_given or self.fighter in self.people.values()
            self.fighter = self.people[word.text] = self._another() if is_taken else self.fighter
        elif Reader(word.typed).matches(vocabulary.WEAPON_NOUNS):
            pass
        elif first is None or first.kind != "dice":
            self.name = f"{self.name} {title(word.typed)}" if before.kind == "name" else title(word.typed)
            is_after = before.kind == "number" or before.meaning == "health" or before.kind == "noun"
            if is_after and self.asked.drawn and isinstance(self.asked.drawn[-1], dict):
                self.asked.drawn[-1].setdefault("name", self.name)
            self.is_aimed = True
        else:
            self.asked.passed_over.append(word.typed)

    def _read_run(self, run: list[Word], stretch: Stretch) -> None:
        reader = Reader(in_words(run), stretch.option)
        is_bare = stretch.option in ("", "--reply") and not (stretch.link or stretch.who or stretch.subject)
        is_bare = (
            is_bare
            and len(self.stretches) > 1
            and all(word.kind != "name" and (word.is_amount or not word.is_games) for word in stretch.words)
        )
        while not reader.done:
            is_bare, self.has_rolled = is_bare or self.has_rolled, False
            if self._take_numbers(reader, is_bare or stretch.option == "--reply") or self._take_company(
                reader
            ):
                continue
            if reader.sees(".", "?") and not self.is_boss:
                self.fighter.is_described = bool(self.fighter.weapons)
                self.fighter.was_asked_about = reader.sees("?")
            if self.fighter.take_restated(reader, bool(stretch.who)):
                continue
            if monsters.sees_monster(reader, self.cards) and self._take_monster(reader):
                continue
            if not (self.fighter.take(reader) or self._take_monster(reader) or reader.skip(*_FILLERS)):
                raise self.fighter.unknown(reader)

    def _take_numbers(self, reader: Reader, is_bare: bool) -> bool:
        asked, fighter, start = self.asked, self.fighter, reader.at
        is_duel = self.is_duel or sum(bool(each.weapons) for each in asked.party) > 1
        if is_duel and (bouts := faces.take_bouts(reader)):
            asked.bouts += bouts
        elif (players := _player_count(reader)) is not None:
            asked.players = players
        elif reader.skip("total"):
            fighter.totals += _sum(reader)
        elif rolled := faces.take_roll(reader) or (faces.take_faces(reader) if is_bare else []):
            fighter.rolled(reader, rolled, start)
        elif (
            not self._follows_monster(reader)
            and (face := vocabulary.count(reader)) is not None
            and reader.sees("on")
        ):
            fighter.rolled(reader, [face], start)
        else:
            reader.at = start
            return False
        return True

    def _follows_monster(self, reader: Reader) -> bool:
        before = [token.text for token in reader.tokens[: reader.at] if token.text not in GLUE]
        return before[-1:] in (["monster"], ["boss"], ["over"]) or not any(
            t.kind == "dice" for t in reader.tokens[reader.at :]
        )

    def _take_company(self, reader: Reader) -> bool:
        asked = self.asked
        if flag := reader.skip("unbeaten", "altogether"):
            asked.flags.add(flag)
        elif reader.skip("duel"):
            asked.says_duel = True
        elif reader.take(STAND_IN):
            asked.stand_in = True
            self.fighter = self.people["he"] = self._opponent()
        elif word := reader.skip("each", "both"):
            asked.alike, asked.players = True, asked.players or (2 if word == "both" else None)
        elif self.is_boss and self.fighter.is_given and reader.skip(";"):
            self.fighter = self._another()
        else:
            return False
        return True

    def _take_monster(self, reader: Reader) -> bool:
        """One figure of the monster, or of the next one."""
        drawn, start = self.asked.drawn, reader.at
        if key := reader.take(vocabulary.card_names(self.cards, drawn=True)):
            drawn.append(key)
            return True
        more: Data = {}
        is_over = reader.skip("over")
        before = reader.peek(-1)
        is_led = self.is_aimed or is_over or bool(drawn) or (before and before.text in ("a", "an"))
        if not (is_led or monsters.sees_monster(reader, self.cards)) or not monsters.take_figure(
            reader, more
        ):
            reader.at = start
            return False
        if is_over:
            more["health"] += 1
        for fighter in () if self.is_boss else self.asked.party:
            fighter.is_described |= bool(fighter.weapons)
        if more.get("kind") == "monster":
            more = {}
        last = drawn[-1] if drawn and isinstance(drawn[-1], dict) else None
        is_next = last is not None and (
            "kind" in last or more.get("deck", last.get("deck")) != last.get("deck", more.get("deck"))
        )
        if last is None or is_next:
            drawn.append(last := {"name": self.name} if self.name and not drawn else {})
        for key, value in more.items():
            put(reader, last, key, value)
        return True


def _sum(reader: Reader) -> list[int]:
    """`6+3+5`, or `6, 3 and 5`."""
    terms_ = faces.take_faces(reader)
    while (more := vocabulary.amount(reader)) is not None:
        terms_.append(more)
    return terms_


def _player_count(reader: Reader) -> int | None:
    """`3 players`, or the `x 3` of `boss 6 x 3`."""
    start = reader.at
    if vocabulary.next_is(reader, "number", -1) and (times := reader.token("times")) and times.text[0] == "x":
        reader.take(vocabulary.PLAYERS)
        return times.value
    reader.at = start
    number = vocabulary.count(reader)
    if number is not None and reader.take(vocabulary.PLAYERS) is not None:
        return number
    reader.at = start
    if reader.skip("players") and reader.more(":", "is") and (number := vocabulary.count(reader)) is not None:
        return number
    reader.at = start
    return None


def _is_of_the_attacker(stretch: Stretch) -> bool:
    """Whether the cards after a monster are no more its own than a rival's: `vs 4, +2 spell`."""
    line = stretch.words
    first = next((word for word in line if word.is_games), None)
    if not (first and first.kind in ("noun", "number")) or any(word.kind == "dice" for word in line):
        return False
    place = next((place for place, word in enumerate(line) if word.is_signed), None)
    if place is None:
        return any(word.kind == "card" for word in line)
    is_apart = any(word.text in (",", ".") for word in line[:place])
    if any(word.text in ("has", "is") for word in line[max(place - 3, 0) : place]):
        return False
    kinds = ("spell", "enchantment", *(["armor", "treasure"] if is_apart else []))
    return word_at(line, place + 1).meaning in kinds
