"""Every rule and ruling of Dead World. A section is the rulebook's number, with the start of a heading."""

from referee.core.rules import Rulebook

RULEBOOK = Rulebook()
_rule, _ruling = RULEBOOK.rule, RULEBOOK.ruling

SIDES = 6
MAIN_DECK_EACH = 10
SIDE_DECK_SIZE = 30
RARE_LIMITS = {"character": 4, "item": 2, "resource": 1}
OPENING_HAND_SIZE = 5
POOL_SPOTS = 6
ROW_SPOTS = 3
ITEMS_CARRIED = 2
SHIELD_SPEED = 5
QUICK_FIRST_STRIKE = 4

TWO_PLAYERS = _rule("two-players", "A game is one player against another.", "§1")
WIN = _rule("win", "The first attack to land on the enemy Leader wins, and ends the game.", "§2")
LEADER_SHIELDED = _rule(
    "leader-shielded", "An active character or Defensive Item keeps attacks off its Leader.", "§2"
)

MAIN_DECK = _rule("main-deck", "A main deck has ten Characters, ten Items and ten Resources.", "§3")
SIDE_DECK = _rule("side-deck-size", "A side deck has at most 30 cards.", "§3")
SKIRMISH_CARDS = _rule(
    "skirmish-cards", "A Full game takes one Defending Location and one Battlefield Conditions card.", "§3"
)
SETTING = _rule("setting", "Only the Defender places a Defending Location.", "§6")
RARE = {
    kind: _rule(f"rare-{kind}s", f"Starred {kind.title()} cards in a main deck: at most {limit}.", "§4")
    for kind, limit in RARE_LIMITS.items()
}
SIDE_ONLY = _rule("side-deck-only", "Structures, Locations and Wild Animals stay out of the main deck.", "§4")
SIDE_PLAY = _rule("side-deck-play", "A card leaves the side deck only when an action calls for it.", "§4")

EQUIP = _rule("equip", "Only a character with the EQUIP icon carries items.", "§4")
TWO_ITEMS = _rule("two-items", "A character carries at most two items, and they must differ.", "§4")
ITEM_SLOTS = _rule(
    "item-slots", "One Mount, Weapon or Tool, Shield, Armor and Helmet each, unless a card allows more.", "§4"
)
ONE_RESOURCE = _rule("one-resource", "Any character may carry one Resource, and no more.", "§4")
GEAR = _rule("gear", "A character has the moves and bonuses of what it carries, as well as its own.", "§4")

POOL = _rule("energy-pool", "The pool holds six cards: Light, Dark or Special Energy, never Food.", "§5")
ENERGY = _rule("energy", "Costs are paid by tapping pool cards, or the acting character's own.", "§5")

QUICK_GAME = _rule("quick-game", "A Quick game has no Skirmish, and no side decks unless both agree.", "§6")
OPENING_HAND = _rule("opening-hand", "Each player starts with five cards.", "§6")
SKIRMISH = _rule("skirmish", "Each side rolls one die or two. The higher attacks; a tie is rerolled.", "§6")
FIRST_TURN = _rule("first-turn", "The Attacker has turn 1, and turns then alternate.", "§6")
TRUCE = _rule(
    "truce", "No targeting before turn 4 (Quick), or the turn that the Conditions card sets (Full).", "§6"
)

RESET = _rule("reset", "A turn opens by untapping energy and advancing counters.", "§7 Reset")
DRAW = _rule("draw", "A player draws one card a turn.", "§7 Draw")
FROM_HAND = _rule("from-hand", "A card is played from the hand.", "§7 Play")
PLAYS = _rule(
    "plays-per-turn", "A turn allows one Character, one Item and one Resource from the main deck.", "§7 Play"
)
PHASES = _rule("phases", "A turn runs Reset, Draw, Play, Action, End, so cards come before actions.", "§7")
ACTION = _rule("action", "A character on the battlefield acts with the moves that it has.", "§7 Action")

ATTACK = _rule("attack", "Pick an attack and an enemy, pay, roll, and apply it on a hit.", "§8 Attacking")
ATTACK_LIMIT = _rule(
    "attack-limit",
    "A character attacks as often as it can pay; each free attack once a turn.",
    "Our reading",
)
SPEED = _rule("speed", "A Speed roll is one die, and succeeds at or under Speed.", "§8 Attacking")
DEFENCE = _rule(
    "defence", "The target may roll to block or counter with a shield move.", "§8 Defensive Shield"
)
SHIELD_CAP = _rule(
    "shield-cap", "A character with a shield move never rolls at more than Speed 5.", "§8 Defensive Shield"
)
BLEEDING = _rule("bleeding", "Bleeding costs 1 Speed, but Speed stays at least 1.", "§8 Bleeding")
KNOCKED_OUT = _rule(
    "knocked-out",
    "A knocked-out character cannot defend, and is hit with no roll. As we read it, nor can it act.",
    "§8 Knocked Out",
)
ELIMINATION = _rule(
    "elimination", "At 0 health a character goes to the graveyard with all that it carries.", "§8 Elimination"
)
HEALTH = _rule("health", "A character has no more health than its card prints.", "Our reading")
BURN = _rule("burn", "Food may be burned to heal. A burned card is gone for good.", "§8 Burned, §9")
MOVEMENT = _rule("movement", "A character goes to another spot for one energy.", "§8 Movement")
TANK_FIRST = _rule("tank-first", "A defender's Tank must be targeted before the others.", "§8 Movement")
NORTH_FIRST = _rule("north-first", "With no Tank, a character in the North is targeted first.", "§8 Movement")
SPOTS = _rule(
    "spots", "A mat has three character spots, and those that its Locations add.", "Publisher's site"
)

PLOTS = _rule("plots", "The North and the South each hold one Location or Structure.", "§9")
BUILDING = _rule(
    "building",
    "A Structure is built by burning its materials, placed on a plot at one a turn.",
    "§9 Structures",
)
ICONS = _rule("location-icons", "A Location stocks no more of a resource than its icons show.", "§9")
FISHING = _rule("fishing", "With a rod at the Location, roll at or under its Fish to take one.", "§9 Fishing")
CHOPPING = _rule(
    "chopping", "Able to chop at the Location, roll at or under its Wood to take one.", "§9 Chopping"
)
FARMING = _rule("farming", "A farm yields side-deck food every few turns.", "§9 Farming")
HUNTING = _rule("hunting", "Animals are attacked like enemies; in the North, by either player.", "§9 Hunting")
LOOTING = _rule(
    "looting",
    "At the Location, roll at or under your number of characters to take its top card.",
    "§9 Looting",
)
ADJUST = _rule("adjust", "What the players say that a card did, beyond these rules.", "The board")

BLEEDING_AND_CAP = _ruling(
    "bleeding-and-cap",
    "Does Bleeding come off Speed before the shield cap or after it?",
    {"subtract-first": "Take off 1, then cap at 5.", "cap-first": "Cap at 5, then take off 1."},
    "Bleeding changes the character's Speed as a whole, while the cap is a limit on a roll.",
)
TANK_AND_NORTH = _ruling(
    "tank-and-north",
    "How does a Tank change who must be targeted?",
    {
        "tank-first": "The defender's Tank, then the North, then anyone.",
        "tank-frees": "While the defender has a Tank, anyone may be targeted.",
        "attackers-tank": "A Tank on the attacker's side lets it ignore the North.",
        "either": "The attacker picks the defender's Tank or the North.",
    },
    "The rulebook never defines Tank, but names it among a player's own defences.",
)
SLEEPER_DRAWS_ATTACKS = _ruling(
    "knocked-out-draws-attacks",
    "Must a knocked-out Tank or North character still be targeted first?",
    {"no": "It is passed over.", "yes": "It keeps its priority."},
    "Drawing attacks is a way of defending, which a knocked-out character cannot do.",
)
SLEEPER_SHIELDS = _ruling(
    "knocked-out-shields-leader",
    "Does a knocked-out character shield its Leader?",
    {"no": "Only a conscious character does.", "yes": "Any character on the battlefield does."},
    "The Leader is shielded by active characters, and one that cannot defend is hardly active.",
)
WINNING_HIT = _ruling(
    "winning-hit",
    "Must a hit on the Leader deal damage to win?",
    {"damaging": "It must deal at least 1.", "any": "Any hit wins."},
    "The publisher's quick start asks for damage, and the rulebook does not contradict it.",
)
TURN_COUNT = _ruling(
    "turn-count",
    "How are turns counted for the opening truce?",
    {"overall": "Each player's go is a turn.", "each-player": "Each player counts their own turns."},
    "Elsewhere in the rulebook a turn is one player's go. The evidence is slight.",
)
TRUCE_COVERS_LEADER = _ruling(
    "truce-covers-leader",
    "Does the opening truce protect the Leader too?",
    {"yes": "Nothing of the enemy's may be targeted.", "no": "It protects characters only."},
    "Without it, whoever starts could win at once against a mat that is still empty.",
)
DEFENCE_COST = _ruling(
    "defence-cost",
    "When is a block or counter paid for?",
    {
        "after-hit": "Once the attack has hit. A miss costs nothing.",
        "when-targeted": "Before the attacker rolls, hit or miss.",
        "free": "Never.",
    },
    "Defence comes after the hit in the rulebook's steps, and energy is untapped for it.",
)
ATTACKS_PER_CHARACTER = _ruling(
    "attacks-per-character",
    "How often may one character attack in a turn?",
    {
        "energy": "As often as it can pay.",
        "one": "Once.",
        "one-plus-item": "Once with a move of its own, and once with an item's.",
    },
    "No limit is printed, and the quick start lets a player go on until energy runs out.",
)
FREE_ATTACKS = _ruling(
    "free-attacks",
    "How often may a character make an attack that costs nothing?",
    {"once": "Once a turn.", "unlimited": "As often as it likes."},
    "Energy is the only limit that the rulebook prints, and without one a turn need never end.",
)
COUNTER_STOPS = _ruling(
    "counter-stops-attack",
    "Does a successful counter also stop the attack?",
    {"no": "Both blows land.", "yes": "Only the counter lands."},
    "The rulebook offers blocking and countering as two things, so one is not the other with more.",
)
SLEEPERS_ITEM_SHIELDS = _ruling(
    "knocked-out-item-shields-leader",
    "Does a Defensive Item on a knocked-out character shield the Leader?",
    {"no": "It is active only while its bearer is.", "yes": "It is active while it is in play."},
    "An item is used by its bearer, and a knocked-out one cannot defend.",
)
GAINED_CARDS = _ruling(
    "gained-cards",
    "Does playing a side-deck card from the hand, such as a caught Fish, use one of the turn's three plays?",
    {"free": "No: the three plays are for the main deck.", "counted": "Yes, like any card in hand."},
    "The Play phase limits the cards from the main deck, and names no others.",
)
ENERGY_CHANGE = _ruling(
    "energy-change",
    "What becomes of the energy that a tapped card gives beyond the cost?",
    {"lost": "A card taps whole, for one cost.", "kept": "It can pay the next cost."},
    "A card is tapped by sliding it under the mat, which cannot be done by halves.",
)
TARGETING_WOOD = _ruling(
    "targeting-wood",
    "What is rolled to target Wood directly, as an Axe can?",
    {"speed-roll": "A Speed roll, as for an attack.", "no-roll": "Nothing: it always succeeds."},
    "Targeting is the rulebook's word for an attack. The evidence is slight.",
)
CHOPPING_WEAPON = _ruling(
    "chopping-weapon",
    "Which weapons can chop Wood?",
    {"marked": "Only one whose card says so.", "any": "Any weapon."},
    "The rulebook's words can be read either way, and fishing likewise takes its own tool.",
)
