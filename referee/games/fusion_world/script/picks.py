"""A move's `choose`. Each choice takes the next pick if it fits, and otherwise leaves it."""

from collections.abc import Iterator, Sequence
from functools import partial

from referee.core.engine.ledger import FoulPlay, Step
from referee.core.errors import Key, Missing
from referee.core.names import fold, listed
from referee.games.fusion_world import rules
from referee.games.fusion_world.engine import choices, doubts, record, transfers
from referee.games.fusion_world.engine.filters import has_tests, players, tested
from referee.games.fusion_world.engine.moves import PASS, Move, Pick
from referee.games.fusion_world.engine.picks import IN_PLAY, Chooser
from referee.games.fusion_world.engine.pieces import Piece, Unseen
from referee.games.fusion_world.engine.position import Player, Position, Table
from referee.games.fusion_world.engine.tasks import Choice, Context, Resolution
from referee.games.fusion_world.schema.effects import Effect
from referee.games.fusion_world.schema.filters import Filter
from referee.games.fusion_world.schema.naming import UNKNOWN, fitting
from referee.games.fusion_world.schema.skills import Skill
from referee.games.fusion_world.schema.terms import EXAMPLE_CARD
from referee.games.fusion_world.script.references import (
    ANSWERS,
    PLACE_WORDS,
    named,
    new_card,
    not_on_the_board,
    only,
    unlisted,
    word_for,
)

_ELSEWHERE, _DOES_NOT_FIT, _BARRED = 1, 2, 3
"""How near a refused pick came. The nearest miss explains a foul best."""
_MUST_HAPPEN = 'there was no "up to" or "may" to decline, and any other effect must happen'


def effects_to_come(position: Position) -> Iterator[Effect]:
    """Those of the skills that are resolving or have triggered, the one that waits for a pick included."""
    for task in (*position.stack, *position.triggers):
        if isinstance(task, Choice):
            yield task.effect
        elif isinstance(task, Resolution):
            ahead = task.skill.effects if task.skill and task.stage != "doing" else task.effects
            yield from (part for effect in ahead for part in effect.parts)


def _suits(chooser: Chooser, area: str, piece: Piece) -> bool:
    return not chooser.judge(Pick(piece, area))


def _means_energy(table: Table, word: str, player: Player, branch: Filter) -> bool:
    """Where any energy will do, a card of it that the board names does as well as the word."""
    cards = () if has_tests(branch) else player.energy_cards
    return fold(word) == "energy" or bool(named(table, word, cards, player.name))


def _could_take(position: Position, source: Piece, skill: Skill, cards: list[Piece]) -> bool:
    """Whether a skill could have taken a pick that names these cards in play, or a twin elsewhere."""
    filters = [effect.choose for effect in skill.effects if effect.choose]
    return source in cards or any(
        any(branch.area != "battle" for branch in wanted.branches)
        or not tested(position, wanted, Context(source)).keys().isdisjoint(cards)
        for wanted in filters
    )


class Picks:
    def __init__(self, words: list[str], at: Key) -> None:
        self.words, self.at = words, at
        self.taken = 0
        self.unpicked: tuple[Piece | str, ...] = ()
        """Cards that skills have reached with no pick, and words for costs. The picks may name them."""
        self.drawn_on: tuple[str, ...] = ()
        """Where each card came from that this move's skills have moved or readied."""
        self.hanging: tuple[tuple[Piece, Skill], ...] = ()
        """The skills that hang on how a battle ends. Picks that are left may have been meant for them."""
        self.cut_short = False
        """Whether the battle ended before its block, which the picks that are left may have been for."""
        self._overruled: tuple[int, ...] = ()
        """The place of each "none" that met nothing optional."""
        self._refusal: tuple[int, FoulPlay] | None = None
        self._unlisted: Piece | None = None
        """Set if the next pick could be a card in a Battle Area that the board leaves out."""

    @property
    def left(self) -> int:
        return len(self.words) - self.taken

    @property
    def next(self) -> str:
        return self.words[self.taken]

    @property
    def here(self) -> Key:
        return (*self.at, self.taken)

    def advance(self) -> None:
        self.taken += 1
        self._refusal = self._unlisted = None

    def sees(self, word: str) -> bool:
        return bool(self.left) and word in (fold(self.next), ANSWERS.get(fold(self.next)))

    def take(self, word: str) -> bool:
        if found := self.sees(word):
            self.advance()
        return found

    def missing(self, message: str, words: Sequence[str]) -> Missing:
        """Ask for one more pick, here."""
        before = [word for place, word in enumerate(self.words[: self.taken]) if place not in self._overruled]
        options = [[*before, word, *self.words[self.taken :]] for word in words]
        example = [*before, EXAMPLE_CARD, *self.words[self.taken :]]
        return Missing(self.at, message, "choice" if words else "card", options, None if words else example)

    def finish(self, table: Table, player: str, steps: list[Step]) -> None:
        """A pick that no skill took is a foul."""
        # A card that a choice has refused was meant for that choice.
        while self._overrule_none() or (not self._is_refused and self._take_unpicked(table, player)):
            pass
        if self._overruled:
            record.skip(table, 'the pick "none"', _MUST_HAPPEN, rules.CHOICE)
        if not self.left:
            return
        if self._unlisted:
            raise not_on_the_board(self._unlisted)
        failed = next((line for step in steps for line in step.lines if line.rule is rules.NO_CHOICE), None)
        lapses = self.cut_short or bool(self.hanging)
        if self.hanging and (cards := named(table, self.next, table.position.in_play, player)):
            meant = any(_could_take(table.position, *each, cards) for each in self.hanging)
            lapses = self.cut_short or meant
            if meant and not self._is_refused:
                self._refusal = None
        if failed and not lapses:
            reason = f"{self.next} cannot be chosen: {failed.reason}"
            self._refuse(_DOES_NOT_FIT, FoulPlay(rules.CONDITION, player, reason))
        if self._refusal:
            raise self._refusal[1]
        if not lapses:
            raise FoulPlay(rules.CHOICE, player, f"no skill has a choice left for {self.next}")
        record.skip(table, f"choosing {listed(self.words[self.taken :])}", "no skill asked", rules.CHOICE)

    def _overrule_none(self) -> bool:
        if self.sees("none"):
            self._overruled += (self.taken,)
        return self.take("none")

    @property
    def _is_refused(self) -> bool:
        return self._refusal is not None and self._refusal[0] > _ELSEWHERE

    def only_unpicked_left(self, table: Table, player: str) -> bool:
        """Whether the picks that are left might all be about cards that a skill has already reached."""
        cards = [each for each in self.unpicked if isinstance(each, Piece)]
        return bool(self.left) and all(named(table, word, cards, player) for word in self.words[self.taken :])

    def _take_unpicked(self, table: Table, player: str) -> bool:
        if not self.left:
            return False
        for place, each in enumerate(self.unpicked):
            if self.sees(each) if isinstance(each, str) else named(table, self.next, [each], player):
                self.unpicked = self.unpicked[:place] + self.unpicked[place + 1 :]
                self.advance()
                return True
        for each in self.unpicked:
            if isinstance(each, Unseen) and fitting(table.cards, self.next):
                raise doubts.unseen(each.owner, each.area, f"the pick {self.next}").missing()
        return False

    def take_place(self, places: Sequence[str], within: int) -> str | None:
        """One of these places, if a pick names it with no more than `within` cards before it."""
        for index in range(self.taken, min(self.taken + within + 1, len(self.words))):
            if place := PLACE_WORDS.get(fold(word := self.words[index])):
                if place not in places:
                    break
                before, after = self.words[self.taken : index], self.words[index + 1 :]
                self.words = [*self.words[: self.taken], word, *before, *after]
                self.advance()
                return place
        return None

    def _refuse(self, weight: int, foul: FoulPlay) -> None:
        if self._refusal is None or weight > self._refusal[0]:
            self._refusal = weight, foul

    def amount(self, table: Table, choice: Choice) -> Move:
        """The move at an "up to" of life, energy or the top of the deck."""
        stock = choices.stock_of(choice)
        words = [stock, "yes"]
        if stock == "deck":
            top = table.position.players[choice.player].deck.cards[:1]
            words += ["top", *(fold(piece.key) for piece in top if piece)]
        wanted = not self.take("none") and any(map(self.take, words))
        return Pick(Unseen(choice.player, stock)) if wanted else PASS

    def card(self, table: Table) -> Move:
        """The move at a choice of cards."""
        chooser = Chooser(table)
        declines = self._overrule_none() if chooser.owed else self.take("none")
        if self.left and not declines:
            if pick := self._named(table, chooser):
                self.advance()
                return pick
            if self.left > 1 and self._take_unpicked(table, chooser.choice.player):
                return self.card(table)
            if chooser.wanted is IN_PLAY:
                raise FoulPlay(rules.IN_PLAY, chooser.choice.player, f"{self.next} is not in play")
        if chooser.wanted is IN_PLAY and not chooser.source.known:
            cards, you = table.position.in_play, chooser.choice.player
            words = [word_for(table.position, piece, you, cards) for piece in cards]
            raise self.missing("say which card the effect is on", list(dict.fromkeys(words)))
        return self.forced(table, chooser) if chooser.owed else PASS

    def _allows(self, chooser: Chooser, pick: Pick) -> bool:
        if foul := chooser.judge(pick):
            self._refuse(_BARRED if foul.rule is rules.BARRIER else _DOES_NOT_FIT, foul)
        return not foul

    def _named(self, table: Table, chooser: Chooser) -> Pick | None:
        position, word, you = table.position, self.next, chooser.choice.player
        within_reach = named(table, word, chooser.looks_at(), you)
        if cards := [piece for piece in within_reach if self._allows(chooser, Pick(piece))]:

            def would_change(piece: Piece) -> bool:
                verb = chooser.choice.effect.do
                return verb in ("rest", "ready") and (piece in position.rested) == (verb == "ready")

            if len({(piece.key, piece.owner, position.area(piece)) for piece in cards}) == 1:
                cards = cards if position.is_in_play(cards[0]) else cards[:1]
            return Pick(only(table, word, cards, self.here, you, position.foe, would_change))
        if pick := self._hidden(table, chooser):
            return pick
        for branch in chooser.wanted.branches:
            if branch.area == "battle" and not named(table, word, position.in_play, you):
                for player in players(position, branch.whose, chooser.source.owner):
                    self._unlisted = self._unlisted or unlisted(table, player.name, word, self.here)
        self._refuse(_ELSEWHERE, chooser.not_there(word))
        return None

    def _hidden(self, table: Table, chooser: Chooser) -> Pick | None:
        """The next pick as one of the unknown cards within reach."""
        word = self.next
        for player, branch in chooser.hidden():
            area = branch.area
            if word.strip() == UNKNOWN or (area == "energy" and _means_energy(table, word, player, branch)):
                pick = Pick(Unseen(player.name, area, bool(branch.bottom)))
            elif self.is_for_later(table):
                return None
            elif piece := new_card(
                table,
                player.name,
                word,
                self.here,
                partial(_suits, chooser, area),
            ):
                pick = Pick(piece, area)
            else:
                continue
            if self._allows(chooser, pick):
                return pick
        return None

    def is_for_later(self, table: Table) -> bool:
        """An unknown card could be anything, so it must not swallow a pick meant for a card that is known."""
        position = table.position
        resolution = next(task for task in position.stack if isinstance(task, Resolution))
        effects = list(resolution.effects)
        if resolution.stage == "paying" and resolution.skill:
            effects += resolution.skill.do
        later = [part.choose for effect in effects for part in effect.parts if part.choose]
        room = sum(each.up_to + each.count + self.left * each.any_number for each in later)
        known = [piece for each in later for piece in tested(position, each, resolution.context)]
        return self.left <= room and bool(named(table, self.next, known, resolution.source.owner))

    def forced(self, table: Table, chooser: Chooser) -> Move:
        """A card for a choice that must be made, where the board names too few."""
        position, wanted = table.position, chooser.wanted
        left_in_hand = chooser.left_in_hand()
        if left_in_hand == 0:
            return PASS
        cards = chooser.eligible() + chooser.unseen()
        any_will_do = not any(map(has_tests, wanted.branches))
        unsure = any(has_tests(branch) for _, branch in chooser.hidden())
        alike = len({position.likeness(piece) for piece in cards}) <= 1
        if any_will_do and {branch.area for branch in wanted.branches} == {"hand"}:
            hand = position.players[cards[0].owner].hand
            everything = left_in_hand is not None and left_in_hand <= chooser.owed
            sure = hand.counted and not hand.gone and (alike or everything)
            # Which card left the hand matters to no verdict until the hand runs out.
            return Pick(cards[0] if sure else Unseen(cards[0].owner, "hand", any_card=True))
        kinds = len({position.likeness(piece) for piece in cards}) if wanted.different else len(cards)
        whole = kinds <= chooser.owed and all(piece.known for piece in cards)
        if not unsure and (alike or whole):
            if not alike and chooser.choice.effect.to in transfers.DECK_ENDS:
                table.ledger.unchecked(rules.CHOICE, *self.at)  # Their order in the deck is not said.
            return Pick(cards[0]) if cards else PASS
        words = [word_for(position, each, chooser.choice.player, cards) for each in cards if each.known]
        raise self.missing(
            choices.unnamed_pick(table, chooser).message, [] if unsure else list(dict.fromkeys(words))
        )
