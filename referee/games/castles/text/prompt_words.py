"""How else people put a line of Castles at the prompt."""

from referee.core.prompt.table_talk import OWN
from referee.core.text.lexicon import Lexicon

_OF_A_CARD = {
    "to|on a|one|any|the? target|enemy|chosen unit|card": "to target",
    "it|that|which has|is": "with",
    "has": "with",
    "makes|generates|produces|gives N magic|mana a_turn|per_turn|each_turn?": "N magic",
    "mana": "magic",
}
_TURN = {
    "they|we|both|everyone|champions|the_champions|both_champions|P_and_P both? fight|attack|battle|clash": (
        "fight"
    ),
    "resolve|do|run|go_to|on_to|time_for|start the? combat|battle|fight": "fight",
    "combat phase|round|time": "fight",
    "fight each other": "fight",
    "^^ nobody|no_one plays|invokes anything?": "both pass",
    "^^ heads|tails ,|:": "",
    "P is attacking|up_first $": "P goes first",
    f"end|ends {OWN} turn": "passes",
    "is out of magic|mana|cards": "passes",
    "W=champion|support spot|slot|position": "W",
    f"makes A {OWN} champion": "A to champion",
    "^^ A is P 's new? champion": "P A to champion",
    f"becomes {OWN}? champion": "steps up",
    f"swaps {OWN}? A for|with|and B $": "moves A to support , moves B to champion",
    f"put|puts a|an? A on {OWN}? B $": "equips B with A",
    "put|puts|bring|brings|send|sends|lay|lays|throw|throws out|down|in": "plays",
    "adds W=a|an": "plays W",
    "deploys|drops|fields|calls": "plays",
    f"gives {OWN}? O S": "S",
    f"gives|hands {OWN}? A a|an": "equips A with",
    f"send|sends {OWN}|a|an? A to the? sepulchre|sepulcher|graveyard": "dismisses A",
    "P 's new? champion is": "P champion",
    "another|this_turn": "",
    "W=on|at A ,? for|dealing|doing N damage? ,? cost|costs|costing M": "N damage cost M W A",
    "W=on|at A ,? for|dealing|doing N damage?": "N damage W A",
    "for S": "with S",
    "that|which gives|adds|has|does": "with",
    "giving": "with",
    "has|plays|invokes nothing|no_card|no_cards to_play?": "passes",
    "mana": "magic",
}
_ADJUSTMENT = {
    "^^ P concedes $$": "P 's castle is at 0 because of a concession",
    "^^ P destroys|kills Q 's A": "Q destroy A",
    f"^^ P destroys|kills {OWN}? A": "destroy A",
    "repairs": "heals",
    "heals N health|hp": "heal N",
    f"heals {OWN}|a|an? !N|for|by O for|by? N": "O heal N",
    "mana": "magic",
}
IDIOMS = {
    "seat": Lexicon(idioms={"^^ a|an|the? !castle|N A castle": "castle"} | _OF_A_CARD),
    "card": Lexicon(idioms=_OF_A_CARD),
    "turn": Lexicon(idioms=_TURN),
    "adjust": Lexicon(idioms=_ADJUSTMENT),
}
