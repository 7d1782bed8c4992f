"""The target's answer in a line: `guard blocks, rolls 4`."""

from referee.core.names import fold
from referee.core.text.errors import Refused
from referee.core.text.reader import synonyms
from referee.core.text.words import Data
from referee.games.dead_world.engine.position import Unit
from referee.games.dead_world.text import vocabulary as said
from referee.games.dead_world.text.typed_turn import (
    SMALL,
    TO,
    WITH,
    TypedTurn,
    with_move,
)

_DEFENDED = synonyms({"block": "blocked, parried, dodged", "counter": "countered"})
_RESULTS = synonyms({True: "success, succeeds, works, blocked", False: "fails, failed, misses, missed"})


def read_defence(turn: TypedTurn, subject: str | None) -> bool:
    reader, start = turn.reader, turn.reader.at
    attack = turn.actions[-1] if turn.actions else None
    if reader.skip("no block", "doesnt block", "does not block", "takes it", "no defence", "no defense"):
        return True
    defence: Data = {}
    if kind := reader.take(_DEFENDED):
        defence["succeeds"] = True
    while True:
        before = reader.at
        reader.skip(*WITH, "uses")
        move = reader.take(turn.move_names)
        if move and any(each.shield for each in turn.moves[move]) and not _has_target(turn):
            defence["move"] = move
            continue
        reader.at = before
        if not (found := reader.take(said.SHIELDS)):
            break
        kind = None if reader.tokens[before].text.startswith(("defend", "shield")) else found
    if reader.at == start and not _rolls_back(turn, subject):
        return False
    turn.roll(defence, _RESULTS)
    defence |= {"by": subject, "kind": kind}
    if attack is None:
        turn.defence = defence
    elif "attack" not in attack or "defend" in attack:
        raise reader.refusal("a block or a counter answers an attack, and none is waiting")
    else:
        answer(turn, attack, defence)
    return True


def _has_target(turn: TypedTurn) -> bool:
    """A shield move can attack too, and then a target follows it."""
    reader, start = turn.reader, turn.reader.at
    while reader.skip(*TO, *SMALL):
        pass
    found = bool(turn.unit() or reader.take(said.LEADER))
    reader.at = start
    return found


def _rolls_back(turn: TypedTurn, subject: str | None) -> bool:
    """Whether this is the target of the last attack, with only a roll: `guard rolls 6`."""
    actions = turn.actions or (turn.last or {}).get("action", [])
    is_target = bool(actions) and "attack" in actions[-1] and actions[-1]["target"] == subject
    return is_target and bool(turn.reader.matches(said.ROLLS))


def _lacks_moves(unit: Unit) -> bool:
    """Whether it was seated by its figures, which may have left its shield out."""
    return not unit.piece.key or "moves" not in unit.piece.card.model_fields_set


def answer(turn: TypedTurn, attack: Data, defence: Data) -> None:
    subject, kind = defence.pop("by"), defence.pop("kind")
    units = turn.table.position.units.values()
    targets = [u for u in units if fold(attack["target"]) in (fold(u.name), *u.piece.names)]
    if subject and targets and all(subject not in (each.name, each.piece.name) for each in targets):
        raise Refused(f"only the target defends, and that is {attack['target']}, not {subject}")
    enemy = turn.table.position.opponent(turn.player or turn.table.position.player)
    targets = [each for each in targets if each.owner == enemy] or targets
    shields = {each.move.name: each.move.shield for u in targets for each in u.moves if each.move.shield}
    fitting = [name for name, shield in shields.items() if kind and kind in shield]
    if kind == "block" and len(targets) == 1 and not shields and _lacks_moves(targets[0]):
        raise with_move(targets[0], {"name": "Block", "shield": kind})
    if kind and shields and not fitting:
        raise Refused(f"{attack['target']} has no {kind.replace('-', ' ')}, only {' and '.join(shields)}")
    attack["defend"] = ({"move": fitting[0]} if len(fitting) == 1 else {}) | defence
