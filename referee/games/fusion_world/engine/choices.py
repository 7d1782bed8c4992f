"""The moves that answer an effect's choice: cards, how many, or which option."""

from referee.core.engine.ledger import FoulPlay
from referee.core.names import plural
from referee.games.fusion_world import rules
from referee.games.fusion_world.engine import areas, permanents, picks, record
from referee.games.fusion_world.engine.doubts import Doubt
from referee.games.fusion_world.engine.effects import Doing
from referee.games.fusion_world.engine.filters import has_tests
from referee.games.fusion_world.engine.moves import Move, Pass, Pick, Select, Unsaid
from referee.games.fusion_world.engine.pieces import Piece, Unseen
from referee.games.fusion_world.engine.position import Table
from referee.games.fusion_world.engine.skills import leave_open, settle_if_done
from referee.games.fusion_world.engine.tasks import Choice, Resolution
from referee.games.fusion_world.schema.terms import EXAMPLE_CARD, PLACES


def options(choice: Choice) -> list[str]:
    return [str(number + 1) for number in range(len(choice.effect.one_of))]


def stock_of(choice: Choice) -> str:
    """What an "up to" takes from."""
    return choice.effect.stock or "energy"


def answer(table: Table, choice: Choice, move: Move) -> None:
    """A move at the choice that is on top of the stack."""
    if choice.kind == "option":
        _select(table, choice, move)
        return
    if choice.kind == "cards":
        picked, most = _pick_card(table, choice, move)
    else:
        picked, most = _pick_unseen(table, choice, move)
    table.position.pop()
    if isinstance(move, Pick) and len(picked) != most:
        table.position.push(choice._replace(picked=picked))
        return
    effect = choice.effect
    doing = Doing(table, effect)
    if picked and not effect.is_change and not (choice.wanted and choice.wanted.count):
        doing.take_on_trust()
    if choice.kind == "amount":
        if not picked:
            what, word = f"up to {most} from {PLACES[stock_of(choice)]}", stock_of(choice)
            record.skip(table, what, f'"{word}" was not chosen', rules.CHOICE)
        doing.on_player(len(picked))
    elif choice.wanted is picks.IN_PLAY and not picked:
        doing.on_cards(doing.subjects(), picked=False)
    else:
        doing.on_cards(list(picked), picked=True)
    settle_if_done(table)


def _pick_unseen(table: Table, choice: Choice, move: Move) -> tuple[tuple[Piece, ...], int]:
    most = choice.effect.take or choice.effect.ready_energy
    if isinstance(move, Pass):
        return choice.picked, most
    if not (isinstance(move, Pick) and table.position.area(move.card) == stock_of(choice)):
        raise FoulPlay(rules.CHOICE, choice.player, f"this skill takes cards from {PLACES[stock_of(choice)]}")
    return (*choice.picked, move.card), most


def _pick_card(table: Table, choice: Choice, move: Move) -> tuple[tuple[Piece, ...], int]:
    chooser, position = picks.Chooser(table), table.position
    wanted = chooser.wanted
    if not isinstance(move, Pick):
        if not (isinstance(move, Pass) and chooser.may_stop()):
            raise FoulPlay(rules.CHOICE, choice.player, f"{chooser.source} must choose a card")
        return choice.picked, 0
    if foul := chooser.judge(move):
        raise foul
    piece = move.card
    if position.is_new(piece):
        areas.identify(table, piece, move.area, rules.CHOICE, bool(wanted.bottom))
        permanents.apply(table)
    elif isinstance(piece, Unseen) and piece.area == "energy":
        if all(has_tests(branch) for branch in wanted.branches if branch.area == "energy"):
            record.unchecked(table, rules.CHOICE, piece.owner, "energy_cards")
    elif isinstance(piece, Unseen) and piece.area == "hand":
        hand = position.players[piece.owner].hand
        if not hand.counted:
            record.unchecked(table, rules.CHOICE, piece.owner, "hand")
        elif piece.any_card and choice.effect.to:
            position.unsaid = position.unsaid or unnamed_pick(table, chooser)
    return (*choice.picked, piece), wanted.up_to or wanted.count


def unnamed_pick(table: Table, chooser: picks.Chooser) -> Doubt:
    count, place = chooser.wanted.count or 1, PLACES[chooser.wanted.branches[0].area]
    message = f"{chooser.source} must choose {plural(count, 'card')} in {place}"
    example = [each.key for each in chooser.possible()[:count]] or [EXAMPLE_CARD]
    return Doubt((*table.at, "choose"), message, "card", example)


def _select(table: Table, choice: Choice, move: Move) -> None:
    position = table.position
    position.pop()
    resolution = position.pop()
    assert isinstance(resolution, Resolution)
    if isinstance(move, Unsaid) and position.phase == "end":
        message = f"say which effect of {resolution.source} is chosen"
        leave_open(
            table, Doubt((*table.at, "choose"), message, "choice", ["1"]), "no effect is chosen", rules.CHOICE
        )
    elif isinstance(move, Select) and move.word in options(choice):
        record.note(table, f"chooses effect {move.word}")
        effects = (*choice.effect.one_of[int(move.word) - 1], *resolution.effects)
        position.push(resolution._replace(effects=effects))
    else:
        raise FoulPlay(rules.CHOICE, choice.player, f"{resolution.source} must choose one of its effects")
