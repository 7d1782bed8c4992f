"""Which command a line at the prompt means."""

import re
from collections.abc import Callable, Container, Iterator
from typing import NamedTuple

from referee.core.errors import Missing, RefereeError
from referee.core.names import find
from referee.core.prompt.scorebook import Scorebook
from referee.core.prompt.table_talk import NOISES, with_names
from referee.core.text.errors import Ambiguous
from referee.core.text.lines import split_command
from referee.core.text.tokens import LONGEST_LINE


class Command(NamedTuple):
    name: str
    """Empty for a turn."""
    rest: str
    unread: str = ""
    """A remark after the command, on which nothing is done."""


_OPENING = re.compile(
    rf"(?i)(?:(?:{NOISES}|no|wait|hang on|hold on|actually|my bad|can you|could you)\b[\s,.!:]*)+"
)
_CLOSING = re.compile(r"(?i)(?:[\s,]+(?:please|pls|thanks|now|then|again|so far)|[\s.!?])+$")
_THAT = r"(?: (?:that|it|this|the|my|last|previous|one|lines?|turns?|moves?|plays?|rolls?|attack|NAME's))*"
_STANDING = (
    r"(?:scores?|tally|scoreboard|status|standings?|state|board|table|totals?|life|lives|health|hp|ranks?|damage"
    r"|piles?|castles?|winning|ahead|leading|lead|won|wins|winner|stand|left|turn is it)"
)
_UNDO = re.compile(
    r"(?i)(?:undo|revert|rewind|go back|back up|scratch|cancel|"
    rf"take(?= .*back)){_THAT.replace('|NAME', '|[a-z]+')}"
    rf"(?: back)?(?: (\d+|two|three|four|five))?{_THAT.replace('|NAME', '|[a-z]+')}(?:[,.;:!]| -|$) *(.*)"
)
_OTHER_WORDS = {
    r"help\b.*|commands|what (?:can|do) i (?:type|say)|how does this work": "help",
    r"w?h?oops|(?:that(?:'s| is| was) )?(?:wrong|a mistake)|mistake|misplay": "undo",
    r"undo twice": "undo 2",
    rf"redo{_THAT}|put (?:it|that) back": "redo",
    r"(?:why|explain)\b.*?\bturn (\d+)\b.*": r"why \1",
    r"(?:why(?= \D)|explain|how come|how much did|how did|how was|how is that|how's that|"
    r"what happened|breakdown|details)\b.*": "why",
    r"break (?:it|that) down|show (?:me )?(?:the |your )?(?:maths?|work|working|breakdown|"
    r"calculation)": "why",
    r"(?:what can|what may|(?:show |list )?(?:legal )?(?:moves|"
    r"options)(?: for)?) (NAME)(?: do| play)?": r"moves \1",
    r"(?:what are |show |list )?(NAME)(?:'s)? (?:legal )?(?:moves|options)": r"moves \1",
    r"(?:what should|best (?:move |play )?for|best move|best play|hint for|"
    r"hint) (NAME)(?: do| play)?": r"best \1",
    r"(?:what(?:'s| is) )?(NAME)(?:'s)? best (?:move|play)": r"best \1",
    r"(?:(?:add|new) player|player(?: \d)?|p\d(?= is|:)):?(?: is)? (.+)"
    r"|(?:add|join) (?!card|\d|\+)(\w+[,:] .+)": r"seat \1\2",
    r"(?:(?:new|add|define|create) (?:a )?card|define):? (.+)": r"card \1",
    r"(?:what does|what do) (.+) do|(?:look up|lookup|show card) (.+)": r"cards \1\2",
    r"(?:how much|how many|what)(?: damage| dmg)? (?:would|will|does) (?:(NAME)'s )?(?:an? |my )?(.+?) "
    r"(?:do|deal|hit for)(?: (?:to|against|on|vs)( NAME))?": r"if \1 \2 at\3",
    r"(?:how many cards (?:does|do|has)|what (?:does|has)|show(?: me)?) NAME"
    r"(?: have| got| hold)?(?: left)?": "score",
    r"(?:rule|what(?:'s| is) the rule (?:for|on|about)|how does|how do) (.+?)(?: work)?": r"rules \1",
    r"(?:am i|are we|is NAME) (?:winning|ahead|losing|behind|dead|alive|in the lead)": "score",
    r"(?:(?:what|how much|how many|who)\b[a-z' ]*? if|what about|suppose|say|try) (.+)": r"if \1",
    r"(?!.*\b(?:would|will|against|vs|deals?|do$|if)\b)(?:what|whats|who|whos|whose|how|hows|where|"
    rf"show|print|tell|list|display)\b\D*\b{_STANDING}\b\D*": ("score"),
    rf"(?:(?:the|final|current|total|game|check|and) )*{_STANDING}(?: (?:check|and |totals?|piles?|"
    rf"{_STANDING}))*|save(?: game)?": ("score"),
}
"""How else people put a command."""
_ODDS = (
    r"(?:what(?: are|'?s| is) )?(?:the )?(?:(NAME)'?s )?(?:odds|chances?|probability)(?: of| that| for|"
    r" to|:)? (.+)"
    r"|(?:can|could|does|will|would|how likely is) ()(.+)"
)
_SUCCEEDS = re.compile(r"(?i)\b(?:to )?(?:(?:beat|kill|hit|defeat|slay)(?:s|t?ing)?|wins? against)\b")
_NO_MOVE = (
    r"(?:(?:it's|it is|is|on to|onto|start(?: of)?|begin|end(?: of)?|next|new|the|NAME'?s?) )*"
    r"(?:turn|round|game)(?: \d+| of NAME| over| ends| done| begins| starts)?(?:[,:]? NAME)?"
    r"|NAME (?:is exhausted|is out of cards|has no cards(?: left)?)"
    r"|thanks|thank you|ok|okay|nice|ouch|lol|wow"
    r"|end|next|done|start|go|gg|good game|replenish(?:ment)?|NAME (?:goes|is|plays) first|NAME starts"
    r"|(?:so )?(?:the )?[\w'-]+(?: \w+)? (?:dies|died|survives|is (?:dead|slain|eliminated|destroyed|"
    r"ko'?e?d)|goes down)"
    r"|(?:let's|lets|we(?:'re| are| will|'ll)?|this is) [a-z' ,-]*"
)
"""What may be said between moves. Where a game has no use for it, it changes nothing."""
_ENDING = r"(?i)(?:the )?end(?: (?:the )?game)?|game over|gg|done|\w+ (?:wins|won)(?: the game)?"
_PREFACE = re.compile(
    r"(?i)(?:let's|lets|we(?:'re| are)?|this is|new game|hi|hello)\b[a-z' ,-]*[.!:] +(?=\w)"
)
_NOBODY = (
    r"(?!(?:it|this|that|there|the|a|an|all|we|i|he|she|they|what|who|how|turn|round|game|setup|mode)\b)"
)
_HAS = (
    r"(?: also)? (?:has|have|got|gets|plays|is playing|uses|is using|brings|takes(?! it| \d+$)|runs"
    r"|starts with|with)(?: also)?"
)
_SEATING = re.compile(rf"(?i){_NOBODY}([^\W\d]\w*)(?:{_HAS}|:| -| =|( is)|'s)(?: got)? +(.+)")
_EVERYONE = re.compile(
    rf"(?i)(?:each player|each|both(?: players)?|everyone|everybody|(?:they|we|\w+ and \w+)(?: both| each)?)"
    rf"{_HAS} (.+?)(?: each)?"
)
_FORGOTTEN = (
    r"(?:(?:i |we )?forgot(?: that)?,? |(?=NAME (?:also|had) ))"
    r"(NAME)(?: also)? ha[sd] (.+?)(?: all along| too)?"
)
"""What a player has had from the start, which may be said at any time."""
_DEFINING = re.compile(r"(?i)(?:the |an? )?([^\W\d][\w' -]{0,40}?)(?: is| has|:| =)(?: an?)? +(.+)")
_LEAVING = re.compile(
    r"(?i)(?:(?:ok|okay|thanks|gg|save and)\W+)*(?:quit\b.*|exit\b.*|:?q|(?:good ?)?bye|good ?night)\W*"
)
_ANOTHER_LINE = re.compile(r"[;.] +(?=(?i:seat|card|adjust) [^;]*:|(?i:score|why)\W*$)")
_BETWEEN_NAMES = r"(?:,? and|,| &| vs?\.?| versus) "
_ROLL_CALL = re.compile(
    rf"(?i:(?:the |\w+ )?players(?: are|:|,)?) (\w+(?:{_BETWEEN_NAMES}\w+)+)\.?"
    r"|(?i:seat )?([A-Z]\w+(?:(?:, [A-Z]\w+)*(?:,? and| &| vs?\.?| versus) [A-Z]\w+)+)\.?"
)
_ANOTHER_SEAT = re.compile(r"(?:[;.,] +(?:and )?| and )(?=[A-Z]\w+(?: has| is|'s castle)\b)")


def is_leaving(line: str) -> bool:
    return bool(_LEAVING.fullmatch(line.strip()))


def lines_in(line: str, book: Scorebook) -> list[str]:
    """Most often just the one. But `seat Ann: ...; seat Bo: ...` is two."""
    if len(line) > LONGEST_LINE or line.lower().startswith("if "):
        return [line]
    line = line[preface.end() :] if (preface := _PREFACE.match(line)) else line
    if not book.now.players and (found := _ROLL_CALL.fullmatch(line)):
        return [f"seat {name}" for name in re.split(_BETWEEN_NAMES, found[1] or found[2])]
    parts = _ANOTHER_SEAT.split(line)
    is_seating = not book.now.players and len(parts) > 1 and _SEATING.fullmatch(parts[0])
    return (
        parts
        if is_seating and _reads(lambda: book.read_seat("", parts[1].split(maxsplit=2)[-1]))
        else _ANOTHER_LINE.split(line)
    )


def command_of(line: str, commands: Container[str], book: Scorebook) -> Command:
    """A turn that is asked as a question is only tried."""
    players, (first, rest) = book.now.players, split_command(line)
    if len(line) > LONGEST_LINE or first == "adjust":
        return Command("", line)
    if first in ("seat", "if", "cards", "rules", "ruling"):
        return Command(first, rest)
    bare = line.replace("’", "'")
    if (opening := _OPENING.match(bare)) and not find(first.strip(",:"), players) and bare[opening.end() :]:
        bare = bare[opening.end() :]
    said = _CLOSING.sub("", bare)
    if found := _UNDO.fullmatch(said):
        return Command("undo", found[1] or "", found[2])
    for pattern, plain in _OTHER_WORDS.items():
        if (found := with_names(pattern, players).fullmatch(said)) and not find(said, players):
            said = found.expand(plain)
            break
    first, rest = split_command(said or "help")
    if first == "card":
        return _card(rest, book)
    if first == "if" and (found := with_names(r"(?!NAME\b)(.+ at (NAME))", players).fullmatch(rest)):
        others = [name for name in players if not find(found[2], [name])]
        rest = f"{others[0]} {rest}" if len(others) == 1 else rest
    if first == "if":
        return Command(first, rest.removesuffix(" at"))
    if first in commands:
        return Command(first, rest)
    if (found := with_names(_ODDS, players).fullmatch(said)) and not find(first, players):
        return Command("if", f"{found[1] or ''} {_SUCCEEDS.sub('attacks', found[2] or found[4])}".strip())
    if book.now.position and book.now.position.outcome.get("winners") and re.fullmatch(_ENDING, said):
        return Command("score", "")
    if found := with_names(_FORGOTTEN, players).fullmatch(said):
        name, more = found.groups()
        if _reads(lambda: book.read_seat(name, more, adds=True)):
            return Command("seat more", f"{name}: {more}")
    if found := re.fullmatch(r"(?i)what(?:'s| is| are)(?: an?| the)? ([a-z' -]+)", said):
        return Command("cards" if book.now.cards.peek(found[1]) else "rules", found[1])
    if re.search(r"\w\?+$", line):
        return Command("if", line)
    other = next(_other_meanings(said, book), None)
    if other and (_is_surely_a_seat(other, said, book) or not _reads(lambda: book.position().read(line))):
        return other
    return Command("", line)


def _is_surely_a_seat(command: Command, said: str, book: Scorebook) -> bool:
    """Equipment may be played, too. But not by one who `has` it, or who was seated with nothing."""
    name = find(command.rest.partition(":")[0], book.now.players)
    is_bare = name and not book.now.seats.get(name, "?") and re.match(r"\w+(?::| -)", said)
    is_had = re.match(r"(?i)\w+(?: and \w+)? (?:also |both |each )?ha(?:s|ve) ", said)
    return command.name.startswith("seat") and bool(is_bare or is_had)


def _other_meanings(said: str, book: Scorebook) -> Iterator[Command]:
    """What a line may mean that is no turn: a seat, more for a seat, a card, or nothing."""
    now = book.now
    has_begun = bool(now.position and now.position.turn)
    seat, card = None if has_begun else _SEATING.fullmatch(said), _DEFINING.fullmatch(said)
    definition = None
    if card and _is_a_name(card[1], now.players) and _reads(lambda: book.drafts.read_card(card[1], card[2])):
        definition = Command("card", f"{card[1]}: {card[2]}")
    is_a_few = len(now.players) > 2 and re.match(r"\w+ and ", said)
    if not (has_begun or is_a_few) and (found := _EVERYONE.fullmatch(said)) and now.players:
        yield Command("seat everyone", found[1])
    if not has_begun and (found := with_names(r"(NAME) (?:goes first|starts)", now.players).fullmatch(said)):
        seat = _SEATING.fullmatch(f"{found[1]}: goes first")
    if seat and len(now.players) >= book.words.most_players and not find(seat[1], now.players):
        seat = None
    if definition and seat and seat[2] and not re.search(r"\b(?:has|with|and)\b", seat[3]):
        yield definition  # `Axe is a d8`, but `Ann is a two-hander with a d8`.
    if seat and _reads(lambda: book.read_seat(seat[1], seat[3], adds=True)):
        yield Command("seat more", f"{seat[1]}: {seat[3]}")
    if definition:
        yield definition
    if with_names(_NO_MOVE, now.players).fullmatch(said):
        yield Command("nothing", "")
    if seat and not find(seat[1], now.players) and len(now.players) < book.words.players:
        yield Command("seat more", f"{seat[1]}: {seat[3]}")  # Its refusal says more than a turn's would.


def _is_a_name(words: str, players: list[str]) -> bool:
    """Of a card: one word, or a title, and not a player's."""
    is_title = all(not word[0].islower() or word in ("of", "the") for word in words.split()[1:])
    return is_title and not with_names(r"NAME\b", players).match(words)


def _card(text: str, book: Scorebook) -> Command:
    """With no colon, the name ends where the figures can be read from."""
    if ":" in text or "{" in text:
        return Command("card", text)
    if book.now.cards.peek(text):
        return Command("cards", text)
    for gap in re.finditer(r"(?: *[=,]| -| is(?: an?)?| has)? +|=", text):
        name, figures = text[: gap.start()], text[gap.end() :]
        if not gap[0].isspace() or _reads(lambda: book.drafts.read_card(name, figures)):  # noqa: B023
            return Command("card", f"{name}: {figures}")
    return Command("card", text)


def _reads(read: Callable[[], object]) -> bool:
    """Whether words are understood, perhaps after a question."""
    try:
        read()
    except RefereeError as error:
        return isinstance(error, Ambiguous) or (isinstance(error, Missing) and error.kind != "figures")
    return True
