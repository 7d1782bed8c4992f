"""The order in which powers that work side by side are weighed, where one changes what another reads."""

from collections import Counter
from collections.abc import Iterator, Sequence

from referee.games.karacterz.engine.piles.cards import Item
from referee.games.karacterz.schema.powers import Power

Powers = Sequence[tuple[Item, Power]]


def in_groups(powers: Powers) -> Iterator[Powers]:
    """A power comes after those that change a total which it reads. Those in a circle go together."""
    while powers:
        ready = _first_to_apply([power for _, power in powers])
        yield [each for each in powers if id(each[1]) in ready]
        powers = [each for each in powers if id(each[1]) not in ready]


def _first_to_apply(powers: list[Power]) -> set[int]:
    """The ids of those that wait for no other or, in a circle, of those that are waited for."""
    changers = Counter(bonus for power in powers for bonus in power.totals_changed)

    def waits(power: Power) -> bool:
        return any(changers[bonus] > (bonus in power.totals_changed) for bonus in power.totals_read)

    if free := {id(power) for power in powers if not waits(power)}:
        return free
    read = {bonus for power in powers for bonus in power.totals_read}
    return {id(power) for power in powers if power.totals_changed & read}
