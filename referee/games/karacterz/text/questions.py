"""`calc`'s question, as an ordinary board."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from referee.core.errors import Missing
from referee.core.files.library import Library
from referee.core.text.errors import Ambiguous, Refused
from referee.core.text.reader import Reader
from referee.core.text.words import Data, Question
from referee.games.karacterz.schema.cards import Card
from referee.games.karacterz.schema.terms import BONUSES
from referee.games.karacterz.text.actions import attack_among
from referee.games.karacterz.text.advice import advice
from referee.games.karacterz.text.implied import supply_implied
from referee.games.karacterz.text.mentions import Mention, check_roles
from referee.games.karacterz.text.people import label_of_fighter, people_of
from referee.games.karacterz.text.scanning import Scanner
from referee.games.karacterz.text.sense import NO_ATTACK, check_sense
from referee.games.karacterz.text.sentences import Sentence
from referee.games.karacterz.text.sides import Side

ATTACKER, TARGET = "Attacker", "Target"


def board_of(question: Question, cards: Library[Card]) -> Data:
    extras = question.extras
    attacker, target = sides = (Side(is_sought=question.seeks_attacker), Side())
    rounds = [int(each) for each in extras.get("--round", ()) if int(each) != 1]
    for side, option, texts, plays in (
        (attacker, "--attacker", question.attacker, question.plays),
        (target, "--target", question.target, question.reply),
    ):
        with _reading(option):
            if texts:
                read_fighter(side, ", ".join(texts), cards, may_play=not plays, rounds=rounds)
    with _reading("PLAY"):
        sentence = Sentence(sides, lists_plays=attacker.is_given)
        mentions, names = _sentence(_joined(question.plays), cards)
        speaks_of_attack = any("attacks" in mention.before for mention in mentions)
        supply_implied(mentions, sides)
        sentence.read(mentions)
        rounds += sentence.rounds
        for person, name in names.items():
            sides[sentence.persons[person]].name = name
    with _reading("--reply"):
        reply = Sentence((target, Side()), lists_plays=True)
        reply.persons = {"I": 0, "they": 0}
        mentions = _mentions(", ".join(question.reply), cards)
        mentions[0].before.insert(0, "who")
        reply.read(mentions)
        if reply.sides[1].fighter or reply.sides[1].plays.data or reply.rounds:
            raise Refused("give only what the target plays")
    _read_extras(question, sides, cards)
    for side in sides:
        side.settle()
    is_open = not (question.attacker or question.target or question.reply or extras or sentence.is_pinned)
    if is_open and target.plays.attacks and not attacker.plays.attacks:
        attacker, target = target, attacker
    with _reading("PLAY"):
        if question.plays:
            is_a_fight = sentence.has_two_sides or attacker.is_given or speaks_of_attack
            if is_a_fight and not (attacker.plays.data or question.reply):
                raise Refused(NO_ATTACK)
            check_sense(attacker, target, sentence.is_pinned)
        if len({*rounds}) > 1:
            raise Refused("the round is given twice")
        return _board(attacker, target, rounds[0] if rounds else 1)


def read_fighter(
    side: Side, text: str, cards: Library[Card], may_play: bool = False, rounds: list[int] | None = None
) -> None:
    """With `may_play`, a combat card that cannot be in force is played. `rounds` gathers `round 2`."""
    side.is_given = True
    reader = Reader(text)
    label = label_of_fighter(reader, cards)
    side.name = label.names.get("I", "")
    for mention in Scanner(reader, cards, plays=False, people=label.roles).mentions():
        check_roles(mention)
        if mention.follows("against", "into", "through", "stops", "from", "attacks", "discards", "draws"):
            if not side.plays.complete(mention):
                raise Refused(
                    f'describe one fighter here, and the rest in an option of its own: "{text[:80]}"'
                )
        elif mention.kind == "end":
            break
        elif mention.name == "round" and rounds is not None:
            rounds.append(mention.amount)
        elif mention.kind == "word":
            side.strikes_first = True
        elif mention.follows("swaps") and may_play:
            side.trade(mention)
        elif mention.place or side.continues_list(mention) or side.carries(mention):
            side.describe(mention)
        elif mention.follows("plays", "activates", "then", "blocks", "swaps") and not may_play:
            raise Refused(f'give "{mention.typed}" with the other plays, and not as part of the fighter')
        elif (
            may_play and (mention.follows("activates") or (mention.is_action and mention.kind != "boost"))
        ) or (mention.follows("plays", "then", "blocks") and (mention.is_played or mention.is_action)):
            side.play(mention)
        else:
            side.describe(mention)
    side.data()


def _mentions(text: str, cards: Library[Card]) -> list[Mention]:
    return Scanner(Reader(text), cards, plays=True).mentions()


def _sentence(text: str, cards: Library[Card]) -> tuple[list[Mention], dict[str, str]]:
    """The mentions and the players' names. With no other attack in the question, `full magic` is one."""
    reader = Reader(text)
    try:
        people = people_of(reader, cards)
        return Scanner(reader, cards, True, people=people.roles).mentions(), people.names
    except Ambiguous as error:
        if not (attack := attack_among(error.candidates)):
            raise
        text = text[: error.start] + attack + text[error.start + len(error.typed) :]
        mentions, names = _sentence(text, cards)
        played = [each for each in mentions if not (each.place or each.follows("discards"))]
        if sum(each.kind in ("attack", "combat") for each in played) > 1:
            raise
        return mentions, names


def _joined(arguments: Sequence[str]) -> str:
    """The shell hands over an unquoted line word by word. What was quoted ends where its quotes do."""
    return " ".join(f"{each}," if " " in each.strip() else each for each in arguments).removesuffix(",")


@contextmanager
def _reading(option: str) -> Iterator[None]:
    try:
        yield
    except Refused as refusal:
        refusal.option = refusal.option or option
        raise
    except Missing as missing:
        otherwise = ". If it is no card, leave it out" if option == "PLAY" else ""
        raise Refused(f"{missing.message} {advice(missing, {})}{otherwise}", option) from None


def _read_extras(question: Question, sides: tuple[Side, Side], cards: Library[Card]) -> None:
    for option in ("--in-force", "--target-in-force", "--with", "--swap"):
        side = sides[option == "--target-in-force"]
        with _reading(option):
            for mention in _mentions(", ".join(question.extras.get(option, ())), cards):
                if mention.kind == "end":
                    check_roles(mention)
                elif mention.kind == "total" and mention.name in BONUSES and option.endswith("in-force"):
                    side.describe(mention)
                elif not (mention.card or mention.is_action) or mention.place not in ("", "in_force"):
                    raise Refused(f'name a card here, and not "{mention.typed}"')
                elif option == "--swap":
                    side.trade(mention)
                elif option != "--with":
                    mention.place = "in_force"
                    side.describe(mention)
                elif side.plays.data or side.undecided:
                    side.decide()
                    side.add_power(mention, to_first=True)
                else:
                    raise Refused("there is no play to add it to")


def _title(attacker: Side, target: Side) -> str:
    """What the answer would not show otherwise: who was taken for whom, and a stat that nobody gave."""
    sides = ((ATTACKER, attacker), (TARGET, target))
    remarks = [f"{side.name} is the {role}" for role, side in sides if side.name]
    for role, side in sides:
        if (stat := side.lacking_stat) and not any(each.has_power(bool) for each in side.fighter):
            remarks.append(f"the {role} was given no {stat.title()}, so it counts as 0")
    title = "; ".join(remarks)
    return title.capitalize()[:1] + title[1:]


def _board(attacker: Side, target: Side, round_: int) -> Data:
    sides = {ATTACKER: attacker, TARGET: target}
    turn = {
        "swap": {name: side.swap for name, side in sides.items() if side.swap},
        "play": {name: side.plays.data for name, side in sides.items() if side.plays.data},
    }
    turn = {key: value for key, value in turn.items() if value}
    board: Data = {"title": title} if (title := _title(attacker, target)) else {}
    board |= {} if round_ == 1 else {"round": round_}
    if definitions := attacker.plays.definitions() | target.plays.definitions():
        board["cards"] = definitions
    board["players"] = {name: side.data() for name, side in sides.items()}
    return board | ({"turn": [turn]} if turn else {})
