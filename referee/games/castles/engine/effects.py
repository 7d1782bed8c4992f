"""What a card does as it is invoked."""

from referee.core.engine.ledger import FoulPlay, Step
from referee.core.errors import BoardError, Missing
from referee.games.castles import rules
from referee.games.castles.engine import field
from referee.games.castles.engine.bonuses import Auras, place_of, place_reached, wrong_faction
from referee.games.castles.engine.moves import Invoke
from referee.games.castles.engine.pieces import Piece
from referee.games.castles.engine.position import Player, Table
from referee.games.castles.schema.cards import Power

PHASE = "invoking"
Owned = tuple[Player, Piece]


def on_invoking(card: Piece) -> list[Power]:
    return [power for power in card.powers if power.time(card.kind) == "invoked"]


def is_aimed(card: Piece) -> bool:
    return any(power.reach == "target" for power in on_invoking(card))


def chosen_target(table: Table, player: Player, card: Piece, move: Invoke) -> Owned | None:
    """The card that the play aims at, found before anything is paid."""
    at = (*table.at, "target")
    if not is_aimed(card):
        if move.target is not None and card.kind != "equipment":
            raise BoardError(at, f"{card.label} has no power that is aimed at a card")
        return None
    owners = [each for each in (player.enemy, player) if move.owner in (None, each.name)]
    if move.target is None:
        names = (field.name_of(owner, piece) for owner in owners for piece in (*owner.army(), owner.castle))
        raise Missing(at, f"say what {card.label} is aimed at", options=list(dict.fromkeys(names)))
    found = {owner: pieces for owner in owners if (pieces := field.matching(owner, move.target))}
    if not found:
        field.check_name(table, move.target, at)
        message = f"{player.name} aims {card.label} at {move.target}, which is not on the field"
        raise FoulPlay(rules.ABILITY, player.name, message)
    if len(found) > 1:
        options = [owner.name for owner in owners]
        raise Missing(
            (*table.at, "owner"), f"say whose {move.target} {card.label} is aimed at", options=options
        )
    ((owner, pieces),) = found.items()
    target = field.the_one(owner, pieces, at, placed=True)
    for power in (power for power in on_invoking(card) if power.reach == "target"):
        leaves = power.destroy or power.void
        if (target is owner.castle and leaves) or (target in owner.equipment and not leaves):
            raise FoulPlay(
                rules.ABILITY, player.name, f"{card.label} cannot do that to {owner.title(target)}"
            )
    return owner, target


def take_effect(table: Table, player: Player, card: Piece, chosen: Owned | None, invoking: Step) -> None:
    """A card's powers, in the order written."""
    for power in on_invoking(card):
        if power.touches_cards:
            targets = _targets(player, card, power, chosen)
            if not targets:
                invoking.skip(
                    f"{card.label}'s power", f"no {power.reach.replace('-', ' ')}", rule=rules.ABILITY
                )
            healths = Auras(table.position, "health")
            for owner, target in targets:
                step = table.ledger.step(PHASE, player.name, card.label, rules.ABILITY, owner.title(target))
                affect(table, healths, (owner, target), card.label, power, step)
            field.bury(table, PHASE)
        elif power.to or power.faction:
            invoking.skip(
                f"{card.label}'s reach", "magic and draws go to the card's owner", rule=rules.ABILITY
            )
        if power.magic and player.magic is not None:
            invoking.add("Gained", power.magic, card.label, rules.ABILITY)
            player.magic = invoking.total
        if power.draw and player.hand.counted:
            player.due += power.draw
        elif power.draw:
            table.ledger.unchecked(rules.ABILITY, "players", player.name, "hand")
        if power.magic or power.draw:
            table.ledger.exercise(power)


def _targets(player: Player, card: Piece, power: Power, chosen: Owned | None) -> list[Owned]:
    if power.reach == "target" and chosen:
        return [chosen] if chosen[1] in chosen[0].fielded() else []
    place = place_reached(player, card, power)
    standing = ((owner, piece) for owner in (player, player.enemy) for piece in (owner.castle, *owner.army()))
    return [(owner, piece) for owner, piece in standing if place in (piece, place_of(owner, piece))]


def affect(table: Table, healths: Auras, owned: Owned, source: str, power: Power, step: Step) -> None:
    owner, target = owned
    if obstacle := wrong_faction(target, power, source):
        step.skip(source, obstacle)
        step.label = ""
        return
    table.ledger.exercise(power)
    if power.attack or power.defence:
        target.boosts += ((source, power),)
        parts = [f"{stat} {amount:+}" for stat in ("attack", "defence") if (amount := getattr(power, stat))]
        step.note(f"{' and '.join(parts)} for this turn")
    if power.damage and target not in owner.equipment:
        step.add("Effect", power.damage, source)
        field.wound(table, healths, owner, target, step)
    if power.heal:
        _heal(target, power.heal, step)
    if power.void:
        step.rule = rules.VOIDWEB
    if power.destroy or power.void:
        step.note(f"goes to the {'Voidweb' if power.void else 'sepulchre'}")
        field.remove(owner, target, step, power.void)


def _heal(target: Piece, amount: int, step: Step) -> None:
    if target.left is None or target.full is None:
        step.skip("healing", "its health is not given", amount)
        return
    healed = max(0, min(amount, target.full - target.left))
    target.left += healed
    step.note(
        f"heals {healed}" + (f" of {amount}: its full health is {target.full}" if healed < amount else "")
    )
