"""The words that a hurried sentence leaves out, put back before it is read."""

from itertools import pairwise, takewhile

from referee.games.karacterz.schema.terms import STATS
from referee.games.karacterz.text.actions import plain_attack
from referee.games.karacterz.text.mentions import Mention
from referee.games.karacterz.text.sides import Side


def supply_implied(mentions: list[Mention], sides: tuple[Side, Side]) -> None:
    attacker, target = sides
    for mention in mentions:
        if mention.before[:3] in (["I", "target", "they"], ["I", "target", "them"]):
            mention.before[1] = "attacks"
    if not attacker.plays.data:
        _supply_attack_type(mentions, attacker)
    if not target.is_given:
        _mark_subtracted_defence(mentions)
        _mark_late_owner(mentions)
        _mark_bare_target(mentions)


def _supply_attack_type(mentions: list[Mention], attacker: Side) -> None:
    """`physical 9, +3 attack`: with one stat and no other attack, that is a Physical attack."""
    said = [*attacker.fighter, *mentions]
    stats = {stat for stat in STATS for each in said if each.gives(stat)}
    pluses = [n for n, each in enumerate(mentions) if each.name == "atk" and _is_a_plus(each.typed.lower())]
    if len(stats) == len(pluses) == 1 and not any(each.may_attack for each in said):
        total = mentions[pluses[0]]
        attack = mentions[pluses[0]] = plain_attack(stats.pop(), total.amount)
        attack.before, attack.typed = total.before, total.typed


def _is_a_plus(typed: str) -> bool:
    return "+" in typed and "attack" in typed and "bonus" not in typed


def _mark_subtracted_defence(mentions: list[Mention]) -> None:
    """`9 magic minus 2 defend` is the sum as a player would do it, and the Defend is the target's."""
    if any(mention.follows("against", "into", "they", "their", "target") for mention in mentions):
        return
    for mention in mentions[1:]:
        if mention.only_defends and mention.typed.lower().startswith("minus") and not mention.before:
            mention.amount, mention.before = -mention.amount, ["against"]


def _mark_late_owner(mentions: list[Mention]) -> None:
    """`padded target` and `2 defend on him` name the owner last."""
    for mention, following in pairwise(mentions):
        roles = (
            following.before[: following.before.index(",")] if following.follows(",") else following.before
        )
        is_last = following.kind == "end" or following.follows(",")
        is_late = roles in (["target"], ["at", "target"], ["at", "them"], ["for", "them"])
        if is_last and is_late and mention.only_defends and mention.before in ([","], ["and"]):
            mention.before.append(roles[-1])


def _mark_bare_target(mentions: list[Mention]) -> None:
    """Supply the `against` of `mage fireballs samurai` and of `fireball magic 9 padded`."""
    attack = next((n for n, mention in enumerate(mentions) if mention.kind == "attack"), None)
    if attack is None:
        return
    play, rest = mentions[attack], mentions[attack + 1 : -1]
    is_aimed = any(mention.follows("against", "into") for mention in rest)
    is_object = bool(rest) and rest[0].kind == "equipment" and rest[0].is_defensive and not rest[0].before
    is_verb = play.amount == 1 and play.typed.lower().endswith("s") and not play.name.endswith("s")
    is_verb = is_verb and bool(play.card and attack and rest) and not (rest[0].before or rest[0].is_action)
    if is_verb or (is_object and not is_aimed):
        rest[0].before.append("against")
    elif all(set(mention.before) <= {",", "has", "asks", "deals"} for mention in mentions[attack + 1 :]):
        armor = [*takewhile(lambda mention: mention.is_defensive, reversed(rest))]
        if armor and not any(mention.kind == "block" for mention in armor):
            armor[-1].before.append("against")
