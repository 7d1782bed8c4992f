"""`adjust NAME: ...`: what a card did that the referee cannot express."""

from referee.core.text.lines import split_reason
from referee.core.text.reader import Reader, synonyms
from referee.core.text.words import Data, Entry
from referee.games.dead_world.engine.position import Table
from referee.games.dead_world.text import vocabulary as said
from referee.games.dead_world.text.typed_turn import card, turn_of, units_of

AMOUNTS = synonyms(
    {
        "damage": "damage, dmg, takes",
        "heal": "heal, healed",
        "health": "health, hp, life",
        "speed": "speed, spd",
        "draw": "draw",
    }
)
STATES = synonyms(
    {
        ("bleeding", False): "not bleeding, stops bleeding, no bleeding, no longer bleeding",
        ("knocked_out", False): "wakes, wakes up, awake, not knocked out",
        ("dies", True): "dies, dead, eliminated, destroyed, killed",
        ("concedes", True): "concedes",
        ("wins", True): "wins, win the game, wins the game",
    }
)


def adjust(player: str, text: str, table: Table, last: Data | None) -> Entry:
    changes, because = split_reason(text, "from", "(")
    reader, units = Reader(changes), units_of(table)
    change: Data = dict(because)
    while reader.more("is", "a", "to", "on", "the", "for", "cards", "card", "extra", ":"):
        start = reader.at
        if state := reader.take(STATES):
            change[state[0]] = state[1]
        elif status := reader.take(said.STATUSES):
            change[status] = True
        elif _amount(reader, change):
            continue
        elif word := reader.skip("gains", "gets", "loses", "discards"):
            sign = 1 if word in ("gains", "gets") else -1
            if not _amount(reader, change, sign):
                change.setdefault("gains" if sign > 0 else "loses", []).append(card(reader, table))
        elif reader.skip("heal", "heals") and "character" not in change and (unit := reader.take(units)):
            reader.skip("for", "by")
            if (amount := reader.number()) is None:
                raise reader.refusal(f"say by how much {unit} is healed")
            change |= {"character": unit, "heal": amount}
        elif reader.at == start and "character" not in change and (unit := reader.take(units)):
            change["character"] = unit
        else:
            reader.at = start
            advice = "Adjust damage, heal, speed, bleeding, knocked out, energy, draw, gains, loses or wins"
            raise reader.unknown("word", AMOUNTS, units, advice=advice)
    if not change.keys() - {"because", "character"}:
        raise reader.refusal("say what changes, as in: guard damage 2, because infection")
    position = table.position
    standing = position.standing(player) + position.standing(player, wild=True)
    named = [unit for unit in standing if change.get("character") in (unit.name, unit.piece.name)]
    if "character" in change and not named:
        raise reader.refusal(f"{player} has no {change['character']} in play")
    if change.pop("dies", False):
        if len(named) != 1 or named[0].ref not in position.counts.values:
            raise reader.refusal("name one character, whose health is known")
        change["damage"] = position.counts.values[named[0].ref]
    if change.pop("concedes", False):
        player, change = position.opponent(player), {"because": "a concession", **change, "wins": True}
    entry = turn_of(table, last, table.position.player or player)
    change["after"] = len(entry.turn.get("action", ()))
    entry.turn.setdefault("adjust", {}).setdefault(player, []).append(change)
    return entry


def _amount(reader: Reader, change: Data, sign: int = 0) -> bool:
    """`sign` is that of a verb before it: `loses 2 health`."""
    start = reader.at
    if (energy := said.energy(reader)) is not None:
        if sign < 0:
            raise reader.refusal("an adjustment can only add energy")
        change["energy"] = said.add_energy(change.get("energy"), energy)
        return True
    figure = reader.figure(AMOUNTS)
    if figure is None:
        return False
    key, amount = figure
    if reader.tokens[start].text == "takes":
        reader.skip("damage", "dmg")
    is_signed = sign or any(token.signed for token in reader.tokens[start : reader.at])
    if key in ("health", "speed") and not is_signed:
        raise reader.ambiguous(start, [f"{key} +{amount}", f"{key} -{amount}"])
    amount *= sign or 1
    key, amount = ("damage", -amount) if key == "health" else (key, amount)
    change[key] = change.get(key, 0) + amount
    return True
