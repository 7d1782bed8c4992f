"""What a player can do in the Main Phase or in a battle step: play, activate, awaken, combo.

Each `check_` function raises `FoulPlay`, changes nothing, and also decides what `legal` lists.
"""

from referee.core.engine.ledger import FoulPlay
from referee.games.fusion_world import rules
from referee.games.fusion_world.engine import (
    areas,
    costs,
    events,
    figures,
    permanents,
    record,
    skills,
    transfers,
    unread,
)
from referee.games.fusion_world.engine.conditions import wrong_turn
from referee.games.fusion_world.engine.doubts import lacking
from referee.games.fusion_world.engine.moves import Activate, Awaken, Combo, Play
from referee.games.fusion_world.engine.pieces import Piece
from referee.games.fusion_world.engine.position import Position, Table
from referee.games.fusion_world.engine.settling import settle
from referee.games.fusion_world.engine.tasks import Context, Event, Flip, Resolution
from referee.games.fusion_world.schema.skills import Skill
from referee.games.fusion_world.schema.terms import TIMINGS

NO_BATTLE = "a combo belongs in a battle's `offense` or `defense`"


def timing(position: Position) -> str:
    return "battle" if position.battle else "main"


def check_held(position: Position, player: str, piece: Piece) -> None:
    holder = position.players[player]
    if position.is_new(piece) or not piece.known:
        held = holder.hand.has_unknown
    else:
        held = piece in holder.hand.cards
    if piece.owner != player or not held:
        raise FoulPlay(rules.IN_HAND, player, f"{player} has no {piece} in hand")


def check_in_play(position: Position, player: str, piece: Piece) -> None:
    if piece.owner != player or not position.is_in_play(piece):
        raise FoulPlay(rules.IN_PLAY, player, f"{player} has no {piece} in play")


def identify_held(table: Table, piece: Piece) -> None:
    if table.position.is_new(piece):
        areas.identify(table, piece, "hand", rules.IN_HAND)
        permanents.apply(table)


def check_timing(position: Position, piece: Piece, number: int) -> Skill:
    now = timing(position)
    skill = dict(piece.skills(now)).get(number)
    if skill is None:
        raise FoulPlay(rules.TIMING, piece.owner, f"{piece} has no {TIMINGS[now]} skill to use now")
    if reason := wrong_turn(position, skill, piece):
        raise FoulPlay(rules.TIMING, piece.owner, f"the skill of {piece} works {reason}")
    return skill


def check_play(position: Position, player: str, move: Play) -> None:
    piece = move.card
    check_held(position, player, piece)
    if not piece.stays:
        check_timing(position, piece, move.skill)
    elif position.battle:
        raise FoulPlay(rules.PLAY, player, f"{piece} cannot be played during a battle")
    elif ban := permanents.ban_on_playing(position, piece, "hand", "be-played"):
        raise FoulPlay(rules.PLAY, player, f"{piece} cannot be played: {ban.source} forbids it")


def play(table: Table, player: str, move: Play) -> None:
    position, piece = table.position, move.card
    check_held(position, player, piece)
    identify_held(table, piece)
    check_play(position, player, move)
    verb, rule = ("plays", rules.PLAY) if piece.stays else ("uses", rules.SKILL)
    record.begin(table, player, f"{verb} {piece}", rule)
    # With no cost of its own, an Extra leaves what the move names for its skill's cost.
    for_skill = not piece.stays and piece.card.cost == 0 and piece.face.skills[move.skill].energy
    price, markers = costs.pay_for_card(table, piece, () if for_skill else move.pay)
    used = Event("used", player, position.status(piece), "hand")
    transfers.move(table, [piece], "battle" if piece.stays else "drop")
    events.happen(table, [used])
    costs.note_markers(position, piece, markers)
    settle(table)
    if not piece.stays:
        skill = piece.face.skills[move.skill]
        resolution = Resolution(Context(piece), "paying", skill, move.skill)
        for _, source in [each for each in price.discounts if each[0].repeat]:
            record.note(table, f"its skill will be activated again, because of {source}")
            position.push(_repeated(table, resolution, skill))
        skills.activate(table, resolution, move.pay if for_skill else ())


def _repeated(table: Table, resolution: Resolution, skill: Skill) -> Resolution:
    """A skill's second activation, which its player may decline by not paying the skill's cost."""
    if skill.unread:
        return resolution._replace(stage="unread")
    if (skill.pay or skill.energy) and table.readings[rules.REPEAT_PAYS] == "yes":
        return resolution._replace(stage="offered")
    return resolution


def check_activate(position: Position, player: str, move: Activate) -> Skill:
    check_in_play(position, player, move.card)
    skill = check_timing(position, move.card, move.skill)
    if skill.once and (move.card, move.skill) in position.used:
        raise FoulPlay(rules.ONCE, player, f"{move.card} has already used this skill this turn")
    return skill


def activate(table: Table, player: str, move: Activate) -> None:
    skill = check_activate(table.position, player, move)
    record.begin(table, player, f"uses the skill of {move.card}", rules.SKILL)
    skills.activate(table, Resolution(Context(move.card), "paying", skill, move.skill), move.pay)


def check_awaken(position: Position, player: str) -> Resolution:
    leader = areas.leader_of(position.players[player], "awakening")
    if leader.awakened:
        raise FoulPlay(rules.AWAKEN, player, f"{leader} has already awakened")
    if not leader.skills("awaken"):
        raise FoulPlay(rules.AWAKEN, player, f"{leader} has no Awaken skill")
    number, skill = leader.skills("awaken")[0]
    if reason := wrong_turn(position, skill, leader):
        raise FoulPlay(rules.AWAKEN, player, f"{leader} awakens {reason}")
    return Resolution(Context(leader), "paying", skill, number)


def awaken(table: Table, player: str, move: Awaken) -> None:
    resolution = check_awaken(table.position, player)
    record.begin(table, player, f"awakens {resolution.source}", rules.AWAKEN)
    table.position.push(Flip(player))
    skills.activate(table, resolution, move.pay)


def flip(table: Table, task: Flip) -> None:
    """The Leader keeps its mode and its changes, and its new side's skills are unspent (Q292)."""
    position = table.position
    player = position.players[task.player]
    assert player.leader
    front, back = player.leader, player.leader.flipped

    def turned(piece: Piece) -> Piece:
        return back if piece is front else piece

    player.leader = back
    position.rested = frozenset(map(turned, position.rested))
    position.used = frozenset(each for each in position.used if each[0] is not front)
    position.modifiers = {back if key is front else key: each for key, each in position.modifiers.items()}
    if battle := position.battle:
        position.battle = battle._replace(attacker=turned(battle.attacker), target=turned(battle.target))
    record.note(table, "flips" + (f", to a printed power of {back.face.power}" if back.face.power else ""))
    settle(table)
    unread.ask_about_table(position)


def check_combo(position: Position, player: str, move: Combo) -> None:
    piece = move.card
    if position.battle is None:
        raise FoulPlay(rules.COMBO, player, NO_BATTLE)
    in_play = piece.owner == player and position.is_in_play(piece)
    if not in_play:
        check_held(position, player, piece)
    reason = ""
    if piece.kind != "battle":
        reason = "is no Battle Card"
    elif in_play and position.foe(piece):
        reason = "is in the battle"
    elif piece in position.rested and not figures.granted(
        position.modifiers_on(piece), "may", "combo-rested"
    ):
        reason = "is in Rest Mode"
    if reason:
        raise FoulPlay(rules.COMBO, player, f"{piece} {reason}, so it cannot be used in a combo")


def combo(table: Table, player: str, move: Combo) -> None:
    position, piece = table.position, move.card
    check_combo(position, player, move)
    if piece.card.combo is None:
        raise lacking(piece, "combo").missing()
    identify_held(table, piece)
    title = f"combos {piece} from play" if position.is_in_play(piece) else f"combos {piece}"
    step = record.begin(table, player, title, rules.COMBO)
    step.note(f"{piece.card.combo} combo power, held for the Damage Step")
    transfers.move(table, [piece], "combo")
    settle(table)
