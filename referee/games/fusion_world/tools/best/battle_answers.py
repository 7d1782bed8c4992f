"""The answer about a board's last battle."""

from collections.abc import Iterator
from typing import Any

from referee.core.analysis.best import Best, Choice, Request
from referee.core.boards.board import Board, resolve
from referee.core.boards.playing import play_turn, set_up
from referee.core.boards.verdict import Verdict
from referee.core.engine.search import CutShort
from referee.core.errors import Missing
from referee.core.names import inline_toml, listed, plural
from referee.core.rules import Readings
from referee.games.fusion_world import GAME
from referee.games.fusion_world.engine.doubts import untracked
from referee.games.fusion_world.engine.moves import PASS, Attack, Block, Move
from referee.games.fusion_world.engine.outcome import last_battle
from referee.games.fusion_world.engine.position import Position, Table
from referee.games.fusion_world.schema import board as schema
from referee.games.fusion_world.script.answers import Answers
from referee.games.fusion_world.script.battles import step_moves
from referee.games.fusion_world.script.turns import turn_moves
from referee.games.fusion_world.script.writing import actions_of
from referee.games.fusion_world.text.moves import in_words
from referee.games.fusion_world.tools.best.battle_search import Battle, Found, Moves, actions_in, text_of
from referee.games.fusion_world.tools.best.combo_sets import UnknownCards
from referee.games.fusion_world.tools.best.move_steps import Walk
from referee.games.fusion_world.tools.best.plain_cards import PlainCards

SECONDS = 3.0
_SHARE_FOR_THE_REPLY = 0.85
CUT_SHORT = "The search stopped at its limit, and may have missed the best."


def awaits_defense(board: Board, player: str) -> bool:
    """Whether the board stops at an attack on this player."""
    assert isinstance(board.spec, schema.Board)
    last = board.spec.turn[-1] if board.spec.turn else None
    if not last or not last.unfinished or last.concedes:
        return False
    return bool(last.player != player and last.action and last.action[-1].attack)


class LastBattle:
    def __init__(self, board: Board, request: Request) -> None:
        assert isinstance(board.spec, schema.Board)
        self.board, self.spec, self.request, self.player = board, board.spec, request, request.player
        last = len(self.spec.turn) - 1
        actions = self.spec.turn[last].action if self.spec.turn else []
        attacks = [index for index, action in enumerate(actions) if action.attack is not None]
        if not attacks:
            example = {"attack": "leader", "target": "leader"}
            message = "there is no battle to search (--next and --lethal search a whole turn)"
            if not self.spec.turn:
                raise Missing(("turn",), message, example=[{"player": self.player, "action": [example]}])
            raise Missing(("turn", last, "action", len(actions)), message, example=example)
        self.at = ("turn", last, "action", attacks[-1])
        *self.before, self.attack = actions[: attacks[-1] + 1]
        self.attacking = self.spec.turn[last].player == self.player
        self.step, self.goal = ("offense", "win") if self.attacking else ("defense", "hold")
        self.budget = request.budget(SECONDS)
        self.blockers: list[str] = []
        self.cut_short = False
        has_gone_on = self.attack.blocker or self.attack.offense or self.attack.defense
        self.may_block = request.next_turn and not (self.attacking or has_gone_on)

    def best(self) -> Best:
        untouched = resolve(self._board({}))
        if not untouched.legal:
            return no_line(untouched, self.request)
        start = self._start()
        if start.position.winners:
            return no_line(untouched, self.request)
        walk = Walk(self.budget, PlainCards(start.position, whole_turn=False))
        search = Battle(start, self.player, walk, self._as_written, UnknownCards.asked(self.request))
        rival = start.position.opponent(self.player)
        is_open = self.attacking and not self.attack.defense
        lines = self._lines(search, against_reply=True) if is_open else []
        can_be_held, is_sure = is_open and not lines, not (self.cut_short or walk.skipped)
        lines = lines or self._lines(search, against_reply=False)
        choices = [self._choice(start, line) for line in lines]
        if self.request.next_turn and not self.attacking:
            lines, choices = self._with_hits_taken(search, lines, choices)
        if can_be_held:
            unopposed = f"Wins if {rival} does nothing"
            choices = [each._replace(result=each.result.replace("Wins", unopposed, 1)) for each in choices]
        has_unknown = is_open and search.unknown.leaves_out(start.position)
        against = f" against {rival}'s known cards" if has_unknown else ""
        if not lines:
            summary = self._no_way(start.position, not (self.cut_short or walk.skipped))
            if margin := untouched.outcome.get("margin"):
                summary += f" It takes {margin} more power."
        elif can_be_held:
            found = "{} can hold against every line" if is_sure else "No line was found that {} cannot hold"
            found = found.format(rival)
            summary = f"{found}. If {rival} does nothing, the cheapest way to win: {choices[0].text}."
        elif choices[0].facts.get("hit") and not self.attacking:
            summary = f"{self.player}'s cheapest line found: {choices[0].text}. {choices[0].result}."
        elif not actions_in(lines[0].moves):
            summary = f"{self.player} {self.goal}s with no move{against}."
        else:
            way = "way found" if self.cut_short else "way"
            summary = f"{self.player}'s cheapest {way} to {self.goal}{against}: {choices[0].text}."
        notes = [*self._notes(search, is_open), *left_out(start.position, self.player, walk)]
        verdict = resolve(self._board(choices[0].play)) if choices else None
        return Best(self.player, summary, choices, self.budget.searched, verdict, notes, self.cut_short)

    def _lines(self, search: Battle, against_reply: bool) -> list[Found]:
        self.budget.allow(_SHARE_FOR_THE_REPLY if against_reply else 1)
        lines: list[Found] = []
        try:
            lines.extend(search.lines(against_reply))
        except CutShort:
            self.cut_short = True
        return sorted(lines, key=lambda line: (line.outlay, last_battle(line.end.position).get("margin", 0)))

    def _with_hits_taken(
        self, search: Battle, lines: list[Found], choices: list[Choice]
    ) -> tuple[list[Found], list[Choice]]:
        """A Blocker may take the hit, and a hit may do no harm. Lines that cost life come last."""
        ranked = [(False, line, choice) for line, choice in zip(lines, choices, strict=True)]
        try:
            taken = search.hits_taken()
        except CutShort:
            taken, self.cut_short = [], True
        for line in taken:
            before, after = (table.position.players[self.player].life for table in (search.start, line.end))
            choice = self._choice(search.start, line)
            lost = max((before or 0) - (after or 0), choice.damage)
            if actions_in(line.moves) or not (lost or line.spent):
                result = "The Blocker takes the hit" if actions_in(line.moves) else "The hit does no harm"
                result += f", and {self.player} loses {lost} life" if lost else ""
                ranked.append((lost > 0, line, choice._replace(result=result, damage=lost)))
        ranked.sort(key=lambda each: (each[0], each[1].outlay[:3]))
        return [line for _, line, _ in ranked], [choice for _, _, choice in ranked]

    def _no_way(self, position: Position, looked_everywhere: bool) -> str:
        player = position.players[self.player]
        may_awaken = player.life is None and player.leader and not player.leader.awakened
        sure = "There is no way" if looked_everywhere and not may_awaken else "No way was found"
        limits = ["with the known cards"] if player.hand.has_unknown else []
        limits += ["without a block"] if self.blockers and not self.attacking else []
        return " ".join([f"{sure} for {self.player} to {self.goal} this battle", *limits]) + "."

    def _notes(self, search: Battle, is_open: bool) -> Iterator[str]:
        if getattr(self.attack, self.step):
            yield f"The board's own {self.step} is set aside, and the search starts from none."
        if self.blockers:
            yield f"{listed(self.blockers, 'or')} could block. To search that battle, give the block first."
        if is_open:
            yield from of_unknown_cards(search)
        elif self.request.unknown_combo is not None:
            yield "--unknown-combo changes nothing here, since no reply of the defender's is searched."
        if self.cut_short:
            yield CUT_SHORT

    def _board(self, keys: dict[str, Any]) -> Board:
        """The board with these keys in its attack, and no other moves of the player's. It ends there."""
        attack = schema.Action.model_validate(self.attack.written() | {self.step: []} | keys)
        changes = {"action": [*self.before, attack], "end": None, "unfinished": True}
        turns = [*self.spec.turn[:-1], self.spec.turn[-1].model_copy(update=changes)]
        return self.board._replace(spec=self.spec.model_copy(update={"turn": turns}))

    def _start(self) -> Table:
        """The table at the player's first choice of a block or a step, or else as the battle ends."""
        spec = self._board({}).spec
        assert isinstance(spec, schema.Board)
        table = set_up(GAME, spec, self.board.cards, Readings(self.board.readings))
        for index in range(len(spec.turn) - 1):
            play_turn(GAME, spec, index, table)
        self._declared: tuple[Table, list[Move]] = table, []  # Before the attack, and the moves since.
        for move in turn_moves(spec, len(spec.turn) - 1, table):
            position = table.position
            if table.at == self.at and move is PASS and not position.triggers:
                if position.stack[0] == self.step:
                    break
                moves = GAME.moves(table, position.opponent(position.turn_player))
                blockers = [each.card.full_name for each in moves if isinstance(each, Block)]
                if blockers and self.may_block:
                    break
                self.blockers += blockers
            if table.at == self.at and isinstance(move, Attack):
                self._declared = table.copy(), []
            self._declared[1].append(move)
            GAME.advance(table, move)
        if not table.position.players[self.player].hand.counted:
            raise untracked(self.player, "hand", "the search").missing()
        return table

    def _as_written(self, table: Table) -> None:
        answers = Answers(table, self.attack.model_copy(update={"choose": []}), self.at)
        attack = self.attack.model_copy(update={self.step: []})
        for step in ("offense", "defense") if self.attacking else ("defense",):
            for move in step_moves(table, attack, step, answers):
                GAME.advance(table, move)

    def _choice(self, start: Table, line: Found) -> Choice:
        added = next(iter(actions_of(start, line.moves)), {})
        plays = added.get(self.step, [])
        choice = choice_of(line, "Wins" if self.attacking else "Holds")
        # At the prompt, a typed line adds to the step, and cannot replace it.
        typed = [f"{self.player} {in_words(play)}" for play in plays if not getattr(self.attack, self.step)]
        keys: dict[str, Any] = {}
        if "blocker" in added:
            keys = self._block_keys(added, line.moves)
            picks = keys.get("choose", [])[len(self.attack.choose) :]
            typed.insert(0, f"{self.player} {in_words({'blocker': keys['blocker'], 'choose': picks})}")
        keys[self.step] = plays
        paste = "\n".join(f"{key} = {inline_toml(value)}" for key, value in keys.items())
        return choice._replace(play=keys, paste=paste, typed=typed)

    def _block_keys(self, added: dict[str, Any], moves: Moves) -> dict[str, Any]:
        """The Blocker's picks follow the attacker's in one list, which must so have those declined too."""
        table, earlier = self._declared
        whole = actions_of(table, [*earlier, *moves])[0]
        return {key: whole[key] for key in ("blocker", "order", "choose") if key in added}


def no_line(verdict: Verdict, request: Request) -> Best:
    """The answer where a foul, or the end of the game, leaves nothing to search."""
    has_won = verdict.outcome.get("winners") == [request.player] if verdict.legal else None
    facts = {"lethal": has_won} if request.lethal else {}
    return Best(request.player, f"There is no legal line. {verdict.summary}", [], 1, verdict, [], facts=facts)


def choice_of(line: Found, verb: str) -> Choice:
    """A line in words and figures, which are those with no reply."""
    result, energy = line.end.position.result, line.outlay.energy
    assert result
    score = "{attacker} against {target}".format_map(result.power) if result.power else "no Damage Step"
    facts = {"cards": len(line.spent), "energy": energy, **last_battle(line.end.position)}
    if line.reply and line.reply.moves:
        facts["reply"] = _step_of(line.reply.start, line.reply.moves, "defense")
        score += f", and beats the best known reply ({_in_words(line.reply.moves)})"
    spends = sorted(piece.key for piece in line.spent) + ([f"{energy} energy"] if energy else [])
    return Choice(_in_words(line.moves), f"{verb}, {score}", result.damage, spends, None, "", facts)


def of_unknown_cards(search: Battle) -> Iterator[str]:
    """How the defender's unknown cards were counted in the replies."""
    position, unknown = search.start.position, search.unknown
    defender = position.players[position.opponent(search.player)]
    if search.meets_unknown:
        verb = "draws in the battle" if unknown.only_drawn or not defender.hand.counted else "holds or draws"
        yield f"An unknown card that {defender.name} {verb} counts as {unknown.power} combo power."
    if unknown.leaves_out(position):
        remedy = "--unknown-combo counts them" if defender.hand.counted else "the hand's size is not given"
        yield f"Unknown cards that {defender.name} already holds could add to the reply: {remedy}."


def left_out(position: Position, name: str, walk: Walk) -> Iterator[str]:
    """What a search of one battle could not try, or took on trust."""
    player = position.players[name]
    if unknown := player.hand.cards.count(None):
        yield f"Left out {plural(unknown, 'unknown card')} in {name}'s hand."
    if player.energy is None and any(piece.kind == "extra" for piece in player.hand.known):
        yield f"{name}'s energy is not given, so every cost is taken as payable."
    if player.life is None and player.leader and not player.leader.awakened:
        yield f"Left out Awaken, since {name}'s life is not given."
    yield from (f"Left out a line: {reason}" for reason in walk.lacks)


def _step_of(start: Table, moves: Moves, step: str) -> list[dict[str, Any]]:
    return [play for action in actions_of(start, moves) for play in action.get(step, [])]


def _in_words(moves: Moves) -> str:
    return listed(map(text_of, actions_in(moves))) or "no move"
