"""The small words of a question, and the English idioms that come down to them."""

from referee.core.text.english import phrases, words
from referee.core.text.lexicon import Lexicon
from referee.core.text.roles import NOUNS, PERSONS, VERBS, WORDS, forms

PRONOUNS = PERSONS | {"opponent": "opponent"}
"""Each with the one whom it means."""
ROLES = {"attacker": "attacker", "defender": "target", "target": "target"}
DETERMINERS = words("a an the my our his her their your opponent this that")
GLUE = words("a an the with has is of on at in for to from by and or no then")
"""What stays between a game's own words."""
FILLERS = (*sorted(GLUE - {"no"}), "that", ":")
"""What a game's reader passes over in a stretch, once it has found no use for it."""
_FELLING = "beat, clash, defeat, destroy, eliminate, engage, fight, hunt, kill, slay, tackle"
ATTACKS = words(
    "atk attacked bashes beaten bite bites charges faces facing fought jabs kicks killed rams slain slashes",
    "slew slices swipes targeting targets zaps",
) | {*forms(f"{VERBS['attacks']}, {_FELLING}")}
AIMS = words("vs against into -> =>")
WITHSTANDS, DEFENDS = "withstands", "defends"
"""The plain words for "is attacked by", and for "is attacked"."""
INCLUDING = "including"
"""The plain word before what a figure holds already."""
FIGHT = ATTACKS | AIMS | {*ROLES, WITHSTANDS, DEFENDS, "defend", "defending"}
CHANCES = words("chance chances odds probability likely often")
OPINIONS = frozenset(
    (*forms("argue, assume, believe, claim, insist, reckon, say, swear, think, wonder"), "guess")
) | words("said thought claimed figured")
HAVING = words("has with using uses wears wields holding plays casts") | {*phrases(WORDS["in"])}

_OFTEN_MISTYPED = words(
    "against attack attacked attacker attacking attacks bleeding block blocker blocks chance combo combos",
    "counter critical damage defence defender defense double health leader monster opponent rolled rolling",
    "rolls speed swing swings target versus",
)
SPELLED = Lexicon({word: word for word in _OFTEN_MISTYPED})
CLIPPED = {word[:n] + word[n + 1 :]: word for word in _OFTEN_MISTYPED for n in range(1, len(word))}
"""Those words with a letter left out."""

_SPELLINGS = {
    "no": f"{WORDS['not']}, nor",
    "is": WORDS["is"],
    "vs": WORDS["against"],
    "with": WORDS["with"],
    INCLUDING: f"{WORDS['counted']}, include, inc",
    "has": "have, had, having",
    "double": "dbl, dble, dub",
    "i is": "im",
    "i has": "ive",
    "i": "ill, id",
    "we has": "weve",
    "he is": "hes",
    "she is": "shes",
    "they is": "theyre",
    "they has": "theyve",
    "you": "u",
    "your": "ur",
    "you is": "youre",
    "it is": "its",
    "that is": "thats",
    "what is": "whats",
    "who is": "whos",
    "there is": "theres",
    "mine is": "mines",
    "is no": "isnt, arent, wasnt, werent, aint",
    "has no": "hasnt, havent, hadnt",
    "": "just, only, still, already, currently, now, actually, basically, really, exactly, even, also, "
    "simply, ever, right now, at all, any more",
}
SPELLINGS = Lexicon(
    _SPELLINGS,
    nouns={
        "opponent": f"{NOUNS['opponent']}, op, opposing",
        "attacker": NOUNS["attacker"],
        "defender": NOUNS["target"],
    },
    idioms={
        "N year|years old": "kid",
        "for|after? N minutes|mins|hour|hours|dollars|bucks|quid|euros": "",
        "i|we make it N": "i say N",
        "all i|ive|i_have have|got is": "i has",
        "at? the? same time": "",
        "per hit|attack|swing|roll": "",
        "is higher|lower|bigger|smaller|greater|more|less than W=my|his|her|their|the": ", W",
        "average|mean|max|maximum|min|minimum|typical damage|dmg !N": "damage",
        "^ quick|easy|simple|silly|another|last|next|new one :|,|-|.": "",
        "neither W=champion|champ|leader|castle|side|player|one has|have any?": "both W has no",
        "could|would|might have|of": "had",
        "that|which is|was? with": "including",
        "already? factored|counted|added in": "including",
        "with|after the|its|his|her|my|their|all? own? bonus|bonuses|buff|buffs|modifier": "including",
        "W=with|has|got|at|on|, N damage|dmg already|so_far|from_before|from_earlier": "W N damage taken",
        "already has|got|at|on|carrying N damage|dmg": "has N damage taken",
        "[": "(",
        "]": ")",
        "-": ",",
    },
)
"""These come before a game's idioms, which so need only one form of each."""

_ATTACKED = "attacked|hit|struck|targeted|swung|shot|bitten|smacked|killed|slain|beaten|charged"
_THING = "a|an|the|my|his|her|their|opponent|N"
_SUFFERS = "take|takes|taking|eat|eats|tank|tanks|stop|stops|receive|receives|face|faces|facing"
_OWNED = "leader|champion|castle|attack|defence|defense|health|life|speed|power"
_OWNERS = "leader|champion|champ|castle|card|character|guy|unit|attacker|defender"
_GETS = "is|get|gets|got|getting"
_GOES = "go|goes|going|went|come|comes|coming|came|run|runs|running|ran|crashes|slams"
IDIOMS = Lexicon(
    idioms={
        "has|is got": "has",
        "no sure|idea|know|clue|think": "wonder",
        "or no $": "",
        "^ that|it is a hit $": "",
        "minimum of? N damage?": "",
        "on|in|during? my turn": ", do i attack ,",
        "on|in|during? his|her|their|opponent turn": ", do i defend ,",
        "on W=my|our|his|her|their|opponent side|board|field|mat": "W side",
        "for|from|by W=me|him|them $": "W side",
        "we|they|players|sides both|each": "both",
        "both|each of? us|them|side|sides|player|players": "both",
        "each other !$": ",",
        "this turn|round|battle|time|game|fight": "",
        "in one|1 go|hit|shot|turn|swing|blow|attack|roll": "",
        "one|1 shot|shots": "kills",
        "first|1st|each|every? time": "",
        "my|the|our|your|an? opponent": "opponent",
        "the? other one": "opponent",
        "the other": "opponent",
        "the attack W=gets|gains|has S": "attacker W S",
        "the O i is attacking|hitting|fighting W=is|has": "the target W",
        "attacking card|guy|side|one|character": "attacker",
        "defending card|guy|side|one|character": "defender",
        "on it|him|her|them $": "",
        f"{_GETS} getting? {_ATTACKED} at|on? by": WITHSTANDS,
        f"{_GETS}? {_ATTACKED}|kod|koed|defeated by": WITHSTANDS,
        f"W={_OWNED}|damage|hp ( N )": "W N",
        f"{_GETS} getting? {_ATTACKED} at? W=for|with": f"{WITHSTANDS} W",
        f"{_GETS} getting? attacked|hit|targeted": DEFENDS,
        "under attack from|by": WITHSTANDS,
        "take|takes|taking|took a|an? hit|attack|swing|damage? from": WITHSTANDS,
        f"{_SUFFERS} a|an|the hit|attack|swing from|of|by": WITHSTANDS,
        f"{_SUFFERS} a|an|the|his|her|their N power? hit|attack|swing|attacker": f"{WITHSTANDS} N",
        f"tank|tanks|tanking W={_THING}": f"{WITHSTANDS} W",
        "from a|an|the|his|her|their N power? hit|attack|swing with": f"{WITHSTANDS} N , i has",
        "from|after a|an|the|his|her|their N power? hit|attack|swing": f"{WITHSTANDS} N",
        f"stop|stops|stopping|handle|handles W={_THING}": f"{WITHSTANDS} W",
        f"hold|holds|fend|fends off W={_THING}": f"{WITHSTANDS} W",
        "save|saves W=my|his|her|their": ", W",
        f"{_GOES} in with": "attacks with",
        f"get|gets|getting over W={_THING}": "hits at W",
        "take|takes|lose from W=a|an|N": f"{WITHSTANDS} W",
        f"the? W={_OWNED} of X=my|his|her|their|the|opponent Y={_OWNERS} is N": "X Y W N",
        "N incoming": "attacker N",
        "incoming attack? of|is? N": "attacker N",
        "the W=leader|champion|castle opponent": "opponent W",
        "mine|ours for": "me for",
        "theirs|hers for": "them for",
        "meets|meeting": "vs",
        "lethal through|on|to|for": "vs",
        f"{_GOES} for game|lethal on|at|against?": "attacks at",
        f"the W={_OWNED} of the|my? X=opponent|attacker|defender": "X W",
        "survive|survives|withstand|withstands|lose|loses|die|dies|hold|holds to|against|vs|from": WITHSTANDS,
        f"fall|falls|fell|died to W={_THING}": f"{WITHSTANDS} W",
        f"run|runs|ran over W={_THING}": "kills W",
        f"pick|picks|picked off W={_THING}": "kills W",
        f"picking off W={_THING}": "attacking W",
        "survive|survives|withstand a|an hit|attack from": WITHSTANDS,
        f"survive|survives|withstand W={_THING}": f"{WITHSTANDS} W",
        "defend|defends|defending against|vs|from": WITHSTANDS,
        f"{_GOES} in? at|after|for|into": "attacks at",
        f"{_GOES}|get|gets|getting|got|break|breaks through|past W={_THING}|both|speed": "hits at W",
        f"take|takes|taking|took on|out|down W={_THING}": "kills W",
        "finish|finishes|finishing off": "kills",
        f"finish|finishes|finishing W={_THING}": "kills W",
        "knock|knocks down": "kills",
        "ko|kos|koing !$|it": "kills",
        "do|does|deal|deals|dealt to|against|vs": "hits at",
        "up against": "against",
        "make|makes|made|declare|declares|land|lands an? attack|hit": "attacks",
    }
)
"""These come after a game's own."""

ROLLS = {
    "roll|rolls|rolled|rolling|throw|throws|threw N dice": "N dice",
    "roll|rolls|rolled|rolling|throw|throws|threw|nat|natural is|of|:|=? a|an? nat|natural? N": "rolls N",
    "the|my? die|dice|roll is? show|shows|showed|showing|says|reads|is|gives|gave a|an? N": "rolls N",
    "a|an? N on the|my|his|her die|dice": "rolls N",
    "^ die|dice N": "rolls N",
    "D and|,? it is|shows|lands|gives on? a|an? N": "D rolls N",
    "came|comes|come up as|with? a|an? N": "rolls N",
    "a|an N is rolled|thrown": "rolls N",
    "land|lands|landed on a|an? N": "rolls N",
    "got|get|gets a|an? N $": "rolls N",
    "got|get|gets a|an N W=on|with|for|to": "rolls N W",
}
"""Idioms for the games with dice."""
TWO_PLAYERS = {"player|p 1|one !/": "i", "player|p 2|two !/": "opponent"}
"""Idioms for the games that have no more."""
HEALTH = "hp|health|life"
WOUNDS = {
    f"N /|of M {HEALTH} !N": "health N max health M",
    f"N out of M {HEALTH}": "health N max health M",
    f"{HEALTH} :? N /|of M !/": "health N max health M",
    f"N of {HEALTH}": "N health",
    f"N {HEALTH} left? ,|and? W=i|he|she|they has M $": "N health , W has M health",
    "hit|health|life points|point": "health",
    f"down? to|on|at N of|out of? it|his|her is? M {HEALTH}": "health N max health M",
    f"down to N {HEALTH}?": "N health left",
    f"taken|took|lost N damage|dmg|{HEALTH}? last? turn|round|earlier|before? !off|from|/": "wounds N",
    "N damage|dmg taken|counters": "wounds N",
    "N damage|dmg on it|him|her|them $": "wounds N",
}
"""Idioms for the games whose cards have health."""
