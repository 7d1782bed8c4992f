"""Reading what `calc` was asked: options, or one sentence."""

from referee.core.text.reader import Reader
from referee.core.text.words import Data, Question
from referee.games.cards_and_dragons.text import faces, monsters, terms
from referee.games.cards_and_dragons.text.fighters import Fighter
from referee.games.cards_and_dragons.text.question_board import Asked, board_of
from referee.games.cards_and_dragons.text.terms import AGAINST, ARTICLES, ROLLED, STAND_IN, Cards

_AT = (
    *AGAINST,
    *("at", "fights", "fight", "fighting", "attacks", "attack", "attacking", "kills", "kill", "killing"),
    *(
        "beats",
        "beat",
        "beating",
        "defeat",
        "hit",
        "hits",
        "hitting",
        "need",
        "needs",
        "at least",
        "draws",
        "drew",
    ),
    *("reach", "->", ">="),
)
_DUELS = ("duel", "duels", "dueling", "duelling", "challenge", "challenges")
_HELPERS = (";", "helped by", "helper", "helpers", "ally", "allies", "friend", "along with", "teammate")
_CHATTER = (
    *(
        "what",
        "whats",
        "are",
        "is",
        "odds",
        "chance",
        "chances",
        "probability",
        "of",
        "can",
        "does",
        "do",
        "did",
    ),
    *("will", "would", "i", "im", "me", "we", "if", "how", "much", "likely", "damage", "deal", "deals", "it"),
    *(
        "to",
        "win",
        "wins",
        "winning",
        "who",
        "in",
        "on",
        "for",
        "enough",
        "then",
        "average",
        "expected",
        "am",
    ),
    *(
        "player",
        "opponent",
        "someone",
        ":",
        "when",
        "that",
        "get",
        "bouts",
        "bout",
        "from",
        "but",
        "die",
        "dead",
        *ROLLED,
    ),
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
            reader.skip(*ROLLED)
            asked.replies += faces.take_faces(reader)
            reader.finish()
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
        if reader.skip("i", "me", "my"):
            return self.attacker
        if fighter.take(reader):
            return fighter
        if reader.skip(*_DUELS):
            asked.says_duel = True
            return self._aim(reader, fighter) if fighter.weapons and not reader.sees(*_AT) else fighter
        if reader.skip(*_AT) or (asked.says_duel and reader.skip("or")):
            return self._aim(reader, fighter)
        if reader.skip("each", "all"):
            asked.alike = True
            return fighter
        if reader.skip(*_CHATTER):
            return fighter
        if _skip_name(reader):
            return self._helper() if starts_another else fighter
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
        elif monster := monsters.take_monster(reader, self.cards, ends=(*_AT, *_DUELS, *_CHATTER, "with")):
            asked.drawn.append(monster)
            fighter = self.attacker if fighter is asked.opponent else fighter
        elif self._opponent_follows(reader):
            return self._opponent()
        return self._opponent() if reader.option == "--target" else fighter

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


def _skip_name(reader: Reader) -> bool:
    """The `Bo has` of `Bo has d6`."""
    following = reader.peek(1)
    if terms.next_is(reader, "word") and following and following.text in ("has", ":"):
        reader.at += 2
        return True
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
