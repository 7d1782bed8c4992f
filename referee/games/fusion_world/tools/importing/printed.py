"""A card's printed text, cut into keywords and skills, and put in the plain form that the grammar reads."""

import html
import re
from typing import NamedTuple

from referee.games.fusion_world.tools.importing.grammar import Data

_KEYWORDS = "Barrier|Blocker|Critical|Double Strike|Field|Super Combo|Dragon Ball"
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
_KEYWORD = re.compile(rf"\[({_KEYWORDS})\] ?(?:\([^()]{{20,}}\) ?)?", re.IGNORECASE)
_REMINDER = re.compile(
    rf"\(\[?(?:{_KEYWORDS})\]? : [^()]*\)"
    r"|\((?:Switch the specified number|Can be activated during|with the same color as your Leader)[^()]*\)"
)
_NEXT_SKILL = re.compile(rf"(?<=\.)(?=\[)|(?<=\.) (?=\[(?:{'|'.join(_TIMINGS)}))", re.IGNORECASE)
_TAG = re.compile(r"\[([^\]]+)\]/? ?")
_BRACKETED = re.compile("(<[^<>]*>|《[^《》]*》)")
_VARIANTS = {
    r"\b(card|extra|leader|area|name|trait|marker|hand|cost|deck|get|gain|include|skill|type)s\b": r"\1",
    r"\binto\b": "in",
    r"\bon (?:the )?(top|bottom) of\b": r"at the \1 of",
    r"\btheir owner(?:'s|s')": "its owner's",
    r"\btheir (special trait|card name|cost)": r"its \1",
    r"\bthat(?:'s| are)\b": "that is",
    r"\ban opponent's": "your opponent's",
    r"\bthis card in (?:a|the|your) battle area\b": "this card",
    r"\bcannot\b": "can't",
    r"\b(?:was|were|has been|have been)\b": "is",
    r"\blook at up to\b": "look at",
    **{circled: f"({number})" for number, circled in enumerate("①②③④⑤⑥⑦⑧⑨", 1)},
    r" ?[―ー—] ?": "―",
    r" ?・ ?": "・",
    r" (?=[.,])": "",
}
"""Differences of wording that make no difference."""


class PrintedSkill(NamedTuple):
    head: Data
    """What its leading [tags] say."""
    text: str
    known: bool
    """Whether every tag is known."""


def clean(text: str) -> str:
    """Undo the escapes of a scraped page."""
    return " ".join(html.unescape(text.replace("＆", "&")).replace("’", "'").split())


def plain(text: str) -> str:
    """In lower case and in the singular. Names and traits stay as they are."""
    parts = _BRACKETED.split(text)
    for index in range(0, len(parts), 2):
        parts[index] = parts[index].lower()
        for variant, usual in _VARIANTS.items():
            parts[index] = re.sub(variant, usual, parts[index])
    return "".join(parts)


def split(text: str) -> tuple[list[str], list[PrintedSkill]]:
    """The keywords, and the other skills."""
    keywords: list[str] = []
    skills: list[str] = []
    for raw in re.split(r"<br\s*/?>|\n", text):
        for line in _NEXT_SKILL.split(clean(_REMINDER.sub("", clean(raw)))):
            continues = bool(skills) and not line.startswith("[")
            while (keyword := _KEYWORD.match(line)) and line[keyword.end() :][:1] in ("", "["):
                keywords.append(keyword[1].lower().replace(" ", "-"))
                line = line[keyword.end() :]
            if line not in ("", "-"):
                skills.append(f"{skills.pop()} {line}" if continues else line)
    return keywords, [_tagged(line) for line in skills]


def _tagged(line: str) -> PrintedSkill:
    head: Data = {"when": []}
    known, position = True, 0
    while tag := _TAG.match(line, position):
        position = tag.end()
        for part in tag[1].lower().split("/"):
            if part in _TIMINGS:
                head["when"].append(_TIMINGS[part])
            elif part in _LIMITS:
                head |= _LIMITS[part]
            else:
                known = False
    if not known or not head["when"]:
        # An unknown tag could be anything, so the skill is asked about wherever the card is in use.
        return PrintedSkill({"when": [*dict.fromkeys([*head["when"], "auto"])]}, line, known=False)
    return PrintedSkill(head, line[position:], known=True)
