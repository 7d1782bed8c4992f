import json
import random

import pytest
import tomli
import tomli_w

import referee
from referee.core.analysis.best import Request
from referee.games import tools_of
from tests.games.karacterz.games import game
from tests.games.karacterz.tools.searching import (
    BASICS,
    best,
    board,
    duel,
    every_line,
    fighter,
    figures,
    invented,
    played,
    position,
)
from tests.helpers import ROOT, run

PARRY = {"Parry": {"kind": "block", "blocks": ["physical", "agility"]}}
DANCER = {"equipped": ["Buckler", "Agility Stat", "Sword"], "hidden": "Wand", "hand": ["Fireball"]}
MASTER = {
    "equipped": [{"card": "Combat Mastery", "choose": "magic"}, "Magic Stat", "Wand"],
    "hand": ["Fireball"],
}


def agrees_with_brute_force(data, swaps=()):
    lines = best(data, "--top", 100)["lines"]
    replayed = [figures(played(data, line["turns"])) for line in lines]
    assert [each[1:] for each in replayed] == [(line["lead"], line["damage"]) for line in lines]
    assert replayed == sorted(replayed, reverse=True)
    assert replayed[0] == max(figures(table) for _, table in every_line(data, swaps=swaps))


@pytest.mark.parametrize("seed", range(12))
def test_the_best_line_is_brute_forces(seed):
    data = position(seed, gear=3)
    data["turn"][0]["play"] = {
        "Bo": [*data["players"]["Bo"]["hand"], *BASICS[6:12]][seed % 2 * (seed // 2 + 1)]
    }
    agrees_with_brute_force(data)


@pytest.mark.parametrize("seed", range(6))
def test_so_it_is_with_cards_that_nobody_has_seen(seed):
    data = invented(seed)
    data["turn"][0]["play"] = {"Bo": data["players"]["Bo"]["hand"]}
    agrees_with_brute_force(data)


@pytest.mark.parametrize(
    ("ann", "reply", "swaps"),
    [
        (DANCER | {"bonuses": {"agility": 9}}, "Full Physical Attack", ["Sword", "Buckler"]),
        (DANCER | {"bonuses": {"magic": 4}}, "Full Defend Boost", ["Sword", "Buckler"]),
        (MASTER, "Full Magic Block", []),
        (MASTER, "Full Magic Attack", []),
    ],
)
def test_swaps_and_what_a_block_sets_off_are_searched(ann, reply, swaps):
    agrees_with_brute_force(board(ann, {"bonuses": {"physical": 8, "defend": 1}}, play={"Bo": reply}), swaps)


@pytest.mark.parametrize("seed", range(4))
def test_the_safest_line_is_brute_forces(seed):
    data = position(seed, gear=0)
    replies = [*BASICS, *data["players"]["Bo"]["hand"]]

    def worst(play):
        return min(figures(played(data, [{"play": {"Ann": play, "Bo": reply}}]))[1] for reply in replies)

    found = best(data, "--top", 100)
    assert all(line["lead"] == worst(line["play"]) for line in found["lines"][:3])
    assert found["safest"]["lead"] == max(worst(turn["play"]["Ann"]) for turn, _ in every_line(data))
    assert found["lines"][0]["damage"] == max(figures(table)[2] for _, table in every_line(data))


def test_a_hidden_reply_has_its_follow_ups():
    bo = {
        "equipped": ["Physical Stat", "Samurai"],
        "bonuses": {"physical": 6},
        "hand": ["Practiced Strike"] * 2,
    }
    data = board({"bonuses": {"magic": 5}, "hand": ["Rock Barrage"]}, bo)
    top = best(data)["lines"][0]
    # Physical 8: two Strikes, the second with 1 for the combo. Then half of 7 + 2, with 1 + 1 for Half.
    assert (top["damage"], top["lead"]) == (7, 7 - (10 + 11 + 4 + 2))
    assert top["worst_reply"]["text"].count(", then ") == 2


def test_a_reply_may_open_on_a_third_player_to_get_round_a_block():
    bo = {"equipped": ["Physical Stat"], "bonuses": {"physical": 9}, "hand": ["Flurry"], "early_half": True}
    flurry = {"kind": "attack", "type": "magic", "plus": 1, "gain": {"physical": 20}, "lasts": "round"}
    ann = {"hand": ["Ward"], "early_half": True}
    cards = {"Flurry": flurry, "Ward": {"kind": "block", "blocks": "magic", "damage": 1}}
    data = board(ann, bo, play={"Cy": []}) | {"cards": cards}
    data["players"]["Cy"] = {}
    line = next(line for line in best(data, "--top", 100)["lines"] if line["text"] == "Ward at Bo")
    # Physical 29 once the Stat is paid, and 1 for the combo, halved. Then 1 for every 4 of Physical.
    assert line["lead"] == 1 - ((29 + 1) // 2 + 29 // 4)
    assert line["worst_reply"]["text"].startswith("Flurry at Cy, then Half Physical Attack")


def test_a_reply_may_open_on_a_third_player_to_get_round_a_defence():
    bo = {"equipped": ["Physical Stat"], "bonuses": {"physical": 9}, "hand": ["Flurry"], "early_half": True}
    flurry = {"kind": "attack", "type": "magic", "plus": 1, "gain": {"physical": 20}, "lasts": "round"}
    ann = {"bonuses": {"magic": 2, "magic_defend": 1}, "hand": ["Rock Barrage"], "early_half": True}
    data = board(ann, bo, play={"Cy": []}) | {"cards": {"Flurry": flurry}}
    data["players"]["Cy"] = {}
    # On Ann it deals nothing, which bars the follow-up. Cy's pile is 1, and the Stat attacks as above.
    line = next(line for line in best(data, "--top", 100)["lines"] if line["text"] == "Rock Barrage at Bo")
    assert line["lead"] == 1 - ((29 + 1) // 2 + 29 // 4)


def test_what_follows_a_repeat_is_hidden_too():
    bo = {"equipped": ["Physical Stat"], "bonuses": {"physical": 2, "agility": 5}}
    bo["in_force"] = [{"card": "Rapid Strikes", "target": "Ann"}]
    top = best(board({"bonuses": {"magic": 5}, "hand": ["Rock Barrage"]}, bo))["lines"][0]
    assert top["lead"] == (5 + 2) - (5 + 1) - (2 + 1) // 2


@pytest.mark.parametrize("seed", range(4))
def test_the_worst_reply_is_brute_forces(seed):
    rng = random.Random(seed)
    data = position(seed, gear=0)
    data["players"]["Bo"] = fighter(rng, 2, 2)
    line = best(data)["lines"][0]
    # The brute force plays Ann, so the seats are exchanged.
    turned = data | {"players": dict(zip(["Bo", "Ann"], data["players"].values(), strict=True))}
    replies = every_line(turned, turn={"play": {"Bo": line["play"]}})
    assert line["lead"] == -max(figures(table)[1] for _, table in replies)


@pytest.mark.parametrize("seed", range(6))
def test_lines_fare_as_if_every_reply_were_played_against_each(seed, monkeypatch):
    def weighed():
        found = best(data, "--top", 100, "--seconds", 60)
        for line in found["lines"]:
            assert figures(played(data, line["worst_reply"]["turns"]))[1] == line["lead"]
        return [(line["text"], line["against"], line["lead_against"]) for line in found["lines"]]

    data = duel(seed)
    if seed % 3 == 2:
        data["players"]["Cy"] = fighter(random.Random(seed), 0, 1)
        del data["players"]["Ann"]["equipped"][1:], data["players"]["Bo"]["equipped"][2:]
    together = weighed()
    monkeypatch.setattr("referee.games.karacterz.tools.guards.has_usual_order", lambda table: False)
    assert together == weighed()


@pytest.mark.parametrize("seed", range(4))
def test_the_first_lines_and_the_safest_do_not_depend_on_how_many_are_shown(seed):
    few, all_ = (best(duel(seed), "--top", top, "--seconds", 60) for top in (2, 100))
    assert (few["lines"], few["safest"]) == (all_["lines"][:2], all_["safest"])


@pytest.mark.parametrize("seed", range(8))
def test_in_mid_game_each_line_can_be_typed_and_deals_what_it_says(seed):
    loaded = referee.loads(tomli_w.dumps(game(seed, turns=2)))
    found = tools_of(loaded.game).best(loaded, Request("Ann", next_turn=True, seconds=0.3))
    assert found.lines or found.summary == "The game is over."
    for line in found.lines:
        later = referee.position(loaded)
        for typed in line.typed:
            later = later.play(typed)
        assert (later.legal, later.outcome["dealt"]["Ann"]) == (True, line.damage)


def test_it_finds_the_rulebooks_samurai_combo():
    data = tomli.loads((ROOT / "examples/karacterz/samurai-combo.toml").read_text(encoding="utf-8"))
    found = json.loads(run("best", "-", "-p", "Brian", "-f", "json", stdin=tomli_w.dumps(data)).stdout)
    assert found["lines"][0]["damage"] == found["verdict"]["outcome"]["dealt"]["Brian"] == 45


def last_turn(hand):
    ann = {"bonuses": {"magic": 5}, "hand": hand, "deck": [], "damage": 30}
    bo = {"bonuses": {"physical": 15}, "hand": ["Practiced Strike"], "deck": [], "damage": 32}
    return board(ann, bo, play={"Bo": "Practiced Strike"})


def test_a_block_that_wins_beats_an_attack_that_loses():
    found = best(last_turn(["Parry"]) | {"cards": PARRY}, "--top", 30)
    first, *_, last = found["lines"]
    assert (first["play"], first["lead"], first["winners"]) == ("Parry", 32 - 30, ["Ann"])
    assert (last["winners"], found["cut_short"]) == (["Bo"], False)


def test_healing_counts():
    data = last_turn(["Potion"]) | {"cards": {"Potion": {"kind": "boost", "heal": 20}}}
    first = best(data)["lines"][0]
    assert (first["play"], first["lead"]) == ("Potion", 32 - (30 - 20 + 15 + 2))


def test_a_block_may_cut_the_others_listed_combo_short():
    bo = {"equipped": ["Physical Stat"], "bonuses": {"physical": 15}}
    data = board({"hand": ["Parry"]}, bo, play={"Bo": ["Practiced Strike", "Physical Stat"]}) | {
        "cards": PARRY
    }
    found = best(data)
    assert found["lines"][0]["turns"] == [{"play": {"Ann": "Parry", "Bo": "Practiced Strike"}}]
    assert (found["lines"][0]["lead"], found["verdict"]["outcome"]["legal"]) == (0, True)


def test_a_block_may_cut_short_what_follows_a_repeat():
    repeat = {"card": "Rapid Strikes", "target": "Ann"}
    bo = {"equipped": ["Physical Stat"], "bonuses": {"agility": 15}, "in_force": [repeat]}
    found = best(board({"hand": ["Parry"]}, bo, play={"Bo": "Physical Stat"}) | {"cards": PARRY})
    assert found["lines"][0]["turns"] == [{"play": {"Ann": "Parry", "Bo": []}}]


def test_a_listed_play_that_is_always_a_foul_is_the_boards_fault():
    data = board({"hand": ["Fireball"]}, {}, play={"Bo": ["Practiced Strike", "Fireball"]})
    result = run("best", "-", "-p", "Ann", "-f", "json", stdin=tomli_w.dumps(data))
    assert (result.exit_code, json.loads(result.stdout)["lines"]) == (1, [])


def test_with_a_play_hidden_each_line_meets_each_reply():
    ann = {"equipped": ["Wakizashi"], "bonuses": {"physical": 8}, "hand": ["Practiced Strike"]}
    top = best(board(ann, {"bonuses": {"agility": 4}, "hand": ["Fireball"]}))["lines"][0]
    assert (top["play"], top["damage"], top["worst"], top["lead"]) == ("Practiced Strike", 8 + 2 + 2, 0, 0)
    assert (top["against"]["Full Defend Boost"], top["lead_against"]["Full Agility Attack"]) == (
        12 - 2,
        12 - 4,
    )


def test_the_safest_line_is_shown_however_low_it_ranks():
    data = board({"bonuses": {"magic": 5}, "hand": ["Parry"]}, {"bonuses": {"physical": 15}, "hand": 1})
    text = run("best", "-", "-p", "Ann", "--top", 1, stdin=tomli_w.dumps(data | {"cards": PARRY})).stdout
    assert "5 damage, worst lead -10: Full Magic Attack" in text
    assert text.count("0 damage, worst lead 0 (safest)") == 1
    assert "a card that is not known may be a stronger reply" in " ".join(text.split())


def test_what_cannot_be_searched_is_named():
    data = board({"equipped": ["Duelist"], "hand": ["Tornado", "?"]}, play={"Bo": []})
    notes = " ".join(best(data)["notes"])
    assert "Tornado's figures are not known" in notes
    assert "Duelist draws is luck" in notes
    assert "1 card that is not named" in notes


@pytest.mark.parametrize("options", [[], ["--whole-round"]])
def test_a_card_that_lacks_its_figures_at_many_totals_is_named_once(options):
    ann = {"equipped": ["3x Agility Stat", "Wakizashi"], "hidden": "Dagger", "hand": ["Dodge", "Fireball"]}
    assert sum("Dodge" in note for note in best(board(ann), *options)["notes"]) == 1


def test_with_three_players_it_hits_the_rival_who_leads():
    data = board({"bonuses": {"magic": 6}, "hand": ["Rock Barrage"]}, {"bonuses": {"defend": 3}})
    data["players"]["Cy"] = {"damage": 20}
    assert best(data)["lines"][0]["play"] == {"card": "Rock Barrage", "target": "Cy"}
    data["turn"][0]["play"] = {"Bo": [], "Cy": []}
    assert best(data)["lines"][0]["play"] == {"card": "Rock Barrage", "target": "Bo"}


def test_a_card_that_the_turn_names_once_is_played_once():
    data = board({"equipped": ["Katana", "Samurai"]}, play={"Ann": "Practiced Strike", "Bo": []})
    assert best(data)["lines"][0]["damage"] == 8 + 1 + 2


def test_next_starts_after_the_last_turn():
    ann = {"bonuses": {"magic": 6}, "hand": ["Enhancement Spell", "Rock Barrage"]}
    data = board(ann, play={"Ann": "Enhancement Spell"})
    assert best(data)["lines"][0]["damage"] == 6 + 2
    line = best(data, "--next")["lines"][0]
    assert (line["damage"], line["turns"]) == (6 + 4 + 2, [{"play": {"Ann": "Rock Barrage"}}])


def test_a_new_rounds_automatic_powers_are_aimed_too():
    ann = {
        "equipped": [{"card": "Combat Mastery", "choose": "agility"}],
        "hand": [],
        "deck": ["Rock Barrage"],
    }
    line = best(board(ann, play={"Bo": []}) | {"round_over": True})["lines"][0]
    assert (line["damage"], line["choose"]) == (2 + 2, [{"card": "Combat Mastery", "choose": "magic"}])


def test_after_the_end_there_is_nothing_to_advise():
    data = last_turn(["Fireball"])
    data["turn"][0]["play"]["Ann"] = "Fireball"
    assert best(data, "--next")["summary"] == "The game is over."


def test_a_search_that_is_cut_short_says_so(monkeypatch):
    monkeypatch.setattr("referee.games.karacterz.tools.best.SECONDS", 1e-6)
    cards = {f"C{n}": {"kind": "attack", "type": "physical", "plus": n} for n in range(40)}
    found = best(board({"hand": list(cards)}) | {"cards": cards})
    assert (found["cut_short"], "so far" in found["summary"]) == (True, True)
    assert "cut short" in found["notes"][-1]


@pytest.mark.parametrize(
    ("options", "message"),
    [(["-p", "Anne"], 'Did you mean "Ann"'), (["-p", "Ann", "--lethal"], "Karacterz has no use for it")],
)
def test_a_wrong_option_is_refused(options, message):
    result = run("best", "-", *options, stdin=tomli_w.dumps(board({})))
    assert (result.exit_code, message in result.stderr) == (2, True)


def test_the_prompt_advises_on_the_next_turn(tmp_path):
    lines = "seat Ann: magic 6, hand enhancement spell, rock barrage\nseat Bo: padded\n"
    lines += "ann enhancement spell\nbest ann\n"
    result = run("play", tmp_path / "game.toml", stdin=lines)
    assert f" 1. {6 + 4 + 2 - 2} damage" in result.stdout
    assert "      Ann Rock Barrage\n" in result.stdout
