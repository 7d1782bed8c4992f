"""What goes with a Half or Full action, wherever it stands: its type, and the card that pays for it."""

from referee.games.karacterz.schema.keywords import BASIC_ACTIONS, STATS, basic_name
from referee.games.karacterz.text.mentions import Item, Mention, Word, item_at, mention_at, past, role_at
from referee.games.karacterz.text.roles import BREAKS, OBJECTS, OWNERS, PAST, SUBJECTS

_CHOOSING = (
    *("the", "and", "plays", "with", "using", "at", "for", "to", "in", "against", "is", "it", "uses"),
    *(",", ":", "(", *OWNERS, *SUBJECTS, *PAST),
)


def pay_with(items: list[Item], at: int) -> None:
    """`he plays Dodge as a Full Block`."""
    card, end = mention_at(items, at), past(items, at + 2, ("the", *OWNERS))
    action = (
        mention_at(items, end) if items[at + 1 : at + 2] and items[at + 1].typed.lower() == "as" else None
    )
    if card and card.card and card.is_action and action and action.card is None and action.costs_a_card:
        items[at : end + 1] = [action, Word("discards"), card]


def choose(items: list[Item], at: int) -> None:
    """`Full Boost and picks defense`, `Half Block using his 12 Physical`."""
    action = mention_at(items, at)
    basic = BASIC_ACTIONS.get(action.name) if action else None
    if action is None or basic is None:
        return
    end = past(items, at + 1, (*_CHOOSING, *OBJECTS, "someone"))
    chosen = item_at(items, end)
    choice = chosen.about if isinstance(chosen, Word) and chosen.role == "bare" else ""
    if isinstance(chosen, Word) and chosen.text == "attack" and basic.kind == "boost":
        choice = "atk"
    between = {each.role for each in items[at + 1 : end]}
    is_means = between & {"with", "using", "at"} and between <= {"with", "using", "at", "the", *OWNERS}
    if isinstance(chosen, Mention) and chosen.kind == "total" and is_means and basic.form == "half":
        choice = chosen.name
    start = past(items, at - 1, ("for", "with", "at", "the", *OWNERS), -1)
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
        start + 1, past(items, start, ("mention", "with", "the", "and", ",", "(", "bare", *OWNERS))
    ):
        word = items[at]
        is_alone = role_at(items, at - 1) in BREAKS and role_at(items, at + 1) in BREAKS
        if isinstance(word, Word) and word.about in STATS and is_alone:
            return word.about
    return ""
