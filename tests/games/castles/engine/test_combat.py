import pytest

from tests.games.castles.boards import board, castle, champion, error, example, fouls, outcome, support
from tests.helpers import refusal, rule

STRONG = {"champion": champion(15, 3, 8)}
GUARDED = {
    "castle": castle(1, 10),
    "champion": champion(3, 2, 3),
    "units": [support("Archer", 1, 2), support("Cleric", 1, 2)],
}


@pytest.mark.parametrize(
    ("name", "ruling", "reading", "expected"),
    [
        ("breakthrough", "defence-against-excess", "no", {"castle": {"Ann": 20, "Bo": 14}}),
        ("breakthrough", "excess-goes-to", "victim", {"castle": {"Ann": 20, "Bo": 20}}),
        ("breakthrough", "excess-goes-to", "victim", {"champion": {"Ann": 0, "Bo": 0}}),
        ("breakthrough", "retargeting", "same-target", {"castle": {"Ann": 20, "Bo": 20}}),
        ("breakthrough", "slain-champion-hits", "neither", {"champion": {"Ann": 6, "Bo": 0}}),
        ("both-champions-die", "slain-champion-hits", "first-hit-only", {"castle": {"Ann": 10, "Bo": 10}}),
        ("both-champions-die", "slain-champion-hits", "neither", {"champion": {"Ann": 0, "Bo": 0}}),
        ("chain-through-supports", "excess-past-supports", "no", {"castle": {"Ann": 10, "Bo": 10}}),
        ("a-pass-too-late", "both-castles-fall", "one-instant", {"winners": ["Ann", "Bo"]}),
        ("two-turns", "damage-lasts", "castles-only", {"champion": {"Ann": 5, "Bo": 0}}),
        ("two-turns", "damage-lasts", "no", {"castle": {"Ann": 20, "Bo": 17}}),
        ("retreat", "retargeting", "units-first", {"castle": {"Bo": 3}}),
    ],
)
def test_another_reading_is_reported_and_can_be_played(name, ruling, reading, expected):
    switched = example(name, **{ruling: reading}).outcome
    assert {key: switched[key] for key in expected} == expected
    (decided,) = (each for each in example(name).rulings if each.ruling.id == ruling)
    assert switched in [other.outcome for other in decided.alternatives]


def test_no_ruling_is_reported_when_none_decides():
    assert example("bouncing-off").rulings == []


def test_tiebreaks():
    ann = {"castle": castle(1, 3), "champion": champion(12, 1, 2)}
    bo = {"castle": castle(1, 4), "champion": champion(9, 1, 2)}
    assert outcome(ann, bo)["winners"] == ["Ann", "Bo"]
    assert outcome(ann, bo, rulings={"both-castles-fall": "overkill"})["winners"] == ["Ann"]
    assert outcome(ann, bo, attacker="Bo", rulings={"both-castles-fall": "attacker"})["winners"] == ["Bo"]
    assert 'attacker = "Ann"' in error(ann, bo, rulings={"both-castles-fall": "attacker"})


def test_with_no_pick_the_castle_is_hit_and_the_verdict_says_so():
    verdict = rule(board(STRONG, GUARDED))
    assert verdict.outcome["castle"]["Bo"] == 1
    assert any("assumed" in note.text for step in verdict.turns[0].steps for note in step.notes)


@pytest.mark.parametrize(
    ("targets", "left"),
    [
        (["archer"], 4),
        (["champion", "Archer", "CASTLE"], 4),
        ("castle", 1),
        (["none"], 10),
        (["Archer", "none"], 10),
    ],
)
def test_targets(targets, left):
    assert outcome(STRONG, GUARDED, {"targets": {"Ann": targets}})["castle"]["Bo"] == left


def test_picks_wait_while_the_enemy_champion_stands():
    result = outcome({"champion": champion(3, 0, 9)}, GUARDED, {"targets": {"Ann": ["castle"]}})
    assert (result["legal"], result["champion"]["Bo"], result["castle"]["Bo"]) == (True, 2, 10)


@pytest.mark.parametrize(
    ("turn", "foul"),
    [
        ({"declare": {"Ann": "castle"}}, "champion-first"),
        ({"declare": {"Ann": "Archer"}}, "champion-first"),
        ({"declare": {"Ann": "none"}}, "champion-first"),
        ({"declare": {"Bo": {"by": "Archer"}}}, "only-champions-attack"),
        ({"targets": {"Ann": ["Archer", "Archer"]}}, "target"),
    ],
)
def test_combat_fouls(turn, foul):
    assert fouls(STRONG, GUARDED, turn) == [foul]


def test_a_declared_target_is_the_first_pick_where_no_champion_stands():
    result = outcome(STRONG, {"units": GUARDED["units"]}, {"declare": {"Ann": "Cleric"}})
    assert (result["units"]["Bo"], result["castle"]["Bo"]) == ({"Archer": 2, "Cleric": 0}, 8)


def test_a_misspelt_target_is_an_error_even_if_never_reached():
    assert 'Did you mean "Archer"' in error({}, GUARDED, {"targets": {"Ann": ["Archr"]}})


def test_twins_are_told_apart_only_if_they_differ():
    alike = {"units": [support("Imp", 0, 2, copies=2)]}
    assert outcome(STRONG, alike, {"targets": {"Ann": ["Imp", "Imp"]}})["castle"]["Bo"] == 9
    unlike = {"units": [support("Imp", 0, 2), support("Imp", 0, 5)]}
    assert '["Imp 1"] }  # or "Imp 2"' in error(STRONG, unlike, {"targets": {"Ann": ["Imp"]}})
    assert outcome(STRONG, unlike, {"targets": {"Ann": ["Imp 2"]}})["units"]["Bo"] == {"Imp 1": 2, "Imp 2": 0}


def test_bonuses_count_once_and_outlive_their_equipment_in_the_excess():
    ann = {"champion": champion(5, 0, 1, equipment=["Lance"]), "units": ["Herald"]}
    result = outcome(ann, {"champion": champion(1, 1, 2)})
    assert result["castle"]["Bo"] == 20 - (5 + 3 + 1 - 1 - 2)
    assert result["sepulchre"]["Ann"] == ["Lance", "champion"]


def test_a_support_slain_in_a_pass_still_shields_in_that_pass():
    ann = {"champion": champion(9, 0, 1), "units": ["Mason"]}
    bo = {"champion": champion(9, 0, 1), "units": [support("Page", 0, 1)]}
    assert outcome(ann, bo, {"targets": {"Ann": "Page"}})["castle"]["Ann"] == 16
    both = outcome(ann, ann, {"targets": {"Ann": "Mason"}})
    assert both["castle"] == {"Ann": 20 - (8 - 4), "Bo": 20 - 7}


def test_what_did_not_count_is_shown():
    banner = support("Banner", 0, 1, attack=4, bonus={"attack": 2, "faction": "Elves"})
    ann = {
        "champion": champion(3, 0, 1, faction="Orcs", bonus={"when": "support", "attack": 1}),
        "units": [banner],
    }
    (step,) = (step for step in rule(board(ann, {})).turns[0].steps if step.actor == "Ann")
    reasons = [line.reason for line in step.lines if not line.counted]
    assert (step.total, reasons) == (3, ["works only from a unit zone", "only for Elves", "a support"])


def test_penalties_stop_at_zero():
    hexer = support("Hexer", 0, 1, bonus={"to": "enemy-champion", "attack": -5, "defence": -5})
    result = outcome({"champion": champion(2, 0, 4), "units": [hexer]}, {"champion": champion(3, 1, 6)})
    assert result["champion"] == {"Ann": 4, "Bo": 4}


def test_a_health_bonus_absorbs_damage_and_its_loss_can_slay():
    bo = {"champion": champion(0, 0, 2), "units": [support("Medic", 0, 1, bonus={"health": 3})]}
    ann = {"champion": champion(4, 0, 1)}
    assert outcome(ann, bo)["champion"]["Bo"] == 1
    later = outcome(ann, bo, {}, {"play": {"Bo": {"dismiss": "Medic"}}})
    assert (later["champion"]["Bo"], later["castle"]["Bo"]) == (0, 16)


def test_a_stall_is_reported_and_is_no_draw():
    verdict = rule(board({"champion": champion(1, 3, 3)}, {"champion": champion(2, 1, 3)}))
    assert "stall" in verdict.summary and "winners" not in verdict.outcome


def test_no_turn_follows_a_win():
    result = outcome(STRONG, {"castle": castle(0, 2)}, {}, {})
    assert (result["fouls"], result["winners"]) == (["victory"], ["Ann"])
    assert outcome({}, {"castle": castle(0, 0)}, turn=[])["winners"] == ["Ann"]


def test_a_figure_is_asked_for_only_when_it_is_needed():
    assert "its attack is needed" in error({"champion": {"health": 3}}, {})
    bo = {"units": [{"name": "Imp"}]}
    assert outcome(STRONG, bo)["castle"]["Bo"] == 5
    assert "its health is needed" in error(STRONG, bo, {"targets": {"Ann": "Imp"}})
    no_castle = 'game = "castles"\n[players.Ann]\nchampion = { attack = 1 }\n[players.Bo]\n[[turn]]'
    assert "castle = { defence" in refusal(no_castle)


@pytest.mark.parametrize(
    ("ann", "message"),
    [
        ({"champion": {"atack": 1}}, 'Did you mean "attack"'),
        ({"champion": champion(-1, 0, 1)}, "cannot be negative"),
        ({"champion": champion(1, 0, 0)}, "no health"),
        ({"champion": "2x Knight"}, "one champion"),
        ({"champion": {"health": 3, "max_health": 2}}, "above"),
        ({"units": [{"id": "a"}, {"id": "A"}]}, "have the id"),
        ({"units": [{"bonus": {}}]}, "does nothing"),
        ({"units": [{"bonus": {"when": "support", "damage": 1}}]}, 'when = "invoked"'),
        ({"hand": [{"kind": "mystic", "health": 1}]}, "does not stay in play"),
        ({"hand": -1}, "cannot be negative"),
        ({"unseen": 1}, "`unseen` is more"),
    ],
)
def test_nonsense_is_refused(ann, message):
    assert message in error(ann, {})


def test_two_players_and_either_spelling_of_defence():
    assert "two players" in refusal('game = "castles"\n[players.Ann]')
    assert outcome(STRONG, {"castle": {"defense": 6, "health": 20}})["castle"]["Bo"] == 11


@pytest.mark.parametrize(
    ("ann", "picks", "left_out"),
    [
        (STRONG, ["castle", "Archer"], ("Archer", "no attack is left")),
        ({"champion": champion(4, 3, 8)}, ["castle"], ("castle", "Bo's champion still stands")),
        (STRONG | {"castle": castle(0, 9, attack=4)}, [], ("the castle's attack", "only champions attack")),
    ],
)
def test_what_played_no_part_is_shown(ann, picks, left_out):
    (turn,) = rule(board(ann, GUARDED, {"targets": {"Ann": picks}})).turns
    lines = [line for step in turn.steps for line in step.lines]
    assert [(line.source, line.reason) for line in lines if not line.counted] == [left_out]


def test_state_that_could_have_no_effect_is_refused():
    assert "only a support" in error({"champion": champion(1, 1, 1, zone="left")}, {})
    assert "its health is needed" in error({"champion": {"attack": 1, "damage": 2}}, {})
