"""A player's legal moves, as lines for the prompt."""

from collections.abc import Iterator, Sequence
from itertools import chain

from referee.core.engine.ledger import FoulPlay
from referee.core.errors import BoardError
from referee.core.text.words import Replay
from referee.games.karacterz.engine import order
from referee.games.karacterz.engine.legal import legal_moves
from referee.games.karacterz.engine.moves import Add, Agree, Chosen, Draw, Mercy, Pass, Play, Reveal, Swap
from referee.games.karacterz.engine.piles.cards import Name
from referee.games.karacterz.engine.position import ADD, FOLLOW_UP, Table
from referee.games.karacterz.schema.keywords import COMBAT_KINDS
from referee.games.karacterz.script.turns import before_actions
from referee.games.karacterz.script.writing import plays_in
from referee.games.karacterz.text.vocabulary import kind_of


def move_lines(table: Table, player: str) -> Iterator[str]:
    """First actions with the powers that they can add, and whatever may come before them."""
    if table.position.round_over:
        for draw in legal_moves(table, player):
            if isinstance(draw, Draw):
                yield from _other(draw, player)
    table = before_actions(table)
    seen: set[Play] = set()
    for move in chain(_unseen_cards(table, player), legal_moves(table, player)):
        if not isinstance(move, Play):
            yield from _other(move, player)
        elif move not in seen and _has_words(move):
            seen.add(move)
            yield from (f"{player} {_play(move._replace(added=added))}" for added in _additions(table, move))


def follow_up_lines(replay: Replay, player: str) -> Iterator[str]:
    """What the player could have done where the last turn has them stop."""
    for table, move in replay:
        if isinstance(move, Pass) and move.player == player and table.position.decides == FOLLOW_UP:
            plays = [each for each in legal_moves(table, player) if isinstance(each, Play)]
            if any(offer.power.grants for offer in table.position.players[player].turn.offers):
                plays += _unseen_cards(table, player)
            legal = (play for play in dict.fromkeys(plays) if _has_words(play) and _additions(table, play))
            yield from (f"{player} then {_play(play)}" for play in legal)
            return


def typed_lines(moves: Sequence[Chosen]) -> list[str]:
    """One player's part in a turn. Empty where it has a card with no name to type."""
    lines = [
        line for move in moves if isinstance(move, Draw | Swap | Reveal) for line in _other(move, move.player)
    ]
    for player, plays in plays_in(moves).items():
        if not all(map(_has_words, plays)):
            return []
        lines.append(f"{player} {' then '.join(map(_play, plays)) or 'passes'}")
    return lines


def _unseen_cards(table: Table, player: str) -> Iterator[Play]:
    """Any known card may be among those of a hand that nobody has named."""
    hand, opponents = table.position.players[player].hand, table.position.opponents(player)
    if player not in table.position.waiting or not (hand.size is None or hand.has_unknown):
        return
    for entry in table.cards.entries():
        if kind_of(entry) in COMBAT_KINDS:
            for option in entry.card.options or [None]:
                play = Play(player, Name(entry.key), choose=option)
                needs_target = len(opponents) > 1 and not _additions(table, play)
                yield from (play._replace(target=each) for each in opponents) if needs_target else [play]


def _additions(table: Table, play: Play) -> list[tuple[Play, ...]]:
    """What can be added to a play if the others do nothing. Nothing at all, if it cannot be played so."""
    table = table.copy()
    position = table.position
    found: list[tuple[Play, ...]] = []
    try:
        order.advance(table, play)
        while position.in_turn and not table.ledger.fouls:
            name = position.waiting[0]
            if position.decides == ADD and name == play.player and not found:
                found = [move.added for move in legal_moves(table, name) if isinstance(move, Add)]
            order.advance(table, Add(name) if position.decides == ADD else Pass(name))
    except (FoulPlay, BoardError):
        return []
    return [] if table.ledger.fouls else found or [()]


def _has_words(play: Play) -> bool:
    """A card that a board gives only by its figures has no name to type."""
    return all(name.card for name in (play.name, *filter(None, [play.discard]), *(play.draws or ())))


def _other(move: Chosen, player: str) -> Iterator[str]:
    if isinstance(move, Draw) and move.aims:
        aims = (_with_choice(aim.name, aim.choose, aim.weapon) for aim in move.aims)
        yield f"{player} chooses {' and '.join(aims)}"
    elif isinstance(move, Swap) and move.name.card:
        yield f"{player} swaps {move.name.card}"
    elif isinstance(move, Agree):
        mate = move.mate_of(player)
        yield f"{player} and {mate} team up on {move.target}"
    elif isinstance(move, Reveal | Mercy | Pass):
        yield f"{player} {({Reveal: 'reveals', Mercy: 'mercy', Pass: 'passes'})[type(move)]}"


def _play(play: Play) -> str:
    words = [f"hidden {play.name.card}" if play.hidden else str(play.name.card)]
    if play.draws:
        words += [f"draws {_with_choice(card, play.choose)}" for card in play.draws]
    elif play.choose:
        words[0] += f": {play.choose}"
    if play.draws == ():
        words.append("finds nothing")
    if play.hidden is False:
        words.append("in use")
    if play.power:
        words.append(f"power {play.power}")
    if play.owner:
        words.append(f"from {play.owner}'s {play.place}")
    if play.discard:
        words.append(f"discarding {play.discard.card}")
    if play.target:
        words.append(f"at {play.target}")
    return " + ".join([" ".join(words), *map(_play, play.added or ())])


def _with_choice(name: Name, choice: str | None, weapon: str | None = None) -> str:
    text = f"{name.card}: {choice}" if choice else str(name.card)
    return f"{text} of {weapon}" if weapon else text
