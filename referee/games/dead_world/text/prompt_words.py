"""How else people put a line of Dead World at the prompt."""

from referee.core.prompt.table_talk import OWN
from referee.core.text.lexicon import Lexicon

_OF_A_CARD = {
    "he|she|they|his|her|their|who|whose": "",
    "make|makes|do|inflict|inflicts N": "N",
    "does|deals N W=damage|dmg": "N W",
    "that|which W=deals|does|costs": "W",
    "on the field|battlefield|mat|board": "",
    "in the|my? pool": "",
    "in_play|to_start|per_turn|each_turn": "",
}
_TURN = {
    f"end|ends {OWN} turn": "ends turn",
    "goes_first|is_first|plays_first|starts": "",
    "put|puts|bring|brings|lay|lays out|down|in": "plays",
    "taps|spends|pays N light|dark? energy? and|to|,? O": "O",
    "hits|attacks|strikes back": "attacks",
    "^^ A kills !it": "A attacks",
    "finishes_off|finishes|takes_out|goes_after|bites|slashes|stabs|punches|whacks|claws": "attacks",
    "can't|cannot|won't|doesn't|does_not|don't|do_not block|defend|counter": "no block",
    ",|;? and|which|that? kills|eliminates|finishes it|off $$": "",
    ",|; it|he|she dies|is_dead $$": "",
    ",|;|and|so and|so? the? O takes|loses N damage|health|hp? $$": "for N",
    "W=on|to O ,? for|giving|with? (? S V=O )? $$": "( S V ) W O",
    "first|1st !turn|attack O": "O 1",
    "second|2nd !turn|attack O": "O 2",
    "O heals himself|herself|itself for? N": "O heals O for N",
    "^^ A twice|2_times|x2 ,|:? rolls|rolling|rolled? N and|,|then? M": "A rolls N ; A rolls M",
    "W=rolls|rolled a? N to hit|attack": "W N at",
    "W=rolls|rolled a? N to V=block|counter|defend": "V W N",
    "^^ W=roll|rolls|rolled a? N ,|: A $$": "A , W N",
    "fails to V=block|counter|defend": "V fails",
    "with a|an A S damage|dmg $": "with A ( S damage )",
    "passes turn": "passes",
    "has|does|plays nothing|no_play|no_move to_play|to_do? $": "passes",
    "it's|that's a W=hit|miss": "W",
}
_ADJUSTMENT = {
    "starts|begins to? bleed|bleeding": "bleeding",
    "bleeds": "bleeding",
    "^^ kill|remove A $$": "A dies",
    "^^ P? knocks_out|kos A $$": "A knocked out",
    "^^ P? knocks A out $$": "A knocked out",
    "O 's W=dead|bleeding|knocked|awake": "O W",
    "gets|got W=knocked|ko|kod|koed": "W",
    "draws a card": "draw 1",
}
IDIOMS = {
    "seat": Lexicon(idioms=_OF_A_CARD),
    "card": Lexicon(idioms=_OF_A_CARD),
    "turn": Lexicon(idioms=_TURN),
    "adjust": Lexicon(idioms=_ADJUSTMENT),
}
