"""One of the two players of `calc`, as the words describe them."""

from dataclasses import dataclass, field

from referee.core.text.errors import Refused
from referee.core.text.words import Data
from referee.games.karacterz.text.fighters import may_carry, player_data
from referee.games.karacterz.text.mentions import Mention
from referee.games.karacterz.text.plays import Plays

LACKS_A_STAT, PLAYED_EARLIER = "was given no", "played in an earlier turn"
"""Parts of remarks, by which `compare` knows what a board has assumed."""
_LISTS = frozenset(("and", "+", ","))


@dataclass(eq=False, repr=False)
class Side:
    fighter: list[Mention] = field(default_factory=list)
    plays: Plays = field(default_factory=Plays)
    swap: str | None = None
    strikes_first: bool = False
    """Whether `first strike` was said, with no card named for it."""
    is_given: bool = False
    """Whether an option gave the fighter. If not, a card that is played is taken to be equipped."""
    is_sought: bool = False
    """Whether `build` is to find the fighter's cards."""
    undecided: list[Mention] = field(default_factory=list)
    """Those of `fighter` that are the play, if there turns out to be no other."""
    used: list[Mention] = field(default_factory=list)
    """The equipment whose powers are played."""
    stray_plays: list[Mention] = field(default_factory=list)
    """The follow-ups that no word called so, and that do not stand beside the action before."""
    payment: Mention | None = None
    """A combat card that was discarded before the play that it pays for was named."""
    waiting: list[Mention] = field(default_factory=list)
    """The powers that were added before the attack was named."""
    is_one_turn: bool = False
    """Whether the words insist that the plays are made in one turn."""
    is_in_sentence: bool = False
    """Whether a sentence gave the fighter. There, `a Mage with 9 Magic` has 9 in all."""
    has_acted: bool = False
    """Whether the words tell of an earlier turn of this round."""
    place_in_combo: int = 1
    """Which action of the turn the play is, where the earlier ones are not named."""
    remarks: list[str] = field(default_factory=list)
    """What was assumed, for the answer to say."""
    name: str = ""
    """The player's own, if the words gave it."""

    @property
    def can_attack(self) -> bool:
        """Whether anything has been said that an attack could get its strength from."""
        return any(not (mention.is_defensive or mention.is_action) for mention in self.fighter)

    @property
    def lacking_stat(self) -> str | None:
        """The type of the first attack, if nothing that the fighter has gives that stat."""
        stat = next((each.attack_type for each in self.plays.mentions if each.kind == "attack"), None)
        return None if self.is_sought or self.gives(stat) else stat

    def gives(self, stat: str | None) -> bool:
        return stat is not None and any(mention.gives(stat) for mention in self.fighter)

    def has(self, name: str) -> bool:
        return any(
            mention.name == name
            and mention.kind != "nothing"
            and not (mention.kind == "equipment" and mention.place in ("used", "in_force"))
            for mention in self.fighter
        )

    def repeats(self, mention: Mention, previous: Mention | None) -> bool:
        """Whether a play, a boost or a total is only spoken of again: `I fireball. How much does it do?`"""
        is_listed = previous is not None and previous.name == mention.name and not mention.is_definite
        if mention.follows("then", "discards", "draws") or is_listed or mention.place not in ("", "in_force"):
            return False
        if mention.kind == "total":
            is_again = not mention.is_change and (
                previous is None or mention.is_definite or previous.is_action
            )
            return is_again and any(
                (each.name, each.amount) == (mention.name, mention.amount) for each in self.fighter
            )
        if not mention.is_action or (self.is_given and not mention.is_definite):
            return False
        is_played = any(each.name == mention.name for each in self.plays.mentions)
        is_in_force = any(
            each.name == mention.name and each.place in ("", "in_force") for each in self.fighter
        )
        if mention.kind == "boost" and is_played and mention.place:
            self._make_earlier()
        return (is_played and (not mention.place or mention.kind == "boost")) or (
            is_in_force and (mention.kind == "boost" or bool(mention.place))
        )

    def describe(self, mention: Mention) -> None:
        """Add to the fighter. `hand dodge and fireball` holds both."""
        self.has_acted |= mention.when not in ("", "last round")
        if mention.when and self._is_over(mention):
            return
        if mention.is_now and not mention.is_change:  # `he had Full-Plate, now Padded Armor`
            self.fighter = [each for each in self.fighter if not _is_replaced(each, mention)]
        if mention.is_played and (
            mention.place == "activated" or (mention.place == "in_force" and not mention.lasts)
        ):
            mention.place = ""
            self.play(mention)
            if self.has(mention.name):
                return
        if mention.kind == "equipment" and mention.place == "in_force" and not mention.lasts:
            mention.place = ""  # `padded is in play`
            self.has_acted |= mention.waits_for_action
            if self.has(mention.name):
                return
        last = self.fighter[-1] if self.fighter else None
        if last and not mention.place and self.continues_list(mention):
            mention.place, mention.is_part_of_hand = last.place, last.is_part_of_hand
        self.fighter.append(mention)

    def _is_over(self, mention: Mention) -> bool:
        """Whether a play of an earlier turn has left nothing behind."""
        if mention.has_power(lambda power: power.cost == "this card"):
            raise Refused(f"leave out the {mention.name} that is gone, and give the fighter as it is now")
        is_for_the_round = mention.card is None or mention.has_power(lambda power: power.lasts == "round")
        is_for_the_round = is_for_the_round or bool(mention.card and mention.card.options)
        if mention.kind == "equipment":
            if mention.lasts and mention.when != "last round":
                raise Refused(f'write "{mention.name} active" if its bonus is still at work, or else "used"')
            mention.place = "" if mention.when == "last round" else "used"
            return not mention.place and self.has(mention.name)
        if mention.lasts and not is_for_the_round and mention.when == "earlier":
            raise Refused(f'{mention.name} lasts one turn. Write "last turn" if it was then, or leave it out')
        is_over = mention.when == "last round" or (mention.when == "long ago" and not is_for_the_round)
        is_over = is_over or mention.follows("discards")
        if is_over or not mention.lasts:
            self.remarks.append(f"the {mention.name} of an earlier turn no longer counts")
        return is_over or not mention.lasts

    def continues_list(self, mention: Mention) -> bool:
        """Whether a card goes where the one before it went."""
        last = self.fighter[-1] if self.fighter else None
        if last is None or not last.place or not _LISTS.issuperset(mention.before):
            return False
        if last.place in ("hidden", "used"):
            return mention.before == ["+"] and mention.kind == "equipment"
        if last.place == "in_force":
            return mention.is_action and mention.lasts and mention.follows("and", "+")
        if last.place == "hand" and mention.kind == "boost" and mention.before == [","]:
            raise Refused(f'write "+ {mention.typed}" if it is in hand, or "{mention.typed} active"')
        return mention.is_action

    def carries(self, mention: Mention) -> bool:
        last = next((each for each in reversed(self.fighter) if not each.is_action), None)
        return last is not None and mention.before == ["+"] and may_carry(last, mention)

    def play(self, mention: Mention) -> None:
        if mention.is_added and not mention.is_played and not self.plays.data:
            raise Refused(f'{mention.name} is added to an attack. Write: --with "{mention.name}"')
        if mention.follows("then"):
            self.decide()
        earlier = self.plays.mentions
        is_later = mention.is_now and all(each.lasts and not each.is_now for each in earlier)
        # `enhancement spell then fireball` is no combo, as a boost grants none.
        is_boosted = all(map(_is_lasting_boost, earlier)) and mention.is_action and not self.is_one_turn
        if earlier and (is_later or is_boosted):
            self._make_earlier()
        self.plays.play(mention)
        self._use(mention)

    def _make_earlier(self) -> None:
        for mention in self.plays.mentions:
            mention.place = "in_force"
        self.fighter += self.plays.mentions
        self.remarks += [f"{each.name} is taken as {PLAYED_EARLIER}" for each in self.plays.mentions]
        self.plays = Plays()

    def add_power(self, mention: Mention, to_first: bool = False) -> None:
        if mention.kind == "boost":
            self.fighter.append(mention)
        elif not self.plays.data:
            self.waiting.append(mention)
        else:
            self.plays.add_power(mention, to_first)
            self._use(mention)

    def trade(self, mention: Mention) -> None:
        if self.swap or mention.kind != "equipment":
            raise Refused(f'a swap trades one equipped card for the Hidden Item, and not "{mention.typed}"')
        self.swap = mention.name
        self._use(mention)

    def decide(self) -> None:
        """With no play so far, one of `undecided` is the play."""
        if self.undecided and not self.plays.data:
            # `enhancement spell, combatant` is a boost in force and an attack.
            chosen = next((each for each in self.undecided if each.may_attack), self.undecided[0])
            if chosen.is_action:
                self.fighter = [each for each in self.fighter if each is not chosen]
            self.plays.play(chosen)

    def data(self) -> Data:
        return player_data(self.fighter)

    def _use(self, mention: Mention) -> None:
        if mention.kind == "equipment":
            self.used.append(mention)


def _is_replaced(old: Mention, new: Mention) -> bool:
    if old.card and new.card:
        return old.card.kind == new.card.kind and new.card.kind in ("armor", "class")
    return old.kind == new.kind == "total" and old.name == new.name and not old.is_change


def _is_lasting_boost(mention: Mention) -> bool:
    return mention.kind == "boost" and mention.lasts and not mention.has_power(lambda power: power.grants)


@dataclass(eq=False, repr=False)
class Said:
    """What the words tell besides the sides' cards and plays."""

    rounds: list[int] = field(default_factory=list)
    passed_over: list[str] = field(default_factory=list)
    is_a_fight: bool = False
    """Whether anyone was said to attack, or to face another."""
    is_one_turn: bool = False
    """Whether the words insist that the plays are made in one turn."""
    is_question: bool = False
    is_late: bool = False
    """Whether a turn after the first was named."""
    is_pinned: bool = False
    """Whether the words `attacker` or `target` have said which side is which."""
