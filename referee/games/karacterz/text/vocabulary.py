"""What players call the game's totals, actions and cards, and the small words between them."""

from functools import lru_cache

from referee.core.files.library import Entry, Library
from referee.core.text.reader import Vocabulary, names, synonyms
from referee.games.karacterz.schema.cards import Card
from referee.games.karacterz.schema.terms import COMBAT_KINDS, KINDS

_STATS = {
    "magic": "magic, magical, mag, mgc, m",
    "agility": "agility, agile, agil, agi, agl, dex, dexterity, a",
    "physical": "physical, phys, phy, strength, str, p",
}
_DEFEND = ("defend", "defense", "def", "resist", "resistance", "res")


def _defend_against(stat: str) -> str:
    ways = [f"{word} {defend}" for word in _STATS[stat].split(", ") for defend in _DEFEND]
    return ", ".join([*ways, f"d{stat[0]}", f"{stat[0]}d"])


_BONUSES = {
    **_STATS,
    "atk": "atk, attack, att, attk, attack card",
    "defend": f"{', '.join(_DEFEND[:3])}, armor, d, all defend, all def, general defend",
    **{f"{stat}_defend": _defend_against(stat) for stat in _STATS},
    "half": "half",
    "full": "full",
    "combo": "combo",
}
STATS = synonyms(_STATS, slips=True)
BONUSES = synonyms(_BONUSES, slips=True)
DEFEND_FIRST = synonyms(
    {
        f"{stat}_defend": ", ".join(f"{word} {stat}" for word in ("defend", "defense", "def"))
        for stat in _STATS
    }
)
"""Only before a number: `2 def magic staff` is Defend 2 and a staff."""
COUNTERS = synonyms(
    {
        "damage": "damage, dmg, pile, damage pile, damage taken, damage already",
        "hand": "hand, in hand, card in hand, combat card in hand, hand size",
        "deck": "deck, in deck, card in deck, card deck, combat deck, deck size, combat card",
        "round": "round",
        "cards": "cards",
    }
)
FORMS = synonyms({"full": "full, fully", "half": "half"})
ACTIONS = synonyms(
    {
        "attack": "attack, combat attack, atk, att, attk, attacking",
        "block": "block, blk, blocking, blocked",
        "boost": "boost, boosting, boosted",
    },
    slips=True,
)

PLACES = ("hidden", "used", "hand", "deck", "discard", "in_force")
"""The roles that say where a card lies. Each is a key of a player."""

_ROLES = {
    "and": "and, n, also, as well as, but, while, whereas, meanwhile, along with, together with, though, "
    "to give, however, yet",
    "because": "because, because of, thanks to, due to, since, cos, cause, coz",
    "so": "so, thats, meaning, making it, which makes, which means, equals",
    "both": "both have, both are, both wear, both in, each have, we both, so does, so do",
    "blocked by": "blocked by, blocked with, stopped by",
    "gives": "gives, giving, grants, adds, worth",
    "+": "plus",
    "with": "with, w, wielding, wearing, in, equipped with, armed with, carrying, holding, rocking, as, "
    "clad in, off, off of, sporting, packing, dressed in, protected by, defends with, behind",
    "using": "using",
    "has": "has, have, having, got, is, are, was, had, wears, wields, holds, equipped, running, runs, owns, "
    "sitting on, sitting at, am, were",
    "then": "then, followed by, follow up, follow up with, following up with, followed up by, "
    "followed up with, follows up, follows up with, follow with, combo into, comboed into, comboing into, "
    "combo with, chain into",
    "against": "against, vs, versus, v, onto, verses, aginst, agaisnt, through, hurts, past, facing",
    "through": "damage someone, gets through, goes through, go through, getting through",
    "into": "into",
    "at": "at, on, upon",
    "to": "to",
    "attacks": "attacks, attack, attacking, hits, hitting, targets, targeting, smacks, whacks, slashes, "
    "stabs, blasts, zaps, nukes, aimed at, aiming at, swings at, swinging at",
    "hit": "hit, attacked, struck, targeted",
    "gets": "get, getting",
    "from": "from, by",
    "stops": "stops, stop, beats, survives, negates, prevents, reduces",
    "blocks": "blocks, block, blocking, blocked, defends",
    "plays": "plays, played, playing, casts, casting, throws, throwing, makes, performs, reveals, responds, "
    "responds with, replies, replies with, reply, answers with, counters with, reacts with, chucks, lobs, "
    "hits back with, attacks back with, goes for, goes, tries, put up, puts up, raises, drops, lays down, "
    "puts down, flips, executes, executing, launches, hurls, shoots, unleashes, picks, chooses to play, "
    "threw, responded with, responding with, answers, counters, comes back with",
    "uses": "uses, enhanced by, enhanced with",
    "enhances": "to enhance, to enhance it, for enhance, for the enhance",
    "activates": "activates, activating, activated, pops, popping, triggers",
    "discards": "discards, discarding, paying, paying with, pays, paid with, spending, spends, pitching, "
    "pitches, burning, burns, ditching, dumping, sacrificing, sacrifices",
    "draws": "draws, drawing, drew, finds, finding, searches for, fetches, recycles, recycling",
    "swaps": "swaps, swapping, swap out, switches, switching, trades",
    "for": "for",
    "hidden": "hidden, hidden item, hiding, concealed, wild spot, in the wild spot, in wild",
    "used": "used, already used, spent, already spent",
    "hand": "hand, in hand, in my hand",
    "deck": "deck, in deck",
    "discard": "discard pile, discarded",
    "in_force": "in force, active, up, in effect, going, ongoing, from earlier, from before, two turns ago, "
    "a turn ago, a few turns ago, earlier in the round, previously, in action, from the last turn, "
    "the last turn, the previous turn, still on, going on, earlier this round, in play, already played, "
    "buff, boosted, buffed, last turn, earlier, from last turn, previous turn, the turn before",
    "after": "after, boosted by, boosted with, buffed by, buffed with, powered up by, under",
    "next turn": "next turn, the turn after, the following turn",
    "or": "or",
    "I": "i, im, ive, id, we, you, youre",
    "my": "my, our, your, mine",
    "me": "me, us",
    "they": "they, he, she, theyre, theyve, opponent, opp, enemy, foe, my opponent, other guy, "
    "other player, other side, other person, other one, other fighter, rival, adversary, my friend, "
    "my mate, my buddy, friend, my wife, my husband, my partner, my brother, my sister, my son, "
    "my daughter, my kid, my dad, my mum, my mom",
    "their": "their, his, her",
    "them": "them, him, em",
    "attacker": "attacker, caster",
    "target": "target, defender, victim, defending",
    "someone": "someone, somebody, anyone, anybody, girl, man, woman, lady, archer, wizard, knight, guy, "
    "dude, bloke, player, fighter, character, person, build",
    "who": "who, whos, that, which",
    "asks": "how badly, how bad, how big, how far, how much, how much damage, how much dmg, how many, "
    "how many damage, how many points, how hard, how strong, where, what, what damage, whats the damage, "
    "what is the damage, what happens, what will happen, damage, dmg, total damage, damage of, dmg of, "
    "damage for, dmg for, calc, calculate, work out, tell me, result, settle this, need, i need, "
    "i want to know, i wonder, were arguing about, assuming, given, imagine, damage check, dmg check, if, "
    "when, suppose, say",
    "deals": "does, do, did, deal, dealt, doing, taken, hit for, inflict",
    "takes": "take, eats",
    "it": "it",
    "in all": "total, total of, in total, overall, altogether, in all",
    "": "the, an, would, will, can, be, just, only, still, now, already, please, pls, plz, thanks, thx, "
    "cheers, ok, okay, hey, hi, yo, lol, bro, mate, quick question, card, this turn, both, of my, exactly, "
    "combo, attached, so far, another, first, too, right, well, hmm, um, anyway, actually, like, bruh, ayo, "
    "q, question, dear referee, referee, ref, back, lvl, level, basically, currently, some, incoming, even, "
    "really, ever, maybe, probably, roughly, simply, literally, obviously, honestly, could, should, might, "
    "gonna, going to, about to, want to, wanna, trying to, decides to, able to, been, here, there, theres, "
    "heres, this, at the same time, simultaneously, at once, right now, at the moment, in the end, end up, "
    "in response, in return, in that case, this time, for now, my own, how about, lets, lets say, wait, "
    "sorry, hello, help, guys, thank you, any idea, do you know, can you, i think, i guess, not sure, "
    "wondering, curious, check, figure out, out, of damage, points, any, at all, anything, the same turn, "
    "same turn, on the same turn, in the same turn, that turn, all, kinda, apparently, supposedly, "
    "definitely, finally, successfully, straight, straight up, directly, immediately, happens, happen, "
    "real quick, quickly, dumb question, tho, idk, btw, fyi, ty, haha, this round",
}
ROLES = synonyms(_ROLES)
MARKS = {"&": "and", "+": "+", ":": ":", "=": ":", "(": "(", "[": "(", "@": "at", "->": "into", ">": "into"}
MARKS |= {"w/": "with", ";": ";", "=>": "into", "fires": "plays", "swings": "plays"} | dict.fromkeys(
    ",.!?/|-)]", ","
)

NOTHING = synonyms(
    {
        "nothing": "nothing, nothing else, none, naked, unarmored, armorless, unarmed, undefended, "
        "n/a, unblocked, passes, nobody, dummy, empty",
        "not": "no, not, without, dont, doesnt, didnt, isnt, dont have, doesnt have, not wearing, "
        "wearing no, forgot to, wont, cant",
        "first strike": "first strike, strikes first, striking first",
        "exhausted": "exhausted, empty hand, no cards in hand, out of cards, no cards, no cards left",
    }
)
DENIED = names(
    ("armor", "shield", "weapon", "gear", "equipment", "defend", "defense", "def", "bonus", "boost", "reply")
)
GRAMMAR = (ROLES, BONUSES, COUNTERS, NOTHING, FORMS, ACTIONS)
DENIED.add("block", "block").add("blocking", "block").add("blocked", "block")


def kind_of(entry: Entry[Card]) -> str:
    """Read from the data where it can be, so that no card is validated only to learn its name."""
    kind = entry.data.get("kind")
    return str(kind) if kind in KINDS else entry.card.kind


@lru_cache(maxsize=4)
def card_names(cards: Library[Card]) -> Vocabulary[str]:
    """Every card's key. All equipment is known, so it may be shortened or misspelt. Combat cards may not."""
    vocabulary: Vocabulary[str] = Vocabulary()
    for name in cards:
        entry = cards.peek(name)
        assert entry is not None
        kind = kind_of(entry)
        is_closed = kind not in COMBAT_KINDS
        vocabulary.add(name, entry.key, shorten=is_closed, slips=is_closed, label=entry.key, cut=True)
        if name != entry.key:
            continue
        # `weapon` could be any weapon, and is not short for Weapon Mastery.
        if (is_closed or kind == "boost") and not cards.find(kind):
            vocabulary.add(kind, entry.key, label=entry.key)
        if not is_closed and name.isalpha():
            for ending in ("ing", "ed"):
                vocabulary.add(name.removesuffix("e") + ending, entry.key, label=entry.key)
    return vocabulary
