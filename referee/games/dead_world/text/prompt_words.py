"""How else people put a line of Dead World at the prompt."""

_OF_A_CARD = {
    r"\b(?:he|she|they|his|her|their|who|whose)\b": "",
    r"\b(?:makes?|do|inflicts?) (?=\d)": "",
    r"\b(?:does|deals) (?=\d+ (?:damage|dmg)\b)": "",
    r"\b(?:that|which) (?=deals|does|costs)": "",
    r"\b(?:on the (?:field|battlefield|mat|board)|in play|to start|in (?:the |my )?pool|per turn|"
    r"each turn)\b": "",
}
IDIOMS = {
    "seat": _OF_A_CARD,
    "card": _OF_A_CARD,
    "turn": {
        r"\bends? (?:her|his|their|the) turn\b": "ends turn",
        r"\b(?:goes|is|plays) first\b|\bstarts\b": "",
        r"\b(?:puts?|brings?|lays?) (?:out|down|in)\b": "plays",
        r"\b(?:taps|spends|pays) \d+(?: light| dark)?(?: energy)?(?: and| to|,)? (?=\w)": "",
        r"\b(?:hits|attacks|strikes) back\b": "attacks",
        r"\b(?:finishes off|finishes|takes out|goes after|bites|slashes|stabs|punches|whacks|"
        r"claws)\b": "attacks",
        r"\b(?:can't|cannot|won't|doesn't|does not|don't|do not) (?:block|defend|counter)\b": "no block",
        r"[,;]? (?:and |which |that )?(?:kills|eliminates|finishes) (?:it|off)?$|[,;] (?:it|"
        r"s?he) (?:dies|is dead)$": "",
        r"[,;]? (?:and |so )?(?:the )?\w+ (?:takes|loses) (\d+)(?: damage| health| hp)?$": r" for \1",
        r" ((?:on|to) [a-z]+),? (?:for |giving |with )?\(?([+]\d+ [a-z]+)\)?$": r" (\2) \1",
        r"\b(?:first|1st) (?!turn|attack)([a-z]+)": r"\1 1",
        r"\b(?:second|2nd) (?!turn|attack)([a-z]+)": r"\1 2",
        r"\b(\w+) heals (?:him|her|it)self (?:for )?(?=\d)": r"\1 heals \1 for ",
        r"\bpasses turn\b": "passes",
        r"\b(?:it's|that's|its|thats) a (?=hit|miss)": "",
    },
    "adjust": {
        r"\b(?:starts|begins) (?:to )?bleed(?:ing)?|\bbleeds\b": "bleeding",
        r"\b(?:gets|got) (?=knocked|ko)": "",
        r"\bdraws a card\b": "draw 1",
    },
}
