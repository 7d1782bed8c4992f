"""How people put a question about a combat."""

from referee.core.text.english import phrases, words
from referee.core.text.lexicon import Lexicon
from referee.core.text.question.doubts import NOT_NOW
from referee.core.text.question.marking import GameWords
from referee.core.text.question.small_words import TWO_PLAYERS, WOUNDS
from referee.core.text.reader import names, synonyms
from referee.games.castles.text.figures import FIGURES

_ATTACK = "attack|atk|att|power|strength"
_DEFENCE = "defence|defense|def|armor|armour|toughness"
_STAT = f"{_ATTACK}|{_DEFENCE}|health|hp|life"
_CHAMPION = "champion|champ|champions|champs"
_SWINGS = "attack|attacks|attacking|attacked|swing|swings|swinging|swung|hit|hits|hitting|strikes"
_WHOSE = "my|his|her|their|the|opponent"
_REMOVED = "moved|pulled|retreated|withdrew|took|dismissed|lost|sacrificed"
_I_KILLED = f"i killed|slew|destroyed W=his|her|their {_CHAMPION} last? turn?"
_GONE = "died|fell|left|killed|destroyed|dismissed|retreated|withdrew"
_SPILLS = "overflows|spill|spills|spilled|spillover|carry_over|carries_over|carries_through"
_GUARDS = "guards|guarding|protects|protecting|defends|shields|shielding|in_front_of|stands_in_front_of"
_NO_CARD = f"{_STAT}|{_SWINGS}|i|me|he|him|she|they|them|we|you|who|which|is|go|goes|going|went|strike|N"
_GONE_ALREADY = 'For a champion that is gone, type "no champion"'
_AWAY = "out|away|back|off|aside"

_IDIOMS = Lexicon(
    idioms={
        **TWO_PLAYERS,
        f"{_ATTACK} / {_DEFENCE} / health|hp|life": "",
        f"two|2 {_CHAMPION} ,|:": "",
        f"two|2 {_CHAMPION} both|each": "both",
        "N / M / K mirror match?": "both N / M / K",
        f"W={_SWINGS} V={_WHOSE} X=O after {_WHOSE} !{_NO_CARD} O $": "W V O then X",
        f"W={_SWINGS} V={_WHOSE} X=O before {_WHOSE} !{_NO_CARD} O $": "W V X then O",
        "trade|trades|trading with": "vs",
        f"how much damage|dmg? go|goes|get|gets through? to W={_WHOSE}": "how much excess , hit W",
        "hurt|hurts|dent|dents|scratch|scratches W=a|an|his|her|their|my|the|N": "hits W",
        f"get|gets|gains N more|extra !{_STAT}": "+ N",
        "N / M / K or|x !a|an": "N / M / K vs",
        "N / M / K has W=a|an S": "N / M / K with W S",
        "N / M / K": "N / M / K",
        "a N ,? d M ,? h|hp K": "N / M / K",
        "^^ a N vs d M": "attack N vs defence M",
        "h N !/": "health N",
        f"blocks N !/|{_STAT}|damage|dmg": "has defence N",
        "castle N / M health|hp|life": "castle N / M health",
        **WOUNDS,
        "N / M": "N / M",
        f"W={_STAT} and|& X={_STAT} is? both|each is|of|at? N": "W N , X N",
        f"W={_STAT} and|& X={_STAT} is|of? N both|each|apiece": "W N , X N",
        f"N for|in|on? both|each_of W={_STAT} and|& X={_STAT} !N": "W N , X N",
        f"W={_STAT} N S !{_STAT}|/": "W N , S W",
        f"W={_STAT} N": "W N",
        f"N S W={_STAT}": "W N , S W",
        f"N S T=S W={_STAT}": "W N , S W , T W",
        f"( N S T=S ) W={_STAT}": "W N , S W , T W",
        f"( N S ) W={_STAT}": "W N , S W",
        f"N plus M W={_STAT}": "W N , + M W",
        f"no {_CHAMPION}": "no champion",
        f"after the? {_DEFENCE}": "net",
        "in|during? the? middle|mid of? combat": "during combat",
        "plus N !/": "+ N",
        "on|in? turn N !/": "",
        "counterattack|counterattacks|retaliate|retaliates $": "",
        f"damage of|from N W={_ATTACK}": "N W",
        "excess|overflow|overkill damage? to|into|at the? castle $": "excess , hit castle",
        "both hit|attack|strike|swing each other": "",
        f"both hit|attack|strike|swing !{_WHOSE}|a|an|N|for|with|at|into": "",
        f"N base|basic|printed W={_STAT}": "N W",
        f"that|which? add|adds|adding N !{_STAT}|/": "+ N",
        f"overkill|overkills W={_WHOSE}": "hits W excess",
        "give|gives|giving|gave me|us S": ", i has S",
        "i give|gave him|her|them S": ", opponent has S",
        f"N W={_ATTACK} through": "N W vs",
        f"N of? W={_STAT} point|points?": "N W",
        f"N extra|more|bonus|additional W={_STAT}": "+ N W",
        f"an? extra|additional N W={_STAT}": "+ N W",
        f"add|adds|adding|gives|giving|grants|gains|gain it|him|her|me? another? N W={_STAT}": "+ N W",
        "boosted|buffed|raised|increased|boosts|raises|increases by N": "+ N",
        f"boosts|raises|increases {_WHOSE}|it? is? W={_STAT} by N": "+ N W",
        f"lowers|reduces|lowered|reduced W={_STAT} by N": "- N W",
        f"{_SWINGS} with|for N !/|{_STAT}|damage|dmg": "attacks , attack N",
        f"swing|swings|swinging|swung N !/|{_STAT}|damage|dmg": "attacks attack N",
        "W=i|he|she|they|we attack N /": "W attacks N /",
        f"no W={_ATTACK}|{_DEFENCE}": "W 0",
        f"no opponent {_CHAMPION}": "they has no champion",
        f"{_CHAMPION} zone|spot|slot is empty": "no champion",
        f"empty {_CHAMPION} zone|spot|slot": "no champion",
        f"{_CHAMPION} is? dead|gone|slain !by": "no champion",
        f"{_CHAMPION} has|is|got? {_GONE} last? turn? $": "no champion",
        f"{_CHAMPION} has? stepped|moved|retreated {_AWAY}? to|into a|the unit|support zone": "no champion",
        f"{_CHAMPION} has? stepped|moved {_AWAY} $": "no champion",
        f"{_REMOVED} {_WHOSE} {_CHAMPION} {_AWAY} $": "has no champion",
        f"retreated|withdrew|dismissed|lost|sacrificed {_WHOSE} {_CHAMPION} $": "has no champion",
        f"{_I_KILLED} ,|and|so N": "W no champion , i has N",
        f"after killing W=his|her|their {_CHAMPION}": "W no champion ,",
        f"{_I_KILLED} $": "W no champion",
        f"no play|played|summon|summoned|invoke|invoked a|any {_CHAMPION}": "has no champion",
        f"sent {_WHOSE} {_CHAMPION} to the sepulchre|graveyard": "has no champion",
        f"{_CHAMPION} is in the sepulchre|graveyard": "no champion",
        "castle fall|falls $": "castle",
        f"nothing|no in {_WHOSE} {_CHAMPION} zone|spot|slot": "no champion",
        f"{_CHAMPION} is? alive|standing|stands|there|up $": "has a champion",
        f"{_CHAMPION} is? in|on the? play|field|board|way $": "has a champion",
        f"^ straight|directly? at|into W={_WHOSE} X=castle|champion Y=with|for": "attacking W X Y",
        f"{_GUARDS} W=a|{_WHOSE} N / M castle": ", W castle N / M",
        f"{_GUARDS} W=a|{_WHOSE}? castle": ", W castle",
        "castle is? protected|guarded|defended by": "castle ,",
        f"block|blocks W={_WHOSE}|a|an N /": "withstands W N /",
        "castle is|s? on|at N !/|" + _STAT: "castle health N",
        f"it is on|at N !/|{_STAT}": "it has health N",
        f"no is? guarding|defending|protecting W={_WHOSE}": "W",
        "castles on|at N !/|" + _STAT: "castle health N",
        "empty field|board": "no champion",
        "field|board is empty": "no champion",
        "no guarding|defending|protecting it?": "no champion",
        "undefended|unblocked|unopposed|unguarded|unprotected|defenceless|defenseless": "",
        f"pulled|moved|retreated {_WHOSE} {_CHAMPION} back? to|into a|the unit|support zone": (
            "has no champion"
        ),
        "in|on|from a|the|my|his|her|their? unit|support|back zone|row|zones": "support",
        f"in|into|to the? {_CHAMPION} zone": "champion",
        f"ignore|skip|bypass|past|around W={_WHOSE} {_CHAMPION}": ", W has a champion , i directly",
        "straight|direct": "directly",
        f"both of? W={_WHOSE} supports|units": "W 2 supports",
        f"both of? W={_WHOSE}? N / M supports|units": "W 2 N / M supports",
        "both supports !N|has|is": "2 supports",
        f"before {_WHOSE}? castle": "then castle",
        f"^ {_WHOSE}? castle last $": "hit supports then castle",
        f"^ {_WHOSE}? !{_NO_CARD} O first $": "hit O",
        f"each {_CHAMPION}": "both champion",
        "each castle": "both castle",
        "mirror match?": "both",
        "the? excess|leftover|overflow|overkill damage|dmg? !N|health|hp": "excess",
        "the? extra|remaining|spare|rest damage|dmg? !N|health|hp": "",
        f"{_SPILLS}|carries over|on|through? to|at|into|onto W={_WHOSE}|castle": "excess , hit W",
        f"go|goes|going over|on|through? to|at|into|onto W={_WHOSE}|castle": ", hit W",
        "^ damage|dmg to|on|at the? castle $": "hit castle",
        f"reach|reaches W={_WHOSE}": "hits W",
        f"{_SPILLS} over?": "excess",
        "another|identical": "a",
        "strike|strikes|hit|hits|swing|swings|attack|attacks|fight|fights me|him|it? back": "",
        "first strike|striker|blood": "first strike",
        "go|goes|going|went|attack|attacks first": "goes first",
    }
)
_NOUNS = synonyms(
    {
        "castle": "castle",
        "champion": "champion, champ, hero",
        "support": "support, support unit, supporter",
        "unit": "unit, creature, guy, dude, character",
        "equipment": "equipment, gear",
        "mystic": "mystic, spell",
    },
    slips=True,
)
_VERBS = synonyms(
    {
        "use": "invoke, invoked, play, played, summon, summoned, cast, equip",
        "move": "move, retreat, retreated, steps back, advance, promote, steps up, dismiss",
    }
)
_FACTS = phrases(
    "directly, goes first, first strike, during combat, net, in hand, behind, supported by, backed by, stop",
    "passes, rare, unique, faction, health left",
)

GAME_WORDS = GameWords(
    _IDIOMS,
    {
        _NOUNS: "noun",
        _VERBS: "verb",
        names(_FACTS): "fact",
        names(["excess"]): "marker",
        FIGURES: "figure",
        synonyms({"pile": "hand, deck"}): "figure",
    },
    advice='give its effect, as in "+3 attack"',
    absent=words("support unit equipment mystic use move"),
    offence=words("attack /"),
    defence=words("defence health castle"),
    has_picks=True,
    doubts=Lexicon(
        idioms={
            f"S {_STAT} sword|axe|shield|weapon|equipment|card? is? in my|his|her|their? hand": NOT_NOW,
            f"{_REMOVED} {_WHOSE} N / M / K {_CHAMPION}? {_AWAY}": 'Type "has no champion", or "support 1/4"',
            "N / M / K champion? is dead|gone|slain $": _GONE_ALREADY,
            f"^ i killed|slew|destroyed {_WHOSE} N / M / K champion? $": _GONE_ALREADY,
            "^^ he|his|she|her|they|their|opponent R , N / M / K vs": (
                'Say whose each champion is, as in "my 12/2/6 vs his 5/2/4"'
            ),
            f"^ would|will|is|does a|an? S {_STAT}": 'Put it beside its card, as in "6/2/6 with +3 attack"',
            f"{_STAT} / {_STAT} / {_STAT}": "Three numbers are attack/defence/health",
            "give|gives|giving|gave him|her|them S": 'Put it beside its card, as in "4/2/9 with -2 defence"',
        }
    ),
)
