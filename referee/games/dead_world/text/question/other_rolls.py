"""What `calc` is asked about the rolls that are no attack: gathering, and the Skirmish."""

from referee.core import limits
from referee.core.text.english import heading, words
from referee.core.text.errors import Refused
from referee.core.text.lexicon import Lexicon
from referee.core.text.question.marking import GameWords, word_at
from referee.core.text.question.players import Said, said
from referee.core.text.question.small_words import ROLLS
from referee.core.text.reader import Reader, synonyms
from referee.core.text.words import Data, Question

_GATHERING = {
    **dict.fromkeys(words("fish fishes fishing"), "fish"),
    **dict.fromkeys(words("chop chops chopping wood trees"), "chop"),
    **dict.fromkeys(words("loot loots looting"), "loot"),
}
FAILS = words("miss misses missing fail fails failing failure whiff whiffs nothing")
_OF_AN_ATTACK = words("speed spd damage dmg attack attacks leader")
_IDIOMS = {
    "catch|catching|get|getting|land|landing one|1 !dice|die": "",
    "at least one|1|once": "any",
    "roll|rolls|rolled|rolling|throw|throws N die|dice": "N dice",
    "a|single die": "1 dice",
    "W=die|dice": "dice",
    **ROLLS,
    "with|on a N $": "rolls N",
    "is|does a N": ", rolls N ,",
    "N tries|casts|attempts|goes|rolls": "N times",
    "twice": "2 times",
    "knocked out": "",
}


def other_question(question: Question) -> Data | None:
    """None for a question about an attack."""
    typed = {token.text for text in question.texts for token in Reader(text).tokens}
    hows = {_GATHERING[word] for word in typed if word in _GATHERING}
    if "skirmish" not in typed and (typed & _OF_AN_ATTACK or not (hows or "dice" in typed)):
        return None
    kinds = {
        synonyms({word: word for word in (*_GATHERING, "character", "skirmish")}): "noun",
        synonyms({"roll": "rolls", "times": "times", "dice": "dice"}): "figure",
    }
    found = said(
        question,
        GameWords(Lexicon(idioms=_IDIOMS), kinds, "give the count that is rolled against"),
        lambda _: 0,
    )
    return heading((), found.passed_over) | (_gathering(found, hows) if hows else _skirmish(found))


def _numbers(found: Said) -> dict[str, list[int]]:
    """Each number, under "roll", "times", "dice", "character" or "count"."""
    numbers: dict[str, list[int]] = {key: [] for key in ("roll", "times", "dice", "character", "count")}
    line, key = found.words(), "count"
    for place, word in enumerate(line):
        before, after = word_at(line, place - 1), word_at(line, place + 1)
        if word.kind == "dice":
            numbers["dice"].append({"d6": 1, "1d6": 1, "2d6": 2}.get(word.text, 0))
        elif word.is_amount:
            goes_on = key == "roll" and before.text in ("and", "then", "a") and after.kind != "noun"
            key = "roll" if before.meaning == "roll" or goes_on else str(after.meaning)
            key = "times" if word.kind == "times" else key if key in numbers else "count"
            key = "count" if key == "roll" and not (before.meaning == "roll" or goes_on) else key
            if word.is_signed or (token := Reader(word.typed).tokens[0]).flaw:
                raise Refused(f'"{word.typed}" plays no part in this roll. Leave it out')
            numbers[key].append(token.value)
    return numbers


def _skirmish(found: Said) -> Data:
    numbers = _numbers(found)
    dice, totals = numbers["dice"] + numbers["count"], numbers["roll"]
    if len(totals) == 1 == len(dice) and totals[0] <= 2:  # `I roll 2 dice and he rolls 1`
        dice, totals = dice + totals, []
    dice = dice or [2 if total > 6 else 1 for total in totals]
    if len(dice) != 2 or min(dice) < 1 or len(totals) not in (0, 2):
        raise Refused('give both players\' dice, as in "skirmish 2 dice against 1"')
    rolls: Data = {player: {"dice": each} for player, each in zip(("First", "Second"), dice, strict=True)}
    for player, total in zip(rolls, totals, strict=False):
        rolls[player]["roll"] = total
    people = [who for each in found.stretches if each.says_something for who in each.who]
    winner = "Second" if "i" in people and people[0] != "i" else "First"
    expect = {} if totals else {"expect": {"attacker": winner}}
    return {"skirmish": rolls, "players": {player: {} for player in rolls}} | expect


def _gathering(found: Said, hows: set[str]) -> Data:
    numbers = _numbers(found)
    counts, rolls = numbers["count"], numbers["roll"]
    counts = numbers["character"] or counts if "loot" in hows else counts
    tries = numbers["times"][0] if numbers["times"] else max(1, len(rolls))
    if (
        len(hows) != 1
        or len(counts) != 1
        or not len(rolls) <= tries
        or not 1 <= tries <= limits.ACTIONS_IN_TURN
    ):
        raise Refused('ask as in "fish with 3 fish, twice", "chop 2 wood" or "loot with 2 characters"')
    how, count = hows.pop(), Reader(str(counts[0])).count(counts[0], 0)
    characters: list[Data] = [{"name": "Gatherer", "spot": "south"} | ({} if how == "loot" else {"can": how})]
    if how == "loot":
        characters += [{"name": "Companion", "copies": count - 1}] if count > 1 else []
        plot: Data = {"loot": [{"name": "Loot", "copies": tries}]}
    else:
        plot = {"stock": [f"{count}x {'Fish' if how == 'fish' else 'Wood'}"]}
    actions = [{how: "Gatherer"} | ({"roll": rolls[n]} if n < len(rolls) else {}) for n in range(tries)]
    most = tries if how == "loot" else min(tries, count)
    return {
        "players": {"Player": {"characters": characters, "south": plot}},
        "turn": [{"player": "Player", "action": actions}],
        "expect": {"gathered": 0 if found.asks_chance_of(*FAILS) else most},
    }
