"""`referee best`: the cheapest way to win, or to hold, a board's last battle."""

from collections import Counter
from collections.abc import Iterator
from itertools import product
from typing import Any, NamedTuple

from referee.core.board import Board, resolve
from referee.core.dice import Dice
from referee.core.errors import BoardError
from referee.core.game import Table
from referee.core.ledger import Outcome
from referee.core.names import inline_toml, listed, plural
from referee.core.rules import Readings
from referee.core.search import Best, Choice
from referee.games.fusion_world.board import FusionBoard, Move
from referee.games.fusion_world.conditions import pool, wrong_turn
from referee.games.fusion_world.setup import seat_of
from referee.games.fusion_world.skills import Filter, Skill
from referee.games.fusion_world.state import Piece, Seat, State
from referee.games.fusion_world.turns import play_board

BUDGET = 4000
"""The most lines that one search plays out. A long board, which is slower to replay, gets fewer."""
_VARIANTS = 12
_IN_BATTLE = ("permanent", "battle", "you-combo")


class Option(NamedTuple):
    """One move open to the player."""

    play: dict[str, Any]
    text: str
    spends: tuple[str, ...] = ()
    from_play: bool = False


Resource = list[list[Option]]
"""Interchangeable cards, each with the ways in which it can be used."""
Picked = tuple[tuple[int, Option], ...]
"""Moves, each with the index of the resource that it uses."""


class Line(NamedTuple):
    options: tuple[Option, ...]
    energy: int
    damage: int
    result: Outcome

    @property
    def spends(self) -> list[str]:
        return [card for option in self.options for card in option.spends]

    @property
    def price(self) -> tuple[int, ...]:
        """Cards in play are dearest, then cards in hand, then energy. Then the least power wasted."""
        from_play = sum(option.from_play for option in self.options)
        return from_play, len(self.spends), self.energy, len(self.options), self.result.get("margin", 0)


class Search:
    def __init__(self, board: Board, player: str) -> None:
        assert isinstance(board.spec, FusionBoard)
        self.board, self.spec, self.player = board, board.spec, player
        actions = self.spec.turn[-1].action if self.spec.turn else []
        attacks = [index for index, action in enumerate(actions) if action.attack is not None]
        if not attacks:
            raise BoardError(
                ("turn", len(self.spec.turn) - 1) if self.spec.turn else (),
                'there is no battle to search. Add to the last turn:\n[[turn.action]]\nattack = "leader"\n'
                'target = "leader"',
            )
        self.index = attacks[-1]
        self.attacking = self.spec.turn[-1].player == player
        self.key = "offense" if self.attacking else "defense"
        self.searched = 0
        self.budget = max(BUDGET // (1 + sum(len(turn.action) + 1 for turn in self.spec.turn) // 10), 100)
        self.notes: dict[str, None] = {}
        self.resources: list[Resource] = []
        self.spent_before = 0
        if getattr(actions[self.index], self.key):
            self.notes[f"The board's own {self.key} is set aside, and the search starts from none."] = None

    def best(self) -> Best:
        start = self._play((), watch=True)
        if start.ledger.fouls:
            summary = f"There is no legal line. {start.ledger.summary}"
            return Best(self.player, summary, [], 1, resolve(self._board(())), [])
        from_hand = [resource for resource in self.resources if not resource[0][0].from_play]
        lines = _cheapest(self._winning(from_hand))
        if not lines and from_hand != self.resources:
            lines = _cheapest(self._winning(self.resources))
        goal = "win" if self.attacking else "hold"
        if not lines:
            short = f", and is {margin} short with no move" if (margin := start.result.get("margin")) else ""
            sure = "cannot" if self.searched < self.budget else "has no line found to"
            summary = f"{self.player} {sure} {goal} this battle{short}."
            return Best(self.player, summary, [], self.searched, None, list(self.notes))
        choices = [self._choice(line) for line in lines]
        summary = f"{self.player} {goal}s most cheaply by this: {choices[0].text}."
        if not lines[0].options:
            summary = f"{self.player} {goal}s with no move."
        verdict = resolve(self._board(lines[0].options))
        return Best(self.player, summary, choices, self.searched, verdict, list(self.notes))

    def _board(self, options: tuple[Option, ...]) -> Board:
        """The board with these moves as the player's step, ending at that battle."""
        turn = self.spec.turn[-1]
        moves = [Move.model_validate(option.play) for option in options]
        action = turn.action[self.index].model_copy(update={self.key: moves})
        turn = turn.model_copy(update={"action": [*turn.action[: self.index], action], "end": None})
        return self.board._replace(spec=self.spec.model_copy(update={"turn": [*self.spec.turn[:-1], turn]}))

    def _play(self, options: tuple[Option, ...], watch: bool = False) -> State:
        table = Table(self.board.cards, Readings(self.board.readings), Dice())
        spec = self._board(options).spec
        assert isinstance(spec, FusionBoard)
        state: State = play_board(spec, table, self._survey if watch else None).state
        return state

    def _winning(self, resources: list[Resource]) -> Iterator[Line]:
        """Every winning line that has no move to spare, by rising number of moves."""
        level: list[tuple[Picked, Outcome]] = [((), {})]
        won: list[Counter[str]] = []
        while level:
            longer = []
            for picked, before in level:
                options = tuple(option for _, option in picked)
                moves = Counter(option.text for option in options)
                if any(earlier <= moves for earlier in won):
                    continue
                if self.searched >= self.budget:
                    self.notes[f"The search stopped at its limit of {self.budget:,} lines."] = None
                    return
                self.searched += 1
                state = self._try(options)
                if state is None:
                    continue
                lost = bool(state.winners) and self.player not in state.winners
                if lost and options and "power" not in state.result:
                    continue
                if not lost and (state.result["hit"] == self.attacking or state.winners):
                    won.append(moves)
                    spent = seat_of(state, self.player).energy_spent - self.spent_before
                    yield Line(options, spent, state.last_damage, state.result)
                elif not (options and "use" in options[-1].play and state.result == before):
                    longer += [((*picked, step), state.result) for step in _next(resources, picked)]
            level = longer

    def _try(self, options: tuple[Option, ...]) -> State | None:
        try:
            state = self._play(options)
        except BoardError as error:
            what = options[-1].text if options else "no move"
            self.notes[f'Left out "{what}": {error.message.splitlines()[0].rstrip(":")}'] = None
            return None
        return None if state.ledger.fouls else state

    def _survey(self, state: State, seat: Seat) -> None:
        """List what the player can do, as their step of the last battle begins."""
        if seat.name != self.player or state.at != ("turn", len(self.spec.turn) - 1, "action", self.index):
            return
        hand = seat.areas["hand"]
        if not hand.tracked:
            raise seat.untracked("hand", "the search").error()
        self.spent_before = seat.energy_spent
        if unknown := sum(not piece.known for piece in hand.cards):
            self.notes[f"Left out {plural(unknown, 'unknown card')} in {seat.name}'s hand."] = None
        groups: dict[object, Resource] = {}
        leader = seat.leader
        if leader and not leader.awakened and seat.life is not None:
            groups["awaken"] = [[Option({"awaken": True}, "awaken")]]
        held = [piece for piece in hand.cards if piece.known]
        for piece in sorted(held + seat.areas["battle"].cards, key=lambda each: each.card.cost or 0):
            if piece.kind == "battle" and not (piece.rested or state.battling(piece)):
                groups.setdefault(_combo_class(piece), []).append([_combo(piece)])
        for piece in seat.in_play + [piece for piece in held if piece.kind == "extra"]:
            if options := list(_uses(state, piece)):
                groups.setdefault(("use", piece.key, piece.area), []).append(options)
                if seat.energy is None and not piece.in_play:
                    self.notes[f"{seat.name}'s energy is not given, so every cost is taken as payable."] = (
                        None
                    )
        # Skills in play come before the combos that would take their cards out of play.
        self.resources = sorted(groups.values(), key=lambda resource: resource[0][0].from_play)

    def _choice(self, line: Line) -> Choice:
        plays = [option.play for option in line.options]
        power = line.result.get("power")
        score = f"{power['attacker']} against {power['target']}" if power else "no Damage Step"
        return Choice(
            text=listed(option.text for option in line.options) or "no move",
            result=f"{'Wins' if self.attacking else 'Holds'}, {score}",
            damage=line.damage,
            spends=line.spends + [f"{line.energy} energy"] * bool(line.energy),
            play={self.key: plays},
            paste=f"{self.key} = {inline_toml(plays)}",
            facts={"cards": len(line.spends), "energy": line.energy, **line.result},
        )


def _next(resources: list[Resource], picked: Picked) -> Iterator[tuple[int, Option]]:
    """Resources are used in their order, so that each set of moves is tried once."""
    for index in range(picked[-1][0] if picked else 0, len(resources)):
        used = sum(each == index for each, _ in picked)
        if used < len(resources[index]):
            yield from ((index, option) for option in resources[index][used])


def _cheapest(lines: Iterator[Line]) -> list[Line]:
    """By price, keeping one line for each set of cards."""
    by_cards: dict[tuple[str, ...], Line] = {}
    for line in sorted(lines, key=lambda line: line.price):
        by_cards.setdefault(tuple(option.text.partition(" on ")[0] for option in line.options), line)
    return list(by_cards.values())


def _word(piece: Piece) -> str:
    return piece.id or ("leader" if piece.area == "leader" else piece.key)


def _combo_class(piece: Piece) -> object:
    """Cards with the same combo power, and no skill that the combo bears on, are alike."""
    lively = any("combo" in skill.when or "combo" in skill.areas for skill in piece.card.skills)
    lasting = piece.in_play and any(set(skill.when) & set(_IN_BATTLE) for skill in piece.card.skills)
    special = piece.card.skills if lively or lasting else None
    return piece.area, piece.card.combo, repr(special)


def _combo(piece: Piece) -> Option:
    if piece.in_play:
        return Option(
            {"combo": _word(piece), "from": "battle"}, f"combo {piece} from play", (piece.key,), True
        )
    return Option({"combo": _word(piece)}, f"combo {piece}", (piece.key,))


def _uses(state: State, piece: Piece) -> Iterator[Option]:
    sides = [piece.side]
    if piece.area == "leader" and not piece.awakened and piece.card.awakened:
        sides.append(piece.card.awakened)
    for side in sides if piece.in_play or "field" not in piece.card.keywords else []:
        usable = [
            (number, skill)
            for number, skill in enumerate(side.skills, 1)
            if "battle" in skill.when and not wrong_turn(state, skill, piece)
        ]
        for number, skill in usable:
            discards = sum(cost.choose.count for cost in skill.pay if cost.choose)
            spends = (piece.key,) * (not piece.in_play) + ("another card",) * discards
            for picks in _picks(state, piece, skill):
                play = {"use": _word(piece)} | ({"skill": number} if len(usable) > 1 else {})
                targets = listed(word for word in picks if word != "none")
                text = f"use {piece}" + (f" on {targets}" if targets else "")
                yield Option(play | ({"choose": picks} if picks else {}), text, spends)


def _picks(state: State, source: Piece, skill: Skill) -> Iterator[list[str]]:
    choices = [_targets(state, source, effect.choose) for effect in skill.pay + skill.do if effect.choose]
    variants = []
    for words in product(*choices[:4]):
        picks = list(words)
        while picks and picks[-1] == "none":
            picks.pop()
        variants.append(picks)
    yield from sorted(variants, key=len)[:_VARIANTS]


def _targets(state: State, source: Piece, wanted: Filter) -> list[str]:
    """Only the fighters, and cards with permanent skills, can bear on the battle when chosen."""
    cards = pool(wanted, source.owner) if wanted.area == "battle" and not wanted.all else []
    bearing = [
        piece
        for piece in cards
        if wanted.count
        or state.battling(piece)
        or any("permanent" in skill.when for skill in piece.side.skills)
    ]
    bearing.sort(key=lambda piece: not state.battling(piece))
    return [*dict.fromkeys(map(_word, bearing)), "none"]
