"""What a question says of each player: the cards, the plays, and what is attacked."""

from dataclasses import dataclass, field

from referee.core.names import fold
from referee.core.text.english import words
from referee.core.text.errors import Ambiguous, Refused
from referee.core.text.question.clauses import STOPS
from referee.core.text.question.marking import Word, small, word_at
from referee.core.text.question.players import OTHER, Said, cut
from referee.core.text.question.small_words import PRONOUNS, ROLES
from referee.core.text.question.stretches import Stretch
from referee.core.text.words import ATTACKER, TARGET, Question
from referee.games.castles.schema.cards import STATS

_COMMA = small(",", "mark")
MARKERS = ("directly", "during combat", "net")
"""Words about the whole question."""
_GEAR = {
    **dict.fromkeys(words("sword axe lance spear bow blade dagger mace hammer weapon club"), "attack"),
    **dict.fromkeys(words("shield helmet helm plate mail chainmail"), "defence"),
}


@dataclass
class Half:
    cards: list[Word] = field(default_factory=list)
    plays: list[Word] = field(default_factory=list)
    aims: list[str] = field(default_factory=list)
    """The enemy's cards that it attacks, in order: names, "castle", "champion" or "support"."""
    is_first_attack: bool = False
    """Whether the first of those is what it attacks at once, and not where its excess goes."""
    attackers: list[str] = field(default_factory=list)
    """The names of its own cards that are said to attack."""


def halves(said: Said, question: Question) -> dict[str, Half]:
    _check_effects(said)
    if not said.has_target:
        cut(said, _repeats_a_figure)
    if not said.has_target:
        _end_the_attack(said.stretches[0].words)
    if not said.stretches[0].who:
        cut(said, _is_a_champion_to_hit if said.has_target else _completes_a_hit)
    _repeat_the_noun(said)
    told = {ATTACKER: Half(), TARGET: Half()}
    is_direct = said.has("directly")
    for stretch in said.stretches:
        half, enemy = told[stretch.player], told[OTHER[stretch.player]]
        is_play = stretch.option == "--reply" or (not stretch.option and bool(question.attacker))
        line = [
            word
            for word in stretch.words
            if word.meaning not in MARKERS and word.text not in ("attacks", "that")
        ]
        if stretch.link in ("attacks", "at") or (stretch.link and is_play):
            enemy.is_first_attack |= not enemy.aims and (
                is_direct
                or not (is_play or any(each.link for each in said.stretches[: said.stretches.index(stretch)]))
            )
            enemy.aims += _aims(line)
        elif stretch.link:
            enemy.aims += _aims(line) if any(word.text == "then" for word in line) else []
        if stretch.attacks:
            half.attackers += _attackers(stretch)
        if is_play and stretch.link and not any(word.is_amount and word.text.isdigit() for word in line[2:]):
            continue
        if stretch.link == "attacks" and line and line[-1].kind == "name" and not stretch.says_something:
            is_new = sum(word.text == line[-1].text for each in said.stretches for word in each.words) == 1
            has_champion = any(word.meaning == "champion" for word in half.cards)
            line += [small("support", "noun")] if is_new and has_champion else []
        for clause in _clauses(line):
            first = next((word for word in clause if word.is_games or word.kind == "name"), clause[0])
            is_gear = (
                not said.has("during combat")
                and any(word.kind == "name" for word in clause)
                and _is_only_a_bonus(clause)
            )
            if not is_gear and (
                first.kind == "verb" or (is_play and not stretch.link and not _is_about_the_table(clause))
            ):
                half.plays += [_COMMA, *clause]
            else:
                half.cards += [_COMMA, *(word for word in clause if word.kind != "verb")]
    _give_the_target_the_castle(told, said)
    _give_the_target_the_empty_zone(told, said)
    for name, half in told.items():
        half.cards = _with_names(half.cards, is_attacker=name == ATTACKER)
    _check_bonuses(told[TARGET], "attack", 'the attacker, as in "7 attack with +2 attack vs 2 defence"')
    _check_bonuses(told[ATTACKER], "defence", 'the target, as in "7 attack vs 2 defence with +2 defence"')
    return told


def _check_effects(said: Said) -> None:
    """Equipment or a mystic needs a name or a figure."""
    for stretch in said.stretches:
        for place, word in enumerate(stretch.words):
            rest = (each for later in said.stretches for each in later.words)
            is_told = any(each.is_signed or each.kind in ("card", "name") for each in rest)
            is_told = is_told or any(each.is_amount for each in stretch.words[place:])
            is_told = is_told or word_at(stretch.words, place - 1).kind in ("figure", "number")
            rest_of_it = stretch.words[place:]
            is_loss = word.meaning == "mystic" and any(each.value < 0 for each in rest_of_it)
            if is_loss and all(each.kind not in ("owner", "noun") for each in rest_of_it[1:]):
                raise Refused('put the loss beside the card that has it, as in "4/2/9 with -2 defence"')
            if word.meaning in ("equipment", "mystic") and not is_told:
                raise Refused(f'say what the {word.typed} does, as in "+3 attack"', stretch.option)


def _check_bonuses(half: Half, stat: str, advice: str) -> None:
    """A bonus to a figure that its side lacks was most likely meant for the other side."""
    line = [*half.cards, _COMMA, *half.plays]
    if any(word.text == "/" or word.kind in ("card", "owner") for word in line):
        return
    signs = [
        word_at(line, place - 1).is_signed
        or (word_at(line, place + 1).is_signed and not word_at(line, place - 1).is_amount)
        for place, word in enumerate(line)
        if word.meaning == stat
    ]
    if signs and all(signs):
        raise Refused(f"say whose {stat} changes. Put it beside {advice}")


def _end_the_attack(line: list[Word]) -> None:
    """Puts the comma in `attack 7 defence 2` and `7 attack 2 defence`."""
    pair = [n for n, word in enumerate(line) if word.is_games][:2]
    if len(pair) == 2 and {line[n].kind for n in pair} == {"number", "figure"}:
        line[pair[1] + 1 : pair[1] + 1] = [_COMMA] * any(line[n].meaning == "attack" for n in pair)


def _clauses(line: list[Word]) -> list[list[Word]]:
    """Cut at each full stop, and before each play."""
    clauses: list[list[Word]] = [[]]
    for word in line:
        if word.kind == "verb" or word.text in (".", "?", ";"):
            clauses.append([])
        clauses[-1].append(word)
    return [clause for clause in clauses if clause]


def _is_only_a_bonus(clause: list[Word]) -> bool:
    amounts = [word for word in clause if word.is_amount]
    is_aimed = any(word.kind in ("owner", "card") or word.meaning == "damage" for word in clause)
    return bool(amounts) and all(word.is_signed and word.text[0] == "+" for word in amounts) and not is_aimed


def _is_about_the_table(clause: list[Word]) -> bool:
    """Whether words among the plays only give more of a side's figures."""
    first = next((word for word in clause if word.is_games or word.kind == "name"), None)
    has_figures = any(word.meaning in (*STATS, "/") for word in clause) and not any(
        w.is_signed for w in clause
    )
    return first is None or (
        has_figures and first.kind in ("noun", "figure", "number") and first.meaning != "mystic"
    )


def _aims(line: list[Word]) -> list[str]:
    """The first card of what is attacked, and each after a `then`."""
    aims, is_open = [], True
    for place, word in enumerate(line):
        is_open |= word.text == "then"
        after = word_at(line, place + 1)
        if is_open and word.kind in ("noun", "name", "card") and not (word.kind == after.kind == "name"):
            is_twin = after.kind == "number" and word_at(line, place + 2).text in (".", ",", "then")
            aims.append(
                f"{word.typed} {after.text}" if is_twin and word.meaning != "castle" else str(word.meaning)
            )
            is_open = False
        elif is_open and word.text == "," and any(each.is_amount for each in line[:place]):
            aims += [] if aims else ["champion"]
            is_open = False
        elif is_open and word.text == "/" and aims + [each for each in line[:place] if each.text == "then"]:
            is_last = not any(each.kind in ("noun", "name") for each in line[place : place + 5])
            aims, is_open = ([*aims, "support"], False) if is_last else (aims, True)
        if word.text == "then" and not aims:
            aims.append("champion")
    return aims


def _attackers(stretch: Stretch) -> list[str]:
    """The cards of the clause with the attack's verb."""
    line = stretch.words
    start = max((n for n, word in enumerate(line) if word.text in (",", ".", "and")), default=0)
    named = [word for word in line[start:] if word.kind in ("name", "card", "noun")]
    return (
        [fold(str(word.meaning)) for word in named[:1]]
        if len(named) == 1 or "with" not in (w.text for w in line)
        else []
    )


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


def _give_the_target_the_castle(told: dict[str, Half], said: Said) -> None:
    """In `he has a champion, I have 9 attack, the castle is 2/10`, the castle is his."""
    line, theirs = told[ATTACKER].cards, told[TARGET].cards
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
    theirs += [_COMMA, *line[start:end]]
    line[:] = rest


def _is_owned(card: Word) -> bool:
    """Whether a word in the card's clause, before it, says whose it is."""
    word = card.follows
    while word and word.text not in STOPS and word.text != "the":
        if word.text in PRONOUNS or word.text in ROLES or word.is_possessive:
            return True
        word = word.follows
    return False


def _give_the_target_the_empty_zone(told: dict[str, Half], said: Said) -> None:
    """In `no champion, so 10 attack goes at the castle`, it is the target who has none."""
    line = told[ATTACKER].cards
    place = next(
        (n for n, w in enumerate(line) if w.text == "no" and word_at(line, n + 1).meaning == "champion"), None
    )
    if place is None or any(word.meaning in ("support", "unit") for word in line):
        return
    whose = next((each for each in said.stretches if line[place] in each.words), None)
    is_said_so = whose is None or "i" in whose.who or "both" in whose.who or whose.option == "--attacker"
    if not is_said_so and "attack" in _figures(line) and "attack" not in _figures(told[TARGET].cards):
        told[TARGET].cards += [_COMMA, *line[place : place + 2]]
        del line[place : place + 2]


def _with_names(line: list[Word], is_attacker: bool) -> list[Word]:
    """Gives a name to each number that can only be one figure."""
    stats = {word.meaning for word in line if word.kind == "figure"}
    has_attack = "attack" in stats or any(word.text == "/" for word in line)
    named: list[Word] = []
    for place, word in enumerate(line):
        before, after = word_at(line, place - 1), word_at(line, place + 1)
        is_bare = word.kind == "number" and all(w.kind != "figure" and w.text != "/" for w in (before, after))
        if word.meaning == "damage" and word.text != "wounds" and is_attacker and not has_attack:
            word = small("attack", "figure")
        elif word.meaning == "mystic" or word.kind == "owner":
            continue
        if word.text == "then" and after.kind == "number":
            word = small("support", "noun")
            named.append(_COMMA)
        named.append(word)
        if (
            word.is_signed
            and (
                is_bare
                or (
                    after.kind == "mark"
                    and after.text != "/"
                    and before.text != "/"
                    and before.kind != "figure"
                )
            )
            and after.kind != "noun"
        ):
            near = [_GEAR[each.text] for each in line[max(place - 4, 0) : place + 4] if each.text in _GEAR]
            only = stats & {"attack", "defence"} if all(each.text != "/" for each in line) else set()
            named += [small(stat, "figure") for stat in (set(near) or only) if len(set(near) or only) == 1]
        elif is_bare and is_attacker and not has_attack and not stats and after.kind != "noun":
            named.append(small("attack", "figure"))
    return named
