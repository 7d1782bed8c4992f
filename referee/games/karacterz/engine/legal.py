"""The legal moves. Candidates come from the cards in sight, and the checks that judge a move sift them.

Left out are plays of cards that nobody has named, and powers that draw at random.
"""

from collections.abc import Iterable, Iterator
from itertools import product

from referee.core.engine.ledger import FoulPlay
from referee.core.engine.position import is_legal
from referee.core.errors import BoardError
from referee.games.karacterz import rules
from referee.games.karacterz.engine import combos, order, performing
from referee.games.karacterz.engine.actions import Action, Offer
from referee.games.karacterz.engine.fighters.choices import convertible
from referee.games.karacterz.engine.moves import (
    Add,
    Agree,
    Aim,
    Announce,
    Chosen,
    Draw,
    Mercy,
    Pass,
    Play,
    Reveal,
    Swap,
)
from referee.games.karacterz.engine.piles.cards import Item, Name
from referee.games.karacterz.engine.position import ACTION, ADD, DRAW, Player, Table
from referee.games.karacterz.engine.powers.using import add_powers
from referee.games.karacterz.engine.rounds import with_automatic_powers
from referee.games.karacterz.schema.cards import Card, fits
from referee.games.karacterz.schema.keywords import BASIC_ACTIONS, STATS
from referee.games.karacterz.schema.parts import Filter
from referee.games.karacterz.schema.powers import Power

_BASICS = [Name(name) for name, basic in BASIC_ACTIONS.items() if basic.choice]


def legal_moves(table: Table, name: str) -> Iterator[Chosen]:
    position = table.position
    if name not in position.waiting:
        return
    if not position.in_turn:
        table = table.copy()
        order.begin_turn(table.position)
    player = table.position.players[name]
    if position.decides == ADD:
        yield from _additions(table, player, (), list(_powers(table, player, ("with",))))
        return
    if position.decides == DRAW:
        yield from (Draw(name, None, aims) for aims in _aims(player))
    else:
        yield from _actions(table, player)
    if position.decides in (DRAW, ACTION):
        yield from (move for move in _before_acting(table, player) if is_legal(order.advance, table, move))


def distinct(items: Iterable[Item]) -> list[Item]:
    """One of each card, in an order that does not depend on the board's."""
    return sorted({item.key: item for item in items}.values(), key=lambda item: item.key)


def _before_acting(table: Table, player: Player) -> Iterator[Chosen]:
    name, build, position = player.name, player.build, table.position
    if not (player.hand.cards or player.deck.cards):
        yield Mercy((name,))
    if position.decides != ACTION:
        return
    if build.wild and not build.revealed:
        yield Reveal(name)
    if build.wild and not player.turn.swapped:
        held = (item for item in build.equipped + build.wild[:1] if item.card.hands is not None)
        yield from (Swap(name, item.named) for item in distinct(held))
    opponents = position.opponents(name)
    for mate, target in product(opponents, opponents):
        if mate != target:
            yield Agree(tuple(sorted((name, mate))), target)
    if (team := position.turn.teams.get(name)) and player.turn.announced is None:
        yield Announce(name, team.target)


def _aims(player: Player) -> Iterator[tuple[Aim, ...]]:
    """Each way to aim the Automatic powers for a round. The first leaves them as they are."""
    ways: list[list[Aim | None]] = []
    for item in distinct(with_automatic_powers(player)):
        choices: list[tuple[str, str | None]] = []
        if any(power.convert for power in item.card.all_powers):
            weapons = ((stat, each.name) for stat in STATS for each in convertible(player.build, stat, True))
            choices = [("none", None), *sorted(set(weapons))]
        elif any(power.gain_chosen for power in item.card.all_powers):
            choices = [(stat, None) for stat in STATS]
        now = player.build.choices.get(item, ("none", None))
        ways.append([None, *(Aim(item.named, *choice) for choice in choices if choice != now)])
    return (tuple(filter(None, aims)) for aims in product(*ways))


def _actions(table: Table, player: Player) -> Iterator[Play | Pass]:
    name, forced = player.name, combos.forced_action(player)
    if forced:
        assert forced.item
        offers = combos.set_off(player) if isinstance(forced, Offer) else []
        items = distinct(each.item for each in offers) or [forced.item]
        plays: Iterable[Play] = [Play(name, item.named, forced=len(offers) == 1) for item in items]
    elif player.turn.actions:
        plays = _follow_ups(table, player)
    else:
        basics = (Play(name, basic) for basic in _BASICS)
        plays = (*_combat_cards(player), *_powers(table, player, ("activate", "action")), *basics)
    for play in plays:
        for aimed, action in _aimed(table, player, play):
            yield aimed
            if action and action.basic and action.paid:
                yield from (aimed._replace(discard=item.named) for item in _payers(table, player))
    if not forced:
        yield Pass(name)


def _aimed(table: Table, player: Player, play: Play) -> Iterator[tuple[Play, Action | None]]:
    """A play at each target where it is legal, with the action that it makes if that is known."""
    opponents = table.position.opponents(player.name)
    for aimed in [play._replace(target=each) for each in opponents] if len(opponents) > 1 else [play]:
        try:
            action = _tried(table, aimed)
        except FoulPlay:
            continue
        except BoardError:  # It is legal, but the board must say more before it can be played.
            yield aimed, None
            continue
        is_aimed = action.ally or (action.target and not _hits_all(table, play, action))
        if not is_aimed and not any("stopped" in power.when for power in action.powers):
            yield play, action
            return
        yield aimed, action


def _hits_all(table: Table, play: Play, action: Action) -> bool:
    """Whether an attack needs no target, since it is made on all."""
    equipped = (power for _, power in table.position.players[play.player].build.shaping)
    if not any(power.hits_all for power in (*action.powers, *equipped)):
        return False
    try:
        return _tried(table, play).hits_all
    except (FoulPlay, BoardError):
        return False


def _tried(table: Table, play: Play) -> Action:
    """Judge a play on a table of its own, as if nobody else did anything."""
    table = table.copy()
    player = table.position.players[play.player]
    order.note_empty_deck(table.position)
    action = combos.declare(table, player, play)
    assert action
    if action.uses:
        add_powers(table, player, action, play)
    if any(power.recycle or power.take_back for power in action.powers):
        performing.perform(table, player, action, performing.open_step(table, action, ""))
    return action


def _additions(table: Table, player: Player, added: tuple[Play, ...], more: list[Play]) -> Iterator[Add]:
    """`added`, and each legal way to add further powers to it. A twin's power may be added as well."""
    yield Add(player.name, added)
    for index, play in enumerate(more):
        scratch = table.copy()
        own = scratch.position.players[player.name]
        action = own.turn.pending
        assert action and action.play
        try:
            add_powers(scratch, own, action, action.play._replace(added=(*added, play)))
        except (FoulPlay, BoardError):
            continue
        yield from _additions(table, player, (*added, play), more[index:])


def _follow_ups(table: Table, player: Player) -> Iterator[Play]:
    offers = {(offer.item.key, id(offer.power)): offer for offer in player.turn.offers}.values()
    if any(offer.power.grants for offer in offers):
        yield from _combat_cards(player)
    for item, power, _, _ in offers:
        if not power.grants:
            yield from _choices(table, player, Play(player.name, item.named), item, power)
    yield from _powers(table, player, ("follow-up",))


def _held(player: Player) -> list[Item]:
    return distinct([*player.hand.known, *(item for item in player.build.carrier if item.card.is_combat)])


def _payers(table: Table, player: Player) -> list[Item]:
    """The cards that can be named to pay for a Full action."""
    if table.readings.peek(rules.CARRIED_COMBAT_CARDS) == "never":
        return distinct(player.hand.known)
    return _held(player)


def _combat_cards(player: Player) -> Iterator[Play]:
    for item in _held(player):
        yield from _options(player, Play(player.name, item.named), item.card)


def _options(player: Player, play: Play, card: Card) -> Iterator[Play]:
    words: Iterable[str | None] = card.options or _words(player, card.all_powers)
    return (play._replace(choose=word) if word else play for word in words)


def _words(player: Player, powers: Iterable[Power]) -> list[str | None]:
    """What `choose` can say to these powers."""
    for power in powers:
        if power.gain_chosen or (power.attack and not power.attack.type):
            return [*STATS]
        if power.recycle:
            return [None, *(item.name for item in distinct(player.discard.known))]
    return [None]


def _powers(table: Table, player: Player, moments: tuple[str, ...]) -> Iterator[Play]:
    build = player.build
    for item in distinct(build.with_moments(moments)):
        powers = [
            (number, power)
            for number, power in enumerate(item.card.all_powers, 1)
            if not power.optional and any(each in power.when for each in moments)
        ]
        in_both = build.wild and all(build.copies_of(item.named, hidden) for hidden in (True, False))
        for (number, power), hidden in product(powers, (False, True) if in_both else (None,)):
            play = Play(player.name, item.named, power=number if len(powers) > 1 else None, hidden=hidden)
            yield from _choices(table, player, play, item, power)


def _choices(table: Table, player: Player, play: Play, item: Item, power: Power) -> Iterator[Play]:
    """Each way to fill in what a power leaves to its player."""
    if power.draw_and_play:
        return
    if power.search:
        plays = list(_searches(table, player, play, power.search))
    else:
        plays = [play._replace(choose=word) for word in _words(player, [power])]
    yield from plays
    if power.cost == "combat card" or any(each.optional for each in item.card.all_powers):
        yield from (each._replace(discard=card.named) for each in plays for card in _held(player))


def _searches(table: Table, player: Player, play: Play, wanted: Filter) -> Iterator[Play]:
    def is_wanted(card: Card) -> bool:
        return card.is_combat and not card.unknown and bool(fits(card, wanted))

    for entry in table.cards.entries():
        if is_wanted(entry.card):
            yield from _options(player, play._replace(draws=(Name(entry.key),)), entry.card)
    for owner in table.position.players.values():
        for place, pile in (("deck", owner.deck), ("discard", owner.discard)):
            for item in distinct(each for each in pile.known if is_wanted(each.card)):
                found = play._replace(draws=(item.named,), place=place, owner=owner.name)
                yield from _options(player, found, item.card)
    yield play._replace(draws=())
