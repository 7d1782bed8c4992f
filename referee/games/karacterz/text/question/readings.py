"""The ways to give each mention of a sentence to a side, weighed by its grammar and by the game's sense.

A sentence is answered only where one way is clearly the best.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import product

from referee.core.text.errors import Refused
from referee.games.karacterz.schema.keywords import STATS
from referee.games.karacterz.text.fighters import unsaid_attachments
from referee.games.karacterz.text.mentions import Mention
from referee.games.karacterz.text.question.clauses import Clauses
from referee.games.karacterz.text.question.sides import Side
from referee.games.karacterz.text.question.ties import ATTACKER, FAIR, FIRM, SLIGHT, STRONG, SURE, WEAK

SAY_WHOSE = 'Say whose it is, as in "I have magic 9 and play fireball, they have padded"'

_MOST_OPEN = 14
"""How many owners the sure ties may leave open. Each doubles the readings."""
_ONE_EACH = ("core", "class", "origin", "armor")
_HANDS = 2
_OF_NO_WEIGHT = ("round", "hand", "damage")
"""Totals that change no damage, whosever they are."""


def best_reading(clauses: Clauses, mentions: Sequence[Mention], sides: tuple[Side, Side]) -> list[int]:
    """The side of each owner."""
    owned = [(each, owner) for each, owner in clauses.owners if any(each is kept for kept in mentions)]
    sense = _Sense(clauses, owned, sides)
    loose = [tie for tie in clauses.ties if 0 < tie.weight < SURE]
    best: list[tuple[int, list[int]]] = []
    least = SURE * SURE
    for reading in _readings(clauses):
        cost = sum(tie.weight for tie in loose if (reading[tie.first] == reading[tie.second]) != tie.is_same)
        if cost < least + WEAK and (cost := cost + sense.cost(reading)) < least + WEAK:
            best.append((cost, reading))
            least = min(least, cost)
    chosen = min(best)[1]
    is_waited_for = any(each.waits_for_action for each, _ in owned)
    for cost, reading in best:
        for mention, owner in owned if cost < least + WEAK else ():
            if (
                reading[owner] != chosen[owner]
                and mention.kind != "nothing"
                and mention.name not in _OF_NO_WEIGHT
                and not (mention.when and not mention.lasts and not is_waited_for)
            ):
                raise _either(mention, [each for each, other in owned if reading[other] != chosen[other]])
    attacking = sense.attacking(chosen)
    said_to_attack = {chosen[owner] for owner, weight in clauses.attackers if weight > STRONG}
    if attacking and said_to_attack - attacking:
        raise Refused('name the attack that each makes, as in "if they play fireball"')
    return chosen


def _either(mention: Mention, moved: list[Mention]) -> Refused:
    if attack := next((each for each in moved if each.kind == "attack"), None):
        return Refused(f'either fighter could play "{attack.typed}". Name it first, or say who plays it')
    return Refused(f'"{mention.typed}" could be either fighter\'s. {SAY_WHOSE}')


def _readings(clauses: Clauses) -> Iterator[list[int]]:
    """Every way that keeps the sure ties."""
    group = list(range(clauses.count))
    is_opposed = [False] * clauses.count
    for first, second, is_same, weight in clauses.ties:
        if weight < SURE:
            continue
        turns = (is_opposed[first] == is_opposed[second]) != is_same
        kept, merged = sorted((group[first], group[second]))
        if kept == merged and turns:
            raise Refused('it is not clear who does what. Write "I" for one player and "they" for the other')
        for owner in range(clauses.count) if kept != merged else ():
            if group[owner] == merged:
                group[owner], is_opposed[owner] = kept, is_opposed[owner] != turns
    groups = sorted({*group} - {ATTACKER})
    if len(groups) > _MOST_OPEN:
        raise Refused("that is too much for one sentence. Give the fighters with -a and -t")
    for choice in product((0, 1), repeat=len(groups)):
        side_of = dict(zip(groups, choice, strict=True)) | {ATTACKER: int(is_opposed[ATTACKER])}
        yield [side_of[each] ^ opposed for each, opposed in zip(group, is_opposed, strict=True)]


class _Sense:
    """What it costs a reading to be a question that nobody would ask."""

    def __init__(self, clauses: Clauses, owned: list[tuple[Mention, int]], sides: tuple[Side, Side]) -> None:
        self.clauses, self.owned, self.sides = clauses, owned, sides
        played = [each for each in owned if _is_played(each[0])]
        attacks = [each for each in played if each[0].may_attack]
        self.attacks = sorted(attacks, key=lambda each: each[0].is_defensive)  # A Buckler only strikes back.
        if not self.attacks:
            self.attacks = [each for each in owned if each[0].is_played and each[0].may_attack][:1]
        self.played = played
        self._costs: dict[tuple[int, ...], int] = {}

    def attacking(self, reading: list[int]) -> set[int]:
        given = {side for side in (0, 1) if self.sides[side].plays.attacks}
        return given | {reading[owner] for _, owner in self.attacks}

    def cost(self, reading: list[int]) -> int:
        attacking = self.attacking(reading)
        said = self.clauses.attackers if attacking else ()
        cost = sum(min(weight, 2 * FIRM) for owner, weight in said if reading[owner] not in attacking)
        key = tuple(reading[owner] for _, owner in self.owned)
        if key not in self._costs:
            self._costs[key] = self._of_mentions(reading, attacking)
        return cost + self._costs[key]

    def _of_mentions(self, reading: list[int], attacking: set[int]) -> int:
        first = next((owner for _, owner in self.attacks or self.owned), ATTACKER)
        cost = 0 if reading[first] == 0 else 2 * FIRM if attacking == {1} else FAIR
        if self.sides[0].plays.attacks:
            cost = 0
        held = [
            [*side.fighter, *(each for each, owner in self.owned if reading[owner] == index)]
            for index, side in enumerate(self.sides)
        ]
        for index, side in enumerate(self.sides):
            plays = [*side.plays.mentions, *(each for each, owner in self.played if reading[owner] == index)]
            cost += _of_plays(plays, held[index], is_sought=side.is_sought) + _of_clashes(held[index])
            if attacking and index not in attacking:
                cost += self._of_idle(held[index], held[1 - index], side.is_given)
        return cost

    def _of_idle(self, target: list[Mention], attacker: list[Mention], is_given: bool) -> int:
        """Where only one attacks, what helps an attack is likely that one's, and armor the other's."""
        stats = {each.attack_type for each in attacker if each.kind == "attack"}
        cost = FIRM * sum(each.only_attacks for each in target)
        cost += SLIGHT * any(each.name == "hand" for each in target)
        cost += SLIGHT * any(
            each.gives(stat) and not each.is_defensive for each in target for stat in stats if stat
        )
        armor = [each for each in attacker if each.is_defensive]
        if armor and not (is_given or any(each.is_defensive for each in target)):
            is_alone = not (target or self.clauses.has_foe)
            is_idle = any(each.only_defends or each.is_action or each.kind == "nothing" for each in armor)
            cost += FIRM if is_alone and is_idle else WEAK
        return cost


def _is_played(mention: Mention) -> bool:
    """As far as can be told before the sides are known."""
    if mention.kind == "equipment":
        is_used = mention.follows("plays", "activates", "uses", "then", "discards")
        return mention.is_played and (is_used or mention.place == "activated")
    is_paid = mention.follows("discards", "draws") or mention.place not in ("", "used")
    return mention.is_action and not is_paid and (mention.kind != "boost" or mention.follows("plays"))


def _of_plays(plays: list[Mention], held: list[Mention], is_sought: bool) -> int:
    """A fighter has the stat that a play needs, and makes one play unless a word says `then`."""
    cost = 0
    for at, play in enumerate(plays):
        is_new = all(each.name != play.name for each in plays[:at])
        if is_new and not play.follows("then", "+") and any(each.kind != "boost" for each in plays[:at]):
            cost += STRONG if play.kind != "equipment" else 0
        elif not is_new and play.follows("plays") and not play.is_definite:
            cost += FAIR
        if is_sought or not is_new or (stat := play.needed_stat) is None:
            continue
        strength = sum(each.strength(stat) for each in held)
        if strength < FAIR:
            cost += STRONG if play.kind == "attack" and not strength else FAIR
    return cost


def _of_clashes(held: list[Mention]) -> int:
    """A fighter has one figure for a stat, one Class, one Armor and two hands."""
    stated = Counter(each.name for each in held if each.name in STATS and not each.is_change)
    cards = {each.name: each for each in held if each.card and not each.place}.values()
    kinds = Counter(each.card.kind for each in cards if each.card)
    kinds -= Counter(load.sort for _, load in unsaid_attachments([*cards]))
    hands = sum((each.card.hands or 0) * each.amount for each in cards if each.card and not each.is_defensive)
    clashes = sum(kinds[kind] > 1 for kind in _ONE_EACH) + (hands > _HANDS)
    clashes += any(each.kind == "nothing" and kinds[each.name] for each in held)
    return FAIR * clashes + STRONG * any(count > 1 for count in stated.values())
