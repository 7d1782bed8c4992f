"""What players say of the score, as against a move: `bo takes 7`, `her castle is at 12`."""

import re
from collections.abc import Iterable, Sequence

from referee.core.engine.ledger import Step
from referee.core.names import find, listed
from referee.core.prompt.table_talk import with_names
from referee.core.text.errors import Ambiguous, Disputed, Repeated
from referee.core.text.reader import Reader
from referee.core.text.words import Count

_AMOUNT = r"(?:\d+|an?|one|two|three|four|five)"
IS_STATEMENT = re.compile(
    rf"(?i)[\w' ]+? (?:(?:takes?|took|loses?|lost|heals?|gains?|gets|draws?|discards?)(?: for)?"
    rf" \+?{_AMOUNT}\b|(?:is|are|goes|drops)(?: now)? (?:at|on|down to|up to|to) \d)"
)
_LOSS = re.compile(r"(?i)(.+?) (?:takes|took|loses|lost) (\w+)(?: (?:damage|dmg|life|health|hp))?")
_GAIN = re.compile(
    r"(?i)(?P<who>.+?) (?:(?P<heals>heal(?:s|ed))(?: for)?|gets|gains)(?: [a-z]+)?"
    r" \+?(?P<amount>\d{1,6})(?: [a-z]+)?"
)
IS_RESULT = re.compile(
    r"(?i)(?:(?:so|and|it|that)(?:'?s| is)? )*(?:an? )?(?:hits?|miss(?:es|ed)?|no damage|goes through)\W*"
)
_COUNTED = 'that is in the score already. If it is more, start the line with "adjust"'
_LATEST_STEPS = 12
_UNITS = {
    "health": "life|lives|health|hp",
    "damage": "damage|dmg|points|damage pile|pile|score",
    "deck": r"cards?(?: left)? in (?:\w+ )?deck|deck",
    "hand": r"cards?(?: left)?(?: in (?:\w+ )?hand)?|hand",
    "magic": "magic|mana",
}
_UNIT = "|".join(_UNITS.values())
_STANDING = re.compile(
    rf"(?i)(?:set |put |that puts |that leaves |leaving )?(?P<who>.+?)(?: (?P<of>{_UNIT}))?"
    r"(?P<verb> has| have|(?: is|'s| should be| goes| drops| =)?(?: at| on| down to| up to| to)"
    r"| is| should be| =|)"
    rf" (?P<amount>\d{{1,6}})(?: (?P<unit>{_UNIT}))?(?P<left> left)?(?P<reason>,? (?:because|from|after) .+)?"
)


SOMEONE = "someone"
_BLOWS = (
    r"(?P<attacker>NAME) ?(?:hits|hit|attacks|->)(?: ?(?P<target>NAME))?(?: for)?"
    r" (?P<amount>\d+)(?: damage| dmg)?",
    r"(?P<attacker>NAME) (?:deals|dealt|does|did) (?P<amount>\d+)(?: damage| dmg)?(?: to (?P<target>NAME))?",
)
_BY_SO_MUCH = re.compile(
    rf"(?i)(?P<who>.+?):?(?: (?P<of>{_UNIT}))? (?:(?P<sign>[+-]) ?|(?P<loses>loses |lost ))"
    rf"(?P<amount>\d{{1,3}})(?: (?P<unit>{_UNIT}))?(?P<reason>,? (?:because|from|after) .+)?"
)


def check_not_counted(line: str, steps: Sequence[Step], may_differ: bool = False) -> None:
    """`bo takes 7`, just after an attack on Bo, tells what that attack dealt. It is no further damage."""
    if found := _GAIN.fullmatch(line):
        _check_not_gained(found, steps)
    if not (found := _LOSS.fullmatch(line)):
        return
    reader, who = Reader(found[2]), _words(found[1]) - {"castle", "champion", "leader", SOMEONE}
    amount = 1 if reader.skip("a") else reader.number()
    latest = [step for step in steps[-_LATEST_STEPS:] if "adjust" not in step.rule.id]
    blows = [step for step in latest if who <= _words(step.target or step.actor)]
    totals = [step.total for step in blows if step.label == "Damage"]
    if amount is None or not (who or found[1] == SOMEONE):
        return
    if amount in totals or (totals and amount == sum(totals)):
        raise Repeated(_COUNTED)
    if not may_differ and (any(step.target for step in blows) or not who):
        dealt = [str(step.total) for step in blows if step.target and step.label == "Damage"]
        raise Disputed(
            f"{amount} is not what the attack dealt{f', which is {listed(dealt)}' if dealt else ''}. "
            'If that is on top, give it a line that starts with "adjust"'
        )


def _check_not_gained(gain: re.Match[str], steps: Sequence[Step]) -> None:
    """`ann heals 5` or `bo gets +4 atk`, just after the card that did it."""
    who, amount = _words(gain["who"]), int(gain["amount"])
    for step in steps[-_LATEST_STEPS:]:
        if "adjust" in step.rule.id or not (who <= _words(step.actor) or who <= _words(step.target)):
            continue
        notes = " ".join(note.text for note in step.notes)
        has_healed = step.label.startswith("Heal") and amount in (step.total, *(x.amount for x in step.lines))
        if has_healed if gain["heals"] else re.search(rf"\+{amount}\b", notes):
            raise Repeated(_COUNTED)


def blow_in(line: str, players: Sequence[str]) -> tuple[str, str, str] | None:
    """The attacker, the target and the damage of `ann hits bo for 7`, which names no card."""
    for pattern in _BLOWS:
        if found := with_names(pattern, players).fullmatch(line):
            attacker = find(found["attacker"], players) or ""
            others = [name for name in players if name != attacker]
            target = found["target"] or (others[0] if len(others) == 1 else "")
            return (attacker, target, found["amount"]) if target else None
    return None


def as_change(
    line: str, counts: Iterable[Count], players: Sequence[str], needs_verb: bool = False
) -> str | None:
    """The words for `adjust` that make a count what the line says. After `adjust`, `life 3` may be a gain."""
    line = re.sub(r"(?i) (?:is out of|has no|has run out of) cards(?: left)?$", " has 0 cards", line)
    changed = _BY_SO_MUCH.fullmatch(line)
    stated = None if changed else _STANDING.fullmatch(line)
    found = changed or stated
    if not found:
        return None
    typed = found["unit"] or found["of"]
    if stated and not (typed or stated["left"]) and stated["verb"].lower() in (" has", " have", " is", ""):
        return None
    unit = next((key for key, each in _UNITS.items() if typed and re.fullmatch(f"(?i){each}", typed)), None)
    if stated and not stated["verb"] and (needs_verb or unit != "health" or not stated["of"]):
        return None
    owner = with_names(r"(NAME)(?:'s?)?(?!\w)", players).match(found["who"])
    thing = _words(found["who"][owner.end() if owner else 0 :])
    fitting: dict[tuple[str, str], Count] = {}
    for count in counts:
        is_owned = owner[1].casefold() == count.player.casefold() if owner else thing
        is_named = thing <= _words(count.card) if thing else not count.card
        if is_owned and is_named and unit in (None, count.unit):
            fitting.setdefault((count.player, count.card), count)
    if not fitting:
        return None
    if len(fitting) > 1:
        raise Ambiguous(found["who"], [f"{player}'s {card}" for player, card in fitting])
    (count,) = fitting.values()
    change = int(found["amount"]) - (count.amount if stated else 0)
    if not change:
        raise Repeated("that is in the score already")
    if not stated and found["sign"] != "+":
        if count.unit == "damage" and (found["loses"] or not typed):
            return None  # To one who thinks of health, `bo -3` is more damage.
        change = -change
    return f"{count.player}: {count.card} {count.word or count.unit} {change:+}{found['reason'] or ''}"


def _words(name: str) -> set[str]:
    return set(re.findall(r"\w+", name.casefold())) - {"the", "s", "his", "her", "their"}
