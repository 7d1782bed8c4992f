"""From a card's printed text to keywords and skills. A skill is compiled whole, or left unread."""

import html
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from pydantic import ValidationError

from referee.games.fusion_world.schema.skills import Skill
from referee.games.fusion_world.tools.importing import phrases
from referee.games.fusion_world.tools.importing.patterns import GAP, ORB_OF, Data, NotUnderstood, read

_LONGEST = 1000
_KEYWORDS = ("Barrier", "Blocker", "Critical", "Double Strike", "Field", "Super Combo", "Dragon Ball")
_TIMINGS = {
    "on play": "on-play",
    "when attacking": "attacking",
    "when blocking": "blocking",
    "when ko'd": "ko",
    "end of your turn": "end-of-turn",
    "auto": "auto",
    "permanent": "permanent",
    "activate main": "main",
    "activate battle": "battle",
    "battle": "battle",
    "awaken": "awaken",
}
_LIMITS: dict[str, Data] = {
    "your turn": {"turn": "you"},
    "opponent's turn": {"turn": "opponent"},
    "once per turn": {"once": True},
}
_ANY_KEYWORD = "|".join(_KEYWORDS)
_KEYWORD = re.compile(rf"\[({_ANY_KEYWORD})\] ?(?:\([^()]{{20,}}\) ?)?", re.IGNORECASE)
_REMINDER = re.compile(
    rf"\(\[?(?:{_ANY_KEYWORD})\]? : [^()]*\)"
    r"|\((?:Switch the specified number|Can be activated during)[^()]*\)"
)
_NEXT_SKILL = re.compile(rf"(?<=\.)(?=\[)|(?<=\.) (?=\[(?:{'|'.join(_TIMINGS)}))", re.IGNORECASE)
_TAG = re.compile(r"\[([^\]]+)\]/? ?")
_JOINT = re.compile(r"\. then, |, then |, and (?!if )|,(?! if ) | and (?!if )|\.?$")
_ENERGY = re.compile(rf"\((?:(\d)|({'|'.join(ORB_OF)}))\)(?:, )?")
_BRACKETED = re.compile("(<[^<>]*>|《[^《》]*》)")
_ALSO_NAMED = re.compile(
    r"\[Permanent\] This card's name is also treated as <([^<>]+)>(?: and <([^<>]+)>)? in all areas\."
)
_SHIELD = re.compile(
    r"this card can't be (?:ko'd|removed)(?:(?! and | or )[^.,])*\."
    r"|if this card would be (?:ko'd|removed)[^.]* instead\."
)
_UNLIMITED = "[Permanent] You can include as many copies of this card in your deck as you like."


class Compiled(NamedTuple):
    keywords: list[str]
    skills: list[Data]
    also_named: list[str]


def clean(text: str) -> str:
    """Undo the escapes of a scraped page."""
    return " ".join(html.unescape(text.replace("＆", "&")).replace("’", "'").split())


def compile_text(text: str, vague_traits: set[str]) -> Compiled:
    """`vague_traits` are those that may stand for a part of a trait, which the vocabulary cannot say."""
    found = Compiled([], [], [])
    for line in _skills(text, found.keywords):
        if line == _UNLIMITED:
            found.keywords.append("unlimited")
            continue
        if names := _ALSO_NAMED.fullmatch(line):
            found.also_named.extend(filter(None, names.groups()))
            continue
        head, body, sure = _tags(line)
        try:
            if not sure or len(body) > _LONGEST or any(f"《{trait}》" in body for trait in vague_traits):
                raise NotUnderstood
            skill = _shortest(_skill(head, _plain(body)))
            Skill.model_validate(skill)
        except (NotUnderstood, ValidationError):
            skill = _shortest(_unread(head, body if sure else line))
        found.skills.append(skill)
    return found


def _skills(text: str, keywords: list[str]) -> list[str]:
    """Each skill's text. Keywords go to `keywords`."""
    skills: list[str] = []
    for raw in re.split(r"<br\s*/?>", text):
        for line in _NEXT_SKILL.split(clean(_REMINDER.sub("", clean(raw)))):
            continues = bool(skills) and not line.startswith("[")
            while (keyword := _KEYWORD.match(line)) and line[keyword.end() :][:1] in ("", "["):
                keywords.append(keyword[1].lower().replace(" ", "-"))
                line = line[keyword.end() :]
            if line not in ("", "-"):
                skills.append(f"{skills.pop()} {line}" if continues else line)
    return skills


def _tags(line: str) -> tuple[Data, str, bool]:
    """What the leading [tags] say, the text after them, and whether every tag is known."""
    head: Data = {"when": []}
    sure, position = True, 0
    while tag := _TAG.match(line, position):
        position = tag.end()
        for part in tag[1].lower().split("/"):
            if part in _TIMINGS:
                head["when"].append(_TIMINGS[part])
            elif part in _LIMITS:
                head |= _LIMITS[part]
            else:
                sure = False
    if not sure or not head["when"]:
        # An unknown tag could be anything, so the skill is asked about wherever the card is in use.
        return {"when": [*dict.fromkeys([*head["when"], "auto"])]}, line, False
    return head, line[position:], True


def _plain(text: str) -> str:
    """The lists are careless with capitals, so only names and traits keep theirs."""
    parts = _BRACKETED.split(text)
    return "".join(part.replace(" ", GAP) if index % 2 else part.lower() for index, part in enumerate(parts))


def _trigger(text: str) -> tuple[Data, int]:
    """An automatic skill's trigger, with any conditions that stand before it, and where it ends."""
    conditions, position = _conditions(text, 0)
    trigger, end = read(phrases.TRIGGERS, text, position)
    if "of" in trigger and _areas(text) != ["battle"]:
        # Only cards in play watch other cards.
        raise NotUnderstood
    return trigger | {"if": conditions + trigger.get("if", [])}, end


def _unread(head: Data, text: str) -> Data:
    if head["when"] == ["auto"] and len(re.findall(r"\b(?:when|whenever|at the)\b", _plain(text))) == 1:
        # With its one trigger known, the skill need be asked about only then.
        with suppress(NotUnderstood):
            trigger, _ = _trigger(_plain(text))
            return head | {key: trigger[key] for key in trigger if key != "if"} | {"unread": text}
    if head["when"] == ["permanent"] and _SHIELD.fullmatch(text.lower()):
        return head | {"when": ["leaving"], "unread": text}
    areas = _areas(text.lower()) if {"auto", "permanent"} & set(head["when"]) else ["battle"]
    return head | ({"from": areas} if areas != ["battle"] else {}) | {"unread": text}


def _areas(text: str) -> list[str]:
    """Where an unread permanent or automatic skill might work. In doubt, the Battle Area is among them."""
    one_trigger = len(re.findall(r"\bwhen\b", text)) <= 1
    if re.search(r"when (?:you use this card|this card is used) in a combo", text) and one_trigger:
        return ["battle", "combo"] if " or " in text.partition("in a combo")[2].split(",")[0] else ["combo"]
    cost = re.search(r"costs? of this card in your hand|this card from your hand without paying", text)
    if cost and ". " not in text and not re.search(r"\b(?:gets?|gains?|can't|when)\b", text):
        return ["hand"]
    places = re.findall(r"this card (?:is )?(?:in|from) (?:your|a|its owner's) (drop|hand)", text)
    in_combo = re.search(r"combo power|this card (?:\w+ ){0,5}in (?:a|your) combo", text)
    return ["battle", *["combo"] * bool(in_combo), *dict.fromkeys(places)]


def _skill(head: Data, text: str) -> Data:
    skill = dict(head)
    price, colon, body = text.rpartition(" : ")
    if colon:
        skill |= _price(price)
    if "awaken" in head["when"]:
        found = re.fullmatch(r"when (.*?)(?:\. then)?, flip this card over\.", body)
        if not found:
            raise NotUnderstood
        body = f"if {found[1]}" + ("." if ", " in found[1] else ", ")
    elif head["when"] == ["auto"]:
        trigger, end = _trigger(body)
        skill |= trigger | {"when": [trigger["when"]]}
        body = body[end + 2 :]
    conditions, position = _conditions(body, 0)
    if conditions or "if" in skill:
        skill["if"] = skill.pop("if", []) + conditions
    skill["do"] = list(_effects(body, position))
    _check_setting(skill)
    return skill


def _check_setting(skill: Data) -> None:
    """Some phrases mean what the tables say only under one timing."""
    permanent, effects = skill["when"] == ["permanent"], skill["do"]
    in_hand = [effect.pop("in_hand", False) for effect in effects]
    if any(in_hand):
        skill["from"] = "hand"
    tests = [test for each in (skill, *effects) for test in each.get("if", [])]
    if (
        (any(in_hand) and not (permanent and all(in_hand)))
        or (not permanent and any("each" in effect for effect in effects))
        or (skill["when"] != ["combo"] and any("combo" in effect for effect in effects))
        or any("ready_energy" in cost for cost in skill.get("pay", []))
        or any("up_to" in cost.get("choose", ()) or "optional" in cost for cost in skill.get("pay", []))
        or (any("chosen" in test for test in tests) and not any("choose" in effect for effect in effects))
        or (skill["when"] != ["ko"] and any(e.get("to") == "battle" and "choose" not in e for e in effects))
    ):
        raise NotUnderstood


def _price(text: str) -> Data:
    price: Data = {}
    while orb := _ENERGY.match(text):
        price["energy"] = price.get("energy", 0) + int(orb[1] or 1)
        if orb[2]:
            price["specified"] = price.get("specified", "") + ORB_OF[orb[2]]
        text = text[orb.end() :]
    return price | ({"pay": list(_effects(text, 0))} if text else {})


def _conditions(text: str, position: int) -> tuple[list[Data], int]:
    conditions: list[Data] = []
    joint = re.compile("(?:if|while) ").match(text, position)
    while joint:
        condition, position = read(phrases.CONDITIONS, text, joint.end())
        conditions.append(condition)
        joint = re.compile(" and (?:if )?").match(text, position)
    return conditions, position + len(", ") * bool(conditions)


def _effects(text: str, position: int) -> Iterator[Data]:
    choice: Data = {}
    can_refer = False
    while position < len(text):
        conditions, position = _conditions(text, position)
        effect, position = read(phrases.EFFECTS, text, position)
        joint = _JOINT.match(text, position)
        if not joint or (choice and (conditions or effect.get("on") != "chosen")):
            raise NotUnderstood
        position = joint.end()
        if conditions:
            effect = {"if": conditions + effect.pop("if", []), **effect}
        if effect.keys() <= {"if", "choose"}:
            choice = effect
            continue
        if choice:
            del effect["on"]
            effect, choice, can_refer = choice | effect, {}, True
        elif effect.get("on") != "chosen":
            can_refer = effect.get("on") == "fighter"
        elif not can_refer:
            raise NotUnderstood
        yield {key: value for key, value in effect.items() if (key, value) != ("on", "this")}
    if choice:
        raise NotUnderstood


def _shortest(value: Any) -> Any:
    """A list of one is written as that one."""
    if isinstance(value, dict):
        return {key: _shortest(each) for key, each in value.items() if each != []}
    if isinstance(value, list):
        return _shortest(value[0]) if len(value) == 1 else [_shortest(each) for each in value]
    return value
