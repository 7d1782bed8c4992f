"""An action in a line: `ranger attacks guard with slash, rolls 3`."""

from referee.core.errors import Missing
from referee.core.text.errors import Disputed
from referee.core.text.reader import Reader
from referee.core.text.words import Data
from referee.games.dead_world.engine.combat import is_attack
from referee.games.dead_world.text import vocabulary as said
from referee.games.dead_world.text.typed_turn import (
    HOW,
    SMALL,
    TO,
    WITH,
    TypedTurn,
    card,
    is_unknown,
    lone_move,
    with_move,
)

_GATHERING = ("fish", "chop", "loot")
_TAKES = ("takes", "finds", "catches")


def read_action(turn: TypedTurn, action: Data, verb: str | None, subject: str | None) -> None:
    """Collect whatever the words give of who, with what, on whom, where and on what roll."""
    reader = turn.reader
    while True:
        start = reader.at
        if _damage(reader, action) or _cost(reader, action) or turn.roll(action):
            continue
        if (following := reader.peek(1)) and following.text in _TAKES:
            reader.skip(",", "and")
        if reader.skip("again", "back", "itself", "himself", "herself"):
            continue
        word = reader.skip(*TO, *WITH, *_TAKES)
        while reader.skip(*SMALL):
            pass
        if word in _TAKES:
            action |= {"takes": card(reader, turn.table)} | ({} if "roll" in action else {"succeeds": True})
        elif reader.skip("directly"):
            action["directly"] = True
        elif "move" not in action and (move := _own_move(turn, action)):
            action["move"] = move
        elif "to" not in action and (spot := turn.spot()):
            action["to"] = spot
        elif (name := _name(turn, action, word in WITH)) is None:
            reader.at = start
            break
        elif not subject and (word in WITH or verb in ("move", *_GATHERING)):
            subject = name
        elif "target" not in action and word not in WITH:
            action["target"] = name
        else:
            reader.at = start
            break
    _finish(turn, action, verb, subject)


def _damage(reader: Reader, action: Data) -> bool:
    """`for 3`, `3 damage`. It is no key of an action: `_settle_move` takes it out again."""
    start = reader.at
    reader.skip(",", "(")
    has_word = reader.skip("for", "dealing", "deals", "doing", "does", "and deals", "and does")
    amount = reader.number()
    is_named = reader.skip("damage", "dmg")
    if (
        amount is None
        or "damage" in action
        or not (is_named or (has_word and not reader.matches(said.ENERGY)))
    ):
        reader.at = start
        return False
    reader.skip(")")
    action["damage"] = amount
    return True


def _cost(reader: Reader, action: Data) -> bool:
    start = reader.at
    reader.skip(",")
    word = reader.skip("for", "cost", "costs", "costing", "paying", "pays")
    cost = said.energy(reader) if word else None
    if word and word != "for" and cost is None:
        cost = reader.number()
    if word == "for" and reader.skip("free"):
        cost = 0
    if cost is None or "cost" in action:
        reader.at = start
        return False
    action["cost"] = cost
    return True


def _own_move(turn: TypedTurn, action: Data) -> str | None:
    reader, start = turn.reader, turn.reader.at
    names_a_unit = reader.matches(turn.units, said.LEADER)
    found = reader.matches(turn.move_names, turn.tools)
    if not found or (names_a_unit and names_a_unit[0].length >= found[0].length and found[0].fit):
        return None
    move = reader.take(turn.move_names, turn.tools) or ""
    is_answer = (
        "target" in action and all(each.shield for each in turn.moves.get(move, [])) and move in turn.moves
    )
    if is_answer and reader.tokens[start - 1].text not in WITH:
        reader.at = start
        return None
    return move


def _name(turn: TypedTurn, action: Data, is_actor: bool) -> str | None:
    reader = turn.reader
    if unit := turn.unit():
        return unit
    if is_actor or "target" in action:
        return None
    owner = reader.take(turn.players)
    unit = turn.unit()
    if owner:
        action["owner"] = owner
    return unit or ("leader" if reader.take(said.LEADER) or owner else None)


def _finish(turn: TypedTurn, action: Data, typed_verb: str | None, subject: str | None) -> None:
    """Fill in what can only be one thing."""
    reader, position = turn.reader, turn.table.position
    token = reader.peek()
    goes_on = (
        token and token.kind == "word" and not reader.sees("and", "then") and not reader.matches(said.SHIELDS)
    )
    if goes_on and "target" not in action and is_unknown(reader, turn.table):
        raise reader.unknown("name", turn.units, turn.move_names, advice=HOW)
    if typed_verb == "miss" or (typed_verb == "hit" and "roll" not in action):
        action.setdefault("succeeds", typed_verb == "hit")
    verb = _verb(turn, action, typed_verb)
    animals = [unit.name for unit in position.units.values() if unit.wild]
    if (owner := action.pop("owner", None)) and action.get("target") not in animals:
        turn.claim(position.opponent(owner) if verb == "attack" else owner)
    _infer_player(turn, subject, action.get("target"), verb)
    player = turn.player or position.player
    if (
        verb == "burn"
        and turn.plays
        and turn.plays[-1].get("card") == action[verb]
        and "on" in turn.plays[-1]
    ):
        action.setdefault("target", turn.plays[-1]["on"])
    if verb == "burn" and "target" not in action:
        action["target"] = _only(
            [each.name for each in position.standing(player)], "who is healed", reader, "on"
        )
    elif verb not in ("build", "burn"):
        if verb == "move" and ("move" in action or "to" not in action):
            raise reader.refusal("say who moves, and where to: north, south or row")
        action = {verb: subject or _actor(turn, action.get("move"))} | action
    if verb == "attack" and "target" not in action:
        enemies = position.standing(position.opponent(turn.player or position.player))
        names = [each.name for each in enemies] or ["leader"]
        before = (turn.actions or (turn.last or {}).get("action") or [{}])[-1]
        if "again" in reader.text.lower() and before.get("target") in names:
            names = [before["target"]]
        action["target"] = _only(names, "the target", reader)
    if typed_verb == "heal" and "damage" in action:
        _settle_healing(turn, action[verb], action.pop("damage"))
    if typed_verb == "heal" and "move" not in action:
        users = [unit for unit in position.standing(turn.player or player) if unit.name == action[verb]]
        healing = [each.move.name for u in users for each in u.moves if each.move.heal or each.move.cures]
        if not (healing or "target" in action):
            raise reader.refusal(f"{action[verb]} has no move that heals. Use `adjust`")
        action |= {"move": healing[0]} if len(healing) == 1 else {}
    if verb in _GATHERING and "to" in action:
        raise reader.refusal("leave the place out: a character gathers where it stands")
    if verb in _GATHERING and action.get("move") not in turn.moves:
        action.pop("move", None)  # The tool that it gathers with, which the rules look for anyway.
    if verb in ("attack", "use"):
        _settle_move(turn, action, verb)
    if "damage" in action or ("cost" in action and verb not in (*_GATHERING, "build")):
        raise reader.refusal("leave the cost and the damage out: they are taken from the cards")
    turn.actions.append(action)


def _settle_healing(turn: TypedTurn, name: str, amount: int) -> None:
    unit = turn.named(name, turn.player or turn.table.position.player)
    amounts = [each.move.heal for each in unit.moves if each.move.heal] if unit else []
    if unit and not amounts:
        raise with_move(unit, {"name": "Heal", "heal": amount})
    if amounts != [amount]:
        raise turn.reader.refusal(f"{name} has no move that heals {amount}. Name the move, or use `adjust`")


def _settle_move(turn: TypedTurn, action: Data, verb: str) -> None:
    """Figures that are typed pick the character's move, or give it one where it has no such move yet."""
    unit = turn.named(action[verb], turn.player or turn.table.position.player)
    if unit is None:
        return
    name, own = action.get("move"), [each.move for each in unit.moves]
    typed = {key: action.pop(key) for key in ("damage", "cost") if key in action}
    entry = turn.table.cards.find(name) if name else None
    if entry and (move := lone_move(entry.card)) and all(each.name != name for each in own):
        raise with_move(unit, move.written())
    attacks = [each for each in own if is_attack(each) and not each.shield and name in (None, each.name)]
    if not (attacks or name or verb == "use" or any(each.harms for each in own)):
        if "damage" not in typed:
            message = f"what {unit.name} deals is not known"
            if unit.piece.key:
                raise Missing(("cards", unit.piece.key), message, "figures", example={"moves": []})
            raise turn.reader.refusal(f"{message}. Say it once, as in: {unit.name} attacks for 3 damage")
        raise with_move(unit, {"name": "Attack"} | typed)
    bonus = sum(piece.card.damage_bonus for piece in unit.pieces)
    fitting = [
        each for each in attacks if typed.get("damage") in (None, each.damage, (each.damage or 0) + bonus)
    ]
    fitting = [each for each in fitting if typed.get("cost") in (None, each.cost.total, each.cost.written())]
    if typed and not fitting:
        raise Disputed(f"{unit.name} has no attack with those figures. `card` or `adjust` changes them")
    if typed and len(fitting) == 1 < len(attacks):
        action["move"] = fitting[0].name


def _verb(turn: TypedTurn, action: Data, typed: str | None) -> str:
    if typed is None and not action.keys() & {"move", "target"}:
        if "to" in action:
            return "move"
        raise turn.reader.refusal(f"say what the character does. {HOW}")
    if typed in ("hit", "miss"):
        return "attack"
    if typed in (None, "use") and "move" in action:
        moves = turn.moves.get(action["move"], [])
        return "use" if moves and all(each.helps for each in moves) else "attack"
    return "use" if typed == "heal" else typed or "attack"


def _infer_player(turn: TypedTurn, subject: str | None, target: str | None, verb: str) -> None:
    """Whose turn it is, where only one player has a character of that name."""
    position = turn.table.position
    for name, is_own in ((subject, True), (target, verb != "attack")):
        units = [u for u in position.units.values() if name in (u.name, u.piece.name) and not u.wild]
        owners = {unit.owner for unit in units if not unit.eliminated} or {unit.owner for unit in units}
        if len(owners) == 1 and not (turn.player or turn.plays):
            turn.player = owners.pop() if is_own else position.opponent(owners.pop())
        elif len(owners) == 1 and is_own and name == subject and turn.clause_at and turn.actions:
            turn.claim(owners.pop())


def _actor(turn: TypedTurn, move: str | None) -> str:
    position = turn.table.position
    units = [unit for unit in position.units.values() if not (unit.eliminated or unit.wild)]
    able = [u for u in units if move is None or any(each.move.name == move for each in u.moves)]
    if len({unit.owner for unit in able}) == 1 and not turn.player:
        turn.player = able[0].owner
    done = turn.actions or (
        (turn.last or {}).get("action", []) if turn.player in ("", position.player) else []
    )
    done = done if turn.actions or "again" in turn.reader.text.lower() else []
    earlier = [each[key] for each in done[-1:] for key in each if key in (*_GATHERING, "attack", "use")]
    earlier = earlier or [each["move"] for each in turn.actions[-1:] if "move" in each]
    if earlier and (move is None or any(earlier[0] in (unit.name, unit.piece.name) for unit in able)):
        return str(earlier[0])  # `ranger moves north, then fishes`
    labels = [unit.name for unit in able if unit.owner == (turn.player or position.player)]
    played = [entry.card for play in turn.plays if (entry := turn.table.cards.find(play.get("card", "")))]
    return _only(
        labels + [each.name for each in played if "character" in each.kinds], "who acts", turn.reader, "with"
    )


def _only(options: list[str], what: str, reader: Reader, word: str = "at") -> str:
    """Each of several is offered as the line so far, with `word` and that name added."""
    if not options:
        raise reader.refusal(f"name {what}")
    if len(options) > 1:
        raise reader.ambiguous(0, [f"{reader.typed(0)} {word} {name}" for name in options])
    return options[0]
