"""Where the cards of a line lie, by the small words around them."""

from referee.core.text.errors import Refused
from referee.games.karacterz.text.mentions import Mention
from referee.games.karacterz.text.roles import PLACES

_OTHER_WORDS = {"up": "in_force", "in hand": "hand", "spent": "used"}


def place_cards(mentions: list[Mention]) -> None:
    """`hidden wand` and `wand (hidden)`: a place goes to the card that it touches."""
    _mark_earlier_turn(mentions)
    for mention in mentions:
        if mention.when:
            mention.place = "in_force"
            mention.before = [role for role in mention.before if role not in ("used", "spent", "after")]
    for previous, mention in zip([None, *mentions], mentions, strict=False):
        if previous and previous.is_played and not previous.place:
            _mark_activated(previous, mention)
        if mention.follows("blocked by"):
            at = mention.before.index("blocked by")
            mention.before[at : at + 1] = ["against", "activates"] if mention.is_played else ["against"]
        if mention.follows("enhances"):
            _mark_enhancing(previous, mention, mentions)
        if mention.follows("after") and mention.follows("discards") and mention.kind == "equipment":
            raise Refused(
                'give the fighter as before the discard, and add it to the play: "fireball + magic stat"'
            )
        if mention.follows("after") and (mention.card or mention.is_action) and not mention.place:
            mention.before.remove("after")
            mention.place = "in_force"
        for role in [role for role in mention.before if role in (*PLACES, *_OTHER_WORDS)]:
            at, place = mention.before.index(role), _OTHER_WORDS.get(role, role)
            touched = []
            if previous and not previous.place and {*mention.before[:at]} <= {"(", "has", "who", "it", "at"}:
                touched.append(previous)
            later = mention.before[at + 1 :]
            if not {*later} & {",", ";", "and", "against", "asks"}:
                # `sword hidden wand` hides the wand, but `enhancement spell up fireball` is about the spell.
                touched.insert(len(touched) if place == "in_force" else 0, mention)
            cards = [each for each in touched if each.card or each.is_action]
            if role == "in_force" and not cards and mention.kind == "total" and mention.follows("gives"):
                del mention.before[at]  # `a boost in play that gives +3 atk`
                continue
            if role == "up":  # `enhancement spell is up`, but not `he comes up with fireball`
                cards = [
                    each for each in cards if each is previous and (each.kind == "boost" or each.is_played)
                ]
                cards = cards or [
                    each
                    for each in touched
                    if each is previous
                    and each.lasts
                    and each.kind == "attack"
                    and mention.before[0] == "has"
                ]
            if cards:
                card = next((each for each in cards if _belongs(each, place)), cards[0])
                is_wielded = role == "in hand" and card.card is not None and bool(card.card.hands)
                card.place = card.place if card.when or is_wielded else place
                card.is_part_of_hand = role == "in hand" and not mention.follows(":")
                # The `is` of `enhancement spell is active` says nothing of the next card.
                del mention.before[0 if card is previous else at : at + 1]
            elif role == "up" or (place == "in_force" and previous and previous.place == place):
                del mention.before[at]  # `last turn, and it is still active`


def _mark_earlier_turn(mentions: list[Mention]) -> None:
    """`enhancement spell then fireball next turn` is about the second turn."""
    later = next((at for at, each in enumerate(mentions) if each.follows("next turn")), None)
    actions = [at for at, each in enumerate(mentions) if each.is_action and not each.is_defensive]
    if later is None or len(actions) < 2:
        return
    roles = mentions[later].before
    is_after_its_play = roles[0] == "next turn" and later - 1 in actions
    second = max((at for at in actions if at < later), default=0) if is_after_its_play else None
    second = next((at for at in actions if at >= later), actions[-1]) if second is None else second
    earlier = [mentions[at] for at in actions if at < second]
    # In `rock barrage next turn, fireball now`, the Rock Barrage is yet to come.
    if earlier and all(each.lasts for each in earlier):
        roles.remove("next turn")
        for each in earlier:
            each.place = "in_force"
        for mention in mentions[actions[0] + 1 : second + 1]:
            mention.before = ["," if role == "then" else role for role in mention.before]


def _mark_enhancing(previous: Mention | None, mention: Mention, mentions: list[Mention]) -> None:
    """`a magic stat to enhance` uses that card. Fireball's own Enhance needs no word."""
    givers = [each for each in mentions if each.has_power(lambda power: power.enhance)]
    added = [each for each in givers if each.is_added]
    is_ahead = mention.before[-1] in ("with", "from", "using", "discards") and mention.is_added
    if used := mention if is_ahead else previous if previous and previous.is_added else None:
        used.before += [] if used.follows("discards", "uses") else ["uses"]
    elif not givers or (added and not any(each.follows("discards", "uses", "+") for each in added)):
        return
    at = mention.before.index("enhances")
    start = at
    while start and mention.before[start - 1] in ("for", "to", "with", "it", "+"):
        start -= 1
    del mention.before[start : at + 1]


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
