"""The English that holds a question together in any game, each phrase under its role.

A game's reader may add roles, and phrases that only its own words leave clear.
"""

from collections.abc import Iterator

from referee.core.text import everyday

PERSONS = {
    **dict.fromkeys(("i", "me", "my", "mine", "myself", "we", "us", "our", "ours"), "i"),
    **dict.fromkeys(("he", "him", "his"), "he"),
    **dict.fromkeys(("she", "her", "hers"), "she"),
    **dict.fromkeys(("they", "them", "their", "theirs"), "they"),
    **dict.fromkeys(("you", "your", "yours"), "you"),
}
"""Each pronoun with the one whom it means."""
WORDS = {
    "opinion": everyday.OPINIONS,
    "hedge": everyday.HEDGES,
    "other day": everyday.OTHER_DAYS,
    "": everyday.FILLERS,
    "but": "but, while, whilst, whereas, though, although, however",
    "because": "because, since, cos, coz, cuz, bc",
    "if": "if, when, whenever, assuming, supposing, provided",
    "not": "not, never, without, w / o, neither, nobody, no one, noone, no longer, dont, doesnt, didnt, "
    "isnt, arent, wasnt, werent, aint, hasnt, havent, hadnt, wont, cant, cannot, couldnt, wouldnt, shouldnt, "
    "instead of, rather than, forgot to, forgets to, declines to, declined to, refuses to, refused to, "
    "unable to, chooses not to, chose not to, choose not to, decides not to, decided not to, decide not to, "
    "lacks, lacking, sans",
    "with": "w, w /, armed with, equipped with, wiv, wth",
    "in": "wearing, wielding, carrying, rocking, sporting, packing",
    "counted": "including, includes, included, incl, inclusive of, counting, already counted, "
    "already included, that includes, thats with",
    "is": "is, are, am, was, were, be, been, being",
    "against": "vs, vs ., versus, v, v ., verses, aginst, agaisnt, agianst, againts, agains, agst",
}
VERBS = {
    "": everyday.LIGHT_VERBS,
    "verb": everyday.OTHER_VERBS,
    "says": everyday.SAYING,
    "attacks": "attack, assault, assail, bonk, bop, clobber, hit, nuke, poke, pummel, punch, shoot, smack, "
    "smash, smite, snipe, stab, strike, struck, swing, swung, thump, wallop, whack, whomp, blast",
}
NOUNS = {
    "noun": everyday.IDLE_NOUNS,
    "opponent": "opponent, opp, oppo, enemy, foe, rival, adversary, other guy, other girl, other player, "
    "other side, other person, other dude",
    "attacker": "attacker, aggressor, active player, turn player, attacking player",
    "target": "defender, defending player, non turn player",
}
BLOWS = (
    *("bash", "bite", "blast", "blow", "chop", "claw", "jab", "kick", "punch", "shot", "slam", "slash"),
    *("slice", "smash", "stab", "strike", "swing", "swipe"),
)
"""Verbs of attacking that often end the name of a card or a move."""
MODALS = ("can", "could", "will", "would", "should", "may", "shall")


def forms(verbs: str) -> Iterator[str]:
    """Each verb of a list in the present, however its endings may be spelt."""
    for verb in verbs.split(", "):
        yield from (verb, f"{verb}s", f"{verb}es", f"{verb.removesuffix('e')}ing", f"{verb}{verb[-1]}ing")
