"""Who suffers from a curse, a trap or a lost fight, and which cards protect them."""

from referee.core.engine.ledger import Step
from referee.core.names import find, listed
from referee.games.cards_and_dragons import rules
from referee.games.cards_and_dragons.engine.pieces import Drawn, Piece
from referee.games.cards_and_dragons.engine.position import Table


def boss_party(table: Table) -> list[str]:
    """Everyone who fights a boss."""
    everyone, playing = list(table.position.players), table.position.playing()
    if playing != everyone and table.readings[rules.BOSS_PLAYERS] == "everyone":
        return everyone
    return playing


def protection(table: Table, step: Step, name: str, danger: Drawn) -> Piece | None:
    """The card that keeps a player safe. One that would, were it not put away, is noted."""
    kit, kind = table.position.players[name].kit, danger.piece.kind
    monster = kind == "monster"
    if monster and not danger.card.element:
        return None

    for piece, put_away in kit.powers():
        by_kind = (danger.card.element if monster else kind) in piece.card.protects
        if by_kind or (not monster and find(danger.card.name, piece.card.blocks)):
            if not put_away:
                table.ledger.exercise(piece.card)
                table.ledger.exercise(piece.card.protects if by_kind else piece.card.blocks)
                return piece
            step.note(f"{piece.name} does not protect {name}: it is {put_away}")
    blocked = [each for piece in kit.working() for each in piece.card.blocks]
    if blocked and not monster and not danger.card.name:
        message = f"whether {name} is protected depends on which {kind} this is"
        raise danger.piece.missing("name", blocked[0], message)
    for pile in ("armor",) if monster else ("armor", "backpack"):
        if getattr(kit, pile) is None:
            table.ledger.unchecked(rules.PENALTY if monster else rules.CURSE, "players", name, pile)
    return None


def penalize(table: Table, step: Step, danger: Drawn) -> None:
    """A curse or trap comes here only once its drawer is known to be unprotected."""
    turn = table.position.turn
    monster = danger.piece.kind == "monster"
    names = []
    for name in _victims(table, danger):
        if (monster or name != turn.player) and (ward := protection(table, step, name, danger)):
            step.note(f"{ward.name} spares {name} the penalty")
        else:
            names.append(name)
    if not names:
        return
    turn.penalized = (turn.penalized or frozenset()).union(names)
    if danger.card.penalty is None:
        step.note(f"any penalty on the card falls on {listed(names)}")
        table.ledger.unchecked(rules.PENALTY if monster else rules.CURSE, *danger.at, "penalty")
    else:
        step.note(f"penalty for {listed(names)}, to apply by hand: {danger.card.penalty}")


def _victims(table: Table, danger: Drawn) -> list[str]:
    card = danger.card
    if card.boss and (card.penalizes or table.readings[rules.BOSS_PENALTY]) == "everyone":
        return boss_party(table)
    return table.position.playing() if card.penalizes == "everyone" else [table.position.turn.player]
