"""What a player may do while invoking: invoke, move and dismiss."""

from referee.core.engine.ledger import FoulPlay, Step
from referee.core.errors import BoardError, Missing
from referee.core.rules import Rule
from referee.games.castles import rules
from referee.games.castles.engine import effects, field, hands, zones
from referee.games.castles.engine.effects import PHASE
from referee.games.castles.engine.moves import Dismiss, Invoke, MoveUnit, Play
from referee.games.castles.engine.pieces import CHAMPION, SUPPORT, Piece
from referee.games.castles.engine.position import Player, Table, check_size


def play(table: Table, player: Player, move: Play) -> None:
    if isinstance(move, Invoke):
        _invoke(table, player, move)
        return
    if table.position.attacker != player.name and table.readings[rules.DEFENDER_MOVES] == "no":
        if table.position.attacker:
            raise FoulPlay(rules.OWN_PHASE, player.name, f"{player.name} {in_words(move)} as the defender")
        table.ledger.unchecked(rules.OWN_PHASE, "attacker")
    if isinstance(move, MoveUnit):
        _move(table, player, move)
    else:
        _dismiss(table, player, move)


def in_words(move: Play) -> str:
    if isinstance(move, Invoke):
        return f"invokes {move.card.label}"
    return f"moves {move.unit}" if isinstance(move, MoveUnit) else f"dismisses {move.card}"


def out_of_phase(move: Play, time: str) -> FoulPlay:
    return FoulPlay(rules.OWN_PHASE, move.player, f"{move.player} {in_words(move)} during {time}")


def _price(table: Table, player: Player, card: Piece, verb: str, rule: Rule) -> Step:
    """A step whose total is the magic that would be left. Nothing is paid yet."""
    name = CHAMPION if card is player.champion and not (card.id or card.card.name) else card.label
    step = Step(PHASE, player.name, f"{verb} {name}", rule, label="Magic left")
    table.ledger.exercise(card.card)
    if player.magic is None:
        table.ledger.unchecked(rules.MAGIC_COST, "players", player.name, "magic")
        return step
    cost = card.card.number
    if cost is None:
        raise card.lacks("cost", f"{player.name} {verb} {name}")
    if not player.may_afford(card):
        message = f"{player.name} {verb} {name}, which costs {cost}, with {player.magic} magic"
        raise FoulPlay(rules.MAGIC_COST, player.name, message)
    step.add("Magic", player.magic, "before")
    step.add("Cost", -cost, name)
    return step


def _pay(table: Table, player: Player, step: Step) -> None:
    table.ledger.steps.append(step)
    if player.magic is not None:
        player.magic = step.total


def _invoke(table: Table, player: Player, move: Invoke) -> None:
    named = move.card
    card = Piece.of(named.card, named.library_key, named.at, named.id, "unit" if move.zone else None)
    if card.kind == "castle":
        raise FoulPlay(
            rules.ONE_CASTLE, player.name, f"{player.name} invokes {card.label}, which is a castle"
        )
    if card.kind == "realm":
        raise FoulPlay(rules.NO_REALM, player.name, f"{player.name} invokes {card.label}, a realm card")
    hands.check_held(table, player, card)
    step = _price(table, player, card, "invokes", rules.MAGIC_COST)
    zone = _destination(table, player, card, move)
    target = effects.chosen_target(table, player, card, move)
    _pay(table, player, step)
    hands.take(player, card)
    if card.kind == "unit":
        if card.left == 0:
            raise BoardError(card.at, f"{card.label} has no health, so it cannot stand on the field")
        if card.id:
            player.check_ids(card)
        step.target = f"{zone} zone"
        zones.place(player, card, zone)
    elif card.kind == "equipment" and player.champion:
        step.target = player.title(player.champion)
        player.equipment.append(card)
    else:
        step.rule = rules.MYSTIC
        player.sepulchre += (card,)
    check_size(max(len(player.equipment), len(player.sepulchre)), card.at)
    effects.take_effect(table, player, card, target, step)


def _destination(table: Table, player: Player, card: Piece, move: Invoke) -> str:
    """Check that the card has somewhere to go. For a unit, return the zone."""
    if card.kind is None:
        raise card.lacks("kind", f"{player.name} invokes {card.label}", "unit", "equipment", "mystic")
    at = (*table.at, "to")
    zone = zones.zone_named(table.position.layout, move.zone, at) if move.zone else None
    if card.kind == "unit":
        if zone is None and not player.champion:
            message = f"the champion zone is empty, so say where {card.label} goes"
            raise Missing(at, message, options=[CHAMPION, SUPPORT])
        zones.check_room(table, player, card, zone or SUPPORT)
        return zone or SUPPORT
    if card.kind == "equipment":
        _check_wearer(table, player, card, move)
    if zone and (card.kind, zone) != ("equipment", CHAMPION):
        rule = rules.EQUIPMENT if card.kind == "equipment" else rules.CARD_TYPES
        raise FoulPlay(
            rule, player.name, f"{player.name} puts {card.label}, which is no unit, in the {zone} zone"
        )
    zones.check_equipment_room(table, player, card)
    return ""


def _check_wearer(table: Table, player: Player, card: Piece, move: Invoke) -> None:
    if player.champion is None:
        raise FoulPlay(rules.EQUIPMENT, player.name, f"{player.name} has no champion to wear {card.label}")
    if move.target is None or effects.is_aimed(card):
        return
    field.check_name(table, move.target, (*table.at, "target"))
    if move.owner == player.enemy.name or player.champion not in field.matching(player, move.target):
        message = f"{player.name} attaches {card.label} to {move.target}, which is not their own champion"
        raise FoulPlay(rules.EQUIPMENT, player.name, message)


def _own(table: Table, player: Player, move: MoveUnit | Dismiss) -> Piece:
    """The player's own fielded card that a move or a dismissal names."""
    if isinstance(move, MoveUnit):
        name, key, verb, rule = move.unit, "move", "moves", rules.MOVE
    else:
        name, key, verb, rule = move.card, "dismiss", "dismisses", rules.DISMISS
    found = field.matching(player, name) if move.owner in (None, player.name) else []
    if not found:
        field.check_name(table, name, table.at)
        raise FoulPlay(
            rule, player.name, f"{player.name} {verb} {name}, which is not on their side of the field"
        )
    if player.castle in found:
        raise FoulPlay(rule, player.name, f"{player.name} {verb} the castle")
    return field.the_one(player, found, (*table.at, key), placed=True)


def _move(table: Table, player: Player, move: MoveUnit) -> None:
    unit = _own(table, player, move)
    if unit in player.equipment:
        raise FoulPlay(rules.MOVE, player.name, f"{player.name} moves {unit.label}, which is no unit")
    zone = zones.zone_named(table.position.layout, move.zone, (*table.at, "to"))
    step = Step(PHASE, player.name, in_words(move), rules.MOVE, f"{zone} zone")
    zones.move(table, player, unit, zone, step)
    table.ledger.steps.append(step)


def _dismiss(table: Table, player: Player, move: Dismiss) -> None:
    card = _own(table, player, move)
    step = _price(table, player, card, "dismisses", rules.DISMISS)
    _pay(table, player, step)
    stays = (
        card is player.champion and player.equipment and table.readings[rules.RETREAT_EQUIPMENT] == "stays"
    )
    field.remove(player, card, step, equipment="stays" if stays else "destroyed")
