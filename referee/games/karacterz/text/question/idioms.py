"""Roundabout ways to give a figure, each with the plain words for it."""

from referee.core.text.lexicon import Lexicon
from referee.games.karacterz.schema.keywords import STATS

_STAT = "W=magic|magical|agility|physical|phys"
_AT = "V=vs|against|into|through"
_LAST = "O X=O? Y=O? ?|.? $$"
"""Only a target's few words, as any bonus would be in the damage already."""
_WHOLE = "X=" + "|".join(map(str, range(7, 31)))
"""No card has so high a plus."""
_ARMOR = "armor|armour"
_WHOSE = "my|his|her|their|the"

IDIOMS = Lexicon(
    idioms={
        f"V={_WHOSE} {_ARMOR} is? worth|blocks|stops|absorbs|gives N damage? $": "V defend is N",
        "reduces|reduce all? incoming? damage by N $": "has defend N",
        f"V=has|have|got N against|vs {_STAT} $": "V N W defend",
        f"V=has|have|got|vs|against N {_STAT} {_ARMOR}|protection $": "V N W defend",
        "against|vs|to everything $": "",
        "against|vs|to all types $": "",
        f"no {_ARMOR} except|but|besides for?": "just",
        "and? a|an|the opposing V=defend|defense|defence": "against V",
        "already taken N damage? $": "damage N",
        "already took N damage? $": "has damage N",
        "took N damage already|earlier|before|so_far $": "has damage N",
        "already on|at N $": "damage N",
        f"N damage? in|on {_WHOSE} damage? pile": "damage N",
        "the? score is N to M $": "",
        "S on|to|for V=half|full attacks": "V S",
        f"V=magic|agility|physical|total after|including all? {_WHOSE}? bonuses $": "V in total",
        f"core :|is {_STAT} $": "W core",
        f"core ( {_STAT} )": "W core",
        f"N stat|stats card|cards? in|of {_STAT} !N": "N W stat",
        f"N stat|stats cards? , all {_STAT} $": "N W stat",
        f"N stat|stats cards? ( all? {_STAT} )": "N W stat",
        f"N {_STAT} from {_WHOSE}? stat|stats card|cards? $": "N extra W",
        f"S {_STAT} from {_WHOSE}? stat|stats card|cards? $": "S W",
        f"{_STAT} stats : N $": "N W stat",
        f"^ attack S {_STAT} V=$|with|at|on|into": "W attack S V",
        f"S V=atk|attack|defend|def from a|{_WHOSE}? boost|buff|bonus|effect $": "S V",
        "how much damage|dmg V=is|was": "how much V",
        "dont|doesnt|didnt|wont|does_not|did_not do|play anything": "does nothing",
        f"V=with|play|plays a|an {_STAT} S card": "V a W attack S",
        "attack card? that|which adds N $": "attack + N",
        "full X=boost|boosts|boosted for V=defend|defense|defence +2": "full X for V",
        "full X=boost|boosts|boosted for V=atk|attack +3": "full X for V",
        "can|will|do i finish V=him|her|them off? with": "i hit V with",
        f"this is {_WHOSE} V=second|2nd|third|3rd W=action|attack": "as my V W",
        "we both attack|attacked|attacking $": "my opponent is attacking too",
        "defensive full boost": "full defend boost",
        "offensive full boost": "full atk boost",
        f"+3 atk|attack? from a|{_WHOSE}? full atk|attack? boost": "full atk boost active",
        "V=full|half platemail": "V plate",
        f"^^ a|an? N {_STAT} damage|dmg attack|hit? {_AT} {_LAST}": "W attack +0 with N W in total V O X Y",
        f"^^ a|an? N damage|dmg {_STAT} attack|hit {_AT} {_LAST}": "W attack +0 with N W in total V O X Y",
        f"^^ a|an? {_STAT} attack of? {_WHOLE} {_AT}": "W attack +0 with X W in total V",
        f"^^ a|an? {_STAT} attack of? {_WHOLE} with|,? enhance O N": (
            "W attack +0 , enhance O N with X W in total"
        ),
        **{
            f"V=half|full attack {stat} N {stat} !N|S|:|defend|def|defense|defence|stat|stats|staff|core": (
                f"V {stat} attack with N {stat}"
            )
            for stat in STATS
        },
        "V=betray|betrays|betrayed|betraying my|his|her|their teammate|ally|partner": "V the target",
        "^^ take|taking V=a|an A while W=wearing|in": "i take V A . i am W",
        "1 / 2 plate": "half plate",
        "sword and|& board (": "(",
        f"V={_WHOSE} N year|yr old $": "V kid",
        f"V={_WHOSE} N year|yr old W=has|is|plays|played|hits|hit|casts|uses": "V kid W",
        "^ one V=has|plays|is|wears": "someone V",
    }
)
