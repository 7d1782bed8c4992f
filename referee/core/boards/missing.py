"""What a board lacks, written into its data or shown as the TOML to add."""

from typing import Any

from referee.core.errors import Key, Missing
from referee.core.names import inline_toml, listed, toml_key
from referee.core.schema.common import Turn
from referee.core.schema.model import Model, as_data

AT_END = -1
"""In a key, the place after a list's last entry."""
_OPTIONS_SHOWN = 12


def filled(holder: Any, key: Key, value: Any) -> Any:
    """A model, or a list or table of models, as TOML data with `value` at `key`."""
    if not key:
        return value
    first, rest = key[0], key[1:]
    if isinstance(first, int):
        entries = list(holder or ())
        first = len(entries) if first == AT_END else first
        entries += [None] * (first + 1 - len(entries))
        return [filled(each, rest, value) if n == first else as_data(each) for n, each in enumerate(entries)]
    table = as_data(holder) or {}
    if isinstance(holder, Model) and holder.shorthand and not isinstance(table, dict):
        table = {holder.shorthand: table}
    return table | {first: filled(_child(holder, first), rest, value)}


def toml_to_add(board: Model, missing: Missing) -> str:
    """The key with an example of its value. A card on the board is shown whole, as it must be retyped."""
    if missing.is_unknown_card and isinstance(missing.example, dict):
        pairs = (f"{toml_key(key)} = {inline_toml(value)}" for key, value in missing.example.items())
        return "\n".join([f"[{toml_key(*missing.key)}]", *pairs])
    model, rest = _innermost_model(board, missing.key)
    in_a_list = any(isinstance(part, int) for part in rest[1:])
    if model.shorthand or (in_a_list and not isinstance(model, Turn)):
        text = inline_toml(filled(model, rest, missing.example))
    elif in_a_list or isinstance(rest[-1], int):
        text = f"{toml_key(*rest[:1])} = {inline_toml(filled(model, rest, missing.example)[rest[0]])}"
    elif model is board and len(rest) > 1:
        text = f"[{toml_key(*rest[:-1])}]\n{toml_key(rest[-1])} = {inline_toml(missing.example)}"
    else:
        text = f"{toml_key(*rest)} = {inline_toml(missing.example)}"
    others = [inline_toml(option) for option in missing.options if option != missing.example]
    if len(others) > _OPTIONS_SHOWN:
        others[_OPTIONS_SHOWN:] = [f"{len(others) - _OPTIONS_SHOWN} more"]
    return f"{text}  # or {listed(others, 'or')}" if others else text


def _innermost_model(board: Model, key: Key) -> tuple[Model, Key]:
    """The last model on the way to `key`, and the rest of the way."""
    found, holder = (board, key), board
    for depth, part in enumerate(key[:-1], 1):
        holder = _child(holder, part)
        if isinstance(holder, Model):
            found = (holder, key[depth:])
    return found


def _child(holder: Any, part: str | int) -> Any:
    if isinstance(holder, Model):
        fields = type(holder).model_fields.items()
        found = next((getattr(holder, name) for name, field in fields if (field.alias or name) == part), None)
        figures = getattr(holder, "figures", None)  # A card written out has these keys as its own.
        return _child(figures, part) if found is None and figures else found
    if isinstance(holder, list):
        return holder[part] if isinstance(part, int) and part < len(holder) else None
    return holder.get(part) if isinstance(holder, dict) else None
