"""What a player can do in the Main Phase or in a battle step: play, use, combo, awaken."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from referee.core.errors import BoardError, Key
from referee.core.names import fold, listed
from referee.games.fusion_world import areas, costs, figures, rules, standing, triggers, unread
from referee.games.fusion_world.conditions import wrong_turn
from referee.games.fusion_world.naming import fitting
from referee.games.fusion_world.picks import Picks, ask_for_battle, confirm, named, only, reveal, unlisted
from referee.games.fusion_world.schema.board import Choices, Move
from referee.games.fusion_world.state import Piece, Seat, State, foul
from referee.games.fusion_world.wording import TIMINGS

_CONTEXT = ("at", "picks", "move", "mover", "effect_stated", "payment_made")


@contextmanager
def choosing(state: State, seat: Seat, choices: Choices, at: Key) -> Iterator[None]:
    """Let skills draw on one move's choices. A battle's moves nest inside its attack's."""
    outer = [getattr(state, name) for name in _CONTEXT]
    state.at, state.picks = at, Picks(choices.choose, (*at, "choose"))
    state.move, state.mover = choices if isinstance(choices, Move) else None, None
    state.effect_stated = state.payment_made = False
    yield
    state.picks.finish(state, seat)
    if state.move and state.move.pay and not state.payment_made:
        raise BoardError((*at, "pay"), "nothing in this move costs energy: remove `pay`")
    for name, value in zip(_CONTEXT, outer, strict=True):
        setattr(state, name, value)


def make_move(state: State, seat: Seat, move: Move, at: Key) -> None:
    with choosing(state, seat, move, at):
        unread.ask_about_table(state)
        if move.blocker:
            raise foul(rules.BLOCKER, seat, "a Blocker is declared with the attack, before the Offense Step")
        if move.play is not None:
            _from_hand(state, in_hand(state, seat, move.play, "play", _any), move)
        elif move.use is not None:
            _use(state, seat, move.use, move)
        elif move.combo is not None:
            _combo(state, seat, move.combo, move)
        elif move.awaken:
            _awaken(state, seat)
        standing.settle(state)
        finish_move(state, seat, move)
        unread.ask_about_table(state)


def finish_move(state: State, seat: Seat, move: Move) -> None:
    """Resolve what the move triggered, then its `effect` if no unread skill has claimed it."""
    triggers.resolve_triggers(state, move.order)
    if move.effect and not state.effect_stated:
        state.begin(seat, "a skill", rules.UNREAD)
        triggers.state_effect(state, state.mover or Piece(seat, "hand"))
        triggers.resolve_triggers(state, move.order)


def _any(piece: Piece) -> bool:
    return True


def in_hand(state: State, seat: Seat, word: str, key: str, suits: Callable[[Piece], object]) -> Piece:
    """The card in a hand that a word names. It may be one that was unknown until now."""
    at = (*state.at, key)
    if cards := named(state, word, seat.areas["hand"].cards, seat):
        piece = only(word, cards, at, suits)
    elif revealed := reveal(state, seat, "hand", word, at, suits):
        confirm(state, piece := revealed, rules.IN_HAND)
    else:
        hint = '. For the one in play, add from = "battle"' if key == "combo" else ""
        there = named(state, word, seat.areas["battle"].cards, seat)
        raise foul(rules.IN_HAND, seat, f"{seat.name} has no {word} in hand{hint if there else ''}")
    if not piece.known and key != "charge":
        raise BoardError(at, "say which card this is, by its number")
    return piece


def in_play(state: State, seat: Seat, word: str, key: str, *preferences: Callable[[Piece], object]) -> Piece:
    """The Leader or the card in the Battle Area that a word names."""
    if fold(word) == "leader":
        return seat.need_leader("this action")
    if cards := named(state, word, seat.in_play, state.player):
        return only(word, cards, (*state.at, key), *preferences)
    if cards := unlisted(state, seat, word):
        # After a Charge Phase, too much could have hung on the card. The opponent's may be the one meant.
        if state.charged or named(state, word, seat.opponent.in_play, seat):
            raise ask_for_battle(seat, word, (*state.at, key)).error()
        piece = only(word, cards, (*state.at, key))
        piece.rested = key == "target"
        seat.areas["battle"].cards.append(piece)
        state.unchecked(rules.IN_PLAY, seat, "battle")
        standing.settle(state)
        unread.ask_about_table(state)
        return piece
    raise foul(rules.IN_PLAY, state.player if key == "target" else seat, f"{seat.name} has no {word} in play")


def _use(state: State, seat: Seat, word: str, move: Move) -> None:
    on_table = fold(word) == "leader" or named(state, word, seat.in_play, seat)
    held = named(state, word, seat.areas["hand"].cards, seat)
    extra = any(piece.kind == "extra" for piece in held) or any(
        entry.card.kind == "extra" for entry in fitting(state.table.cards, word)
    )
    if move.origin == "hand" or (extra and not on_table and not move.origin):
        _from_hand(state, in_hand(state, seat, word, "use", lambda each: each.kind == "extra"), move)
        return
    piece = state.mover = in_play(
        state, seat, word, "use", lambda each: not each.used, state.battling, lambda each: not each.rested
    )
    number = _declared(state, piece, move)
    state.begin(seat, f"uses the skill of {piece}", rules.SKILL)
    triggers.activate(state, piece, number, piece.side.skills[number])


def _declared(state: State, piece: Piece, move: Move) -> int:
    """Which of a card's skills is being activated."""
    timing, skills = "battle" if state.battle else "main", piece.side.skills
    if move.skill and move.skill > len(skills):
        raise BoardError((*state.at, "skill"), f"{piece} has no skill {move.skill}")
    numbers = [move.skill - 1] if move.skill else range(len(skills))
    timely = [number for number in numbers if timing in skills[number].when]
    if not timely:
        raise foul(rules.TIMING, piece.owner, f"{piece} has no {TIMINGS[timing]} skill to use now")
    usable = [number for number in timely if not wrong_turn(state, skills[number], piece)]
    if not usable:
        reason = wrong_turn(state, skills[timely[0]], piece)
        raise foul(rules.TIMING, piece.owner, f"the skill of {piece} works {reason}")
    if len(usable) > 1:
        options = listed((str(number + 1) for number in usable), "or")
        raise BoardError(state.at, f"say which skill of {piece} this is, {options}:\nskill = {usable[0] + 1}")
    return usable[0]


def _from_hand(state: State, piece: Piece, move: Move) -> None:
    seat, state.mover = piece.owner, piece
    stays = piece.stays
    if stays and state.battle:
        raise foul(rules.PLAY, seat, f"{piece} cannot be played during a battle")
    if stays and move.skill:
        raise BoardError(
            (*state.at, "skill"), f"{piece} is being played: its skills need a `use` of their own"
        )
    number = 0 if stays else _declared(state, piece, move)
    state.begin(seat, f"{'plays' if stays else 'uses'} {piece}", rules.PLAY if stays else rules.SKILL)
    markers = costs.pay_for_card(state, piece)
    if len(state.step.lines) > 1:
        state.step.label = "To pay"
    piece.id = move.id or piece.id
    areas.move(state, piece, "battle" if stays else "drop")
    piece.markers_paid = markers
    standing.settle(state)
    if not stays:
        triggers.activate(state, piece, number, piece.card.skills[number])


def _combo(state: State, seat: Seat, word: str, move: Move) -> None:
    if state.battle is None:
        raise foul(rules.COMBO, seat, "a combo belongs in a battle's `offense` or `defense`")
    pointed_at = fold(word) in state.ids or fold(word) in ("leader", "attacker", "target")
    if move.origin == "battle" or (not move.origin and pointed_at and named(state, word, seat.in_play, seat)):
        piece = in_play(
            state, seat, word, "combo", lambda each: not state.battling(each), lambda each: not each.rested
        )
    else:
        piece = in_hand(state, seat, word, "combo", lambda each: each.kind == "battle")
    if piece.kind != "battle":
        raise foul(rules.COMBO, seat, f"{piece} is no Battle Card, so it cannot be used in a combo")
    if state.battling(piece) or piece.rested:
        reason = "is in the battle" if state.battling(piece) else "is in Rest Mode"
        raise foul(rules.COMBO, seat, f"{piece} {reason}, so it cannot be used in a combo")
    if piece.card.combo is None:
        raise piece.lacks("combo").error()
    unread.ask_about(state, piece, "combo")
    origin, state.mover = piece.area, piece
    step = state.begin(seat, f"combos {piece}{' from play' * piece.in_play}", rules.COMBO)
    step.note(f"{piece.card.combo} combo power, held for the Damage Step")
    areas.move(state, piece, "combo")
    areas.raise_event(state, piece, "combo", origin)
    for watcher in seat.in_play:
        areas.raise_event(state, watcher, "you-combo")


def combo_power(state: State, piece: Piece) -> list[tuple[int, str]]:
    """What a card in the Combo Area adds, by source."""
    standing.apply_out_of_play(state, piece)
    parts = [(piece.card.combo or 0, str(piece))]
    for mod in figures.mods(state, piece, "combo"):
        if mod.doubt:
            raise mod.doubt.error()
        parts.append((int(mod.value), "its skill" if mod.source.startswith(str(piece)) else mod.source))
    return parts


def _awaken(state: State, seat: Seat) -> None:
    leader = state.mover = seat.need_leader("awakening")
    if leader.awakened:
        raise foul(rules.AWAKEN, seat, f"{leader} has already awakened")
    skills = [(number, skill) for number, skill in enumerate(leader.card.skills) if "awaken" in skill.when]
    if not skills:
        raise foul(rules.AWAKEN, seat, f"{leader} has no Awaken skill")
    number, skill = skills[0]
    if reason := wrong_turn(state, skill, leader):
        raise foul(rules.AWAKEN, seat, f"{leader} awakens {reason}")
    step = state.begin(seat, f"awakens {leader}", rules.AWAKEN)
    triggers.activate(state, leader, number, skill)
    leader.awakened, leader.used = True, set()
    step.note("flips" + (f", to a printed power of {leader.side.power}" if leader.side.power else ""))
