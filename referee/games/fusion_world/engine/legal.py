"""The legal moves, by the same checks that judge them. Of twins that no rule tells apart, one is listed."""

from collections.abc import Iterable, Iterator
from contextlib import suppress

from referee.core.engine.ledger import FoulPlay, Step
from referee.core.errors import Missing
from referee.games.fusion_world import rules
from referee.games.fusion_world.engine import (
    actions,
    battle,
    choices,
    costs,
    order,
    skills,
    transfers,
    unread,
)
from referee.games.fusion_world.engine.conditions import failing
from referee.games.fusion_world.engine.moves import (
    PASS,
    Activate,
    Attack,
    Awaken,
    Block,
    Charge,
    Combo,
    Move,
    Pay,
    Payment,
    Pick,
    Play,
    Resolve,
    Select,
    StartTurn,
)
from referee.games.fusion_world.engine.picks import Chooser
from referee.games.fusion_world.engine.pieces import Piece, Unseen
from referee.games.fusion_world.engine.position import Player, Position, Table
from referee.games.fusion_world.engine.tasks import Choice, Resolution, Transfer
from referee.games.fusion_world.schema.skills import Skill


def moves(table: Table, player: str) -> list[Move]:
    """A move that hangs on something the board lacks is listed, and raises `Missing` when it is made."""
    position = table.position
    due = order.decision(position)
    if due is None or player not in due.players:
        return []
    if due.kind in order.WITHIN_SKILLS:
        found = _answers(table, due.kind, position.players[player])
        if due.kind == "pay" or _is_paying(position):
            return [move for move in found if (due.kind == "pay" and move is PASS) or _can_pay(table, move)]
        return found
    found = [
        move
        for move in _actions(position, due.kind, position.players[player])
        if _allowed(table, player, move)
    ]
    if due.kind == "main" and (obliged := battle.obliged(position)):
        return [move for move in found if isinstance(move, Attack) and move.card in obliged]
    return found


def distinct(position: Position, cards: Iterable[Piece]) -> list[Piece]:
    by_key: dict[str, list[Piece]] = {}
    for piece in cards:
        twins = by_key.setdefault(piece.key, [])
        if not twins or all(position.likeness(piece) != position.likeness(twin) for twin in twins):
            twins.append(piece)
    return [piece for twins in by_key.values() for piece in twins]


def _payments(player: Player, most: int | None) -> list[Payment]:
    """Colors are left to the rules, which revise them if a later cost needs it. Markers are the player's."""
    return [(), *((("markers", n + 1),) for n in range(min(player.markers or 0, most or 0)))]


def _actions(position: Position, stage: str, player: Player) -> Iterator[Move]:
    if stage == "start":
        yield StartTurn()
        return
    yield PASS
    in_play = distinct(position, player.in_play)
    if stage == "block":
        yield from (Block(piece) for piece in in_play if piece not in position.rested)
        return
    held = distinct(position, player.hand.known)
    if stage == "charge":
        yield from map(Charge, held)
        if player.hand.has_unknown:
            yield Charge(Unseen(player.name, "hand"))
        return
    now = actions.timing(position)
    if stage == "main":
        targets = distinct(position, position.players[player.opponent].in_play)
        for piece in in_play:
            if piece not in position.rested:
                yield from (Attack(piece, target) for target in targets)
    else:
        yield from (Combo(piece) for piece in held + in_play if piece.kind == "battle")
    for piece in held:
        if not piece.stays:
            for number, skill in piece.skills(now):
                yield from (
                    Play(piece, number, pay) for pay in _payments(player, piece.card.cost or skill.energy)
                )
        elif stage == "main":
            yield from (Play(piece, 0, pay) for pay in _payments(player, piece.card.cost))
    for piece in in_play:
        for number, skill in piece.skills(now):
            yield from (Activate(piece, number, pay) for pay in _payments(player, skill.energy))
    for _, skill in player.leader.skills("awaken")[:1] if player.leader else ():
        yield from map(Awaken, _payments(player, skill.energy))


def _allowed(table: Table, player: str, move: Move) -> bool:
    try:
        with suppress(Missing):
            return _check(table, player, move)
    except FoulPlay:
        return False
    return True


def _check(table: Table, name: str, move: Move) -> bool:
    position, player = table.position, table.position.players[name]
    skill: Skill | None = None
    if isinstance(move, Combo):
        actions.check_combo(position, name, move)
    elif isinstance(move, Attack):
        battle.check_attack(position, move)
    elif isinstance(move, Block):
        battle.check_block(position, name, move)
    elif isinstance(move, Play):
        actions.check_play(position, name, move)
        skill = None if move.card.stays else move.card.face.skills[move.skill]
        if not (skill and skill.energy):
            price = costs.price(table, move.card, move.pay, Step("", name, "", rules.COST))
            costs.payment(player, price, move.pay, "")
    elif isinstance(move, Activate):
        skill = actions.check_activate(position, name, move)
    elif isinstance(move, Awaken):
        resolution = actions.check_awaken(position, name)
        skill = resolution.skill
        assert skill
        objection = "" if skill.pay else failing(position, skill.conditions, resolution.context)
        if objection and isinstance(objection, str):
            return False
    strict = table.readings.chosen.get(rules.IDLE_SKILL.id) == "no"
    return not (skill and (skill.pay or skill.energy or strict)) or _can_pay(table, move)


def _is_paying(position: Position) -> bool:
    resolution = next((task for task in position.stack if isinstance(task, Resolution)), None)
    return resolution is not None and resolution.stage == "paying"


def _can_pay(table: Table, move: Move) -> bool:
    """Whether a skill's cost can be paid in full is found by trying."""
    trial = table.copy()
    try:
        order.advance(trial, move)
    except FoulPlay:
        return False
    except Missing:
        return True
    due = order.decision(trial.position)
    if due is None or not _is_paying(trial.position):
        return True
    answers = _answers(trial, due.kind, trial.position.players[due.players[0]])
    return any(_can_pay(trial, answer) for answer in answers)


def _answers(table: Table, kind: str, player: Player) -> list[Move]:
    position = table.position
    task = position.stack[0]
    if kind == "order":
        return [Resolve(piece) for piece in skills.trigger_sources(position)]
    if isinstance(task, Transfer):
        if kind == "place":
            return [Select(place) for place in task.places]
        return [Pick(piece) for piece in {each.key: each for each in transfers.to_arrange(task)}.values()]
    if not isinstance(task, Choice):
        offer = skills.on_offer(position)
        assert offer.skill
        if kind == "unread":
            raise unread.question(offer.source, offer.skill).missing()
        return [PASS, *map(Pay, _payments(player, offer.skill.energy))]
    if task.kind == "option":
        return [Select(word) for word in choices.options(task)]
    if task.kind == "amount":
        return [PASS, Pick(Unseen(player.name, choices.stock_of(task)))]
    chooser = Chooser(table)
    cards = distinct(position, chooser.possible()) + chooser.unseen()
    return [*([] if cards and chooser.owed else [PASS]), *map(Pick, cards)]
