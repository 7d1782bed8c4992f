"""A question for `calc`, as a board of one turn."""

import re
from collections import Counter
from collections.abc import Container, Iterator
from itertools import accumulate
from typing import Any

from referee.core.errors import Missing
from referee.core.files.library import Library
from referee.core.names import fold, listed
from referee.core.text.english import card_at, heading, names_in
from referee.core.text.errors import Refused
from referee.core.text.question.marking import in_words
from referee.core.text.question.players import OTHER, sides
from referee.core.text.words import ATTACKER, TARGET, Data, Question
from referee.games.castles.engine.pieces import CASTLE, CHAMPION, NONE
from referee.games.castles.schema.board import Named
from referee.games.castles.schema.cards import STATS, Card
from referee.games.castles.text.figures import respelled
from referee.games.castles.text.question.phrasings import GAME_WORDS
from referee.games.castles.text.question.sides import Half, halves
from referee.games.castles.text.sides import read_side
from referee.games.castles.text.turns import TurnReader
from referee.games.castles.text.typed import Known, Typed

_MINUS = re.compile(
    r"(?i)^([^/,]*(?:attack|atk)(?: \d+)?) (?:minus|less|-) (?=(?:\d+ )?def)(?!.*\b(?:vs|against))"
)
_EXAMPLE = 'For example: "12/2/6 vs 5/2/4, castle 3/20", where 12/2/6 is attack/defence/health'


def board(question: Question, cards: Library[Card]) -> Data:
    question = question.mapped(lambda text: _MINUS.sub(r"\1 vs ", respelled(text)))
    said = sides(question, GAME_WORDS, card_at(cards))
    told = halves(said)
    read = {name: read_side(in_words(told[name].cards), cards, f"--{name.lower()}") for name in told}
    players: Data = {
        name: side.player | ({"grimoire": side.deck} if side.deck else {}) for name, side in read.items()
    }
    reader = TurnReader({name: _known(player) for name, player in players.items()}, cards)
    typed, notes = reader.typed, []
    for name, half in told.items():
        reader.read(in_words(half.plays), name, "--reply" if name == TARGET else "")
        _aim(name, half, players, typed)
    _check_who_stands(told, players, typed)
    if {each.player for each in said.stretches if "i" in each.who and each.pronouns} == {TARGET}:
        notes += [] if question.target else [f"You are the {TARGET}"]
    if said.has("during combat"):
        typed.play = {name: [_in_combat(each) for each in plays] for name, plays in typed.play.items()}
    if said.has("net"):  # The attack is what is left after the first defence.
        players[TARGET].get(CHAMPION, players[TARGET].get(CASTLE, {})).pop("defence", None)
    if said.asks("need", "needed", "attack") and "attack" not in players[ATTACKER].get(CHAMPION, {}):
        notes += _attack_needed(
            players, CASTLE in told[ATTACKER].aims or said.asks("win", "lethal", "finish")
        )
    if not (typed.play or typed.declare):
        if not any(CHAMPION in player for player in players.values()):
            raise Refused(f"only a champion attacks, and neither side has one. {_EXAMPLE}")
        if not (all(players.values()) or question.target):
            raise Refused(f"say who fights whom. {_EXAMPLE}")
        for key in (CHAMPION, CASTLE):
            if players[TARGET].get(key) == {} and (key == CHAMPION or CHAMPION not in players[TARGET]):
                raise Refused(f"give the {key}'s figures. {_EXAMPLE}")
        players = {
            name: {key: each for key, each in player.items() if each != {}}
            for name, player in players.items()
        }
    if any("equipment" in player and CHAMPION not in player for player in players.values()):
        raise Refused('put a bonus beside its champion\'s figures, as in "5/2/6 with +2 attack"')
    assumed = list(_fill_gaps(players, typed.targets, typed.play))
    notes += [f"Not given, so left aside: {listed(assumed)}"] if assumed else []
    turn = {key: value for key in ("play", "declare", "targets", "draws") if (value := getattr(typed, key))}
    data: Data = heading((name for name in names_in(players) if name != "Support"), said.passed_over, *notes)
    first = typed.attacker or next((name for name, side in read.items() if side.goes_first), None)
    if first or len(typed.play) == 2:
        data["attacker"] = first or ATTACKER
    return data | {"count_damage": True, "players": players, "turn": [turn]}


def _aim(name: str, half: Half, players: Data, typed: Typed) -> None:
    """Writes what a player is said to attack, and with what."""
    enemy = players[OTHER[name]]
    supports = list(_known({"units": enemy.get("units", [])}).fielded)
    supports = [each for each in supports if f"{each} 1" not in supports]
    picks: list[str] = []
    for aimed in half.aims:
        fits = [
            each
            for each in supports
            if aimed == "support" or fold(each).startswith(fold(aimed).removesuffix("s"))
        ]
        picks += [CASTLE] if aimed == CASTLE else fits or [CHAMPION]
    picks = list(dict.fromkeys(picks))
    if CHAMPION in enemy and picks[:1] not in ([], [CHAMPION]) and half.is_first_attack:
        typed.declare.setdefault(name, {})["target"] = picks[0]
    elif picks := [pick for pick in picks if pick != CHAMPION and (pick != CASTLE or enemy.get(CASTLE))]:
        typed.targets[name] = [*typed.targets.get(name, ()), *picks]
    own = _names(players[name].get("units", []))
    is_alone = bool(half.aims) and CHAMPION not in players[name]
    if by := next((each for each in own if is_alone or fold(each) in half.attackers), None):
        is_told = any(word.kind == "card" or word.meaning in ("support", "unit") for word in half.cards)
        if not (is_told or CHAMPION in players[name] or any(word.text == "/" for word in half.cards)):
            raise Refused(f'say whether "{by}" is a champion or a support. {_EXAMPLE}')
        typed.declare.setdefault(name, {})["by"] = by


def _check_who_stands(told: dict[str, Half], players: Data, typed: Typed) -> None:
    """A foul must rest on what was said, and not on a guess at who has a champion."""
    for name, declared in typed.declare.items():
        own, theirs = players[name].get(CHAMPION), players[OTHER[name]].get(CHAMPION)
        if "target" not in declared or "by" in declared or theirs is None:
            continue
        if not (own and _may_attack(own)) and any(word.is_amount for word in told[OTHER[name]].cards):
            raise Refused(f"say whose figures are whose. {_EXAMPLE}")
        line = told[OTHER[name]].cards
        leads = {word.follows.text for word in line if word.meaning == CHAMPION and word.follows}
        if theirs == {} and leads.isdisjoint(("a", "has")):
            raise Refused('say whether the champion still stands: "has a champion" or "has no champion"')


def _in_combat(play: Any) -> Data:
    return (play if isinstance(play, dict) else {"invoke": play}) | {"during": "combat"}


def _attack_needed(players: Data, to_win: bool) -> list[str]:
    """Gives the attacker the least attack that fells plain cards, and says so."""
    target = players[TARGET]
    cards = {key: target[key] for key in (CHAMPION, CASTLE) if key in target}
    is_plain = all(
        isinstance(c, dict) and "health" in c and c.keys() <= {"name", *STATS} for c in cards.values()
    )
    if (
        not (cards and is_plain)
        or target.keys() - cards.keys()
        or players[ATTACKER].keys() & {"equipment", "units"}
    ):
        return []
    needs = list(accumulate(card["health"] + card.get("defence", 0) for card in cards.values()))
    players[ATTACKER].setdefault(CHAMPION, {})["attack"] = needs[-1 if to_win else 0]
    steps = (f"attack {need} to bring down the {key}" for need, key in zip(needs, cards, strict=True))
    return [f"It takes {listed(steps)}"]


def _known(player: Data) -> Known:
    alone = [player[key] for key in ("castle", "champion") if key in player]
    supports = Counter(_names(player.get("units", [])))
    twins = [f"{name} {n + 1}" for name, count in supports.items() if count > 1 for n in range(count)]
    hand = player["hand"] if isinstance(player.get("hand"), list) else []
    return Known([*_names([*alone, *player.get("equipment", ())]), *supports, *twins], _names(hand))


def _names(entries: list[Any]) -> list[str]:
    """A name for each card that has one."""
    names = []
    for entry in entries:
        if isinstance(entry, dict):
            entry = {key: entry[key] for key in ("card", "name", "copies") if key in entry}
        copy = Named.model_validate(entry)
        if name := copy.card or (copy.figures.name if copy.figures else ""):
            names += [name] * copy.copies
    return names


def _fill_gaps(
    players: dict[str, Data], targets: dict[str, list[str]], invoking: Container[str]
) -> Iterator[str]:
    """A question may be about one hit only. Keep what it leaves out from the fight, and say what that is."""
    for name, enemy in ((ATTACKER, TARGET), (TARGET, ATTACKER)):
        player, champion = players[name], players[name].get("champion")
        if name == TARGET and isinstance(champion, dict) and not champion.keys() & {"card", "attack"}:
            champion["attack"] = 0
            yield f"{name}'s attack"
        is_hit = enemy in invoking or (
            "champion" in players[enemy] and _may_attack(players[enemy]["champion"])
        )
        for key in ("champion", "castle"):
            card = player.get(key)
            if isinstance(card, dict) and not card.keys() & {"card", "health", "damage"}:
                card["survives"] = True
                if is_hit:
                    yield f"the health of {name}'s {key}"
        if is_hit and "castle" not in player and (champion or "units" in player):
            if name == TARGET:
                yield f"{name}'s castle"
                if len(supports := _names(player.get("units", []))) == 1:  # There is nothing else to hit.
                    targets.setdefault(enemy, supports)
            targets.setdefault(enemy, []).append(NONE)


def _may_attack(champion: Any) -> bool:
    return isinstance(champion, str) or bool(champion.get("card") or champion.get("attack"))


def advice(missing: Missing) -> str:
    key = missing.key
    if missing.is_unknown_card:
        return (
            f'Give its figures after its name, as in "{key[1]} 5/2/6", or with --card "{key[1]}: unit 5/2/6"'
        )
    if key[-1] == "castle":
        return f'Add "castle 3/20" (defence/health) to --{str(key[1]).lower()}'
    if key[-1] == "kind":
        return 'Add "unit", "equipment" or "mystic" after its figures'
    if missing.kind == "number" or key[-1] == "faction":
        return f'Add it to that card, as in "{key[-1]} {missing.example}"'
    word = {"to": "to ", "target": "at ", "owner": "at "}.get(str(key[-1]), "")
    options = [f"{each}'s NAME" if key[-1] == "owner" else each for each in missing.options]
    phrases = [f'"{word}{each}"' for each in options] or ['"hit NAME then NAME"']
    return f"Add {listed(phrases, 'or')}"
