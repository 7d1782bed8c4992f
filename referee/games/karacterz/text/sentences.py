"""Whose each mention is, and whether it is held or played: `fireball with magic 9 vs padded`."""

from itertools import takewhile

from referee.core.text.errors import Refused
from referee.games.karacterz.text.mentions import Mention, check_roles
from referee.games.karacterz.text.sides import Side

_PERSONS = {"I": "I", "my": "I", "me": "I", "they": "they", "their": "they", "them": "they"}
_OWNERS = (*_PERSONS, "attacker", "target", "someone", "who")
_HOLDING = ("with", "using", "has")
_PLAYING = ("plays", "activates", "then", "blocks")
_HOW = 'Say whose it is, as in "fireball with magic 9 against someone with padded armor"'


class Sentence:
    """Reads mentions into two sides. `lists_plays`: until a word says otherwise, equipment is played."""

    def __init__(self, sides: tuple[Side, Side], first: int, lists_plays: bool) -> None:
        self.sides = sides
        self.current = self.subject = first
        self.lists_plays = lists_plays
        self.persons: dict[str, int] = {}
        self.round: int | None = None
        self.has_two_sides = False
        self.is_pinned = False
        """Whether the words `attacker` or `target` have said which side is which."""
        self._is_named = False
        """Whether the current side was named as a person, and so owns what follows."""
        self._since_turning: list[Mention] = []

    @property
    def side(self) -> Side:
        return self.sides[self.current]

    def read(self, mentions: list[Mention]) -> None:
        if self.subject == 0 and not (self.sides[1].is_given or self.persons):
            _mark_bare_target(mentions)
        for index, mention in enumerate(mentions):
            self._follow_roles(mention)
            check_roles(mention)
            if mention.kind == "end":
                break
            self._check_owner(mention)
            self._take(mention)
            is_opening = index == 0 and (
                mentions[1].kind == "end" or mentions[1].follows(*_HOLDING, "attacks")
            )
            if (
                is_opening
                and mention.is_played
                and self.current == self.subject
                and not mention.follows("has")
            ):
                self.side.undecided.append(mention)
            self._since_turning.append(mention)

    def _follow_roles(self, mention: Mention) -> None:
        roles = mention.before
        for at, role in enumerate(roles):
            turned = at > 0 and roles[at - 1] in ("against", "into", "at", "attacks", "from", "stops")
            if (
                role == "someone"
                and at == 0
                and self._since_turning
                and self._since_turning[-1].kind == "attack"
            ):
                self._turn_to(1 - self.current)
            if role == "it" and at > 0 and roles[at - 1] in ("activates", "uses"):
                self._activate_last()
                roles[at - 1] = "it"
            elif role == "activates" and at == 0 and (mention.kind != "equipment" or "," in roles):
                self._activate_last()
                roles[at] = "it"
            elif role in _OWNERS:
                self._name(role, turned, roles[at + 1 :])
            elif role == "into" and self.current == self.subject and self._is_follow_up(mention):
                roles[at] = "then"
            elif self._turns(role, roles[at + 1 :], mention):
                if role in ("from", "stops", "blocks"):
                    self.subject = 1 - self.current
                    self._turn_to(self.subject)
                else:
                    self._turn_to(1 - self.subject)

    def _activate_last(self) -> None:
        """`against a buckler if they activate it`."""
        last = self.side.fighter[-1] if self.side.fighter else None
        if last is None or not (last.is_played or last.is_added):
            raise Refused('name the card in place of "it"')
        self._play(last)

    def _is_follow_up(self, mention: Mention) -> bool:
        """`dodge into agility stat` is a combo, and `fireball into padded` an attack."""
        follows_up = mention.kind == "attack" or (mention.is_played and not mention.is_defensive)
        return bool(self.side.plays.data) and follows_up

    def _turns(self, role: str, later: list[str], mention: Mention) -> bool:
        """Whether a word turns to the other side."""
        if role == "at":
            is_level = mention.kind == "total" and (not mention.is_defensive or self.current != self.subject)
            is_trailing = mention.kind == "end" and not later
            return not (is_trailing or (is_level and not later) or later[:1] in (["and"], [","], ["asks"]))
        if role == "attacks":
            return later[:1] not in (["with"], ["using"], ["and"], [","], [":"]) and (
                bool(later) or mention.kind != "end"
            )
        if role == "from":
            return not self.side.plays.attacks and bool(
                self.side.fighter or self.side.plays.data or self.persons
            )
        if role == "blocks":
            return mention.kind == "attack" and bool(self.side.plays.data or self.side.fighter)
        return role in ("against", "into", "stops")

    def _turn_to(self, index: int) -> None:
        self.has_two_sides, self.lists_plays, self._is_named = True, False, False
        self.current, self._since_turning = index, []

    def _name(self, role: str, turned: bool, later: list[str]) -> None:
        if role in ("attacker", "target"):
            self.is_pinned = True
            self._turn_to(int(role == "target"))
        elif person := _PERSONS.get(role):
            if not self.persons:
                index = self.current if turned else int(person == "they")
                self.persons = {each: index if each == person else 1 - index for each in ("I", "they")}
            self._turn_to(self.persons[person])
        if "attacks" in later[:1] and not self.sides[1 - self.current].plays.attacks:
            self.subject = self.current
        # In `I hit him with a katana`, the katana is not his.
        self._is_named = not (role in ("me", "them") and later[:1] in (["with"], ["using"]))

    def _check_owner(self, mention: Mention) -> None:
        """Turn back to the attacker for what can only be theirs, and refuse what could be either's."""
        if not self.has_two_sides or mention.is_defensive or mention.name == "round":
            return
        other = self.sides[1 - self.current]
        if mention.kind in ("attack", "combat") and not mention.place:
            if not (self.side.plays.data or other.plays.attacks) and self._is_others_attack(mention, other):
                self._turn_to(1 - self.current)
            return
        said = self._since_turning
        is_person = self._is_named or any(each.card and each.card.kind == "class" for each in said)
        if self.current == self.subject or is_person or self.side.plays.attacks:
            return
        is_lasting = mention.kind == "boost" or mention.place == "in_force"
        is_strength = mention.kind == "total" and mention.follows(",") and other.plays.attacks
        if (is_lasting and said and not mention.follows(*_PLAYING)) or (
            is_strength and said and not (other.can_attack or self.side.can_attack or self.side.plays.data)
        ):
            self._turn_to(self.subject)
        elif mention.follows("with", "using") and not self.side.plays.data and not self.side.can_attack:
            if said and other.can_attack:
                raise Refused(f'"{mention.typed}" could be either fighter\'s. {_HOW}')
            self._turn_to(self.subject)

    def _is_others_attack(self, mention: Mention, other: Side) -> bool:
        """For the line's first attack, as in `magic 9 vs padded, fireball`."""
        if not self._since_turning:
            return not self._is_named and mention.follows("me", "them")
        if mention.follows(*_PLAYING, "uses", "who", "attacks") and not mention.follows(":"):
            return False
        if not self.side.can_attack:
            return other.can_attack or bool(mention.before)
        if not other.can_attack:
            return False
        if mention.follows("asks") or (
            not self._is_named and mention.follows(",", ";", ":", "with", "using")
        ):
            return self.current == 1
        raise Refused(f'either fighter could play "{mention.typed}". Name it first, or say who plays it')

    def _take(self, mention: Mention) -> None:
        side = self.side
        last = side.fighter[-1] if side.fighter and not side.plays.data else None
        if (
            last
            and last.is_played
            and mention.is_action
            and mention.before in (["discards"], ["draws"], [":"])
        ):
            self._activate_last()
        if mention.follows(*_HOLDING) and mention.kind != "equipment":
            self.lists_plays = False
        if mention.kind == "total" and mention.name == "round":
            self.round = mention.amount
        elif (
            mention.kind == "total"
            and mention.name == "damage"
            and mention.before[-1:] in (["deals"], ["for"])
        ):
            raise Refused(f'leave out "{mention.typed}": the damage is what is worked out')
        elif mention.follows("swaps"):
            side.trade(mention)
        elif side.swap and mention.follows("for") and mention.kind == "equipment":
            mention.place = "hidden"
            if not side.has(mention.name):
                side.describe(mention)
        elif mention.place == "used" and (mention.is_action or mention.follows("I", "they", "who")):
            mention.place = ""
            self._play(mention)
        elif mention.kind == "word":
            side.strikes_first = True
        elif mention.place or mention.kind in ("total", "nothing") or side.carries(mention):
            side.describe(mention)
        elif side.plays.complete(mention):
            pass
        elif mention.is_action:
            self._take_action(mention)
        else:
            self._take_equipment(mention)

    def _take_action(self, mention: Mention) -> None:
        side = self.side
        if mention.follows("discards", "draws"):
            raise Refused(f'no play before "{mention.typed}" draws or costs a card')
        is_listed = self.lists_plays and not mention.follows("+", *_HOLDING)
        is_reply = not self._since_turning and self.current != self.subject and not mention.follows(*_HOLDING)
        if side.continues_list(mention) and self._since_turning[-1:] == side.fighter[-1:]:
            side.describe(mention)
        elif mention.kind != "boost":
            is_combo = mention.follows("+") and not any(map(_strengthens, [mention, *side.plays.mentions]))
            if side.plays.attacks and mention.follows("+", *_HOLDING) and not is_combo:
                raise Refused(
                    f'say when {mention.name} is played: "then {mention.typed}" for a combo, '
                    f'or "{mention.typed} last turn"'
                )
            self._play(mention)
        elif is_listed or is_reply or mention.follows(*_PLAYING):
            self._play(mention)
        else:
            side.describe(mention)
            if not mention.follows(*_HOLDING):
                side.undecided.append(mention)

    def _take_equipment(self, mention: Mention) -> None:
        side = self.side
        is_known = side.has(mention.name)
        after_play = bool(side.plays.data) and self._since_turning[-1:] == side.plays.mentions[-1:]
        is_weapon = mention.card is not None and mention.card.kind == "weapon"
        is_spent = mention.amount == 1 and mention.has_power(lambda power: power.cost == "this card")
        if (
            mention.is_added
            and side.plays.data
            and (
                mention.follows("uses", "discards", "activates")
                or (mention.follows("using") and (is_spent or is_known))
                or (after_play and mention.before == ["+"] and (side.is_given or not is_weapon))
                or (side.is_given and is_known and mention.follows("with", "+"))
            )
        ):
            side.add_power(mention)
        elif mention.follows("activates", "discards") or (mention.is_played and mention.follows(*_PLAYING)):
            self._play(mention)
        elif side.is_given and is_known and mention.before == ["+"] and side.plays.data:
            side.add_power(mention)
        elif (self.lists_plays and not mention.follows(*_HOLDING) and (mention.is_played or is_known)) or (
            is_known and mention.is_played and mention.follows("uses")
        ):
            self._play(mention)
        elif is_known and mention.amount == 1 and after_play and mention.follows("with", "using"):
            pass  # `I have a katana, practiced strike with my katana` has one katana.
        else:
            self.lists_plays = self.lists_plays and not mention.follows(*_HOLDING)
            side.describe(mention)
            if mention.is_played and mention.follows("uses"):
                side.undecided.append(mention)

    def _play(self, mention: Mention) -> None:
        side = self.side
        if mention.follows("then"):
            side.decide()
        if mention.may_attack and not any(each.plays.attacks for each in self.sides):
            self.subject = self.current
        side.play(mention)


def _mark_bare_target(mentions: list[Mention]) -> None:
    """Supply the `against` of `mage fireballs samurai` and of `fireball magic 9 padded`."""
    attack = next((n for n, mention in enumerate(mentions) if mention.kind == "attack"), None)
    if attack is None:
        return
    play, rest = mentions[attack], mentions[attack + 1 : -1]
    is_verb = play.amount == 1 and play.typed.lower().endswith("s") and not play.name.endswith("s")
    if is_verb and play.card and attack and rest and not rest[0].before and not rest[0].is_action:
        rest[0].before.append("against")
    elif all(set(mention.before) <= {",", "has"} for mention in mentions[attack + 1 :]):
        armor = [*takewhile(lambda mention: mention.is_defensive, reversed(rest))]
        if armor and not any(mention.kind == "block" for mention in armor):
            armor[-1].before.append("against")


def _strengthens(mention: Mention) -> bool:
    """Whether an attack card helps in a later turn, so that `rock barrage + fireball` need be no combo."""
    return mention.has_power(lambda power: power.gain and power.lasts in ("round", "next turn"))
