"""What `calc` was asked, as a board of one turn."""

from copy import deepcopy
from itertools import zip_longest
from typing import Any

from referee.core.text.errors import Refused
from referee.core.text.reader import Reader
from referee.core.text.words import Data, Question
from referee.games.cards_and_dragons import rules
from referee.games.cards_and_dragons.engine.monsters import DECKS
from referee.games.cards_and_dragons.schema.board import CONTESTS
from referee.games.cards_and_dragons.text import monsters, terms
from referee.games.cards_and_dragons.text.fighters import Fighter
from referee.games.cards_and_dragons.text.terms import AGAINST, ARTICLES, ROLLED, STAND_IN, Cards

ATTACKER, TARGET = "Attacker", "Target"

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
    *("player", "opponent", "someone", ":", "when", "that", "get", "bouts", "bout", "from", "but", *ROLLED),
)


def board(question: Question, cards: Cards) -> Data:
    """A bare `+2` needs its kind only in a duel, which is not known until all has been read."""
    asked = _read(question, cards, kinds_matter=False)
    if asked.opponent or asked.stand_in:
        asked = _read(question, cards, kinds_matter=True)
    return asked.board()


def _read(question: Question, cards: Cards, kinds_matter: bool) -> "_Asked":
    asked = _Asked(cards, kinds_matter)
    for text in question.target:
        asked.read_target(terms.reader_of(text, "--target"))
    for text in question.attacker:
        asked.read(terms.reader_of(text, "--attacker"), asked.next_attacker(text))
    for text in question.extras.get("--with", ()):
        asked.read(terms.reader_of(text, "--with"), asked.helper())
    for text in question.plays:
        asked.read_play(terms.reader_of(text))
    for text in question.reply:
        reader = terms.reader_of(text, "--reply")
        reader.skip(*ROLLED)
        asked.their_faces += monsters.take_faces(reader)
        reader.finish()
    return asked


class _Asked:
    def __init__(self, cards: Cards, kinds_matter: bool) -> None:
        self.cards, self.kinds_matter = cards, kinds_matter
        self.party = [Fighter(cards, kinds_matter)]
        """The attacker, then those who help against a boss."""
        self.players: int | None = None
        self.drawn: list[Any] = []
        self.opponent: Fighter | None = None
        self.stand_in = self.duel = self.alike = False
        self.bouts: list[tuple[list[int], list[int]]] = []
        self.their_faces: list[int] = []

    def helper(self) -> Fighter:
        self.party.append(Fighter(self.cards, self.kinds_matter))
        return self.party[-1]

    def next_attacker(self, text: str) -> Fighter:
        """Against a boss, each --attacker with a weapon is a player. Otherwise they describe one."""
        armed = any(token.kind == "dice" for token in terms.reader_of(text).tokens)
        return self.helper() if armed and self._has_boss() and self.party[-1].weapons else self.party[-1]

    def read_target(self, reader: Reader) -> None:
        reader.skip(*AGAINST)
        self.read(reader, self._aim(reader, self.party[0], certain=True))

    def read_play(self, reader: Reader) -> None:
        """The faces alone, or a whole sentence."""
        reader.skip(*ROLLED)
        self.bouts += monsters.take_bouts(reader)
        faces = monsters.take_faces(reader)
        if reader.more():
            reader.at, self.bouts = 0, []
            self.read(reader, self.party[0])
        else:
            self.party[0].faces += faces

    def read(self, reader: Reader, fighter: Fighter) -> None:
        while not reader.done:
            if (self.opponent or self.stand_in) and (bouts := self._take_bouts(reader)):
                self.bouts += bouts
            elif faces := monsters.take_roll(reader):
                if terms.amount(reader) is not None:
                    raise reader.refusal('give only natural faces after "rolls", as in "rolls 4 and 2"')
                fighter.faces += faces
            elif (players := monsters.take_player_count(reader)) is not None:
                self.players = players
            elif monsters.sees_monster(reader, self.cards) or reader.matches(STAND_IN):
                fighter = self._aim(reader, fighter)
            elif reader.skip(*_HELPERS):
                if self.party[-1].weapons and fighter is not self.opponent:
                    fighter = self.helper()
            elif reader.skip("i", "me") and not reader.skip("am"):
                fighter = self.party[0]
            elif fighter.take(reader):
                pass
            elif reader.skip(*_DUELS):
                self.duel = True
                if fighter.weapons and not reader.sees(*_AT):
                    fighter = self._aim(reader, fighter)
            elif reader.skip(*_AT):
                fighter = self._aim(reader, fighter)
            elif self.players and reader.skip("each", "all"):
                self.alike = True
            elif not reader.skip(*_CHATTER):
                raise fighter.unknown(reader)

    def _take_bouts(self, reader: Reader) -> list[tuple[list[int], list[int]]]:
        start = reader.at
        reader.skip(*ROLLED)
        if not (bouts := monsters.take_bouts(reader)):
            reader.at = start
        return bouts

    def _aim(self, reader: Reader, fighter: Fighter, certain: bool = False) -> Fighter:
        """Reads what is attacked, and gives the player whom the next words describe."""
        while reader.skip(*ARTICLES, "at least"):
            pass
        if reader.take(STAND_IN):
            self.stand_in = True
            return self.party[0]
        if monster := monsters.take_monster(reader, self.cards, ends=(*_AT, *_DUELS, *_CHATTER, "with")):
            self.drawn.append(monster)
            return self.party[0] if fighter is self.opponent else fighter
        if (
            reader.done
            or self.stand_in
            or not (certain or self.party[0].weapons or self._is_duel_next(reader))
        ):
            return fighter
        if reader.sees("it", "if", "with") and not self.duel:
            return fighter
        self.opponent = self.opponent or Fighter(self.cards, self.kinds_matter)
        return self.opponent

    def _is_duel_next(self, reader: Reader) -> bool:
        """In `duel against a d8 with my d6`, the opponent comes first."""
        return reader.option == "--target" or "weapons" in self.party[0].keys

    def _figure(self, drawn: Any, key: str) -> Any:
        return getattr(self.cards[drawn], key) if isinstance(drawn, str) else drawn.get(key)

    def _has_boss(self) -> bool:
        return any(self._figure(each, "boss") for each in self.drawn)

    def board(self) -> Data:
        if self.opponent and not self.opponent.written():  # A word such as `wins` led nowhere.
            self.their_faces, self.opponent = self.their_faces + self.opponent.faces, None
        is_duel = bool(self.opponent or self.stand_in)
        if not is_duel and (self.duel or self.their_faces or self.bouts):
            raise Refused('a duel needs the opponent\'s weapon, as in "d6+1 vs d8", or "vs stand-in"')
        party = self._party()
        players = {name: fighter.written() for name, fighter in party.items()}
        turn: Data = {"player": ATTACKER}
        expect: Data = {"killed": True} if self.drawn else {}
        for drawn in self.drawn or ([] if is_duel else [{"name": "any monster", "health": 0}]):
            turn.setdefault("epic" if self._figure(drawn, "deck") == "epic" else "fight", []).append(drawn)
        if rank := self._rank():
            players[ATTACKER]["rank"] = rank
        self._add_rolls(turn, party)
        if is_duel:
            self._add_duel(turn, players)
            expect = {"rank": {ATTACKER: (rank or 1) + 1}}
        if "epic" in turn and "fight" not in turn:
            players[ATTACKER]["rank"] = rank or rules.EPIC_RANK
        return {"players": players, "turn": [turn]} | ({"expect": expect} if expect else {})

    def _party(self) -> dict[str, Fighter]:
        party = [each for each in self.party if each is self.party[0] or each.written() or each.faces]
        if not self._has_boss():
            if len(party) > 1:
                raise Refused(
                    "only a boss is fought together. For two weapons in one player's hands, use a comma"
                )
        elif self.alike and len(party) == 1 and self.players and self.players <= 64:
            party += [Fighter(self.cards, **_copied(party[0])) for _ in range(self.players - 1)]
        elif (
            len(party) == 1
            and len(party[0].weapons) > 1
            and "class" not in party[0].keys
            and self.players != 1
        ):
            raise Refused(
                'put ; between players, as in "d8+1; d6", or say "dual wielder" if one has both weapons'
            )
        if self._has_boss() and self.players not in (None, len(party)):
            advice = 'with ; between them, as in "d8+1; d6; 2d4", or say "3 players with d6 each"'
            raise Refused(f"give the weapons of all {self.players} players, {advice}")
        return {ATTACKER: party[0]} | {f"Helper {n}": each for n, each in enumerate(party[1:], 1)}

    def _rank(self) -> int | None:
        """The attacker's: as typed, or else as the deck or the opponent shows it."""
        ranks = {deck: rank for rank, deck in DECKS.items()} | {"epic": rules.EPIC_RANK}
        shown = [
            self.party[0].keys.get("rank"),
            *(ranks.get(self._figure(each, "deck")) for each in self.drawn),
        ]
        return next(filter(None, [*shown, self.opponent and self.opponent.keys.get("rank")]), None)

    def _add_rolls(self, turn: Data, party: dict[str, Fighter]) -> None:
        """Faces go to the fights in order. If the attacker has them all, they are everyone's in order."""
        pooled = not any(each.faces for each in list(party.values())[1:])
        contests = [key for key in ("fight", "epic") if key in turn]
        for key in contests:
            fighters = party if self._figure(turn[key][-1], "boss") else {ATTACKER: self.party[0]}
            for name, fighter in fighters.items():
                source = self.party[0] if pooled else fighter
                is_last = key == contests[-1] and (not pooled or name == list(fighters)[-1])
                size = None if is_last and not (self.opponent or self.stand_in) else fighter.dice()
                if faces := source.faces[:size]:
                    turn.setdefault(CONTESTS[key][0], {})[name] = faces
                    source.faces = source.faces[len(faces) :]

    def _add_duel(self, turn: Data, players: Data) -> None:
        rank = players[ATTACKER].get("rank")
        if self.opponent and self.stand_in:
            raise Refused("a duel has one opponent: a player, or the stand-in")
        if self.opponent:
            players[TARGET] = ({"rank": rank} if rank else {}) | self.opponent.written()
            theirs = monsters.in_groups(self.opponent.faces + self.their_faces, self.opponent.dice())
        else:
            theirs = monsters.in_groups(self.their_faces, rank or 1)
        turn["duel"] = opponent = TARGET if self.opponent else rules.STAND_IN_NAME
        ours = monsters.in_groups(self.party[0].faces, self.party[0].dice())
        sides = (ATTACKER, opponent)
        bouts = [*zip_longest(ours, theirs), *self.bouts]
        if bouts:
            turn["bouts"] = [
                {name: faces for name, faces in zip(sides, bout, strict=True) if faces} for bout in bouts
            ]


def _copied(fighter: Fighter) -> Data:
    return {key: deepcopy(value) for key, value in vars(fighter).items() if key not in ("cards", "faces")}
