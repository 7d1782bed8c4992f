"""Who gets the treasures and weapons of a turn's kills."""

from referee.core.engine.ledger import FoulPlay
from referee.core.names import listed, plural
from referee.games.cards_and_dragons import rules
from referee.games.cards_and_dragons.kit import CARRIED, Held, take_up
from referee.games.cards_and_dragons.monsters import is_epic, key_of
from referee.games.cards_and_dragons.schema.board import STAND_IN
from referee.games.cards_and_dragons.state import Play

WEAPON_DECKS = {1: "cheap", 2: "quality", 3: "rare"}


def share_spoils(play: Play) -> None:
    """Count each of treasures and weapons only if every monster killed says how many it pays."""
    for monster in play.drawn:
        if monster.card.treasures is not None or monster.card.weapons is not None:
            _pay(play)
            return
    for monster in play.kills:
        play.ledger.unchecked(rules.SPOILS, *key_of(play, monster), "treasures")


def collect_loot(play: Play) -> None:
    """Hand over the cards that the board names. They wait for their owner's next organizing step."""
    if play.turn.loot or play.gains:
        for name, kit in play.kits.items():
            cards = take_up(play.turn.loot.get(name, ()), CARRIED, (*play.at, "loot", name), play.cards)
            weapons = sum(held.kind == "weapon" for held in cards)
            for what, count in (("treasure", len(cards) - weapons), ("weapon", weapons)):
                _check_loot(play, name, what, count)
            if cards:
                play.kits = play.kits | {name: kit._replace(loot=kit.loot + cards)}


def _check_loot(play: Play, name: str, what: str, count: int) -> None:
    paid = play.gains.get(f"{what}s")
    if paid is None and not (play.failure and not play.kills):
        if count:
            play.ledger.unchecked(rules.SPOILS, *play.at, "fight", f"{what}s")
        return
    due = paid[name] if paid else 0
    if count > due:
        raise FoulPlay(rules.SPOILS, name, f"{name} takes {plural(count, what)}, and is due {due}.")
    if count < due and play.kits[name].backpack is not None:
        play.ledger.unchecked(rules.BACKPACK, *play.at, "loot", name)


def _printed(monster: Held) -> dict[str, int | None]:
    card = monster.card
    return {"treasures": card.treasures, "weapons": 1 if card.boss else card.weapons}


def _pay(play: Play) -> None:
    paying = [_printed(monster) for monster in play.kills or play.drawn]
    known = [what for what in ("treasures", "weapons") if all(each[what] is not None for each in paying)]
    gains = {what: dict.fromkeys(play.ranks, 0) for what in known}
    play.gains = gains
    taker, fate = _fate_of_stake(play)
    for monster in play.kills:
        printed = _printed(monster)
        for what, count in printed.items():
            if count is None:
                play.ledger.unchecked(rules.SPOILS, *key_of(play, monster), what)
            elif taker and what in gains:
                gains[what][taker] += count
        step = play.ledger.step("spoils", play.player, _in_words(play, monster), rules.SPOILS)
        if fate:
            step.note(fate)
        others = [name for name in play.playing() if name != play.player] if monster.card.boss else []
        if others and (treasures := printed["treasures"]):
            each = "each of " if len(others) > 1 else ""
            step.note(f"{plural(treasures, 'treasure')} for {each}{listed(others)} too")
            if "treasures" in gains:
                for name in others:
                    gains["treasures"][name] += treasures


def _fate_of_stake(play: Play) -> tuple[str | None, str]:
    """Who ends up with the drawer's own share, and why if that is not the drawer."""
    if play.duel_won is None:
        return play.player, ""
    if play.duel_won:
        return None, "staked on the duel, and returned unseen to the tops of their decks"
    if play.turn.duel == STAND_IN:
        return None, "staked on the duel, and discarded"
    return play.turn.duel, f"staked on the duel, and handed to {play.turn.duel}"


def _in_words(play: Play, monster: Held) -> str:
    treasures, weapons = _printed(monster).values()
    deck = monster.card.weapon_deck or (None if is_epic(monster) else WEAPON_DECKS[play.rank])
    if weapons and not deck:
        play.ledger.unchecked(rules.SPOILS, *key_of(play, monster), "weapon_deck")
    parts = [plural(treasures, "treasure")] if treasures is not None else []
    if weapons is not None:
        parts.append(plural(weapons, f"{deck.capitalize()} weapon" if deck else "weapon"))
    return listed(parts) or "what the card prints"
