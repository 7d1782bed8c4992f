"""What a card does as it is invoked."""

from referee.core.engine.ledger import FoulPlay, Step
from referee.core.errors import BoardError, Key
from referee.core.names import quoted
from referee.games.castles import field, hands, rules
from referee.games.castles.bonuses import reached, wrong_faction
from referee.games.castles.schema.board import Action
from referee.games.castles.schema.cards import Power
from referee.games.castles.state import Hit, Match, Piece, Side

PHASE = "invoking"
Owned = tuple[Side, Piece]


def on_invoking(card: Piece) -> list[Power]:
    return [power for power in card.powers if power.time(card.kind) == "invoked"]


def chosen_target(match: Match, side: Side, card: Piece, action: Action, at: Key) -> Owned | None:
    """The card that the play aims at, found before anything is paid."""
    if not any(power.reach == "target" for power in on_invoking(card)):
        if action.target is not None and card.kind != "equipment":
            raise BoardError((*at, "target"), f'{card.label} has no power with to = "target"')
        return None
    if action.target is None:
        line = f'{{ invoke = {quoted(card.label)}, target = "NAME", owner = {quoted(side.enemy.name)} }}'
        raise BoardError(at, f"say what {card.label} is aimed at:\n{line}")
    owners = [each for each in match.sides if action.owner in (None, each.name)]
    found = {owner: pieces for owner in owners if (pieces := field.matching(owner, action.target))}
    if not found:
        field.check_name(match, action.target, (*at, "target"))
        message = f"{side.name} aims {card.label} at {action.target}, which is not on the field"
        raise FoulPlay(rules.ABILITY, side.name, message)
    if len(found) > 1:
        raise BoardError(at, f"say whose {action.target} this is:\nowner = {quoted(side.enemy.name)}")
    ((owner, pieces),) = found.items()
    target = field.the_one(owner, pieces, (*at, "target"), placed=True)
    for power in (power for power in on_invoking(card) if power.reach == "target"):
        leaves = power.destroy or power.void
        if (target is owner.castle and leaves) or (target in owner.equipment and not leaves):
            raise FoulPlay(rules.ABILITY, side.name, f"{card.label} cannot do that to {owner.title(target)}")
    return owner, target


def take_effect(match: Match, side: Side, card: Piece, chosen: Owned | None, invoking: Step) -> None:
    """A card's powers, in the order written."""
    for power in on_invoking(card):
        if power.touches_cards:
            if power.reach == "target" and chosen:
                owner, targets = chosen[0], [chosen[1]]
            else:
                owner = side.enemy if power.reach.startswith("enemy") else side
                targets = reached(side, card, power)
            targets = [piece for piece in targets if piece in owner.fielded()]
            if not targets:
                invoking.skip(
                    f"{card.label}'s power", f"no {power.reach.replace('-', ' ')}", rule=rules.ABILITY
                )
            for target in targets:
                step = match.ledger.step(PHASE, side.name, card.label, rules.ABILITY, owner.title(target))
                _affect(match, owner, target, card.label, power, step)
                match.hits.append(Hit(side, target, step))
            field.bury(match, PHASE)
        if power.magic and side.magic is not None:
            invoking.add("Gained", power.magic, card.label, rules.ABILITY)
            side.magic = invoking.total
        if power.draw and side.hand is not None:
            hands.draw(match, side, power.draw, invoking)
        elif power.draw:
            match.ledger.unchecked(rules.ABILITY, "players", side.name, "hand")


def _affect(match: Match, owner: Side, target: Piece, source: str, power: Power, step: Step) -> None:
    if obstacle := wrong_faction(target, power, source):
        step.skip(source, obstacle)
        step.label = ""
        return
    if power.attack or power.defence:
        target.boosts.append((source, power))
        parts = [f"{stat} {amount:+}" for stat in ("attack", "defence") if (amount := getattr(power, stat))]
        step.note(f"{' and '.join(parts)} for this turn")
    if power.damage and target not in owner.equipment:
        step.add("Effect", power.damage, source)
        field.wound(match, owner, target, step)
    if power.heal and target.left is not None and target.full is not None:
        healed = max(0, min(power.heal, target.full - target.left))
        target.left += healed
        step.note(f"heals {healed}" + (f" of {power.heal}: no more was lost" if healed < power.heal else ""))
    if power.void:
        step.rule = rules.VOIDWEB
    if power.destroy or power.void:
        step.note(f"goes to the {'Voidweb' if power.void else 'sepulchre'}")
        field.remove(owner, target, owner.voidweb if power.void else owner.sepulchre, step)
