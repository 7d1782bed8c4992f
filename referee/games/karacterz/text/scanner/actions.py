"""The actions that are no card: Half and Full ones, and a Combat Attack given by its type and plus."""

from collections.abc import Sequence

from referee.core.text.reader import Reader, Vocabulary
from referee.core.text.words import Data
from referee.games.karacterz.schema.keywords import BASIC_ACTIONS, basic_name, choices_of
from referee.games.karacterz.text.mentions import Kind, Mention
from referee.games.karacterz.text.vocabulary import ACTIONS, BONUSES, FORMS, STATS

_KINDS: dict[str, Kind] = {"attack": "attack", "block": "block", "boost": "boost"}
_CHOOSING = (":", ",", "-", "(", "with", "on", "to", "for", "against", "vs", "using", "in", "of", "my", "his")
_BEFORE_PLUS = (
    *("card", "plus", "with", "of", "at", "(", ",", ":", "a", "that", "thats", "which", "is", "has", "gives"),
    *("says", "worth", "bonus", "adds", "does", "deals", "attack"),
)


def read(reader: Reader, cards: Vocabulary[str]) -> Mention | None:
    """The words may come in any order: `full magic attack`, `half block (physical)`, `+3 agility attack`."""
    start = reader.at
    token = reader.peek()
    plus = reader.number() if token and token.signed else None
    if attack := _plus_in_the_middle(reader):
        return attack
    is_plain = bool(reader.skip("plain", "basic", "regular", "normal", "standard", "ordinary"))
    form = kind = choice = None
    while not _sees_card(reader, cards) and not (kind and choice and form):
        if not form and not _has_number(reader) and (form := _form(reader)):
            continue
        if plus is not None and reader.sees("attacks"):
            break  # `staff + 2 magic attacks padded`
        if not choice and not kind and reader.skip("attack boost", "atk boost"):
            kind, choice = "boost", "atk"
        elif not kind and (kind := reader.take(ACTIONS)):
            continue
        elif choice or not (choice := _choice(reader, cards, kind, form)):
            break
    if kind == "boost" and choice in ("atk", "defend"):
        form = form or "full"
    if form and kind and plus is None:
        name = basic_name(form, kind, choice)
        if name not in BASIC_ACTIONS:
            raise reader.ambiguous(start, [basic_name(form, kind, each) for each in choices_of(form, kind)])
        return Mention(_KINDS[kind], name)
    if form and choice and plus is None:
        raise reader.ambiguous(
            start, [n for n, b in BASIC_ACTIONS.items() if (b.form, b.choice) == (form, choice)]
        )
    if choice and kind == "attack" and not form:
        return _combat_attack(reader, choice, plus, is_plain)
    if choice and kind == "boost" and plus is None:
        raise reader.refusal(f'write "half {choice} boost", or a total such as "{choice} +2"')
    if choice and kind and plus is None:
        raise reader.ambiguous(
            start, [n for n, b in BASIC_ACTIONS.items() if (b.kind, b.choice) == (kind, choice)]
        )
    reader.at = start
    return None


def starts_here(reader: Reader) -> bool:
    """Whether the words here are a Half or Full action, or an attack by its type. It stays put."""
    start = reader.at
    found = reader.matches(FORMS, STATS)
    reader.at += found[0].length if found else 0
    is_action = bool(found and reader.matches(FORMS, STATS, ACTIONS))
    reader.at = start
    return is_action


def bare_action(reader: Reader, end: int) -> str:
    """The type of `magic attack`, if those words reach from here to `end`."""
    stat = next((match.name.meaning for match in reader.matches(STATS)), "")
    return stat if end == reader.at + 2 and reader.tokens[end - 1].text in ("attack", "attacks") else ""


def plain_attack(stat: str, plus: int) -> Mention:
    definition: Data = {"kind": "attack", "type": stat, "plus": plus}
    return Mention("attack", f"{stat.title()} Attack {plus:+}", definition=definition)


def attack_among(candidates: Sequence[str]) -> str | None:
    """The one attack that `full magic` could be."""
    attacks = [name for name in candidates if name in BASIC_ACTIONS and BASIC_ACTIONS[name].kind == "attack"]
    return attacks[0] if len(attacks) == 1 else None


def lone_stat(reader: Reader, cards: Vocabulary[str], words: Vocabulary[str] = STATS) -> str | None:
    """A stat that starts neither a total nor a card's name."""
    if reader.sees("a") or _sees_card(reader, cards) or _has_number(reader):
        return None
    return reader.take(words)


def _plus_in_the_middle(reader: Reader) -> Mention | None:
    """`agility +2 attack`."""
    start = reader.at
    stat, plus = None if reader.sees("a") else reader.take(STATS), reader.token("number")
    if stat and plus and plus.signed and not _has_number(reader) and reader.skip("attack"):
        return _combat_attack(reader, stat, plus.value, is_plain=False)
    reader.at = start
    return None


def _form(reader: Reader) -> str | None:
    return "half" if reader.skip("1/2", "½") else reader.take(FORMS)


def _choice(reader: Reader, cards: Vocabulary[str], kind: str | None, form: str | None) -> str | None:
    start = reader.at
    opening = reader.skip(*_CHOOSING) if kind else None
    choice = lone_stat(reader, cards, BONUSES if kind in (None, "boost") else STATS)
    # In `full block vs magic attack +2` and `+1 atk, magic attack +2`, the stat is the later attack's.
    may_be_later = opening in ("against", "vs") or (kind and not form)
    if choice and not (may_be_later and reader.matches(ACTIONS)):
        if opening == "(":
            reader.skip(")")
        if choice in ("magic", "agility", "physical") or (
            choice in ("atk", "defend") and _boosts(reader, kind)
        ):
            return choice
    reader.at = start
    return None


def _boosts(reader: Reader, kind: str | None) -> bool:
    return kind == "boost" or any(match.name.meaning == "boost" for match in reader.matches(ACTIONS))


def _combat_attack(reader: Reader, stat: str, plus: int | None, is_plain: bool) -> Mention:
    start = reader.at
    if plus is None:
        opening = []
        while word := reader.skip(*_BEFORE_PLUS):
            opening.append(word)
        token = reader.token("number")
        is_plus = token is not None and (token.signed or not {"plus", "adds"}.isdisjoint(opening))
        # The number of `physical attack, +2 atk` is the total's.
        if token and is_plus and (_has_number(reader) or not reader.matches(BONUSES)):
            plus = token.value
            reader.skip("bonus", "modifier", "on it", "on the card")
            if "(" in opening:
                reader.skip(")")
        elif not token and reader.skip("no plus", "no bonus", "no modifier"):
            plus = 0
    if plus is None:
        reader.at = start
        plus = 0 if is_plain or reader.sees("enhance", "with enhance", ", enhance") else None
    if plus is None:
        raise reader.refusal(
            f'say which: "{stat} attack +0" for a Combat Attack card with that plus, '
            f'"full {stat} attack" or "half {stat} attack"'
        )
    attack = plain_attack(stat, plus)
    name, definition = attack.name, attack.definition or {}
    start = reader.at
    reader.skip(",", "with", "and")
    if not reader.skip("enhance"):
        reader.at = start
    elif enhance := reader.figure(STATS):
        name += f", Enhance {enhance[0].title()} {enhance[1]}"
        definition["enhance"] = dict([enhance])
    else:
        raise reader.refusal(f'give the type and the amount, as in "enhance {stat} 2"')
    return Mention("attack", name, definition=definition)


def _sees_card(reader: Reader, cards: Vocabulary[str]) -> bool:
    return any(match.length > 1 for match in reader.matches(cards))


def _has_number(reader: Reader) -> bool:
    """Whether a total starts here, with its number after it."""
    found = reader.matches(BONUSES)
    following = reader.peek(found[0].length) if found else None
    if following and following.text in (":", "="):
        following, name = reader.peek(found[0].length + 1), reader.peek(found[0].length + 2)
        if name and name.text[:3] == reader.tokens[reader.at].text[:3]:
            return False  # `full physical: 10 phys`
    return following is not None and following.kind == "number"
