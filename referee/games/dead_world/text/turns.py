"""A line at the prompt, as cards and actions for one player's turn."""

from referee.core.prompt.statements import is_result
from referee.core.prompt.table_talk import has_word, says
from referee.core.text.english import card_names, skip_asides, words
from referee.core.text.errors import Disputed, NextTurn, Refused, Repeated
from referee.core.text.words import Data, Entry
from referee.games.dead_world.text import vocabulary as said
from referee.games.dead_world.text.actions import read_action
from referee.games.dead_world.text.defence import answer, read_defence
from referee.games.dead_world.text.plays import read_plays
from referee.games.dead_world.text.typed_turn import (
    ENERGY_CARDS,
    HOW,
    SMALL,
    VERBS,
    TypedTurn,
    card,
    turn_of,
)

_ANOTHER = words("again another second twice then")


def read_turn(turn: TypedTurn) -> Entry:
    reader, position = turn.reader, turn.table.position
    skip_asides(reader, turn.players, turn.units)
    is_struck = says("A is|gets|was|got hit R?", reader.text)
    is_outcome = (is_struck and not is_struck["R"]) or is_result(reader.text)
    if is_outcome and (done := (turn.last or {}).get("action")) and "attack" in done[-1]:
        raise Repeated("the last attack has been worked out. For another, name who makes it")
    if is_struck:
        raise Refused(f"say who attacks {is_struck['A']}")
    if reader.sees("again", "and again", "same again"):
        reader.skip("again", "and again", "same again")
        read_action(turn, {}, "attack", None)
    while reader.more("then", *SMALL):
        turn.clause_at = reader.tokens[reader.at].start
        if turn.ends:
            raise NextTurn(reader.text, turn.clause_at)
        _clause(turn)
    player = turn.player or position.player
    if not player and turn.number and position.attacker:
        player = position.attacker if turn.number % 2 else position.opponent(position.attacker)
    if not player:
        raise Refused(f"say whose turn it is first, as in: {next(iter(position.players)).lower()} plays ...")
    if turn.ends and not (turn.plays or turn.actions or turn.defence) and player == position.player:
        return turn_of(turn.table, None, position.opponent(player), turn.number)
    if turn.number and not turn.player and position.number:
        is_same = (turn.number - position.number) % 2 == 0
        player = player if is_same else position.opponent(player)
    entry = turn_of(turn.table, turn.last, player, turn.number)
    earlier = entry.turn.get("action", [])
    if turn.defence is not None:
        if not (earlier and "attack" in earlier[-1]) or "defend" in earlier[-1]:
            raise Refused("a block or a counter answers an attack, and none is waiting")
        answer(turn, earlier[-1], turn.defence)
    if earlier and not has_word(reader.text, _ANOTHER):
        _check_not_restated(turn.actions, earlier[-1])
    if turn.plays and earlier:
        other = position.opponent(player).lower()
        raise Refused(
            f'cards are played before actions. If this is {player}\'s next turn, first type "{other} passes"'
        )
    for key, entries in (("play", turn.plays), ("action", turn.actions)):
        if entries:
            entry.turn[key] = entry.turn.get(key, []) + entries
    return entry


def _check_not_restated(actions: list[Data], last: Data) -> None:
    """`guard hits`, just after that attack was rolled."""
    told = actions[0] if len(actions) == 1 and "succeeds" in actions[0] else {}
    is_same = all(told.get(key, last.get(key)) == last.get(key) for key in ("attack", "target", "move"))
    if "attack" in told and "roll" in last and is_same:
        raise Disputed('that may be the attack just rolled, which is counted. For another, add "again"')


def _clause(turn: TypedTurn) -> None:
    reader, start = turn.reader, turn.reader.at
    if reader.skip("turn"):
        turn.number = reader.number()
        if turn.number is None:
            reader.at = start
            raise reader.unknown("word", advice=HOW)
        return
    subject = turn.unit()
    player = None if subject else reader.take(turn.players)
    if player:
        reader.more(*SMALL, "draws a card", "draws", "then")  # The draw is made anyway.
        if reader.sees("turn") and not ((token := reader.peek(1)) and token.kind == "number"):
            reader.skip("turn")
        subject = turn.unit()
    reader.more(*SMALL, "tries to")
    subject = subject or (turn.unit() if player else None)
    if read_defence(turn, subject):
        return
    if player:
        turn.claim(player)
    if not subject and (reader.done or reader.sees("turn")):
        return
    if subject and reader.matches(said.STATUSES):
        raise reader.refusal(
            f"where no move did that, give it a line of its own, as in: {subject} is bleeding"
        )
    is_move = _is_move(turn)
    verb = None if is_move else reader.take(VERBS)
    if subject and not (verb or is_move) and "again" in reader.typed(start).lower():
        verb = "attack"
    if verb == "play" and player and reader.done:  # `turn 4, bo plays`
        return
    if verb == "play" and not subject:
        read_plays(turn)
    elif verb == "play":
        read_plays(turn, bearer=subject)
    elif verb == "end" and not subject:
        turn.ends = True
    elif verb == "build":
        read_action(turn, {"build": card(reader, turn.table)}, "build", None)
    elif verb == "burn":
        read_action(turn, {"burn": _food(turn)} | ({"target": subject} if subject else {}), verb, None)
    elif verb or is_move or (subject and not reader.done):
        read_action(turn, {}, verb, subject)
    elif player and (reader.matches(card_names(turn.table.cards), ENERGY_CARDS) or subject):
        reader.at = start + 1 if subject else reader.at
        read_plays(turn)
    else:
        reader.at = start if subject else reader.at
        raise reader.unknown("word", turn.units, turn.players, VERBS, advice=HOW)


def _food(turn: TypedTurn) -> str:
    if turn.plays and "card" in turn.plays[-1] and turn.reader.skip("it"):
        return str(turn.plays[-1]["card"])
    return card(turn.reader, turn.table)


def _is_move(turn: TypedTurn) -> bool:
    """A move called Attack or Heal is left to the verb, which finds it."""
    move, verb = turn.reader.matches(turn.move_names), turn.reader.matches(VERBS)
    if not move or (verb and verb[0].length > move[0].length):
        return False
    return move[0].name.meaning.casefold() not in ("attack", "hit", "use", "heal", "move", "play")
