"""What shipped cards cost, and what they do with energy and markers."""

import pytest

from tests.games.fusion_world.shipped.cases import C1, C2, C3, C4, C6, CHOICE, CONDITION, X, case
from tests.games.fusion_world.table import attack, awakened, put, rested, use

CASES = [
    # Costs of cards
    case("FB01-005", use(X), use("FB01-033"), hand=["FB01-033"]).gives(life=7, energy=9 - (3 - 1)),
    case("FB01-035", use("leader"), put("FB01-039"), battle=["FB01-044"], hand=["FB01-039"])
    .gives(energy=9 - (6 - 2), deck=21),
    case("FB01-064", use(X, C1, C3), battle=["FB01-044"]).gives(energy=9 - (2 - 1), bo_hand=2),
    case("FB02-072", use("FB02-103"), hand=["FB02-103"]).gives(energy=9 - (2 - 1 - 1) - 3, life=9),
    case("FB02-085", put(X), battle=["FB02-084"], energy=0).gives(battle=[X, "FB02-084"]),
    case("FB03-017", attack(X), use("FB01-033"), leader=awakened("FS01-01"), hand=["FB01-033"])
    .gives(energy=9),
    case("FB03-033", use(X), use("FB01-068"), hand=["FB01-068"], deck=["FB03-043", C1]).gives(energy=9 - 2),
    case("FB03-033", use(X), use("FB01-068"), hand=["FB01-068"], deck=[C2, C1]).gives(energy=9 - 3),
    case("FB04-026", use("leader", C1), use("FB04-048"), hand=[C1, "FB04-048"]).gives(energy=9 - (3 - 2)),
    case("FB04-026", use("leader", C1), use("FB01-068"), hand=[C1, "FB01-068"]).gives(energy=9 - 3),
    case("FB04-105", put(X), bo_markers=1).gives(energy=9 - (4 - 2), hand=1),
    case("FB05-052", use(X), use("FB05-068"), hand=["FB05-068"]).gives(energy=9, life=7),
    case("FB05-119", put(X), put(X), hand=[X, X], life=2, energy=10).gives(energy=10 - (7 - 4) - 7),
    case("FB06-025", use("leader", C1), use("FB06-040", C2), hand=[C1, "FB06-040", C2], bo_battle=[])
    .gives(energy=9),
    case("FB06-072", put(X), put("FP-035"), hand=["FP-035"]).gives(energy=9 - 3 - (3 - 2)),
    case("FB06-112", put(X), battle=["FB06-114"]).gives(energy=9 - (5 - 3), drop=["FB06-114"]),
    case("FP-046", put(X), use("FB01-103", C4), leader="FB04-051", hand=["FB01-103"])
    .gives(total_energy=8, energy=9 - 3, bo_drop=[C4]),
    case("FS09-16", put(X), leader="FS09-01").gives(energy=7),
    case("SB01-013", put(X), leader="SB01-001", battle=["SB01-011"]).gives(energy=9),
    case("SB01-013", put(X), leader="SB01-001", battle=[{"card": "SB01-010", "effects": [{"power": 5000}]}])
    .gives(energy=9 - 3),
    case("SB01-017", put(X), leader="FB06-025", drop=["FB06-040"]).gives(energy=9 - (4 - 2)),
    case("SB01-030", put(X), leader="FB03-078").gives(energy=9 - (4 - 2)),
    case("SB01-030", put(X), leader=awakened("FB03-078")).gives(energy=9 - 4),
    case("SB01-030", put(X), battle=["FB03-101"]).gives(energy=9 - (4 - 2)),
    # Costs as they stand
    case("FB02-061", put(X, C2)).gives(bo_deck=21, bo_battle=[C1, C3, C4, C6]),
    case("FB03-051", use(X, C2), battle=["FB03-043", "FB03-050"]).gives(bo_deck=21),
    case("FB03-051", use(X, C3), battle=["FB03-043", "FB03-050"]).gives(fouls=CHOICE),
    case("FB06-046", use(X, C1, C2, C3), hand=[C1]).gives(bo_battle=[C1, C4, C6]),
    case("FB06-046", use(X, C1, C2, C4), hand=[C1]).gives(fouls=CHOICE),
    case("FB06-048", attack(choose=["FB06-062", "FB06-063"]), battle=["FB06-062"], hand=["FB06-063"],
         energy=4).gives(battle=["FB06-063"], rested=[]),
    case("FB06-048", attack(choose=["FB06-062", "FB06-063"]), battle=["FB06-062"], hand=["FB06-063"],
         energy=5).gives(fouls=CONDITION),
    case("FB06-054", put(X, "FB06-062", "FB06-061"), leader="FB06-048", battle=["FB06-062", "FB06-067"],
         hand=["FB06-061"]).gives(battle=[X, "FB06-061", "FB06-067"]),
    case("FB06-116", use("FB03-137", "1", "FB06-106"), bo_battle=[X, "FB06-106"], hand=["FB03-137"])
    .gives(fouls=CHOICE),
    case("FB06-118", use(X, C3), leader="FB06-095", bo_deck=[C3, C1]).gives(bo_drop=[C3], bo_deck=2),
    case("FB06-118", use(X, C4), leader="FB06-095", bo_deck=[C3, C1]).gives(fouls=CHOICE),
    case("FP-036", use("FS04-15", C3), hand=["FS04-15"], energy={"yellow": 1}, bo_battle=[X, rested(C3)],
         bo_leader="FS07-01").gives(fouls=CHOICE),
    case("FP-038", use(X), use("FB06-067"), battle=[X, "FB06-067"]).gives(hand=1, total_energy=8),
    case("FP-039", use("FS04-15", X), hand=["FS04-15"], bo_battle=[rested(X)], bo_leader="FB06-071")
    .gives(fouls=CHOICE),
    case("FP-041", put(X), attack(X, choose=[C4]), leader="FS07-01").gives(bo_battle=[C1, C2, C3, C6]),
    case("FS09-07", attack(X), deck=["FS09-16", C1, C2]).gives(hand_cards=["FS09-16", C1]),
    case("FS09-10", put(X, C6), deck=[C6, C1]).gives(hand=1, bo_drop=[C6]),
    case("FS09-17", use(X, C1, C3), battle=["FS09-16"]).gives(bo_drop=[C1, C3]),
    case("SB01-034", use(X, C3, "SB01-035"), bo_battle=[rested(C3)], hand=["SB01-035"])
    .gives(battle=["SB01-035"], bo_drop=[C3]),
    case("SB01-034", use(X, C3, "SB01-036"), bo_battle=[rested(C3)], hand=["SB01-036"]).gives(fouls=CHOICE),
    # Energy and markers
    case("FB01-073", attack(C4, X), battle=[C4], bo_battle=[rested(X)], bo_energy_cards=["FB01-078"])
    .gives(power=(30000, 20000 + 10000)),
    case("FB01-080", attack(X, choose=["pay", C1]), hand=[C1]).gives(total_energy=9, hand=0, drop_size=1),
    case("FB01-087", put("FB02-084", "pay"), hand=["FB02-084"]).gives(total_energy=9 - 3 + 1, life=9),
    case("FB01-102", use(X, "FB01-076"), battle=[X], leader="FB01-070", drop=["FB01-076"])
    .gives(energy=9, total_energy=10),
    case("FB01-102", use(X, "FB01-076"), battle=[X], leader=awakened("FB01-070"), drop=["FB01-076"])
    .gives(energy=9, total_energy=10),
    case("FB01-105", use("leader", C1, "energy"), hand=[C1], energy=1, rested_energy=2).gives(energy=2),
    case("FB02-070", use("leader", C3), drop=[C3], energy=5).gives(energy=6),
    case("FB02-070", use("leader", C3), drop=[C3], energy=6).gives(fouls=CONDITION),
    case("FB02-082", use(X, "FB01-072"), attack(X), energy_cards=["FB01-072"])
    .gives(power=(15000 + 15000, 15000), total_energy=8),
    case("FB02-086", use(X, C4), leader="FB01-071").gives(battle=[], total_energy=10, bo_total_energy=10),
    case("FB02-100", use(X, "FB02-083", "FB02-084"), hand=["FB02-084"], energy_cards=["FB02-083"])
    .gives(battle=["FB02-084"], drop=[X, "FB02-083"]),
    case("FB02-101", use(X, "FB01-072", "FB01-088"), leader="FB02-070", battle=["FB01-072", "FB01-088"])
    .gives(total_energy=11, energy=6),
    case("FB02-107", end=["energy"], energy=1, rested_energy=2).gives(energy=2),
    case("FB03-056", put(X, "FS03-16"), energy_cards=["FS03-16"])
    .gives(hand_cards=["FS03-16"], total_energy=9),
    case("FB03-104", use("leader", C1), attack(C1), battle=[C1], bo_battle=[], markers=1)
    .gives(power=(15000 + 10000, 15000)),
    case("FB03-104", use("leader", C1, pay={"markers": 1}), attack(C1), battle=[C1], bo_battle=[], markers=1)
    .gives(power=(15000 + 15000, 15000)),
    case("FB03-125", put(X, pay={"markers": 1}), attack(X, choose=["pay", C4]), leader="FB03-104", markers=1)
    .gives(fouls=CONDITION),
    case("FB03-125", attack(X, choose=["pay", "marker", C4]), markers=1)
    .gives(hand=1, bo_battle=[C1, C2, C3, C6]),
    case("FB03-139", attack(X, choose=["pay"]), attack(), energy=7)
    .gives(power=(15000 + 20000, 15000), energy=5),
    case("FB03-140", put(X, pay={"markers": 1}), attack(X), leader="FB03-104", markers=1)
    .gives(hand=1, markers=1),
    case("FB04-051", use("leader", "FB02-097"), hand=["FB02-097"], energy=5).gives(battle=["FB02-097"]),
    case("FB04-059", attack(X, C6), bo_battle=[rested(C6)])
    .gives(power=(25000 + 25000, 40000), hand=1, battle=[], total_energy=9 - 1 + 1),
    case("FB04-059", put("FB04-067", "pay"), hand=["FB04-067"]).gives(hand=0, total_energy=8),
    case("FB04-065", put("FB04-067", "pay"), put(X, "FB01-032"), hand=["FB04-067"], bo_battle=["FB01-032"])
    .gives(bo_drop=["FB01-032"]),
    case("FB04-075", use(X, "FB02-097", "FB01-095"), energy_cards=["FB02-097", "FB01-095"])
    .gives(battle=["FB02-097", "FB01-095"], total_energy=7, rested=[]),
    case("FB04-076", put("FB04-067", "pay"), hand=["FB04-067"], battle=[X], drop=[C3], energy=5, end=[C3])
    .gives(total_energy=5),
    case("FB04-106", use(X, C4)).gives(bo_drop=[C4], bo_markers=1, markers=0),
    case("FB05-080", put(X, "life", C1)).gives(energy=7, life=7, bo_rested=[C1]),
    case("FB05-083", attack(X), energy=1, rested_energy=5).gives(hand=0),
    case("FB06-095", use("leader", "FB06-115"), markers=1, drop=["FB06-115"])
    .gives(markers=0, battle=["FB06-115"]),
    case("FS03-01", {"awaken": True}, leader=X, life=4).gives(life=3, total_energy=10, energy=9),
    case("FS10-07", attack(X), energy=8).gives(power=(15000 + 10000, 15000)),
    case("FS10-07", attack(X)).gives(power=(15000, 15000)),
    case("SB01-037", put(X, "energy"), leader="SB01-029", bo_energy=0, bo_rested_energy=3, then=[[]])
    .gives(bo_energy=3 - 1),
    case("SB01-037", put(X, "energy"), leader="SB01-029", bo_energy=5, bo_rested_energy=1, then=[[], [], []])
    .gives(bo_energy=5 + 1),
    case("SB01-037", put(X, "energy"), leader="SB01-029", bo_energy=0, bo_rested_energy=1,
         then=[[{"effect": {"ready_energy": 1}}]]).gives(bo_energy=0),
    case("SB01-039", put(X), leader="SB01-029", bo_energy=2, bo_energy_cards=["FB01-126", "FB01-125"])
    .gives(bo_energy=1, bo_rested=[C1, C2, C3, C4], hand=1),
]  # fmt: skip


@pytest.mark.parametrize("each", CASES, ids=lambda each: each.number)
def test_card(each):
    assert each.outcome() == each.expected()
