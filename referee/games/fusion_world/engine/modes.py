"""Switching cards and energy between Active Mode and Rest Mode."""

from collections import Counter

from referee.games.fusion_world import rules
from referee.games.fusion_world.engine import bans, events, record
from referee.games.fusion_world.engine.conditions import failing, wrong_turn
from referee.games.fusion_world.engine.doubts import passes
from referee.games.fusion_world.engine.figures import Status
from referee.games.fusion_world.engine.filters import players
from referee.games.fusion_world.engine.pieces import Piece, Unseen
from referee.games.fusion_world.engine.position import Player, Position, Table
from referee.games.fusion_world.engine.tasks import Cause, Context, Event


def switch(table: Table, cards: list[Piece], rest: bool, cause: Cause) -> list[Piece]:
    """A skill rests or readies cards at once. Returns those that changed."""
    position, mode = table.position, "Rest Mode" if rest else "Active Mode"
    energy = [piece for piece in cards if position.area(piece) == "energy"]
    changed = [one for one in energy if switch_energy(table, position.players[one.owner], 1, rest, cause)]
    able = []
    for piece in (each for each in cards if each not in energy):
        if not position.is_in_play(piece):
            record.skip(table, f"switching {piece}", "not in play")
        elif (piece in position.rested) == rest:
            record.skip(table, f"switching {piece}", f"already in {mode}")
        else:
            able.append(piece)
    if rest:
        position.rested |= set(able)
    else:
        able = ready(table, able, cause, "ready-by-skill")
    for piece in able:
        record.note(table, f"{piece.full_name} switches to {mode}")
    return changed + able


def ready(table: Table, cards: list[Piece], cause: Cause, ban: str) -> list[Piece]:
    """Switch rested cards to Active Mode, but for those that a skill holds. Returns those that changed."""
    position, readied = table.position, []
    for piece in cards:
        if lock := bans.forbidding(position, piece, "ready", ban):
            record.skip(table, f"readying {piece}", f"{lock} keeps it in Rest Mode")
        else:
            readied.append(piece)
    position.rested -= set(readied)
    events.happen(table, [Event("readied", one.owner, position.status(one), cause=cause) for one in readied])
    return readied


def switch_energy(table: Table, player: Player, count: int, rest: bool, cause: Cause) -> int:
    """A skill rests or readies energy, of the color that has most to switch. Returns how many changed."""
    if not rest and (lock := _energy_lock(table.position, player)):
        record.skip(table, "readying energy", f"{lock} keeps it in Rest Mode")
        return 0
    if player.energy is None:
        if rest:
            record.unchecked(table, rules.SKILL_COST, player.name, "energy")
    else:
        energy = (
            player.energy if rest else player.rested_energy - held_energy(table, player, "ready-by-skill")
        )
        switched = _some_of(energy, count)
        count = switched.total()
        player.energy = player.energy - switched if rest else player.energy + switched
        player.rested_energy = player.rested_energy + switched if rest else player.rested_energy - switched
    record.note(table, f"switches {count} of {player.name}'s energy to {'Rest' if rest else 'Active'} Mode")
    if count and not rest:
        card = Status(Unseen(player.name, "energy"))
        events.happen(table, [Event("readied", player.name, card, "energy", cause=cause)] * count)
    return count


def held_energy(table: Table, player: Player, ban: str) -> Counter[str]:
    """The rested energy that skills have picked to stay so, one card for each."""
    modifiers = table.position.modifiers_on(player.name)
    locks = [each for each in modifiers if each.kind == "cannot" and each.value in ("ready", ban)]
    locks = locks[: player.rested_energy.total()]
    for lock in locks:
        record.skip(table, "readying 1 energy", f"{lock.source} keeps it in Rest Mode")
    return _some_of(player.rested_energy, len(locks))


def _some_of(energy: Counter[str], count: int) -> Counter[str]:
    taken = Counter[str]()
    for color in sorted(energy, key=lambda each: (-energy[each], each)):
        taken[color] = min(energy[color], count - taken.total())
    return +taken


def _energy_lock(position: Position, player: Player) -> str:
    """The skill that keeps all of a player's energy from being readied by a skill."""
    locks = [
        (rule.source, rule.covers, rule.modifier.source)
        for rule in position.lasting
        if rule.modifier.value in _LOCKS and rule.modifier.first <= position.clock
    ]
    for source in position.in_play:
        for _, skill in source.skills("permanent"):
            for effect in skill.do:
                if effect.cannot in _LOCKS and effect.each and not wrong_turn(position, skill, source):
                    tests = failing(position, skill.conditions + effect.conditions, Context(source))
                    locks += [(source, effect.each, source.title)] if passes(tests) else []
    for source, covers, name in locks:
        for branch in covers.branches:
            if branch.area == "energy" and any(
                each is player for each in players(position, branch.whose, source.owner)
            ):
                return name
    return ""


_LOCKS = ("ready", "ready-by-skill")
