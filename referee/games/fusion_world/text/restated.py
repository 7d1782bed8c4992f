"""A move that is told twice, by its card and by what that gives: `combos 5k with Roshi`. It counts once."""

from referee.core.names import listed
from referee.core.text.english import words
from referee.core.text.errors import Ambiguous, Disputed
from referee.core.text.reader import Reader
from referee.games.fusion_world.schema.cards import FusionCard
from referee.games.fusion_world.schema.effects import Effect
from referee.games.fusion_world.schema.naming import Entries
from referee.games.fusion_world.text.actions import Action
from referee.games.fusion_world.text.figures import Figures
from referee.games.fusion_world.text.mentions import Mention

SUPER_COMBO = 10000
"""A Super Combo's printed combo power, and what its skill adds for the defender."""
_FURTHER = words("+ plus then also another more extra ; . /")
_LISTING = words(", and &")
_TYING = words("with from using by for worth as give gives giving (")


class _OnceOrTwice(Ambiguous, Disputed):
    """A question that must be asked, since no other reading of the line would do."""


def told_once(actions: list[Action], reader: Reader, defender: str) -> list[Action]:
    """`actions` were read by `reader`, one after another."""
    verb = ""
    for action in actions:
        if (verb := action.verb or verb) == "combo" and action.card:
            _read_power_as_worth(action.card, action.player == defender)
    kept = actions[:1]
    for action in actions[1:]:
        first = kept[-1]
        named, figure = sorted((first, action), key=_detail, reverse=True)
        is_pair = _detail(named) > _detail(figure) > 0 and first.player == action.player
        if is_pair and not action.is_named and _is_restated(named, figure, reader, first.player == defender):
            named.is_named, named.clause, named.end = first.is_named, first.clause, action.end
            named.verb = "combo" if figure.verb == "combo" else named.verb
            named.count = max(named.count, figure.count)
            _take_picks(named, figure)
            kept[-1] = named
        else:
            kept.append(action)
    return kept


def check_worth(card: Mention, amount: int, defends: bool) -> None:
    """What a combo is said to be worth must be what its card gives."""
    cards = [entry.card for entry in card.fits or ()]
    worths = {_worth(each, defends) for each in cards} or {SUPER_COMBO * (1 + defends)}
    if amount not in worths and not (cards and all(each.kind == "extra" for each in cards)):
        advice = f'For {amount}, type only "combo {amount}". For both, join them with "and"'
        raise Disputed(f'"{card.typed}" gives {max(worths)} here. {advice}', card.option)


def _detail(action: Action) -> int:
    """How much an action says of its card: 1 for an amount, 2 for `super combo`, 3 for a name. Else 0."""
    card = action.card
    if card is None:
        return int(action.verb in ("combo", "boost"))
    if card.fits:
        return 3 * (action.verb in ("combo", "use", "play", ""))
    return 2 * (card.figures == Figures(keywords=["super-combo"]))


def _is_restated(named: Action, figure: Action, reader: Reader, defends: bool) -> bool:
    card, (first, second) = named.card, sorted((named, figure), key=lambda each: each.end)
    assert card
    between = reader.tokens[first.end : second.end]
    said = {word.text for word in between}
    is_combo, is_listed = "combo" in (named.verb, figure.verb), bool(said & _LISTING)
    has_verb = bool(between) and second.start >= between[0].start
    if not between or said & _FURTHER or (is_combo and is_listed and (has_verb or said & {"and", "&"})):
        return False
    fitting = _giving(named, figure, defends)
    is_skill = named.verb != "combo" and any(map(_effects, (entry.card for entry in fitting)))
    # `Roshi +5k` and `+5k with Roshi` are also how a skill's power is typed beside a combo.
    is_added = between[0].signed or (figure.verb == "boost" and "with" in said)
    if not fitting:
        is_one = said & _TYING or (figure.verb == "combo" and card.fits)
        if is_one and not (is_listed or is_added or figure.picks):
            _check_figure(card, figure, is_combo, defends)
            return True
        return False
    if is_listed and is_combo and between[-1].signed:
        return False
    if (is_listed and not figure.picks) or (is_added and not is_skill):
        raise _doubt(card, reader, first.end, second.end)
    card.fits = fitting
    return True


def _check_figure(card: Mention, figure: Action, is_combo: bool, defends: bool) -> None:
    if is_combo and not figure.card:
        check_worth(card, figure.amount, defends)
    else:
        what = "is no Super Combo" if figure.card else f"does not give {figure.amount:+}"
        raise Disputed(f'"{card.typed}" {what}. For both, join them with "plus"', card.option)


def _doubt(card: Mention, reader: Reader, start: int, end: int) -> Ambiguous:
    """An equal figure may as well be a further one."""
    later = reader.typed(start + (reader.tokens[start].text in (*_LISTING, "with")), end)
    meanings = [f"({later})", f"plus {later}"]
    error = _OnceOrTwice(reader.typed(start, end), meanings, card.option, reader.tokens[start].start)
    error.labels = [f"only what {card.typed} gives", "that, and as much again"]
    error.message = f'"{later}" may only repeat the move before it. Write {listed(meanings, "or")}'
    return error


def _read_power_as_worth(card: Mention, defends: bool) -> None:
    """The figure of `combos Krillin 10k` is his combo power, if any Krillin has that."""
    span = card.figures.spans.get("power")
    if fitting := [entry for entry in card.fits or () if span == (_worth(entry.card, defends),) * 2]:
        card.fits = fitting
        del card.figures.spans["power"]


def _giving(named: Action, figure: Action, defends: bool) -> Entries:
    """Of the cards that the name fits, those that give what the figure says."""
    fits = (named.card and named.card.fits) or []
    if figure.card:
        return [entry for entry in fits if "super-combo" in entry.card.keywords]
    may_combo = named.verb in ("combo", "") or figure.verb == "combo"
    return [
        entry
        for entry in fits
        if (may_combo and figure.amount == _worth(entry.card, defends))
        or (named.verb != "combo" and any(each.power == figure.amount for each in _effects(entry.card)))
    ]


def _take_picks(named: Action, figure: Action) -> None:
    """In `plays Goku, gives Zarbon -20k`, Zarbon is what the skill chooses."""
    card = named.card
    assert card
    if not figure.picks:
        return
    for entry in card.fits or ():
        choices = [each.power for each in _effects(entry.card) if each.choose]
        if choices[len(named.picks) :][:1] != [figure.amount]:
            advice = f'Say only what it chooses, in order, as in "{card.typed} on CARD and CARD"'
            raise Disputed(f'the {figure.amount:+} is what "{card.typed}" does. {advice}', card.option)
    named.picks += figure.picks


def _effects(card: FusionCard) -> list[Effect]:
    skills = card.skills + (card.awakened.skills if card.awakened else [])
    return [effect for skill in skills for effect in skill.do]


def _worth(card: FusionCard, defends: bool) -> int:
    return (card.combo or 0) + SUPER_COMBO * (defends and "super-combo" in card.keywords)
