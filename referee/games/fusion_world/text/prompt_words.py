"""How else people put a line of Fusion World at the prompt."""

_OF_A_CARD = {
    r"\b(?:an?|the|his|her|their|is|has|who|s?he)\b": "",
    r"\bstriker\b": "strike",
    r"\bstarter(?: deck)?\b": "",
}
IDIOMS = {
    "seat": _OF_A_CARD,
    "card": _OF_A_CARD,
    "turn": {
        r"\b(?:goes|is|plays) first\b(?! *$)(?: and)?": "",
        r"\b(?:goes|is|plays) first$|\bstarts$": "turn",
        r"\bstriker\b": "strike",
        r"\b(?:no|without|without any) (?:combos?|blocks?|blockers?)(?: (?:from|by|on) (?:anyone|"
        r"anybody|either(?: side| player)?|both))?": (", no combo"),
        r"\b(?:nobody|no one|neither(?: player)?) (?:combos|blocks)|\bno (?:response|answer|defen[cs]e|"
        r"counter)": "no combo",
        r"\b(?:won't|can't|cannot|don't|declines to) (?:combo|block|defend)|\bdoes(?:n't|"
        r" not) (?:defend|respond)": "no combo",
        r"\b(?:s?he|they) (?=takes? |no combo|doesn't|does not|lets)": "",
        r"\b(?:takes?|eats?) (?:the damage|the attack|it to the face)": "takes it",
        r"(\b(?:attacks|swings|hits)\b.*)\b(?:takes|loses) (?:1|2|one|two|a)(?: damage|"
        r" life)?$": r"\1 takes it",
        r"\b(?:sends|throws|swings) (?!at |into |with )([^,;]+?) (?:at|into) ([^,;]+?)(?=$|"
        r"[,;]| and )": r"attacks \2 with \1",
        r"\b(?:finishes|ends it|goes in|follows up) with\b": "attacks with",
        r"\b(?:goes (?:for|after|at)|swings back(?: at)?|hits back|attacks back)\b": "attacks",
        r"\bdraws and\b": "",
        r"^(NAME)(?:'s)?,? turn \d+[:,]": r"\1",
        r"\bswings (?=\d+k|\d+000)": "attacks with ",
        r"\b(attacks|swings|hits)((?: (?!with)[\w']+){0,3}) for (?=\d+k|\d+000)": r"\1\2 with ",
        r"^(NAME):? (?:an? )?(\d+k?(?: [a-z]+){0,3}) (?:at|into|->|>) ": r"\1 attacks with \2 at ",
        r"\bblocks(?= *(?:[,;.]|$|and\b))": "blocks with blocker",
        r"\b(plays (?:an? )?([^,;]+?))(?:,? and|,| then|, then) (?:attacks|swings)([^,;]*?) with (?:it|"
        r"him|her)\b": (r"\1, attacks\3 with \2"),
        r"\b(?:adds|boosts(?: it)?(?: by| with)?|boosted by|pumps(?: it)?(?: by)?|"
        r"throws in) (?:an? )?(?=\d)(?![\dk]+ combo)": "combos ",
        r"\b(?:goes|hits|swings) face\b": "attacks leader",
        r"\bdefends with (?=\d)": "combos ",
        r"\b(?:puts?|brings?|lays?) (?:out|down)\b|\bdrops\b": "plays",
        r"\bends? (?:her|his|their) turn\b": "ends turn",
    },
    "adjust": {
        r"^(?:(NAME)'s )?(.+?) (?:gets|is) (?:ko'?e?d|knocked out|destroyed)": r"\1 ko \2",
        r"\b(draws|discards|mills) a card": r"\1 1",
        r"\b(loses|gains) a (life|card)": r"\1 1 \2",
        r"\btakes (\d)$": r"\1 damage",
    },
}
