"""Made-up card text, and what the importer must make of it."""

import pytest
import tomli

from referee.games.fusion_world.tools.importing.compiler import compile_text
from referee.games.fusion_world.tools.importing.grammar import Grammar, NotUnderstood

each = pytest.mark.parametrize
BARD = "《Bard》 in its special traits"
THEIRS = "in your opponent's Battle Area"
UNDER = "Place any remaining cards into your Drop"


def skills(text):
    return compile_text(text, {"Bar"}).skills


def toml(value):
    return tomli.loads(f"value = {value}")["value"]


@each(
    ("cards", "wanted"),
    [
        (f"card {THEIRS}", 'whose = "opponent", kind = ["battle", "extra"]'),
        ("of your <Fife>", 'name = "Fife", kind = ["leader", "battle", "extra"]'),
        ("of your other 《Bard》-only Battle Cards", 'other = true, only_trait = "Bard"'),
        (
            "Battle Card with an original power of 9000 or more",
            'whose = "any", min_power = 9000, original = true',
        ),
        ("non-[Field] Extra from your Drop", 'from = "drop", kind = "extra", not = { keyword = "field" }'),
        (
            "card that includes 《Bar》 in its special traits from your hand",
            'from = "hand", trait_has = "Bar"',
        ),
        (
            "<Fife> or <Drum> with a cost of 9 or more from your Drop",
            'from = "drop", name = ["Fife", "Drum"], min_cost = 9',
        ),
        (
            f"<Fife> or up to 1 card with {BARD} from your Drop",
            'from = "drop", any = [{ name = "Fife" }, { trait = "Bard" }]',
        ),
        ("<Fife> from your hand or Drop", 'name = "Fife", any = [{ from = "hand" }, { from = "drop" }]'),
        (
            "of your Battle Cards with a cost less than or equal to the number of cards in your hand",
            'cost_at_most = { cards = { from = "hand" } }',
        ),
    ],
)
def test_descriptions(cards, wanted):
    [skill] = skills(f"[On Play] Choose up to 1 {cards} and place it at the bottom of its owner's deck.")
    assert skill["do"] == {"choose": toml(f"{{ {wanted}, up_to = 1 }}"), "to": "deck-bottom"}


@each(
    ("test", "condition"),
    [
        (
            "your opponent has 9 or more cards in their hand",
            '{ count = "hand", whose = "opponent", min = 9 }',
        ),
        (
            "you have less than 9 Extras in your Drop",
            '{ cards = { from = "drop", kind = "extra" }, max = 8 }',
        ),
        ("you have 9 or more Active Mode energy", '{ count = "active-energy", min = 9 }'),
        ("your Leader isn't awakened", "{ leader = { not = { awakened = true } } }"),
        (
            "your life is at 9 or you have an energy marker",
            '{ any = [{ count = "life", min = 9, max = 9 }, { count = "markers" }] }',
        ),
        (
            "your opponent's Battle Card was KO'd by your skill during this turn",
            '{ happened = { when = "ko", of = { whose = "opponent" }, by = "your-skill" } }',
        ),
    ],
)
def test_conditions(test, condition):
    assert skills(f"[On Play] If {test}, draw 3 cards.") == [
        {"when": "on-play", "if": toml(condition), "do": {"draw": 3}}
    ]


@each(
    ("text", "effects"),
    [
        (
            "Look at 9 cards from the top of your deck and play up to 2 <Fife> in Rest Mode. "
            "Place the rest into your Drop",
            '{ choose = { from = "deck", top = 9, name = "Fife", up_to = 2 }, to = "battle", rested = true, '
            'others = "drop" }',
        ),
        (
            "Look at 9 cards from the top of your opponent's deck and place them at the top or bottom of "
            "their owner's deck in any order",
            '{ each = { whose = "opponent", from = "deck", top = 9 }, to = "deck-top", '
            'or_to = "deck-bottom" }',
        ),
        (
            "Add up to 2 <Fife> and up to 3 <Drum> from your Drop to your hand",
            '[{ choose = { from = "drop", name = "Fife", up_to = 2 }, to = "hand" }, '
            '{ choose = { from = "drop", name = "Drum", up_to = 3 }, to = "hand" }]',
        ),
        (
            "Choose up to 1 Battle Card with a cost of 8 or less and up to 1 Battle Card with a cost of 9 "
            f"or less {THEIRS} and KO them",
            '{ choose = { whose = "opponent", max_cost = 9, total_cost = 17, up_to = 2 }, do = "ko" }',
        ),
        (
            "Choose one―<br>・Draw 3 cards.<br>・You take 2 damage",
            "{ one_of = [{ draw = 3 }, { suffer = 2 }] }",
        ),
        (
            "Draw 3 cards. If you have an energy marker, draw 4 cards instead",
            '{ if = { count = "markers" }, draw = 4, else = { draw = 3 } }',
        ),
        (
            "This card gets +2000 power for the turn. "
            "If you have an energy marker, it gets +9000 power instead",
            '[{ power = 2000, for = "turn" }, { if = { count = "markers" }, power = 7000, for = "turn" }]',
        ),
        ("At the end of the battle, draw 3 cards", '{ at = "end-of-battle", draw = 3 }'),
        (
            "Your opponent can't play <Fife> during your opponent's next turn",
            '{ each = { whose = "opponent", name = "Fife", kind = ["battle", "extra"] }, '
            'cannot = "be-played", later = true, for = "opponents-next-turn" }',
        ),
        (
            "Your opponent chooses 2 of their Battle Cards and KOs them",
            '{ by = "opponent", choose = { whose = "opponent", count = 2 }, do = "ko" }',
        ),
        (
            f"KO up to 3 Battle Cards {THEIRS}. If you do, draw 3 cards",
            '[{ choose = { whose = "opponent", up_to = 3 }, do = "ko" }, '
            '{ if = { count = "affected" }, draw = 3 }]',
        ),
    ],
)
def test_effects(text, effects):
    assert skills(f"[On Play] {text}.") == [{"when": "on-play", "do": toml(effects)}]


def test_a_card_may_stand_in_for_another():
    text = (
        "[Permanent] If your <Fife> Battle Card would be removed from the Battle Area by your opponent, "
        "you may KO this card instead."
    )
    assert skills(text) == [
        {"when": "leaving", "of": {"name": "Fife"}, "by": "opponent", "pay": {"do": "ko"}}
    ]


def test_two_triggers_make_two_skills():
    assert skills("[Auto] When this card is KO'd or when you take damage, draw 3 cards.") == [
        {"when": "ko", "do": {"draw": 3}},
        {"when": "damaged", "do": {"draw": 3}},
    ]


def test_only_a_test_before_the_trigger_can_save_the_once_per_turn():
    head, test = {"when": "damaged", "once": True}, {"if": {"count": "markers"}}
    assert skills(
        "[Auto][Once per turn] If you have an energy marker, when you take damage, draw 3 cards."
    ) == [head | test | {"do": {"draw": 3}}]
    assert skills(
        "[Auto][Once per turn] When you take damage, if you have an energy marker, draw 3 cards."
    ) == [head | {"do": test | {"draw": 3}}]


@each(
    "text",
    [
        "[On Play] Add up to 1 <Fife> or Extra with a cost of 9 from your Drop to your hand.",
        "[On Play] Add up to 2 <Fife> or up to 1 Extra from your Drop to your hand.",
        "[On Play] Your Leader or up to 1 of your Battle Cards gets +9000 power for the turn.",
        f"[On Play] Choose up to 1 Battle Card {THEIRS} and add it to your hand.",
        "[On Play] Play up to 1 Battle Card from your opponent's Drop.",
        "[On Play] Your opponent's Battle Cards can't attack for the turn.",
        "[On Play] At the end of the turn, draw 3 cards and discard 3 cards from your hand.",
        "[On Play] Choose 1 of your Battle Cards and 1 of your opponent's Battle Cards and switch them to "
        "Rest Mode. Then, KO them.",
        f"[On Play] Look at 9 cards from the top of your deck and play 1 <Fife> from your hand. {UNDER}.",
        "[On Play] Choose up to 1 Battle Card with a cost of 7 or less and up to 1 Battle Card with a cost "
        f"of 9 or less {THEIRS} and KO them.",
        "[On Play] Switch up to 0 of your energy to Active Mode.",
        "[On Play] If attacking a Battle Card, draw 3 cards.",
        "[On Play] Reduce the cost of this card in your hand by 1 for the turn.",
        "[Auto][Once per turn] When this card is KO'd or when you take damage, draw 3 cards.",
        "[Auto] When your Battle Card is played, it gets +9000 power for the turn.",
        "[Activate Main] KO 1 Battle Card : Draw 3 cards.",
        "[On Play] Draw 1 card" + " and draw 1 card" * 200 + ".",
    ],
    ids=lambda text: text[:90],
)
def test_what_is_unclear_or_cannot_be_said_stays_unread(text):
    assert ["unread" in skill for skill in skills(text)] == [True]


def test_a_text_with_two_meanings_has_none():
    grammar = Grammar(
        {
            "n": {r"(\d)": int},
            "sum": {
                "{n}": int,
                "{n}-{sum}": lambda n, rest: n - rest,
                "{n}-{n}-{n}": lambda a, b, c: a - b - c,
            },
        }
    )
    assert grammar.read("sum", "9-4") == 9 - 4
    assert grammar.read("sum", "9-4-0") == 9 - 4 - 0
    with pytest.raises(NotUnderstood):
        grammar.read("sum", "9-4-1")
