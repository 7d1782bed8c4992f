"""Which plays of a line were made in an earlier turn: `last turn I played Rock Barrage and he dodged`."""

from referee.games.karacterz.text.mentions import Item, Mention, Word, role_at
from referee.games.karacterz.text.roles import BREAKS, PAST, VERBS

_USING = ("plays", "uses", "activates", "discards", "used", "spent", "blocks")
_PAST_FORMS = ("ed", "did", "threw", "went", "made", "was", "had", "took", "cast", "put", "hit", "swung")
_ENDS = (".", ";", "now", "next turn", "asks")


def mark_times(items: list[Item], at: int) -> None:
    """Takes out a word of time, and gives it to the plays that it is about."""
    role = items[at].role
    if role == "now":
        _mark_before_now(items, at)
    if role == "turn":
        _number_turns(items)
        role = items[at].role if at < len(items) else ""
    if role not in PAST:
        return
    earlier, later = _plays(items, at, -1, BREAKS), _plays(items, at, 1, _ENDS)
    if role_at(items, at - 1) in ("(", ",") and role_at(items, at + 1) in (")", ",", "."):
        earlier = earlier or _plays(items, at - 1, -1, BREAKS) * (not later or role_at(items, at - 1) == "(")
    # In `fireball vs padded last turn I played rock barrage`, the words are the second card's.
    is_run_on = bool(later) and role_at(items, at + 1) in ("I", "they") and not _is_past(items, earlier[:1])
    if earlier and not is_run_on:
        first, others = earlier[0], _plays(items, earlier[0], -1, (*_ENDS, "but", ","))
    elif later and not (role_at(items, at + 1) in BREAKS and _has_own_verb(items, at)):
        first, others = later[0], later[1:]
    else:
        return
    plays = [first, *(place for place in others if _is_past(items, [place]))]
    attacks = [n for n, item in enumerate(items) if isinstance(item, Mention) and item.may_attack]
    for place in plays if any(n not in plays for n in attacks) else plays[:1]:
        mention = items[place]
        assert isinstance(mention, Mention)
        mention.when = mention.when or role
    del items[at]


def _has_own_verb(items: list[Item], at: int) -> bool:
    """In `he hit me last turn, I fireball`, the Fireball is this turn's."""
    start = max((n for n in range(at) if items[n].role in BREAKS), default=0)
    return any(item.role in (*VERBS, "used") for item in items[start:at])


def _number_turns(items: list[Item]) -> None:
    """Of `on turn 1` and `on turn 2`, the latest is now."""
    turns = [item for item in items if isinstance(item, Word) and item.role == "turn"]
    latest = max(int(turn.about) for turn in turns)
    has_now = any(item.role == "now" for item in items)
    for turn in turns:
        ago = latest - int(turn.about)
        turn.role = ("earlier" if has_now else "now") if ago == 0 else "last turn" if ago == 1 else "long ago"


def _mark_before_now(items: list[Item], at: int) -> None:
    """`He dodged my Rock Barrage. Now I cast Fireball` tells of two turns."""
    earlier = [place for place in _plays(items, at, -1, ()) if not _play(items, place).when]
    later = [_play(items, place) for place in _plays(items, at, 1, ("then",))]
    lasting = [
        place for place in earlier if _play(items, place).kind == "attack" and _play(items, place).lasts
    ]
    is_own_word = role_at(items, at - 1) == "mention" or any(each.role in PAST for each in items[:at])
    is_sequel = lasting and any(each.kind == "attack" for each in later) and not is_own_word
    if is_sequel and all(_is_past(items, [place]) for place in lasting):
        for place in earlier:
            is_followed = any(item.role == "then" for item in items[place : earlier[0]])
            when = "long ago" if is_followed else "last turn"
            _play(items, place).when = when if _is_past(items, [place]) else ""


def _play(items: list[Item], place: int) -> Mention:
    mention = items[place]
    assert isinstance(mention, Mention)
    return mention


def _plays(items: list[Item], at: int, step: int, ends: tuple[str, ...]) -> list[int]:
    """The places of the plays from here up to one of `ends`, the nearest first."""
    found = []
    at += step
    while 0 <= at < len(items) and items[at].role not in ends:
        item = items[at]
        is_power = isinstance(item, Mention) and (item.is_played or item.is_added)
        is_used = is_power and any(each.role in _USING for each in items[max(at - 3, 0) : at + 3])
        if is_used or (isinstance(item, Mention) and item.is_action):
            found.append(at)
        at += step
    return found


def _is_past(items: list[Item], places: list[int]) -> bool:
    """Whether the clause of a play has its verb in the past, or has none of its own and follows `and`."""
    for place in places:
        for item in reversed(items[: place + 1]):
            verb = item.typed.lower().split()[0] if item.typed else ""
            is_name = isinstance(item, Mention) and " " in item.typed
            if verb.endswith(_PAST_FORMS) and not is_name and (isinstance(item, Word) or item.is_action):
                return True
            if item.role in (*BREAKS, "I", "they", "plays") and item.role != "and":
                break
    return False
