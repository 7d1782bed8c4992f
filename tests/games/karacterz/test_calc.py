import json
import shlex

import pytest
from typer.testing import CliRunner

from referee.cli.app import app
from tests.helpers import run

DEMO_MATT = "magic core, magic staff, padded armor, mage, magic stat"
DEMO_ALANDRA = "agility core, quarterstaff, physical stat, agility stat, champion + weapon mastery"
ARGUMENTS = {
    '--attacker "magic staff, mage, 3x magic stat" --target "padded armor" fireball': 11,
    '--attacker "physical 9, atk 2, half 1" --target "defend 2" "Half Physical Attack"': 4,
    # The demonstration's five turns, with the publisher's results.
    f'-a "{DEMO_ALANDRA}" -t "{DEMO_MATT}" "practiced strike"': 7,
    f'-a "{DEMO_MATT}" --in-force "enhancement spell" "rock barrage"': 17,
    f'-a "{DEMO_MATT}" --in-force "enhancement spell, rock barrage" -t "agility 10" -r dodge fireball': 14,
    f'-a "{DEMO_ALANDRA}" --in-force "offensive tactics" -t "{DEMO_MATT}" '
    '-r "elemental shield" "rapid strikes"': 11,
    f'-a "{DEMO_MATT}" --in-force "enhancement spell" "half attack: magic"': 7,
    '-a "magic 4, 2 sword, hidden wand" --swap sword fireball': 8 + 1,
    '-a "12 agility, physical 9, half +1, full=2, agility stat, physical stat" '
    'dodge "agility stat, physical stat"': 17,
    '-a combatant -a "physical 7" combatant': 8,
    '-a "agility 10, magic stat" -t "defend 2" -r "full magic attack" --with "magic stat" '
    '--card "Spinning Jump Kick: agility attack, enhance agility 2" "spinning jump kick"': (12 - 2) + (5 - 2),
    '-a "magic 9" -r "full magic block" '
    '--card \'Lance = { kind = "attack", type = "magic", first_strike = true }\' lance': 9,
    '-a "great axe" --card "Great Axe: weapon, 2 hands, physical 9" -r wall '
    '--card "Wall: blocks magic and agility, defend 2" '
    '"full physical attack"': 7,
    '-a "magic 8, duelist" "duelist: rock barrage"': 10,
    '-a "magic 8, enforcer" "enforcer: dodge"': (8 + 5) // 2 + 2,
    '-a "magic 10" -t "physical 9, half 2" -r "half physical block" '
    '--ruling half-block-adds-half=no "full magic attack"': 8,
    '-a "wand, magic item mastery" --round 2 --target-in-force "full boost (defend)" "rock barrage"': 4
    + 2
    + 2
    - 2,
    # The rulebook's Samurai, whose two cards are not public: Physical 12 + 2 + 1, Atk 1, Combo 1 + 1.
    '-a "samurai, physical 12, duel-wield mastery, dagger" "physical attack +2" "physical attack +0"': 18
    + 19,
    '-a "magic 9, magic stat" -r "agility attack -1" "magic attack +3 + magic stat"': 9 + 3 + 5,
    '-a "agility 7" --card "Kick: agility attack, enhance agility 2 at agility 7" kick': 9,
    '-a "agility 6" --card "Kick: agility attack, enhance agility 2 at agility 7" kick': 6,
    '-a "magic 5" --card "Cry: boost, attack +4 if 5 magic, round" --in-force cry "full magic attack"': 9,
    '-a "physical 9, samurai" --card "Cut: physical attack, attack +2" cut "physical attack +0"': 12 + 11,
    '-a "sword and board" --card "Sword and Board: weapon, 2 hands, physical 5" practiced strike': 7,
    '-a "magic 9, agility stat, magic stat" -r fireball --card "Wall: blocks physical" '
    'wall "agility stat" --with "magic stat" --ruling revealed-attack=any-action': 0 + 5,
}
SPELLINGS = {
    '-a "2x sword, hidden wand" --swap sword fireball': [
        '-a "two swords, wand (hidden)" --swap sword fireball',
        '-a "Sword x2; hidden item: Wand" --swap sword fireball',
        '-a "2 Swords and hidden wand" --swap sword fireball',
    ],
    '-a "magic staff, mage, atk 2" -t "magic defend 2, defend 1, damage 17" fireball': [
        '-a "magic staff + mage + attack +2" -t "2 magic defense, def=1, 17 damage" fireball',
    ],
    '-a "prodigy + 4x magic stat" "half magic attack"': [
        '-a "prodigy with four magic stats" half magic attack',
        '-a "prodigy+4 magic stats" "magic half attack"',
    ],
    '-a "agility 12, agility stat" dodge "agility stat"': [
        '-a "agility 12, agility stat" dodge agility stat',
        '-a "agility 12, agility stat" "dodge then agility stat"',
    ],
    "-a combatant combatant": ["-a combatant activate combatant"],
    '-a "hand dodge + fireball" "full physical attack: dodge"': [
        '-a "hand dodge + fireball" "full physical attack + dodge"',
        '-a "hand dodge, hand fireball" "full attack physical" --with dodge',
    ],
}


def calc(arguments, *more):
    return run("calc", *shlex.split(arguments), *more)


@pytest.mark.parametrize(("arguments", "damage"), ARGUMENTS.items())
def test_an_argument_is_settled_in_one_command_and_becomes_a_check(arguments, damage, tmp_path):
    assert json.loads(calc(arguments, "--format", "json").stdout)["outcome"]["damage"]["Target"] == damage
    (tmp_path / "board.toml").write_text(calc(arguments, "--board").stdout, encoding="utf-8")
    assert run("check", tmp_path).stdout == "1 passed\n"


@pytest.mark.parametrize(
    ("plain", "typed"), [(plain, each) for plain, rest in SPELLINGS.items() for each in rest]
)
def test_other_ways_to_type_it_build_the_same_board(plain, typed):
    expected = calc(plain, "--board")
    assert expected.exit_code == 0
    assert calc(typed, "--board").stdout == expected.stdout


@pytest.mark.parametrize(
    ("arguments", "foul"),
    [
        ('-a "combatant, used combatant" combatant', "has been used once this round"),
        ('-a exhausted "full magic attack"', "no combat card in hand"),
        ('-a "hand dodge" "half magic attack" --ruling early-half-action=never', "still holds a combat card"),
        ('-a "2 swords, hidden wand" --swap wand fireball', "name the card that Wand replaces"),
        ('-a "katana, dagger"', "discard one or hide Dagger"),
        ('-a "quarterstaff, dagger, rondache"', "and has 2; discard one"),
        ('-a "katana, bow, dagger"', "and has 2; discard several"),
    ],
)
def test_a_foul_is_named_with_only_the_mends_that_would_do(arguments, foul):
    (message,) = (each["message"] for each in json.loads(calc(arguments, "-f", "json").stdout)["fouls"])
    assert foul in message
    assert ("hide" in message) == ("hide" in foul)


@pytest.mark.parametrize(
    ("line", "offered"),
    [
        ("calc fireb", ["fireball"]),
        ("calc -r half-magic-b", ["half-magic-block", "half-magic-boost"]),
        ("calc -a katana,samu", ["katana,samurai"]),
    ],
)
def test_the_shell_completes_cards_and_actions(line, offered):
    env = {"_REFEREE_COMPLETE": "complete_bash", "COMP_WORDS": f"referee {line}"}
    env["COMP_CWORD"] = str(len(line.split()))
    assert CliRunner().invoke(app, env=env, prog_name="referee").stdout.split() == offered


def test_a_foul_is_status_1_and_its_board_expects_the_foul():
    arguments = '-a "katana, physical stat" -r "full physical block" "practiced strike" "physical stat"'
    assert calc(arguments).exit_code == 1
    assert 'fouls = ["combo-broken"]' in calc(arguments, "--board").stdout


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("firebal", 'PLAY: unknown card "firebal". Did you mean "Fireball"?'),
        ("-t plate fireball", '--target: "plate" could be Full-Plate Armor or Half-Plate Armor'),
        ("tornado", '--card "Tornado: '),
        ("spinning jump kick", '--card "Spinning Jump Kick: agility attack'),
        ("healing potion", '--card "Healing Potion: boost'),
        ("-a zweihander fireball", '--card "Zweihander: weapon'),
        ('-a "magic stat 3" fireball', 'write "3x magic stat"'),
        ('-a "99999x magic stat" fireball', "too many cards"),
        ('-a "999999999999x magic stat" fireball', "too large"),
        ('"magic attack"', 'PLAY: say which: "magic attack +0"'),
        ('-r "half block" fireball', 'for example: "Half Block: magic"'),
        ('-a "magic stat" "magic stat"', 'Write: --with "Magic Stat"'),
        ("-a duelist duelist", '"Duelist: CARD"'),
        ('-a "sorcerer: physical, sword, scimitar" fireball', '"Sorcerer: physical of S'),
        ('--card "X: magic attack, +2 at magic 9" x', '"+2 at magic 9" is not understood'),
        ("--cards missing.toml fireball", "missing.toml: cannot read"),
        ('"full boost"', 'choice of "atk" or "defend"'),
        ('--card "X: magic attack, sparkly" x', '"sparkly" is not understood'),
        ('--card "X: attack" x', "--card: X: an attack needs its stat type"),
        ("", "referee calc --help"),
    ],
)
def test_a_mistake_is_explained_in_the_commands_own_terms(arguments, message):
    result = calc(arguments)
    assert result.exit_code == 2
    assert message in result.stderr
