"""The answers about a player's whole turn: whether it is lethal, and what to do in it."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

from referee.core.analysis.best import Best, Choice, Request
from referee.core.boards.board import Board, resolve
from referee.core.boards.playing import play_board
from referee.core.boards.saving import board_toml
from referee.core.boards.verdict import Verdict
from referee.core.engine.search import CutShort
from referee.core.errors import BoardError
from referee.core.names import fold, listed, plural
from referee.core.rules import Readings
from referee.core.schema.model import Scope, as_data
from referee.games.fusion_world import GAME
from referee.games.fusion_world.engine.areas import leader_of
from referee.games.fusion_world.engine.doubts import untracked
from referee.games.fusion_world.engine.moves import PASS, Attack, Block, Charge, Move
from referee.games.fusion_world.engine.position import Table
from referee.games.fusion_world.schema import board as schema
from referee.games.fusion_world.script.turns import end_phase, reopen
from referee.games.fusion_world.script.writing import turns_of
from referee.games.fusion_world.text.moves import in_words
from referee.games.fusion_world.tools.best import battle_answers
from referee.games.fusion_world.tools.best.battle_search import Battle, Moves, Outlay, actions_in, text_of
from referee.games.fusion_world.tools.best.combo_sets import UnknownCards
from referee.games.fusion_world.tools.best.lethal_search import Lethal
from referee.games.fusion_world.tools.best.move_steps import Step, Walk, decline_the_rest
from referee.games.fusion_world.tools.best.plain_cards import PlainCards

SECONDS, ADVICE_SECONDS = 4.4, 0.7
_SHARE_FOR_THE_PROOF = 0.92
Data = dict[str, Any]
Rank = tuple[bool, int, Outlay]
"""Attacks that spend no card come first, and then those that deal most."""


class WholeTurn:
    def __init__(self, board: Board, request: Request) -> None:
        assert isinstance(board.spec, schema.Board)
        self.board, self.spec, self.request, self.player = board, board.spec, request, request.player
        self.budget = request.budget(SECONDS if request.lethal else ADVICE_SECONDS)
        self.unknown = UnknownCards.asked(request)
        self.notes: list[str] = []
        self.earlier, self.opening = list(self.spec.turn), {}
        """The board's turns that stand, and the keys of the turn that is searched, if it replaces one."""
        last = self.earlier[-1] if self.earlier else None
        if last and last.player == self.player and not request.next_turn:
            kept = last.model_fields_set & {"player", "number", "charge", "phase", "adjust", "continues"}
            self.opening = {key: as_data(getattr(last, key)) for key in sorted(kept, reverse=True)}
            self.earlier.pop()
            if last.action:
                self.notes.append("The turn's own actions are set aside. To go on from them, add --next.")
        elif not (last or self.spec.previous):
            self.opening = {"player": self.player}

    def board_before(self) -> Board:
        return self._with([self.opening | {"unfinished": True}] if self.opening else [])

    def lethal(self) -> Best:
        start = self._start()
        other = start.position.players[start.position.opponent(self.player)]
        leader_of(other, "a win")
        if other.life is None or not other.hand.counted:
            raise untracked(other.name, "life" if other.life is None else "hand", "a forced win").missing()
        self.budget.allow(_SHARE_FOR_THE_PROOF)
        return self._lethal(start)

    def _lethal(self, start: Table) -> Best:
        search = Lethal(start, self.player, self.unknown.power, self.budget)
        cut_short, notes, lines = False, [*self.notes, *self._assumptions(start)], []
        try:
            lethal = search.answer()
        except CutShort:
            lethal, cut_short = None, True
        if lethal:
            self.budget.allow(1)
            lines = [self._win(start, search.line())]
            summary = f"{self.player} can force a win this turn: {lines[0].text}."
            if not lines[0].facts["winners"]:
                reasons = search.walk.lacks or ["time ran out. --seconds gives it longer."]
                notes += [f"The line stops early: {each}" for each in reasons]
        elif lethal is False:
            summary = f"{self.player} cannot force a win this turn."
        else:
            reason = "the search was cut short" if cut_short else "some lines could not be followed"
            summary = f"It is not known whether {self.player} can force a win this turn: {reason}."
            notes += [f"Left out a line: {each}" for each in search.walk.lacks]
            notes += [f"The answer may depend on {key}, which is not given." for key in search.walk.trusted]
            notes += ["The search stopped at its limit. --seconds gives it longer."] if cut_short else []
        facts = {"lethal": lethal, "unknown_combo": self.unknown.power}
        verdict = self._verdict(lines)
        return Best(self.player, summary, lines, self.budget.searched, verdict, notes, cut_short, facts=facts)

    def advice(self) -> Best:
        """A forced win if one is soon found, or else the cheapest way to make each attack hit."""
        start = self._start()
        position = start.position
        other = position.players[position.opponent(self.player)]
        if not position.players[self.player].hand.counted:
            raise untracked(self.player, "hand", "the search").missing()
        if other.leader and other.life is not None and other.hand.counted:
            self.budget.allow(0.4)
            if (found := self._lethal(start)).lines:
                return found
            self.notes.append(found.summary)
        if not (ranked := self._ranked(start, against_reply=True)):
            self.notes.append(f"No attack was found that hits against {other.name}'s best known reply.")
            ranked = self._ranked(start, against_reply=False)
        lines = [choice for _, choice in sorted(ranked, key=lambda each: each[0])]
        summary = "No attack was found that hits."
        if lines:
            summary = f"{self.player}'s cheapest attack: {lines[0].text}."
        notes = [*dict.fromkeys(self.notes), "Each attack is weighed alone and unblocked."]
        cut_short = battle_answers.CUT_SHORT in notes
        return Best(self.player, summary, lines, self.budget.searched, self._verdict(lines), notes, cut_short)

    def _ranked(self, start: Table, against_reply: bool) -> list[tuple[Rank, Choice]]:
        self.budget.allow(0.85 if against_reply else 1)
        ranked: list[tuple[Rank, Choice]] = []
        try:
            ranked.extend(self._attacks(start, against_reply))
        except CutShort:
            self.notes.append(battle_answers.CUT_SHORT)
        return ranked

    def _attacks(self, start: Table, against_reply: bool) -> Iterator[tuple[Rank, Choice]]:
        before: Moves = ()
        table = start
        while (due := GAME.decision(table.position)) and due.kind != "main":
            before += (GAME.moves(table, due.players[0])[0],)
            table = GAME.apply(table, before[-1])
        for attack in [move for move in GAME.moves(table, self.player) if isinstance(move, Attack)]:
            declared = GAME.apply(table, attack)
            walk = Walk(self.budget, PlainCards(declared.position, whole_turn=False))
            search = Battle(declared, self.player, walk, decline_the_rest, self.unknown)
            for line in islice(search.lines(against_reply), 1):
                choice = battle_answers.choice_of(line, "Hits" if against_reply else "Hits if not opposed")
                text = _attack_text(attack) + (f", then {choice.text}" if actions_in(line.moves) else "")
                choice = self._written(choice._replace(text=text), start, (*before, attack, *line.moves))
                yield (line.outlay.cards > 0, -choice.damage, line.outlay), choice
            self.notes += battle_answers.left_out(table.position, self.player, walk)
            self.notes += battle_answers.of_unknown_cards(search) if against_reply else ()

    def _start(self) -> Table:
        """The table in the player's Main Phase, or just before their turn."""
        board = self.board_before()
        table: Table = play_board(GAME, board.spec, board.cards, Readings(board.readings))
        if self.earlier and not self.opening:
            last, at = self.earlier[-1], ("turn", len(self.earlier) - 1)
            if last.player == self.player:
                reopen(table)
            elif last.unfinished:
                for move in end_phase(table, last, at):
                    GAME.advance(table, move)
        if table.position.turn_player != self.player:
            raise BoardError(("previous", "player"), f"the next turn is {table.position.turn_player}'s")
        table.at = ("turn", len(self.earlier))
        return table

    def _assumptions(self, start: Table) -> Iterator[str]:
        defender = start.position.opponent(self.player)
        yield (
            f"An unknown card, held, drawn or taken from life, counts as {self.unknown.power} combo "
            f"power for {defender}, and as nothing for {self.player}."
        )
        for name, player in start.position.players.items():
            if not player.battle_given:
                yield f"{name}'s Battle Area is not given, so it holds only the cards that are named."

    def _win(self, start: Table, steps: list[Step]) -> Choice:
        end = steps[-1].table.position if steps else start.position
        defender, texts, table = end.opponent(self.player), [], start
        for step in steps:
            due, move = GAME.decision(table.position), step.moves[0]
            if due and (text := _text(move)):
                texts.append(text if due.players == (self.player,) else f"({defender}: {text})")
            table = step.table
        moves = tuple(move for step in steps for move in step.moves)
        attacks = sum(isinstance(move, Attack) for move in moves)
        result = f"Wins, in {plural(attacks, 'attack')} against this defense"
        if end.stack:
            result, texts = "Wins, though the rest cannot be shown", [*texts, "..."]
        damage = (start.position.players[defender].life or 0) - (end.players[defender].life or 0)
        kept = end.players[self.player].hand.cards
        spends = sorted(
            piece.key for piece in start.position.players[self.player].hand.known if piece not in kept
        )
        text = ", ".join(texts) or "end the turn"
        choice = Choice(text, result, damage, spends, None, "", {"winners": end.winners})
        return self._written(choice, start, moves)

    def _written(self, choice: Choice, start: Table, moves: Moves) -> Choice:
        """With the `[[turn]]` that plays it."""
        turn = (turns_of(start, moves) or [{"player": self.player}])[0]
        if start.position.stack[0] == "main":
            turn = (self.opening or {"player": self.player, "continues": True}) | turn
        if "end" not in turn and not (choice.facts.get("winners") and moves[-1] is PASS):
            turn["unfinished"] = True
        has_ended = "continues" in turn and not self.earlier[-1].unfinished  # The prompt cannot go back.
        paste, typed = board_toml({"turn": [turn]}).strip(), [] if has_ended else list(_typed(turn))
        return choice._replace(play=turn, paste=paste, turns=[turn], typed=typed)

    def _with(self, turns: list[Data]) -> Board:
        scope = Scope({fold(name): name for name in self.spec.players}, str, (), set())
        more = [schema.Turn.model_validate(turn, context=scope) for turn in turns]
        return self.board._replace(spec=self.spec.model_copy(update={"turn": [*self.earlier, *more]}))

    def _verdict(self, lines: list[Choice]) -> Verdict | None:
        return resolve(self._with([lines[0].play])) if lines else None


def _typed(turn: Data) -> Iterator[str]:
    """As far as the first attack, after which the opponent has a say."""
    player = turn["player"]
    if "charge" in turn:
        yield f"{player} charges {turn['charge']}".removesuffix(" ?")
    for action in turn.get("action", ()):
        yield from (f"{player} {in_words(move)}" for move in (action, *action.get("offense", ())))
        if "attack" in action:
            return


def _attack_text(move: Attack) -> str:
    return f"attack {'the Leader' if move.target.kind == 'leader' else move.target} with {move.card}"


def _text(move: Move) -> str:
    if isinstance(move, Attack):
        return _attack_text(move)
    if isinstance(move, Block | Charge):
        return f"{'block with' if isinstance(move, Block) else 'charge'} {move.card}"
    return listed(map(text_of, actions_in((move,))))
