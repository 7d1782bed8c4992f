"""How else people put the prompt's commands, as idioms of a `Lexicon`."""

from functools import lru_cache

from referee.core.prompt.table_talk import NOISES, OWN
from referee.core.text.lexicon import Lexicon, either

_NOISE = f"{NOISES}|{either('no, wait, hang on, hold on, my bad, can you, could you')}"
OPENING = f"{_NOISE} {_NOISE}|,|.|:|!* R"
CLOSING = "R please|pls|thanks|now|then|again|so_far|,|?|.|!*"

_THAT = "that|it|this|the|my|last|previous|line|lines|turn|turns|move|moves|play|plays|roll|attack|P|'s*"
_HOW_MANY = f"N? {_THAT} $$|,|.|;|:|-|! R?"
TAKING_BACK = ("undo|revert|scratch|cancel|take_back P 's A .|!*", "P takes_back A .|!*")
UNDOING = (
    f"undo|revert|rewind|go_back|back_up|scratch|cancel|take_back {_THAT} one? back? {_HOW_MANY}",
    f"delete|remove|erase|ignore|forget|strike the? that|it|last|previous {_THAT} one? {_HOW_MANY}",
    "can|could|may i|we undo|take_that_back|take_it_back",
    *TAKING_BACK,
    "that|it didn't_happen|never_happened",
    f"take {_THAT} one? back {_HOW_MANY}",
)

_STANDING = either(
    "score, scores, tally, scoreboard, status, standing, standings, state, board, table, total, totals, life",
    "lives, health, hp, rank, ranks, damage, pile, piles, castle, castles, winning, ahead, leading, lead",
    "won, wins, winner, stand, left, turn is it",
)
_OF_A_PLAYER = (
    "behind|losing|last|doing|magic|mana|energy|cards|points|hand|deck|alive|close|gap|at|on|up|next"
)
_ASKS = "what|what's|who|who's|whose|how|how's|where|show|print|tell|list|display"
_SHOW = "show|show_me|list|what's|what_is|what_are"
_BELONGINGS = "stats|totals|gear|equipment|build|fighter|loadout|inventory|backpack|board|field"
_TOTALS = "magic|agility|physical|atk|attack|defend|defence|defense"
_HOW_MUCH = "how_much|how_many|what damage|dmg? would|will|does"
_WHY = "explain|how_come|how_much_did|how_did|how_was|how_is_that|how's_that|what_happened|breakdown|details"
LOOKING = (f"{_ASKS}? is? the? score|scores|standings|winning|ahead now|please?", "who won|wins", "why")
"""What may be asked at the end of a turn's line."""
_SUBJECT = "P|the|it|that|this|he|she|they|there|my|his|her|anyone|everyone"
QUESTIONS = (
    f"is|isn't|are|aren't|am|was|wasn't|were|does|did|has|should|shall {_SUBJECT}|i|we|you R?",
    f"can|could|will|would {_SUBJECT} R",
    "do|have i|we|you|they R",
    "who|who's|whose|what|what's|which|where|how R",
)
"""How one opens that has no question mark. `can we undo` is a request."""
IS_IT_OVER = "is|are|has|was? the|this? game|round|it|that|we? over|done|finished|ended|it|the_end yet|now?"
ABOUT_A_CARD = "W=what's|what_is|info|show|show_me|describe|explain|tell_me_about? a|an|the? R"
COMMANDS = Lexicon(
    idioms={
        "help R?": "help",
        "commands|how_does_this_work": "help",
        "what can|do|should i|we type|say": "help",
        "what do i|we do": "help",
        "how do i|we|you play|start|begin|use_this": "help",
        "what can|may i|we do|play": "moves",
        "what should i do|play": "best i",
        "oops|ops|whoops|woops|mistake|misplay": "undo",
        "that's|that_is|that_was? wrong|a_mistake": "undo",
        "undo twice": "undo 2",
        f"redo {_THAT} one?": "redo",
        "put it|that back": "redo",
        "why|explain R? turn N X=R?": "why N",
        "why !N R": "why",
        "huh|are_you_sure|that_can't_be_right|how_so|how": "why",
        f"{_WHY} R?": "why",
        "break it|that down": "why",
        "what did P play|do|roll": "why",
        "show me? the|your? math|maths|work|working|breakdown|calculation": "why",
        "what can|may P do|play?": "moves P",
        "show|list? legal? moves|options for? P": "moves P",
        "what_are|show|list? P 's? legal? moves|options": "moves P",
        "what should P do|play?": "best P",
        "best|hint move|play? for? P": "best P",
        "what's|what_is? P 's? best move|play": "best P",
        "suggest a? move|play? for P": "best P",
        "add|new player :? is? R": "seat R",
        "first|second|third|fourth? player N? :? is? R": "seat R",
        "p N is|: R": "seat R",
        "add|join !card|N|S O ,|:|with R": "seat O : R",
        "add !card|N|S|D|P|energy O": "seat O",
        "new|add|define|create a? card :? R": "card R",
        "define :? R": "card R",
        f"{_HOW_MUCH} P 's a|an|my? R do|deal|hit_for to|against|on|vs Q": "if P R at Q",
        f"{_HOW_MUCH} a|an|my? R do|deal|hit_for to|against|on|vs Q": "if R at Q",
        "how_much damage|dmg? did R": "why",
        f"{_HOW_MUCH} a|an|my? R do|deal to|against X=R": "if R attacks X",
        "what does|do P need to_roll? to|for|against beat|kill|hit? R": "if P attacks R",
        "what does|do !P R do": "cards R",
        "look_up|lookup|show_card R": "cards R",
        f"{_HOW_MUCH} P 's a|an|my? R do|deal|hit_for": "if P R",
        f"{_HOW_MUCH} a|an|my? R do|deal|hit_for": "if R",
        "what does|do|has P have|got|hold? left|in_play|in_hand|out|equipped?": "score P",
        "how_many_cards does|do|has P have|got|hold? left|in_play|in_hand|out?": "score",
        f"{_SHOW}? P 's? {_BELONGINGS}": "score P",
        f"{_SHOW}? P 's cards|castle|champion|leader|units|characters|mat|weapon|weapons": "score P",
        f"{_SHOW}? {_BELONGINGS}|score for|of P": "score P",
        f"{_SHOW} P 's total? {_TOTALS} total?": "score P",
        f"how_much {_TOTALS} does|has P have|got": "score P",
        "P 's? score|total|life|health|hp|rank|damage|pile": "score",
        "list|show? players|stats": "score",
        "show me? P": "score P",
        "rule|how_does|how_do R work?": "rules R",
        "what's|what_is the rule for|on|about R": "rules R",
        "am_i|are_we|is_P winning|ahead|losing|behind|dead|alive|in_the_lead": "score",
        "what|how_much|how_many|who A? if R": "if R",
        "what_about|suppose|say|try R": "if R",
        # These are about a move, whatever else they say.
        f"{_ASKS} R? would|will|against|vs|deal|deals|if|N|S|D X=R?": "",
        f"{_ASKS} R do": "",
        "who|who's is|came|comes|finished? in? first|second|last place?": "score",
        f"{_ASKS} R? {_STANDING} X=R?": "score",
        f"{_ASKS} !is|are|a|an|the R? {_OF_A_PLAYER} X=R?": "score",
        f"{_ASKS} is|are? P|we|i 's? {_OF_A_PLAYER}?": "score",
        f"the|final|current|total|game|check|and* {_STANDING} {_STANDING}|check|and*": "score",
        "whose|who's turn|go|move is_it? next?": "score",
        "save game?": "score",
    }
)

_ODDS = "odds|chance|chances|probability of|that|for|to|:? R"
ODDS = Lexicon(
    idioms={
        f"what_are|what's|what_is? the? {_ODDS}": "R",
        f"what_are|what's|what_is? the? P 's {_ODDS}": "P R",
        "can|could|does|will|would|how_likely_is R": "R",
        "did|is P R": "P R",
    }
)
_SUCCEEDS = "beat|beats|beating|kill|kills|killing|hit|hits|hitting|defeat|defeats|defeating|slay|slays"
SUCCESS = Lexicon(
    idioms={
        f"to? {_SUCCEEDS}|slaying|win_against|wins_against": "attacks",
        "do|deal more_than|less_than|at_least|over|under? N damage|dmg? $$": "",
        "be_enough|work|get_through|do_anything|do_more $$": "",
    }
)
"""A question of the odds names the result, where a turn names the deed."""

SUPPOSING = Lexicon(
    idioms={
        "!P might|could|would|should|may|can !be|have|not|only|$$": "",
        "is|was|'s? thinking_about|thinking_of|considering|planning_to|plans_to": "",
        "maybe|perhaps": "",
    }
)
"""What makes a move only a thought."""

_OF_A_TURN = "it's|it_is|is|on_to|onto|start|of|begin|end|next|new|the|P|'s*"
NO_MOVE = Lexicon(
    idioms=dict.fromkeys(
        (
            f"{_OF_A_TURN} turn|round|game N|of_P|over|ends|done|begins|starts? ,|:? P?",
            "P is_exhausted|is_out_of_cards|has_no_cards left?",
            "let's? end|next|done|start|go|begin|play|continue|replenish|replenishment",
            "P goes_first|is_first|plays_first|starts",
            f"P end|ends {OWN}? turn",
            "P? no|doesn't|does_not|won't duel",
            "next_player|never_mind|nevermind|nvm|no",
            "so? the? O 's? O? dies|died|survives|goes_down",
            "so? the? O 's? O? is? dead|slain|eliminated|destroyed|ko|kod|koed",
        ),
        "nothing",
    )
)
"""What may be said between moves. Where a game has no use for it, it changes nothing."""
ABOUT_THE_GAME = "let's|we|we're|we'll|this_is A ,? B?"
ENDING = "end|the_end|game_over|gg|done|P_wins|P_won the? game?"
LEAVING = "ok|okay|thanks|gg|save_and|,|.|!* :? q|quit|i_quit|exit|bye|goodbye|good_bye|goodnight|good_night"
LEAVING += " the|game|now|please|all|everyone|and|save|thanks|,|.|!*"
PREFACE = "let's|we|we're|this_is|new_game|hi|hello A? ,? B? .|:|! R"


@lru_cache(maxsize=2)
def first_person(name: str) -> Lexicon:
    """`I` and `my`, as the player who types. A meaning cannot hold the name, whose capitals would be gaps."""
    name = name.lower()
    return Lexicon(
        idioms={
            "i've_got|i_have_got|i've|i_have": f"{name} has",
            "i'm|i_am": f"{name} is",
            "i|i'll|i_will|me": name,
            "W=^^|on|at|hits|attacks my": f"W {name} 's",
        }
    )
