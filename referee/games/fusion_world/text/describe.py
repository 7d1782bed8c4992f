"""A card in words, made from its data."""

from collections.abc import Sequence

from referee.core.names import listed, plural
from referee.games.fusion_world.schema.cards import FusionCard, Side
from referee.games.fusion_world.schema.conditions import Condition, Event
from referee.games.fusion_world.schema.effects import Effect
from referee.games.fusion_world.schema.filters import Amount, Filter
from referee.games.fusion_world.schema.skills import Skill
from referee.games.fusion_world.schema.terms import (
    DURATIONS,
    PLACES,
    TALLIES,
    TIMINGS,
    change_text,
    keyword_name,
)

_NOUNS = {"leader": "Leader", "battle": "Battle Card", "extra": "Extra", "list": "List"}
_OWNERS = {"you": "your", "opponent": "the opponent's", "any": "either player's"}
_SUBJECTS = {
    "this": "this card",
    "leader": "your Leader",
    "opposing-leader": "the opponent's Leader",
    "chosen": "that card",
    "fighter": "your battling card",
    "you": "this card's player",
}
_VERBS = {
    "ko": "is KO'd",
    "rest": "switches to Rest Mode",
    "ready": "switches to Active Mode",
    "reveal": "is revealed",
}
_CAUSES = {
    "skill": "by a skill",
    "your-skill": "by your skill",
    "opponents-skill": "by the opponent's skill",
    "this-skill": "by this card's skill",
    "battle": "in battle",
    "opponent": "by the opponent's skill or attack",
}


def describe(card: FusionCard) -> list[str]:
    if card.kind == "list":
        lists = {"Banned": card.banned, "Limited to one": card.limited, "No limit": card.unlimited}
        head = "List for the deck check" + (f", as of {card.date}" if card.date else "")
        return [head, *(f"{label}: {', '.join(numbers)}" for label, numbers in lists.items() if numbers)]
    figures = _given(
        f"{(card.color or '').title()} {_NOUNS[card.kind]}".strip(),
        card.cost is not None and f"cost {card.cost}" + (f" ({card.specified})" if card.specified else ""),
        card.power is not None and f"power {card.power}",
        card.combo is not None and f"combo {card.combo}",
        "/".join(card.traits),
        card.also_named and f"also named {listed(card.also_named)}",
    )
    lines = [", ".join(figures), *_side(card)]
    if back := card.awakened:
        figures = _given(
            back.name and f"named {back.name}",
            f"power {'not known' if back.power is None else back.power}",
            back.traits is not None and ("/".join(back.traits) or "no special traits"),
        )
        lines += [f"Awakened: {line}" for line in (", ".join(figures), *_side(back))]
    elif card.kind == "leader":
        lines.append("Awakened: not known")
    return lines


def _given(*parts: object) -> list[str]:
    """Those of the parts that came to any words."""
    return [part for part in parts if isinstance(part, str) and part]


def _side(side: Side) -> list[str]:
    return [f"[{keyword_name(keyword)}]" for keyword in side.keywords] + [*map(skill_text, side.skills)]


def skill_text(skill: Skill) -> str:
    turn = skill.turn != "any" and f"{_OWNERS[skill.turn]} turn"
    tags = ", ".join(_given(_event(skill), turn, skill.once and "once a turn"))
    if skill.unread:
        return f"[{tags}] Unread: {skill.unread}"
    price = _given(skill.energy and f"{skill.energy} energy {skill.specified}".strip())
    price += map(_effect, skill.pay)
    stays = "leaving" in skill.when and "it stays in the Battle Area instead of leaving"
    effects = _given(stays, *map(_effect, skill.do), "awaken" in skill.when and "flip")
    text = _if(skill.conditions) + "; then ".join(effects)
    return f"[{tags}] " + (f"cost: {listed(price)}. Effect: {text}" if price else text)


def _event(event: Event) -> str:
    parts = _given(
        "/".join(TIMINGS[when] for when in event.when),
        event.of and f"of {_cards(event.of)}",
        event.areas and f"from {_places(event.areas)}",
        event.to and f"to {_places(event.to)}",
        event.by and _CAUSES[event.by],
        event.by_card and f"caused by a card that is {_card(event.by_card)}",
    )
    return ", ".join(parts)


def _places(places: Sequence[str]) -> str:
    return listed((PLACES[place] for place in places), "or")


def _if(conditions: list[Condition]) -> str:
    return f"if {listed(map(_condition, conditions))}, " if conditions else ""


def _between(least: int | None, most: int | None) -> str:
    if least is None:
        return f"{most} or less" if most else "0"
    return f"{least} or more" if most is None else str(least) if least == most else f"{least} to {most}"


def _condition(test: Condition) -> str:
    if test.alternatives:
        return f"either {listed(map(_condition, test.alternatives), 'or')}"
    if test.count:
        return f"{_OWNERS[test.whose]} {TALLIES[test.count]} is {_between(*test.bounds)}"
    if test.cards:
        return f"the count of {_cards(test.cards)} is {_between(*test.bounds)}"
    if test.happened:
        return f"this turn's count of ({_event(test.happened)}) is {_between(*test.bounds)}"
    subjects = {
        "this card": test.this,
        "your Leader": test.leader,
        "that card": test.chosen,
        "its foe": test.foe,
    }
    return next(f"{subject} is {_card(wanted)}" for subject, wanted in subjects.items() if wanted)


def _amount(amount: Amount) -> str:
    if amount.cards:
        text = f"the count of {_cards(amount.cards)}"
    else:
        text = f"your {TALLIES[amount.count]}" if amount.count else f"the chosen card's {amount.chosen}"
    return f"{text} {amount.plus:+}" if amount.plus else text


def _qualities(wanted: Filter) -> list[str]:
    original = "original " if wanted.original else ""
    ranges = {
        f"{original}cost": (wanted.min_cost, wanted.max_cost),
        f"{original}power": (wanted.min_power, wanted.max_power),
        "combo power": (wanted.min_combo, wanted.max_combo),
    }
    return _given(
        wanted.name and f"named {listed(wanted.name, 'or')}",
        wanted.trait and f"of the trait {listed(wanted.trait, 'or')}",
        wanted.all_traits and f"of the traits {listed(wanted.all_traits)}",
        wanted.only_trait and f"only of the trait {wanted.only_trait}",
        wanted.trait_has and f"with {listed(wanted.trait_has, 'or')} in a trait",
        wanted.shares_trait and "with a trait of the chosen card",
        wanted.not_name and f"not named {wanted.not_name}",
        wanted.name_has and f"with {wanted.name_has} in the name",
        wanted.color,
        wanted.keyword and f"with {keyword_name(wanted.keyword)}",
        *(f"{figure} {_between(*ends)}" for figure, ends in ranges.items() if ends != (None, None)),
        wanted.cost_is and f"{original}cost equal to {_amount(wanted.cost_is)}",
        wanted.cost_at_most and f"{original}cost at most {_amount(wanted.cost_at_most)}",
        wanted.rested is not None and f"in {'Rest' if wanted.rested else 'Active'} Mode",
        wanted.battling and "in a battle",
        wanted.foe and f"against a card that is {_card(wanted.foe)}",
        wanted.awakened and "awakened",
        wanted.skill_less and "with no skill",
        wanted.other and "not this one",
        wanted.excluded and f"not ({_card(wanted.excluded)})",
        wanted.different and f"one of each {wanted.different}",
        wanted.total_cost is not None and f"total cost {wanted.total_cost} or less",
        wanted.total_power is not None and f"total power {wanted.total_power} or less",
    )


def _card(wanted: Filter) -> str:
    """What one card must be."""
    return " or ".join(
        ", ".join(_given(listed(map(_NOUNS.__getitem__, each.kind), "or"), *_qualities(each))) or "any card"
        for each in wanted.branches
    )


def _cards(wanted: Filter) -> str:
    return " or ".join(map(_cards_in_one_area, wanted.branches))


def _cards_in_one_area(wanted: Filter) -> str:
    kinds = wanted.kind or (["battle"] if wanted.area == "battle" else [])
    nouns = [_NOUNS[kind] + ("" if kind == "leader" else "s") for kind in kinds]
    text = listed(nouns, "or") if nouns and (len(nouns) < 3 or wanted.area == "battle") else "cards"
    if qualities := ", ".join(_qualities(wanted)):
        text += f" ({qualities})"
    if wanted.area == "deck" and (wanted.top or wanted.bottom):
        text += f" in the {'top' if wanted.top else 'bottom'} {wanted.top or wanted.bottom} of the deck"
    elif wanted.area != "battle":
        text += f" in {PLACES[wanted.area]}"
    return f"{_OWNERS[wanted.whose]} {text}"


def _effects(effects: list[Effect]) -> str:
    return "; then ".join(map(_effect, effects))


def _effect(effect: Effect) -> str:
    if effect.one_of:
        options = (f"({number}) {_effects(option)}" for number, option in enumerate(effect.one_of, 1))
        text = f"pick one: {' '.join(options)}"
    else:
        text = _on_cards(effect) if effect.on_cards else _on_player(effect)
    if effect.by == "opponent":
        text = (
            f"the opponent is to {text}"
            if effect.choose or effect.on_player
            else f"{text} (the opponent picks)"
        )
    if effect.at:
        text = f"at the {effect.at.replace('-of-', ' of the ')}, {text}"
    if effect.otherwise:
        text += f" (or else {_effects(effect.otherwise)})"
    return _if(effect.conditions) + text


def _destination(effect: Effect) -> str:
    places = [
        PLACES[place] + (" in Rest Mode" if effect.rested and place in ("battle", "energy") else "")
        for place in (effect.to, effect.or_to)
        if place
    ]
    return f"to {listed(places, 'or')}" + (" in random order" if effect.shuffled else "")


def _on_cards(effect: Effect) -> str:
    what = listed(_happenings(effect))
    if wanted := effect.choose:
        counts = (
            wanted.all and "all",
            wanted.any_number and "any number",
            wanted.up_to and f"up to {wanted.up_to}",
        )
        text = f"choose {_given(*counts, str(wanted.count))[0]} of {_cards(wanted)}"
        if what:
            text += f": {'it' if wanted.up_to + wanted.count == 1 else 'each'} {what}"
        if wanted.top or wanted.bottom:
            rest = f"to {_places(effect.others)}" if effect.others else "under the deck in random order"
            text += f", and the rest go {rest}"
        return text
    if effect.each:
        return f"each of {_cards(effect.each)}{', now or later,' if effect.later else ''} {what}"
    if effect.next:
        return f"this turn, the next one used of {_cards(effect.next)} {what}"
    return f"{_SUBJECTS[effect.on or 'this']} {what}"


def _happenings(effect: Effect) -> list[str]:
    parts = []
    for kind, value in effect.changes:
        limits = _given(
            kind == "power" and effect.per and f"for each of {_cards(effect.per)}",
            kind == "cannot" and effect.by_card and f"if its card is {_card(effect.by_card)}",
            kind == "cannot" and effect.once and ("the next time" if effect.lasts else "once a turn"),
        )
        parts.append(" ".join([change_text(kind, value), *limits]))
    if effect.original_power_is:
        parts.append(change_text("original_power", _amount(effect.original_power_is)))
    if effect.lasts:
        parts[-1] += f" {DURATIONS[effect.lasts]}"
    return parts + _given(effect.do and _VERBS[effect.do], effect.to and _arrival(effect))


def _arrival(effect: Effect) -> str:
    if effect.to == "battle" and not effect.or_to:
        return "is played in Rest Mode" if effect.rested else "is played"
    if effect.to == "combo" and not effect.or_to:
        return "is used in a combo"
    return f"goes {_destination(effect)}"


def _on_player(effect: Effect) -> str:
    up_to = "up to " if effect.optional else ""
    parts = _given(
        effect.draw and f"draw {effect.draw}",
        effect.stock and f"move {up_to}{effect.take} from {PLACES[effect.stock]} {_destination(effect)}",
        effect.ready_energy and f"switch {up_to}{effect.ready_energy} energy to Active Mode",
        effect.suffer and f"take {effect.suffer} damage",
        effect.damage and f"deal {effect.damage} damage",
        effect.markers and f"gain {plural(effect.markers, 'energy marker')}",
        effect.remove_markers and f"remove {plural(effect.remove_markers, 'energy marker')}",
        effect.rearrange and "reorder the top of the deck",
    )
    return listed(parts)
