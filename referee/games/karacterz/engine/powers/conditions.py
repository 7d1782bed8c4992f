"""A power's `if` and `limit`. Each test returns why it fails, or nothing when it holds."""

from collections.abc import Sequence
from dataclasses import replace

from referee.core.engine.ledger import FoulPlay
from referee.core.errors import BoardError, Missing
from referee.core.names import listed, plural, unknown
from referee.games.karacterz import rules
from referee.games.karacterz.engine.actions import Action
from referee.games.karacterz.engine.fighters.bonuses import Totals
from referee.games.karacterz.engine.fighters.build import Build
from referee.games.karacterz.engine.piles.cards import Item
from referee.games.karacterz.engine.position import DRAW, Player, Table, as_step_began
from referee.games.karacterz.schema.cards import fits
from referee.games.karacterz.schema.descriptions import filter_text, one, range_text
from referee.games.karacterz.schema.keywords import LABELS, times, titled
from referee.games.karacterz.schema.parts import Condition, Fighter, Filter
from referee.games.karacterz.schema.powers import Power


def holder_fails(
    table: Table, player: Player, item: Item, condition: Condition | None, totals: Totals
) -> str:
    """The part of a condition that is about the card's holder."""
    if condition is None:
        return ""
    if reason := fighter_fails(table, player, item, condition, totals):
        return reason
    if condition.activated is not None:
        activated = any(each.is_activate and each.is_by(item) for each in player.turn.actions)
        if activated != condition.activated:
            return f"it has {'' if activated else 'not '}been activated in this turn"
    if condition.every > 1 and (number := round_number(table, condition.every)) % condition.every:
        return f"it works every {condition.every} rounds, and this is round {number}"
    return ""


def fighter_fails(table: Table, player: Player, item: Item, wanted: Fighter, totals: Totals) -> str:
    """What the card `item` asks of one player, who has these totals."""
    if wanted.at_least:
        for bonus, needed in wanted.at_least.items():
            has = totals.sums[bonus]
            if has < needed:
                return f"{LABELS[bonus]} {has} is below {needed}"
            if has == needed and table.readings[rules.THRESHOLDS] == "more-than":
                return f"{LABELS[bonus]} {has} is not more than {needed}"
    if wanted.at_most:
        for bonus, most in wanted.at_most.items():
            if totals.sums[bonus] > most:
                return f"{LABELS[bonus]} {totals.sums[bonus]} is above {most}"
    if wanted.reads_equipment and (reason := _equipment_fails(table, player, item, wanted)):
        return reason
    if wanted.after_block is not None and wanted.after_block != player.has_blocked:
        return f"it {'must' if wanted.after_block else 'cannot'} follow its player's block"
    if wanted.acted is not None and wanted.acted != player.acted:
        return "no action yet this round" if wanted.acted else "there has been an action this round"
    return _piles_fail(table, player, item, wanted) if wanted.reads_piles else ""


def _equipment_fails(table: Table, player: Player, item: Item, wanted: Fighter) -> str:
    build = player.build
    if wanted.using and not has_any(table, build.in_use, wanted.using, item):
        return f"no {listed(wanted.using, 'or')} in use"
    if wanted.weapons and build.weapons < wanted.weapons:
        return f"it needs {plural(wanted.weapons, 'weapon')} in use"
    if wanted.weapons == 0 and build.weapons:
        return "a weapon is in use"
    if wanted.revealed_weapon is not None and wanted.revealed_weapon != _revealed_weapon(table, build):
        return "no hidden weapon revealed" if wanted.revealed_weapon else "a hidden weapon is revealed"
    if (wanted.has or wanted.lacks or wanted.weapons == 0) and not build.equipped:
        table.ledger.unchecked(rules.POWER, *player.at, "equipped")
    if wanted.has and not cards_counted(table, build, item, wanted.has):
        return f"no {filter_text(wanted.has)} in use"
    if wanted.lacks and cards_counted(table, build, item, wanted.lacks):
        return f"{one(wanted.lacks)} is in use"
    return ""


def _piles_fail(table: Table, player: Player, item: Item, wanted: Fighter) -> str:
    pile = as_step_began(player).damage
    if wanted.damage and not wanted.damage.holds(pile):
        return f"the pile holds {pile}, and it needs {range_text(wanted.damage)} damage"
    if wanted.hand and not wanted.hand.holds(size := hand_size(table, player, item)):
        return f"the hand holds {size}, and it needs {range_text(wanted.hand)} cards"
    if wanted.pile in ("largest", "smallest"):
        position, sign = table.position, 1 if wanted.pile == "largest" else -1
        others = [as_step_began(position.players[name]).damage for name in position.opponents(player.name)]
        lead = min((sign * (pile - other) for other in others), default=1)
        if lead < 0 or (lead == 0 and table.readings[rules.PILE_WHEN_TIED] == "no"):
            return f"a pile of {pile} is not the {wanted.pile}"
    return ""


def hand_size(table: Table, player: Player, asker: Item) -> int:
    """The hand as the step began. Automatic powers read the one that was just drawn."""
    if table.position.decides != DRAW:
        player = as_step_began(player)
    size = 0 if player.hand_at_most == 0 and not player.hand.counted else player.hand.size
    if size is None:
        message = (
            f"{asker.name} counts the cards in {player.name}'s hand. Say how many there are at the start"
        )
        raise Missing((*player.at, "hand"), message, "number", example=4)
    return size


def cards_counted(table: Table, build: Build, asker: Item, wanted: Filter) -> int:
    count = 0
    for item in build.in_use:
        fit = fits(item.card, wanted)
        if fit is None:
            table.ledger.unchecked(rules.POWER, "cards", item.name, "deck")
        elif fit and (item is not asker or table.readings[rules.POWER_COUNTS_ITS_CARD] == "yes"):
            count += 1
    if build.wild and not wanted.bladed:
        hidden = sum(1 for item in build.wild if item not in build.in_use and fits(item.card, wanted))
        if hidden and table.readings[rules.HIDDEN_WEAPON_IS_EQUIPPED] == "yes":
            count += hidden
    return count


def round_number(table: Table, every: int = 1) -> int:
    """The round, for a power that depends on it. The verdict then says if the board left that open."""
    if table.position.round_assumed:
        table.readings.note(rules.ROUND_NOT_GIVEN)
        if every > 2:
            table.ledger.unchecked(rules.POWER, "round")
    return table.position.round


def has_any(table: Table, items: Sequence[Item], names: list[str], asker: Item) -> bool:
    """Whether one of the named cards is among `items`. A name that is no card at all is an error."""
    if any(item.is_called(name) for item in items for name in names):
        return True
    for name in names:
        if not table.cards.find(name):
            raise BoardError(asker.at, f"{asker.name} names an {unknown('card', name, table.cards)}")
    return False


def _revealed_weapon(table: Table, build: Build) -> bool:
    if not build.revealed or (build.wild and build.wild[0].card.hands is None):
        return False
    if build.wild and build.wild[0].card.kind == "weapon":
        return True
    return table.readings[rules.REVEALED_WEAPON_LASTS] == "yes"


def attack_fails(table: Table, condition: Condition | None, action: Action) -> str:
    """The part of a condition that is about the attack."""
    if condition is None:
        return ""
    if condition.attack and action.type not in condition.attack:
        return f"it is for {titled(condition.attack, 'or')} attacks"
    if condition.form and action.form not in condition.form:
        return f"it is for {titled(condition.form, 'or')} Attacks"
    if condition.both_attack is None:
        return ""
    for name in (action.player, action.target):
        if not _revealed_attack(table, table.position.players[name], action):
            return f"{name} revealed no attack" if condition.both_attack else ""
    return "" if condition.both_attack else "both revealed attacks"


def _revealed_attack(table: Table, player: Player, action: Action) -> bool:
    first = player.turn.actions[0] if player.turn.actions else None
    if first and first.kind == "attack":
        return True
    if first and first.is_unnamed:
        table.ledger.unchecked(rules.POWER, *table.at, "play", player.name, lacks="the card's name")
        return True
    follows_up = player.name == action.player or player.turn.announced is not None
    return follows_up and table.readings[rules.REVEALED_ATTACK] == "any-action"


def power_index(item: Item, power: Power) -> int:
    for index, each in enumerate(item.card.all_powers):
        if each is power:  # Two powers of a card may be equal.
            return index
    raise AssertionError


def spent(player: Player, item: Item, power: Power) -> str:
    """Why a power's limit bars another use."""
    in_round, in_turn = power.uses_a_round, power.limit.turn if power.limit else None
    if not (in_round or in_turn):
        return ""
    if in_round and item.card.is_combat:  # Its trigger stops waiting with the turn in which it works.
        in_round, in_turn = None, 1
    key = (item, power_index(item, power))
    if in_round and player.round_uses.count(key) >= in_round:
        return f"has been used {times(in_round)} this {'game' if power.is_once_a_game else 'round'}"
    if in_turn and player.turn.uses.count(key) >= in_turn:
        return f"has been used {times(in_turn)} this turn"
    return ""


def spend(player: Player, item: Item, power: Power) -> None:
    """Count one use of a power, or raise the foul of one too many."""
    if reason := spent(player, item, power):
        rule = rules.POWER_LIMIT if power.limit else rules.ACTIVATE
        raise FoulPlay(rule, player.name, f"{player.name}'s {item.name} {reason}, which is its limit")
    if power.limit or power.uses_a_round:
        key = (item, power_index(item, power))
        player.turn.uses += (key,)
        if power.uses_a_round and item.card.is_combat:
            player.effects = tuple(
                replace(each, lasts="turn")
                if each.waiting and each.item is item and each.power is power
                else each
                for each in player.effects
            )
        elif power.uses_a_round:
            player.round_uses += (key,)
