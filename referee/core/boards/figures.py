"""The figures of an outcome, as a board would write them or in plain words."""

from collections.abc import Sequence

from referee.core.names import inline_toml, listed, toml_key

_POSSESSIVE = "'s "


def as_key(key: Sequence[str | int], value: object) -> str:
    return f"{toml_key(*key)} = {inline_toml(value)}"


def in_words(key: Sequence[str | int], value: object) -> str:
    """For someone who has typed a question, and seen no board."""
    what, owner = figure_name(key)
    if isinstance(value, bool):
        return f"{what if value else f'not {what}'}{owner}"
    return f"{what}{owner}: {plain(value)}" if isinstance(value, list) else f"{what} {value}{owner}"


def figure_name(key: Sequence[str | int]) -> tuple[str, str]:
    """What a key of an outcome counts, and for whom: ("health", " for Bo's Scout")."""
    what, *whose = map(str, key)
    if what == "bonuses" and len(whose) > 1:  # `bonuses.Bo.atk` ends in what it counts, not in a card.
        what = whose.pop()
    return what.replace("_", " "), f" for {_POSSESSIVE.join(dict.fromkeys(whose))}" if whose else ""


def plain(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list):
        return listed(map(str, value)) or "none"
    if isinstance(value, dict):
        return listed(f"{key} {plain(each)}" for key, each in value.items()) or "none"
    return "none" if value is None else str(value)
