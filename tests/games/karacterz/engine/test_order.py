"""The order of resolution, and what each step meets."""

from tests.games.karacterz.boards import at, board, card, cases, has, legal, result, turn
from tests.helpers import rule

EIGHTS = has(magic=8, agility=8, physical=8)
GUARD = card("Full Boost", choose="defend")
SALVE = {"Salve": {"kind": "boost", "heal": 5}}


def test_the_steps_come_in_the_rulebook_order():
    text = board(
        has("Physical Stat", magic=1),
        turn([at("Bo", "Zap"), "Physical Stat"], "Enhancement Spell", "Full Agility Block", at("Bo", "Jab")),
        turn(at("Bo", "Zap"), "Enhancement Spell", at("Bo", "Combatant"), at("Bo", "Jab")),
        cy=has("Combatant"),
        di=has("Bow"),
    )
    first, second = ([(step.phase, step.actor) for step in each.steps] for each in rule(text).turns)
    assert first == [
        ("first strike", "Di"),
        ("blocks", "Cy"),
        ("boosts", "Bo"),
        ("attacks", "Ann"),
        ("combos", "Ann"),
    ]
    assert second == [("activate", "Cy"), ("first strike", "Di"), ("boosts", "Bo"), ("attacks", "Ann")]


@cases(
    {
        "attacks land together": (board(EIGHTS, turn("Zap", "Jab"), bo=has(agility=3)), (3, 8)),
        "a boost is up for an attack": (board(EIGHTS, turn("Zap", GUARD)), (0, 6)),
        "but not for First Strike": (board(has("Bow"), turn("Jab", GUARD)), (0, 6)),
        "last turn's boost is": (board(has("Bow"), turn(None, GUARD), "Jab"), (0, 4)),
        "Armor meets First Strike": (board(has("Bow"), "Jab", bo=has("Padded Armor")), (0, 4)),
        "Dodge's defence does not": (board(has("Bow"), turn("Bash", "Dodge"), bo=has(agility=9)), (0, 4)),
        "an Activate block meets an Activate attack": (
            board(has("Combatant"), turn("Combatant", "Buckler"), bo=has("Buckler", agility=1)),
            (1, 0),
        ),
        "healing comes after First Strike": (board(has("Bow"), turn("Jab", "Salve"), cards=SALVE), (0, 1)),
        "and before an attack": (board(has(agility=6), turn("Jab", "Salve"), cards=SALVE), (0, 6)),
        "a block lasts into the combos": (
            board(
                has("Physical Stat", magic=1, physical=8),
                turn(["Zap", "Physical Stat"], "Full Physical Block"),
            ),
            (0, 1),
        ),
        "a follow-up block meets a follow-up of its own wave": (
            board(
                has("Physical Stat", magic=1, physical=8),
                turn(["Zap", "Physical Stat"], ["Feint", "Wall"]),
                cards={
                    "Feint": {"kind": "boost", "grants": {"kind": "block"}},
                    "Wall": {"kind": "block", "blocks": "physical"},
                },
            ),
            (0, 1),
        ),
        "a block guards only its player": (
            board(EIGHTS, turn(at("Cy", "Zap"), "Full Magic Block"), cy={}),
            (0, 0, 8),
        ),
    }
)
def test_timing(text, expected):
    assert result(text) == expected


def test_dealt_is_for_the_last_turn_only():
    outcome = legal(board(EIGHTS, turn("Zap", "Zap"), turn(None, "Jab"), bo=has(magic=1, agility=2)))
    assert outcome["dealt"] == {"Ann": 0, "Bo": 2}


def test_a_foul_stops_play_at_its_turn():
    verdict = rule(board(EIGHTS, "Zap", "Buckler", "Zap"))
    assert [(foul.player, foul.turn) for foul in verdict.fouls] == [("Ann", 2)]
    assert verdict.outcome["damage"]["Bo"] == 8


def test_what_did_not_count_is_listed_with_a_reason():
    text = board(
        has(magic=8, full=2, half=1, combo=3), turn("Zap", "Full Agility Block"), bo=has(agility_defend=4)
    )
    skipped = [line for line in rule(text).turns[0].steps[-1].lines if not line.counted]
    assert sorted(line.amount for line in skipped) == [-4, 0, 1, 2, 3]  # the 0 is the block
    assert all(line.reason for line in skipped)


def test_a_card_lost_in_a_step_still_defends_in_it_and_no_later():
    ann = has("Physical Core", "Dagger", "Kite Shield", "2x Physical Stat")
    lost = {"rulings": {"lost-requirements": "unequipped"}}
    # The Dagger's 2 Physical holds up the Kite Shield, whose Physical defend is 2.
    assert result(board(ann, turn("Dagger", "Combatant"), bo=has("Combatant", physical=8), **lost)) == (7, 3)
    assert result(board(ann, turn("Dagger", "Bash"), bo=has(physical=9), **lost)) == (9, 3)


def test_enhance_joins_its_pool_before_the_floor():
    feeble = {"Feeble": {"kind": "attack", "type": "magic", "plus": -7, "enhance": {"magic": 3}}}
    assert result(board(has(magic=5), "Feeble", cards=feeble)) == (0, 5 - 7 + 3)
