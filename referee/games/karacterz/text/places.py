"""Where the cards of a line lie, by the small words around them."""

from referee.games.karacterz.text.mentions import Mention
from referee.games.karacterz.text.vocabulary import PLACES


def place_cards(mentions: list[Mention]) -> None:
    """`hidden wand` and `wand (hidden)`: a place goes to the card that it touches."""
    _mark_earlier_turn(mentions)
    for previous, mention in zip([None, *mentions], mentions, strict=False):
        if previous and previous.is_played and not previous.place:
            _mark_activated(previous, mention)
        if mention.follows("blocked by"):
            at = mention.before.index("blocked by")
            mention.before[at : at + 1] = ["against", "activates"] if mention.is_played else ["against"]
        if previous and previous.is_added and mention.follows("enhances"):
            mention.before.remove("enhances")
            previous.before.append("uses")
        if mention.follows("after") and (mention.card or mention.is_action) and not mention.place:
            mention.before.remove("after")
            mention.place = "in_force"
        for place in [role for role in mention.before if role in PLACES]:
            at = mention.before.index(place)
            touched = []
            if previous and not previous.place and {*mention.before[:at]} <= {"(", "has"}:
                touched.append(previous)
            if not {*mention.before[at + 1 :]} & {",", ";", "and", "against", "asks"}:
                # `sword hidden wand` hides the wand, but `enhancement spell up fireball` is about the spell.
                touched.insert(len(touched) if place == "in_force" else 0, mention)
            cards = [each for each in touched if each.card or each.is_action]
            if cards:
                card = next((each for each in cards if _belongs(each, place)), cards[0])
                card.place = place
                # The `is` of `enhancement spell is active` says nothing of the next card.
                del mention.before[0 if card is previous else at : at + 1]


def _mark_earlier_turn(mentions: list[Mention]) -> None:
    """`enhancement spell then fireball next turn` is about the second turn."""
    later = next((each for each in mentions if each.follows("next turn")), None)
    actions = [each for each in mentions if each.is_action and not each.is_defensive]
    if later is None or len(actions) != 2 or not actions[0].lasts:
        return
    first, second = actions
    at, start, end = (next(n for n, each in enumerate(mentions) if each is m) for m in (later, first, second))
    # In `rock barrage next turn, fireball now`, the Rock Barrage is yet to come.
    if at > end or (at > start and later.before[0] != "next turn"):
        first.place = "in_force"
        later.before.remove("next turn")
        for mention in mentions[start + 1 : end + 1]:
            mention.before = ["," if role == "then" else role for role in mention.before]


def _mark_activated(card: Mention, following: Mention) -> None:
    """`buckler (activated)`, `buckler blocks`, `a buckler if they activate it`."""
    roles = following.before
    if card.typed.lower() == f"{card.name.lower()}s" and card.before[-1:] in (["I"], ["they"]):
        card.before.append("activates")  # `he bucklers`
    if roles[:1] in (["blocks"], ["stops"]) and following.kind == "attack":
        card.place = "activated"  # `does a buckler stop practiced strike`
        return
    for at, role in enumerate(roles):
        later = roles[at + 1 :]
        has_no_object = following.kind == "end" or later[:1] in ([","], ["and"], ["against"])
        has_no_object = has_no_object or (
            later[:1] == ["with"] and not (following.is_played or following.is_action)
        )
        is_after = role in ("activates", "blocks") and {*roles[:at]} <= {"(", "has"} and has_no_object
        if is_after or (role in ("activates", "uses") and later[:1] == ["it"]):
            card.place = "activated"
            del roles[at]
            return


def _belongs(mention: Mention, place: str) -> bool:
    if place in ("hidden", "used"):
        return mention.kind == "equipment"
    return mention.lasts if place == "in_force" else mention.is_action
