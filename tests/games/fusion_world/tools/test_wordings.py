"""Imported wordings that are easy to misread. The cards are made up."""

import pytest

from tests.games.fusion_world.table import (
    attack,
    combo,
    error,
    fouls,
    play,
    powers,
    put,
    rested,
    unchecked,
    verdict,
)
from tests.games.fusion_world.tools.test_import import CARD, ODD, entry, imported, one

each = pytest.mark.parametrize
IN_PLAY = {"battle": [CARD]}


@each(
    "text",
    [
        "[When Attacking][Once per turn] This card gets +7000 power for the battle.",
        "[Activate Main] Switch this card to Rest Mode : If you have 9 or more energy, draw 3 cards.",
        "[On Play] Choose up to 3 Rest Mode Battle Cards with costs of 9 or less and KO them.",
        "[Blocker][Permanent][Opponent's Turn] This card can't attack.",
    ],
)
def test_capitals_change_nothing(text):
    assert "unread" not in str(one(text))
    assert one(text) == one(text.lower()) == one(text.upper())


def with_helper(text, name, helper="-"):
    return imported(entry(effect=text), entry("XX01-002", helper, name=name))[0]


@each(
    ("asked", "name", "helper", "power"),
    [
        ("<Fife> Battle Card", "Fife/Drum", "-", 17000),
        ("<Fife> Battle Card", "Fife : Youth", "-", 10000),
        (
            "<Fife> Battle Card",
            "Band",
            "[Permanent] This card's name is also treated as <Fife> in all areas.",
            17000,
        ),
        ("Battle Card with <DA> in its card name", "Fife : DA", "-", 17000),
        ("Battle Card with <DA> in its card name", "Dancer", "-", 10000),
    ],
)
def test_names(asked, name, helper, power):
    cards = with_helper(f"[Permanent] If you have a {asked}, this card gets +7000 power.", name, helper)
    assert powers(play({"battle": [CARD, "XX01-002"]}, {}, attack(CARD), cards=cards))[0] == power


def test_a_test_of_its_own_power_sees_combos():
    cards = one("[Permanent] If this card has 20000 power or more, this card gains [Double Strike].")
    battle = attack(CARD, offense=[combo("FS01-10")])
    assert play(IN_PLAY, {}, battle, cards=cards)["life"]["Bo"] == 6
    assert play(IN_PLAY, {}, attack(CARD, offense=[combo("FS01-03")]), cards=cards)["life"]["Bo"] == 7


def test_the_opposing_leader_may_go_below_zero():
    cards = one("[On Play] Your opponent's Leader gets -19000 power for the turn.")
    assert powers(play({}, {}, put(CARD), attack(), cards=cards)) == (15000, -4000)


def test_a_card_that_cannot_be_attacked():
    cards = one("[Permanent] Your opponent can't attack <Tagoma> in your Battle Area.")
    bo = {"battle": [rested(CARD), rested("FS04-08")]}
    assert fouls({}, bo, attack(target="FS04-08"), cards=cards) == ["target"]
    assert fouls({}, bo, attack(target=CARD), cards=cards) == []


@each("trigger", ["you use this card in a combo", "this card is played", "this card is KO'd"])
def test_an_unread_auto_skill_waits_for_its_own_trigger(trigger):
    cards = one(f"[Auto] When {trigger}, draw 1 card. Then, {ODD}")
    assert powers(play(IN_PLAY, {}, attack(CARD), cards=cards)) == (10000, 15000)


def test_one_with_two_triggers_is_always_asked_about():
    cards = one(f"[Auto] When this card is played, or when you sing, {ODD}")
    assert ODD in error(IN_PLAY, {}, attack(CARD), cards=cards)


def test_an_unread_combo_skill_is_stated_beside_the_combo():
    cards = one(f"[Auto] When you use this card in a combo from your hand, {ODD}")
    stated = combo(CARD) | {"effect": {"combo": 7000}}
    assert powers(play({}, {}, attack(offense=[stated]), cards=cards))[0] == 27000
    assert powers(play(IN_PLAY, {}, attack(offense=[combo(CARD, "battle")]), cards=cards))[0] == 20000


def test_an_untracked_condition_at_the_end_of_the_board_is_only_noted():
    cards = one("[End of Your Turn] If you have 9 or more energy, switch this card to Active Mode.")
    assert ("condition", "players.Ann.energy") in unchecked(verdict(IN_PLAY, {}, attack(CARD), cards=cards))
    assert "energy = " in error(IN_PLAY, {}, attack(CARD), then=[[]], cards=cards)
    assert fouls(IN_PLAY, {}, then=[[]], cards=cards) == []


def test_a_condition_that_moves_only_untracked_cards_is_not_asked_for():
    cards = one("[On Play] If you have 9 or more energy, draw 3 cards and discard 2 cards from your hand.")
    assert fouls({}, {}, put(CARD), cards=cards) == []
    assert "energy = " in error({"drop": []}, {}, put(CARD), cards=cards)


def test_a_skill_may_watch_other_cards():
    cards = one("[Auto] When an opponent's Battle Card with a cost of 3 attacks, draw 2 cards.")
    ann, bo = {"battle": ["FS01-11", "FS01-13"]}, IN_PLAY | {"hand": []}
    for attacker, drawn in (("FS01-11", 2), ("FS01-13", 0), ("leader", 0)):
        assert play(ann, bo, attack(attacker), cards=cards)["hand"]["Bo"] == 1 + drawn
    assert (
        play({"battle": [CARD, "FS01-11"], "hand": []}, {}, attack("FS01-11"), cards=cards)["hand"]["Ann"]
        == 0
    )


def test_a_watcher_hears_of_plays_and_kos():
    cards = one(
        "[Auto] If your life is at 8, when your Battle Card is played, draw 2 cards."
        "[Auto] When an opponent's Battle Card is KO'd, choose up to 1 of your Battle Cards and KO it."
    )
    assert play(IN_PLAY | {"hand": ["FS01-10"]}, {}, put("FS01-10"), cards=cards)["hand"]["Ann"] == 2
    assert (
        play(IN_PLAY | {"hand": ["FS01-10"], "life": 7}, {}, put("FS01-10"), cards=cards)["hand"]["Ann"] == 0
    )
    for target, left in (("FS04-07", []), ("FS04-06", [CARD])):
        battle = attack(target=target, choose=[CARD])
        assert play(IN_PLAY, {"battle": [rested(target)]}, battle, cards=cards)["battle"]["Ann"] == left


def test_an_unread_watcher_is_asked_about_only_at_its_event():
    cards = one(f"[Auto] When your Battle Card with 25000 power or more attacks, {ODD}")
    ann = {"battle": [CARD, "FS01-11"]}
    assert play(ann, {}, attack(), attack(CARD), cards=cards)["life"]["Bo"] == 7
    assert ODD in error(ann, {}, attack("FS01-11"), cards=cards)
    cards = one("[Auto] When your Battle Card is KO'd, play this card from your Drop.")
    assert "cannot read" in error({"drop": [CARD]}, {}, attack(), cards=cards)


@each("text", ["This card can't be KO'd twice per turn.", "If this card would be removed, sing instead."])
def test_an_unread_shield_is_asked_about_only_when_its_card_would_leave(text):
    cards, bo = one(f"[Permanent] {text}"), {"battle": [rested(CARD)]}
    assert play(IN_PLAY, bo, attack(CARD), cards=cards)["hit"] is False
    assert text in error({}, bo, attack(target=CARD), cards=cards)
    assert text in error({}, bo, put("FS02-13", CARD), cards=cards)
    assert play({}, bo, attack(target=CARD), cards=cards, stated={CARD: "none"})["battle"]["Bo"] == []
