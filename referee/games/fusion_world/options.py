"""The moves open to a player in a battle step, for `referee best`."""

from collections.abc import Iterator
from itertools import product
from typing import Any, NamedTuple

from referee.core.names import listed
from referee.games.fusion_world.conditions import pool, wrong_turn
from referee.games.fusion_world.skills import Filter, Skill
from referee.games.fusion_world.state import Piece, Seat, State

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


def open_moves(state: State, seat: Seat) -> list[Resource]:
    """In the order in which they are tried: Awaken, combos from hand, skills, combos from play."""
    groups: dict[object, Resource] = {}
    leader = seat.leader
    if leader and not leader.awakened and seat.life is not None:
        groups["awaken"] = [[Option({"awaken": True}, "awaken")]]
    held = [piece for piece in seat.areas["hand"].cards if piece.known]
    for piece in sorted(held + seat.areas["battle"].cards, key=lambda each: each.card.cost or 0):
        if piece.kind == "battle" and not (piece.rested or state.battling(piece)):
            groups.setdefault(_combo_class(piece), []).append([_combo(piece)])
    for piece in seat.in_play + [piece for piece in held if piece.kind == "extra"]:
        if options := list(_uses(state, piece)):
            groups.setdefault(("use", piece.key, piece.area), []).append(options)
    # Skills in play come before the combos that would take their cards out of play.
    return sorted(groups.values(), key=lambda resource: resource[0][0].from_play)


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
