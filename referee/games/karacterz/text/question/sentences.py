"""A question in one sentence, or several, read into the two sides: `fireball with magic 9 vs padded`."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from referee.core.files.library import Library
from referee.core.text.errors import Ambiguous, Refused
from referee.core.text.reader import Reader
from referee.games.karacterz.schema.cards import Card
from referee.games.karacterz.schema.keywords import UNNAMED
from referee.games.karacterz.text.mentions import Item, Mention, Word, check_roles, mentions_in, role_at
from referee.games.karacterz.text.question.bare_sum import supply_attack
from referee.games.karacterz.text.question.clauses import Clauses
from referee.games.karacterz.text.question.held_or_played import give_out
from referee.games.karacterz.text.question.idioms import IDIOMS
from referee.games.karacterz.text.question.idle_words import without_idle_words
from referee.games.karacterz.text.question.people import PARTS, People
from referee.games.karacterz.text.question.readings import best_reading
from referee.games.karacterz.text.question.shorthand import spell_out_shorthand
from referee.games.karacterz.text.question.sides import Said, Side
from referee.games.karacterz.text.question.table_talk import TableTalk
from referee.games.karacterz.text.roles import BREAKS, OWNERS, SUBJECTS
from referee.games.karacterz.text.scanner.actions import attack_among
from referee.games.karacterz.text.scanner.doubts import check_phrases, with_doubts
from referee.games.karacterz.text.scanner.references import spell_out
from referee.games.karacterz.text.scanner.scanning import Scanner, placed

_PLACE_IN_COMBO = {"second action": 2, "third action": 3}
_BETRAYAL = 1
_PERSONS = (*SUBJECTS, *OWNERS, "person")


def facts_of(
    text: str, cards: Library[Card], said: Said, plays: bool, held: Sequence[Mention] = ()
) -> tuple[list[Item], People]:
    """The items of a text, without its table talk."""
    text = IDIOMS.plainly(Reader(text))
    items = Scanner(Reader(text), cards, plays).items()
    check_phrases(text, items)
    said.is_late |= any(
        isinstance(item, Word) and item.role == "turn" and item.about != "1" for item in items
    )
    said.is_one_turn |= any(item.role in ("same turn", "combo") or _is_combo(item) for item in items)
    said.is_a_fight |= plays and any(
        each.role == "bare" and each.typed.lower().endswith(" attack") for each in items
    )
    items = with_doubts(items)
    numbers = [item for item in items if item.role == "number"]
    items = without_idle_words(items)
    said.passed_over += [each.typed for each in numbers if each not in items]
    people = People(items)
    talk = TableTalk()
    items = talk.without(spell_out(items, held))
    said.passed_over += talk.passed_over
    return items, people


def fighter_facts(text: str, cards: Library[Card], side: Side, said: Said | None, option: str) -> list[Item]:
    """The same, for a text that must tell of one fighter. With no `said`, no word may be passed over."""
    own = said or Said()
    items, people = facts_of(text, cards, own, plays=False)
    if len(people.names) > 1 or (own.passed_over and not said) or _tells_of_both(items, option):
        raise Refused(f'describe one fighter here, by cards and totals: "{text[:80]}"')
    side.name = "".join(people.names.values())
    return items


def _tells_of_both(items: list[Item], option: str) -> bool:
    """`-a "katana, he has padded"`."""
    persons = [each for each in items if isinstance(each, Word) and each.role in _PERSONS]
    speakers = {each.about in ("I", "you") for each in persons if each.about not in ("someone", *PARTS)}
    other = {"--attacker": "target", "--target": "attacker"}.get(option)
    if len(speakers) > 1 or any(each.about == other for each in persons):
        return True
    if not (persons and other and speakers == {other == "attacker"}):
        return False
    at = items.index(persons[0])
    later = [each.is_defensive for each in items[at:] if isinstance(each, Mention)]
    return any(each.role == "mention" for each in items[:at]) and later[:1] == [other == "target"]


def read_sentence(text: str, cards: Library[Card], sides: tuple[Side, Side], said: Said) -> None:
    items, people = facts_of(text, cards, said, plays=True, held=sides[0].fighter)
    _settle_attack(items)
    _mark_plays(items)
    supply_attack(text, items, sides[0])
    _mark_unnamed_attack(items, sides[0])
    for side in sides:
        side.is_one_turn = said.is_one_turn
        side.has_acted |= said.is_late
    _mark_place_in_combo(items, sides[0])
    _mark_betrayal(items)
    spell_out_shorthand(items, sides)
    shared = _shared(items)
    clauses = Clauses(items, people, lists_plays=sides[0].is_given)
    mentions = placed(items)
    for mention in mentions:
        check_roles(mention)
    _carry_then(mentions)
    reading = best_reading(clauses, mentions, sides)
    side_of = {id(mention): reading[owner] for mention, owner in clauses.owners}
    give_out(sides, [(each, side_of[id(each)]) for each in mentions[:-1]], said, sides[0].is_given)
    for mention in shared:
        sides[1 - side_of[id(mention)]].describe(replace(mention))
    for person, name in people.names.items():
        if person in clauses.persons:
            sides[reading[clauses.persons[person]]].name = name
    for side in sides:
        side.is_in_sentence = not side.is_given
    said.is_a_fight |= clauses.has_foe or any(_speaks_of_a_fight(items, at) for at in range(len(items)))
    said.is_question |= any(item.role == "asks" for item in items)
    said.is_pinned |= any(part in clauses.persons for part in PARTS)


def _speaks_of_a_fight(items: list[Item], at: int) -> bool:
    item = items[at]
    if item.role == "plays":
        return role_at(items, at + 1) in ("with", "against", "at")
    return item.role == "attacks" or (item.role == "asks" and item.typed.lower().endswith(("damage", "dmg")))


def _is_combo(item: Item) -> bool:
    return item.role == "then" and item.typed.lower().startswith(("combo", "chain"))


def _settle_attack(items: list[Item]) -> None:
    """With no other attack in the question, `full magic` is one."""
    for at, word in enumerate(items):
        if not (isinstance(word, Word) and word.error and word.role == "unclear"):
            continue
        error = word.error()
        attack = attack_among(error.candidates) if isinstance(error, Ambiguous) else None
        others = [
            each
            for n, each in enumerate(items)
            if isinstance(each, Mention) and each.kind in ("attack", "combat")
            if role_at(items, n - 1) not in ("discards", "hand")
        ]
        if attack and not others:
            items[at] = Mention("attack", attack, typed=word.typed)


def _mark_plays(items: list[Item]) -> None:
    """`they full boost` and `I did Enhancement Spell` are plays."""
    for at in reversed(range(1, len(items))):
        item = items[at]
        if isinstance(item, Mention) and item.kind == "boost" and role_at(items, at - 1) in SUBJECTS:
            items.insert(at, Word("plays"))
        elif item.role == "deals" and role_at(items, at - 1) in (*SUBJECTS, "person", "and", "then"):
            deed = next((each for each in items[at + 1 :] if each.role not in ("the", *OWNERS)), None)
            if isinstance(deed, Mention) and deed.is_action:
                items[at] = Word("plays", item.typed)


def _mark_unnamed_attack(items: list[Item], attacker: Side) -> None:
    """For a Magic Stat, `he attacks too` is enough, whatever the card."""
    said = [*attacker.fighter, *mentions_in(items)]
    attacks = [at for at, each in enumerate(items) if isinstance(each, Mention) and each.kind == "attack"]
    if len(attacks) != 1 or not any(each.needs_both_to_attack for each in said):
        return
    for at in range(attacks[0], len(items)):
        has_subject = any(each.role in (*SUBJECTS, "person") for each in items[attacks[0] : at])
        if items[at].role == "attacks" and has_subject and role_at(items, at + 1) in BREAKS:
            start = at - (role_at(items, at - 1) == "is")
            items[start : at + 1] = [Word("plays"), Mention("combat", UNNAMED, typed=items[at].typed)]
            return


def _mark_place_in_combo(items: list[Item], attacker: Side) -> None:
    """`as my second action` asks about that one attack. Beside another action, it is only a `then`."""
    plays = [each for each in items if isinstance(each, Mention) and (each.is_action or each.is_played)]
    plays = [each for each in plays if each.may_attack or each.when or each.kind == "boost"]
    # The Buckler of `as my second action vs buckler` is only held.
    plays = plays[:1] + [
        each for each in plays[1:] if not (each.kind == "equipment" and _is_faced(each, items))
    ]
    is_alone = len(plays) == 1 and plays[0].amount == 1 and not attacker.plays.data
    for word in [item for item in items if isinstance(item, Word)]:
        at = items.index(word)
        is_follow_up = (
            word.role == "then" and word.text.startswith("follow") and plays[:1] == items[at + 1 : at + 2]
        )
        if is_alone and (word.role in _PLACE_IN_COMBO or is_follow_up) and not _has_block(items):
            attacker.place_in_combo = _PLACE_IN_COMBO.get(word.role, 2)
            del items[at]
        elif is_alone and word.role == "combo" and attacker.place_in_combo == 1 and not _has_block(items):
            raise Refused(
                'name each action of the combo, with "then" between them, or say "as second action"'
            )
        elif is_alone and word.role == "again" and plays[0].lasts:
            raise Refused(f'write "{plays[0].typed} after {plays[0].typed}" if it was played last turn too')
        elif word.role in (*_PLACE_IN_COMBO, "again"):
            before = next((n for n in reversed(range(at)) if items[n].role in ("mention", *BREAKS)), 0)
            is_late = any(items[before] is each for each in plays[1:])
            items.insert(before if is_late else at, Word("then"))
            items.remove(word)
        elif word.role == "combo":
            del items[at]
        elif word.role == "another" and role_at(items, at + 1) in ("asks", "attacks", "bare"):
            raise Refused(f'say what is "{word.typed}": a card, or a total such as "atk +2"')


def _is_faced(mention: Mention, items: list[Item]) -> bool:
    at = next(at for at, each in enumerate(items) if each is mention)
    return mention.is_defensive and role_at(items, at - 1 - (role_at(items, at - 1) == "the")) == "against"


def _has_block(items: list[Item]) -> bool:
    """Whether a block comes before the attack, and so may be the first action."""
    plays = [each for each in items if isinstance(each, Mention) and (each.is_action or each.is_played)]
    return not plays[0].may_attack


def _mark_betrayal(items: list[Item]) -> None:
    """Who attacks a teammate gets Atk +1."""
    for at in reversed([at for at, item in enumerate(items) if item.role == "betrays"]):
        bonus = Mention("total", "atk", _BETRAYAL, typed=items[at].typed)
        items[at : at + 1] = [Word("has"), bonus, Word("and"), Word("attacks")]


def _shared(items: list[Item]) -> list[Mention]:
    """Takes out the `both` of `we both have padded`, and gives what each fighter then has."""
    shared: list[Mention] = []
    for at in reversed([n for n, item in enumerate(items) if item.role == "both"]):
        start = at
        while role_at(items, start - 1) in (*SUBJECTS, "is"):
            start -= 1
        end = at + 1
        while role_at(items, end) in ("has", "is", "in", "with", "at", "the", "and", "mention"):
            end += 1
        held = [item for item in items[at:end] if isinstance(item, Mention)]
        is_subject = start < at or " " in items[at].typed or role_at(items, at + 1) in ("has", "is", "in")
        if not is_subject:
            del items[at]  # `both my swords`
        elif held and not any(each.is_action for each in held) and role_at(items, end) in BREAKS:
            shared += held
            items[start : at + 1] = [Word("."), Word("person", about="attacker")]
        elif not held and role_at(items, end) in ("attacks", "plays", *BREAKS):
            items[start : end + (role_at(items, end) not in BREAKS)] = []
    return shared


def _carry_then(mentions: list[Mention]) -> None:
    """In `then I use Samurai to play Rapid Strikes`, the `then` is the attack's."""
    for mention, following in pairwise(mentions):
        is_held = not (mention.is_action or mention.is_played or mention.is_added)
        if is_held and mention.follows("then") and following.kind != "end" and not following.follows(","):
            mention.before.remove("then")
            following.before.insert(0, "then")
