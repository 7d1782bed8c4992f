"""Lines at the prompt, and the turns that they make."""

import json
import random

import pytest

import referee
from tests.helpers import run

BOARD = """
game = "karacterz"
round = 1
cards.Cleave = { kind = "attack", type = "physical", plus = 3 }

[players.Ann]
equipped = [
  "Sword", "Wakizashi", "Samurai", "3x Physical Stat", { card = "Combat Mastery", choose = "physical" },
]
bonuses = { agility = 9 }
hidden = "Wand"

[players.Bo]
equipped = ["Magic Staff", "Magic Stat", "Boost Mastery", "Duelist"]

[players."Cy Young"]
equipped = ["Buckler", "Enforcer", "Elemental Mastery"]
"""
CY = "Cy Young"
TEAM = [{"players": ["Ann", "Bo"], "target": CY}]


def at(card, target, **more):
    return {"card": card, "target": target, **more}


def plays(**each):
    return {
        "play": {
            name.replace("Cy", CY): play if type(play) is list else [play] for name, play in each.items()
        }
    }


# Each entry: a turn, and lines that all make it. `//` parts the lines of one turn.
TURNS = [
    (
        plays(Ann=at("Cleave", "Bo"), Bo=at("Fireball", CY)),
        """
        ann cleave at bo; bo fireball at cy
        Ann plays Cleave on Bo, and Bo casts a fireball at Cy Young.
        ann cleave bo bo fireball cy
        ann: cleave -> bo; bo: fireball @cy; cy passes
        ann attacks bo with cleave and bo hits cy with fireball
        ann cleave vs bo fireball at cy
        ann cleaves bo who fireballs cy
        ann's cleave with her sword at bo // and bo fireball at cy
        """,
    ),
    (
        plays(Ann=[at("Cleave", "Bo"), "Physical Stat"]),
        """
        ann cleave at bo then physical stat
        ann cleave then phys stat at bo
        ann cleave at bo // ann then physical stat
        ann cleave at bo // then physical stat
        """,
    ),
    (
        {"teams": TEAM} | plays(Ann="Cleave", Bo="Fireball"),
        """
        ann and bo team up on cy; ann cleave; bo fireball
        team ann bo at cy // ann cleave; bo fireball
        ann teams with bo against cy, ann cleave, bo fireball
        ann+bo vs cy; ann cleave; bo fireball
        ann and bo attack cy together: ann cleave, bo fireball
        """,
    ),
    (
        {"swap": {"Ann": "Sword"}} | plays(Ann=at("Fireball", "Bo")),
        """
        ann swaps sword then fireball at bo
        ann swap sword for wand // ann fireball at bo
        ann swaps in wand for sword and fireballs bo
        """,
    ),
    (
        plays(Bo=at("Fireball", "Ann", **{"with": ["Magic Stat"]}), Ann=at("Cleave", "Bo")),
        """
        bo fireball + magic stat at ann; ann cleave at bo
        bo fireball at ann discarding a magic stat; ann cleave at bo
        """,
    ),
    (plays(Cy=at("Enforcer", "Ann", discard="Dodge")), "cy uses enforcer on ann, discarding dodge"),
    (plays(Bo=at("Duelist", CY, draws=["Fireball"])), "bo duelist draws fireball at cy"),
    (
        plays(
            Bo={"card": "Boost Mastery", "draws": ["Enhancement Spell"], "from": "discard", "owner": "Ann"}
        ),
        "bo boost mastery: enhancement spell from ann's discard",
    ),
    (
        plays(Ann="Half Magic Block", Bo="Half Magic Block", Cy="Half Magic Block"),
        "everyone half blocks magic",
    ),
    ({"play": {}}, "all pass"),
    ({"reveal": ["Ann"]}, "ann reveals\nann reveals wand"),
    ({"mercy": ["Ann"]}, "ann mercy\nmercy ann"),
    (
        {"new_round": True, "draw": {"Ann": ["Cleave", "2x Dodge"]}} | plays(Ann="Dodge"),
        "round 2 // ann draws cleave and 2 dodges // ann dodge",
    ),
    (
        {"new_round": True, "choose": {"Ann": [{"card": "Combat Mastery", "choose": "agility"}]}},
        "new round, ann chooses combat mastery: agility",
    ),
    (plays(Ann="Dodge") | {"game_over": True}, "ann dodge; end\nann dodge // game over"),
    (
        plays(Ann=at("?", "Bo")) | {"adjust": {"Bo": [{"damage": 7, "because": "Whirlwind"}]}},
        """
        ann ? at bo // adjust bo: damage +7, because Whirlwind
        ann ? at bo // adjust bo takes 7 damage from Whirlwind
        ann ? at bo // adjust bo +7 (Whirlwind)
        """,
    ),
    (
        {"adjust": {"Bo": [{"damage": -2, "hand": 1}]}},
        "adjust bo: heal 2, draws 1\nadjust bo: dmg \u20132 hand +1",
    ),
    ({"adjust": {"Bo": [{"gain": {"atk": 2}, "lasts": "next turn"}]}}, "adjust bo: +2 attack next turn"),
]
REFUSALS = {
    "fireball": "say who plays fireball",
    "ann": "say what Ann does",
    "dan fireball at bo": '"dan" is no player',
    "ann fireball at dan": '"dan" is no player',
    "ann fireball at": "stops short",
    "ann fireball at ann": "their own target",
    "ann fireball at bo and cy": "say what Cy Young does",
    "ann fireball at bo for 9 damage": "9 is not what the attack dealt",
    "ann fire storm at bo": 'unknown card "fire storm"',
    "ann power strike at bo": 'unknown card "power strike"',
    "ann cleave at bo; ann fireball at bo": "has a play already",
    "ann and bo attack cy with cleave and fireball": 'say who plays "fireball"',
    "ann cleave with katana at bo": "has no Katana",
    "ann then physical stat": "no turn to add that to",
    "ann cleave at bo practiced strike": "for a combo",
    "ann blocks magic": "Full Magic Block or Half Magic Block",
    "ann and bo team up": "a team is two players and their target",
    "round 3": "the next round is round 2",
    "adjust ann: damage +3 twice": '"twice" is not understood',
    "adjust ann: heal -2": "two signs",
}


def played(lines, board=BOARD):
    position = referee.position(referee.loads(board))
    for line in lines.split("//"):
        position = position.play(line)
    return position


@pytest.mark.parametrize(
    ("lines", "turn"), [(line.strip(), turn) for turn, lines in TURNS for line in lines.strip().splitlines()]
)
def test_a_line_makes_its_turn(lines, turn):
    assert [each.written() for each in played(lines).board.spec.turn] == [turn]


@pytest.mark.parametrize(("line", "message"), REFUSALS.items())
def test_a_line_that_leaves_a_doubt_is_refused(line, message):
    with pytest.raises(referee.InputError) as error:
        played(line)
    assert message in str(error.value)


def test_an_attack_can_be_played_by_its_figures():
    sword, wakizashi, samurai, stats, mastery = 4, 2, 1, 3, 2
    outcome = played("ann physical attack +3 at bo").outcome
    assert outcome["damage"]["Bo"] == sword + wakizashi + samurai + stats + mastery + 3


ATTACKS = {"cleave": "Cleave", "a fireball": "Fireball", "full magic attack": "Full Magic Attack"}
OTHERS = {"dodges": "Dodge", "half blocks phys": "Half Physical Block", "full atk boost": "Full Atk Boost"}
ATTACK_FORMS = ["{} {} at {}", "{} {} {}", "{0} hits {2} with {1}", "{}: {} -> {}", "{} plays {} on {}"]


def test_however_plays_are_joined_each_goes_to_its_player():
    rng, start = random.Random(1), referee.position(referee.loads(BOARD))
    for _ in range(300):
        parts, expected = [], {}
        for name in rng.sample(["Ann", "Bo", CY], rng.randint(1, 3)):
            typed, card = rng.choice([*ATTACKS.items(), *OTHERS.items()])
            target = rng.choice([each for each in ("Ann", "Bo", CY) if each != name])
            form = rng.choice(ATTACK_FORMS) if typed in ATTACKS else "{} {}"
            parts.append(form.format(name, typed, target))
            expected[name] = at(card, target) if typed in ATTACKS else {"card": card}
        line = rng.choice(["; ", ", ", " and ", " ", ". ", " while "]).join(parts)
        assert start.read(line).turn == {"play": expected}, line


SEATS = [
    'equipped = ["Wakizashi", "Dagger", "Academy Graduate", "Physical Stat"]\nhidden = "Dagger"',
    'equipped = ["Sword", { card = "Sorcerer", choose = "physical" }, "Elemental Mastery"]\nhidden = "Wand"',
    'equipped = ["Buckler", "Warder", "Boost Mastery"]\ndiscard = ["Enhancement Spell"]',
    'equipped = ["Enforcer", { card = "Combat Mastery", choose = "magic" }, "Spellwrought Shield"]',
]
HANDS = ["", "hand = 2\ndeck = 4", 'hand = ["Rapid Strikes", "Fireball"]\ndeck = ["Offensive Tactics"]']


@pytest.mark.parametrize("seed", range(8))
def test_every_listed_move_can_be_played(seed):
    rng = random.Random(seed)
    players = ["Ann", "Bo", "Cy"][: 2 + seed % 2]
    seats = (
        f"[players.{name}]\n{SEATS[(seed + n) % 4]}\n{rng.choice(HANDS)}" for n, name in enumerate(players)
    )
    position = referee.position(referee.loads('game = "karacterz"\nround = 1\n' + "\n".join(seats)))
    tried = 0
    for _ in range(8):
        after = [position.play(move.text) for move in position.moves(rng.choice(players))]
        assert all(each.legal for each in after)
        tried += len(after)
        position = rng.choice(after or [position])
    assert tried > 50


GAME = """\
seat Ann: katana kozane samurai, 3 phys stats, deck 12
seat Bo: magic 11, padded, deck 12
seat Cy: bow, A4, deck 12
card Cleave: physical attack +3
card Zap: magic attack +1
card Wall: blocks physical
ann cleave bo; bo fireball cy; cy rapid strikes ann
ann cleave cy; bo zap ann
ann cleave bo; bo zap ann; cy dodge
undo
ann cleave bo; bo wall; cy dodge
ann wall; bo zap cy; cy cleave bo
cy wall
ann cleave cy; bo zap ann; cy zap bo
all wall
ann and bo team on cy; ann cleave; bo zap; cy dodge
ann cleave bo; bo zap cy; cy cleave ann
ann wall; bo zap ann; cy cleave bo
"""


def test_ten_turns_of_three_players_take_under_900_characters(tmp_path):
    assert len(GAME) < 900
    result = run("play", tmp_path / "game.toml", stdin=GAME)
    assert result.exit_code == 0, result.stderr
    assert result.stdout.splitlines()[-1].split()[:4] == ["Round", "3,", "turn", "1"]
    verdict = json.loads(run("resolve", tmp_path / "game.toml", "-f", "json").stdout)
    rapid, zap, kozane = 10 + 1, 11 + 1, 2
    assert verdict["outcome"]["damage"]["Ann"] == 2 * (rapid - kozane) + 3 * (zap - kozane) + (4 + 3 - 3)


def test_an_action_that_is_aimed_is_an_attack():
    position = referee.position(referee.loads(BOARD)).play("bo full magic at ann")
    assert position.outcome["damage"]["Ann"] == 7 + 1 + 1


@pytest.mark.parametrize("opening", ["ann swaps sword", "ann and bo team up on cy"])
def test_moves_after_an_opening_line_are_those_of_the_same_turn(opening):
    position = referee.position(referee.loads(BOARD)).play("bo rapid strikes at cy").play(opening)
    assert not [move for move in position.moves("Bo") if "Fireball" in move.text]  # His attack repeats.
    moves = position.moves("Ann")
    assert moves
    assert [move.text for move in moves if not position.play(move.text).legal] == []
