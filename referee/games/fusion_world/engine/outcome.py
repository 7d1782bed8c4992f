"""A position as the keys of an outcome."""

from collections.abc import Callable, Iterable

from referee.core.engine.ledger import Outcome
from referee.games.fusion_world.engine.pieces import Piece
from referee.games.fusion_world.engine.position import Player, Position, Table
from referee.games.fusion_world.schema.naming import UNKNOWN, in_runs


def outcome(position: Position) -> Outcome:
    """A figure that the board does not track for a player is left out."""

    def each(figure: Callable[[Player], object]) -> Outcome:
        return {name: value for name, one in position.players.items() if (value := figure(one)) is not None}

    found = {
        "life": each(lambda player: player.life),
        "battle": each(lambda player: _numbers(player.battle)),
        "rested": each(lambda player: _numbers(position.rested.intersection(player.battle))),
        "awakened": each(lambda player: player.leader and player.leader.awakened),
        "leader_rested": each(lambda player: player.leader and player.leader in position.rested),
        "hand": each(lambda player: player.hand.size),
        "hand_cards": each(_hand_cards),
        "deck": each(lambda player: player.deck.size),
        "deck_cards": each(_deck_cards),
        "deck_order": each(_deck_order),
        "drop": each(lambda player: _numbers(player.drop.known) if player.drop.counted else None),
        "drop_size": each(lambda player: player.drop.size),
        "energy": each(lambda player: None if player.energy is None else player.energy.total()),
        "total_energy": each(lambda player: player.total_energy),
        "markers": each(lambda player: player.markers),
    }
    if position.losers:
        return found | last_battle(position) | {"winners": position.winners, "lost_by": dict(position.losers)}
    return found | last_battle(position)


def last_battle(position: Position) -> Outcome:
    if position.result is None:
        return {}
    hit, power, margin, _ = position.result
    keys = {"hit": hit, "power": power and dict(power), "margin": margin}
    return {key: value for key, value in keys.items() if value is not None}


def _numbers(cards: Iterable[Piece]) -> list[str]:
    return sorted(piece.key for piece in cards)


def _hand_cards(player: Player) -> list[str] | None:
    return _numbers(player.hand.known) if player.hand.counted and not player.hand.gone else None


def _deck_cards(player: Player) -> list[str] | None:
    """Those whose place is known, from the top, and then any others that are sure to be there."""
    if not player.deck.counted:
        return None
    shuffled = player.shuffled or ()
    sure = shuffled if len(shuffled) == player.deck.cards.count(None) else ()
    return [piece.key for piece in player.deck.known] + _numbers(sure)


def _deck_order(player: Player) -> list[str] | None:
    if not player.deck.counted:
        return None
    return in_runs(piece.key if piece else UNKNOWN for piece in player.deck.cards)


def summary(table: Table) -> str:
    position, ledger = table.position, table.ledger
    story = ledger.events[-1] if ledger.events else ""
    if winners := position.winners:
        if position.battle and not (position.result and position.result.power):
            story = "The game ends before the Damage Step."
        if position.losers[0][1] == "concession":
            story = f"{position.losers[0][0]} concedes."
        ending = f"{winners[0]} wins." if len(winners) == 1 else "The game is drawn."
        return f"{story} {ending}".strip()
    if not story:
        between_turns = position.stack[:1] == ("start",)
        player = position.opponent(position.turn_player) if between_turns else position.turn_player
        story = f"{player}'s turn is legal." if ledger.turn else "The set-up is legal."
    lives = ", ".join(
        f"{name} {each.life}" for name, each in position.players.items() if each.life is not None
    )
    return f"{story} Life: {lives}." if lives else story
