"""Rounds, the Mercy Rule and the end of the game."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from referee.core.engine.ledger import FoulPlay
from referee.core.engine.piles import Pile
from referee.core.errors import BoardError
from referee.core.rules import Rule
from referee.games.karacterz import rules
from referee.games.karacterz.engine.actions import Use
from referee.games.karacterz.engine.fighters.choices import choose
from referee.games.karacterz.engine.fighters.totals import multiple, totals
from referee.games.karacterz.engine.moves import Aim, Draw, EndGame, EndRound, Mercy
from referee.games.karacterz.engine.piles import hands
from referee.games.karacterz.engine.piles.cards import Item
from referee.games.karacterz.engine.position import ACTION, DRAW, Player, Position, Table, shallow
from referee.games.karacterz.engine.powers.conditions import holder_fails
from referee.games.karacterz.engine.powers.effects import apply
from referee.games.karacterz.engine.powers.firing import Firing
from referee.games.karacterz.engine.powers.giving import receivers
from referee.games.karacterz.engine.powers.in_force import effect_of, settle_disarmed
from referee.games.karacterz.engine.powers.lasting import Effect, in_next_turn

HAND_SIZE = 4

T = TypeVar("T")


def together(table: Table, things: Iterable[T], do: Callable[[Table, T], object]) -> None:
    """Do something for each player at once: one player's foul does not hide another's."""
    last = None
    for thing in things:
        try:
            do(table, thing)
        except FoulPlay as foul:
            if last:
                table.ledger.record(last)
            last = foul
    if last:
        raise last


def require_playing(table: Table, name: str) -> None:
    if table.position.players[name].dropped_out:
        raise FoulPlay(rules.MERCY, name, f"{name} has dropped out, and cannot play")
    if table.position.winners is not None:
        raise FoulPlay(rules.GAME_END, name, f"the game is over, so {name} cannot play")


def draw(table: Table, move: Draw) -> None:
    """One player's new hand and Automatic powers. The first to draw opens the round."""
    position, ledger = table.position, table.ledger
    if position.round_over:
        position.round, position.round_over, position.turns = position.round + 1, False, 0
        ledger.step(f"round {position.round}", "", "A new round opens", rules.ROUND)
    player, phase = position.players[move.player], f"round {position.round}"
    if not player.hand.counted:
        player.hand, player.hand_at_most = Pile(), None
    if drawn := hands.draw(table, player, HAND_SIZE, move.cards, (*table.at, "draw", player.name)):
        ledger.step(phase, player.name, f"draws {drawn}", rules.ROUND)
    for aim in move.aims:
        choose(player, _chosen_for(player, aim), aim)
    for use in _automatic(table, player):
        apply(Firing(table, player, use, ledger.step(phase, player.name, use.item.name, rules.AUTOMATIC)))


def _chosen_for(player: Player, aim: Aim) -> Item:
    items = [item for item in with_automatic_powers(player) if item.is_named(aim.name)]
    if not any(aim.name):
        items = [item for item in items if any(p.gain_chosen or p.convert for p in item.card.all_powers)]
        if len(items) != 1:
            raise BoardError(aim.at, 'say which card this is for, as { card = "...", choose = "..." }')
    if not items:
        raise BoardError(aim.at, f"{player.name} has no {aim.name} with an Automatic power")
    return items[0]


def most_drawn(position: Position, player: Player) -> int:
    """The most cards that a player can hold who has not yet acted in a round."""
    most = HAND_SIZE
    for each in position.players.values():
        for _, power in each.build.automatic:
            most += power.draw if "draw" in (power.own if each is player else power.given) else 0
    return most


def with_automatic_powers(player: Player) -> list[Item]:
    return [item for item in player.build.in_use if "automatic" in item.card.moments]


def _automatic(table: Table, player: Player) -> list[Use]:
    """The powers that fire as a round opens. All read the same totals, so that none depends on another."""
    has = totals(table, player)
    return [
        Use(item, power, None, has)
        for item, power in player.build.automatic
        if not holder_fails(table, player, item, power.condition, has)
    ]


def automatic_effects(table: Table) -> dict[str, list[Effect]]:
    """What the Automatic powers of a round in progress have left at work on each player."""
    position = table.position
    found: dict[str, list[Effect]] = {name: [] for name in position.players}
    if position.round_over or not any(each.build.automatic for each in position.players.values()):
        return found
    table = table.copy()
    for name, player in position.players.items():
        before = table.position.players[name] = shallow(player)
        before.effects = tuple(each for each in player.effects if not each.is_automatic)
    for name in sorted(position.players):
        player = table.position.players[name]
        just_opened = not (position.built or player.acted)
        for use in _automatic(table, player):
            item, power, _, has = use
            if not (has and power.has_lasting_effect and (power.lasts == "round" or just_opened)):
                continue
            if power.own:
                found[name].append(effect_of(table, player, use))
            for other in receivers(table, player, use, "") if name in position.active else ():
                times = multiple(table, player, item, power, has, other.name)
                found[other.name].append(effect_of(table, player, use, None, times, is_given=True))
    return {name: [each for each in effects if each.does_anything] for name, effects in found.items()}


def mercy(table: Table, move: Mercy) -> None:
    position = table.position
    if position.waiting != position.active or position.turn.teams or position.turn.now:
        raise FoulPlay(rules.MERCY, move.players[0], "a player drops out before a turn, not in it")
    together(table, sorted(move.players, key=lambda name: -position.players[name].damage), _drop_out)
    if len(position.active) > 1 and not _out_of_cards(position):
        close_round_if_exhausted(table)
    settle(position)


def _drop_out(table: Table, name: str) -> None:
    position = table.position
    player = position.players[name]
    if name not in position.active:
        raise FoulPlay(rules.MERCY, name, f"{name} has dropped out already")
    _require_no_cards(table, player, rules.MERCY, f"{name} cannot drop out with combat cards left")
    rivals = position.opponents(name) or position.players.keys() - {name}
    most = max((position.players[each].damage for each in rivals), default=-1)
    if player.damage < most or (player.damage == most and table.readings[rules.MERCY_WHEN_TIED] == "no"):
        raise FoulPlay(
            rules.MERCY, name, f"{name} cannot drop out: a pile of {player.damage} is not the largest"
        )
    player.dropped_out, position.active = True, tuple(position.opponents(name))
    table.ledger.step("mercy", name, "drops out", rules.MERCY)
    table.ledger.events.append(f"{name} drops out")


def _require_no_cards(table: Table, player: Player, rule: Rule, message: str) -> None:
    if player.hand.cards or player.deck.cards or player.repeats:
        raise FoulPlay(rule, player.name, message)
    for key, pile in (("hand", player.hand), ("deck", player.deck)):
        if not pile.counted:
            table.ledger.unchecked(rule, *player.at, key)


def end_round(table: Table, _: EndRound) -> None:
    playing = table.position.playing()
    together(table, playing, _require_exhausted)
    for player in playing:
        if not player.hand.counted:
            table.ledger.unchecked(rules.ROUND, *player.at, "hand")
    _close_round(table.position)
    table.position.decides = DRAW


def _require_exhausted(_: Table, player: Player) -> None:
    name = player.name
    if player.hand.cards:
        raise FoulPlay(rules.ROUND, name, f"the round cannot close: {name} still holds a combat card")
    if repeats := player.repeats:
        raise FoulPlay(rules.ROUND, name, f"the round cannot close: {name}'s {repeats[0].source} repeats")


def end_game(table: Table, _: EndGame) -> None:
    def require_no_cards(table: Table, player: Player) -> None:
        _require_no_cards(
            table, player, rules.GAME_END, f"the game is not over: {player.name} has combat cards left"
        )

    position = table.position
    if position.winners is None:
        together(table, position.playing(), require_no_cards)
        table.ledger.step("end", "", "The game is over", rules.GAME_END)
        position.ended = True
        settle(position)


def end_turn(table: Table) -> None:
    """This turn's effects lapse and next turn's wake. Then the round, and the game, may close."""
    position = table.position
    for player in position.players.values():
        player.has_blocked = False
        if player.effects:
            player.effects = in_next_turn(player.effects)
            if position.watchful:
                settle_disarmed(player)
        if player.on_table:
            clear_table(player)
    position.turns += 1
    position.in_turn = False
    close_round_if_exhausted(table)
    settle(position)


def close_round_if_exhausted(table: Table) -> None:
    position = table.position
    for name in position.active:
        if position.round_over or not position.players[name].exhausted:
            return
    table.ledger.step("end", "", f"Round {position.round} is over: everyone is exhausted", rules.ROUND)
    _close_round(position)
    playing = position.playing()
    if not any(each.deck.cards for each in playing):
        for player in playing:
            if not player.deck.counted:
                table.ledger.unchecked(rules.GAME_END, *player.at, "deck")


def _close_round(position: Position) -> None:
    position.round_over = True
    for player in position.players.values():
        if player.effects:
            player.effects = tuple([effect for effect in player.effects if effect.lasts != "round"])
            if player.build.disarmed:
                settle_disarmed(player)
            clear_table(player)
        if player.round_uses:
            uses = player.round_uses
            player.round_uses = tuple((i, n) for i, n in uses if i.card.all_powers[n].is_once_a_game)
        player.acted = player.early_half = player.recycled = False


def clear_table(player: Player) -> None:
    """Discard each card that has nothing left to do."""
    items, player.on_table = player.on_table, ()
    for item in items:
        if player.effects and _is_at_work(player, item):
            player.on_table += (item,)
        else:
            player.discard = player.discard.on_top(item.unchosen() if item.option else item)


def _is_at_work(player: Player, item: Item) -> bool:
    for effect in player.effects:
        if effect.item is item and not effect.by:
            return item.card.is_combat
    return False


def settle(position: Position) -> None:
    """Between turns: name the winners if the game is over, and else whose decision is next."""
    position.decides = DRAW if position.round_over else ACTION
    position.waiting, position.winners = position.active, None
    if position.ended or len(position.active) < min(2, len(position.players)) or _out_of_cards(position):
        playing = position.playing() or list(position.players.values())
        least = min(each.damage for each in playing)
        position.waiting = ()
        position.winners = tuple(sorted(each.name for each in playing if each.damage == least))


def _out_of_cards(position: Position) -> bool:
    for name in position.active:
        player = position.players[name]
        if player.deck.cards or not (player.deck.counted and player.exhausted):
            return False
    return True
