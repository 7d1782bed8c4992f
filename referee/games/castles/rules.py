"""Every rule and ruling of Castles. A section is the rulebook's heading, or says that none prints it."""

from referee.core.rules import Rulebook

RULEBOOK = Rulebook()
_rule, _ruling = RULEBOOK.rule, RULEBOOK.ruling

FULL_HAND = 5
COPIES = {"unique": 1, "rare": 3}

CARD_TYPES = _rule("card-types", "A card goes only into a zone for its type.", "Card type")
UNIQUE_LIMIT = _rule("unique-limit", "A grimoire has at most one copy of a unique card.", "Rarity")
RARE_LIMIT = _rule("rare-limit", "A grimoire has at most three copies of a rare card.", "Rarity")
COMMON_LIMIT = _rule("common-limit", "No limit is printed for common and uncommon cards.", "Rarity")
GRIMOIRE_SIZE = _rule("grimoire-size", "No size is printed for a grimoire.", "Grimoire")
FACTIONS = _rule("factions", "No rule is printed on mixing factions.", "Faction")
NO_REALM = _rule("no-realm-cards", "Rule-set 1 has no card that can be played to the realm.", "Realm")

ONE_CASTLE = _rule("one-castle", "A player has one castle, in play from the start for free.", "Setting up")
OPENING = _rule("opening", "A game starts with a bare field and the castle's number in magic.", "Setting up")
OPENING_DRAW = _rule("opening-draw", "Each player starts with a full hand.", "Our reading")
ATTACKER = _rule("attacker", "A coin picks the first attacker; the role swaps every turn.", "Who goes first")

OWN_PHASE = _rule(
    "own-phase", "Players act only in their own invoking phase, the attacker's first.", "Invoking"
)
IN_HAND = _rule("in-hand", "A card is invoked from its owner's hand.", "Invoking")
MAGIC_COST = _rule("magic-cost", "Invoking or dismissing a card takes its whole cost in magic.", "Invoking")
DISMISS = _rule(
    "dismiss", "You may dismiss a fielded card: as we read it, your own and no castle.", "Invoking"
)
MOVE = _rule("move", "Your units move for free to empty adjacent zones.", "Invoking")
RETREAT = _rule("retreat", "A champion may move for free to any empty unit zone.", "Champion Zone")
EMPTY_ZONE = _rule("empty-zone", "A zone holds one card, so a card needs an empty one.", "Our reading")
EQUIPMENT = _rule(
    "equipment", "Only a champion wears equipment, which is lost if it is slain.", "Equipment cards"
)
MYSTIC = _rule("mystic", "A mystic takes effect and then goes to the sepulchre.", "Mystic cards")
ABILITY = _rule("ability", "A card does what its text box says.", "Text box")
ADJUST = _rule("adjust", "The board states what a card did that the referee cannot express.", "The board")
VOIDWEB = _rule("voidweb", "Only an effect sends a card to the Voidweb, where it is out of play.", "Voidweb")

CHAMPIONS_ATTACK = _rule("only-champions-attack", "Champions attack; supports only assist.", "Unit Zones")
CHAMPION_FIRST = _rule("champion-first", "While the enemy has a champion, it is the target.", "Combat 1")
TARGET = _rule("target", "With no enemy champion, pick an enemy support or the castle.", "Combat 1")
DAMAGE = _rule("damage", "Both sides deal attack minus defence, never below 0, at once.", "Combat 2-3")
EXCESS = _rule("excess", "Damage beyond a unit's health is the attack for one more pass.", "Combat 4-5")
HEALTH = _rule("health", "A card has no more health than it prints, bonuses aside.", "Our reading")
SLAIN = _rule("slain", "A unit with no health left goes to the sepulchre.", "Health")

REFILL = _rule("refill", "After combat, magic is topped up to the castle's number.", "Replenishment")
DRAW = _rule("draw", "After combat, players draw from their grimoires up to five cards.", "Replenishment")
RECOVER = _rule("recover", "Where damage does not last, cards heal as a turn starts.", "House rule")
VICTORY = _rule("victory", "The game ends, and you win, when the enemy castle has no health.", "Victory")

EXCESS_GOES_TO = _ruling(
    "excess-goes-to",
    "Whose attack does the excess become?",
    {
        "dealer": "The champion that dealt the damage attacks again with it.",
        "victim": "The side that took the damage attacks with it, as step 4 is printed.",
    },
    "This overrides the printed words on purpose. They would reward a player for being overkilled, "
    "while the rulebook elsewhere has a champion break through to the castle.",
)
DEFENCE_AGAIN = _ruling(
    "defence-against-excess",
    "Does the next target's defence count against excess?",
    {"yes": "Each new target subtracts its defence.", "no": "Excess comes straight off its health."},
    "Excess becomes an attack, and all the steps repeat, the subtraction among them.",
)
SLAIN_CHAMPION = _ruling(
    "slain-champion-hits",
    "Does a slain champion still hit, and does its excess carry on?",
    {
        "both": "It hits, and its excess carries on.",
        "first-hit-only": "It hits, but its excess is lost.",
        "neither": "It does not hit. Champions that would slay each other both fall, with no excess.",
    },
    "Combat is simultaneous, and step 5 lets both players have excess, which takes two slain champions.",
)
RETARGETING = _ruling(
    "retargeting",
    "What may be hit once no enemy champion stands?",
    {
        "free": "Any support or the castle, chosen afresh in each pass.",
        "units-first": "The castle only once no support stands.",
        "same-target": "The first target is kept, so excess has nothing left to hit.",
    },
    "Step 1 is repeated with the others, and it offers units and the castle alike.",
)
PAST_SUPPORTS = _ruling(
    "excess-past-supports",
    "Does excess carry on from a slain support?",
    {"yes": "Any slain unit gives excess.", "no": "Only a slain champion gives excess."},
    "Step 4 names champions alone, but then step 5's open loop could never run past a second pass.",
)
DAMAGE_LASTS = _ruling(
    "damage-lasts",
    "Does damage last into the next turn?",
    {
        "yes": "Lost health stays lost.",
        "castles-only": "Units start each turn at full health.",
        "no": "Units and castles start each turn at full health.",
    },
    "Replenishment gives back magic and cards, and nothing else.",
)
BOTH_FALL = _ruling(
    "both-castles-fall",
    "Who wins if both castles fall in one combat?",
    {
        "draw": "In the same pass it is a draw. Otherwise the earlier pass wins.",
        "attacker": "In the same pass the turn's attacker wins.",
        "overkill": "In the same pass the player with more damage to spare wins.",
        "one-instant": "All passes are played out, and it is a draw whichever castle fell first.",
    },
    "A player wins the moment the enemy castle is at zero, and no tiebreak is printed.",
)
RETREAT_EQUIPMENT = _ruling(
    "equipment-on-retreat",
    "What becomes of the equipment when a champion steps back or is dismissed?",
    {
        "destroyed": "It goes to the sepulchre, as if the champion were slain.",
        "stays": "It stays in its zones, and serves whichever champion comes next.",
        "follows": "It goes with the unit, and works again once that unit is the champion.",
    },
    "Only a champion wears equipment. The rulebook speaks of a slain champion alone, so this is doubtful.",
)
DEFENDER_MOVES = _ruling(
    "defender-moves",
    "May the defender move and dismiss cards?",
    {"yes": "Both players may, each in their own phase.", "no": "The defender may only invoke."},
    "The defender's own sentence mentions only invoking, but moves are given to whoever is invoking.",
)
STEPS = _ruling(
    "steps-in-a-turn",
    "How far may a unit move in one turn?",
    {"any": "Any number of steps through empty zones.", "one": "One move, to one adjacent zone."},
    "A move is free, and no limit is printed.",
)
OPENING_HAND = _ruling(
    "opening-hand",
    "With how many cards does a player start?",
    {"five": "With a full hand.", "none": "With none: the first are drawn in the first replenishment."},
    "Setting up mentions no draw, but five is a full hand, and with none the first turn would be empty.",
)
