"""What a question says besides its facts: greetings, who thinks what, and the asking itself."""

from itertools import pairwise

from referee.core.text.english import EFFECTS, SUMS, phrases, words
from referee.core.text.errors import Refused
from referee.core.text.question.doubts import ONLY_ASKED
from referee.games.karacterz.schema.keywords import STATS
from referee.games.karacterz.text.mentions import Item, Mention, Word, role_at
from referee.games.karacterz.text.question.idle_words import PEOPLE, split_clauses
from referee.games.karacterz.text.roles import (
    AIMS,
    BREAKS,
    OBJECTS,
    OWNERS,
    PAST,
    PLACES,
    SUBJECTS,
    VERBS,
)

_SLOTS = ("has", "is", "with", "in", "using", "uses", "plays", "activates", "discards", "gets", "after", "+")
"""What a card or a state may follow."""
_FACTS = PLACES + phrases(
    "in hand, spent, instead, attacks, hit by, blocks, blocked by, activates, discards, swaps, then, now",
    "next turn, both, same, enhances, betrays, second action, third action, after",
)
"""What a clause can tell without a mention."""
_WE = ("we", "our", "us")
_NEVER_TALK = (
    SUMS | EFFECTS | words("team teams teamed teaming teammate teamwork betrayal ally third 3rd until gone")
)


class TableTalk:
    """Takes it out of a line."""

    def __init__(self) -> None:
        self.passed_over: list[str] = []
        """The unknown words and the numbers that went with it, which the answer names."""

    def without(self, items: list[Item]) -> list[Item]:
        clauses = list(split_clauses(items))
        mentions = [item for item in items if isinstance(item, Mention)]
        kept: list[Item] = []
        was_opinion = False
        for clause, following in pairwise([*clauses, []]):
            opening = clause[:1] if clause[0].role in BREAKS else []
            is_question = clause[0].role == "asks"
            is_said = any(
                role_at(clause, at - 1) != "not" for at, item in enumerate(clause) if item.role == "says"
            )
            is_said = (
                is_said
                or clause[0].typed.lower() in ("=", "so")
                or (_is_guess(clause) and following[:1] and following[0].typed == "?")
                or (was_opinion and not any(map(_is_fact, clause)))
            )
            was_opinion = (is_said or is_question or "stops" in {item.role for item in clause}) and role_at(
                following, 0
            ) not in (".", ";", "if")
            _check_first_strike(clause, mentions)
            _check_not_only_asked(clause, mentions)
            facts = _unsaid(clause[len(opening) :], is_question or is_said, mentions)
            self.passed_over += [each.typed for each in clause if _is_result(each) and each not in facts]
            is_preamble = not any(isinstance(item, Mention) for item in kept)
            if is_preamble or is_question or is_said or any(map(_is_fact, facts)):
                facts = self._without_unknown(clause[0], facts, is_preamble and role_at(following, 0) == ":")
            if any(isinstance(item, Mention) for item in facts):
                kept += opening + _asked(facts, is_question, is_said)
            elif not _is_talk(facts, is_question or is_said):
                kept += opening + facts
            elif is_question:
                kept += [Word("asks"), *_who_is_hit(facts)]
            else:
                facts = [item for item in facts if item.role != "not"]
                is_needed = any(item.role in _FACTS for item in facts) and not any(
                    item.role in PAST for item in facts
                )
                is_needed = is_needed or any(item.role == "in_force" for item in facts)
                is_needed = is_needed or _leads_on(facts, following)
                kept += opening + facts if is_needed else opening
        return kept

    def _without_unknown(self, opening: Item, facts: list[Item], is_heading: bool) -> list[Item]:
        """An unknown word stays, to be refused, unless its place shows that it is no card, state or rule."""
        kept: list[Item] = []
        has_mention = any(isinstance(item, Mention) for item in facts)
        for at, word in enumerate(facts):
            role = None
            if word.role == "number" and is_heading and not has_mention:
                role = ""
            elif isinstance(word, Word) and word.role == "unknown" and word.text not in _NEVER_TALK:
                role = "" if is_heading and not has_mention else _role_by_place(word, opening, facts, at)
                self.passed_over += [] if role is None else [word.typed]
            if role is None:
                kept.append(word)
            elif role:
                kept.append(Word(role, word.typed, about="someone"))
        return kept


def _role_by_place(word: Word, opening: Item, facts: list[Item], at: int) -> str | None:
    """The role of an unknown word, if it stands where no card, state or rule could."""
    start, end = at, at + 1
    while role_at(facts, start - 1) in ("unknown", "the", *OWNERS):
        start -= 1
    while role_at(facts, end) == "unknown":
        end += 1
    previous, following = role_at(facts, start - 1), role_at(facts, end)
    if following == "gives" and isinstance(given := _given(facts[end + 1 :]), Mention):
        return "" if given.kind == "total" else None  # `my axe gives 9 Physical`
    if word.typed[0].isupper() and not word.is_amid_talk:
        return None
    has_article = any(item.role in ("the", *OWNERS) for item in facts[start:at])
    is_apart = previous in AIMS or (start == 0 and opening.role not in (",", "and", "then"))
    if has_article and is_apart and end == at + 1 and following in ("in", "with", "who"):
        return "person"  # `against a hobgoblin in padded`
    if any(isinstance(item, Mention) for item in facts):
        is_manner = (previous, following) == ("is", "in") and end == at + 1 and word.text.endswith("ing")
        return "" if is_manner else None  # `he is turtling in full plate`
    is_about_nobody = not any(
        item.role in (*PEOPLE, "it", "mention", "bare") and item.typed.lower() not in _WE for item in facts
    )
    if (
        is_about_nobody
        and opening.role in (".", "mention", "because", "but", "so", "the", "my", "I")
        and word.is_amid_talk
    ):
        return "" if following not in PLACES and start > 0 else None
    is_slot = previous in (*_SLOTS, *AIMS, "it") or following in ("mention", "bare", "is", "has", *PLACES)
    if opening.role == "asks":
        is_subject = start == 0 and not opening.typed.lower().startswith("how")
        is_degree = at == 0 and opening.typed.lower() == "how"
        return "" if is_degree or not (is_slot or is_subject) else None
    is_deed = previous in (*SUBJECTS, "person", "mention") or following in ("it", "the", *OWNERS, *OBJECTS)
    return "" if word.is_amid_talk and not (is_slot or is_deed) else None


def _is_guess(clause: list[Item]) -> bool:
    return {item.role for item in clause[1:]} <= {"number", "or", "is", "it"} and clause[0].role in BREAKS


def _given(facts: list[Item]) -> Item | None:
    return next((item for item in facts if item.role not in ("the", *OBJECTS)), None)


def _is_talk(facts: list[Item], is_opinion: bool) -> bool:
    """Whether no word of a clause without a mention could be a card, a state or a figure."""
    for at, word in enumerate(facts):
        if word.role == "not" and not is_opinion:
            if any(item.role in ("it", "bare") for item in facts[:at]) or role_at(facts, at + 1) in PLACES:
                return False
        elif isinstance(word, Word) and word.error and word.role != "not":
            return False
    return True


def _unsaid(facts: list[Item], is_opinion: bool, mentions: list[Mention]) -> list[Item]:
    """Without `he says`, the result that is claimed, and bare words for what is mentioned elsewhere."""
    dropped: list[Item] = []
    for at, item in enumerate(facts):
        previous, following = role_at(facts, at - 1), role_at(facts, at + 1)
        if item.role == "says":
            start = at
            while role_at(facts, start - 1) in ("is", "not", "deals", "has"):
                start -= 1
            is_denied = any(each.role == "not" for each in facts[start:at]) and (
                role_at(facts, start - 1) in ("mention", "bare", "it") or following in (*SUBJECTS, "person")
            )
            has_speaker = role_at(facts, start - 1) in (*SUBJECTS, "person") and following not in (
                *VERBS,
                "at",
            )
            has_hearer = following in OBJECTS
            dropped += [item] if is_denied else facts[start - has_speaker : at + 1 + has_hearer]
        elif item.typed.lower() == "first strike" and is_opinion and any(map(_strikes_first, mentions)):
            dropped.append(item)
        elif _is_result(item) and _is_claimed(facts[:at], is_opinion):
            dropped += [item, *(each for each in facts[at - 1 : at] if each.role in ("or", "not", "for"))]
        elif isinstance(item, Word) and item.role == "bare":
            if _is_spare(item, facts, at, mentions, is_opinion):
                is_led = previous in (*OWNERS, "against") and following not in ("mention", "is", ":")
                dropped += facts[at - is_led : at + 1]
        elif (
            (item.role == "or" and not any(map(_is_fact, facts)))
            or (item.role == "or" and is_opinion and not any(map(_is_fact, facts[at:])))
            or (item.role == "both" and following == "says")
        ):
            dropped.append(item)
    return [item for item in facts if not any(item is each for each in dropped)]


def _is_spare(word: Word, facts: list[Item], at: int, mentions: list[Mention], is_opinion: bool) -> bool:
    """Whether a bare word, such as `armor` or `magic`, tells nothing that a figure could depend on."""
    start = at
    while role_at(facts, start - 1) in ("the", "bare", "another"):
        start -= 1
    previous, following = role_at(facts, start - 1), role_at(facts, at + 1)
    others = [item for item in facts if isinstance(item, Mention)]
    if any(item.role == "number" and not _is_claimed(facts[:n], True) for n, item in enumerate(facts)):
        return False
    if word.about in STATS:  # `magic` says nothing beside a Fireball and `9 magic`.
        if not (is_opinion or any(_is_about(each, word.about) for each in mentions)):
            return False
        is_typing = any(each.name == "defend" or each.name in ("Full Block", "Half Block") for each in others)
        return not (
            is_typing
            or (not others and any(each.name == "defend" for each in mentions) and previous == "against")
        )
    if word.about in ("half", "full"):
        return following == "bare"
    later = [item.role for item in facts[at + 1 :] if item.role not in ("who", "the", "in_force", *OBJECTS)]
    if later[:2] == ["gives", "mention"]:  # `a boost that gives +3 atk`
        return True
    is_named = word.about in ("damage", "bonus") or any(_is_about(each, word.about) for each in mentions)
    is_held = previous in ("has", "in", "with", "using", "plays", "uses", "activates", "discards", "+")
    is_held = is_held or (previous == "gets" and role_at(facts, start - 2) in SUBJECTS and start < at)
    is_listed = previous in (".", "mention", *AIMS) and following in (".", "mention") and previous != "at"
    return is_named and not is_held and (is_opinion or not (is_listed and start == at and previous != "to"))


def _check_first_strike(clause: list[Item], mentions: list[Mention]) -> None:
    """`does it have first strike?` gives none."""
    is_asked = clause[0].role == "asks" and not clause[0].typed.lower().startswith(("how", "what"))
    is_asked = is_asked or [item.typed.lower() for item in clause[:3]] == [",", "does", "first strike"]
    is_given = any(each.has_power(lambda power: power.first_strike) or each.choices for each in mentions)
    if is_asked and not is_given and any(item.typed.lower() == "first strike" for item in clause):
        raise Refused('name the card that gives First Strike, or leave "first strike" out')


def _check_not_only_asked(clause: list[Item], mentions: list[Mention]) -> None:
    """`am I a mage?` equips none."""
    *lead, card = [item for item in clause if item.role != "the"] or clause
    roles = ["person" if item.role in SUBJECTS else item.role for item in lead]
    if roles not in (["asks", "person"], ["asks", "person", "has"]) or not isinstance(card, Mention):
        return
    is_new = sum(each.name == card.name for each in mentions) == 1 and card is not mentions[0]
    if is_new and card.kind == "equipment" and lead[0].typed.lower() in ("am", "is", "are", "do", "does"):
        raise Refused(f'"{card.typed}" {ONLY_ASKED}')


def _strikes_first(mention: Mention) -> bool:
    return (
        mention.kind == "equipment"
        and not mention.is_added
        and mention.has_power(lambda each: each.first_strike)
    )


def _is_fact(item: Item) -> bool:
    return isinstance(item, Mention) and not _is_result(item)


def _is_result(item: Item) -> bool:
    is_damage = isinstance(item, Mention) and (item.kind, item.name) == ("total", "damage")
    return is_damage or (item.role == "number" and item.typed[0] not in "+-")


def _is_claimed(before: list[Item], is_opinion: bool) -> bool:
    """`he says 12`, `is it 8 or 10`, `that should be 9`, but not `he has 3` or `he says his defence is 3`."""
    roles = [
        item.role for item in before if item.role not in ("number", "or", "not", "the", "another", "in all")
    ]
    last = roles[-1] if roles else ""
    is_reduced = "stops" in roles and last in ("stops", "from", "it", "mention", "to")
    if "now" in roles:
        return False
    if (
        last in ("takes", "deals", "gets", "through")
        or is_reduced
        or roles[-2:] in (["it", "is"], ["is", "it"], ["says", "is"])
    ):
        return not any(item.typed.lower() in ("already", "taken") for item in before)
    return is_opinion and (last in ("says", "it") or roles in ([], ["is"], ["in all"]))


def _is_about(mention: Mention, word: str) -> bool:
    """Whether a bare word, such as `armor` or `magic`, could speak of it."""
    kinds = (mention.kind, mention.attack_type, mention.card.kind if mention.card else "")
    return word in kinds or mention.gives(word) or (mention.is_defensive and word in ("defend", "armor"))


def _asked(facts: list[Item], is_question: bool, is_said: bool) -> list[Item]:
    """Without the verb that only ends a question or an opinion: `how much does padded stop`."""
    last = max(at for at, item in enumerate(facts) if isinstance(item, Mention))
    subject = facts[last]
    is_power = isinstance(subject, Mention) and subject.is_played
    idle = ("not", "with", "enhances", *(() if is_power else ("blocks", "stops")))
    is_opinion = is_question or is_said
    return facts[: last + 1] + [item for item in facts[last + 1 :] if not (is_opinion and item.role in idle)]


def _who_is_hit(question: list[Item]) -> list[Item]:
    """All that a question without a mention tells: `does he take`."""
    for person, verb in pairwise(question):
        if person.role in (*SUBJECTS, "person") and verb.role in ("takes", "deals"):
            return [person, verb, Word("asks")]
    return []


def _leads_on(facts: list[Item], following: list[Item]) -> bool:
    """Whether the next clause has its subject here: `Ann: katana`, `he guessed wrong and dodged`."""
    rest = following[1:]
    has_person = any(item.role in (*PEOPLE, "who", "it") for item in facts)
    if not (has_person and following) or following[0].role in (".", ";", "asks", "if"):
        return False
    if following[0].role in (":", "(") or role_at(rest, 0) == "who":
        return facts[-1].role not in ("says", *OWNERS) or len(facts) == 1
    is_verb = role_at(rest, 0) in (*VERBS, "deals", "in", "with") or facts[-1].role in ("has", "in", "with")
    is_deed = bool(rest) and isinstance(rest[0], Mention) and following[0].role in ("and", "but", "then")
    return is_verb or is_deed or facts[-1].role in ("person", *OBJECTS)
