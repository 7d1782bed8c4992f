import pytest
import tomli_w

from tests.games.karacterz.tools.rounds import most_damage, round_of
from tests.games.karacterz.tools.searching import best, board, every_line, figures, invented, played, position
from tests.helpers import run


def plans(data, *options):
    return best(data, "--whole-round", "--seconds", 20, *options)


def dealt(data, turns):
    return sum(figures(played(data, turns[:end]))[2] for end in range(1, len(turns) + 1))


def brute_force(data, earlier=()):
    most = 0
    for turn, table in every_line(data, earlier, {}):
        turns = [*earlier, turn]
        is_over = table.position.players["Ann"].exhausted
        most = max(most, dealt(data, turns) if is_over else brute_force(data, turns))
    return most


@pytest.mark.parametrize("seed", range(4))
def test_the_best_plan_is_brute_forces(seed):
    data = position(seed, gear=seed % 2, cards=2)
    ann = data["players"]["Ann"]
    ann["early_half"] = len(ann["hand"]) + len(ann["equipped"]) > 1  # Or else brute force takes a minute.
    found = plans(data)
    assert (found["lines"][0]["damage"], found["cut_short"]) == (brute_force(data), False)


@pytest.mark.parametrize("seed", range(3))
def test_so_it_is_with_cards_that_nobody_has_seen(seed):
    data = invented(seed)
    data["players"]["Ann"]["early_half"] = True
    found = plans(data)
    assert (found["lines"][0]["damage"], found["cut_short"]) == (brute_force(data), False)


@pytest.mark.parametrize("seed", range(3))
def test_each_plan_replays_even_if_the_search_is_cut_short(seed):
    data = position(seed, gear=3, cards=4)
    lines = best(data, "--whole-round")["lines"]
    assert lines
    assert [dealt(data, line["turns"]) for line in lines] == [line["damage"] for line in lines]


@pytest.mark.parametrize("seed", [0, 3, 6, 9, 12, 18, 21, 24])
def test_nothing_that_the_search_forgets_matters(seed):
    data = round_of(seed, cards=2, stats=seed % 2, gear=0.2, invents=0.6)
    data["players"]["Ann"]["early_half"] = True
    found = plans(data)
    assert (found["lines"][0]["damage"], found["cut_short"]) == (most_damage(data), False)


def test_a_boost_comes_first():
    ann = {"bonuses": {"magic": 11}, "hand": ["Enhancement Spell", "Fireball", "Rock Barrage", "Fireball"]}
    line = plans(board(ann, {"equipped": ["Padded Armor"]}))["lines"][0]
    assert line["turns"][0] == {"play": {"Ann": "Enhancement Spell"}}
    assert line["damage"] == (11 + 4) // 2 - 2 + (11 + 4 + 2 - 2) + (11 + 4 + 3 + 1 - 2) + (11 + 4 + 1 - 2)


def test_a_weapons_lasting_bonus_is_not_counted_with_the_weapon_that_replaces_it():
    relic = {"kind": "weapon", "hands": 2, "when": "activate", "gain": {"atk": 9}, "lasts": "round"}
    ann = {"equipped": ["Relic"], "hidden": "Wand", "hand": ["Fireball"], "early_half": True}
    data = board(ann)
    line = plans(data | {"cards": data.get("cards", {}) | {"Relic": relic}})["lines"][0]
    assert line["damage"] == 9  # With the Wand, a Full Attack is 4 + 1.


def test_a_power_that_asks_about_the_weapon_is_played_again_after_a_swap():
    lunge = {"kind": "origin", "when": "activate", "attack": {"form": "full", "type": "magic"}}
    lunge |= {"per": {"cards": {"kind": "weapon", "bladed": True}}, "gain": {"atk": 9}}
    ann = {"equipped": ["Quarterstaff", "Lunge"], "hidden": "Dagger", "hand": ["Fireball"]}
    data = board(ann | {"deck": [], "early_half": True}) | {"cards": {"Lunge": lunge}}
    # The Dagger is bladed, so the Lunge deals 9. Then the Quarterstaff comes back, for Agility 8.
    assert plans(data)["lines"][0]["damage"] == most_damage(data) >= 9 + 8


def test_a_card_that_comes_back_is_played_again():
    ann = {"equipped": ["Elementalist"], "bonuses": {"magic": 9}, "hand": ["Fireball", "Dodge"]}
    line = plans(board(ann | {"early_half": True}))["lines"][0]
    assert line["damage"] == 2 * (10 + 1) + 10


def test_a_card_that_disarms_its_own_player_is_planned_round():
    curse = {"kind": "boost", "disarm": "weapon", "to": "self", "lasts": "round"}
    ann = {"equipped": ["Katana"], "hand": ["Curse", "Practiced Strike"], "early_half": True}
    assert plans(board(ann) | {"cards": {"Curse": curse}})["lines"][0]["damage"] == 8 + (8 + 2)


def test_unnamed_cards_only_pay_for_full_actions():
    found = plans(board({"bonuses": {"magic": 6}, "hand": 2}))
    assert found["lines"][0]["damage"] == 6 // 2 + 6 + 6
    assert "2 cards that are not named" in found["notes"][0]


def test_a_power_with_no_end_is_not_called_solved():
    sling = {"kind": "origin", "when": "action", "attack": {"form": "half", "type": "magic"}}
    ann = {"equipped": ["Sling"], "bonuses": {"magic": 6}, "hand": ["Fireball"]}
    assert plans(board(ann) | {"cards": {"Sling": sling}})["cut_short"]


def test_a_hand_that_is_not_given_is_asked_for():
    result = run("best", "-", "-p", "Ann", "--whole-round", stdin=tomli_w.dumps(board({})))
    assert (result.exit_code, "hand = " in result.stderr) == (2, True)


def test_no_plan_is_listed_twice():
    ann = {"bonuses": {"physical": 8}, "hand": [], "deck": []}
    found = plans({"game": "karacterz", "players": {"Ann": ann, "Bo": {}}})
    lines = [str(line["turns"]) for line in found["lines"]]
    assert len(set(lines)) == len(lines) > 1
