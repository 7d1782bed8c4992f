"""A fighter's totals in words: `physical 9`, `+2 atk`, `M11`, `a half bonus of 2`, `damage 17`."""

from referee.core.text.english import phrases
from referee.core.text.reader import Reader, Vocabulary
from referee.games.karacterz.schema.keywords import BONUSES as BONUS_NAMES
from referee.games.karacterz.schema.keywords import STATS as STAT_NAMES
from referee.games.karacterz.text.mentions import Mention
from referee.games.karacterz.text.scanner import actions
from referee.games.karacterz.text.vocabulary import BONUSES, COUNTERS, DEFEND_FIRST, STATS, is_plain_word

_MOST_COPIES = 7
"""Nobody holds so many of one Stat card."""
_MORE = frozenset(("extra", "more", "bonus", "additional"))
_BEFORE_NAME = phrases(
    "points of, point of, pts of, points in, in, to, of, extra, more, bonus, additional, other, general",
    "generic, flat, regular, normal, plain, raw, base, total, to my, to his, to her",
)
_BEFORE_NUMBER = phrases(
    ":, =, of, is, at, plus, was, are, total, totals, comes to, adds up to, is a, only, just, like, now",
    "currently, exactly, still, already, up to, sits at, stands at, which is, thats, being",
)


def read(reader: Reader, cards: Vocabulary[str]) -> Mention | None:
    start = reader.at
    token = reader.peek()
    if token and token.kind == "dice" and token.text[1:].isdigit() and len(token.text) <= len("d99"):
        reader.at += 1
        return Mention("total", "defend", int(token.text[1:]))  # `D2`: this game has no dice.
    if counted := _counted_stat(reader, cards):
        return counted
    figure = read_figure(reader, COUNTERS)
    if figure is None:
        return None
    name, amount = figure
    if start and reader.tokens[start - 1].text == "no" and reader.tokens[start].kind == "word":
        return None  # `no armor + 10 agility`
    end = reader.at
    for reader.at in range(start + 1, end):  # `one in full plate`
        if any(reader.at + match.length > end and match.length > 1 for match in reader.matches(cards)):
            return None
    reader.at = end
    if name == "hand" and reader.at == start + 2 and reader.tokens[start].kind == "number":
        return None  # `in one hand`
    if name == "cards":
        raise reader.ambiguous(start, [f"deck {amount}", f"hand {amount}"])
    number = next(token for token in reader.tokens[start:] if token.kind == "number")
    if number is token and name in ("half", "full"):
        end, reader.at = reader.at, start + 1
        if actions.read(reader, cards) and not reader.token("number"):
            raise reader.refusal(f'"{reader.typed(start)}": write each action, with "then" between them')
        reader.at = end
    if number is token and number.signed and all(match.length == 1 for match in reader.matches(cards)):
        reader.skip("boost", "buff")  # `+4 atk boost`
    if name == "damage" and not _MORE.isdisjoint(reader.typed(start).lower().split()):
        raise reader.refusal(f'for "{reader.typed(start)}", write "atk {amount:+}"')
    if name not in BONUS_NAMES and number.signed:
        advice = f'. A bonus to attacks is "atk {amount:+}"' if name == "damage" else ""
        raise reader.refusal(f'"{reader.typed(start)}" takes no sign{advice}')
    is_dash = amount < 0 and reader.text[number.start + 1].isspace()
    # In `fireball - 2 defend`, the dash may be a minus or not: the Defend is the target's either way.
    if is_dash and (name in STAT_NAMES or ("defend" in name and (number is not token or start == 0))):
        name = name.replace("_", " ")
        raise reader.refusal(f'write "{name} {-amount}" or, to lower it, "{name} {amount}"')
    return Mention("total", _typed_defend(reader, cards) if name == "defend" else name, amount)


def _counted_stat(reader: Reader, cards: Vocabulary[str]) -> Mention | None:
    """`4x physical` and `physical x4`."""
    start = reader.at
    before = reader.token("times")
    stat = actions.lone_stat(reader, cards)
    times = before or reader.token("times")
    if stat and times and (reader.done or reader.sees(",", "and", "vs", "against")):
        return Mention("total", stat, times.value)
    reader.at = start
    return None


def read_figure(reader: Reader, *others: Vocabulary[str]) -> tuple[str, int] | None:
    """A bonus, or a name from `others`, with its number on either side."""
    start = reader.at
    amount = reader.number()
    is_towards = amount is not None and _skip_all(reader, _BEFORE_NAME)
    name_start = reader.at
    is_other_word = _is_article(reader) or (reader.sees("attacks") and not is_towards)
    known = (BONUSES, *others, DEFEND_FIRST) if amount is None else (BONUSES, *others)
    name = None if is_other_word or is_plain_word(reader, *known) else reader.take(*known)
    if name and name.endswith("_defend") and amount is not None and _sees_stray_number(reader):
        # `10 agility def 2` is two totals.
        reader.at = name_start
        name = reader.take(STATS) or reader.take(BONUSES)
    reader.skip("bonus", "bonuses", "score", "points", "power", "rating", "value")
    if name is not None and amount is None:
        following = reader.peek(1)
        if following and following.kind == "number" and following.value >= _MOST_COPIES:
            reader.skip("stat")  # `magic stat 9`
        reader.skip("stat is", "stat of", "stat total", "stats total", "stat at", "stat was")
        _skip_all(reader, (*_BEFORE_NUMBER, ", which is", ", which stands at"))
        amount = reader.number()
    if name is None or amount is None:
        reader.at = start
        return None
    return name, amount


def enhance_amount(reader: Reader) -> str:
    """Takes what follows the word Enhance, and gives its figure if there is one: "magic 2" or "2"."""
    start = reader.at
    reader.skip("of", "for", "by", "with")
    figure = reader.figure(STATS)
    if figure and reader.tokens[start].text != "with":
        return f"{figure[0]} {figure[1]}"
    reader.at = start
    reader.skip("of", "for", "by")
    if (token := reader.token("number")) and not reader.matches(BONUSES):
        return str(token.value)
    reader.at = start
    return ""


def _typed_defend(reader: Reader, cards: Vocabulary[str]) -> str:
    """The end of `defend 2 against magic`."""
    start = reader.at
    if reader.skip("against", "vs", "(") and (stat := actions.lone_stat(reader, cards)):
        return f"{stat}_defend"
    reader.at = start
    return "defend"


def _skip_all(reader: Reader, skipped: tuple[str, ...]) -> bool:
    start = reader.at
    while reader.skip(*skipped):
        pass
    return reader.at > start


def _sees_stray_number(reader: Reader) -> bool:
    token, following = reader.peek(), reader.peek(1)
    return token is not None and token.kind == "number" and (following is None or following.kind == "mark")


def _is_article(reader: Reader) -> bool:
    """`A6` and `6A` are Agility, and so is `A 6`. The `a` of `a 9 magic fireball` is not."""
    previous, token, following = reader.peek(-1), reader.peek(), reader.peek(1)
    if token is None or token.text != "a":
        return False
    if previous and previous.kind == "number" and previous.end == token.start:
        return False
    if following is None or (following.kind != "number" and following.text not in (":", "=")):
        return True
    name, its_number = reader.peek(2), reader.peek(3)
    is_counting = (
        name is not None and name.kind == "word" and not (its_number and its_number.kind == "number")
    )
    return following.start != token.end and is_counting
