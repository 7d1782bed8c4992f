"""When shipped skills trigger, and how long they last."""

import pytest

from tests.games.fusion_world.shipped.cases import C1, C2, C3, C4, C6, GREEN, ZAP, X, case
from tests.games.fusion_world.table import attack, awakened, put, rested, use

CASES = [
    # Triggers
    case("FB01-049", attack(X)).gives(battle=[], deck=21),
    case("FB02-044", attack(C4, X), attack(C6, X), battle=[C4, C6], bo_battle=[rested(X)]).gives(bo_drop=[X]),
    case("FB02-046", put("FB02-050"), hand=["FB02-050"], battle=[C6], bo_battle=[X], bo_life=1)
    .gives(hand=2, battle=[]),
    case("FB02-091", use(ZAP, C6), hand=[ZAP], bo_battle=[X, C6], then=[[attack(X)]])
    .gives(power=(20000 + 10000, 15000)),
    case("FB02-116", put(X, C1), attack(X, choose=[C2])).gives(bo_rested=[C1, C2]),
    case("FB02-128", use("leader", C1, X, C4), leader=awakened("FB01-105"), battle=[rested(X)], hand=[C1],
         bo_battle=[rested(C4)], then=[[]]).gives(bo_rested=[C4]),
    case("FB03-046", use(X), hand=[C1]).gives(drop=[C1], hand=1),
    case("FB03-061", use(ZAP, X, "pay"), hand=[ZAP], bo_battle=[X]).gives(bo_rested=[X], bo_total_energy=8),
    case("FB03-083", attack(C3), battle=[C3], bo_battle=[X]).gives(bo_hand=1 + 1),
    case("FB03-101", put("FB03-088", C4), battle=[X], hand=["FB03-088"], bo_battle=[rested(C4)], then=[[]])
    .gives(bo_rested=[C4]),
    case("FB04-015", put("FB04-016", "pay"), attack(X), hand=["FB04-016"])
    .gives(power=(20000 + 10000, 15000), life=7),
    case("FB04-037", use("FB04-049", "FS02-02", C3, C3), use("leader", C3), leader=awakened("FS07-01"),
         hand=["FB04-049"], drop=["FS02-02"]).gives(bo_deck=21),
    case("FB04-077", attack(), use("FB04-092", "FB04-092", "leader"), attack(), battle=["FB04-092"])
    .gives(bo_life=6, hand=1 + 1),
    case("FB04-081", use("leader", C1, C3), leader=awakened("FB01-105"), battle=[rested(C3)], hand=[C1],
         bo_battle=[]).gives(hand=1),
    case("FB04-085", attack("leader", X, choose=[C2]), hand=[C1] * 4 + [C2], bo_battle=[rested(X)])
    .gives(hand=5 + 1 - 1, drop=[C2]),
    case("FB04-107", put(X), drop=["FB04-121"] * 2).gives(battle=[]),
    case("FB04-123", attack(C6, X, choose=["pay"]), battle=[C6], bo_battle=[rested(X), "FB04-126"])
    .gives(bo_battle=[X, "FB04-126"], bo_rested=["FB04-126"]),
    case("FB05-049", end=["pay"], battle=["FB05-052"], hand=[C1], life=2, energy=7).gives(life=2 + 1 - 1),
    case("FB06-029", use("FB02-069"), hand=["FB02-069"]).gives(hand=1 + 1),
    case("FB06-029", put("FB04-050"), hand=["FB04-050"]).gives(hand=1),
    case("FB06-033", use("FB06-044", X, X), battle=[X], hand=["FB06-044"]).gives(battle=[X], hand=1),
    case("FB06-033", put(X)).gives(hand=0),
    case("FB06-076", attack(X, choose=["FB06-094"]), leader="FB06-071", battle=["FB06-092"],
         drop=["FB06-094"]).gives(battle=[X, "FB06-094"], drop=["FB06-092"], hand=1),
    case("FB06-115", end=["pay", "FB06-114"], leader="FB06-095", hand=["FB06-114"])
    .gives(battle=["FB06-114"]),
    case("FP-034", attack(X), life=3).gives(life=2),
    case("FP-034", attack(X), life=2).gives(life=2),
    case("SB01-009", end=["SB01-003", "SB01-010"], leader="SB01-001", battle=["SB01-003"], hand=["SB01-010"])
    .gives(battle=["SB01-010"], hand=1),
    case("SB01-038", use("FB04-092", X, C1, X), battle=[X, "FB04-092"], leader="SB01-029", hand=[C1],
         bo_battle=[]).gives(rested=[X]),
    case("SB01-054", put(X, "SB01-060"), drop=["SB01-060"]).gives(drop=[X], hand=1),
    # What lasts
    case("FB01-109", put(X, "energy", "energy"), put("FB01-107"), battle=[C1, C2], hand=["FB01-107"])
    .gives(fouls=["play"]),
    case("FB01-109", put(X), put("FB01-107"), battle=[C1], hand=["FB01-107"]).gives(energy=9 - 2 - 1),
    case("FB01-129", attack(X), then=[[], []]).gives(rested=[X]),
    case("FB01-140", put(X, "pay"), attack(X), hand=[C1]).gives(fouls=["attack"]),
    case("FB02-140", put("FB06-062"), leader="FB06-048", hand=["FB06-062"], energy=GREEN, bo_battle=[X])
    .gives(rested=["FB06-062"]),
    case("FB03-005", put(X, C3), then=[[attack(C3)]]).gives(fouls=["attack"]),
    case("FB03-090", end=["pay"], then=[[attack()]]).gives(power=(15000, 15000 + 5000)),
    case("FB03-099", use(X, C4), then=[[]]).gives(bo_rested=[C4], hand=1),
    case("FB04-128", use(X), leader="FB04-103", drop=["FB04-121"] * 3, then=[[attack()]])
    .gives(power=(15000, 15000 + 5000)),
    case("FB05-040", attack(X), drop=20, bo_hand=["FB02-050"], bo_battle=[],
         then=[[put("FB02-050"), attack("FB02-050")]]).gives(fouls=["attack"]),
    case("FB05-115", attack(defense=[use(X, C1, pay={"markers": 1})]), attack(C1), battle=[C1], bo_battle=[],
         bo_hand=[X], bo_leader="FB05-095", bo_markers=1).gives(fouls=["attack"]),
    case("FB06-097", attack("FB04-080"), put("FB05-084"), battle=["FB04-080"], hand=["FB05-084"],
         energy={"yellow": 5}, bo_battle=[X]).gives(rested=["FB04-080"], energy=0),
    case("SB01-029", use("leader", "FB01-032"), battle=["FB03-092"], bo_battle=[rested("FB01-032")],
         then=[[]]).gives(bo_rested=["FB01-032"]),
    case("SB01-031", end=["FB03-092"], battle=[rested("FB03-092")], then=[[attack(C1, blocker="FB03-092")]])
    .gives(power=(15000, 30000)),
]  # fmt: skip


@pytest.mark.parametrize("each", CASES, ids=lambda each: each.number)
def test_card(each):
    assert each.outcome() == each.expected()
