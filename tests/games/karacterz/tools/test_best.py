import json
from itertools import combinations, product

import pytest
import tomli
import tomli_w

import referee
from tests.helpers import ROOT, run

STATS = ["Magic", "Agility", "Physical"]
BASICS = [
    f"{form} {stat} {kind}" for form in ("Half", "Full") for stat in STATS for kind in ("Attack", "Block")
]


def board(ann, bo=None, **turn):
    return {"game": "karacterz", "players": {"Ann": ann, "Bo": bo or {}}, "turn": [turn]}


def best(data, *options):
    result = run("best", "-", "--player", "ann", "--format", "json", *options, stdin=tomli_w.dumps(data))
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)


def dealt(data, play, swap=None):
    """What a line deals, or None if it is not legal."""
    turn = data["turn"][0] | {"play": data["turn"][0].get("play", {}) | {"Ann": play}}
    turn |= {"swap": {"Ann": swap}} if swap else {}
    try:
        outcome = referee.loads(tomli_w.dumps(data | {"turn": [turn]})).play().ledger.outcome
    except referee.RefereeError:
        return None
    return outcome["dealt"]["Ann"] if outcome["legal"] else None


def brute_force(data, added, swaps):
    """Every name in sight, with every set of added powers, to any depth at which the line stays legal."""
    ann = data["players"]["Ann"]
    sets = [list(each) for size in range(len(added) + 1) for each in combinations(added, size)]
    gear = [each for each in ann["equipped"] if isinstance(each, str) and each != "Samurai"]
    names = [*ann["hand"], *gear, *BASICS]
    plays = [{"card": name} | ({"with": powers} if powers else {}) for name, powers in product(names, sets)]

    def most(line, swap):
        found = [(play, dealt(data, [*line, play], swap)) for play in plays]
        return max((max(n, most([*line, play], swap)) for play, n in found if n is not None), default=0)

    return max(most([], swap) for swap in [None, *swaps])


SAMURAI = {
    "equipped": ["Samurai", "Wakizashi", "Physical Stat"],
    "hand": ["Practiced Strike", "Rapid Strikes"],
}
DANCER = {"equipped": ["Buckler", "Agility Stat", "Sword"], "hidden": "Wand", "hand": ["Fireball"]}
MASTER = {
    "equipped": [{"card": "Combat Mastery", "choose": "magic"}, "Magic Stat", "Wand"],
    "hand": ["Fireball"],
}


@pytest.mark.parametrize(
    ("ann", "reply", "added", "swaps"),
    [
        (SAMURAI, "Full Agility Block", ["Wakizashi"], []),
        (SAMURAI, "Half Physical Block", ["Wakizashi"], []),
        (DANCER | {"bonuses": {"agility": 9}}, "Full Physical Attack", [], ["Sword", "Buckler"]),
        (DANCER | {"bonuses": {"magic": 4}}, "Full Defend Boost", [], ["Sword", "Buckler"]),
        (MASTER, "Full Magic Block", ["Magic Stat"], []),
        (MASTER, "Full Magic Attack", ["Magic Stat"], []),
    ],
)
def test_the_best_line_is_brute_forces(ann, reply, added, swaps):
    data = board(ann, {"bonuses": {"physical": 8, "defend": 1}}, play={"Bo": reply})
    lines = best(data, "--top", 50)["lines"]
    assert lines[0]["damage"] == brute_force(data, added, swaps)
    assert [line["damage"] for line in lines] == sorted((line["damage"] for line in lines), reverse=True)
    assert all(dealt(data, line["play"], line.get("swap")) == line["damage"] for line in lines)


def test_it_finds_the_rulebooks_samurai_combo():
    data = tomli.loads((ROOT / "examples/karacterz/samurai-combo.toml").read_text(encoding="utf-8"))
    found = json.loads(run("best", "-", "-p", "Brian", "-f", "json", stdin=tomli_w.dumps(data)).stdout)
    assert found["lines"][0]["damage"] == found["verdict"]["outcome"]["dealt"]["Brian"] == 45


def test_an_open_reply_shows_each_lines_damage_against_it_and_the_safest():
    ann = {"equipped": ["Wakizashi"], "bonuses": {"physical": 8}, "hand": ["Practiced Strike"]}
    found = best(board(ann, {"bonuses": {"agility": 4}, "hand": ["Fireball"]}), "--top", 20)
    top = found["lines"][0]
    assert (top["play"], top["damage"], top["worst"]) == ("Practiced Strike", 12, 0)
    assert (top["against"]["Full Defend Boost"], top["against"]["Half Agility Block"]) == (10, 11)
    assert "the safest deals at least 4: Full Agility Attack with Wakizashi" in found["summary"]


def test_the_safest_line_is_shown_however_low_it_ranks():
    ann = {"equipped": ["Wakizashi"], "bonuses": {"physical": 8}, "hand": ["Practiced Strike"]}
    data = tomli_w.dumps(board(ann, {"hand": ["Fireball"]}))
    text = run("best", "-", "-p", "Ann", "--top", 1, stdin=data).stdout
    assert text.count(" damage (safest): Full Agility Attack with Wakizashi") == 1
    assert " 2. " not in text


def test_what_cannot_be_searched_is_named():
    notes = " ".join(best(board({"equipped": ["Duelist"], "hand": ["Tornado"]}, play={"Bo": []}))["notes"])
    assert "Tornado's figures are not known" in notes
    assert "Duelist draws is luck" in notes


def test_with_three_players_it_picks_the_softer_target():
    data = board({"bonuses": {"magic": 6}, "hand": ["Rock Barrage"]}, {"bonuses": {"defend": 3}})
    data["players"]["Cy"] = {}
    assert best(data)["lines"][0]["play"] == {"card": "Rock Barrage", "target": "Cy"}


def test_a_card_that_the_turn_names_once_is_played_once():
    data = board({"equipped": ["Katana", "Samurai"]}, play={"Ann": "Practiced Strike", "Bo": []})
    assert best(data)["lines"][0]["damage"] == 8 + 1 + 2


def test_a_search_that_is_cut_short_says_so(monkeypatch):
    monkeypatch.setattr("referee.games.karacterz.tools.best.SECONDS", 1e-6)
    cards = {f"C{n}": {"kind": "attack", "type": "physical", "plus": n} for n in range(40)}
    found = best(board({"hand": list(cards)}) | {"cards": cards})
    assert "so far" in found["summary"]
    assert "cut short" in found["notes"][-1]


def test_an_unknown_player_gets_a_suggestion():
    result = run("best", "-", "--player", "Anne", stdin=tomli_w.dumps(board({})))
    assert (result.exit_code, 'Did you mean "Ann"' in result.stderr) == (2, True)
