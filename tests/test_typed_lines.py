"""Questions as people type them, from the model-written tables in `typed_lines/`.

A line there is the answer, worked out from the rulebook, then the question. The answer is a chance, `foul`,
`refused`, or else the damage. For Castles that is each hit's, and for Fusion World both powers in thousands.
"""

import re
from pathlib import Path

import pytest

from referee import InputError
from tests.lines import ask

LINES = [
    (path.stem, *line.split(maxsplit=1))
    for path in sorted(Path(__file__).with_name("typed_lines").glob("*.txt"))
    for line in path.read_text(encoding="utf-8").splitlines()
]


def answer(game, line):
    try:
        found = ask(game, line).to_dict()
    except InputError:
        return "refused"
    if found.get("chance") is not None:
        return found["chance"]
    outcome = found["outcome"]
    if not outcome["legal"]:
        return "foul"
    if game == "fusion-world":
        return "v".join(str(outcome["power"][side] // 1000) for side in ("attacker", "target"))
    if game == "castles":
        hits = re.search(r"Attacker deals ([^;.]*)", found["summary"])
        return "+".join(re.findall(r"(\d+) to", hits[1] if hits else "")) or "0"
    return str(outcome["damage"])


@pytest.mark.parametrize(("game", "expected", "line"), LINES)
def test_a_typed_line(game, expected, line):
    assert answer(game, line) == expected


def test_castles_says_when_the_asker_is_the_target():
    found = ask("castles", "his 6/2/4 attacks my 11/1/2, does my excess reach his 2/12 castle").to_dict()
    assert "You are the Target" in found["title"]
    assert "3 to Attacker's castle" in found["summary"]


def test_dead_world_says_whose_a_health_is():
    aimed = ask("dead-world", "speed 4 attack 3 damage vs 3 health").to_dict()
    assert "Target eliminated" in aimed["summary"]
    assert "the attacker's own" in ask("dead-world", "speed 4, 3 damage, 3 health").to_dict()["title"]


def test_a_duel_says_that_a_spell_is_left_out():
    found = ask("cards-and-dragons", "Ann has d6+1 doubled and a +3 spell, duels Bo with d8+2").to_dict()
    assert "A spell adds nothing" in found["title"]


def test_a_refusal_quotes_only_typed_words():
    with pytest.raises(InputError, match=r'^"d6" is not understood'):
        ask("cards-and-dragons", "a pair of d6 and a pair of a pair of d6 vs 7")


@pytest.mark.parametrize(
    ("line", "ending"),
    [
        ("is 25k enough to KO a 25k", "and KOs it."),
        ("I attack a 30k with a 25k and combo 5k, do I KO it", "and KOs it."),
        ("35k dbl strike vs 20k", "for 2 damage."),
    ],
)
def test_fusion_world_says_what_a_hit_does(line, ending):
    assert ask("fusion-world", line).to_dict()["summary"].endswith(ending)
