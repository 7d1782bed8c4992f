"""What players say of the score, as against a move: `bo takes 7`, `her castle is at 12`."""

import re
from collections.abc import Iterable, Sequence

from referee.core.engine.ledger import Step
from referee.core.names import listed
from referee.core.prompt.table_talk import OWN, has_word, player_called, says, says_any, talk
from referee.core.text.english import words
from referee.core.text.errors import Ambiguous, Disputed, Repeated
from referee.core.text.lexicon import Lexicon
from referee.core.text.words import Count

SOMEONE = "someone"
CHANGE = words(
    "take takes took heal heals lose loses lost gain gains get gets draw draws drew discard discards",
    "mill mills drop drops skip skips wake wakes stop stops die dies is misses goes",
    "uses used drinks drank pops throws quaffs helps adds",
    "longer dead concedes rested rests kills kos destroys kill remove subtract",
    "wins rank repairs gives breaks knocks",
)
"""Words that may tell of what a card has done."""
_NO_REASON = CHANGE | words(
    "twice double half each every turn turns round rounds game",
    "full attacks blocks plays casts fights hits combos swings rolls",
)

_CHANGES = "take|takes|took|lose|loses|lost|heal|heals|gain|gains|gets|draw|draws|discard|discards"
_STATEMENTS = Lexicon(
    idioms={
        f"A {_CHANGES} for? N|S|a|an R?": "a change",
        "A is|are|goes|drops? now? at|on|down_to|up_to|to N R?": "a count",
    }
)
_RESULT = "so|and|it|that|it's|that's|is* a|an? hit|hits|miss|misses|missed|no_damage|goes_through .|!*"
_LOSS = "A takes|took|loses|lost W=N|a damage|dmg|life|health|hp? there?"
_ANY_ATTACK = {"that", "it", "this", "attack", "hit"}
_GAIN = "A V=heals|healed|gets|gains for? O? W=N|S O?"
_BLOWS = (
    "P hits|hit|attacks|-> Q? for? N damage|dmg?",
    "P gives Q N damage|dmg",
    "P deals|dealt|does|did N damage|dmg? to? Q?",
)
_UNITS = {
    "health": "life|lives|health|hp",
    "damage": "damage|dmg|points|damage_pile|pile|score",
    "deck": "deck",
    "hand": "card|cards|hand",
    "magic": "magic|mana",
}
_UNIT = "|".join(_UNITS.values())
_AFTER_AN_AMOUNT = f"U={_UNIT}? L=left? in? {OWN}? Y=hand|deck? left?"
_STANDING = (
    f"set|put|that_puts|that_leaves|leaving? A X={_UNIT}? V=has|have|is|'s|should_be|goes|drops|=?"
    f" W=at|on|down_to|up_to|to? !T N {_AFTER_AN_AMOUNT}"
)
_BY_SO_MUCH = f"A :? X={_UNIT}? W=S|loses_N|lost_N {_AFTER_AN_AMOUNT}"
_COUNTED = 'that is in the score already. If it is more, start the line with "adjust"'
_HABITS = (
    "R? P always|usually|often|sometimes|normally|constantly|rarely|tends_to|used_to X=R",
    "R? P likes|loves|hates to|playing|using X=R",
    "R? P keeps playing|using X=R",
    "R every_time|every_game|all_the_time|last_game|last_night|last_week|yesterday|the_other_day .|!*",
)
_LATEST_STEPS = 12
_LEAST_POWER = 1000
"""`bo +10k` is a card's power, and no count."""


def is_statement(line: str) -> bool:
    return bool(_STATEMENTS.whole(talk(line)))


def is_reason(remark: str, players: Sequence[str]) -> bool:
    """Whether words after a change only say why. A figure or a move would be lost in a reason."""
    has_figure = any(token.kind in ("number", "times", "dice") for token in talk(remark, players).tokens)
    return not (has_figure or has_word(remark, _NO_REASON) or says("P !'s R", remark, players))


def is_result(line: str) -> bool:
    """`so that's a hit`."""
    return bool(says(_RESULT, line))


def check_not_a_habit(line: str, players: Sequence[str]) -> None:
    """`bo always plays fireball` tells of other turns. After `because`, it is only a reason."""
    if says_any(_HABITS, line.partition("because")[0], players):
        raise Disputed("that tells of other turns or games. Say only what is done now")


def check_not_counted(line: str, steps: Sequence[Step], may_differ: bool = False) -> None:
    """`bo takes 7`, just after an attack on Bo, tells what that attack dealt. It is no further damage."""
    if found := says(_GAIN, line):
        _check_not_gained(found, steps)
    if not (found := says_any((_LOSS, f"{_LOSS} from|off|by B"), line)):
        return
    who, amount = _words(found["A"]) - {"castle", "champion", "leader", SOMEONE}, _amount(found["W"])
    latest = [step for step in steps[-_LATEST_STEPS:] if "adjust" not in step.rule.id]
    blows = [step for step in latest if who <= _words(step.target or step.actor)]
    if source := _words(found["B"]) - _ANY_ATTACK:  # `from the fireball` is that attack, and poison is not.
        blows = [
            each
            for each in blows
            if each.phase != "adjust" and source <= _words(f"{each.actor} {each.title}")
        ]
        if not blows:
            return
    totals = [step.total for step in blows if step.label == "Damage"]
    if not (who or found["A"] == SOMEONE):
        return
    if amount in totals or (totals and amount == sum(totals)):
        raise Repeated(_COUNTED)
    if not may_differ and (any(step.target for step in blows) or not who):
        dealt = [str(step.total) for step in blows if step.target and step.label == "Damage"]
        raise Disputed(
            f"{amount} is not what the attack dealt{f', which is {listed(dealt)}' if dealt else ''}. "
            'If that is on top, give it a line that starts with "adjust"'
        )


def _check_not_gained(gain: dict[str, str], steps: Sequence[Step]) -> None:
    """`ann heals 5` or `bo gets +4 atk`, just after the card that did it."""
    who, amount = _words(gain["A"]), _amount(gain["W"])
    for step in steps[-_LATEST_STEPS:]:
        if "adjust" in step.rule.id or not (who <= _words(step.actor) or who <= _words(step.target)):
            continue
        notes = " ".join(note.text for note in step.notes)
        has_healed = step.label.startswith("Heal") and amount in (step.total, *(x.amount for x in step.lines))
        if has_healed if gain["V"].lower().startswith("heal") else re.search(rf"\+{amount}\b", notes):
            raise Repeated(_COUNTED)


def blow_in(line: str, players: Sequence[str]) -> tuple[str, str, str] | None:
    """The attacker, the target and the damage of `ann hits bo for 7`, which names no card."""
    for pattern in _BLOWS:
        if found := says(pattern, line, players):
            attacker = player_called(found["P"], players)
            others = [name for name in players if name != attacker]
            target = found["Q"] or (others[0] if len(others) == 1 else "")
            return (attacker, target, found["N"]) if target else None
    return None


def as_change(
    line: str, counts: Iterable[Count], players: Sequence[str], needs_verb: bool = False
) -> str | None:
    """The words for `adjust` that make a count what the line says. After `adjust`, `life 3` may be a gain."""
    reason = ""
    if found := says("A is_out_of|has_no|has_run_out_of cards left?", line):
        line = f"{found['A']} has 0 cards"
    elif not any(token.kind == "number" for token in talk(line).tokens):
        return None
    elif found := says("R ,|(? because|from|after|due_to X=R", line) or says("A , !and|so X=B", line):
        if found["A"] and not is_reason(found["X"], players):
            return None
        line, reason = found["R"] or found["A"], f", because {found['X'].removesuffix(')')}"
    changed = says(_BY_SO_MUCH, line, players)
    if not (found := changed or says(_STANDING, line, players)):
        return None
    typed, verb = found["Y"] or found["U"] or found["X"], f"{found['V']} {found['W']}".strip().lower()
    unit = next((key for key, each in _UNITS.items() if says(each, typed)), None)
    if not changed and not (unit or found["L"]) and verb in ("has", "have", "is", "'s", ""):
        return None
    if changed and not unit and abs(_amount(found["W"])) >= _LEAST_POWER:
        return None
    if not verb and (needs_verb or unit != "health" or not found["X"]):
        return None
    if not (count := _count_of(found["A"], unit, counts, players)):
        return None
    change = _amount(found["W"]) if changed else _amount(found["N"]) - count.amount
    if not change:
        raise Repeated("that is in the score already")
    if changed and verb[0] != "+":
        if count.unit == "damage" and verb[0] == "l":
            return None
        if count.unit == "damage" and not unit:  # To one who thinks of health, `bo -3` is more damage.
            raise Ambiguous(found["W"], [f"damage {change:+}", f"damage {-change:+}"])
        change = -abs(change)
    return f"{count.player}: {count.card} {count.word or count.unit} {change:+}{reason}"


def _count_of(whose: str, unit: str | None, counts: Iterable[Count], players: Sequence[str]) -> Count | None:
    owned = says("P 's? A?", whose, players)
    owner, thing = owned and player_called(owned["P"], players), _words(owned["A"] if owned else whose)
    fitting: dict[tuple[str, str], Count] = {}
    for count in counts:
        is_owned = owner == count.player if owner else thing
        is_named = thing <= _words(count.card) if thing else not count.card
        if is_owned and is_named and unit in (None, count.unit):
            fitting.setdefault((count.player, count.card), count)
    if len(fitting) > 1:
        raise Ambiguous(whose, [f"{player}'s {card}" for player, card in fitting])
    return next(iter(fitting.values()), None)


def _amount(typed: str) -> int:
    """`a` is 1."""
    last = talk(typed).tokens[-1]
    return last.value if last.kind == "number" else 1


def _words(name: str) -> set[str]:
    return set(re.findall(r"\w+", name.casefold())) - {"the", "s", "his", "her", "their"}
