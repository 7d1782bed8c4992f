"""The legal moves as lines for the prompt."""

from collections.abc import Iterator
from contextlib import suppress

from referee.core.engine.ledger import FoulPlay
from referee.core.errors import BoardError
from referee.core.text.words import Data, Replay
from referee.games.fusion_world.engine import legal, order
from referee.games.fusion_world.engine.moves import PASS, Attack, Block, Combo, Move, Pass, StartTurn
from referee.games.fusion_world.engine.position import Table
from referee.games.fusion_world.script.writing import actions_of, turns_of
from referee.games.fusion_world.text.turns import first_player, is_opening

_BATTLE_STEPS = ("block", "offense", "defense")
_MOST_ANSWERS = 40
"""How many decisions within one move's skills are followed."""


def lines(table: Table, player: str, last: Data | None) -> Iterator[str]:
    """A player whose turn is next is offered the moves that would start it."""
    table = table.copy()
    position = table.position
    is_waiting = position.stack[:1] == ("main",) and position.turn_player != player
    with suppress(BoardError, FoulPlay):
        if is_waiting:
            _answer(table, PASS)
        if table.position.stack[:1] == ("start",):
            is_first = not (table.position.clock or table.position.number)
            if player != first_player(table.position) and (is_opening(table.position) or not is_first):
                return
            number = 1 if is_opening(table.position) else None
            table.position.turn_player = player
            charges = table.copy()
            _answer(charges, StartTurn(number))
            yield from _listed(charges, player)
            _answer(table, StartTurn(number, charge_phase=bool(number) or not is_first))
            if table.position.stack[:1] == ("charge",):
                _answer(table, PASS)
        after_attack = bool(last and "attack" in (last.get("action") or [{}])[-1])
        # An awakening alone does not end the other player's turn.
        yield from (
            each for each in _listed(table, player, after_attack) if not (is_waiting and " awakens" in each)
        )


def battle_lines(replay: Replay, player: str, last: Data) -> Iterator[str]:
    """The blocks, combos, Extras and skills that can still be added to the battle just typed."""
    actions = last.get("action", []) if last.get("unfinished") and "concedes" not in last else []
    if not (actions and "attack" in actions[-1]):
        return
    chances: list[Table] = []
    for table, move in replay:
        due = order.decision(table.position)
        if isinstance(move, Attack):
            chances = []
        elif isinstance(move, Pass) and due and due.kind in _BATTLE_STEPS and due.players == (player,):
            chances.append(table.copy())
    for table in chances:
        step = str(table.position.stack[0])
        if step == "block" and "defense" in actions[-1]:
            continue
        for move in legal.moves(table, player):
            if not isinstance(move, Pass):
                with suppress(BoardError, FoulPlay):
                    attack = actions_of(table, _answer(table.copy(), move))[0]
                    text = in_words(attack if step == "block" else attack[step][0])
                    yield f"{player} {text}{'' if isinstance(move, Block | Combo) else ' in battle'}"


def _listed(table: Table, player: str, after_attack: bool = False) -> Iterator[str]:
    stage = table.position.stack[:1]
    for move in legal.moves(table, player):
        if isinstance(move, Pass) and stage != ("main",):
            continue
        with suppress(BoardError, FoulPlay):
            turn = turns_of(table, _answer(table.copy(), move))[0]
            if "charge" in turn:
                yield f"{player} charges {turn['charge']}".removesuffix(" ?")
            elif isinstance(move, Pass):
                yield f"{player} ends turn{_picks(turn.get('end', {}))}"
            else:
                action = turn["action"][0]
                when = " in main phase" if after_attack and action.keys() & {"awaken", "use"} else ""
                yield f"{player} {in_words(action)}{when}"


def _answer(table: Table, move: Move) -> list[Move]:
    """Make a move, and the least that its skills and its battle then call for."""
    made = [move]
    order.advance(table, move)
    while (due := order.decision(table.position)) and due.kind not in ("start", "charge", "main"):
        options = legal.moves(table, due.players[0]) if due.kind in order.WITHIN_SKILLS else [PASS]
        if not options or len(made) > _MOST_ANSWERS:
            raise BoardError((), "the move cannot be completed")
        made.append(options[0])
        order.advance(table, options[0])
    return made


def in_words(move: Data) -> str:
    """A table of `action`, `offense` or `defense`, without the moves within it."""
    if "attack" in move:
        text = f"attacks {move['target']} with {move['attack']}"
    elif "blocker" in move:
        text = f"blocks with {move['blocker']}"
    elif "awaken" in move:
        text = "awakens"
    else:
        verb = next(verb for verb in ("play", "use", "combo") if verb in move)
        origin = move.get("from", "hand" if verb == "combo" else "")
        text = f"{verb}s {move[verb]}" + (f" from {origin}" if origin else "")
    if "skill" in move:
        text += f" skill {move['skill']}"
    if markers := move.get("pay", {}).get("markers"):
        text += " with a marker" if markers == 1 else f" with {markers} markers"
    return text + _picks(move)


def _picks(move: Data) -> str:
    def word(pick: str) -> str:
        if pick in ("pay", "marker"):
            return "paying" if pick == "pay" else "with a marker"
        spoken = {"leader": "own leader", "opposing-leader": "opposing leader"}.get(pick, pick)
        return f"choosing option {pick}" if pick.isdecimal() else f"choosing {spoken}"

    return "".join(f" {word(pick)}" for pick in move.get("choose", ()))
