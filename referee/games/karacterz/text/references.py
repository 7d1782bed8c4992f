"""Words that lean on others, spelt out: a denial, a correction, a passive, `it`, a choice made later."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from referee.core.text.errors import Refused
from referee.games.karacterz.schema.terms import BASIC_ACTIONS, BONUSES, STATS, UNNAMED, basic_name
from referee.games.karacterz.text.mentions import Item, Mention, Word, role_at
from referee.games.karacterz.text.roles import BREAKS, NAMES, OBJECTS, OWNERS, PAST, SUBJECTS
from referee.games.karacterz.text.times import mark_times

_USING = ("used", "uses", "using", "activates", "discards", "plays")
_BEFORE_DENIED = (
    *("the", "another", "has", "is", "in", "with", "holding", "gets", "deals", "used", "swaps", "for", "to"),
    *(*OWNERS, *_USING),
)
_ANY_CARD = ("card", "combat card")
_MINUS = 'write what is taken away as a figure, as in "atk -2" or "vs defend 2"'
_ASKING = ("doesnt", "dont", "didnt", "isnt", "arent", "wont", "wouldnt", "shouldnt", "cant", "couldnt")
_CHOOSING = (
    *("the", "and", "plays", "with", "using", "at", "for", "to", "in", "against", "is", "it", "uses"),
    *(",", ":", "(", *OWNERS, *SUBJECTS, *PAST),
)


def spell_out(items: list[Item], held: Sequence[Mention] = ()) -> list[Item]:
    """In place. The items have no idle words. `held` is what options gave, which `it` may mean."""
    steps = (
        _name_owner,
        _name_a_card,
        _complete_figure,
        _correct,
        _settle_verb,
        _deny,
        _turn_passive,
        _aim_late,
        _pay_with,
        _choose,
    )
    for step in (*steps, _drop_label, _drop_own_figure, partial(_name_it, held), mark_times, _mark_counted):
        at = 0
        while at < len(items):
            step(items, at)
            at += 1
    return items


def _past(items: list[Item], at: int, roles: tuple[str, ...], step: int = 1) -> int:
    """The place of the next item with none of these roles."""
    while 0 <= at < len(items) and items[at].role in roles:
        at += step
    return at


def _mention(items: list[Item], at: int) -> Mention | None:
    item = items[at] if 0 <= at < len(items) else None
    return item if isinstance(item, Mention) else None


def _mentions(items: list[Item]) -> list[Mention]:
    return [item for item in items if isinstance(item, Mention)]


def _name_owner(items: list[Item], at: int) -> None:
    """`rondache (mine)`."""
    roles = [item.role for item in items[at : at + 4]]
    if roles[:2] == ["mention", "("] and roles[3:] == [")"] and roles[2] in (*OBJECTS, "person"):
        items[at + 1 : at + 4] = [Word("for"), items[at + 2]]


def _name_a_card(items: list[Item], at: int) -> None:
    """`discards a combat card`."""
    end = _past(items, at + 1, ("the",))
    if items[at].role == "discards" and end < len(items) and items[end].typed.lower() in _ANY_CARD:
        items[at + 1 : end + 1] = [Mention("combat", UNNAMED, typed=items[end].typed)]


def _complete_figure(items: list[Item], at: int) -> None:
    """`I have 10 Magic, she has 6`, and `10 is my Agility`."""
    number = items[at]
    if not isinstance(number, Word) or number.role != "number" or not number.text[0].isdigit():
        return
    end = _past(items, at + 2, OWNERS)
    name = items[end] if role_at(items, at + 1) == "is" and end < len(items) else None
    if isinstance(name, Word) and name.role == "bare" and name.about in BONUSES:
        total = Mention("total", name.about, int(number.about), typed=f"{name.typed} is {number.typed}")
        items[at : end + 1] = [*items[at + 2 : end], total]
        return
    start = _past(items, at - 1, ("has", "is", "at", "with"), -1)
    names = {_total_of(item) for item in items[:at]} - {"", "hand"}
    is_owner = role_at(items, start) in (*SUBJECTS, *OWNERS, *OBJECTS, "person", "who") and start < at - 1
    is_owner = is_owner and role_at(items, start - 1) != "asks" and role_at(items, at + 1) in BREAKS
    if (is_owner or role_at(items, at + 1) == "in all") and len(names) == 1:
        items[at] = Mention("total", names.pop(), int(number.about), typed=number.typed)


def _total_of(item: Item) -> str:
    """The total that an item speaks of, if any."""
    if isinstance(item, Word):
        return item.about if item.role == "bare" and item.about in STATS else ""
    return item.name if item.kind == "total" else (item.name in BASIC_ACTIONS and item.needed_stat) or ""


def _mark_counted(items: list[Item], at: int) -> None:
    """`10 Magic including the staff`, `4 Magic not counting the staff`."""
    role = items[at].role
    if role not in ("counted", "uncounted"):
        return
    start = max((n for n in range(at) if items[n].role in (".", ";")), default=0)
    totals = [n for n in range(start, at) if (each := _mention(items, n)) and each.kind == "total"]
    if not totals:
        items[at] = Word("with")
        return
    if role == "uncounted":
        items[at] = Word("with")
        items.insert(totals[-1], Word("uncounted"))
        return
    for total in _mentions(items[start:at]):
        total.is_whole |= total.kind == "total" and total.name in BONUSES
    is_ahead = role_at(items, _past(items, at + 1, ("the", *OWNERS))) == "mention"
    start = at - (role_at(items, at - 1) == "number")
    items[start : at + 1] = [Word("with")] if is_ahead else []


def _settle_verb(items: list[Item], at: int) -> None:
    """A verb of several senses has the one that suits its card."""
    word, end = items[at], _past(items, at + 1, ("the", *OWNERS))
    card, previous = _mention(items, end), role_at(items, at - 1)
    if not isinstance(word, Word):
        return
    if word.role == "holding":
        word.role = "in hand" if card and card.is_action else "in"
    elif word.role == "gets" and role_at(items, at + 1) == "from":
        word.role = "takes"
    elif word.role == "takes" and card and card.kind == "equipment" and not card.may_attack:
        word.role = "has"
    elif word.role == "used" and (previous in (*SUBJECTS, "person", "who") or (card and card.is_action)):
        word.role = "uses"
    elif word.role == "next turn" and word.text.endswith("after") and card:
        word.role = "after"
    elif (
        word.role == "blocks"
        and word.text.endswith("with")
        and card
        and not (card.is_action or card.is_played)
    ):
        word.role = "in"  # `defending with padded`
    elif word.role == "after" and card and card.kind == "block" and role_at(items, at + 1) == "my":
        word.role = "if"  # `after my dodge I discard an agility stat`
    elif word.role == "after" and card and card.is_defensive and not (card.is_action or card.is_played):
        word.role = "against"  # `what is left after full plate`
    elif word.role == "after" and role_at(items, at + 1) in (*SUBJECTS, "person"):
        play = _mention(items, _past(items, at + 2, ("has", "plays", "deals", "uses", "the", *OWNERS)))
        word.role = "after" if play and play.lasts else "if"
    elif word.role == "same" and word.text.startswith("so ") and role_at(items, at + 2) not in BREAKS:
        word.role = "asks"  # `so does my fireball get through?`
    elif (
        word.role == "draws"
        and card
        and card.is_action
        and previous in SUBJECTS
        and not _has_drawing(items[:at])
    ):
        word.role = "has"
    elif word.role == "paid":
        paid = next((n for n in reversed(range(at)) if (each := _mention(items, n)) and each.is_action), None)
        del items[at]
        if paid is not None:
            start = _past(items, paid - 1, ("the", "plays", "uses", "using", "with", "discards", *OWNERS), -1)
            items[start + 1 : paid] = [Word("discards")]
    elif word.role == "minus":
        is_defence = card is not None and card.is_defensive
        is_defence = is_defence and all(
            item.role != "against" or item.typed == word.typed for item in items[:at]
        )
        word.role, word.error = "against", None if is_defence else partial(Refused, _MINUS)
    elif word.role == "blocks" and role_at(items, at + 1) in BREAKS and previous != "mention":
        is_named = any(each.kind == "block" for each in _mentions(items))
        word.role = "plays" if is_named else "blocks"
    elif word.role == "instead" and any(item.role in ("betrays", "but") for item in items[:at]):
        del items[at]
    elif word.role == "plays" and word.text == "played" and role_at(items, at + 1) in BREAKS:
        start = max((n for n in range(at) if items[n].role in BREAKS), default=0)
        if actions := [n for n in range(start, at) if (each := _mention(items, n)) and each.is_action]:
            items.insert(actions[-1], items.pop(at))  # `I have the Fireball played`


def _has_drawing(items: list[Item]) -> bool:
    return any(each.is_played or each.is_action for each in _mentions(items))


def _correct(items: list[Item], at: int) -> None:
    """`magic 9, no wait, 10` and `padded, I mean chain mail`."""
    word = items[at]
    if not isinstance(word, Word) or word.role != "correction":
        return
    start, end = _past(items, at - 1, (",", ".", "("), -1), _past(items, at + 1, (",", "the", "it", "is"))
    wrong, right = _mention(items, start), items[end] if end < len(items) else None
    if wrong and wrong.kind == "total" and isinstance(right, Word) and right.role == "number":
        items[start : end + 1] = [replace(wrong, amount=int(right.about))]
    elif wrong and isinstance(right, Mention) and wrong.sort == right.sort:
        items[start : end + 1] = [right]
    elif isinstance(right, Mention) and role_at(items, start) in ("unknown", *NAMES):
        items[_past(items, start, ("unknown", *NAMES), -1) + 1 : end] = []
    elif _mentions(items[:at]):
        word.error = partial(Refused, f'leave out "{word.typed}" and what it takes back')
    else:
        word.role = ","


def _deny(items: list[Item], at: int) -> None:
    """A denial becomes a mention of nothing, whose name is the card that is denied."""
    word = items[at]
    if not isinstance(word, Word) or word.role != "not":
        return
    end = _past(items, at + 1, _BEFORE_DENIED)
    verbs, denied = {each.role for each in items[at + 1 : end]}, role_at(items, end)
    card, previous = _mention(items, end), _mention(items, _past(items, at - 1, ("is", "deals"), -1))
    refusal = partial(Refused, f'leave out "{word.typed}" and what it denies')
    is_asking = word.text.replace("'", "") in _ASKING and role_at(items, at - 1) in (*BREAKS, "says")
    if denied == "stops" and not verbs:
        del items[at]  # What a card stops is for the rules to say.
    elif is_asking and verbs <= {"the", *OWNERS} and denied not in ("blocks", "attacks", "says"):
        if card and card.is_action and not verbs and role_at(items, end + 1) in BREAKS:
            items[at : end + 1] = [Mention("nothing", card.name, typed=card.typed)]
        else:
            word.role = "asks"  # `doesn't padded stop some of it?`
    elif card or denied in (
        "bare",
        "blocks",
        "attacks",
        "it",
        "enhances",
        "combo",
        "second action",
        "third action",
    ):
        if denied == "it" and not verbs.isdisjoint(_USING):
            card = _antecedent(items[:at])
        is_use = not verbs.isdisjoint(_USING) and card is not None and (card.is_played or card.is_added)
        name = card.name if card and not (is_use or "swaps" in verbs) else ""
        kind = items[end]
        if isinstance(kind, Word) and kind.about in ("armor", "shield") and word.text != "no other":
            name = "" if verbs - {"the", "in", "has"} or _is_one_phrase(items, end) else kind.about
        while role_at(items, end + 1) in ("or", "it") or _is_one_phrase(items, end):
            following = _past(items, end + 1, ("or", "the", "it", *OWNERS))
            is_denied = role_at(items, following) in ("mention", "bare", "blocks")
            end = following if is_denied and role_at(items, end + 1) != "it" else end + 1
        if (
            _is_open_list(items, at, end)
            or (denied == "enhances" and previous)
            or (denied == "it" and "has" in verbs)
        ):
            word.error = refusal
        else:
            end += role_at(items, end + 1) == "in_force"
            items[at : end + 1] = [Mention("nothing", name, typed=card.typed if card else word.typed)]
    elif "swaps" in verbs and denied in BREAKS:
        del items[at:end]
    elif previous and not verbs.isdisjoint(_USING) and previous.kind == "equipment":
        is_held = previous.is_played or previous.is_added  # `buckler, not activated`
        items[at:end] = [Mention("nothing", "" if is_held else previous.name, typed=previous.typed)]
    elif denied in ("in_force", "hidden", "hand") or (previous and "has" in verbs):
        word.error = refusal
    elif verbs & {"has", "in", "deals", *_USING} and denied in BREAKS and not previous:
        items[at:end] = [Mention("nothing", typed=word.typed)]
    else:
        word.error = refusal  # Unless it turns out to be table talk.


def _is_open_list(items: list[Item], denial: int, end: int) -> bool:
    """Whether a denial may reach past its first card: `without mage and staff`."""
    card, joint, following = _mention(items, end), role_at(items, end + 1), _mention(items, end + 2)
    is_alike = card is not None and following is not None and card.sort == following.sort
    if items[denial].typed.lower() == "without":
        return card is not None and (joint == "and" or (is_alike and joint in ("+", ",")))
    return is_alike and joint in ("and", "+")


def _is_one_phrase(items: list[Item], at: int) -> bool:
    """`defend bonuses`, `magic armor`, `block cards`."""
    return role_at(items, at) in ("bare", "combo") and role_at(items, at + 1) in ("bare", "blocks")


def _turn_passive(items: list[Item], at: int) -> None:
    """`I hit with fireball` and `I am hit with fireball` differ by one word, which turns the sides round."""
    item = items[at]
    start = _past(items, at - 1, ("is", "gets"), -1) + 1
    if start == at and at > 0 and items[at - 1].typed.lower().endswith("got"):
        start = at - 1
    following = role_at(items, at + 1)
    if isinstance(item, Word) and item.role in ("attacks", "hit by"):
        is_done = item.text.endswith(("ed", "hit", "struck", "shot"))
        previous = _mention(items, start - 1)
        has_no_subject = previous is not None and previous.sort != "weapon" and following == "with"
        is_passive = following == "from" or ((start < at or has_no_subject) and following not in OBJECTS)
        if previous and (previous.kind == "player" or previous.is_action) and following != "from":
            is_passive = is_passive and start < at and not previous.is_action
        if item.role == "hit by" or (is_done and is_passive):
            end = at + (following in ("from", "with") and item.role == "attacks")
            items[start : end + 1] = [Word("hit by", item.typed)]
    elif isinstance(item, Mention) and item.kind == "attack" and following not in OBJECTS:
        is_done = item.typed.lower().endswith("ed")
        if (is_done and (start < at or following == "from")) or (role_at(items, at - 1), following) == _GOT:
            items[start:at] = [Word("hit by")] if items[at - 1].role != "hit by" else items[start:at]


_GOT = ("gets", "from")


def _aim_late(items: list[Item], at: int) -> None:
    """`he throws Ann a fireball`."""
    roles = [item.role for item in items[at : at + 3]]
    attack = _mention(items, at + 3)
    is_given = (
        roles[0] in ("plays", "gives", "deals") and roles[2:] == ["the"] and roles[1] in (*OBJECTS, "person")
    )
    if is_given and attack and attack.kind == "attack" and role_at(items, at - 1) in (*SUBJECTS, "person"):
        items[at : at + 4] = [Word("plays"), attack, Word("at"), items[at + 1]]


def _pay_with(items: list[Item], at: int) -> None:
    """`he plays Dodge as a Full Block`."""
    card, end = _mention(items, at), _past(items, at + 2, ("the", *OWNERS))
    action = _mention(items, end) if items[at + 1 : at + 2] and items[at + 1].typed.lower() == "as" else None
    if card and card.card and card.is_action and action and action.card is None and action.costs_a_card:
        items[at : end + 1] = [action, Word("discards"), card]


def _choose(items: list[Item], at: int) -> None:
    """`Full Boost and picks defense`, `Half Block using his 12 Physical`."""
    action = _mention(items, at)
    basic = BASIC_ACTIONS.get(action.name) if action else None
    if action is None or basic is None:
        return
    end = _past(items, at + 1, (*_CHOOSING, *OBJECTS, "someone"))
    chosen = items[end] if end < len(items) else Word("")
    choice = chosen.about if isinstance(chosen, Word) and chosen.role == "bare" else ""
    if isinstance(chosen, Word) and chosen.text == "attack" and basic.kind == "boost":
        choice = "atk"
    between = {each.role for each in items[at + 1 : end]}
    is_means = between & {"with", "using", "at"} and between <= {"with", "using", "at", "the", *OWNERS}
    if isinstance(chosen, Mention) and chosen.kind == "total" and is_means and basic.form == "half":
        choice = chosen.name
    start = _past(items, at - 1, ("for", "with", "at", "the", *OWNERS), -1)
    earlier = items[start] if 0 <= start < at - 1 else None
    if not (choice or basic.choice) and isinstance(earlier, Word) and earlier.role in ("bare", "unclear"):
        # `chose physical for her full block`, `blocks physical with a full block`
        action.name = basic_name(basic.form, basic.kind, earlier.about or earlier.text.split()[-1])
        if action.name in BASIC_ACTIONS:
            del items[start:at]
            return
        action.name = basic_name(*basic)
    if not (choice or basic.choice) and (lone := _lone_stat(items, at)):
        action.name = basic_name(basic.form, basic.kind, lone) if basic.kind == "attack" else action.name
    name = basic_name(basic.form, basic.kind, choice)
    if choice and name in BASIC_ACTIONS and basic.choice in (None, choice):
        action.name = name
        if isinstance(chosen, Word):
            kept = [each for each in items[at + 1 : end] if each.role in (*OBJECTS, *PAST, "someone")]
            items[at + 1 : end + 1] = kept


def _lone_stat(items: list[Item], start: int) -> str:
    """The end of `half attack with a katana, physical`."""
    for at in range(
        start + 1, _past(items, start, ("mention", "with", "the", "and", ",", "(", "bare", *OWNERS))
    ):
        word = items[at]
        is_alone = role_at(items, at - 1) in BREAKS and role_at(items, at + 1) in BREAKS
        if isinstance(word, Word) and word.about in STATS and is_alone:
            return word.about
    return ""


def _drop_label(items: list[Item], at: int) -> None:
    """`class: samurai`, `my armor is padded`, `samurai as my class`, `padded: none`."""
    word, answer = items[at], _mention(items, at + 2)
    if isinstance(word, Mention) and role_at(items, at + 1) == ":" and answer and answer.typed == "none":
        items[at : at + 3] = [Mention("nothing", word.name, typed=word.typed)]
    if not isinstance(word, Word) or word.role != "bare":
        return
    end = _past(items, at + 1, (":", "is", "the", "("))
    start = _past(items, at - 1, ("with", "for", "(", "the", *OWNERS), -1)
    following, previous = _mention(items, end), _mention(items, start)
    is_label = False
    if following and end > at + 1 and items[at + 1].role != "(":
        is_label = following.kind in ("nothing", "equipment") or items[at + 1].role == ":"
        is_label = is_label or (word.about, following.kind) == ("stat", "total")
    if word.about == "defend" and end > at + 1 and following and following.name in STATS:
        _type_defences(items[end:])
        is_label = True
    if is_label or (following and word.about in (following.sort, following.kind)):
        if items[at + 1].role == "(" and role_at(items, end + 1) == ")":
            del items[end + 1]
        del items[at:end]
    elif previous and previous.card and word.about == previous.card.kind and items[at - 1].role != "the":
        del items[start + 1 : at + 1]


def _type_defences(items: list[Item]) -> None:
    """`his defences are 2 magic, 4 agility and 3 physical`."""
    named = set()
    for total in _mentions(items[: _past(items, 0, ("mention", ",", "and"))]):
        if total.name not in STATS or total.name in named:
            return
        named.add(total.name)
        total.name += "_defend"


def _drop_own_figure(items: list[Item], at: int) -> None:
    """`practiced strike (+2)` and `1 from my Gi` only say what the card gives."""
    word = items[at]
    if not isinstance(word, Word) or word.role != "number":
        return
    start = _past(
        items, at - 1, ("(", "for", "gives", "so", "who", "is", "it", ",", "deals", "has", *OBJECTS), -1
    )
    end = _past(items, at + 1, ("from", "for", "the", *OWNERS))
    source = _mention(items, end) if role_at(items, at + 1) in ("from", "for") else None
    is_told = (
        word.text[0] == "+"
        or int(word.about) < 0
        or any(item.role == "gives" for item in items[start + 1 : at])
    )
    previous = _mention(items, start)
    is_its = previous is not None and previous.typed.endswith(("'s", "\u2019s"))
    is_told = is_told and bool(previous and (previous.is_action or previous.only_defends or start < at - 1))
    is_told = is_told or is_its
    if source and abs(int(word.about)) in _figures(source):
        if source.kind == "attack" and source.card and source.lasts and int(word.about) != source.card.plus:
            source.place = "in_force"  # `the +3 from rock barrage`
        is_subtracted = int(word.about) < 0 or role_at(items, at - 1) == "against"
        items[at:end] = [Word("against" if is_subtracted else "and"), *items[at + 2 : end]]
    elif is_told and previous and abs(int(word.about)) in _figures(previous):
        del items[start + 1 : at + 1]


def _figures(mention: Mention) -> list[int]:
    card = mention.card
    if card is None:
        return []
    gains = [card.bonuses or {}, *(power.gain or power.enhance or {} for power in card.all_powers)]
    return [card.plus, *(mention.amount * each for gain in gains for each in gain.values())]


def _name_it(held: Sequence[Mention], items: list[Item], at: int) -> None:
    """`he has a buckler and activates it`, `I discard one`."""
    word = items[at]
    start = _past(items, at - 1, ("the", *OWNERS), -1)
    verb = role_at(items, start)
    is_one = word.role == "number" and word.typed.lower() == "one" and verb in _USING
    if isinstance(word, Word) and word.role == "bare" and verb in ("uses", "activates", "discards"):
        of_its_kind = {each.name: each for each in [*held, *_mentions(items[:at])] if each.sort == word.about}
        if len(of_its_kind) == 1:
            items[at] = replace(of_its_kind.popitem()[1], amount=1, is_definite=True, typed=word.typed)
    is_used = verb in _USING or (verb == "with" and role_at(items, start - 1) in ("blocks", "attacks"))
    if not (is_one or (word.role == "it" and is_used)) or role_at(items, at + 1) in ("is", "mention"):
        return
    end = _past(items, at + 1, ("it",))
    is_power = word.typed.lower().endswith(("ability", "power"))
    card = _antecedent([*held, *items[:at]], "activates" if is_power else verb)
    if is_power and card is None and isinstance(word, Word):
        word.error = partial(Refused, f'name the card whose "{word.typed}" is used')
    elif card:
        items[at:end] = [replace(card, amount=1, is_definite=True, choices=dict(card.choices))]


def _antecedent(items: list[Item], verb: str = "") -> Mention | None:
    """The latest card that can be used so."""
    for mention in reversed(_mentions(items)):
        is_power = mention.is_played or mention.is_added
        if is_power or (mention.is_action and verb not in ("activates", "with")):
            return mention
    return None
