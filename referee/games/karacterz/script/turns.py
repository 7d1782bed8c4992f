"""A `[[turn]]` as moves. All looking ahead is here, and stays inside the one turn."""

from collections.abc import Iterable, Iterator, Sequence

from referee.core.errors import BoardError, Key, Missing
from referee.core.schema.common import each_copy
from referee.games.karacterz.engine import combos, moves, order, rounds
from referee.games.karacterz.engine.declaring import named_card
from referee.games.karacterz.engine.fighters import choices
from referee.games.karacterz.engine.moves import Move, Pass, Play
from referee.games.karacterz.engine.position import Player, Table
from referee.games.karacterz.schema import board
from referee.games.karacterz.schema.board import Turn
from referee.games.karacterz.schema.keywords import BASIC_ACTIONS
from referee.games.karacterz.script.names import name_of, names_of

Plays = dict[str, list[Play]]
"""What each player is listed as playing."""

_BEGIN = moves.BeginTurn()
_PLAIN_KEYS = {"play", "expect"}


def turn_moves(turn: Turn, is_first: bool, table: Table) -> Iterator[Move]:
    moves_made = _turn_moves(turn, is_first, table)
    return _with_discards(turn, table, moves_made) if turn.discard else moves_made


def _with_discards(turn: Turn, table: Table, moves_made: Iterator[Move]) -> Iterator[Move]:
    for name, cards in (turn.discard or {}).items():
        yield moves.Discards(name, names_of(cards) or ())
    yield from moves_made
    for name, player in table.position.players.items():
        if player.turn.discards:
            message = f"nothing makes {name} discard {player.turn.discards[0]} in this turn"
            raise BoardError((*table.at, "discard", name), message)


def _turn_moves(turn: Turn, is_first: bool, table: Table) -> Iterator[Move]:
    position = table.position
    yield _BEGIN
    only_plays = turn.model_fields_set <= _PLAIN_KEYS
    if not (only_plays or _takes_time(turn)):
        yield from _bookkeeping(turn, is_first, table)
        return
    if is_first or not only_plays or position.round_over or len(position.waiting) < len(position.players):
        yield from opening_moves(turn, is_first, table)
    if position.winners is None:
        plays = listed_plays(turn, table, position.active)
        if not only_plays or max(map(len, plays.values())) > 1:
            yield from preparations(turn, table, plays)
        while position.in_turn:
            for name in position.waiting:
                yield next_move(table, position.players[name], plays[name])
    else:
        yield from _adjustments(turn, table, after_actions=False)
    if not only_plays and turn.game_over:
        yield moves.EndGame()


def before_actions(table: Table) -> Table:
    """A table on which the players choose their actions: the given one, with any round that is due opened."""
    table = table.copy()
    if table.position.winners is None and table.position.round_over:
        for name in table.position.waiting:
            order.advance(table, moves.Draw(name))
    return table


def before_plays(turn: Turn, is_first: bool, table: Table) -> Table | None:
    """A copy of the table, with a turn's swaps and teams made. None if the turn only keeps the books."""
    if not _takes_time(turn) or table.position.winners is not None:
        return None
    table = table.copy()
    order.advance(table, _BEGIN)
    for move in opening_moves(turn, is_first, table):
        order.advance(table, move)
    for move in preparations(turn, table, {name: [] for name in table.position.active}):
        order.advance(table, move)
    return table


def _takes_time(turn: Turn) -> bool:
    """A turn that only keeps the books is none: nothing repeats in it, and nothing lapses."""
    keeps_books = turn.new_round or turn.adjust or turn.game_over
    return turn.play is not None or not keeps_books or bool(turn.swap or turn.reveal or turn.teams)


def _bookkeeping(turn: Turn, is_first: bool, table: Table) -> Iterator[Move]:
    if turn.new_round or turn.mercy or turn.draw or turn.choose:
        yield from opening_moves(turn, is_first, table)
    elif is_first:
        _require_choices(table)
    yield from _adjustments(turn, table, after_actions=False)
    if turn.game_over:
        yield moves.EndGame()


def opening_moves(turn: Turn, is_first: bool, table: Table) -> Iterator[Move]:
    """Dropping out, and the start of a round."""
    position = table.position
    if is_first:
        _require_choices(table)
    if turn.mercy and position.winners is None:
        yield moves.Mercy(tuple(dict.fromkeys(turn.mercy)))
    if position.winners is not None or len(position.active) < len(position.players):
        actors = [name for name, plays in (turn.play or {}).items() if plays]
        actors += [*(turn.swap or ()), *(turn.reveal or ())]
        rounds.together(table, dict.fromkeys(actors), rounds.require_playing)
        if position.winners is not None:
            return
    if not position.round_over and (turn.new_round or (is_first and _must_draw(turn, table))):
        yield moves.EndRound()
    if position.round_over:
        yield moves.Together(tuple(_draw(turn, table, name) for name in position.active))
    elif turn.draw or turn.choose:
        message = f"`{'draw' if turn.draw else 'choose'}` is for a turn that opens a round"
        raise Missing((*table.at, "new_round"), message, "choice", [True])


def _require_choices(table: Table) -> None:
    for player in table.position.players.values():
        choices.require_chosen_powers(player.build)


def _must_draw(turn: Turn, table: Table) -> bool:
    """Whether a board that starts with everyone exhausted plays cards that only a new round can bring."""
    players = table.position.players
    return all(each.exhausted for each in table.position.playing()) and any(
        plays and players[name].deck.cards and _takes_a_card(players[name], plays[0])
        for name, plays in (turn.play or {}).items()
    )


def _takes_a_card(player: Player, play: board.Play) -> bool:
    if basic := BASIC_ACTIONS.get(play.card or ""):
        return basic.form == "full"
    name = name_of(play)
    equipped = player.build.copies_of(name)
    if play.discard or not equipped or any(item.is_named(name) for item in player.deck.known):
        return True
    return any(each.cost == "combat card" and not each.optional for each in equipped[0].card.all_powers)


def _draw(turn: Turn, table: Table, name: str) -> moves.Draw:
    aims = tuple(
        moves.Aim(name_of(entry), entry.choose, entry.weapon, (*table.at, "choose", name, index))
        for index, entry in enumerate((turn.choose or {}).get(name, ()))
    )
    return moves.Draw(name, names_of((turn.draw or {}).get(name)), aims)


def preparations(turn: Turn, table: Table, plays: Plays) -> Iterator[Move]:
    """What the players in `plays` do before the actions are placed, and what the whole table settles."""
    if turn.reveal:
        yield moves.Together(tuple(moves.Reveal(name) for name in turn.reveal if name in plays))
    if turn.swap:
        swaps = (moves.Swap(name, name_of(card)) for name, card in turn.swap.items() if name in plays)
        yield moves.Together(tuple(swaps))
    if turn.teams:
        yield moves.Together(tuple(moves.Agree(tuple(team.players), team.target) for team in turn.teams))
    if turn.priority:
        yield moves.Priority(tuple(turn.priority))
    if turn.adjust:
        yield from _adjustments(turn, table, after_actions=True)
    for name, listed in plays.items():
        if len(listed) > 1:
            player = table.position.players[name]
            # To name a card that works by itself is only a reminder.
            listed[1:] = [play for play in listed[1:] if not player.build.works_by_itself(play.name)]
            if announcement := _announcement(table, player, listed):
                yield announcement


def _announcement(table: Table, player: Player, plays: list[Play]) -> moves.Announce | None:
    for play in plays[1:]:
        card = named_card(table, player, play)
        if card is None:
            attacks = BASIC_ACTIONS[str(play.name.card)].kind == "attack"
        else:
            attacks = card.kind == "attack" or any(
                p.attack and "stopped" not in p.when for p in card.all_powers
            )
        if attacks:
            team = table.position.turn.teams.get(player.name)
            return moves.Announce(
                player.name, play.target or plays[0].target or (team.target if team else "")
            )
    return None


def _adjustments(turn: Turn, table: Table, after_actions: bool) -> Iterator[moves.Adjust]:
    for name, entries in (turn.adjust or {}).items():
        for index, each in enumerate(entries):
            changes = (each.damage, each.hand, each.deck, each.gain, each.lasts or "round")
            yield moves.Adjust(
                name, each.because, *changes, after_actions, (*table.at, "adjust", name, index)
            )


def listed_plays(turn: Turn, table: Table, players: Iterable[str]) -> Plays:
    given, plays = turn.play or {}, {}
    for name in players:
        entries = given.get(name, ())
        if len(entries) == 1 and entries[0].copies == 1:
            plays[name] = [_play(name, entries[0], (*table.at, "play", name, 0), is_last=True)]
        else:
            plays[name] = _plays(name, entries, (*table.at, "play", name))
    return plays


def _plays(player: str, entries: Sequence[board.Play], at: Key) -> list[Play]:
    return [_play(player, entry, (*at, index)) for index, entry in each_copy(entries)]


def _play(player: str, entry: board.Play, at: Key, is_last: bool = False) -> Play:
    if len(entry.model_fields_set) == 1:
        return Play(player, name_of(entry), at, (), is_last)
    return Play(
        player,
        name_of(entry),
        at,
        added=tuple(_plays(player, entry.added or (), (*at, "with"))),
        target=entry.target,
        choose=entry.choose,
        discard=name_of(entry.discard) if entry.discard else None,
        draws=names_of(entry.draws),
        place=entry.place,
        owner=entry.owner,
        power=entry.power,
        hidden=entry.hidden,
        is_last=is_last,
    )


def next_move(table: Table, player: Player, plays: Sequence[Play]) -> Play | Pass:
    """The player's next listed play, unless none is left or something else must happen first."""
    made = 0
    for action in player.turn.actions:
        made += action.play is not None
    if made < len(plays):
        forced = combos.forced_action(player, plays[made]) if player.effects or player.turn.offers else None
        if forced is None or combos.spells_out(plays[made], forced):
            return plays[made]
    return Pass(player.name, (*table.at, "play", player.name, len(plays)))
