"""Whether a question, as it was read, is one that a player would ask. If not, it was meant another way."""

from referee.core.text.errors import Refused
from referee.games.karacterz.schema.keywords import BONUSES, STATS
from referee.games.karacterz.text.mentions import Mention
from referee.games.karacterz.text.question.sides import Side

NO_ATTACK = 'name the attack: a card, "full magic attack" or "physical attack +2", for example'
_LISTING = frozenset(("and", "+", ",", "with", "has"))
_EXAMPLE = '"fireball with magic 9 vs padded"'


def check_sense(attacker: Side, target: Side, is_pinned: bool, is_question: bool) -> None:
    """For the fighters that no option gave. `is_pinned`: the words `attacker` or `target` were used."""
    for side, other in ((attacker, target), (target, attacker)):
        if not side.is_given:
            _check_totals(side)
            _check_combo(side)
            if not (is_pinned or other.is_given):
                _check_strength_is_not_others(side, other)
    if attacker.plays.attacks and not (target.is_given or target.plays.attacks):
        _check_targets_bonuses(target)
    if attacker.is_given:
        return
    if target.fighter and not (attacker.plays.attacks or target.plays.data):
        raise Refused(NO_ATTACK)
    stat = attacker.lacking_stat
    is_blocked = any(each.kind in ("block", "equipment") for each in target.plays.mentions)
    has_strength = any(
        (each.kind == "total" and each.name in STATS) or (each.card and not each.is_defensive)
        for each in attacker.fighter
    )
    is_asked = bool(target.fighter) or is_question
    if stat and not has_strength and is_asked and not (target.is_given or is_blocked):
        play = next(each.typed for each in attacker.plays.mentions if each.kind == "attack")
        raise Refused(f'give the attacker\'s {stat.title()} or cards, as in "{play} with {stat} 9"')
    if attacker.plays.attacks and not (target.is_given or target.fighter or target.plays.data or target.name):
        _check_defence_is_own(attacker)


def check_told(attacker: Side, target: Side, has_reply: bool) -> None:
    """Asks for what a play depends on, where the rules would take silence for an answer."""
    is_idle = has_reply or any(each.kind == "nothing" and not each.name for each in target.fighter)
    for card in attacker.used if attacker.plays.attacks and not (target.plays.data or is_idle) else ():
        if card.needs_both_to_attack:
            raise Refused(
                f"{card.name} works only if the target attacks too. Say what the target plays, "
                'as in "he plays fireball" or -r "full physical attack"'
            )
    for role, side in (("attacker", attacker), ("target", target)):
        for play in (each for each in side.plays.mentions if each.card and each.card.known_if):
            stat = play.needed_stat
            if stat and not (side.is_sought or side.gives(stat)):
                is_listed = side.is_given or has_reply
                way = f'add "{stat} 9" to --{role}' if is_listed else f'write "the {role} has {stat} 9"'
                raise Refused(f"{play.name} depends on the {role}'s {stat.title()}. For example, {way}")


def _check_totals(side: Side) -> None:
    """A total that is stated twice is most likely one for each fighter, or a correction."""
    stated: dict[str, Mention] = {}
    for total in side.fighter:
        is_figure = total.name in STATS or (total.name in BONUSES and not total.follows("and", "with"))
        is_figure = is_figure and total.kind == "total" and not total.is_change
        if is_figure and stated.setdefault(total.name, total) is not total:
            raise Refused(
                f'this gives one fighter both "{stated[total.name].typed}" and "{total.typed}". '
                f'Say whose each is, or write "+{total.amount} {total.name}" to add them'
            )


def _check_combo(side: Side) -> None:
    """A combo is read only where the words say so, or list its actions side by side."""
    if side.stray_plays:
        typed = side.stray_plays[0].typed
        raise Refused(f'say who plays "{typed}", or write "then {typed}" for a combo')


def _check_targets_bonuses(target: Side) -> None:
    """What only helps an attack was hardly meant for a target who makes none."""
    for mention in target.fighter:
        if mention.only_attacks and not mention.is_owned:
            raise Refused(
                f'say whose "{mention.typed}" is: put it before "vs", or write "they have {mention.typed}"'
            )


def _check_strength_is_not_others(side: Side, other: Side) -> None:
    stat = side.lacking_stat
    if stat is None or (other.plays.attacks and not other.lacking_stat):
        return
    for mention in filter(_is_strength, other.fighter):
        if not side.can_attack or (mention.name == stat and not other.plays.data):
            raise Refused(
                f'this gives "{mention.typed}" to the target, and nothing to the attacker for '
                f"{stat.title()}. Say what each has, as in {_EXAMPLE}"
            )


def _is_strength(mention: Mention) -> bool:
    is_weapon = mention.card is not None and mention.card.kind == "weapon"
    return is_weapon or (mention.kind == "total" and not mention.is_defensive)


def _check_defence_is_own(attacker: Side) -> None:
    """With no target in the question, armor that does nothing for an attack is likely the target's.

    It is not if one list holds it all: `I have a katana and full plate`.
    """
    fighter = attacker.fighter
    if pile := next((each for each in fighter if (each.kind, each.name) == ("total", "damage")), None):
        raise Refused(f'say who attacks, and whose "{pile.typed}" is, as in "he fireballs me"')
    is_owned = any(each.follows("has") and not each.follows("against") for each in fighter[:1])
    if not (is_owned and all(_LISTING.issuperset(each.before) for each in fighter[1:])):
        for mention in attacker.fighter:
            if mention.only_defends:
                raise Refused(
                    f'say whose "{mention.typed}" is: for the target\'s, write "vs {mention.typed}"'
                )
