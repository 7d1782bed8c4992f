"""What players do, as typed: `ann knight to champion, lance; bo firebolt at knight; ann hits archer`."""

from collections.abc import Iterable, Mapping
from typing import Any

from referee.core.files.library import Library
from referee.core.names import find, fold
from referee.core.schema.common import copy_data
from referee.core.text.english import ARTICLES, card_names, is_possessive, skip_asides
from referee.core.text.reader import Vocabulary, names, synonyms
from referee.core.text.words import Data
from referee.games.castles.engine.pieces import CASTLE, CHAMPION, NONE, SUPPORT
from referee.games.castles.schema.cards import Card
from referee.games.castles.text.figures import (
    figures_reader,
    read_figures,
)
from referee.games.castles.text.invoked import printed_card, read_invoked
from referee.games.castles.text.typed import Known, Typed
from referee.games.castles.text.vocabulary import (
    FIRST,
    VERBS,
    ZONES,
    unknown_card,
)

_AFTER_A_TARGET = (",", ";", ".", "and", "then", "directly", "with", "x2", "x3")
_CHANGES = ("takes", "loses", "gains", "gets", "heals", "dies", "is destroyed", "is slain", "is dead")
_FILLERS = (*ARTICLES, "then", "also", "again", "first", ":", "->", ">")


class TurnReader:
    def __init__(self, known: Mapping[str, Known], cards: Library[Card], zones: Iterable[str] = ()) -> None:
        self.cards, self.typed = cards, Typed()
        self.is_aiming = False
        """Whether the last verb only names targets, for a combat that is to come."""
        self.players = names(known, shorten=True)
        self.enemy = dict(zip(known, reversed(list(known)), strict=True))
        self.zones = names(zone for zone in zones if zone != CHAMPION)
        self.champions = {name: each.champion for name, each in known.items()}
        self.supports = {name: each.supports for name, each in known.items()}
        self.own = {name: Vocabulary[str]() for name in known}
        self.fielded = {
            name: synonyms({CASTLE: "castle", CHAMPION: "champion, champ"}, slips=True) for name in known
        }
        for name, each in known.items():
            for label in each.fielded:
                self._field(name, label)
            for label in each.others:
                if not cards.find(label):
                    self.own[name].add(label, label)

    def _field(self, player: str, label: str) -> None:
        if all(fold(name.label) != fold(label) for name in self.fielded[player].names):
            self.fielded[player].add(label, label, shorten=not label[-1].isdigit(), slips=True)

    def read(self, text: str, player: str | None = None, option: str = "") -> Typed:
        """`player` acts until the line names another."""
        reader = self.reader = figures_reader(text, option)
        skip_asides(reader, self.players, card_names(self.cards))
        verb = ""
        while True:
            if player and reader.skip(*FIRST) and (not verb or reader.done):
                self._goes_first(player)
            elif reader.done:
                return self.typed
            elif reader.skip(";", "."):
                verb = ""
            elif reader.skip(",", "&", "+", "!", "?", "and", "plus", *_FILLERS) or (
                verb == "hit" and player and self._skips_enemy(player)
            ):
                continue
            elif self._is_next(self.players, card_names(self.cards), VERBS):
                player, verb = reader.take(self.players), ""
                self._check_acts(self._someone(player))
            elif self._is_next(VERBS, card_names(self.cards)):
                verb = self._verb(reader.take(VERBS) or "", player)
            elif reader.skip("coin", "toss", "attacker", "attacker is") and not player:
                reader.skip(":")
                player = reader.take(self.players)
                self._goes_first(self._someone(player))
            else:
                player = player or self._owner()
                verb = self._object(verb, self._someone(player))

    def _owner(self) -> str | None:
        """The only player who has the unit that starts the line, as in `knight hits the castle`."""
        owners = [name for name, fielded in self.fielded.items() if self.reader.matches(fielded)]
        return owners[0] if len(owners) == 1 else None

    def _check_acts(self, player: str) -> None:
        """A name must be followed by what its player does, or by `and NAME pass`."""
        reader, start = self.reader, self.reader.at
        if reader.skip("and", "&") and reader.take(self.players) and reader.take(VERBS) == "pass":
            self.typed.fights = True
            return
        reader.at = start
        if reader.done or reader.sees(";", "and", "&"):
            raise reader.refusal(f"say what {player} does, as in: {player} passes")

    def _skips_enemy(self, player: str) -> bool:
        """The enemy's name in `ann attacks bo` or `ann hits bo's archer` starts no move of theirs."""
        reader, start = self.reader, self.reader.at
        if self._is_next(self.players, *self.fielded.values()) and reader.take(self.players) != player:
            follows_verb = reader.tokens[start - 1].kind == "word" and reader.tokens[start - 1].text != "and"
            if is_possessive(reader, reader.at - 1) or (follows_verb and not self._is_next(VERBS)):
                return True
        reader.at = start
        return False

    def _is_next(self, wanted: Vocabulary[str], *rivals: Vocabulary[str]) -> bool:
        return any(match.name in wanted.names for match in self.reader.matches(wanted, *rivals))

    def _someone(self, player: str | None) -> str:
        if player is None:
            raise self.reader.unknown(
                "player", self.players, advice="Start with a player's name, or type: fight"
            )
        return player

    def _goes_first(self, player: str) -> None:
        if self.typed.attacker not in (None, player):
            raise self.reader.refusal("only one player is the attacker")
        self.typed.attacker = player

    def _verb(self, verb: str, player: str | None) -> str:
        """Do what a verb means by itself. Returns it if things may follow it."""
        reader, typed = self.reader, self.typed
        is_combat = verb in ("fight", "hit", "decline") or (verb == "pass" and not player)
        typed.fights |= is_combat
        self.is_aiming, verb = verb == "aim", "hit" if verb == "aim" else verb
        if verb == "fight" or (verb in ("hit", "pass") and not player):
            return ""
        player = self._someone(player)
        if verb == "hit" and reader.sees("first") and not typed.targets:
            typed.fights = False
            reader.skip("first")
            self._goes_first(player)
        elif verb == "pass":
            typed.play.setdefault(player, [])
            typed.passed.add(player)
        elif verb == "decline":
            typed.targets.setdefault(player, []).append(NONE)
        elif verb == "retreat":
            reader.skip(*_FILLERS)
            self._move(player, reader.take(self.fielded[player]) or CHAMPION, SUPPORT)
        else:
            if verb != "hit":
                reader.skip(*_FILLERS)
                return self._object(verb, player)
            return verb
        return ""

    def _object(self, verb: str, player: str) -> str:
        """Read one card and what is done with it. Returns the verb that holds for the next."""
        reader, enemy = self.reader, self.enemy[player]
        start = reader.at
        if self._skips(self.fielded[player]) and reader.sees(*_CHANGES):
            raise reader.refusal(
                f"where no move did that, use adjust, as in: adjust {player}: damage 3 to castle"
            )
        reader.at = start
        if not verb and not self._is_next(card_names(self.cards), self.fielded[enemy], self.fielded[player]):
            verb = self._verb_after(player) or ("hit" if self._names_target(player) else "")
        verb = verb or self._verb_after(player)
        if verb == "hits with":
            self.typed.declare.setdefault(player, {})["by"] = self._on_field(player)
            return ""
        if verb == "hit":
            self._hit(player)
        elif verb == "draw":
            self.typed.draws.setdefault(player, []).append(self._drawn(player))
        elif verb in ("move", "advance", "retreat", "dismiss"):
            card = self._on_field(player)
            if self._is_next(VERBS) and self._verb_after(player, reader.at):
                reader.take(VERBS)
            if verb == "dismiss":
                self._add(player, {"dismiss": card})
            else:
                self._move(player, card, {"advance": CHAMPION, "retreat": SUPPORT}.get(verb))
            return verb if verb == "dismiss" and self.reader.sees("and", "&") else ""
        else:
            self._invoke(player, verb)
            return ""
        return verb

    def _skips(self, known: Vocabulary[str]) -> bool:
        found = self.reader.matches(known)
        self.reader.at += found[0].length if found else 0
        return bool(found)

    def _verb_after(self, player: str, start: int | None = None) -> str:
        """The verb of `squire steps up` or `champion retreats`."""
        reader, here = self.reader, self.reader.at
        found = reader.matches(self.fielded[player])
        reader.at += found[0].length if found and start is None else 0
        verb = reader.take(VERBS) if found or start is not None else None
        is_last = reader.done or reader.sees(",", ";", "and", "then", "to", "up", "back", "into")
        reader.at = here
        if verb == "hit" and start is None and not self._is_figure_after(found[0].length):
            return "hits with"
        return verb if verb in ("move", "advance", "retreat") and is_last else ""

    def _names_target(self, player: str) -> bool:
        found = self.reader.matches(self.fielded[self.enemy[player]])
        following = self.reader.peek(found[0].length) if found else None
        if following and found[0].name.meaning == CHAMPION and following.text not in _AFTER_A_TARGET:
            return False  # `champion ogre 5/1/3`
        return bool(found) and not (
            self._is_figure_after(found[0].length) or self.reader.matches(self.own[player])
        )

    def _is_figure_after(self, length: int) -> bool:
        start = self.reader.at
        self.reader.at += length
        found = bool(read_figures(self.reader))
        self.reader.at = start
        return found

    def _add(self, player: str, action: Any) -> None:
        self.typed.play.setdefault(player, []).append(action)

    def _on_field(self, owner: str) -> str:
        if found := self.reader.take(self.fielded[owner]):
            return found
        raise self.reader.unknown(f"card of {owner}'s field", self.fielded[owner])

    def _zone(self, player: str) -> str | None:
        reader, start = self.reader, self.reader.at
        linked = reader.skip("to", "as", "in", "into", "->", ">")
        reader.skip(*ARTICLES)
        if zone := reader.take(self.zones, ZONES):
            reader.skip("zone")
            if reader.skip("of") or reader.tokens[reader.at - 1].text == "behind":
                self._skip_neighbour(player)
            return zone
        if linked in ("to", "in", "into") and not self.zones.names and reader.skip("left", "right"):
            zone = reader.typed(reader.at - 1).lower()
            reader.skip("zone")
            return zone
        reader.at = start
        return None

    def _skip_neighbour(self, player: str) -> None:
        """`imp behind the ogre` says where the imp goes, and invokes no second ogre."""
        self.reader.skip(*ARTICLES)
        self._skips(self.fielded[player])

    def _move(self, player: str, unit: str, default: str | None) -> None:
        self.reader.skip("up to", "back to", "forward to", "up into", "back into")
        if (zone := self._zone(player) or default) is None:
            raise self.reader.refusal(f"say where {unit} moves: to champion, or to support")
        self._add(player, {"move": unit, "to": zone})

    def _hit(self, player: str) -> None:
        reader, enemy = self.reader, self.enemy[player]
        self.typed.fights |= not self.is_aiming
        if reader.skip("with"):
            reader.skip(*_FILLERS)
            self.typed.declare.setdefault(player, {})["by"] = self._on_field(player)
        elif not reader.skip("at", "into", "through", "to", "on"):
            target = self._on_field(enemy)
            if reader.skip("directly", "straight away"):
                self.typed.declare.setdefault(player, {})["target"] = target
            else:
                self.typed.targets.setdefault(player, []).extend([target] * (reader.times_after() or 1))

    def _drawn(self, player: str) -> Any:
        reader = self.reader
        if reader.skip("card"):
            return {"copies": 1}
        if counted := reader.counted(card_names(self.cards), self.own[player]):
            return copy_data({"card": counted[0]}, counted[1])
        if (count := reader.number()) is None:
            raise unknown_card(reader.phrase(), self.cards)
        reader.skip("cards", "card", "more", "others")
        return {"copies": reader.count(count, reader.at - 1)}

    def _invoke(self, player: str, verb: str) -> None:
        reader, start = self.reader, self.reader.at
        if verb == "equipment":  # Only the champion bears it, so `equips troll with axe` names no choice.
            self._skip_bearer(player)
        if not reader.matches(card_names(self.cards)):
            reader.skip("new")
        zones: list[str] = []

        def takes_zone() -> bool:
            """It may come before the figures: `champion 5/2/6`, `ogre as champion, 5/2/6`."""
            found = None if zones or reader.matches(card_names(self.cards)) else self._zone(player)
            zones.extend(filter(None, [found]))
            return bool(found)

        if verb in ("", "invoke") and not reader.sees("up", "back", "unit") and takes_zone():
            reader.skip(":", ",", "is", "with")
            reader.skip(*ARTICLES)
        card, copies = read_invoked(reader, self.cards, self.own[player], verb, takes_zone)
        if not verb and any(match.name.meaning == "hit" for match in reader.matches(VERBS)):
            raise reader.refusal(f"{card.get('name') or card['card']} is not on {player}'s side of the field")
        action: Data = {"invoke": copy_data(card, copies)}
        printed = printed_card(self.cards, card)
        is_aimed = any(power.reach == "target" for power in printed.powers)
        if is_aimed and printed.kind == "mystic":
            action |= {"target": CHAMPION} if zones == [CHAMPION] else {}
        elif zones or takes_zone():
            action["to"] = zones[0]
        if not verb and zones and copies == 1 and "card" in card:
            self._check_not_a_move(player, card["card"], zones[0], start)
        names_card = is_aimed and reader.matches(*self.fielded.values())
        if (
            reader.skip("at", "on", "onto", "targeting", "against", "to")
            or names_card
            or is_possessive(reader, reader.at)
        ):
            aim = self._aim(player)
            bearers = (CHAMPION, *self.champions[player], *self._invoked(player))
            if is_aimed or printed.kind != "equipment" or aim["target"] not in bearers:
                action |= aim
        self._add(player, action if len(action) > 1 or "card" not in card else action["invoke"])
        self._field(player, card.get("name") or card["card"])

    def _check_not_a_move(self, player: str, unit: str, zone: str, start: int) -> None:
        """With no verb, `knight to champion` may be about a knight that stands in another zone."""
        elsewhere = [
            *(self.supports[player] if zone != SUPPORT else ()),
            *(self.champions[player] if zone != CHAMPION else ()),
        ]
        if find(unit, elsewhere) and self.reader.tokens[start].text != "new":
            raise self.reader.ambiguous(start, [f"{verb} {unit} to {zone}" for verb in ("move", "invoke")])

    def _invoked(self, player: str) -> list[str]:
        """The champion that this line has invoked."""
        plays = (each for each in self.typed.play.get(player, ()) if isinstance(each, dict))
        cards = (each["invoke"] for each in plays if "invoke" in each and each.get("to") == CHAMPION)
        return [each if isinstance(each, str) else each.get("name") or each["card"] for each in cards]

    def _skip_bearer(self, player: str) -> None:
        reader, start = self.reader, self.reader.at
        bearer = reader.take(self.fielded[player])
        if bearer and reader.skip("with", "with a", "with an", "with the"):
            if bearer not in (CHAMPION, *self.champions[player], *self._invoked(player)):
                raise reader.refusal(f"only the champion is equipped, and that is not {bearer}")
        else:
            reader.at = start

    def _aim(self, player: str) -> Data:
        reader, enemy = self.reader, self.enemy[player]
        reader.skip("the")
        owner = reader.take(self.players) if self._is_next(self.players, *self.fielded.values()) else None
        if whose := reader.skip(
            "my", "own", "my own", "his own", "her own", "enemy", "enemy's", "opponent's"
        ):
            owner = enemy if whose[0] in "eo" and whose != "own" else player
        if owner:
            return {"target": self._on_field(owner), "owner": owner}
        if target := reader.take(*self.fielded.values()):
            return {"target": target}
        raise reader.unknown("card on the field", *self.fielded.values())
