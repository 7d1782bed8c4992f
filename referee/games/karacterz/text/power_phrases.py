"""The common powers in words: `hits all opponents`, `poison 2 a turn`, `if the target has armor`.

Each reader gives keys of a power. One that does not fit gives None, and `first_fit` goes back.
"""

from collections.abc import Callable

from referee.core.text.reader import Reader, synonyms
from referee.core.text.words import Data
from referee.games.karacterz.text.scanner.totals import read_figure
from referee.games.karacterz.text.vocabulary import STATS

_TARGET = (
    "target",
    "the target",
    "your target",
    "opponent",
    "the opponent",
    "your opponent",
    "enemy",
    "they",
)
_OPPONENTS = (
    *("all opponents", "each opponent", "every opponent", "opponents", "all enemies", "each enemy"),
    *("every enemy", "everyone else", "all other players"),
)
_WHOM = {
    **dict.fromkeys((*_TARGET, "attacker", "the attacker"), "target"),
    **dict.fromkeys(_OPPONENTS, "opponents"),
    **dict.fromkeys(("ally", "an ally", "your ally", "teammate", "a teammate", "another player"), "ally"),
    **dict.fromkeys(("you", "yourself", "self"), "self"),
    **dict.fromkeys(("everyone", "every player", "each player", "all players"), "everyone"),
}
_MOMENTS = {
    **dict.fromkeys(("on hit", "on a hit", "if it hits", "when it hits", "if this hits"), "hit"),
    **dict.fromkeys(("if it deals damage", "if this deals damage", "when it deals damage"), "hit"),
    **dict.fromkeys(("if blocked", "when blocked", "if it is blocked"), "blocked"),
    **dict.fromkeys(("when attacked", "if attacked", "when you are attacked"), "attacked"),
    **dict.fromkeys(("if it blocks", "when it blocks", "on block"), "stopped"),
    "activate": "activate",
    "automatic": "automatic",
}
_GEAR = synonyms({"weapon": "weapon", "shield": "shield", "armor": "armor"})
_DEFENCE = ("defend", "defense", "defence", "def")
_EACH_TURN = (
    "a turn",
    "per turn",
    "each turn",
    "every turn",
    "/ turn",
    "each later turn",
    "in each later turn",
)
_ONE_ATTACK = tuple(
    f"{word}{which} attack"
    for word in ("", "for ", "on ", "to ")
    for which in ("next", "the next", "your next", "their next", "one")
)
_SHARES = {"half": 2, "a third": 3, "a quarter": 4, "all": 1}
_FIXED: list[tuple[tuple[str, ...], Data]] = [
    (
        (
            *(f"{verb} {whom}" for verb in ("hits", "attacks", "against", "targets") for whom in _OPPONENTS),
            *("hits all", "attacks all", "aoe"),
        ),
        {"hits_all": True},
    ),
    (("hits twice", "strikes twice", "attacks twice"), {"strikes": 2}),
    (("double damage", "doubles damage", "deals double damage", "double the damage"), {"multiplies": 2}),
    (
        tuple(
            f"{verb} {whom}"
            for verb in ("guard", "guards", "protect", "protects")
            for whom in ("ally", "an ally")
        ),
        {"guards": True},
    ),
    (("take half damage", "takes half damage", "you take half damage"), {"takes": {"half": True}}),
    (("cleanse", "cleanses"), {"cleanse": True}),
]


def first_fit(reader: Reader, *reads: Callable[[Reader], Data | None]) -> Data | None:
    start = reader.at
    for read in reads:
        if found := read(reader):
            return found
        reader.at = start
    return None


def read_effect(reader: Reader, kind: str | None) -> Data | None:
    """`kind` is the card's, as far as it has been read. On an attack, `deals 3 damage` could be its plus."""
    reads = (
        _fixed,
        _ignores,
        _by_damage,
        _poison,
        _recoil,
        _disarm,
        _aimed,
        _given,
        _own_discard,
        _pile_change,
    )
    return first_fit(reader, *reads) or (first_fit(reader, _deals) if kind not in (None, "attack") else None)


def read_terms(reader: Reader) -> Data | None:
    """When a power works, or if what holds."""
    return first_fit(reader, _moment, _of_target, _of_holder)


def read_turns(reader: Reader) -> Data | None:
    """The spans that only these powers have: `for 2 turns`, `for the game`."""
    if reader.skip("for the game", "for the rest of the game", "rest of the game", "permanently"):
        return {"lasts": "game"}
    if reader.skip(*_ONE_ATTACK):
        reader.skip("this round")
        return {"lasts": "round", "one_attack": True}
    opens = reader.skip("for", "for the next", "the next", "next")
    if opens and (count := reader.number()) and reader.skip("turns", "turn"):
        return {"turns": count} | ({"lasts": "next turn"} if "next" in opens else {})
    return None


def _whom(reader: Reader) -> str | None:
    return _WHOM.get(reader.skip(*_WHOM) or "")


def _fixed(reader: Reader) -> Data | None:
    return next((dict(keys) for phrases, keys in _FIXED if reader.skip(*phrases)), None)


def _ignores(reader: Reader) -> Data | None:
    start = reader.at
    if not reader.skip("ignores", "ignore", "ignoring", "pierces", "pierce", "piercing"):
        return None
    if reader.skip("half", "half of", "half the", "half of the"):
        return {"ignores": {"half": True}} if reader.skip(*_DEFENCE) else None
    if (amount := reader.number()) is not None:
        reader.skip("points of")
        reader.skip(*_DEFENCE, "armor")
        return {"ignores": {"defend": amount}}
    if reader.skip("all") and reader.skip(*_DEFENCE):
        return {"ignores_defend": True}
    gear = reader.take(_GEAR)
    if not reader.skip("cards", "card") and gear == "armor":  # Players call Defend armor too.
        raise reader.ambiguous(start, ["ignores all defend", "ignores armor cards"])
    return {"ignores": {"cards": gear}} if gear else None


def _by_damage(reader: Reader) -> Data | None:
    """`heal half the damage dealt`, `reflects the damage blocked`."""
    if reader.skip("lifesteal", "life steal"):
        return {"when": "hit", "heal": 1, "per": {"count": "damage dealt"}}
    verb = reader.skip("heal", "heals", "reflect", "reflects", "recoil", "take", "you take")
    reader.skip("for", "by", "equal to")
    every = _SHARES[reader.skip(*_SHARES) or "all"]
    reader.skip("of")
    reader.skip("the")
    counted = reader.skip("damage", "damage dealt", "damage taken", "damage blocked", "blocked damage")
    if not verb or not counted:
        return None
    per: Data = {"count": "damage blocked" if "blocked" in counted else "damage dealt"}
    per |= {"every": every} if every > 1 else {}
    per |= {"round_up": True} if reader.skip("rounded up", "( rounded up )") else {}
    reader.skip("rounded down", "( rounded down )")
    if verb.startswith("reflect"):
        return {"when": "stopped" if "blocked" in counted else "attacked", "damage": 1, "per": per}
    if counted != "damage dealt":
        return None
    return {"when": "hit", "per": per} | ({"heal": 1} if "heal" in verb else {"damage": 1, "to": "self"})


def _damage(reader: Reader) -> tuple[Data | int, bool] | None:
    """`2`, `2 magic damage`; and whether the word "damage" was there."""
    token = reader.token("number")
    if token is None or token.signed:
        return None
    start = reader.at
    stat = None if reader.sees("a") else reader.take(STATS)
    if stat and not (reader.done or reader.sees("damage", "dmg", *_EACH_TURN)):
        stat, reader.at = None, start
    return {stat: token.value} if stat else token.value, bool(reader.skip("damage", "dmg"))


def _poison(reader: Reader) -> Data | None:
    if not reader.skip("poison", "poisons", "burn", "burns", "bleed") or not (found := _damage(reader)):
        return None
    reader.skip(*_EACH_TURN)
    return {"damage": found[0], "each_turn": True}


def _recoil(reader: Reader) -> Data | None:
    start = reader.at
    if reader.skip("recoil", "take", "costs") and (found := _damage(reader)):
        is_damage = found[1] or reader.tokens[start].text != "costs"
        return _maybe_each_turn(reader, {"damage": found[0], "to": "self"}) if is_damage else None
    reader.at = start
    found = _damage(reader)
    return {"damage": found[0], "to": "self"} if found and reader.skip("recoil", "recoil damage") else None


def _maybe_each_turn(reader: Reader, power: Data) -> Data:
    return power | {"each_turn": True} if reader.skip(*_EACH_TURN) else power


def _disarm(reader: Reader) -> Data | None:
    if not reader.skip("disarm", "disarms"):
        return None
    reader.skip(*_TARGET, "the target's", "target's", "their")
    return {"disarm": reader.take(_GEAR) or "weapon"}


def _aimed(reader: Reader) -> Data | None:
    """Whom, and then what: `target discards 1`, `all opponents get atk -2`, `ally heals 3`."""
    whom = _whom(reader)
    found = first_fit(reader, _discards, _suffers, _gets) if whom else None
    is_plain = whom == "self" and found and found.keys() <= {"gain", "heal", "draw"}
    return found if is_plain or not found else found | {"to": whom}


def _given(reader: Reader) -> Data | None:
    """`atk -2 to the target`."""
    found = _gets(reader)
    whom = _whom(reader) if found and reader.skip("to", "for") else None
    return found | {"to": whom} if found and whom else None


def _own_discard(reader: Reader) -> Data | None:
    found = _discards(reader)
    return found and found | {"to": "self"}


def _deals(reader: Reader) -> Data | None:
    verb = reader.skip("deal", "deals", "inflict", "inflicts", "reflect", "reflects", "thorns")
    if not verb or not (found := _damage(reader)):
        return None
    return {"damage": found[0]} | ({} if verb.startswith(("deal", "inflict")) else {"when": "attacked"})


def _discards(reader: Reader) -> Data | None:
    if not reader.skip("discards", "discard", "must discard"):
        return None
    count = 1 if reader.skip("a") else reader.number()
    reader.skip("card", "cards")
    place = reader.skip(
        *(f"from {whose}{pile}" for whose in ("", "their ", "your ") for pile in ("hand", "deck"))
    )
    return {"discard_from": {(place or "hand").split()[-1]: count}} if count else None


def _suffers(reader: Reader) -> Data | None:
    if reader.skip("takes", "take"):
        found = _damage(reader)
        return _maybe_each_turn(reader, {"damage": found[0]}) if found else None
    if reader.skip("cannot", "cant", "can't", "can not"):
        kind = reader.skip("attack", "block", "boost")
        return {"bars": kind} if kind else None
    verb = reader.skip("heals", "heal", "draws", "draw")
    amount = 1 if verb and "draw" in verb and reader.skip("a") else reader.number()
    if not verb or not amount:
        return None
    if "draw" in verb:
        reader.skip("card", "cards")
        return {"draw": amount}
    reader.skip("damage")
    return _maybe_each_turn(reader, {"heal": amount})


def _gets(reader: Reader) -> Data | None:
    verb = reader.skip("gets", "get", "gains", "gain", "has", "have", "loses", "lose") or ""
    gain: dict[str, int] = {}
    end = reader.at
    while (figure := read_figure(reader)) and figure[0] not in gain:
        gain[figure[0]] = -abs(figure[1]) if "lose" in verb else figure[1]
        end = reader.at
        reader.skip("and", "&")
    reader.at = end
    return {"gain": gain} if gain else None


def _pile_change(reader: Reader) -> Data | None:
    """`deals 3 damage to all opponents`, `2 damage a turn`, `heal 2 a turn`, `heal an ally 3`."""
    power: Data
    if reader.skip("heal", "heals", "regenerate", "regenerates"):
        whom = _whom(reader)
        reader.skip("for")
        if not (amount := reader.number()):
            return None
        reader.skip("damage")
        power = {"heal": amount}
    else:
        reader.skip("deal", "deals", "inflict", "inflicts")
        if not (found := _damage(reader)) or not found[1]:
            return None
        whom = _whom(reader) if reader.skip("to") else None
        power = {"damage": found[0]}
    power = _maybe_each_turn(reader, power | ({"to": whom} if whom else {}))
    return power if len(power) > 1 else None  # With neither, it is the card's own plus or healing.


def _moment(reader: Reader) -> Data | None:
    phrase = reader.skip(*_MOMENTS)
    return {"when": _MOMENTS[phrase]} if phrase else None


def _of_target(reader: Reader) -> Data | None:
    if reader.skip("against", "vs"):
        gear = reader.take(_GEAR)
        return {"if": {"target": {"has": gear}}} if gear else None
    if reader.skip("if", "when") and reader.skip(*_TARGET) and (state := _state(reader)):
        return {"if": {"target": state}}
    return None


def _of_holder(reader: Reader) -> Data | None:
    if reader.skip("if", "when", "while"):
        reader.skip("you")
        state = _state(reader)
        return {"if": state} if state and "at_least" not in state else None
    return None


def _state(reader: Reader) -> Data | None:
    """What follows `if you` or `if the target`."""
    reader.skip("has", "have", "is", "are", "wears", "uses", "use")
    if rank := reader.skip("losing", "behind", "winning", "ahead"):
        return {"pile": "largest" if rank in ("losing", "behind") else "smallest"}
    if reader.skip("exhausted"):
        return {"hand": {"at_most": 0}}
    start = reader.at
    article = reader.skip("no", "a", "an")
    if gear := reader.take(_GEAR):
        reader.skip("equipped")
        return {"lacks" if article == "no" else "has": gear}
    reader.at = start
    reader.skip("at least")
    start = reader.at
    amount = reader.number()
    reader.skip("or more", "+")
    if amount is not None and reader.skip("damage"):
        reader.skip("or more")
        return {"damage": {"at_least": amount}}
    if amount is not None and (stat := reader.take(STATS)):
        figure: tuple[str, int] | None = (stat, amount)
    else:
        reader.at = start
        figure = read_figure(reader)
    reader.skip("or more")
    return {"at_least": dict([figure])} if figure else None
