"""The words that only a line at the prompt has."""

from referee.core.prompt.table_talk import OWN
from referee.core.text.english import AGAINST, ARTICLES, phrases
from referee.core.text.lexicon import Lexicon
from referee.core.text.reader import Reader, names, synonyms
from referee.games.cards_and_dragons.engine.position import Table
from referee.games.cards_and_dragons.text import vocabulary

VERBS = synonyms(
    {
        "fight": "fights, fought, fighting, draws, drew, attacks, flips, flipped, flips over, turns over, "
        "pulls, pulled, faces, meets, encounters, reveals, runs into, takes on, battles, goes up against, "
        "vs, v, versus, against, hits, steps on, triggers, springs, falls into, walks into",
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
FILLERS = phrases("then, also, is, but, it, with, again, him, them", ":, (, ), turn, ends turn, done")
PENALTIES = phrases("loses, lose, lost, misses, miss, skips, skip, drops")
_COUNTED = phrases("spell, enchantment, modifier, mod, is, makes, equals, total")
BOUT_WORDS = phrases("first, second, third, fourth, fifth, next, last, final, deciding, 1st, 2nd, 3rd")

RISES = "ranks|levels|goes|moves up a_rank|one_rank?"

_OF_A_CARD = {
    "( D each )": "D",
    "D each": "D",
    "that|which has|does|deals|gives": "with",
    "his|her|their|my weapon is": "",
    "he|she|they|is|has|who|wields|wielding|using|uses|holding|carries|carrying|wears|wearing": "",
}
_CARD = {
    "^^ a|an? W=curse|trap ,|:|; !penalty": "W , penalty :",
    "double damage": "double damage",
    "damage|dmg": "",
}
_A = f"{OWN}|a|an"
_CHANGED = "because|damage|dmg|rank|ranks|level|epic|duel|fight|monster|bout|spell|armor|enchantment|treasure"
_TURN = {
    "in|winning|to_win|wins? a duel with|against|vs": "duels",
    "to|for|in a duel|fight": "",
    "for the? rank|win|game N?": "",
    "roll|rolls? double N s": "rolls N and N",
    "snake eyes": "1 and 1",
    "P vs|versus|against Q duel": "P duels Q",
    "duel :? P vs|versus|against Q": "P duels Q",
    "needs|needing|has_to_beat|beat a|an? N !monster": "fights monster N",
    "^^ !P A attacks|ambushes P": "P fights A",
    "m N": "monster N",
    "r N": "rolls N",
    "upgrades to A $": "stores weapon , buys A , equips it",
    "gets|has a new weapon :|,? A $": "stores weapon , buys A , equips it",
    "switches|changes to": "stores weapon , equips",
    "W=equips|buys R enchantment": "W R",
    "killing|beating|slaying it": "",
    "^^ the? loot|prize|reward is|was|:": "loots",
    "fails to beat|kill": "loses to",
    f"misses|missed {_A} N": "loses to N",
    f"trades {OWN}? A for B $": "sells A , buys B , equips it",
    "swaps A for": "stores A , equips",
    "^^ tie|tied|draw ,|:|.": "",
    "both|they_both got|get|roll|rolled a|an? N": "N vs N",
    "puts|adds|attaches A W=on|onto|to": "equips A W",
    "enchants A with B $": "equips B on A",
    "and|so|which|that? is? not_enough|no_kill|a_kill|a_miss|dead|a_tie|tie|tied|nothing_happens $$": "",
    f"W=duel|duels|wins R? and|so? {RISES} $$": "W R",
    f"^^ P {RISES} $$": "P gains a rank",
}
USES = "uses|use|used|drinks|drank|plays|played|pops|throws|quaffs|chugs|spends"
_ADJUSTMENT = {
    f"^^ P :? {USES} R on|for|at|against|to_help Q 's_roll? X=R?": "Q uses R X",
    "^^ P gives|helps Q with|for? a? S damage|dmg? $$": "Q damage S because P",
    "W=takes|discards a|an? S? potion": "uses S potion",
    "P potion": "P uses potion",
    f"{USES} {_A}? A for|to_add|and_gets|and_adds W=N|S damage|dmg?": "damage W because A",
    f"{USES} {_A}? A ,|(? S damage|dmg? )?": "damage S because A",
    f"{USES} {_A}? S damage|dmg? A $$": "damage S because A",
    "gets|adds S damage|dmg? ,? because": "damage S because",
    f"adds W=N|S damage|dmg? from|with {_A}? A $$": "damage W because A",
    f"W=:|P gets|adds? S damage|dmg? from|with|for? {_A}? !{_CHANGED} A $$": "W damage S because A",
    "gets|gains|deals|does W=N|S damage": "damage W",
    f"{RISES} $$": "gains a rank",
    "rank up $$": "gains a rank",
    "P 's A breaks|is_destroyed|is_stolen": "P loses A",
    "goes|moves|drops down a|one rank": "loses a rank",
    "is|is_at|goes_to|goes_up_to|goes_down_to|goes_back_to|drops_to|reaches rank": "rank",
}
IDIOMS = {
    "seat": Lexicon(idioms=_OF_A_CARD),
    "card": Lexicon(idioms=_CARD | _OF_A_CARD),
    "turn": Lexicon(idioms=_TURN),
    "adjust": Lexicon(idioms=_ADJUSTMENT),
}


def sees_bonus(reader: Reader, table: Table, player: str) -> bool:
    """`+2 from a potion`, after a roll. What the player holds has been counted, and is no further bonus."""
    start, seated = reader.at, table.position.players.get(player)
    held = names((each.name for each in (seated.kit.every_card() if seated else ())), shorten=True)
    is_used = reader.skip("uses", "drinks", "plays")
    is_bonus = bool(is_used or (vocabulary.amount(reader) and vocabulary.next_is(reader, "word")))
    while is_bonus and not reader.done:
        is_bonus = not (reader.matches(held, vocabulary.WEAPON_NOUNS) or reader.sees(*_COUNTED))
        reader.at += 1
    reader.at = start
    return is_bonus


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
