"""Who gets the treasures and weapons of a turn's kills."""

from collections import defaultdict

from referee.core import limits
from referee.core.engine.ledger import FoulPlay
from referee.core.errors import BoardError
from referee.core.names import listed, plural
from referee.games.cards_and_dragons import rules
from referee.games.cards_and_dragons.engine.monsters import why_stopped
from referee.games.cards_and_dragons.engine.moves import TakeSpoils
from referee.games.cards_and_dragons.engine.penalties import boss_party
from referee.games.cards_and_dragons.engine.pieces import Drawn, Pieces
from referee.games.cards_and_dragons.engine.position import Table, turn_key

WEAPON_DECKS = {1: "cheap", 2: "quality", 3: "rare"}


def take(table: Table, move: TakeSpoils) -> None:
    """Share out the counts, then hand over the cards that the move names."""
    turn = table.position.turn
    for monster in turn.kills:
        _check_weapon_deck(table, monster)
    if any(each.card.treasures is not None or each.card.weapons is not None for each in turn.drawn):
        _share(table)
    else:
        for monster in turn.kills:
            table.ledger.unchecked(rules.SPOILS, *monster.at, "treasures")
    if not (move.loot or turn.gains):
        return
    shares = _shares(table)
    loot = dict(move.loot)
    for name in table.position.players:
        cards = loot.get(name, ())
        weapons = sum(piece.kind == "weapon" for piece in cards)
        for what, count in (("treasure", len(cards) - weapons), ("weapon", weapons)):
            _check_loot(table, name, what, count, shares[f"{what}s", name])
        receive(table, name, cards)


def receive(table: Table, name: str, cards: Pieces) -> None:
    """The cards wait in the loot for the end of their owner's next organizing step."""
    if cards:
        kit = table.position.players[name].kit
        if len(kit.loot) + len(cards) > limits.CARDS_IN_PILE:
            raise BoardError(table.at, limits.TOO_MANY_CARDS)
        table.position.set_kit(name, kit._replace(loot=kit.loot + cards))


def _check_weapon_deck(table: Table, monster: Drawn) -> None:
    turn, printed = table.position.turn, monster.card.weapon_deck
    if printed and not monster.epic and printed != WEAPON_DECKS[turn.rank]:
        due = f"a kill at rank {turn.rank} pays {WEAPON_DECKS[turn.rank].capitalize()} ones"
        message = f"{turn.player} cannot take {printed.capitalize()} weapons for {monster.title}: {due}."
        raise FoulPlay(rules.WEAPON_DECK, turn.player, message)


def _check_loot(table: Table, name: str, what: str, count: int, shares: list[int | None]) -> None:
    turn = table.position.turn
    if None in shares or not (turn.kills or why_stopped(turn)):
        if count:
            table.ledger.unchecked(rules.SPOILS, *turn_key(table, "fight", f"{what}s"))
        return
    due = sum(filter(None, shares))
    if count > due:
        raise FoulPlay(rules.SPOILS, name, f"{name} takes {plural(count, what)}, and is due {due}.")
    if count < due and table.position.players[name].kit.backpack is not None:
        table.ledger.unchecked(rules.BACKPACK, *turn_key(table, "loot", name))


def _printed(monster: Drawn) -> dict[str, int | None]:
    card = monster.card
    return {"treasures": card.treasures, "weapons": 1 if card.boss else card.weapons}


def _helpers(table: Table, monster: Drawn) -> list[str]:
    """Who is paid a boss's treasures besides the drawer."""
    party = boss_party(table) if monster.card.boss else []
    return [name for name in party if name != table.position.turn.player]


def _shares(table: Table) -> defaultdict[tuple[str, str | None], list[int | None]]:
    """The treasures and the weapons that each kill pays a player. None is an amount that is not given."""
    shares = defaultdict(list)
    for monster in table.position.turn.kills:
        taker, _ = _fate_of_stake(table, monster)
        for what, count in _printed(monster).items():
            shares[what, taker].append(count)
        for name in _helpers(table, monster):
            shares["treasures", name].append(monster.card.treasures)
    return shares


def _share(table: Table) -> None:
    """Count each of treasures and weapons only if every monster killed says how many it pays."""
    turn = table.position.turn
    for monster in turn.kills:
        for what, count in _printed(monster).items():
            if count is None:
                table.ledger.unchecked(rules.SPOILS, *monster.at, what)
        step = table.ledger.step("spoils", turn.player, _in_words(table, monster), rules.SPOILS)
        if fate := _fate_of_stake(table, monster)[1]:
            step.note(fate)
        if (others := _helpers(table, monster)) and (treasures := monster.card.treasures):
            each = "each of " if len(others) > 1 else ""
            step.note(f"{plural(treasures, 'treasure')} for {each}{listed(others)} too")
    paying = [_printed(each) for each in turn.kills or turn.drawn if each.piece.kind == "monster"]
    known = [what for what in ("treasures", "weapons") if all(each[what] is not None for each in paying)]
    shares = _shares(table)
    turn.gains = frozenset(
        (what, name, sum(filter(None, shares[what, name])))
        for what in known
        for name in table.position.players
    )


def _fate_of_stake(table: Table, monster: Drawn) -> tuple[str | None, str]:
    """Who ends up with the drawer's own share, and why if that is not the drawer."""
    turn = table.position.turn
    if turn.duel_won is None:
        return turn.player, ""
    if monster != turn.kills[-1] and table.readings[rules.EPIC_STAKE] == "epic-only":
        return turn.player, "not staked on the duel"
    if turn.duel_won:
        return None, "staked on the duel, and returned unseen to the tops of their decks"
    if turn.opponent != rules.STAND_IN_NAME:
        return turn.opponent, f"staked on the duel, and handed to {turn.opponent}"
    if table.readings[rules.STAND_IN_SPOILS] == "kept":
        return turn.player, "staked on the duel, and kept"
    return None, "staked on the duel, and discarded"


def _in_words(table: Table, monster: Drawn) -> str:
    treasures, weapons = _printed(monster).values()
    deck = monster.card.weapon_deck if monster.epic else WEAPON_DECKS[table.position.turn.rank]
    if weapons and not deck:
        table.ledger.unchecked(rules.SPOILS, *monster.at, "weapon_deck")
    parts = [plural(treasures, "treasure")] if treasures is not None else []
    if weapons is not None:
        parts.append(plural(weapons, f"{deck.capitalize()} weapon" if deck else "weapon"))
    return listed(parts) or "what the card prints"
