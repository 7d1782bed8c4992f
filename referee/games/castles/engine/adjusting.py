"""What the board says that a card did, where the referee cannot express the card."""

from referee.core.engine.ledger import Step
from referee.core.errors import BoardError, Missing
from referee.core.names import plural
from referee.games.castles import rules
from referee.games.castles.engine import field
from referee.games.castles.engine.bonuses import Auras
from referee.games.castles.engine.effects import PHASE, affect
from referee.games.castles.engine.moves import Adjust
from referee.games.castles.engine.pieces import CASTLE, CHAMPION
from referee.games.castles.engine.position import Player, Table, check_size
from referee.games.castles.schema.cards import Power


def adjust(table: Table, player: Player, move: Adjust) -> None:
    """Apply a change that the board states. Only what could not be true is refused."""
    phase = "end" if move.at_end else PHASE
    title = f"adjusted: {move.because}" if move.because else "adjusted"
    source = move.because or "adjustment"

    def change(default: str, power: Power) -> None:
        name, at = move.to or default, (*table.at, "to")
        if not (found := field.matching(player, name)):
            raise BoardError(at, f"{player.name} has no {name} on the field")
        target = field.the_one(player, found, at, placed=True)
        if (target is player.castle and power.destroy) or (target in player.equipment and not power.destroy):
            raise BoardError(at, f"that cannot happen to {player.title(target)}")
        step = table.ledger.step(phase, "", title, rules.ADJUST, player.title(target))
        if power.heal and target.left is not None and target.full is not None:
            target.full = max(target.full, target.left + power.heal)  # The board's word, not the card's.
        affect(table, Auras(table.position, "health"), (player, target), source, power, step)

    if move.attack or move.defence:
        change(CHAMPION, Power.model_construct(attack=move.attack, defence=move.defence))
    if move.damage:
        change(CASTLE, Power.model_construct(damage=max(0, move.damage), heal=max(0, -move.damage)))
    if move.destroy:
        change(CHAMPION, Power.model_construct(destroy=True))
    if move.magic:
        step = table.ledger.step(phase, player.name, title, rules.ADJUST, label="Magic")
        player.magic = _counted(table, player, "magic", player.magic, move.magic, step, source)
    if move.hand:
        step = table.ledger.step(phase, player.name, title, rules.ADJUST, label="Hand")
        _counted(table, player, "hand", player.hand_size, move.hand, step, source)
        _resize_hand(table, player, move.hand)


def _counted(
    table: Table, player: Player, what: str, now: int | None, change: int, step: Step, source: str
) -> int:
    if now is None:
        message = f"{player.name}'s {what} is adjusted, so it must be counted from the start"
        raise Missing(("players", player.name, what), message, "number", example=5)
    if now + change < 0:
        raise BoardError((*table.at, what), f"{player.name}'s {what} is {now}, and cannot fall by {-change}")
    step.add("Before", now, what)
    step.add("Adjusted", change, source)
    return step.total


def _resize_hand(table: Table, player: Player, change: int) -> None:
    """Cards that come or go by an adjustment have no names, so a hand that loses some is only counted."""
    size = (player.hand_size or 0) + change
    check_size(size, (*table.at, "hand"))
    if change > 0:
        player.hand = player.hand.at_bottom(*[None] * change)
        return
    if player.unseen:
        player.grimoire, player.unseen = player.grimoire.of(player.grimoire_size), ()
    player.hand = player.hand.of(size)
    table.ledger.steps[-1].note(f"nobody says which {plural(-change, 'card')} left")
