import json
import shlex

import pytest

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
}


def calc(arguments, *more):
    return run("calc", *shlex.split(arguments), *more)


@pytest.mark.parametrize(("arguments", "damage"), ARGUMENTS.items())
def test_an_argument_is_settled_in_one_command_and_becomes_a_check(arguments, damage, tmp_path):
    assert json.loads(calc(arguments, "--format", "json").stdout)["outcome"]["damage"]["Target"] == damage
    (tmp_path / "board.toml").write_text(calc(arguments, "--board").stdout, encoding="utf-8")
    assert run("check", tmp_path).stdout == "1 passed\n"


def test_a_foul_is_status_1_and_its_board_expects_the_foul():
    arguments = '-a "katana, physical stat" -r "full physical block" "practiced strike" "physical stat"'
    assert calc(arguments).exit_code == 1
    assert 'fouls = ["combo-broken"]' in calc(arguments, "--board").stdout


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("firebal", 'PLAY: unknown card "firebal". Did you mean "Fireball"?'),
        ('-a "phisical 9" fireball', 'Did you mean "physical"?'),
        ('-t "paded armor" fireball', '--target: unknown card "paded armor"'),
        ("tornado", "--card"),
        ('"full boost"', 'choice of "atk" or "defend"'),
        ('--card "X: magic attack, sparkly" x', '"sparkly" is not understood'),
        ('--card "X: attack" x', "--card: an attack needs its stat type"),
        ("", "referee calc --help"),
    ],
)
def test_a_mistake_is_explained_in_the_commands_own_terms(arguments, message):
    result = calc(arguments)
    assert result.exit_code == 2
    assert message in result.stderr
