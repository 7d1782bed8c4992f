"""The roles that Karacterz adds to those of every game, and its further phrases for those."""

from referee.core.text import everyday, roles
from referee.core.text.lexicon import Lexicon

PLACES = ("hidden", "used", "hand", "deck", "discard", "in_force")
"""The roles that say where a card lies. Each is a key of a player."""
IDLE = ("", "noun", "same turn", "opinion", "hedge", "other day", "verb", "called", "new round")
BREAKS = (",", ".", ";", ":", "(", ")", "and", "but", "because", "so", "if", "asks", "then")
PAST = ("last turn", "earlier", "long ago", "last round")
AIMS = ("against", "into", "through", "at", "to")
VERBS = (
    *("has", "is", "plays", "uses", "using", "activates", "discards", "draws", "swaps", "blocks", "stops"),
    *("attacks", "takes", "gets", "hit by"),
)
NAMES = ("name", "woman's name", "man's name")
SUBJECTS, OWNERS, OBJECTS = ("I", "they"), ("my", "their"), ("me", "them")

_WORDS = {
    "opinion": "bladed",
    "hedge": "any more",
    "": "in battle, into battle, in the battle, in a battle, this battle, dont forget, not to forget, "
    "into account, in the event, left hand, right hand, main hand, off hand, offhand, in my left hand, "
    "in my right hand, in my main hand, in my off hand, in the other hand, in the other, in the off hand, "
    "this round, that turn, for the round, for the turn, in my hands, in your hands, in ur hands, "
    "in his hands, in her hands, on either side, one hit, one attack, that hit, that attack, this attack, "
    "this hit, to his pile, to her pile, to my pile, to their pile, to the pile, of damage, per the rules, "
    "by the rules, in the rules, in the game, in this game, in our game, in a game, on board, on the board, "
    "on the table, on the mat, in front of me, in front of him, in front of her, the one, the one who, "
    "the one thats, round up or down, repeats, the same round, the same time, one turn, on my turn, "
    "on his turn, on her turn, at the start, at home, at the table, to block, to defend, to attack, to use, "
    "to do, to be, next, next up, with that up, points behind, points ahead, points up, points down, "
    "all the way up, clad, minding my own business, dat, dis, wud, shud, cud, gud, rly, plox, altho, coming, "
    "second thought, one more thing, one second, a second ago, left to play",
    "noun": "first play",
    "same turn": "same turn, the same turn, on the same turn, in the same turn, in one turn, "
    "in a single turn, in a turn",
    "second action": "second action, 2nd action, as second action, as 2nd action, as a second action, "
    "as my second action, as my 2nd action, as the second action, as the 2nd action, as a follow up, "
    "as follow up, as a followup, as my follow up, for the follow up, second attack, 2nd attack, "
    "as my second attack, as a second attack, follow up attack",
    "third action": "third action, 3rd action, as third action, as 3rd action, as a third action, "
    "as my third action, as my 3rd action, as the third action, as the 3rd action, third attack, 3rd attack, "
    "as my third attack",
    "bare": "blade, blades, bonus, bonuses, modifier, modifiers, mods, buffs, protection, defenses, "
    "defences, defensive, combat card, combat cards, pile, damage pile, plusses, pluses",
    "the": "the, a, an, that, of the, da, teh, tha",
    "another": "another, second, 2nd, second copy of, one more, extra, additional, spare",
    "and": "and, n, nd, as well as, along with, together with, alongside, and also, to give",
    "but": "meanwhile, except, even though, whereupon, at which point",
    "because": "because of, thanks to, due to, cause, courtesy of",
    "so": "so, meaning, making it, which makes, which means, that makes, that means, equals, therefore, "
    "hence, bringing it to, bringing me to, putting me at, putting me on, for a total of",
    "if": "considering, in the event that, assume, given, given that, suppose, imagine, what if",
    "asks": "how, how many hp, how much hp, how much health, how much life, how much, how many, where, what, "
    "whats, why, whether, who wins, damage, dmg, damages, total damage, damage of, dmg of, damage for, "
    "dmg for, damage on, damage from, what about, how about, wats, wut, wat, wuts, wot, wots, hows, "
    "how bout, whatll, whatd, dammage",
    "or": "or, nor",
    "not": "no, no other, nope, nah, anything but, everything but, anything except, everything except, "
    "except for, other than, fails to, failed to, was going to, was gonna, almost, nearly, could have, "
    "would have, should have, thought about, thought of, used to have, neither of us, neither of them, "
    "neither one, none of us, nobodys, no ones, noones, neither player, neither side, neither fighter",
    "correction": "i mean, i meant, no wait, wait no, scratch that, make that, or rather, no sorry, sorry no",
    "both": "both, each, we both, both of us, both of them, they both, we each, each of us, they each, "
    "both players, both fighters, both sides, each player, each side, each have, each has",
    "same": "same, the same, so does, so do, so is, so am, so has, so have, do too, does too, one too, "
    "me too, ditto, next round, following round, vice versa, the reverse, the other way round, "
    "the other way around",
    "+": "plus",
    "with": "with, via, by using, as, off, off of, wit, wiht, wtih",
    "in": "in, clad in, dressed in, behind, protected by, decked out in, kitted out with, kitted out in, "
    "hiding behind",
    "holding": "holding, holding on to, holding onto, saving",
    "instead": "instead",
    "counted": "counted, of which come from, of which comes from, of which is from, of which from, "
    "of that is from, of it is from, of that from",
    "uncounted": "not counting, not including, excluding, without counting, before counting, before adding, "
    "on top of, apart from, aside from",
    "using": "using",
    "then": "then, and then, followed by, followed up by, after that, after which, afterwards, afterward",
    "against": "against, despite, in spite of, worried about, afraid of, scared of, faces, faced with, onto, "
    "facing, up against, towards, toward, in response to",
    "through": "through, thru, past, damage someone",
    "into": "into",
    "at": "at, on, upon",
    "to": "to",
    "for": "for",
    "from": "from, by",
    "hit by": "hit by, the target of, the victim of, attacked by, struck by, targeted by, "
    "on the receiving end of",
    "blocked by": "blocked by, blocked with, stopped by, stopped with, countered by, met by, met with, "
    "answered by, answered with, negated by, reduced by",
    "uses": "enhanced by, enhanced with, enhance with, enhance it with, enhancing with, enhancing it with",
    "enhances": "enhance, enhanced, enhances, enhancing, enhance it, to enhance, to enhance it, for enhance",
    "face down": "face down, facedown",
    "hidden": "hidden, wild, hidden item, hidden weapon, as my hidden item, hiding, concealed, wild spot, "
    "in the wild spot, in my wild spot, in his wild spot, in her wild spot, in wild, wild slot, "
    "in the wild slot",
    "plays": "fires, fired, firing, drinks, drank",
    "used": "used",
    "spent": "already used, spent, already spent, used up, already activated",
    "hand": "hand",
    "in hand": "in hand, in my hand, in his hand, in her hand, in their hand",
    "deck": "deck, in deck, in my deck",
    "discard": "discard pile, in the discard pile, in my discard pile",
    "in_force": "in force, active, in effect, ongoing, in action, still on, still running, in play, "
    "already played, already cast, buff, boosted, buffed, lingering, left over, leftover, carried over",
    "last turn": "last turn, last turns, from last turn, the last turn, from the last turn, on my last turn, "
    "my last turn, previous turn, the previous turn, on the previous turn, from the previous turn, "
    "my previous card, my previous play, my previous action, my previous move, my last play, my last move, "
    "the turn before, a turn ago, one turn ago, 1 turn ago, prev turn, last go",
    "earlier": "earlier, earlier on, from earlier, from before, previously, beforehand, earlier this round, "
    "earlier in the round, at the start of the round, a while ago",
    "long ago": "two turns ago, 2 turns ago, three turns ago, 3 turns ago, a few turns ago, "
    "several turns ago, a couple of turns ago, a couple turns ago, the turn before last, "
    "the turn before that",
    "last round": "last round, previous round, the previous round, in the previous round, in the last round, "
    "from last round, a round ago, in an earlier round",
    "after": "after, boosted by, boosted with, buffed by, buffed with, powered up by, powered by, under, "
    "following",
    "next turn": "next turn, the turn after, the following turn, on the next turn, a turn later, "
    "one turn later",
    "now": "now, this turn",
    "I": "i, im, ive, id, ill, we, weve, you, youre, youve, youd, u",
    "my": "my, our, your, mine, ur",
    "me": "me, us",
    "they": "they, he, she, theyre, theyve, theyd, theyll, hes, shes, hed, shed",
    "their": "their, his, her, hers, theirs, opposing",
    "them": "them, him, em",
    "who": "who, whos, whose, which",
    "it": "it, its, itll, thats, thatd, thatll, one of them, one of those, one of these, ability, power, "
    "powers, activate power, activate ability, activated ability, activated power, class ability, "
    "class power, effect",
    "in all": "total, totals, total of, in total, overall, altogether, in all, all told, all together, "
    "combined, all included, everything included, including everything, with everything",
    "woman's name": everyday.WOMENS_NAMES,
    "man's name": everyday.MENS_NAMES,
    "name": everyday.OTHER_NAMES,
    "called": "called, named, by the name of",
    "up": "up, going, going on",
    "again": "again, back to back, in a row, once more, once again",
    "combo": "combo, combos, in a combo, in the combo, of a combo, as a combo, as part of a combo, mid combo",
    "paid": "to pay, to pay for it, to pay for that, to pay the cost, as payment, as the cost, as its cost, "
    "as cost, for the cost, as fuel, as the discard",
    "turn": "turn, on turn, in turn, first turn, 1st turn, second turn, 2nd turn, third turn, 3rd turn",
    "deals": "duz, dose",
    "has": "hav, haz, gots",
    "minus": "minus, less",
    "new round": "new round, a new round, round ended, round ends, round is over, round was over",
    "over": "both hits, both turns, this turn and next, for the whole round, over the whole round, ward, "
    "wards, warded, should get, someone else, somebody else, another player, another opponent, "
    "the difference between, both hands, each turn, every turn, per turn, ran out, run out, runs out, lying",
    "attacker": "atk side, attack side, attacking side, offense, offence, offensive player",
    "target": "def side, defense side, defence side, defending side, receiving end, recipient",
    "opponent": "the other was, the other is, the other has, the other had, the other wears",
}
_VERBS = {
    "says": "make it",
    "has": "has, control, come with, came with, bring along, show up in, show up with, turn up in, possess, "
    "boast a, sport, don, field, tote, brandish, lug, bear, strap on, own a, take the, pick up, "
    "end up wearing, have, had, got, wear, wore, worn, wield, carry, equip, run, rock, pack, bring, brought, "
    "owns, has on, have on, got on, put on, sit on, sit at, sat on, sat at, build, built, build up to, "
    "built up to, get up to, got up to, stack up to, sit behind, stand in, stand there in, hide behind, "
    "hid behind",
    "holding": "hold, held, keep, kept, hold back, held back, keep back",
    "betrays": "betray, backstab, double cross, turn on",
    "plays": "play, produce, present, deploy, deliver, conjure, summon, channel, let loose, let fly, loose, "
    "rip, whip, dish out, serve up, bring out, brought out, come out with, roll out, trot out, table, "
    "set down, place, turn up with, lash out with, attempt a, land a, land my, land his, land her, pull off, "
    "resort to, go in with, came in with, come in with, rely on, answer, fire a, fire my, fire back, cast, "
    "throw, threw, thrown, make, made, perform, reveal, respond, respond with, reply, reply with, "
    "answer with, counter, counter with, react, react with, chuck, lob, fire off, fling, flung, toss, sling, "
    "send, sent, hit back with, attack back with, strike back with, swing back with, fire back with, go, "
    "went, go for, went for, go with, went with, try, put up, throw up, threw up, hold up, raise, drop, lay, "
    "laid, lay down, laid down, put, put down, slam, slam down, slap down, flip, flip over, turn over, "
    "execute, launch, hurl, unleash, pick, choose, chose, chosen, select, opt for, declare, announce, call, "
    "resolve, come back with, came back with, retaliate with, open with, lead with, led with, start with, "
    "whip out, pull out, bust out, break out, pull, yeet, spam, chump with, defend with, parry with, "
    "guard with, commit",
    "uses": "use, utilize, employ",
    "activates": "activate, pop, trigger, tap, proc, invoke, crack",
    "discards": "discard, pay, pay with, paid, paid with, spend, pitch, burn, burnt, ditch, dump, sacrifice, "
    "sac, bin, throw away, threw away, toss away, give up, gave up, cash in, trash, get rid of",
    "draws": "draw, drew, find, found, search for, search out, fetch, recycle",
    "swaps": "swap, swap out, switch, switch out, trade out, trades, replace",
    "then": "follow, follow up, follow up with, follow with, follow it with, follow it up with, "
    "follow that with, followup, combo into, combo with, combo it into, combo it with, chain into, "
    "chain it into",
    "attacks": "belt, clock, batter, hammer, wham, whale on, wail on, lunge at, charge at, pelt, ping, "
    "wreck, cook, burn him, burn her, lay the smack down on, have a go at, slash, zap, aim, shot, bash, "
    "kick, slice, chop, roast, fry, torch, slap, nail, go after, went after, come at, came at, take a swing, "
    "took a swing, lay into, targeting, targeted, targets, come for, came for, run at",
    "through": "get through, got through, go through, went through, get past, got past, make it through, "
    "come through, punch through, break through, hurt",
    "into": "run into, ran into, walk into, crash into, meet, bounce off, glance off, go into, went into, "
    "slam into, smash into",
    "stops": "resist, avoid, evade, deflect, withstand, endure, shrug off, ward off, fend off, good against, "
    "any good against, useful against, effective against, lessen, lower, soften, blunt, beat, survive, "
    "negate, prevent, reduce, absorb, soak, soak up, cancel, mitigate, subtract, take off, knock off, "
    "shave off, protect, protect against, save, help against, work against, count against, apply to, "
    "apply against, stop",
    "blocks": "block, parry, guard, defends, defending with, defended",
    "gives": "give, confer, contribute, bestow, gave, grant, add, provide, worth",
    "gets": "get, gotten",
    "takes": "take, here comes, in comes, along comes, incoming, stare down, sustain, incur, cop, took, "
    "taken, eat, ate, receive, suffer, tank",
    "deals": "do, cause, dish, did, done, deal, dealt, inflict, hit for",
}
_NOUNS = {
    "noun": "spell, round, opening play, opener",
    "opponent": "enemie, villain, other one, other fighter, other character",
    "attacker": "caster, attacking fighter",
    "target": "target, victim, defending, defending fighter, blocker, dodger, receiver",
    "someone": "someone, somebody, anyone, anybody, girl, boy, man, woman, lady, lad, archer, wizard, "
    "knight, warrior, guy, dude, bloke, chap, fella, fellow, gal, lass, gentleman, individual, rogue, "
    "barbarian, tank, paladin, ranger, monk, cleric, druid, bard, warlock, witch, ninja, thief, assassin, "
    "swordsman, brawler, bruiser, spellcaster, soldier, gladiator, brute, orc, goblin, elf, dwarf, troll, "
    "ogre, toon, unit, creature, sod, player, fighter, character, karacter, char, person, hero, user, "
    "wielder, wearer, holder, owner, main",
    "woman": everyday.WOMEN,
    "man": everyday.MEN,
    "companion": everyday.COMPANIONS,
}
ROLES = Lexicon(roles.WORDS, roles.VERBS, roles.NOUNS).extend(_WORDS, _VERBS, _NOUNS)
MARKS = {"&": "and", "+": "+", ":": ":", "=": ":", "@": "at", "->": "into", ">": "into", "=>": "into"}
MARKS |= {";": ";", "(": "(", "[": "(", ")": ")", "]": ")", "*": "", "~": ""}
MARKS |= dict.fromkeys("❌❎✗✘✖🚫⛔👎", "over")
MARKS |= dict.fromkeys(",/|-", ",") | dict.fromkeys(".!?", ".")
