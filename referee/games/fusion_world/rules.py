"""The rules and rulings.

A rule cites the rulebook's heading, or a step of its Battle Procedure, or one of the publisher's card rulings
by its Q number. Otherwise it says where else it comes from.
"""

from referee.core.rules import Rulebook

RULEBOOK = Rulebook()
_rule = RULEBOOK.rule

DECK_LEADER = _rule("deck-leader", "A deck has exactly one Leader.", "Deck Area")
DECK_SIZE = _rule("deck-size", "A deck has 50 to 60 cards besides its Leader.", "Deck Area")
DECK_COLOR = _rule("deck-color", "Every card in a deck has its Leader's color.", "Full manual")
DECK_COPIES = _rule("deck-copies", "A deck has at most 4 cards of one number.", "Full manual")
DECK_SUPER_COMBO = _rule("deck-super-combo", "A deck has at most 4 Super Combo cards in all.", "Card text")
DECK_DRAGON_BALL = _rule(
    "deck-dragon-ball", "A deck has at most 7 Dragon Ball cards in all.", "Players' guides"
)
OPENING = _rule("opening", "A game starts with 6 cards in hand and 8 in life.", "Players' guides")
BANNED = _rule("banned", "A deck has no banned card.", "Players' guides")
LIMITED = _rule("limited", "A deck has at most one copy of a limited card.", "Players' guides")

AREAS = _rule(
    "areas", "The Leader stays in its own area; the Battle Area holds Battle Cards and Fields.", "Battle Area"
)
LIFE_OUT = _rule("life-out", "A player loses the moment their life reaches 0.", "Life Area, Q224")
DECK_OUT = _rule("deck-out", "A player loses the moment their deck is empty.", "Q306")
CONCEDE = _rule("concede", "A player may concede at any time, and loses.", "Our reading")
GAME_OVER = _rule("game-over", "Nothing is played once a player has lost.", "Q224")
TURN_ORDER = _rule("turn-order", "The two players take turns.", "Turn Structure")
CHARGE = _rule("charge", "Ready all your cards, draw one, and put up to one in your energy.", "Charge Phase")
END = _rule("end-phase", "End-of-turn skills resolve, then what lasts for the turn ends.", "End Phase")

PLAY = _rule("play", "Battle Cards and Fields are played in their owner's Main Phase.", "Main Phase")
IN_HAND = _rule("in-hand", "A card used from the hand must be in it.", "Main Phase")
IN_PLAY = _rule("in-play", "A card must be in play to attack, be attacked, block or use a skill.", "Battle 1")
COST = _rule(
    "cost", "Rest as many energy as the cost. A marker pays 1 of the Leader's color, once.", "Energy Area"
)
SPECIFIED = _rule("specified-cost", "The specified part of a cost is paid in its color.", "Specified Cost")
REDUCTION = _rule(
    "cost-reduction", "Cutting the specified cost cuts the total too, while any is left to cut.", "Q122"
)
FIELD = _rule("field", "A Field stays in the Battle Area until its owner places another.", "Card text")

SKILL = _rule("skill", "A skill does what its card says, for as long as its card says.", "Card text")
TIMING = _rule("skill-timing", "A skill is activated only in the phase and turn that it names.", "Q203, Q208")
SKILL_COST = _rule("skill-cost", "A skill's cost is paid in full before it has any effect.", "Q290, Q315")
CONDITION = _rule(
    "condition", "A permanent skill's condition is tested all the time, any other skill's once.", "Q291"
)
CHOICE = _rule(
    "choice", "A skill chooses only cards that fit its text, and no more than it says.", "Card text"
)
ONCE = _rule("once-per-turn", "Each copy of a card may use a once-per-turn skill once a turn.", "Q147")
IDLE = _rule("idle-skill", "A skill whose condition fails may be paid for, and then does nothing.", "Q180")
NO_CHOICE = _rule("no-choice", "A condition that fails stops the rest of its skill, choices too.", "Q324")
MAY_PAY = _rule("may-pay", "A cost that need not be paid may still be paid.", "Q247")
INSTEAD = _rule("instead", "A skill may replace a card's removal, for its cost.", "Q246")
NO_DAMAGE = _rule("no-damage", "Damage that is negated or capped is not taken, nor paid.", "Q304, Q305")
ADJUSTED = _rule("adjustment", "The players may state what a card did.", "Our reading")
TRIGGERS = _rule(
    "trigger-order", "The turn player's triggers resolve first, in their order.", "Skill activation order"
)
UNREAD = _rule(
    "unread-skill", "A skill that the referee cannot read is stated by the players.", "Our reading"
)
AWAKEN = _rule(
    "awaken",
    "A Leader whose condition holds may flip, in its Main Phase or its battle step.",
    "Activating Awaken",
)
BARRIER = _rule("barrier", "An opponent's skill cannot choose a card with Barrier.", "Q590")
ZERO_POWER = _rule("zero-power", "A Battle Card at 0 power or less goes to the Drop. It is no KO.", "Q232")

FIRST_TURN = _rule("first-turn", "Nobody attacks in the game's first turn.", "Main Phase")
ATTACK = _rule("attack", "An Active Leader or Battle Card attacks by resting.", "Battle 1")
MUST_ATTACK = _rule("must-attack", "A card that must attack does so before any other action.", "Q156")
TARGET = _rule("target", "The target is the opposing Leader or a Battle Card in Rest Mode.", "Battle 1")
BLOCKER = _rule(
    "blocker", "Before the Offense Step, one Active Blocker may rest to become the target.", "Battle 2, Q203"
)
COMBO = _rule(
    "combo",
    "In your battle step, combo Battle Cards from hand, or Active ones not in the battle.",
    "Combo Area",
)
BATTLE_ENDS = _rule("battle-ends", "If attacker or target leaves, the battle ends with no damage.", "Q212")
POWER = _rule("power", "Combo power joins a card's power in the Damage Step, and no sooner.", "Battle 5")
COMPARE = _rule("compare", "The attacker wins with equal or more power, and risks nothing.", "Battle 5")
DAMAGE = _rule(
    "damage", "A beaten Leader loses 1 life, to the hand. A beaten Battle Card is KO'd.", "Battle 5"
)
DOUBLE_STRIKE = _rule("double-strike", "Double Strike deals 2 damage, as one event.", "Q302")
CRITICAL = _rule("critical", "Life lost to a Critical attack goes to the Drop.", "Card text")

FIRST_DRAW = RULEBOOK.ruling(
    "first-player-draws",
    "Does the first player draw in the game's first Charge Phase?",
    {"yes": "Every Charge Phase has its draw.", "no": "The first player skips that one draw."},
    "The manual's Charge Phase makes no exception, though some players' guides do.",
)
LEAVING_TOGETHER = RULEBOOK.ruling(
    "leaving-together",
    "Does a card's skill trigger on others that leave the Battle Area at the same moment as it does?",
    {"yes": "It was in play when they were removed.", "no": "It has left, and sees nothing."},
    "A When KO'd skill already works from the card as it last was in play.",
)
UNSTATED_ORDER = RULEBOOK.ruling(
    "unstated-order",
    "In which order do one player's simultaneous triggers resolve, where the board gives no `order`?",
    {
        "by-number": "The card whose event it is, then the Leader, then by card number.",
        "reversed": "The other way round.",
    },
    "The order is the player's to choose, so the verdict shows where it matters.",
)
SPECIFIED_STAYS = RULEBOOK.ruling(
    "specified-cost-stays",
    "Is the specified cost still paid when a skill takes the total cost below it?",
    {"yes": "Only a cut in its own color removes it.", "no": "No more than the total is paid."},
    "The manual has every payment include the specified cost, and cards that remove it name its color.",
)
REPEAT_PAYS = RULEBOOK.ruling(
    "repeated-skill-cost",
    "Is a skill's own cost paid again when another skill activates it a second time?",
    {"yes": "Unless it is paid, nothing more happens.", "no": "The effect is repeated for nothing."},
    "No skill is activated without its cost (Q305, Q315), even where the card itself costs nothing (Q192).",
)
IDLE_SKILL = RULEBOOK.settle(
    "activate-unmet-condition",
    "May a skill be activated while its opening condition does not hold?",
    {"yes": "Its cost is paid and it does nothing.", "no": "Activating it is a foul."},
    "The publisher allows it (Q180, Q197, Q241).",
)
DRAGON_BALL_COPIES = RULEBOOK.ruling(
    "dragon-ball-copies",
    "May a deck's 7 Dragon Ball cards include more than 4 of one number?",
    {"yes": "The limit of 7 replaces the limit of 4.", "no": "Both limits apply."},
    "Players' guides give 7 in all as these cards' own limit.",
)
