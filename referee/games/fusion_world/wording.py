"""The words of breakdowns and errors."""

TIMINGS = {
    "on-play": "On Play",
    "attacking": "When Attacking",
    "blocking": "When Blocking",
    "ko": "When KO'd",
    "defeats": "On a KO in battle",
    "combo": "When comboed",
    "you-combo": "On your combo",
    "end-of-turn": "End of Your Turn",
    "auto": "Auto",
    "leaving": "Permanent",
    "permanent": "Permanent",
    "main": "Activate Main",
    "battle": "Activate Battle",
    "awaken": "Awaken",
}
BANS = {
    "attack": "attack",
    "attack-leader": "attack a Leader",
    "be-attacked": "be attacked",
    "block": "block",
    "ready": "become Active",
    "ready-in-charge": "become Active in the Charge Phase",
    "be-ko": "be KO'd",
    "be-ko-in-battle": "be KO'd in battle",
    "be-ko-by-opponent": "be KO'd by an opponent's skill",
    "be-removed-by-opponent": "be removed by an opponent's skill",
}
DURATIONS = {
    "battle": "for the battle",
    "turn": "for the turn",
    "opponents-next-turn": "in the opponent's next turn",
    "through-opponents-next-turn": "until the opponent's next turn ends",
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
SAMPLES = {
    "hand": 'hand = 5  # or the cards: ["FS01-10", "4x ?"]',
    "energy": "energy = { red = 4 }\nrested_energy = { red = 2 }",
    "leader": 'leader = "FS01-01"',
    "life": "life = 8",
    "markers": "markers = 0",
    "drop": 'drop = ["FS01-10"]',
    "deck": "deck = 30",
}
"""What an error shows for each key that a player lacks. No rule reads these."""


def keyword_name(keyword: str) -> str:
    return keyword.replace("-", " ").title()
