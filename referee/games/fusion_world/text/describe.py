"""A card in words, made from its data."""

from referee.core.names import listed, plural
from referee.games.fusion_world.conditions import TALLIES
from referee.games.fusion_world.effects import change_text
from referee.games.fusion_world.schema.cards import FusionCard, Side
from referee.games.fusion_world.schema.conditions import Condition
from referee.games.fusion_world.schema.effects import Effect
from referee.games.fusion_world.schema.filters import Filter
from referee.games.fusion_world.schema.skills import Skill
from referee.games.fusion_world.wording import DURATIONS, PLACES, TIMINGS, keyword_name

_NOUNS = {"leader": "Leader", "battle": "Battle Card", "extra": "Extra", "list": "List"}
_OWNERS = {"you": "your", "opponent": "the opponent's", "any": "either player's"}
_SUBJECTS = {
    "this": "this card",
    "leader": "your Leader",
    "opposing-leader": "the opponent's Leader",
    "chosen": "that card",
    "fighter": "your battling card",
}
_VERBS = {"ko": "is KO'd", "rest": "switches to Rest Mode", "ready": "switches to Active Mode"}


def describe(card: FusionCard) -> list[str]:
    if card.kind == "list":
        lists = {"Banned": card.banned, "Limited to one": card.limited, "No limit": card.unlimited}
        head = "List for the deck check" + (f", as of {card.date}" if card.date else "")
        return [head, *(f"{label}: {', '.join(numbers)}" for label, numbers in lists.items() if numbers)]
    figures = [
        f"{(card.color or '').title()} {_NOUNS[card.kind]}".strip(),
        card.cost is not None and f"cost {card.cost}" + (f" ({card.specified})" if card.specified else ""),
        card.power is not None and f"power {card.power}",
        card.combo is not None and f"combo {card.combo}",
        "/".join(card.traits),
        card.also_named and f"also named {listed(card.also_named)}",
    ]
    lines = [", ".join(part for part in figures if part), *_side(card)]
    if card.awakened:
        lines.append(f"Awakened: power {'not known' if card.awakened.power is None else card.awakened.power}")
        lines += [f"Awakened: {line}" for line in _side(card.awakened)]
    elif card.kind == "leader":
        lines.append("Awakened: not known")
    return lines


def _side(side: Side) -> list[str]:
    return [f"[{keyword_name(keyword)}]" for keyword in side.keywords] + [
        _skill(each) for each in side.skills
    ]


def _skill(skill: Skill) -> str:
    tags = ["/".join(TIMINGS[when] for when in skill.when)]
    tags += [f"of {_cards(skill.of)}"] if skill.of else []
    tags += [f"{_OWNERS[skill.turn]} turn"] * (skill.turn != "any") + ["once a turn"] * skill.once
    if skill.unread:
        return f"[{', '.join(tags)}] Unread: {skill.unread}"
    tags += [f"from {PLACES[area]}" for area in skill.areas]
    price = [f"{skill.energy} energy {skill.specified}".strip()] * bool(skill.energy)
    price += map(_effect, skill.pay)
    effects = [*map(_effect, skill.do), *["flip"] * ("awaken" in skill.when)]
    text = _if(skill.conditions) + "; then ".join(effects)
    return f"[{', '.join(tags)}] " + (f"cost: {listed(price)}. Effect: {text}" if price else text)


def _if(conditions: list[Condition]) -> str:
    return f"if {listed(map(_condition, conditions))}, " if conditions else ""


def _between(least: int | None, most: int | None) -> str:
    if least is None:
        return f"{most} or less" if most else "0"
    return f"{least} or more" if most is None else str(least) if least == most else f"{least} to {most}"


def _condition(test: Condition) -> str:
    if test.count:
        return f"{_OWNERS[test.whose]} {TALLIES.get(test.count, test.count)} is {_between(*test.bounds)}"
    if test.cards:
        return f"the count of {_cards(test.cards)} is {_between(*test.bounds)}"
    subjects = {
        "this card": test.this,
        "your Leader": test.leader,
        "that card": test.chosen,
        "its foe": test.foe,
    }
    subject, wanted = next((subject, wanted) for subject, wanted in subjects.items() if wanted)
    return f"{subject} is {', '.join([_NOUNS[kind] for kind in wanted.kind] + _qualities(wanted))}"


def _qualities(wanted: Filter) -> list[str]:
    costs, powers = (wanted.min_cost, wanted.max_cost), (wanted.min_power, wanted.max_power)
    parts = [
        wanted.name and f"named {listed(wanted.name, 'or')}",
        wanted.trait and f"of the trait {listed(wanted.trait, 'or')}",
        wanted.not_name and f"not named {wanted.not_name}",
        wanted.name_has and f"with {wanted.name_has} in the name",
        wanted.color,
        wanted.keyword and f"with {keyword_name(wanted.keyword)}",
        costs != (None, None) and f"cost {_between(*costs)}",
        powers != (None, None) and f"power {_between(*powers)}",
        wanted.rested is not None and f"in {'Rest' if wanted.rested else 'Active'} Mode",
        wanted.battling and "in a battle",
        wanted.awakened and "awakened",
        wanted.skill_less and "with no skill",
        wanted.other and "not this one",
    ]
    return [part for part in parts if isinstance(part, str) and part]


def _cards(wanted: Filter) -> str:
    kinds = wanted.kind or (["battle"] if wanted.area == "battle" else [])
    text = listed((_NOUNS[kind] + "s" * (kind != "leader") for kind in kinds), "or") or "cards"
    if qualities := (" or " if wanted.either else ", ").join(_qualities(wanted)):
        text += f" or cards {qualities}" if wanted.either and kinds else f" ({qualities})"
    if wanted.top:
        text += f" in the top {wanted.top} of the deck (the rest go under it)"
    elif wanted.area != "battle":
        text += f" in {PLACES[wanted.area]}"
    return f"{_OWNERS[wanted.whose]} {text}"


def _effect(effect: Effect) -> str:
    return _if(effect.conditions) + (_on_cards(effect) if effect.on_cards else _on_player(effect))


def _destination(effect: Effect) -> str:
    return f"to {PLACES[effect.to or 'drop']}{' in Rest Mode' * effect.rested}"


def _on_cards(effect: Effect) -> str:
    if wanted := effect.choose:
        how_many = "all" if wanted.all else f"up to {wanted.up_to}" if wanted.up_to else wanted.count
        subject = (
            f"choose {how_many} of {_cards(wanted)}: {'it' if wanted.up_to + wanted.count == 1 else 'each'}"
        )
    elif effect.each:
        subject = f"each of {_cards(effect.each)}"
    elif effect.next:
        subject = f"this turn, the next one used of {_cards(effect.next)}"
    else:
        subject = _SUBJECTS[effect.on or "this"]
    parts = [change_text(kind, value) for kind, value in effect.changes]
    if effect.lasts and parts:
        parts[-1] += f" {DURATIONS[effect.lasts]}"
    if effect.per and parts:
        parts[0] += f" for each of {_cards(effect.per)}"
    if effect.do:
        parts.append(_VERBS[effect.do])
    if effect.to:
        parts.append(f"goes {_destination(effect)}")
    return f"{subject} {listed(parts)}"


def _on_player(effect: Effect) -> str:
    up_to = "up to " * effect.optional
    parts = [
        effect.draw and f"draw {effect.draw}",
        effect.stock and f"move {up_to}{effect.take} from {PLACES[effect.stock]} {_destination(effect)}",
        effect.ready_energy and f"switch {up_to}{effect.ready_energy} energy to Active Mode",
        effect.suffer and f"take {effect.suffer} damage",
        effect.damage and f"deal {effect.damage} damage",
        effect.markers and f"gain {plural(effect.markers, 'energy marker')}",
        effect.rearrange and "reorder the top of the deck",
    ]
    return listed(part for part in parts if isinstance(part, str))
