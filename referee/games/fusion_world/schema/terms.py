"""The vocabulary's words as people say them, for breakdowns and descriptions alike."""

TIMINGS = {
    "on-play": "On Play",
    "attacking": "When Attacking",
    "blocking": "When Blocking",
    "ko": "When KO'd",
    "defeats": "On a KO in battle",
    "hits": "On dealing damage",
    "combo": "When comboed",
    "you-combo": "On your combo",
    "used": "When used",
    "moved": "When moved",
    "readied": "When made Active",
    "damaged": "When you take damage",
    "marker-removed": "When your marker is removed",
    "end-of-turn": "End of Your Turn",
    "auto": "Auto",
    "leaving": "Permanent",
    "permanent": "Permanent",
    "main": "Activate Main",
    "battle": "Activate Battle",
    "awaken": "Awaken",
}
TALLIES = {
    "life": "life",
    "hand": "hand size",
    "deck": "deck size",
    "drop": "Drop size",
    "combo": "count of combos",
    "energy": "energy",
    "active-energy": "Active energy",
    "energy-lead": "lead in energy",
    "markers": "count of markers",
    "markers-paid": "count of markers paid",
    "affected": "count of cards just affected",
}
BANS = {
    "attack": "attack",
    "attack-leader": "attack a Leader",
    "be-attacked": "be attacked",
    "block": "block",
    "ready": "become Active",
    "ready-in-charge": "become Active in the Charge Phase",
    "ready-by-skill": "become Active by a skill",
    "be-ko": "be KO'd",
    "be-ko-in-battle": "be KO'd in battle",
    "be-ko-by-opponent": "be KO'd by an opponent's skill",
    "be-removed-by-opponent": "be removed by an opponent's skill",
    "be-played": "be played",
    "be-played-active": "be played in Active Mode",
    "take-damage": "take damage",
    "lose-by-deck": "lose for an empty deck",
}
KINDS = {"leader": "a Leader", "battle": "a Battle Card", "extra": "an Extra", "list": "a list"}
PERMISSIONS = {"attack-active": "attack Active Battle Cards", "combo-rested": "be comboed from Rest Mode"}
DURATIONS = {
    "battle": "for the battle",
    "turn": "for the turn",
    "opponents-next-turn": "in the opponent's next turn",
    "through-opponents-next-turn": "until the opponent's next turn ends",
    "through-your-next-turn": "until your next turn ends",
}
PLACES = {
    "battle": "the Battle Area",
    "hand": "the hand",
    "drop": "the Drop",
    "combo": "the Combo Area",
    "energy": "energy",
    "life": "life",
    "deck": "the deck",
    "deck-top": "the top of the deck",
    "deck-bottom": "the bottom of the deck",
}


def keyword_name(keyword: str) -> str:
    return keyword.replace("-", " ").title()


def change_text(kind: str, value: int | str) -> str:
    """One of a `Change`'s changes, to follow the name of what it falls on."""
    match kind:
        case "gain":
            return f"gains {keyword_name(str(value))}"
        case "cannot":
            return f"cannot {BANS[str(value)]}"
        case "may":
            return f"may {PERMISSIONS[str(value)]}"
        case "must":
            return f"must {value} if it can"
        case "cut":
            return f"costs {value} less"
        case "free":
            return "costs nothing"
        case "repeat":
            return "has its skill activated twice"
        case "original_power":
            return f"has an original power of {value}"
        case "max_damage":
            return f"takes at most {value} damage in a battle"
    return f"gets {value:+} {'combo power' if kind == 'combo' else kind}".replace("-", "−")


EXAMPLE_CARD, EXAMPLE_LEADER = "FS01-10", "FS01-01"
"""Only for showing a card number's form, where a board is asked for one. No rule reads them."""
