"""What `calc` is asked about the rolls that are no attack: gathering, and the Skirmish."""

from referee.core import limits
from referee.core.text.english import AGAINST, ARTICLES, CHATTER, phrases
from referee.core.text.reader import Reader, synonyms
from referee.core.text.sentences import plainly
from referee.core.text.words import Data
from referee.games.dead_world.text import vocabulary as said

_GATHERING = synonyms(
    {
        "fish": "fish, fishing, catch, catching, cast, casting",
        "chop": "chop, chopping, wood, trees",
        "loot": "loot, looting",
    }
)
_FILLERS = (
    *ARTICLES,
    *AGAINST,
    *CHATTER,
    *phrases(
        "of, to, at, with, in, on, from, for, left, control, stock, stocked, get, go, try, trying, succeed"
    ),
    *phrases(
        "lake, pond, river, forest, location, battlefield, characters, character, out, in play, successful"
    ),
    *phrases("field, mat, skirmish, dice, die, winning"),
)


def other_question(text: str) -> Data | None:
    text = plainly(text)
    reader = Reader(text)
    words = {token.text for token in reader.tokens}
    if "skirmish" in words or "dice" in words:
        return _skirmish(reader)
    is_attack = words & {"speed", "spd", "damage", "dmg", "attack", "attacks", "leader"}
    if not is_attack and any(reader.matches(_GATHERING) for reader.at in range(len(reader.tokens))):
        return _gathering(Reader(text))
    return None


def _skirmish(reader: Reader) -> Data:
    dice = []
    while reader.more(*_FILLERS, "roll"):
        if token := reader.token("dice"):
            dice.append({"d6": 1, "1d6": 1, "2d6": 2}.get(token.text, 0))
        elif (number := reader.number()) is not None:
            dice.append(number)
        else:
            reader.finish()
    if len(dice) != 2 or min(dice) < 1:
        raise reader.refusal('give both players\' dice, as in "skirmish 2 dice against 1"')
    rolls = {player: {"dice": each} for player, each in zip(("First", "Second"), dice, strict=True)}
    return {"skirmish": rolls, "players": {player: {} for player in rolls}, "expect": {"attacker": "First"}}


def _gathering(reader: Reader) -> Data:
    hows, counts, rolls, tries = set(), [], [], 1
    while reader.more():
        if reader.skip("catch one", "get one", "catching one", "getting one"):
            continue
        if reader.matches(said.ROLLS) and (face := said.face(reader)):
            rolls.append(face)
        elif how := reader.take(_GATHERING):
            hows.add(how)
        elif reader.skip("twice"):
            tries = 2
        elif (number := reader.number()) is not None:
            if reader.skip("times", "tries", "casts", "attempts"):
                tries = number
            else:
                counts.append(number)
        elif not reader.skip(*_FILLERS):
            reader.finish()
    if (
        len(hows) != 1
        or len(counts) != 1
        or not len(rolls) <= tries
        or not 1 <= tries <= limits.ACTIONS_IN_TURN
    ):
        raise reader.refusal('ask as in "fish with 3 fish, twice", "chop 2 wood" or "loot with 2 characters"')
    how, count = hows.pop(), reader.count(counts[0], 0)
    characters: list[Data] = [{"name": "Gatherer", "spot": "south"} | ({} if how == "loot" else {"can": how})]
    if how == "loot":
        characters += [{"name": "Companion", "copies": count - 1}] if count > 1 else []
        plot: Data = {"loot": [{"name": "Loot", "copies": tries}]}
    else:
        plot = {"stock": [f"{count}x {'Fish' if how == 'fish' else 'Wood'}"]}
    actions = [{how: "Gatherer"} | ({"roll": rolls[n]} if n < len(rolls) else {}) for n in range(tries)]
    return {
        "players": {"Player": {"characters": characters, "south": plot}},
        "turn": [{"player": "Player", "action": actions}],
        "expect": {"gathered": tries if how == "loot" else min(tries, count)},
    }
