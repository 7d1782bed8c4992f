import pytest

from referee.core.text.errors import Ambiguous, Refused
from referee.core.text.reader import Reader, Vocabulary, names, synonyms

GEAR = ["Kozane Armor", "Padded Armor", "Full-Plate Armor", "Chain Mail", "Sword", "Wand", "Blade Dancer"]
CLOSED = names([*GEAR, "Quarterstaff", "Quarterstaff Mastery", "Sword and Board"], shorten=True, slips=True)
OPEN = names(
    ["Fireball", "Practiced Strike", "Rapid Strikes", "Android 17", "Wait, Goku!", "One Shot", "Mk 2.5"]
)
TOTALS = synonyms({"magic": "magic, m", "defend": "defend, def, defense"})


def read(text):
    reader, found = Reader(text, "--attacker"), []
    while reader.more():
        item = reader.figure(TOTALS) or reader.counted(CLOSED, OPEN)
        if not item:
            raise reader.unknown("card", CLOSED, OPEN, TOTALS)
        found.append(item)
    return found


@pytest.mark.parametrize(
    ("name", "spellings"),
    [
        ("Kozane Armor", "kozane|KOZANE ARMOUR|koz|kozanearmor|kozame|the kozane"),
        ("Padded Armor", "paded armor|padded armours|pad armor"),
        ("Full-Plate Armor", "full plate|fullplate|full-plate armour|plate|full armor|full plaet"),
        ("Chain Mail", "chainmail|chain|mail|chainmial"),
        ("Sword", "swords|swrod|a sword|swrd"),
        ("Wand", "wands|wnad"),
        ("Quarterstaff", "quarter staff|quarterstaves"),
        ("Sword and Board", "sword and board"),
        ("Fireball", "fire ball|Fireballs|FÍREBALL"),
        ("Practiced Strike", "practised strike|practiced-strikes"),
        ("Rapid Strikes", "rapid strike"),
        ("Android 17", "android 17|android17|android-17"),
        ("Mk 2.5", "mk 2.5"),
        ("Wait, Goku!", "wait, goku!|wait goku"),
        ("One Shot", "one shot"),
    ],
)
def test_a_name_is_found_as_people_write_it(name, spellings):
    for spelling in spellings.split("|"):
        assert read(spelling) == [(name, 1)], spelling


@pytest.mark.parametrize(
    "text",
    [
        "magic 9, def 2, 2x sword",
        "9 magic 2 defence two swords",
        "M9 & def: +2 and sword x2",
        "m=9/def2 sword 2x",
    ],
)
def test_numbers_stand_on_either_side_and_anything_joins(text):
    assert read(text) == [("magic", 9), ("defend", 2), ("Sword", 2)]


@pytest.mark.parametrize(
    "text",
    [
        "firewall",
        "strike",
        "fire",
        "firebal",
        "hand",
        "dance",
        "magic",
        "9",
        "sword %",
        "-2 swords",
        "fire, ball",
    ],
)
def test_nothing_is_guessed_or_dropped(text):
    with pytest.raises(Refused) as refusal:
        read(text)
    assert refusal.value.option == "--attacker"


def test_several_meanings_are_all_listed():
    with pytest.raises(Ambiguous) as refusal:
        read("sword, Armour")
    assert (refusal.value.typed, refusal.value.start) == ("Armour", 7)
    assert refusal.value.candidates == ["Full-Plate Armor", "Kozane Armor", "Padded Armor"]


def test_cards_that_share_a_name_are_told_apart_by_their_labels():
    cards = Vocabulary().add("Goku", 1, label="FS01-01").add("Goku", 2, label="FS01-02").add("FS01-02", 2)
    assert Reader("fs01-02").take(cards) == 2
    with pytest.raises(Ambiguous, match="FS01-01 or FS01-02"):
        Reader("goku").take(cards)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("firebal", 'unknown card "firebal". Did you mean "Fireball"?'),
        ("strike", 'unknown card "strike". Did you mean "Practiced Strike" or "Rapid Strikes"?'),
        ("agi", 'unknown card "agi".'),
        ("Ice Lance and sword", 'unknown card "Ice Lance".'),
    ],
)
def test_a_refusal_suggests_nothing_far_fetched(text, message):
    with pytest.raises(Refused) as refusal:
        read(text)
    assert refusal.value.message == message


@pytest.mark.parametrize(
    ("text", "player"), [("ann's", "Ann"), ("BO\u2019S", "Bo"), ("p2", "P2"), ("jess's", "Jess")]
)
def test_a_player_is_named_in_the_possessive_too(text, player):
    assert Reader(text).take(names(["Ann", "Anna", "Bo", "P2", "Jess"])) == player


@pytest.mark.parametrize(("word", "plural"), [("pass", "passes"), ("torch", "torches"), ("ally", "allies")])
def test_a_plural_finds_its_singular(word, plural):
    assert Reader(plural).take(names([word])) == word


def test_a_line_is_split_and_its_grammar_skipped():
    first, second = Reader("a and then b;; because it's Poison").split(";")
    assert (first.phrase(), first.skip("and", "and then"), first.rest()) == ("a", "and then", "b")
    assert (second.skip("because"), second.rest()) == ("because", "it's Poison")
