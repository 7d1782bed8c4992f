from itertools import permutations

import pytest
import tomli_w
from hypothesis import given, settings

import referee
from referee.core.analysis.best import Request
from referee.games import tools_of
from tests.games.castles.boards import EXAMPLES, board, castle, champion, outcome, support
from tests.games.castles.strategies import fights
from tests.games.castles.tools.invoking import best_worth, open_turn, worth
from tests.helpers import run


@settings(max_examples=60)
@given(fights(powers=True))
def test_best_agrees_with_brute_force(fight):
    ann, bo, targets = fight
    names = [unit["name"] for unit in bo["units"]]
    orders = [
        [*order, end] for n in range(4) for order in permutations(names, n) for end in ("castle", "none")
    ]

    def played(order):
        return referee.loads(board(ann, bo, {"targets": targets | {"Ann": order}})).play().ledger.outcome

    legal = [result for result in map(played, orders) if result["legal"]]
    loaded = referee.loads(board(ann, bo, {"targets": targets, "play": {"Ann": []}}))
    found = tools_of(loaded.game).best(loaded, Request("Ann"))
    lines = [played(line.play) for line in found.lines]
    assert all(result in lines for result in legal) and all(result in legal for result in lines)
    if legal:
        assert found.verdict.outcome == lines[0]
        assert worth(lines[0]) == max(map(worth, legal))


@pytest.mark.parametrize("seed", range(40))
def test_invoking_agrees_with_brute_force_and_each_line_replays(seed):
    data = open_turn(seed)
    loaded = referee.loads(tomli_w.dumps(data))
    found = tools_of(loaded.game).best(loaded, Request("Ann", seconds=60))
    for line in found.lines:
        result = referee.loads(tomli_w.dumps(data | {"turn": line.turns})).play().ledger.outcome
        assert result["legal"] and result["castle"] == line.facts["castle"]
    if data["turn"] == [{}]:
        assert worth(found.verdict.outcome) == best_worth(data)


def test_a_castle_is_strengthened_before_the_card_that_ends_the_game():
    cards = {
        "Buttress": {"kind": "equipment", "cost": 1, "powers": [{"to": "castle", "health": 2}]},
        "Spark": {"kind": "mystic", "cost": 1, "powers": [{"to": "enemy-castle", "damage": 1}]},
    }
    ann = {"castle": castle(0, 9, magic=2), "champion": champion(0, 0, 1), "hand": ["Spark", "Buttress"]}
    found = best(ann, {"castle": castle(9, 1)}, attacker="Ann", cards=cards)
    assert (found.lines[0].text, found.lines[0].lead) == ("invoke Buttress, invoke Spark", 9 + 2)


@pytest.mark.parametrize("seed", range(40, 60))
def test_fewer_lines_are_the_first_of_the_ten(seed):
    loaded = referee.loads(tomli_w.dumps(open_turn(seed)))
    few, ten = (tools_of(loaded.game).best(loaded, Request("Ann", top=top)).lines for top in (2, 10))
    assert [(line.lead, line.damage) for line in few[:2]] == [(line.lead, line.damage) for line in ten[:2]]


def test_a_line_that_removes_the_enemys_target_gives_the_targets_that_are_left():
    ward = support("Ward", 0, 1, cost=0, bonus={"to": "enemy-champion", "attack": 3})
    ann = {"castle": castle(2, 20, magic=2), "units": [ward], "hand": ["Firebolt"]}
    found = best(ann, {"champion": champion(9, 0, 9)}, {"targets": {"Bo": ["Ward"]}}, attacker="Ann")
    assert "dismiss Ward" in found.lines[0].text
    assert "targets.Bo = []" in found.lines[0].paste


def test_best_counts_health_that_a_castle_loses_with_its_support():
    bo = {"units": [support("Ward", 0, 1, bonus={"to": "castle", "health": 4})]}
    loaded = referee.loads(board({"champion": champion(3, 0, 1)}, bo))
    line = tools_of(loaded.game).best(loaded, Request("Ann")).lines[0]
    assert (line.play, line.damage) == (["Ward", "castle"], 4 + 2)


def test_best_slays_the_support_that_guards_the_castle():
    result = run("best", EXAMPLES / "slay-the-mason-first.toml", "-p", "ann")
    assert 'targets.Ann = ["Mason", "castle"]' in result.output


def test_best_says_when_it_could_not_try_everything():
    units = [support(f"Imp {number}", 0, number + 1) for number in range(40)]
    loaded = referee.loads(
        board({"champion": champion(99, 0, 1)}, {"castle": castle(0, 200), "units": units})
    )
    found = tools_of(loaded.game).best(loaded, Request("Ann"))
    assert (found.lines[0].play, found.lines[0].damage) == (["castle"], 99)
    assert any("cut short" in note for note in found.notes)


def best(*sides_and_turns, **top):
    loaded = referee.loads(board(*sides_and_turns, **top))
    return tools_of(loaded.game).best(loaded, Request("Ann"))


def test_best_invokes_from_a_known_hand_and_its_lines_replay():
    ann = {"castle": "Old Keep", "champion": "Knight", "hand": ["Lance", "Firebolt", "Herald"]}
    bo = {"castle": castle(2, 10), "champion": "Squire"}
    found = best(ann, bo, attacker="Ann")
    # Firebolt on the castle, then 5 + 3 + 1 attack through the Squire's 1 defence and 2 health, less 2.
    assert found.lines[0].damage == max(3 + (5 + 3 + 1 - 1 - 2 - 2), 5 + 3 + 1 - 2)
    for line in found.lines[:20]:
        turn = {"play": {"Ann": line.facts["invoking"]}, "targets": {"Ann": line.play}}
        assert outcome(ann, bo, turn, attacker="Ann")["castle"] == line.facts["castle"]
    assert best(ann, bo, {"play": {"Ann": []}}).lines[0].damage == 5 - 1 - 2 - 2


def test_best_does_not_lose_the_game_for_the_sake_of_damage():
    ann = {"castle": castle(0, 4, magic=2), "champion": champion(0, 0, 1), "hand": ["Firebolt"]}
    found = best(ann, {"champion": champion(9, 0, 3)}, attacker="Bo")
    assert found.lines[0].text == "invoke Firebolt at Bo's champion"
    assert any(line.damage == 3 and line.result.startswith("loses") for line in found.lines)


def test_best_keeps_lines_that_rule_out_what_is_written_after_them():
    ann = {"castle": castle(0, 20, magic=2), "champion": champion(5, 0, 9), "hand": ["Firebolt"]}
    turn = {"play": {"Bo": ["Lance"]}, "adjust": {"Ann": {"damage": 1}}}
    won = best(ann, {"castle": castle(9, 3), "champion": champion(1, 9, 9)}, turn, attacker="Ann")
    assert (won.lines[0].text, won.verdict.outcome["winners"]) == ("invoke Firebolt at Bo's castle", ["Ann"])
    slain = best(ann, {"champion": champion(1, 9, 3)}, turn, attacker="Ann")
    assert (slain.lines[0].damage, slain.verdict.legal) == (5, True)
    assert any("rules out" in note for note in slain.notes)


def test_best_is_not_tied_to_the_written_draws_or_to_the_enemys_targets():
    ann = {"castle": castle(0, 20, magic=4), "hand": ["Knight", {"copies": 4}], "grimoire": 9}
    turn = {"draws": {"Ann": 0}, "declare": {"Bo": "castle"}}
    found = best(ann, {"champion": champion(3, 0, 1)}, turn, attacker="Ann")
    assert (found.lines[0].damage, found.verdict.legal) == (5 - 1, True)


def test_best_asks_who_is_first_where_that_decides_the_game():
    side = {"castle": castle(0, 3, magic=2), "hand": ["Firebolt"]}
    turn = {"play": {"Bo": [{"invoke": "Firebolt", "target": "castle", "owner": "Ann"}]}}
    with pytest.raises(referee.RefereeError, match="who is the attacker"):
        best(side, side, turn)


@pytest.mark.parametrize("hand", [{}, {"hand": []}])
def test_a_support_is_moved_to_an_empty_champion_zone(hand):
    ann = {"castle": castle(1, 5), "units": [{"name": "Giant", "attack": 9, "defence": 3, "health": 9}]}
    bo = {"castle": castle(1, 3), "champion": champion(8, 1, 3)}
    loaded = referee.loads(board(ann | hand, bo))
    found = tools_of(loaded.game).best(loaded, Request("Ann"))
    # 9 - 1 slays 3 health with 5 over, and 5 - 1 fells a castle of 3.
    assert found.verdict.outcome["winners"] == ["Ann"]
