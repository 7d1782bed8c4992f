"""What an action's figures can depend on, where the others take no part in the turn.

This is all that the search knows of an attack's sum: which totals it reads, and that it adds the stat, Atk
and the combo extra together before anything else is done with them.
"""

from collections.abc import Hashable
from typing import NamedTuple

from referee.games.karacterz import rules
from referee.games.karacterz.engine.actions import Action
from referee.games.karacterz.engine.fighters.totals import totals
from referee.games.karacterz.engine.moves import Chosen, Play
from referee.games.karacterz.engine.position import Player, shallow
from referee.games.karacterz.engine.powers.lasting import Effect
from referee.games.karacterz.schema.keywords import BONUSES
from referee.games.karacterz.schema.powers import Power
from referee.games.karacterz.tools.asked import Asked, bonuses_named
from referee.games.karacterz.tools.whole_round.stances import GAINS, Stance, only_gives


class Reading(NamedTuple):
    totals: int
    """The stance's, from `GAINS.zero`."""
    reads: int
    summed: tuple[str, ...] = ()
    """The totals of which only the sum is read."""
    circumstances: Hashable = None
    """Steps with equal circumstances and totals have equal figures."""

    def gathered(self, gains: int) -> int:
        """Gains with the same figures, in which the first of the summed totals stands for them all."""
        for bonus in self.summed[1:]:
            if amount := GAINS.count(self.totals + gains, bonus):
                gains += GAINS.pack({self.summed[0]: amount, bonus: -amount})
        return gains


def reading(
    asked: Asked, stance: Stance, moves: tuple[Chosen, ...], action: Action | None, after: Stance
) -> Reading:
    """`action` is what the moves made, if any, and `after` is where they led."""
    own, powers = stance.own, _at_work(stance) + (action.powers if action else [])
    named = bonuses_named(powers, [action.card.card.known_if] if action and action.card else [])
    if asked.own_pile:
        named.update(bonus for bonus in BONUSES if "defend" in bonus)
    if action is None:
        return Reading(GAINS.zero, GAINS.mask(named))
    read, summed = _read_by(action, powers, asked.defence)
    summed = tuple(bonus for bonus in summed if bonus not in named)
    reads = GAINS.mask(named | read)
    if not after.is_quiet:
        return Reading(GAINS.zero, reads, summed)
    build, has, number = own.build, GAINS.zero, action.number
    if after.own.build.key != build.key or any(_may_waver(power, action) for _, power in build.standing):
        sources: Hashable = (build.key, tuple(each.key() for each in own.effects), own.acted, own.has_blocked)
    else:
        sources, has = None, has + GAINS.pack(totals(stance.table, own).sums)
    if number > 2 and "atk" in summed:
        has, number = has + GAINS.pack({"atk": number - 2}), 2
    # A Full action is the same whatever pays for it.
    plays = (
        move._replace(discard=None) if isinstance(move, Play) and action.basic else move for move in moves
    )
    offer = action.offer and (action.offer.item.key, id(action.offer.power))
    return Reading(
        has, reads, summed, (*plays, number, offer, sources, _besides_totals(asked, stance, action))
    )


def _may_waver(standing: Power, action: Action) -> bool:
    """Whether what a standing power gives can change with the gains, or in the course of the action."""
    condition, per = standing.condition, standing.per
    if condition and (
        condition.reads_piles or (condition.after_block is not None and action.kind == "block")
    ):
        return True
    return bool(bonuses_named([standing]) or (per and per.count))


def _read_by(action: Action, powers: list[Power], defence_counts: bool) -> tuple[set[str], tuple[str, ...]]:
    """The totals that the rules themselves read, and those of them that they sum."""
    read = {action.form} if action.form in ("half", "full") else set()
    if action.kind == "block":
        return (read | {str(action.basic.choice)} if action.basic and defence_counts else set()), ()
    if action.kind != "attack":
        return read, ()
    if read and ((action.attack and action.attack.adds_full) or any(power.larger_bonus for power in powers)):
        read = {"half", "full"}
    summed = (action.type, "atk", "combo") if action.number > 1 else (action.type, "atk")
    return read | set(summed), summed


def _at_work(stance: Stance) -> list[Power]:
    items = (item for player in stance.table.position.players.values() for item in player.build.in_use)
    return [power for item in items for _, power in item.card.roles] + _in_force(stance)


def _in_force(stance: Stance) -> list[Power]:
    players = stance.table.position.players.values()
    return [effect.power for player in players for effect in player.effects if effect.power]


def _besides_totals(asked: Asked, stance: Stance, action: Action) -> Hashable:
    own, build = stance.own, stance.own.build
    roles = (*build.shaping, *build.triggered, *build.lessening, *build.each_turn)
    uses = ((item, index) for item, index in (*own.turn.uses, *own.round_uses))
    others = (each for each in stance.table.position.players.values() if each is not own)
    return (
        tuple(
            (build.description(item), id(power))
            for item, power in roles
            if not asked.idle.issuperset(power.when)
        ),
        asked.in_action(own, action.powers + _in_force(stance)),
        tuple(
            each.key() for each in own.effects if each.lasts != "next turn" and not only_gives(each, False)
        ),
        tuple(sorted((item.key, index) for item, index in uses if not item.card.all_powers[index].grants)),
        tuple(each.ally for each in own.turn.actions if each.ally),
        own.damage,
        asked.hand_size and (own.hand.size, own.deck.size),
        tuple(_as_target(stance, each) for each in others),
    )


def _as_target(stance: Stance, player: Player) -> Hashable:
    twin = shallow(player)
    if stance.own.turn.actions or stance.table.readings.peek(rules.EACH_TURN_TIMING) == "end":
        twin.effects = tuple(each for each in player.effects if not _only_ticks(each))
    return twin.key(), player.turn.retaliated


def _only_ticks(effect: Effect) -> bool:
    """Whether it does nothing but bring damage or healing in each turn."""
    is_more = effect.gain or effect.blocks or effect.modifies or effect.waiting
    return not is_more and effect.states <= {"damage", "heal"}
