"""What the grammar of a sentence says about whose each mention is.

It picks no side. Each phrase has an owner, which is only a number, and the grammar ties owners to each other,
as the same fighter or as opponents, some for sure and some more loosely. `readings.py` weighs the ties.
"""

from dataclasses import replace

from referee.games.karacterz.schema.keywords import BASIC_ACTIONS, STATS
from referee.games.karacterz.text.mentions import Item, Mention, Word, role_at
from referee.games.karacterz.text.question.owners import STOPS, Owners
from referee.games.karacterz.text.question.people import PARTS, PRONOUNS, People
from referee.games.karacterz.text.question.ties import FAIR, FIRM, SLIGHT, STRONG, SURE, WEAK, Clause
from referee.games.karacterz.text.roles import AIMS, BREAKS, OBJECTS, OWNERS, SUBJECTS, VERBS


class Clauses(Owners):
    def __init__(self, items: list[Item], people: People, lists_plays: bool) -> None:
        super().__init__(items, people, lists_plays)
        for at, item in enumerate(items):
            self._at = at
            if isinstance(item, Mention):
                self._mention(item)
            elif item.role in (*SUBJECTS, *OWNERS, *OBJECTS, "person"):
                self._person(item)
            else:
                self._word(item)
        self._tie_persons()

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
            self._clause = Clause(clause.subject, clause.subject, object="awaited", has_action=True)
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
            is_sure = clause.is_named and not clause.object and not self._has_gap(",", *STOPS)
            subject = self._new(clause.subject, SURE if is_sure else WEAK if self._has_gap(*STOPS) else FAIR)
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

    def _preposition(self, role: str) -> None:
        clause, following = self._clause, self._ahead("the", "in all", "activates", *OWNERS)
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
            is_others = following.name in STATS and needed is not None and needed != following.name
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
                self._clause = Clause(clause.last_owner, clause.last_owner, has_action=True)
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
        elif word.role not in OBJECTS and clause.object and not self.persons and len(self._pronouns) == 1:
            # `fireball vs padded if they dodge`. A `his` is less surely the target's.
            self._tie(pronoun, clause.subject, False, FIRM if word.role in SUBJECTS else WEAK)
        elif word.role in SUBJECTS and clause.is_named:
            self._tie(pronoun, clause.owner, True, SLIGHT)
        return pronoun
