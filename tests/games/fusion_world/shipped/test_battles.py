"""Shipped cards in a battle."""

import pytest

from tests.games.fusion_world.shipped.cases import C1, C2, C3, C4, C6, GREEN, ZAP, X, case
from tests.games.fusion_world.table import attack, awakened, combo, put, rested, use

CASES = [
    # Battles
    case("FB01-013", attack(C3, blocker=X), battle=[C3], bo_battle=[X]).gives(power=(25000, 10000 + 15000)),
    case("FB01-025", attack(C2), battle=[C2], bo_battle=[X]).gives(fouls=["attack"]),
    case("FB01-072", attack(C4, "FB02-078"), battle=[C4], bo_battle=[X, rested("FB02-078")])
    .gives(fouls=["target"]),
    case("FB01-093", attack(X)).gives(fouls=["attack"]),
    case("FB01-097", attack()).gives(fouls=["must-attack"]),
    case("FB01-133", attack(offense=[use(X, "leader")]), leader="FB01-104", battle=["FB01-126"])
    .gives(power=(15000 + 10000 + 2 * 5000, 15000)),
    case("FB01-139", attack(X, C1), bo_battle=[rested(C1)]).gives(bo_life=7),
    case("FB02-028", attack(X, choose=[C1]), battle=["FB02-020", "FB02-025"])
    .gives(bo_drop=[C1], power=(15000 + 5000, 15000)),
    case("FB02-032", attack(X)).gives(power=(15000 + 5 * 5000, 15000)),
    case("FB02-099", attack(), bo_battle=[rested(X)]).gives(fouls=["target"]),
    case("FB02-099", attack(), bo_battle=[rested(X)], bo_energy=5).gives(bo_life=7),
    case("FB02-109", attack(C2, blocker=X), battle=[C2], bo_battle=[X]).gives(power=(20000, 5000 + 20000)),
    case("FB02-114", attack(blocker=X), attack(C1, blocker=X), battle=[C1], bo_battle=[X])
    .gives(bo_rested=[X], bo_life=8),
    case("FB03-001", attack("FS01-08"), battle=["FS01-08"], bo_leader=awakened(X))
    .gives(bo_life=7, bo_hand=1 + 1),
    case("FB03-009", attack(C1, defense=[use(X)]), battle=[C1], bo_battle=[rested(X)])
    .gives(bo_life=7, bo_hand=2),
    case("FB03-026", use(X, C3), bo_life=4).gives(bo_life=3, bo_drop=[C3]),
    case("FB03-026", use(X), bo_life=3).gives(bo_life=3),
    case("FB03-027", attack(C3, defense=[use("leader")]), battle=[C3], bo_leader=awakened(X),
         bo_battle=[C1, rested(C2)]).gives(power=(25000, 20000 + 10000), bo_rested=[C1, C2]),
    case("FB03-053", attack(), attack(), energy=8).gives(bo_life=6, leader_rested=True),
    case("FB04-001", attack(offense=[use("leader", C6)])).gives(power=(40000, 15000)),
    case("FB04-006", put(X), leader="FB03-001").gives(life=7, bo_life=7),
    case("FB04-024", attack(offense=[use(X)]), battle=["FS01-13"]).gives(power=(15000 + 20000, 15000)),
    case("FB04-096", attack(X)).gives(bo_life=7, drop=[X]),
    case("FB04-099", attack(offense=[use(X, C1, skill=2)])).gives(energy=7, hand=2, bo_rested=[C1]),
    case("FB04-099", attack(offense=[use(X, C1)])).gives(energy=7, hand=2, bo_rested=[C1]),
    case("FB04-109", attack(X, offense=[combo(C1), combo(C2)]), leader="FB03-104", hand=[C1, C2])
    .gives(bo_life=6),
    case("FB05-006", put(X), attack(X), attack(X), leader=awakened("FB05-001"))
    .gives(power=(25000, 15000 - 5000), bo_life=6),
    case("FB05-067", attack(offense=[use(X)]), life=2)
    .gives(power=(15000 + 20000, 15000), bo_drop_size=1, bo_hand=0),
    case("FB06-001", attack("FB06-017", C6, offense=[use("leader")]), battle=["FB06-017"],
         bo_battle=[rested(C6)]).gives(power=(20000 + 20000, 40000)),
    case("FB06-002", attack(X, C1), bo_battle=[rested(C1)]).gives(rested=[]),
    case("FB06-016", attack(X, C3, choose=[C3]), bo_battle=[rested(C3)]).gives(power=(20000, 25000 - 10000)),
    case("FB06-021", attack(X, offense=[use("FS01-15", X), use(X)]), hand=["FS01-15"]).gives(hand=1),
    case("FB06-022", attack("FB06-017", C1), leader="FB06-001", battle=[X, "FB06-017"]).gives(bo_drop=[C1]),
    case("FB06-023", attack("leader", C1), use(X), leader="FB06-001", bo_battle=[rested(C1)])
    .gives(hand=1 + 2),
    case("FB06-024", attack(offense=[use(X)]), leader="FB06-001").gives(power=(15000, 15000)),
    case("FB06-047", use(X, "FB06-034"), attack("FB06-034"), battle=["FB06-034"]).gives(bo_hand=0, bo_life=7),
    case("FB06-119", put(X), attack(X, offense=[use("FB06-041")]), hand=["FB06-041"])
    .gives(power=(35000 + 2 * 25000, 15000), hand=2),
    case("FP-047", attack(X), attack(), leader="FS08-01").gives(bo_hand=1, bo_drop_size=1),
    case("FS06-03", attack(C3, choose=[C1]), battle=[X, C3],
         bo_battle=[{"card": C1, "effects": [{"power": -10000}]}]).gives(bo_drop=[C1]),
    case("FS09-05", use(X, C1), attack(X), leader="FS09-01", hand=[C1], battle=["FS09-16"]).gives(bo_life=6),
    case("SB01-001", use("SB01-002"), attack(), battle=["SB01-002"])
    .gives(power=(20000 + 20000, 15000), hand=1),
    case("SB01-001", attack()).gives(power=(20000, 15000), hand=0),
    # Combos
    case("FB01-007", attack(defense=[combo(X)]), bo_hand=[X]).gives(power=(15000, 15000 + 10000 + 10000)),
    case("FB03-107", attack(offense=[use(X, C6)]), deck=[C1, C6, C2])
    .gives(power=(15000 + 10000, 15000), drop=[C6]),
    case("FB03-121", attack(X, offense=[combo(C1), combo(C2)]), hand=[C1, C2]).gives(hand=1, rested=[]),
    case("FB03-121", attack(offense=[combo(C1)]), attack(X, offense=[combo(C2)]), hand=[C1, C2])
    .gives(rested=[]),
    case("FB04-103", attack(offense=[combo("FB04-121", "battle")]), battle=[rested("FB04-121")])
    .gives(power=(20000 + 10000, 15000)),
    case("FB04-104", attack(X, choose=[C3])).gives(power=(30000, 15000 + 10000), bo_drop=[C3]),
    case("FB04-108", attack(X, offense=[combo(C1), combo(C2, "battle")]), hand=[C1], battle=[C2])
    .gives(hand=1),
    case("FB04-111", attack(offense=[combo(X, "battle"), use("FB04-127")]), hand=["FB04-127"])
    .gives(energy=9, hand=2),
    case("FB04-122", attack(offense=[combo(X, "battle") | {"choose": ["FB04-121"]}]), put("FB03-130"),
         leader="FB04-103", hand=["FB04-121", "FB03-130"]).gives(fouls=["play"]),
    case("FB06-103", attack(offense=[combo(X, "battle") | {"choose": ["FP-049"]}]), leader="FS01-01",
         drop=["FP-049"]).gives(power=(15000 + 10000 + 5000, 15000)),
    case("FP-049", attack("SB01-053", choose=[X]), leader="SB01-045", battle=["SB01-053"], drop=[X])
    .gives(power=(30000 + 5000 + 10000, 15000)),
    case("FS05-01", attack(offense=[use("leader", "FS05-07")]), deck=[C1, "FS05-07", C2])
    .gives(power=(20000 + 5000 + 10000, 15000)),
    case("FS09-03", attack(X, choose=[C2]), battle=[C6], deck=[C1, C2, C3])
    .gives(power=(15000 + 10000, 15000), deck_cards=[C1, C3]),
    case("SB01-051", attack(X, offense=[combo(C1)]), leader="SB01-045", hand=[C1])
    .gives(power=(20000 + 5000 + 10000, 15000), bo_hand=0),
    case("SB01-057", attack(X, offense=[use("SB01-060", "SB01-054"), use(X)]), leader="SB01-045",
         hand=["SB01-060"], drop=["SB01-054"]).gives(power=(35000 + 15000 + 10000, 15000), bo_life=6),
    # Protection
    case("FB01-028", attack(C4, X), battle=[C4], bo_battle=[rested(X)]).gives(bo_battle=[X]),
    case("FB02-015", put("FB02-029", X), hand=["FB02-029"], bo_battle=[X], bo_leader=awakened("FS01-01"))
    .gives(bo_battle=[X]),
    case("FB02-015", use("FS01-16", X), hand=["FS01-16"], bo_battle=[X], bo_leader=awakened("FS01-01"))
    .gives(bo_battle=[]),
    case("FB02-033", attack(C6, C1, defense=[use(X, C1)]), battle=[C6], bo_battle=[rested(C1)], bo_hand=[X])
    .gives(power=(40000, 15000 + 20000), bo_battle=[C1]),
    case("FB02-042", use(ZAP, X), hand=[ZAP], energy=GREEN, bo_battle=[X, "FB01-038"]).gives(bo_drop=[]),
    case("FB02-133", use(ZAP, C1), hand=[ZAP], energy=GREEN, bo_battle=[X, rested(C1)]).gives(bo_drop=[]),
    case("FB03-014", attack(C4, X, choose=["pay"]), battle=[C4], bo_battle=[rested(X)])
    .gives(bo_battle=[X], bo_life=7),
    case("FB03-020", attack(X, choose=[C1, C2]), use(X, C3), hand=[C1, C2])
    .gives(power=(20000 + 30000, 15000), battle=[X], bo_drop=[C3]),
    case("FB04-018", put(X), bo_hand=["FB02-068"], bo_energy={"blue": 3}, then=[[use("FB02-068", X)]])
    .gives(battle=[X]),
    case("FB04-022", use(X, "FS01-13"), battle=["FS01-13"], bo_hand=["FB02-029"],
         then=[[put("FB02-029", "FS01-13")]]).gives(battle=["FS01-13"]),
    case("FB04-129", put(X), then=[[attack(C4), attack(C6)]]).gives(life=7),
    case("FB05-009", attack(C4, X), attack(C6, X), battle=[C4, C6], bo_battle=[rested(X)]).gives(bo_drop=[X]),
    case("FB05-009", attack(C4, X), battle=[C4], bo_battle=[rested(X)]).gives(bo_battle=[X]),
    case("FB06-051", attack(C6, X), battle=[C6, "FB01-007"], bo_battle=[rested(X)]).gives(bo_drop=[]),
    case("FB06-055", put("FB02-049"), hand=["FB02-049"], energy={"blue": 6}, bo_battle=[X, "FB06-063"])
    .gives(bo_battle=["FB06-063"]),
    case("FP-043", use("FB01-135", X), hand=["FB01-135"], bo_battle=[X], bo_leader="FS08-01")
    .gives(fouls=["barrier"]),
]  # fmt: skip


@pytest.mark.parametrize("each", CASES, ids=lambda each: each.number)
def test_card(each):
    assert each.outcome() == each.expected()
