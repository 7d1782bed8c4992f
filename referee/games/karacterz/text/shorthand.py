"""`referee calc`'s words, turned into an ordinary board. A card's own name always beats the grammar."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from referee.core.errors import InputError, Problem
from referee.core.files.library import Library
from referee.core.names import find, fold, quoted, unknown
from referee.games.karacterz.schema.cards import Card
from referee.games.karacterz.schema.terms import BASIC_ACTIONS, BONUSES, STATS
from referee.games.karacterz.text.phrases import Table, bonus_named, figure, parts

ATTACKER, TARGET = "Attacker", "Target"

_COUNTS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_COUNT_FIRST = re.compile(rf"(?P<count>\d{{1,12}}|{'|'.join(_COUNTS)})(?: ?[x×] ?| )(?P<name>.+)", re.I)
_COUNT_LAST = re.compile(r"(?P<name>.+) [x×] ?(?P<count>\d{1,12})", re.I)
_PLACE_FIRST = re.compile(r"(?P<place>hidden|used|hand)(?: item)?(?: ?: ?| )(?P<cards>.+)", re.I)
_PLACE_LAST = re.compile(r"(?P<cards>.+) \((?P<place>hidden|used)\)", re.I)
_CHOICE = re.compile(r"([^:(]+)(?:: ?(.+)|\((.+)\))")
_PLUS = re.compile(r"\+(?! ?\d+ ?(?:$|\+|with ))| with ", re.I)
_AND = re.compile(" (?:and|then|&) ", re.I)
_ACTIVATE = re.compile("^activate ", re.I)
_PLAIN_ATTACK = re.compile(rf"({'|'.join(STATS)}) (?:combat )?attack ?([+-] ?\d{{1,9}})?", re.I)
_BASIC_BY_WORDS = {tuple(sorted(name.lower().split())): name for name in BASIC_ACTIONS}
_LONGEST_NAME = 5
"""Words that are tried together, where a play was typed without quotes."""


class Side(NamedTuple):
    """What the command line says of one player."""

    fighter: list[str]
    plays: list[str]
    in_force: list[str]
    swap: str | None = None


def board_of(attacker: Side, target: Side, added: list[str], head: Table, library: Library[Card]) -> Table:
    """`head`, with the players and the turn."""
    players: Table = {}
    turn: Table = {}
    plain: Table = {}
    for name, side, options in (
        (ATTACKER, attacker, ("--attacker", "PLAY")),
        (TARGET, target, ("--target", "--reply")),
    ):
        players[name] = _Reader(library, options[0], plain).player(side)
        if side.swap:
            turn.setdefault("swap", {})[name] = side.swap
        if plays := _Reader(library, options[1], plain).plays(side.plays):
            turn.setdefault("play", {})[name] = plays
    if added:
        _Reader(library, "--with", plain).add(added, turn.get("play", {}).get(ATTACKER, []))
    cards = {"cards": head.get("cards", {}) | plain} if plain else {}
    return head | cards | {"players": players} | ({"turn": [turn]} if turn else {})


class _Reader:
    """Reads one option. `plain` gathers the attacks that were given by their figures alone."""

    def __init__(self, library: Library[Card], option: str, plain: Table) -> None:
        self.library, self.option, self.plain = library, option, plain

    def _error(self, message: str) -> InputError:
        return InputError([Problem(message, key=self.option)])

    def _known(self, name: str) -> Card | None:
        entry = self.library.find(name)
        return entry.card if entry else None

    def _split(self, text: str, pattern: re.Pattern[str]) -> list[str]:
        pieces = [text] if self._known(text) else [piece.strip() for piece in pattern.split(text)]
        return [piece for piece in pieces if piece] or [text]

    def _items(self, texts: list[str]) -> Iterator[str]:
        return (item for part in parts(texts) for item in self._split(part, _AND))

    def player(self, side: Side) -> Table:
        player: Table = {}
        for text in self._items(side.fighter):
            self._read(text, player)
        if side.in_force:
            pieces = (piece for text in self._items(side.in_force) for piece in self._split(text, _PLUS))
            player["in_force"] = list(map(self._card, pieces))
        return player

    def _read(self, text: str, player: Table) -> None:
        placed = None if self._known(text) else _PLACE_FIRST.fullmatch(text) or _PLACE_LAST.fullmatch(text)
        if placed:
            cards = map(self._card, self._split(placed["cards"], _PLUS))
            player.setdefault(placed["place"].lower(), []).extend(cards)
        elif fold(text) == "exhausted":
            player.setdefault("hand", [])
        elif self._total(text, player):
            return
        elif len(pieces := self._split(text, _PLUS)) == 1:
            player.setdefault("equipped", []).append(self._equipped(text))
        elif (carrier := self._known(self._card(pieces[0])["card"])) and carrier.carries:
            first, *attached = map(self._card, pieces)
            player.setdefault("equipped", []).append(first | {"attached": attached})
        else:
            for piece in pieces:
                self._read(piece, player)

    def _total(self, text: str, player: Table) -> bool:
        if self._known(text) or not (found := figure(text)):
            return False
        words, amount = found
        if bonus := bonus_named(words):
            bonuses = player.setdefault("bonuses", {})
            bonuses[bonus] = bonuses.get(bonus, 0) + amount
        elif fold(words) in ("damage", "pile", "damagepile"):
            player["damage"] = amount
        else:
            return False
        return True

    def _equipped(self, text: str) -> Table:
        found = figure(text)
        if found and not (text[0].isdigit() or self._known(text) or _COUNT_LAST.fullmatch(text)):
            words, amount = found
            if self._known(words):
                raise self._error(f"for several of a card, write {quoted(f'{abs(amount)}x {words}')}")
            raise self._error(unknown("total", words, (*BONUSES, "damage")))
        return self._card(text)

    def _card(self, text: str) -> Table:
        """`NAME` or `NAME: CHOICE`, with any count."""
        found = None if self._known(text) else _CHOICE.fullmatch(text)
        card = self._counted(found[1].strip() if found else text)
        return card | ({"choose": found[2] or found[3]} if found else {})

    def _counted(self, text: str) -> Table:
        """`2x sword`, `two swords` or `sword x2`."""
        found = None if self._known(text) else _COUNT_FIRST.fullmatch(text) or _COUNT_LAST.fullmatch(text)
        if not found:
            return {"card": _BASIC_BY_WORDS.get(tuple(sorted(text.lower().split())), text)}
        count, name = found["count"].lower(), found["name"]
        singulars = (name, re.sub("(?i)s$", "", name), re.sub("(?i)ies$", "y", name))
        number = _COUNTS.index(count) + 1 if count in _COUNTS else int(count)
        return {"card": f"{number}x {next(filter(self._known, singulars), name)}"}

    def plays(self, arguments: list[str]) -> list[Table]:
        return [self._play(text) for text in self._items(list(self._rejoined(arguments)))]

    def _rejoined(self, arguments: list[str]) -> Iterator[str]:
        """The shell hands over `practiced strike` as two arguments."""
        start = 0
        while start < len(arguments):
            ends = range(min(start + _LONGEST_NAME, len(arguments)), start + 1, -1)
            if any(map(self._known, parts(arguments[start : start + 1]))):
                ends = range(0)
            end = next((end for end in ends if self._is_play(" ".join(arguments[start:end]))), start + 1)
            yield " ".join(arguments[start:end])
            start = end

    def _is_play(self, text: str) -> bool:
        name = self._card(_ACTIVATE.sub("", text.rstrip(",;")))["card"]
        return bool(self._known(name) or find(name, BASIC_ACTIONS) or _PLAIN_ATTACK.fullmatch(name))

    def _play(self, text: str) -> Table:
        if not self._known(text):
            text = _ACTIVATE.sub("", text)
        play, *added = map(self._card, self._split(text, _PLUS))
        card = self._known(play["card"])
        if card is None and (plain := _PLAIN_ATTACK.fullmatch(play["card"])):
            play["card"] = self._plain_attack(plain[1].lower(), plain[2])
        if "choose" in play:
            self._place_choice(play, card)
        for each in added:
            self._join(each, play, card)
        return play

    def _plain_attack(self, stat: str, plus: str | None) -> str:
        if plus is None:
            raise self._error(
                f'say which: "{stat} attack +0" for a Combat Attack card with that plus, '
                f'"full {stat} attack" or "half {stat} attack"'
            )
        amount = int(plus.replace(" ", ""))
        name = f"{stat.title()} Attack {amount:+}"
        self.plain[name] = {"kind": "attack", "type": stat, "plus": amount}
        return name

    def _place_choice(self, play: Table, card: Card | None) -> None:
        """What follows the colon may be a card that is drawn, or one that pays."""
        if card and card.options:
            return
        if card and any(power.search or power.draw_and_play for power in card.all_powers):
            drawn = self._card(play.pop("choose"))
            play |= drawn | {"card": play["card"], "draws": drawn["card"]}
        elif _costs_a_card(play, card) and (card or self._known(play["choose"])):
            play["discard"] = play.pop("choose")

    def _join(self, added: Table, play: Table, card: Card | None) -> None:
        """A combat card has no power to add, so beside a play that costs one, it is the payment."""
        joined = self._known(added["card"])
        if joined and joined.is_combat and _costs_a_card(play, card) and "discard" not in play:
            play["discard"] = added["card"]
        else:
            play.setdefault("with", []).append(added)

    def add(self, texts: list[str], plays: list[Table]) -> None:
        if not plays:
            raise self._error("there is no play to add it to")
        attack = next((play for play in plays if self._may_attack(play["card"])), plays[0])
        for text in self._items(texts):
            for piece in self._split(text, _PLUS):
                self._join(self._play(piece), attack, self._known(attack["card"]))

    def _may_attack(self, name: str) -> bool:
        if basic := find(name, BASIC_ACTIONS):
            return BASIC_ACTIONS[basic].kind == "attack"
        card = self._known(name)
        return card is None or card.kind == "attack" or any(power.attack for power in card.all_powers)


def _costs_a_card(play: Table, card: Card | None) -> bool:
    if basic := find(play["card"], BASIC_ACTIONS):
        return BASIC_ACTIONS[basic].form == "full"
    return card is not None and any(power.cost == "combat card" for power in card.all_powers)
