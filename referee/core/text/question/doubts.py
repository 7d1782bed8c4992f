"""Refusing words that would change the answer, but give no figure to change it by."""

from referee.core.text.english import words
from referee.core.text.errors import Refused
from referee.core.text.lexicon import Lexicon
from referee.core.text.reader import Reader

_THE = "a|an|the|my|his|her|their|that|it"
_FIGURE = "power|combo|combos|attack|atk|defence|defense|damage|health|speed"
_ONE_FIGURE = "Give one figure"
_NO_COUNT = "Say how many"
ONLY_ASKED = "is only asked about. State it if it is so, or leave it out"
NOT_NOW = "Leave out what does not count now"
_TOTAL = "Give the total alone, or the printed figure and what changes it"
_ONE_ROLL = "Ask about one roll at a time"
_TAKING_BACK = (
    "wore off, worn off, wears off, wear off, expired, took it off, takes it off, take it back, "
    "takes it back, took it back, take that back, changed my mind, changed his mind, changed her mind, "
    "changed their mind, changes his mind, changes her mind, if only, once had, should buy, too late, "
    "with and without, with or without, lied, bluffing"
)

DOUBTS = Lexicon(
    {NOT_NOW: _TAKING_BACK},
    idioms={
        "no house|custom rule|rules": "",
        "house|custom|homebrew|homemade rule|rules|variant": "Give it with --ruling, or as a figure",
        "almost|nearly N|S": _ONE_FIGURE,
        "few|several|some|many|multiple|bunch|lots|loads of? N|S|D": _NO_COUNT,
        f"N|S {_FIGURE}? for every|each": "Give the total",
        f"keep|keeps|kept|keeping|saves|saved|saving {_THE} N|S": NOT_NOW,
        "but keep|keeps|kept|save|saves|saved|hold|holds|held": NOT_NOW,
        "S power|attack|bonus|buff|boost|spell? has|is? ended|gone|over|finished $": NOT_NOW,
        f"win|wins {_THE} S": NOT_NOW,
        "the first|second|former|latter one? get|gets|gains|has S": 'Say "attacker" or "defender"',
        "better|worse than": "Ask about one at a time, or use `compare`",
        f"buy|buys|buying|sell|sells|selling {_THE} N|S|D": NOT_NOW,
        f"gave|give|gives|threw {_THE} N|S|D spell|sword|weapon|item|card? away": NOT_NOW,
        "woke|wakes|woken": NOT_NOW,
        "roll|rolls|rolled|rolling it? again": _ONE_ROLL,
        "take|takes|keep|keeps|keeping|taking the best|better|highest|higher|lowest|lower|worst": _ONE_ROLL,
        "do|does|did it|that|so again": _NO_COUNT,
        "attack|attacks|swing|swings|hit|hits|then again next? turn? $": _NO_COUNT,
        "keep|keeps attacking|swinging|hitting|rolling|going": _NO_COUNT,
        "get|gets|has a? second|extra|another try|roll|attempt|chance|go": _ONE_ROLL,
        "is|get|gets|got stronger|weaker|bigger|faster|slower $": _TOTAL,
        "true|pure damage": "Give the figures that it meets",
    },
)
"""What is unclear in every game, each with what to do instead. One with no advice is clear after all."""
OF_FIGURES = Lexicon(
    idioms={
        f"N|S {_FIGURE}? ,? no? ,? wait|sorry|oops|correction ,? i? mean|meant? a? N|S": _ONE_FIGURE,
        "i mean|meant a? N|S": _ONE_FIGURE,
        "make|scratch that ,? N|S": _ONE_FIGURE,
        f"S {_FIGURE}? if|unless|when|while": "Give it only if it counts",
        "take|takes|took|taking|strip|strips|knock|knocks away|off N": "Give a loss with its sign",
        "used up": NOT_NOW,
        "used to has|is": NOT_NOW,
        "for|until next turn|round": NOT_NOW,
        f"N {_FIGURE}? thanks|because|due to|of {_THE}? N|S|bleeding": _TOTAL,
        "some damage|power|health": _NO_COUNT,
        "^ he|she|they|i stop|stops|bounces|rests the|my|his|her attack|attacker $": NOT_NOW,
    }
)
"""What is unclear too where cards are given by their figures, so that none can be looked up."""

MULTIPLIERS = words("double doubled doubles triple tripled triples twice thrice half halve halved halves")
STRENGTHS = words("armor armour def defence defense heals power powers speed")
"""Names of figures, of which nothing can be told without a number."""
CHANGES = words(
    "ability abilities aura auras bonus bonuses boost boosts buff buffs cover debuff debuffs effect effects",
    "equipment gear helmet item items modifier modifiers mount pump pumps skill skills token tokens tool",
)
"""Words for a change of some size, which only a number can give."""


def check_denials(typed: str, plain: str, option: str) -> None:
    """An idiom's plain words may open a clause, which must not part them from a `no` before it."""
    before, after = (" ".join(text.replace(",", " , ").split()).count("no ,") for text in (typed, plain))
    if after > before:
        raise Refused(f'what "not" or "no" denies is not clear. {NOT_NOW}', option)


def check(reader: Reader, doubts: Lexicon) -> None:
    """Refuses the first of these phrases that a line holds."""
    line, start = reader.tokens, 0
    for place in range(len(line)):
        if place >= start and (found := doubts.match(line, place)):
            if found.meaning:
                typed = " ".join(reader.typed(place, place + found.length).split())
                raise reader.refusal(f'"{typed}" is not clear. {found.meaning}')
            start = place + found.length
