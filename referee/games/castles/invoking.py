"""The invoking round: the attacker's phase, then the defender's."""

from referee.core.engine.ledger import FoulPlay, Step
from referee.core.errors import BoardError, Key
from referee.core.names import quoted
from referee.core.rules import Rule
from referee.games.castles import effects, field, hands, rules, zones
from referee.games.castles.effects import PHASE
from referee.games.castles.schema.board import Action, CastlesTurn
from referee.games.castles.state import CHAMPION, SUPPORT, Match, Piece, Side

_TIMES = {
    "enemy-phase": "the opponent's invoking phase",
    "combat": "combat",
    "replenishment": "replenishment",
}


def both_act(turn: CastlesTurn) -> bool:
    return len(turn.play) == 2 and all(turn.play.values())


def invoke(match: Match, turn: CastlesTurn) -> None:
    if not match.coin_known and both_act(turn):
        match.ledger.unchecked(rules.OWN_PHASE, "attacker")
    for side in (match.attacker, match.attacker.enemy):
        for index, action in enumerate(turn.play.get(side.name, ())):
            for _ in range(action.invoke.copies if action.invoke else 1):
                if match.winners:
                    message = f"{side.name} plays on after the game has ended"
                    raise FoulPlay(rules.VICTORY, side.name, message)
                _act(match, side, action, (*match.at, "play", side.name, index))
                field.bury(match, PHASE)
                field.decide(match, PHASE)


def _act(match: Match, side: Side, action: Action, at: Key) -> None:
    if action.during != "own-phase":
        what = action.move or action.dismiss or match.named[at].label
        verb = "invokes" if action.invoke else "moves" if action.move else "dismisses"
        raise FoulPlay(
            rules.OWN_PHASE, side.name, f"{side.name} {verb} {what} during {_TIMES[action.during]}"
        )
    if action.invoke:
        _invoke(match, side, action, at)
    elif action.move is not None:
        _move(match, side, action, at)
    else:
        _dismiss(match, side, action, at)


def _price(match: Match, side: Side, card: Piece, verb: str, rule: Rule) -> Step:
    """A step whose total is the magic that would be left. Nothing is paid yet."""
    name = CHAMPION if card is side.champion and not (card.id or card.card.name) else card.label
    step = Step(PHASE, side.name, f"{verb} {name}", rule, label="Magic left")
    if side.magic is None:
        match.ledger.unchecked(rules.MAGIC_COST, "players", side.name, "magic")
        return step
    cost = card.card.number
    if cost is None:
        raise card.lacks("cost", f"{side.name} {verb} {name}")
    if cost > side.magic:
        message = f"{side.name} {verb} {name}, which costs {cost}, with {side.magic} magic"
        raise FoulPlay(rules.MAGIC_COST, side.name, message)
    step.add("Magic", side.magic, "before")
    step.add("Cost", -cost, name)
    return step


def _pay(match: Match, side: Side, step: Step) -> None:
    match.ledger.steps.append(step)
    if side.magic is not None:
        side.magic = step.total


def _invoke(match: Match, side: Side, action: Action, at: Key) -> None:
    named = match.named[at]
    card = Piece(named.copy, named.card, named.at, "unit" if action.to else None)
    if card.kind == "castle":
        raise FoulPlay(rules.ONE_CASTLE, side.name, f"{side.name} invokes {card.label}, which is a castle")
    if card.kind == "realm":
        raise FoulPlay(rules.NO_REALM, side.name, f"{side.name} invokes {card.label}, a realm card")
    hands.check_held(match, side, card)
    step = _price(match, side, card, "invokes", rules.MAGIC_COST)
    zone = _destination(match, side, card, action, at)
    target = effects.chosen_target(match, side, card, action, at)
    _pay(match, side, step)
    hands.take(side, card)
    if card.kind == "unit":
        if card.left == 0:
            raise BoardError(card.at, f"{card.label} has no health, so it cannot stand on the field")
        step.target = f"{zone} zone"
        zones.place(side, card, zone)
    elif card.kind == "equipment" and side.champion:
        step.target = side.title(side.champion)
        side.put(side.equipment, card)
    else:
        step.rule = rules.MYSTIC
        side.put(side.sepulchre, card)
    effects.take_effect(match, side, card, target, step)


def _destination(match: Match, side: Side, card: Piece, action: Action, at: Key) -> str:
    """Check that the card has somewhere to go. For a unit, return the zone."""
    if card.kind is None:
        raise card.lacks("kind", f"{side.name} invokes {card.label}", '"unit"  # or "equipment" or "mystic"')
    zone = zones.zone_named(match.board.zones, action.to, (*at, "to")) if action.to else None
    if card.kind == "unit":
        if zone is None and not side.champion:
            line = f'{{ invoke = {quoted(card.label)}, to = "champion" }}  # or "support"'
            raise BoardError(at, f"the champion zone is empty, so say where {card.label} goes:\n{line}")
        zones.check_room(match, side, card, zone or SUPPORT)
        return zone or SUPPORT
    if card.kind == "equipment":
        _check_wearer(match, side, card, action, at)
    if zone and (card.kind, zone) != ("equipment", CHAMPION):
        rule = rules.EQUIPMENT if card.kind == "equipment" else rules.CARD_TYPES
        raise FoulPlay(
            rule, side.name, f"{side.name} puts {card.label}, which is no unit, in the {zone} zone"
        )
    zones.check_equipment_room(match, side, card)
    return ""


def _check_wearer(match: Match, side: Side, card: Piece, action: Action, at: Key) -> None:
    if side.champion is None:
        raise FoulPlay(rules.EQUIPMENT, side.name, f"{side.name} has no champion to wear {card.label}")
    if action.target is None or any(power.reach == "target" for power in card.powers):
        return
    field.check_name(match, action.target, (*at, "target"))
    if action.owner == side.enemy.name or side.champion not in field.matching(side, action.target):
        message = f"{side.name} attaches {card.label} to {action.target}, which is not their own champion"
        raise FoulPlay(rules.EQUIPMENT, side.name, message)


def _own(match: Match, side: Side, action: Action, at: Key, rule: Rule) -> Piece:
    """The player's own fielded card that a move or a dismissal names."""
    name, verb = (action.move, "moves") if action.move is not None else (action.dismiss or "", "dismisses")
    found = field.matching(side, name) if action.owner in (None, side.name) else []
    if not found:
        field.check_name(match, name, at)
        raise FoulPlay(rule, side.name, f"{side.name} {verb} {name}, which is not on their side of the field")
    if side.castle in found:
        raise FoulPlay(rule, side.name, f"{side.name} {verb} the castle")
    return field.the_one(side, found, at, placed=True)


def _move(match: Match, side: Side, action: Action, at: Key) -> None:
    unit = _own(match, side, action, at, rules.MOVE)
    if unit in side.equipment:
        raise FoulPlay(rules.MOVE, side.name, f"{side.name} moves {unit.label}, which is no unit")
    zone = zones.zone_named(match.board.zones, action.to or "", (*at, "to"))
    step = Step(PHASE, side.name, f"moves {action.move}", rules.MOVE, f"{zone} zone")
    zones.move(match, side, unit, zone, step)
    match.ledger.steps.append(step)


def _dismiss(match: Match, side: Side, action: Action, at: Key) -> None:
    card = _own(match, side, action, at, rules.DISMISS)
    step = _price(match, side, card, "dismisses", rules.DISMISS)
    _pay(match, side, step)
    field.remove(side, card, side.sepulchre, step)
