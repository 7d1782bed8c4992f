"""How else people put a line of Castles at the prompt."""

_OWN = r"(?:his |her |their |my |the |an? )?"
_OF_A_CARD = {
    r"\b(?:to|on) (?:a |one |any |the )?(?:target|enemy|chosen) (?:unit|card)\b": "to target",
    r"\b(?:it|that|which) (?:has|is)\b|\bhas\b": "with",
    r"\b(?:makes|generates|produces|gives) (\d+ magic)(?: (?:a|per|each) turn)?": r"\1",
    r"\bmana\b": "magic",
}
IDIOMS = {
    "seat": _OF_A_CARD | {r"^(?:an? |the )?(?!castle)[a-z' ]+ castle\b": "castle"},
    "card": _OF_A_CARD,
    "turn": {
        r"\b(?:they|we|both|everyone|(?:the |both )?champions|NAME and NAME)(?: both)? (?:fight|attack|"
        r"battle|clash)\b": ("fight"),
        r"\b(?:resolve|do|run|go to|on to|time for|start)(?: the)? (?:combat|battle|fight)\b|"
        r"\bcombat (?:phase|round|time)": ("fight"),
        r"\b(?:puts?|brings?|sends?|lays?|throws?) (?:out|down|in)\b|\b(?:adds(?= an? )|deploys|drops|fields|"
        r"calls)\b": "plays",
        rf"\b(?:gives|hands) {_OWN}([a-z ]+?) an? ": r"equips \1 with ",
        rf"\bsends? {_OWN}([a-z ]+?) to the (?:sepulchre|sepulcher|graveyard)": r"dismisses \1",
        r"\b(NAME)'s (?:new )?champion is\b": r"\1 champion",
        r"\banother\b": "",
        r" ((?:on|at) [a-z' ]+?),? (?:for|dealing|doing) (\d+)(?: damage)?((?:,? cost(?:s|ing)? \d+)?)": (
            r" \2 damage\3 \1"
        ),
        r"\bgives (?:his |her |their |the )?[a-z]+ (?=[+]\d)": "",
        r"\bfor (?=[+-]\d)|\b(?:that|which) (?:gives|adds|has|does)\b|\bgiving\b": "with ",
        r"\b(?:has|plays|invokes) (?:nothing|no cards?)(?: to play)?\b": "passes",
        r"\bthis turn\b": "",
        r"\bmana\b": "magic",
    },
    "adjust": {
        rf"\bheals {_OWN}([a-z]+) (?:for |by )?(\d+)": r"\1 heal \2",
        r"\bheals (\d+) (?:health|hp)": r"heal \1",
        r"\bmana\b": "magic",
    },
}
