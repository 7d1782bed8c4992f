"""`referee best`: walk a player's legal moves in one turn, and rank the lines."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Any

from referee.core.analysis.best import CUT_SHORT, Best, Choice, Request, WorstReply
from referee.core.boards import board as loaded
from referee.core.engine.search import CutShort, lines
from referee.core.names import inline_toml, listed, toml_key
from referee.core.text.words import Data
from referee.games.karacterz.engine.moves import Add, Chosen, Play
from referee.games.karacterz.engine.position import Player, Table
from referee.games.karacterz.script.writing import turn_data
from referee.games.karacterz.text.moves import typed_lines
from referee.games.karacterz.tools.against import Against, plays_made
from referee.games.karacterz.tools.lines import (
    Found,
    figures_of,
    lead_of,
    spent_by,
    turn_text,
    with_payers,
    without_dominated,
)
from referee.games.karacterz.tools.opening import Opening, Start
from referee.games.karacterz.tools.replies import Replies

SECONDS = 1.5
"""Well above what a hand of four needs. With a play hidden it is doubled, for the replies."""


def best(given: loaded.Board, request: Request) -> Best:
    opening, player = Opening(given, request), request.player
    if opening.obstacle:
        return Best(player, opening.obstacle, [], 0, loaded.resolve(given), [])
    search = _Search(opening, request)
    found = search.ranked()
    searched, notes, cut_short = search.budget.searched, search.notes(), search.cut_short
    if not found:
        summary = f"No line was found for {player}."
        return Best(player, summary, [], searched, loaded.resolve(given), notes, cut_short)
    choices = [search.choice(line) for line in found]
    verdict = loaded.resolve(opening.board_with([search.turn_of(found[0])]))
    so_far = " so far" if cut_short else ""
    summary = f"{player}'s best line{so_far} deals {found[0].damage}: {choices[0].text}"
    safest = None
    if found[0].against:
        safest = max(choices, key=lambda choice: choice.lead or 0)
        summary += f"; the safest{so_far} leaves a lead of at least {safest.lead}"
        summary += "" if safest is choices[0] else f": {safest.text}"
    elif not search.hidden:
        summary += f". It {_ending(found[0]) or f'leaves a lead of {found[0].lead}'}"
    return Best(player, f"{summary}.", choices, searched, verdict, notes, cut_short, safest)


class _Search:
    def __init__(self, opening: Opening, request: Request) -> None:
        self.opening, self.player, self.top = opening, request.player, request.top
        self.engine = Against(self.player, opening.others, opening.turn.game_over)
        self.players = opening.table.position.players
        self.hidden = [
            name
            for name in opening.others
            if name not in (opening.turn.play or {}) and _has_a_choice(self.players[name])
        ]
        """The opponents whose play is not known."""
        self.budget, self.cut_short = request.budget(SECONDS * (2 if self.hidden else 1)), False

    def notes(self) -> list[str]:
        notes = list(self.opening.notes)
        if self.hidden:
            each = " They reply one at a time." if len(self.hidden) > 1 else ""
            notes.append(f"No play is given for {listed(self.hidden)}, so lines rank by damage.{each}")
        notes += [
            f"{name}'s hand is not all named, so a card that is not known may be a stronger reply."
            for name in self.hidden
            if self.players[name].hand.has_unknown
        ]
        notes += self.engine.notes(*(self.players[name] for name in (self.player, *self.hidden)))
        return [*notes, CUT_SHORT] if self.cut_short else notes

    def ranked(self) -> list[Found]:
        found: list[Found] = []
        self.budget.allow(1 / 3 if self.hidden else 1)
        try:
            for start in self.opening.starts:
                for moves, table in lines(self.engine, start.table, self.engine.openings, self.budget):
                    found += self._following(start, moves, table)
        except CutShort:
            self.cut_short = True
        if not self.cut_short and all(line.stopped for line in found):
            # The others' plays are at fault whatever the player does, and that is for `resolve` to tell.
            (table,) = self.opening.replayed([self.opening.turn_with(())])
            if table.ledger.fouls:
                return []
        if self.hidden and found:
            return self._against_replies(sorted(found, key=Found.by_damage))
        return without_dominated(sorted(found, key=Found.by_result))

    def _following(self, start: Start, first: tuple[Chosen, ...], acted: Table) -> Iterator[Found]:
        """The lines that go on from a first action."""
        for rest, table in lines(self.engine, acted, self.engine.options, self.budget):
            if not table.position.in_turn and (line := self._found(start, first + rest, table)):
                yield line._replace(acted=acted.position.players[self.player])

    def _against_replies(self, found: list[Found]) -> list[Found]:
        # More time is worth waiting for only where it can make the answer complete.
        self.budget.allow(0.4 if self.cut_short else 1)
        replies = Replies(self.engine, self.opening.table, self.hidden, self.budget)
        try:
            replies.weigh(found, self.top)
        except CutShort:
            self.cut_short = True
        return without_dominated(sorted(replies.weighed or found, key=Found.by_damage))

    def _found(self, start: Start, moves: tuple[Chosen, ...], table: Table) -> Found | None:
        position, opening = table.position, self.opening
        player = position.players[self.player]
        stopped = {
            name: made
            for name, plays in opening.others.items()
            if _size(made := plays_made(position.players[name])) < _size(plays)
        }
        # The search gave a hand that is not counted a size, but the board's game cannot end by it.
        winners = position.winners if opening.is_counted or opening.turn.game_over else None
        spends = spent_by(moves, self.players[self.player], player)
        result = figures_of(position, self.player), lead_of(position, self.player), winners or ()
        line = Found((*start.moves, *moves), start.table, player, *result, spends, stopped)
        return line if not position.turn.teams or self._can_be_written(line) else None

    def _can_be_written(self, line: Found) -> bool:
        """A board announces a follow-up attack to a teammate by listing it, so it cannot keep one secret."""
        (table,) = self.opening.replayed([self.turn_of(line)])
        dealt = table.position.players[self.player].turn.dealt
        return not table.ledger.fouls and (dealt, lead_of(table.position, self.player)) == (
            line.damage,
            line.lead,
        )

    def _moves_of(self, line: Found) -> list[Chosen]:
        return with_payers(line.moves, self.players[self.player])

    def turn_of(self, line: Found) -> Data:
        turn = self.opening.turn_with(self._moves_of(line))
        for name, plays in line.stopped.items():
            turn["play"] = turn["play"] | turn_data(plays).get("play", {name: []})
        return turn

    def choice(self, line: Found) -> Choice:
        moves, turn, player = self._moves_of(line), self.turn_of(line), self.player
        own = turn_data(moves)
        play = own.get("play", {}).get(player, [])
        keys = {toml_key(key, player): own[key][player] for key in ("choose", "swap") if key in own}
        keys |= {"reveal": turn["reveal"]} if "reveal" in own else {}
        keys[toml_key("play", player)] = play
        keys |= {toml_key("play", name): turn["play"][name] for name in line.stopped}
        paste = ["[[turn]]"] if self.opening.is_new else []
        paste += [f"{key} = {inline_toml(value)}" for key, value in keys.items()]

        facts: dict[str, Any] = {key: own[key][player] for key in ("choose", "swap") if key in own}
        facts |= {"reveal": True} if "reveal" in own else {}
        facts |= {"winners": list(line.winners)} if line.winners and not self.hidden else {}
        text = turn_text(moves, line.player, with_targets=len(self.opening.others) > 1)
        if line.stopped:
            text += f", which cuts short what {listed(line.stopped)} would play"
        has_lead = bool(line.against) or not self.hidden
        return Choice(
            text,
            self._result(line),
            line.damage,
            spent_by(moves, self.players[player], line.player),
            play,
            "\n".join(paste),
            facts | {"worst": line.worst},
            line.against,
            line.lead if has_lead else None,
            [turn],
            typed_lines(moves),
            self._worst_reply(line),
        )

    def _worst_reply(self, line: Found) -> WorstReply | None:
        if line.worst_reply is None:
            return None
        name, moves, position = line.worst_reply
        before = [move for move in (*line.moves, *moves) if not isinstance(move, Play | Add)]
        made = {each: plays_made(position.players[each]) for each in position.active}
        turn = self.opening.turn_with(before)
        turn["play"] = {each: [] for each in made} | turn_data([*chain(*made.values())]).get("play", {})
        text = turn_text(moves, position.players[name], with_targets=len(self.opening.others) > 1)
        return WorstReply(name, text, [turn])

    def _result(self, line: Found) -> str:
        damage = f"{line.damage} damage"
        if self.hidden:
            return f"{damage}, worst lead {line.lead}" if line.against else damage
        return ", ".join(filter(None, [_ending(line).capitalize(), damage, f"lead {line.lead}"]))


def _has_a_choice(player: Player) -> bool:
    """A card that repeats is its player's action, but more may be added to it or follow it."""
    items = (
        *player.build.equipped,
        *player.build.wild,
        *filter(None, (each.item for each in player.effects)),
    )
    return not player.repeats or any(
        power.grants or {"with", "follow-up"}.intersection(power.when)
        for item in items
        for power in item.card.all_powers
    )


def _ending(line: Found) -> str:
    return {1: "wins the game", 0: "ties the game", -1: "loses the game"}[line.won] if line.winners else ""


def _size(plays: Sequence[Play]) -> int:
    return sum(1 + len(play.added or ()) for play in plays)
