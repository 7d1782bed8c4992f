"""How people put a question about a battle."""

from referee.core.text.english import phrases, words
from referee.core.text.lexicon import Lexicon
from referee.core.text.question.doubts import NOT_NOW
from referee.core.text.question.marking import GameWords
from referee.core.text.question.small_words import TWO_PLAYERS
from referee.core.text.reader import names, synonyms
from referee.games.fusion_world.text.figures import COLORS, KEYWORDS, KINDS
from referee.games.fusion_world.text.mentions import STATES
from referee.games.fusion_world.text.sides import COUNTS
from referee.games.fusion_world.text.vocabulary import ORIGINS

_COMBO = "combo|combos|comboes|comboed|comboing"
_WHOSE = "a|an|the|my|his|her|their|it"
_RAISES = "pump|pumps|pumped|boost|boosts|boosted|buff|buffs|buffed|add|adds|added|adding|gain|gains|gained"
_LOWERS = (
    "reduce|reduces|reduced|lower|lowers|lowered|debuff|debuffs|debuffed|weakens|weakened|shrinks|nerfed"
)
_SHEDS = "pitch|pitches|pitched|toss|tosses|tossed|dump|dumps|dumped|throw|throws|threw|drop|drops|dropped"
_GUARDS = "defend|defends|defended|defending|guard|guards|respond|responds|answer|answers"
_PRINTED = 'Type "combos 5k" for a combo, or leave the printed figure out'
ONE_BATTLE = "Ask about one battle at a time"
_SAVES = "save|saves|protect|protects|cover|covers"
_SOURCE = "skill|effect|ability|extra|buff|boost|debuff|bonus|pump"

_IDIOMS = Lexicon(
    idioms={
        f"a|an|one|1|my? super combo {_SAVES} me": "i super combo",
        f"a|an|one|1|my? N {_COMBO} {_SAVES} me": "i combo N",
        f"W=T {_COMBO} to|for T !leader|battle|{_COMBO}": "W combo total T",
        "come|comes|coming|came|go|goes|going in for N": "swings N",
        "is|was a|one|1|my? super combo enough $": "i super combo",
        f"is|was a|one|1|my N {_COMBO} enough $": "i combo N",
        f"{_COMBO} a card with|that has? a? N {_COMBO} power|value": "combo N",
        f"{_COMBO} a card with|that has? a? {_COMBO} power|value of N": "combo N",
        "power X=,|and? N combo Y=power|value": "power X N combo Y",  # These two are left for `doubts`.
        "W=with|has a combo Y=power|value of N": "W a combo Y of N",
        f"that|which|who has|is a? N {_COMBO} power|value": "",
        f"it is {_COMBO} power|value is|of|: N": "",
        f"with|has? a? printed {_COMBO} power|value? of|is|:? N": "",
        f"with|has? a? N printed {_COMBO} power|value?": "",
        f"{_COMBO} N on|onto W=my|his|her|their M X=leader|attacker?": "W M X , combo N",
        f"N {_COMBO}|card|cards card|cards? of|at|worth|for|with M {_COMBO}? power? each|apiece": "N M combo",
        f"N {_COMBO} card|cards? of|at M": "N M combo",
        f"N {_COMBO} card|cards? worth|for|totalling|totaling M": "M combo",
        f"N worth? of|in {_COMBO} power|cards?": "N combo",
        f"{_COMBO} power|card|cards|value of|is|:? N": "combo N",
        f"{_COMBO} power|card|cards|value": "combo",
        f"{_COMBO} W=T up? to|for T $": "combo W total T",
        f"{_COMBO} W=T ( T )": "combo W total T",
        f"W=T {_COMBO} ( T )": "W combo total T",
        ",? so i|he|she|it|that|they is at|on? T $": "total T",
        f"{_COMBO} it|him|her? up? to N": "combo total N",
        f"{_COMBO} back|again|in|another|an|a? extra|additional|total? of|another? N": "combo N",
        f"{_GUARDS} with a? N {_COMBO}": "combo N",
        f"{_SHEDS}|{_COMBO} in|down|out? a|an? N worth? of|in? {_COMBO} card|cards|power? !N": "combo N",
        f"{_COMBO} N on|onto|to W=my|his|her|their": "combo N , W",
        "drop|drops|dropping it by N": "gives it - N",
        "N drops|dropped by? M !combo": "N - M",
        f"{_SHEDS} in|down|out? a|an? W=N|S|super": "combo W",
        "throw|throws|threw|toss|tosses|chuck|chucks in": "combo",
        "combo W=N M": "combo W M",
        "awaken|awakens|awakened|awakening|flips|flipped it|him? to|into N": "total N",
        "for|to|with? a? total|totalling|totaling|making|makes|=|becomes of|is? it? N": "total N",
        "brings|bringing|takes|taking|puts|putting|go|goes|going it|him|me|them? up? to N": "total N",
        "N in? total": "total N",
        f"{_RAISES} it|him|her? up? to N": "total N",
        f"{_RAISES} it|him|her|himself|itself? by|for|with? a|an|another? N !{_COMBO}|life|N": "+ N",
        f"{_LOWERS} by N": "- N",
        "lose|loses|lost N !life|lives|or|$": "- N",
        "lose|loses|lost N power": "- N",
        f"{_LOWERS} W=my|his|her|their|the X=leader|attacker|guy|card by N": "gives W X - N",
        f"{_LOWERS} W=me|him|it by N": "gives W - N",
        **TWO_PLAYERS,
        "^ N on|>|over M $": "N vs M",
        "^ a? tie|tied at|on N $": "N vs N",
        "N power? boost|buff|pump": "+ N",
        "on|in|during the? offense|offence step? !N": "attacker side",
        "on|in|during the? defense|defence step? !N": "defender side",
        ", attacked for N $": "withstands N",
        "W=leader|T ,|.|and? adding|comboing a|another? N": "W , comboing N",
        ", adding a|another? N": ", comboing N",
        "leader T combo|combos !$|power|card|cards|value": "leader , T combo",
        "N power? debuff|penalty|reduction|nerf": "- N",
        "defense|defence|def power? of|is|:|=? N": ", defender N",
        "^ defend N": "defender N",
        "N leader|leaders on|for? both|each sides|side? $": "both N leader",
        "put|puts|putting a|an|one|1? N combo? card? on|onto W=my|his|her|their": "combo N , W",
        "put|puts|putting N M combo|combos? cards? on|onto W=my|his|her|their": "N M combo , W",
        "X=i|he|she|they tap|taps|tapped|rest|rests|rested W=my|his|her|their|a": "X W",
        "ss|ssj 2|3|4": "",
        "super saiyan 2|3|4": "",
        "^ N each $": "both N",
        f"discard|discards|discarded a|an? N {_COMBO} card?": "combo N",
        "W=my|his|her|their|a|the|opponent card of|with|has|is N !life": "W N",
        "an extra|additional N": "+ N",
        "N more|extra !life": "+ N",
        "another N": "N",
        f"S power? {_SOURCE} card? skill|effect?": "S",
        f"from|by|via|off {_WHOSE} leader|leaders|card|cards? {_SOURCE} card? skill|effect?": "",
        f"use|uses|used|play|plays|played|activates|with? a|an W={_SOURCE} card? $": "with a skill",
        f"use|uses|used|play|plays|played|activates|with? a|an {_SOURCE} card? that|which|to|for?": "",
        f"^ W=i|he|she|they|it {_RAISES}|{_LOWERS} it|him|her? $": "W boosts",
        f"{_RAISES}|{_LOWERS}|debuff": "",
        "from|in|out W=my|his|her|their|the hand": "from hand",
        "from my|his|her|their|the? battle|board|field|play area?": "from battle",
        "go|goes|going|went face": "attacks leader",
        "get|gets|break|breaks through|past !$|with|for|to|on|at|or|here|then|unblocked": "hits at",
        "face|lead": "leader",
        "lying|turned? sideways": "rested",
        "exhausted|resting !N": "rested",
        "in? rest|rested mode|position": "rested",
        "in? active mode|position": "active",
        "untapped|upright|unrested !energy": "active",
        "is standing $": "is active",
        "no rested|tapped|resting|rest mode?": "active",
        "no awakened|awoken|flipped": "unawakened",
        "the? very? first|1st turn": "turn 1",
        "last|final life": "1 life",
        "N lifes|lives|life|hp card|cards|point|points? left|remaining?": "N life",
        "N card|cards left? in my|his|her|their? W=hand|deck|drop": "W N",
        "N drop|cost": "cost N",
        ",? the N one": "( N )",
        "twice": "x2",
        f"nothing|no cards? to {_COMBO}|block with?": "",
        "is on|at|down to? W=1|2|3|4|6|7|8 $": "has W life",
        "chump? block|blocks|blocked W=a|an|my|his|her|their|the !blocker": "blocks withstands W",
        "holding|holds N cards|card": "hand N",
        "W=combo|combos|comboes|comboed A as a? super combo": "W super combo A",
        "as|for a? super? combo !N": "combo",
        f"N card|cards|{_COMBO} ,|(? both|each|all M": "N M combo",
        "super combo for|of|worth|at|(? N": "super combo worth N",
        "one|1 super combo": "a super combo",
        "N super combo": "super combo worth N",
        "hit|hits|attack|attacks W=a|the|my|his|her|their N? X=leader? for M $": "hits W N X for M",
        "for|worth a? N combo? power? $": "worth N",
        "no blocked $": "no block",
        "get|gets|got|is chump? blocked by|with": ", defender blocks with",
        "chump? blocked by": ", defender blocks with",
        "chump block|blocks|blocked?": "blocks",
        "redirect|redirects|intercept|intercepts it? to|with": "blocks with",
        "block|blocks|blocked it|that": "blocks",
        "super|sc combo|comboes|comboed|combos with !N|a|an|S": "combo super combo",
        "super|sc comboes|comboed|combos": "super combo",
        "take|takes|lose|loses a|1|one|any? life from|to|against W=a|an|his|their|N": "withstands W",
        "ko|kos W=a|the|his|her|their|my? T $": "kills W T battle card",
        "take|takes|taking a life": "paying life",
        "no combo|combos|block|blocks|blocker|blockers either|each side|way": "",
        f"how much|many more? {_COMBO} power|cards?": "how much",
        "extra damage|life": "damage",
        "anything extra": "anything",
        "nothing $": "",
        "on nothing": "choosing none",
    }
)
_FIGURES = synonyms(
    {
        "power": "power, pow, pwr, bp",
        "cost": "cost, costing",
        "total": "total",
        "worth": "worth",
        "turn": "turn",
    }
)
_VERBS = synonyms(
    {
        "combo": "combo, comboes, comboed, comboing, pitch, pitches",
        "block": "block, blocked, blocking",
        "use": "use, used, using, activate, activated, play, played, playing, cast, give, gave, giving",
        "awaken": "awaken, awakening, flips",
    }
)
_DETAILS = phrases(
    "in play, in hand, on board, on the board, on the field, battle area, in drop, in the drop, a marker",
    "skill 1, skill 2, skill 3, option, choosing none, paying life, itself, pay, pays, paying",
)

GAME_WORDS = GameWords(
    _IDIOMS,
    {
        KEYWORDS: "fact",
        COLORS: "fact",
        names((*STATES, *ORIGINS, *_DETAILS)): "fact",
        synonyms({"pick": "choose, choosing, picking, discard, discarding"}): "fact",
        _VERBS: "verb",
        KINDS: "noun",
        COUNTS: "figure",
        _FIGURES: "figure",
    },
    advice='give its effect, as in "+5000"',
    absent=words("combo blocker use awaken critical double-strike super-combo barrier extra battle"),
    defence=words("life rested"),
    answers=words("block super-combo survive survives safe hold live take lose"),
    has_picks=True,
    doubts=Lexicon(
        idioms={
            "N combo each|apiece $": 'Give each side\'s, as in "attacker combos 5k, defender combos 5k"',
            "combo N each|apiece $": 'Give each side\'s, as in "attacker combos 5k, defender combos 5k"',
            "N and a|an|my? M both? attack|swing|attacking": "A battle has one card on each side",
            "pick|picks|picking|choose|chooses|choosing it|him|her": 'Name it, as in "choosing FS04-06"',
            "attack|attacks|attacked|swing|swings|swung|hit|hits|strikes me|him|her|them? back": ONE_BATTLE,
            "then with": 'For a combo, type "combo". ' + ONE_BATTLE,
            "^ would|will|does a|an? T combo matter|help|work $": 'Say whose, as in "attacker combos 5k"',
            "is N power and M combo": _PRINTED,
            "power ,|and? N combo power|value": _PRINTED,
            "with|has a combo power|value of N": _PRINTED,
            "blocker is rested|tapped|dead|gone|kod": NOT_NOW,
            "kills a|the|his|her|their N? blocker first": NOT_NOW,
        }
    ),
)
