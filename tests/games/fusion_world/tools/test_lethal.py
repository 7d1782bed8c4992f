"""`referee best --lethal`."""

import json
from collections import Counter
from contextlib import suppress

import pytest

import referee
from referee.core.analysis.best import Request
from referee.core.boards.saving import board_toml
from referee.core.engine.ledger import FoulPlay
from referee.core.engine.search import Budget, CutShort
from referee.core.errors import BoardError
from referee.games import tools_of
from referee.games.fusion_world import GAME
from referee.games.fusion_world.engine import arithmetic
from referee.games.fusion_world.schema.effects import Effect
from referee.games.fusion_world.tools.best.bounds import effect_gains
from referee.games.fusion_world.tools.best.bounds.gains import Gain, Totals, Use, one_of, total
from referee.games.fusion_world.tools.best.bounds.won_or_lost import Bounds
from tests.games.fusion_world.table import FRIEZA, attack, awakened, board, error, play, powers
from tests.games.fusion_world.tools.brute_force import (
    claims_of,
    is_lethal,
    loaded,
    main_phase,
    small_players,
    wins_from,
)
from tests.games.fusion_world.tools.invented import invented
from tests.helpers import rule, run

BO = {"leader": awakened(FRIEZA), "life": 1, "hand": [], "battle": []}
"""20000 power, which Ann's Leader of 15000 does not reach unaided."""


def fighter(power, *keywords, id="", **more):
    return {
        "id": id or f"f{power}",
        "power": power,
        "combo": 0,
        "cost": 2,
        "keywords": list(keywords),
        **more,
    }


def search(ann, bo, *actions, cards=None, **request):
    ann = {"hand": [], "battle": [], "energy": {}, **ann}
    found = tools_of(GAME).best(
        referee.loads(board(ann, BO | bo, *actions, cards=cards or {})),
        Request("Ann", lethal=True, **request),
    )
    if found.facts["lethal"] and not actions:
        pasted = board(ann, BO | bo, turn=found.lines[0].turns[0], cards=cards or {})
        assert rule(pasted).outcome["winners"] == ["Ann"]
    return found


def lethal(*args, **keys):
    return search(*args, **keys).facts["lethal"]


def test_a_tie_is_enough_and_one_short_is_not():
    # 20000 + 10000 against 20000 + 10000, and then against 5000 more.
    ann = {"battle": [fighter(20000)], "hand": ["FS01-10"], "leader": {"card": "FS01-01", "rested": True}}
    assert lethal(ann, {"hand": ["FS04-08"]}) is True
    assert lethal(ann, {"hand": ["FS04-08", "FS04-07"]}) is False


def test_an_unknown_card_is_worth_what_is_asked_and_the_answer_says_so():
    ann = {"battle": [fighter(35000)], "hand": 5}
    assert lethal(ann, {"hand": 1}) is True
    assert lethal(ann, {"hand": 2}) is False
    found = search(ann, {"hand": 3}, unknown_combo=5000)
    assert found.facts["lethal"] is True
    assert "5000 combo power for Bo, and as nothing for Ann" in found.notes[0]


def test_life_goes_to_the_hand_unless_the_hit_is_critical():
    assert lethal({"battle": [fighter(20000, id="a"), fighter(20000)]}, {"life": 2}) is False
    assert lethal({"battle": [fighter(20000, "critical", id="a"), fighter(20000)]}, {"life": 2}) is True


def test_a_blocker_must_be_drawn_out_or_removed():
    bo = {"battle": [fighter(5000, "blocker")]}
    removal = {"when": "main", "do": {"choose": {"whose": "opponent", "up_to": 1}, "do": "ko"}}
    cards = {"Snipe": {"kind": "extra", "cost": 1, "skills": [removal]}}
    ann = {"battle": [fighter(20000)], "hand": ["Snipe"]}
    assert lethal(ann, bo, cards=cards) is False
    assert lethal(ann | {"energy": {"red": 1}}, bo, cards=cards) is True
    assert lethal({"battle": [fighter(20000), fighter(25000)]}, bo) is True


def test_both_sides_awaken():
    assert lethal({"life": 4}, {}) is True
    assert lethal({"life": 5}, {}) is False
    # Bo's 15000 becomes 20000, and draws a card of 10000.
    assert (
        lethal(
            {"battle": [fighter(25000)], "leader": {"card": "FS01-01", "rested": True}}, {"leader": FRIEZA}
        )
        is False
    )


def test_an_unread_skill_leaves_the_answer_open():
    cards = {"Riddle": {"kind": "extra", "cost": 0, "skills": [{"when": "battle", "unread": "Anything."}]}}
    for ann, bo in (({"hand": ["Riddle"]}, {}), ({"battle": [fighter(20000)]}, {"hand": ["Riddle"]})):
        found = search(ann, bo, cards=cards)
        assert (found.facts["lethal"], found.cut_short) == (None, False)
        assert any("Riddle" in note for note in found.notes)


def test_a_cost_is_not_taken_on_trust():
    cards = {"Giant": {"cost": 9, "power": 50000, "combo": 0}}
    found = search({"hand": ["Giant"], "energy": None}, {}, cards=cards)
    assert found.facts["lethal"] is None
    assert any("players.Ann.energy" in note for note in found.notes)


def test_a_search_that_runs_out_claims_nothing():
    found = search({"battle": [fighter(20000)]}, {"hand": 1}, seconds=1e-9)
    assert (found.facts["lethal"], found.cut_short, found.lines) == (None, True, [])


def test_a_skill_that_can_be_repeated_without_end_is_followed():
    grow = {"when": "main", "do": {"power": 5000, "for": "turn"}}
    assert lethal({"battle": [fighter(5000, skills=[grow])]}, {"hand": 2}) is True


def test_the_turns_own_actions_stand_only_with_next():
    ann, spent = {"battle": [fighter(20000)]}, attack("f20000", defense=[{"combo": "?", "power": 5000}])
    bo = {"hand": 1}
    assert lethal(ann, bo, spent, unknown_combo=0) is True
    assert lethal(ann, bo, spent, unknown_combo=0, next_turn=True) is False


def test_an_unknown_combo_can_be_written():
    assert powers(play({}, {"hand": 1}, attack(defense=[{"combo": "?", "power": 5000}]))) == (
        15000,
        15000 + 5000,
    )
    assert "`power` goes with" in error({}, {}, attack(defense=[{"combo": "FS04-07", "power": 5000}]))


@pytest.mark.parametrize(("life", "answer"), [(1, True), (8, False)])
def test_eight_in_hand_and_five_in_play(life, answer):
    hand = ["2x FS01-10", "2x FS01-03", "FS01-15", "FS01-08", "FS01-07", "FS01-02"]
    ann = {"hand": hand, "energy": {"red": 4}, "battle": ["2x FS01-13", "2x FS01-08", "FS01-07"]}
    held = ["2x FS04-07", "2x FS04-08", "FS04-09", "FS04-16", "FS04-03", "FS04-06"]
    bo = {
        "life": life,
        "hand": held,
        "energy": {"yellow": 1},
        "battle": ["FS04-05", "2x FS04-03", "2x FS04-07"],
    }
    assert lethal(ann, bo, seconds=20) is answer


def test_the_command():
    text = board_toml(
        {"game": GAME.id, "players": {"Ann": {"leader": "FS01-01", "hand": ["FS01-10"]}, "Bo": BO}}
    )
    result = run("best", "-", "-p", "Ann", "--lethal", "--format", "json", stdin=text)
    assert (result.exit_code, json.loads(result.stdout)["lethal"]) == (0, True)
    assert "life = 8" in run("best", "-", "-p", "Bo", "--lethal", stdin=text).stderr


def test_nobody_attacks_in_the_first_turn():
    text = board({"hand": [], "battle": [fighter(20000)]}, BO, turn={"number": 1})
    assert tools_of(GAME).best(referee.loads(text), Request("Ann", lethal=True)).facts["lethal"] is False


def test_the_next_turn_starts_with_a_charge():
    # Bo's only card costs 1, and he has no energy until he charges the unknown one that he draws.
    cards = {"Giant": {"cost": 1, "power": 50000, "combo": 0}}
    text = board({"life": 1, "hand": 1}, {"hand": ["Giant"], "energy": {}, "battle": []}, cards=cards)
    found = tools_of(GAME).best(referee.loads(text), Request("Bo", lethal=True))
    assert (found.lines[0].turns[0]["charge"], found.verdict.outcome["winners"]) == ("?", ["Bo"])


@pytest.mark.parametrize(
    "deal", [lambda seed: (small_players(seed), {}), invented], ids=["shipped", "invented"]
)
def test_it_agrees_with_brute_force(deal):
    answers = []
    for seed in range(40):
        players, cards = deal(seed)
        position = loaded(players, cards=cards)
        with suppress(CutShort, BoardError, FoulPlay):
            answers.append(is_lethal(position, 600))
            found = tools_of(GAME).best(position, Request("Ann", lethal=True))
            assert found.facts["lethal"] == answers[-1], seed
            assert not answers[-1] or found.verdict.outcome["winners"] == ["Ann"], seed
    assert min(answers.count(True), answers.count(False)) >= 3


@pytest.mark.parametrize(
    "deal", [lambda seed: (small_players(seed), {}), invented], ids=["shipped", "invented"]
)
def test_no_bound_is_wrong_at_any_point_of_a_turn(deal):
    claims = Counter()
    for seed in range(100, 130):
        players, cards = deal(seed)
        solved = []
        with suppress(CutShort, BoardError, FoulPlay):
            start = main_phase(loaded(players, cards=cards))
            wins_from(start, 300, solved)
        bounds = solved and Bounds(start.position, 10000, Budget(60))
        for position, wins in solved[-40:]:
            if not (position.clock or position.triggers) and isinstance(position.stack[0], str):
                won, lost = claims_of(bounds, position)
                assert not (lost if wins else won), seed
                claims.update(won=won, lost=lost)
    assert min(claims["won"], claims["lost"]) >= 5


def test_the_bounds_follow_the_engines_arithmetic(monkeypatch):
    def settled(ann, bo):
        """The search's answer, once it is seen to be that of the bounds and of brute force."""
        start = referee.loads(board(RESTED_LEADER | {"hand": []} | ann, BO | bo))
        position = main_phase(start).position
        bounds, wins = Bounds(position, 10000, Budget(60)), is_lethal(start, 1000)
        assert claims_of(bounds, position) == (wins, not wins)
        return wins

    tie, double = {"battle": [fighter(20000)]}, {"battle": [fighter(25000, "double-strike")]}
    critical = {"battle": [fighter(25000, "critical", id="a"), fighter(25000)]}
    cases = [(tie, {}), (double, {"life": 2}), (critical, {"life": 2})]
    assert [settled(*case) for case in cases] == [True] * 3
    monkeypatch.setattr(arithmetic, "lead", lambda attack, defense: attack - defense)
    monkeypatch.setattr(arithmetic, "damage_of", lambda attacker: [("Hit", 1, None)])
    monkeypatch.setattr(arithmetic, "life_goes_to", lambda attacker: "hand")
    assert [settled(*case) for case in cases] == [False] * 3


def test_an_effect_that_is_not_weighed_switches_the_bounds_off(monkeypatch):
    assert set(Effect.model_fields) <= effect_gains.WEIGHED
    ann = {"battle": [fighter(5000, skills=[{"when": "main", "once": True, "do": {"markers": 1}}])]}
    assert search(ann, {}).searched == 0
    monkeypatch.setattr(effect_gains, "WEIGHED", effect_gains.WEIGHED - {"markers"})
    found = search(ann, {})
    assert (found.facts["lethal"], found.searched > 0) == (False, True)


RESTED_LEADER = {"leader": {"card": "FS01-01", "rested": True}}


def test_weakening_removes_a_blocker_only_when_it_adds_up_to_its_power():
    # Each Whis takes 5000 from a Blocker of 10000.
    ann = RESTED_LEADER | {"battle": ["FS01-07"], "hand": ["FS01-02"] * 2}
    bo = {"battle": ["FS04-10"], "hand": ["FS04-08", "FS04-08"]}
    # 20000 + 2 * 10000 against 20000 + 2 * 10000, once nothing can block.
    assert lethal(ann | {"energy": {"red": 2}}, bo) is True
    assert lethal(ann | {"energy": {"red": 1}}, bo) is False


def test_a_skill_for_rested_cards_leaves_an_active_blocker():
    ann = RESTED_LEADER | {"battle": ["FS04-06"], "hand": ["FS04-15"], "energy": {"yellow": 1}}
    assert lethal(ann, {"battle": ["FS04-10"]}) is False


def test_an_awaken_that_takes_the_last_life_is_no_defense():
    # 15000 against 15000.
    assert lethal({}, {"leader": "FS03-01"}) is True


def test_a_card_that_cannot_attack_or_block_this_turn_does_neither():
    def ban(what, **on):
        return {"when": "on-play", "do": {"cannot": what, "for": "turn", **on}}

    cards = {
        "Sloth": {"cost": 0, "power": 30000, "combo": 0, "skills": [ban("attack")]},
        "Snare": {
            "cost": 0,
            "power": 30000,
            "combo": 0,
            "skills": [ban("block", each={"whose": "opponent"})],
        },
    }
    assert lethal({"hand": ["Sloth"]}, {}, cards=cards) is False
    assert lethal({"hand": ["Snare"]}, {"battle": [fighter(5000, "blocker")]}, cards=cards) is True


def test_a_battle_card_that_is_attacked_may_strike_back_as_it_falls():
    # The Leader needs Ann's only Active card as a combo, and the KO of Bomb takes that.
    revenge = {
        "when": "ko",
        "do": {"choose": {"whose": "opponent", "max_power": 5000, "up_to": 1}, "do": "ko"},
    }
    hunter = fighter(
        30000,
        skills=[
            {"when": "permanent", "do": {"must": "attack"}},
            {"when": "permanent", "do": {"cannot": "attack-leader"}},
        ],
    )
    ann = {"battle": [hunter, fighter(5000, combo=5000)]}
    assert lethal(ann, {"battle": [fighter(5000, id="Bomb", rested=True)]}) is True
    assert lethal(ann, {"battle": [fighter(5000, id="Bomb", rested=True, skills=[revenge])]}) is False


def test_a_line_stops_where_it_hangs_on_an_unknown_card_and_says_so():
    # Yamcha's power turns on the cards in the Drop, but 10000 from the hand is enough either way.
    ann = RESTED_LEADER | {"battle": ["FB04-071"], "hand": ["FS01-10"], "drop": 3}
    found = tools_of(GAME).best(referee.loads(board(ann, BO)), Request("Ann", lethal=True))
    assert (found.facts["lethal"], found.verdict.legal) == (True, True)
    assert "which cards are in Ann's drop" in found.notes[-1]


@pytest.mark.parametrize(
    "card",
    [
        "FB03-093",  # It comes back when it is KO'd, any number of times.
        "FB04-104",  # It can put the opponent's card in a combo.
    ],
)
def test_a_hopeless_turn_is_seen_to_be_so_without_playing_it(card):
    ann = {"battle": [card, "FB04-093"], "hand": ["FS04-07"], "deck": 20}
    found = search(ann, {"life": 6, "hand": 8, "battle": ["FS04-07"], "deck": 20})
    assert (found.facts["lethal"], found.searched) == (False, 0)


@pytest.mark.parametrize(("energy", "answer"), [(1, True), (2, False)])
def test_a_leader_that_gives_up_energy_for_power_cannot_also_spend_it(energy, answer):
    # Bo's skill adds 15000 and his Extra 20000. Each stops one attack, but Ann draws out the skill first.
    ann = RESTED_LEADER | {"battle": [fighter(30000), fighter(35000)]}
    bo = {"leader": awakened("FB01-071"), "hand": ["FB01-100"], "energy": {"green": energy}, "drop": []}
    assert lethal(ann, bo) is answer


@pytest.mark.parametrize(("picks", "answer"), [(1, False), (2, True)])
def test_a_look_at_a_listed_deck_gives_only_the_cards_that_are_picked(picks, answer):
    # 5000 needs two combos of 10000 to reach 20000.
    look = {"choose": {"from": "deck", "top": 3, "up_to": picks}, "to": "hand"}
    seeker = fighter(5000, skills=[{"when": "main", "once": True, "do": look}])
    assert lethal(RESTED_LEADER | {"battle": [seeker], "deck": ["9x FS01-10"]}, {}) is answer


def test_gains_that_multiply_count_as_endless_and_take_no_memory():
    gain = Gain(boosts=(5000,))
    for _ in range(40):
        gain = total([one_of(Use(gain, cost=1))] * 2)
    assert Totals().within(gain, 2).endless


def proved(ann, bo, cards=None):
    """The search's answer, once it and the bounds at every point of the turn agree with brute force."""
    ann, solved = RESTED_LEADER | {"hand": [], "energy": {}} | ann, []
    start = main_phase(referee.loads(board(ann, BO | bo, cards=cards or {})))
    answer, bounds = wins_from(start, 5000, solved), Bounds(start.position, 10000, Budget(60))
    for position, wins in solved:
        if not (position.clock or position.triggers) and isinstance(position.stack[0], str):
            won, lost = claims_of(bounds, position)
            assert not (lost if wins else won)
    assert lethal(ann, bo, cards=cards) is answer
    return answer


@pytest.mark.parametrize(("skills", "answer"), [([], True), ([{"must": "attack"}], False)])
def test_an_attack_that_is_declared_hits_even_if_that_helps_the_defender(skills, answer):
    # The Double Strike wins alone, but not once a hit has given Bo a card of 10000.
    first = fighter(20000, skills=[{"when": "permanent", "do": each} for each in skills])
    assert proved({"battle": [first, fighter(25000, "double-strike")]}, {"life": 2}) is answer


@pytest.mark.parametrize(("size", "answer"), [(2, True), (3, False)])
def test_a_combo_that_awaken_draws_may_draw_the_last_card(size, answer):
    cards = {
        "Deep": {"cost": 1, "power": 5000, "combo": 10000, "skills": [{"when": "combo", "do": {"draw": 1}}]}
    }
    assert proved({"battle": [fighter(25000)]}, {"leader": FRIEZA, "deck": ["Deep"] * size}, cards) is answer


@pytest.mark.parametrize(("payer", "answer"), [("you", False), ("opponent", True)])
def test_a_cost_in_energy_is_asked_of_the_player_who_pays_it(payer, answer):
    pay = {"take": 1, "from": "energy", "to": "drop", "by": payer}
    grow = {"when": "main", "once": True, "pay": pay, "do": {"power": 20000, "for": "turn"}}
    assert proved({"battle": [fighter(5000, skills=[grow])]}, {"energy": {"red": 1}}) is answer


def test_a_combo_that_is_forced_on_a_battle_card_sets_off_its_skill():
    hurt = {"when": "you-combo", "once": True, "if": {"this": {"battling": True}}, "do": {"suffer": 1}}
    push = {
        "when": "attacking",
        "do": {"choose": {"whose": "opponent", "rested": False, "up_to": 1}, "to": "combo"},
    }
    bo = {"battle": [fighter(5000, id="Frail", rested=True, skills=[hurt]), fighter(10000, combo=5000)]}
    assert proved({"battle": [fighter(5000, skills=[push])]}, bo) is True


def test_a_leader_that_cannot_be_attacked_is_as_safe_once_it_has_awakened():
    # Bo can awaken and hide in the first battle, which leaves him 1 life.
    hide = {"when": "battle", "once": True, "do": {"on": "leader", "cannot": "be-attacked", "for": "turn"}}
    hide["if"] = {"leader": {"awakened": True}}
    bo = {"leader": FRIEZA, "life": 2, "battle": [fighter(5000, skills=[hide])]}
    assert proved({"battle": [fighter(50000), fighter(55000)]}, bo) is False


@pytest.mark.parametrize(("typed", "is_lethal"), [("5k", True), ("20,000", False), ("20k", False)])
def test_an_unknown_combo_is_typed_as_any_power_is(typed, is_lethal):
    # 25000 attacks a Leader of 15000, whose one card must add over 10000.
    ann = {"leader": {"power": 25000}, "hand": [], "deck": 20, "energy": {}}
    text = board(ann, {"leader": {"power": 15000}, "life": 1, "hand": 1, "deck": 20})
    result = run("best", "-", "-p", "Ann", "--lethal", "--unknown-combo", typed, "-f", "json", stdin=text)
    assert json.loads(result.stdout)["lethal"] is is_lethal
