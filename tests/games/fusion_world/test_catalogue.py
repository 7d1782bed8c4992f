"""Every shipped card, held to what must be true of any card."""

import re
from collections import Counter

import pytest

from referee.core.files.library import data_folder
from referee.games.fusion_world import GAME
from referee.games.fusion_world.schema.cards import SUPER_COMBO
from referee.games.fusion_world.schema.filters import ORBS

each = pytest.mark.parametrize
ENTRIES = {entry.key: entry for entry in GAME.shipped_cards.entries.values() if entry.card.kind != "list"}
CARDS = {number: entry.card for number, entry in ENTRIES.items()}
SIZES = {
    "FB01": 140, "FB02": 140, "FB03": 140, "FB04": 130, "FB05": 120, "FB06": 120, "SB01": 60, "FP": 49,
    "FS01": 16, "FS02": 16, "FS03": 16, "FS04": 16, "FS05": 16, "FS06": 12, "FS07": 12, "FS08": 16,
    "FS09": 18, "FS10": 18,
}  # fmt: skip


def skills(card):
    return card.skills + (card.awakened.skills if card.awakened else [])


def filters(card):
    found = []
    for skill in skills(card):
        events = [skill, *(test.happened for test in skill.tests if test.happened)]
        found += skill.filters + [test.chosen for test in skill.tests]
        found += [wanted for event in events for wanted in (event.of, event.by_card)]
        found += [wanted for effect in skill.effects for wanted in (effect.choose, effect.next)]
    return [part for wanted in found if wanted for part in wanted.parts]


def failing(test):
    return [number for number, card in CARDS.items() if not test(card)]


def test_each_set_is_whole_and_in_its_own_file():
    assert Counter(number.partition("-")[0] for number in CARDS) == SIZES
    for number, entry in ENTRIES.items():
        prefix, _, place = number.partition("-")
        assert entry.shipped_set == prefix.lower()
        assert 1 <= int(place) <= SIZES[prefix]


def test_what_is_not_known():
    assert failing(lambda card: card.color) == ["FP-030"]
    assert failing(lambda card: not any(skill.unread for skill in skills(card))) == []
    assert failing(lambda card: card.kind != "leader" or card.awakened) == ["FS10-01", "SB01-045"]


@each(
    ("kind", "figures"),
    [("leader", {"power"}), ("battle", {"cost", "power", "combo"}), ("extra", {"cost"})],
)
def test_each_kind_has_its_figures_and_no_others(kind, figures):
    def has(card):
        return {figure for figure in ("cost", "power", "combo") if getattr(card, figure) is not None}

    assert failing(lambda card: card.kind != kind or has(card) == figures) == []


def test_a_specified_cost_is_in_the_cards_color():
    assert failing(lambda card: {ORBS[orb] for orb in card.specified} <= {card.color}) == []
    assert failing(lambda card: bool(card.specified) == bool(card.cost)) == []


def test_only_a_leaders_front_awakens():
    def awakens(card):
        return sum("awaken" in skill.when for skill in skills(card))

    assert failing(lambda card: awakens(card) == (card.kind == "leader")) == []
    assert failing(lambda card: not card.awakened or card.awakened.power > card.power) == []


def test_a_super_combo_has_its_bonus():
    supers = [entry for entry in ENTRIES.values() if "super-combo" in entry.card.keywords]
    assert supers
    assert [entry.key for entry in supers if SUPER_COMBO not in entry.data["skills"]] == []


def test_an_extra_can_be_used():
    def usable(card):
        return "field" in card.keywords or any({"main", "battle"} & set(each.when) for each in card.skills)

    assert failing(lambda card: card.kind != "extra" or usable(card)) == []


def test_every_name_and_trait_that_a_skill_asks_for_is_on_some_card():
    sides = [(card, awakened) for card in CARDS.values() for awakened in (False, True)]
    names = {name for card, awakened in sides for name in card.names_on(awakened)}
    traits = {trait for card, awakened in sides for trait in card.traits_on(awakened)}
    name_words, trait_words = " | ".join(names), " | ".join(traits)

    def known(wanted):
        return (
            names >= {*wanted.name, wanted.not_name} - {""}
            and traits >= {*wanted.trait, *wanted.all_traits, wanted.only_trait} - {""}
            and wanted.name_has in name_words
            and all(words in trait_words for words in wanted.trait_has)
        )

    assert failing(lambda card: all(map(known, filters(card)))) == []


def test_a_skill_refers_only_to_a_choice_that_it_has_made():
    def refers_back(skill):
        chosen = False
        for effect in skill.effects:
            if not chosen and (effect.on == "chosen" or any(test.chosen for test in effect.conditions)):
                return False
            chosen = chosen or effect.choose or effect.each or effect.on == "fighter"
        return True

    assert failing(lambda card: all(map(refers_back, skills(card)))) == []


def test_no_skill_forgets_the_decks_order():
    assert failing(lambda card: not any(e.rearrange for skill in skills(card) for e in skill.effects)) == []


def test_the_files_hold_no_markup_from_a_card_list():
    for path in (data_folder("cards") / GAME.id).glob("*.toml"):
        assert not re.search(r"[<>《》＆]|&\w+;", path.read_text("utf-8")), path.name


@each(
    ("number", "front", "back"),
    [
        ("FB03-078", (["Babidi"], ["Evil Wizard"]), (["Majin Buu"], ["Majin"])),
        ("FB01-070", (["Android 17"], ["Android"]), (["Android 17", "Android 18"], ["Android"])),
        ("FB04-077", (["Majin Buu : Evil"], ["Majin"]), (["Majin Buu : Evil"], ["Majin", "Absorption"])),
        (
            "FB04-103",
            (["Baby Vegeta"], ["Machine Mutant", "Saiyan"]),
            (["Super Baby 2"], ["Machine Mutant", "Saiyan"]),
        ),
    ],
)
def test_each_side_has_its_own_names_and_traits(number, front, back):
    card = CARDS[number]
    for awakened, (names, traits) in ((False, front), (True, back)):
        assert {name for name in card.names_on(awakened) if "/" not in name} == set(names)
        assert card.traits_on(awakened) == traits
