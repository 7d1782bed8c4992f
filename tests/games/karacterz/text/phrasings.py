"""Known questions, each put into words in one of very many ways."""

# What is meant, and ways to say it.
STRENGTH = {
    "magic": {"magic 9": "magic 9|9 magic|M9", "Magic Staff": "staff|a magic staff", "Wand": "a wand"},
    "agility": {"agility 10": "agi 10|A10|10 agility", "Dagger": "a dagger", "Wakizashi": "wakizashi|waki"},
    "physical": {
        "physical 12": "12 phys|physical: 12|physical 12",
        "Katana": "katana|a katana",
        "2x Sword": "two swords|2x sword|sword x2",
    },
}
TRAINING = {
    "Mage": "mage",
    "Samurai": "samurai",
    "Duelist": "duelist",
    "Combatant": "combatant",
    "Dual-Wield Mastery": "dual wield",
    "Elemental Mastery": "elemental mastery",
    "Magic Stat": "magic stat|a magic stat",
    "3x Physical Stat": "3 physical stats|three phys stats|physical stat x3",
}
EXTRAS = {"atk 2": "atk +2|+2 atk|2 atk", "half 1": "half 1|half bonus 1"}
ARMOR = {
    "Padded Armor": "padded|padded armour",
    "Kozane Armor": "kozane",
    "Half-Plate Armor": "half plate",
    "Magic Robe": "magic robe|a robe",
    "Gi": "gi|a gi",
    "Buckler": "buckler|a buckler",
    "Kite Shield": "a kite shield",
    "defend 2": "def 2|2 defence",
    "magic_defend 3": "magic defend 3|3 magic def",
    "": "no armor",
}
ATTACKS = {
    "magic": {
        "Fireball": "fireball|a fireball",
        "Rock Barrage": "rock barrage",
        "Full Magic Attack": "full magic attack|full attack (magic)",
    },
    "agility": {
        "Rapid Strikes": "rapid strikes",
        "Agility Attack +3": "agility attack +3|a +3 agility attack",
    },
    "physical": {
        "Practiced Strike": "practiced strike",
        "Half Physical Attack": "half physical attack|a half phys attack",
    },
}
BLOCKS = {"Dodge": "dodge", "Full Magic Block": "full magic block", "Elemental Shield": "elemental shield"}
BOOSTS = {"Enhancement Spell": "enhancement spell", "Full Defend Boost": "full defend boost"}
EARLIER = {"Enhancement Spell": "enhancement spell", "Full Atk Boost": "full atk boost"}

# With no player named. {a} and {t} are the fighters.
SHORT_FORMS = [
    "{play} with {a} vs {t}",
    "{play} using {a} against someone with {t}",
    "{a} {play} vs {t}",
    "{a}, {play} into {t}",
    "{a}: {play} against {t}",
    "{a} vs {t}, {play}",
    "{play} ({a}) vs {t}",
    "{play}, {a}, target has {t}",
    "how much does {play} with {a} do against {t}",
    "does {play} with {a} get through {t}",
    "can {play} with {a} hurt {t}",
    "{a} uses {play} on a target with {t}",
    "against {t}, what does {play} do with {a}",
    "{play} against {t} with {a}",
    "{play} from {a} to {t}",
    "{t} takes {play} from {a}",
    "{t} gets hit by {play} from {a}",
    "{play} on {t}, attacker has {a}",
    "target: {t}. attacker: {a}. {play}",
    "{a} attacks {t} with {play}",
    "{t} hit by {play} with {a}",
    "how much damage does {play} do to {t} if I have {a}?",
]
SHORT_REPLIES = " if they {}|, they respond with {}| and he plays {}| who plays {}|, defender uses {}"
SHORT_BLOCKS = f"{SHORT_REPLIES}|, blocked by {{}}| blocking with {{}}| and {{}}|, {{}}| with {{}}"
SHORT_EARLIER = "{} boosted by {e}|{} after {e}|{} with {e} active|{} with {e} up|{} buffed with {e}"

# Each player as subject, object and owner.
ME, HE = ("I", "me", "my"), ("he", "him", "his")
ANN, BO = ("Ann", "Ann", "Ann's"), ("Bo", "Bo", "Bo's")
PAIRS = [
    (ME, HE),
    (HE, ME),
    (ANN, BO),
    (ME, BO),
    (ANN, ME),
    (ME, ("my opponent", "my opponent", "my opponent's")),
    (("attacker", "the attacker", "the attacker's"), ("defender", "the defender", "the defender's")),
]
HAS = "{S} has {}|{S} got {}|{S} is using {}|{S}: {}"
ATTACKING = (
    "{S} plays {play}|{S} uses {play}|{S} casts {play} at {o}|{S} hits {o} with {play}"
    "|{S} attacks with {play}|{S} attacks {o} with {play}|{s} gets hit by {P} {play}|{S} plays {play} on {o}"
    "|{s} was hit with {P} {play}|{s} got hit with {play}|{S} hit with {play}|{s} takes {play}"
    "|how much does {s} take from {P} {play}"
)
REPLYING = "{S} plays {}|{S} responds with {}|{S} uses {}|{S} casts {}"
WAS_BOOSTED = "{S} played {} last turn|{S} has {} active|{S} has {} up|{P} {} is still active"
JOINS = [", ", ". ", " and ", "; ", " but ", " while "]


def some(rng, *chances):
    return [rng.choice(list(each.items())) for each, chance in chances if rng.random() < chance]


def one_of(rng, ways):
    return rng.choice(ways.split("|"))


def said(rng, items):
    ways = [one_of(rng, ways) for _, ways in rng.sample(items, len(items))]
    return rng.choice([", ", " and ", " + ", " "]).join(ways)


def in_short(rng, attacker, earlier, play, target, reply):
    play = said(rng, play)
    if earlier:
        play = one_of(rng, SHORT_EARLIER).format(play, e=said(rng, earlier))
    form = rng.choice(SHORT_FORMS)
    line = form.format(play=play, a=said(rng, attacker), t=said(rng, target))
    if not reply:
        return line
    ways = SHORT_BLOCKS if reply[0][0] in BLOCKS else SHORT_REPLIES
    return line + one_of(rng, ways if form.endswith("{t}") else ", they play {}").format(said(rng, reply))


def in_clauses(rng, attacker, earlier, play, target, reply):
    first, second = rng.choice(PAIRS)

    def clause(ways, who, other, items):
        words = said(rng, items)
        text = one_of(rng, ways).format(words, play=words, S=who[0], P=who[2], s=other[0], o=other[1])
        text = text.replace("'s a ", "'s ")
        return text.replace("I has", "I have").replace("I hits", "I hit").replace("I plays", "I play")

    clauses = [clause(ATTACKING, first, second, play), clause(HAS, second, first, target)]
    if rng.random() < 0.3 and not clauses[0].endswith(second[1]):
        clauses[0] += f" {one_of(rng, 'with|using')} {said(rng, attacker)}"
    else:
        clauses.append(clause(HAS, first, second, attacker))
    if earlier:
        clauses.append(clause(WAS_BOOSTED, first, second, earlier))
    if reply and reply[0][0] not in BLOCKS | BOOSTS and rng.random() < 0.5:
        clauses.append(clause(ATTACKING, second, first, reply))
    elif reply:
        clauses.append(
            clause(REPLYING + "|{S} blocks with {}" * (reply[0][0] in BLOCKS), second, first, reply)
        )
    rng.shuffle(clauses)
    return "".join(each + rng.choice(JOINS) for each in clauses[:-1]) + clauses[-1]


def case(rng):
    """A line, and each side's cards and plays."""
    stat, other = rng.choice(list(STRENGTH)), rng.choice(list(STRENGTH))
    attacker = some(rng, (STRENGTH[stat], 1))
    is_total = attacker[0][0].startswith(stat)  # A stated stat includes what cards add to it.
    attacker += some(rng, (TRAINING, 0 if is_total else 0.5), (EXTRAS, 0.3), (ARMOR, 0 if is_total else 0.1))
    earlier, play = some(rng, (EARLIER, 0.25)), some(rng, (ATTACKS[stat], 1))
    reply = some(rng, (rng.choice([BLOCKS, BLOCKS, BOOSTS, ATTACKS[other]]), 0.4))
    strikes_back = bool(reply) and reply[0][0] in ATTACKS[other]
    target = some(rng, (ARMOR, 1), (STRENGTH[other], 1 if strikes_back else 0.2))
    if {"Magic Robe", "Gi"} & {*dict(target)}:
        target = [(name, ways) for name, ways in target if not name.startswith(("magic", "agility"))]
    line = rng.choice([in_short, in_clauses])(rng, attacker, earlier, play, target, reply)
    sides = ((attacker + earlier, play), (target, reply))
    return line, [(sorted(filter(None, dict(cards))), [name for name, _ in plays]) for cards, plays in sides]
