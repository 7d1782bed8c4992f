"""Lines as players who have read no manual type them. The figures are the rulebook's."""

import shlex

import pytest

from referee.core.analysis.calc import Calculator
from referee.core.boards.loader import Loader
from referee.core.errors import InputError
from referee.core.text.errors import Refused
from referee.core.text.words import Question
from referee.games import GAMES
from referee.games.karacterz.text.pools import read_pool
from referee.games.karacterz.text.words import WORDS

CALCULATOR = Calculator(GAMES.get("karacterz"), WORDS, Loader(GAMES))

# Each entry: the damage to the target, and lines that all ask for it.
ANSWERS = [
    (
        9 + 1 - 2,
        """
        fireball with magic 9 vs padded
        fireball w/ 9 mag vs. paded armour
        magic 9 fireball into padded
        9 magic fireball against 2 defence
        M9 P4 fireball vs def 2
        fireball at 9 magic -> padded
        fireball vs padded with magic 9
        fireball vs padded, magic 9
        padded vs fireball with magic 9
        9 magic vs 2 def fireball
        fireball magic 9 padded
        fireball, magic is 9, defence is 2
        mage (staff) fireballs samurai (katana, kozane)
        fireball with a total of 9 magic vs padded
        yo fireball 9 magic vs 2 def??
        fire ball with nine magic against two defence
        fireball with a magic of 9 against a defence of 2
        fireball with 9 magic minus 2 atk
        fireball with magic 9 and atk \u20132 vs no armor
        he hits me with fireball, he has magic 9 and I have padded
        how much do I take from a fireball with 9 magic if I'm wearing padded armour
        I have padded. He has magic 9. Fireball?
        Attacker: magic 9. Target: padded. Play: fireball
        what's the damage on a fireball from a mage with a magic staff against someone in padded armour?
        a mage with a staff casts fireball at a guy in full plate
        fireball against padded armor using a staff and mage
        fireball with magic 9 vs padded if they don't dodge
        fireball with magic 9 vs practiced strike with katana and padded
        Priya's got 9 magic and casts fireball at Tom who's wearing padded
        Tom has padded. Priya has 9 magic. Priya fireballs Tom.
        Ann (magic 9) hits Bo (padded, wand) with fireball
        Ann: 9 magic, plays fireball. Bo: padded, no block
        bo gets hit by ann's fireball, ann has magic 9, bo has padded and a wand
        Rob's fireball, 9 magic, against Kate's padded armor
        @Tom takes a fireball from me, I have 9 magic, he has padded and a wand
        Mark hits Will with fireball, Will has padded and a wand, Mark has magic 9
        Sam has a katana and plays practiced strike on Ron, who has padded
        sam has katana, practiced strike vs padded
        Ann has katana, practiced strike, his padded
        katana kozane vs staff mage fireball
        we both have 9 magic and padded, I fireball
        padded is the target, mage with staff casts fireball
        does fireball with magic 9 do 10 damage to padded
        9 magic + fireball - 2 defend
        fireball with 9 magic vs padded, he dodged last turn
        fireball with staff, a total of 9 magic vs padded
        fireball with magic 6 and War Cry (+2 atk)
        Sam swings his katana for a full physical attack at Jo
        P1: katana, practiced strike. P2: padded
        Mary Jane has magic 9 and casts fireball at player 2, who has padded
        Wanda has magic 9, fireball vs padded
        Steve hits me with fireball, he's got magic 9 and I'm in padded
        how much does Bo take if Ann hits him with fireball? Ann has magic 9, Bo has padded and a wand
        -a "Ann: katana" -t "Chris' padded armor" "practiced strike"
        -a katana -t "2 all defend" "practiced strike"
        samurai with 8 physical plays full phys discarding fireball
        elementalst casts fireball with magic 9 vs padded
        Bo (bow, padded) is hit by Ann (katana) with practiced strike
        he is attacking me with a katana practiced strike and I only have padded
        I have bow and padded, Ann hits me with her katana practiced strike
        he takes a practiced strike, I have katana, he has bow and padded
        Ed the mage is using a staff and plays fireball at Flo who has padded
        full phys with katana
        ice lance (magic, +1) with magic 9 vs padded
        I play Ice Lance, it's a magic attack +1, I have 9 magic, he has padded
        sweeping strike (physical +1) with 9 physical vs padded
        magic attack +0 with enhance magic 1, magic 9, vs padded
        practiced strike with a sword in each hand vs padded
        fireball (magic 9) vs padded (defend 2)
        fireball with 9 magic vs 2 defend from his padded armor
        fireball with 4 magic, +4 atk from enhancement spell, 1 atk, vs 1 defend
        fireball with staff and mage so 9 magic vs padded
        I have 9 magic and fireball the padded guy
        warder with rondache is fireballed by mage with staff
        my armor is padded, other guy casts fireball with 9 magic
        plain magic attack with 10 magic vs padded
        an agility +2 attack with 8 agility vs padded
        I play fireball with 9 magic, Bo: padded
        I'm the defender and I have padded, attacker has 9 magic and plays fireball
        I target Bo with fireball, I have 9 magic, Bo has padded
        practiced strike with katana and he fireballs me with a staff and padded
        two scimitars, 1 more agility, agility attack +1 vs padded
        Bo got fireballed by Ann, Ann has 9 magic, Bo has padded and a wand
        I am hit with fireball, he has 9 magic, I have padded and a wand
        I hit with a fireball, I have 9 magic, he has padded and a wand
        I get fireballed, 9 magic, I have padded
        fireball, my magic stat is 9, his defend is 2
        I have 6 physical and full plate, what does practiced strike do?
        staff + 2 magic attacks padded with fireball
        my bow's +4 agility attack against padded
        would a 9 magic fireball even hurt anyone in padded
        fireball for 9 magic minus 2 defend
        fireball with magic 9, I have padded
        fireball with 9 magic, padded target
        I fireball him for 9 magic, he has 2 defend
        does fireball with magic 9 get through padded
        padded takes a fireball from magic 9
        physical 7 +3 attack vs defend 2
        +2 atk, agility attack +3 with agility 5 vs padded
        magic 9, combatant: fireball vs padded
        he casts enhancement spell while I hit him with practiced strike at physical 6
        dual wielding swords, practiced strike vs padded
        first strike physical attack +3 with 5 physical against a full physical block
        -a "staff, magic item mastery, round 2" -t rondache fireball
        -a "magic 9" "fireball vs padded"
        -a "m9 p4" -t d2 fireball
        -a "magic: 7; atk: +3" -t "defence: 2" Fireball!
        -a "mage wielding a staff" -t "wearing padded" "cast fireball"
        -a "magic 9, fireball" -t "2 def vs magic, 1 def vs physical"
        -a "mage magic 7" -t "2 def magic staff" fireball
        -a "9 magic" -t "10 agility def 2" fireball
        -a "independently studied (+2 magic), staff" -t "mdef 2" fireball
        -a "combat mastery on magic, 2h staff" -t "defnd 2" fireball
        -a "magic stat (x2) staff" -t kite fireball
        """,
    ),
    (
        9 + 4 + 1 - 2,
        """
        fireball with magic 9 and enhancement spell vs padded
        enhancement spell then fireball next turn with magic 9 vs padded
        8 magic rock barrage boosted by enhancement spell against padded
        enhancement spell up, magic 9, fireball vs padded
        fireball with magic 9 vs padded with enhancement spell active
        I played enhancement spell last turn, now fireball with magic 9 vs padded
        -a "class: mage, weapon: staff, +4 atk boost" -t "armour: padded" fireball
        -a "staff mage enhancement spell" -t padded fireball
        -a "magic 9" -t padded "enh spell + fireball"
        """,
    ),
    (
        11 + 4 + 3 + 1 - 5,
        """
        fireball after enhancement spell and rock barrage, magic 11, vs dodge at agility 10
        does dodge with agility 10 stop fireball with magic 11, enhancement spell and rock barrage last turn
        how much does fireball with magic 18 do against agility 10 if they dodge?
        fireball with magic 18 against a dodging opponent with agility 10
        does fireball with magic 18 get through dodge with agility 10
        fireball vs dodge, magic 18, agility 10
        he has 18 magic, I have 10 agility, fireball vs dodge
        I have 18 magic, he has 10 agility, dodge vs fireball
        agility 10 dodges fireball, magic 18
        fireball with magic 18, I dodge, agility 10
        -a "magic 18" -t "agi 10, dodge" fireball
        -a "magic 18" -t "agility 10" -r "they dodge" fireball
        """,
    ),
    (
        7 + 2 + 3 + 2 - 1,
        """
        rock barrage with staff, mage and 3 magic stats against half plate
        How much damage would Rock Barrage deal to Chain Mail if I've got 12 Magic?
        staff/mage/three magic stat cards rock barrage vs 1 magic def
        """,
    ),
    (
        8 + 1 + 2 - 3,
        """
        how much damage does practised strike do with katana and samurai against full plate armour
        samurai w/ katana prac strike v kozane
        my samurai with a katana uses practiced strike on their half plate
        katana samurai attacks halfplate with practiced strike
        he has katana and samurai and plays practiced strike, I have full plate mail
        My opponent has full plate. I have a katana and samurai. How much does practiced strike do?
        if I hit him with a katana practiced strike and he has chainmail
        +2 physical attack with 9 phys vs 3 phys def
        -a katana -t padded "phys attack plus 2"
        -a katana samurai -t "Full-Plate" practiced strike
        """,
    ),
    (
        (9 + 2 - 2) + (9 + 2 + 1 - 2),
        """
        practiced strike then practiced strike with katana, samurai vs padded
        two practiced strikes with katana and samurai vs padded
        practiced strike into practiced strike with samurai and katana into padded
        -a "katana & samurai" -t padded "practiced strike + practiced strike"
        """,
    ),
    (
        (9 - 2) // 2 - 1,
        """
        half phys attack with 9 phys and atk \u20132 vs 1 def
        half attack with physical 9, atk -2 against 1 defence
        -a "physical 9, atk -2" -t "def 1" "1/2 attack, physical"
        -a "phisical 9 & \u22122 attack" -t rondache physical half attack
        """,
    ),
    (8 + 1 + 2 - 2, "two swords and dual wield half physical attack vs kite shield"),
    (3 + 3 + 1, '-a "two daggers, dual wielding" "half agility attack"'),
    (10 + 1 + 5, "fireball with magic 11 and a magic stat to enhance vs full magic attack"),
    (7 - 2, "combatant with physical 7 vs padded"),
    (8 + 1 - 1, "combatant activate with katana vs rondache"),
    ((12 - 1 + 1) // 2 - 2, "dodge then agility stat with agility 12 vs padded"),
    (9 - 1 + 1 + 5, "fireball with magic 9 using magic stat vs full magic attack"),
    ((8 + 5) // 2 + 2, "enforcer discarding dodge with magic 8"),
    (4 + 2 - 2, "fireball with wand and magic item mastery in round 2 vs padded"),
    (4 - 2, "I swap my sword for my hidden wand and cast fireball at padded"),
    (
        4 + 2,
        """
        fireball + elemental mastery with wand vs full magic block
        fireball with wand and elemental mastery, first strike, vs full magic block
        """,
    ),
    (
        0,
        """
        fireball with a magic wand, they full block magic
        Tia fireballs with a wand but Ben full blocks magic
        can elemental shield block my fireball, I have a staff
        practiced strike with katana vs buckler if they activate it
        practiced strike with katana if they block with buckler
        fireball with magic 9 vs spellwrought shield activated
        practiced strike with katana blocked by buckler
        does a buckler stop practiced strike with katana
        -a katana -t "buckler (activated)" "practiced strike"
        -a katana -t buckler -r "buckler block" "practiced strike attack"
        -a katana -r "full block vs physical" "practiced strike"
        """,
    ),
]
REFUSALS = {
    "firewall with magic 9": 'unknown card "firewall". Did you mean "Fireball"?',
    "magic missile with magic 9": 'unknown card "magic missile". Give',
    "fireball storm with magic 9": 'unknown card "fireball storm"',
    "fireball with battle staff": 'unknown card "battle staff"',
    "practiced strike with great sword": '--card "Great Sword: weapon',
    "practiced strike with swords": "say how many",
    "practiced strike with a weapon": "could be Bow, Dagger, Katana",
    "katana attack": "name the attack",
    "attack with katana": "name the attack",
    "fireball with elemental": "could be Elemental Mastery or Elementalist",
    "fireball with wand vs full phys": "could be Full Physical Attack or Full Physical Block",
    "fireball or rock barrage with magic 9": "asks two questions",
    "fireball with scimmy": 'Did you mean "Scimitar"?',
    "Ann has magic 9, fireball vs Stoneskin": 'unknown card "Stoneskin"',
    "Ann has magic 9 and fireballs Bo with rage": 'unknown card "rage"',
    "fireball with magic 9 at leather": 'unknown card "leather"',
    "fireball with magic 9, rage: atk +2": 'unknown card "rage"',
    "Ann has magic 9, Bo has padded, Cy plays fireball": "calc takes two players",
    "Sam with katana, practiced strike": '"Sam" could be a player',
    "Ann has a katana, practiced strike on Leather": 'unknown card "Leather"',
    "katana practiced strike on Leather": 'unknown card "Leather"',
    "fireball with magic 9, rage has +2 atk": 'unknown card "rage"',
    "fireball with magic 9, the amulet has 2 atk": 'unknown card "amulet"',
    "ice lance +2 with magic 9": 'unknown card "ice lance"',
    "rock barrage next turn, fireball now with magic 9": "for an earlier turn",
    "fireball with wand if he blocks": "say how it is blocked",
    "fireball with wand vs": "stops short",
    "fireball with wand if they activate": "name the card",
    "fireball with magic 9 and padded": 'say whose "padded" is',
    "fireball with staff vs padded with 3 magic stats": "could be either fighter's",
    "fireball (magic 9) vs padded (defend 3)": "would count twice",
    "fireball with 10 magic from staff and mage": "would count twice",
    "fireball with 9 magic vs padded 2 defend": "would count twice",
    "fireball, 9 magic, padded armor, defend 2": "would count twice",
    "practiced strike (+2 attack) with katana": "would count twice",
    "fireball with magic 9, he plays full defend boost for +2 defend": "would count twice",
    "two scimitars, frost blade, agility attack +1": 'unknown card "frost blade"',
    "fireball with attack 9 vs padded": "give the attacker's Magic",
    "practiced strike with katana, atk 2 from weapon mastery": "would count twice",
    "fireball with magic 9 + 2": 'say what "+ 2" is',
    "fireball with magic 9.5": "not a whole number",
    "fireball with magic 9 without mage and staff": "leave out",
    "-a wand -r attacks fireball": "name the attack",
    "katana vs padded": "name the attack",
    "enhancement spell with magic 9 vs padded": "name the attack",
    "fireball vs padded": "give the attacker's Magic",
    "fireball with magic 9 and 4 magic": "gives one fighter both",
    "fireball with staff, I have a robe": "could be either fighter's",
    '-a "magic - 9" fireball': 'write "magic 9" or',
    '-a "magic 9, +2 damage" fireball': '"atk +2"',
    '-a "magic 9, rock barrage" fireball': '"rock barrage last turn"',
    '-a "dual wielding a sword" fireball': "name both weapons",
    '-a "katana vs padded" fireball': "describe one fighter here",
    "-a agi fireball": '"agi" needs a number',
}


def ask(line):
    options = {"-a": [], "-t": [], "-r": [], "": []}
    words = iter(shlex.split(line) if line.startswith("-") else [line])
    for word in words:
        options.get(word, options[""]).append(next(words) if word in options else word)
    return CALCULATOR.answer(Question(options[""], options["-a"], options["-t"], options["-r"])).result


@pytest.mark.parametrize(
    ("line", "damage"),
    [(line.strip(), damage) for damage, lines in ANSWERS for line in lines.strip().splitlines()],
)
def test_a_line_works_first_time(line, damage):
    outcome = ask(line).outcome
    assert (outcome["legal"], WORDS.damage(outcome)) == (True, damage)


@pytest.mark.parametrize(("line", "message"), REFUSALS.items())
def test_a_line_that_could_give_a_wrong_number_is_refused(line, message):
    with pytest.raises(InputError) as error:
        ask(line)
    assert message in str(error.value)


@pytest.mark.parametrize(
    ("question", "title"),
    [
        (
            Question(["Bo has padded, Ann has a wand and casts fireball"]),
            "Ann is the Attacker; Bo is the Target",
        ),
        (Question(["fireball"], ["Ann: wand"]), "Ann is the Attacker"),
        (Question(["fireball"], target=["padded"]), "The Attacker was given no Magic, so it counts as 0"),
    ],
)
def test_the_answer_says_what_was_assumed(question, title):
    assert title in CALCULATOR.answer(question).result.to_dict()["title"]


def test_every_card_is_found_by_its_own_name():
    for entry in CALCULATOR.cards.entries():
        place = "hand" if entry.card.is_combat else "equipped"
        typed = f"hand {entry.key}" if entry.card.is_combat else entry.key
        (found,) = CALCULATOR.read(Question(attacker=[typed]))["players"]["Attacker"][place]
        assert found in (entry.key, {"card": entry.key})


def test_each_stands_for_the_cards_of_a_kind():
    assert WORDS.each("shields", CALCULATOR.cards) == [
        "Buckler",
        "Kite Shield",
        "Rondache",
        "Spellwrought Shield",
    ]
    assert len(WORDS.each("armour", CALCULATOR.cards)) == 7
    assert "Sweeping Strike" not in WORDS.each("attack", CALCULATOR.cards)


def test_a_pool_lists_every_copy():
    assert read_pool("2 swords, kozane and gi", CALCULATOR.cards) == ["Sword", "Sword", "Kozane Armor", "Gi"]
    with pytest.raises(Refused, match="magic 9"):
        read_pool("sword, magic 9", CALCULATOR.cards)
