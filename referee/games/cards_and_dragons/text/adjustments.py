"""`adjust NAME: ...` at the prompt."""

from copy import deepcopy

from referee.core.prompt.table_talk import says_any
from referee.core.text.english import put
from referee.core.text.errors import Refused
from referee.core.text.lines import split_reason
from referee.core.text.reader import Reader, synonyms
from referee.core.text.words import Data, Entry
from referee.games.cards_and_dragons.engine.position import Table
from referee.games.cards_and_dragons.text import vocabulary
from referee.games.cards_and_dragons.text.belongings import take_card, take_held

PHRASES = ("damage", "epic damage", "duel damage", "rank", "misses a turn", "loses", "gains", "because")

_AMOUNTS = synonyms(
    {
        "any": "damage, dmg",
        "damage": "fight damage, monster damage",
        "epic_damage": "epic damage",
        "duel_damage": "duel damage, bout damage, damage in the duel, damage in duels",
        "rank": "rank, level",
    },
    slips=True,
)
_DAMAGE = {"fight": "damage", "epic": "epic_damage", "duel": "duel_damage"}
_LOSES = ("loses", "lose", "lost", "discards", "discard", "drops", "drop", "down")
_GAINS = ("gains", "gain", "gets", "takes", "steals", "up")
_MISSES = ("misses", "miss", "skips", "skip")


def read_adjustment(player: str, text: str, table: Table, last: Data | None) -> Entry:
    """Damage joins the last turn if the player rolled in it, and else opens the player's own turn."""
    if says_any(("takes A? potion R?", "gets|gains A? potion for|to R"), text):
        raise Refused('say "uses a potion for +3", or "gains a potion"')
    gains = any(token.text in _GAINS for token in Reader(text).tokens)  # Then brackets may hold figures.
    changes, because = split_reason(text) if gains else split_reason(text, "(")
    reader = vocabulary.reader_of(changes)
    change: Data = dict(because)
    while reader.skip(",", ";", "and", "&") or not reader.done:
        if not reader.done:
            _take_change(reader, change, player, table, last or {})
    if change.keys() <= {"because"}:
        raise reader.refusal("say what changes, as in: damage +3, because potion")
    if change.keys() & _DAMAGE.values():
        bosses = any(each.card.boss for each in table.position.turn.drawn)
        takes_part = last is not None and (last.get("player") == player or bosses or "duel_damage" in change)
        continues, turn = takes_part and "player" in (last or {}), {"player": player}
    else:
        continues, turn = last is not None and "organize_after" not in last, {}
    data: Data = deepcopy(last) if continues and last else turn
    data.setdefault("adjust", {}).setdefault(player, []).append(change)
    return Entry(data, continues)


def _take_change(reader: Reader, change: Data, player: str, table: Table, last: Data) -> None:
    start = reader.at
    verb = reader.skip(*_LOSES, *_GAINS, *_MISSES)
    if verb is None:
        bare = None if (figure := reader.figure(_AMOUNTS)) else vocabulary.amount(reader)
        if figure is None and bare is None:
            raise reader.unknown("change", _AMOUNTS, advice=f"Use {', '.join(PHRASES)}.")
        key, amount = figure or ("any", bare or 0)
        if key == "rank" and not any(token.signed for token in reader.tokens[start : reader.at]):
            amount -= table.position.players[player].rank
        put(reader, change, _damage_key(reader, start, amount, player, last) if key == "any" else key, amount)
        return
    after_verb = reader.at
    number = vocabulary.count(reader)
    reader.skip("a", "next", "the next", "their next", "her next", "his next")
    if verb not in _GAINS and reader.skip("turn", "turns"):
        put(reader, change, "misses_turns", 1 if number is None else number)
    elif verb not in _MISSES and reader.skip("rank", "ranks"):
        put(reader, change, "rank", (1 if number is None else number) * (1 if verb in _GAINS else -1))
    elif verb in _MISSES:
        raise reader.refusal('say how many turns, as in "misses a turn"')
    elif verb in _GAINS:
        reader.at = after_verb
        item = take_card(reader, table)
        change.setdefault("gains", []).extend([item.written(with_kind=True)] * item.copies)
    else:
        reader.at = after_verb
        name, copies = take_held(reader, table, player)
        change.setdefault("loses", []).extend([name] * copies)


def _damage_key(reader: Reader, start: int, amount: int, player: str, last: Data) -> str:
    """Plain `damage` is for the roll that the player has made, if there is only one."""
    if player == last.get("duel"):
        return "duel_damage"
    rolls = [key for key in _DAMAGE if key in last and player == last.get("player")]
    if len(rolls) > 1:
        raise reader.ambiguous(start, [f"{key} damage {amount:+}" for key in rolls])
    return (
        _DAMAGE[rolls[0]] if rolls else "epic_damage" if "epic" in last and "fight" not in last else "damage"
    )
