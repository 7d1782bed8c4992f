"""`referee best`: try every line through the real resolver, and rank those that are legal."""

from collections.abc import Iterator
from typing import Any

from referee.core.analysis.best import Best, Choice
from referee.core.boards.board import Board as Loaded
from referee.core.boards.board import resolve
from referee.core.engine.dice import Dice
from referee.core.errors import BoardError
from referee.core.legacy import Table
from referee.core.names import inline_toml, toml_key
from referee.core.rules import Readings
from referee.core.schema.model import as_data
from referee.games.karacterz.items import item_of, items_of, label
from referee.games.karacterz.lines import Line, Opening, ranked, spent_by
from referee.games.karacterz.play import play_board, play_turn
from referee.games.karacterz.rounds import HAND_SIZE
from referee.games.karacterz.schema.board import Board, Named, Play, Turn
from referee.games.karacterz.schema.terms import BASIC_ACTIONS
from referee.games.karacterz.state import Fight, Fighter, Item
from referee.games.karacterz.tools.candidates import (
    Addable,
    Candidates,
    changed,
    distinct,
    is_contested,
    naming,
)
from referee.games.karacterz.unnamed import UNNAMED

MOST_TRIES = 50_000
_WEIGHED = 8
"""Lines tried against every reply, besides the best of each way to open."""


def best(loaded: Loaded, player: str) -> Best:
    board = loaded.spec
    assert isinstance(board, Board)
    if not board.turn:
        board = board.model_copy(update={"turn": [Turn.model_construct()]})
    start = play_board(board, Table(loaded.cards, Readings(loaded.readings), Dice()), len(board.turn) - 1)
    if start.ledger.fouls:
        return Best(player, f"No line can be played. {start.ledger.summary}", [], 0, resolve(loaded), [])
    search = _Search(start, board.turn[-1], len(board.turn) - 1, player)
    lines = search.ranked()
    if not lines:
        return Best(player, f"{player} has no legal play.", [], search.tries, resolve(loaded), search.notes)
    choices = [search.choice(line) for line in lines]
    turn = search.turn_with(lines[0].opening, search.complete(lines[0]))
    verdict = resolve(loaded._replace(spec=board.model_copy(update={"turn": [*board.turn[:-1], turn]})))
    summary = f"{player}'s best line deals {lines[0].damage}: {choices[0].text}"
    if lines[0].against:
        safest = max(range(len(lines)), key=lambda index: lines[index].worst)
        summary += f"; the safest deals at least {lines[safest].worst}" + f": {choices[safest].text}" * (
            safest > 0
        )
    return Best(player, summary + ".", choices, search.tries, verdict, search.notes)


class _Search:
    def __init__(self, start: Fight, turn: Turn, index: int, player: str) -> None:
        self.start, self.turn, self.index, self.player = start, turn, index, player
        self.tries = 0
        self.notes: list[str] = []
        self.fighter = start.fighters[player]
        self.opponents = [each.name for each in start.active if each.name != player]
        self.hand = self._hand(self.fighter)
        self.candidates = Candidates(start, self.fighter, self.hand)
        self._replies: dict[str, list[tuple[str, Play]]] = {}

    def _note(self, text: str) -> None:
        if text not in self.notes:
            self.notes.append(text)

    def _hand(self, fighter: Fighter) -> list[Item]:
        """The cards that a player is known to hold in this turn."""
        turn, name = self.turn, fighter.name
        if turn.new_round or self.start.round_over:
            if named := (turn.draw or {}).get(name):
                return items_of(self.start, named, ())
            if fighter.deck is not None:
                return fighter.deck[:HAND_SIZE]
        elif fighter.hand is not None:
            return fighter.hand
        self._note(f"{name}'s hand is not given, so no combat card is tried that the turn does not name.")
        plays = [play for play in (turn.play or {}).get(name, ()) if play.card not in BASIC_ACTIONS]
        items = (item_of(self.start, play, ()) for play in plays if play.card or play.figures)
        return [item for item in items if item.card.is_combat]

    def turn_with(
        self, opening: Opening, plays: list[Play], others: dict[str, list[Play]] | None = None
    ) -> Turn:
        turn, player = self.turn, self.player
        swap = {name: card for name, card in (turn.swap or {}).items() if name != player}
        reveal = [name for name in turn.reveal or () if name != player]
        update = {
            "play": (turn.play or {}) | (others or {}) | {player: plays},
            "swap": swap | ({player: opening.swap} if opening.swap else {}),
            "reveal": reveal + [player] * opening.reveal,
        }
        return turn.model_copy(update=update)

    def _run(self, turn: Turn) -> Fight:
        self.tries += 1
        if self.tries > MOST_TRIES:
            raise _TooMany
        fight = self.start.copy()
        fight.ledger.open_turn(len(fight.ledger.turns) + 1)
        play_turn(fight, turn, self.index)
        return fight

    def _try(self, turn: Turn) -> Fight | None:
        try:
            return self._run(turn)
        except BoardError as error:
            self._note(f"Left out: {error.headline.split('. ')[0].rstrip(':.')}.")
            return None

    def ranked(self) -> list[Line]:
        # An error in the others' plays is the board's, and no reason to leave lines out.
        self._run(self.turn_with(Opening(), []))
        firsts = self.candidates.first_actions()
        try:
            lines = [line for opening in self._openings() for line in self._extend(opening, [], firsts)]
            lines = self._weighed(ranked(lines))
        except _TooMany:
            message = f"{self.player} has more than {MOST_TRIES:,} lines to try, which is the limit"
            raise BoardError(self.fighter.at, message) from None
        for name in dict.fromkeys(self.candidates.luck):
            self._note(f"Left out: what {name} draws is luck.")
        return lines

    def _openings(self) -> Iterator[Opening]:
        yield Opening()
        if self.candidates.reveal_matters():
            yield Opening(reveal=True)
        for opening in map(Opening, self.candidates.swaps()):
            if self._legal(opening, []):
                yield opening

    def _legal(self, opening: Opening, plays: list[Play]) -> Fight | None:
        """The fight after a line, unless the player's own part in it is a foul."""
        fight = self._try(self.turn_with(opening, plays))
        return None if fight is None or any(f.player == self.player for f in fight.ledger.fouls) else fight

    def _line(self, opening: Opening, plays: list[Play], fight: Fight) -> Line:
        fighter = fight.fighters[self.player]
        return Line(opening, plays, fighter, spent_by(opening, fighter), [])

    def _extend(self, opening: Opening, before: list[Play], plays: list[Play]) -> Iterator[Line]:
        targets = self.opponents if len(self.opponents) > 1 else []
        for play in plays:
            for aimed in [changed(play, target=name) for name in targets] or [play]:
                yield from self._from(opening, before, aimed, self.candidates.added)

    def _from(
        self, opening: Opening, before: list[Play], play: Play, addable: list[Addable]
    ) -> Iterator[Line]:
        """The legal lines in which `play` comes next, with any further powers from `addable`."""
        plays = [*before, play]
        if (fight := self._legal(opening, plays)) is None:
            return
        fighter = fight.fighters[self.player]
        if fouls := fight.ledger.fouls:
            self._note(f"Left out: lines after which {fouls[0].player}'s listed plays are a foul.")
        else:
            yield self._line(opening, plays, fight)
        yield from self._extend(opening, plays, self.candidates.after(fighter))
        attack = next((each for each in fighter.actions if each.play is play and each.kind == "attack"), None)
        for index, added in enumerate(addable if attack else ()):
            if (
                attack
                and added.may_join(fight, attack)
                and (not added.only_hastens or is_contested(fight, attack))
            ):
                yield from self._from(opening, before, added.to(play), addable[index + 1 :])

    def _weighed(self, lines: list[Line]) -> list[Line]:
        """Where an opponent's play is open, the leading lines, each with its damage against every reply."""
        given = self.turn.play or {}
        open_to = [n for n in self.opponents if n not in given and not self.start.fighters[n].repeats]
        if not open_to:
            return lines
        # What a reply can stop depends on how a line opens, so the best of each way is weighed too.
        ways: dict[object, Line] = {}
        for line in lines:
            first = line.fighter.actions[0]
            if line.damage:
                ways.setdefault((first.kind, first.type, first.is_activate, first.target), line)
        chosen = list({id(line): line for line in (*lines[:_WEIGHED], *ways.values())}.values())
        for line in ways.values():
            for added in self.candidates.added:
                plays = [added.to(line.plays[0]), *line.plays[1:]]
                if added.only_hastens and (fight := self._legal(line.opening, plays)):
                    chosen.append(self._line(line.opening, plays, fight))
        return ranked([line._replace(against=list(self._against(line, open_to))) for line in chosen])

    def _against(self, line: Line, open_to: list[str]) -> Iterator[tuple[str, int]]:
        for name in open_to:
            if any(action.target == name for action in line.fighter.actions):
                for text, reply in self._replies_of(name):
                    # A follow-up that the reply makes a foul stops play, so what is dealt by then is all.
                    if fight := self._try(self.turn_with(line.opening, line.plays, {name: [reply]})):
                        whose = f"{name}'s " if len(self.opponents) > 1 else ""
                        yield whose + text, fight.fighters[self.player].dealt

    def _replies_of(self, name: str) -> list[tuple[str, Play]]:
        if name not in self._replies:
            fighter, found = self.start.fighters[name], {}
            for play in Candidates(self.start, fighter, self._hand(fighter)).first_actions():
                aimed = changed(play, target=self.player)
                fight = self._try(self.turn_with(Opening(), [], {name: [aimed]}))
                if fight and not any(foul.player == name for foul in fight.ledger.fouls):
                    found[fight.fighters[name].actions[0].title] = aimed
            self._replies[name] = list(found.items())
        return self._replies[name]

    def complete(self, line: Line) -> list[Play]:
        """A line's plays, with a card named to pay for a Full action: one that deals no damage, if any."""
        first, actions = line.plays[0], line.fighter.actions
        spare = list(self.hand) if self.fighter.hand is not None else []
        for play in line.plays:
            for wanted in filter(None, (play, play.discard)):
                spare = [i for i in spare if i is not next((i for i in spare if i.is_named(wanted)), None)]
        if actions[0].basic and actions[0].paid and spare:
            card = min(distinct(spare), key=lambda item: item.card.kind == "attack")
            first = changed(first, discard=Named.model_construct(**naming(card)))
        return [first, *line.plays[1:]]

    def choice(self, line: Line) -> Choice:
        plays = self.complete(line)
        data = as_data(plays if len(plays) > 1 else plays[0])
        keys: dict[str, Any] = {}
        if line.opening.swap:
            keys[toml_key("swap", self.player)] = line.opening.swap.written()
        if line.opening.reveal:
            keys["reveal"] = [*(self.turn.reveal or ()), self.player]
        keys[toml_key("play", self.player)] = data
        paste = "\n".join(f"{key} = {inline_toml(value)}" for key, value in keys.items())
        paid = label(plays[0].discard) if plays[0].discard else UNNAMED
        spends = [paid if each == UNNAMED else each for each in line.spends]
        facts = {"swap": as_data(line.opening.swap), "reveal": line.opening.reveal, "worst": line.worst}
        text = line.text(aimed=len(self.opponents) > 1)
        facts = {key: value for key, value in facts.items() if value or key == "worst"}
        return Choice(text, f"{line.damage} damage", line.damage, spends, data, paste, facts, line.against)


class _TooMany(Exception):
    pass
