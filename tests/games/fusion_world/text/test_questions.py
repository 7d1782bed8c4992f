"""`calc` and `compare`. The figures are those printed on the cards of FS01 and FS04."""

import json

import pytest

from referee import InputError
from referee.cli.questions import calculator
from referee.core.text.errors import Ambiguous
from referee.core.text.words import Question
from referee.games.fusion_world.text.words import WORDS
from tests.games.fusion_world.games import CARDS
from tests.helpers import run

CALC = calculator("fusion-world", None, None, None)
GOKU, FRIEZA, AWAKENED, SUPER_COMBO = 35000, 15000, 20000, 10000 + 10000


def question(text):
    """One sentence, or "attacker | target | play | reply"."""
    if "|" not in text:
        return Question([text])
    attacker, target, play, reply = ([part] if part.strip() else [] for part in f"{text}||".split("|")[:4])
    return Question(play, attacker, target, reply)


def outcome(text):
    return CALC.answer(question(text)).result.outcome


@pytest.mark.parametrize(
    ("text", "attacker", "target"),
    [
        ("FS01-08 | FS04-01 | | combo FS04-09", GOKU, FRIEZA + SUPER_COMBO),
        ("FS01-08 vs FS04-01, combo FS04-09", GOKU, FRIEZA + SUPER_COMBO),
        ("20k attacks 15k, I combo 10k, he super combos", 20000 + 10000, 15000 + SUPER_COMBO),
        ("20k attacks 15k, he combos 10k, I super combo", 20000 + 10000, 15000 + SUPER_COMBO),
        ("FB05-053, I have 2 life | FS04-01, 5 life", 20000 + 15000, FRIEZA),
        ("FB04-012, my leader is awakened | FS04-08", 20000 + 10000, 20000),
        ("he attacks with FS01-08, I combo 10k, my leader is FS04-01", GOKU, FRIEZA + 10000),
        ("FS01-13 | FS04-13 | give FS04-13 -10k", 30000, 25000 - 10000),
        ("FB05-053, I'm at 2 life | FS01-01", 20000 + 15000, 15000),
        ("FS01-01 back side | 20k | FB01-032", AWAKENED + 5000, 20000),
        ("FS01-08 | FS04-01 | | chump with FS04-10, pitch FS04-14", GOKU, 10000 + 10000),
        ("20k | 15k | combo two 10ks", 20000 + 2 * 10000, 15000),
        ("opp swings 35k at my 15k leader, I drop a super combo", 35000, 15000 + SUPER_COMBO),
        ("fs1-8 vs fs0401", GOKU, FRIEZA),
        ("FS01-08 at FS04-01", GOKU, FRIEZA),
        ("FS01-08 on awakened leader FS04-01, defender combos 10k", GOKU, AWAKENED + 10000),
        ("does FS01-08 get through FS04-01 if they combo FS04-09?", GOKU, FRIEZA + SUPER_COMBO),
        ("FS01-08_p1 -> Frieza (FS04-01)", GOKU, FRIEZA),
        ("attack with FS01-08 into awakened FS04-01", GOKU, AWAKENED),
        ("FS01-08 vs FS04-01 20k", GOKU, AWAKENED),
        ("goku FS01 cost 5 vs yellow frieza leader FS04", GOKU, FRIEZA),
        ("FS01-08 with FS01-10 vs FS04-01 with FS04-09", GOKU + 10000, FRIEZA + SUPER_COMBO),
        ("FS01-08 | FS04-01 | kamehameha | FS04-14, FS04-05", GOKU + 15000, FRIEZA + 10000 + 5000),
        ("FS01-08 | FS04-01 | kamehameha on nothing", GOKU, FRIEZA),
        (
            "FS01-08 | FS04-01 | combo FS01-10 from battle | combo 2x FS04-14",
            GOKU + 10000,
            FRIEZA + 2 * 10000,
        ),
        ("FS01-08, leader FS01-01 awakened | FS04-01 | use leader", GOKU + 5000, FRIEZA),
        ("FS01-08 | FS04-01, blocker FS04-05", GOKU, 20000),
        ("FS01-08 | FS04-01 | | block with zarbon, combo 5k", GOKU, 20000 + 5000),
        ("FS01-08 | FS04-01 | | 30k blocker", GOKU, 30000),
        ("FS01-09 | FS04-13 | choose target", 25000, 25000 - 10000),
        ("FS01-08 +5000 vs FS04-01 at 4 life, awaken, combo 10k x2", GOKU + 5000, AWAKENED + 2 * 10000),
        ("35k | 20k | attack leader | 10k 10k", 35000, 20000 + 2 * 10000),
        ("20k plus 10k into 15k leader blocked by 25k", 20000 + 10000, 25000),
        ("FS01-08 attacks FS04-01 with attacker kamehameha", GOKU + 15000, FRIEZA),
        ("35k | 20k | | -5k on attacker", 35000 - 5000, 20000),
        ("35k vs my 20k leader, I combo 10k", 35000, 20000 + 10000),
        ("they attack with 35k and I have a 20k leader and combo 10k", 35000, 20000 + 10000),
        ("I swing 30k at their 20k leader, they combo 10k, I combo 5k", 30000 + 5000, 20000 + 10000),
        ("I attack a 15k leader with FS01-08", GOKU, 15000),
        ("35k | their 20k leader | I combo 10k | I combo 5k", 35000 + 10000, 20000 + 5000),
        ("35k | 20k | they combo 10k", 35000, 20000 + 10000),
        ("20000 power | 20k", 20000, 20000),
        ("20k, double strike | 15k | +10k combo | super combo", 20000 + 10000, 15000 + SUPER_COMBO),
        ("20k + super combo vs 20k", 20000 + 10000, 20000),
        ("20k combo 10k vs 25k combo 5k", 20000 + 10000, 25000 + 5000),
        ("35k + 10k vs 20k + 10k + 10k", 35000 + 10000, 20000 + 2 * 10000),
        ("35k -5000 vs 20k, two 10k combos", 35000 - 5000, 20000 + 2 * 10000),
        ("does 25k beat a 20k leader who combos 10k?", 25000, 20000 + 10000),
        ("fs01-08 attacks fs04-01, defender combos 10k and 5k", GOKU, FRIEZA + 10000 + 5000),
    ],
)
def test_powers(text, attacker, target):
    assert outcome(text)["power"] == {"attacker": attacker, "target": target}


@pytest.mark.parametrize(
    ("text", "key", "value"),
    [
        ("20k double strike vs 15k leader, life 5", "life", {"Target": 5 - 2}),
        ("FS01-10 double strike vs FS04-01 at 5 life", "life", {"Target": 5 - 2}),
        ("FS01-10 attacks FS04-01 at 5 life with double strike", "life", {"Target": 5 - 2}),
        ("20k crit vs 15k, 5 life, hand 3", "hand", {"Target": 3}),
        ("20k vs 15k, 5 life, 3 cards in hand", "hand", {"Target": 3 + 1}),
        ("FS01-08 vs FS04-13", "battle", {"Attacker": ["FS01-08"], "Target": []}),
        ("FS01-08 vs active FS04-13", "fouls", ["target"]),
        ("FS01-08, 0 energy | FS04-01 | kamehameha", "fouls", ["cost"]),
        ("FS01-08 | FS04-01, life 5 | | awaken", "legal", False),
    ],
)
def test_what_follows(text, key, value):
    assert outcome(text)[key] == value


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("FS01-08 40k vs FS04-01", "A change in power takes a sign"),
        ("21 vs 17", "not understood"),
        ("21 power vs 17 power", "write a power in full"),
        ("FS01-08", "name the target"),
        ("FB09-012 vs FS04-01", '--card "FB09-012: '),
        ("kamehamha vs 20k", 'Did you mean "Kamehameha"'),
        ("FS01-08, FS01-10 | FS04-01", "FS01-10 combo or FS01-10 in play"),
        ("25k attacks 20k with 10k combo", "attacker 10k combo or defender 10k combo"),
        ("35k | 20k | | -5k", "-5k on attacker or -5k on target"),
        ("35k vs 20k, I combo 10k", '"I" could be attacker or defender'),
        ("FS01-01 attacks FS04-01 with 20k power", "beside the card"),
        ("FS01-08 vs FS04-01 with vigilance", '"vigilance"'),
        ("20k vs 20k, life 3, life 4", "given twice"),
    ],
)
def test_refusals(text, message):
    with pytest.raises(InputError, match=message):
        outcome(text)


@pytest.mark.parametrize("name", ["goku", "Android 17", "zarbon", "broly", "majin buu", "great saiyaman"])
def test_each_candidate_for_a_shared_name_means_one_card(name):
    with pytest.raises(Ambiguous) as error:
        WORDS.board(Question(attacker=[name], target=["15k"]), CARDS)
    for candidate in error.value.candidates:
        attacker = WORDS.board(Question(attacker=[candidate], target=["15k"]), CARDS)["players"]["Attacker"]
        assert (attacker.get("leader") or attacker["battle"][0]) == candidate.split()[0]


def test_compare_takes_each_card_with_some_figures():
    result = run("compare", "-g", "fusion-world", "-a", "each FS01 cost 4+", "-t", "25k", "-f", "json")
    rows = {row["attacker"][:7]: row["damage"] for row in json.loads(result.stdout)["rows"]}
    # 15000 fails; 35000 has Double Strike; 25000 wins the tie; 30000 hits.
    assert rows == {"FS01-05": 0, "FS01-08": 2, "FS01-09": 1, "FS01-13": 1}


def test_the_damage_step_is_headed_by_the_cards():
    rows = run("calc", "-g", "fusion-world", "FS01-08 attacks FS01-10").stdout.splitlines()
    headings = [row.removesuffix("Battle 5").strip() for row in rows if row.endswith("Battle 5")]
    assert headings[:2] == ["Damage    Attacker: FS01-08 Son Goku", "Target: FS01-10 Tien Shinhan"]


@pytest.mark.parametrize(
    "text",
    [
        "I attack FS01-01 with FS03-09 and then with FS01-05",
        "FS03-09 attacks FS01-01, then attacks FS01-05",
        "FS03-09 attacks FS01-01, he attacks back with FS01-05",
        "FS03-09 attacks FS01-01, defender kills FS01-05",
    ],
)
def test_a_second_attack_is_refused(text):
    with pytest.raises(InputError, match="one battle at a time"):
        outcome(text)


@pytest.mark.parametrize("subject", ["defender drops", "they drop", "he dropped"])
def test_cards_that_a_player_drops_are_not_put_in_the_drop(subject):
    with pytest.raises(InputError, match="FS01-05 combo"):
        outcome(f"FS03-09 attacks FS01-01, {subject} 2x FS01-05")


@pytest.mark.parametrize(
    ("target", "life"), [("15k double strike leader", 5 - 1), ("15k leader with double strike", 5 - 2)]
)
def test_a_keyword_before_the_targets_noun_is_the_targets(target, life):
    assert outcome(f"25k vs {target}, 5 life")["life"]["Target"] == life
