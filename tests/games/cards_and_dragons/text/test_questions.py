import json
import shlex
from fractions import Fraction

import pytest

from tests.helpers import run


def calc(line, *options):
    """A line that starts with no option is one sentence."""
    words = shlex.split(line) if line.startswith("-") else [line]
    return run("calc", "-g", "cards-and-dragons", *words, *options)


def answer(line):
    return json.loads(calc(line, "-f", "json").stdout)


def two_of_three(bout):
    return bout * bout * (3 - 2 * bout)


@pytest.mark.parametrize(
    ("line", "chance"),
    [
        ('-a "d8+1, critical, double" -t "monster 15"', Fraction(3, 8)),  # Faces 6, 7 and 8 deal 17.
        ("what are the odds of killing a 15 with a d8+1 crit double?", Fraction(3, 8)),
        ('-a "weapon d8 + 1, enchantment double" -t "monster with 15 health"', Fraction(2, 8)),
        ("Right, Gaz has a d6+2 and he's up against a troll with 6 health, can he?", Fraction(3, 6)),
        ("I've got an eight-sided die plus one and the monster needs six", Fraction(4, 8)),
        ("an Ice Troll (6) attacks me, I have d8+1", Fraction(4, 8)),
        ("d6 x2 damage vs monster 8", Fraction(3, 6)),
        ("flipped a 4 monster and all i've got is a d4+1", Fraction(2, 4)),
        ("d8+2 vs monster 6, the +2", Fraction(5, 8)),
        ("need more than 4 on a d6", Fraction(2, 6)),
        ('-a "Rusty Dagger (d6+1), fireball +2" -t "Giant Rat (7)"', Fraction(3, 6)),
        ("we both have a d6 and the boss is a 5", Fraction(3 + 2 + 1, 36)),
        ("Tom (d4+1) challenges Lucy (d4)", two_of_three(Fraction(10, 10 + 3))),
        ("me d4+1, him d4, who wins the duel", two_of_three(Fraction(10, 10 + 3))),
        ("critical d10 vs ice dragon 9", Fraction(4, 10)),
        ("d8–1 against a 4 hp goblin", Fraction(4, 8)),
        ("d12 crit from 9 vs 10", Fraction(4, 12)),
        ('-a "d6+1 double, d4" -t 12', Fraction(2 + 4 + 4, 24)),  # 9, 11 or 13, and the d4.
        ("d6, d4, double on the d6 vs 9", Fraction(0 + 0 + 2 + 4 + 4 + 4, 24)),
        ("dual wielding d6s vs 8", Fraction(5 + 4 + 3 + 2 + 1, 36)),
        ('-a "shiv d4, happiness +1" -t "easy monster 5"', Fraction(1, 4)),
        ('-a "d6, fury" -t troll --card "Fury: spell +3" --card "Troll: monster 7"', Fraction(3, 6)),
        ("2 players with d6 each vs boss 5", Fraction(3 + 2 + 1, 36)),
        ("Ann has d6, Bo has d6, boss 5", Fraction(3 + 2 + 1, 36)),
        ('-a d6 -a d6 -t "boss 5"', Fraction(3 + 2 + 1, 36)),
        ('-a d6 --with "d6 rolled 5" -t "boss 5"', Fraction(2, 6)),
        ('-a "doubled d6+1, +3 spell" -t d8+2', two_of_three(Fraction(7, 7 + 4))),
        ("odds of beating the stand-in with two d4s", two_of_three(Fraction(5, 5 + 8))),
        ("duel against a d4 with my d4+1", two_of_three(Fraction(10, 10 + 3))),
        ("d6 duels d6, 4 vs 3", 1 - Fraction(1, 2) ** 2),
        (
            '-a "d10+2 double" -t "hard 12 then epic 16 then duel two d8+1"',
            Fraction(3 * 2, 25) * two_of_three(Fraction(23, 38)),
        ),
    ],
)
def test_with_no_roll_it_gives_the_odds(line, chance):
    assert Fraction(answer(line)["chance"]) == chance


@pytest.mark.parametrize(
    ("line", "damage"),
    [
        ('-a "d8+1, critical, double" -t "monster 15" 6', 8 * 2 + 1),
        ("can a d6+1 with double damage kill a 9 if I roll a 4?", 4 * 2 + 1),
        ("is the +1 doubled on a d6+1, roll 4", 4 * 2 + 1),
        ("how much does a d8+1 with critical do on a 6", 8 + 1),
        ('-a "d6+1 double, d4" -t "12 hp" "4 2"', 4 * 2 + 1 + 2),
        ("d6 with crit and double and a d4 vs 12, rolled 5 and 3", 6 * 2 + 3),
        ("d6 double, fury spell +3, armor +1, rolls 2", 2 * 2 + 3 + 1),
        ("d8+1 crit x2 damage, rolled 6", 8 * 2 + 1),
        ("6-sided die w/ spell 3, rolled 2", 2 + 3),
        ("d6, +3 spell in a jar, rolled 2", 2),
        ('-a "d8+1; two d4; d6+1" -t "ice boss 6" "6 3 2 4"', 6 + 1 + 3 + 2 + 4 + 1),
    ],
)
def test_with_the_roll_it_gives_the_damage(line, damage):
    assert answer(line)["outcome"]["damage"] == damage


@pytest.mark.parametrize(
    "line", ["d6+1 duels d8, 4-3, 5-2", '-a d6 -t d6 "4 vs 3, 5 vs 2"', '-a "d6 rolls 4, 5" -t d6 -r "3 2"']
)
def test_a_duel_with_its_rolls(line):
    assert answer(line)["outcome"]["rank"] == {"Attacker": 2, "Target": 1}


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("d6, d4, double vs 9", "say which weapon has Double"),
        ("2 d6+1 vs 9", "could be 2d6+1 or 2x d6+1"),
        ("do I kill it with a d8", "give the number on the monster"),
        ("2 of us, both d6, +1 for me, vs boss 4", "where players differ"),
        ("d6 vs armoured troll 5", '"armoured" is no rule'),
        ("d6 vs troll 5, he has +2", "a monster has only its number"),
        ("d6 vs 5, the other guy has d8", "only a boss is fought together"),
        ("Ann has d6, Bo has d6 vs 5", "only a boss is fought together"),
        ("d6 x2 vs 9", "is unclear"),
        ("d6+1 +2 vs d8", "say what gives each bonus"),
        ("d6 with advantage vs 5", '"advantage" is no rule'),
        ("d6 vs less than 4", '"less" is no rule'),
        ("d8 and d6 vs boss 6", "put ; between players"),
        ("d8 vs boss 6 x 3", "all 3 players"),
        ("shiv vs 5", '"Shiv d6+1"'),
        ("the boss has 18 health, 3 players, we deal 8, 6 and 5", "18 per player or 18 health in total"),
        ("duel, I deal 7 and he deals 5", "the bouts stand at 1 to 0"),
        ("-a d6 -t goblin", "give the number on the monster"),
    ],
)
def test_it_never_guesses(line, message):
    result = calc(line)
    assert result.exit_code == 2
    assert message in " ".join(result.stderr.split())


@pytest.mark.parametrize("reply", ["4", "rolled 4", "I rolled a 4"])
def test_against_a_monster_the_reply_is_the_attackers_roll(reply):
    assert answer(f'-a "d6+1, double" -t "monster 9" -r "{reply}"')["outcome"]["damage"] == 4 * 2 + 1


def test_a_word_taken_for_a_name_is_shown_as_one():
    assert 'Read only as a name: "Cave Troll"' in calc('-a d6 -t "cave troll 4"').stdout
    assert "Read only" not in calc('-a "d6, +1 damage" -t "monster 4"').stdout


def test_a_bonus_that_no_card_gives_is_not_dropped():
    assert "say what gives the +2" in calc("d8 rolled 5 vs monster 6, the +2").output
