"""A `[[turn]]` as moves. Where the board leaves a choice out, this is what assumes or asks."""

from copy import copy
from fractions import Fraction
from functools import partial

from referee.core.boards.game import AnyGame
from referee.core.boards.playing import follow
from referee.core.engine.dice import Dice, explore
from referee.core.engine.ledger import FoulPlay
from referee.core.errors import Key, Missing
from referee.core.names import fold, listed
from referee.games.castles import rules
from referee.games.castles.engine import combat, field, invoking, order
from referee.games.castles.engine.moves import Adjust, Coin, Dismiss, EndPhase, Invoke, MoveUnit, Play, Target
from referee.games.castles.engine.pieces import CASTLE, NONE
from referee.games.castles.engine.position import Player, Table
from referee.games.castles.schema.board import Action, Adjustment, Turn
from referee.games.castles.script.chance import Draws, Moves, card_of, coin, look

Pick = tuple[str, Key]
"""A target as the board names it, and where."""

_TIMES = {
    "enemy-phase": "the opponent's invoking phase",
    "combat": "combat",
    "replenishment": "replenishment",
}


class TurnScript:
    """One reading of one `[[turn]]`. Its parts are moves for the table that they are given."""

    def __init__(self, game: AnyGame, turn: Turn, index: int) -> None:
        self.game, self.turn, self.index = game, turn, index
        self.at: Key = ("turn", index)
        self.draws = Draws()
        for name, copies in turn.draws.items():
            self.draws.add(name, copies, (*self.at, "draws", name))
        self.picks: dict[str, list[Pick]] = {}

    def again(self) -> "TurnScript":
        """The same script at the same place, to be read on apart from this one."""
        twin = copy(self)
        twin.draws, twin.picks = self.draws.copy(), dict(self.picks)
        return twin

    def moves(self, table: Table, first: str | None = None) -> Moves:
        yield from self.invoking(table, first)
        if self.turn.combat:
            yield from self.end_invoking(table)
            yield from self.combat(table)
            yield from self.ending(table)
        else:
            for player, names in self.turn.targets.items():
                step = table.ledger.step("combat", player, "names targets", rules.TARGET, label="")
                step.skip(listed(names), "combat is yet to come")
        self.draws.account_for_rest(table)

    def invoking(self, table: Table, first: str | None = None) -> Moves:
        """All but the end of the last phase. `first` says who begins, where nobody knows the attacker."""
        position, turn = table.position, self.turn
        if position.winners:
            raise FoulPlay(rules.VICTORY, "", "a turn is played after the game has ended")
        if turn.attacker:
            yield Coin(turn.attacker)
        # Where the order makes no difference, the players are shown to take turns at going first.
        acting = sorted((name for name in turn.play if turn.play[name]), reverse=position.turns % 2 == 1)
        if not (position.attacker or position.choosing or first) and len(acting) == 2:
            if self._ends(table, acting[0]) == self._ends(table, acting[1]):
                table.ledger.unchecked(rules.OWN_PHASE, "attacker")
            else:
                yield coin(table, (*self.at, "attacker"))
        begins = [*position.choosing, position.attacker, first, *acting, *sorted(position.players)]
        leader = position.players[next(filter(None, begins))]
        leader = leader.enemy if leader.enemy.has_invoked else leader
        plays = [
            (player, action, (*self.at, "play", player.name, index))
            for player in (leader, leader.enemy)
            for index, action in enumerate(turn.play.get(player.name, ()))
            for _ in range(action.invoke.copies if action.invoke else 1)
        ]
        adjustments = self._adjustments(len(plays))
        for number, (player, action, at) in enumerate(plays):
            yield from self._adjust(table, adjustments.get(number, []))
            if player is not leader and not leader.has_invoked and not position.winners:
                yield EndPhase(leader.name)
            yield from self._play(table, player, action, at)
        yield from self._adjust(table, adjustments.get(len(plays), []))

    def _ends(self, table: Table, first: str) -> set[object]:
        """How the turn can end if `first` begins. A foul tells all, however far the other side had got."""

        def end(dice: Dice) -> object:
            trial = table.copy()
            follow(self.game, partial(self.again().moves, first=first), trial, dice)
            trial.position.choosing = ()
            for player in trial.position.players.values():
                player.has_invoked = False
            return tuple(foul[:2] for foul in trial.ledger.fouls) or trial.position.key()

        return {(result, Fraction(ways, out_of)) for result, ways, out_of in explore(end)}

    def _play(self, table: Table, player: Player, action: Action, at: Key) -> Moves:
        table.at = at
        move: Play
        if action.invoke:
            card = card_of(table, player, action.invoke, (*at, "invoke"))
            move = Invoke(player.name, card, action.to, action.target, action.owner)
        elif action.move is not None:
            move = MoveUnit(player.name, action.move, action.to or "", action.owner)
        else:
            move = Dismiss(player.name, action.dismiss or "", action.owner)
        if action.during != "own-phase" and not table.position.winners:
            raise invoking.out_of_phase(move, _TIMES[action.during])
        if isinstance(move, Invoke):
            yield from look(player, move.card.key)
        yield move
        yield from self._chance(table)

    def _chance(self, table: Table) -> Moves:
        table.at = self.at
        yield from self.draws.due(table)
        if table.position.stage == "tiebreak" and not table.position.winners:
            yield coin(table, (*self.at, "attacker"))

    def _adjustments(self, plays: int) -> dict[int | None, list[tuple[str, int, Adjustment]]]:
        """By the number of plays that come first, and under None those at the turn's end."""
        found: dict[int | None, list[tuple[str, int, Adjustment]]] = {}
        for name, adjustments in sorted(self.turn.adjust.items()):
            for index, each in enumerate(adjustments):
                time = None if each.at_end else plays if each.after is None else min(each.after, plays)
                found.setdefault(time, []).append((name, index, each))
        return found

    def _adjust(self, table: Table, adjustments: list[tuple[str, int, Adjustment]]) -> Moves:
        for count, (name, index, each) in enumerate(adjustments, 1):
            table.at = (*self.at, "adjust", name, index)
            yield Adjust(name, **each.model_dump(exclude={"after"}), more=count < len(adjustments))
            yield from self._chance(table)

    def _declare(self, table: Table) -> None:
        """Read the targets on the field as combat finds it, and judge any declared attack."""
        for player in table.position.by_name():
            name, enemy = player.name, player.enemy
            names = self.turn.targets.get(name, [])
            picks: list[Pick] = [(each, (*self.at, "targets", name, n)) for n, each in enumerate(names)]
            for target, at in picks:
                if not field.matching(enemy, target):
                    field.check_name(table, target, at, [NONE])
            if picks and enemy.champion and field.matching(enemy, picks[0][0]) == [enemy.champion]:
                del picks[0]  # The compulsory target, spelt out.
            if (declared := self.turn.declare.get(name)) and not table.position.winners:
                at = (*self.at, "declare", name)
                if declared.by is not None:
                    field.check_name(table, declared.by, (*at, "by"))
                if declared.target is not None:
                    field.check_name(table, declared.target, at, [NONE])
                combat.check_declared(table, player, declared.by, declared.target)
                if declared.target is not None and not enemy.champion:
                    picks.insert(0, (declared.target, at))
            self.picks[name] = picks

    def end_invoking(self, table: Table) -> Moves:
        position = table.position
        now = order.decision(position)
        if now and not position.players[now.players[0]].enemy.has_invoked:
            yield EndPhase(now.players[0])
        self._declare(table)
        if not position.winners:
            yield EndPhase(position.choosing[0])

    def combat(self, table: Table) -> Moves:
        position = table.position
        used = dict.fromkeys(position.players, 0)
        while (now := order.decision(position)) and now.kind == "target":
            assumed, since = [], len(table.ledger.steps)
            for player in map(position.players.__getitem__, now.players):
                move = self.target(table, player)
                if move.name == CASTLE and self.assumes_castle(player):
                    assumed.append(player.name)
                used[player.name] += 1
                yield move
            for name in assumed:
                step = next(step for step in table.ledger.steps[since:] if step.actor == name)
                step.note(f"the castle is assumed: {name} names no target for this pass")
        self._show_unused(table, used)

    def assumes_castle(self, player: Player) -> bool:
        return len(player.targets) >= len(self.picks[player.name]) and bool(player.enemy.units)

    def target(self, table: Table, player: Player) -> Target:
        """The player's next pick. Where the board has run out of them, that is the castle."""
        picks, enemy = self.picks[player.name], player.enemy
        if len(player.targets) < len(picks):
            name, table.at = picks[len(player.targets)]
            return Target(player.name, name)
        table.at = self.at
        if not combat.supports_screen(table, enemy):
            return Target(player.name, CASTLE)
        if len(options := field.unlike(enemy.units)) > 1:
            example = [*self.turn.targets.get(player.name, []), *(unit.label for unit in options)]
            message = f"say in which order {player.name} hits the supports"
            raise Missing((*self.at, "targets", player.name), message, example=example)
        return Target(player.name, options[0].label)

    def _show_unused(self, table: Table, used: dict[str, int]) -> None:
        for player in table.position.players.values():
            if names := [
                name for name, _ in self.picks[player.name][used[player.name] :] if fold(name) != NONE
            ]:
                champion = player.enemy.champion
                reason = f"{player.enemy.title(champion)} still stands" if champion else "no attack is left"
                step = table.ledger.step("combat", player.name, "unused targets", rules.TARGET, label="")
                step.skip(listed(names), reason)

    def ending(self, table: Table) -> Moves:
        yield from self._chance(table)
        yield from self._adjust(table, self._adjustments(0).get(None, []))
