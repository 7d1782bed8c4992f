"""The words that only a line at the prompt has."""

from referee.core.text.english import AGAINST, ARTICLES, phrases
from referee.core.text.reader import Reader, synonyms
from referee.games.cards_and_dragons.text import vocabulary

VERBS = synonyms(
    {
        "fight": "fights, fought, fighting, draws, drew, attacks, flips, flipped, flips over, turns over, "
        "pulls, pulled, faces, meets, encounters, reveals, runs into, takes on, battles, goes up against, "
        "vs, v, versus, against",
        "duel": "duels, dueled, dueling",
        "challenge": "challenges, challenged, calls out",
        "beat": "kills, killed, beats, beat, defeats, defeated, slays, slew, wins against, won against",
        "fail": "loses to, lost to, loses against, fails against, fails to kill",
        "win": "wins, won, succeeds",
        "lose": "loses, lost, fails, failed, misses, missed",
        "equip": "equips, equipped, wears, wields, puts on",
        "store": "stores, stored, unequips, stashes, takes off, puts away",
        "sell": "sells, sold, discards",
        "buy": "buys, bought, purchases",
        "loot": "loots, looted, gets, got, takes, finds, found, receives, picks up, collects",
        "pass": "passes, skips",
    },
    slips=True,
)
VERB_WORDS = tuple(" ".join(name.words) for name in VERBS.names)
FILLERS = phrases(
    "then, also, is, but, it, with, again, he, she, him, them", ":, (, ), turn, ends turn, done"
)
PENALTIES = phrases("loses, lose, lost, misses, miss, skips, skip, drops")
BOUT_WORDS = phrases("first, second, third, fourth, fifth, next, last, final, deciding, 1st, 2nd, 3rd")

_DICE = r"\d*d\d+(?:[+-]\d+)?"
_OF_A_CARD = {
    rf"\(({_DICE}) each\)|({_DICE}) each\b": r"\1\2",
    r"\b(?:that|which) (?:has|does|deals|gives)\b": "with",
    r"\b(?:his|her|their|my) weapon is\b": "",
    r"\b(?:he|she|they|is|has|who|wields|wielding|using|uses|holding|carries|carrying|wears|wearing)\b": "",
}
IDIOMS = {
    "seat": _OF_A_CARD,
    "card": {
        r"^(?:an? )?(curse|trap)[,:;] (?!penalty)": r"\1, penalty: ",
        r"\b(?:damage|dmg)\b(?<!double damage)": "",
    }
    | _OF_A_CARD,
    "turn": {
        r"\b(?:in |winning |to win |wins )?a duel (?:with|against|vs) ": "duels ",
        r"\b(?:to|for|in) a (?:duel|fight)\b|\bfor (?:the )?rank(?: \d)?\b": "",
        r"\b(?:rolls? )?double (\d)s\b": r"rolls \1 and \1",
        r"\bsnake eyes\b": "1 and 1",
        r"(?<![\w+])(\d+) ?\+ ?(\d+)\b": r"\1 and \2",
        r"\b(NAME) (?:vs|versus|against) (NAME) duel\b|\bduel:? (NAME) (?:vs|versus|"
        r"against) (NAME)": r"\1\3 duels \2\4",
        r"\b(?:needs|needing|has to beat|beat) (?:an? )?(?=\d+\b(?! monster))": "fights monster ",
        r"\bm(\d+)\b": r"monster \1",
        r"\br(\d+)\b": r"rolls \1",
        r"\b(?:upgrades to|(?:gets|has) a new weapon[:,]?) ([^,;]+)": r"stores weapon, buys \1, equips it",
        r"\b(?:switches|changes) to\b": "stores weapon, equips",
        r"\b(equips|buys) (.+) enchantment\b": r"\1 \2",
        r"\b(?:killing|beating|slaying) it\b": "",
        r"\bswaps ([^,;]+?) for ([^,;]+)": r"stores \1, equips \2",
        r"\b(?:uses|drinks|plays) (?:an? |the |her |his )?([a-z ]+?) (?:for|to add|"
        r"and gets) \+?(\d+)(?: damage)?": (r"gets +\2 damage because \1"),
        r"[,;]? (?:and |so |which |that )?(?:is )?(?:not enough|no kill|a kill|a miss|dead|a tie|tie|"
        r"tied|nothing happens)$": "",
        r"(\bduel.*?|\bwins.*?)[,;]? (?:and |so )?(?:(?:ranks|goes|moves) up(?: a rank)?)$": r"\1",
        r"^(NAME) (?:ranks|levels|goes|moves) up(?: a rank| one rank)? ?$": r"\1 gains a rank",
    },
    "adjust": {
        r"\b(?:uses|drinks|plays) (?:an? |the |her |his )?([a-z ]+?) (?:for|to add|"
        r"and gets) \+?(\d+)(?: damage)?": (r"+\2 damage because \1"),
        r"\b(?:gets|gains|deals|does) \+?(\d+) damage": r"+\1 damage",
        r"\b(?:ranks|levels|goes|moves) up(?: a rank| one rank)?$": "gains a rank",
        r"\b(?:goes|moves|drops) down (?:a|one) rank": "loses a rank",
        r"\b(?:is|is at|goes (?:up |down |back )?to|drops to|reaches) rank": "rank",
    },
}


def sees_penalty(reader: Reader) -> bool:
    """`loses her weapon` and `misses a turn` are what a card has done, and no result of a roll."""
    start = reader.at
    verb = reader.skip(*PENALTIES)
    reader.skip(*ARTICLES)
    is_result = reader.done or reader.sees(*AGAINST, "to", "duel", "fight", "bout", "it", "and", "by", "with")
    is_result = (
        is_result or vocabulary.next_is(reader, "mark") or bool((token := reader.peek(1)) and token.signed)
    )
    reader.at = start
    return bool(verb) and not is_result
