"""Questions for `calc`, as people type them."""

from fractions import Fraction

import pytest

import referee
from referee.core.analysis.calc import Calculator
from referee.core.boards.loader import Loader
from referee.core.text.words import Question
from referee.games import GAMES
from referee.games.dead_world import GAME
from referee.games.dead_world.text.words import WORDS
from tests.helpers import run

CARDS = ["Knight: 6 hp, speed 5, equip, charge 3 dmg cost 2, riposte: counter 2", "Sword: weapon, +1 damage"]
CALCULATOR = Calculator(GAME, WORDS, Loader(GAMES), CARDS)
PAST_A_BLOCK = Fraction(4, 6) * Fraction(1, 6)  # Speed 6 is capped at 5.


def ask(line):
    """`ATTACKER | TARGET | PLAY | REPLY`, or one sentence."""
    if "|" not in line:
        return CALCULATOR.answer(Question([line])).result
    attacker, target, play, reply = (
        [part] if part.strip() else [] for part in [*line.split("|"), "", ""][:4]
    )
    return CALCULATOR.answer(Question(play, attacker, target, reply)).result


@pytest.mark.parametrize(
    ("line", "chance"),
    [
        ("speed 4, damage 3 | speed 6, block, health 5", PAST_A_BLOCK),
        ("speed 4 | speed 6 | | block", PAST_A_BLOCK),
        ("speed 6 with shield, damage 3 vs health 3", Fraction(5, 6)),
        ("Ranger speed 4 | Guard hp 5 speed 6 parry | slash 3", PAST_A_BLOCK),
        ("speed 4 attack for 3 against speed 6 blocker with 5 health", PAST_A_BLOCK),
        ("speed 4 3 dmg into speed 5 block and counter 1, 4 hp", PAST_A_BLOCK),
        ("I have speed 4 and hit for 3, he has 5 health and blocks at speed 5", PAST_A_BLOCK),
        ("speed 6, bleeding, has a shield | health 3 | attack for 3", Fraction(min(6 - 1, 5), 6)),
        ("what are the odds a speed 3 character hits the leader", Fraction(3, 6)),
        ("bleeding speed 1 attacker, 3 attacks at the leader", 1 - Fraction(5, 6) ** 3),
        ("speed 4 attacks twice for 3 damage against a 6 hp target", Fraction(4, 6) ** 2),
        ("can a speed 4 guy with 3 damage kill a 3 hp zombie", Fraction(4, 6)),
        # The one block is spent on the first hit.
        ("speed 4, 3 damage, 2 attacks vs 3 health speed 6 block, 1 energy", Fraction(14, 27)),
        ("speed 4 damage 3 | speed 6 blocks health 5 no energy", Fraction(4, 6)),
        ("Black Steed, speed 6, damage 1, bleeding | leader", Fraction(6 - 1, 6)),
        ("speed 4 attacker, speed 6 defender with a block", PAST_A_BLOCK),
        ("speed 4 slash 3 | speed 6 parry | slash", PAST_A_BLOCK),
        ("speed 4, damage 3 vs health 5 speed 6 block, I roll 3", Fraction(1, 6)),
        ("knight with sword | health 4", Fraction(5, 6)),
        ("knight, bleeding | knight, 2 health | | riposte", Fraction(5 - 1, 6)),
        ("speed 4 | health 9 | slash 3 damage x3", Fraction(4, 6) ** 3),
        ("speed 4, rolled 2 | speed 3, hp 5 | 3 damage | dodge", Fraction(3, 6)),
        ("Dave's ghoul (speed 3) bites my scout for 2, scout has 2 hp", Fraction(3, 6)),
        ("my scout has 2 hp and gets attacked by a ghoul with speed 3 for 2 damage", Fraction(3, 6)),
        ("he is bleeding and has 2 hp, I have speed 4 and do 2 damage", Fraction(4, 6)),
        ("I'm speed 4, he's speed 6 with a shield", PAST_A_BLOCK),
        ("Speed 5 but I'm bleeding, odds?", Fraction(5 - 1, 6)),
        ("S4 D2, +1 speed from horse, not bleeding | H2", Fraction(4 + 1, 6)),
        ("speed 3, 2 damage, twice | hp 5, 3 damage on it", 1 - Fraction(3, 6) ** 2),
        ("speed 3, 2 damage, twice | 2/5 hp", 1 - Fraction(3, 6) ** 2),
        ("speed 4 dmg 2 vs hp 2, and I am bleeding", Fraction(4 - 1, 6)),
        ("fish with 3 fish", Fraction(3, 6)),
        ("chance to catch a fish with 2 fish in the lake, 2 tries", Fraction(2, 6) * Fraction(1, 6)),
        ("loot with 4 characters", Fraction(4, 6)),
        ("skirmish 2 dice vs 1", Fraction(181, 181 + 20)),
    ],
)
def test_odds(line, chance):
    assert ask(line).chance == chance


@pytest.mark.parametrize(
    ("line", "damage"),
    [
        ("speed 4, damage 3, rolled 3 | health 5, speed 6 | | block, rolled 6", 3),
        ("speed 4, rolls a 1 | 5 hp, speed 3 | attack 3 | blocks with a 2", 0),
        ("speed 4, damage 3 | health 5, speed 6, block | roll 3, block roll 6", 3),
        ("speed 4, damage 3 vs health 5, speed 6, rolls 3, blocks, rolls 6", 3),
        ("speed 4 damage 3 against health 5 speed 6 block, attacker rolls 3, defender rolls 5", 0),
        ("does a roll of 4 hit with speed 4 while bleeding", 0),
        ("Speed: 4, Damage: 3 | HP: 5, KO'd", 3),
        ("ranger speed 4 attacks guard with 5 health for 3 damage, rolls a 2", 3),
        ("speed 4, club +2 damage | health 5, armour 1 | 3 damage, roll 4", 3 + 2 - 1),
        ("speed 4, damage 3, –1 damage, roll 1 | hp 9", 3 - 1),
        ("speed 4, damage 3, rolls 2, 5 and 1 | hp 9", 3 + 0 + 3),
        ("speed 4, speed -1, roll 4 | hp 9 | Slash - 2 damage", 0),
        ("I rolled 2 with speed 4 for 3 damage, she has 9 hp and speed 3 and rolled a 1 to block", 0),
        ("speed 4, damage 2, +1 from axe, roll 1 | hp 9", 2 + 1),
        ("speed 4, roll 4 | hp 9 | Slash - 2 damage", 2),
    ],
)
def test_verdicts(line, damage):
    assert ask(line).outcome["damage"] == damage


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("speed 4, poisoned, damage 3 | health 5", '"poisoned" is no rule'),
        ("speed 4, damage 3 | block", 'Add to --target, for example: "speed 4"'),
        ("speed 4 vs speed 6 block, rolled 3", "could be attacker rolls 3 or defender rolls 3"),
        ("speed 4, bleeding so -1 speed, 2 damage | hp 2", "Bleeding takes 1 from Speed by itself"),
        ("vampiric speed 4, damage 2 vs health 3", '"vampiric" is no rule'),
        ("speed 4, damage 2 with a shotgun | hp 2", '"shotgun" is no rule'),
        ("speed 4, damage 2 | 4 hp left, taken 3 damage", "only the health that is left"),
        ("his ghoul has speed 3, my scout has speed 5", "say who attacks whom"),
        ("speed 4, damage 2, a shotgun | hp 2", '"shotgun" is no rule'),
        ("speed 4, damage 2 | hp 2, -1 damage from helmet", "armor 1"),
        ("speed 4, speed 5 | leader", "given twice"),
        ("speed 4, 2 attacks | speed 6, block 1 energy", "could be cost 1 or pool 1"),
        ("speed 4 | health 5, slash 2 damage", "the target only defends"),
        ("speed 4, roll 7 | leader", "a die shows 1 to 6"),
        ("speed 4 | leader, health 5", "a Leader has no figures"),
    ],
)
def test_refusals(line, message):
    with pytest.raises(referee.InputError, match=message):
        ask(line)


def test_the_printed_board_passes_check(tmp_path):
    printed = run("calc", "-g", "dead-world", "speed 4, 3 damage vs speed 6, block, 3 hp", "--board").stdout
    (tmp_path / "b.toml").write_text(printed)
    assert 'chance = "1/9"' in printed
    assert run("check", tmp_path / "b.toml").exit_code == 0


def test_a_bare_reply_is_a_roll_unless_either_side_could_have_made_it():
    words = ("calc", "-g", "dead-world", "-a", "speed 4, damage 2", "-r", "5", "-t")
    assert "rolls 5, over 4" in run(*words, "health 3").stdout
    assert "attacker rolls 5 or defender rolls 5" in run(*words, "health 3, speed 3, block").stderr


def test_a_word_taken_for_a_name_is_shown_as_one():
    shown = run("calc", "-g", "dead-world", "ghoul speed 4, damage 2 vs health 3").stdout
    assert 'Read only as a name: "Ghoul"' in shown


@pytest.mark.parametrize(
    ("line", "chance"),
    [
        ("he's bleeding with 3 hp, what do I need to roll? speed 4, 3 damage", Fraction(4, 6)),
        ("he has 3 hp and speed 5, can I hit him? 3 damage speed 2", Fraction(2, 6)),
        ("speed 4 3 damage, he is bleeding, do I hit?", Fraction(4, 6)),
    ],
)
def test_the_question_says_whose_the_figures_are(line, chance):
    assert ask(line).chance == chance


def test_a_knocked_out_target_named_first_is_not_the_attacker():
    result = ask("he's KO'd with 2 hp left, do I even need to roll? speed 1, 2 damage")
    assert result.outcome["health"]["Target"] == {"Target": 2 - 2}


@pytest.mark.parametrize("figure", ["def 1", "he has defense 2", "helmet 1", "cover +1"])
def test_a_defence_is_not_taken_for_the_name_of_an_attack(figure):
    with pytest.raises(referee.InputError, match="armor 1"):
        ask(f"speed 4 damage 3 vs health 5, {figure}")


@pytest.mark.parametrize(
    "asked",
    [
        *("is it a ko", "ko?", "does it ko", "can I ko", "chance of ko", "chance to ko", "ko chance"),
        *("will he be knocked out", "does he get knocked out", "is he kod", "is he knocked out"),
        "does my attack ko",
    ],
)
def test_a_state_that_is_asked_about_is_not_taken_as_given(asked):
    assert ask(f"speed 4 damage 3 vs health 3, {asked}").chance == Fraction(4, 6)


@pytest.mark.parametrize(
    "said",
    ["he is ko", "what if he is knocked out?", "does it matter that he is knocked out?", "knocked out"],
)
def test_a_state_that_is_given_stands(said):
    assert ask(f"speed 4 damage 3 vs health 3, {said}").outcome["damage"] == 3


@pytest.mark.parametrize(
    "line",
    [
        "speed 4 damage 3 vs health 5 with 2 damage already",
        "speed 4 damage 3 vs health 5, already has 2 damage",
        "speed 4 damage 3 vs health 5, he has 2 damage so far",
        "does speed 4 damage 3 knock out health 3",
        "speed 4 damage 3 ko 3 hp guy",
    ],
)
def test_the_target_has_three_health_left(line):
    found = ask(line)
    assert [each.chance for each in found.results if each.outcome["health"]["Target"]["Target"] == 0] == [
        Fraction(4, 6)
    ]


def test_damage_that_a_target_has_may_be_taken_or_dealt():
    with pytest.raises(referee.InputError, match="2 damage taken or counter 2"):
        ask("speed 4 damage 3 vs health 5 with 2 damage")
