"""A board's `play`, `use`, `combo`, `awaken`, `effect` and `adjust` as moves."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial

from referee.core.engine.ledger import FoulPlay
from referee.core.errors import BoardError, Key, Missing
from referee.core.names import fold
from referee.games.fusion_world import rules
from referee.games.fusion_world.engine import actions, areas, permanents, unread
from referee.games.fusion_world.engine.conditions import wrong_turn
from referee.games.fusion_world.engine.moves import Activate, Adjust, Awaken, Combo, Move, Play
from referee.games.fusion_world.engine.pieces import Piece, Unseen, unknown_combo
from referee.games.fusion_world.engine.position import Table
from referee.games.fusion_world.schema.board import Adjustment, BoardMove, Choices
from referee.games.fusion_world.schema.naming import UNKNOWN, fitting
from referee.games.fusion_world.schema.terms import EXAMPLE_CARD
from referee.games.fusion_world.script.answers import Answers
from referee.games.fusion_world.script.references import (
    Preference,
    named,
    new_card,
    not_on_the_board,
    only,
    unlisted,
)


def moves_of(table: Table, player: str, given: BoardMove, at: Key) -> Iterator[Move]:
    """One entry of `action`, `offense` or `defense` that is no attack."""
    table.at, answers = at, Answers(table, given, at)
    if given.blocker:
        raise FoulPlay(
            rules.BLOCKER, player, "a Blocker is declared with the attack, before the Offense Step"
        )
    if given.adjust:
        yield from adjustments(table, given.adjust, (*at, "adjust"), answers)
    elif given.verbs:
        move = _move(table, player, given, answers)
        if _has_skill_cost(move):
            answers.picks.unpicked += ("pay",)
        yield from answers.after(table, move)
    yield from answers.stated_effect(table, player)
    answers.finish(table, player)


def _move(table: Table, player: str, given: BoardMove, answers: Answers) -> Move:
    at = answers.at
    if given.play is not None:
        return _from_hand(table, in_hand(table, player, given.play, (*at, "play"), bool), given, answers)
    if given.use is not None:
        return _use(table, player, given.use, given, answers)
    if given.combo is not None:
        answers.mover = _comboed(table, player, given.combo, given, (*at, "combo"))
        return Combo(answers.mover)
    answers.mover = leader = areas.leader_of(table.position.players[player], "awakening")
    return Awaken(answers.payment() if any(skill.energy for _, skill in leader.skills("awaken")) else ())


def _has_skill_cost(move: Move) -> bool:
    if not (isinstance(move, Activate) or (isinstance(move, Play) and not move.card.stays)):
        return False
    return any(skill.pay or skill.energy for skill in move.card.face.skills[move.skill :][:1])


def in_hand(table: Table, player: str, word: str, at: Key, suits: Preference) -> Piece:
    """The card in a hand that a word names. It may be one that was unknown until now."""
    holder = table.position.players[player]
    if cards := named(table, word, holder.hand.known, player):
        return only(table, word, cards, at, player, suits)
    if holder.hand.has_unknown and word.strip() == UNKNOWN:
        if at[-1] == "charge":
            return Unseen(player, "hand")
        raise Missing(at, "say which card this is, by its number", "card", example=EXAMPLE_CARD)
    if holder.hand.has_unknown and (piece := new_card(table, player, word, at, suits)):
        return piece
    raise FoulPlay(rules.IN_HAND, player, f"{player} has no {word} in hand")


def in_play(table: Table, player: str, word: str, at: Key, *preferences: Preference) -> Piece:
    """The Leader or the card in the Battle Area that a word names."""
    position = table.position
    holder, actor = position.players[player], position.turn_player if at[-1] == "target" else player
    if fold(word) == "leader":
        return areas.leader_of(holder, "this action")
    if cards := named(table, word, holder.in_play, actor):
        return only(table, word, cards, at, actor, *preferences)
    piece = unlisted(table, player, word, at)
    if piece is None:
        raise FoulPlay(rules.IN_PLAY, actor, f"{player} has no {word} in play")
    # After a Charge Phase, too much could have hung on the card. The opponent's may be the one meant.
    if position.charged or named(table, word, position.players[holder.opponent].in_play, player):
        raise not_on_the_board(piece)
    areas.identify(table, piece, "battle", rules.IN_PLAY)
    if at[-1] == "target":
        position.rested |= {piece}
    permanents.apply(table)
    unread.ask_about_table(position)
    return piece


def _use(table: Table, player: str, word: str, given: BoardMove, answers: Answers) -> Move:
    position, at = table.position, (*answers.at, "use")
    holder = position.players[player]

    def has_skill(piece: Piece) -> bool:
        return bool(piece.skills(actions.timing(position)))

    kinds = {piece.kind for piece in named(table, word, holder.hand.known, player)}
    cards = named(table, word, holder.in_play, player)
    # A Field with no skill to use gives way to its twin in the hand.
    on_table = fold(word) == "leader" or any(has_skill(each) or "extra" not in kinds for each in cards)
    is_extra = "extra" in kinds or any(entry.card.kind == "extra" for entry in fitting(table.cards, word))
    if given.origin == "hand" or (is_extra and not on_table and not given.origin):
        return _from_hand(
            table, in_hand(table, player, word, at, lambda c: c.kind == "extra"), given, answers
        )

    def is_fresh(piece: Piece) -> bool:
        return all(each is not piece for each, _ in position.used)

    preferences = (has_skill, is_fresh, position.foe, lambda c: c not in position.rested)
    piece = in_play(table, player, word, at, *preferences)
    answers.mover = piece
    number = _skill_meant(table, piece, given, answers, partial(Activate, piece))
    has_cost = any(place == number and skill.energy for place, skill in enumerate(piece.face.skills))
    if not has_cost:
        return Activate(piece, number)
    return answers.paid_as_picked(table, Activate(piece, number, answers.payment()))


def _from_hand(table: Table, piece: Piece, given: BoardMove, answers: Answers) -> Move:
    if piece.stays and given.skill and not table.position.battle:
        message = f"{piece} is being played: its skills need a `use` of their own"
        raise BoardError((*answers.at, "skill"), message)
    if given.id:
        table.position.ids |= {fold(given.id)}
        piece = areas.label(table.position, piece, given.id)
    answers.mover = piece
    number = 0 if piece.stays else _skill_meant(table, piece, given, answers, partial(Play, piece))
    return answers.paid_as_picked(table, Play(piece, number, answers.payment()))


def _skill_meant(
    table: Table, piece: Piece, given: BoardMove, answers: Answers, move: Callable[[int], Move]
) -> int:
    """Which of a card's skills is activated. Where none can be, one that shows the rules why not."""
    at = answers.at
    if given.skill:
        if given.skill > len(piece.face.skills):
            raise BoardError((*at, "skill"), f"{piece} has no skill {given.skill}")
        return given.skill - 1
    timely = piece.skills(actions.timing(table.position))
    usable = [number for number, skill in timely if not wrong_turn(table.position, skill, piece)]
    if len(usable) > 1 and given.choose:
        usable = [number for number in usable if answers.takes_all_picks(table, move(number))] or usable
    if len(usable) > 1:
        raise Missing((*at, "skill"), f"say which skill of {piece} this is", options=[n + 1 for n in usable])
    return usable[0] if usable else timely[0][0] if timely else 0


def _comboed(table: Table, player: str, word: str, given: BoardMove, at: Key) -> Piece:
    position = table.position
    if position.battle is None:
        raise FoulPlay(rules.COMBO, player, actions.NO_BATTLE)
    if given.power is not None:
        return unknown_combo(player, given.power, position.index.size)
    pointed_at = fold(word) in position.ids or fold(word) in ("leader", "attacker", "target") or "#" in word
    holder = position.players[player]
    cards = named(table, word, holder.in_play, player)
    could_be_held = holder.hand.has_unknown or named(table, word, holder.hand.known, player)
    on_table = cards if pointed_at else not could_be_held and any(not position.foe(each) for each in cards)
    if given.origin == "battle" or (on_table and not given.origin):
        preferences = (_is_battle_card, lambda c: not position.foe(c), lambda c: c not in position.rested)
        return in_play(table, player, word, at, *preferences)
    return in_hand(table, player, word, at, _is_battle_card)


def _is_battle_card(piece: Piece) -> bool:
    return piece.kind == "battle"


def adjustments(
    table: Table, given: Mapping[str, Adjustment], at: Key, answers: Answers | None = None
) -> Iterator[Move]:
    for player, change in sorted(given.items()):
        if not table.position.stack:
            return
        here = (*at, player)
        card = in_play(table, player, change.card, (*here, "card")) if change.power else None
        cards = tuple(
            (verb, in_play(table, player, word, (*here, verb, place)))
            for verb in ("ko", "rest", "ready")
            for place, word in enumerate(getattr(change, verb))
        )
        if any(verb == "ko" and piece.kind == "leader" for verb, piece in cards):
            raise BoardError((*here, "ko"), "a Leader cannot be KO'd")
        move = Adjust(player, change.because, change.amounts, (card, change.power) if card else None, cards)
        yield from (answers or Answers(table, Choices.model_construct(), here)).after(table, move)
