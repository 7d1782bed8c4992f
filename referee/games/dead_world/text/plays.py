"""The cards that a line plays: `plays Ranger in the north, Sword on Ranger and light energy`."""

from referee.core.text.english import card_names
from referee.core.text.errors import Told
from referee.core.text.words import Data
from referee.games.dead_world.schema.cards import ENERGY_TYPES
from referee.games.dead_world.text import vocabulary as said
from referee.games.dead_world.text.figures import Figures
from referee.games.dead_world.text.typed_turn import (
    TO,
    VERBS,
    WITH,
    TypedTurn,
    card,
)

_BETWEEN_FIGURES = ("(", ":", "with", "a", "an", "has")


def read_plays(turn: TypedTurn, bearer: str | None = None) -> None:
    reader = turn.reader
    if turn.actions:
        raise reader.refusal("cards are played before actions")
    start = reader.at
    if (unit := reader.take(turn.units)) and (reader.skip(*WITH) or reader.sees("a", "an", "the")):
        is_on_mat = any(unit in (each.name, each.piece.name) for each in turn.table.position.units.values())
        gives = reader.tokens[start - 1].text.startswith(("equip", "give"))
        bearer, start = (unit, reader.at) if gives and (is_on_mat or turn.plays) else (bearer, start)
    reader.at = start
    while True:
        turn.plays.append(_play(turn, bearer))
        turn.learn()
        end = reader.at
        bearer = turn.plays[-1].get("card") if reader.skip("with") else None
        if reader.sees(";", "then") or not reader.more() or reader.sees("then") or _starts_a_clause(turn):
            reader.at = end
            return


def _starts_a_clause(turn: TypedTurn) -> bool:
    reader, start = turn.reader, turn.reader.at
    has_subject = bool(turn.unit() or reader.take(turn.players))
    found = bool(reader.matches(VERBS, turn.move_names)) or reader.sees("turn")
    is_card = not has_subject and bool(reader.matches(card_names(turn.table.cards)))
    reader.at = start
    return found and not is_card


def _play(turn: TypedTurn, bearer: str | None) -> Data:
    reader, start = turn.reader, turn.reader.at
    is_name = reader.matches(card_names(turn.table.cards))  # It may start with a number.
    count = None if is_name else reader.token("number") or reader.token("times")
    if reader.sees("energy", "an energy", "another energy") and not turn.table.cards.peek("Energy"):
        reader.skip("an", "another")
        reader.at += 1
        raise reader.ambiguous(reader.at - 1, [f"{type} energy" for type in ENERGY_TYPES])
    play: Data = {"card": _with_figures(turn)}
    type = play["card"].removesuffix(" Energy").lower()
    if count and count.value > 1 and count.kind == "number" and type in ENERGY_TYPES:
        raise reader.ambiguous(start, [f"{type} energy {count.value}", f"{count.value}x {type} energy"])
    if count and type not in ENERGY_TYPES:
        reader.check_not_bonus(start)
    if count and count.value != 1:
        play["copies"] = reader.count(count.value, start)
    elif type in ENERGY_TYPES and (amount := reader.number()) is not None:
        play = {"name": play["card"], "type": type, "energy": amount}
    has_place = reader.skip(*TO, ", attach to", ", attach it to", "and attaches it to", "and attach it to")
    reader.skip("the", "my", "her", "his", "their")
    if reader.skip("pool", "energy pool"):
        play["to"] = "pool"
    elif spot := turn.spot() if has_place else reader.take(said.SPOTS):
        play["to"] = spot
    elif has_place and not (bearer := turn.unit()):
        raise reader.unknown("character or place", turn.units, said.SPOTS)
    elif not bearer:
        bearer = _only_bearer(turn, play.get("card", ""))
    return play | ({"on": bearer} if bearer else {})


def _with_figures(turn: TypedTurn) -> str:
    """A card's name. Its figures may follow: `Zombie (health 4, speed 2)`."""
    reader, start = turn.reader, turn.reader.at
    reader.more("a", "an", "the", "another")
    key = reader.take(card_names(turn.table.cards))
    figures = Figures(reader)
    name, end = key or figures.name(), reader.at
    opening = reader.skip("(", ":", ",", "with")
    is_bonus = key is None and bool((token := reader.peek()) and token.signed)
    if (
        name
        and (first := reader.figure(said.AMOUNTS))
        and (opening == "(" or is_bonus or first[0] in ("health", "speed"))
    ):
        reader.at = end
        while reader.more(*_BETWEEN_FIGURES) and not _ends_figures(turn) and figures.read():
            end = reader.at
        reader.at = end
        reader.skip(")")
        typed = figures.definition()
        if key is None:
            raise Told(("cards", name), typed)
        if any(
            turn.table.cards[key].written().get(each) != typed[each]
            for each in typed.keys() & {"health", "speed"}
        ):
            raise reader.refusal(f"{key} has other figures. `card {key}: ...` changes them")
        return key
    reader.at = start
    return card(reader, turn.table)


def _ends_figures(turn: TypedTurn) -> bool:
    reader = turn.reader
    is_listed = reader.tokens[reader.at - 1].text in ("and", ";", ",", "a")
    return reader.sees(")") or (
        is_listed and bool(reader.matches(card_names(turn.table.cards), turn.players))
    )


def _only_bearer(turn: TypedTurn, name: str) -> str | None:
    """The one character that could carry a card which must be carried."""
    cards, position = turn.table.cards, turn.table.position
    entry = cards.find(name)
    if not (entry and (entry.card.slot or entry.card.type in ("food", "fish")) and not entry.card.defensive):
        return None
    played = [cards[key] for play in turn.plays if cards.find(key := play.get("card", ""))]
    bearers = [unit.name for unit in position.standing(turn.player or position.player)]
    bearers += [each.name for each in played if "character" in each.kinds]
    return bearers[0] if len(bearers) == 1 else None
