"""From the words in an action to the cards on the table."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from referee.core.errors import BoardError, Key
from referee.core.names import fold, listed, plural, quoted, toml_key
from referee.core.rules import Rule
from referee.games.fusion_world import figures, rules
from referee.games.fusion_world.conditions import fits, misfit, pool, seats
from referee.games.fusion_world.naming import UNKNOWN, SharedNameError, fitting, the_one
from referee.games.fusion_world.schema.filters import Filter
from referee.games.fusion_world.state import Doubt, Piece, Seat, State, foul
from referee.games.fusion_world.wording import PLACES

WORDS = ("leader", "opposing-leader", "attacker", "target", "life", "energy", "deck", "pay", "none", UNKNOWN)
"""What an action may say in place of a card."""
RESERVED = frozenset(map(fold, WORDS))


class Refusal(NamedTuple):
    weight: int
    """How near the pick came. The nearest miss explains a foul best."""
    rule: Rule
    seat: Seat
    reason: str


class Picks:
    """An action's `choose`. Each choice takes the next pick if it fits, and otherwise leaves it."""

    def __init__(self, words: list[str], at: Key) -> None:
        self.words, self.at = words, at
        self.taken = 0
        self.refusal: Refusal | None = None
        self.doubt: Doubt | None = None
        """Set if the next pick could be a card in a Battle Area that the board leaves out."""
        self.may_lapse = False
        """Whether picks that are left may be meant for a skill that did not trigger."""

    @property
    def left(self) -> int:
        return len(self.words) - self.taken

    @property
    def next(self) -> str:
        return self.words[self.taken]

    def advance(self) -> None:
        self.taken += 1
        self.refusal = self.doubt = None

    def take(self, word: str) -> bool:
        found = bool(self.left) and fold(self.next) == word
        if found:
            self.advance()
        return found

    def refuse(self, weight: int, rule: Rule, source: Piece, reason: str) -> None:
        if self.left and (self.refusal is None or weight > self.refusal.weight):
            message = f"{source} cannot choose {self.next}: {reason}"
            self.refusal = Refusal(weight, rule, source.owner, message)

    def finish(self, state: State, seat: Seat) -> None:
        """A pick that no skill took is a foul."""
        while self.take("none"):
            pass
        if self.doubt:
            raise self.doubt.error()
        if self.refusal:
            raise foul(self.refusal.rule, self.refusal.seat, self.refusal.reason)
        if self.left and not self.may_lapse:
            raise foul(rules.CHOICE, seat, f"no skill has a choice left for {self.next}")
        if self.left:
            state.step.skip(
                f"choosing {listed(self.words[self.taken :])}", "no skill asked", rule=rules.CHOICE
            )


def named(state: State, word: str, cards: Iterable[Piece], you: Seat) -> list[Piece]:
    """Those of `cards` that a word can mean."""
    folded = fold(word)
    if folded in state.ids:
        return [piece for piece in cards if piece.id and fold(piece.id) == folded]
    if folded == "leader":
        return sorted((each for each in cards if each.area == "leader"), key=lambda p: p.owner is not you)[:1]
    if folded == "opposingleader":
        return [piece for piece in cards if piece is you.opponent.leader]
    if folded in ("attacker", "target"):
        return [piece for piece in cards if state.battle and piece is getattr(state.battle, folded)]
    keys = {entry.key for entry in fitting(state.table.cards, word)}
    return [piece for piece in cards if piece.key in keys or fold(piece.key) == folded]


def _alike(cards: list[Piece]) -> bool:
    one = cards[0]
    return all(
        (each.owner, each.card, each.rested, each.mods) == (one.owner, one.card, one.rested, one.mods)
        for each in cards
    )


def only(word: str, cards: list[Piece], at: Key, *preferences: Callable[[Piece], object]) -> Piece:
    """The one card meant. Each preference narrows the field, and twins that still differ need an id."""
    for prefer in preferences:
        if len(cards) > 1:
            cards = [piece for piece in cards if prefer(piece)] or cards
    if len(numbers := sorted({piece.key for piece in cards})) > 1:
        raise BoardError(at, f'"{word}" could be {listed(numbers, "or")} here. Write the card\'s number')
    if not _alike(cards):
        sample = f'{{ card = {quoted(cards[0].key)}, id = "first" }}'
        raise BoardError(
            at,
            f'"{word}" could be {len(cards)} cards that differ. Give the one meant an id, and name it by '
            f"that:\n{sample}",
        )
    return min(cards, key=lambda piece: (piece.id is not None, len(piece.used)))


def reveal(
    state: State, seat: Seat, area: str, word: str, at: Key, suits: Callable[[Piece], object], top: int = 0
) -> Piece | None:
    """The card that a word names, if it can be one of an area's unknown cards."""
    place = seat.areas[area]
    hidden = next((piece for piece in place.cards[: top or None] if not piece.known), None)
    if place.tracked and hidden is None:
        return None
    if word.strip() == UNKNOWN:
        return hidden or Piece(seat, area)
    entries = [] if fold(word) in state.ids else fitting(state.table.cards, word)
    drafts = {entry: Piece(seat, area, entry.key, state.definition(entry.key)) for entry in entries}
    drafts = {entry: piece for entry, piece in drafts.items() if piece.kind in ("battle", "extra")}
    if not drafts:
        return None
    suited = [entry for entry, piece in drafts.items() if suits(piece)] or list(drafts)[:1]
    try:
        return drafts[the_one(word, suited)]
    except SharedNameError as error:
        raise BoardError(at, str(error)) from None


def unlisted(state: State, seat: Seat, word: str) -> list[Piece]:
    """The cards that a word could name in a Battle Area that the board leaves out."""
    if seat.battle_given or fold(word) in state.ids or named(state, word, seat.areas["hand"].cards, seat):
        return []
    keys = (entry.key for entry in fitting(state.table.cards, word))
    drafts = (Piece(seat, "battle", key, state.definition(key)) for key in keys)
    return [piece for piece in drafts if piece.stays and piece.key not in seat.departed]


def ask_for_battle(seat: Seat, word: str, at: Key) -> Doubt:
    table = toml_key("players", seat.name)
    return Doubt(at, f"{word} is not on {seat.name}'s side. Add under [{table}]:\nbattle = [{quoted(word)}]")


def confirm(state: State, piece: Piece, rule: Rule, top: int = 0) -> None:
    """Let a card from `reveal` take the place of the unknown card that it turned out to be."""
    cards = piece.owner.areas[piece.area].cards
    if piece not in cards:
        state.unchecked(rule, piece.owner, piece.area)
        state.revealed.append(state.at)
        for index, hidden in enumerate(cards[: top or None]):
            if not hidden.known:
                cards[index] = piece
                return


class Choice:
    """One "choose" of one skill."""

    def __init__(
        self, state: State, source: Piece, wanted: Filter, verb: str | None, later: list[Filter]
    ) -> None:
        self.state, self.source, self.wanted, self.verb = state, source, wanted, verb
        self.later = later
        """The choices in the rest of the skill."""
        self.chosen: list[Piece] = []

    def make(self) -> list[Piece]:
        if self.wanted.all:
            return self._eligible(say_why=True)
        picks = self.state.picks
        while len(self.chosen) < (self.wanted.up_to or self.wanted.count) and picks.left:
            if picks.take("none") or not (piece := self._pick(picks.next)):
                break
            picks.advance()
            self.chosen.append(piece)
        if missing := max(self.wanted.count - len(self.chosen), 0):
            self.chosen += self._forced(missing)
        return self.chosen

    def _pool(self) -> list[Piece]:
        return [piece for piece in pool(self.wanted, self.source.owner) if piece not in self.chosen]

    def _barred(self, piece: Piece) -> bool:
        opposing = piece.owner is not self.source.owner
        return opposing and piece.in_play and figures.has(self.state, piece, "barrier")

    def _eligible(self, say_why: bool = False) -> list[Piece]:
        cards = [each for each in self._pool() if fits(misfit(self.state, each, self.wanted, self.source))]
        barred = [piece for piece in cards if self._barred(piece)]
        for piece in barred if say_why else []:
            self.state.step.skip(str(piece), "Barrier", rule=rules.BARRIER)
        return [piece for piece in cards if piece not in barred]

    def _allows(self, piece: Piece) -> bool:
        objection = misfit(self.state, piece, self.wanted, self.source)
        if not fits(objection):
            self.state.picks.refuse(2, rules.CHOICE, self.source, str(objection))
        elif self._barred(piece):
            self.state.picks.refuse(3, rules.BARRIER, self.source, "it has Barrier")
        else:
            return True
        return False

    def _pick(self, word: str) -> Piece | None:
        state, wanted, you = self.state, self.wanted, self.source.owner
        at = (*state.picks.at, state.picks.taken)
        if cards := [piece for piece in named(state, word, self._pool(), you) if self._allows(piece)]:
            return only(word, cards, at, state.battling, self._would_change)
        if wanted.area != "battle" and not self._meant_for_later(word):
            for seat in seats(wanted.whose, you):
                piece = reveal(state, seat, wanted.area, word, at, self._allows, wanted.top)
                if piece and self._allows(piece):
                    confirm(state, piece, rules.CHOICE, wanted.top)
                    return piece
        if wanted.area == "battle" and not named(state, word, state.in_play, you):
            for seat in seats(wanted.whose, you):
                if unlisted(state, seat, word):
                    state.picks.doubt = ask_for_battle(seat, word, at)
        owners = listed(seat.name for seat in seats(wanted.whose, you))
        state.picks.refuse(
            1, rules.CHOICE, self.source, f"{owners} has no such card in {PLACES[wanted.area]}"
        )
        return None

    def _meant_for_later(self, word: str) -> bool:
        """An unknown card could be anything, so it must not swallow a pick meant for a card on the table."""
        state, you = self.state, self.source.owner
        on_table = [piece for each in self.later if each.area == "battle" for piece in pool(each, you)]
        room = sum(each.up_to + each.count for each in self.later)
        return state.picks.left <= room and bool(named(state, word, on_table, you))

    def _would_change(self, piece: Piece) -> bool:
        return self.verb in ("rest", "ready") and piece.rested == (self.verb == "ready")

    def _forced(self, missing: int) -> list[Piece]:
        """The cards for a choice that must be made, where the board names too few."""
        state, wanted = self.state, self.wanted
        seat = seats(wanted.whose, self.source.owner)[0]
        area = seat.areas[wanted.area]
        ask = Doubt(
            state.picks.at,
            f"{self.source} must choose {plural(wanted.count, 'card')} in {PLACES[wanted.area]}. "
            'Add, in the order in which the skills ask:\nchoose = ["CARD"]',
        )
        any_card = wanted.area == "hand" and not misfit(state, Piece(seat, "hand"), wanted, self.source)
        if not area.tracked:
            if not any_card:
                raise ask.error()
            state.unchecked(rules.CHOICE, seat, wanted.area)
            return [Piece(seat, wanted.area) for _ in range(missing)]
        cards = self._eligible()
        if not area.owed and (len(cards) <= missing or _alike(cards)):
            return cards[:missing]
        if not any_card:
            raise ask.error()
        # Which card left the hand matters to no verdict until the hand runs out.
        missing = min(missing, len(cards) - area.owed)
        area.owed += missing
        state.unsaved = state.unsaved or ask
        return [Piece(seat, wanted.area) for _ in range(missing)]
