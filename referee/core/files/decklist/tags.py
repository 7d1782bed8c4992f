"""Take what a line says of its card, such as a rarity or a printing, off the card's name."""

import re

from referee.core.files.decklist.lines import Vocabulary

_PRINTING = r"(?:(?:non-?)?foil|holo|promo|proxy|parallel|signed|alt(?:ernate)?(?:[ -]art)?|full[ -]art)"
_ASIDE = re.compile(
    rf"{_PRINTING}|#\d+|(?!play|full)(?:[^\W\d]+ )?(?:set|expansion|edition)(?: \w+)?"
    r"|(?:cost|magic|attack|defen[cs]e|health|speed|power):? ?\d+|\d+[ -](?:cost|magic)|\d+/\d+/\d+"
    r"|(?-i:[A-Z]{2,4}-?\d+)",
    re.IGNORECASE,
)
"""What changes neither which card it is, nor how many there are."""
_BARE_ASIDE = re.compile(rf"(?:,| [-–—]) {_PRINTING}\b(?! \w\w)| \d+/\d+/\d+\b", re.IGNORECASE)
_SET_AND_PLACE = re.compile(r"^(\d+x? .*) \([A-Z][A-Z\d]{2,3}\) \d+\b")
_BRACKETS = re.compile(r" ?(?:\(([^()]+)\)|\[([^\[\]]+)\])")
_BETWEEN_PARTS = re.compile(r" ?(?:[,;|]|(?<!\d)/| [-–—] ) ?")
_DENIAL = re.compile(r"\b(?:not|non|no|never)\b|n't\b", re.IGNORECASE)
_TITLE = re.compile(r"^(?:rarity|type|kind) ?[:=] ?", re.IGNORECASE)
_FIELD = re.compile(
    r"(?<=\S)(?: (?:rarity|type|kind))?(?: ?[,:|/]| [-–—]) ?([^\W\d][\w ]*?)(?= ?(?:[,|/]|$)| [-–—(\[*★⭐])",
    re.IGNORECASE,
)
"""Words set off from the name, as both are in `Name - Unit - Rare`."""


def without_tags(text: str, words: Vocabulary) -> tuple[str, tuple[str, ...]]:
    """Takes out `(rare)`, `[rare unit]`, `(foil)` and `- Leader`. A count in those brackets stays."""
    if words.is_card(text):
        return text, ()
    tags: list[str] = []

    def rest_of(brackets: re.Match[str]) -> str:
        parts = _BETWEEN_PARTS.split(brackets[1] or brackets[2])
        kept = [part for part in parts if not _ASIDE.fullmatch(part) or words.is_marked(part)]
        said = {part: _tags_in(part, words) for part in kept}
        if len(kept) == len(parts) and not any(said.values()):
            return brackets[0]
        tags.extend(tag for known in said.values() for tag in known)
        if any(said.values()):  # A plain word beside a tag, such as a faction, is no part of the name.
            kept = [part for part in kept if not said[part] and not _is_plain(part, words)]
        return "".join(f" ({part})" for part in kept)

    def unless_tags(found: re.Match[str]) -> str:
        said = [found[1]] if words.is_heading(found[1]) else found[1].split()
        if not all(map(words.is_heading, said)) or words.is_card(found.string[: found.end()]):
            return found[0]
        tags.extend(said)
        return ""

    text = _BRACKETS.sub(rest_of, _BARE_ASIDE.sub("", _SET_AND_PLACE.sub(r"\1", text)))
    return _FIELD.sub(unless_tags, text.strip().rstrip(" ,;.")), tuple(tags)


def _tags_in(part: str, words: Vocabulary) -> list[str]:
    part = _TITLE.sub("", part)
    if words.is_heading(part):
        return [part]
    if _DENIAL.search(part) or not _is_plain(part, words):
        return []
    return list(filter(words.is_heading, part.split()))


def _is_plain(part: str, words: Vocabulary) -> bool:
    """Whether it can hold no count, no mark and no rarity by its letter."""
    return len(part) > 1 and not (words.is_marked(part) or any(map(str.isdecimal, part)))
