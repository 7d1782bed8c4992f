"""Owners, which are only numbers, and the ties between them: as one fighter, or as opponents."""

from dataclasses import dataclass
from itertools import combinations
from typing import NamedTuple

from referee.core.names import listed
from referee.core.text.errors import Refused
from referee.games.karacterz.text.mentions import Item, Mention, Word
from referee.games.karacterz.text.question.people import PARTS, People
from referee.games.karacterz.text.roles import OWNERS

ATTACKER = 0
"""The owner who is the answer's Attacker."""
SLIGHT, WEAK, FAIR, FIRM, STRONG, SURE = 1, 2, 3, 4, 6, 100
"""What it costs a reading to break a tie."""


class Tie(NamedTuple):
    first: int
    second: int
    is_same: bool
    weight: int


@dataclass(eq=False, repr=False)
class Clause:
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


class Ties:
    """Where the walk through a sentence stands."""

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
        self._outer: list[Clause] = []
        self._pronouns: list[tuple[str, int]] = []
        self._possessor: int | None = None
        self._player: int | None = None
        """The owner of the latest action."""
        self._striker: int | None = None
        """The one who was said to attack, while the attack is not yet named."""
        self._unnamed_victim: int | None = None
        """In `getting hit by a fireball`, this is most likely the speaker."""
        opening = self._new(ATTACKER, STRONG) if lists_plays else self._new()
        self._opening, self._clause = opening, Clause(opening, opening)
        self._at = 0

    def _new(self, like: int | None = None, weight: int = SURE) -> int:
        self.count += 1
        if like is not None:
            self._tie(like, self.count - 1, True, weight)
        return self.count - 1

    def _tie(self, first: int, second: int, is_same: bool, weight: int) -> None:
        self.ties.append(Tie(first, second, is_same, weight))

    def _open(self, subject: int, is_named: bool = False) -> None:
        self._clause, self._gap, self._loose = Clause(subject, subject, is_named), [], []

    def _ahead(self, *skipped: str) -> Item:
        return next((each for each in self.items[self._at + 1 :] if each.role not in skipped), Word("."))

    def _has_gap(self, *roles: str) -> bool:
        return any(role in self._gap for role in roles)

    def _sees_attack(self) -> bool:
        """Whether the phrase that starts here is an attack: `my 9 magic fireball`."""
        for item in self.items[self._at + 1 :]:
            if isinstance(item, Mention) and item.kind in ("attack", "combat"):
                return True
            if item.role not in ("mention", "the", *OWNERS):
                break
        return False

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
        self._clause = Clause(clause.subject, self._new(), object="awaited", has_action=clause.has_action)
        self._tie(clause.subject, self._clause.owner, False, SURE)
        self.has_foe, self._gap, self._loose = True, [], []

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
