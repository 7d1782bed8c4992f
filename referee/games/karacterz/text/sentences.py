"""Which fighter each mention of a sentence is about: `fireball with magic 9 vs padded`."""

from itertools import takewhile

from referee.core.text.errors import Refused
from referee.games.karacterz.schema.powers import Power
from referee.games.karacterz.text.held_or_played import HOLDING, PLAYING, Context, take
from referee.games.karacterz.text.mentions import Mention, check_roles
from referee.games.karacterz.text.sides import Side

_PERSONS = {"I": "I", "my": "I", "me": "I", "they": "they", "their": "they", "them": "they"}
_OWNERS = (*_PERSONS, "attacker", "target", "someone", "who")
_TURNING = ("against", "into", "at", "to", "attacks", "from", "stops", "through")
_LISTING = frozenset(("and", "+", ",", "with", "("))
_SAY_WHOSE = 'Say whose it is, as in "fireball with magic 9 against someone with padded armor"'


class Sentence:
    """Reads mentions into two sides. `lists_plays`: until a word says otherwise, equipment is played."""

    def __init__(self, sides: tuple[Side, Side], lists_plays: bool) -> None:
        self.sides = sides
        self.lists_plays = lists_plays
        self.current = 0
        self.subject = 0
        """The side that attacks, as far as is known. `against` turns to the other."""
        self.persons: dict[str, int] = {}
        """The sides of "I" and of "they"."""
        self.rounds: list[int] = []
        self.has_two_sides = False
        self.is_pinned = False
        """Whether the words `attacker` or `target` have said which side is which."""
        self._attacker = 0
        """The side that the word `attacker` means."""
        self._is_named = False
        """Whether the current side was named as a person, and so owns what follows."""
        self._is_subject_said = False
        """Whether someone has been said to attack."""
        self._is_hit = False
        """Whether the current side is the object of `hits` or `attacks`."""
        self._said: list[Mention] = []
        """What has been mentioned since the sentence last turned."""
        self._later: list[Mention] = []

    @property
    def side(self) -> Side:
        return self.sides[self.current]

    @property
    def other(self) -> Side:
        return self.sides[1 - self.current]

    def read(self, mentions: list[Mention]) -> None:
        for index, mention in enumerate(mentions):
            self._later = mentions[index + 1 :]
            for at in range(len(mention.before)):
                self._follow_role(mention, at)
            check_roles(mention)
            if mention.kind == "total" and mention.name == "round":
                self.rounds.append(mention.amount)
            elif mention.kind != "end":
                self._check_owner(mention)
                if self._is_lacking_stat(mention):
                    self.other.describe(mention)
                else:
                    self._take(mention, opens=index == 0)

    def _take(self, mention: Mention, opens: bool) -> None:
        side, is_subject = self.side, self.current == self.subject
        was_attack = side.plays.attacks or self.other.plays.attacks
        previous = self._said[-1] if self._said else None
        mention.is_owned = self._is_named
        last_play = side.plays.mentions[-1] if side.plays.data else None
        take(side, mention, Context(previous, self.lists_plays, is_reply=not (previous or is_subject)))
        is_follow_up = last_play and side.plays.mentions[-1:] == [mention] and mention is not last_play
        if is_follow_up and previous is not last_play and not mention.follows("then"):
            side.stray_plays.append(mention)
        self._said.append(mention)
        if side.plays.attacks and (not was_attack or (mention.kind == "attack" and self._is_named)):
            self.subject = self.current
        if side.fighter and side.fighter[-1] is mention and mention.follows(*HOLDING):
            self.lists_plays = False
        # In `combatant with physical 7`, the Combatant is what is played.
        is_topic = self._later[0].kind == "end" or self._later[0].follows(*HOLDING, "attacks")
        is_person = mention.card is not None and mention.card.kind == "class"
        is_topic = is_topic and not (is_person and any(each.kind == "attack" for each in self._later))
        if opens and is_subject and is_topic and mention.is_played and not mention.follows("has", ":"):
            side.undecided.append(mention)

    def _follow_role(self, mention: Mention, at: int) -> None:
        roles = mention.before
        role, previous, later = roles[at], roles[at - 1] if at else "", roles[at + 1 :]
        if role in _OWNERS:
            if role == "someone" and not previous and self._said and self._said[-1].kind == "attack":
                self._turn_to(1 - self.current)
            self._name(role, previous, later, mention)
        elif role == "into" and self._is_follow_up(mention):
            roles[at] = "then"
        elif self._turns(role, later, mention):
            is_blocking = [each.kind for each in self.side.plays.mentions] == ["block"]
            if role in ("from", "takes", "stops", "blocks") or (role == "against" and is_blocking):
                self.subject, self._is_subject_said = 1 - self.current, role == "from"
                self._turn_to(self.subject)
            else:
                self._turn_to(1 - self.subject)
                self._is_hit = role == "attacks"

    def _is_follow_up(self, mention: Mention) -> bool:
        """`dodge into agility stat` is a combo, and `fireball into padded` an attack."""
        follows_up = mention.kind == "attack" or mention.has_power(_follows_up)
        return self.current == self.subject and bool(self.side.plays.data) and follows_up

    def _turns(self, role: str, later: list[str], mention: Mention) -> bool:
        """Whether a word turns to the other side."""
        side = self.side
        has_object = later[0] not in ("and", ",", ":", "asks", *HOLDING) if later else mention.kind != "end"
        if role == "at" and mention.kind == "total" and not later:
            return self._is_targets_total(mention)
        if role in ("at", "to", "attacks", "through"):
            return has_object
        if role == "from" and self._said and self._said[-1].kind == "word":
            return False  # `first strike from offensive tactics`
        if role == "from":
            return not side.plays.attacks and bool(side.fighter or side.plays.data or self.has_two_sides)
        if role == "takes":
            is_said = self._is_named or bool(self._said)
            return mention.kind == "attack" and not later and is_said and not side.plays.attacks
        if role == "blocks":
            return mention.kind == "attack" and bool(side.plays.data or side.fighter)
        return role in ("against", "into", "stops")

    def _is_targets_total(self, total: Mention) -> bool:
        """`fireball at 9 magic` tells of the attacker, and `fireball at 2 defend` of the target."""
        if self.current != self.subject or any(each.follows(*_TURNING) for each in self._later):
            return False
        is_described_later = any(each.follows("attacker") for each in self._later)
        if not total.is_defensive and (self.side.can_attack or is_described_later):
            raise Refused(f'"{total.typed}" could be either fighter\'s. {_SAY_WHOSE}')
        return total.is_defensive

    def _turn_to(self, index: int) -> None:
        self.has_two_sides, self.lists_plays, self._is_named = True, False, False
        self.current, self._said, self._is_hit = index, [], False

    def _name(self, role: str, previous: str, later: list[str], mention: Mention) -> None:
        is_object = previous in (*_TURNING, "blocks")
        if role in ("attacker", "target"):
            self._name_part(role, previous)
        elif person := _PERSONS.get(role):
            if not self.persons:
                index = self.current if is_object else self._side_of_first(person, mention)
                self.persons = {each: index if each == person else 1 - index for each in ("I", "they")}
            self._turn_to(self.persons[person])
        self._is_hit = previous == "attacks" and not {*later} - {"with", "using", "my", "their"}
        if "attacks" in later[:1] or later[:2] == ["has", "attacks"]:
            self.subject, self._is_subject_said = self.current, True
        # In `I hit him with a katana`, the katana is not his.
        is_hit = (role in ("me", "them") and previous != "from") or (role == "they" and self._is_hit)
        self._is_named = not (is_hit and later[:1] in (["with"], ["using"], ["("], ["for"]))

    def _name_part(self, part: str, previous: str) -> None:
        """`target: padded` turns to the target, and `I am the target` says who that is."""
        if previous == "has" and self._said:
            raise Refused(f'write "{part}:" before what the {part} has')
        if previous in ("I", "they", "has") and self._is_named and not self.is_pinned:
            self.subject = self._attacker = self.current if part == "attacker" else 1 - self.current
            self._is_subject_said = True
        else:
            self.is_pinned = self._attacker == 0
            self._turn_to(self._attacker if part == "attacker" else 1 - self._attacker)

    def _side_of_first(self, person: str, mention: Mention) -> int:
        """The speaker attacks, unless all that is said of them is defence: `fireball with M9, I dodge`."""
        attacker = self.sides[self.subject]
        if not attacker.plays.attacks:
            return int(person == "they")
        rest = [mention, *self._later[:-1]]
        is_alone = not any(each.follows("they", "their", "them", "target", *_TURNING) for each in rest)
        if mention.kind == "block":
            return 1 - self.subject
        if person == "I" and is_alone and attacker.can_attack and all(each.is_defensive for each in rest):
            if not all(each.only_defends or each.kind in ("block", "nothing") for each in rest):
                raise Refused(f'"{mention.typed}" could be either fighter\'s. {_SAY_WHOSE}')
            return 1 - self.subject
        return self.subject if person == "I" else 1 - self.subject

    def _check_owner(self, mention: Mention) -> None:
        """Turn back to the attacker for what can only be theirs, and refuse what could be either's."""
        if self._is_others_block(mention) or self._is_blocked_attack(mention):
            self._turn_to(1 - self.current)
        elif not self.has_two_sides:
            return
        elif mention.kind in ("attack", "combat") and not mention.place:
            is_first = not (self.side.plays.data or self.other.plays.attacks)
            is_means = self._is_hit and mention.follows("with", "using")  # `hits Bo with fireball`
            if is_means or (is_first and self._is_others_attack(mention)):
                self._turn_to(1 - self.current)
        elif self.current != self.subject and not self._is_named and self._is_attackers(mention):
            self._turn_to(self.subject)

    def _is_others_block(self, mention: Mention) -> bool:
        """A block that comes after an attack answers it, unless `then` makes a combo of the two."""
        side = self.side
        if mention.kind != "block" or mention.place or side.is_given or not side.plays.attacks:
            return False
        is_paid = side.plays.mentions[-1].costs_a_card or side.plays.mentions[-1].kind == "equipment"
        if is_paid and mention.before in (["with"], ["using"], ["+"], [":"], ["("]):
            return False
        is_said = mention.follows("then", "discards", "draws", *_OWNERS) or side.continues_list(mention)
        return not (is_said or self.other.plays.data)

    def _is_blocked_attack(self, mention: Mention) -> bool:
        """`agility 10 dodges fireball`."""
        side, previous = self.side, self._said[-1] if self._said else None
        is_object = mention.kind == "attack" and not (mention.before or mention.place or side.is_given)
        is_verb = previous is not None and previous.kind == "block" and side.plays.mentions == [previous]
        return is_object and is_verb and not self.other.plays.data

    def _is_lacking_stat(self, total: Mention) -> bool:
        """In `fireball vs dodge, magic 9, agility 10`, the attack has no other Magic."""
        if total.kind != "total" or self._is_named or self.side.plays.attacks or self.other.is_given:
            return False
        is_needed = any(each.attack_type == total.name for each in self.side.plays.mentions)
        is_given_later = any(each.gives(total.name) for each in self._later)
        is_apart = total.follows("for") or bool(self._said and total.follows(","))
        return is_apart and total.name == self.other.lacking_stat and not (is_needed or is_given_later)

    def _is_others_attack(self, mention: Mention) -> bool:
        """For the line's first attack, as in `magic 9 vs padded, fireball`."""
        side, other = self.side, self.other
        if not self._said:
            return not self._is_named and mention.follows("me", "them")
        if mention.follows(*PLAYING, "uses", "who", "attacks") and not mention.follows(":"):
            return False
        if not side.can_attack:
            return other.can_attack or bool(mention.before and any(each.is_defensive for each in self._said))
        is_apart = mention.follows(",", ";", ":", "with", "using") and (self.is_pinned or not self._is_named)
        if not other.can_attack:
            return self.current == 1 and not (other.fighter or self._is_named) and bool(mention.before)
        if self._is_subject_said:
            return self.current != self.subject
        if is_apart or mention.follows("asks"):
            return self.current == 1
        stat = mention.attack_type
        if side.gives(stat) != other.gives(stat) and self._is_named:
            return other.gives(stat)
        raise Refused(f'either fighter could play "{mention.typed}". Name it first, or say who plays it')

    def _is_attackers(self, mention: Mention) -> bool:
        """For what comes after the target, as in `fireball vs padded with magic 9`."""
        side, attacker = self.side, self.other
        if mention.follows("me", "them") and mention.follows("with", "using") and side.plays.attacks:
            return True  # `he fireballs me with a staff`
        if side.plays.attacks or any(each.card and each.card.kind == "class" for each in self._said):
            return False
        listed = [mention, *takewhile(lambda each: _LISTING.issuperset(each.before), self._later[:-1])]
        strengthening = [each for each in listed if not each.is_defensive and each.kind != "attack"]
        is_described = attacker.can_attack or any(
            each.follows(*_OWNERS) for each in self._later if _is_strength(each)
        )
        if mention.follows("with", "using") and strengthening and not side.plays.data:
            if all(each.is_action for each in strengthening) and not mention.is_defensive:
                return True
            if is_described and side.can_attack:
                return False
            if self._said and (is_described or mention.is_defensive):
                raise Refused(f'"{strengthening[0].typed}" could be either fighter\'s. {_SAY_WHOSE}')
            return True
        if not self._said or mention.is_defensive or mention.follows(*PLAYING):
            return False
        if mention.kind == "boost" or mention.place == "in_force":
            return True
        is_afterthought = all(each.kind == "total" and each.follows(",", "and") for each in strengthening)
        is_needed = attacker.plays.attacks and not (is_described or side.can_attack or side.plays.data)
        return (
            mention.follows(",") and is_afterthought and is_needed and len(strengthening) == len(self._later)
        )


def _follows_up(power: Power) -> bool:
    return "follow-up" in power.when or ("blocked" in power.when and power.attack is not None)


def _is_strength(mention: Mention) -> bool:
    return mention.kind in ("total", "equipment") and not mention.is_defensive
