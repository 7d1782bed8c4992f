"""Reading what `calc` was asked: options, or one sentence."""

from referee.core.text.english import AGAINST, ARTICLES, CHATTER, check_name, is_possessive, phrases
from referee.core.text.errors import Refused
from referee.core.text.reader import Reader
from referee.core.text.words import Data, Question
from referee.games.cards_and_dragons.text import faces, monsters, terms
from referee.games.cards_and_dragons.text.fighters import Fighter
from referee.games.cards_and_dragons.text.question_board import Asked, board_of
from referee.games.cards_and_dragons.text.terms import ROLLED, STAND_IN, Cards

_KILLS = phrases("kills, kill, killing, beats, beat, beating, defeat, slay")
_AT = (
    *AGAINST,
    *_KILLS,
    *phrases("at, fights, fight, fighting, attacks, attack, attacking, hit, hits, hitting, facing, faces"),
    *phrases("need, needs, at least, draws, drew, flipped, pulled, reach, ->, >="),
)
_DUELS = ("duel", "duels", "dueling", "duelling", "challenge", "challenges")
_NOBODY_LEFT = phrases("nobody left to duel, no one left to duel, nobody to duel, no one to duel")
_HELPERS = (";", "helped by", "helper", "helpers", "ally", "allies", "friend", "along with", "teammate")
_CHATTER = (
    *CHATTER,
    *ROLLED,
    *phrases(
        "of, to, in, on, for, from, :, damage, dmg, deal, deals, get, average, expected, winning, die, dead"
    ),
    *phrases("player, opponent, someone, bouts, bout, last in, last player in, alone in"),
)


def board(question: Question, cards: Cards) -> Data:
    """A bare `+2` needs its kind only in a duel, which is not known until all has been read."""
    asked = _Grammar(cards, kinds_matter=False).read(question)
    if asked.says_duel or asked.stand_in or (asked.opponent and asked.opponent.weapons):
        asked = _Grammar(cards, kinds_matter=True).read(question)
    return board_of(asked)


class _Grammar:
    def __init__(self, cards: Cards, kinds_matter: bool) -> None:
        self.cards, self.kinds_matter = cards, kinds_matter
        self.attacker = Fighter(cards, kinds_matter)
        self.asked = Asked(cards, [self.attacker])
        self.asks_kill = False
        self.armed_with = 0
        """How many weapons the attacker had when the monster was named."""
        self.singles_out = False
        """Whether the speaker is spoken of after `each`."""

    def read(self, question: Question) -> Asked:
        asked = self.asked
        for text in question.target:
            reader = terms.reader_of(text, "--target")
            reader.skip(*AGAINST)
            self._read(reader, self._aim(reader, self.attacker))
        for text in question.attacker:
            reader = terms.reader_of(text, "--attacker")
            # Against a boss, each --attacker with a weapon is a player. Otherwise they describe one.
            is_armed = any(token.kind == "dice" for token in reader.tokens)
            is_another = is_armed and asked.has_boss() and asked.party[-1].weapons
            self._read(reader, self._helper() if is_another else asked.party[-1])
        for text in question.extras.get("--with", ()):
            self._read(terms.reader_of(text, "--with"), self._helper())
        for text in question.plays:
            self._read_play(terms.reader_of(text))
        for text in question.reply:
            reader = terms.reader_of(text, "--reply")
            is_own = reader.skip("i", "attacker")
            reader.skip(*ROLLED)
            (self.attacker.faces if is_own else asked.replies).extend(faces.take_faces(reader))
            reader.finish()
        if self.asks_kill and not (asked.drawn or asked.opponent or asked.stand_in or asked.says_duel):
            raise Refused('give the number on the monster, as in "d8+1 against monster 6"')
        if 0 < self.armed_with < len(self.attacker.weapons) and not asked.has_boss():
            raise Refused('give one player\'s weapons together, as in "d6, d4 against monster 6"')
        if self.singles_out and (self.attacker.keys or self.attacker.is_enchanted):
            raise Refused('where players differ, give each with ; between them, as in "d6+1; d6"')
        return asked

    def _read_play(self, reader: Reader) -> None:
        """The faces alone, or a whole sentence."""
        bouts = faces.take_bouts(reader)
        reader.skip(*ROLLED)
        rolled = faces.take_faces(reader)
        if reader.more():
            reader.at = 0
            self._read(reader, self.attacker)
        else:
            self.asked.bouts += bouts
            self.attacker.faces += rolled

    def _read(self, reader: Reader, fighter: Fighter) -> None:
        while not reader.done:
            if not self._take_numbers(reader, fighter):
                fighter = self._take_words(reader, fighter)

    def _take_numbers(self, reader: Reader, fighter: Fighter) -> bool:
        asked = self.asked
        if (asked.opponent or asked.stand_in) and (bouts := faces.take_bouts(reader)):
            asked.bouts += bouts
        elif rolled := faces.take_roll(reader) or _on_a_face(reader):
            if terms.amount(reader) is not None:
                raise reader.refusal('give only natural faces after "rolls", as in "rolls 4 and 2"')
            fighter.faces += rolled
        elif (players := _player_count(reader)) is not None:
            asked.players = players
        else:
            return False
        return True

    def _take_words(self, reader: Reader, fighter: Fighter) -> Fighter:
        """Takes a word or a few, and gives the player whom the next ones describe."""
        asked = self.asked
        starts_another = bool(fighter.weapons) and fighter is not asked.opponent
        if monsters.sees_monster(reader, self.cards) or reader.matches(STAND_IN):
            return self._aim(reader, fighter)
        if reader.skip(*_HELPERS):
            return self._helper() if starts_another else fighter
        if reader.skip("i", "im", "me", "my", "mine"):
            self.singles_out = self.singles_out or asked.alike
            return self.attacker
        if reader.skip(*_NOBODY_LEFT):
            return fighter
        if starts_another and any(each.text in _DUELS for each in reader.tokens) and _skip_pronoun(reader):
            return self._opponent()
        if fighter.take(reader):
            return fighter
        if reader.skip(*_DUELS):
            asked.says_duel = True
            return self._aim(reader, fighter) if fighter.weapons and not reader.sees(*_AT) else fighter
        self.asks_kill = self.asks_kill or reader.sees(*_KILLS)
        if reader.skip(*_AT) or (asked.says_duel and reader.skip("or")):
            return self._aim(reader, fighter)
        if not reader.sees("all i have") and (word := reader.skip("each", "all", "both")):
            asked.alike, asked.players = True, asked.players or (2 if word == "both" else None)
            return fighter
        if reader.skip(*_CHATTER):
            return fighter
        if _skip_name(reader):
            is_company = asked.says_duel or any(each.text == "boss" for each in reader.tokens)
            is_company = is_company or asked.has_boss() or not terms.next_is(reader, "dice")
            is_company = is_company or reader.tokens[reader.at - 1].text in ("has", ":")
            return self._helper() if starts_another and is_company else fighter
        if not (asked.drawn or self.attacker.weapons or reader.option) and self._takes_monster(reader):
            return fighter
        if reader.option == "--target" and not asked.drawn and not fighter.written():
            raise terms.unknown_card(reader, {"kind": "monster"}, monsters.FIGURES, STAND_IN)
        raise fighter.unknown(reader)

    def _aim(self, reader: Reader, fighter: Fighter) -> Fighter:
        """Takes what is attacked. Under --target, any weapon is the opponent's."""
        asked = self.asked
        while reader.skip(*ARTICLES, "at least"):
            pass
        if reader.take(STAND_IN):
            asked.stand_in = True
            fighter = self.attacker
        elif self._takes_monster(reader):
            fighter = self.attacker if fighter is asked.opponent else fighter
        elif self._opponent_follows(reader):
            return self._opponent()
        return self._opponent() if reader.option == "--target" else fighter

    def _takes_monster(self, reader: Reader) -> bool:
        monster = monsters.take_monster(reader, self.cards, ends=(*_AT, *_DUELS, *_CHATTER, "with"))
        self.asked.drawn += [monster] if monster else []
        if monster and self.attacker.weapons:
            self.armed_with = len(self.attacker.weapons)
            self.attacker.kinds_matter = True  # From here on, a bare `+2` could be the monster's.
        return bool(monster)

    def _opponent_follows(self, reader: Reader) -> bool:
        """In `boss 6 vs d8` the attacker follows, and in `do I kill it with a d6` as well."""
        if self.asked.stand_in or (reader.sees("it", "if", "with") and not self.asked.says_duel):
            return False
        return bool(self.attacker.weapons) or "weapons" in self.attacker.keys or self.asked.says_duel

    def _opponent(self) -> Fighter:
        self.asked.opponent = self.asked.opponent or Fighter(self.cards, self.kinds_matter)
        return self.asked.opponent

    def _helper(self) -> Fighter:
        self.asked.party.append(Fighter(self.cards, self.kinds_matter))
        return self.asked.party[-1]


def _skip_pronoun(reader: Reader) -> bool:
    """One that starts a clause about another's weapon: `he has d8`, `him d8`."""
    before, start = reader.peek(-1), reader.at
    if before and before.text in (",", "and", ";") and reader.skip("he", "him", "she", "her", "they", "them"):
        reader.skip("has", "have", "has a", "have a")
        if terms.next_is(reader, "dice"):
            return True
    reader.at = start
    return False


def _skip_name(reader: Reader) -> bool:
    """A player's name: `Bo has`, `Bo rolled`, `Bo's`, or `Bo d6` with its capital."""
    start = reader.at
    if reader.token("word"):
        is_title = reader.typed(start).istitle() and (
            terms.next_is(reader, "dice") or reader.sees("with", "(")
        )
        if is_title or is_possessive(reader, start) or reader.sees("has", "is", ":", *ROLLED, *_DUELS):
            check_name(reader, start, 'Give its effect, as in "+2 spell"')
            reader.skip("has", ":")
            return True
    reader.at = start
    return False


def _player_count(reader: Reader) -> int | None:
    """`3 players`, or the `x 3` of `boss 6 x 3`."""
    start = reader.at
    if terms.next_is(reader, "number", -1) and (times := reader.token("times")) and times.text[0] == "x":
        reader.take(terms.PLAYERS)
        return times.value
    reader.at = start
    number = terms.count(reader)
    if number is not None and reader.take(terms.PLAYERS) is not None:
        reader.skip("game")
        return number
    reader.at = start
    return None


def _on_a_face(reader: Reader) -> list[int]:
    """`on a 6`, `with a 6`."""
    start = reader.at
    rolled = faces.take_faces(reader) if reader.skip("on a", "on an", "with a", "with an") else []
    if not rolled or terms.counts_something(reader) or reader.matches(monsters.FIGURES, terms.HEALTH):
        reader.at = start
        return []
    return rolled
