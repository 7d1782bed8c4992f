"""What a question says of each player: the cards, the plays, and what is attacked."""

from dataclasses import dataclass, field

from referee.core.names import fold
from referee.core.text.english import words
from referee.core.text.errors import Refused
from referee.core.text.question.clauses import COMMA
from referee.core.text.question.marking import Word, small, word_at
from referee.core.text.question.players import OTHER, Said
from referee.core.text.question.stretches import Stretch
from referee.core.text.words import ATTACKER, TARGET
from referee.games.castles.schema.cards import STATS
from referee.games.castles.text.question import owners

MARKERS = ("directly", "during combat", "excess", "net")
"""Words about the whole question."""
_AFTER_A_CARD = (",", "with", "a", "an", "the", "behind", "backed by", "supported by")
"""Figures before one of these are no part of the card that follows it."""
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


def halves(said: Said) -> dict[str, Half]:
    _check_effects(said)
    owners.settle(said)
    told = {ATTACKER: Half(), TARGET: Half()}
    aimed: Stretch | None = None
    for stretch in said.stretches:
        half, enemy = told[stretch.player], told[OTHER[stretch.player]]
        is_play = stretch.is_play
        line = [
            word
            for word in stretch.words
            if word.meaning not in MARKERS and word.text not in ("attacks", "that")
        ]
        if stretch.link in ("attacks", "at") or (stretch.link and is_play):
            enemy.is_first_attack |= not enemy.aims and _is_first_attack(stretch, said)
            enemy.aims += _aims(line)
        elif stretch.link:
            enemy.aims += _aims(line) if any(word.text == "then" for word in line) else []
        elif aimed and _goes_on(aimed, stretch):
            enemy.aims += _aims([small("then"), *line])
        aimed = stretch if stretch.link or (aimed and _goes_on(aimed, stretch)) else None
        if stretch.attacks:
            half.attackers += _attackers(stretch)
        if is_play and stretch.link and not any(word.is_amount and word.text.isdigit() for word in line[2:]):
            continue
        if stretch.link == "attacks" and line and line[-1].kind == "name" and not stretch.says_something:
            is_new = sum(word.text == line[-1].text for word in said.words()) == 1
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
                half.plays += [COMMA, *clause]
            else:
                half.cards += [COMMA, *(word for word in clause if word.kind != "verb")]
    owners.move_cards({name: half.cards for name, half in told.items()}, said)
    for name, half in told.items():
        half.cards = _with_names(half.cards, is_attacker=name == ATTACKER)
    _check_bonuses(told[TARGET], "attack", 'the attacker, as in "7 attack with +2 attack vs 2 defence"')
    _check_bonuses(told[ATTACKER], "defence", 'the target, as in "7 attack vs 2 defence with +2 defence"')
    return told


def _goes_on(aimed: Stretch, stretch: Stretch) -> bool:
    """Whether a stretch adds to the cards that are attacked: `..., then his castle`."""
    is_listed = aimed.link == "attacks" and not stretch.pronouns and _is_a_list(aimed.words + stretch.words)
    return aimed.player == stretch.player and (aimed.last.text == "then" or is_listed)


def _is_a_list(line: list[Word]) -> bool:
    """Whether words only name cards, and so do not describe them."""
    return all(w.kind in ("noun", "name", "card") or w.text in ("the", ",", "and", "then") for w in line)


def _is_first_attack(aimed: Stretch, said: Said) -> bool:
    """Whether words give what is attacked at once. A late `hit the archer` gives where the excess goes."""
    earlier = said.stretches[: said.stretches.index(aimed)]
    is_order = len(earlier) > 1 and not (earlier[-1].pronouns or earlier[-1].says_something)
    is_late = aimed.is_play or aimed.link == "at" or is_order or any(each.link for each in earlier)
    return said.has("directly") or not (is_late or said.has("excess") or said.asks("excess"))


def _check_effects(said: Said) -> None:
    """Equipment or a mystic needs a name or a figure."""
    has_effect = any(each.is_signed or each.kind in ("card", "name") for each in said.words())
    for stretch in said.stretches:
        for place, word in enumerate(stretch.words):
            rest = stretch.words[place:]
            is_told = has_effect or any(each.is_amount for each in rest)
            is_told = is_told or word_at(stretch.words, place - 1).kind in ("figure", "number")
            is_loss = word.meaning == "mystic" and any(each.value < 0 for each in rest)
            if is_loss and all(each.kind not in ("owner", "noun") for each in rest[1:]):
                raise Refused('put the loss beside the card that has it, as in "4/2/9 with -2 defence"')
            if word.meaning in ("equipment", "mystic") and not is_told:
                raise Refused(f'say what the {word.typed} does, as in "+3 attack"', stretch.option)


def _check_bonuses(half: Half, stat: str, advice: str) -> None:
    """A bonus to a figure that its side lacks was most likely meant for the other side."""
    line = [*half.cards, COMMA, *half.plays]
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
    texts = [word.text for word in line]
    joins = ("and", ",") if _is_a_list(line) else ("and",) if "," not in texts and "then" in texts else ()
    line = [small("then") if word.text in joins else word for word in line]
    aims: list[str] = []
    is_open, start = True, 0
    for place, word in enumerate(line):
        is_open, start = (True, place) if word.text == "then" else (is_open, start)
        after = word_at(line, place + 1)
        if not aims and word.meaning == "castle" and sum(each.text == "/" for each in line[:place]) > 1:
            aims, is_open = ["champion"], word_at(line, place - 1).text == "then"  # A castle has two figures.
        if is_open and word.kind in ("noun", "name", "card") and not (word.kind == after.kind == "name"):
            is_twin = after.kind == "number" and word_at(line, place + 2).text in (".", ",", "then")
            aims.append(
                f"{word.typed} {after.text}" if is_twin and word.meaning != "castle" else str(word.meaning)
            )
            is_open = False
        elif is_open and word.text in _AFTER_A_CARD and any(each.is_amount for each in line[start:place]):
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
    means = next((n for n in range(start, len(line)) if line[n].text == "with"), len(line))
    named = [word for word in line[start:] if word.kind in ("name", "card", "noun")]
    has_figures = any(word.is_amount for word in line[start:means])  # `6/1/5 with a support attacks`
    is_clear = means == len(line) or (len(named) == 1 and (named[0] in line[:means] or not has_figures))
    return [fold(str(word.meaning)) for word in named[:1]] if is_clear else []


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
        if word.text == "then" and after.kind == "number" and word_at(line, place + 4).meaning != "castle":
            word = small("support", "noun")
            named.append(COMMA)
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
