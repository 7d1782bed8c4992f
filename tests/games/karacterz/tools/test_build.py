import json
import random
from itertools import product

import pytest
import tomli_w

import referee
from tests.games.karacterz.tools.searching import invented_card
from tests.helpers import run

STATS = ["magic", "agility", "physical"]
OWN = {
    "Cursed Ring": {"kind": "wild", "bonuses": {"atk": 3, "physical": -2}},
    "Heavy Helm": {"kind": "armor", "bonuses": {"defend": 3}, "gain": {"atk": -1}},
    "Lead Charm": {"kind": "stat", "bonuses": {"agility": -1, "defend": 1}},
    "Pride": {
        "kind": "origin",
        "bonuses": {"atk": 3},
        "if": {"at_least": {"physical": 9}},
        "gain": {"atk": -9},
    },
    "Socket Axe": {"kind": "weapon", "hands": 2, "bonuses": {"physical": 5}, "carries": {"kind": "mastery"}},
}
WEAPONS = [
    "Katana",
    "Sword",
    "Magic Staff",
    "Wand",
    "Dagger",
    "Scimitar",
    "Quarterstaff",
    "Bow",
    "Socket Axe",
]
OTHERS = [
    *("Kite Shield", "Kozane Armor", "Gi", "Chain Mail", "Armor Mastery", "Combat Mastery", "Weapon Mastery"),
    *("Dual-Wield Mastery", "Ancient Tradition", "Independently Studied", "Champion", "Sorcerer", "Samurai"),
    *("Mage", "Physical Stat", "Magic Stat", "Cursed Ring", "Lead Charm", "Pride", "Heavy Helm"),
]
PLAYS = ["Practiced Strike", "Fireball", "Rapid Strikes", "Half Physical Attack", "Full Magic Attack"]
REPLIES = ["Full Physical Block", "Full Magic Block", "Full Defend Boost", "Fireball"]
CARRIERS = {
    "Armor Mastery": ["Kozane Armor", "Gi", "Chain Mail", "Heavy Helm"],
    "Ancient Tradition": [*WEAPONS, "Champion", "Sorcerer", "Samurai", "Mage"],
    **{
        name: [each for each in OTHERS if each.endswith("Mastery")]
        for name in ("Independently Studied", "Champion", "Socket Axe")
    },
}


def build(pool, *options, status=0):
    result = run("build", pool, "-t", "padded", "--format", "json", *options)
    assert result.exit_code == status, result.output
    return json.loads(result.stdout)


def worth(keys, play, **turn):
    """Damage and defence by `resolve`, or None for a fighter that is not legal."""
    players = {"Ann": keys, "Bo": {"equipped": ["Padded Armor"]}}
    data = {
        "game": "karacterz",
        "round": 1,
        "cards": OWN,
        "players": players,
        "turn": [{"play": play} | turn],
    }
    try:
        outcome = referee.loads(tomli_w.dumps(data)).play().ledger.outcome
    except referee.RefereeError:
        return None
    if not outcome["legal"]:
        return None
    has = outcome["bonuses"]["Ann"]
    return outcome["dealt"]["Ann"], sum(has["defend"] + has[f"{stat}_defend"] for stat in STATS)


def uses(name, pool):
    """Each place for a card, with each choice."""
    choices = {
        "Magic Staff": [{}, {"choose": "one hand"}],
        "Combat Mastery": [{"choose": stat} for stat in STATS],
        "Independently Studied": [{}, *({"choose": stat} for stat in STATS)],
        "Sorcerer": [{}, *({"choose": s, "weapon": w} for s in STATS[1:] for w in pool if w in WEAPONS)],
    }.get(name, [{}])
    places = ["open", *(each for each in pool if name in CARRIERS.get(each, ()))]
    places += ["hidden"] if name in ("Wand", "Dagger", "Cursed Ring") else []
    return [None, *product(places, [{"card": name} | each for each in choices])]


def brute_force(core, pool, play):
    def on(place, placed):
        entries = [entry for where, entry in placed if where == place]
        return [each | ({"attached": load} if (load := on(each["card"], placed)) else {}) for each in entries]

    found = []
    for placed in product(*(uses(name, pool) for name in pool)):
        placed = list(filter(None, placed))
        keys = {"equipped": [core, *on("open", placed)], "hidden": on("hidden", placed)}
        if each := worth(keys, play):
            ways = [each, worth(keys | {"revealed": True}, play) if keys["hidden"] else each]
            found += [(damage, True, defence) for damage, defence in ways]
            held = [name for name in pool if name in (*WEAPONS, "Kite Shield") and keys["hidden"]]
            swapped = (worth(keys, play, swap={"Ann": name}) for name in held)
            found += [(damage, False, defence) for damage, defence in filter(None, swapped)]
    return max(found)[::2]


@pytest.fixture
def library(tmp_path):
    path = tmp_path / "cards.toml"
    path.write_text(tomli_w.dumps({"game": "karacterz", "cards": OWN}), encoding="utf-8")
    return path


@pytest.mark.parametrize("seed", range(14))
def test_the_best_fighter_is_brute_forces(seed, library):
    rng = random.Random(seed)
    core, play = f"{rng.choice(STATS)} core".title(), rng.choice(PLAYS)
    pool = [*rng.sample(WEAPONS, 2), *rng.sample(OTHERS, 4)]
    reply = [rng.choice(REPLIES)] if seed % 3 == 0 else []
    words = [play, "--cards", library, *(f"--reply={each}" for each in reply)]
    builds, play = build(", ".join([core, *pool]), *words)["builds"], {"Ann": play, "Bo": reply}
    worths = [(each["damage"], each["defence"]) for each in builds]
    boards = [
        {key: each[key] for key in ("equipped", "hidden", "revealed") if key in each} for each in builds
    ]
    assert worths == [worth(keys, play) for keys in boards] == sorted(worths, key=lambda each: -each[0])
    assert worths[0] == brute_force(core, pool, play)


@pytest.mark.parametrize("seed", range(8))
def test_so_it_is_with_cards_that_nobody_has_seen(seed, tmp_path, monkeypatch):
    rng, names = random.Random(seed), {"Relic": "origin", "Knack": "mastery", "Token": "stat"}
    for name, kind in names.items():
        monkeypatch.setitem(OWN, name, invented_card(rng, kind))
    (library := tmp_path / "cards.toml").write_text(tomli_w.dumps({"game": "karacterz", "cards": OWN}))
    pool, play = [*names, "Sword", "Katana", "Physical Stat"], "Practiced Strike"
    first = build(", ".join(["Physical Core", *pool]), play, "--cards", library)["builds"][0]
    assert first["damage"] == brute_force("Physical Core", pool, {"Ann": play})[0]


def test_it_builds_a_samurai_and_says_what_is_left():
    pool = "physical core, katana, 2 swords, samurai, kozane, padded, 2 physical stats"
    first, second = build(pool, "practiced strike")["builds"]
    assert first["equipped"] == ["Physical Core", "Katana", "Samurai", "Kozane Armor", "2x Physical Stat"]
    assert (first["damage"], first["defence"]) == (1 + 8 + 1 + 2 + 1 + 2 - 2, 2 + 2 + 3)
    assert first["unused"] == ["Sword", "Sword", "Padded Armor"]
    assert second["damage"] == 1 + 4 + 4 + 2 + 2 - 2


def test_a_short_list_says_why():
    pool = "physical core, katana, sword, kozane, padded"
    assert "no better than one listed" in build(pool, "practiced strike")["notes"][0]
    assert build(pool, "practiced strike", "--top", 2)["notes"] == []


def test_a_sentence_need_not_give_the_stat_that_the_pool_will():
    result = run("build", "staff, mage", "fireball vs padded")
    assert f"{7 + 2 + 1 - 2} damage" in result.stdout
    assert "given no Magic" not in result.stdout


def test_attachments_and_choices_are_searched():
    pool = "magic core, magic staff, ancient tradition, sorcerer, combat mastery"
    first = build(pool, "fireball")["builds"][0]
    sorcerer = {"card": "Sorcerer", "choose": "physical", "weapon": "Magic Staff"}
    assert {"card": "Ancient Tradition", "attached": [sorcerer]} in first["equipped"]
    assert first["damage"] == 1 + 7 + 4 + 1 + 1 + 2 + 1 - 2


def test_a_hidden_item_may_be_the_play():
    first = build("agility core, quarterstaff, dagger", "dagger")["builds"][0]
    assert (first["hidden"], first["damage"]) == ("Dagger", 1 + 8 + 3 - 2)


def test_the_hidden_item_is_swapped_in_where_the_card_that_it_replaces_has_met_a_requirement():
    found = build("magic core, katana, wand, battle mage, 5 magic stats", "full magic attack")
    first = found["builds"][0]
    assert (first["equipped"][1:3], first["hidden"], first["revealed"]) == (
        ["Wand", "Battle Mage"],
        "Katana",
        True,
    )
    assert first["damage"] == (1 + 5 + 4) + (1 + 1) - 2 == found["verdict"]["outcome"]["dealt"]["Attacker"]
    assert "after swapping Katana for the hidden Wand" in found["summary"]


def test_the_hidden_item_may_carry_a_card(tmp_path):
    cards = {"Satchel": {"kind": "wild", "carries": {"kind": "mastery"}}}
    cards["Belt"] = {"kind": "wild", "bonuses": {"atk": 1}}
    cards["Focus Mastery"] = {"kind": "mastery", "bonuses": {"atk": 4}}
    (library := tmp_path / "cards.toml").write_text(tomli_w.dumps({"game": "karacterz", "cards": cards}))
    pool = "magic core, wand, satchel, belt, focus mastery, elemental mastery"
    found = build(pool, "rock barrage", "--cards", library)
    assert found["builds"][0]["damage"] == (1 + 4 + 2) + (1 + 4) + 2 - 2
    assert found["verdict"]["outcome"]["dealt"]["Attacker"] == found["builds"][0]["damage"]


def test_a_card_that_pays_for_being_blocked_leaves_the_search_its_bound():
    pool = ", ".join(["agility core", "3 agility stats", "blade dancer", *WEAPONS[:-1], *OTHERS[:-4]])
    found = build(pool, "rapid strikes", "-r", "full agility block", "--top", 1, "--seconds", 60)
    assert found["searched"] < 5_000 and not found["cut_short"]


def test_a_card_that_does_harm_is_left_out(library):
    found = build("physical core, katana, sword, pride", "practiced strike", "--cards", library)
    assert (found["builds"][0]["damage"], found["builds"][0]["unused"]) == (1 + 8 + 2 - 2, ["Sword", "Pride"])


def test_first_strike_is_left_out_where_being_blocked_pays(tmp_path):
    cards = {
        "Spur": {"kind": "origin", "first_strike": True},
        "Spite": {"kind": "mastery", "when": "blocked", "damage": {"magic": 20}},
    }
    (library := tmp_path / "cards.toml").write_text(tomli_w.dumps({"game": "karacterz", "cards": cards}))
    options = ["practiced strike", "-r", "full physical block", "--cards", library]
    first = build("physical core, sword, spur, spite", *options)["builds"][0]
    assert (first["damage"], first["unused"]) == (20 - 2, ["Spur"])


def test_a_typed_card_joins_the_pool():
    found = build(
        "physical core, sword, axe", "practiced strike", "--card", "Axe: weapon, 2 hands, physical 9"
    )
    assert found["builds"][0]["damage"] == 1 + 9 + 2 - 2


def test_requirements_hold_without_a_core():
    found = build("sword, full plate", "practiced strike")
    assert (found["builds"][0]["unused"], "no Core" in found["notes"][0]) == (["Full-Plate Armor"], True)


def test_a_class_that_hangs_on_the_decks_drawn_says_so_until_they_are_given():
    pool = "magic core, magic staff, katana, mage"
    assert "did not draw Katana" in build(pool, "fireball")["builds"][0]["notes"][0]
    first = build(pool, "fireball", "--drew-from", "magic,physical")["builds"][0]
    assert (first["unused"], first["damage"]) == (["Katana", "Mage"], 1 + 7 + 1 - 2)


def test_a_pool_with_no_weapon_makes_no_fighter():
    found = build("magic core, gi", "fireball", status=1)
    assert (found["builds"], "no weapon" in found["summary"]) == ([], True)


def test_a_search_that_is_cut_short_denies_nothing(monkeypatch):
    monkeypatch.setattr("referee.games.karacterz.tools.build.SECONDS", 1e-6)
    found = build(", ".join([*WEAPONS[:-1], *OTHERS[:-4]]), "fireball", status=1)
    assert (found["cut_short"], found["summary"]) == (True, "No fighter was found in the time.")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["sword, fireball", "fireball"], "plain list of equipment"),
        (["sword", "fireball with katana"], "the pool lacks"),
        (["sword", "tornado"], "Tornado's figures are not known"),
        (["sword", "fireball", "--drew-from", "magick deck"], "deck"),
        (["sword", "fireball", "-g", "castles"], "no fighters to build"),
    ],
)
def test_a_question_that_cannot_be_answered_is_refused(arguments, message):
    result = run("build", *arguments)
    assert (result.exit_code, message in " ".join(result.stderr.split())) == (2, True)


def test_the_text_can_be_pasted_into_a_board():
    text = run("build", "magic core, wand, sword, katana", "fireball").stdout
    assert '  equipped = ["Magic Core", "Sword", "Wand"]\n' in text
    assert "leaves Katana unused" in text


def test_of_a_held_and_a_hidden_copy_the_better_is_played():
    first = build("agility core, 2 daggers, scimitar", "dagger")["builds"][0]
    core, dagger, scimitar, padded = 1, 3, 4, 2
    assert first["damage"] == core + dagger + scimitar + dagger - padded
    assert first["play"] == [{"card": "Dagger", "hidden": True}]


def test_fighters_too_weak_for_a_cards_known_figures_are_not_all_tried():
    pool = "agility core, 2 agility stats, scimitar, dagger, sword, katana, wand, gi, kozane, samurai, mage"
    found = build(pool, "dodge then agility stat")
    assert not found["cut_short"] and found["builds"]
    assert any("Dodge" in note for note in found["notes"])


def test_a_card_named_twice_is_played_twice():
    assert "follow-up" in build("agility core, 3 daggers", "dagger then dagger", status=1)["summary"]
