"""The order of a turn, and two ways to walk it: down one road for `resolve`, down all for `odds`."""

from collections.abc import Callable, Hashable, Iterator
from fractions import Fraction

from referee.core.engine.dice import within_limits
from referee.core.engine.ledger import FoulPlay, Ledger
from referee.core.files.library import Library
from referee.core.legacy import Future, Played, Table, no_roll
from referee.core.names import listed
from referee.core.rules import Readings
from referee.games.cards_and_dragons import duels, monsters, rules, setup, spoils
from referee.games.cards_and_dragons.schema.board import TOP_RANK, Action, Board
from referee.games.cards_and_dragons.schema.cards import Card
from referee.games.cards_and_dragons.state import Fork, Play


def _organize_first(play: Play) -> None:
    if play.rank == TOP_RANK:
        raise FoulPlay(
            rules.VICTORY, play.player, f"{play.player} has reached rank 4, and takes no more turns."
        )
    _organize(play, "organize", play.turn.organize)


def _organize_again(play: Play) -> None:
    _organize(play, "organize_after", play.turn.organize_after)


def _organize(play: Play, key: str, actions: list[Action]) -> None:
    if actions or play.kits[play.player].loot:
        from referee.games.cards_and_dragons.organize import organize

        organize(play, key, actions)


PHASES: tuple[Callable[[Play], Fork | None], ...] = (
    _organize_first,
    monsters.challenge_monster,
    monsters.challenge_epic,
    duels.duel,
    spoils.share_spoils,
    spoils.collect_loot,
    _organize_again,
)


def resolve(board: Board, table: Table[Card]) -> Played:
    play = Play(board, table.cards, table.readings)
    ledger = play.ledger
    setup.judge(play, board)
    ledger.close(play.outcome(), f"The set-up is legal. {_standings(play)}")
    for index, turn in ledger.each_turn(board.turn):
        play.begin(index, turn)
        try:
            for phase in PHASES:
                if fork := phase(play):
                    fork.then(play, table.dice.pick(fork.weights, no_roll(*fork.missing())))
        except FoulPlay as foul:
            ledger.record(foul)
        story = [*(play.story or [f"{turn.player} passes."]), *([_standings(play)] if play.places else [])]
        ledger.close(play.outcome(), " ".join(story))
    return Played(ledger, play)


def _standings(play: Play) -> str:
    if not play.places:
        return f"Ranks: {', '.join(f'{name} {rank}' for name, rank in play.ranks.items())}."
    winners, left = play.winners(), play.playing()
    last = f" {left[0]} is the last player left, and loses." if len(left) == 1 else ""
    return f"{listed(winners)} {'has' if len(winners) == 1 else 'have'} won the game.{last}"


Road = tuple[Play, int, int]
"""A position, and its chance as ways out of so many."""


def futures(board: Board, cards: Library[Card], readings: Readings) -> Iterator[Future]:
    """Follow every side of each fork. Between turns, the roads that have met go on as one."""
    start = Play(board, cards, readings)
    setup.judge(start, board)
    roads: list[Road] = [(start, 1, 1)]
    ended: list[Road] = []
    walked = 0
    for index, turn in enumerate(() if start.ledger.fouls else board.turn):
        onward: list[Road] = []
        for road in _merged(roads) if index else roads:
            road[0].begin(index, turn)
            for play, ways, out_of in _walk(*road):
                walked += 1
                within_limits(walked, out_of)
                (ended if play.ledger.fouls else onward).append((play, ways, out_of))
        roads = onward
    for play, ways, out_of in ended + roads:
        play.ledger.close(play.outcome(), "")
        yield Future(play.ledger.outcome, ways, out_of)


def _walk(play: Play, ways: int, out_of: int, first: int = 0) -> list[Road]:
    """Every way that the rest of a turn can go, from its phase `first`."""
    try:
        for done, phase in enumerate(PHASES[first:], first + 1):
            if fork := phase(play):
                weights = fork.weights()
                roads = []
                for result, share in weights.items():
                    branch = play.branch()
                    fork.then(branch, result)
                    roads += _walk(branch, ways * share, out_of * sum(weights.values()), done)
                return roads
    except FoulPlay as foul:
        play.ledger = Ledger()  # Branches share one until now.
        play.ledger.record(foul)
    return [(play, ways, out_of)]


def _merged(roads: list[Road]) -> list[Road]:
    met: dict[Hashable, tuple[Play, Fraction]] = {}
    for play, ways, out_of in roads:
        position = play.position()
        met[position] = (play, Fraction(ways, out_of) + (met[position][1] if position in met else 0))
        play.ledger = Ledger()  # Nobody reads the last turn's record, and it must not pile up.
    return [(play, chance.numerator, chance.denominator) for play, chance in met.values()]
