"""One of the two players of `calc`, as the words describe them."""

from dataclasses import dataclass, field

from referee.core.text.errors import Refused
from referee.core.text.words import Data
from referee.games.karacterz.text.fighters import may_carry, player_data
from referee.games.karacterz.text.mentions import Mention
from referee.games.karacterz.text.plays import Plays

_LISTS = frozenset(("and", "+", ","))


@dataclass
class Side:
    fighter: list[Mention] = field(default_factory=list)
    plays: Plays = field(default_factory=Plays)
    swap: str | None = None
    is_given: bool = False
    """Whether an option gave the fighter. If not, a card that is played is taken to be equipped."""
    undecided: list[Mention] = field(default_factory=list)
    """Those of `fighter` that are the play, if there turns out to be no other."""
    used: list[Mention] = field(default_factory=list)
    """The equipment whose powers are played."""

    @property
    def can_attack(self) -> bool:
        """Whether anything has been said that an attack could get its strength from."""
        return any(not mention.is_defensive for mention in self.fighter)

    def has(self, name: str) -> bool:
        return any(mention.name == name and mention.place != "used" for mention in self.fighter)

    def describe(self, mention: Mention) -> None:
        """Add to the fighter. `hand dodge and fireball` holds both."""
        last = self.fighter[-1] if self.fighter else None
        if last and not mention.place and self.continues_list(mention):
            mention.place = last.place
        self.fighter.append(mention)

    def continues_list(self, mention: Mention) -> bool:
        """Whether a card goes where the one before it went."""
        last = self.fighter[-1] if self.fighter else None
        if last is None or not mention.before or not _LISTS.issuperset(mention.before):
            return False
        if last.place in ("hidden", "used"):
            return mention.before == ["+"] and mention.kind == "equipment"
        if last.place == "in_force":
            return mention.is_action and mention.lasts and mention.before != [","]
        return bool(last.place) and mention.is_action and (mention.kind != "boost" or mention.before != [","])

    def carries(self, mention: Mention) -> bool:
        last = next((each for each in reversed(self.fighter) if not each.is_action), None)
        return last is not None and mention.before == ["+"] and may_carry(last, mention)

    def play(self, mention: Mention) -> None:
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

    def settle(self) -> None:
        """Decide what was left open, once the whole line has been read."""
        if self.undecided and not self.plays.data:
            # `enhancement spell, combatant` is a boost in force and an attack.
            chosen = next((each for each in self.undecided if each.may_attack), self.undecided[0])
            if chosen.is_action:
                self.fighter = [each for each in self.fighter if each is not chosen]
            self.plays.play(chosen)
        spent = [mention for mention in self.fighter if mention.place == "used"]
        for name, mention in {each.name: each for each in spent + self.used}.items():
            if not self.has(name) and (mention in spent or not self.is_given):
                uses = sum(each.amount for each in self.used if each.name == name)
                is_spent = mention.has_power(lambda power: power.cost == "this card")
                self.fighter.append(Mention("equipment", name, max(uses, 1) if is_spent else 1, mention.card))

    def data(self) -> Data:
        return player_data(self.fighter)

    def _use(self, mention: Mention) -> None:
        if mention.kind == "equipment":
            self.used.append(mention)
