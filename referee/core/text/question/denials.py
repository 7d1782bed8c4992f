"""Taking out of a question what is named but must not count: `no crit`, `not 5000`, `including the +1`."""

from referee.core.text.english import EFFECTS, words
from referee.core.text.errors import Refused
from referee.core.text.question.clauses import Clause
from referee.core.text.question.marking import GameWords, Word, in_words, small, word_at
from referee.core.text.question.small_words import (
    AIMS,
    ATTACKS,
    DETERMINERS,
    FIGHT,
    INCLUDING,
    PRONOUNS,
    WITHSTANDS,
)

_USES = words(
    "use uses used using play plays played do bother want equipped equip active worn wearing apply on"
)
_RESULTS = words("dead die dies enough win wins miss fail matter happen happens sure right true either")
_SUBJECTS = words("i he she they we it you")
_SOURCES = words("from off via thanks due courtesy")


def without_what_is_undone(found: list[Clause]) -> list[Clause]:
    """`he has a blocker but doesn't use it` says nothing, and no more does `my spell isn't equipped`."""
    kept: list[Clause] = []
    for clause in found:
        texts = [word.text for word in clause.words]
        rest = clause.words[texts.index("no") + 1 :] if "no" in texts else None
        things = [w for w in rest or () if (_is_a_thing(w) and w.meaning != "use") or w.text in ATTACKS]
        earlier = {word.meaning for each in kept[-2:] for word in each.words}
        if (
            clause.join == "but"
            and len(things) == 1
            and things[0].kind == "verb"
            and things[0].meaning in earlier
        ):
            kept[:] = [
                _without(each, things[0].meaning) for each in kept
            ]  # `has a 10k combo but doesn't combo`
        if rest is None or clause.wonders or things:
            kept.append(clause)
            continue
        is_unused = any(word.text in _USES for word in rest)
        if not any(word.is_games and word.meaning != "use" for word in clause.words):
            if (
                is_unused and (clause.has("it", "them", "that") or not clause.has(*PRONOUNS))
            ) or clause.join == "but":
                _undo(kept)
        elif is_unused:
            _undo([clause])
        elif (
            rest
            and _RESULTS.isdisjoint(word.text for word in rest)
            and not any(w.is_amount for w in clause.words)
        ):
            raise Refused(f'"{in_words(clause.words)}" is not clear. Leave out what does not count')
        kept.append(clause)
    return kept


def _without(clause: Clause, meaning: object) -> Clause:
    has_an_amount = any(
        word.meaning == meaning and word_at(clause.words, n - 1).is_amount
        for n, word in enumerate(clause.words)
    )
    if has_an_amount and clause.has("has"):
        _undo([clause])
    return clause


def _undo(found: list[Clause]) -> None:
    """Takes the game's words out of the last clause, if it is of one thing."""
    clause = next((each for each in reversed(found) if each.words), None)
    things = [word for word in clause.words if word.is_games] if clause else []
    if clause and (sum(word.is_amount for word in things) > 1 or clause.has(*ATTACKS, *AIMS)):
        raise Refused(f'say only what counts of "{in_words(clause.words)}", and leave out what is not used')
    if clause:
        clause.words = []


def affirmed(clause: list[Word], game: GameWords) -> list[Word]:
    """Without what is said to be absent. Any other `no` stands just before what it denies."""
    kept: list[Word] = []
    place, denies, has_denied = 0, False, False
    while place < len(clause):
        word, end = clause[place], place + 1
        if word.text == "no" or (has_denied and word.text == "or"):
            denies = True
        elif denies and word.text in ("except", "besides", "apart"):
            raise Refused(f'"{in_words(clause)}" is not clear. Say only what counts')
        elif denies and word.text in (*ATTACKS, *AIMS, WITHSTANDS):
            denies = any(each.meaning in game.absent for each in clause[place:])  # No kill of an Epic.
            kept += [] if denies else [word]
        elif denies and _is_a_thing(word):
            denies, has_denied, end = False, True, _end_of_thing(clause, place)
            if not (word.is_amount or word.meaning in game.absent or word.kind in ("word", "topic", "card")):
                kept, end = [*kept, small("no"), word], place + 1
        elif not denies or word.kind == "mark":
            kept.append(word)
        place = end
    is_all = len(kept) < len(clause) and not any(word.is_games or word.text in ATTACKS for word in kept)
    return [] if is_all else kept


def _is_a_thing(word: Word) -> bool:
    return word.is_games or word.kind == "topic" or word.text in EFFECTS


def _end_of_thing(clause: list[Word], start: int) -> int:
    """Where `5000 combo`, `combo the 10k` or `crit enchantment` ends."""
    word, end = clause[start], start + 1
    if word.kind == "verb":  # The figures of a terse `no block 5 hp` are not its object.
        while word_at(clause, end).text in (*DETERMINERS, "with"):
            end += 1
        is_object = (
            word_at(clause, end).kind in ("card", *(["fact"] if word.meaning == "use" else []))
            or word_at(clause, end).is_amount
        )
        return end + 1 if is_object and word_at(clause, end + 1).kind != "figure" else start + 1
    after = word_at(clause, end)
    is_whole = after.kind in ("figure", "verb", "fact") if word.is_amount else after.kind == "noun"
    return end + (is_whole and not word_at(clause, end + 1).is_amount)


def counted_once(clause: list[Word], earlier: list[Word]) -> list[Word]:
    """Without what a figure is said to hold already, or to come from. `earlier` are the words before."""
    clause = _without_a_breakdown(clause)
    for place, word in enumerate(clause):
        before = clause[max(place - 2, 0) : place]
        amounts = [each for each in (*earlier, *clause[:place]) if each.is_amount]
        is_after = word.text == "after" and any(each.is_amount for each in before)
        has_fought = any(each.text in FIGHT and each.kind != "figure" for each in clause[:place])
        if word.text == "after" and has_fought and any(each.is_amount for each in clause[place : place + 3]):
            raise Refused(f'say whose that is, in "{in_words(clause[place:])}"')
        is_after = is_after and not has_fought
        if (
            (word.text == INCLUDING or is_after)
            and amounts
            and word_at(clause, place + 1).text not in _SUBJECTS
        ):
            amounts[-1].is_final, is_source = True, False
        elif not (is_source := word.text in _SOURCES and any(each.is_signed for each in before)):
            continue
        end = next(
            (n for n in range(place + 1, len(clause)) if _ends_an_aside(clause, n, is_source)), len(clause)
        )
        return clause[:place] + counted_once(clause[end:], clause[:place])
    return clause


def _ends_an_aside(clause: list[Word], place: int, is_source: bool) -> bool:
    word, after = clause[place], word_at(clause, place + 1)
    if word.text in (")", "on", "to") or word.text in FIGHT or (is_source and word.is_amount):
        return True
    is_figure = {word.kind, after.kind} == {"figure", "number"} and not (word.is_signed or after.is_signed)
    return is_figure or word.kind == "dice"


def _without_a_breakdown(clause: list[Word]) -> list[Word]:
    """`attack 8 (5 base + 3 axe)`."""
    texts = [word.text for word in clause]
    if "(" not in texts or ")" not in texts[texts.index("(") :]:
        return clause
    start = texts.index("(")
    end = texts.index(")", start)
    parts, totals = (
        [w.value for w in each if w.kind == "number"] for each in (clause[start:end], clause[:start])
    )
    is_sum = len(parts) > 1 and totals[-1:] == [sum(parts)] and any(w.is_signed for w in clause[start:end])
    return clause[:start] + clause[end + 1 :] if is_sum else clause
