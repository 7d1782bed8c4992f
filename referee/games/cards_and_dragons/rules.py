"""Every rule and ruling of Cards & Dragons. Sections are the rule sheet's headings and bold lead-ins."""

from referee.core.rules import Rulebook

TOP_RANK = 4
EPIC_RANK = 3
STAND_IN_NAME = "stand-in"

RULEBOOK = Rulebook()
rule, ruling = RULEBOOK.rule, RULEBOOK.ruling

PLAYER_LIMIT = rule("player-limit", "A game seats six players at most.", "General")
CLASS_LIMIT = rule("class-limit", "At most two players share a class.", "Setup")
STARTING_CARDS = rule(
    "starting-cards", "A player begins at rank 1, with the class's cards and four treasures.", "Setup"
)

TURN_ORDER = rule("turn-order", "Players take their turns in the order fixed at the start.", "Setup")

TURN_STEPS = rule(
    "turn-steps", "A turn organizes, draws, resolves the card, may duel, and organizes.", "Game"
)
MONSTER_CHALLENGE = rule(
    "monster-challenge", "Every turn after the opening one draws from a monster deck.", "Game"
)
SHOP = rule(
    "shop",
    "The shop buys and sells cards, at prices that the rule sheet leaves out.",
    "Organizing your backpack",
)
ORGANIZE = rule(
    "organize", "Cards are swapped, bought and sold before the draw and after it.", "Organizing your backpack"
)
MONSTER_DECK = rule(
    "monster-deck", "Ranks 1, 2 and 3 draw Easy, Medium and Hard cards.", "Challenge a monster"
)
ONE_DRAW = rule(
    "one-draw", "Only a curse or trap that is warded off gives another draw.", "Challenge a monster"
)
CURSE = rule(
    "curse-or-trap", "A curse or trap strikes at once, unless a card protects from it.", "Challenge a monster"
)
KILL = rule("kill", "Damage that reaches a monster's number kills it.", "Challenge a monster")
BOSS = rule(
    "boss", "All players pool their rolls against a boss's number times the players.", "Challenge a monster"
)
INSTANT_KILL = rule("instant-kill", "A card can kill a Fire or Ice monster, but no boss.", "Clarifications")
PENALTY = rule("penalty", "Losers take the card's penalty, unless safe from its element.", "Clarifications")
SPOILS = rule(
    "spoils",
    "A kill pays the printed treasures and weapons. A boss pays all, and the drawer one weapon.",
    "Challenge a monster",
)
WEAPON_DECK = rule(
    "weapon-deck",
    "Easy, Medium and Hard monsters pay Cheap, Quality and Rare weapons.",
    "Challenge a monster",
)

DAMAGE = rule("damage", "A weapon deals its roll and its modifier.", "Game")
FLOOR = rule("no-negative-damage", "Neither a weapon nor a player deals less than 0.", "Our reading")
CRITICAL = rule("critical", "5+ on a d6, 6+ on a d8 and 7+ on a d10 count as the top face.", "Enchantments")
DOUBLE = rule("double-damage", "The roll is doubled, and nothing that is added to it.", "Enchantments")
FLAT = rule("flat-enchantment", "A flat enchantment adds its amount last.", "Enchantments")
STACKING = rule("enchantments", "How many enchantments fit on a weapon is a ruling.", "Our reading")

DUEL = rule(
    "duel", "The higher damage takes a bout, a tie is replayed, and two bouts win.", "Dueling a player"
)
DUEL_AFTER_KILL = rule("duel-after-kill", "A duel follows a kill in the same turn.", "Dueling a player")
DUEL_RANK = rule(
    "duel-same-rank", "The opponent is another player of the challenger's rank.", "Dueling a player"
)
DUEL_DAMAGE = rule("duel-weapons-only", "Spells, armor and items add nothing in a duel.", "Dueling a player")
EPIC = rule("epic-first", "Rank 3 kills a Hard monster, then an Epic one, before a duel.", "Dueling a player")
STAND_IN = rule("stand-in", "Only the last player in rank 1 or 2 duels a stand-in.", "Clarifications")
VICTORY = rule("victory", "The first to rank 4 wins and stops playing. The rest may play on.", "Game")

BACKPACK = rule(
    "backpack-limit", "A backpack has four spaces, and any that worn armor adds.", "Clarifications"
)
JAR = rule("jar", "A spell or enchantment is equipped, alone in a Jar, or sold.", "Clarifications")
ARMOR = rule("armor-limit", "One armor is worn, and only that one has any effect.", "Clarifications")
SPELLS = rule(
    "spell-limit", "One spell is equipped, and more only while armor gives a slot.", "Clarifications"
)
TWO_HANDED = rule("two-handed", "A Two Handed player equips no one-handed weapon.", "Clarifications")
WEAPONS = rule("weapon-limit", "One weapon is equipped, or two one-handed by a Dual Wielder.", "Our reading")

ADJUST = rule("adjust", "A card that the referee cannot express does what the board says.", "The board")

DUEL_ENCHANTMENTS = ruling(
    "duel-enchantments",
    "Do enchantments count in a duel?",
    {
        "all": "Every enchantment counts.",
        "none": "Only the bare weapons count.",
        "critical-and-double": "Those that change the roll count, and flat ones do not.",
        "flat": "Only flat enchantments count.",
    },
    "The duel's ban names spells, items and armor. An enchantment is none of them, and acts on the weapon.",
)
CRITICAL_WITH_DOUBLE = ruling(
    "critical-with-double",
    "How does a critical combine with double damage?",
    {
        "critical-first": "The natural face is tested for a critical, and the result is doubled.",
        "double-first": "The doubled roll is tested, and a critical makes it the die's top face.",
        "only-one": "Each die takes whichever of the two gives more.",
    },
    "The critical chart is about faces of a die, and testing a doubled roll could lower it.",
)
ENCHANTMENT_LIMIT = ruling(
    "enchantment-limit",
    "How many enchantments can one weapon have?",
    {
        "one-of-each": "A second critical or double does nothing. Flat bonuses add up.",
        "one": "A second enchantment on a weapon is a foul.",
        "unlimited": "All of them work, so a second double doubles again.",
    },
    "The rule sheet sets no limit, and does not say that an effect can apply twice.",
)
DUAL_WIELDING = ruling(
    "dual-wielding",
    "What do two weapons deal?",
    {
        "sum": "Both count, each with its modifier.",
        "better": "Both are rolled, and the higher one counts.",
        "choose-one": "One is chosen before the roll: the one listed first.",
    },
    "Duels speak of a player's weapons in the plural, and the rank 2 stand-in adds two dice.",
)
ENCHANTMENT_SCOPE = ruling(
    "enchantment-scope",
    "Does an enchantment cover both hands?",
    {
        "own-weapon": "It changes only the weapon that has it.",
        "whole-roll": "A critical or double on either weapon changes the dice of both.",
    },
    "Both of the rule sheet's examples put the enchantment on one weapon.",
)
LAST_IN_RANK = ruling(
    "last-in-rank",
    "Who is the last player in a rank?",
    {
        "others-higher": "One whom every other player has passed.",
        "alone": "Anyone with no other player in that rank, a lone leader too.",
    },
    "The last player at rank 3 loses because the others have won, which fits only a player left behind.",
)
EPIC_TIMING = ruling(
    "epic-timing",
    "Must the Hard and Epic kills fall in the duel's turn?",
    {
        "same-turn": "Yes, and both are needed again for each attempt.",
        "banked": "No: each stays done. A duel still follows some kill in its own turn.",
    },
    "Nothing on the table records a kill from an earlier turn.",
)
BOSS_PLAYERS = ruling(
    "boss-players",
    "Do players who have finished count against a boss?",
    {
        "still-playing": "No: only the others roll, and multiply its health.",
        "everyone": "Yes: they roll, multiply its health, and share the result.",
    },
    "After a win, the others are said to play on among themselves.",
)
BOSS_PENALTY = ruling(
    "boss-penalty",
    "Who takes a boss's penalty, where its card does not say?",
    {"everyone": "All who fought it.", "drawer": "Only the player who drew it."},
    "All of them roll, and all are paid for a win.",
)
AFTER_CURSE = ruling(
    "after-curse",
    "May a player draw again after a curse or trap has struck?",
    {"draw-ends": "No: it was that turn's draw.", "draw-again": "Yes, to find a monster."},
    "The rule sheet gives a second draw only to a player who is protected.",
)
EPIC_STAKE = ruling(
    "epic-stake",
    "Which spoils does the duel for rank 4 stake?",
    {"both": "Those of the Hard and the Epic monster.", "epic-only": "Only the Epic monster's."},
    "Both kills are the price of that duel.",
)
STAND_IN_SPOILS = ruling(
    "stand-in-spoils",
    "What becomes of spoils that are lost to a stand-in?",
    {"discarded": "Nobody gets them.", "kept": "The challenger keeps them."},
    "A challenger who loses gives them up, and there is nobody to receive them.",
)
SPARE_WEAPONS = ruling(
    "spare-weapons",
    "Does a spare weapon take a space in the backpack?",
    {"take-space": "Yes, like a treasure.", "free": "No: only treasures count."},
    "The limit speaks of treasures, but with none on weapons a player could carry any number.",
)
TWO_WEAPONS = ruling(
    "two-weapons",
    "Who may equip two one-handed weapons?",
    {"dual-wielder": "Only a Dual Wielder.", "anyone": "An Enchanter too."},
    "The rule sheet does not say, but nothing else would set the Dual Wielder apart.",
)
