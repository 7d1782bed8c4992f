"""The words for actions and their picks."""

from referee.core.text.reader import synonyms
from referee.games.fusion_world.schema.naming import UNKNOWN

VERBS = synonyms(
    {
        "charge": "charge, charged, charging, charge energy, ramp, put",
        "play": "play, played, playing, summon, cast",
        "use": "use, used, using, activate, activated, activating",
        "awaken": "awaken, awakening, awaken leader, awakens leader, flip, flip leader, flips leader",
        "attack": "attack, attacked, attacking, swing, swinging, atk",
        "block": "block, blocked, blocking, blocked by, chump, chump block, chump blocks",
        "combo": "combo, comboes, comboed, comboing, defend, defending, pitch, pitches",
        "end": "end, end turn, ends turn, next turn, end the turn, ends the turn, end my turn, done",
        "concede": "concede, conceded, scoop, scooped, resign, surrender, forfeit, give up, gives up",
        "draw": "draw, draws a card, draws for turn",
        "pass": "pass, pass turn, passes turn, passed, does nothing",
        "nothing": "no block, no combo, no charge, no blocker, takes it, take it, takes the hit, "
        "doesnt block, does not block, doesnt combo, does not combo, lets it die, lets it go, "
        "lets it through, skip charge, skips charge, doesnt charge, does not charge, turn",
    }
)
PICKS = (
    "on", "onto", "at", "->", ">", "targeting", "targets", "target", "choose", "chooses", "choosing",
    "pick", "picks", "picking", "ko", "kos", "koing", "to ko", "resting", "to rest", "discard", "discards",
    "discarding", "to discard", "take", "takes", "taking", "pays", "paying", "pay",
)  # fmt: skip
AT = ("at", "on", "into", "against", "vs", "versus", "to", "->", ">", "targeting", "target")
PICK_WORDS = synonyms(
    {
        "none": "none, nothing, nobody, no one",
        "life": "life, 1 life, a life",
        "energy": "energy, 1 energy, an energy",
        "attacker": "attacker, attacking card",
        "target": "target, defender, defending card",
        "itself": "itself, himself, herself, self",
        "pay": "the cost, cost, its cost",
        UNKNOWN: "a card, unknown, unknown card",
        **{place: place for place in ("top", "bottom", "hand", "drop", "deck")},
    }
)
OWNERS = synonyms(
    {"own": "my, own, my own, his own, her own, their own", "other": "opposing, opponent, enemy, opp, their"}
)
ARTICLES = ("the", "a", "an", "his", "her", "its", "another")
FILLERS = ("then", "also", "now", "with", "w/", "by", ":", "(", ")", "but", "in response", "so")
ORIGINS = {
    "from hand": "hand", "from my hand": "hand", "from battle": "battle", "from the battle area": "battle",
    "from battle area": "battle", "from play": "battle", "from board": "battle", "from the board": "battle",
    "from field": "battle", "from the field": "battle",
}  # fmt: skip
