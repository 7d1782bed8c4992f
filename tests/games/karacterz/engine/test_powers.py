"""Powers of invented cards: what they ask, how often they work, and what may follow them."""

import pytest

from tests.games.karacterz.boards import at, board, card, cases, has, keys, result, totals, turn, unchecked
from tests.helpers import refusal, rule

ZAP = {"kind": "attack", "type": "magic"}
HALF = {"form": "half", "type": "magic"}
CARDS = {
    "Opener": keys(**ZAP, if_={"acted": False}, gain={"atk": 3}),
    "Stance": keys(kind="class", if_={"after_block": False}, gain={"defend": 2}),
    "Ambush": keys(**ZAP, if_={"both_attack": False}, gain={"atk": 3}),
    "Punish": keys(**ZAP, if_={"target": {"revealed": "boost"}}, gain={"atk": 3}),
    "Monk": keys(kind="class", if_={"weapons": 0}, gain={"atk": 5}),
    "Secret": keys(kind="class", if_={"revealed_weapon": False}, gain={"atk": 1}),
    "Silence": {"kind": "boost", "bars": "boost", "lasts": "round"},
    "Stun": ZAP | {"when": "hit", "bars": "attack", "lasts": "next turn"},
    "Storm": ZAP | {"hits_all": True},
    "Flurry": ZAP | {"strikes": 2},
    "Crit": {"kind": "mastery", "when": "with", "multiplies": 2, "limit": {"round": 1}},
    "Blaze": ZAP | {"enhance": {"physical": 1}, "per": {"stat": "magic", "every": 4}},
    "Scavenge": ZAP | {"take_back": "attack"},
    "Spikes": {"kind": "armor", "when": "attacked", "damage": 1, "per": "damage dealt"},
    "Barb": {"kind": "armor", "when": "attacked", "damage": 3, "limit": {"turn": 1}},
    "Trap": {"kind": "block", "when": "attacked", "damage": 6, "lasts": "round", "limit": {"round": 1}},
    "Recoil": ZAP | {"powers": [{"when": "attacked", "heal": 1, "lasts": "attack"}]},
    "Ultimate": {"kind": "class", "when": "activate", "damage": 9, "limit": {"game": 1}},
    "Shove": {"kind": "block", "blocks": "magic", "powers": [{"attack": HALF}]},
    "Double": ZAP | {"powers": [{"attack": HALF, "enhance": {"magic": 2}}]},
    "Lunge": {"kind": "boost", "gain": {"atk": 2}, "powers": [{"attack": {"form": "half"}}]},
    "Finish": ZAP | {"powers": [keys(if_={"target": {"damage": {"at_least": 9}}}, attack=HALF)]},
    "Chain": ZAP | {"grants": "attack"},
    "Flow": {"kind": "boost", "powers": [{"grants": "combat"}, {"grants": "attack"}]},
    "Wrest": ZAP | {"first_strike": True, "disarm": {"kind": ["weapon", "shield", "class"]}},
    "Rod": {"kind": "weapon", "hands": 1, "when": "with", "gain": {"atk": 3}, "enhance": {"magic": 1}},
    "Sling": {"kind": "weapon", "hands": 1, "when": "action", "attack": HALF},
    "Relic": keys(
        kind="weapon", hands=1, when="activate", gain={"atk": 2}, enhance={"magic": 1}, lasts="round"
    ),
    "Rack": {"kind": "origin", "carries": [{"kind": ["weapon", "shield"]}, {"kind": "weapon"}]},
}
TEN, TEAM = has(magic=10), [{"players": ["Ann", "Bo"], "target": "Cy"}]


def fight(*given, **more):
    named = repr((given, more))
    return board(*given, cards={name: each for name, each in CARDS.items() if name in named}, **more)


@cases(
    {
        "not yet acted": (fight(TEN, "Opener", "Opener"), (0, (10 + 3) + 10)),
        "not after a block": (
            fight(has("Stance"), turn(None, "Zap"), turn("Full Agility Block", "Zap"), bo=TEN),
            ((10 - 2) + 10, 0),
        ),
        "not both attacking": (fight(TEN, "Ambush", turn("Ambush", "Zap")), (0, (10 + 3) + 10)),
        "no weapon": (fight(has("Monk"), turn("Zap", "Zap"), bo=has("Monk", "Stick")), (0, 5)),
        "nothing revealed": (
            fight(has("Secret", hidden="Wand"), "Zap", turn("Zap", reveal="Ann")),
            (0, 1 + 0),
        ),
    }
)
def test_a_condition_can_ask_for_the_lack_of_something(text, expected):
    assert result(text) == expected


def test_a_fifth_card_asks_for_the_round_only_where_that_changes_something():
    assert "new_round" in refusal(fight(TEN, *["Opener"] * 5))
    assert result(fight(has("Ultimate", magic=1), "Ultimate", *["Zap"] * 5)) == (0, 9 + 5)


GRADUATE = has("Academy Graduate")


@cases(
    {
        "a bar on boosts spares a recycle": (
            fight(TEN, "Silence", turn(None, "Academy Graduate"), bo=GRADUATE),
            (0, 0),
        ),
        "but not a boost": (fight(TEN, "Silence", turn(None, "Full Atk Boost")), "golden-rule"),
        "nor is a recycle revealed as one": (
            fight(TEN, turn("Punish", "Academy Graduate"), bo=GRADUATE),
            (0, 10),
        ),
        "an unnamed card is not barred": (fight(TEN, "Silence", turn(None, ["?", "Zap"])), (1, 0)),
        "and may have been a block": (
            fight(has("Agility Stat", agility=7), ["?", "Agility Stat"]),
            (0, (7 + 1) // 2),
        ),
    }
)
def test_what_counts_as_a_boost_or_a_block(text, expected):
    assert result(text) == expected


def test_a_power_that_rests_on_an_unnamed_card_says_so():
    assert "power" in {rule for rule, _ in unchecked(fight(has("Agility Stat"), ["?", "Agility Stat"]))}
    assert "name or figures" in refusal(fight(has("Magic Stat"), turn(card("?", with_="Magic Stat"), "Zap")))


BOTH_ON_ANN = (None, at("Ann", "Zap"), at("Ann", "Zap"))


@cases(
    {
        "once a game": (fight(has("Ultimate"), "Ultimate", turn("Ultimate", new_round=True)), "power-limit"),
        "for each player": (
            fight(has("Ultimate"), "Ultimate", turn(None, "Ultimate", new_round=True), bo=has("Ultimate")),
            (9, 9),
        ),
        "a trap springs once": (fight(TEN, "Trap", turn(), *[turn(None, "Zap")] * 2), (0, 6)),
        "each copy": (fight(TEN, "Trap", "Trap", *[turn(None, "Zap")] * 2), (0, 6 + 6)),
        "even against two strikes": (fight(TEN, "Trap", turn(None, "Flurry")), (0, 6)),
        "a wait for one attack ends with the turn": (
            fight(has(damage=5), "Recoil", turn(None, "Zap")),
            (5, 0),
        ),
        "priority says whom one use answers": (
            fight(has("Barb"), turn(*BOTH_ON_ANN, priority="Cy"), cy=has()),
            (0, 0, 3),
        ),
        "a multiplier is for the whole attack": (
            fight(has("Crit", magic=3), card("Flurry", with_="Crit")),
            (0, 2 * (3 * 2)),
        ),
        "an added power asks about each target": (
            fight(
                has("Magic Stat", magic=3),
                turn(at("Bo", "Storm", with_="Magic Stat"), at("Ann", "Zap")),
                cy=has(),
            ),
            (0, 3 + 5, 3),
        ),
    }
)
def test_how_often_a_power_works(text, expected):
    assert result(text) == expected


def test_one_use_against_two_attackers_is_not_given_by_their_names():
    assert "priority" in refusal(fight(has("Barb"), turn(*BOTH_ON_ANN), cy=has()))


@cases(
    {
        "a block, then an attack": (fight(TEN, turn("Shove", "Zap"), bo=TEN), (0, (10 + 1) // 2)),
        "what shapes it is not the card's": (fight(TEN, "Double"), (0, 10 + (10 + 1) // 2 + 2)),
        "none after a blocked attack": (fight(TEN, turn("Double", "Full Magic Block")), (0, 0)),
        "one of any type is listed": (
            fight(TEN, ["Lunge", "Half Magic Attack"], "Lunge"),
            (0, (10 + 2 + 1) // 2),
        ),
        "it has its condition": (fight(TEN, "Finish", "Finish"), (0, 10 + 10 + (10 + 1) // 2)),
        "the narrower grant is spent first": (
            fight(has("Samurai", magic=10), ["Chain", "Bash", "Zap"]),
            (0, 10 + (1 + 1) + (10 + 2)),
        ),
        "on one card too": (fight(TEN, ["Flow", "Zap", "Enhancement Spell"]), (0, 10 + 1)),
        "unless it is for another target": (
            fight(has("Samurai", magic=10), [at("Bo", "Chain"), at("Cy", "Bash")], cy=has()),
            (0, 10, 1 + 1),
        ),
    }
)
def test_what_follows_a_combat_card(text, expected):
    assert result(text) == expected


@cases(
    {
        "a counted Enhance": (fight(TEN, "Blaze", bo=has(defend=1)), (0, (10 - 1) + (10 // 4 - 1))),
        "nothing to take back": (fight(has(magic=10, discard=[]), "Scavenge"), (0, 10)),
        "a blocked teammate has dealt nothing": (
            fight(
                TEN, turn("Zap", "Bash", "Full Magic Block", teams=TEAM), bo=has(physical=4), cy=has("Spikes")
            ),
            (0, 4, 4),
        ),
        "nobody waits for a teammate who is barred": (
            fight(
                has("Bow"),
                turn(None, at("Cy", "Rapid Strikes"), at("Bo", "Stun")),
                turn("Jab", None, "Full Agility Block", teams=TEAM),
                cy=has(magic=1),
            ),
            (0, 1, 1 + 6),
        ),
    }
)
def test_a_power_beside_an_attack(text, expected):
    assert result(text) == expected


@pytest.mark.parametrize(
    ("attached", "expected"),
    [(["Sword", "Buckler"], (0, 0)), (["Sword", "Wand"], (0, 0)), (["Buckler", "Rondache"], "attachments")],
)
def test_attached_cards_are_shared_out_among_their_carriers_terms(attached, expected):
    assert result(fight(has(card("Rack", attached=attached)))) == expected


SWAP, SWAP_BACK = {"Ann": "Relic"}, {"Ann": "Wand"}
SWAPS = fight(has("Relic", hidden="Wand"), "Relic", turn("Bash", swap=SWAP), turn("Bash", swap=SWAP_BACK))


@cases(
    {
        "one added to an attack": (
            fight(has("Rod", magic=9), turn(card("Zap", with_="Rod"), "Wrest")),
            (0, 9),
        ),
        "one that is the action": (fight(has("Sling", magic=9), turn("Sling", "Wrest")), (0, 0)),
        "a follow-up that it granted": (
            fight(has("Samurai", "Bow"), turn(["Jab", "Bash"], "Wrest")),
            "follow-up",
        ),
        "its block": (
            fight(has("Buckler"), turn("Buckler", ["Wrest", "Bash"]), bo=has("Samurai", magic=1)),
            (1 + (1 + 1), 0),
        ),
        "its bonus, for as long": (
            fight(has("Relic"), "Relic", turn("Bash", "Wrest"), "Bash"),
            (0, 0 + (2 + 1)),
        ),
        "until it is traded back": (SWAPS, (0, 0 + (2 + 1))),
    }
)
def test_a_card_that_is_disarmed_or_swapped_out_takes_its_powers_with_it(text, expected):
    assert result(text) == expected


def test_the_breakdown_says_that_a_power_left_with_its_card():
    (attack,) = (step for step in rule(SWAPS).turns[1].steps if step.target)
    assert ("Relic's power", "in the Wild spot") in [(line.source, line.reason) for line in attack.lines]


def test_a_new_choice_needs_no_card_where_only_one_has_a_choice():
    new = turn(new_round=True, choose={"Ann": "agility"})
    mastery = card("Combat Mastery", choose="magic")
    assert totals(board(has(mastery), new)) == {"agility": 2}
    assert "which card" in refusal(board(has(mastery, "Sorcerer"), new))
