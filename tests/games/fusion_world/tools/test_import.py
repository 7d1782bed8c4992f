"""`cards import`, and play with cards that it could not read in full. The lists here are made up."""

import json

import pytest
import tomli

import referee
from referee.games.fusion_world.tools import TOOLS
from tests.games.fusion_world.table import (
    attack,
    awakened,
    combo,
    error,
    fouls,
    play,
    powers,
    put,
    rested,
    use,
    verdict,
)

each = pytest.mark.parametrize
ODD = "Sing a song."


def entry(code="XX01-001", effect="-", **fields):
    figures = {"cost": "2", "specifiedCost": "R", "power": "10000", "comboPower": "5000", "features": "Bard"}
    return {
        "code": code,
        "name": "Minstrel",
        "color": "Red",
        "cardType": "BATTLE",
        **figures,
        "effect": effect,
        **fields,
    }


def imported(*entries):
    result = TOOLS.import_cards([("list.json", json.dumps(entries))])
    return tomli.loads(result.library)["cards"], result.report


def one(effect, **fields):
    return imported(entry(effect=effect, **fields))[0]


CARD = "XX01-001"


def test_figures_arts_and_the_report():
    cards, report = imported(
        entry("XX01-001-p1", color="-"),
        entry(color="-", comboPower="-", effect="[Blocker] (This is a reminder of what it does.)"),
        entry("XX01-002", f"[Critical]<br>[On Play] {ODD}"),
        entry("E-01", cardType="ENERGY MARKER"),
    )
    assert cards[CARD] == {
        "name": "Minstrel", "kind": "battle", "color": "red", "cost": 2, "specified": "R",
        "power": 10000, "combo": 0, "traits": ["Bard"], "keywords": ["blocker"],
    }  # fmt: skip
    assert cards["XX01-002"]["skills"] == [{"when": "on-play", "unread": ODD}]
    assert report[0] == "Imported 2 cards, 1 understood in full (50%)."


def test_shipped_cards_keep_their_definitions():
    cards, report = imported(entry("FS01-01", cardType="LEADER"))
    assert powers(play({"leader": awakened("FS01-01")}, {}, attack(), cards=cards))[0] == 20000
    assert any("own library" in line for line in report)


def test_compiled_skills_play():
    cards = one(
        "[Permanent][Your Turn] If your life is at 3 or less, this card gets +7000 power."
        "[When Attacking](1), discard 1 card from your hand : "
        "Choose up to 2 Battle Cards with costs of 2 or less "
        "and 《Frieza’s Army》 in their special traits in your opponent＆#039;s Battle Area and KO them. "
        "Then, if your Leader is &lt;Son Goku&gt;, this card gains [Double Strike] for the battle."
    )
    ann = {"life": 3, "battle": [CARD], "hand": ["FS01-10"], "energy": {"red": 1}}
    bo = {"battle": ["FS04-07", "FS04-08", "FS04-13"]}
    outcome = play(ann, bo, attack(CARD, choose=["FS01-10", "FS04-07", "FS04-08"]), cards=cards)
    assert (powers(outcome)[0], outcome["life"]["Bo"], outcome["battle"]["Bo"]) == (17000, 6, ["FS04-13"])
    assert (outcome["hand"]["Ann"], outcome["energy"]["Ann"]) == (0, 0)


def test_a_skill_knows_whether_a_marker_paid_for_its_card():
    cards = one("[On Play] If you removed an energy marker to use this card, draw 3 cards.")
    ann = {"hand": [CARD], "energy": {"red": 2}, "markers": 1}
    assert play(ann, {}, put(CARD), cards=cards)["hand"]["Ann"] == 0
    assert play(ann, {}, put(CARD, pay={"markers": 1}), cards=cards)["hand"]["Ann"] == 3


@each(
    "text",
    [
        f"[On Play] Draw 1 card. Then, {ODD}",
        "[On Play] Draw 1 card for each of your Battle Cards.",
        "[On Play] You may draw 1 card.",
        "[On Play] Draw 1 card. If you do, draw 1 card.",
        "[On Play] Draw 1 card.<br>・Draw 2 cards.",
        "[On Play][Once per game] Draw 1 card.",
        "[On Play] Sing : Draw 1 card.",
        "[On Play] If you sing, draw 1 card.",
        "[On Play] If you have 2 cards in your hand, draw 1 card.",
        "[On Play] Choose up to 1 of your opponent's singing Battle Cards and KO it.",
        "[On Play] Choose up to 1 of your opponent's Battle Cards with a cost of 2 or 4 and KO it.",
        "[On Play] Choose up to 7 of your opponent's Battle Cards and KO them at the end of the turn.",
        "[On Play] Choose up to 1 of your cards and switch it to Active Mode.",
        "[On Play] Choose up to 1 of your Battle Cards with 《Bar》 in its special traits and KO it.",
        "[On Play] Draw 1 card and it gets +5000 power for the turn.",
        "[On Play] This card gets +5000 power.",
        "[Permanent] This card can't be KO'd twice per turn.",
        "[On Play] If your life is at 2, draw 1 card, and if you have 11 or more energy, draw 1 card.",
        "[Auto] When you sing, draw 1 card.",
        "[Blocker] cards can't attack.",
        "[On Play] If you have 2 or fewer cards in their hand, draw 1 card.",
        "[On Play] Switch 1 of your energy to Active Mode : Draw 1 card.",
    ],
)
def test_a_skill_is_compiled_whole_or_not_at_all(text):
    card = one(text)[CARD]
    assert ["unread" in skill for skill in card["skills"]] == [True]
    assert "keywords" not in card


@each(
    ("timing", "ann", "bo", "action"),
    [
        ("[On Play]", {}, {}, put(CARD)),
        ("[When Attacking]", {"battle": [CARD]}, {}, attack(CARD)),
        ("[When KO'd]", {}, {"battle": [rested(CARD)]}, attack(target=CARD)),
        ("[Permanent]", {}, {"battle": [CARD]}, attack()),
        ("[Auto]", {"battle": [CARD]}, {}, attack()),
        ("[Auto] When you use this card in a combo,", {}, {}, attack(defense=[combo(CARD)])),
        ("[Activate Battle]", {"battle": [CARD]}, {}, attack(offense=[use(CARD)])),
        ("[Chorus]", {"battle": [CARD]}, {}, attack()),
    ],
)
def test_an_unread_skill_that_could_matter_is_asked_about(timing, ann, bo, action):
    cards = one(f"{timing} {ODD}")
    message = error(ann, bo, action, cards=cards)
    assert ODD in message
    assert f'{CARD} = "none"' in message
    assert set(fouls(ann, bo, action, cards=cards, stated={CARD: "none"})) == set()


@each(
    "timing",
    ["[On Play]", "[When KO'd]", "[Activate Main]", "[Permanent][Opponent's Turn]", "[End of Your Turn]"],
)
def test_one_that_cannot_matter_is_not(timing):
    battle = attack(CARD, offense=[combo(CARD)], defense=[combo(CARD)])
    assert powers(play({"battle": [CARD]}, {}, battle, cards=one(f"{timing} {ODD}"))) == (15000, 20000)


def test_an_unread_end_of_turn_skill_is_named_and_asked_about_if_play_goes_on():
    cards = one(f"[End of Your Turn] {ODD}")
    assert [each.rule.id for each in verdict({"battle": [CARD]}, {}, cards=cards).not_checked] == [
        "unread-skill"
    ]
    assert ODD in error({"battle": [CARD]}, {}, then=[[]], cards=cards)


def test_the_players_state_the_effect():
    cards, ann = one(f"[When Attacking] {ODD}"), {"battle": [CARD]}
    bonus = {"power": 5000, "for": "battle"}
    assert powers(play(ann, {}, attack(CARD, effect=bonus), cards=cards)) == (15000, 15000)
    assert powers(play(ann, {}, attack(CARD, effect=bonus, choose=["target"]), cards=cards)) == (10000, 20000)
    assert powers(play(ann, {}, attack(CARD, effect="none"), cards=cards)) == (10000, 15000)
    stated = {CARD: {"skills": [{"when": "attacking", "do": bonus}]}}
    assert powers(play(ann, {}, attack(CARD), cards=cards, stated=stated)) == (15000, 15000)


def test_an_awakened_side_is_asked_for():
    cards = one(
        "[Awaken] When your life is at 5 or less, draw 3 cards. Then, flip this card over.", cardType="LEADER"
    )
    ann = {"leader": CARD, "life": 4}
    assert powers(play(ann, {}, attack(), cards=cards))[0] == 10000
    assert f"[stated.{CARD}]\nawakened = " in error(ann, {}, {"awaken": True}, cards=cards)
    assert f"[stated.{CARD}]\nawakened = " in error({}, {"leader": awakened(CARD)}, attack(), cards=cards)
    stated = {CARD: {"awakened": {"power": 20000}}}
    assert powers(play(ann, {}, {"awaken": True}, attack(), cards=cards, stated=stated))[0] == 20000


@each(
    ("text", "message"),
    [
        ("[\n{", "list.json:2"),
        ("{}", "JSON list"),
        ("[1]", "entry 1"),
        ("[]", "no Leader"),
        ("[" * 9**6, "deep"),
    ],
    ids=range(5),
)
def test_a_bad_list_is_refused(text, message):
    with pytest.raises(referee.InputError, match=message):
        TOOLS.import_cards([("list.json", text)])


@each("own", ["xx01.json", "zz.json"])
def test_a_cards_own_set_beats_a_reprint(own):
    listed_in = {"set": {"id": "xx01"}} if own == "zz.json" else {}
    files = [
        ("aa01.json", json.dumps([entry(name="Misprint")])),
        (own, json.dumps([entry("XX01-001_p1", **listed_in)])),
    ]
    assert tomli.loads(TOOLS.import_cards(files).library)["cards"][CARD]["name"] == "Minstrel"


def test_the_report_tells_copied_cards_from_those_that_it_read():
    _, report = imported(entry("FS01-02"), entry(effect=f"[On Play] {ODD}"))
    assert report[0] == "Imported 2 cards, 1 understood in full (50%)."
    assert "Read from the list itself: 1 card, 0 understood in full (0%)." in report
    assert any(f"unread, on {CARD}" in line for line in report)
