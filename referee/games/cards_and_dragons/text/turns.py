"""A line at the prompt, as a `[[turn]]`: a new one, or the last with more in it."""

from copy import deepcopy
from itertools import zip_longest
from typing import Any

from referee.core.text.english import AGAINST, ARTICLES, phrases, put, skip_asides
from referee.core.text.reader import Reader, names, synonyms
from referee.core.text.words import Data, Entry
from referee.games.cards_and_dragons import rules
from referee.games.cards_and_dragons.engine.position import Table
from referee.games.cards_and_dragons.schema.board import CONTESTS
from referee.games.cards_and_dragons.schema.cards import read_roll
from referee.games.cards_and_dragons.text import monsters, terms
from referee.games.cards_and_dragons.text.belongings import take_card, take_held
from referee.games.cards_and_dragons.text.faces import in_groups, take_bouts, take_faces, take_roll
from referee.games.cards_and_dragons.text.items import Item
from referee.games.cards_and_dragons.text.terms import STAND_IN

EXAMPLE = "ann fights monster 9, rolls 4"

VERBS = synonyms(
    {
        "fight": "fights, fought, fighting, draws, drew, attacks, flips, pulls, faces, "
        "vs, v, versus, against",
        "duel": "duels, dueled, dueling",
        "challenge": "challenges, challenged",
        "beat": "kills, killed, beats, defeats, defeated, slays, wins against, won against",
        "fail": "loses to, lost to, loses against, fails against, fails to kill",
        "win": "wins, won",
        "lose": "loses, lost, fails, failed, misses, missed",
        "equip": "equips, equipped, wears, wields, puts on",
        "store": "stores, stored, unequips, stashes, takes off, puts away",
        "sell": "sells, sold, discards",
        "buy": "buys, bought, purchases",
        "loot": "loots, looted, gets, got, takes, finds, found, receives",
        "pass": "passes, skips",
    },
    slips=True,
)
_FILLERS = phrases(
    "then, also, is, but, it, with, again, he, she, him, them", ":, (, ), turn, ends turn, done"
)
_VERB_WORDS = tuple(" ".join(name.words) for name in VERBS.names)


def read_turn(text: str, table: Table, last: Data | None) -> Entry:
    return _TypedTurn(terms.reader_of(text), table, last).read()


class _TypedTurn:
    def __init__(self, reader: Reader, table: Table, last: Data | None) -> None:
        self.reader, self.table = reader, table
        self.players = names(table.position.players)
        self.last = last if last and "player" in last else None
        self.turn: Data = {}
        self.continues = False
        self.subject = ""
        """The player last named."""
        self.contest = ""
        """The key of the fight or duel that this line has come to."""
        self.rolled: dict[str, list[list[int]]] = {}
        """Each run of faces typed for that contest."""
        self.acquired: list[str] = []

    def read(self) -> Entry:
        reader = self.reader
        skip_asides(reader, self.players)
        self.subject = reader.take(self.players) or ""
        if not self.subject:
            if not (self.last and reader.matches(VERBS) and not reader.matches(self.players)):
                raise reader.unknown("player", self.players, advice=f"Start with a name, as in: {EXAMPLE}")
            self.subject = self.last["player"]
        while reader.more(*_FILLERS):
            self._take()
        if self.rolled and not self.contest:
            raise reader.refusal(f"say what the roll is against, as in: {EXAMPLE}")
        if not self.turn:
            raise reader.refusal(f"say what {self.subject} does, as in: {EXAMPLE}")
        self._end_contest()
        return Entry(self.turn, self.continues)

    def _take(self) -> None:
        reader = self.reader
        if self.contest == "duel" and self._take_bouts():
            return
        if faces := take_roll(reader):
            self.rolled.setdefault(self.subject, []).append(faces)
        elif name := reader.take(self.players) or (self.contest == "duel" and reader.take(STAND_IN)):
            self.subject = name
            reader.skip(*terms.ROLLED)
            if self.contest and (faces := take_faces(reader)):
                self.rolled.setdefault(name, []).append(faces)
        elif verb := reader.take(VERBS):
            self._act(verb)
        elif self.contest and (faces := take_faces(reader)):
            self.rolled.setdefault(self.subject, []).append(faces)
        elif reader.skip(*ARTICLES):
            pass
        elif monsters.sees_monster(reader, self.table.cards) or terms.next_is(reader, "number"):
            self._draw()
        else:
            verbs = "fights, rolls, duels, loots, equips, stores, sells or buys"
            raise reader.unknown("word", VERBS, self.players, advice=f"A player {verbs}, as in: {EXAMPLE}")

    def _act(self, verb: str) -> None:
        reader = self.reader
        if verb == "loot" and reader.matches(monsters.FIGURES):  # As in `gets cursed`.
            self._draw()
        elif verb in ("equip", "store", "sell", "buy", "loot"):
            self._handle_cards(verb)
        elif verb == "pass":
            self._open(self._has_not_drawn())
            self.turn["fight"] = []
        elif verb in ("win", "lose"):
            self._tell(verb == "win")
        else:
            reader.skip(*AGAINST, "with")
            reader.skip(*ARTICLES)
            if verb == "beat" and self.contest and (reader.done or reader.sees("it", ",", "and", "then")):
                pass
            elif reader.matches(self.players, STAND_IN) or verb == "duel":
                self._duel()
            else:
                self._draw()
            if verb in ("beat", "fail"):
                self._tell(verb == "beat")

    def _open(self, may_continue: bool) -> None:
        """Settle, at the line's first action, whether it adds to the last turn."""
        if not self.turn:
            self.continues = bool(may_continue and self.last and self.last["player"] == self.subject)
            self.turn = deepcopy(self.last) if self.continues and self.last else {"player": self.subject}
        if self.turn["player"] != self.subject:
            raise self.reader.refusal(
                f"this is {self.turn['player']}'s turn. Give {self.subject}'s its own line"
            )

    def _has_not_drawn(self) -> bool:
        return not (self.last or {}).keys() & {"fight", "epic", "duel", "loot"}

    def _begin_contest(self, key: str) -> None:
        if self.contest:
            self._end_contest()
        if self.turn.keys() & {"loot", "organize_after"} or ("duel" in self.turn):
            done = "dueled" if "duel" in self.turn else "taken the spoils"
            raise self.reader.refusal(f"{self.subject} has {done}, which ends the fighting for this turn")
        self.contest = key

    def _draw(self) -> None:
        reader, turn = self.reader, self.table.position.turn
        monster = monsters.take_monster(
            reader, self.table.cards, ends=(*_VERB_WORDS, *self.table.position.players)
        )
        if monster is None and reader.more():
            known = terms.card_names(self.table.cards, drawn=True)
            raise terms.unknown_card(reader, {"kind": "monster", "health": 6}, known, ends=_VERB_WORDS)
        if monster is None:
            self._open(self._has_not_drawn())
            return
        deck = self.table.cards[monster].deck if isinstance(monster, str) else monster.get("deck")
        last = self.last or {}
        redraws = bool(turn.drawn and turn.drawn[-1].piece.kind != "monster" and not turn.stopped_by)
        is_epic = deck == "epic" or (redraws and turn.drawn[-1].epic and last.get("player") == self.subject)
        self._open(self._has_not_drawn() or redraws or (is_epic and not last.keys() & {"epic", "duel"}))
        key = "epic" if is_epic or self.contest == "epic" else "fight"
        if key != self.contest:
            self._begin_contest(key)
        self.turn.setdefault(key, []).append(monster)

    def _duel(self) -> None:
        opponent = self.reader.take(self.players, STAND_IN)
        if opponent is None:
            raise self.reader.unknown("player", self.players, advice="Or duel the stand-in.")
        self.reader.skip("in a duel", "in the duel")
        if self.turn and self.contest != "duel":
            self.subject = self.turn["player"] if self.rolled else self.subject
        self._open(may_continue=True)
        self._begin_contest("duel")
        self.turn["duel"] = opponent

    def _take_bouts(self) -> bool:
        bouts = take_bouts(self.reader)
        for ours, theirs in bouts:
            self.rolled.setdefault(self.turn["player"], []).append(ours)
            self.rolled.setdefault(self.turn["duel"], []).append(theirs)
        return bool(bouts)

    def _tell(self, won: bool) -> None:
        """A result with no dice. The defender's win is the challenger's loss."""
        reader = self.reader
        if not self.contest and reader.skip("a duel", "the duel", "duel"):
            reader.skip(*AGAINST, "with", "to")
            self._duel()
        if not self.contest:
            raise reader.refusal('say against what, as in "ann kills monster 9" or "ann duels bo and wins"')
        reader.skip("the duel", "the fight")
        if self.contest == "duel":
            reader.skip("2-0", "2-1", "1-2", "0-2")
            won = won != (self.subject == self.turn["duel"])
        put(reader, self.turn, CONTESTS[self.contest][1], won)

    def _end_contest(self) -> None:
        """Where the dice are given they decide, and the answer shows how."""
        if self.rolled:
            rolls, result = CONTESTS[self.contest]
            self.turn.pop(result, None)
            if self.contest == "duel":
                sides = {name: self._by_bout(name, runs) for name, runs in self.rolled.items()}
                bouts = (zip(sides, bout, strict=True) for bout in zip_longest(*sides.values()))
                self.turn[rolls] = [{name: faces for name, faces in bout if faces} for bout in bouts]
            else:
                self.turn[rolls] = {
                    name: [face for run in runs for face in run] for name, runs in self.rolled.items()
                }
        self.rolled, self.contest = {}, ""

    def _by_bout(self, name: str, runs: list[list[int]]) -> list[list[int]]:
        """One run of faces, as in `ann rolls 4 5 2`, holds all of a player's bouts."""
        players = self.table.position.players
        if len(runs) > 1:
            return runs
        if self.turn["duel"] == rules.STAND_IN_NAME and name != self.turn["player"]:
            return in_groups(runs[0], players[self.turn["player"]].rank)
        weapons = players[name].kit.weapons or ()
        return in_groups(runs[0], sum(read_roll(each.card.roll or "d6").dice for each in weapons))

    def _handle_cards(self, verb: str) -> None:
        reader = self.reader
        if self.contest:
            self._end_contest()
        if verb == "loot" and not self.turn and self.last:  # Boss and duel spoils reach others too.
            self.turn, self.continues = deepcopy(self.last), True
        elif verb != "loot" or not self.turn:
            self._open(may_continue=True)
        while True:
            if verb == "loot":
                item = self._acquire()
                loot = self.turn.setdefault("loot", {}).setdefault(self.subject, [])
                loot += [item.written(with_kind=True)] * item.copies
            else:
                has_drawn = self.turn.keys() & {"fight", "epic", "duel", "loot"}
                self.turn.setdefault("organize_after" if has_drawn else "organize", []).extend(
                    self._moves(verb)
                )
            if not (reader.skip(",", "and", "&", ", and") and self._sees_card()):
                return

    def _sees_card(self) -> bool:
        reader = self.reader
        return not (reader.done or reader.matches(VERBS, self.players) or reader.sees("then", *terms.ROLLED))

    def _acquire(self) -> Item:
        item = take_card(self.reader, self.table, ends=_VERB_WORDS)
        self.acquired.append(item.name)
        return item

    def _moves(self, verb: str) -> list[Any]:
        reader = self.reader
        if verb == "buy":
            item = self._acquire()
            return [{"buy": item.written(with_kind=True)}] * item.copies
        name, copies = self._held()
        move = {verb: name}
        if verb == "equip" and reader.skip("on", "to", "onto"):
            move["on"] = self._held()[0]
        return [move] * copies

    def _held(self) -> tuple[str, int]:
        if self.acquired and self.reader.skip("it"):
            return self.acquired[-1], 1
        return take_held(self.reader, self.table, self.subject, self.acquired)
