"""What cards can ask about a position. Whatever none of them asks, a search may forget."""

from collections.abc import Hashable, Iterable, Iterator

from referee.games.karacterz.engine.piles.cards import Item
from referee.games.karacterz.engine.position import Player
from referee.games.karacterz.schema.cards import Card, fits
from referee.games.karacterz.schema.parts import Condition, Fighter
from referee.games.karacterz.schema.powers import EFFECTS, MODIFIERS, Power

PLAYED = frozenset({"activate", "action", "follow-up", "with"})
"""The moments of the powers that work only by their holder's choice."""


def forms_of(cards: Iterable[Card]) -> Iterator[Card]:
    for card in cards:
        yield from (card, *(card.options or {}).values())


def powers_of(cards: Iterable[Card]) -> Iterator[Power]:
    return (power for form in forms_of(cards) for power in form.all_powers)


def hastens(power: Power) -> bool:
    """Whether all that it does to an attack is to give it First Strike."""
    return power.model_fields_set & MODIFIERS == {"first_strike"}


def bonuses_named(powers: Iterable[Power], more: Iterable[Condition | None] = ()) -> set[str]:
    """The totals, anyone's, that these powers and conditions compare or count."""
    names, conditions = set(), [*more]
    for power in powers:
        conditions.append(power.condition)
        if power.per and power.per.stat:
            names.add(power.per.stat)
    for condition in filter(None, conditions):
        for wanted in filter(None, (condition, condition.target)):
            names.update(wanted.at_least or (), wanted.at_most or ())
    return names


class _About:
    """What some powers ask about one player: the player's `own`, and their opponents'."""

    def __init__(self, own: list[Power], others: list[Power], known_if: list[Condition]) -> None:
        self.wanted: list[Fighter] = [*known_if, *filter(None, (power.condition for power in own))]
        self.wanted += filter(None, (power.condition and power.condition.target for power in others))
        counted = [power.per for power in own if power.per and power.per.of == "self"]
        counted += [power.per for power in others if power.per and power.per.of == "target"]
        self.keys = {key for each in self.wanted for key in each.model_fields_set}
        self.keys.update(each.count for each in counted if each.count)
        """Such as "damage", "hand" and "acted"."""
        filters = [kind for each in self.wanted for kind in (each.has, each.lacks)]
        filters += [each.cards for each in counted] + [power.disarm for power in own + others]
        self.filters = list(filter(None, filters))
        self.using = [each.using for each in self.wanted if each.using]


class Asked:
    """About one player, by their `own` cards and by those of opponents who take no action."""

    def __init__(self, own: list[Card], others: list[Card]) -> None:
        mine, theirs = list(powers_of(own)), list(powers_of(others))
        known_if = [form.known_if for form in forms_of(own) if form.known_if]
        self._about, about_others = _About(mine, theirs, known_if), _About(theirs, mine, [])
        keys = self._about.keys

        self.bonuses = bonuses_named(mine + theirs, known_if)
        compares_piles = "pile" in keys | about_others.keys
        self.own_pile = compares_piles or "damage" in keys
        self.other_piles = compares_piles or "damage" in about_others.keys
        self.defence = self.own_pile or any("defend" in bonus for bonus in self.bonuses)
        self.acted, self.revealed_weapon = "acted" in keys, "revealed_weapon" in keys

        effects = {key for power in mine for key in power.own} | {
            key for each in theirs for key in each.given
        }
        self.draws = "draw" in effects
        self.empties_deck = "discard_from" in effects or any(power.search for power in mine)
        self.hand_size = "hand" in keys
        self.hand = self.hand_size or "discard_from" in effects
        self.payers = any(power.discards for power in mine)
        """Whether some cost takes only a certain kind of card."""

        is_blocked = any("blocks" in power.given for power in mine) or any(
            power.blocks and not PLAYED.issuperset(power.when) for power in theirs
        )
        answers = {"attacked", "stopped"} if is_blocked else {"attacked"}
        strikes_back = any(power.attack and answers.intersection(power.when) for power in theirs)
        self.actions = strikes_back or "revealed" in keys or "activated" in keys | about_others.keys
        """Whether more is asked about a turn's actions than their number."""

        self.idle = {"stopped", "attacked"} if is_blocked else {"blocked", "stopped", "attacked"}
        """The moments that never come."""
        in_totals = [
            id(p) for p in powers_of(card for card in own if not card.is_combat) if _only_adds_to_totals(p)
        ]
        unchosen = [p for p in mine if not (id(p) in in_totals or (self.idle | PLAYED).issuperset(p.when))]
        self._unchosen, self._theirs, self._known_if = unchosen, theirs, known_if
        self._in_action: dict[tuple[int, ...], _About] = {}

        reactive = [power for power in mine if bonuses_named([power]) or "hit" in power.when]
        wastes = any(power.one_attack for power in mine + theirs) and any(map(_forces, reactive))
        is_risky = wastes or self.own_pile or self.other_piles or self.actions or "at_most" in keys
        self.more_is_better = (
            not is_risky and all(map(_only_helps, reactive)) and not any(map(_answers_strength, theirs))
        )
        """Whether a higher total can never lead to less damage."""

    def tells_apart(self, item: Item) -> bool:
        """Whether it can matter that this card is equipped, but for its bonuses and its own powers."""
        is_named = any(item.is_called(name) for names in self._about.using for name in names)
        return is_named or any(fits(item.card, each) is not False for each in self._about.filters)

    def in_action(self, player: Player, used: list[Power]) -> Hashable:
        """The answers to what an action with these powers can ask about equipment and earlier actions."""
        if (key := tuple(map(id, used))) not in self._in_action:
            self._in_action[key] = _About(self._unchosen + used, self._theirs, self._known_if)
        build, about = player.build, self._in_action[key]
        disarmed = tuple((source, id(wanted)) for source, wanted in build.disarmed)
        return (
            (build.key, disarmed) if about.filters or "revealed_weapon" in about.keys else None,
            tuple(
                any(item.is_called(name) for item in build.in_use for name in each) for each in about.using
            ),
            "weapons" in about.keys and sum(item.card.kind == "weapon" for item in build.in_use),
            "acted" in about.keys and player.acted,
            "after_block" in about.keys and player.has_blocked,
        )


def _only_adds_to_totals(power: Power) -> bool:
    is_given = power.stands or ("automatic" in power.when and not power.asks_of_attack)
    return is_given and len(power.when) == 1 and power.model_fields_set & EFFECTS <= {"gain", "gain_chosen"}


def _only_helps(power: Power) -> bool:
    """Whether it does its holder no harm that it works sooner, or counts for more."""
    helpful = MODIFIERS | {"gain", "gain_chosen", "damage", "heal", "blocks", "attack", "grants"}
    amounts = [power.gain_chosen, *(power.gain or {}).values(), *(power.enhance or {}).values()]
    is_used_up = power.limit and not (power.grants or power.cost or PLAYED.issuperset(power.when))
    is_capped = power.condition and power.condition.dealt and power.condition.dealt.at_most is not None
    is_plain = power.model_fields_set & EFFECTS <= helpful and min(amounts) >= 0
    return is_plain and not (power.to or is_used_up or is_capped)


def _forces(power: Power) -> bool:
    return bool(power.attack) and not PLAYED.issuperset(power.when)


def _answers_strength(power: Power) -> bool:
    """Whether an opponent's power goes by the player's totals, or by the damage that they make."""
    condition, per = power.condition, power.per
    if condition and (condition.dealt or (condition.target and condition.target.at_least)):
        return True
    return bool(per and (per.reads_attack or (per.stat and per.of == "target")))
