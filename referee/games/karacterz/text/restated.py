"""A total that only says what cards give, and so must not count twice: `2 defend from padded`."""

from collections.abc import Sequence
from itertools import pairwise

from referee.core.text.errors import Refused
from referee.games.karacterz.text.mentions import Mention

_LISTING = {"and", "+", "with"}
_OWNERS = {"my", "their"}


def drop_restated(mentions: list[Mention]) -> None:
    """Where the figure is the cards' own, the cards stay. Where it differs, neither can be trusted."""
    restated = []
    for at, (first, second) in enumerate(pairwise(mentions)):
        roles = {*second.before} - _OWNERS
        if first.kind == "total" and second.card and roles in ({"from"}, {"because"}, {"("}):
            if _restates(first, _cards_after(mentions[at + 1 :]), is_said=roles != {"("}):
                second.before = first.before
                restated.append(first)
        elif second.kind == "total" and _may_be_own_plus(second, first):
            raise counted_twice(second, first)
        elif first.card and second.kind == "total":
            is_said = second.follows("so", "gives") and roles <= {",", "(", "who", "so", "gives"}
            is_beside = roles in ({"("}, {"for"}, {":"}, {"who", "has"}) and not second.follows(*_OWNERS)
            if (is_said or is_beside) and _restates(second, _cards_before(mentions[: at + 1]), is_said):
                restated.append(second)
            elif not second.before and second.amount == _given(second, [first]) and "+" not in second.typed:
                raise counted_twice(second, first)
    mentions[:] = [mention for mention in mentions if not any(mention is each for each in restated)]


def _may_be_own_plus(total: Mention, action: Mention) -> bool:
    """`practiced strike (+2 attack)` and `full defend boost for +2 defend`."""
    if action.kind == "boost" and action.card is None:
        is_beside = total.before in (["("], ["for"], [":"]) or total.follows("so", "gives")
        return is_beside and total.name == action.attack_type
    is_beside = total.before == ["("] or (not total.before and "attack" in total.typed.lower())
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
    if _given(total, [nearest]) or (is_said and nearest.kind == "equipment"):
        raise counted_twice(total, nearest)
    return False


def _given(total: Mention, cards: Sequence[Mention]) -> int:
    return sum(
        each.amount * gain.get(total.name, 0)
        for each in cards
        if each.card and (each.kind != "attack" or each.follows("from", "because"))
        for gain in (each.card.bonuses or {}, *(power.gain or {} for power in each.card.all_powers))
    )


def counted_twice(total: Mention, card: Mention) -> Refused:
    return Refused(
        f'{card.name} has its own bonus, so "{total.typed}" would count twice. '
        'Leave out one of them or, to add them up, join them with "and"'
    )
