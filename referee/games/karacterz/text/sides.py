"""One of the two players of `calc`, as the words describe them."""

from dataclasses import dataclass, field

from referee.core.text.errors import Refused
from referee.core.text.words import Data
from referee.games.karacterz.schema.terms import BASIC_ACTIONS, STATS, basic_name
from referee.games.karacterz.text.fighters import may_carry, player_data
from referee.games.karacterz.text.mentions import Mention
from referee.games.karacterz.text.plays import Plays

_LISTS = frozenset(("and", "+", ","))


@dataclass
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
        return any(mention.name == name and mention.place != "used" for mention in self.fighter)

    def describe(self, mention: Mention) -> None:
        """Add to the fighter. `hand dodge and fireball` holds both."""
        if mention.is_played and (
            mention.place == "activated" or (mention.place == "in_force" and not mention.lasts)
        ):
            mention.place = ""
            self.play(mention)
            if self.has(mention.name):
                return
        last = self.fighter[-1] if self.fighter else None
        if last and not mention.place and self.continues_list(mention):
            mention.place = last.place
        self.fighter.append(mention)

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
        if (
            mention.follows("+", "and")
            and not mention.follows("then")
            and [*map(_is_lasting_boost, earlier)] == [True]
        ):
            # `enhancement spell + fireball`: no combo, as a boost grants none.
            self.fighter += earlier
            self.plays = Plays()
        self.plays.play(mention)
        self._use(mention)

    def add_power(self, mention: Mention, to_first: bool = False) -> None:
        if mention.kind == "boost":
            self.fighter.append(mention)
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

    def settle(self) -> None:
        """Fill in what goes without saying, once the whole line has been read."""
        self.decide()
        self._choose_only_stat()
        if self.strikes_first:
            self._add_first_strike()
        spent = [mention for mention in self.fighter if mention.place == "used"]
        for name, mention in {each.name: each for each in spent + self.used}.items():
            if not self.has(name) and (mention in spent or not self.is_given):
                uses = sum(each.amount for each in self.used if each.name == name)
                is_spent = mention.has_power(lambda power: power.cost == "this card")
                self.fighter.append(Mention("equipment", name, max(uses, 1) if is_spent else 1, mention.card))

    def data(self) -> Data:
        return player_data(self.fighter)

    def _choose_only_stat(self) -> None:
        """`full attack with magic 9` is a Full Magic Attack."""
        stats = {mention.name for mention in self.fighter if mention.name in STATS}
        if len(stats) == 1 and not any(mention.card for mention in self.fighter):
            for play in self.plays.data:
                if play["card"] in ("Full Attack", "Half Attack", "Half Block"):
                    play["card"] = basic_name(*BASIC_ACTIONS[play["card"]]._replace(choice=min(stats)))

    def _add_first_strike(self) -> None:
        self.strikes_first = False
        givers = [
            mention
            for mention in self.fighter + self.plays.mentions
            if mention.has_power(lambda power: power.first_strike) and mention.place in ("", "in_force")
        ]
        own = next((each for each in self.plays.mentions if each.kind == "attack"), None)
        if own and own.definition and not givers:  # `physical attack +3, first strike`
            play = self.plays.data[self.plays.mentions.index(own)]
            own.name = play["card"] = f"{own.name}, First Strike"
            own.definition["first_strike"] = True
            return
        if len({mention.name for mention in givers}) != 1 or not self.plays.attacks:
            raise Refused('name the card that gives First Strike, as in "fireball + elemental mastery"')
        if givers[0].is_added and not any(each.name == givers[0].name for each in self.used):
            self.add_power(givers[0], to_first=True)

    def _use(self, mention: Mention) -> None:
        if mention.kind == "equipment":
            self.used.append(mention)


def _is_lasting_boost(mention: Mention) -> bool:
    return mention.kind == "boost" and mention.lasts and not mention.has_power(lambda power: power.grants)
