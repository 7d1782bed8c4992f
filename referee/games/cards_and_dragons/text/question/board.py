"""A question that has been read, as a board of one turn."""

from dataclasses import dataclass, field, replace
from itertools import zip_longest
from typing import Any

from referee.core import limits
from referee.core.text.english import heading, names_in
from referee.core.text.errors import Ambiguous, Refused
from referee.core.text.words import ATTACKER, TARGET, Data
from referee.games.cards_and_dragons import rules
from referee.games.cards_and_dragons.engine.bouts import TO_WIN
from referee.games.cards_and_dragons.engine.monsters import DECKS
from referee.games.cards_and_dragons.schema.board import CONTESTS
from referee.games.cards_and_dragons.schema.cards import read_roll
from referee.games.cards_and_dragons.text.faces import Bout, in_groups
from referee.games.cards_and_dragons.text.fighters import Fighter
from referee.games.cards_and_dragons.text.items import Item
from referee.games.cards_and_dragons.text.vocabulary import Cards

ANY_MONSTER, ANY_DIE = "any monster", "any die"
_ANY_SIDES = 100
_LEAST_WHOLE = 10
"""A boss's health from here up may be for all the players."""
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
    is_pooled: bool = False
    """Whether `we` are spoken of, so that one total is everyone's."""
    singles_out: bool = False
    """Whether something is said of the speaker alone, after what all have."""
    says_duel: bool = False
    opponent: Fighter | None = None
    stand_in: bool = False
    bouts: list[Bout] = field(default_factory=list)
    flags: set[str] = field(default_factory=set)
    """What is said of the monster: "unbeaten", that its number is its "health", and that "altogether"."""
    asks_failure: bool = False
    passed_over: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def figure(self, drawn: Any, key: str) -> Any:
        return getattr(self.cards[drawn], key) if isinstance(drawn, str) else drawn.get(key)

    def has_boss(self) -> bool:
        return any(self.figure(each, "boss") for each in self.drawn)


def board_of(asked: Asked) -> Data:
    for fighter in asked.party:
        fighter.faces = fighter.faces_in_order()
    _settle_opponent(asked)
    is_duel = bool(asked.opponent or asked.stand_in)
    if is_duel:
        asked.drawn = [each for each in asked.drawn if each or "unbeaten" in asked.flags]
    party = {f"Helper {n}" if n else ATTACKER: fighter for n, fighter in enumerate(_party(asked))}
    _share_health(asked, len(party))
    turn: Data = {"player": ATTACKER}
    for name, fighter in party.items():
        if not is_duel and fighter.totals:
            _add_total(asked, turn, name, fighter)
    for fighter in (*party.values(), *filter(None, [asked.opponent])):
        _lend_dice(asked, fighter, is_duel)
    if not is_duel and len(party) == 1:
        _roll_as_one(party[ATTACKER])
    players = {name: fighter.written() for name, fighter in party.items()}
    for drawn in asked.drawn or ([] if is_duel else [{"name": ANY_MONSTER, "health": 0}]):
        key = "epic" if asked.figure(drawn, "deck") == "epic" else "fight"
        if is_duel and not asked.figure(drawn, "health"):  # Only how the fight ended is told.
            is_killed = turn[CONTESTS[key][1]] = "unbeaten" not in asked.flags
            drawn = drawn | {"health": 0 if is_killed else limits.NUMBER}
        turn.setdefault(key, []).append(drawn or {"kind": "monster"})
    if rank := _rank(asked):
        players[ATTACKER]["rank"] = rank
    _add_rolls(asked, turn, party, is_duel)
    if is_duel and any(player.get("spells") for player in players.values()):
        asked.notes.append("A spell adds nothing in a duel")
    names = names_in([players, asked.drawn, asked.opponent and asked.opponent.written()])
    # "bonus" and "spell" stand in for a name, and a Critical counts as more than one.
    typed = (name for name in names if not name.islower() and name != "Critical")
    board: Data = heading(typed, asked.passed_over, *asked.notes) | {"players": players, "turn": [turn]}
    if is_duel:
        _add_duel(asked, turn, players, party[ATTACKER])
        return board | {"expect": {"rank": {ATTACKER: (rank or 1) + (not asked.asks_failure)}}}
    return board | {"expect": {"killed": not asked.asks_failure}} if asked.drawn else board


def _settle_opponent(asked: Asked) -> None:
    """Of two players who fight no boss, the second is dueled, or has only given the first one's roll."""
    attacker, others = asked.party[0], asked.party[1:]
    if asked.has_boss():
        is_all = bool(others) and not (others[-1].written() or others[-1].totals) and bool(attacker.weapons)
        if is_all and not any(each.faces for each in asked.party[:-1]):  # `they rolled 5, 7 and 2`
            attacker.faces = asked.party.pop().faces
        return
    has_monster = any(asked.figure(each, "health") for each in asked.drawn)
    is_duel = asked.stand_in or bool(asked.bouts) or asked.says_duel
    if len(others) > 1 or (others and others[0].weapons and has_monster and not is_duel and attacker.weapons):
        raise Refused(
            'only a boss is fought together. Give one player\'s weapons side by side: "d6, d4 vs monster 6"'
        )
    if others and not is_duel and not (others[0].weapons and attacker.weapons):
        other = asked.party.pop()
        if other.weapons or other.totals:
            other.faces, other.keys = attacker.faces + other.faces, attacker.keys | other.keys
            asked.party = [other]
            if attacker.written().keys() - attacker.keys.keys() or attacker.totals:
                raise Refused('give the player\'s cards side by side, as in "d6 with double vs monster 6"')
        elif other.written().keys() - {"rank"} or (other.faces and attacker.faces):
            raise Refused(
                'a monster has only its number. Give the player\'s cards before it: "d6, +2 spell vs 6"'
            )
        else:
            attacker.faces, attacker.keys = attacker.faces + other.faces, other.keys | attacker.keys
    elif others:
        asked.opponent = asked.party.pop()
    elif is_duel and not asked.stand_in:
        asked.opponent = Fighter(asked.cards)
    if asked.opponent and asked.alike and not asked.opponent.weapons:
        asked.opponent = replace(attacker, faces=asked.opponent.faces)
    if asked.stand_in and asked.opponent and not attacker.weapons:  # `duel the stand-in with a d8`
        asked.party[0], asked.opponent = asked.opponent, None
        attacker, earlier = asked.party[0], attacker
        attacker.keys, attacker.faces = earlier.keys | attacker.keys, earlier.faces + attacker.faces
    if asked.stand_in and asked.opponent and "rank" in asked.opponent.keys:
        attacker.keys.setdefault("rank", asked.opponent.keys["rank"])
    if any(each.has_bare_bonus for each in (attacker, asked.opponent) if each) and (
        asked.opponent or asked.stand_in
    ):
        raise Refused('in a duel, say what gives each bonus: "d6+2", "+2 enchantment" or "+2 spell"')


def _party(asked: Asked) -> list[Fighter]:
    party, attacker, count = asked.party, asked.party[0], asked.players
    if not asked.has_boss():
        if asked.alike and not (asked.opponent or asked.stand_in):  # `both came up 3`
            if attacker.has_bare_bonus or len(attacker.weapons) != 2:
                raise Refused('give each weapon with its own bonus, as in "d6+1, d6+1"')
            attacker.faces *= 2 if len(attacker.faces) == 1 else 1
        elif count not in (None, 1) and not (asked.opponent or asked.stand_in):
            raise Refused('only a boss is fought together: type "boss", or leave the other players out')
        return party
    if count and not 1 <= count <= limits.PLAYERS:
        raise Refused(f"a game has 1 to {limits.PLAYERS} players")
    if len(party) == 1 and not attacker.weapons and count:
        attacker.totals, attacker.faces = attacker.totals + attacker.faces, []
        if asked.is_pooled or len(attacker.totals) in (0, 1, count):
            attacker.keys["weapons"] = []
            asked.notes += [] if attacker.totals else ["No weapon is given, so nobody deals damage"]
            return [attacker, *(Fighter(asked.cards, keys={"weapons": []}) for _ in range(count - 1))]
    if len(party) == 1 and asked.alike and count:
        if asked.singles_out:
            raise Refused('where players differ, give each with ; between them, as in "d6+1; d6"')
        return [attacker, *(attacker.twin() for _ in range(count - 1))]
    if len(party) == 1 and len(attacker.weapons) > 1 and "class" not in attacker.keys and count != 1:
        if count == len(attacker.weapons) and not attacker.keys:
            return attacker.one_each()
        raise Refused(
            'put ; between players, as in "d8+1; d6", or say "dual wielder" if one has both weapons'
        )
    if count not in (None, len(party)) or (count is None and asked.is_pooled and len(party) == 1):
        advice = 'with ; between them, as in "d8+1; d6; 2d4", or say "3 players with d6 each"'
        raise Refused(f"give the weapons of all {count or 'the'} players, {advice}")
    return party


def _share_health(asked: Asked, players: int) -> None:
    """A boss's card shows its health for each player, but people also give the whole."""
    for boss in (each for each in asked.drawn if isinstance(each, dict) and each.get("boss")):
        health = boss.get("health", 0)
        if "altogether" in asked.flags:
            if health % (asked.players or players) or not (asked.players or players > 1):
                raise Refused('give the number on the boss\'s card, and how many play: "boss 6, 3 players"')
            boss["health"] = health // players
        elif "health" in asked.flags and players > 1 and health >= _LEAST_WHOLE and health % players == 0:
            raise Ambiguous(f"{health} health", [f"{health} per player", f"{health} health in total"])


def _add_total(asked: Asked, turn: Data, name: str, fighter: Fighter) -> None:
    if fighter.faces or (fighter.weapons and not asked.drawn):
        raise Refused('give the natural roll, as in "d6+1 rolled 4", or only the damage, as in "I deal 5"')
    asked.notes += ["The damage is taken to hold the weapon's bonuses"] if fighter.weapons else []
    fighter.disarm()
    turn.setdefault("adjust", {})[name] = {"damage": sum(fighter.totals), "because": "as typed"}


def _lend_dice(asked: Asked, fighter: Fighter, is_duel: bool) -> None:
    """A roll with no weapon is on a die of no matter what size, as long as no chance hangs on it."""
    if fighter.weapons or "weapons" in fighter.keys or fighter.needs_its_die:
        return
    if is_duel and asked.stand_in and fighter is asked.opponent:
        return
    fighter.faces += fighter.totals
    if fighter.faces or asked.bouts:
        count = 1 if is_duel else len(fighter.faces)
        fighter.weapons.append(Item("weapon", {"name": ANY_DIE, "roll": f"{count}d{_ANY_SIDES}"}))


def _roll_as_one(fighter: Fighter) -> None:
    """In `2d6 rolled 7` the number is both faces' sum, which is all that counts with no critical."""
    if len(fighter.weapons) != 1 or len(fighter.faces) != 1 or fighter.needs_its_die:
        return
    entry = fighter.weapons[0].entry
    dice, sides, modifier = read_roll(entry.get("roll", "d6"))
    if 1 < dice == fighter.dice() and dice <= fighter.faces[0] <= dice * sides <= _ANY_SIDES:
        entry["name"] = f"{dice}d{sides} as one"
        entry["roll"] = f"d{dice * sides}{modifier:+}".removesuffix("+0")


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
    if opponent and not asked.stand_in:
        players[TARGET] = ({"rank": rank} if rank else {}) | opponent.written()
    dice = (rank or 1) if asked.stand_in or not opponent else opponent.dice()
    theirs = in_groups(opponent.faces if opponent else [], dice)
    turn["duel"] = rules.STAND_IN_NAME if asked.stand_in else TARGET
    for bout in [*zip_longest(in_groups(attacker.faces, attacker.dice()), theirs), *asked.bouts]:
        sides = zip((ATTACKER, turn["duel"]), bout, strict=True)
        turn.setdefault("bouts", []).append({name: faces for name, faces in sides if faces})
    if ANY_DIE in names_in(players):
        _check_decided(turn.get("bouts", []), players)


def _check_decided(bouts: list[Data], players: Data) -> None:
    """With no weapon given there are no odds, so the bouts that are given must end the duel."""
    advice = 'give both weapons, as in "d6+1 rolls 4, duel against d8 rolls 5"'
    lent = [{"name": ANY_DIE, "roll": f"1d{_ANY_SIDES}"}]
    if any(len(bout) < 2 for bout in bouts) or any(each.get("weapons") != lent for each in players.values()):
        raise Refused(advice)
    totals = [tuple(map(sum, bout.values())) for bout in bouts]
    won, lost = sum(a > b for a, b in totals), sum(a < b for a, b in totals)
    if max(won, lost) < TO_WIN:
        raise Refused(
            f"the bouts stand at {won} to {lost}, and a duel takes {TO_WIN}. For its odds, {advice}"
        )
