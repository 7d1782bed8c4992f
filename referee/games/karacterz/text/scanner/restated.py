"""A total that only says what cards give, and so must not count twice: `2 defend from padded`."""

from collections.abc import Sequence
from itertools import pairwise

from referee.core.text.errors import Refused
from referee.games.karacterz.schema.keywords import BASIC_ACTIONS, BONUSES, STATS
from referee.games.karacterz.text.mentions import Mention

LEAST_WHOLE = 7
"""A stat this high is all that a fighter has. A lower one may be what unnamed cards add."""
_LISTING = {"and", "+", "with"}
_GIVING = {",", "(", "who", "so", "gives", "it", "has", "with", "for", "me", "them", "and"}
_IN_ORDER_TO = {"for", "to", "it", "plays", "deals", "and", "(", ":", "so", "has", "takes"}
_BY_MEANS_OF = {"from", "discards", "activates", "(", ",", "with"}
_WHICH_IS = {",", "who", "it", "has"}
_SOURCES = ({"from"}, {"because"}, {"("}, {"(", "from"})
_OWNERS = {"my", "their"}


def drop_restated(mentions: list[Mention]) -> None:
    """Where the figure is the cards' own, the cards stay. Where it differs, neither can be trusted."""
    _mark_whole(mentions)
    restated = []
    for at, (first, second) in enumerate(pairwise(mentions)):
        roles = {*second.before} - _OWNERS
        if _is_its_attack(first, second) or _is_its_description(first, second):
            restated.append(second)
            second.kind = "nothing"
        elif _is_its_attack(second, first, is_reversed=True):
            second.before, second.is_owned = [*first.before, "activates"], first.is_owned
            restated.append(first)
        elif (
            first.kind == "total"
            and second.card
            and not (first.is_whole and second.kind == "equipment")
            and roles - _WHICH_IS in _SOURCES
        ):
            if _restates(first, _cards_after(mentions[at + 1 :]), is_said=roles != {"("}):
                second.before = first.before
                restated.append(first)
        elif second.kind == "total" and _may_be_own_plus(second, first):
            raise counted_twice(second, first)
        elif first.card and second.kind == "total":
            is_said = second.follows("so", "gives", "it") and roles <= _GIVING
            is_beside = roles in ({"("}, {"for"}, {":"}, {"who", "has"}) and not second.follows(*_OWNERS)
            if (is_said or is_beside) and _restates(second, _cards_before(mentions[: at + 1]), is_said):
                restated.append(second)
            elif not second.before and second.amount == _given(second, [first]) and "+" not in second.typed:
                raise counted_twice(second, first)
    mentions[:] = [mention for mention in mentions if not any(mention is each for each in restated)]


def check_counted_once(fighter: list[Mention], plays: list[Mention], is_listed: bool) -> list[str]:
    """Refuses a total that is just what a card gives, unless a word adds the two.

    `is_listed`: an option gave the fighter, whose commas add. The remarks then say that they did.
    """
    remarks = []
    for previous, total, following in zip([None, *fighter], fighter, [*fighter[1:], None], strict=False):
        if total.kind != "total" or total.name not in BONUSES or total.is_whole:
            continue
        cards = [each for each in fighter + plays if each.kind != "total" and each.place != "hidden"]
        card = next((each for each in cards if total.amount in _own_figures(each, total)), None)
        if _is_added(total, following) and not (card and card.kind == "block"):
            continue
        beside = [total] if previous and previous.card else []
        beside += [following] if following and following.card else []
        is_joined = any(each.before == ["with"] or not each.before for each in beside)
        if card and (is_joined or not is_listed):
            raise counted_twice(total, card)
        given = sum(each.strength(total.name) for each in fighter if each.kind == "equipment")
        is_doubtful = total.name in STATS and 0 < given <= total.amount and not total.is_change
        if is_listed and is_doubtful and any(each.before == ["with"] for each in beside):
            figure = f"{total.amount} {total.name}"
            raise Refused(f'write "{figure} in total", or "+{figure}" if it comes on top of the cards')
        if is_listed and (card or is_doubtful):
            remarks.append(f'"{total.typed}" is added to what the cards give')
    return remarks


def _is_added(total: Mention, following: Mention | None) -> bool:
    words = total.typed.lower().split()
    is_worded = not {"+", "plus", "more", "extra", "additional", "base"}.isdisjoint(words)
    is_joined = total.before[-1:] in (["and"], ["+"]) or (following and following.before in (["and"], ["+"]))
    return is_worded or bool(is_joined) or total.is_another or total.follows("uncounted")


def _own_figures(card: Mention, total: Mention) -> list[int]:
    """What a card or an action may give to that total."""
    if card.card is None:
        is_half_block = card.name.startswith("Half") and card.kind == "block" and total.name == "defend"
        is_boost = card.kind == "boost" and card.attack_type == total.name
        is_boost = is_boost and (total.name not in STATS or total.is_change)
        is_its = is_boost or (is_half_block and total.follows("for", "so", "gives", "("))
        return [total.amount] if is_its and total.amount >= {"atk": 3, "defend": 2}.get(total.name, 1) else []
    is_at_work = card.kind != "attack" or card.place == "in_force"
    return [figure for figure in [_given(total, [card], is_at_work)] if figure and card.sort != "stat"]


def _mark_whole(mentions: list[Mention]) -> None:
    """`my magic is 12` and `12 Physical and 8 Agility in total` count the cards already."""
    is_summed = False
    for total, following in reversed([*pairwise(mentions)]):
        is_listed = following.kind == "total" and {*following.before} <= {"and", ","}
        is_summed = following.before[:1] == ["in all"] or (is_summed and is_listed and total.name in STATS)
        words = total.typed.lower().split()
        is_stated = total.follows("in all") or any(word in words for word in ("is", "total", "totals"))
        if total.kind == "total" and total.name in BONUSES:
            total.is_whole |= (is_summed or is_stated) and not total.follows("uncounted", "+", "gives")


def _is_its_attack(card: Mention, action: Mention, is_reversed: bool = False) -> bool:
    """`discard a Physical Stat for its half attack`, `a full attack by discarding my dagger`."""
    basic = BASIC_ACTIONS.get(action.name) if action.kind == "attack" else None
    attacks = [power.attack for power in card.card.all_powers if power.attack] if card.card else []
    if basic is None or not attacks or card.kind != "equipment" or attacks[0].form != basic.form:
        return False
    if attacks[0].type and basic.choice not in (None, attacks[0].type):
        return False
    is_used = card.follows("discards", "uses", "activates", "then", "plays")
    if is_reversed:
        is_said = card.follows("discards", "activates", "from") and {*card.before} <= _BY_MEANS_OF
        is_said = is_said or (card.before in (["with"], ["using"]) and action.follows("then"))
    else:
        is_said = is_used and {*action.before} <= _IN_ORDER_TO
    if is_said and basic.choice and not attacks[0].type:
        card.choices["choose"] = basic.choice
    return is_said


def _is_its_description(card: Mention, following: Mention) -> bool:
    """`practiced strike (physical +2)`, `practiced strike, a physical attack +2`."""
    if card.card is None or card.kind != "attack" or not {*following.before} <= {*_WHICH_IS, "("}:
        return False
    figures = (card.card.type, card.card.plus)
    if following.definition and not following.card:
        return figures == (following.attack_type, following.definition.get("plus"))
    return (
        following.before == ["("] and "+" in following.typed and figures == (following.name, following.amount)
    )


def _may_be_own_plus(total: Mention, action: Mention) -> bool:
    """`practiced strike (+2 attack)`, `fireball +1 magic` and `full defend boost for +2 defend`."""
    is_enhance = action.has_power(lambda power: (power.enhance or {}).get(total.name) == total.amount)
    if is_enhance and action.is_action and total.is_change and total.before in ([], ["("]):
        return True
    if action.kind == "boost" and action.card is None:
        is_beside = total.before in (["("], ["for"], [":"]) or total.follows("so", "gives")
        return is_beside and total.name == action.attack_type
    is_beside = (
        total.before in (["("], ["has"])
        or total.follows("it", "gives", "who")
        or (total.before in ([], [","]) and "attack" in total.typed.lower())
    )
    return is_beside and action.card is not None and (total.name, total.amount) == ("atk", action.card.plus)


def _cards_after(mentions: Sequence[Mention]) -> list[Mention]:
    cards = [mentions[0]]
    for mention in mentions[1:]:
        if mention.kind != "equipment" or not _LISTING.issuperset(mention.before):
            break
        cards.append(mention)
    return cards


def _cards_before(mentions: Sequence[Mention]) -> list[Mention]:
    cards = [mentions[-1]]
    for mention in reversed(mentions[:-1]):
        if mention.kind != "equipment" or not _LISTING.issuperset(cards[-1].before):
            break
        cards.append(mention)
    return cards


def _restates(total: Mention, cards: Sequence[Mention], is_said: bool) -> bool:
    """`cards` has the nearest first. `is_said`: the words say that the total comes from them."""
    nearest = cards[0]
    if total.amount and total.amount in (_given(total, [nearest]), _given(total, cards)):
        return True
    if total.name in STATS and total.amount >= LEAST_WHOLE and not (is_said or total.is_change):
        total.is_whole = True  # `a samurai (10 physical)`
    elif _given(total, [nearest]) or (is_said and nearest.kind == "equipment"):
        raise counted_twice(total, nearest)
    return False


def _given(total: Mention, cards: Sequence[Mention], is_at_work: bool = False) -> int:
    return sum(
        each.amount * gain.get(total.name, 0)
        for each in cards
        if each.card and (each.kind != "attack" or is_at_work or each.when or each.follows("from", "because"))
        for gain in (each.card.bonuses or {}, *(power.gain or {} for power in each.card.all_powers))
    )


def counted_twice(total: Mention, card: Mention) -> Refused:
    return Refused(
        f'{card.name} has its own bonus, so "{total.typed}" would count twice. '
        'Leave out one of them or, to add them up, write "plus" between them'
    )
