"""A question that has been read, as a board of one turn."""

from dataclasses import dataclass, field
from itertools import zip_longest
from typing import Any

from referee.core import limits
from referee.core.text.english import heading, names_in
from referee.core.text.errors import Refused
from referee.core.text.words import Data
from referee.games.cards_and_dragons import rules
from referee.games.cards_and_dragons.engine.monsters import DECKS
from referee.games.cards_and_dragons.schema.board import CONTESTS
from referee.games.cards_and_dragons.text.faces import Bout, in_groups
from referee.games.cards_and_dragons.text.fighters import Fighter
from referee.games.cards_and_dragons.text.terms import Cards

ATTACKER, TARGET = "Attacker", "Target"
_RANKS = {deck: rank for rank, deck in DECKS.items()} | {"epic": rules.EPIC_RANK}


@dataclass
class Asked:
    cards: Cards
    party: list[Fighter]
    """The attacker, then those who help against a boss."""
    players: int | None = None
    """How many fight the boss, if that was said."""
    alike: bool = False
    """Whether they all have the attacker's cards."""
    drawn: list[Any] = field(default_factory=list)
    says_duel: bool = False
    opponent: Fighter | None = None
    stand_in: bool = False
    bouts: list[Bout] = field(default_factory=list)
    replies: list[int] = field(default_factory=list)
    """The opponent's faces, where they were typed apart from the opponent."""

    def figure(self, drawn: Any, key: str) -> Any:
        return getattr(self.cards[drawn], key) if isinstance(drawn, str) else drawn.get(key)

    def has_boss(self) -> bool:
        return any(self.figure(each, "boss") for each in self.drawn)


def board_of(asked: Asked) -> Data:
    _settle_opponent(asked)
    is_duel = bool(asked.opponent or asked.stand_in)
    if not (is_duel or asked.party[0].faces or asked.party[1:]):  # A monster does not roll.
        asked.party[0].faces, asked.replies = asked.replies, []
    if not is_duel and (asked.says_duel or asked.replies or asked.bouts):
        raise Refused('a duel needs the opponent\'s weapon, as in "d6+1 vs d8", or "vs stand-in"')
    party = {f"Helper {n}" if n else ATTACKER: fighter for n, fighter in enumerate(_party(asked))}
    players = {name: fighter.written() for name, fighter in party.items()}
    turn: Data = {"player": ATTACKER}
    for drawn in asked.drawn or ([] if is_duel else [{"name": "any monster", "health": 0}]):
        turn.setdefault("epic" if asked.figure(drawn, "deck") == "epic" else "fight", []).append(drawn)
    if rank := _rank(asked):
        players[ATTACKER]["rank"] = rank
    _add_rolls(asked, turn, party, is_duel)
    names = names_in([players, asked.drawn, asked.opponent and asked.opponent.written()])
    typed = (name for name in names if not name.islower())  # "bonus" and "spell" stand in for a name.
    board: Data = heading(typed) | {"players": players, "turn": [turn]}
    if is_duel:
        _add_duel(asked, turn, players, party[ATTACKER])
        return board | {"expect": {"rank": {ATTACKER: (rank or 1) + 1}}}
    return board | {"expect": {"killed": True}} if asked.drawn else board


def _settle_opponent(asked: Asked) -> None:
    if asked.stand_in and asked.opponent and "rank" in asked.opponent.keys:
        asked.party[0].keys.setdefault("rank", asked.opponent.keys.pop("rank"))
    if asked.opponent and not asked.opponent.written():  # No opponent followed after all.
        (asked.replies if asked.stand_in else asked.party[0].faces).extend(asked.opponent.faces)
        asked.opponent = None
    if asked.says_duel and not asked.opponent and len(asked.party) == 2 and not asked.has_boss():
        asked.opponent = asked.party.pop()
    if asked.opponent and asked.stand_in:
        raise Refused("a duel has one opponent: a player, or the stand-in")


def _party(asked: Asked) -> list[Fighter]:
    attacker, count = asked.party[0], asked.players
    party = [attacker, *(each for each in asked.party[1:] if each.written() or each.faces)]
    if not asked.has_boss():
        if len(party) > 1 or count not in (None, 1):
            raise Refused("only a boss is fought together. One player's two weapons take a comma")
        return party
    if len(party) == 1 and asked.alike and count and count <= limits.PLAYERS:
        return [attacker, *(attacker.twin() for _ in range(count - 1))]
    if len(party) == 1 and len(attacker.weapons) > 1 and "class" not in attacker.keys and count != 1:
        if count == len(attacker.weapons) and not attacker.keys:
            return attacker.one_each()
        raise Refused(
            'put ; between players, as in "d8+1; d6", or say "dual wielder" if one has both weapons'
        )
    if count not in (None, len(party)):
        advice = 'with ; between them, as in "d8+1; d6; 2d4", or say "3 players with d6 each"'
        raise Refused(f"give the weapons of all {count} players, {advice}")
    return party


def _rank(asked: Asked) -> int | None:
    """The attacker's: as typed, or else as a deck or the opponent shows it."""
    shown = [
        asked.party[0].keys.get("rank"),
        *(_RANKS.get(asked.figure(each, "deck")) for each in asked.drawn),
    ]
    shown += [asked.opponent.keys.get("rank")] if asked.opponent else []
    return next(filter(None, shown), None)


def _add_rolls(asked: Asked, turn: Data, party: dict[str, Fighter], is_duel: bool) -> None:
    """Faces go to the fights in order. If the attacker has them all, they are everyone's in order."""
    attacker = party[ATTACKER]
    pooled = not any(each.faces for each in party.values() if each is not attacker)
    fights = [key for key in ("fight", "epic") if key in turn]
    for key in fights:
        fighters = party if asked.figure(turn[key][-1], "boss") else {ATTACKER: attacker}
        for name, fighter in fighters.items():
            source = attacker if pooled else fighter
            # The last to roll gets all that are left, so that a face too many is refused, not dropped.
            is_last = not is_duel and key == fights[-1] and (not pooled or name == list(fighters)[-1])
            if faces := source.faces[: None if is_last else fighter.dice()]:
                turn.setdefault(CONTESTS[key][0], {})[name] = faces
                source.faces = source.faces[len(faces) :]


def _add_duel(asked: Asked, turn: Data, players: Data, attacker: Fighter) -> None:
    rank, opponent = players[ATTACKER].get("rank"), asked.opponent
    if opponent:
        players[TARGET] = ({"rank": rank} if rank else {}) | opponent.written()
        theirs = in_groups(opponent.faces + asked.replies, opponent.dice())
    else:
        theirs = in_groups(asked.replies, rank or 1)
    turn["duel"] = TARGET if opponent else rules.STAND_IN_NAME
    for bout in [*zip_longest(in_groups(attacker.faces, attacker.dice()), theirs), *asked.bouts]:
        sides = zip((ATTACKER, turn["duel"]), bout, strict=True)
        turn.setdefault("bouts", []).append({name: faces for name, faces in sides if faces})
