"""Which cards the shipped skills may take, in play and in the deck."""

import pytest

from tests.games.fusion_world.shipped.cases import C1, C2, C3, C4, C6, CHOICE, CONDITION, ZAP, X, case
from tests.games.fusion_world.table import attack, put, rested, use

CASES = [
    # Choosing
    case("FB01-003", use(X, "FB01-029"), attack("FB01-029"), battle=["FB01-029"])
    .gives(power=(20000 + 5000, 15000)),
    case("FB01-003", use(X, X)).gives(fouls=CHOICE),
    case("FB01-023", put(X, C1), hand=[C1]).gives(bo_battle=[C4, C6], drop=[C1]),
    case("FB01-023", put(X), hand=[C1]).gives(bo_drop=[]),
    case("FB01-033", use(X, C1, C2)).gives(bo_drop=[C1, C2]),
    case("FB01-033", use(X, C1, C3)).gives(fouls=CHOICE),
    case("FB01-041", attack("leader", X, choose=["FB01-032"]), battle=["FB01-032"], bo_battle=[rested(X)])
    .gives(hand_cards=["FB01-032"]),
    case("FB01-046", put(X, C4, C6), battle=[C4]).gives(hand_cards=[C4], bo_hand_cards=[C6]),
    case("FB01-054", put(X, "leader"), attack(), leader="FB01-036").gives(power=(15000 + 10000, 15000)),
    case("FB01-104", use("leader"), hand=[C1, C2], battle=[rested("FB01-126"), rested(C3)])
    .gives(energy=6, hand=0, rested=[C3]),
    case("FB01-104", {"awaken": True, "choose": ["energy"]}, leader=X, life=4, energy=0, rested_energy=2)
    .gives(energy=1, hand=0),
    case("FB01-113", attack(X, choose=[C2])).gives(bo_drop=[C2]),
    case("FB01-113", attack(X, choose=[C3])).gives(bo_drop=[], bo_rested=[C3]),
    case("FB01-127", attack(X)).gives(rested=[]),
    case("FB01-137", use(X, C6, C4), battle=[C6, rested(C4)]).gives(rested=[C6]),
    case("FB02-049", put(X), battle=[C1, "FB01-032"], bo_battle=[C2, "FB03-083", "FB02-043"])
    .gives(battle=[X], deck=22, bo_battle=["FB02-043", "FB03-083"]),
    case("FB02-054", use(X, "FB02-053"), hand=["FB02-053"]).gives(battle=[X, "FB02-053"], energy=8),
    case("FB02-054", use(X, "FB03-048"), hand=["FB03-048"]).gives(fouls=CHOICE),
    case("FB02-066", use(X, "FB01-038", "FB01-044", "FB02-044"), hand=["FB01-038", "FB02-044"],
         battle=["FB01-044"]).gives(battle=["FB02-044"], hand=2, deck=20 + 2 - 2),
    case("FB02-067", use(X), battle=["FB01-056"], bo_battle=["FB01-055", "FB02-053", C1]).gives(hand=1 + 2),
    case("FB02-067", use(X), bo_battle=["FB01-055", "FB02-053", C1]).gives(hand=0, bo_hand=2),
    case("FB02-096", use(X, X, C6), leader="FS03-01").gives(total_energy=10, bo_total_energy=10, bo_energy=9),
    case("FB03-024", use(X, C2, "FS01-13"), hand=["FS01-13"]).gives(bo_drop=[C2], battle=["FS01-13"]),
    case("FB03-060", use(ZAP, X, "FB01-032"), hand=[ZAP], battle=["FB01-032"], bo_battle=[X])
    .gives(total_energy=10, battle=[]),
    case("FB03-102", use(X, C3, C4), bo_battle=[C1, C3, rested(C4)]).gives(bo_drop=[C3, C4], bo_rested=[C1]),
    case("FB04-010", put(X), battle=[C3, C4]).gives(battle=[X, C4], bo_drop=[C1, C2, C3]),
    case("FB04-020", attack(C4, X, choose=["FB01-028", "FB01-029"]), battle=[C4], bo_battle=[rested(X)],
         bo_drop=["FB01-028", "FB01-029"]).gives(bo_hand=2, bo_drop=[X]),
    case("FB04-032", use(X, "FB03-048", "FB03-048"), drop=["FB03-048"] * 2 + [C1] * 7)
    .gives(rested=["FB03-048"] * 2),
    case("FB04-034", use(X, "FB04-028", "FB04-029"), battle=["FB04-028"], drop=["FB04-029"])
    .gives(battle=["FB04-029"]),
    case("FB04-046", use(X, "FB04-130", "FB04-130"), hand=["FB04-130"], drop=8)
    .gives(battle=["FB04-130"], energy=7),
    case("FB04-093", use(X, X, C1), bo_hand=[C1] * 6, bo_battle=[]).gives(bo_hand=5, hand=1),
    case("FB04-100", use(X), battle=[rested(C2), C1], bo_battle=[rested(C1), rested(C3)])
    .gives(battle=[C1], bo_drop=[C1]),
    case("FB05-048", use(X, "FB05-030", C6), attack("FB05-030"), battle=["FB05-030"], drop=19)
    .gives(bo_life=6, bo_deck=21),
    case("FB06-032", put(X, "FS01-15", "FS01-16"), drop=["FS01-15", "FS01-16"]).gives(hand=2),
    case("FB06-032", put(X, "FS01-15", "FS01-15"), drop=["FS01-15", "FS01-15"]).gives(fouls=CHOICE),
    case("FB06-071", attack(choose=["FB06-092", "FB06-083"]), battle=["FB06-092"], hand=["FB06-083"])
    .gives(battle=["FB06-083"]),
    case("FB06-071", attack(choose=["FB06-092", "FB06-091"]), battle=["FB06-092"], hand=["FB06-091"])
    .gives(fouls=CHOICE),
    case("FB06-075", put(X, C6), battle=["FB06-092"], drop=["FB06-093", "FB06-094"]).gives(bo_rested=[C6]),
    case("FB06-075", put(X, C6), battle=["FB06-092"], drop=["FB06-092", "FB06-094"]).gives(fouls=CONDITION),
    case("FB06-085", use(X, "FB06-092", X), battle=["FB06-083"], hand=["FB06-092"])
    .gives(rested=[], energy=9),
    case("FB06-120", put(X), battle=[C1, C2]).gives(life=9, battle=[X, C1], bo_battle=[C1]),
    case("FS09-01", use("leader", "FS09-06"), hand=["FS09-06"]).gives(battle=["FS09-06"], energy=9 - 4),
    case("FS10-18", use(X, C4, C3), leader="FS10-01").gives(bo_drop=[C3, C4]),
    case("FS10-18", use(X, C4, "FS01-13"), leader="FS10-01", bo_battle=[C4, "FS01-13"]).gives(fouls=CHOICE),
    case("FS10-18", use(X, "FB05-009", "FB05-009"), leader="FS10-01", bo_battle=["FB05-009"])
    .gives(fouls=CHOICE),
    case("FS10-18", use(X, "FB05-059", "FB05-052"), leader="FS10-01", bo_battle=["FB05-059", "FB05-052"])
    .gives(bo_battle=["FB05-052"]),
    case("SB01-020", attack(offense=[use(X)]), leader="FB06-025")
    .gives(power=(40000, 15000), bo_battle=[C3, C4, C6]),
    case("SB01-046", put(X, C1, C3), drop=["SB01-047", "SB01-048", "SB01-060"]).gives(bo_drop=[C1, C3]),
    case("SB01-046", put(X, "FB04-012"), drop=["SB01-047", "SB01-048", "SB01-060"], bo_battle=["FB04-012"])
    .gives(fouls=CHOICE),
    # Options
    case("FB02-089", end=["2", C3]).gives(bo_drop=[C3]),
    case("FB02-089", end=["1", "FB05-119"], hand=["FB05-119"], life=2).gives(battle=[X, "FB05-119"]),
    case("FB02-130", attack(offense=[use(X, "life", "2")]), battle=[rested(C3)])
    .gives(life=7, hand=1 + 1 + 1),
    case("FB03-137", use(X, "2", C2, C3, pay={"markers": 1}), markers=1, leader="FB03-104")
    .gives(bo_drop=[C2, C3]),
    case("FB04-064", put(X, "2"), attack(X)).gives(fouls=["attack"]),
    case("FB04-064", put(X, "2"), attack(X), battle=["FB01-095"]).gives(bo_life=7, life=8),
    case("FB05-030", put(X, "1")).gives(drop_size=5, life=8),
    case("FB05-054", put(X, "2", C3)).gives(life=7, bo_drop=[C3]),
    # The deck
    case("FB01-014", put(X, "FB01-008"), deck=[C1, "FB01-008", C2, C3, C4, C6, C6], then=[[], []])
    .gives(hand_cards=["FB01-008", C6]),
    case("FB01-014", put(X, "FB01-008"), deck=[C1, C1, C2, C3, C4, "FB01-008"]).gives(fouls=CHOICE),
    case("FB01-065", use(X, "FB01-049"), deck=[C1, C2, "FB01-049"])
    .gives(battle=["FB01-049"], deck_cards=[C1, C2]),
    case("FB01-084", use(X, "FB01-102"), deck=[C1, "FB01-102", C2]).gives(battle=["FB01-102"], drop=[X]),
    case("FB01-106", use(X), deck=[C6, C1]).gives(deck_cards=[C6, C1], rested=[X]),
    case("FB02-069", use(X, "bottom", C3, C1, C2), deck=[C1, C2, C3, C4, C6])
    .gives(hand_cards=[C4], deck_cards=[C6, C3, C1, C2]),
    case("FB02-081", use(X), bo_hand=[C1, C2, C3, C4]).gives(bo_hand=4),
    case("FB02-081", use(X), bo_hand=6).gives(bo_hand=6),
    case("FB02-102", use(X, "energy"), battle=[X], leader="FB02-070")
    .gives(total_energy=10, energy=9, hand=0),
    case("FB03-034", put(X, "bottom"), bo_deck=[C1, C2]).gives(bo_deck_cards=[C2, C1]),
    case("FB03-040", use(X, C2)).gives(battle=[], deck=21, bo_deck=21),
    case("FB03-076", use(X, C4), bo_hand=[C4], energy=4).gives(total_energy=5, bo_hand=1),
    case("FB03-076", use(X, C6), bo_hand=[C6], energy=5).gives(total_energy=5),
    case("FB03-116", put(X, "drop"), deck=[C1, C2]).gives(drop=[C1]),
    case("FB04-047", use(X, "FB01-038"), deck=[C1, "FB01-038", C2, C3, C4])
    .gives(battle=["FB01-038"], hand_cards=[C3]),
    case("FB04-130", use(X, C6), deck=3).gives(deck=0, bo_hand_cards=[C6]),
    case("FB04-130", use(X), attack(X), deck=3).gives(power=(40000 + 10000, 15000)),
    case("FB05-025", {"awaken": True}, attack(), leader=X, life=4, drop=10)
    .gives(power=(20000 + 20000, 15000)),
    case("FB05-041", use(X, "FB01-048", "FB02-057"), drop=["FB01-048", "FB02-057"] + [C1] * 18)
    .gives(hand=2, deck=21),
    case("FB05-093", use(X, "FB05-075", "FB05-079", "FB05-079"), battle=["FB05-075"],
         deck=[C1, "FB05-079", C2]).gives(battle=["FB05-079"], hand=0),
    case("FB06-042", use(X, "FB01-038"), leader="FB05-025", deck=[C1, "FB01-038", C2, C3])
    .gives(drop=[X, C1, C2]),
    case("FB06-108", put(X, "FB06-115", "FB06-115"), deck=[C1, "FB06-115", C2])
    .gives(battle=[X, "FB06-115"], life=7),
    case("FB06-108", put(X, "FB06-115", "FB06-115")).gives(battle=[X, "FB06-115"], life=7, hand=1),
    case("FS05-03", put(X, C1, "bottom"), hand=[C1], deck=[C2]).gives(deck_cards=[C2, C1], markers=1),
    case("FS07-06", put(X, C2), deck=[C1, C2, C3]).gives(hand_cards=[C2], deck_cards=[C3, C1]),
    case("FS09-12", put(X, C3, C1, C2), leader="FS09-01", deck=[C1, C2, C3, C4])
    .gives(deck_cards=[C3, C1, C2, C4]),
]  # fmt: skip


@pytest.mark.parametrize("each", CASES, ids=lambda each: each.number)
def test_card(each):
    assert each.outcome() == each.expected()
