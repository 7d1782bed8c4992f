"""Lines at the prompt that name a card or a deed, but do not say who plays what."""

import re
from collections.abc import Sequence
from itertools import pairwise

from referee.core.names import listed
from referee.core.prompt.table_talk import OWN, player_called, says, says_any
from referee.core.text import everyday
from referee.core.text.errors import Ambiguous, Disputed, Unsaid
from referee.core.text.lexicon import either
from referee.core.text.roles import BLOWS, VERBS, forms
from referee.games.karacterz.text.mentions import Mention

_CLAUSE_ENDS = ("$$", ";|,|.|and and? X=R")
_BLOWS = forms(", ".join((VERBS["attacks"], *BLOWS, "zap")))
_ATTACKS = either("attack, attacked, hit", *(verb for verb in _BLOWS if verb.endswith("s")))
"""With no ending, a verb such as `slash` is more likely a card."""
_BARE_ATTACKS = [f"R? W=P|everyone|everybody {_ATTACKS} at? Q? {end}" for end in _CLAUSE_ENDS]
_BARE_BLOCKS = [f"R? P block|blocks|blocked|defend|defends|defended it? {end}" for end in _CLAUSE_ENDS]
_HANDLING = "save, lose, lost, buy, bought, borrow, want, prefer, fear, deserve, need, always, usually"
_NOT_PLAYING = either(*forms(f"{_HANDLING}, {everyday.SAYING}"), "picks up, puts back, puts away, takes back")
_EQUIPPING = "equip|equips|equipped|puts_on|put_on|dons|picks_up|buys|finds"
_HAVING = "has|got|gets|wears|is_wearing|carries"
_STRUCK = "eats|ate|suffers|suffered|survives|survived|receives|received|is_hit|was_hit|gets_hit|got_hit"


def unsaid(text: str, players: Sequence[str], first: Mention | None) -> Unsaid | None:
    """The question for an attack or a block that names no card, or a `first` card that has no player."""
    if found := says_any(_BARE_ATTACKS, text, players):
        target, named = player_called(found["Q"], players), player_called(found["W"], players)
        if attackers := [named] if named else [name for name in players if name != target]:
            attack, *others = (f"{name} attacks {target}".strip() for name in attackers)
            tail = "".join(f"; {each}" for each in [*others, found["X"]] if each)
            message = f"say what {attack} with, as in: fireball, or full physical attack"
            return Unsaid(message, text, f"{found['R']} {attack} with", tail)
    if found := says_any(_BARE_BLOCKS, text, players):
        name = player_called(found["P"], players)
        message = f"say how {name} blocks, as in: dodge, full magic block or half physical block"
        return Unsaid(message, text, f"{found['R']} {name} blocks with", found["X"] and f"; {found['X']}")
    if first and first.is_action and text.startswith(first.typed):
        return Unsaid(f"say who plays {first.typed}: {listed(players, 'or')}", text, "", text)
    return None


def check_played(text: str, mentions: list[Mention], players: Sequence[str]) -> None:
    """Most verbs between a player and a card mean that it is played. Not `saves`, nor perhaps `takes`."""
    for (player, card), following in zip(pairwise(mentions), mentions[2:], strict=False):
        if player.kind != "player" or not (card.is_action or card.kind == "equipment"):
            continue
        found = re.search(rf"{re.escape(player.typed)} ([a-zA-Z ]+?) {re.escape(card.typed)}", text)
        if not found:
            continue
        if not card.is_action:
            _check_not_equipped(found[1], player, card, following)
            continue
        name, is_aimed = player.name, following.kind == "player" and not following.follows(",", ";", "and")
        is_held = found[0] == text and says("has|gets|got a|an?", found[1]) and not card.typed.endswith("ed")
        if is_held or says(f"{_NOT_PLAYING} about|to? {OWN}|a|an?", found[1]):
            raise Disputed(f'"{found[0]}" is no play. For one, write: {name} plays {card.typed}')
        is_taken = says("takes|took a|an|the?", found[1])
        is_struck = says(f"{_STRUCK} with|by? a|an|the?", found[1]) or (
            says("is|was|gets|got", found[1]) and card.typed.endswith("ed")
        )
        if card.kind == "attack" and not is_aimed and (is_taken or is_struck):
            meanings = [f"{other} {card.name} at {name}" for other in players if other != name]
            raise Ambiguous(found[0], [*meanings, f"{name} plays {card.name}"], start=found.start())


def _check_not_equipped(verb: str, player: Mention, card: Mention, following: Mention) -> None:
    """To put a card on, or only to have it, is not to use its power."""
    is_alone = following.kind in ("end", "player") and not following.follows("at", "to", "against", "attacks")
    verbs = f"{_EQUIPPING}|{_HAVING}" if is_alone else _EQUIPPING
    if says(f"also|then|now? {verbs} {OWN}|a|an?", verb):
        raise Disputed(
            f"cards are equipped before the game. For one that was left out: {player.name} also has "
            f"{card.name}. For a Hidden Item: {player.name} reveals {card.name}, or swaps a weapon for it"
        )
