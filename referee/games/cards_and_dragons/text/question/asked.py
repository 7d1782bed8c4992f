"""What `calc` was asked: whether a fight or a duel, and which chance."""

from referee.core.text.english import names_in, words
from referee.core.text.errors import Refused
from referee.core.text.question.players import Said, said
from referee.core.text.question.small_words import AIMS, CHANCES, PRONOUNS
from referee.core.text.question.stretches import Stretch
from referee.core.text.reader import Reader
from referee.core.text.words import Data, Question
from referee.games.cards_and_dragons.text import vocabulary
from referee.games.cards_and_dragons.text.question.board import board_of
from referee.games.cards_and_dragons.text.question.phrasings import game_words
from referee.games.cards_and_dragons.text.question.reading import THIRD, QuestionReader
from referee.games.cards_and_dragons.text.vocabulary import Cards

_RIVALS = AIMS | words("v versus he hes his she shes her they their opponent opponents opp")
_KILLS = words("kill killing slay")
_LOSSES = words("fail failing failure miss missing lose losing loss whiff")
_OUTLASTS = words("lives survive survives wins")


def board(question: Question, cards: Cards) -> Data:
    question = question.mapped(vocabulary.respelled)
    line = [token for text in question.texts for token in Reader(text).tokens]
    typed = {token.text for token in line}
    is_duel = any(word.startswith(("duel", "bout", "challeng")) for word in typed)
    dice = [place for place, token in enumerate(line) if token.kind == "dice"]
    has_rival = bool(dice) and any(token.text in _RIVALS for token in line[dice[0] : dice[-1]])
    has_rival |= any(token.kind == "dice" for text in question.target for token in Reader(text).tokens)
    has_bouts = (is_duel or has_rival) and typed.isdisjoint(("monster", "boss"))
    known = (vocabulary.card_names(cards, drawn=False), vocabulary.card_names(cards, drawn=True))
    found = said(
        question,
        game_words(has_bouts),
        lambda reader: max((m.length for m in reader.matches(*known)), default=0),
    )
    reading = QuestionReader(cards, is_boss="boss" in typed, is_duel=is_duel)
    for stretch in found.stretches:
        if _is_the_challenger(stretch, found):
            stretch.link = ""
        reading.read(stretch)
    asked = reading.finish()
    asked.passed_over += found.passed_over
    asked.passed_over += [reading.name] if reading.name not in ("", *names_in(asked.drawn)) else []
    asked.says_duel |= found.asks("duel", "bout")
    is_aimed = found.asks("kill", "kills", "beat", "slay", "dead") or bool(question.target or reading.name)
    if is_aimed and not (asked.drawn or len(asked.party) > 1 or asked.stand_in):
        raise Refused('give the number on the monster, as in "d8+1 against monster 6"')
    rivals = {who for who, fighter in reading.people.items() if fighter is not asked.party[0]}
    asked.asks_failure = _asks_failure(found, set() if asked.has_boss() else rivals or set(THIRD))
    asked.flags |= (
        {"health"} if typed & {"health", "hp"} and not typed & {"per", "printed", "card"} else set()
    )
    return board_of(asked)


def _is_the_challenger(stretch: Stretch, found: Said) -> bool:
    """Whether the words after `duel` are the first weapon of two: `duel d8 against d6`."""
    earlier = found.stretches[: found.stretches.index(stretch)]
    is_aimed = any(each.subject is stretch and each.link for each in found.stretches)
    is_armed = any(word.kind == "dice" for each in earlier for word in each.words)
    return bool(stretch.link) and is_aimed and not is_armed and {*stretch.who} <= {"i"}


def _asks_failure(found: Said, rivals: set[str]) -> bool:
    """Whether the chance that is asked for is of the attacker's loss: `that it lives`, `that he wins`."""
    for clause in found.asked:
        texts = [PRONOUNS.get(word.text, word.text) for word in clause]
        if CHANCES.isdisjoint(texts):
            continue
        names = {*texts} | {text.removesuffix("s") for text in texts}
        subject = next((text for text in texts if text == "i" or text in rivals), None)
        is_of_a_rival = subject != "i" and bool(names & rivals) and not _KILLS & names
        is_lost = bool(_LOSSES & names) or texts[-1] == "against"
        is_lost |= "i" in names and "it" not in names and bool(names & {"die", "dying"})
        is_lost |= bool(names & {"it", "monster", "boss"}) and "i" not in names and bool(_OUTLASTS & names)
        return is_lost ^ ("no" in names) ^ (is_of_a_rival and bool(found.has("duel") or found.asks("duel")))
    return False
