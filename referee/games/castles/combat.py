"""Combat, pass by pass: both sides hit at once, and excess damage makes the next pass."""

from collections import deque
from itertools import count
from typing import NamedTuple

from referee.core.engine.ledger import FoulPlay, Step
from referee.core.errors import BoardError, Key
from referee.core.names import fold, inline_toml, listed, toml_key
from referee.games.castles import field, rules
from referee.games.castles.bonuses import Aura, auras, bonuses, reached
from referee.games.castles.schema.board import CastlesTurn
from referee.games.castles.schema.cards import Stat
from referee.games.castles.state import NONE, Declined, Hit, Match, Piece, Side


class Excess(NamedTuple):
    amount: int
    source: str


class Combat:
    def __init__(self, match: Match, turn: CastlesTurn) -> None:
        self.match, self.readings = match, match.table.readings
        self.phase = "pass 1"
        self.shields = auras(match, "defence")
        """The bonuses to defence as combat began, so that one lost on the way can be shown."""
        self.picks = {side: self._picks(side, turn) for side in match.sides}
        self.excess: dict[Side, Excess] = {}

    def fight(self) -> None:
        """The rulebook's five steps. Each repeat takes a slain unit, so they end."""
        openings = [(side, self._first_attack(side)) for side in self.match.sides]
        attacks = [(side, step) for side, step in openings if step]
        for number in count(2):
            hits = [hit for side, step in attacks if (hit := self._aim(side, step))]  # 1: targets
            for hit in hits:
                self._defend(hit)  # 2: damage
            self._cancel_slain(hits)
            carried = [(hit, self._land(hit)) for hit in hits]  # 3: health
            self._carry(carried)  # 4: excess
            field.bury(self.match, self.phase)
            if not self.excess or self._cut_short():  # 5: repeat
                break
            self.phase = f"pass {number}"
            attacks = [(side, self._next_attack(side)) for side in self.match.sides if side in self.excess]
        self._note_unused_picks()
        field.decide(self.match, self.phase)

    def _note_unused_picks(self) -> None:
        for side, picks in self.picks.items():
            if not (names := [name for name, _ in picks if fold(name) != NONE]):
                continue
            champion = side.enemy.champion
            reason = f"{side.enemy.title(champion)} still stands" if champion else "no attack is left"
            step = self.match.ledger.step(self.phase, side.name, "unused targets", rules.TARGET, label="")
            step.skip(listed(names), reason)

    def _picks(self, side: Side, turn: CastlesTurn) -> deque[tuple[str, Key]]:
        match, enemy = self.match, side.enemy
        names = turn.targets.get(side.name, [])
        picks = deque((name, (*match.at, "targets", side.name, index)) for index, name in enumerate(names))
        for name, at in picks:
            if not field.matching(enemy, name):
                field.check_name(match, name, at, [NONE])
        if picks and enemy.champion and field.matching(enemy, picks[0][0]) == [enemy.champion]:
            picks.popleft()  # The compulsory target, spelt out.
        declared, at = turn.declare.get(side.name), (*match.at, "declare", side.name)
        if declared and declared.by is not None:
            field.check_name(match, declared.by, (*at, "by"))
            if side.champion not in field.matching(side, declared.by):
                message = f"{side.name} attacks with {declared.by}, which is not in the champion zone"
                raise FoulPlay(rules.CHAMPIONS_ATTACK, side.name, message)
        if declared and declared.target is not None:
            field.check_name(match, declared.target, at, [NONE])
            if not side.champion and fold(declared.target) != NONE:
                raise FoulPlay(rules.CHAMPIONS_ATTACK, side.name, f"{side.name} attacks with no champion")
            if not enemy.champion:
                picks.appendleft((declared.target, at))
            elif side.champion and enemy.champion not in field.matching(enemy, declared.target):
                message = f"{side.name} targets {declared.target} while {enemy.title(enemy.champion)} stands"
                raise FoulPlay(rules.CHAMPION_FIRST, side.name, message)
        return picks

    def _first_attack(self, side: Side) -> Step | None:
        champion = side.champion
        if champion is None:
            step = self.match.ledger.step(
                self.phase, side.name, "no champion", rules.CHAMPIONS_ATTACK, label=""
            )
        else:
            if champion.card.attack is None:
                raise champion.lacks("attack", f"{side.title(champion)} fights")
            name = champion.id or champion.card.name or "champion"
            step = Step(self.phase, side.name, name, rules.DAMAGE)
            step.add("Attack", champion.card.attack, name)
            self._add_bonuses(step, champion, "attack", 1)
        for unit in side.units:
            if unit.card.attack:
                step.skip(f"{unit.label}'s attack", "a support", unit.card.attack, rules.CHAMPIONS_ATTACK)
        if side.castle.card.attack:
            step.skip(
                "the castle's attack",
                "only champions attack",
                side.castle.card.attack,
                rules.CHAMPIONS_ATTACK,
            )
        return step if champion else None

    def _next_attack(self, side: Side) -> Step:
        step = Step(self.phase, side.name, "excess", rules.EXCESS)
        step.add("Attack", *self.excess[side])
        return step

    def _add_bonuses(self, step: Step, piece: Piece, stat: Stat, sign: int) -> None:
        """Add a card's bonuses to its printed figure, which they cannot take below zero."""
        group, figure = stat.capitalize(), getattr(piece.card, stat) or 0
        for source, amount, obstacle in bonuses(piece, stat, auras(self.match, stat)):
            if obstacle:
                step.skip(f"{source}'s {stat}", obstacle, amount, rules.ABILITY)
            else:
                step.add(group, sign * amount, source, rules.ABILITY)
                figure += amount
        if figure < 0:
            step.add(group, sign * -figure, "floor", reason=f"{stat} is never below 0")

    def _aim(self, side: Side, step: Step) -> Hit | None:
        """Pick the target, on the field as it stands before either hit of this pass."""
        target = side.enemy.champion or (self._choose(side, step) if step.total else None)
        if target:
            step.target = side.enemy.title(target)
        elif step.total:
            step.add("Declined", -step.total, f"{side.name} picks no target", rules.TARGET)
        self.match.ledger.steps.append(step)
        return Hit(side, target, step) if target else None

    def _choose(self, side: Side, step: Step) -> Piece | None:
        enemy = side.enemy
        if not self.picks[side]:
            if enemy.units and self.readings[rules.RETARGETING] == "units-first":
                if len(options := _unlike(enemy.units)) > 1:
                    line = f"{toml_key('targets', side.name)} = {inline_toml(options)}"
                    raise BoardError(
                        self.match.at, f"say in which order {side.name} hits the supports:\n{line}"
                    )
                return enemy.units[0]
            if enemy.units:
                self.match.assumed.add(side.name)
                step.note(f"the castle is assumed: {toml_key('targets', side.name)} picks nothing here")
            return enemy.castle
        name, at = self.picks[side].popleft()
        if fold(name) == NONE:
            self.match.declined[side.name] = Declined(step.total, self._position(), _unlike(enemy.units))
            return None
        found = [piece for piece in field.matching(enemy, name) if piece not in enemy.equipment]
        if not found:
            message = f"{side.name} targets {name}, which is not among {enemy.name}'s standing units"
            raise FoulPlay(rules.TARGET, side.name, message)
        target = field.the_one(enemy, found, at)
        if target is enemy.castle and enemy.units and self.readings[rules.RETARGETING] == "units-first":
            message = f"{side.name} targets the castle while {enemy.title(enemy.units[0])} stands"
            raise FoulPlay(rules.TARGET, side.name, message)
        return target

    def _position(self) -> tuple[object, ...]:
        cards = tuple(
            (piece.at, piece.id, piece.left) for side in self.match.sides for piece in side.fielded()
        )
        return self.phase, cards, *sorted((side.name, each.amount) for side, each in self.excess.items())

    def _defend(self, hit: Hit) -> None:
        side, target, step = hit
        printed, attack, first = target.card.defence, step.total, len(step.lines)
        source = "champion" if target is side.enemy.champion and not target.card.name else target.label
        step.add("Defence", -(printed or 0), source, reason="none given" if printed is None else "")
        self._add_bonuses(step, target, "defence", -1)
        if self.excess and step.total < attack and self.readings[rules.DEFENCE_AGAIN] == "no":
            del step.lines[first:]
            step.skip(f"{source}'s defence", "excess goes straight in")
        for aura in self.shields if self.excess else ():
            if _lost(aura, target):
                step.skip(f"{aura.holder.label}'s defence", "left play", aura.power.defence, rules.SLAIN)
        if step.total < 0:
            step.add("Floor", -step.total, "damage is never below 0")

    def _lethal(self, hit: Hit) -> bool:
        enemy, damage = hit.side.enemy, hit.step.total
        if hit.target is not enemy.champion or not damage:
            return False
        return damage >= field.known_health(self.match, enemy, hit.target, f"takes {damage} damage")

    def _cancel_slain(self, hits: list[Hit]) -> None:
        spared = [hit for hit in hits if not self._lethal(hit)]
        if len(hits) == 2 and len(spared) == 1:
            step = spared[0].step
            if step.total and self.readings[rules.SLAIN_CHAMPION] == "neither":
                step.add("Slain", -step.total, "a slain champion does not hit")

    def _land(self, hit: Hit) -> int:
        self.match.hits.append(hit)
        return field.wound(self.match, hit.side.enemy, hit.target, hit.step)

    def _carry(self, carried: list[tuple[Hit, int]]) -> None:
        self.excess = {}
        for (side, target, step), excess in carried:
            if not excess or target is side.enemy.castle:
                continue
            heir = side if self.readings[rules.EXCESS_GOES_TO] == "dealer" else side.enemy
            if obstacle := self._stops_excess(heir, target in side.enemy.units):
                step.skip(f"excess {excess}", obstacle, rule=rules.EXCESS)
                continue
            step.note(f"excess {excess} carries on" + ("" if heir is side else f", for {heir.name}"))
            self.excess[heir] = Excess(excess, f"{step.total} damage − {step.total - excess} health")

    def _stops_excess(self, heir: Side, from_support: bool) -> str:
        if self.readings[rules.RETARGETING] == "same-target" and not _standing(self.match, heir.enemy):
            return "its target is gone"
        if from_support and self.readings[rules.PAST_SUPPORTS] == "no":
            return "only a champion gives excess"
        if not _standing(self.match, heir) and self.readings[rules.SLAIN_CHAMPION] != "both":
            return "its champion is slain"
        return ""

    def _cut_short(self) -> bool:
        """Whether a fallen castle ends the combat while there is still excess."""
        if not field.fallen(self.match) or self.readings[rules.BOTH_FALL] == "one-instant":
            return False
        for side, excess in self.excess.items():
            step = self.match.ledger.step(self.phase, side.name, "no further pass", rules.VICTORY, label="")
            step.skip(f"excess {excess.amount}", "the game is over")
        return True


def _standing(match: Match, side: Side) -> bool:
    """Whether a side has a champion with health left."""
    champion = side.champion
    return champion is not None and (
        champion.left is None or field.known_health(match, side, champion, "") > 0
    )


def _lost(aura: Aura, target: Piece) -> bool:
    return aura.holder not in aura.side.fielded() and target in reached(*aura)


def _unlike(units: list[Piece]) -> list[str]:
    """The labels of `units`, with one for all that are alike."""
    kinds: dict[tuple[str, int | None], list[Piece]] = {}
    for unit in units:
        seen = kinds.setdefault((unit.key, unit.left), [])
        if all(unit.likeness() != other.likeness() for other in seen):
            seen.append(unit)
    return [unit.label for seen in kinds.values() for unit in seen]
