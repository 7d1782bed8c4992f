"""The printed figures of all 54 equipment cards."""

import pytest
import tomli

from tests.games.karacterz.boards import board, card, fouls, has, totals, whole
from tests.helpers import ROOT

SHORT = {"M": "magic", "A": "agility", "P": "physical"}
SHORT |= {f"d{letter}": f"{stat}_defend" for letter, stat in SHORT.items()}

# Name: kind, decks, hands, bonuses, stats needed.
CARDS = {
    "Female Magic": ("core", "", 0, "M1", ""),
    "Male Magic": ("core", "", 0, "M1", ""),
    "Female Agility": ("core", "", 0, "A1", ""),
    "Male Agility": ("core", "", 0, "A1", ""),
    "Female Physical": ("core", "", 0, "P1", ""),
    "Male Physical": ("core", "", 0, "P1", ""),
    "Magic Stat": ("stat", "MS", 0, "M1", ""),
    "Agility Stat": ("stat", "AS", 0, "A1", ""),
    "Physical Stat": ("stat", "PS", 0, "P1", ""),
    "Bow": ("weapon", "A", 2, "A6 P4", ""),
    "Dagger": ("weapon", "A", 1, "A3 P2 combo1", ""),
    "Katana": ("weapon", "P", 2, "P8 A6 half1", ""),
    "Magic Staff": ("weapon", "M", 2, "M7 P4", ""),
    "Quarterstaff": ("weapon", "A", 2, "A8 P4 half2", ""),
    "Scimitar": ("weapon", "A", 1, "A4 P3", ""),
    "Sword": ("weapon", "P", 1, "P4 A2 half1", ""),
    "Wakizashi": ("weapon", "P", 1, "A4 P2", ""),
    "Wand": ("weapon", "M", 1, "M4 full1", ""),
    "Buckler": ("shield", "A", 1, "dA1", ""),
    "Kite Shield": ("shield", "P", 1, "dM2 dA1 dP2", "P5"),
    "Rondache": ("shield", "P", 1, "defend1", ""),
    "Spellwrought Shield": ("shield", "M", 1, "dM1", ""),
    "Chain Mail": ("armor", "P", 0, "dM1 dA2 dP2", "P7"),
    "Full-Plate Armor": ("armor", "P", 0, "dM2 dA4 dP3", "P10"),
    "Gi": ("armor", "A", 0, "A1 combo1", ""),
    "Half-Plate Armor": ("armor", "P", 0, "dM1 dA3 dP3", "P8"),
    "Kozane Armor": ("armor", "P", 0, "dM2 dA2 dP3", "P9"),
    "Magic Robe": ("armor", "M", 0, "M1 dM1", ""),
    "Padded Armor": ("armor", "M", 0, "defend2", ""),
    "Armor Mastery": ("mastery", "P", 0, "defend1", ""),
    "Boost Mastery": ("mastery", "S", 0, "half1 full1", ""),
    "Combat Mastery": ("mastery", "S", 0, "", ""),
    "Dual-Wield Mastery": ("mastery", "A", 0, "atk1 combo1", ""),
    "Elemental Mastery": ("mastery", "M", 0, "M2", ""),
    "Magic Item Mastery": ("mastery", "M", 0, "", ""),
    "Quarterstaff Mastery": ("mastery", "A", 0, "A1 P1", ""),
    "Stamina Mastery": ("mastery", "S", 0, "", ""),
    "Weapon Mastery": ("mastery", "P", 0, "", ""),
    "Academy Graduate": ("origin", "S", 0, "", ""),
    "Ancient Tradition": ("origin", "S", 0, "", ""),
    "Independently Studied": ("origin", "S", 0, "P2", ""),  # with Physical named
    "Prodigy": ("origin", "S", 0, "", ""),
    "Battle Mage": ("class", "", 0, "full1", "M6 P6"),
    "Blade Dancer": ("class", "", 0, "A2", "A12 P4"),
    "Champion": ("class", "", 0, "atk1 full1", "A9 P5"),
    "Combatant": ("class", "", 0, "P1", ""),
    "Duelist": ("class", "", 0, "A1 half1", "A6 M6"),
    "Elementalist": ("class", "", 0, "M1", "M11 A5"),
    "Enforcer": ("class", "", 0, "half2", "M5 P7"),
    "Mage": ("class", "", 0, "M2 full2", ""),
    "Martial Artist": ("class", "", 0, "A1", ""),
    "Samurai": ("class", "", 0, "A1 P1 half1", "A6 P10"),
    "Sorcerer": ("class", "", 0, "M2", "M8 A4"),  # M1, and its Automatic M1
    "Warder": ("class", "", 0, "defend1", "M8 P8"),
}
LIBRARY = tomli.loads((ROOT / "cards/karacterz/equipment.toml").read_text("utf-8"))["cards"]


def figures(text):
    names = {word: word.rstrip("0123456789") for word in text.split()}
    return {SHORT.get(name, name): int(word[len(name) :]) for word, name in names.items()}


def entry(name):
    return card(name, choose="physical") if name == "Independently Studied" else name


def test_the_library_has_these_54_cards_and_no_other():
    assert len(CARDS) == 54
    cores = {"Magic Core", "Agility Core", "Physical Core"}
    assert set(LIBRARY) == cores | {name for name, row in CARDS.items() if row[0] != "core"}


@pytest.mark.parametrize("name", CARDS)
def test_bonuses(name):
    assert totals(board(has(entry(name)))) == figures(CARDS[name][3])


@pytest.mark.parametrize("name", [name for name in CARDS if name in LIBRARY])
def test_kind_deck_and_hands(name):
    data = LIBRARY[name]
    decks = data.get("deck", [])
    initials = "".join(deck[0].upper() for deck in ([decks] if isinstance(decks, str) else decks))
    assert (data["kind"], initials, data.get("hands", 0)) == CARDS[name][:3]


def test_bladed_and_hideable_cards():
    def marked(key):
        return {name for name, data in LIBRARY.items() if data.get(key)}

    assert marked("bladed") == {"Dagger", "Katana", "Scimitar", "Sword", "Wakizashi"}
    assert marked("hideable") == {"Dagger", "Wand"}


def test_no_other_card_needs_stats():
    needy = {name for name, data in LIBRARY.items() if "stats" in data.get("needs", {})}
    assert needy == {name for name, row in CARDS.items() if row[4]}


@pytest.mark.parametrize("name", [name for name, row in CARDS.items() if row[4]])
def test_stats_needed_are_met_exactly_and_not_by_one_less(name):
    def judged(stats):
        given = {stat: amount - {"agility": 4, "physical": 2}.get(stat, 0) for stat, amount in stats.items()}
        return fouls(board(whole("Wakizashi", name, **given)))  # Wakizashi gives the other A4 P2

    needed = figures(CARDS[name][4])
    assert judged(needed) == []
    for stat in needed:
        assert judged(needed | {stat: needed[stat] - 1}) == ["requirements"]


def test_the_rulebook_spelling_of_dual_wield_is_known():
    assert totals(board(has("Duel-Wield Mastery"))) == {"atk": 1, "combo": 1}
