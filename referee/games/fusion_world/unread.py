"""Skills that an import could not read. The players are asked as soon as one could matter."""

from referee.core.errors import Key
from referee.core.names import quoted, toml_key
from referee.games.fusion_world.conditions import wrong_turn
from referee.games.fusion_world.schema.skills import Skill
from referee.games.fusion_world.state import Doubt, Piece, State
from referee.games.fusion_world.wording import TIMINGS

_WATCHFUL = ("permanent", "auto")


def question(piece: Piece, skill: Skill, at: Key, by_move: bool = False) -> Doubt:
    """Name the skill and show how to answer for it. `by_move` if the move's own `effect` would do."""
    timing = "/".join(TIMINGS[when] for when in skill.when)
    lines = [
        f"{piece.key} {piece.card.name} has a skill that could matter here, and the referee cannot read it:"
    ]
    lines.append(f"[{timing}] {skill.unread}")
    others = [each for each in piece.side.skills if each.unread and each is not skill]
    if by_move:
        lines.append('State its effect beside this move, with effect = "none" or, for example:')
        lines.append('effect = { power = -10000, for = "turn" }  # on this card, or on the one in `choose`')
        lines.append("Or answer for the whole board:")
    else:
        lines.append("Say that it has no effect on this board, or write it out:")
    when = "attacking" if "auto" in skill.when else skill.when[0].replace("leaving", "permanent")
    lasts = "" if when == "permanent" else ', for = "turn"'
    sample = f"{{ skills = [{{ when = {quoted(when)}, do = {{ power = 5000{lasts} }} }}] }}"
    lines += ["[stated]", f'{toml_key(piece.key)} = "none"  # or {sample}']
    lines += [f"# This also answers for: {each.unread}" for each in others]
    return Doubt(at, "\n".join(lines))


def ask_about(state: State, piece: Piece, area: str, timings: tuple[str, ...] = _WATCHFUL) -> None:
    for skill in piece.side.skills:
        watching = skill.unread and any(when in timings for when in skill.when) and skill.works_from(area)
        if watching and not wrong_turn(state, skill, piece):
            raise question(piece, skill, state.at).error()


def ask_about_table(state: State) -> None:
    """An unread permanent or automatic skill could bear on anything that happens while it is about."""
    for seat in state.seats:
        for piece in seat.in_play:
            ask_about(state, piece, "battle")
        for piece in seat.areas["hand"].cards:
            ask_about(state, piece, "hand", ("auto",))
        for piece in seat.areas["drop"].cards:
            ask_about(state, piece, "drop")
