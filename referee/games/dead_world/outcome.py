"""What a state comes to: the outcome that `[expect]` is held to, and a sentence on it."""

from collections import Counter
from collections.abc import Iterable, Sequence

from referee.core.engine.ledger import Outcome
from referee.core.names import listed, plural
from referee.games.dead_world.match import Match
from referee.games.dead_world.state import DAMAGE, GATHERED, SPENT, State

NOT_PLAYED = "not played"
_EVENTS_TOLD = 2
_LISTS = ("bleeding", "knocked_out", "north", "south", "graveyard", "burned")


def outcome(state: State) -> Outcome:
    return figures(state, state.tally, state.health.values()) | position(state)


def figures(state: State, tally: Sequence[int], healths: Iterable[int]) -> Outcome:
    """The numbers of an outcome. `healths` is in the order of `state.health`."""
    health: dict[str, dict[str, int]] = {player: {} for player in state.mats}
    for (player, name), left in zip(state.health, healths, strict=True):
        health[player][name] = left
    if not state.player:
        return {"health": health}
    found = {"health": health, "damage": tally[DAMAGE], "gathered": tally[GATHERED]}
    if state.mats[state.player].pool is not None:
        found["spent"] = tally[SPENT]
    return found


def position(state: State) -> Outcome:
    """The rest of an outcome: where the cards are, and who has won."""
    found: Outcome = {key: {} for key in (*_LISTS, "hand")}
    for player, mat in state.mats.items():
        lists: dict[str, list[str]] = {key: [] for key in _LISTS}
        for unit in state.units.values():
            if unit.owner == player:
                listed_under = {
                    "bleeding": unit.bleeding,
                    "knocked_out": unit.knocked_out,
                    "graveyard": unit.eliminated,
                    unit.spot: unit.spot != "row",
                }
                for key, applies in listed_under.items():
                    if applies:
                        lists[key].append(unit.name)
        for spot in ("north", "south"):
            if (plot := mat.plot(spot)) and plot.piece:
                lists[spot].append(plot.piece.name)
        lists["graveyard"] += [piece.name for piece in mat.graveyard]
        lists["burned"] += [piece.name for piece in mat.burned]
        if mat.hand is not None:
            lists["hand"] = [piece.name for piece in mat.hand]
        for key, names in lists.items():
            found[key][player] = sorted(names)
    if state.attacker:
        found["attacker"] = state.attacker
    if state.winner:
        found["winners"] = [state.winner]
    return found


def summary(match: Match, before: State | None) -> str:
    """One sentence on the turn that began at `before`, or on the set-up; and one on what was not played."""
    text = _events(match, before)
    dropped = [step for step in match.ledger.steps if step.title == NOT_PLAYED]
    if not dropped:
        return text
    counts = Counter("card" if step.phase == "play" else "action" for step in dropped)
    why = "" if match.state.winner else f" ({dropped[0].lines[0].reason})"
    return f"{text} Not played: {listed(plural(n, what) for what, n in counts.items())}{why}."


def _events(match: Match, before: State | None) -> str:
    state = match.state
    if state.winner:
        again = before is None or before.winner
        return f"{state.winner} has already won." if again else f"{state.winner} hits the Leader and wins."
    if before is None:
        return f"{state.attacker} is the Attacker." if match.board.skirmish else "The set-up is legal."
    deeds = [f"deals {state.tally[DAMAGE] or 'no'} damage"] if match.events else []
    if gathered := state.tally[GATHERED]:
        deeds.append(f"gathers {plural(gathered, 'card')}")
    told = f": {listed(match.events)}" if 0 < len(match.events) <= _EVENTS_TOLD else ""
    text = f"{state.player} {listed(deeds)}{told}." if deeds else f"{state.player}'s turn has no foul."
    changes = [
        f"{name} {before.health[owner, name]} → {left}{'' if left else ' (eliminated)'}"
        for (owner, name), left in state.health.items()
        if before.health.get((owner, name), left) != left
    ]
    return f"{text} Health: {', '.join(changes)}." if changes else text
