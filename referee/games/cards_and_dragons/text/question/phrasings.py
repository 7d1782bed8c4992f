"""How people put a question about a fight or a duel."""

from typing import Any

from referee.core.text.english import phrases, words
from referee.core.text.lexicon import Lexicon
from referee.core.text.question.doubts import NOT_NOW
from referee.core.text.question.marking import GameWords
from referee.core.text.question.small_words import ROLLS
from referee.core.text.reader import Vocabulary, names, synonyms
from referee.games.cards_and_dragons.text import monsters, vocabulary

_WEAPON = "weapon|sword|longsword|greatsword|axe|dagger|knife|blade|mace|hammer|club|spear|bow|staff|hand"
_WEAPONS = "weapons|swords|axes|daggers|knives|blades|shivs|maces|hammers|dice"
_KILLS = "kill|kills|instakill|instakills|killing|killer|slay|slays|slaying|slayer|destroys"
_AT_ONCE = "instantly|instant|insta|auto|automatically|outright"
_HELD = "spell|armor|armour|item|card|treasure"
_ELEMENT = "E=fire|ice based|type? monster|monsters|things|stuff?"
_CARD = f"W={_HELD}|enchantment|enchant equipped? that|which?"
_ADDS = "add|adds|adding|gives|giving|does|deals|for|worth"
_DUELS = "duel|duels|dueling|duelling|dueled|challenge|challenges|challenging|challenged"
_MAKES = "roll|rolls|rolling|get|getting|deal|dealing|do|doing|hit|hitting|beat|meet|reach"
_DEALS = "did|do|does|deal|deals|dealt|dealing|total|totals|totalled|scored|scores"

_TABLE = {
    f"W={_HELD} equipped? that|which|to? {_AT_ONCE}? {_KILLS} any|all? {_ELEMENT} {_AT_ONCE}?": (
        ", E killer W ,"
    ),
    f"{_AT_ONCE}? E=fire|ice monster? {_AT_ONCE}? {_KILLS} W={_HELD}": ", E killer W ,",
    f"{_AT_ONCE}? {_KILLS} E=fire|ice monsters? W={_HELD}": ", E killer W ,",
    f"{_AT_ONCE}? kills E=fire|ice monsters? $": "E killer",
    "protects|protecting|protection me? from|against E=fire|ice|curses|traps monsters?": ("E protection"),
    f"2|two {_WEAPONS} ,|(|:? that|they|which? is|has? both|each? a? D each|apiece?": "two D",
    "roll|rolls|rolled|rolling|throw|throws|threw a|an|the|my? D and|,? it is|shows a|an? N": "D rolls N",
    "roll|rolls|rolled|rolling|throw|throws|threw the|my D": "the D",
    "roll|rolls|rolled|rolling|throw|throws|threw a|an? D": "D",
    "on|in? turn N": "",
    "roll|rolls|rolled|rolling two|2 D": "two D",
    "^ one of? us|them? has|with|rolls|uses a|an? D": "i has D",
    f"2|two D {_WEAPONS}? ,? each|both? has|with|is|at? a? S each|both|apiece": "two D S",
    f"2|two D {_WEAPONS}? ,? each|both has|with|is|at? a? S": "two D S",
    f"both of? my|his|her? {_WEAPONS} is|do|deal|roll a? D s?": "two D",
    "both my|his|her? D s has|is|with|get a? S": "two D S",
    "is|sits|sitting? in a|my|the|his|her jar": "in a jar",
    "is|sits|sitting in my|the|his|her? backpack|pack|bag": "in backpack",
    "lost|lose|failed to|against my|the|a monster": "monster unbeaten",
    "no kill|beat|defeat my|the monster": "monster unbeaten",
    "N health|hp in? total|altogether|combined|overall": "N health altogether",
    "N total health|hp": "N health altogether",
    "total health|hp is|of? N": "N health altogether",
    "got|get|gets N on": "rolls N on",
    "plus N from|for the|my? happiness": ", happiness + N",
    "S from|for the|my? happiness": ", happiness S",
    "plus N !players|people|D": "+ N",
    "a? pair of D s?": "two D",
    "a? pair of": "two",
    f"W=monster|boss N S X={_HELD}|enchantment": "W N , S X",
    "monster need|needs|requires|takes a|an? N !damage|dmg": "monster N",
    "what %|percent|percentage": "what chance",
    "W=chance|chances|odds|probability of doing|dealing N damage|dmg? $": "W , monster N",
    "W=that|it|this|spell|armor|armour|enchantment helps $": "W",
    "W=wield|wielding|wields|both|each D s": "W D",
    "N D s": "N D",
    "^ a|an? N on a|an|my W=doubled|double|crit|critical": "rolls N , W",
    "does|would|is a|an N a? crit on|with|for a|an|my D": "crit D rolls N",
    "> = N": "vs N",
    "N players|people each|all|both": "N players , each",
    "apiece": "each",
    "W=monster|boss with|of|showing|shows a|an N !D|rolled": "W N",
    f"^ the? W=my|his|her? {_WEAPON} is|: a? D": "W D",
    "challenge|challenges|challenging W=a|an|the? monster": "vs W monster",
    "is the modifier|bonus doubled": "",
    "bo 3": "duel",
    "a? tie|tied|ties with? the? monster?": "",
    "all|everyone|everybody on|with|has|use|using|roll|rolling|got? D s": "each D",
    "N players|people ,? on|with|has|using|rolling? D s": "N players , each D",
    "W=we|they on|has|use|roll|got? D s": "W each D",
    "D s": "two D",
    "D in each|both hand|hands": "two D",
    "W=shiv|broadsword is|does|deals|rolls|:|(? a? D": "W D",
    f"D {_WEAPON}? with|has|and|that has? a? S !damage|dmg|spell|enchant|enchantment|from|armor|flat": "D S",
    f"{_WEAPON} that|which? gives|adds|has|is|with? a? S damage|dmg?": "S modifier",
    f"S damage|dmg? from|on|for? the|my|his|her? {_WEAPON}": "S modifier",
    f"S damage|dmg|bonus? from|for|with|off a|an|the|my|his|her? W={_HELD}|enchantment|enchant": "S W",
    "S damage|dmg W=spell|armor|armour|enchantment|enchant|item|potion": "S W",
    f"{_CARD} {_ADDS} me|him? an? extra? N": "+ N W",
    f"{_CARD} {_ADDS}|is me|him? S": "S W",
    "N extra|bonus|more damage|dmg": "+ N",
    "add|adds|adding|gives N": "+ N",
    "S damage|dmg|bonus": "S",
    "x2|2x damage|dmg": "double",
    "times 2|two": "double",
    "W=crit|critical|double damage|dmg|hit|strike? enchantment|enchant|enchanted|enchantments": "W",
    "enchanted with": "with",
    "crits": "crit",
    "W=crit|critical from|on|at N +|or|and up|more|higher?": "W from N",
    "W=crit|critical from N": "W from N",
    f"the|my|his|her? other|second|first|off|main|left|right {_WEAPON}|one": ",",
    "the other D": "the D",
    "on the? first": "on first",
    "two|2 handed class|player": "two handed ,",
    "me and 1|one|a friend|other": "2 players",
    "me and 2|two friends|others": "3 players",
    "me and 3|three friends|others": "4 players",
    "N of us|them": "N players",
    "party|group|table|game of N players|people?": "N players",
    "we is N $": "N players",
    "N player|people|person|man game|party?": "N players",
    "both of us|them": "both",
    "everyone|everybody|all": "each",
    "same|identical weapon|weapons?": "each",
    "the? last|only one|player|person|guy? left? in|at|of my|the|his? rank !N": "",
    "the? last|only one|player|person|guy? left? in|at|of": "",
    "no one? left|else? to duel": "",
    "imaginary|fake|pretend|phantom|ghost opponent|guy|player|dude|one|enemy|duelist?": "stand-in",
    "best 2|two? of|out of? 3|three": "",
    "2|two out? of 3|three": "",
    f"{_DUELS} with|against|vs? !roll|rolls|rolled|bout|bouts|i|my|N|odds": "duel vs",
    _DUELS: "duel",
    "won|lost the? first|second|1st|2nd|a|one bout|round $ !,_N|:_N|,_rolled": "took a bout",  # For `doubts`.
    "bout|bouts|round N :|,": ", bout",
    "first|second|third|1st|2nd|3rd|next|last bout|round": ", bout",
    "N all $": "N to N",
    "N or more|higher|better|above|over|up": "at least N",
    f"{_MAKES} a|an? N or more|higher|better|above": "monster N",
    "roll|rolls|rolling|get|getting|deal|dealing? at least a|an? N damage|dmg?": "monster N",
    "roll|rolls|rolling|get|getting|deal|dealing? more|higher|greater than a|an? N": "over N",
    f"need|needs|needing|requires to? {_MAKES}? at? least? a|an? N damage|dmg? or? more?": ("monster N"),
    "roll|rolls|rolled a? N in? total|altogether": "total N",
    **ROLLS,
    "on|with a|an nat|natural? N $": "rolls N",
    f"{_DEALS} of|is? a? total? of? N damage|dmg?": "total N",
    "damage|dmg is|of|:|total? N": "total N",
    "N damage|dmg|total total|damage|together?": "total N",
    "my|our|his damage|number|score|total first": "",
    "card says|said|reads a|an? N": "N",
    "N per player": "N",
    "toughness|strength|defence|defense|difficulty": "health",
    "level|lvl N": "N",
    "in my|the|his|her? backpack|pack|bag": "in backpack",
}
_OF_BOUTS = {
    "rolls|rolled? N vs|against M": "N to M",
    "W=D or X=D": "W vs X",
    "we|they? both roll|rolled a|an? N $": "N to N",
}
_FIGURES = synonyms(
    {"roll": "rolls", "total": "total", "over": "over", "rank": "rank, tier", "players": "players"}
)
_FACTS = phrases(
    "killer, protection, modifier, unarmed, bare hands, each, both, on first, on one, dual wield, dual",
    "dual wielding, in backpack, backpack, in a jar, bout, bouts, duel, treasures, spaces, spell slot, x",
    "unbeaten, altogether",
)
_KINDS: dict[Vocabulary[Any], str] = {
    **dict.fromkeys((vocabulary.CLASSES, vocabulary.HANDS, vocabulary.KINDS, vocabulary.STAND_IN), "fact"),
    **dict.fromkeys((vocabulary.ELEMENTS, names(_FACTS)), "fact"),
    monsters.FIGURES: "noun",
    vocabulary.HEALTH: "figure",
    _FIGURES: "figure",
}
_ABSENT = frozenset(
    (*words("spell armor treasure enchantment modifier duel protection"), ("deck", "epic"), ("boss", True))
)
_FACE = 'Give the face, as in "rolled 6"'
_EACH_WEAPON = 'Put it beside each weapon, as in "d8 with critical and d6 with critical"'
_HELPER = 'Give each player\'s weapon, as in "boss 6, I have a d6, Sam has a d8"'
_DOUBTS = Lexicon(
    idioms={
        "monster|boss is|has? N and it? gets|has|gains S": "Give the number to meet",
        "rolls N including": 'Give the natural face, or the damage: "I deal 5"',
        "roll|rolls|rolled a|the|my? max|maximum|min|minimum|highest|lowest|crit|critical !D": _FACE,
        "i crit": _FACE,
        "took a bout": 'Give both its rolls, as in "bout 5 vs 2"',
        "D vs D , rolls N and|,? M": 'For the rolls of one bout, type "5 vs 2"',
        "D and D ,? both|each with|has|crit|critical|double": _EACH_WEAPON,
        "D and D A? with S each": _EACH_WEAPON,
        "helps|helping|helped|assists|assisting|joins|joined|joining me|us? out|in|too? $": _HELPER,
        "help from|of": _HELPER,
        "^ a|an|my? enchanted D !with|crit|critical|double|(|S": "Name the enchantment",
        "drink|drinks|use|uses a|my potion|item $": 'Give its effect, as in "+2 item"',
        "S spell|armor|enchantment|item? against|vs|for|on fire|ice monsters|only": NOT_NOW,
        "chance|chances|odds|probability of a|an? N on": 'Ask for "at least" a number',
        "chance|chances|odds|probability of|to|i|that? i? rolls N": 'Ask for "at least" a number',
        "chance|chances|odds|probability of|to a? crit|critical on|with": 'Ask for "at least" a number',
    }
)


def game_words(has_bouts: bool) -> GameWords:
    """With `has_bouts`, `4 vs 3` is two players' rolls, and not a roll against a monster."""
    bouts = _OF_BOUTS if has_bouts else {}
    return GameWords(
        Lexicon(idioms=bouts | _TABLE), _KINDS, 'give its effect, as in "+2 spell"', _ABSENT, doubts=_DOUBTS
    )
