"""A question for `calc`, as a board of one turn."""

from collections import Counter
from collections.abc import Container, Iterator
from typing import Any

from referee.core.errors import Missing
from referee.core.files.library import Library
from referee.core.names import listed
from referee.core.text.english import CHATTER, heading, names_in, phrases
from referee.core.text.errors import Refused
from referee.core.text.reader import Reader
from referee.core.text.sentences import halves, in_words, plainly
from referee.core.text.words import Data, Question
from referee.games.castles.engine.pieces import NONE
from referee.games.castles.schema.board import Named
from referee.games.castles.schema.cards import Card
from referee.games.castles.text.sides import read_side
from referee.games.castles.text.turns import TurnReader
from referee.games.castles.text.typed import Known

ATTACKER, TARGET = "Attacker", "Target"

_OPENERS = (
    *CHATTER,
    *phrases("how many, damage does, damage do, damage will, damage would, attacker, :"),
    ",",
)
_THEN = (
    *("hit", "hits", "hitting", "target", "targets", "targeting", "through", "going through"),
    *("play", "plays", "playing", "invoke", "invokes", "invoking", "cast", "casts", "casting"),
)
_AS_AGAINST = (
    (r"(\d/\d+) x (\d+/)", r"\1 vs \2"),
    (r"^((?:who|which) [a-z ]*wins?\b[^/]*\d/\d+/\d+) or ([a-z ]*\d+/\d+/\d+\W*)$", r"\1 vs \2"),
    (
        r"^([^/]*(?:attack|atk)(?: \d+)?) (?:minus|less) (?=\d+ def|def)(?!.*\b(?:vs?|against|into)\b)",
        r"\1 vs ",
    ),
)
_EXAMPLE = 'For example: "12/2/6 vs 5/2/4, castle 3/20", where 12/2/6 is attack/defence/health'


def board(question: Question, cards: Library[Card]) -> Data:
    attacker, target, plays = ", ".join(question.attacker), ", ".join(question.target), list(question.plays)
    if not (attacker or target):
        attacker, target, *plays = _sentence(" ".join(plays))
    attacker = f"attack {attacker}" if attacker.strip().isdigit() else attacker
    sides = {ATTACKER: read_side(attacker, cards, "--attacker"), TARGET: read_side(target, cards, "--target")}
    players = {
        name: side.player | ({"grimoire": side.deck} if side.deck else {}) for name, side in sides.items()
    }
    reader = TurnReader({name: _known(player) for name, player in players.items()}, cards)
    reader.read(", ".join(plays), ATTACKER)
    typed = reader.read(", ".join(question.reply), TARGET, "--reply")
    if not (typed.play or any("champion" in player for player in players.values())):
        raise Refused(f"only a champion attacks, and neither side has one. {_EXAMPLE}")
    assumed = list(_fill_gaps(players, typed.targets, typed.play))
    turn = {key: value for key in ("play", "declare", "targets", "draws") if (value := getattr(typed, key))}
    data: Data = heading(names_in(players), f"Not given, so left aside: {listed(assumed)}" if assumed else "")
    first = typed.attacker or next((name for name, side in sides.items() if side.goes_first), None)
    if first or len(typed.play) == 2:
        data["attacker"] = first or ATTACKER
    return data | {"count_damage": True, "players": players, "turn": [turn]}


def _sentence(text: str) -> tuple[str, str, str]:
    """The attacker, the target and the plays."""
    reader = Reader(plainly(text, *_AS_AGAINST))
    while not reader.sees("i", "he", "she", "they", "mine") and reader.skip(*_OPENERS):
        pass
    reader = Reader(reader.rest())
    if not (sides := halves(reader, lambda rest: rest.sees("castle"))):
        raise Refused(f"say who fights whom. {_EXAMPLE}")
    target = Reader(reader.text, part=sides[1])
    while not target.done and (target.sees("hit points") or not target.sees(*_THEN) or target.at == 0):
        if not target.skip("gets through", "goes through to"):
            target.at += 1
    return in_words(reader, sides[0]), in_words(reader, sides[1][: target.at]), target.rest()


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
