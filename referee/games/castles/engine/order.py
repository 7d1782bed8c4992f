"""The order of a turn: each player's invoking phase, combat pass by pass, and replenishment."""

from referee.core.engine.ledger import FoulPlay
from referee.core.engine.piles import Pile
from referee.core.engine.position import Decision
from referee.games.castles import rules
from referee.games.castles.engine import adjusting, combat, effects, field, hands, invoking
from referee.games.castles.engine.bonuses import Auras
from referee.games.castles.engine.moves import Adjust, Coin, Draw, EndPhase, Look, Move, Play, Target
from referee.games.castles.engine.position import Player, Position, Table

_DRAWS = {
    "start": ("set-up", "draws", rules.OPENING_DRAW),
    "invoking": (effects.PHASE, "draws by a power", rules.ABILITY),
    "replenishment": ("replenish", "fills the hand", rules.DRAW),
}


def decision(position: Position) -> Decision | None:
    if drawing(position):
        return Decision("draw", ())
    if position.winners:
        return None
    if position.stage == "tiebreak":
        return Decision("coin", ())
    if position.stage == "combat":
        return Decision("target", position.choosing)
    first = (position.attacker,) if position.attacker else tuple(sorted(position.players))
    return Decision("invoking", position.choosing or first)


def drawing(position: Position) -> Player | None:
    return next((player for player in position.by_name() if player.due), None)


def advance(table: Table, move: Move) -> None:
    position = table.position
    player = position.players[move.player]
    if isinstance(move, Look):
        hands.look(player, move)
    elif isinstance(move, Draw):
        _draw(table, player, move)
    elif position.winners:
        raise FoulPlay(rules.VICTORY, player.name, f"{player.name} plays on after the game has ended")
    elif waiting := drawing(position):
        raise FoulPlay(rules.DRAW, player.name, f"play goes on before {waiting.name} has drawn")
    elif isinstance(move, Coin):
        _coin(table, move)
    elif isinstance(move, Target):
        _choose(table, player, move)
    elif isinstance(move, Adjust):
        if not move.at_end:
            _begin(table)
        adjusting.adjust(table, player, move)
        phase = "end" if move.at_end else effects.PHASE
        healths = field.bury(table, phase)
        if not move.more:
            field.decide(table, phase, healths)
    else:
        _invoking(table, player, move)


def _coin(table: Table, move: Coin) -> None:
    position = table.position
    if position.attacker not in (None, move.player):
        message = f"{move.player} acts as attacker, but the role is {position.attacker}'s this turn"
        raise FoulPlay(rules.ATTACKER, move.player, message)
    position.attacker = move.player
    if position.stage == "tiebreak":
        field.decide(table, "tiebreak", Auras(position, "health"))


def _begin(table: Table) -> None:
    """The first move of a turn opens it. Under a house rule, last turn's damage is then gone."""
    if table.position.stage != "start":
        return
    table.position.stage = "invoking"
    for player in table.position.players.values():
        for piece in (player.castle, *player.army()):
            if piece.left != piece.full:
                reading = table.readings[rules.DAMAGE_LASTS]
                if reading == "no" or (reading == "castles-only" and piece is not player.castle):
                    piece.left = piece.full
                    table.ledger.step(
                        "start", "", f"{player.title(piece)} heals to {piece.full}", rules.RECOVER
                    )


def _invoking(table: Table, player: Player, move: Play | EndPhase) -> None:
    position, now = table.position, decision(table.position)
    if now is None or now.kind != "invoking" or player.name not in now.players:
        if isinstance(move, EndPhase):
            raise FoulPlay(rules.OWN_PHASE, player.name, f"{player.name} is not invoking")
        time = "the opponent's invoking phase" if now and now.kind == "invoking" else "combat"
        raise invoking.out_of_phase(move, time)
    _begin(table)
    if not isinstance(move, EndPhase):
        position.choosing = (player.name,)
        invoking.play(table, player, move)
        field.decide(table, effects.PHASE, field.bury(table, effects.PHASE))
    elif not player.enemy.has_invoked:
        player.has_invoked, position.choosing = True, (player.enemy.name,)
    else:
        player.has_invoked, position.stage = True, "combat"
        _open_pass(table)
        _fight_on(table)


def _open_pass(table: Table) -> None:
    table.position.pass_number += 1
    table.position.choosing = combat.choosers(table)


def _choose(table: Table, player: Player, move: Target) -> None:
    position = table.position
    if position.stage != "combat" or player.name not in position.choosing:
        raise FoulPlay(rules.TARGET, player.name, f"{player.name} has no target to choose now")
    combat.chosen(table, move)
    player.targets += (move.name,)
    position.choosing = tuple(name for name in position.choosing if name != player.name)
    _fight_on(table)


def _fight_on(table: Table) -> None:
    """Play passes until somebody has a choice, or the combat is over."""
    position = table.position
    while not position.choosing:
        if not combat.fight(table):
            if not position.winners and position.stage == "combat":
                _replenish(table)
            return
        _open_pass(table)


def _replenish(table: Table) -> None:
    table.position.stage = "replenishment"
    for player in table.position.players.values():
        _refill(table, player)
        if player.hand_size is None:
            table.ledger.unchecked(rules.DRAW, "players", player.name, "hand")
            player.grimoire = Pile.of(None)  # With no hand to fill, nobody knows how many cards leave it.
        else:
            player.due = max(0, rules.FULL_HAND - player.hand_size)
    _end_turn(table.position)


def _refill(table: Table, player: Player) -> None:
    number = player.castle.card.number
    if number is None or player.magic is None:
        table.ledger.unchecked(rules.REFILL, "players", player.name, "castle", "magic")
        player.magic = None
    elif player.magic != number:
        step = table.ledger.step("replenish", player.name, "refills magic", rules.REFILL, label="Magic")
        step.add("Left", player.magic, "after invoking")
        if player.magic < number:
            step.add("Refill", number - player.magic, f"up to the castle's {number}")
        else:
            step.skip("refill", f"already above the castle's {number}")
        player.magic = step.total


def _draw(table: Table, player: Player, move: Draw) -> None:
    if not player.due:
        raise FoulPlay(rules.DRAW, player.name, f"{player.name} draws when no card is due")
    position = table.position
    phase, title, rule = _DRAWS.get(position.stage, _DRAWS["invoking"])
    note = hands.draw(table, player, move)
    table.ledger.step(phase, player.name, title, rule).note(note)
    if position.stage == "replenishment":
        _end_turn(position)


def _end_turn(position: Position) -> None:
    """Once both hands are filled, the attacker's role changes hands."""
    if drawing(position):
        return
    for player in position.players.values():
        player.has_invoked, player.targets, player.slain = False, (), ()
        for piece in player.fielded():
            piece.boosts, piece.moved = (), False
    position.attacker = position.attacker and position.players[position.attacker].enemy.name
    position.stage, position.pass_number = "start", 0
    position.turns += 1
