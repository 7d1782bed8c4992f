"""Every rule and ruling of Karacterz, in our words."""

from referee.core.rules import Rulebook

RULEBOOK = Rulebook()
_rule, _ruling = RULEBOOK.rule, RULEBOOK.ruling

_BUILD = "Phase 1"
_LIMITS = "Karacter Kreation Restrictions"
_BASIC = "Half/Full Blocks, Boosts, Attacks"
_SUMMARY = "Rule Summary"
_PHASE_2_LIMITS = "Phase 2 Restrictions"

GOLDEN = _rule("golden-rule", "Where a card and the rulebook disagree, the card wins.", "Golden Rule")

BONUSES = _rule("bonuses", "A fighter has the bonuses of all its cards in use, attached or not.", _BUILD)
EQUIPPING = _rule(
    "equipping", "Combat cards go in the Combat Deck, and only other cards are equipped.", _BUILD
)
HANDS = _rule("hands", "Weapons and shields in use take two hands at most, attached or not.", _LIMITS)
SPOTS = _rule(
    "spots",
    "One each of Core, Class, Origin, Mastery, Armor and Hidden Item, unless attached, and two Wild cards.",
    "Placement Mats",
)
WEAPON = _rule(
    "weapon",
    "A fighter enters Phase 2 with at least one weapon. Judged for a fighter with a Core.",
    "Weapon",
)
REQUIREMENTS = _rule(
    "requirements",
    "Each card's requirements are met by cards equipped before it. Judged for a fighter with a Core.",
    "Card Anatomy",
)
ATTACHMENTS = _rule("attachments", "A card carries only the cards that its power attaches.", "Card Anatomy")
DECKS_DRAWN = _rule(
    "decks-drawn",
    "Some Classes are open only to those who drew from certain decks.",
    "Tutorial Game Demonstration",
)

ROUND = _rule(
    "round", "A round opens with 4 cards drawn, and closes when all are exhausted.", "Phase 2, steps 1 and 5"
)
AUTOMATIC = _rule("automatic", "Automatic powers work at the start of each round.", "Phase 2, step 1")
ACTION = _rule(
    "action", "An action is a combat card, a Half or Full action, or a card's power.", "Phase 2, step 2"
)
HAND = _rule("hand", "A combat card is played, or pays a cost, from its player's hand.", "Phase 2, step 2")
TARGET = _rule("target", "An attack is aimed at one opponent who is still in the game.", "Phase 2, step 2")
ORDER = _rule(
    "order",
    "Activate powers go first, then First Strike, blocks, boosts, attacks, and last any follow-ups.",
    "Phase 2, step 3",
)
FIRST_STRIKE = _rule("first-strike", "A First Strike lands before ordinary blocks are up.", "Phase 2, step 3")
BLOCK = _rule(
    "block", "A block stops attacks of its types that come after it in the turn.", "Phase 2, step 3"
)
BOOST = _rule("boost", "A boost's bonuses last as long as its card says.", "Phase 2, step 3")
HEAL = _rule("heal", "Healing takes damage off a pile, down to zero.", "Demonstration")
ATTACK = _rule(
    "combat-attack", "A Combat Attack deals its stat, Atk and the card's own plus.", "Phase 2, step 4"
)
DEFEND = _rule(
    "defend",
    "Each stat type of damage loses Defend and that type's own defend bonus, down to zero.",
    "Phase 2, step 4",
)
GAME_END = _rule(
    "game-end",
    "The game ends when no hand or deck has a combat card. The smallest Damage Pile wins.",
    "Phase 2, step 6",
)
MERCY = _rule("mercy", "A player with no combat cards left and the largest pile may drop out.", "Mercy Rule")
RECYCLE = _rule(
    "recycle",
    "Equipped cards recycle one card a round, and nothing is recycled once any Combat Deck is empty.",
    _PHASE_2_LIMITS,
)
SEARCH = _rule(
    "search", "A search looks in one deck or one discard pile. A searched deck is shuffled.", _PHASE_2_LIMITS
)

EXHAUSTION = _rule("exhaustion", "Half actions are for a player with no combat card in hand.", _BASIC)
FULL_COST = _rule(
    "full-action", "A Full action discards a combat card from hand, whose power is unused.", _BASIC
)
HALF_ATTACK = _rule(
    "half-attack", "A Half Attack halves stat, Atk and combo, rounding down, then adds Half.", _SUMMARY
)
FULL_ATTACK = _rule("full-attack", "A Full Attack deals its stat, Atk and Full.", _SUMMARY)
HALF_BLOCK = _rule(
    "half-block", "A Half Block defends 1 for every 4 of a stat, plus Half, for the turn.", _SUMMARY
)
FULL_BLOCK = _rule("full-block", "A Full Block stops attacks of one stat type for the turn.", _SUMMARY)
HALF_BOOST = _rule("half-boost", "A Half Boost adds 1, plus Half, to one stat for the round.", _SUMMARY)
FULL_BOOST = _rule(
    "full-boost", "A Full Boost gives Atk 3 plus Full, or else Defend 2, for the round.", _SUMMARY
)

ACTIVATE = _rule(
    "activate", "An Activate power takes the place of a card, once in a round.", "Activate Powers"
)
POWER = _rule(
    "power", "A power needs its card equipped, its condition met and its cost paid.", "Card Anatomy"
)
POWER_LIMIT = _rule("power-limit", "Each copy's power is used no more often than it says.", "Card Anatomy")
STAT_POWER = _rule(
    "stat-power", "A player uses one Stat card power of each type in a turn.", "Stat Card Powers"
)
HIDDEN_ITEM = _rule(
    "hidden-item",
    "A marked card may be hidden. A hidden weapon gives nothing until it is swapped into a hand.",
    "Hidden Item",
)
COMBO = _rule("combo", "A turn's second action adds 1, its third 2 and so on, each plus Combo.", "Combos")
FOLLOW_UP = _rule("follow-up", "A further action in the same turn needs a power that grants it.", "Combos")
COMBO_BROKEN = _rule(
    "combo-broken", "Nothing follows a first attack that was blocked or dealt no damage.", "Combos"
)
ENHANCE = _rule("enhance", "Enhance adds damage of its own stat type to an attack.", "Enhance Synergy")
TEAMWORK = _rule(
    "teamwork",
    "Two players who agree on a target attack as one, and its defence counts once.",
    "Teamwork and Betrayal",
)
BETRAYAL = _rule(
    "betrayal", "A player who attacks a teammate instead has Atk +1 for that attack.", "Teamwork and Betrayal"
)

HALF_BLOCK_ADDS_HALF = _ruling(
    "half-block-adds-half",
    "Does a Half Block add Half bonuses?",
    {"yes": "It adds them.", "no": "It defends a quarter of the stat and no more."},
    "The strategy tips count on it, though the rule summary is silent.",
)
HALF_BLOCK_DEFENDS = _ruling(
    "half-block-defends",
    "Which types of damage does a Half Block defend against?",
    {"all": "Every type.", "chosen": "Only the chosen stat's type."},
    "The rule shows a single symbol, and only general Defend suits all three choices.",
)
DISCARDED_STAT_COUNTS = _ruling(
    "discarded-stat-counts",
    "Does a Stat card count in the attack that it is discarded for?",
    {"no": "It is gone before the sum.", "yes": "It counts one last time."},
    "A cost is paid first. A card that still counts says so.",
)
BLOCKED_ATTACK_ENHANCES = _ruling(
    "blocked-attack-enhances",
    "Does a blocked attack's Enhance land?",
    {"no": "It is stopped with its attack.", "yes": "An Enhance of an unblocked type lands."},
    "Enhance is part of an attack, not one of its own.",
)
BLOCK_STOPS_ENHANCE = _ruling(
    "block-stops-enhance",
    "Does a block stop an Enhance of its type, on an attack of another type?",
    {"no": "The attack's type alone decides.", "yes": "That Enhance is stopped."},
    "Blocks speak of attacks. The rulebook sets only defend bonuses against Enhance.",
)
THRESHOLDS = _ruling(
    "thresholds",
    "Is a power's threshold met by equalling it?",
    {"at-least": "Equal is enough.", "more-than": "The total must be higher."},
    "The rulebook words one card both ways, and equal is enough for a requirement.",
)
FOLLOW_UP_TIMING = _ruling(
    "follow-up-timing",
    "When does a follow-up resolve?",
    {"combos": "After all first actions.", "immediately": "Straight after the action before it."},
    "The rulebook's five steps have no room between them, whatever a card's wording.",
)
FOLLOW_UP_FIRST_STRIKE = _ruling(
    "follow-up-first-strike",
    "Does First Strike work on a follow-up?",
    {"yes": "It escapes ordinary blocks, if the combo so far came before them.", "no": "Blocks meet it."},
    "Some cards give it to all of a fighter's attacks.",
)
ACTIVATE_ORDER = _ruling(
    "activate-order",
    "In what order do Activate powers resolve?",
    {"blocks-first": "Blocks, then boosts, then attacks.", "attacks-first": "Attacks before the rest."},
    "That is the order of the turn itself.",
)
EARLY_HALF_ACTION = _ruling(
    "early-half-action",
    "May a player who is not exhausted take a Half action?",
    {"once-a-round": "One in each round.", "never": "Only the exhausted may."},
    "The strategy tips allow one, though the rule summary asks for exhaustion.",
)
TEAMWORK_COMBINES = _ruling(
    "teamwork-combines",
    "Which of the teammates' attacks combine, or earn the betrayal bonus?",
    {"first": "Each one's first attack, at the later one's step.", "all": "All their attacks in the turn."},
    "The rule summary has one attack for each player.",
)
LOST_REQUIREMENTS = _ruling(
    "lost-requirements",
    "What becomes of a card whose requirements a discard or swap takes away?",
    {"stays": "It stays equipped.", "unequipped": "It is discarded, with what it carries."},
    "Requirements are for equipping. The publisher's calculator unequips, but it covers only Phase 1.",
)
ATTACHED_ARMOR_TAKES_SPOT = _ruling(
    "attached-armor-takes-spot",
    "Is an attached Armor the fighter's one Armor?",
    {"no": "Another may be worn.", "yes": "It takes the spot."},
    "The rulebook's limit is on unattached cards. The publisher's calculator has it take the spot.",
)
ATTACHED_CARDS_ARE_DRAWN = _ruling(
    "attached-cards-are-drawn",
    "With no `drew_from`, does an attached card show that its deck was drawn from?",
    {"yes": "Every card in sight does.", "no": "It was searched for, which is not drawing."},
    "The board shows the card but not how it came. Give `drew_from` to settle it.",
)
HIDDEN_WEAPON_IS_EQUIPPED = _ruling(
    "hidden-weapon-is-equipped",
    "Is a card in the Wild spot counted among the equipped cards?",
    {"no": "Only cards in use are counted.", "yes": "It is counted, and may be the fighter's weapon."},
    "A weapon in the Wild spot gives its fighter nothing.",
)
REVEALED_WEAPON_LASTS = _ruling(
    "revealed-weapon-lasts",
    "Does a bonus for revealing a hidden weapon last when the Wild spot no longer holds a weapon?",
    {"yes": "Revealing it once is enough.", "no": "A weapon must lie there."},
    "The power asks for the reveal, and names no end.",
)
REVEALED_ATTACK = _ruling(
    "revealed-attack",
    "Who has revealed an attack?",
    {
        "first-action": "A player whose first action is one.",
        "any-action": "Also one who follows up with one.",
    },
    "First actions are what players place face down and reveal.",
)
LARGER_BONUS_EXTRAS = _ruling(
    "larger-bonus-extras",
    "Where an attack adds the larger of Half and Full, how does a Stat card's own extra count?",
    {"as-half": "As part of Half, before the two are compared.", "on-top": "After they are compared."},
    "The extra is a bonus to that Half Attack, and this way no bonus counts twice.",
)
STRIKE_BACK_COMBOS = _ruling(
    "strike-back-combos",
    "Does the attack that a block sets off get the combo extra?",
    {"yes": "It is a further action.", "no": "It is part of the block."},
    "Every further attack in a turn gets it, as the attack of a Stat card after a block does.",
)
RETALIATION = _ruling(
    "retaliation",
    "How often does a card that hurts attackers hurt one who attacks twice?",
    {"each-attack": "For each attack.", "once": "Once in the turn."},
    "The card is at work for the whole turn, and names no limit.",
)
BLOCKED_ATTACK_EFFECTS = _ruling(
    "blocked-attack-effects",
    "Does a blocked attack card keep its later bonus or repeat?",
    {"yes": "Only the damage is stopped.", "no": "The whole card is stopped."},
    "The rule summary says that blocks lessen damage, and nothing more.",
)
OPTIONAL_COST_FIRST = _ruling(
    "optional-cost-first",
    "Does a bonus bought while activating a card count in that card's own attack?",
    {"yes": "The bonus comes first.", "no": "The attack comes first."},
    "Costs are paid first, and boosts come before attacks.",
)
CARRIED_COMBAT_CARDS = _ruling(
    "carried-combat-cards",
    "How is a combat card that is attached to an equipped card played?",
    {"as-from-hand": "Once, like a card in hand. It does not stave off exhaustion.", "never": "It is not."},
    "No public text says. A card that could never be played would not be worth attaching.",
)
MERCY_WHEN_TIED = _ruling(
    "mercy-when-tied",
    "May a player who shares the largest pile invoke the Mercy Rule?",
    {"yes": "No pile is larger.", "no": "It must be larger than all others."},
    "The rule asks for the most damage, and does not say alone.",
)
HIT_NEEDS_DAMAGE = _ruling(
    "hit-needs-damage",
    "Does an attack hit only if it deals damage?",
    {"yes": "Some damage must get through.", "no": "Any attack that is not blocked hits."},
    "The rulebook treats an attack that deals nothing as it does a blocked one, where it speaks of combos.",
)
POWER_DAMAGE_IS_DEFENDED = _ruling(
    "power-damage-is-defended",
    "Do defend bonuses reduce damage that is no attack?",
    {"yes": "They reduce all damage of their types.", "no": "They meet only attacks."},
    "A defend bonus is said to work whenever damage is taken, though the turn's steps speak only of attacks.",
)
POWER_COUNTS_ITS_CARD = _ruling(
    "power-counts-its-card",
    "Does a power that counts equipped cards count its own?",
    {"yes": "If that card fits.", "no": "It counts only the others."},
    "The card is equipped, and does not except itself.",
)
AUTOMATIC_BONUS_PILES_UP = _ruling(
    "automatic-bonus-piles-up",
    "Does an Automatic bonus that names no end pile up from round to round?",
    {"no": "It counts once.", "yes": "It counts once for each round so far."},
    "No other bonus grows without end, and the game has nothing to count it with.",
)
ROUND_NOT_GIVEN = _ruling(
    "round-not-given",
    "With no `round` on the board, which round does play start in?",
    {"first": "Round 1.", "even": "An even round, taken as round 2."},
    "The board does not show it, and some powers work only in even rounds. Give `round` to settle it.",
)
UNTYPED_DAMAGE_IS_DEFENDED = _ruling(
    "untyped-damage-is-defended",
    "Does Defend reduce damage that has no stat type?",
    {"no": "It goes straight to the pile.", "yes": "General Defend reduces it."},
    "Defend is said to work against all stat types, and such damage has none.",
)
DEFEND_BELOW_ZERO = _ruling(
    "defend-below-zero",
    "Does a defence that is lowered below zero add damage?",
    {"yes": "It is subtracted like any other.", "no": "It stops at 0."},
    "Damage is the attack less the defence, and the rulebook sets no floor on a bonus.",
)
EACH_TURN_TIMING = _ruling(
    "each-turn-timing",
    "When do damage and healing in each turn come?",
    {"end": "After all of the turn's actions.", "start": "Before any of them."},
    "The order of a turn has no place for them, and its fourth step is where piles change.",
)
HEALING_IN_A_STEP = _ruling(
    "healing-in-a-step",
    "Can healing take off damage that is dealt in the same step?",
    {"no": "It takes only what the pile held before.", "yes": "It comes after that damage."},
    "A step's actions happen at once, so none of them sees another's damage.",
)
PILE_WHEN_TIED = _ruling(
    "pile-when-tied",
    "For a power, is a pile that ties with another the largest, or the smallest?",
    {"no": "It must be so alone.", "yes": "A tie is enough."},
    "Otherwise every fighter would be both behind and ahead as the game opens.",
)
ATTACK_ON_ALL_BETRAYS = _ruling(
    "attack-on-all-betrays",
    "Does an attack on every opponent earn the betrayal bonus against a teammate?",
    {"no": "It is no betrayal.", "yes": "The teammate takes 1 more."},
    "Betrayal is to attack the teammate in place of the agreed target, who is attacked too.",
)
IGNORING_COVERS_ENHANCE = _ruling(
    "ignoring-covers-enhance",
    "Does an attack that ignores some defence ignore it for an Enhance of another type too?",
    {"yes": "Each time that the defence counts.", "no": "Only for the attack's own type."},
    "The defence counts against each type afresh, and the Enhance is part of the attack.",
)
ENHANCE_IS_MULTIPLIED = _ruling(
    "enhance-is-multiplied",
    "Where an attack's damage is multiplied, is its Enhance?",
    {"yes": "All of its damage is.", "no": "Enhance is added afterwards."},
    "Enhance is described as extra damage of the attack itself.",
)
HALF_DAMAGE_TIMING = _ruling(
    "half-damage-timing",
    "Is the damage that a fighter takes halved before defence, or after?",
    {"after": "What gets through is halved.", "before": "Each type is halved, and then meets defence."},
    "Damage is taken when it goes to the pile, and by then defence has been subtracted.",
)
ONE_USE_STRIKES = _ruling(
    "one-use-strikes",
    "Which strikes of an attack get a bonus or an Enhance that is for one use?",
    {"first": "Only the first on each target.", "all": "Every one."},
    "Each strike meets defence as an attack of its own, and the power was used only once.",
)
ONE_ATTACK_WAITS = _ruling(
    "one-attack-waits",
    "Does an effect for one attack wait for an attack that meets its condition?",
    {"no": "Any attack ends it.", "yes": "It ends with the first that it works for."},
    "Such a card speaks of the next attack, and a blocked one ends it too.",
)
IDLE_CARD_EFFECTS = _ruling(
    "idle-card-effects",
    "Does what a card has left at work on its holder count while it is disarmed or in the Wild spot?",
    {"no": "It counts again once the card is in use.", "yes": "It lasts as long as the power says."},
    "The rulebook takes a replaced card's powers from its fighter until it is traded back.",
)
REVEALED_SHIELD_COUNTS = _ruling(
    "revealed-shield-counts",
    "Does a hidden Shield count once it is revealed, while it is in the Wild spot?",
    {"no": "It must be swapped into a hand.", "yes": "It counts like any Hidden Item that is no weapon."},
    "The advanced rules add the bonuses of all but weapons, but the tips count nothing that takes no hand.",
)
