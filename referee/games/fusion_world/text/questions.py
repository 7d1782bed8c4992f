"""`calc`'s question, read: each side's cards and counts, and the moves of their battle."""

from referee.core.text.errors import Ambiguous
from referee.core.text.reader import Reader, synonyms
from referee.core.text.words import Question
from referee.games.fusion_world.naming import Cards
from referee.games.fusion_world.text.actions import Action, ActionReader, Reference
from referee.games.fusion_world.text.figures import Figures
from referee.games.fusion_world.text.known import is_plain_leader
from referee.games.fusion_world.text.mentions import Mention, unknown_word
from referee.games.fusion_world.text.sides import TypedSide, is_leader
from referee.games.fusion_world.text.vocabulary import ARTICLES, FILLERS

ATTACKER, TARGET = "Attacker", "Target"
EXAMPLE = 'For example: "FS01-08 vs FS04-01, combo FS04-09", or "20k double strike vs 15k leader +10k combo"'

_PLAYERS = synonyms({ATTACKER: "attacker", TARGET: "defender, target"})
_PRONOUNS = synonyms(
    {"I": "i, im, ive, my", "they": "they, theyre, their, opponent, my opponent, opp, he, hes, she, shes"}
)
_IN_ATTACK = ("critical", "double-strike")
_OTHER = {ATTACKER: TARGET, TARGET: ATTACKER}
_AGAINST = ("vs", "versus", "against", "v", "into", "->", ">")
_ATTACKS = (
    "attacks", "attack", "attacking", "swings", "swing", "swinging", "hits", "beat", "beats", "get through",
    "kill", "kills",
    "ko",
)  # fmt: skip
_ASKING = (
    "does", "do", "can", "will", "would", "what if", "what happens if", "what happens when", "if", "when",
    "who wins", "is", "has", "have", "who", "that", "which", "is it a hit", "does it hit",
    "how much damage", "while", "am", "are", "drop a", "drops a",
)  # fmt: skip


class Asked:
    def __init__(self, cards: Cards) -> None:
        self.cards = cards
        self.sides = {ATTACKER: TypedSide(), TARGET: TypedSide()}
        self.fighters: dict[str, Mention] = {}
        self.actions: list[Action] = []
        self.link = ""
        """The word between the two sides of a sentence, until a player is named after it."""
        self.is_defending = False
        self.speaker = ""
        """The player whom "I" and "my" mean."""
        self.is_one_side = False
        """Whether the text being read is about one side alone, so that "I" is its player."""

    def read(self, text: str, option: str, player: str, is_play: bool, is_one_side: bool = False) -> None:
        """In a play, a card with no verb is a combo or an Extra. In a side, it could also be in play."""
        reader = Reader(text, option)
        words = ActionReader(reader, self.cards, _PLAYERS, player)
        self.link, self.speaker = "", ATTACKER if is_play and player == ATTACKER else ""
        self.is_one_side = is_one_side
        while reader.more(*FILLERS, *_ASKING):
            side, before, start = self.sides[words.player], len(words.actions), reader.at
            if side.read_count(reader) or side.read_area(reader) or self._pronoun(words):
                continue
            if reader.skip("attack with", "attacks with", "attacking with", "swing with", "swings with"):
                self._attacker_named(words)
            elif (
                words.player == ATTACKER and TARGET not in self.fighters and reader.sees(*_AGAINST, *_ATTACKS)
            ):
                self._turn_to_target(words)
                is_play = False
            elif reader.matches(_PLAYERS):
                self.link = ""
                words.read_one()
            elif not (words.read_one() or self._card(words, is_play) or reader.skip(*ARTICLES)):
                raise unknown_word(reader, self.cards, EXAMPLE)
            for action in words.actions[before:]:
                side.area = ""
                if action.verb == "boost" and action.amount < 0 and not (is_play or reader.sees("on")):
                    action.picks.append(Reference(word="itself"))
                self._check_owner(reader, action, start)
        self.actions += words.actions

    def _turn_to_target(self, words: ActionReader) -> None:
        """Takes the word between the sides. In "I swing 30k at ..." the attacker is still to come."""
        reader = words.reader
        self.link = reader.skip(*_ATTACKS) or "vs"
        start = reader.at
        if ATTACKER not in self.fighters and (card := words.mention()) and reader.sees(*_AGAINST, "at"):
            self.fighters[ATTACKER] = card
        else:
            reader.at = start
        reader.skip(*_AGAINST, "at", "on")
        words.next_player(TARGET)

    def _pronoun(self, words: ActionReader) -> bool:
        """Which player is "I" shows where the first pronoun stands: in "35k vs my leader", the defender."""
        reader, start = words.reader, words.reader.at
        pronoun = reader.take(_PRONOUNS)
        if pronoun is None:
            return False
        is_new_side = start == 0 or words.player not in self.fighters
        if not self.speaker:
            if self.is_one_side and pronoun == "I":
                self.speaker = words.player
            elif is_new_side or TARGET not in self.fighters:
                self.speaker = words.player if (pronoun == "I") == is_new_side else _OTHER[words.player]
            elif defender := _who_defends(reader, start):
                self.speaker = TARGET if defender == "I" else ATTACKER
            else:
                raise reader.ambiguous(start, ["attacker", "defender"])
        if not is_new_side:
            self.link = ""
        words.next_player(self.speaker if pronoun == "I" else _OTHER[self.speaker])
        return True

    def _check_owner(self, reader: Reader, action: Action, start: int) -> None:
        """What follows the target is the defender's, but in "A attacks B with C" it could be either's."""
        if not self.link or action.verb in ("block", "nothing") or action.player != TARGET:
            return
        first, before = reader.tokens[start], reader.tokens[start - 1]
        is_first = self.link != "vs" and not (self.is_defending or first.signed)
        is_loose = is_first and before.text not in (",", ";", "+", "who", "that", "which")
        colors = [
            _colors(card) for card in (action.card, self.fighters.get(ATTACKER), self.fighters.get(TARGET))
        ]
        has_attackers_color = all(colors) and colors[0] <= colors[1] and colors[0].isdisjoint(colors[2])
        if is_loose or has_attackers_color:
            typed = reader.typed(start, start + 1)
            raise Ambiguous(typed, [f"attacker {typed}", f"defender {typed}"], reader.option, first.start)
        self.is_defending = True

    def _attacker_named(self, words: ActionReader) -> None:
        card = words.mention()
        if card is None:
            raise unknown_word(words.reader, self.cards, EXAMPLE)
        words.next_player(ATTACKER)
        if earlier := self.fighters.get(ATTACKER):
            if not is_leader(earlier):
                raise card.refusal(f'"{earlier.typed}" and "{card.typed}" cannot both attack')
            self.sides[ATTACKER].set_leader(earlier)
        self.fighters[ATTACKER] = card

    def _card(self, words: ActionReader, is_play: bool) -> bool:
        reader, start = words.reader, words.reader.at
        side, joiner = self.sides[words.player], reader.peek(-1)
        card = words.mention()
        if card is None:
            return False
        if is_plain_leader(card) and reader.skip("is") and (named := words.mention()):
            named.add(card)
            card = named
        fighter, keywords = self.fighters.get(words.player), card.figures.keywords
        only_adds = card.fits is None and not card.figures.spans and "super-combo" not in keywords
        is_added = joiner is not None and joiner.text == "plus"
        if side.place(reader, card) or (fighter and self._is_attackers(card, reader, start)):
            pass
        elif fighter is None and not (is_play and words.player == TARGET):
            self.fighters[words.player] = card
        elif (
            fighter
            and only_adds
            and card.figures.kinds == ["leader"]
            and _is_battle_card(fighter)
            and not (is_play or side.leader)
        ):
            side.set_leader(card)
        elif (
            fighter
            and only_adds
            and "blocker" not in keywords
            and not reader.sees("skill", "ability", "effect")
        ):
            (side.leader if side.leader and card.is_leader else fighter).add(card)
        elif (is_play or is_added) and card.fits is None and card.figures.as_card().keys() == {"power"}:
            words.add("combo", amount=card.figures.spans["power"][0]).count = card.count
        elif fighter and card.fits is None and _adds_power(fighter, card):
            fighter.add(card)
        elif is_leader(card) and not is_play and not only_adds:
            side.set_leader(card)
        elif "blocker" in keywords and words.player == TARGET:
            reader.skip("blocks")
            words.add("block", card)
        else:
            is_joined = joiner is not None and joiner.text in ("with", "+", "plus")
            reader.at, before = start, len(words.actions)
            words.read_card()
            is_bare = len(words.actions) > before and not words.actions[-1].verb
            is_extra = any(entry.card.kind == "extra" for entry in card.fits or ())
            if is_bare and card.fits and not (is_play or is_joined or before or is_extra):
                places = [f"{card.typed} combo", f"{card.typed} in play"]
                raise Ambiguous(card.typed, places, card.option, card.start)
        return True

    def _is_attackers(self, card: Mention, reader: Reader, start: int) -> bool:
        """Takes what follows the target but is the attacker's: "attack leader with Goku", "with Critical"."""
        attacker, figures = self.fighters.get(ATTACKER), card.figures
        is_with = self.link not in ("", "vs") and reader.tokens[start - 1].text == "with"
        if attacker is None and is_with:
            self.fighters[ATTACKER] = card
            return True
        if attacker is None or card.fits is not None or not self.link:
            return False
        if figures and figures == Figures(keywords=[each for each in figures.keywords if each in _IN_ATTACK]):
            attacker.add(card)
            return True
        if is_with and figures.as_card().keys() == {"power"}:
            raise card.refusal(f'put "{card.typed}" beside the card whose power it is')
        return False


def _who_defends(reader: Reader, start: int) -> str | None:
    """The pronoun, from `start` on, of the one player who blocks or uses a Super Combo."""
    here, found = reader.at, set()
    for place in range(start, len(reader.tokens)):
        reader.at = place
        if (pronoun := reader.take(_PRONOUNS)) and reader.sees(
            "block", "blocks", "super combo", "super combos"
        ):
            found.add(pronoun)
    reader.at = here
    return found.pop() if len(found) == 1 else None


def _colors(card: Mention | None) -> set[str | None]:
    return (
        {entry.card.color for entry in card.whole or card.fits or () if card.describes(entry)}
        if card
        else set()
    )


def _is_battle_card(card: Mention) -> bool:
    return bool(card.fits) and all(entry.card.kind == "battle" for entry in card.fits or ())


def _adds_power(fighter: Mention, card: Mention) -> bool:
    """ "Goku, cost 5" and "leader with 20k power" are one card each."""
    is_new = card.figures.spans and not card.figures.spans.keys() & fighter.figures.spans.keys()
    return bool(is_new) and not card.figures.kinds and "blocker" not in card.figures.keywords


def read_question(question: Question, cards: Cards) -> Asked:
    asked = Asked(cards)
    for text in question.attacker:
        asked.read(text, "--attacker", ATTACKER, is_play=False, is_one_side=bool(question.target))
    for text in question.target:
        asked.read(text, "--target", TARGET, is_play=False, is_one_side=True)
    if question.plays:
        asked.read(" ".join(question.plays), "", ATTACKER, is_play=bool(question.attacker))
    for text in question.reply:
        asked.read(text, "--reply", TARGET, is_play=True)
    return asked
