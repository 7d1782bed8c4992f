"""The words that only a turn at the prompt has: players, and what they do besides playing cards."""

from functools import lru_cache

from referee.core.prompt.table_talk import CALLING_IT, OWN
from referee.core.text.lexicon import Lexicon, either
from referee.core.text.reader import Vocabulary
from referee.core.text.words import Data
from referee.games.karacterz.schema.keywords import STATS
from referee.games.karacterz.text.mentions import Mention

_WORDS = {
    "round": "round, new round, next round, new rd, next rd",
    "end": "end, end game, end the game, game over, end of game, end early, end the game early",
    "team": "team, team up, teamwork, gang up, ally, teaming up",
    "together": "together, as a team",
    "pass": "pass, passed, skip, wait, sits out, does nothing",
    "mercy": "mercy, mercy rule, drops out, concedes, gives up, invokes mercy, calls mercy",
    "reveal": "reveal, reveals hidden item, reveals hidden",
    "choose": "choose, picks, names",
    "everyone": "everyone, everybody, all",
    "the rest": "the rest, the others, everyone else, everybody else",
    "both": "both, they both, both of them",
}
_STAT = "magic|agility|physical"
_ENDINGS = either(
    "that's the game, that's game, that's it, the end, we are done, we're done, finish the game, finish",
    "game over, game's over, the game is over",
)
_TURN = {
    "^^ the? round N? is_over|over|ends|done $$": "round",
    "^^ end of? the? round N? $$": "round",
    "^^ start_of|start|begin|on_to round": "round",
    "round N starts|begins $$": "round N",
    f"^^ {_ENDINGS} {_ENDINGS}|,|.* $$": "game over",
    f"^^ {CALLING_IT} $$": "game over",
    f"with|plays|uses a|an? S W={_STAT} !attack": "with W attack S",
    f"!with|a|an|plays|P O S W={_STAT} V=$|at|on": "O ( W attack S ) V",
    "healing potion for? W=N|S": "healing potion ( boost , heal W )",
    "W=plays|uses|drinks A and|to|which|, heal|heals for? N": "W A ( boost , heal N )",
    "discards|pitches a|one card for|to_play|to_make|to_do|and_plays|and_does": "plays",
    f"blocks with a|an? W=full|half V={_STAT} !block": "W V block",
    "W=,|;|and P takes it|the_hit|the_damage": "W P passes",
    "^ P takes a|an|the? !N A from Q": "Q A at P",
    "^ !P|N A from|by P $": "P A",
    "^ P gets|is|was|got !N|at O by Q $": "Q O at P",
    "to? block with": "blocks with",
    "^^ nobody|no_one attacks|plays|does_anything $$": "everyone passes",
    "P !at|on|to|and|then|vs|against|with|'s O at|back_at|into? Q W=with|using": "P attacks Q W",
}
_ADJUSTMENT = {
    "loses|lost N health|life|hp": "damage + N",
    "gains|gets|regains N health|life|hp": "heal N",
    "^^ P heals Q for|by? N $$": "Q heal N because of P",
    "W=draws|discards|loses|gains a card": "W 1 card",
    "loses|lost N card|cards": "hand - N",
    f"loses|lost N W=atk|defend|{_STAT}": "W - N",
    "^^ remove|subtract|take N damage|dmg? off|from P": "P heal N",
    "remove|removes|take_off|takes_off N": "heal N",
}
IDIOMS = {
    "seat": Lexicon(idioms={f"N combat? card|cards left? in {OWN}? W=deck|hand": "W N"}),
    "card": Lexicon(
        idioms={"your|the? next attack this_round? gets|gains|has|deals atk? S": "atk S next attack"}
    ),
    "turn": Lexicon(idioms=_TURN),
    "adjust": Lexicon(idioms=_ADJUSTMENT),
}
_PILES = {"deck": "deck", "discard": "discard", "discard pile": "discard"}
_MOST_POWERS = 9


@lru_cache(maxsize=4)
def prompt_words(players: tuple[str, ...]) -> Vocabulary[Mention]:
    words: Vocabulary[Mention] = Vocabulary()
    for word, phrases in _WORDS.items():
        for phrase in phrases.split(", "):
            words.add(phrase, Mention("word", word))
    for name in players:
        words.add(name, Mention("player", name), shorten=True)
    details: dict[str, Data] = {"in use": {"hidden": False}, "finds nothing": {"draws": []}}
    details |= {f"power {number}": {"power": number} for number in range(1, _MOST_POWERS + 1)}
    details |= {f"from {deck} deck": {"from": deck} for deck in (*STATS, "support")}
    for typed, pile in _PILES.items():
        details[f"from {typed}"] = {"from": pile}
        details |= {f"from {name}'s {typed}": {"from": pile, "owner": name} for name in players}
    for phrase, keys in details.items():
        for each in {phrase, phrase.replace("from ", "from the ")}:
            words.add(each, Mention("detail", choices=keys))
    return words
