"""However a question is put, it is read as it was meant or refused. It is never read as another."""

import random
from collections import Counter

from referee.core.errors import InputError
from referee.core.text.words import Question
from tests.games.karacterz.text.test_questions import CALCULATOR

# What is meant, and ways to say it.
WEAPONS = {
    "Katana": "katana|a katana",
    "Magic Staff": "staff|a magic staff",
    "2x Sword": "two swords|2x sword|sword x2",
    "Dagger": "dagger|a dagger",
    "Wakizashi": "wakizashi|waki",
    "Bow": "bow|a bow",
}
TRAINING = {
    "Mage": "mage",
    "Samurai": "samurai",
    "Duelist": "duelist",
    "Combatant": "combatant",
    "Dual-Wield Mastery": "dual wield",
    "Elemental Mastery": "elemental mastery",
    "Magic Stat": "magic stat|a magic stat",
    "3x Physical Stat": "3 physical stats|three phys stats|physical stat x3",
}
ARMOR = {
    "Padded Armor": "padded|padded armour",
    "Kozane Armor": "kozane",
    "Half-Plate Armor": "half plate",
    "Magic Robe": "magic robe|a robe",
    "Gi": "gi|a gi",
    "Buckler": "buckler|a buckler",
    "Kite Shield": "a kite shield",
}
STRENGTH = {
    "magic 9": "magic 9|9 magic|M9",
    "physical 12": "12 phys|physical: 12",
    "agility 10": "agi 10|A10",
}
EXTRAS = {
    "atk 2": "atk +2|+2 attack|2 atk",
    "half 1": "half 1|half bonus 1",
    "Enhancement Spell": "enhancement spell",
}
DEFEND = {"defend 2": "def 2|2 defence", "magic_defend 3": "magic defend 3|3 magic def"}
PLAYS = {
    "Fireball": "fireball|a fireball",
    "Rock Barrage": "rock barrage",
    "Rapid Strikes": "rapid strikes",
    "Half Physical Attack": "half physical attack|a half phys attack",
    "Full Magic Attack": "full magic attack|full attack (magic)",
    "Agility Attack +3": "agility attack +3|a +3 agility attack",
}
REPLIES = {"Dodge": "dodge", "Full Magic Block": "full magic block", "Elemental Shield": "elemental shield"}
FORMS = [
    "{play} with {a} vs {t}",
    "{play} using {a} against someone with {t}",
    "{a} {play} vs {t}",
    "{a}, {play} into {t}",
    "{a} vs {t}, {play}",
    "{play} ({a}) vs {t}",
    "how much damage does {play} do to {t} if I have {a}?",
    "how much does {play} with {a} do against {t}",
    "I have {a}, they have {t}, I play {play}",
    "they have {t}. I have {a} and use {play}",
    "he hits me with {play}, he has {a} and I have {t}",
    "how much do I take from {play} with {a} if I have {t}",
    "attacker: {a}; target: {t}; {play}",
    "{a} uses {play} on a target with {t}",
    "against {t}, what does {play} do with {a}",
    "{play} against {t} with {a}",
    "{play} from {a} to {t}",
]
REPLY_FORMS = [" if they {}", ", they respond with {}", " and he plays {}"]


def some(rng, *chances):
    return [rng.choice(list(each.items())) for each, chance in chances if rng.random() < chance]


def said(rng, items):
    ways = [rng.choice(ways.split("|")) for _, ways in rng.sample(items, len(items))]
    return rng.choice([", ", " and ", " + ", " "]).join(ways)


def meant(player):
    cards = [
        each["card"] if type(each) is dict else each
        for key in player.keys() - {"bonuses"}
        for each in player[key]
    ]
    return sorted(cards + [f"{bonus} {amount}" for bonus, amount in player.get("bonuses", {}).items()])


def reading(line):
    board = CALCULATOR.read(Question([line]))
    plays = board.get("turn", [{}])[0].get("play", {})
    return [(meant(player), plays.get(name, [])) for name, player in board["players"].items()]


def case(rng):
    attacker = some(rng, (rng.choice([WEAPONS, STRENGTH]), 1), (TRAINING, 0.5), (EXTRAS, 0.4), (ARMOR, 0.15))
    target = some(rng, (rng.choice([ARMOR, DEFEND]), 1), (STRENGTH, 0.15), (WEAPONS, 0.1))
    play, form = some(rng, (PLAYS, 1)), rng.choice(FORMS)
    reply = [] if "I have {t}" in form else some(rng, (REPLIES, 0.3))
    line = form.format(play=said(rng, play), a=said(rng, attacker), t=said(rng, target))
    line += rng.choice(REPLY_FORMS).format(said(rng, reply)) if reply else ""
    sides = ((attacker, play), (target, reply))
    return line, [(sorted(dict(cards)), [{"card": name} for name, _ in plays]) for cards, plays in sides]


def test_nine_in_ten_are_read_and_none_is_misread():
    rng, results = random.Random(1), Counter()
    for _ in range(600):
        line, expected = case(rng)
        try:
            assert reading(line) == expected, line
            results["read"] += 1
        except InputError:
            results["refused"] += 1
    assert results["read"] > 9 * results["refused"]
