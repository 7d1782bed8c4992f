"""A player's best play in a board's last turn: the order of targets, and any invoking that is left open."""

import json
from collections.abc import Iterable, Iterator
from functools import partial
from typing import NamedTuple

from referee.core.analysis.best import Best, Choice, Request
from referee.core.boards import board as boards
from referee.core.boards.playing import follow, play_board
from referee.core.engine.dice import NO_DICE
from referee.core.engine.ledger import Outcome
from referee.core.engine.search import CutShort, shortest_lines
from referee.core.errors import BoardError
from referee.core.names import fold, inline_toml, listed, plural, toml_key
from referee.core.rules import Readings
from referee.games.castles import GAME
from referee.games.castles.engine import field, legal
from referee.games.castles.engine.moves import Dismiss, EndPhase, Invoke, Move, MoveUnit, Play, Target
from referee.games.castles.engine.pieces import NONE
from referee.games.castles.engine.position import Player, Table
from referee.games.castles.schema.board import Action, Board, Turn
from referee.games.castles.script.turns import TurnScript
from referee.games.castles.text.moves import as_action, play_in_words, target_in_words

_SECONDS = 1.5
"""With the start of the program and the verdict on the best line, an answer comes within two seconds."""


class Result(NamedTuple):
    """One way to play the turn, and what comes of it."""

    plays: tuple[Play, ...]
    targets: tuple[str, ...]
    turn: Turn
    """With those plays, and with what is left of the enemy's."""
    outcome: Outcome
    won: int
    """1 for a win, -1 for a loss, and 0 for a draw or a game that goes on."""
    lead: int
    """The player's castle's health less the enemy's."""
    damage: int
    """The health that the enemy castle loses."""
    slain: list[str]
    wounds: int
    """The damage to supports that are left standing."""
    strength: int
    """The health of the player's units less that of the enemy's."""

    def worth(self) -> tuple[int, ...]:
        # Once the game is over, units no longer matter, so the shortest line comes first.
        field = (0, 0, 0) if "winners" in self.outcome else (len(self.slain), self.wounds, self.strength)
        return self.won, self.lead, self.damage, *field, -len(self.plays), -len(self.targets)


class _Search:
    def __init__(self, board: boards.Board, request: Request) -> None:
        spec, player = board.spec, request.player
        assert isinstance(spec, Board)
        self.board, self.player, self.budget = board, player, request.budget(_SECONDS)
        # A turn with no combat yet is still the one to play.
        self.is_new = not spec.turn or (request.next_turn and spec.turn[-1].combat)
        *self.earlier, self.last = [*spec.turn, Turn.model_construct()] if self.is_new else spec.turn
        self.index, self.is_next = len(self.earlier), request.next_turn
        self.before: Table = play_board(GAME, self._spec(self.earlier), board.cards, Readings(board.readings))
        self.enemy = self.before.position.players[player].enemy.name
        self.results: dict[str, Result] = {}
        """The best line to each outcome."""
        self.castle: int | None = None
        """The enemy castle's health as combat begins, with the invoking as written."""
        self.assumed = self.ruled_out = False
        self.lacking: dict[str, None] = {}

    @property
    def invokes(self) -> bool:
        """Whether the board leaves the player's invoking open."""
        known = self.before.position.players[self.player].hand.known
        return self.is_next or not self.last.combat or bool(known and self.player not in self.last.play)

    def _spec(self, turns: list[Turn]) -> Board:
        spec = self.board.spec.model_copy(update={"turn": turns, "expect": None})
        assert isinstance(spec, Board)
        return spec

    def turn(self, plays: tuple[Play, ...]) -> Turn:
        """The last turn, with more plays and no targets. Other plays make other draws due."""
        last, player = self.last, self.player
        change = {
            "play": last.play | {player: [*last.play.get(player, ()), *map(_action, plays)]},
            "targets": last.targets | {player: []},
            "declare": {name: each for name, each in last.declare.items() if name != player},
            "draws": {} if plays else last.draws,
        }
        return last.model_copy(update=change | {"combat": True, "expect": None})

    def board_with(self, result: Result | None) -> boards.Board:
        turn = self.turn(())
        if result:
            targets = result.turn.targets | {self.player: list(result.targets)}
            turn = result.turn.model_copy(update={"targets": targets})
        return self.board._replace(spec=self._spec([*self.earlier, turn]))

    def _invoked(self, turn: Turn, first: str | None = None) -> tuple[TurnScript, Table]:
        script, table = TurnScript(GAME, turn, self.index), self.before.copy()
        table.at = script.at
        follow(GAME, partial(script.invoking, first=first), table, NO_DICE)
        return script, table

    def _after(self, plays: tuple[Play, ...]) -> tuple[TurnScript, Table]:
        """The invoking with these plays, less whatever they rule out of the rest that is written."""
        turn = self.turn(plays)
        script, table = self._invoked(turn)
        while plays and table.ledger.fouls:
            match table.at[2:]:
                case ("play", self.enemy, int(index), *_):
                    turn = _without(turn, "play", self.enemy, index)
                case ("adjust", str(name), int(index), *_):  # The plays have ended the game.
                    turn = _without(turn, "adjust", name, index)
                case _:
                    break
            script, table = self._invoked(turn)
            self.ruled_out = True
        if plays:
            script.turn = _aimed_at_standing(turn, table.position.players[self.player])
        return script, table

    def run(self) -> None:
        if self.before.ledger.fouls:
            return
        self._fight(())
        for plays in self._invokings() if self.invokes else ():
            try:
                self._fight(plays)
            except BoardError as error:
                if error.key[-1:] == ("attacker",):
                    raise
                self.lacking[error.headline] = None

    def _invokings(self) -> Iterator[tuple[Play, ...]]:
        """Each position that the player can reach by invoking, by the fewest plays."""
        turn, position = self.turn(()), self.before.position
        attacker = turn.attacker or position.attacker
        if attacker != self.enemy:  # The enemy's plays, and what follows them, are still to come.
            early = {name: [a for a in each if a.after is not None] for name, each in turn.adjust.items()}
            turn = turn.model_copy(update={"play": {self.player: turn.play[self.player]}, "adjust": early})
        _, table = self._invoked(turn.model_copy(update={"combat": False, "draws": {}}), self.player)
        now = GAME.decision(table.position)
        if table.ledger.fouls or now is None or table.position.players[self.player].has_invoked:
            return
        if self.player not in now.players:
            GAME.advance(table, EndPhase(self.enemy))

        def options(table: Table) -> Iterable[Move] | None:
            now = GAME.decision(table.position)
            if now is None or now.kind == "coin" or table.position.players[self.player].has_invoked:
                return None
            return GAME.moves(table, self.player) if now.players else GAME.rolls(table)

        for line in shortest_lines(GAME, table, options, self.budget):
            if plays := tuple(move for move in line.moves if isinstance(move, Invoke | MoveUnit | Dismiss)):
                yield plays

    def _fight(self, plays: tuple[Play, ...]) -> None:
        """Try every order of targets after these plays. The enemy plays and picks as the board says."""
        script, table = self._after(plays)
        before = GAME.outcome(table)
        if not table.ledger.fouls:
            follow(GAME, script.end_invoking, table, NO_DICE)
        if table.ledger.fouls:
            return
        if self.castle is None:
            self.castle = before.get("castle", {}).get(self.enemy, 0)

        def options(table: Table) -> Iterable[Move] | None:
            now = GAME.decision(table.position)
            if now is None or now.kind != "target":
                return None
            if self.enemy not in now.players:
                return GAME.moves(table, self.player)
            enemy = table.position.players[self.enemy]
            self.assumed |= script.assumes_castle(enemy)
            move = script.target(table, enemy)
            return [move] if legal.may_hit(table, move) else []

        for moves, end in shortest_lines(GAME, table, options, self.budget):
            end = end.copy()
            follow(GAME, script.again().ending, end, NO_DICE)
            if not end.ledger.fouls:
                own = (move.name for move in moves if isinstance(move, Target) and move.player == self.player)
                self._keep(script.turn, plays, tuple(own), before, GAME.outcome(end))

    def _keep(
        self, turn: Turn, plays: tuple[Play, ...], targets: tuple[str, ...], before: Outcome, after: Outcome
    ) -> None:
        player, enemy = self.player, self.enemy
        winners, castles = after.get("winners", ()), after.get("castle", {})
        had, have = before["units"][enemy], after["units"][enemy]
        armies = {
            name: after["champion"].get(name, 0) + sum(after["units"][name].values())
            for name in (player, enemy)
        }
        result = Result(
            plays,
            targets,
            turn,
            after,
            won=(player in winners) - (enemy in winners),
            lead=castles.get(player, 0) - castles.get(enemy, 0),
            damage=(self.castle or 0) - castles.get(enemy, 0),
            slain=[name for name in dict.fromkeys((*targets, *had)) if had.get(name) and not have.get(name)],
            wounds=sum(had[name] - have[name] for name in set(targets) if have.get(name)),
            strength=armies[player] - armies[enemy],
        )
        self.results.setdefault(json.dumps(after, sort_keys=True), result)


def _without(turn: Turn, key: str, name: str, index: int) -> Turn:
    lists = getattr(turn, key)
    return turn.model_copy(update={key: lists | {name: lists[name][:index] + lists[name][index + 1 :]}})


def _aimed_at_standing(turn: Turn, player: Player) -> Turn:
    """The turn with only those of the enemy's targets that are still to be had."""
    enemy = player.enemy.name
    declared = turn.declare.get(enemy)
    names = [*([declared.target] if declared and declared.target else []), *turn.targets.get(enemy, ())]
    if not (declared or names):
        return turn
    standing = {player.castle, *player.units}
    names = [name for name in names if fold(name) == NONE or standing & set(field.matching(player, name))]
    return turn.model_copy(update={"targets": turn.targets | {enemy: names}, "declare": {}})


def _action(move: Play) -> Action:
    data = as_action(move)
    if isinstance(data, str):
        return Action.model_validate(data)
    # Only a board can look an `owner` up, and this one is a player already.
    owner = data.pop("owner", None)
    return Action.model_validate(data).model_copy(update={"owner": owner} if owner else {})


def best(board: boards.Board, request: Request) -> Best:
    search, player, cut_short = _Search(board, request), request.player, False
    invoking = "Invoking is searched, with the known cards." if search.invokes else "Invoking is as written."
    notes = [f"Ranked by the win, then the lead in castle health, then units slain. {invoking}"]
    try:
        search.run()
    except CutShort:
        cut_short = True
        notes.append("The search was cut short: a better line may exist.")
    results = sorted(search.results.values(), key=Result.worth, reverse=True)
    verdict = boards.resolve(search.board_with(results[0] if results else None))
    searched = max(1, search.budget.searched)
    if not results:
        notes = [*notes[1:], "No legal line was found."]
        return Best(player, verdict.summary, [], searched, verdict, notes, cut_short)
    choices = [_choice(search, result) for result in results]
    summary = f"Best for {player}: {choices[0].text} ({choices[0].result})."
    if len(results) == 1 and not results[0].targets:
        summary = f"{player} has no target to choose. {verdict.summary}"
    notes += [f"Lines are left out where {lack}." for lack in list(search.lacking)[:3]]
    if search.assumed:
        key = toml_key("targets", search.enemy)
        notes.append(f"{search.enemy} is taken to hit the castle. Give {key} for another reply.")
    if search.ruled_out:
        notes.append("Where a line rules out a later play or adjustment of the turn, that is left out.")
    if search.invokes and not search.last.play.get(search.enemy):
        notes.append(f"{search.enemy} is taken to invoke nothing.")
    return Best(player, summary, choices, searched, verdict, notes, cut_short)


def _choice(search: _Search, result: Result) -> Choice:
    player, targets, winners = search.player, list(result.targets), result.outcome.get("winners", [])
    gains = [f"{result.damage} to the castle"]
    if result.slain:
        gains.append(f"{plural(len(result.slain), 'support')} slain")
    if result.wounds:
        gains.append(f"{result.wounds} to a support")
    end = {1: "wins, with ", 0: "draws, with ", -1: "loses, with "}[result.won] if winners else ""
    text = ", then ".join(map(target_in_words, targets))
    paste = f"{toml_key('targets', player)} = {inline_toml(targets)}"
    facts = {"targets": targets, "slain": result.slain, "castle": result.outcome.get("castle", {})}
    if search.invokes:
        written = [action.written() for action in search.last.play.get(player, ())]
        facts["invoking"] = [*written, *map(as_action, result.plays)]
        text = ", ".join(filter(None, [*map(play_in_words, result.plays), text and f"hit {text}"])) or "pass"
        paste = f"{toml_key('play', player)} = {inline_toml(facts['invoking'])}\n{paste}"
        paste += "" if search.last.combat else "\ncombat = true"
    if search.is_new:
        paste = f"[[turn]]\n{paste}"
    typed = [*map(play_in_words, result.plays), *(f"hit {target_in_words(name)}" for name in targets)]
    return Choice(
        text=text or "no choice arises",
        result=end + listed(gains),
        damage=result.damage,
        spends=[move.card.label for move in result.plays if isinstance(move, Invoke)],
        play=targets,
        paste=paste,
        facts=facts | {"winners": winners},
        lead=result.lead,
        typed=[f"{player} {', '.join(typed) or 'passes'}{'' if targets else '; fight'}"],
    )
