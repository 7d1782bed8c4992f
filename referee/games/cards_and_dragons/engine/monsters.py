"""Drawing from a monster deck: who may draw what, and curses and traps."""

from referee.core.engine.ledger import FoulPlay
from referee.games.cards_and_dragons import rules
from referee.games.cards_and_dragons.engine import fights
from referee.games.cards_and_dragons.engine.moves import Draw
from referee.games.cards_and_dragons.engine.penalties import penalize, protection
from referee.games.cards_and_dragons.engine.pieces import Drawn
from referee.games.cards_and_dragons.engine.position import CurrentTurn, Fight, Table, turn_key
from referee.games.cards_and_dragons.schema.cards import a

DECKS = {1: "easy", 2: "medium", 3: "hard"}


def draw(table: Table, move: Draw) -> None:
    position, drawn = table.position, move.card
    turn = position.turn
    if drawn and drawn.epic and not (turn.drawn and turn.drawn[-1].epic):
        _check_epic(table)
    elif turn.has_drawn:
        _check_redraw(table, drawn)
    turn.has_drawn, turn.stopped_by = True, None
    position.yet_to_open = frozenset()
    if drawn is None:
        table.ledger.unchecked(rules.MONSTER_CHALLENGE, *turn_key(table, "fight"))
        position.stage = "spoils"
        return
    turn.penalized = turn.penalized or frozenset()
    _check_deck(table, drawn)
    table.ledger.exercise(drawn.card)
    turn.drawn += (drawn,)
    if drawn.piece.kind == "monster":
        fights.begin(table, drawn)
    else:
        _curse_or_trap(table, drawn, move.claims_protection)


def why_stopped(turn: CurrentTurn) -> str:
    """Why the player can go no further this turn. Empty if nothing has gone wrong."""
    if not turn.has_drawn:
        return f"{turn.player} fought no monster"
    if turn.stopped_by is None:
        return ""
    survived = turn.stopped_by.piece.kind == "monster"
    return f"{turn.stopped_by.title} {'was not killed' if survived else 'ended the draw'}"


def is_banked(table: Table, *kills: str) -> bool:
    """Whether one of these kills, made in an earlier turn, still counts."""
    beaten = table.position.players[table.position.turn.player].beaten
    return beaten in kills and table.readings[rules.EPIC_TIMING] == "banked"


def _check_epic(table: Table) -> None:
    turn = table.position.turn
    name = turn.player
    if turn.rank != rules.EPIC_RANK:
        raise FoulPlay(rules.EPIC, name, f"{name} is at rank {turn.rank}, and Epic monsters are for rank 3.")
    if table.position.stage == "fight":
        raise FoulPlay(rules.EPIC, name, f"{name} has yet to roll against {turn.drawn[-1].title}.")
    if turn.kills or is_banked(table, "hard", "epic"):
        return
    if why_stopped(turn) or table.position.players[name].beaten:
        why = why_stopped(turn) or "the Hard kill was in an earlier turn"
        raise FoulPlay(rules.EPIC, name, f"{name} cannot fight an Epic monster: {why}.")
    table.ledger.unchecked(rules.EPIC, *turn_key(table, "fight"))


def _check_redraw(table: Table, drawn: Drawn | None) -> None:
    turn = table.position.turn
    last = turn.drawn[-1] if turn.drawn else None
    if last and last.piece.kind != "monster" and (drawn is None or drawn.epic == last.epic):
        warded_off = table.position.stage == "draw"
        if warded_off or (turn.stopped_by and table.readings[rules.AFTER_CURSE] == "draw-again"):
            return
    after = last.title if last else "this turn's monster"
    raise FoulPlay(rules.ONE_DRAW, turn.player, f"{turn.player} cannot draw again after {after}.")


def _check_deck(table: Table, drawn: Drawn) -> None:
    turn = table.position.turn
    deck = "epic" if drawn.epic else DECKS[turn.rank]
    if drawn.card.deck is None:
        table.ledger.unchecked(rules.MONSTER_DECK, *drawn.at, "deck")
    elif drawn.card.deck != deck:
        where = "here" if drawn.epic else f"at rank {turn.rank}"
        due = f"{turn.player} draws {a(deck.capitalize())} card {where}"
        message = f"{due}, and {drawn.title} is {drawn.card.deck.capitalize()}."
        raise FoulPlay(rules.MONSTER_DECK, turn.player, message)


def _curse_or_trap(table: Table, drawn: Drawn, claims_protection: bool) -> None:
    position, ledger = table.position, table.ledger
    name = position.turn.player
    kit = position.players[name].kit
    step = ledger.step("draw", name, f"draws {drawn.title}", rules.CURSE)
    ward = protection(table, step, name, drawn)
    if ward or (claims_protection and None in (kit.armor, kit.backpack)):
        protector = ward.name if ward else "some card that the board leaves out"
        step.note(f"{protector} protects {name}, who discards it and draws again")
        ledger.events.append(f"{name} is protected from {drawn.title}.")
        position.stage = "draw"
        return
    position.turn.stopped_by = drawn
    position.last_fight = Fight(0, None, False)
    position.stage = "spoils"
    ledger.events.append(f"{name} is struck by {drawn.title}.")
    penalize(table, step, drawn)
