"""A battle, from the attack to the damage. `order.BATTLE` has its stages in order."""

from referee.core.engine.ledger import FoulPlay
from referee.games.fusion_world import rules
from referee.games.fusion_world.engine import (
    arithmetic,
    bans,
    damage,
    events,
    figures,
    permanents,
    record,
    transfers,
    unread,
)
from referee.games.fusion_world.engine.actions import check_in_play
from referee.games.fusion_world.engine.doubts import lacking
from referee.games.fusion_world.engine.figures import FOR_THE_BATTLE, Modifier
from referee.games.fusion_world.engine.moves import Attack, Block
from referee.games.fusion_world.engine.pieces import Piece
from referee.games.fusion_world.engine.position import Battle, Position, Result, Table
from referee.games.fusion_world.engine.settling import end_changes, settle
from referee.games.fusion_world.engine.tasks import Cause, Transfer
from referee.games.fusion_world.schema.terms import PLACES


def check_attacker(position: Position, attacker: Piece) -> None:
    you = position.turn_player
    check_in_play(position, you, attacker)
    if position.number == 1:
        raise FoulPlay(rules.FIRST_TURN, you, f"{you} attacks in the game's first turn")
    if attacker.kind == "extra" or attacker in position.rested:
        reason = "is in Rest Mode" if attacker in position.rested else "is an Extra"
        raise FoulPlay(rules.ATTACK, you, f"{attacker} {reason}, so it cannot attack")


def may_attack_active(position: Position, attacker: Piece) -> bool:
    return bool(figures.granted(position.modifiers_on(attacker), "may", "attack-active"))


def check_attack(position: Position, move: Attack) -> None:
    you, attacker, target = position.turn_player, move.card, move.target
    check_attacker(position, attacker)
    if target.owner == you or not position.is_in_play(target):
        raise FoulPlay(rules.IN_PLAY, you, f"{position.opponent(you)} has no {target} in play")
    active = target.kind == "battle" and target not in position.rested
    if target.kind == "extra" or (active and not may_attack_active(position, attacker)):
        reason = "is in Active Mode" if active else "is an Extra"
        raise FoulPlay(rules.TARGET, you, f"{target.full_name} {reason}, so it cannot be attacked")
    if skill := bans.forbidding(position, target, "be-attacked"):
        raise FoulPlay(rules.TARGET, you, f"{target.full_name} cannot be attacked: {skill} forbids it")
    if skill := bans.forbidding(position, attacker, *arithmetic.bans_on_attacking(target.kind)):
        raise FoulPlay(rules.ATTACK, you, f"{attacker} cannot attack {target}: {skill} forbids it")


def obliged(position: Position) -> list[Piece]:
    """The cards that must attack, and can."""
    if not (position.standing or position.modifiers):
        return []
    player = position.players[position.turn_player]
    return [
        piece
        for piece in player.in_play
        if figures.granted(position.modifiers_on(piece), "must", "attack")
        and any(_can_attack(position, piece, each) for each in position.players[player.opponent].in_play)
    ]


def _can_attack(position: Position, attacker: Piece, target: Piece) -> bool:
    try:
        check_attack(position, Attack(attacker, target))
    except FoulPlay:
        return False
    return True


def declare(table: Table, move: Attack) -> None:
    position = table.position
    check_attack(position, move)
    if position.number is None and position.may_be_first:
        table.ledger.unchecked(rules.FIRST_TURN, "turn", 0, "number")
    position.rested |= {move.card}
    position.phase, position.battle, position.result = "attack", Battle(move.card, move.target), Result()
    record.begin(table, move.card.owner, move.card.title, rules.ATTACK, move.target.full_name)
    table.ledger.exercise(move.card.card)
    table.ledger.exercise(move.target.card)
    settle(table)


def _battle(table: Table) -> Battle:
    assert table.position.battle
    return table.position.battle


def attack_skills(table: Table) -> None:
    show_powers(table)
    events.happens_to(table, "attacking", _battle(table).attacker)


def check_block(position: Position, player: str, move: Block) -> None:
    blocker = move.card
    check_in_play(position, player, blocker)
    if not arithmetic.is_blocker(position.status(blocker)):
        raise FoulPlay(rules.BLOCKER, player, f"{blocker} has no Blocker")
    if blocker in position.rested or position.foe(blocker):
        reason = "is in Rest Mode" if blocker in position.rested else "is the target"
        raise FoulPlay(rules.BLOCKER, player, f"{blocker} {reason}, so it cannot block")
    if skill := bans.forbidding(position, blocker, "block"):
        raise FoulPlay(rules.BLOCKER, player, f"{blocker} cannot block: {skill} forbids it")


def block(table: Table, player: str, move: Block) -> None:
    position, blocker = table.position, move.card
    check_block(position, player, move)
    position.phase = "block"
    record.begin(table, player, f"{blocker} rests to become the target", rules.BLOCKER)
    table.ledger.exercise(blocker.card)
    position.rested |= {blocker}
    position.battle = _battle(table)._replace(target=blocker)
    events.happens_to(table, "blocking", blocker)
    settle(table)


def show_powers(table: Table) -> None:
    """Note where the battle stands, if that has changed and is known."""
    position, battle = table.position, _battle(table)
    attack, defense = (figures.power(position.status(each)) for each in (battle.attacker, battle.target))
    powers = attack.low, defense.low
    if powers != battle.powers and powers == (attack.high, defense.high):
        position.battle = battle._replace(powers=powers)
        if table.ledger.steps:
            table.ledger.steps[-1].note(f"power now {_score(*powers)}")


def _score(attack: int, defense: int) -> str:
    return f"{attack} against {defense}".replace("-", "−")


def combo_power(position: Position, piece: Piece) -> list[tuple[int, str]]:
    """What a card in the Combo Area adds, by source."""
    if piece.card.combo is None:
        raise lacking(piece, "combo").missing()
    parts = [(piece.card.combo, piece.title)]
    for each in position.modifiers_on(piece):
        if each.kind == "combo":
            if each.doubt:
                raise each.doubt.missing()
            parts.append(
                (int(each.value), "its skill" if each.source.startswith(piece.title) else each.source)
            )
    return parts


def add_combos(table: Table) -> None:
    position, battle = table.position, _battle(table)
    position.phase = "damage"
    unread.ask_about_table(position)
    for fighter in (battle.attacker, battle.target):
        if combos := position.players[fighter.owner].combo:
            parts = [part for combo in combos for part in combo_power(position, combo)]
            position.modify(fighter, *(Modifier("combined", *part) for part in parts))
    settle(table)


def _write_power(table: Table, piece: Piece, role: str) -> int:
    # Where the player is named for the role, as under `calc`, the card's name says more.
    title = piece.title if piece.owner.casefold() == role else role
    step = record.begin(table, piece.owner, title, rules.POWER, label="Power")
    return permanents.write_power(table.position, piece, step)


def compare(table: Table) -> None:
    position = table.position
    attacker, target, *_ = _battle(table)
    attack, defense = _write_power(table, attacker, "attacker"), _write_power(table, target, "target")
    lead = arithmetic.lead(attack, defense)
    hit = lead > 0
    margin = arithmetic.in_combos(lead if hit else arithmetic.lack(attack, defense)) * arithmetic.COMBO_UNIT
    position.result = Result(hit, {"attacker": attack, "target": defense}, margin)
    ending = "the attack fails" if not hit else "a hit" if attack > defense else "a tie is a hit"
    step = record.begin(table, attacker.owner, f"{_score(attack, defense)}: {ending}", rules.COMPARE)
    loser = target if hit else attacker
    step.note(f"{loser.owner} needed {margin} more combo power to {'hold' if hit else 'win'}")
    if not hit:
        _tell(table, "")
    elif target.kind == "leader":
        _damage_leader(table, position.result)
    else:
        transfers.begin(
            table, Transfer((target,), ("drop",), Cause("battle", attacker), attacker.owner, ko=True)
        )


def _tell(table: Table, ending: str) -> None:
    battle, result = _battle(table), table.position.result
    assert result and result.power
    verb, score = "hits" if result.hit else "fails against", _score(*result.power.values())
    table.ledger.events.append(
        f"{battle.attacker.full_name} {verb} {battle.target.full_name}, {score}{ending}."
    )


def _damage_leader(table: Table, result: Result) -> None:
    position, battle = table.position, _battle(table)
    attacker, player = position.status(battle.attacker), position.players[battle.target.owner]
    cause = Cause("battle", battle.attacker)
    step = record.begin(table, player.name, "loses life", rules.DAMAGE, label="Damage")
    for group, amount, rule in arithmetic.damage_of(attacker):
        step.add(group, amount, battle.attacker.title, rule)
    for less, source, reason in damage.reductions(position, player, step.total, cause):
        step.add("Skills", -less, source, rules.NO_DAMAGE, reason)
    position.result = result._replace(damage=step.total)
    _tell(table, f", for {step.total} damage")
    if step.total:
        place, before = arithmetic.life_goes_to(attacker), player.life
        events.happens_to(table, "hits", battle.attacker)
        damage.deal(table, player, step.total, cause, place)
        route = f"to {PLACES[place]}{damage.life_change(player, before)}"
        step.note(f"Critical: {route}" if place == "drop" else route)
    settle(table)


def after_knockout(table: Table, happened: bool) -> None:
    _tell(table, ", and KOs it" if happened else ", but cannot KO it")
    if happened:
        events.happens_to(table, "defeats", _battle(table).attacker)
    settle(table)


def break_off(table: Table, left: Piece) -> None:
    table.ledger.events.append(f"{left.full_name} leaves play, so the battle ends with no damage.")
    step = record.begin(
        table, table.position.turn_player, "the battle ends with no damage", rules.BATTLE_ENDS
    )
    step.note(f"{left.full_name} has left play")


def battle_ends(table: Table) -> None:
    events.reach_moment(table, "end-of-battle")


def clear_up(table: Table) -> None:
    position = table.position
    position.battle = None
    if combos := [piece for player in position.players.values() for piece in player.combo]:
        transfers.move(table, combos, "drop")
    end_changes(table, lambda modifier: modifier.last == FOR_THE_BATTLE)
