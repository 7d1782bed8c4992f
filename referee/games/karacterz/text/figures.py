"""A card's definition, from its figures in words: `magic attack, +2, first strike`."""

from dataclasses import dataclass, field

from referee.core.files.reading import Document
from referee.core.text.errors import Refused
from referee.core.text.reader import Reader, synonyms
from referee.core.text.words import Data
from referee.games.karacterz.schema.keywords import COMBAT_KINDS, KINDS
from referee.games.karacterz.schema.keywords import STATS as STAT_NAMES
from referee.games.karacterz.schema.powers import LASTING, MODIFIERS, TRIGGERS
from referee.games.karacterz.text.power_phrases import first_fit, read_effect, read_terms, read_turns
from referee.games.karacterz.text.scanner.totals import read_figure
from referee.games.karacterz.text.vocabulary import STATS

PHRASES = (
    *("magic attack", "+2", "first strike", "enhance magic 1 at magic 8", "blocks agility", "boost"),
    *("atk 4", "round", "heal 2", "weapon", "2 hands"),
    *("hits all opponents", "poison 2 a turn", "target gets atk -2 next turn", "+3 if the target has armor"),
)

_KINDS = synonyms({kind: kind for kind in KINDS if kind != "combat"} | {"attack": "attack, combat attack"})
_KINDS.add("combat block", "block").add("combat boost", "boost").add("buff", "boost")
_FLAGS = synonyms(
    {
        "first_strike": "first strike, strikes first, fs",
        "unblockable": "unblockable, cant be blocked, cannot be blocked",
        "ignores_defend": "ignores defend, ignores defense, ignores def, ignoring defend",
        "repeats": "repeats, repeats next turn",
    },
    slips=True,
)
_TRAITS = synonyms({"bladed": "bladed", "hideable": "hideable, may be hidden, can be hidden"}, slips=True)
_AMOUNTS = synonyms({"heal": "heal, healing, restores", "draw": "draw"})
_HANDS = synonyms({"hands": "hand, handed, h"})
_SPANS = synonyms({"turn": "turn, one turn", "next turn": "next turn", "round": "round, whole round"})
_BEFORE_SPAN = ("lasts", "lasting", "for", "this", "the", "a", "until", "end of", "rest of")
_FILLERS = ("a", "an", "with", "it", "its", "is", "has", "that", "card", "gives", "grants", "gain", "gains")
_THRESHOLD = ("at", "if", "when")
_FIGURES = ("kind", "type", "own plus", "hands", "bladed", "hideable")
_NO_ATTACKS = {"hands", "bladed", "hideable", "lasts", "turns", "type", "plus"}
_SPAN_KEYS = {"lasts", "turns"}
_OWN_KEYS = (*_FIGURES, *_SPAN_KEYS, "plus")


def definition(figures: str) -> Data:
    """A TOML table is taken as it stands."""
    if figures.lstrip().startswith("{"):
        table: Data = Document("--card", f"card = {figures}").data["card"]
        return table
    card: Data = {}
    powers: list[Data] = []
    phrased: list[Data] = []
    terms: Data = {}
    is_after_moment = False
    for reader in Reader(figures, "--card").split(",", ";"):
        part = _read_part(reader, card, terms)
        if (
            is_after_moment
            and not part.terms
            and any(each.keys().isdisjoint(MODIFIERS) for each in part.powers)
        ):
            advice = 'join it to the power before with "and" or, if it always works, put it first'
            raise reader.refusal(f'"{reader.typed(0)[:80]}": {advice}')
        is_after_moment |= "when" in part.terms and part.terms_lead
        # In `if it hits, heal 2`, the terms are for what follows the comma.
        terms = {} if part.effects or part.powers else part.terms
        if part.powers or part.terms:
            phrased += _phrased_powers(reader, card, part)
        elif power := _write_part(reader, card, part):
            powers.append(power)
    if terms:
        raise Refused("write a condition before its effect, or after it with no comma between", "--card")
    if "kind" not in card and "type" not in card and card.keys() & {"heal", "lasts"}:
        card["kind"] = "boost"
    if "kind" not in card and (plus := _lone_plus(card, figures)):
        del card["gain"]
        card = {"kind": "attack"} | plus | card
    if "kind" not in card and "type" in card and "plus" in card:
        card["kind"] = "attack"
    if "kind" not in card:
        raise Refused(
            'say what kind of card it is: "physical attack +3", "block", "boost" or "weapon"', "--card"
        )
    if card["kind"] == "shield":
        card.setdefault("hands", 1)
    if "gain" in card and card["kind"] not in COMBAT_KINDS:
        card["bonuses"] = card.pop("gain")
    for power in powers:
        if "lasts" in card and ("gain" in power or card["kind"] != "attack"):
            power["lasts"] = card["lasts"]
    if any("lasts" in power for power in powers) and not card.keys() & {"gain", "blocks", *MODIFIERS}:
        del card["lasts"]
    _settle_spans(card, phrased)
    return card | ({"powers": powers + phrased} if powers or phrased else {})


def _lone_plus(card: Data, figures: str) -> Data | None:
    """With no other kind named, `physical +3` is an attack."""
    gain = card.get("gain", {})
    if len(gain) != 1 or not gain.keys() <= {*STAT_NAMES} or "+" not in figures or card.keys() & _NO_ATTACKS:
        return None
    ((stat, plus),) = gain.items()
    return {"type": stat, "plus": plus}


def _settle_spans(card: Data, phrased: list[Data]) -> None:
    """A span that stands alone is for the one power that could last."""
    open_ended = [power for power in phrased if _can_last(card, power) and not power.keys() & _SPAN_KEYS]
    if len(open_ended) == 1 and not _can_last(card, card):
        open_ended[0].update({key: card.pop(key) for key in sorted(card.keys() & _SPAN_KEYS)})
    for power in (card, *phrased):
        # An attack comes too late in its turn for that turn to be what is meant.
        is_late = card["kind"] == "attack" or power.get("when") in TRIGGERS
        if "lasts" in power or power.get("each_turn"):
            continue
        if "turns" in power:
            power["lasts"] = "next turn" if is_late else "turn"
        elif is_late and (power.keys() & {"disarm", "bars"} or {"gain", "to"} <= power.keys()):
            raise Refused('say how long the effect on others lasts: "next turn" or "this round"', "--card")
        elif card["kind"] == "attack" and power.keys() == {"if", "gain"} and "atk" in power["gain"]:
            power["lasts"] = "attack"


def _can_last(card: Data, power: Data) -> bool:
    keys = LASTING - MODIFIERS if card.get("kind") == "attack" else LASTING
    return bool(power.keys() & (keys | {"each_turn"}))


@dataclass
class _Part:
    """What commas set apart."""

    terms: Data
    """A `when` and an `if`."""
    least: Data = field(default_factory=dict)
    effects: list[tuple[str, object]] = field(default_factory=list)
    """Keys that can stand right in the card."""
    powers: list[Data] = field(default_factory=list)
    terms_lead: bool = True
    """Whether the terms came before every effect, and so are for them all."""


def _read_part(reader: Reader, card: Data, terms: Data) -> _Part:
    part = _Part(dict(terms))
    while reader.more(":", "(", ")"):
        if more := read_terms(reader):
            if more.keys() & part.terms.keys():
                raise _not_understood(reader)
            part.terms |= more
            part.terms_lead &= not part.powers and all(key in _FIGURES for key, _ in part.effects)
        elif reader.skip(*_THRESHOLD):
            part.least |= _thresholds(reader)
            part.terms_lead &= not part.powers and all(key in _FIGURES for key, _ in part.effects)
        elif power := read_effect(reader, card.get("kind")):
            part.powers.append(power)
        elif span := first_fit(reader, read_turns):
            part.effects += span.items()
        elif found := _effect(reader, card):
            if ("kind", "attack") in found:  # Its plus is then the card's own, whatever follows.
                found = [("own plus" if key == "plus" else key, value) for key, value in found]
            part.effects += found
            card |= {key: value for key, value in found if key == "kind" and key not in card}
        elif not reader.skip(*_FILLERS):
            raise _not_understood(reader)
    return part


def _write_part(reader: Reader, card: Data, part: _Part) -> Data | None:
    """A part's one effect is a power of its own if it has a threshold."""
    conditional = [each for each in part.effects if each[0] not in _OWN_KEYS] if part.least else []
    if part.least and len(conditional) != 1:
        raise _not_understood(reader)
    for key, value in part.effects:
        if (key, value) not in conditional:
            _write(reader, card, key, value)
    return {"if": {"at_least": part.least}, conditional[0][0]: conditional[0][1]} if part.least else None


def _phrased_powers(reader: Reader, card: Data, part: _Part) -> list[Data]:
    """A power for each effect of a part. Terms or a span that could be for one of several are refused."""
    terms, powers = part.terms, list(part.powers)
    if part.least:
        terms = terms | {"if": terms.get("if", {}) | {"at_least": part.least}}
    span: Data = {}
    for key, value in part.effects:
        if key in _SPAN_KEYS:
            _write(reader, span, key, value)
        elif key in _FIGURES or (key == "plus" and not terms):
            _write(reader, card, key, value)
        else:
            powers.append({"gain": {"atk": value}} if key == "plus" else {key: value})
    lasting = [power for power in powers if _can_last(card, power)]
    is_doubtful = terms and not part.terms_lead and len(powers) > 1
    clashes = any(
        power.get("when", terms.get("when")) != terms["when"] for power in powers if "when" in terms
    )
    if is_doubtful or clashes or (span and len(lasting or powers) != 1) or (part.effects and not powers):
        typed = reader.typed(0, len(reader.tokens))[:80]
        raise reader.refusal(
            f'"{typed}": put a comma between the effects, each with its own condition and span'
        )
    if span:
        (lasting or powers)[0].update(span)
    if not terms and card.get("kind") not in (None, *COMBAT_KINDS):
        for power in [each for each in powers if each.keys() == {"gain"}]:  # An equipped card's own bonuses.
            _write(reader, card, "gain", power["gain"])
            powers.remove(power)
    if terms.get("when") == "activate" and len(powers) > 1:
        raise reader.refusal("write an Activate power with several effects as a table, in braces")
    return [terms | power for power in powers]


def _thresholds(reader: Reader) -> Data:
    least = {}
    while True:
        reader.skip("you have", "at least", "you have at least")
        if not (total := read_figure(reader)):
            raise _not_understood(reader)
        least[total[0]] = total[1]
        reader.skip("+", "or more", "or higher")
        start = reader.at
        follows = reader.skip("and") and (total := read_figure(reader)) and total[0] in STAT_NAMES
        reader.at = start + 1 if follows else start
        if not follows:
            return least


def _effect(reader: Reader, card: Data) -> list[tuple[str, object]] | None:
    start = reader.at
    for read in (_blocks, _attack, _enhance, _gain, _other):
        if found := read(reader, card):
            return found
        reader.at = start
    return None


def _blocks(reader: Reader, card: Data) -> list[tuple[str, object]] | None:
    opens = reader.skip("blocks", "block", "stops")
    stats = list(STAT_NAMES) if opens and reader.skip("all", "everything", "all attacks") else []
    end = reader.at
    while not read_figure(reader) and not reader.sees("a") and (stat := reader.take(STATS)):
        stats.append(stat)
        end = reader.at
        reader.skip("and", "&", "/", "or", "+")
    reader.at = end
    if not stats or not (opens or reader.skip("block")):
        return None
    reader.skip("attacks")
    return [("kind", card.get("kind", "block")), ("blocks", stats)]


def _attack(reader: Reader, card: Data) -> list[tuple[str, object]] | None:
    """`+3 physical attack`. Printed on an attack card, `attack +2` is its own plus, and no Atk bonus."""
    plus = reader.number()
    stat = None if reader.sees("a") else reader.take(STATS)
    if stat and plus is None and (token := reader.peek()) and token.signed:
        plus = reader.number()
    word = reader.skip("attack", "combat attack", "atk" if stat else "attack")
    if not word or card.get("kind", "attack") != "attack":
        return None
    if plus is None and not _starts_total(reader, card):
        reader.skip("plus")
        plus = reader.number()
    if plus is not None and not stat:
        return [("plus", plus)]
    found: list[tuple[str, object]] = [("kind", "attack"), ("type", stat), ("plus", plus)]
    return [each for each in found if each[1] is not None]


def _starts_total(reader: Reader, card: Data) -> bool:
    """The number of `magic attack +3 atk next turn` is not the attack's."""
    start = reader.at
    found = read_figure(reader) and not reader.token("number")
    reader.at = start
    return bool(found)


def _enhance(reader: Reader, card: Data) -> list[tuple[str, object]] | None:
    if reader.skip("enhance", "enhances", "enh") and (figure := reader.figure(STATS)):
        return [("enhance", dict([figure]))]
    return None


def _gain(reader: Reader, card: Data) -> list[tuple[str, object]] | None:
    if not (total := read_figure(reader)):
        return None
    if card.get("kind") == "attack" and "type" not in card and total[0] in STAT_NAMES:
        return [("type", total[0]), ("plus", total[1])]
    return [("gain", dict([total]))]


def _other(reader: Reader, card: Data) -> list[tuple[str, object]] | None:
    if figure := reader.figure(_AMOUNTS, _HANDS):
        reader.skip("damage", "card", "cards")
        return [figure]
    if reader.skip("draw a card", "draws a card"):
        return [("draw", 1)]
    if flag := reader.take(_FLAGS, _TRAITS):
        return [(flag, True)]
    if kind := reader.take(_KINDS):
        return [("kind", kind)]
    if not reader.sees("a") and (stat := reader.take(STATS)):
        return [("type", stat)]
    start = reader.at
    while reader.skip(*_BEFORE_SPAN):
        pass
    if span := reader.take(_SPANS):
        return [("lasts", span)]
    reader.at = start
    if reader.skip("no plus", "no bonus"):
        return [("plus", 0)]
    if (plus := reader.number()) is None:
        return None
    reader.skip("damage", "dmg")
    return [("plus", plus)]


def _write(reader: Reader, card: Data, key: str, value: object) -> None:
    key = key.removeprefix("own ")
    known = card.get(key)
    if isinstance(known, list) and isinstance(value, list):
        card[key] = known + value
    elif isinstance(known, dict) and isinstance(value, dict) and not known.keys() & value.keys():
        card[key] = known | value
    elif known is None or (known == value and isinstance(value, str | bool)):
        card[key] = value
    else:
        raise reader.refusal(f'"{reader.typed(0, len(reader.tokens))}" gives the card\'s {key} a second time')


def _not_understood(reader: Reader) -> Refused:
    forms = ", ".join(f'"{phrase}"' for phrase in PHRASES)
    typed = reader.typed(0, len(reader.tokens))[:80]
    return reader.refusal(f'"{typed}" is not understood. Use phrases such as {forms}')
