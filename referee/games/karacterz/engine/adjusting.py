"""What a scorekeeper enters by hand, for a card that the referee cannot express."""

from collections.abc import Mapping
from dataclasses import replace

from referee.core.engine.ledger import Step
from referee.core.engine.piles import Pile
from referee.core.errors import BoardError
from referee.core.names import plural
from referee.games.karacterz import rules
from referee.games.karacterz.engine.moves import Adjust
from referee.games.karacterz.engine.piles import hands
from referee.games.karacterz.engine.position import Player, Table
from referee.games.karacterz.engine.powers.damage_piles import take_off_pile
from referee.games.karacterz.engine.powers.lasting import Effect
from referee.games.karacterz.schema.descriptions import SPANS
from referee.games.karacterz.schema.keywords import bonuses_text

BY_HAND = "an adjustment"


def adjust(table: Table, move: Adjust) -> None:
    player, source = table.position.players[move.player], move.because or BY_HAND
    step = table.ledger.step("adjust", player.name, source, rules.GOLDEN)
    if move.damage:
        step.add("Adjust", abs(move.damage), source)
    if move.damage > 0:
        step.target = player.name
        player.damage += step.total
        table.ledger.events.append(f"{player.name} takes {step.total} from {source}")
    elif move.damage:
        take_off_pile(player, step)
        table.ledger.events.append(f"{player.name} heals {step.total} by {source}")
    if move.hand:
        _hand(table, player, move)
        step.note(f"{_more(move.hand)} in hand")
    if move.deck:
        _deck(player, move)
        step.note(f"{_more(move.deck)} in the deck")
    if move.gain:
        _gain(player, move, move.gain, step)


def _more(count: int) -> str:
    return f"{plural(abs(count), 'card')} {'more' if count > 0 else 'fewer'}"


def _require_cards(player: Player, move: Adjust, key: str, has: int | None, change: int) -> None:
    if has is not None and has + change < 0:
        raise BoardError((*move.at, key), f"{player.name}'s {key} has only {plural(has, 'card')}")


def _hand(table: Table, player: Player, move: Adjust) -> None:
    _require_cards(
        player, move, "hand", player.hand.size if player.hand.counted else player.hand_at_most, move.hand
    )
    hands.add(player, [None] * move.hand)
    for _ in range(-move.hand):
        hands.pay(table, player, None, None, rules.HAND, BY_HAND, ())


def _deck(player: Player, move: Adjust) -> None:
    """Cards go under the deck, and come off its top."""
    _require_cards(player, move, "deck", player.deck.size, move.deck)
    if player.deck.counted:
        player.deck = Pile((*player.deck.cards[max(-move.deck, 0) :], *[None] * move.deck))


def _gain(player: Player, move: Adjust, gain: Mapping[str, int], step: Step) -> None:
    if move.lasts == "game":
        stated = player.build.stated
        more = {bonus: stated.get(bonus, 0) + amount for bonus, amount in gain.items()}
        player.build = replace(player.build, stated={**stated, **more})
        step.note(f"{bonuses_text(gain)} for the rest of the game")
        return
    # Between turns, the next turn is the one about to be played.
    lasts = "turn" if move.lasts == "next turn" and not move.after_actions else move.lasts
    player.effects += (Effect(move.because or BY_HAND, lasts, gain=gain),)
    step.note(f"{bonuses_text(gain)} {SPANS[move.lasts]}")
