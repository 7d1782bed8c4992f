"""What goes without saying about a fighter and the plays, filled in once the whole question has been read."""

from dataclasses import replace
from itertools import pairwise

from referee.core.text.errors import Refused
from referee.games.karacterz.schema.keywords import BASIC_ACTIONS, LABELS, STATS, UNNAMED, basic_name
from referee.games.karacterz.text.fighters import check_chosen, unsaid_attachments
from referee.games.karacterz.text.mentions import Mention
from referee.games.karacterz.text.plays import Plays
from referee.games.karacterz.text.question import stand_ins
from referee.games.karacterz.text.question.sides import Side
from referee.games.karacterz.text.scanner.restated import LEAST_WHOLE, check_counted_once

_FIRST_STRIKE = "first strike"


def settle(side: Side, text: str = "") -> None:
    """`text` is the fighter as typed, where an answer can be put into it."""
    side.decide()
    _repeat_attack(side)
    _pay(side)
    for mention in side.waiting:
        side.plays.add_power(mention, to_first=True)
        side.used.append(mention)
    _apply_denials(side)
    _equip_what_is_used(side)
    _choose_only_stat(side)
    if side.strikes_first:
        _add_first_strike(side)
    _count_cards_in_stats(side)
    side.remarks += check_counted_once(side.fighter, side.plays.mentions, not side.is_in_sentence)
    _complete_hand(side)
    _mark_acted(side)
    if side.place_in_combo > 1 and side.plays.data:
        _add_earlier_actions(side)
    if side.is_in_sentence:
        side.fighter += stand_ins.to_judge(side.fighter, is_question=not side.plays.data)
    _attach_what_must_be(side)
    check_chosen(side.fighter, text)


def _repeat_attack(side: Side) -> None:
    """An attack of the last turn that repeats is this turn's play."""
    for mention in side.fighter:
        is_only_play = [each.name for each in side.plays.mentions] in ([], [mention.name])
        if is_only_play and mention.place == "in_force" and mention.has_power(lambda power: power.repeats):
            side.fighter.remove(mention)
            side.plays = side.plays if side.plays.data else Plays([mention], [mention.data()])


def _pay(side: Side) -> None:
    """`discards Fireball to block with his Warder`, `pitch Dodge to a Full Attack`."""
    if side.payment is None:
        return
    takers = [each for each in side.fighter if each.is_played and each.costs_a_card]
    if not side.plays.data and len(takers) == 1:
        side.plays.play(takers[0])
    for mention, play in zip(side.plays.mentions, side.plays.data, strict=True):
        if mention.costs_a_card and "discard" not in play:
            play["discard"] = side.payment.name
            return
    raise Refused(f'no play draws or costs a card, so leave out "{side.payment.typed}"')


def _apply_denials(side: Side) -> None:
    """`he has Dodge but does not play it`."""
    for denial in [each for each in side.fighter if each.kind == "nothing" and each.name]:
        said = [each for each in side.fighter + side.plays.mentions if denial.name in (each.name, each.sort)]
        for mention in [each for each in said if each.kind != "nothing" and each.place in ("", "in_force")]:
            if not (mention.is_action and mention.follows("has", "with") and not mention.place):
                raise Refused(f'"{mention.typed}" is both given and denied. Ask one question at a time')
            side.fighter = [each for each in side.fighter if each is not mention]
            kept = [n for n, each in enumerate(side.plays.mentions) if each is not mention]
            side.plays = Plays([side.plays.mentions[n] for n in kept], [side.plays.data[n] for n in kept])


def _equip_what_is_used(side: Side) -> None:
    spent = [each for each in side.fighter if each.kind == "equipment" and each.place in ("used", "in_force")]
    for name, mention in {each.name: each for each in spent + side.used}.items():
        if not side.has(name) and (mention in spent or not side.is_given):
            uses = sum(each.amount for each in side.used if each.name == name)
            is_spent = mention.has_power(lambda power: power.cost == "this card")
            side.fighter.append(Mention("equipment", name, max(uses, 1) if is_spent else 1, mention.card))


def _attach_what_must_be(side: Side) -> None:
    """A list need not say that a card is attached, where it could not be equipped otherwise."""
    for carrier, load in unsaid_attachments(side.fighter):
        load.amount -= 1
        side.fighter = [each for each in side.fighter if each is not load or load.amount]
        side.fighter.insert(side.fighter.index(carrier) + 1, replace(load, amount=1, before=["+"]))
        side.remarks.append(f"{load.name} is taken as attached to {carrier.name}")


def _choose_only_stat(side: Side) -> None:
    """`full attack with magic 9` is a Full Magic Attack."""
    stats = [stat for stat in STATS if side.gives(stat)]
    for mention, play in zip(side.plays.mentions, side.plays.data, strict=True):
        if len(stats) == 1 and play["card"] in ("Full Attack", "Half Attack", "Half Block"):
            mention.name = play["card"] = basic_name(*BASIC_ACTIONS[play["card"]]._replace(choice=stats[0]))


def _add_first_strike(side: Side) -> None:
    for mention in side.fighter:
        if mention.card and _FIRST_STRIKE in (mention.card.options or ()):
            mention.choices["choose"] = _FIRST_STRIKE
            return
    said = side.fighter + side.plays.mentions
    givers = {each.name: each for each in said if each.has_power(lambda power: power.first_strike)}
    is_spent = any(each.name in givers and each.place not in ("", "in_force") for each in said)
    if len(givers) > 1 or is_spent or not side.plays.attacks:
        raise Refused('name the card that gives First Strike, as in "fireball + elemental mastery"')
    if not givers:
        side.fighter.append(stand_ins.first_strike())
    for giver in givers.values():
        if giver.is_added and not any(each.name == giver.name for each in side.used):
            side.add_power(giver, to_first=True)


def _count_cards_in_stats(side: Side) -> None:
    """In a sentence, `a Mage with 9 Magic` has 9 in all, and `a staff and 2 Magic` has 9 too."""
    stats = [each for each in side.fighter if each.kind == "total" and each.name in STATS]
    are_whole = any(each.amount >= LEAST_WHOLE and not each.is_change for each in stats)
    for total in side.fighter:
        given = sum(each.strength(total.name) for each in side.fighter if each.kind == "equipment")
        if total.name in STATS and given and side.is_in_sentence and not (total.is_change or total.is_whole):
            is_doubtful = (total.amount < LEAST_WHOLE and not are_whole) or _is_listed_with_card(side, total)
            if given <= total.amount and is_doubtful:
                figure = f"{total.amount} {total.name}"
                raise Refused(f'write "{figure} in total", or "+{figure}" if it comes on top of the cards')
            total.is_whole = total.amount >= (given if are_whole else LEAST_WHOLE)
        if total.is_whole and given:
            side.remarks.append(f"{LABELS[total.name]} {total.amount} includes {given} from cards")


def _is_listed_with_card(side: Side, total: Mention) -> bool:
    """`9 magic and a wand` may be 9 or 13."""
    for first, second in pairwise(side.fighter):
        card = first if second is total else second
        if total in (first, second) and second.before == ["and"] and card.strength(total.name):
            return all(each.name != card.name for each in side.used)
    return False


def _complete_hand(side: Side) -> None:
    """`with Dodge still in hand` does not list the whole hand."""
    held = [each for each in side.fighter if each.place == "hand"]
    if not held or not all(each.is_part_of_hand for each in held):
        return
    for mention, play in zip(side.plays.mentions, side.plays.data, strict=True):
        needed = play.get("discard", UNNAMED) if mention.costs_a_card else mention.name
        is_card = mention.costs_a_card or (mention.is_action and mention.name not in BASIC_ACTIONS)
        if is_card and all(each.name != needed for each in held):
            side.fighter.append(Mention("combat", needed, place="hand"))


def _mark_acted(side: Side) -> None:
    if side.has_acted and any(each.waits_for_action for each in side.fighter):
        side.fighter.append(Mention("total", "acted"))


def _add_earlier_actions(side: Side) -> None:
    attack, play = side.plays.mentions[0], side.plays.data[0]
    earlier = [stand_ins.earlier_action() for _ in range(side.place_in_combo - 1)]
    if attack.name in BASIC_ACTIONS and attack.attack_type:
        side.fighter.append(stand_ins.follow_up(attack))
        play["card"] = side.fighter[-1].name
    side.plays = Plays([*earlier, attack], [*(each.data() for each in earlier), play])
