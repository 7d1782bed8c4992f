"""Cards that a line at the prompt gives only by their figures: `a 25k double strike`."""

from itertools import count
from typing import NamedTuple

from referee.core.boards.missing import AT_END
from referee.core.text.errors import Disputed, Refused, Told
from referee.core.text.words import Data
from referee.games.fusion_world.engine.position import Position
from referee.games.fusion_world.schema.naming import Cards
from referee.games.fusion_world.text.actions import Action
from referee.games.fusion_world.text.known import CardEntry, Side
from referee.games.fusion_world.text.mentions import Mention
from referee.games.fusion_world.text.writing import Writer

_UNTOLD = {"when": ["main", "battle"], "unread": "What it does is given by `adjust`."}
"""The skill of a card that was copied in without one, once it is used."""


def without_restated(actions: list[Action], has_battled: bool) -> list[Action]:
    """`25k vs 15k`, with no verb and no player, gives the figures of the attack before it."""
    kept: list[Action] = []
    for action in actions:
        is_bare = action.verb == "attack" and not (action.typed or action.is_named)
        if not (is_bare and action.card and action.card.fits is None and not action.card.is_leader):
            kept.append(action)
        elif kept and kept[-1].verb == "attack" and kept[-1].card is None:
            kept[-1].card = action.card
            kept[-1].target = kept[-1].target or action.target
        elif has_battled or any(each.verb == "attack" for each in kept):
            raise Disputed(
                "the referee works out the powers. For another attack, start with the player's name"
            )
        else:
            kept.append(action)
    return kept


class ByFigures(NamedTuple):
    position: Position
    turn: Data
    writer: Writer

    def has_untold_skill(self, action: Action) -> bool:
        entry = self.writer.used(action) if action.verb in ("use", "play", "") and action.card else None
        if not (entry and entry.is_users):
            return False
        if action.verb != "use" and (entry.card.kind != "extra" or "field" in entry.card.keywords):
            return False
        if not entry.card.skills:
            raise Told(("cards", entry.key), {"skills": [_UNTOLD]})
        return entry.card.skills[0].unread == _UNTOLD["unread"]

    def identify(self, card: Mention, verb: str) -> None:
        """`a 25k double strike` is a card of its own. To attack, it is played first if need be."""
        side, figures = self.writer.attacker, card.figures.as_card()
        if card.is_leader or "power" not in figures:
            return
        active = [each for each in side.in_play if side.is_active(each) and each is not side.leader]
        if verb == "attack" and any(map(card.describes, active)):
            return
        if verb == "attack" and side.leader and side.is_active(side.leader) and self._fits_leader(card, side):
            return
        if verb == "attack" and self._is_written_out(card, side):
            return
        entry = _unnamed_card(figures, self.writer.cards)
        card.fits = card.whole = [entry]
        if verb == "attack":
            self.turn.setdefault("action", []).append({"play": entry.key})
            side.battle.append(entry)

    def _is_written_out(self, card: Mention, side: Side) -> bool:
        """Whether just one card that the seat gave by its figures has these. The mention is then of it."""
        pieces = (
            each for each in self.position.players[side.name].battle if not self.writer.cards.peek(each.key)
        )
        fitting = [each.card.name for each in pieces if card.figures.fit(each.key, each.card, each.card)]
        if card.fits is None and not card.is_leader and card.figures.spans and len(fitting) == 1:
            card.written_out = fitting[0]
        return bool(card.written_out)

    def _fits_leader(self, card: Mention, side: Side) -> bool:
        """By the side that is up, where a name is narrowed by either."""
        leader = self.position.players[side.name].leader
        if self.turn.get("action") and {"awaken": True} in self.turn["action"] and side.leader:
            return card.describes(side.leader)
        if leader is None:
            return False
        face = leader.card.awakened if leader.awakened else None
        return card.figures.fit(leader.key, leader.card, face or leader.card)

    def check_blocker(self, card: Mention) -> None:
        """`a 20k blocker` that nobody has typed in is taken to have been there from the start."""
        side, figures = self.writer.defender, card.figures
        if card.fits is None and "power" in figures.spans and not any(map(card.describes, side.battle)):
            keywords = list(dict.fromkeys([*figures.keywords, "blocker"]))
            entry = _unnamed_card(figures.as_card() | {"keywords": keywords}, self.writer.cards)
            raise Told(("players", side.name, "battle", AT_END), entry.key)

    def check_power(self, card: Mention | None, side: Side) -> None:
        leader = self.position.players[side.name].leader
        is_leaders = card and side.leader and self._fits_leader(card, side)
        if card and side is self.writer.defender and not is_leaders:
            self._is_written_out(card, side)
        if card and card.written_out:
            return
        if card and card.is_leader and leader and not side.leader and card.figures.spans.keys() == {"power"}:
            power = card.figures.spans.pop("power")[0]  # A Leader that was seated by its figures, if any.
            if leader.card.power is None:
                raise Told(("players", side.name, "leader", "power"), power)
            if leader.card.power != power:
                raise Refused(
                    f"{side.name}'s Leader has {leader.card.power}. Add the difference, as in: +5000"
                )
        if not (card and "power" in card.figures.spans and side.leader and card.describes(side.leader)):
            return
        if not (self._fits_leader(card, side) or any(map(card.describes, side.battle))):
            raise Refused(
                f"{side.name}'s Leader has another power on the side that is up. "
                f'Type "{side.name} awakens" first, or add the difference, as in: +5000'
            )


def _unnamed_card(figures: Data, cards: Cards) -> CardEntry:
    """The board's card that has just these figures. Raises `Told` if it has none yet."""
    for number in count(1):
        name = f"Unnamed {figures['power']}" + (f" No {number}" if number > 1 else "")
        if (entry := cards.find(name)) is None:
            break
        if entry.data == figures:
            return entry
    raise Told(("cards", name), figures)
