"""Lines at the prompt."""

from contextlib import suppress
from random import Random

import pytest

import referee
from referee.cli.prompt.commands import Prompt
from referee.cli.prompt.questions import Unanswered
from referee.core.errors import RefereeError
from tests.games.dead_world.boards import PARRY, RIPOSTE, SLASH, board, guard, mat, ranger
from tests.helpers import run

CARDS = {
    "Bow": {"slot": "weapon", "moves": [{"name": "Shoot", "damage": 2}]},
    "Imp": {"kind": "character", "health": 2, "speed": 3, "moves": [{"name": "Attack", "damage": 1}]},
}
ANN = mat(ranger(), ranger(name="Scout", moves=[SLASH | {"name": "Jab", "damage": 1}]))
BO = mat(guard(health=9, moves=[PARRY, RIPOSTE]), {"card": "Imp", "copies": 2})
START = referee.position(referee.loads(board(ann=ANN, bo=BO, cards=CARDS)))


@pytest.mark.parametrize(
    ("lines", "left"),
    [
        ("ranger attacks guard, rolls 3", 9 - 3),
        ("turn 7: ranger slashes guard, 2", 9 - 3),
        ("Ann's Ranger attacks Bo's Guard with Slash, rolls a 3, Guard parries with a 2", 9),
        ("ann attacks guard with scout, rolled 2", 9 - 1),
        ("slash guard 1", 9 - 3),
        ("ranger atacks gaurd (rolled 4)", 9 - 3),
        ("ranger hits guard", 9 - 3),
        ("ranger misses guard", 9),
        ("ranger attacks guard 3, blocked", 9),
        ("ranger hits guard but guard blocks and rolls 6", 9 - 3),
        ("ranger attacks guard 3\nguard blocks 5", 9),
        ("scout attacks guard 2 then ranger -> guard 3", 9 - 1 - 3),
        ("ann plays bow on ranger; ranger shoots guard 2", 9 - 2),
        ("ann gives scout a bow, then scout attacks guard with the bow, 1", 9 - 2),
        ("ann plays a bow, attach to scout; scout shoots guard 1", 9 - 2),
        ("ann summons an imp then imp attacks guard r3", 9 - 1),
        ("ranger hits guard\nadjust bo: guard takes 2 damage because infection", 9 - 3 - 2),
        ("ranger hits guard\nadjust bo: guard +1 health", 9 - 3 + 1),
        ("ann passes\nadjust ann: ranger speed +1\nend turn\nranger attacks guard 5", 9 - 3),
    ],
)
def test_what_a_guard_of_9_has_left(lines, left):
    position = START
    for line in lines.splitlines():
        position = position.play(line)
    assert (position.legal, position.outcome["health"]["Bo"]["Guard"]) == (True, left)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("ranger attacks guard", "roll for Slash is missing"),
        ("ranger attacks imp, rolls 2", "Imp 1 or Imp 2"),
        ("ranger attacks guard 5 and hits", "a roll of 5 fails"),
        ("ranger attacks guard for 9 damage", "no attack with those figures"),
        ("ranger attacks guard 2 twice", 'unknown word "twice"'),
        ("ann plays dark knight", "Dark Knight is not a known card"),
        ("ann plays 2 light energy", "could be"),
        ("ranger attacks guard 2, then ann plays imp", "before actions"),
        ("ranger attacks imp 1, 2; guard blocks 1", "only the target defends"),
        ("ann attacks ann's scout with ranger, 2", "one player's turn"),
        ("guard 6", "say what the character does"),
    ],
)
def test_refusals(line, message):
    with pytest.raises(referee.InputError, match=message):
        START.play(line)


SEATING = """\
seat Ann: full game, attacker, energy 0
seat Bo: energy 0
card Ranger: health 5, speed 4, slash 3 damage cost 1, equip
card Guard: 5 hp, 6 speed, parry: block, 1 energy; bash 1 damage 1 energy
card Medic: hp 3, speed 3, patch up heals 2 cost 1, explore brings lake, 2 fish cost 0
card Sword: weapon, +1 damage
card Lake: location, 3 fish
card Wall: structure, 2 wood, defensive
card Fish: heal 2
ann plays ranger and light energy
bo plays guard, dark energy
ann: play sword, light
bo passes
ann plays medic, plays fishing rod on medic
"""
GAME = """\
medic uses explore in the south
medic moves south, fishes 1
end turn
guard hits ranger
adjust Ann: ranger takes 1 damage because infection
ann attaches fish to ranger and plays wood in the north
burn fish on ranger
ranger attacks guard with slash and rolls a 2
guard parries, rolled 6
bo: guard bashes ranger, misses
ann plays wood north, builds wall in the north
attack guard with ranger, roll 5
undo
attack guard with ranger, roll 1
ranger attacks bo 4
"""


def test_a_whole_game(tmp_path):
    played = run("play", tmp_path / "g.toml", "-g", "dead-world", stdin=SEATING + GAME)
    assert (played.exit_code, played.stdout.split()[-2:]) == (0, ["Ann", "wins"]), played.output
    outcome = referee.resolve(referee.load(tmp_path / "g.toml")).outcome
    assert outcome["health"] == {"Ann": {"Ranger": 5 - 1 - 1 + 2, "Medic": 3}, "Bo": {"Guard": 0}}
    assert (outcome["north"]["Ann"], outcome["burned"]["Ann"]) == (["Wall"], ["Fish", "Wood", "Wood"])


class Dice(Unanswered):
    """Answers a question about a roll, and no other."""

    def __init__(self, rng):
        self.rng = rng

    def value(self, missing, cards):
        if missing.kind != "roll":
            raise missing
        return self.rng.choice(missing.options)


EXTRAS = ["guard blocks", "bo plays guard", "bo plays dark", "adjust bo: 1 damage", "adjust ann: energy 1"]


@pytest.mark.parametrize("seed", range(6))
def test_every_listed_move_is_played_and_resolve_agrees_with_the_prompt(seed, tmp_path):
    rng, path = Random(seed), tmp_path / "g.toml"
    prompt = Prompt.opened(str(path), "dead-world", None, None, Dice(rng))
    assert prompt.read_lines(SEATING.splitlines()) == 0
    book = prompt.book
    for _ in range(30):
        player = rng.choice(["Ann", "Bo", *[book.position().table.position.player] * 3])
        if not (listed := book.position().moves(player)):
            break
        if rng.random() < 0.25:
            with suppress(RefereeError):
                book.play(rng.choice(EXTRAS))
        else:
            book.play(rng.choice(listed).text)
        if rng.random() < 0.1:
            book.undo(1)
            book.redo(1)
        assert referee.resolve(referee.load(path)).outcome == book.position().outcome


def test_only_the_attacker_has_a_move_before_the_first_turn():
    position = referee.position(referee.loads(board(ann=mat(), bo=mat(), attacker="Bo")))
    assert [[move.text for move in position.moves(name)] for name in ("Ann", "Bo")] == [[], ["bo passes"]]


def test_a_game_under_way_is_seated_and_played_on(tmp_path):
    lines = """\
card Knight: 20 hp, speed 4, sword swing 2 damage, shield block, equip
card Dark Knight: health 20, speed 3, cleave for 4 costs 2
card Fort: defending location, hides axe
seat Ann: attacker, knight, 5 energy
seat Bo: knight (bleeding), dark knight with 7 health, fort, 2 light 3 dark
turn 5
my knight hits bo's knight, he blocks with a 4
dark knight cleaves knight 1
bo moves knight to the fort, loots 1
"""
    assert run("play", tmp_path / "g.toml", "-g", "dead-world", stdin=lines).exit_code == 0
    outcome = referee.resolve(referee.load(tmp_path / "g.toml")).outcome
    assert outcome["health"] == {"Ann": {"Knight": 20 - 4}, "Bo": {"Knight": 20 - 2, "Dark Knight": 7}}
    assert (outcome["spent"], outcome["gathered"]) == (2 + 1, 1)
