"""Typed actions as a board's moves."""

from collections.abc import Iterable
from dataclasses import replace

from referee.core.text.errors import Ambiguous, Refused
from referee.core.text.words import Data
from referee.games.fusion_world.schema.naming import UNKNOWN, Cards
from referee.games.fusion_world.schema.skills import Skill
from referee.games.fusion_world.text.actions import Action, Reference
from referee.games.fusion_world.text.figures import Figures
from referee.games.fusion_world.text.known import CardEntry, Side, is_plain_leader
from referee.games.fusion_world.text.restated import SUPER_COMBO


class Writer:
    """Writes the moves of one turn. `attack` is the battle that the two steps' moves belong to."""

    def __init__(self, attacker: Side, defender: Side, cards: Cards) -> None:
        self.attacker, self.defender, self.cards = attacker, defender, cards
        self.attack: Data | None = None

    def sides(self, player: str) -> tuple[Side, Side]:
        both = self.attacker, self.defender
        return both if player == self.attacker.name else (self.defender, self.attacker)

    def used(self, action: Action) -> CardEntry | None:
        """The card of a "use", or of an action with no verb. None for a Leader given by its figures."""
        side, card = self.sides(action.player)[0], action.card
        assert card
        if is_plain_leader(card):
            return side.leader
        if action.verb == "use" and action.origin != "hand":
            usable = [each for each in side.in_play if _activated(each, "main", "battle")]
            if entry := card.one_of(usable) or card.one_of(side.hand) or card.one_of(side.in_play):
                return entry
        if action.origin == "battle" and (entry := card.one_of(side.battle)):
            return entry
        if side.leader and card.fits == [side.leader]:
            return side.leader
        return side.held(card, *(("extra",) if action.verb == "use" else ()))

    def timings(self, action: Action) -> set[str]:
        """In which of "main" and "battle" an action can be taken."""
        if action.in_battle is not None:
            return {"battle" if action.in_battle else "main"}
        if action.verb in ("combo", "block", "boost"):
            return {"battle"}
        if action.verb == "awaken":
            return {"main", "battle"}
        if action.verb in ("use", "play", "") and (entry := self.used(action)):
            if "field" in entry.card.keywords and action.verb != "use":
                return {"main"}
            if action.verb == "use" or entry.card.kind != "battle":
                found = {when for when in ("main", "battle") if _activated(entry, when)}
                return found or {"main"}
            return {"main"} if action.verb else {"main", "battle"}
        return {"main"}

    def declared(self, action: Action) -> Data:
        """An attack."""
        card, target, side = action.card, action.target, self.attacker
        able = [each for each in side.in_play if side.is_active(each) and each.card.kind != "extra"]
        ready = list(dict.fromkeys("leader" if each is side.leader else each.key for each in able))
        ready += [] if side.leader else ["leader"]
        if card is None and target and self._is_attackers(target):
            card, target = target.mention, None
        if card and card.count > 1:
            raise card.refusal("one card attacks at a time")
        attacked = {}
        if target and target.mention:
            if target.owner in ("own", side.name):
                raise Refused(f"{side.name} cannot attack their own card")
            attacked["target"] = self.defender.word(target.mention, None, self.defender.can_be_attacked)
        if card is None and len(ready) > 1:
            raise Ambiguous(action.typed, [f"{word} {action.typed}" for word in ready], start=action.start)
        word = side.word(card, None, side.is_active) if card else [*ready, "leader"][0]
        side.rested += filter(None, [side.leader if word == "leader" else self.cards.find(word)])
        self.attack = {"attack": word, **attacked}
        self.add_picks(self.attack, action)
        return self.attack

    def _is_attackers(self, named: Reference) -> bool:
        """In "attack Krillin" the card is the attacker if only that side has it."""
        if not (named.mention and self.attacker.has(named.mention)):
            return False
        return named.owner in ("own", self.attacker.name) or not (
            named.owner or self.defender.has(named.mention)
        )

    def add_to_battle(self, action: Action) -> None:
        assert self.attack is not None
        if action.verb != "block":
            step = "offense" if action.player == self.attacker.name else "defense"
            self.attack[step] = [*self.attack.get(step, ()), *self.moves(action, in_battle=True)]
            return
        assert action.card
        if action.player != self.defender.name:
            raise action.card.refusal("only the player who is attacked can block")
        blocker = self.defender.word(action.card, self.defender.battle, self.defender.can_block)
        self.attack["blocker"] = [*self.attack.get("blocker", ()), *[blocker] * action.count]
        self.add_picks(self.attack, action)

    def moves(self, action: Action, in_battle: bool) -> list[Data]:
        if action.verb == "boost" or (action.verb == "combo" and not (action.card and action.card.fits)):
            return self._unnamed(action)
        move = self._move(action, in_battle)
        origin = action.origin if "use" in move or action.origin != "hand" else ""
        details = {
            "from": origin,
            "skill": action.skill,
            "pay": action.markers and {"markers": action.markers},
        }
        move |= {key: value for key, value in details.items() if value}
        self.add_picks(move, action)
        if in_battle and "use" in move and not action.picks:
            move |= self._obvious_pick(action)
        return [dict(move) for _ in range(action.count)]

    def _move(self, action: Action, in_battle: bool) -> Data:
        side, card = self.sides(action.player)[0], action.card
        if action.verb == "awaken":
            if card and side.word(replace(card, awakened=False)) != "leader":
                raise card.refusal(f'"{card.typed}" is not {side.name}\'s Leader')
            return {"awaken": True}
        if card is None or action.verb in ("attack", "charge"):
            raise Refused(f'"{action.typed}" is no move of a battle')
        if action.verb == "combo":
            if action.origin == "battle" or card.twin or card.rested is not None:
                return {"combo": side.word(card, side.battle), "from": "battle"}
            if (
                not action.origin
                and any(map(card.describes, side.battle))
                and not any(map(card.describes, side.hand))
            ):
                places = [f"{card.typed} from {place}" for place in ("hand", "battle")]
                raise Ambiguous(card.typed, places, card.option, card.start)
            return {"combo": side.held(card, "battle").key}
        entry = self.used(action)
        if entry is None or entry is side.leader:
            return {"use": "leader"}
        is_field = "field" in entry.card.keywords
        if action.verb == "use" and entry in side.battle and action.origin != "hand":
            return {"use": side.word(card, [entry])}
        if action.verb == "use" or (entry.card.kind == "extra" and not is_field):
            return {"use": entry.key}
        if in_battle and not action.verb and not is_field:
            return self._move(replace(action, verb="combo"), in_battle)
        side.battle.append(entry)
        return {"play": entry.key}

    def _unnamed(self, action: Action) -> list[Data]:
        """A boost, or a combo that is only an amount."""
        side, amount = self.sides(action.player)[0], action.amount
        if action.card:
            if action.card.figures != Figures(keywords=["super-combo"]):
                raise action.card.refusal(
                    f'"{action.card.typed}": name the combo\'s card, or its combo power'
                )
            amount = SUPER_COMBO * (2 if side is self.defender else 1)
        if amount < 0 and not action.picks:
            fighters = [f"{action.typed} on {role}" for role in ("attacker", "target")]
            raise Ambiguous(action.typed, fighters, start=action.start)
        if action.origin == "battle" or action.markers or (action.picks and action.verb == "combo"):
            raise Refused("name the card: an amount alone cannot do that")
        if action.verb == "combo" and side.has_unknown_cards:
            return [{"combo": UNKNOWN, "power": amount} for _ in range(action.count)]
        move: Data = {
            "effect": {"power": amount, "for": "battle"} | ({} if action.picks else {"on": "fighter"})
        }
        self.add_picks(move, action)
        spent = {"adjust": {side.name: {"hand": -1, "because": f"a combo of {amount}"}}}
        return ([spent, move] if side.counts_hand and action.verb == "combo" else [move]) * action.count

    def _obvious_pick(self, action: Action) -> Data:
        """With no pick typed, a gain in power is for one's own fighter, and a loss for the other."""
        entry, (own, other) = self.used(action), self.sides(action.player)
        skills = _activated(entry, "battle") if entry else []
        effect = next((each for skill in skills for each in skill.do if each.choose), None)
        if len(skills) != 1 or not (effect and effect.choose and effect.power and self.attack):
            return {}
        side = own if effect.power > 0 else other
        role = "attacker" if side is self.attacker else "target"
        target = self.attack.get("blocker") or self.attack.get("target", "leader")
        fighter = self.attack["attack"] if role == "attacker" else target
        kind = "leader" if fighter == "leader" else "battle"
        whose = ("any", "you" if side is own else "opponent")
        fits = any(
            each.area == "battle" and each.whose in whose and kind in (each.kind or ["battle"])
            for each in effect.choose.branches
        )
        return {"choose": [role]} if fits else {}

    def add_picks(self, move: Data, action: Action) -> None:
        if picks := [self._pick(each, action, move) for each in action.picks]:
            move["choose"] = [*move.get("choose", ()), *picks]

    def _pick(self, pick: Reference, action: Action, move: Data) -> str:
        own, other = self.sides(action.player)
        card = pick.mention
        if pick.word == "itself":
            fighter = "attacker" if own is self.attacker else "target"
            is_placed = "play" in move or move.get("use") in ("leader", *(each.key for each in own.battle))
            return str(move.get("play") or move["use"]) if is_placed else fighter
        if card is None:
            return pick.word
        sides = [other] if pick.owner in ("other", other.name) else [own] if pick.owner else [own, other]
        if is_plain_leader(card):
            return (
                "opposing-leader"
                if sides == [other] or (len(sides) > 1 and self._harms(action))
                else "leader"
            )
        known = [entry for side in sides for entry in (*side.in_play, *side.hand, *side.others)]
        in_play = [entry for side in sides for entry in side.in_play]

        def suits_skill(entry: CardEntry) -> bool:
            return entry in other.in_play or not self._harms(action)

        entry = card.one_of(
            known, lambda each: each in in_play or each in own.hand, suits_skill
        ) or card.card(sides[0].suits if pick.owner else bool)
        for side in sides:
            if entry is side.leader:
                return "leader" if side is own else "opposing-leader"
        return next((side.word(card, [entry]) for side in sides if entry in side.battle), entry.key)

    def _harms(self, action: Action) -> bool:
        """Whether a card's skills choose only among the opponent's cards."""
        if action.verb == "boost":
            return action.amount < 0
        entry = self.used(action) if action.verb in ("use", "play", "") else None
        chosen = (
            [each.choose for skill in _skills(entry) for each in skill.do if each.choose] if entry else []
        )
        return bool(chosen) and all(each.whose == "opponent" for each in chosen)


def _skills(entry: CardEntry) -> Iterable[Skill]:
    card = entry.card
    return card.skills + (card.awakened.skills if card.awakened else [])


def _activated(entry: CardEntry, *timings: str) -> list[Skill]:
    return [skill for skill in _skills(entry) if set(timings) & set(skill.when)]
