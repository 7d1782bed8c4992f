"""The words that only a turn at the prompt has: players, and what they do besides playing cards."""

from functools import lru_cache

from referee.core.text.reader import Vocabulary
from referee.core.text.words import Data
from referee.games.karacterz.schema.keywords import STATS
from referee.games.karacterz.text.mentions import Mention

_WORDS = {
    "round": "round, new round, next round",
    "end": "end, end game, end the game, game over, end of game",
    "team": "team, team up, teamwork, gang up, ally, teaming up",
    "together": "together, as a team",
    "pass": "pass, skip, wait, sits out, does nothing",
    "mercy": "mercy, mercy rule, drops out, concedes, gives up, invokes mercy, calls mercy",
    "reveal": "reveal, reveals hidden item, reveals hidden",
    "choose": "choose, picks, names",
    "everyone": "everyone, everybody, all, both",
}
IDIOMS = {
    "seat": {},
    "card": {
        r"\b(?:your |the )?next attack(?: this round)? (?:gets|gains|has|"
        r"deals) (?:atk )?([+-]\d+)": r"atk \1 next attack"
    },
    "turn": {
        r"^(?:(?:the )?round(?: \d+)? (?:is over|over|ends|done)|"
        r"end(?: of)?(?: the)? round(?: \d+)?)$": "round",
        r"^(?:start(?: of)?|begin|on to) (?=round)|(?<=round \d) (?:starts|begins)$": "",
        r"^(?:that's (?:the )?game|the end|we are done|we're done|finish(?: the game)?)$": "end",
        r"\b(?:with|plays|uses) (?:an? )?([+]\d+) (magic|agility|physical)(?! attack)": r"with \2 attack \1",
        r"(?<=[a-z] )(?<!with )(?<!an )(?<!a )(?<!plays )"
        r"([+]\d+) (magic|agility|physical)(?=$|[,;.]| at | on )": (r"(\2 attack \1)"),
        r"\b(healing potion) (?:for |[+])?(\d+)": r"\1 (boost, heal \2)",
        r"\b((?:plays|uses|drinks) [a-z ]+?)(?: and| to| which|,) heals? (?:for )?(\d+)": (
            r"\1 (boost, heal \2)"
        ),
        r"\b(?:discards|pitches) (?:a|one) card (?:for|to (?:play|make|do)|and (?:plays|does))": "plays",
        r"\bblocks with (?:an? )?(full|half) (magic|agility|physical)(?! block)": r"\1 \2 block",
        r"^(?:nobody|no one) (?:attacks|plays|does anything)$": "everyone passes",
        r"(?<=\w )(?!(?:at|on|to|and|then|vs|against|with) )[a-z]+s(?: at| back at|"
        r" into)? (NAME) (?=with |using )": r"attacks \1 ",
    },
    "adjust": {
        r"\b(?:loses|lost) (\d+) (?:health|life|hp)": r"damage +\1",
        r"\b(?:gains|gets|regains) (\d+) (?:health|life|hp)": r"heal \1",
        r"\b(draws|discards|loses|gains) (?:a|one) card\b": r"\1 1 card",
        r"\b(?:loses|lost) (\d+) cards?": r"hand -\1",
        r"\b(?:loses|lost) (\d+) (atk|defend|magic|agility|physical)": r"\2 -\1",
        r"\b(?:removes?|takes? off) (\d+)": r"heal \1",
    },
}
_PILES = {"deck": "deck", "discard": "discard", "discard pile": "discard"}
_MOST_POWERS = 9


@lru_cache(maxsize=4)
def prompt_words(players: tuple[str, ...]) -> Vocabulary[Mention]:
    words: Vocabulary[Mention] = Vocabulary()
    for word, phrases in _WORDS.items():
        for phrase in phrases.split(", "):
            words.add(phrase, Mention("word", word))
    for name in players:
        words.add(name, Mention("player", name), shorten=True)
    details: dict[str, Data] = {"in use": {"hidden": False}, "finds nothing": {"draws": []}}
    details |= {f"power {number}": {"power": number} for number in range(1, _MOST_POWERS + 1)}
    details |= {f"from {deck} deck": {"from": deck} for deck in (*STATS, "support")}
    for typed, pile in _PILES.items():
        details[f"from {typed}"] = {"from": pile}
        details |= {f"from {name}'s {typed}": {"from": pile, "owner": name} for name in players}
    for phrase, keys in details.items():
        for each in {phrase, phrase.replace("from ", "from the ")}:
            words.add(each, Mention("detail", choices=keys))
    return words
