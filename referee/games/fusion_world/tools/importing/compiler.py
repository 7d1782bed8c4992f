"""From a card's printed text to keywords and skills. A skill is compiled whole, or left unread."""

import re
from contextlib import suppress
from typing import Any, NamedTuple

from pydantic import ValidationError

from referee.games.fusion_world.schema.skills import Skill
from referee.games.fusion_world.tools.importing import changes, conditions, descriptions, effects, sentences
from referee.games.fusion_world.tools.importing.grammar import Data, Grammar, NotUnderstood, require
from referee.games.fusion_world.tools.importing.printed import PrintedSkill, plain, split

_GRAMMAR = Grammar(descriptions.RULES | conditions.RULES | changes.RULES | effects.RULES | sentences.RULES)
_LONGEST = 1000
_ALSO_NAMED = re.compile(
    r"this card's name is also treated as <[^<>]+>(?:(?:,|,? and) <[^<>]+>)* in all area\."
)
_UNLIMITED = re.compile(
    r"you (?:can|may) include as many (?:copies )?of this card (?:in your deck )?as you like\."
)
_SHIELD = re.compile(
    r"this card can't be (?:ko'd|removed)(?:(?! and | or )[^.,])*\."
    r"|if this card would be (?:ko'd|removed)[^.]* instead\."
)


class Compiled(NamedTuple):
    keywords: list[str]
    skills: list[Data]
    also_named: list[str]


def compile_text(text: str, vague_traits: set[str]) -> Compiled:
    """`vague_traits` are those that could mean a whole trait or a part of one."""
    keywords, printed = split(text)
    found = Compiled(keywords, [], [])
    for skill in printed:
        words = plain(skill.text)
        if skill.head == {"when": ["permanent"]} and _UNLIMITED.fullmatch(words):
            found.keywords.append("unlimited")
        elif skill.head == {"when": ["permanent"]} and _ALSO_NAMED.fullmatch(words):
            found.also_named.extend(re.findall("<([^<>]+)>", words))
        else:
            try:
                require(skill.known and len(words) <= _LONGEST)
                found.skills.extend(_skills(skill.head, words, vague_traits))
            except (NotUnderstood, ValidationError):
                found.skills.append(_shortest(_unread(skill)))
    return found


def _skills(head: Data, words: str, vague_traits: set[str]) -> list[Data]:
    """One skill, or one for each of its triggers."""
    shape = next((when for when in ("auto", "awaken", "permanent") if when in head["when"]), "skill")
    require(shape == "skill" or len(head["when"]) == 1)
    bodies = _GRAMMAR.read(shape, words.removesuffix("."))
    require(len(bodies) == 1 or "once" not in head)
    skills = [_shortest(sentences.placed(head | body)) for body in bodies]
    for skill in skills:
        Skill.model_validate(skill)
        require(vague_traits.isdisjoint(_whole_traits(skill)))
    return skills


def _whole_traits(value: Any, key: str = "") -> list[str]:
    if isinstance(value, dict):
        return [trait for name, each in value.items() for trait in _whole_traits(each, name)]
    if isinstance(value, list):
        return [trait for each in value for trait in _whole_traits(each, key)]
    return [value] if key in ("trait", "all_traits", "only_trait") else []


def _unread(skill: PrintedSkill) -> Data:
    """The skill, with as much as is sure of when it could matter."""
    head, words = skill.head, plain(skill.text)
    areas = _areas(words) if {"auto", "permanent"} & set(head["when"]) else ["battle"]
    if head["when"] == ["auto"] and len(re.findall(r"\b(?:when|whenever|at the)\b", words)) == 1:
        # With its one trigger known, the skill need be asked about only then.
        with suppress(NotUnderstood, ValidationError):
            triggers = [trigger for trigger, _ in _GRAMMAR.starts("opening", words[:_LONGEST])]
            require(len(triggers) == 1 and len(triggers[0]) == 1)
            trigger = descriptions.without(triggers[0][0], "if")
            # Only cards in play watch for events.
            require(areas == ["battle"] or ("of" not in trigger and trigger["when"] in sentences.OWN_EVENTS))
            Skill.model_validate(found := head | trigger | {"unread": skill.text})
            return found
    if head["when"] == ["permanent"] and _SHIELD.fullmatch(words):
        return head | {"when": ["leaving"], "unread": skill.text}
    return head | ({"from": areas} if areas != ["battle"] else {}) | {"unread": skill.text}


def _areas(words: str) -> list[str]:
    """Where an unread permanent or automatic skill might work. In doubt, the Battle Area is among them."""
    one_trigger = len(re.findall(r"\bwhen\b", words)) <= 1
    if re.search(r"when (?:you use this card|this card is used) in a combo", words) and one_trigger:
        return ["battle", "combo"] if " or " in words.partition("in a combo")[2].split(",")[0] else ["combo"]
    cost = re.search(r"cost of this card in your hand|this card from your hand without paying", words)
    if cost and ". " not in words and not re.search(r"\b(?:get|gain|can't|when)\b", words):
        return ["hand"]
    places = re.findall(r"this card (?:is )?(?:in|from) (?:your|a|its owner's) (drop|hand)", words)
    in_combo = re.search(r"combo power|this card (?:\w+ ){0,5}in (?:a|your) combo", words)
    return ["battle", *(["combo"] if in_combo else []), *dict.fromkeys(places)]


_SKILL_KEYS = (
    "when", "of", "from", "to", "by", "by_card", "turn", "once", "energy", "specified", "pay", "if", "do",
)  # fmt: skip


def _shortest(value: Any) -> Any:
    """A list of one is written as that one, and keys stand in the order in which they take effect."""
    if isinstance(value, dict):
        first = _SKILL_KEYS if "when" in value else ("if", "at", "by")
        keys = dict.fromkeys([*(key for key in first if key in value), *value])
        return {key: _shortest(value[key]) for key in keys if value[key] != []}
    if isinstance(value, list):
        return _shortest(value[0]) if len(value) == 1 else [_shortest(each) for each in value]
    return value
