"""Whose each champion and castle is, where no word says so."""

from referee.core.text.errors import Ambiguous
from referee.core.text.question.clauses import COMMA, STOPS
from referee.core.text.question.marking import Word, small, word_at
from referee.core.text.question.players import OTHER, Said, cut
from referee.core.text.question.small_words import PRONOUNS, ROLES
from referee.core.text.question.stretches import Stretch
from referee.core.text.words import ATTACKER, TARGET
from referee.games.castles.schema.cards import STATS


def settle(said: Said) -> None:
    """Gives each stretch to the player whose figures it holds."""
    if not said.has_target:
        cut(said, _repeats_a_figure)
    if not said.has_target:
        _end_the_attack(said.stretches[0].words)
    if not said.stretches[0].who:
        cut(said, _is_a_champion_to_hit if said.has_target else _completes_a_hit)
    _repeat_the_noun(said)
    _give_it_to_the_target(said)
    _give_the_enemy_its_castle(said)
    if _is_backwards(said):
        for stretch in said.stretches:
            stretch.player = OTHER[stretch.player]


def move_cards(told: dict[str, list[Word]], said: Said) -> None:
    """Moves what was said in one player's stretch of the other's cards."""
    _give_the_target_the_castle(told, said)
    _give_the_target_the_empty_zone(told, said)


def _end_the_attack(line: list[Word]) -> None:
    """Puts the comma in `attack 7 defence 2` and `7 attack 2 defence`."""
    pair = [n for n, word in enumerate(line) if word.is_games][:2]
    if len(pair) == 2 and {line[n].kind for n in pair} == {"number", "figure"}:
        line[pair[1] + 1 : pair[1] + 1] = [COMMA] * any(line[n].meaning == "attack" for n in pair)


def _figures(line: list[Word]) -> set[str]:
    """Those that are given outright. Three numbers give all three."""
    is_bonus = any(word.is_signed for word in line)
    named = {word.meaning for word in line if word.kind == "figure" and not is_bonus}
    return named | ({*STATS} if sum(word.text == "/" for word in line) > 1 and not is_bonus else set())


def _repeats_a_figure(before: list[Word], clause: list[Word]) -> str:
    return TARGET if "attack" in _figures(before) & _figures(clause) else ""


def _completes_a_hit(before: list[Word], clause: list[Word]) -> str:
    """`attack 9, defence 4, health 10`, or `castle 2/9, no champion, 7 attack`."""
    ours, theirs = _figures(before), _figures(clause)
    if ours in ({"attack"}, {"damage"}) and theirs and theirs <= {"defence", "health"}:
        return TARGET
    is_bare = any(word.meaning == "castle" or word.text == "no" for word in before) and "attack" not in ours
    return ATTACKER if is_bare and theirs == {"attack"} else ""


def _is_a_champion_to_hit(before: list[Word], clause: list[Word]) -> str:
    """`12 attack, champion 1 def 3 hp, then into his wizard`."""
    is_new = (
        all(word.kind not in ("noun", "name") for word in before) and word_at(clause, 0).meaning == "champion"
    )
    return _completes_a_hit(before, clause) if is_new else ""


def _repeat_the_noun(said: Said) -> None:
    """`my castle is on 3 and his is on 12, both 1 defence`."""
    noun = None
    for stretch in said.stretches:
        first = next((word for word in stretch.words if word.is_games or word.kind == "name"), None)
        is_bare = (
            first is not None
            and first.kind in ("number", "figure")
            and "attack" not in _figures(stretch.words)
        )
        is_elided = stretch.who == ["both"] or (
            stretch.pronouns and stretch.words and stretch.words[0].text == "is"
        )
        if (
            noun
            and noun.meaning == "castle"
            and is_bare
            and is_elided
            and not any(w.kind == "noun" for w in stretch.words)
        ):
            stretch.words = [noun, *stretch.words]
        elif first:
            noun = first
    if any(word.meaning == "castle" for clause in said.asked for word in clause):
        for stretch in (each for each in said.stretches if each.who == ["both"]):
            is_pair = sum(word.text == "/" for word in stretch.words) == 1
            stretch.words = [small("castle", "noun")] * is_pair + stretch.words


def _give_the_target_the_castle(told: dict[str, list[Word]], said: Said) -> None:
    """In `he has a champion, I have 9 attack, the castle is 2/10`, the castle is his."""
    line, theirs = told[ATTACKER], told[TARGET]
    place = next((n for n, word in enumerate(line) if word.meaning == "castle"), None)
    if place is None or any(each.option or each.who == ["both"] for each in said.stretches):
        return
    start = max((n + 1 for n in range(place) if line[n].text in STOPS), default=0)
    end = next((n for n in range(place, len(line)) if line[n].text in (".", "?", ";")), len(line))
    end = next(
        (n for n in range(place, end) if line[n].text == "," and "attack" in _figures(line[n:end])), end
    )
    has_own = any(
        word.meaning == "castle" and word_at(theirs, n + 1).is_games for n, word in enumerate(theirs)
    )
    if (
        has_own
        or not said.has_target
        or _is_owned(line[place])
        or not any(w.is_amount for w in line[start:end])
    ):
        return
    rest = [*line[:start], *line[end:]]
    is_hit = any(word.meaning in ("health", "/") for word in rest)
    is_last = [each.player for each in said.stretches if each.says_something][-1] == ATTACKER
    if not is_last and (is_hit or "attack" in _figures(line[:place])):  # `12/2/6, castle 3/20 vs 5/2/4`
        return
    if is_hit or "attack" in _figures(line[start:end]):
        raise Ambiguous("castle", ["my castle", "their castle"])
    theirs += [COMMA, *line[start:end]]
    line[:] = rest


def _is_owned(card: Word) -> bool:
    """Whether a word in the card's clause, before it, says whose it is."""
    word = card.follows
    while word and word.text not in STOPS and word.text != "the":
        if word.text in PRONOUNS or word.text in ROLES or word.is_possessive:
            return True
        word = word.follows
    return False


def _give_the_target_the_empty_zone(told: dict[str, list[Word]], said: Said) -> None:
    """In `no champion, so 10 attack goes at the castle`, it is the target who has none."""
    line = told[ATTACKER]
    place = next(
        (n for n, w in enumerate(line) if w.text == "no" and word_at(line, n + 1).meaning == "champion"), None
    )
    if place is None or any(word.meaning in ("support", "unit") for word in line):
        return
    whose = next((each for each in said.stretches if line[place] in each.words), None)
    is_said_so = whose is None or "i" in whose.who or "both" in whose.who or whose.option == "--attacker"
    if not is_said_so and "attack" in _figures(line) and "attack" not in _figures(told[TARGET]):
        told[TARGET] += [COMMA, *line[place : place + 2]]
        del line[place : place + 2]


def _give_it_to_the_target(said: Said) -> None:
    """In `I hit the castle with 10 attack, it has 4 defence`, `it` is what still lacks its figures."""
    if any(word.is_amount for word in said.words(TARGET)) or not said.has_target:
        return
    aimed = next(n for n, each in enumerate(said.stretches) if each.player == TARGET)
    for place, stretch in list(enumerate(said.stretches))[aimed:]:
        for start, word in enumerate(stretch.words):
            rest = stretch.words[start:]
            is_it = word.follows is not None and word.follows.text == "it" and word.text in ("is", "has")
            if is_it and stretch.player == ATTACKER and "attack" not in _figures(rest):
                del stretch.words[start:]
                said.stretches.insert(place + 1, Stretch(stretch.option, rest, player=TARGET))
                return


def _give_the_enemy_its_castle(said: Said) -> None:
    """In `how much gets to her castle with 2 defence`, no effect is used on it: the figures are hers."""
    for stretch in list(said.stretches):
        line = stretch.words
        start = next((n for n, word in enumerate(line) if (word.kind, word.text) == ("owner", "enemy")), None)
        if start is None or any(word.is_signed or word.kind in ("verb", "card") for word in line):
            continue
        rest = line[start + 1 :]
        nouns = [word.meaning for word in rest if word.kind == "noun"]
        if nouns == ["castle"] and "attack" not in _figures(rest):
            del line[start:]
            theirs = Stretch(stretch.option, rest, ["opponent"], player=OTHER[stretch.player])
            said.stretches.insert(said.stretches.index(stretch) + 1, theirs)


def _is_backwards(said: Said) -> bool:
    """Both sides fight at once, so unless a verb says otherwise, the only castle is the Target's."""
    ours, theirs = said.words(ATTACKER), said.words(TARGET)
    castles = [word for word in (*ours, *theirs) if word.meaning == "castle"]
    if not castles or any(word in theirs for word in castles) or "attack" not in _figures(theirs):
        return False
    if any(each.option or (each.link == "attacks" and each.player == TARGET) for each in said.stretches):
        return False
    has_fighter = "attack" in _figures(ours) or any(word.kind == "card" for word in ours)
    has_fighter = has_fighter or any(word.meaning in ("support", "unit", "use") for word in ours)
    last = [each for each in said.stretches if each.says_something][-1]
    is_aimed_at = said.asks("hit", "hits") or (bool(last.who) and "i" not in last.who)
    return not has_fighter or (castles[0] in last.words and is_aimed_at)
