"""What the grammar of a sentence says about whose each mention is.

It picks no side. Each phrase has an owner, which is only a number, and the grammar ties owners to each other,
as the same fighter or as opponents, some for sure and some more loosely. `readings.py` weighs the ties.
"""

from dataclasses import dataclass, replace
from itertools import combinations
from typing import NamedTuple

from referee.core.names import listed
from referee.core.text.errors import Refused
from referee.games.karacterz.schema.terms import BASIC_ACTIONS
from referee.games.karacterz.text.mentions import Item, Mention, Word, role_at
from referee.games.karacterz.text.people import PARTS, PRONOUNS, People
from referee.games.karacterz.text.roles import AIMS, BREAKS, OBJECTS, OWNERS, SUBJECTS, VERBS

ATTACKER = 0
"""The owner who is the answer's Attacker."""
SLIGHT, WEAK, FAIR, FIRM, STRONG, SURE = 1, 2, 3, 4, 6, 100
"""What it costs a reading to break a tie."""

_STOPS = (".", ";", "but", "if", "asks")
_DOING = ("has", "plays", "uses", "activates", "attacks", "takes", "hit by")


class Tie(NamedTuple):
    first: int
    second: int
    is_same: bool
    weight: int


@dataclass(eq=False, repr=False)
class _Clause:
    subject: int
    owner: int
    """Of what is mentioned next, unless a word says otherwise."""
    is_named: bool = False
    """Whether the owner was named as a person."""
    object: str = ""
    """What the owner is, if not the subject: "awaited", "pronoun", "name", "someone" or "card"."""
    last: Mention | None = None
    """The latest mention of the owner's."""
    last_owner: int = 0
    has_action: bool = False
    is_having: bool = False


class Clauses:
    def __init__(self, items: list[Item], people: People, lists_plays: bool) -> None:
        """`lists_plays`: an option gave the attacker, so that a plain list is of that fighter's plays."""
        self.items, self.people, self.lists_plays = items, people, lists_plays
        self.count = ATTACKER + 1
        self.ties: list[Tie] = []
        self.attackers: list[tuple[int, int]] = []
        """Those who are said to attack, each with a weight."""
        self.owners: list[tuple[Mention, int]] = []
        self.persons: dict[str, int] = {}
        self.has_foe = False
        """Whether the words have spoken of someone who is attacked."""
        self._gap: list[str] = []
        """The roles since the latest mention, person or verb."""
        self._loose: list[int] = []
        """The places in `ties` of the list so far, which a `vs` shows to be one fighter's."""
        self._outer: list[_Clause] = []
        self._pronouns: list[tuple[str, int]] = []
        self._possessor: int | None = None
        self._player: int | None = None
        """The owner of the latest action."""
        self._striker: int | None = None
        """The one who was said to attack, while the attack is not yet named."""
        self._unnamed_victim: int | None = None
        """In `getting hit by a fireball`, this is most likely the speaker."""
        opening = self._new(ATTACKER, STRONG) if lists_plays else self._new()
        self._opening, self._clause = opening, _Clause(opening, opening)
        for at, item in enumerate(items):
            self._at = at
            if isinstance(item, Mention):
                self._mention(item)
            elif item.role in (*SUBJECTS, *OWNERS, *OBJECTS, "person"):
                self._person(item)
            else:
                self._word(item)
        self._tie_persons()

    def _new(self, like: int | None = None, weight: int = SURE) -> int:
        self.count += 1
        if like is not None:
            self._tie(like, self.count - 1, True, weight)
        return self.count - 1

    def _tie(self, first: int, second: int, is_same: bool, weight: int) -> None:
        self.ties.append(Tie(first, second, is_same, weight))

    def _open(self, subject: int, is_named: bool = False) -> None:
        self._clause, self._gap, self._loose = _Clause(subject, subject, is_named), [], []

    def _ahead(self, *skipped: str) -> Item:
        return next((each for each in self.items[self._at + 1 :] if each.role not in skipped), Word("."))

    def _has_gap(self, *roles: str) -> bool:
        return any(role in self._gap for role in roles)

    def _word(self, word: Word) -> None:
        role, clause = word.role, self._clause
        self._possessor = None if role in BREAKS else self._possessor
        if role == "(":
            self._outer.append(replace(clause))
        if role == ")" and self._outer:
            self._clause, self._gap = self._outer.pop(), []
        elif role == "who" and role_at(self.items, self._at + 1) != "gives":
            self._open(clause.last_owner if clause.last else clause.owner, clause.is_named)
        elif (
            role == "it" and self._player is not None and self._ahead("is").role in ("attacks", "blocked by")
        ):
            self._open(self._player)
        elif role in (*AIMS, "blocked by"):
            self._preposition(role)
        elif role in VERBS:
            self._verb(word)
        elif role == "deals" and role_at(self.items, self._at - 1) in (*SUBJECTS, "person"):
            self.attackers.append((clause.subject, WEAK if self._ahead().role == "asks" else 0))
        elif role == "from" and clause.is_having and self._ahead("the", *OWNERS).role == "person":
            self._aim(0)
        elif role == "from" and clause.object and clause.has_action and clause.last is None:
            self._clause = _Clause(clause.subject, clause.subject, object="awaited", has_action=True)
        elif role not in ("the", "another", "now", "in all", "up"):
            self._gap.append(role)

    def _verb(self, word: Word) -> None:
        role, following = word.role, self._ahead("the", "it", *OWNERS)
        is_block = isinstance(following, Mention) and following.kind == "block"
        if role == "using" and self._clause.object and not (is_block or self._has_gap(*BREAKS)):
            self._gap.append("with")
            return
        self._find_subject(word)
        clause = self._clause
        clause.is_having = role in ("has", "is")
        is_attack = isinstance(following, Mention) and following.kind in ("attack", "combat")
        if role == "attacks":
            is_bare = following.role in BREAKS and not clause.is_named
            self.attackers.append((clause.subject, 0 if is_bare else SURE - 1))
            self._striker, clause.has_action = clause.subject, True
            is_weapon = isinstance(following, Mention) and following.card and following.card.kind == "weapon"
            is_weapon = is_weapon and (word.text.startswith("sw") or self._ahead().role in OWNERS)
            if following.role in ("mention", "person", *OBJECTS) and not (is_attack or is_weapon):
                self._aim(0)
        elif role == "takes" and isinstance(following, Mention) and self._may_be_taken_as_action(following):
            self._open(self._new())
        elif role == "gets" and is_attack:
            self._open(self._new())  # It may be drawn or suffered.
        elif role == "hit by" or (role == "takes" and not self._is_own_action(following)):
            if not (self.owners or clause.is_named):
                self._unnamed_victim = clause.subject
            self._aim(0)
            self.attackers.append((self._clause.owner, WEAK if following.role == "asks" else FIRM))
            self._striker = self._clause.owner
            self._open(self._clause.owner)
            self._clause.object = "awaited"
        elif role in ("blocks", "stops") and following.role in ("mention", *OBJECTS) and self._sees_attack():
            self._aim(0)

    def _may_be_taken_as_action(self, attack: Mention) -> bool:
        """`I take a Half Attack` may be made or suffered."""
        later = [item.role for item in self.items[self._at + 1 :]]
        is_anothers = "from" in later or later[0] in OWNERS
        return attack.name in BASIC_ACTIONS and attack.kind == "attack" and not is_anothers

    def _is_own_action(self, following: Item) -> bool:
        """`he takes a Full Block`."""
        return isinstance(following, Mention) and following.kind in ("block", "boost")

    def _find_subject(self, verb: Word) -> None:
        """A verb with no subject of its own has the one before: `he has padded and dodges`."""
        clause = self._clause
        if self._has_gap(*BREAKS) and (clause.last or clause.object):
            is_sure = clause.is_named and not clause.object and not self._has_gap(",", *_STOPS)
            subject = self._new(clause.subject, SURE if is_sure else WEAK if self._has_gap(*_STOPS) else FAIR)
            if clause.object:
                self._tie(subject, clause.owner, True, STRONG if verb.text.endswith("ing") else SLIGHT)
            self._open(subject, is_sure)
        elif clause.object and clause.object != "awaited":
            self._open(clause.last_owner if clause.last else clause.owner, clause.is_named)
        elif clause.last:
            loose = self._loose
            self._open(clause.last_owner, clause.is_named)
            self._clause.has_action, self._loose = clause.has_action, loose
        self._gap = []

    def _sees_attack(self) -> bool:
        """Whether the phrase that starts here is an attack: `my 9 magic fireball`."""
        for item in self.items[self._at + 1 :]:
            if isinstance(item, Mention) and item.kind in ("attack", "combat"):
                return True
            if item.role not in ("mention", "the", *OWNERS):
                break
        return False

    def _preposition(self, role: str) -> None:
        clause, following = self._clause, self._ahead("the", "in all", *OWNERS)
        last = clause.last
        if role == "blocked by":
            self._clause.subject = clause.subject if self._player is None else self._player
            self._aim(0)
        elif following.role not in ("mention", "person", *OBJECTS) or clause.object == "awaited":
            return
        elif role in ("at", "to") and not isinstance(following, Mention):
            is_held = (last is not None and not last.is_action) or clause.is_having
            if is_held and (self._names_owner(following) or (clause.is_having and not clause.has_action)):
                self._gap.append("for")  # `2 defend on him`
            else:
                self._aim(WEAK)
        elif role == "to" and isinstance(following, Mention) and following.kind == "block":
            self._gap.append("for")  # `he discards a card to full block`
        elif role in ("at", "to") and isinstance(following, Mention) and not following.is_defensive:
            needed = last.needed_stat if last and last.is_action else None
            is_others = following.name in _STATS and needed is not None and needed != following.name
            if (
                (following.kind == "equipment" or is_others or role == "to")
                and not clause.is_having
                and not following.is_action
            ):
                self._aim(WEAK)
            else:
                self._gap.append("with" if following.kind == "total" else ",")  # `fireball at 9 magic`
        elif role in ("at", "to") and clause.is_having and not clause.has_action:
            self._gap.append("with")  # `he is on 2 defend`
        elif role == "into" and isinstance(following, Mention) and self._is_follow_up(following):
            self.items[self._at] = Word("then")
            self._gap.append("then")
        elif (
            role == "into"
            and isinstance(following, Mention)
            and following.kind == "attack"
            and last
            and not last.is_defensive
        ):
            self._gap.append(",")  # `staff -> rock barrage -> padded`
        else:
            self._aim(WEAK)

    def _names_owner(self, person: Item) -> bool:
        """`kite shield on defender`, but not `fireball with a wand on him`."""
        last = self._clause.last
        is_apart = self._clause.last_owner != self._clause.owner or not self._clause.has_action
        return is_apart and last is not None and last.is_defensive and person.role != "mention"

    def _is_follow_up(self, mention: Mention) -> bool:
        """`dodge into agility stat` is a combo, and `fireball into padded` an attack."""
        is_next = mention.has_power(lambda power: power.attack and {"follow-up", "blocked"} & {*power.when})
        return self._clause.has_action and not self._clause.object and (mention.kind == "attack" or is_next)

    def _aim(self, weight: int) -> None:
        """Turns to the subject's opponent. `weight`: how surely the subject is the one who attacks."""
        clause = self._clause
        if self._has_gap("asks", ".", ";"):
            self._open(self._new() if self._player is None else self._new(self._player, FIRM))
            clause = self._clause
        if not clause.object:
            for place in self._loose:
                self.ties[place] = self.ties[place]._replace(weight=STRONG)
        self.attackers.append((clause.subject, weight))
        self._clause = _Clause(clause.subject, self._new(), object="awaited", has_action=clause.has_action)
        self._tie(clause.subject, self._clause.owner, False, SURE)
        self.has_foe, self._gap, self._loose = True, [], []

    def _person(self, word: Word) -> None:
        person, clause = self._owner_of(word), self._clause
        following = self._ahead()
        is_subject = word.role in SUBJECTS or (
            following.role in VERBS and not following.typed.endswith("ing")
        )
        is_you = word.about == "you" and not (following.role in VERBS or following.role == "mention")
        is_subject = is_subject and not is_you
        last = clause.last
        if word.role in OWNERS:
            self._possessor = person
            return
        if role_at(self.items, self._at - 1) == "is" and word.role in OBJECTS and not clause.is_named:
            self._tie(clause.subject, person, True, SURE)  # `the katana is mine`
            return
        if last and last.kind == "attack" and not self._gap and not is_subject and not clause.object:
            self._aim(WEAK)  # `Ann fireballs Bo`
            clause = self._clause
        if word.text == "target" and clause.is_named and not (last or self._gap or clause.is_having):
            self._verb(Word("attacks"))  # `I target Bo`
        elif clause.object == "awaited" and not (word.role in SUBJECTS and not is_you):
            self._tie(clause.owner, person, True, SURE)
            kind = "pronoun" if word.role != "person" else "someone" if word.about == "someone" else "name"
            clause.object = "" if clause.owner == clause.subject else kind
            clause.is_named, self._gap = word.about != "someone", []
        elif self._is_said_of_last(word, is_subject):
            self._tie(clause.last_owner if last else clause.owner, person, True, SURE)
            if self._has_gap("from") and last:
                self._clause = _Clause(clause.last_owner, clause.last_owner, has_action=True)
            self._gap = []
        else:
            if word.about == "someone" and self.owners:
                self._tie(clause.subject, person, False, WEAK)
            self._open(person, is_named=word.about != "someone")

    def _is_said_of_last(self, word: Word, is_subject: bool) -> bool:
        """`the padded guy`, `2 defend for him`, `fireball from Ann`, `I am the target`."""
        clause, gap = self._clause, [role for role in self._gap if role != "the"]
        is_part = word.about in (*PARTS, "someone", "opponent")
        if clause.last is None:
            is_beside = gap in ([], ["("], [":"], ["with"]) and role_at(self.items, self._at - 1) != "asks"
            was_part = any(self.persons.get(part) == clause.owner for part in PARTS)
            return clause.is_named and is_beside and word.role == "person" and (is_part or was_part)
        if word.about == "someone" and role_at(self.items, self._at - 1) == "mention":
            return not clause.last.is_action
        if gap in (["for"], ["from"]):
            return word.role not in SUBJECTS
        return (
            is_part
            and not gap
            and not clause.last.is_action
            and (self._ahead().role in BREAKS or not is_subject)
            and self._ahead().role != "mention"
        )

    def _owner_of(self, word: Word) -> int:
        if word.about == "someone":
            return self._new()
        if word.about not in PRONOUNS:
            if word.about not in self.persons:
                self.persons[word.about] = self._new()
            return self.persons[word.about]
        pronoun, clause = self._new(), self._clause
        self._pronouns.append((word.about, pronoun))
        if word.role in OWNERS and not self._has_gap(*BREAKS):
            self._tie(pronoun, clause.subject, True, SLIGHT)
        elif word.role in SUBJECTS and clause.object and not self.persons and len(self._pronouns) == 1:
            self._tie(pronoun, clause.subject, False, FIRM)  # `fireball vs padded if they dodge`
        elif word.role in SUBJECTS and clause.is_named:
            self._tie(pronoun, clause.owner, True, SLIGHT)
        return pronoun

    def _mention(self, mention: Mention) -> None:
        clause = self._clause
        last, possessor, self._possessor = clause.last, self._possessor, None
        if last and not self._gap and not clause.object and self._is_object_of(last, mention, possessor):
            self._aim(0)
            clause = self._clause
        owner = self._owner(mention, is_possessed=possessor is not None)
        clause = self._clause
        if possessor is not None:
            self._tie(owner, possessor, True, SURE)
            if mention.kind == "equipment" and role_at(self.items, self._at - 2) == "has":
                self._tie(owner, clause.subject, True, SURE)  # `he has my staff` is not clear.
            clause.owner, clause.is_named = owner, True
        mention.is_owned = clause.is_named
        is_used = any(
            each.role in ("discards", "activates") for each in self.items[max(self._at - 2, 0) : self._at]
        )
        if mention.is_definite or is_used or self._is_subject(mention):
            for earlier, earlier_owner in self.owners:
                if earlier.name == mention.name and mention.kind != "total":
                    self._tie(owner, earlier_owner, True, FIRM)
        self.owners.append((mention, owner))
        clause.object = "card" if clause.object == "awaited" else clause.object
        clause.object = "" if clause.owner == clause.subject else clause.object
        clause.last, clause.last_owner, self._gap = mention, owner, []
        if mention.is_action:
            clause.has_action, self._player = True, owner
        if mention.kind in ("attack", "combat"):
            self._striker = None

    def _is_object_of(self, verb: Mention, mention: Mention, possessor: int | None) -> bool:
        """`mage fireballs samurai`, `I fireball his padded`, `he dodges my fireball`."""
        if verb.kind == "block":
            self._at -= 1
            is_aimed = self._sees_attack()
            self._at += 1
            return is_aimed and (self._clause.is_named or mention.kind == "attack" or possessor is not None)
        is_verb = verb.typed.lower().endswith("s") and not verb.name.endswith("s") and verb.amount == 1
        has_article = possessor is not None or role_at(self.items, self._at - 1) == "the"
        is_person = mention.card is not None and mention.card.kind == "class"
        is_object = mention.is_defensive or (is_person and (is_verb or has_article))
        return verb.kind == "attack" and (is_verb or has_article) and is_object and not mention.is_action

    def _is_subject(self, mention: Mention) -> bool:
        following = self._ahead()
        is_verb = following.role in _DOING and not following.typed.endswith("ing")
        is_verb = is_verb or (following.typed.lower() in ("is", "was") and mention.kind != "total")
        return is_verb or (
            isinstance(following, Mention) and following.typed.lower() == f"{following.name.lower()}s"
        )

    def _owner(self, mention: Mention, is_possessed: bool) -> int:
        clause, last = self._clause, self._clause.last
        is_means = self._has_gap("with", "using") and not self._has_gap("and")
        is_means = is_means or (self._gap == ["for"] and not mention.is_defensive)
        if is_means and self._striker is not None and mention.kind in ("attack", "combat"):
            self._open(self._new(self._striker, STRONG), clause.is_named)
            return self._clause.owner
        if self._has_gap("then") and (mention.is_action or mention.is_played) and (last or clause.object):
            player = clause.subject if clause.has_action or self._player is None else self._player
            self._open(self._new(player, FIRM))
            return self._clause.owner
        if clause.object == "awaited":
            return clause.owner
        if is_means and clause.object:
            return self._means(mention)
        if last is None and (not self._has_gap(*BREAKS) or self._gap[-1] in (":", "(")):
            return self._new(clause.owner, FIRM) if is_possessed else clause.owner
        if last and self._belongs_with(last, mention) and not is_possessed:
            return clause.last_owner
        weight = self._weight(mention)
        owner = self._new(clause.last_owner if is_means and last else clause.owner, weight)
        is_subject = self._has_gap(*BREAKS) and (self._is_subject(mention) or is_possessed)
        if self._has_gap(*_STOPS) or is_subject or mention.kind in ("attack", "combat", "block"):
            loose = self._loose if not (clause.is_named or clause.object or self._has_gap(*_STOPS)) else None
            self._open(owner)
            self._loose = [] if loose is None or clause.has_action else [*loose, len(self.ties) - 1]
        elif not clause.object:
            self._loose.append(len(self.ties) - 1)
        return owner

    def _means(self, mention: Mention) -> int:
        """After the object, `with` may tell of either: `I hit him with a katana`, `someone with a wand`."""
        clause, last = self._clause, self._clause.last
        is_class = last is not None and last.card is not None and last.card.kind == "class"
        if last and self._belongs_with(last, mention):
            return clause.last_owner
        if clause.object == "someone" and last is None and not mention.is_action:
            return clause.owner
        owner = self._new()
        if mention.is_defensive and not (last and last.kind == "attack"):
            self._tie(owner, clause.owner, True, FAIR if clause.object != "card" or is_class else SLIGHT)
        elif clause.object in ("pronoun", "name") and last is None:
            self._tie(owner, clause.subject, True, STRONG if clause.object == "pronoun" else WEAK)
        else:
            self._tie(owner, clause.owner, True, FIRM if is_class else SLIGHT)
        self._clause = _Clause(clause.subject, owner, object="card", has_action=clause.has_action)
        return owner

    def _belongs_with(self, last: Mention, mention: Mention) -> bool:
        """Whether a mention is surely of the same fighter as the one before."""
        if self._has_gap(*_STOPS) or (self._has_gap(*BREAKS) and self._is_subject(mention)):
            return False
        is_claimed = role_at(self.items, self._at + 1) in ("for", "at", "(") and self._ahead(
            "for", "at", "("
        ).role in ("me", "my")
        if is_claimed and self._has_gap(","):
            return False  # `vs padded, rondache for me`
        if self._outer and self._outer[-1].last is None and not mention.is_action:
            return True  # `Bo (padded, wand)`
        if self._has_gap("from", "because", "gives", "so") and "total" in (last.kind, mention.kind):
            return not mention.is_action or last.kind == "total"
        if mention.is_action:
            is_listed = last.is_action and self.lists_plays and not self._clause.object
            is_paid = last.costs_a_card or (last.kind == "equipment" and last.is_played)
            return is_listed or (is_paid and self._gap in (["with"], ["+"], [":"], ["("], ["for"]))
        if last.is_action:
            return self._gap == ["+"] and not mention.only_defends and not self._clause.object
        if self._clause.object and self._has_gap("with", "using", "("):
            return bool(last.card and last.card.carries)
        are_stats = last.kind == mention.kind == "total" and {last.name, mention.name} <= _STATS
        if are_stats and self._has_gap(",") and not self._clause.is_named:
            return False
        return last.is_defensive == mention.is_defensive

    def _weight(self, mention: Mention) -> int:
        """How closely a mention is tied to the clause so far."""
        clause = self._clause
        is_attack = mention.kind in ("attack", "combat")
        is_echo = mention.is_definite and any(each.name == mention.name for each, _ in self.owners)
        if (
            is_echo
            or self._has_gap("asks")
            or (is_attack and self._has_gap(*_STOPS) and not clause.has_action)
        ):
            return 0
        if self._has_gap(*_STOPS) or (self._has_gap(",") and self._is_subject(mention)):
            return SLIGHT if mention.is_action or self._is_subject(mention) or clause.object else WEAK
        if is_attack and (clause.object or (clause.is_named and self._has_gap(","))):
            return SLIGHT
        if mention.kind in ("attack", "combat", "block"):
            return WEAK if self._has_gap(",", ":") else FAIR
        if self._has_gap("and", "+", "with", "using", "in"):
            return WEAK if self._is_subject(mention) else STRONG
        is_listed = (clause.is_named and not clause.object) or (not self._gap and not clause.has_action)
        return FIRM if is_listed or (self._outer and not clause.object) else WEAK

    def _tie_persons(self) -> None:
        persons = dict(self.persons)
        for part, is_attacker in zip(PARTS, (True, False), strict=True):
            if part in persons:
                self._tie(ATTACKER, persons.pop(part), is_attacker, SURE)
        speaker = persons.pop("I", None)
        speaker = persons.pop("you", None) if speaker is None else speaker
        self._check_two(persons, has_speaker=speaker is not None)
        if speaker is not None:
            self.attackers.append((speaker, SLIGHT))
            if self._unnamed_victim is not None:
                self._tie(self._unnamed_victim, speaker, True, FIRM)
            for other in [*persons.values(), *(owner for _, owner in self._pronouns)]:
                self._tie(speaker, other, False, SURE)
            return
        for first, second in combinations(persons.values(), 2):
            self._tie(first, second, False, SURE if len(persons) == 2 else FAIR)
        for (pronoun, first), (later, second) in combinations(self._pronouns, 2):
            if pronoun != later or len(persons) < 2:
                self._tie(first, second, pronoun == later, FAIR)
        for pronoun, owner in self._pronouns:
            for name, person in persons.items():
                if pronoun != "they" and (own := self.people.pronouns.get(name)):
                    self._tie(owner, person, own == pronoun, WEAK if own == pronoun else STRONG)
        # The speaker has left themself out: `fireball with magic 9, he has padded`.
        others = [*persons.values(), *(owner for _, owner in self._pronouns[:1])]
        if len(persons) < 2 and others and not self.has_foe:
            self._tie(self._opening, others[0], False, WEAK)
        if len(persons) < 2 and others:
            speaker = self._new()
            self._tie(speaker, others[0], False, SURE)
            self.attackers.append((speaker, SLIGHT))

    def _check_two(self, persons: dict[str, int], has_speaker: bool) -> None:
        names = [self.people.names[each] for each in persons if each in self.people.names]
        relatives = [each for each in persons if each not in (*self.people.names, "opponent", "you")]
        for several in (names, relatives):
            if len(several) + has_speaker > 2:
                everyone = listed([*sorted(several), *(["you"] if has_speaker else [])])
                raise Refused(f"this names {everyone}, and calc takes two players. `referee play` takes more")


_STATS = {"magic", "agility", "physical"}
