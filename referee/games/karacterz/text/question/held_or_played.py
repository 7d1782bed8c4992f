"""Whether a card that a sentence mentions is held, played, or added to a play."""

from dataclasses import replace
from typing import NamedTuple

from referee.core.text.errors import Refused
from referee.games.karacterz.schema.powers import Power
from referee.games.karacterz.text.mentions import Mention
from referee.games.karacterz.text.question.sides import Said, Side
from referee.games.karacterz.text.roles import SUBJECTS

_HOLDING = ("with", "using", "has")
_LISTING = {",", "and", "+", "with", "("}
_PLAYING = ("plays", "activates", "then", "blocks")


class _Context(NamedTuple):
    previous: Mention | None
    """The mention just before, if it is about the same fighter."""
    lists_plays: bool
    """Whether the words so far are a plain list of plays."""
    is_reply: bool
    """Whether it is the first thing said of the one who is attacked."""


def give_out(
    sides: tuple[Side, Side], owned: list[tuple[Mention, int]], said: Said, lists_plays: bool
) -> None:
    """Gives each mention to its side, as something held or played."""
    for at, (mention, index) in enumerate(owned):
        side = sides[index]
        if (mention.kind, mention.name) == ("total", "round"):
            said.rounds.append(mention.amount)
            continue
        is_turned = mention.follows(*SUBJECTS, "against", "into") or at == 0 or owned[at - 1][1] != index
        previous = None if is_turned else owned[at - 1][0]
        lists_plays = lists_plays and index == 0 and not (at and is_turned)
        last_play = side.plays.mentions[-1] if side.plays.data else None
        _take(side, mention, _Context(previous, lists_plays, is_reply=index == 1 and previous is None))
        is_played = bool(side.plays.data) and side.plays.mentions[-1] is mention and len(side.plays.data) > 1
        is_own_power = mention.kind == "equipment" and mention.is_owned
        if is_played and previous is not last_play and not (mention.follows("then") or is_own_power):
            side.stray_plays.append(mention)
        if side.fighter and side.fighter[-1] is mention and mention.follows(*_HOLDING):
            lists_plays = False
        if at == 0 and index == 0 and _is_topic(mention, [each for each, _ in owned[1:]]):
            side.undecided.append(mention)


def _is_topic(first: Mention, later: list[Mention]) -> bool:
    """In `combatant with physical 7`, the Combatant is what is played."""
    is_alone = not later or (
        later[0].follows(*_HOLDING, "attacks") and (first.may_attack or later[-1].is_action)
    )
    is_person = first.card is not None and first.card.kind == "class"
    is_alone = is_alone and not (is_person and any(each.kind == "attack" for each in later))
    return is_alone and first.is_played and not first.follows("has", ":")


def _take(side: Side, mention: Mention, context: _Context) -> None:
    previous = context.previous
    if side.repeats(mention, previous):
        return
    if previous and previous.is_played and not side.plays.data and _is_named_for(previous, mention, side):
        side.play(previous)
    is_result = mention.before[-1:] in (["deals"], ["takes"], ["for"])
    if mention.name == "damage" and mention.kind == "total" and is_result:
        raise Refused(f'leave out "{mention.typed}": the damage is what is worked out')
    is_at_work = mention.place == "in_force" and not mention.when
    if is_at_work and mention.kind in ("attack", "block") and not mention.lasts:
        raise Refused(f'write "{mention.typed} last turn", or say who plays it now')
    if mention.follows("swaps"):
        side.trade(mention)
    elif side.swap and mention.follows("for") and mention.kind == "equipment":
        mention.place = "hidden"
        if not any(each.name == mention.name and each.place == "hidden" for each in side.fighter):
            side.describe(mention)
    elif mention.kind == "word":
        side.strikes_first |= not (previous and previous.place and previous.is_added and not mention.before)
    elif _is_the_hidden_item(side, mention):
        if previous or side.plays.data:
            raise Refused(f"{mention.name} is hidden already. Make it the first play, or use --swap")
        side.play(replace(mention, place=""))
        side.plays.data[-1]["hidden"] = True
    elif mention.place or mention.kind in ("total", "nothing") or side.carries(mention):
        side.describe(mention)
    elif not side.plays.complete(mention):
        (_take_action if mention.is_action else _take_equipment)(side, mention, context)


def _is_the_hidden_item(side: Side, mention: Mention) -> bool:
    """The play `hidden dagger`, where the fighter was given with one."""
    is_had = any(each.name == mention.name and each.place == "hidden" for each in side.fighter)
    return side.is_given and is_had and mention.place == "hidden" and mention.is_played


def _is_named_for(card: Mention, mention: Mention, side: Side) -> bool:
    """`enforcer discarding dodge`, `duelist: fireball`. After a list of cards, a colon only ends the list."""
    if mention.before == [":"]:
        return mention.is_action and len(side.fighter) == 1 and card.has_power(_names_a_card)
    return mention.is_action and mention.before in (["discards"], ["draws"])


def _names_a_card(power: Power) -> bool:
    finds = power.search or power.draw_and_play or power.draw or power.recycle or power.take_back
    return bool(finds) or power.cost == "combat card"


def _take_action(side: Side, mention: Mention, context: _Context) -> None:
    if mention.follows("discards") and side.payment is None:
        side.payment = mention
        return
    if mention.follows("discards", "draws"):
        raise Refused(f'no play before "{mention.typed}" draws or costs a card')
    is_beside = mention.follows("+", *_HOLDING)
    if side.continues_list(mention) and context.previous is side.fighter[-1]:
        side.describe(mention)
    elif mention.kind != "boost":
        is_combo = mention.follows("+") and not any(map(_helps_later, [mention, *side.plays.mentions]))
        if side.plays.attacks and is_beside and not is_combo:
            raise Refused(
                f'say when {mention.name} is played: "then {mention.typed}" for a combo, '
                f'or "{mention.typed} last turn"'
            )
        side.play(mention)
    elif mention.follows(*_PLAYING) or ((context.lists_plays or context.is_reply) and not is_beside):
        side.play(mention)
    else:
        side.describe(mention)
        if not mention.follows(*_HOLDING):
            side.undecided.append(mention)


def _take_equipment(side: Side, mention: Mention, context: _Context) -> None:
    is_known = side.has(mention.name)
    after_play = bool(side.plays.data) and context.previous is side.plays.mentions[-1]
    is_listed = context.lists_plays and not mention.follows(*_HOLDING) and (mention.is_played or is_known)
    is_used = mention.follows(*_PLAYING) or (mention.follows("uses") and (is_known or bool(side.plays.data)))
    is_alone = not (mention.is_added or mention.is_played)
    if (side.plays.data or not (is_alone or context.lists_plays)) and _is_added(side, mention, after_play):
        side.add_power(mention)
    elif is_alone and mention.follows("activates") and mention.has_power(bool) and not side.is_given:
        side.used.append(mention)  # A power that fires by itself, as the Samurai's does.
    elif is_listed or mention.follows("activates", "discards") or (mention.is_played and is_used):
        first = context.previous
        is_twice = first and first.name == mention.name and not first.before and mention.follows("then")
        if first and is_twice and not side.plays.data:  # `dagger then dagger`
            side.play(replace(first))
        side.play(mention)
    elif not is_known or _is_another_copy(side, mention, context.previous):
        side.describe(mention)
        if mention.is_played and mention.follows("uses"):
            side.undecided.append(mention)


def _is_another_copy(side: Side, mention: Mention, previous: Mention | None) -> bool:
    """`a sword and a sword` are two. `Does my sword count? I have a sword` has one."""
    earlier = [each for each in side.fighter if each.name == mention.name and each.kind == "equipment"]
    is_near = not side.is_given and earlier[-1].sentence == mention.sentence
    is_listed = previous is not None and not previous.is_action and {*mention.before} <= _LISTING
    is_hidden = all(each.place == "hidden" for each in earlier) and mention.follows("has")
    if mention.is_another or (not mention.is_definite and (is_hidden or (is_near and is_listed))):
        return True
    held = sum(each.amount for each in earlier)
    if held == 1 and mention.amount > 1 and (mention.sort != "stat" or not is_near):
        earlier[0].amount = mention.amount  # `Does a sword help? I have two swords`
    elif mention.amount > held or (mention.sort == "stat" and not mention.is_definite):
        raise Refused(f'{mention.name} is given twice. Say once how many, as in "2x {mention.name.lower()}"')
    return False


def _is_added(side: Side, mention: Mention, after_play: bool) -> bool:
    """Whether the words add a card's power to the attack, and do not just say that it is equipped."""
    assert mention.card is not None
    is_known = side.has(mention.name)
    if (
        side.is_given
        and is_known
        and (mention.before == ["+"] or (mention.is_added and mention.follows("with")))
    ):
        return True
    if not mention.is_added:
        return False
    if mention.follows("using"):
        is_spent = mention.amount == 1 and mention.has_power(lambda power: power.cost == "this card")
        return is_known or (is_spent and side.can_attack)
    if after_play and mention.before == ["+"]:
        return side.is_given or mention.card.kind != "weapon"
    return mention.follows("uses", "discards", "activates") and not (
        mention.card.kind == "weapon" and mention.follows("uses") and not is_known
    )


def _helps_later(mention: Mention) -> bool:
    """So that `rock barrage + fireball` need be no combo."""
    return mention.has_power(lambda power: power.gain and power.lasts in ("round", "next turn"))
