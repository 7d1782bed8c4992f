"""Mentions of actions, as one player's `play` in a turn."""

from dataclasses import dataclass, field

from referee.core import limits
from referee.core.text.errors import Refused
from referee.core.text.words import Data
from referee.games.karacterz.schema.keywords import UNNAMED
from referee.games.karacterz.text.mentions import Mention


@dataclass(eq=False, repr=False)
class Plays:
    """A first action and its follow-ups."""

    mentions: list[Mention] = field(default_factory=list)
    data: list[Data] = field(default_factory=list)

    @property
    def attacks(self) -> bool:
        return any(mention.may_attack for mention in self.mentions)

    def play(self, mention: Mention) -> None:
        if mention.kind == "equipment" and mention.is_added and not mention.is_played:
            self.add_power(mention)
            return
        if len(self.data) + mention.amount > limits.ACTIONS_IN_TURN:
            raise Refused(f"too many actions: the limit is {limits.ACTIONS_IN_TURN} in a turn")
        for _ in range(mention.amount):
            self.mentions.append(mention)
            self.data.append(mention.data())

    def add_power(self, mention: Mention, to_first: bool = False) -> None:
        """Add a power to the latest attack, or the first. A combat card has none, so it pays instead."""
        if not self.data:
            raise Refused(f'{mention.name} is added to an attack, as in "fireball + {mention.typed}"')
        attacks = [n for n, each in enumerate(self.mentions) if each.may_attack]
        index = attacks[0 if to_first else -1] if attacks else 0 if to_first else -1
        if mention.is_action and self.mentions[index].costs_a_card and "discard" not in self.data[index]:
            self.data[index]["discard"] = mention.name
        else:
            self.data[index].setdefault("with", []).extend(mention.data() for _ in range(mention.amount))

    def complete(self, mention: Mention) -> bool:
        """Takes a card that the latest play draws, recycles or costs, if the words before it say so."""
        if (
            not self.data
            or not (mention.card or mention.name == UNNAMED)
            or mention.follows("then", "against", "into")
        ):
            return False
        play, data = self.mentions[-1], self.data[-1]
        names_it = mention.before in ([":"], ["("]) or mention.follows("draws")
        adds_it = mention.before in (["+"], ["with"], ["using"]) and mention.is_action
        draws = play.has_power(lambda power: power.search or power.draw_and_play)
        if draws and "draws" not in data and (names_it or adds_it or mention.before == ["for"]):
            data |= {"draws": mention.name} | mention.choices
        elif not mention.is_action or mention.amount > 1:
            return False
        elif play.has_power(lambda power: power.draw) and names_it:
            data.setdefault("draws", []).append(mention.name)
        elif play.has_power(lambda power: power.recycle or power.take_back) and "choose" not in data:
            if not (names_it or adds_it or mention.before in ([], ["for"])):
                return False
            data["choose"] = mention.name
        elif play.costs_a_card and "discard" not in data:
            # A boost beside a Full action is more likely in force than the payment.
            is_beside = (names_it or adds_it) and (mention.kind != "boost" or mention.before == [":"])
            if not (is_beside or mention.follows("discards")):
                return False
            data["discard"] = mention.name
        else:
            return False
        return True

    def aim(self, target: str) -> None:
        """The target that is named after a combo is that of all its attacks."""
        attacks = [play for each, play in zip(self.mentions, self.data, strict=True) if each.may_attack]
        if attacks and not any("target" in play for play in self.data):
            attacks[0]["target"] = target
        else:
            self.data[-1]["target"] = target

    def detail(self, mention: Mention) -> None:
        """More keys for the latest play, or for the power last added to it."""
        if not self.data:
            raise Refused(f'"{mention.typed}" comes after the card that it is about')
        self.data[-1].get("with", self.data)[-1].update(mention.choices)
