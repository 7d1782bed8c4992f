"""A line at the prompt, as the fights and duels of a `[[turn]]`: a new one, or the last with more in it."""

from collections.abc import Callable
from copy import deepcopy

from referee.core.prompt.table_talk import says, says_any
from referee.core.text.english import AGAINST, ARTICLES, put, skip_asides
from referee.core.text.errors import Disputed, NextTurn, Refused, Repeated, Unsaid
from referee.core.text.reader import Reader, names
from referee.core.text.words import Data, Entry
from referee.games.cards_and_dragons.engine.position import Table
from referee.games.cards_and_dragons.schema.board import CONTESTS
from referee.games.cards_and_dragons.text import monsters, vocabulary
from referee.games.cards_and_dragons.text.faces import (
    as_bouts,
    as_rolls,
    take_bouts,
    take_faces,
    take_faces_got,
    take_roll,
    take_sum,
)
from referee.games.cards_and_dragons.text.prompt_words import (
    BOUT_WORDS,
    FILLERS,
    PENALTIES,
    RISES,
    USES,
    VERB_WORDS,
    VERBS,
    sees_bonus,
    sees_penalty,
)
from referee.games.cards_and_dragons.text.trades import Trades
from referee.games.cards_and_dragons.text.vocabulary import STAND_IN

EXAMPLE = "ann fights monster 9, rolls 4"


def read_turn(text: str, table: Table, last: Data | None) -> Entry:
    turn = table.position.turn
    if turn.duel_won and says_any((f"P {RISES} .|!*", "P gains|gets a|one|1 rank .|!*"), text, [turn.player]):
        raise Repeated(
            f'the duel has raised {turn.player} already. If it is more, start the line with "adjust"'
        )
    used = says(f"P W={USES}|takes|gets A? potion|potions X=R?", text, table.position.players)
    is_loot = used and says("takes|gets", used["W"]) and not says("for|to R", used["X"])
    if used and not (is_loot and (turn.kills or turn.opponent)):
        raise Refused(
            f"say what the potion does, as in: {used['P']} uses a potion for +3. "
            f"For one that a card has given: adjust {used['P']}: gains potion"
        )
    if put_on := says("P puts|attaches !on|away A on|onto R", text, table.position.players):
        text = f"{put_on['P']} equips {put_on['A']} on {put_on['R']}"
    entry = _TypedTurn(vocabulary.reader_of(text), table, last).read()
    if last and turn.kills and "rolls" in last and not entry.continues:
        told = {"player": last.get("player"), "fight": last.get("fight"), CONTESTS["fight"][1]: True}
        if entry.turn == told:
            raise Repeated("the dice have said so already. For another fight, give its roll")
    return entry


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
        self.trades = Trades(reader, table)
        self.bare_number = ""
        """One that is taken as a monster's health, with no word to say so."""
        self.named_at = 0
        """Where in the line the subject was named."""
        self.waiting = table.position.stage in ("fight", "duel")
        if self.waiting and self.last:
            self._resume(self.last)

    def _resume(self, last: Data) -> None:
        """Go on with the fight or duel that an earlier line left without all its rolls."""
        position = self.table.position
        self.turn, self.continues = {key: last[key] for key in last if key != "unfinished"}, True
        self.contest = (
            "duel" if position.stage == "duel" else "epic" if position.turn.drawn[-1].epic else "fight"
        )
        given = self.turn.pop(CONTESTS[self.contest][0], {})
        for faces in given if isinstance(given, list) else [given]:
            for name, each in faces.items():
                self.rolled.setdefault(name, []).append(each if isinstance(each, list) else [each])

    def _next_to_roll(self) -> str:
        sides = [
            self.turn["player"],
            *([self.turn["duel"]] if self.contest == "duel" else self.table.position.players),
        ]
        return str(min(sides, key=lambda name: len(self.rolled.get(name, ()))))

    def read(self) -> Entry:
        reader = self.reader
        skip_asides(reader, self.players)
        self.subject = reader.take(self.players) or ""
        if not self.subject and self.waiting:
            if says(
                "he|she !rolls|rolled|gets|got|wins|loses|kills|fails R",
                reader.left,
            ):
                raise reader.refusal(f"start with a name, as in: {EXAMPLE}")
            self.subject = self._next_to_roll()
        elif not self.subject:
            if not (self.last and reader.matches(VERBS) and not reader.matches(self.players)):
                raise reader.unknown("player", self.players, advice=f"Start with a name, as in: {EXAMPLE}")
            self.subject = self.last["player"]
        while reader.more(*FILLERS):
            if not reader.sees("he", "she"):
                self._take()
            elif self.contest == "duel":
                raise reader.refusal("in a duel, name each player")
            else:
                reader.at += 1
        if self.rolled and not self.contest:
            raise reader.refusal(f"say what the roll is against, as in: {EXAMPLE}")
        if self.bare_number and self.turn["player"] not in self.rolled:
            raise reader.refusal(f"say whether {self.bare_number} is a monster or a roll, as in: {EXAMPLE}")
        if not self.turn:
            raise reader.refusal(f"say what {self.subject} does, as in: {EXAMPLE}")
        self._end_contest()
        return Entry(self.turn, self.continues, waiting=self.turn | {"unfinished": True})

    def _take(self) -> None:
        reader = self.reader
        start = reader.tokens[reader.at].start
        if self.contest == "duel" and self._take_bouts():
            return
        if self.contest == "duel" and self.rolled and reader.skip(*AGAINST):  # `raj 2 2 vs liz 3`
            return
        if self.rolled and sees_bonus(reader, self.table, self.subject):
            raise NextTurn(reader.text, start, f"adjust {self.subject}:")
        if sees_penalty(reader):
            if not self.turn:
                raise reader.refusal(f"that takes `adjust`, as in: adjust {self.subject}: misses a turn")
            raise NextTurn(reader.text, start, self.subject)
        if faces := take_roll(reader) or (take_faces_got(reader) if self.contest else []):
            self._roll(faces)
        elif name := reader.take(self.players) or (self.contest == "duel" and reader.take(STAND_IN)):
            self.subject, self.named_at = name, start
            if (reader.skip(*vocabulary.ROLLED) or self.contest) and (faces := take_faces(reader)):
                self._roll(faces)
        elif verb := reader.take(VERBS):
            self._act(verb)
        elif self.contest and (faces := take_faces(reader)):
            self._roll(faces)
        elif reader.skip(*ARTICLES) or self._takes_own_rank():
            pass
        elif monsters.sees_monster(reader, self.table.cards):
            self._draw()
        elif vocabulary.next_is(reader, "number"):
            at = reader.at
            self._draw()
            self.bare_number = reader.tokens[at].text if reader.at == at + 1 else ""
        else:
            verbs = "fights, rolls, duels, loots, equips, stores, sells or buys"
            raise reader.unknown("word", VERBS, self.players, advice=f"A player {verbs}, as in: {EXAMPLE}")

    def _takes_own_rank(self) -> bool:
        """In `ann rank 2 monster 8 roll 9`, the rank is only restated."""
        reader, start = self.reader, self.reader.at
        rank = reader.number() if not self.turn and reader.skip("at rank", "rank") else None
        reader.skip(",")
        if rank is None or not (reader.matches(VERBS) or monsters.sees_monster(reader, self.table.cards)):
            reader.at = start
            return False
        if rank != (own := self.table.position.players[self.subject].rank):
            raise Disputed(
                f"{self.subject} is at rank {own}. To change that: adjust {self.subject}: rank {rank}"
            )
        return True

    def _roll(self, faces: list[int]) -> None:
        self.rolled.setdefault(self.subject, []).append(
            take_sum(self.reader, faces, self.table, self.subject)
        )

    def _sees(self, what: Callable[[], object]) -> bool:
        start = self.reader.at
        self.reader.skip(*ARTICLES)
        found = what()
        self.reader.at = start
        return bool(found)

    def _act(self, verb: str) -> None:
        reader, cards = self.reader, self.table.cards
        if verb == "loot" and self._sees(
            lambda: monsters.sees_monster(reader, cards)
        ):  # As in `gets cursed`.
            reader.skip(*ARTICLES)
            self._draw()
        elif verb in ("fight", "win") and self._sees(lambda: reader.counted(vocabulary.SPOILS)):
            self._handle_cards("loot")
        elif verb in ("equip", "store", "sell", "buy", "loot"):
            self._handle_cards(verb)
        elif verb == "pass":
            if (
                not self.turn
                and self.last
                and self.last["player"] == self.subject
                and not self._has_not_drawn()
            ):
                raise Repeated(f"{self.subject}'s turn is over, and the next starts with its player's name")
            self._open(self._has_not_drawn())
            self.turn["fight"] = []
        elif verb in ("win", "lose"):
            self._tell(verb == "win")
        else:
            reader.skip(*AGAINST, "with")
            reader.skip(*ARTICLES)
            if (
                verb == "beat"
                and (self.contest or reader.sees("it"))
                and (reader.done or reader.sees("it", ",", "and", "then"))
            ):
                pass
            elif reader.matches(self.players, STAND_IN) or verb == "duel":
                self._duel()
            else:
                self._draw()
            if verb in ("beat", "fail"):
                self._tell(verb == "beat")
            if verb == "beat" and self.contest == "fight" and self._sees(self._sees_another_monster):
                reader.skip("and")
                self._act(verb)

    def _sees_another_monster(self) -> bool:
        """The verb of `kills monster 12 and epic 11` is about both."""
        if not self.reader.skip("and"):
            return False
        self.reader.skip(*ARTICLES)
        return monsters.sees_monster(self.reader, self.table.cards)

    def _open(self, may_continue: bool) -> None:
        """Settle, at the line's first action, whether it adds to the last turn."""
        if not self.turn:
            self.continues = bool(may_continue and self.last and self.last["player"] == self.subject)
            self.turn = deepcopy(self.last) if self.continues and self.last else {"player": self.subject}
        if self.turn["player"] != self.subject:
            if self.waiting and not self.named_at:
                raise self._undecided()
            raise NextTurn(self.reader.text, self.named_at)

    def _undecided(self) -> Refused:
        player, stage = self.turn["player"], self.table.position.stage
        return self.reader.refusal(
            f"{player}'s {stage} is not decided yet. Give the rolls, or: {player} wins"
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
        if self.waiting and not self.named_at:
            raise self._undecided()
        if says("N monsters|mobs|enemies|creatures R?", reader.left):
            raise Disputed(f"one monster is fought at a time. Give its health, as in: {EXAMPLE}")
        monster = monsters.take_monster(
            reader, self.table.cards, ends=(*VERB_WORDS, *PENALTIES, *self.table.position.players)
        )
        if monster and says("and|& N R?", reader.left):
            raise Disputed('one monster is fought at a time. For a roll, write "rolls" before it')
        if monster is None and reader.more():
            known = vocabulary.card_names(self.table.cards, drawn=True)
            raise vocabulary.unknown_card(reader, {"kind": "monster", "health": 6}, known, ends=VERB_WORDS)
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
        self.reader.skip("for the win")
        opponent = self.reader.take(self.players, STAND_IN)
        if opponent is None and (self.reader.done or self.reader.sees(",", "and")):
            head, tail = self.reader.typed(0, self.reader.at), self.reader.rest()
            raise Unsaid(
                f"say whom {self.subject} duels: a player, or the stand-in", self.reader.text, head, tail
            )
        if opponent is None:
            raise self.reader.unknown("player", self.players, advice="Or duel the stand-in.")
        self.reader.skip("in a duel", "in the duel")
        if self.turn and self.contest != "duel":
            self.subject = self.turn["player"] if self.rolled else self.subject
        self._open(may_continue=True)
        self._begin_contest("duel")
        self.turn["duel"] = opponent

    def _take_bouts(self) -> bool:
        reader, start = self.reader, self.reader.at
        reader.skip(*BOUT_WORDS)
        if reader.skip("bout", "round", "reroll", "replay"):
            if (token := reader.peek(1)) and token.text in (
                ":",
                ",",
                *map(str.lower, self.table.position.players),
            ):
                reader.number()
            return True
        reader.at = start
        bouts = take_bouts(reader)
        for ours, theirs in bouts:
            self.rolled.setdefault(self.turn["player"], []).append(ours)
            self.rolled.setdefault(self.turn["duel"], []).append(theirs)
        return bool(bouts)

    def _tell(self, won: bool) -> None:
        """A result with no dice. The defender's win is the challenger's loss."""
        reader = self.reader
        if says("R? bout|round|reroll|one X=R?", reader.typed(reader.at, reader.at + 3)):
            raise Disputed('give both rolls of a bout, as in "4 vs 3", or else who wins the whole duel')
        if not self.turn and self._repeats_result(won):
            return
        if not self.contest and reader.skip("a duel", "the duel", "duel"):
            reader.skip(*AGAINST, "with", "to")
            self._duel()
        if not self.contest:
            raise reader.refusal('say against what, as in "ann kills monster 9" or "ann duels bo and wins"')
        if reader.skip("the duel", "the fight") == ("the fight" if self.contest == "duel" else "the duel"):
            raise reader.refusal(f"no such {reader.typed(reader.at - 1)} is under way")
        if self.contest == "duel":
            reader.skip("2-0", "2-1", "1-2", "0-2")
            won = won != (self.subject == self.turn["duel"])
        put(reader, self.turn, CONTESTS[self.contest][1], won)
        if self.waiting and not self.named_at:  # The rolls so far decide nothing.
            self.rolled = {}

    def _repeats_result(self, won: bool) -> bool:
        """`ann wins the duel`, after the dice have said so."""
        reader, turn, start = self.reader, self.table.position.turn, self.reader.at
        reader.skip("the duel", "the fight", "it")
        reader.skip("2-0", "2-1", "1-2", "0-2")
        if not (self.last and reader.done and self.subject in (turn.player, turn.opponent)):
            reader.at = start
            return False
        has_won = turn.duel_won == (self.subject == turn.player) if turn.opponent else bool(turn.kills)
        if has_won != won:
            raise reader.refusal(
                f"{self.subject} has {'won' if has_won else 'lost'} that. `undo` takes it back"
            )
        self.turn, self.continues = self.last, True
        return True

    def _end_contest(self) -> None:
        """Where the dice are given they decide, and the answer shows how."""
        if self.rolled:
            rolls, result = CONTESTS[self.contest]
            self.turn.pop(result, None)
            is_duel = self.contest == "duel"
            self.turn[rolls] = (
                as_bouts(self.rolled, self.turn, self.table) if is_duel else as_rolls(self.rolled)
            )
        self.rolled, self.contest = {}, ""

    def _equipping_later(self) -> NextTurn:
        """Spoils from another's turn are equipped in the player's own."""
        reader = self.reader
        later: Data = {}
        start = next(
            token.start
            for at, token in reversed(list(enumerate(reader.tokens[: reader.at])))
            if VERBS.matches(reader.tokens, at)
        )
        self.trades.read("equip", self.subject, later)
        moves = [" ".join(f"{key} {name}" for key, name in move.items()) for move in later["organize"]]
        head = reader.text[:start]
        return NextTurn(head + ", ".join(filter(None, [*moves, reader.rest()])), start, self.subject)

    def _handle_cards(self, verb: str) -> None:
        if self.contest:
            self._end_contest()
        if verb == "equip" and self.trades.acquired and self.turn["player"] != self.subject:
            raise self._equipping_later()
        if verb == "loot" and not self.turn and self.last:  # Boss and duel spoils reach others too.
            self.turn, self.continues = deepcopy(self.last), True
        elif verb != "loot" or not self.turn:
            self._open(may_continue=True)
        self.trades.read(verb, self.subject, self.turn)
