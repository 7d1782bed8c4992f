"""A fight with a monster, or everyone's with a boss."""

from contextlib import suppress
from math import gcd

from referee.core.engine.ledger import FoulPlay, Step, total_of
from referee.core.engine.spread import Spread
from referee.core.errors import Missing
from referee.core.names import listed, plural
from referee.games.cards_and_dragons import rules
from referee.games.cards_and_dragons.engine import damage, dice
from referee.games.cards_and_dragons.engine.moves import Faces, FightRoll
from referee.games.cards_and_dragons.engine.penalties import boss_party, penalize
from referee.games.cards_and_dragons.engine.pieces import Drawn, Piece
from referee.games.cards_and_dragons.engine.position import Fight, Table
from referee.games.cards_and_dragons.engine.weapons import Arms, arms_of


def begin(table: Table, monster: Drawn) -> None:
    """Kill the monster outright, or else wait for the dice."""
    name = table.position.turn.player
    slayers = [piece for piece, why_not in _instant_kills(table, monster) if not why_not]
    if slayers:
        step = _step(table, monster)
        table.ledger.steps.append(step)
        table.ledger.exercise(slayers[0].card)
        table.ledger.exercise(slayers[0].card.kills)
        step.note(f"{slayers[0].name} kills {_elements(slayers[0])} monsters outright")
        table.ledger.events.append(f"{name}'s {slayers[0].name} kills {monster.title} outright.")
        _end(table, step, Fight(0, monster.card.health, True))
    elif monster.card.health is None:
        raise monster.piece.missing("health", 6, f"the number printed on {monster.title} is not known")
    else:
        table.position.stage = "fight"


def yet_to_roll(table: Table, faces: Faces) -> list[Arms]:
    """The fighters who have dice, and whose faces are not among these."""
    given = dict(faces)
    fighters = _fighters(table, table.position.turn.drawn[-1])
    return [arms for name in fighters if name not in given and (arms := arms_of(table, name)).hands]


def rolls(table: Table, faces: Faces = ()) -> dict[FightRoll, int]:
    """A kill and a failure, each with its ways, however many dice are still to fall."""
    trial = table.copy()
    step, health = _write_rolls(trial, faces)
    spreads = [Spread({step.total: 1})]
    for arms in yet_to_roll(trial, faces):
        bonus = Step("", "", "", step.rule)
        if _add_bonuses(trial, bonus, arms.name, ""):
            spreads.append(damage.at_least_0(damage.unrolled(arms), bonus.total))
        else:
            spreads += [*damage.unrolled(arms), Spread({bonus.total: 1})]
    sides = dice.added(spreads).split(lambda dealt: dealt >= health)
    common = gcd(*(side.out_of for side in sides.values()))
    return {FightRoll(faces, side): side.out_of // common for side in sides.values()}


def roll(table: Table, move: FightRoll) -> None:
    turn = table.position.turn
    if move.damage is None and (waiting := yet_to_roll(table, move.faces)):
        raise FoulPlay(rules.KILL, waiting[0].name, f"{waiting[0].name} has to roll too.")
    monster = turn.drawn[-1]
    step, health = _write_rolls(table, move.faces)
    table.ledger.steps.append(step)
    if move.damage is not None:
        for arms in yet_to_roll(table, move.faces):
            _add_bonuses(table, step, arms.name, _row(monster, arms.name))
        damage.count_work(table, move.damage)
        _end(table, step, Fight(move.damage, health, min(move.damage.ways) >= health))
        return
    dealt = step.total
    killed = dealt >= health
    step.note(f"{dealt} ≥ {health}: killed" if killed else f"{dealt} < {health}: not killed")
    who = "The players deal" if monster.card.boss else f"{turn.player} deals"
    result = "a kill" if killed else "no kill"
    against = f" to {monster.title}, against {health}: {result}" if health else " damage"
    table.ledger.events.append(f"{who} {dealt}{against}.")
    _end(table, step, Fight(dealt, health, killed))


def take_as_told(table: Table, killed: bool) -> None:
    """The dice are not known, so all that can be checked is that some roll gives this result."""
    name, monster = table.position.turn.player, table.position.turn.drawn[-1]
    health = _health(table, monster)
    with suppress(Missing):
        spreads = [each.damage for each in rolls(table) if each.damage]
        damage.count_work(table, *spreads)
        if killed not in {min(spread.ways) >= health for spread in spreads}:
            message = f"{'No' if killed else 'Every'} roll kills {monster.title}, at {health}."
            raise FoulPlay(rules.KILL, name, message)
    table.ledger.unchecked(rules.KILL, *table.at)
    step = _step(table, monster)
    table.ledger.steps.append(step)
    step.label = ""
    step.note(f"{'killed' if killed else 'not killed'}, as told: it takes {health}")
    table.ledger.events.append(f"{name} {'kills' if killed else 'does not kill'} {monster.title}.")
    _end(table, step, Fight(None, health, killed))


def _health(table: Table, monster: Drawn) -> int:
    assert monster.card.health is not None
    return monster.card.health * len(_fighters(table, monster))


def _write_rolls(table: Table, faces: Faces) -> tuple[Step, int]:
    """The fight's step, with all who have rolled or have no dice; and the damage that kills."""
    monster, given = table.position.turn.drawn[-1], dict(faces)
    step, fighters, health = _step(table, monster), _fighters(table, monster), _health(table, monster)
    if monster.card.boss:
        step.note(f"health {monster.card.health} × {plural(len(fighters), 'player')} = {health}")
        if len(table.position.players) == 1:
            table.ledger.unchecked(rules.BOSS, "players")
    for name in fighters:
        if name in given or table.position.players[name].kit.weapons == ():
            row, first = _row(monster, name), len(step.lines)
            damage.strike(step, arms_of(table, name), given.get(name, ()), (*table.at, name), row)
            _add_bonuses(table, step, name, row)
            step.lines += damage.floor(total_of(step.lines[first:]), row)
    for other in given:
        if other not in fighters:
            why = "has finished" if monster.card.boss else "only a boss is fought together"
            step.skip(f"{other}'s roll", why)
    return step, health


def _fighters(table: Table, monster: Drawn) -> list[str]:
    return boss_party(table) if monster.card.boss else [table.position.turn.player]


def _row(monster: Drawn, name: str) -> str:
    """Against a boss, all of a player's damage is one row of the breakdown."""
    return name if monster.card.boss else ""


def _step(table: Table, monster: Drawn) -> Step:
    rule = rules.BOSS if monster.card.boss else rules.KILL
    step = Step("fight", table.position.turn.player, f"fights {monster.title}", rule)
    for piece, why_not in _instant_kills(table, monster):
        if why_not:
            step.skip(f"{piece.name}'s instant kill", why_not, rule=rules.INSTANT_KILL)
    return step


def _instant_kills(table: Table, monster: Drawn) -> list[tuple[Piece, str]]:
    """The fighters' cards that kill outright, each with why it does not here."""
    found = []
    for name in _fighters(table, monster):
        for piece, put_away in table.position.players[name].kit.powers():
            if monster.card.element in piece.card.kills:
                found.append((piece, "never against a boss" if monster.card.boss else put_away))
            elif piece.card.kills:
                found.append((piece, f"only against {_elements(piece)}"))
    return found


def _elements(piece: Piece) -> str:
    return listed(map(str.capitalize, piece.card.kills))


def _add_bonuses(table: Table, step: Step, name: str, row: str) -> bool:
    """Add all but the weapons. True if something takes damage away."""
    for piece, put_away in table.position.players[name].kit.powers():
        if piece.card.plus and put_away:
            step.skip(
                piece.name, put_away, piece.card.plus, rules.ARMOR if piece.kind == "armor" else rules.JAR
            )
        elif piece.card.plus:
            table.ledger.exercise(piece.card)
            step.add(row or piece.kind.capitalize(), piece.card.plus, piece.name)
    return damage.adjust(table, step, name, "epic" if table.position.turn.drawn[-1].epic else "fight", row)


def _end(table: Table, step: Step, fight: Fight) -> None:
    position, turn = table.position, table.position.turn
    monster, player = turn.drawn[-1], position.players[turn.player]
    position.last_fight, position.stage = fight, "spoils"
    if not fight.killed:
        turn.stopped_by = monster
        penalize(table, step, monster)
        return
    turn.kills += (monster,)
    if turn.rank == rules.EPIC_RANK and player.beaten != "epic":
        position.players[turn.player] = player._replace(beaten="epic" if monster.epic else "hard")
