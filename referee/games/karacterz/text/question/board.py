"""`calc`'s question, as an ordinary board. A plain list does not load the grammar of `sentences`."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from referee.core.errors import Missing
from referee.core.files.library import Library
from referee.core.names import listed, quoted
from referee.core.text.errors import Refused
from referee.core.text.reader import Reader
from referee.core.text.words import ATTACKER, TARGET, Data, Question
from referee.games.karacterz.schema.cards import Card
from referee.games.karacterz.schema.keywords import BONUSES
from referee.games.karacterz.text.mentions import check_roles, mentions_in
from referee.games.karacterz.text.question.advice import advice
from referee.games.karacterz.text.question.held_or_played import give_out
from referee.games.karacterz.text.question.sense import NO_ATTACK, check_sense, check_told
from referee.games.karacterz.text.question.settling import settle
from referee.games.karacterz.text.question.sides import LACKS_A_STAT, Said, Side
from referee.games.karacterz.text.scanner.scanning import Scanner, placed


def board_of(question: Question, cards: Library[Card]) -> Data:
    extras = question.extras
    attacker, target = sides = (Side(is_sought=question.seeks_attacker), Side())
    said = Said([int(each) for each in extras.get("--round", ()) if int(each) != 1])
    for side, option, texts, plays in (
        (attacker, "--attacker", question.attacker, question.plays),
        (target, "--target", question.target, question.reply),
    ):
        with _reading(option):
            if texts:
                read_fighter(side, ", ".join(texts), cards, may_play=not plays, said=said, option=option)
    with _reading("PLAY"):
        if question.plays:
            _read_plays(_joined(question.plays), cards, sides, said)
    with _reading("--reply"):
        if question.reply:
            _read_reply(", ".join(question.reply), cards, target, said)
    _read_extras(question, sides, cards)
    for side in sides:
        settle(side)
    is_open = not (question.attacker or question.target or question.reply or extras or said.is_pinned)
    if is_open and target.plays.attacks and not attacker.plays.attacks:
        attacker, target = target, attacker
    with _reading("PLAY"):
        if question.plays:
            is_empty = not (attacker.fighter or target.fighter)
            # Totals alone break no rule of building, so they were given for an attack.
            is_sum = not attacker.is_given and all(each.kind == "total" for each in attacker.fighter)
            is_sum = is_sum and not target.plays.data and (said.is_question or len(attacker.fighter) > 1)
            if (said.is_a_fight or attacker.is_given or is_empty or is_sum) and not (
                attacker.plays.data or question.reply
            ):
                raise Refused(NO_ATTACK)
            check_sense(attacker, target, said.is_pinned, said.is_question)
        if len({*said.rounds}) > 1:
            raise Refused("the round is given twice")
    check_told(attacker, target, bool(question.reply))
    return _board(attacker, target, said)


def read_fighter(
    side: Side,
    text: str,
    cards: Library[Card],
    may_play: bool = False,
    said: Said | None = None,
    option: str = "",
) -> None:
    """With `may_play`, a combat card that cannot be in force is played. `said` gathers `round 2`."""
    side.is_given = True
    text = "nothing" if text.strip() in ("0", "-") else text
    if not (items := Scanner(Reader(text), cards, plays=False).plain_list()):
        from referee.games.karacterz.text.question.sentences import fighter_facts

        items = fighter_facts(text, cards, side, said, option)
    for mention in placed(items):
        check_roles(mention)
        if mention.follows("against", "into", "through", "stops", "from", "attacks", "discards", "draws"):
            if not side.plays.complete(mention):
                raise Refused(
                    f'describe one fighter here, and the rest in an option of its own: "{text[:80]}"'
                )
        elif mention.kind == "end":
            break
        elif mention.name == "round" and said:
            said.rounds.append(mention.amount)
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
            if mention.kind == "equipment" and not side.has(mention.name):
                side.describe(replace(mention))
            side.play(mention)
        else:
            side.describe(mention)
            side.undecided += [mention] if may_play and mention.is_played and mention.follows("uses") else []
    side.data()


def _read_plays(text: str, cards: Library[Card], sides: tuple[Side, Side], said: Said) -> None:
    items = Scanner(Reader(text), cards, plays=True).plain_list("then") if sides[0].is_given else []
    mentions = mentions_in(items)
    if mentions and not sides[0].plays.data and all(each.kind == "attack" for each in mentions):
        give_out(sides, [(each, 0) for each in placed(items)[:-1]], said, lists_plays=True)
    else:
        from referee.games.karacterz.text.question.sentences import read_sentence

        read_sentence(text, cards, sides, said)


def _read_reply(text: str, cards: Library[Card], target: Side, said: Said) -> None:
    if text.strip().lower() in ("no", "-", "0"):
        return
    if not (items := Scanner(Reader(text), cards, plays=True).plain_list()):
        from referee.games.karacterz.text.question.sentences import facts_of

        items = facts_of(text, cards, said, plays=True, held=target.fighter)[0]
    mentions = placed(items)
    for mention in mentions:
        check_roles(mention)
        if mention.follows("against", "into", "through") or (mention.kind, mention.name) == (
            "total",
            "round",
        ):
            raise Refused("give only what the target plays")
    if len(mentions) == 1 and not text.lower().startswith(("take", "eat", "tank")):
        raise Refused(NO_ATTACK if mentions[0].follows("attacks") else 'name a play, such as "dodge"')
    give_out((target, Side()), [(each, 0) for each in mentions[:-1]], said, lists_plays=True)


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
        side, text = sides[option == "--target-in-force"], ", ".join(question.extras.get(option, ()))
        with _reading(option):
            for mention in Scanner(Reader(text), cards, plays=True).mentions() if text else ():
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


def _title(attacker: Side, target: Side, said: Said) -> str:
    """What the answer would not show otherwise: who was taken for whom, and a stat that nobody gave."""
    sides = ((ATTACKER, attacker), (TARGET, target))
    remarks = [f"{side.name} is the {role}" for role, side in sides if side.name]
    for role, side in sides:
        if (stat := side.lacking_stat) and not any(each.has_power(bool) for each in side.fighter):
            remarks.append(f"the {role} {LACKS_A_STAT} {stat.title()}, so it counts as 0")
    remarks += attacker.remarks + target.remarks
    if said.passed_over:
        remarks.append(f"taken for table talk: {listed(map(quoted, said.passed_over))}")
    title = "; ".join(remarks)
    return title.capitalize()[:1] + title[1:]


def _board(attacker: Side, target: Side, said: Said) -> Data:
    sides = {ATTACKER: attacker, TARGET: target}
    turn = {
        "swap": {name: side.swap for name, side in sides.items() if side.swap},
        "play": {name: side.plays.data for name, side in sides.items() if side.plays.data},
    }
    turn = {key: value for key, value in turn.items() if value}
    board: Data = {"title": title} if (title := _title(attacker, target, said)) else {}
    board |= {"round": said.rounds[0]} if said.rounds not in ([], [1]) else {}
    mentions = [each for side in sides.values() for each in side.fighter + side.plays.mentions]
    if definitions := {each.name: each.definition for each in mentions if each.definition}:
        board["cards"] = definitions
    board["players"] = {name: side.data() for name, side in sides.items()}
    return board | ({"turn": [turn]} if turn else {})
