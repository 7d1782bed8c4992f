"""A move's `choose` and `order`, as the moves at the decisions that its skills bring up."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from copy import copy
from dataclasses import replace
from itertools import chain, islice
from typing import NamedTuple

from referee.core.engine.ledger import FoulPlay
from referee.core.errors import BoardError, Key, Missing
from referee.core.names import listed
from referee.games.fusion_world import rules
from referee.games.fusion_world.engine import areas, choices, order, record, skills, transfers, unread
from referee.games.fusion_world.engine.moves import (
    PASS,
    UNSAID,
    Activate,
    Move,
    Pay,
    Payment,
    Pick,
    Play,
    Resolve,
    Select,
    State,
)
from referee.games.fusion_world.engine.picks import Chooser
from referee.games.fusion_world.engine.pieces import Piece, Unseen
from referee.games.fusion_world.engine.position import Table
from referee.games.fusion_world.engine.tasks import Choice, Resolution, Transfer
from referee.games.fusion_world.schema.board import BoardMove, Choices
from referee.games.fusion_world.schema.effects import Effect
from referee.games.fusion_world.schema.naming import is_later_set
from referee.games.fusion_world.script import forced
from referee.games.fusion_world.script.picks import Picks, effects_to_come
from referee.games.fusion_world.script.references import known_cards, named, new_card

_MOST_TRIALS = 8


class Trial(NamedTuple):
    """How far an answer that the board leaves open would get."""

    taken: int
    """How many picks have been taken by the end."""
    key: object
    """That of the position at the end."""
    cards: int = 0
    """How many cards are known by then."""


class Answers:
    """What one move of a board says to the skills that it sets off."""

    def __init__(self, table: Table, given: Choices, at: Key) -> None:
        self.given, self.at = given, at
        self.picks = Picks(given.choose, (*at, "choose"))
        self.ordered: frozenset[int] = frozenset()
        """The places in `order` that have been used."""
        self.pay: Payment = tuple(given.pay.items()) if isinstance(given, BoardMove) else ()
        """The move's `pay`, until its first cost takes it."""
        self.effect = given.effect if isinstance(given, BoardMove) else None
        self.effect_stated = False
        self.mover: Piece | None = None
        """The card whose unread skill the move's `effect` states."""
        self._first_step = len(table.ledger.steps)
        self.sequel: Callable[[Table, Answers], Iterator[Move]] | None = None
        """For an attack: the rest of its battle, whose skills these picks also serve."""
        self._on_trial = False
        self._sparing = False
        """On trial: whether forced choices leave every pick that names a card on the board."""

    def payment(self) -> Payment:
        pay, self.pay = self.pay, ()
        return pay

    def after(self, table: Table, move: Move) -> Iterator[Move]:
        """A move, and then an answer to each decision that it brings up."""
        table.at = self.at
        while True:
            # The picks of an attack that is blocked, or has skills to follow it, may be for those.
            later = self.picks.hanging or (isinstance(self.given, BoardMove) and self.given.blocker)
            if self.picks.left and self.mover and not later:
                forced.name_revealed(table, self.picks, move, self.mover)
            seen = len(table.position.history)
            energy = {name: player.energy_cards for name, player in table.position.players.items()}
            yield move
            if self.picks.left:
                forced.pass_over(table, self.picks, table.position.history[seen:], energy)
            due = order.decision(table.position)
            if due is None or due.kind not in order.WITHIN_SKILLS:
                return
            move = self._answer(table, due.kind)

    def stated_effect(self, table: Table, player: str) -> Iterator[Move]:
        """The move's `effect`, if no unread skill has claimed it."""
        if self.effect and not self.effect_stated and table.position.stack:
            self.effect_stated = True
            if self.mover and _is_own_skill(table, self.mover, self.effect):
                reason = f"it is the skill of {self.mover}, which the referee has played"
                record.skip(table, "the stated effect", reason, rules.UNREAD)
                return
            yield from self.after(table, State(player, tuple(self.effect), self.mover))

    def finish(self, table: Table, player: str) -> None:
        """Nothing that the move says may go unused."""
        if not table.position.stack:
            return
        self.picks.finish(table, player, table.ledger.steps[self._first_step :])
        if self.pay:
            raise BoardError((*self.at, "pay"), "nothing in this move costs energy: remove `pay`")
        if self.given.order and not self.ordered:
            reason = "no such card's trigger had to share its moment"
            record.skip(table, f"the order {listed(self.given.order)}", reason, rules.TRIGGERS)

    def _answer(self, table: Table, kind: str) -> Move:
        task = table.position.stack[0]
        if kind == "order":
            return self._order(table)
        if isinstance(task, Transfer):
            return self._place(table, task) if kind == "place" else self._arrange(table, task)
        if not isinstance(task, Choice):
            return self._pay(table) if kind == "pay" else self._unread(table)
        if task.kind == "option":
            return self._option(table, task)
        if task.kind == "cards":
            self._sort_picks(table, task)
            return self._left_out(table, Chooser(table)) or self.picks.card(table)
        return self.picks.amount(table, task)

    def _left_out(self, table: Table, chooser: Chooser) -> Move | None:
        """A forced pick, such as a discard, that is not given: the next pick is for a later skill.

        An unknown card could be that pick too, but a card on the board goes before an unknown one.
        """
        picks, you = self.picks, chooser.choice.player
        if not (picks.left and chooser.owed and any(chooser.hidden())):
            return None
        meant = named(table, picks.next, known_cards(table.position, you), you)
        if not meant or not chooser.looks_at().keys().isdisjoint(meant):
            return None
        if self._on_trial:
            return picks.forced(table, chooser) if self._sparing else None
        with suppress(FoulPlay, Missing):
            spared = self._in_full(table, picks.forced(table.copy(), chooser), sparing=True)
            if spared:
                answers = self._copy()
                spent = answers._in_full(table, answers.picks.card(table.copy()))
                if spent is None or spared.cards < spent.cards:
                    return picks.forced(table, chooser)
        return None

    def _sort_picks(self, table: Table, choice: Choice) -> None:
        """In "up to 1 A and up to 1 B" both cards are chosen at once, so either may be named first."""
        picks, effect = self.picks, choice.effect
        following = next(islice(effects_to_come(table.position), 1, None), None)
        is_pair = following and following.choose and (following.do, following.to) == (effect.do, effect.to)
        if self._on_trial or picks.left < 2 or not is_pair or not (effect.do or effect.to):
            return

        def reach(words: list[str]) -> int:
            answers = self._copy()
            answers.picks.words = words
            try:
                trial = answers._trial(table, answers.picks.card(table.copy()))
            except (FoulPlay, Missing):
                return -1
            return trial.taken if trial else -1

        first, second, *rest = picks.words[picks.taken :]
        swapped = [*picks.words[: picks.taken], second, first, *rest]
        if reach(picks.words) < picks.taken + 2 <= reach(swapped):
            picks.words = swapped

    def _pay(self, table: Table) -> Move:
        """A triggered skill is paid for if the move has a pick left for it, or a `pay`."""
        offer = skills.on_offer(table.position)
        assert offer.skill
        takes_pay = offer.skill.energy and self.mover and self.mover.owner == offer.source.owner
        if not (self.picks.left or (takes_pay and self.pay)) or self.picks.take("none"):
            return PASS
        if not self.picks.take("pay"):
            if self.picks.only_unpicked_left(table, offer.source.owner):
                message = f"say whether the skill of {offer.source} is paid for"
                raise self.picks.missing(message, ["pay", "none"])
            if not (takes_pay and self.pay) and self._are_for_others(table, offer):
                return PASS
        self.picks.unpicked += ("energy",) * offer.skill.energy
        return Pay(self._markers() or (self.payment() if takes_pay else ()))

    def _are_for_others(self, table: Table, offer: Resolution) -> bool:
        """Whether the skill on offer would take none of the picks, and other skills take all without it."""
        if self._on_trial or self.picks.sees("marker") or not self._in_full(table, PASS, sparing=True):
            return False
        trial, answers = table.copy(), self._copy(sparing=True)
        with suppress(FoulPlay, Missing):
            for move in answers.after(trial, Pay(())):
                resolving = (each for each in trial.position.stack if isinstance(each, Resolution))
                if not any(each.skill is offer.skill and each.source is offer.source for each in resolving):
                    break
                if answers.picks.taken > self.picks.taken:
                    return False
                order.advance(trial, move)
        return True

    def _markers(self) -> Payment:
        markers = 0
        while self.picks.take("marker"):
            markers += 1
        return (("markers", markers),) if markers else ()

    def paid_as_picked(self, table: Table, move: Play | Activate) -> Move:
        """Where the picks open with a "marker" that no skill takes, it pays for the move itself."""
        if move.pay or not self.picks.sees("marker"):
            return move
        trial = self._trial(table, move)
        return replace(move, pay=self._markers()) if trial and not trial.taken else move

    def _unread(self, table: Table) -> Move:
        """The move's `effect` answers for all of its card's unread skills, once."""
        offer = skills.on_offer(table.position)
        assert offer.skill
        if offer.source is not self.mover or self.effect is None:
            raise unread.question(offer.source, offer.skill).missing()
        effects = () if self.effect_stated else tuple(self.effect)
        self.effect_stated = True
        return State(offer.source.owner, effects)

    def _order(self, table: Table) -> Move:
        """As `order` says; or else so that the picks are taken; or else by a ruling."""
        sources = skills.trigger_sources(table.position)
        for place, word in sorted(enumerate(self.given.order), key=lambda each: each[0] in self.ordered):
            if found := named(table, word, sources, sources[0].owner):
                self.ordered |= {place}
                return Resolve(found[0])
        if table.readings[rules.UNSTATED_ORDER] == "reversed":
            sources.reverse()
        moves: list[Move] = [Resolve(piece) for piece in sources]
        if self._on_trial or not self.picks.left:
            return moves[0]
        return max(moves[:_MOST_TRIALS], key=lambda move: (self._trial(table, move) or Trial(-1, None)).taken)

    def _option(self, table: Table, choice: Choice) -> Move:
        """The option named; or else the one that takes most picks, unless others do that end differently."""
        words = choices.options(choice)
        if word := next((each for each in words if self.picks.take(each)), None):
            return Select(word)
        trials = {word: trial for word in words if (trial := self._trial(table, Select(word)))}
        # A pick means a card on the board before it means an unknown one.
        fits = {word: (trial.taken, -trial.cards) for word, trial in trials.items()}
        best = {word: trials[word].key for word, fit in fits.items() if fit == max(fits.values())}
        if len(set(best.values())) == 1:
            return Select(next(iter(best)))
        if table.position.phase == "end" and not self.picks.left:
            return UNSAID
        source = table.position.stack[1].source  # type: ignore[union-attr]
        raise self.picks.missing(f"say which of the {len(words)} effects of {source} is chosen", words)

    def takes_all_picks(self, table: Table, move: Move) -> bool:
        trial = self._trial(table, move)
        return trial is not None and trial.taken == len(self.picks.words)

    def _in_full(self, table: Table, move: Move, sparing: bool = False) -> Trial | None:
        """The trial of a move to the end of its battle, if that takes all the picks."""
        trial = self._copy(sparing)._trial(table, move, to_the_end=True)
        return trial if trial and trial.taken == len(self.picks.words) else None

    def _copy(self, sparing: bool = False) -> "Answers":
        answers = copy(self)
        answers.picks, answers._on_trial, answers._sparing = copy(self.picks), True, sparing or self._sparing
        return answers

    def _trial(self, table: Table, move: Move, to_the_end: bool = False) -> Trial | None:
        """Make a move and those that follow from it, on copies. None if that is a foul."""
        trial, answers = table.copy(), self._copy()
        sequel = self.sequel(trial, answers) if to_the_end and self.sequel else ()
        try:
            for each in chain(answers.after(trial, move), sequel):
                order.advance(trial, each)
        except FoulPlay:
            return None
        except Missing as missing:
            return Trial(answers.picks.taken, missing.key, trial.position.index.size)
        return Trial(answers.picks.taken, trial.position.key(), trial.position.index.size)

    def _place(self, table: Table, transfer: Transfer) -> Move:
        """A place may be named before or after the cards that go there."""
        in_deck = set(transfer.places) <= set(transfers.DECK_ENDS)
        ordered = self.picks.left and not self.picks.is_for_later(table)
        if place := self.picks.take_place(transfer.places, len(transfer.cards) if ordered else 0):
            if not (in_deck and transfers.to_arrange(transfer)):
                self.picks.unpicked += tuple(each for each in transfer.cards if each.known)
            return Select(place)
        if in_deck:
            self.picks.unpicked += transfer.cards
            return UNSAID
        table.ledger.unchecked(rules.CHOICE, *self.picks.at)
        return Select(transfer.places[0])

    def _arrange(self, table: Table, transfer: Transfer) -> Move:
        picks, loose = self.picks, transfers.to_arrange(transfer)
        if not picks.left or picks.take("none"):
            return UNSAID
        owner, word = loose[0].owner, picks.next
        found = named(table, word, loose, owner)
        if not found and (unseen := next((each for each in loose if isinstance(each, Unseen)), None)):
            if word == unseen.key:
                found = [unseen]
            elif not picks.is_for_later(table) and (new := new_card(table, owner, word, picks.here, bool)):
                could = areas.could_hold(table.position.players[owner], unseen.area, new)
                found = [new] if could else []
        if not found:
            return UNSAID
        picks.advance()
        return Pick(found[0])


def _is_own_skill(table: Table, piece: Piece, stated: list[Effect]) -> bool:
    """A board may state a skill that could not be read when it was written. It must not count twice."""

    def gist(effect: Effect) -> object:
        return effect.changes, effect.do, effect.to, effect.draw, effect.take, effect.damage, effect.markers

    played = [skill for skill in piece.face.skills if id(skill) in table.ledger.exercised]
    own = [gist(effect) for skill in played for effect in skill.effects]
    return is_later_set(table.cards, piece.key) and all(gist(effect) in own for effect in stated)
