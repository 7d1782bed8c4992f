"""Phase 1: hands, spots, requirements, attachments, the decks drawn from, a weapon."""

from itertools import permutations

from tests.games.karacterz.boards import board, card, cases, fouls, has, totals, unchecked, whole
from tests.helpers import rule


def carrying(name, *attached, **given):
    return card(name, attached=list(attached), **given)


def tradition(*attached):
    return carrying("Ancient Tradition", *attached)


def broken(player):
    return " ".join(fouls(board(player)))


@cases(
    {
        "two hands": (has("Sword", "Buckler"), ""),
        "three hands": (has("Katana", "Buckler"), "hands"),
        "an attached weapon takes hands": (has("Sword", tradition("Katana")), "hands"),
        "a hidden weapon takes none": (has("Katana", hidden="Dagger"), ""),
        "two Cores": (has("Magic Core", "Agility Core", "Sword"), "spots"),
        "two Classes": (has("Mage", "Sorcerer"), "spots"),
        "two Origins": (has("Prodigy", "Academy Graduate"), "spots"),
        "two Masteries": (has("Boost Mastery", "Stamina Mastery"), "spots"),
        "two Armors": (has("2x Gi"), "spots"),
        "two Hidden Items": (has(hidden=["Wand", "Dagger"]), "spots"),
        "a Sword cannot be hidden": (has(hidden="Sword"), "hidden-item"),
        "a combat card is not equipped": (has("Fireball"), "equipping"),
        "equipment is not in the Combat Deck": (has(deck=["Sword"]), "equipping"),
        "no weapon": (whole("Buckler"), "weapon"),
        "an attached weapon will do": (whole(tradition("Sword")), ""),
        "a partial fighter may have no weapon, and miss requirements": (has("Samurai"), ""),
    }
)
def test_limits(text, expected):
    assert broken(text) == expected


@cases(
    {
        "a card does not meet its own": (
            whole("Wakizashi", "Samurai", agility=2, physical=7),
            "requirements",
        ),
        "nor does what it carries": (
            whole("Quarterstaff", carrying("Champion", "Quarterstaff Mastery")),
            "requirements",
        ),
        "the same Mastery unattached does": (whole("Quarterstaff", "Champion", "Quarterstaff Mastery"), ""),
        "a Class meets an Armor's": (whole("Katana", "Combatant", "Kozane Armor"), ""),
        "a card that cannot go on lends nothing": (  # Physical 9, and both need 10
            whole("Katana", "Physical Stat", "Samurai", "Full-Plate Armor"),
            "requirements",
        ),
        "a named stat counts": (
            whole("Katana", card("Independently Studied", choose="physical"), "Full-Plate Armor"),
            "",
        ),
        "an Automatic bonus does not": (
            whole("Katana", card("Combat Mastery", choose="physical"), "Full-Plate Armor"),
            "requirements",
        ),
        "nor a boost": (whole("Sword", "Kite Shield", in_force=["Half Physical Boost"]), "requirements"),
        "nor a hidden weapon": (whole("Sword", "Kite Shield", hidden="Dagger"), "requirements"),
        "Samurai without its gear": (whole("2x Sword", "Samurai", agility=2, physical=2), "requirements"),
        "Samurai by Kozane Armor": (whole("2x Sword", "Kozane Armor", "Samurai", agility=2, physical=2), ""),
        "Samurai by Katana": (whole("Katana", "Samurai", physical=2), ""),
        "Blade Dancer without a blade": (whole("Quarterstaff", "Blade Dancer", agility=4), "requirements"),
        "Duelist by Physical": (whole("Katana", "Duelist"), ""),
        "Duelist with neither": (whole("Bow", "Duelist", magic=5, physical=1), "requirements"),
    }
)
def test_requirements(text, expected):
    assert broken(text) == expected


@cases(
    {
        "Armor Mastery waives requirements": (
            whole("Wand", carrying("Armor Mastery", "Full-Plate Armor")),
            "",
        ),
        "but not the worn Armor's": (whole("Wand", "Armor Mastery", "Full-Plate Armor"), "requirements"),
        "and carries one": (has(carrying("Armor Mastery", "Gi", "Magic Robe")), "attachments"),
        "and only Armor": (has(carrying("Armor Mastery", "Buckler")), "attachments"),
        "Tradition waives stats": (whole(tradition("Wakizashi", "Samurai")), ""),
        "but not cards": (whole(tradition("Sword", "Samurai")), "requirements"),
        "nor decks": (whole(tradition("Wand", "Mage"), "Gi"), "decks-drawn"),
        "nor its weapon's needs": (whole(tradition(card("Magic Staff", choose="one hand"))), "requirements"),
        "and its Class is the only one": (has(tradition("Samurai"), "Warder"), "spots"),
        "one weapon": (has(tradition("2x Sword")), "attachments"),
        "three Masteries": (
            has(
                "Boost Mastery",
                carrying("Champion", "Weapon Mastery"),
                carrying("Independently Studied", "Stamina Mastery"),
            ),
            "",
        ),
        "a chain of carriers": (
            whole(tradition("Wand", carrying("Champion", carrying("Armor Mastery", "Chain Mail")))),
            "",
        ),
        "a stat or a Mastery, not both": (
            has(carrying("Independently Studied", "Boost Mastery", choose="magic")),
            "attachments",
        ),
        "Prodigy carries four": (has(carrying("Prodigy", "3x Magic Stat", "Agility Stat")), ""),
        "not five": (has(carrying("Prodigy", "5x Magic Stat")), "attachments"),
        "Battle Mage carries two": (has(carrying("Battle Mage", "Fireball", "Practiced Strike")), ""),
        "not from Agility": (has(carrying("Battle Mage", "Dodge")), "attachments"),
        "not three": (has(carrying("Battle Mage", "3x Fireball")), "attachments"),
        "a Sword carries nothing": (has(carrying("Sword", "Magic Stat")), "attachments"),
    }
)
def test_attachments(text, expected):
    assert broken(text) == expected


@cases(
    {
        "Mage": (whole("Wand", "Mage", "Stamina Mastery"), ""),
        "any Stat card may be from Support": (whole("Wand", "Mage", "Physical Stat"), ""),
        "Mage with a Sword": (whole("Sword", "Mage"), "decks-drawn"),
        "Mage with a hidden Dagger": (whole("Wand", "Mage", hidden="Dagger"), "decks-drawn"),
        "Mage with Dodge in the deck": (whole("Wand", "Mage", deck=["Dodge"]), "decks-drawn"),
        "Mage who says so": (whole("Wand", "Mage", drew_from=["magic", "support"]), ""),
        "Mage who drew from Agility": (whole("Wand", "Mage", drew_from=["magic", "agility"]), "decks-drawn"),
        "Combatant": (whole("Wakizashi", "Combatant"), ""),
        "Combatant with a Scimitar": (whole("Scimitar", "Combatant"), "decks-drawn"),
        "Martial Artist": (whole("Scimitar", "Martial Artist"), ""),
        "Martial Artist with a Wakizashi": (whole("Wakizashi", "Martial Artist"), "decks-drawn"),
    }
)
def test_decks_drawn(text, expected):
    assert broken(text) == expected


def test_attached_cards_give_bonuses_and_powers():
    found = totals(board(has(tradition("Sword", carrying("Champion", "Weapon Mastery")))))
    assert found == {"physical": 4, "agility": 2, "half": 1, "atk": 2, "full": 1}


def test_the_order_of_equipped_cards_means_nothing():
    for order in permutations(["Samurai", "Kozane Armor", "2x Sword", "2x Physical Stat"]):
        assert broken(whole(*order, agility=2)) == ""


def test_every_set_up_foul_is_listed_and_no_turn_is_played():
    verdict = rule(board(whole("Katana", "Wand", "Samurai"), "Zap", bo=whole("2x Gi")))
    assert sorted((foul.player, foul.rule.id) for foul in verdict.fouls) == [
        ("Ann", "hands"),
        ("Ann", "requirements"),
        ("Bo", "spots"),
        ("Bo", "weapon"),
    ]
    assert verdict.turns == []


def test_a_foul_says_what_would_mend_it():
    message = rule(board(has("Physical Core", "Katana", "Samurai"))).fouls[0].message
    assert "Physical 10" in message
    assert "has 9" in message


def test_a_partial_fighter_lists_what_was_not_checked():
    assert {rule for rule, _ in unchecked(board(has("Samurai")))} == {"requirements", "weapon"}
    assert unchecked(board(whole("Katana", "Chain Mail"))) == set()


def test_a_board_with_no_turn_shows_each_source():
    lines = rule(board(has("Magic Core", "Magic Staff"))).setup[0].lines
    assert {(line.group, line.source, line.amount) for line in lines} == {
        ("Magic", "Magic Core", 1),
        ("Magic", "Magic Staff", 7),
        ("Physical", "Magic Staff", 4),
    }


def test_the_decks_drawn_from_are_listed_as_not_checked_unless_given():
    mage, need = ("Magic Core", "Wand", "Mage"), ("decks-drawn", "players.Ann.drew_from")
    assert need in unchecked(board(has(*mage)))
    assert need not in unchecked(board(has(*mage, drew_from=["magic"])))


def test_a_fighter_who_has_swapped_is_judged_as_before_the_swap():
    def samurai(stats):
        return board(has("Physical Core", "Wand", "Samurai", *stats, hidden="Katana", revealed=True))

    assert fouls(samurai(["Physical Stat"])) == []  # Physical 1 + 8 + 1, with the Katana in hand.
    assert fouls(samurai([])) == ["requirements"]
