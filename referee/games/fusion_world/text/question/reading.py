"""`calc`'s question, read: each side's cards and counts, and the moves of their battle."""

import re
from dataclasses import replace

from referee.core.text.errors import Ambiguous, Refused
from referee.core.text.question.marking import Word
from referee.core.text.question.players import cut, sides
from referee.core.text.question.small_words import FILLERS
from referee.core.text.question.stretches import Stretch
from referee.core.text.reader import Reader, Vocabulary
from referee.core.text.words import ATTACKER, TARGET, Question
from referee.games.fusion_world.schema.naming import Cards
from referee.games.fusion_world.text.actions import Action, ActionReader, Reference
from referee.games.fusion_world.text.figures import LEAST_POWER
from referee.games.fusion_world.text.mentions import Mention, card_at, unknown_word
from referee.games.fusion_world.text.question.phrasings import GAME_WORDS, ONE_BATTLE
from referee.games.fusion_world.text.question.shortening import EXAMPLE, IN_ATTACK, OWNERS, Shortener
from referee.games.fusion_world.text.restated import check_worth, told_once
from referee.games.fusion_world.text.sides import TypedSide, is_leader

_VERBS = ("", "awaken", "block", "boost", "choose", "combo", "use", "play")
_FILLERS = (*FILLERS, *OWNERS, "(", ")")


class Asked:
    def __init__(self, question: Question, cards: Cards) -> None:
        self.cards = cards
        self.sides = {ATTACKER: TypedSide(), TARGET: TypedSide()}
        self.fighters: dict[str, Mention] = {}
        self.actions: list[Action] = []
        self.turn: int | None = None
        self._has_attacked = False
        if len(question.plays) > 1 and question.plays[0] in ("combo", "use"):  # Typed with no quotes.
            question = question._replace(plays=[" ".join(question.plays)])
        said = sides(question.mapped(_spaced), GAME_WORDS, lambda reader: card_at(reader, cards))
        kinds, is_linked = {word.kind for word in said.words(TARGET)}, any(e.link for e in said.stretches)
        if not said.has_target or ("verb" in kinds and "noun" not in kinds and not is_linked):
            cut(said, _is_the_target)
        self.passed_over, self.notes = said.passed_over, said.notes
        self.asks_ko = said.asks("ko")
        """Then a target that is given only by its power is no Leader."""
        self._short = Shortener(said, cards)
        self.names = self._short.names
        for stretch in said.stretches:
            self._read(stretch, stretch.is_play and not stretch.link)
            self._has_attacked |= stretch.link == "attacks" and len(self.fighters) == 2
        if guessed := next((each for each in said.stretches if each.is_guessed), None):
            self._check_speaker(guessed)
        if self._short.declines:
            self.actions = [each for each in self.actions if each.verb != "block"]
        elif self._short.blocks and not self._has_blocker():
            raise Refused('say what blocks, as in "block with FS04-05" or "20k blocker"')
        if ATTACKER in self.fighters:
            keywords = self.fighters[ATTACKER].figures.keywords
            gained = [each for each in dict.fromkeys(self._short.gained) if each not in keywords]
            keywords += gained
            self.notes += [f"{each.replace('-', ' ').title()} is taken as the attacker's" for each in gained]

    def _check_speaker(self, stretch: Stretch) -> None:
        """In `A into B, I combo C`, the speaker attacks if only A has C's color, or if A is too weak."""
        attacker, target = map(self.fighters.get, (ATTACKER, TARGET))
        own = [each for each in self.actions if each.player == ATTACKER]
        powers = [card.figures.spans.get("power", (0,))[0] for card in (attacker, target) if card]
        colors = [_colors(each.card) for each in own if each.card]
        if colors and _colors(target):
            is_sure = all(each and each <= _colors(attacker) - _colors(target) for each in colors)
        else:
            is_sure = len(powers) == 2 and 0 < powers[0] < powers[1] and len(own) == 1 == len(self.actions)
            is_sure = is_sure and own[0].amount > 0
        if not is_sure:
            raise Ambiguous("I", ["attacker", "defender"], stretch.option)
        self.notes.append(f'"I" is taken to be the {ATTACKER}')

    def _has_blocker(self) -> bool:
        target = self.fighters.get(TARGET)
        is_one = target is not None and "blocker" in target.figures.keywords
        return is_one or any(each.verb == "block" for each in self.actions)

    def _read(self, stretch: Stretch, is_play: bool) -> None:
        """In a play, a card with no verb is a combo or an Extra. In a side, it could also be in play."""
        reader, player = Reader(self._short.shortened(stretch), stretch.option), stretch.player
        words, side = ActionReader(reader, self.cards, Vocabulary(), player), self.sides[player]
        fights, first = bool(stretch.link), len(self.actions)
        while reader.more("then", "(", ")", ":", "with", "has", "is"):
            before, start = len(self.actions), reader.at
            words.actions = self.actions
            if side.read_count(reader) or side.read_area(reader) or self._setting(reader, player):
                continue
            if reader.skip("attacks"):
                fights = player == ATTACKER and (player not in self.fighters or reader.sees("with"))
            elif words.read_one() or self._card(words, is_play, fights, _is_loose(reader, start, stretch)):
                fights = False
            elif not reader.skip(*_FILLERS):
                raise unknown_word(reader, self.cards, EXAMPLE)
            for action in self.actions[before:]:
                if action.verb not in _VERBS:
                    raise reader.refusal(f'"{action.typed}" is no part of one battle. {EXAMPLE}')
                side.area = ""
                if action.verb == "boost" and action.amount < 0 and not (is_play or reader.sees("on", "to")):
                    action.picks = action.picks or [Reference(word="itself")]
                self._settle_owner(reader, action, start, stretch)
        self.actions[first:] = told_once(self.actions[first:], reader, TARGET)

    def _setting(self, reader: Reader, player: str) -> bool:
        """The turn's number, or the power that a card ends up with."""
        start = reader.at
        word = reader.skip("turn", "total", "combo total", "worth")
        if word in ("total", "worth") and player not in self.fighters:
            return True
        if word is None or (number := reader.number()) is None:
            reader.at = start
            return False
        if word == "turn":
            self.turn = number
            return True
        if word == "worth" and self.actions and (card := self.actions[-1].card):
            check_worth(card, number, defends=self.actions[-1].player == TARGET)
            return True
        if (
            word == "total"
            and self.fighters[player].fits
            and not any(a.player == player for a in self.actions)
        ):
            self.fighters[player].figures.spans["power"] = number, number
            self.fighters[player].given.discard("number")
            return True
        fighter, own = self.fighters.get(player), [each for each in self.actions if each.player == player]
        if fighter is None or "power" not in fighter.figures.spans or any(each.card for each in own):
            raise reader.refusal(
                f'give what is added to the card, and not the total of {number}: "combo 10k"'
            )
        more = number - fighter.figures.spans["power"][0] - sum(each.amount * each.count for each in own)
        if more < 0 or (more and own and word == "total"):
            raise reader.refusal(f"the {player.lower()}'s figures add up to {number - more}, not {number}")
        self.actions += [Action("boost" if word == "total" else "combo", player, amount=more)] if more else []
        return True

    def _settle_owner(self, reader: Reader, action: Action, start: int, stretch: Stretch) -> None:
        """What follows the target is the defender's, unless its color says otherwise."""
        if not stretch.link or action.verb == "block" or action.player != TARGET:
            return
        own, *fighters = map(_colors, (action.card, self.fighters.get(ATTACKER), self.fighters.get(TARGET)))
        if own and all(fighters) and own <= fighters[0] and own.isdisjoint(fighters[1]):
            action.player = ATTACKER
        elif _is_loose(reader, start, stretch) and not (
            own and all(fighters) and own.isdisjoint(fighters[0])
        ):
            typed = reader.typed(start)
            raise Ambiguous(typed, [f"attacker {typed}", f"defender {typed}"], reader.option)

    def _card(self, words: ActionReader, is_play: bool, fights: bool, is_loose: bool) -> bool:
        reader, start, player = words.reader, words.reader.at, words.player
        side, joiner, card = self.sides[player], reader.peek(-1), words.mention()
        if card is None:
            return False
        fighter, figures = self.fighters.get(player), card.figures
        is_joined = joiner is not None and joiner.text in ("with", "+", "plus", "and")
        last = self.actions[-1] if self.actions else None
        acts_too = is_joined and last is not None and (last.verb, last.player) == ("combo", player)
        is_amount = card.fits is None and figures.as_card().keys() == {"power"}
        blocks = player == TARGET and ("blocker" in figures.keywords or reader.sees("block"))
        acts = "super-combo" in figures.keywords or (reader.sees("combo") and fighter is not None)
        attacker = self.fighters.get(ATTACKER)
        is_wanted = attacker is None or "power" not in attacker.figures.spans
        if is_amount and is_loose and is_wanted and fighter and "power" not in fighter.figures.spans:
            raise card.refusal(f'put "{card.typed}" beside the card whose power it is')
        is_second = joiner is not None and joiner.text == "and" and reader.sees("attacks")
        is_extra = bool(card.fits) and all(entry.card.kind == "extra" for entry in card.fits or ())
        if is_extra and "power" in figures.spans:  # `kamehameha 15000`
            self.names.append(card.typed)
            words.add("boost", amount=figures.spans["power"][0])
        elif side.place(reader, card):
            pass
        elif (
            player == TARGET
            and reader.sees("block")
            and not any(t.kind != "mark" for t in reader.tokens[reader.at + 1 : reader.at + 2])
        ):
            reader.skip("block")
            words.add("block", card)
        elif fighter is None and not (
            acts or (acts_too and not is_leader(card)) or is_extra or (is_play and player == TARGET)
        ):
            self.fighters[player] = card
        elif fighter and blocks:
            reader.skip("block")
            words.add("block", card)
        elif (
            fighter
            and not acts
            and fighter.may_be(card)
            and not (is_amount and "power" in fighter.figures.spans)
        ):
            (side.leader if side.leader and card.is_leader else fighter).add(card)
        elif fighter and is_amount and (fights or is_second) and not fighter.is_leader and not fighter.fits:
            raise card.refusal(f'"{card.typed}": a battle has one card on each side')
        elif fighter and fights and not is_extra:
            if self._has_attacked:
                raise card.refusal(f'"{card.typed}" is in a second attack. {ONE_BATTLE}')
            self._set_aside(fighter, side)
            self.fighters[player] = card
        elif is_amount and (is_play or is_joined):
            words.add("combo", amount=figures.spans["power"][0]).count = card.count
        elif fighter and is_amount and figures.spans == {"power": fighter.figures.spans.get("power")}:
            pass
        elif (is_leader(card) and not (is_play and card.fits)) or (card.rested is not None and not is_play):
            self._set_aside(card, side)
        else:
            reader.at, before = start, len(words.actions)
            words.read_card()
            is_bare = len(words.actions) > before and not words.actions[-1].verb
            if is_bare and not (
                is_play or is_joined or is_extra or any(a.player == player for a in self.actions[:-1])
            ):
                places = [f"{card.typed} combo", f"{card.typed} in play"]
                raise Ambiguous(card.typed, places, card.option)
        return True

    def _set_aside(self, card: Mention, side: TypedSide) -> None:
        """A card that is in play, but not in the battle."""
        if "blocker" in card.figures.keywords and side is self.sides[TARGET]:
            self.actions.append(Action("block", TARGET, card=card))
        elif not is_leader(card):
            side.cards.append(("battle", card))
        elif side.leader and side.leader.may_be(card):
            side.leader.add(card)
        else:
            side.set_leader(card)

    def by_figures(self, card: Mention) -> Mention:
        """A name with a power is only those figures, unless it means one card."""
        fits = [entry for entry in card.fits or () if card.describes(entry)]
        if card.fits is None or "number" in card.given or "power" not in card.figures.spans or len(fits) == 1:
            return card
        self.names.append(card.typed)
        named = card.whole if len(card.fits) > 1 else card.fits
        printed = [set(entry.card.keywords) & {*IN_ATTACK, "blocker"} for entry in fits or named or card.fits]
        keywords = dict.fromkeys([*card.figures.keywords, *sorted(set.intersection(*map(set, printed)))])
        return replace(card, fits=None, figures=replace(card.figures, keywords=list(keywords)))


def _is_loose(reader: Reader, start: int, stretch: Stretch) -> bool:
    """Whether the words from `start` are the C of "A attacks B with C", which could be either's."""
    before = [token.text for token in reader.tokens[:start] if token.text != "a"]
    return stretch.link == "attacks" and before[-1:] == ["with"] and not {",", "has", "life"} & {*before}


def _is_the_target(before: list[Word], clause: list[Word]) -> str:
    """In `25k attack, 15k leader`."""
    is_card = any(word.kind == "noun" for word in clause) and any(
        word.value >= LEAST_POWER for word in clause
    )
    return (
        TARGET if is_card and any(word.kind == "card" or word.value >= LEAST_POWER for word in before) else ""
    )


def _spaced(text: str) -> str:
    """`20 k` and `20.000` are one number, and `3x 5k` is two."""
    if "000" in text:
        text = re.sub(r"(?<=\d)[. ]000\b", "000", text)
    if " k" in text or "x" in text or "*" in text:
        text = re.sub(
            r"(?i)(\d) ?[x*] ?(?=\d+k|\d{4}|\d+,\d{3})", r"\1 ", re.sub(r"(?i)(\d) k\b", r"\1k", text)
        )
    return text


def _colors(card: Mention | None) -> set[str | None]:
    fits = (card.whole or card.fits or ()) if card else ()
    return {entry.card.color for entry in fits if card and card.describes(entry)}
