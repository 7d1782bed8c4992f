"""How people put a question about an attack."""

from referee.core.text.english import words
from referee.core.text.lexicon import Lexicon, either
from referee.core.text.question.marking import GameWords
from referee.core.text.question.small_words import HEALTH, ROLLS, TWO_PLAYERS, WOUNDS
from referee.core.text.reader import synonyms
from referee.core.text.roles import BLOWS
from referee.games.dead_world.text import vocabulary as said

_SPEED = "speed|spd|sp|velocity|agility"
_UNRULED = "def|defence|defense|toughness|protection|resistance|cover|helmet|buff|debuff|boost|bonus"
"""With a number after it, each would pass for the name of an attack."""
_GUARD = 'Name the figure: "armor 1", "speed +1" or "+1 damage"'
_DAMAGE = "damage|dmg|dam"
_STRIKES = "attack|attacks|attacking|hit|hits|hitting|swing|swings|bite|bites|stab|shoot|shoots|strike|punch"
_DEFENDS = "block|blocks|blocking|counter|counters|countering|dodge|parry|defend"
_COUNTERS = "counter|counters|countering|counterattack attack|move? that|which? for|of|does|deals|dealing"
_OTHERS = f"{HEALTH}|{_SPEED}|armor|armour|energy|times|attacks"
_BLOWS = either(*BLOWS)
_FIGHTERS = "attackers|characters|guys"
_ROLL = 'Give the roll, as in "rolls 5"'
_COMMA = "Put a comma before or after the state"
_WHOSE = "a|an|the|my|his|her|their"

_IDIOMS = Lexicon(
    idioms={
        **TWO_PLAYERS,
        f"{_SPEED} N leader attack $": "speed N , attacks leader",
        f"{_SPEED} is? N ,|and? and? W=his|hers|theirs|mine is M $": "speed N , W speed M",
        "cause|causes|causing|inflicts|applies|makes him|it|them? bleed|bleeding": "causes bleeding",
        "bleed|bleeding token|marker|status|counter": "bleeding",
        "bleed": "bleeding",
        "W=i|he|she|who|guy|character bleeds $": "W is bleeding",
        f"ko|kos|knock out? W={_WHOSE}|him|them|it": "kills W",
        "^ ko|knockout|knock_out W=chance|odds $": "W of ko",
        "is? it|that|this? a|an|the ko|knockout|knock_out $": ", is it dead",
        f"W=vs|against|into|at|{_WHOSE}|is ko !it|him|her|them|{_WHOSE}": "W knocked out",
        f"ko|kos|knock|knocks out? {HEALTH} N": "kills health N",
        f"ko|kos|knock|knocks out? N {HEALTH}": "kills health N",
        "cap|caps|capped|maxed out? at|to 5": "",
        f"N M {_DAMAGE} attacks|hits|swings|shots": "N times , M damage ,",
        f"N {_SPEED} M attacks|swings|shots|{_FIGHTERS}": "speed M , N times , attacks",
        f"both of? {_WHOSE}? {_SPEED} M attacks|swings": "speed M , 2 times",
        f"both of? {_WHOSE}? attacks|swings": "2 times",
        f"N {_FIGHTERS} ,? each|both|all? with|at|of? {_SPEED} M each|apiece? !and|,": "speed M , N times",
        "die =|:? N": "rolls N",
        f"roll|rolls|rolled exactly|just? {_WHOSE} own? {_SPEED} (|of|,? N )?": "rolls N , speed N",
        f"W=my|the|a {_SPEED} N defender": "W defender speed N",
        "one|1 hit on": "hits at",
        "is? no? blocked by": "vs block",
        "hit|hits|land|lands on a N": ", rolls N ,",
        f"N base|basic|printed {_DAMAGE}": "N damage",
        f"N {_DAMAGE} S from": "N damage , S damage from",
        "and|plus N from": "+ N damage from",
        "hit|hits with|on a N $": "attacks , rolls N",
        f"W={_SPEED} is|of|:? N S !{_DAMAGE}|{_OTHERS}": "speed N , S speed",
        f"a N on|at|with {_SPEED} M": "rolls N , speed M",
        "bleeding twice": "bleeding",
        f"at|on? a? {_SPEED} rating|stat? is|of|:? N": "speed N",
        f"at N {_SPEED}": "with speed N",
        f"N {_SPEED} !N": "speed N",
        **WOUNDS,
        "is|does|would|will a|an N hit|miss|good|enough|land|work|make|succeed|connect|a": ", rolls N ,",
        "does|would|will N W=hit|miss|land": ", rolls N , does it W",
        f"N W=to|for|on the? X={_DEFENDS} roll?": ", defender X rolls N ,",
        f"rolls|rolled|roll|gets|got a? N to|for|on {_WHOSE}? X={_DEFENDS} roll?": ", defender X rolls N ,",
        "roll|rolls|rolled|gets|got a? N to|for|on the|my? hit|attack roll?": ", attacker rolls N ,",
        f"^ the? W={_DEFENDS}|defence|defense roll|rolls|rolled is|of|:? a? N": "defender W rolls N",
        "attack|hit roll|rolled is|of|:? a? N": ", attacker rolls N",
        f"^ W=block|counter {_SPEED} N": "defender W speed N",
        **ROLLS,
        f"W={_DEFENDS} with|on a N $": "W rolls N",
        "with|on a N $": "rolls N",
        f"{_DAMAGE} is|of|:? N S !{_OTHERS}": "damage N , S damage",
        f"N S {_DAMAGE}": "damage N , S damage",
        f"N {_DAMAGE} counter|counterattack": "counter N",
        f"one|1|single N {_DAMAGE} attack|hit|move|strike": "N damage ,",
        "W=has|with|on|at N left|remaining": "W N health",
        f"take|takes|taking|survive|survives a|an N {_DAMAGE} attack|hit|move?": "withstands N damage",
        f"on|for {_WHOSE} N {_DAMAGE} attack|move|hit|strike|{_BLOWS}": ", N damage",
        f"N {_DAMAGE} {_BLOWS} at {_SPEED} M": "N damage , speed M",
        f"N {_DAMAGE} {_BLOWS} $": "N damage",
        f"N {_DAMAGE} {_BLOWS} W=roll|rolls|rolled|cost|with": "N damage , W",
        f"N {_DAMAGE} attack|move|strike at|with? {_SPEED} M": "N damage , speed M",
        f"N {_DAMAGE} attack|move|strike W=roll|rolls|rolled|cost": "N damage , W",
        f"defend|defends|defending with|at a? W={_SPEED}": "block W",
        f"{_COUNTERS}|with? N {_DAMAGE}": "counter N",
        f"{_COUNTERS} N !{_OTHERS}": "counter N",
        f"hit|hits|strike|strikes me|him? back for N {_DAMAGE}?": "counter N",
        f"N points? of? {_DAMAGE}": "N damage",
        f"N extra|bonus|more {_DAMAGE}": "+ N damage",
        f"add|adds|adding|gives an? extra? N {_DAMAGE}?": "+ N damage",
        f"S W=weapon|sword|axe|club|knife|gun|bat|bonus {_DAMAGE}?": "S damage",
        f"weapon|sword|club|knife|gun|bat that|which? gives|adds|with|is|has? S !{_SPEED}": "S",
        f"bite|blast|punch|smash|stab|strike|swing does|deals? N {_DAMAGE}": "attacks , N damage",
        "N attack|atk|power !N|roll": "N damage",
        f"{_STRIKES} is|does|deals|for|of? N !{_OTHERS}|{_DAMAGE}|/": "attacks , N damage",
        "do|does|deal|deals|dealing|doing|did|dealt|inflicts N W=to|on": "N damage at",
        f"do|does|deal|deals|dealing|doing|did|dealt|inflicts N !{_OTHERS}": "N damage",
        "N attacks|swings|tries|attempts|hits|shots|goes|rolls !N": "N times",
        "twice": "2 times",
        "thrice": "3 times",
        "at least one|1|once of? them?": "chance any",
        "in a row": "",
        "cost|costs|costing N energy": "cost N",
        "has N energy? untapped|available|left energy?": ", pool N",
        "N untapped|available energy": ", pool N",
        "N energy untapped|available|left": ", pool N",
        "has N characters|guys !attack|attacking|with|(": "has N characters",
        f"N {_FIGHTERS} W=attack|attacks|attacking|swing|with|,|(": "attacker N times W",
        "N attacker": "",
        "one|1 N damage attack each": "N damage",
        "N energy in the|my|his|her|their? pool": ", pool N",
        "no untapped? energy": "pool 0",
        "out of energy": "pool 0",
        "tapped out": "pool 0",
        f"{_WHOSE}? blocker": "defender block",
        "defensive? shield icon|symbol? W=block|counter move|ability?": "W",
        "defensive? shield icon|symbol? move|attack|ability?": "shield",
        "W=block|counter move|ability": "W",
        "block|counter fails|failed|misses|missed": "no block",
        "fails|failed to|the|his|her block": "no block",
        "takes it": "no block",
        "no defence|defense|defend|defending|shield": "no block",
        "knock|knocks him|her|it|them out $": "kills it",
        "sideways|turned sideways?": "knocked out",
        "awake|conscious|untapped|active": "",
        "go|goes|going face": "attacks leader",
        "^ a? leader|face attack|hit|swing|strike|shot !at|on|vs|against|into": "attacks leader ,",
        f"skip|ignore|bypass|past|around {_WHOSE} tank": ", they has a tank , i",
        "another|other character|characters|guy|guys": "a character",
        "quick|full game|mode": "",
        "N turn": "turn N",
        "first|1st turn": "turn 1",
        "second|2nd turn": "turn 2",
        "third|3rd turn": "turn 3",
        "fourth|4th turn": "turn 4",
        "on|in the? battlefield|field|board|mat|play": "",
        "nothing|none": "",
    }
)
_FIGURES = synonyms(
    {
        "health": "health, helth, heatlh, hp, life, h",
        "max_health": "max health, max hp",
        "speed": "speed, sped, spd, sp, s",
        "damage": "damage, dmg, dam",
        "roll": "rolls, r",
        **{
            each: each
            for each in words("wounds armor cost energy pool times turn light dark special heals stars")
        },
    }
).add("damage", "damage", slips=True)
_VERBS = synonyms(
    {
        "block": "block, blocking, blocked, parry, dodge, dodging",
        "counter": "counter, countering, counterattack, riposte",
    }
)
_FACTS = synonyms(
    {
        "shield": "shield, sheild, shielded",
        "item": "defensive item, defensive items",
        **{each: each for each in ("tank", "north", "south", "moved", "free", "equip", "after moving")},
    }
)
_NOUNS = synonyms({"leader": "leader, face", "character": "character, guy, dude, creature, unit"})

GAME_WORDS = GameWords(
    _IDIOMS,
    {
        said.EFFECTS: "fact",
        said.STATUSES: "fact",
        _FACTS: "fact",
        _VERBS: "verb",
        _NOUNS: "noun",
        _FIGURES: "figure",
    },
    advice='give its effect, as in "+1 damage" or "speed -1"',
    absent=words("bleeding knocked_out armor tank north south item character moved counter shield"),
    offence=words("damage times"),
    defence=words("health knocked_out block counter armor leader tank north item"),
    answers=words("block counter"),
    results=words("knocked_out bleeding"),
    is_of_characters=True,
    doubts=Lexicon(
        idioms={
            "S to|on the|my|his|her? hit|roll|rolls|die|accuracy": 'Give it as Speed: "speed +1"',
            f"{_UNRULED} of|is|:? N|S $": _GUARD,
            "N damage damage? attack? and|plus|+|with bleeding": 'Type "causes bleeding" or "is bleeding"',
            "N|damage|dmg bleeding|kod|knocked_out target|defender|opponent !$": _COMMA,
            "bleeding ,? so speed is? N": 'Give the Speed that is left, or the printed one and "bleeding"',
            "he|she|it|they defends|defend $": 'Say how: "block" or "counter 2"',
            "used his|her|their|my|the block|counter|shield": 'Type "block" or "no block"',
            "successfully block|blocks|blocked": _ROLL,
            "block succeeded|worked": _ROLL,
            "i|he|she|they|attack missed": _ROLL,
            "rolled|rolls over|under|high|low": _ROLL,
            "so he|she|it|they has? wounds N": "Leave out what the attack deals, which is worked out",
            "wounds N and N damage": 'Give only the health that is left, as in "health 2"',
            "damage to all|each|every": "Ask about one target",
            "any miss|misses|fails": 'Ask for the chance that "both hit"',
        }
    ),
)
