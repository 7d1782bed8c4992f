"""A pasted list as plain lines, without what a keyboard, a chat or a forum added."""

import re
import unicodedata

from referee.core.files.decklist.counts import NUMBER_WORDS

_INVISIBLE = re.compile(r"[\u00ad\u200b-\u200f\u202a-\u202e\u2060-\u2069\u20e3\ufe00-\ufe0f\ufeff]")
_SIGNS = str.maketrans("✕✖⨯╳【】〔〕、", "××××[][],")
_CYRILLIC_X = re.compile(r"(?<=\d)х\b|\bх(?=\d)")
_EMOJI = {"star": "⭐", "star2": "⭐"} | {word: str(digit) for digit, word in enumerate(NUMBER_WORDS, 1)}
_EMOJI_CODE = re.compile(f":({'|'.join(_EMOJI)}):")
"""Text copied from a chat has these in place of its pictures."""
_FORUM_CODE = re.compile(r"\[/?(\w+|\*)(?:=[^\]\n]{0,200})?\]")


def plain_lines(text: str) -> list[str]:
    text = _INVISIBLE.sub("", unicodedata.normalize("NFKC", text))
    text = _CYRILLIC_X.sub("x", text)
    text = _EMOJI_CODE.sub(lambda code: _EMOJI[code[1]], text)
    # Only what is closed again is a forum's code: `[b]` is, but `[U]` may be a rarity.
    if closed := set(re.findall(r"\[/(\w+)\]", text)):
        closed.add("*")
        text = _FORUM_CODE.sub(lambda code: "" if code[1] in closed else code[0], text)
    return [line.rstrip(" ") for line in re.split(r"\r*\n|[\r\u2028\u2029]", text.translate(_SIGNS))]
