"""Mentions of cards and totals, as one of a board's `players`."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from referee.core.names import listed
from referee.core.schema.common import copy_data
from referee.core.text.errors import Ambiguous, Refused
from referee.core.text.words import Data
from referee.games.karacterz.schema.cards import Card, Carries
from referee.games.karacterz.schema.keywords import BONUSES, STATS
from referee.games.karacterz.text.mentions import Mention

_ONE_SPOT = ("class", "mastery", "armor")


def player_data(mentions: Sequence[Mention]) -> Data:
    """Totals add up. A boost is in force, and other combat cards need a place."""
    player: Data = {}
    carrier: tuple[Card, Data] | None = None
    load: list[Mention] = []
    for mention in mentions:
        if mention.follows(",", ";") or mention.place:
            carrier = None
        if mention.kind == "total":
            _add_total(player, replace(mention, amount=_beyond_cards(mention, mentions)))
        elif carrier and _attaches(carrier[0], load, mention):
            load.append(mention)
            carrier[1].setdefault("attached", []).append(_copies(mention))
        elif mention.kind != "nothing":
            place = mention.place or _usual_place(mention)
            if not isinstance(player.setdefault(place, []), list):
                raise Refused(f'give the {place} as a number or by its cards, not both: "{mention.typed}"')
            if place == "equipped" and mention.card and mention.card.carries and mention.amount == 1:
                carrier, load = (mention.card, mention.data()), []
                player[place].append(carrier[1])
            else:
                player[place].append(_copies(mention))
    return player


def may_carry(carrier: Mention, mention: Mention) -> bool:
    return carrier.card is not None and any(_is_for(room, mention) for room in carrier.card.carries or ())


def unsaid_attachments(mentions: Sequence[Mention]) -> Iterator[tuple[Mention, Mention]]:
    """Each card with room, and the card that needs it: a second for one spot, or one with requirements."""
    held = {each: each.card for each in mentions if each.card and not (each.is_action or each.place)}
    carriers = [each for each, card in held.items() if card.carries and each.amount == 1 and not each.choices]
    loose = Counter({each: each.amount for each in held})
    for carrier, load in pairwise(held):
        if carrier in carriers and not load.follows(",", ";") and _attaches(held[carrier], [], load):
            carriers.remove(carrier)
            del loose[load]
    masteries = sum(count for each, count in loose.items() if each.sort == "mastery")
    idle = [each for each in carriers if each.sort == "class" and masteries < 2]  # An empty Champion.
    # Only with a Core are requirements checked.
    has_core = any("core" in (each.sort, (each.definition or {}).get("kind")) for each in mentions)
    for carrier, room in ((each, room) for each in carriers for room in held[each].carries or ()):
        rivals = [each for each in +loose if each.sort in _ONE_SPOT and _is_for(room, each)]
        is_crowded = sum(loose[each] for each in rivals) > 1 and not room.takes_spot
        fits = [each for each in rivals if not held[each].carries or each in idle]
        needy = [each for each in fits if held[each].needs and (room.skips_needs or room.skips_stats)]
        if (fits and is_crowded) or (needy and has_core):
            load = (needy or fits)[-1]
            loose[load] -= 1
            yield carrier, load


def check_chosen(mentions: Sequence[Mention], text: str) -> None:
    """A card that gives a stat or else carries one may do either, where it is listed with such a card."""
    held = [each for each in mentions if each.card and not each.place and each.amount == 1]
    for carrier, following in pairwise([*held, Mention("end")]):
        if not (carrier.card and carrier.card.chosen_bonus) or carrier.choices:
            continue
        if not following.follows(",", ";") and _attaches(carrier.card, [], following):
            continue
        for load in held:
            if may_carry(carrier, load) and not load.follows("+", "with", ":", "("):
                raise _stat_or_load(carrier, load, text)


def _stat_or_load(carrier: Mention, load: Mention, text: str) -> Ambiguous:
    """Each answer rewrites the text from the one card to the other."""
    text = text if carrier.typed in text and load.typed in text else f"{carrier.typed}, {load.typed}"
    places = [(text.index(each.typed), len(each.typed)) for each in (carrier, load)]
    typed = text[min(places)[0] : sum(max(places))]
    attached = typed.replace(load.typed, "", 1).replace(carrier.typed, f"{carrier.name} + {load.name}", 1)
    stats = [typed.replace(carrier.typed, f"{carrier.name} ({stat})", 1) for stat in STATS]
    error = Ambiguous(
        typed, [*stats, re.sub(r"(?i)^(?:[ ,&]|and\b)+|(?:[ ,&]|\band)+$|, *(?=,)", "", attached)]
    )
    error.labels = [*STATS, f"{load.name} attached"]
    error.message = (
        f"{carrier.name} needs a choice of {listed(STATS, 'or')}, or else carries {load.name}. "
        f'Write, for example: "{carrier.name}: {STATS[0]}", or "{carrier.name} + {load.name}"'
    )
    return error


def _copies(mention: Mention) -> Data | str:
    data: Data | str = copy_data(mention.data(), mention.amount)
    return data


def _usual_place(mention: Mention) -> str:
    if mention.kind == "equipment":
        return "equipped"
    if mention.kind == "boost":
        return "in_force"
    last_turn = f', or "{mention.typed} last turn" if it is still at work' if mention.lasts else ""
    raise Refused(f'{mention.name} is not equipment. Play it, or write "hand {mention.typed}"{last_turn}')


def _beyond_cards(total: Mention, mentions: Sequence[Mention]) -> int:
    """What a total adds to the cards, if it is the whole figure and so includes theirs."""
    cards = [each for each in mentions if each.kind == "equipment" and each.place in ("", "activated")]
    given = sum(each.strength(total.name) for each in cards)
    if not total.is_whole:
        return total.amount
    raising = [each for each in mentions if each.place in ("", "in_force") and _may_raise(each, total)]
    if raising or given > total.amount:
        raise Refused(
            f'it is not clear how much of "{total.typed}" comes from the cards. Give the total or the cards, '
            f'or write "+{total.amount} {total.name.replace("_", " ")}" to add it to them'
        )
    return total.amount - given


def _may_raise(card: Mention, total: Mention) -> bool:
    """Whether a power may have gone into a total, besides the cards' own bonuses."""
    if card.card is None:
        least = {"atk": 3, "defend": 2}.get(total.name, 1)
        return card.kind == "boost" and card.attack_type == total.name and total.amount >= least
    is_named = card.choices.get("choose") == total.name
    return any(
        total.amount >= (power.gain or {}).get(total.name, power.gain_chosen if is_named else 0) > 0
        for power in card.card.all_powers
        if card.is_action or not {*power.when} - {"automatic", "always"}
    )


def _add_total(player: Data, total: Mention) -> None:
    if total.name in BONUSES:
        bonuses = player.setdefault("bonuses", {})
        bonuses[total.name] = bonuses.get(total.name, 0) + total.amount
    elif total.name == "acted":
        player["acted"] = True
    elif total.name == "round":
        raise Refused(f'"{total.typed}" is not part of a fighter')
    elif total.name in player:
        raise Refused(f'the {total.name} is given twice: "{total.typed}"')
    else:
        player[total.name] = total.amount if total.amount or total.name == "damage" else []


def _attaches(carrier: Card, load: Sequence[Mention], mention: Mention) -> bool:
    """A plus attaches whatever is of the right kind. Other words attach only while there is room."""
    for room in carrier.carries or ():
        if _is_for(room, mention):
            taken = sum(each.amount for each in load if _is_for(room, each))
            says_so = mention.follows("with", ":", "(", "using") or (load and mention.follows("and"))
            if mention.follows("+") or (says_so and taken + mention.amount <= room.count):
                return True
    return False


def _is_for(room: Carries, mention: Mention) -> bool:
    card, kinds = mention.card, room.kind or ()
    return card is not None and (not kinds or card.kind in kinds or (card.is_combat and "combat" in kinds))
