"""The words that only a turn at the prompt has: players, and what they do besides playing cards."""

from functools import lru_cache

from referee.core.text.reader import Vocabulary
from referee.core.text.words import Data
from referee.games.karacterz.schema.terms import STATS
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
