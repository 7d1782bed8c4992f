"""`compare "fireball with magic 9 vs padded" --or "rock barrage"`: the fighters stay for the other play."""

import re

from referee.core.text.errors import Refused
from referee.core.text.words import ATTACKER, TARGET, Data, Read
from referee.games.karacterz.text.question.sides import LACKS_A_STAT, PLAYED_EARLIER
from referee.games.karacterz.text.question.stand_ins import EARLIER_ACTION

_GEAR = ("bonuses", "equipped", "hidden", "revealed")
# A board does not show that a fighter was said to have nothing.
_MAY_TAKE_AWAY = re.compile(
    r"(?i)\b(?:vs?|versus|against|into|without|un\w+|naked|bare\w*|alone|just|only|plain"
    r"|no|not|none|nothing|nobody|(?:do|does|did|is|has|wo|ca)n['’]?t)\b"
)


def in_place(other: Read, first: Read, given: Data) -> Data:
    """Each fighter that only the first play tells of is kept. `given` is the board of the options alone."""
    players, turn = dict(other.board["players"]), dict(_turn(other.board))
    is_silent, plays = not _MAY_TAKE_AWAY.search(other.typed), dict(turn.get("play", {}))
    title = other.board.get("title", "")
    if _tells_of_attacker(first.board, given):
        own, held = players[ATTACKER], first.board["players"][ATTACKER]
        if is_silent and not _tells_of_attacker(other.board, given):
            lacks = any(card not in held.get("equipped", ()) for card in own.get("equipped", ()))
            if lacks or _turn(first.board).get("swap") != turn.get("swap"):
                raise _unsaid(other)
            players[ATTACKER] = _state(first, other) | own | {key: held[key] for key in _GEAR if key in held}
            title = "; ".join(part for part in title.split("; ") if LACKS_A_STAT not in part)
        elif LACKS_A_STAT in title:
            raise _unsaid(other)
    if is_silent and players[TARGET] == given["players"][TARGET]:
        players[TARGET] = first.board["players"][TARGET]
        if reply := _turn(first.board).get("play", {}).get(TARGET):
            plays.setdefault(TARGET, reply)
    if not plays or (players, plays) == (first.board["players"], _turn(first.board).get("play")):
        return other.board  # It says the same with less, so as to leave something out.
    cards = first.board.get("cards", {}) | other.board.get("cards", {})
    when = {"round": first.board["round"]} if is_silent and "round" in first.board else {}
    kept = {"title": title, "cards": cards, "players": players, "turn": [turn | {"play": plays}]}
    return when | other.board | kept


def _state(first: Read, other: Read) -> Data:
    """The attacker as the first sentence has them, without a boost that was part of its play."""
    is_follow_up = [EARLIER_ACTION in each.board.get("cards", ()) for each in (first, other)]
    plays = [_turn(each.board).get("play", {}).get(ATTACKER) for each in (first, other)]
    is_same = plays[0] and plays[0][-1:] == plays[1]
    if is_follow_up == [True, False] and not is_same:
        raise _unsaid(other)
    state = dict(first.board["players"][ATTACKER])
    if is_same or PLAYED_EARLIER in first.board.get("title", ""):
        state.pop("in_force", None)
    return state


def _unsaid(other: Read) -> Refused:
    return Refused(f'say all that the attacker has for "{other.typed}", or give the attacker with -a')


def _turn(board: Data) -> Data:
    turn: Data = board.get("turn", [{}])[0]
    return turn


def _tells_of_attacker(board: Data, given: Data) -> bool:
    """A card that is played is equipped without a word."""
    played = [play.get("card") for play in _turn(board).get("play", {}).get(ATTACKER, ())]

    def gear(attacker: Data) -> Data:
        equipped = [card for card in attacker.get("equipped", ()) if card not in played]
        return {key: attacker.get(key) for key in _GEAR} | {"equipped": equipped}

    return bool(played) and gear(board["players"][ATTACKER]) != gear(given["players"][ATTACKER])
