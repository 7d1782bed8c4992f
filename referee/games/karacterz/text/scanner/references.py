"""Words that lean on others, spelt out: a denial, a correction, a passive, `it`, a choice made later."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from referee.core.text.errors import Refused
from referee.games.karacterz.schema.keywords import BASIC_ACTIONS, BONUSES, STATS, UNNAMED
from referee.games.karacterz.text.mentions import (
    ENHANCE,
    Item,
    Mention,
    Word,
    mention_at,
    mentions_in,
    past,
    role_at,
)
from referee.games.karacterz.text.roles import BREAKS, OBJECTS, OWNERS, SUBJECTS
from referee.games.karacterz.text.scanner.choices import choose, pay_with
from referee.games.karacterz.text.scanner.denials import USING, antecedent, correct, deny
from referee.games.karacterz.text.scanner.times import mark_times

_ANY_CARD = ("card", "combat card")
_MINUS = 'write what is taken away as a figure, as in "atk -2" or "vs defend 2"'


def spell_out(items: list[Item], held: Sequence[Mention] = ()) -> list[Item]:
    """In place. The items have no idle words. `held` is what options gave, which `it` may mean."""
    steps = (
        _name_owner,
        _name_a_card,
        _complete_figure,
        correct,
        _settle_verb,
        deny,
        _turn_passive,
        _aim_late,
        pay_with,
        choose,
    )
    with_held = (partial(_check_enhance, held), partial(_name_it, held))
    for step in (*steps, _drop_label, _drop_own_figure, *with_held, mark_times, _mark_counted):
        at = 0
        while at < len(items):
            step(items, at)
            at += 1
    return items


def _name_owner(items: list[Item], at: int) -> None:
    """`rondache (mine)`."""
    roles = [item.role for item in items[at : at + 4]]
    if roles[:2] == ["mention", "("] and roles[3:] == [")"] and roles[2] in (*OBJECTS, "person"):
        items[at + 1 : at + 4] = [Word("for"), items[at + 2]]


def _name_a_card(items: list[Item], at: int) -> None:
    """`discards a combat card`."""
    end = past(items, at + 1, ("the",))
    if items[at].role == "discards" and end < len(items) and items[end].typed.lower() in _ANY_CARD:
        items[at + 1 : end + 1] = [Mention("combat", UNNAMED, typed=items[end].typed)]


def _complete_figure(items: list[Item], at: int) -> None:
    """`I have 10 Magic, she has 6`, and `10 is my Agility`."""
    number = items[at]
    if not isinstance(number, Word) or number.role != "number" or not number.text[0].isdigit():
        return
    end = past(items, at + 2, OWNERS)
    name = items[end] if role_at(items, at + 1) == "is" and end < len(items) else None
    if isinstance(name, Word) and name.role == "bare" and name.about in BONUSES:
        total = Mention("total", name.about, int(number.about), typed=f"{name.typed} is {number.typed}")
        items[at : end + 1] = [*items[at + 2 : end], total]
        return
    start = past(items, at - 1, ("has", "is", "at", "with"), -1)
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
    totals = [n for n in range(start, at) if (each := mention_at(items, n)) and each.kind == "total"]
    if not totals:
        items[at] = Word("with")
        return
    if role == "uncounted":
        items[at] = Word("with")
        items.insert(totals[-1], Word("uncounted"))
        return
    for total in mentions_in(items[start:at]):
        total.is_whole |= total.kind == "total" and total.name in BONUSES
    is_ahead = role_at(items, past(items, at + 1, ("the", *OWNERS))) == "mention"
    start = at - (role_at(items, at - 1) == "number")
    items[start : at + 1] = [Word("with")] if is_ahead else []


def _settle_verb(items: list[Item], at: int) -> None:
    """A verb of several senses has the one that suits its card."""
    word, end = items[at], past(items, at + 1, ("the", *OWNERS))
    card, previous = mention_at(items, end), role_at(items, at - 1)
    if not isinstance(word, Word):
        return
    if word.role == "face down":
        beside = mention_at(items, past(items, at - 1, ("is", "("), -1)) or card
        items[at : at + 1] = [Word("hidden")] if beside and beside.kind == "equipment" else []
    elif word.role == "uses" and card and card.sort == "shield" and _lists_weapon(items, end):
        word.role = "has"  # `he uses a buckler and a sword`
    elif word.role == "holding":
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
        play = mention_at(items, past(items, at + 2, ("has", "plays", "deals", "uses", "the", *OWNERS)))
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
        paid = next(
            (n for n in reversed(range(at)) if (each := mention_at(items, n)) and each.is_action), None
        )
        del items[at]
        if paid is not None:
            start = past(items, paid - 1, ("the", "plays", "uses", "using", "with", "discards", *OWNERS), -1)
            items[start + 1 : paid] = [Word("discards")]
    elif word.role == "minus":
        is_defence = card is not None and card.is_defensive
        is_defence = is_defence and all(
            item.role != "against" or item.typed == word.typed for item in items[:at]
        )
        word.role, word.error = "against", None if is_defence else partial(Refused, _MINUS)
    elif word.role == "blocks" and role_at(items, at + 1) in BREAKS and previous != "mention":
        is_named = any(each.kind == "block" for each in mentions_in(items))
        word.role = "plays" if is_named else "blocks"
    elif word.role == "instead" and any(item.role in ("betrays", "but") for item in items[:at]):
        del items[at]
    elif word.role == "plays" and word.text == "played" and role_at(items, at + 1) in BREAKS:
        start = max((n for n in range(at) if items[n].role in BREAKS), default=0)
        if actions := [n for n in range(start, at) if (each := mention_at(items, n)) and each.is_action]:
            items.insert(actions[-1], items.pop(at))  # `I have the Fireball played`


def _lists_weapon(items: list[Item], at: int) -> bool:
    following = mention_at(items, past(items, at + 1, ("and", "the", *OWNERS)))
    return following is not None and following.sort == "weapon"


def _has_drawing(items: list[Item]) -> bool:
    return any(each.is_played or each.is_action for each in mentions_in(items))


def _turn_passive(items: list[Item], at: int) -> None:
    """`I hit with fireball` and `I am hit with fireball` differ by one word, which turns the sides round."""
    item = items[at]
    start = past(items, at - 1, ("is", "gets"), -1) + 1
    if start == at and at > 0 and items[at - 1].typed.lower().endswith("got"):
        start = at - 1
    following = role_at(items, at + 1)
    if isinstance(item, Word) and item.role in ("attacks", "hit by"):
        is_done = item.text.endswith(("ed", "hit", "struck", "shot"))
        previous = mention_at(items, start - 1)
        has_no_subject = previous is not None and previous.sort != "weapon" and following == "with"
        has_no_subject = has_no_subject and not _awaits_verb(items, at)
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
    elif isinstance(item, Mention) and item.kind == "block" and _is_suffered(items, start, at):
        items[start:at] = [Word("blocked by")]


def _is_suffered(items: list[Item], start: int, at: int) -> bool:
    """`it gets dodged` and `fireball, dodged by Bo`, but not `he's dodged`."""
    if not any(word.endswith("ed") for word in items[at].typed.lower().split()):
        return False
    if start < at:
        return bool(items[start].typed) or role_at(items, start - 1) == "it"
    attack = mention_at(items, past(items, at - 1, (",",), -1))
    return attack is not None and attack.kind == "attack" and role_at(items, at + 1) in ("from", *BREAKS)


_GOT = ("gets", "from")


def _awaits_verb(items: list[Item], at: int) -> bool:
    """`how hard does a champion hit`."""
    start = past(items, at - 1, ("mention", "the", "with", "and", ",", *OWNERS), -1)
    return start > 0 and items[start].role == "asks" and items[start - 1].typed.lower() == "how"


def _aim_late(items: list[Item], at: int) -> None:
    """`he throws Ann a fireball`."""
    roles = [item.role for item in items[at : at + 3]]
    attack = mention_at(items, at + 3)
    is_given = (
        roles[0] in ("plays", "gives", "deals") and roles[2:] == ["the"] and roles[1] in (*OBJECTS, "person")
    )
    if is_given and attack and attack.kind == "attack" and role_at(items, at - 1) in (*SUBJECTS, "person"):
        items[at : at + 4] = [Word("plays"), attack, Word("at"), items[at + 1]]


def _drop_label(items: list[Item], at: int) -> None:
    """`class: samurai`, `my armor is padded`, `samurai as my class`, `padded: none`."""
    word, answer = items[at], mention_at(items, at + 2)
    if isinstance(word, Mention) and role_at(items, at + 1) == ":" and answer and answer.typed == "none":
        items[at : at + 3] = [Mention("nothing", word.name, typed=word.typed)]
    if not isinstance(word, Word) or word.role != "bare":
        return
    end = past(items, at + 1, (":", "is", "the", "("))
    start = past(items, at - 1, ("with", "for", "(", "the", *OWNERS), -1)
    following, previous = mention_at(items, end), mention_at(items, start)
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
    for total in mentions_in(items[: past(items, 0, ("mention", ",", "and"))]):
        if total.name not in STATS or total.name in named:
            return
        named.add(total.name)
        total.name += "_defend"


def _drop_own_figure(items: list[Item], at: int) -> None:
    """`practiced strike (+2)` and `1 from my Gi` only say what the card gives."""
    word = items[at]
    if not isinstance(word, Word) or word.role != "number":
        return
    start = past(
        items, at - 1, ("(", "for", "gives", "so", "who", "is", "it", ",", "deals", "has", *OBJECTS), -1
    )
    end = past(items, at + 1, ("from", "for", "the", *OWNERS))
    source = mention_at(items, end) if role_at(items, at + 1) in ("from", "for") else None
    is_told = (
        word.text[0] == "+"
        or int(word.about) < 0
        or any(item.role == "gives" for item in items[start + 1 : at])
    )
    previous = mention_at(items, start)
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


def _check_enhance(held: Sequence[Mention], items: list[Item], at: int) -> None:
    """The figure of `fireball (enhance 1)` must be one that a named card gives."""
    word = items[at]
    if not isinstance(word, Word) or word.role != "enhances" or not word.about:
        return
    given = {
        f"{named}{count * amount}"
        for each in [*held, *mentions_in(items)]
        for power in (each.card.all_powers if each.card else ())
        for stat, amount in (power.enhance or {}).items()
        for named in ("", f"{stat} ")
        for count in (1, each.amount)
    }
    if word.about not in given:
        word.error = partial(Refused, f'no card here gives "{word.typed}". {ENHANCE}')


def _name_it(held: Sequence[Mention], items: list[Item], at: int) -> None:
    """`he has a buckler and activates it`, `I discard one`."""
    word = items[at]
    start = past(items, at - 1, ("the", *OWNERS), -1)
    verb = role_at(items, start)
    is_one = word.role == "number" and word.typed.lower() == "one" and verb in USING
    if isinstance(word, Word) and word.role == "bare" and verb in ("uses", "activates", "discards"):
        of_its_kind = {
            each.name: each for each in [*held, *mentions_in(items[:at])] if each.sort == word.about
        }
        if len(of_its_kind) == 1:
            items[at] = replace(of_its_kind.popitem()[1], amount=1, is_definite=True, typed=word.typed)
    is_used = verb in USING or (verb == "with" and role_at(items, start - 1) in ("blocks", "attacks"))
    if not (is_one or (word.role == "it" and is_used)) or role_at(items, at + 1) in ("is", "mention"):
        return
    end = past(items, at + 1, ("it",))
    is_power = word.typed.lower().endswith(("ability", "power"))
    card = antecedent([*held, *items[:at]], "activates" if is_power else verb)
    if is_power and card is None and isinstance(word, Word):
        word.error = partial(Refused, f'name the card whose "{word.typed}" is used')
    elif card:
        items[at:end] = [replace(card, amount=1, is_definite=True, choices=dict(card.choices))]
