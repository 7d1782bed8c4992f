"""A battle, from the attack to the damage."""

from collections.abc import Callable

from referee.core.errors import BoardError, Key
from referee.games.fusion_world import areas, figures, moves, rules, standing, triggers, unread
from referee.games.fusion_world.schema.board import Action, Move
from referee.games.fusion_world.state import BATTLE, Battle, GameOver, Mod, Piece, Seat, State, foul
from referee.games.fusion_world.wording import PLACES

COMBO_UNIT = 5000
"""Combo power is printed in multiples of this."""


def fight(state: State, action: Action, at: Key) -> None:
    with moves.choosing(state, state.player, action, at):
        unread.ask_about_table(state)
        battle = _declare(state, action)
        state.result, state.story, state.last_damage = {"hit": False}, "", 0
        try:
            for stage in STAGES:
                stage(state, battle, action)
                if battle.left and not state.story:
                    _break_off(state, battle)
                    break
        except GameOver:
            state.story = state.story or "The game ends before the Damage Step."
            raise
        _clear_up(state, action)
    state.phase = "main"


def _declare(state: State, action: Action) -> Battle:
    assert action.attack is not None
    you = state.player
    attacker = state.mover = moves.in_play(
        state, you, action.attack, "attack", lambda each: not each.rested, lambda each: each.kind != "extra"
    )
    _check_first_turn(state)
    if attacker.kind == "extra" or attacker.rested:
        reason = "is in Rest Mode" if attacker.rested else "is an Extra"
        raise foul(rules.ATTACK, you, f"{attacker} {reason}, so it cannot attack")
    target = _target(state, action)
    bans = ("attack", "attack-leader") if target.kind == "leader" else ("attack",)
    if skill := figures.forbidden(state, attacker, *bans):
        raise foul(rules.ATTACK, you, f"{attacker} cannot attack {target}: {skill} forbids it")
    attacker.rested = True
    state.phase, state.battle = "attack", Battle(attacker, target)
    state.begin(you, str(attacker), rules.ATTACK, target.full_name)
    _allow_for_triggers(state, attacker, target)
    standing.settle(state)
    return state.battle


def _allow_for_triggers(state: State, *fighters: Piece) -> None:
    """An attack's picks may be for a skill that hangs on how the battle ends."""
    skills = (
        skill for piece in state.in_play for skill in piece.side.skills if skill.of or piece in fighters
    )
    state.picks.may_lapse |= any(when in ("ko", "defeats") for skill in skills for when in skill.when)


def _check_first_turn(state: State) -> None:
    if state.number == 1:
        raise foul(rules.FIRST_TURN, state.player, f"{state.player.name} attacks in the game's first turn")
    if state.number is None and state.may_be_first:
        state.ledger.unchecked(rules.FIRST_TURN, "turn", 0, "number")


def _target(state: State, action: Action) -> Piece:
    you, defender = state.player, state.player.opponent
    if action.target is None and any(piece.rested for piece in defender.areas["battle"].cards):
        raise BoardError(state.at, 'say what is attacked. Add:\ntarget = "leader"  # or a card in Rest Mode')
    target = moves.in_play(
        state,
        defender,
        action.target or "leader",
        "target",
        lambda each: each.rested or each.kind == "leader",
    )
    if target.kind == "extra" or not (target.rested or target.kind == "leader"):
        reason = "is an Extra" if target.kind == "extra" else "is in Active Mode"
        raise foul(rules.TARGET, you, f"{target.full_name} {reason}, so it cannot be attacked")
    if skill := figures.forbidden(state, target, "be-attacked"):
        raise foul(rules.TARGET, you, f"{target.full_name} cannot be attacked: {skill} forbids it")
    return target


def _attack_skills(state: State, battle: Battle, action: Action) -> None:
    _show_powers(state, battle)
    if not battle.left:
        areas.raise_event(state, battle.attacker, "attacking")
    moves.finish_move(state, state.player, action)
    _show_powers(state, battle)


def _block(state: State, battle: Battle, action: Action) -> None:
    if not action.blocker:
        return
    defender = state.player.opponent
    if len(action.blocker) > 1:
        raise foul(rules.BLOCKER, defender, f"{defender.name} blocks twice in one battle")
    blocker = moves.in_play(
        state,
        defender,
        action.blocker[0],
        "blocker",
        lambda each: not each.rested,
        lambda each: figures.has(state, each, "blocker"),
    )
    if not figures.has(state, blocker, "blocker"):
        raise foul(rules.BLOCKER, defender, f"{blocker} has no Blocker")
    if blocker.rested or blocker is battle.target:
        reason = "is in Rest Mode" if blocker.rested else "is the target"
        raise foul(rules.BLOCKER, defender, f"{blocker} {reason}, so it cannot block")
    if skill := figures.forbidden(state, blocker, "block"):
        raise foul(rules.BLOCKER, defender, f"{blocker} cannot block: {skill} forbids it")
    state.phase = "block"
    state.begin(defender, f"{blocker} rests to become the target", rules.BLOCKER)
    blocker.rested, battle.target = True, blocker
    _allow_for_triggers(state, blocker)
    areas.raise_event(state, blocker, "blocking")
    standing.settle(state)
    triggers.resolve_triggers(state, action.order)
    _show_powers(state, battle)


def _offense(state: State, battle: Battle, action: Action) -> None:
    _battle_step(state, battle, state.player, "offense", action.offense)


def _defense(state: State, battle: Battle, action: Action) -> None:
    _battle_step(state, battle, state.player.opponent, "defense", action.defense)


def _battle_step(state: State, battle: Battle, seat: Seat, name: str, listed: list[Move]) -> None:
    state.phase = name
    for index, move in enumerate(listed):
        moves.make_move(state, seat, move, (*state.at, name, index))
        battle.moves_made += 1
        if battle.left:
            return
        _show_powers(state, battle)
    if state.watcher:
        state.watcher(state, seat)


def _show_powers(state: State, battle: Battle) -> None:
    """Note where the battle stands, if that has changed and is known."""
    if battle.left:
        return
    spans = [figures.power(state, piece) for piece in (battle.attacker, battle.target)]
    text = f"power now {spans[0].low} against {spans[1].low}".replace("-", "−")
    if text != battle.shown and all(span.low == span.high for span in spans):
        battle.shown = text
        state.ledger.steps[-1].note(text)


def _damage(state: State, battle: Battle, action: Action) -> None:
    state.phase = "damage"
    unread.ask_about_table(state)
    fighters = (battle.attacker, battle.target)
    for fighter in fighters:
        for combo in fighter.owner.areas["combo"].cards:
            fighter.mods += [Mod("combined", *part) for part in moves.combo_power(state, combo)]
    standing.settle(state)
    if battle.left:
        return
    attack, defense = (
        figures.write_power(state, piece, state.begin(piece.owner, role, rules.POWER, label="Power"))
        for piece, role in zip(fighters, ("attacker", "target"), strict=True)
    )
    hit = attack >= defense
    shortfall = attack - defense + 1 if hit else defense - attack
    margin = -(-shortfall // COMBO_UNIT) * COMBO_UNIT
    state.result = {"hit": hit, "power": {"attacker": attack, "target": defense}, "margin": margin}
    score = f"{attack} against {defense}".replace("-", "−")
    ending = "the attack fails" if not hit else "a hit" if attack > defense else "a tie is a hit"
    step = state.begin(state.player, f"{score}: {ending}", rules.COMPARE)
    loser = battle.target.owner if hit else state.player
    step.note(f"{loser.name} needed {margin} more combo power to {'hold' if hit else 'win'}")
    state.story = f"{battle.attacker.full_name} {'hits' if hit else 'fails against'} "
    state.story += f"{battle.target.full_name}, {score}"
    if not hit:
        state.story += "."
    elif battle.target.kind == "leader":
        state.story += f", for {_lose_life(state, battle)} damage."
    elif areas.knock_out(state, battle.target, "be-ko-in-battle"):
        state.story += ", and KOs it."
        areas.raise_event(state, battle.attacker, "defeats")
    else:
        state.story += ", but cannot KO it."
    standing.settle(state)
    triggers.resolve_triggers(state, action.order)


def _lose_life(state: State, battle: Battle) -> int:
    attacker, seat = battle.attacker, battle.target.owner
    step = state.begin(seat, "loses life", rules.DAMAGE, label="Damage")
    step.add("Hit", 1, str(attacker))
    if figures.has(state, attacker, "double-strike"):
        step.add("Double Strike", 1, str(attacker), rules.DOUBLE_STRIKE)
    place = "drop" if figures.has(state, attacker, "critical") else "hand"
    before, state.last_damage = seat.life, step.total
    areas.take(state, seat, "life", step.total, place)
    step.note(f"{'Critical: ' * (place == 'drop')}to {PLACES[place]}{areas.life_change(seat, before)}")
    return step.total


STAGES: tuple[Callable[[State, Battle, Action], None], ...] = (
    _attack_skills,
    _block,
    _offense,
    _defense,
    _damage,
)
"""The order of a battle, once it is declared."""


def _break_off(state: State, battle: Battle) -> None:
    state.story = f"{battle.left} leaves play, so the battle ends with no damage."
    step = state.begin(state.player, "the battle ends with no damage", rules.BATTLE_ENDS)
    step.note(f"{battle.left} has left play")
    assert isinstance(state.move, Action)
    if state.move.blocker and state.phase == "attack":
        state.picks.may_lapse = True
        step.skip(f"the block by {state.move.blocker[0]}", "the battle is over")
    for move in (state.move.offense + state.move.defense)[battle.moves_made :]:
        card = move.combo or move.use or move.play
        step.skip(card or ("Awaken" if move.awaken else "a stated effect"), "the battle is over")


def _clear_up(state: State, action: Action) -> None:
    state.battle = None
    for seat in state.seats:
        for piece in list(seat.areas["combo"].cards):
            areas.move(state, piece, "drop")
    end_battle_changes(state)
    triggers.resolve_triggers(state, action.order)


def end_battle_changes(state: State) -> None:
    for piece in state.in_play:
        piece.mods = [mod for mod in piece.mods if mod.last != BATTLE]
    standing.settle(state)
