"""Moves as the keys of a `[[turn]]` that makes them."""

from collections.abc import Sequence
from typing import Any

from referee.core.schema.common import copy_data
from referee.games.karacterz.engine.moves import Add, Agree, Chosen, Draw, Mercy, Play, Reveal, Swap
from referee.games.karacterz.script.names import name_data


def turn_data(moves: Sequence[Chosen]) -> dict[str, Any]:
    """One turn's moves, of one player or several. A pass or an announcement needs no key."""
    turn: dict[str, Any] = {}
    for move in moves:
        if isinstance(move, Swap):
            turn.setdefault("swap", {})[move.player] = copy_data(name_data(move.name))
        elif isinstance(move, Reveal):
            turn.setdefault("reveal", []).append(move.player)
        elif isinstance(move, Agree):
            turn.setdefault("teams", []).append({"players": list(move.players), "target": move.target})
        elif isinstance(move, Mercy):
            turn.setdefault("mercy", []).extend(move.players)
        elif isinstance(move, Draw) and move.cards is not None:
            turn.setdefault("draw", {})[move.player] = [copy_data(name_data(card)) for card in move.cards]
        if isinstance(move, Draw) and move.aims:
            aims = [name_data(aim.name, choose=aim.choose, weapon=aim.weapon) for aim in move.aims]
            turn.setdefault("choose", {})[move.player] = aims
    for name, plays in plays_in(moves).items():
        if listed := [play_data(play) for play in plays]:
            turn.setdefault("play", {})[name] = listed if len(listed) > 1 else listed[0]
    return turn


def plays_in(moves: Sequence[Chosen]) -> dict[str, list[Play]]:
    """What a board lists for each player."""
    plays: dict[str, list[Play]] = {}
    for move in moves:
        if isinstance(move, Play):
            plays.setdefault(move.player, []).append(move)
        elif isinstance(move, Add):
            plays[move.player][-1] = plays[move.player][-1]._replace(added=move.added)
    return {name: _worth_listing(made) for name, made in plays.items()}


def _worth_listing(plays: list[Play]) -> list[Play]:
    """An attack that was set off is listed only for its choices, or lest a later play be taken for it."""
    return [
        play
        for index, play in enumerate(plays, 1)
        if not play.forced
        or play.added
        or play.target
        or any(each.name == play.name for each in plays[index:])
    ]


def play_data(play: Play) -> Any:
    keys = {
        "hidden": play.hidden,
        "power": play.power,
        "choose": play.choose,
        "discard": copy_data(name_data(play.discard)) if play.discard else None,
        "draws": None if play.draws is None else [copy_data(name_data(card)) for card in play.draws],
        "from": play.place,
        "owner": play.owner,
        "target": play.target,
        "with": [play_data(each) for each in play.added] if play.added else None,
    }
    return copy_data(name_data(play.name, **keys))
