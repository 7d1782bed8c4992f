"""From a board to its first position."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress

from referee.core.engine.ledger import Ledger
from referee.core.engine.piles import Pile
from referee.core.errors import BoardError, Key
from referee.core.files.validation import explain
from referee.core.rules import Readings
from referee.core.schema.common import each_copy
from referee.games.fusion_world import rules
from referee.games.fusion_world.engine import areas, order
from referee.games.fusion_world.engine.figures import Modifier
from referee.games.fusion_world.engine.pieces import Piece, Unseen
from referee.games.fusion_world.engine.position import PILES, LastingRule, Player, Position, Result, Table
from referee.games.fusion_world.engine.settling import GameOver, settle
from referee.games.fusion_world.schema.board import Board, Stated
from referee.games.fusion_world.schema.cards import AwakenedSide, FusionCard, Side
from referee.games.fusion_world.schema.naming import UNKNOWN, Cards, number_of
from referee.games.fusion_world.schema.players import BoardPlayer, Copy, Lasting
from referee.games.fusion_world.schema.terms import KINDS, PLACES, change_text
from referee.games.fusion_world.script.spelling import check_words, claim_id

STARTING_LIFE = 8
OPENING_HAND = 6


def start(board: Board, cards: Cards, readings: Readings, ledger: Ledger) -> Table:
    """Lay out the board, and record its set-up fouls."""
    one, two = board.players
    position = Position({one: Player(one, two), two: Player(two, one)}, one, tuple(order.TURN))
    table = Table(position, cards, readings, ledger)
    position.stated = dict(_completed_cards(board, cards))
    layout = _Layout(table)
    for name in sorted(board.players):
        layout.seat(position.players[name], board.players[name])
    position.index = position.index.with_cards(layout.pieces)
    for player in position.players.values():
        _judge_areas(table, player)
    check_words(table, board, [piece.key for piece in layout.pieces if piece.inline])
    _set_turn(position, board)
    _note_house_rule(table)
    _note_idle_keys(table, board, layout.idle)
    if not ledger.fouls:
        with suppress(GameOver):
            settle(table)
    return table


def _set_turn(position: Position, board: Board) -> None:
    if previous := board.previous:
        position.turn_player, position.number = position.opponent(previous.player), previous.number
        if previous.model_fields_set - {"player", "number"}:
            power = previous.power.written() if previous.power else None
            position.result = Result(previous.hit, power, previous.margin)
    elif board.turn:
        position.turn_player = board.turn[0].player
        waiting = position.players[position.opponent(position.turn_player)]
        has_played = waiting.battle or waiting.total_energy
        position.may_be_first = not has_played and waiting.life in (None, STARTING_LIFE)


def _note_house_rule(table: Table) -> None:
    if reading := table.readings.chosen.get(rules.IDLE_SKILL.id):
        what = "is a house rule, against the publisher's" if reading == "no" else "is now the rule itself"
        step = table.ledger.step(
            "set-up", "", f'{rules.IDLE_SKILL.id} = "{reading}" {what}', rules.IDLE, label=""
        )
        step.note(rules.IDLE_SKILL.reason)


def _note_idle_keys(table: Table, board: Board, idle: list[tuple[str, str]]) -> None:
    """What the board says to no effect is not passed over in silence."""
    for typed, stated in board.stated.items():
        card = table.cards[number_of(table.cards, typed)]
        if stated.skills == [] and not any(skill.unread for skill in card.skills):
            idle.append(
                (f'stating "none" for {typed}', "the referee reads all of its skills, and plays them")
            )
    if idle:
        step = table.ledger.step("set-up", "", "Keys with no effect", rules.ADJUSTED, label="")
        for what, reason in idle:
            step.skip(what, reason)


def _completed_cards(board: Board, cards: Cards) -> Iterator[tuple[str, FusionCard]]:
    for typed, stated in board.stated.items():
        try:
            key = number_of(cards, typed)
        except ValueError as error:
            raise BoardError(("stated", typed), explain(error)) from None
        yield key, _completed(cards[key], stated)


def _completed(card: FusionCard, stated: Stated) -> FusionCard:
    """Stated skills replace the unread ones, or where none is unread, those of the same timing."""
    if stated.skills is not None:
        answered = {when for skill in stated.skills for when in skill.when}
        is_read = not any(skill.unread for skill in card.skills)
        kept = [each for each in card.skills if not ((each.unread or is_read) and answered & set(each.when))]
        # One that is not written out stays as a blank, so that its card can still be used.
        skills = [each.model_copy(update={"unread": ""}) if each.unread else each for each in kept]
        card = card.model_copy(update={"skills": skills + stated.skills})
    return card.model_copy(update={"awakened": stated.awakened}) if stated.awakened else card


class _Layout:
    def __init__(self, table: Table) -> None:
        self.table, self.position = table, table.position
        self.pieces: list[Piece] = []
        self.idle: list[tuple[str, str]] = []
        """Keys that can do nothing, each with the reason."""

    def seat(self, player: Player, given: BoardPlayer) -> None:
        at = ("players", player.name)
        player.life, player.markers = given.life, given.markers
        if given.energy is not None or given.rested_energy is not None:
            player.energy = +Counter[str](given.energy or {})
            player.rested_energy = +Counter[str](given.rested_energy or {})
            player.markers = given.markers or 0
        if given.leader:
            if given.leader.copies > 1:
                raise BoardError((*at, "leader"), "a player has one Leader")
            player.leader = self._piece(player.name, "leader", given.leader, (*at, "leader"))
        player.battle_given = given.battle is not None
        player.battle = areas.in_order(filter(None, self._cards(player.name, "battle", given.battle)))
        player.energy_cards = tuple(
            filter(None, self._cards(player.name, "energy_cards", given.energy_cards))
        )
        if player.total_energy is not None and len(player.energy_cards) > player.total_energy:
            message = f"these are more cards than {player.name}'s {player.total_energy} energy"
            raise BoardError((*at, "energy_cards"), message)
        for area in PILES:
            if (copies := getattr(given, area)) is not None:
                setattr(player, area, Pile.of(self._cards(player.name, area, copies)))
        if given.shuffled or not player.deck.has_unknown:
            player.shuffled = tuple(filter(None, self._cards(player.name, "deck", given.shuffled)))
            if given.shuffled and not 0 < player.deck.cards.count(None) <= len(player.shuffled):
                raise BoardError((*at, "shuffled"), 'this must name a card for each "?" of `deck`')
        for rule in given.effects:
            for modifier in _modifiers(rule):
                if rule.each:
                    self.position.lasting += (LastingRule(Unseen(player.name, "drop"), rule.each, modifier),)
                else:
                    self.position.modify(player.name, modifier)

    def _cards(self, owner: str, area: str, copies: list[Copy] | None) -> list[Piece | None]:
        entries = list(each_copy(copies or []))
        if area == "battle" and len(entries) > 1:
            entries.sort(key=lambda entry: _state_of(entry[1]))
        return [self._piece(owner, area, copy, ("players", owner, area, index)) for index, copy in entries]

    def _piece(self, owner: str, area: str, copy: Copy, at: Key) -> Piece | None:
        position, in_play = self.position, area in ("leader", "battle")
        if copy.awakened and area != "leader":
            raise BoardError((*at, "awakened"), "only a Leader awakens")
        if not in_play and (copy.rested or copy.used or copy.effects):
            raise BoardError(at, "rested, used and effects are for cards in play")
        if copy.figures:
            card = copy.figures
            if copy.awakened and not card.awakened:
                # The figures typed are those of the side that is face up.
                face = {key: getattr(card, key) for key in Side.model_fields}
                card = card.model_copy(update={"awakened": AwakenedSide.model_construct(**face)})
            key = card.name or copy.id or "unnamed"
        elif copy.card and copy.card != UNKNOWN:
            key, card = copy.card, position.stated.get(copy.card) or self.table.cards[copy.card]
        elif in_play:
            raise BoardError(at, "a card in play is face up: give its number, or its figures")
        else:
            return None
        if copy.id is not None:
            position.ids = claim_id(self.table, position.ids, copy.id, (*at, "id"))
        inline, kind = at if copy.figures else None, "leader" if area == "leader" else ""
        piece = Piece(owner, key, card, len(self.pieces), copy.id, inline, kind, copy.awakened)
        self.pieces.append(piece)
        if copy.rested:
            position.rested |= {piece}
        if copy.used:
            position.used |= {(piece, n) for n, skill in enumerate(piece.face.skills) if skill.once}
            position.spent_bans |= {(piece, f"{piece} (Permanent)")}
        if modifiers := [modifier for each in copy.effects for modifier in _modifiers(each)]:
            position.modify(piece, *modifiers)
        self._note_idle(piece, copy)
        return piece

    def _note_idle(self, piece: Piece, copy: Copy) -> None:
        if copy.used and not any(s.once or any(e.once for e in s.do) for s in piece.face.skills):
            self.idle.append((f"`used` on {piece}", "it has no once-per-turn skill"))
        for lasting in copy.effects:
            if not (lasting.turns and lasting.changes):
                self.idle.append((f"an effect on {piece}", "it changes nothing, or lasts no turn"))
            for kind, value in lasting.changes:
                if kind in ("free", "max_damage") or value in ("take-damage", "lose-by-deck", "be-played"):
                    self.idle.append(
                        (f"{piece} {change_text(kind, value)}", "that is not for a card in play")
                    )


def _state_of(copy: Copy) -> tuple[object, ...]:
    """Twins are laid out by their state, and not by their place in the list."""
    details = repr((copy.figures, copy.effects)) if copy.figures or copy.effects else ""
    return copy.rested, copy.used, details


def _modifiers(given: Lasting) -> list[Modifier]:
    last = given.after + given.turns - 1
    changes = given.changes if given.turns else []
    return [Modifier(kind, value, given.source, given.after, last, terms=given) for kind, value in changes]


def _judge_areas(table: Table, player: Player) -> None:
    def foul(piece: Piece, place: str) -> None:
        message = f"{player.name}'s {piece.key} is {KINDS[piece.card.kind]}, which cannot be in {place}"
        table.ledger.foul(rules.AREAS, player.name, message)

    leader = player.leader
    if leader and leader.card.kind != "leader" and "kind" in leader.card.model_fields_set:
        foul(leader, "the Leader Area")
    places = {"battle": player.battle, "energy": player.energy_cards}
    for area, cards in (places | {area: tuple(player.pile(area).known) for area in PILES}).items():
        for piece in cards:
            if piece.kind in ("leader", "list") or (area == "battle" and not piece.stays):
                foul(piece, PLACES[area])
    if sum("field" in piece.card.keywords for piece in player.battle) > 1:
        table.ledger.foul(rules.FIELD, player.name, f"{player.name} has more than one Field")
    if player.deck.known:
        for rule in (rules.DECK_COLOR, rules.DECK_COPIES):
            table.ledger.unchecked(rule)
