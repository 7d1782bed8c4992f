"""Which cards fit a filter, and how many."""

import re
from collections.abc import Iterator

from referee.core.names import fold, listed
from referee.games.fusion_world.engine import figures
from referee.games.fusion_world.engine.doubts import (
    Doubt,
    Objection,
    Span,
    either,
    first,
    lacking,
    unseen,
    untracked,
)
from referee.games.fusion_world.engine.figures import Status
from referee.games.fusion_world.engine.pieces import Piece, Unseen
from referee.games.fusion_world.engine.position import PILES, Player, Position
from referee.games.fusion_world.engine.tasks import Context
from referee.games.fusion_world.schema.filters import Amount, Filter
from referee.games.fusion_world.schema.terms import KINDS, keyword_name

NOTHING_CHOSEN = "nothing was chosen"
_NO_TESTS = frozenset(
    {"whose", "area", "top", "bottom", "up_to", "count", "all", "any_number", "alternatives", "other"}
)


def players(position: Position, whose: str, you: str) -> list[Player]:
    own = position.players[you]
    if whose == "you":
        return [own]
    other = position.players[own.opponent]
    return [other] if whose == "opponent" else [own, other]


def has_tests(branch: Filter) -> bool:
    """Whether it matters which card an unknown one is. Energy's mode and color are known without that."""
    keys = branch.model_fields_set - _NO_TESTS
    return bool(keys - {"rested", "color"} if branch.area == "energy" else keys)


def places(player: Player, branch: Filter) -> tuple[Piece | None, ...]:
    """What lies where a filter looks, whether or not it fits. None is an unknown card."""
    if branch.area == "battle":
        kinds = branch.kind or ("battle",)
        return tuple([piece for piece in player.in_play if piece.kind in kinds])
    if branch.area not in PILES:
        return player.combo if branch.area == "combo" else player.energy_cards
    pile = player.pile(branch.area)
    if branch.bottom:
        return pile.cards[-branch.bottom :] if pile.counted else (None,) * branch.bottom
    if branch.top:
        return (pile.cards if pile.counted else pile.cards + (None,) * branch.top)[: branch.top]
    return pile.cards


def unknown_cards(player: Player, branch: Filter) -> int | None:
    """How many unknown cards lie where a filter looks. None if there could be any number."""
    if branch.area == "energy":
        if player.energy is None:
            return None
        modes = {None: [player.energy, player.rested_energy], False: [player.energy]}
        energy = modes.get(branch.rested, [player.rested_energy])
        count = sum(each[branch.color] if branch.color else each.total() for each in energy)
        return max(count - len(player.energy_cards), 0) if has_tests(branch) else count
    if branch.area in PILES and not (player.pile(branch.area).counted or branch.top or branch.bottom):
        return None
    return places(player, branch).count(None) if branch.area in PILES else 0


def tested(position: Position, wanted: Filter, context: Context) -> dict[Piece, Objection]:
    """Every known card where a filter looks, with what stands against it."""
    found: dict[Piece, Objection] = {}
    for branch in wanted.branches:
        if branch.area == "energy" and not has_tests(branch):
            continue  # Any energy will do, so `unknown_cards` stands for all of it.
        for player in players(position, branch.whose, context.source.owner):
            for piece in places(player, branch):
                if piece:
                    objection = first(_tests(position, position.status(piece), branch, context))
                    found[piece] = either((found[piece], objection)) if piece in found else objection
    return found


def objection_to(position: Position, status: Status, wanted: Filter, context: Context) -> Objection:
    """Test one card, wherever it is."""
    piece = status.piece
    if not piece.known:
        if any(map(has_tests, wanted.branches)):
            return _which_card(piece, context)
        return ""
    return either(first(_tests(position, status, branch, context)) for branch in wanted.branches)


def _tests(position: Position, status: Status, wanted: Filter, context: Context) -> Iterator[Objection]:
    piece, given = status.piece, wanted.model_fields_set
    if wanted.kind and piece.kind not in wanted.kind:
        yield f"{piece} is not {listed((KINDS[kind] for kind in wanted.kind), 'or')}"
    if not given.isdisjoint(_WORD_KEYS):
        yield _names_and_traits(piece, wanted, context)
    if wanted.color and piece.card.color != wanted.color and "every-color" not in piece.card.keywords:
        yield f"{piece} is not {wanted.color}" if piece.card.color else lacking(piece, "color")
    if wanted.keyword and not figures.has(status, wanted.keyword):
        yield f"{piece} has no {keyword_name(wanted.keyword)}"
    if wanted.rested not in (None, status.rested) and wanted.area != "energy":
        yield f"{piece} is in {'Rest' if status.rested else 'Active'} Mode"
    if wanted.battling or wanted.foe:
        if status.foe is None:
            yield f"{piece} is not in a battle"
        elif wanted.foe:
            yield objection_to(position, position.status(status.foe), wanted.foe, context)
    if wanted.awakened and not piece.awakened:
        yield f"{piece} is not awakened"
    if wanted.skill_less and (piece.card.skills or piece.card.keywords or piece.card.also_named):
        yield f"{piece} has a skill"
    if wanted.other and piece is context.source:
        yield "it must be another card"
    if wanted.excluded:
        objection = objection_to(position, status, wanted.excluded, context)
        if isinstance(objection, Doubt) or not objection:
            yield objection or f"{piece} is excluded"
    if not given.isdisjoint(_FIGURE_KEYS):
        yield from _figures(position, status, wanted, context)


_WORD_KEYS = (
    "name",
    "not_name",
    "name_has",
    "trait",
    "all_traits",
    "only_trait",
    "trait_has",
    "shares_trait",
)
_FIGURE_KEYS = (
    "min_cost", "max_cost", "cost_is", "cost_at_most", "min_power", "max_power", "min_combo", "max_combo",
)  # fmt: skip


def _names_and_traits(piece: Piece, wanted: Filter, context: Context) -> Objection:
    if "every-name" in piece.card.keywords:
        return f"{piece} has every name and special trait" if wanted.not_name or wanted.only_trait else ""
    if wanted.name and piece.folded_names.isdisjoint(map(fold, wanted.name)):
        return f"{piece} is not {listed(wanted.name, 'or')}"
    if wanted.not_name and fold(wanted.not_name) in piece.folded_names:
        return f"{piece} is excluded by name"
    if wanted.name_has and not _has_words(piece.names, [wanted.name_has]):
        return f"{piece} has no {wanted.name_has} in its name"
    if wanted.trait and piece.traits.isdisjoint(map(fold, wanted.trait)):
        return f"{piece} is not {listed(wanted.trait, 'or')}"
    if not piece.traits.issuperset(map(fold, wanted.all_traits)):
        return f"{piece} is not both {listed(wanted.all_traits)}"
    if wanted.only_trait and piece.traits != {fold(wanted.only_trait)}:
        return f"{piece} is not only {wanted.only_trait}"
    if wanted.trait_has and not _has_words(piece.card.traits_on(piece.awakened), wanted.trait_has):
        return f"{piece} has no {listed(wanted.trait_has, 'or')} in its special traits"
    if wanted.shares_trait and not any(piece.traits & each.piece.traits for each in context.chosen):
        if hidden := next((each.piece for each in context.chosen if not each.piece.known), None):
            return _which_card(hidden, context)
        return f"{piece} shares no special trait with the chosen card"
    return ""


def _has_words(texts: list[str], phrases: list[str]) -> bool:
    """Whole words only: Dabura has no DA in its name."""
    pattern = rf"(?<!\w)(?:{'|'.join(map(re.escape, phrases))})(?!\w)"
    return any(re.search(pattern, text, re.IGNORECASE) for text in texts)


def _figures(position: Position, status: Status, wanted: Filter, context: Context) -> Iterator[Objection]:
    piece = status.piece
    if (wanted.min_cost, wanted.max_cost, wanted.cost_is, wanted.cost_at_most) != (None,) * 4:
        if piece.kind == "leader":
            yield f"{piece} has no cost"
        cost = figures.original_cost(status) if wanted.original else figures.cost(status)
        yield cost.outside(wanted.min_cost, wanted.max_cost, f"the cost of {piece}")
        for limit, exact in ((wanted.cost_is, True), (wanted.cost_at_most, False)):
            if limit:
                span = amount(position, limit, context)
                if span is None or span.low != span.high:
                    yield span.doubt if span and span.doubt else NOTHING_CHOSEN
                else:
                    yield cost.outside(span.low if exact else None, span.low, f"the cost of {piece}")
    if wanted.min_power is not None or wanted.max_power is not None:
        if piece.kind == "extra":
            yield f"{piece} has no power"
        power = figures.original_power(status) if wanted.original else figures.power(status)
        yield power.outside(wanted.min_power, wanted.max_power, f"the power of {piece}")
    if wanted.min_combo is not None or wanted.max_combo is not None:
        if piece.kind != "battle":
            yield f"{piece} has no combo power"
        printed = piece.card.combo
        combo = Span.open(lacking(piece, "combo")) if printed is None else Span(printed, printed)
        yield combo.outside(wanted.min_combo, wanted.max_combo, f"the combo power of {piece}")


def identity(piece: Piece, by: str) -> str:
    """What must differ between cards that are `different`."""
    return fold(piece.names[0]) if by == "name" else piece.key


def count_cards(position: Position, wanted: Filter, context: Context) -> Span:
    objections = tested(position, wanted, context)
    sure = [piece for piece, objection in objections.items() if not objection]
    low = high = len({identity(piece, wanted.different) for piece in sure} if wanted.different else sure)
    doubts = [each for each in objections.values() if isinstance(each, Doubt)]
    high += len(doubts)
    looked_at = set()
    for branch in wanted.branches:
        for player in players(position, branch.whose, context.source.owner):
            if (player.name, branch.area) in looked_at:
                continue
            if branch.area == "battle":
                if "leader" in branch.kind and player.leader is None:
                    doubts.append(untracked(player.name, "leader", _skill(context)))
                    high += 1
                continue
            looked_at.add((player.name, branch.area))
            hidden = unknown_cards(player, branch)
            gone = player.hand.gone if branch.area == "hand" else 0
            ask = unseen if has_tests(branch) else untracked
            if hidden is None:
                return Span.open(ask(player.name, branch.area, _skill(context)), max(low - gone, 0))
            if not has_tests(branch):
                low, high = low + hidden - gone, high + hidden - gone
            elif hidden or gone:
                doubts.append(ask(player.name, branch.area, _skill(context)))
                low, high = max(low - gone, 0), high + hidden
    return Span(low, high, doubts[0] if doubts else None)


def tally(position: Position, what: str, player: Player, context: Context) -> Span:
    """One of the counts that a condition can name."""
    if what == "energy-lead":
        mine = tally(position, "energy", player, context)
        theirs = tally(position, "energy", position.players[player.opponent], context)
        return Span(mine.low - theirs.high, mine.high - theirs.low, mine.doubt or theirs.doubt)
    count: int | None
    if what in PILES:
        count = player.pile(what).size
    elif what in ("life", "markers"):
        count = player.life if what == "life" else player.markers
    elif what in ("combo", "affected"):
        count = len(player.combo) if what == "combo" else context.affected
    elif what == "markers-paid":
        count, what = position.markers_paid.get(context.source, 0), "energy"
    elif what == "active-energy":
        count, what = None if player.energy is None else player.energy.total(), "energy"
    else:
        count = player.total_energy
    return Span.open(untracked(player.name, what, _skill(context))) if count is None else Span(count, count)


def amount(position: Position, wanted: Amount, context: Context) -> Span | None:
    """None where it is a figure of a card, and no such card was chosen."""
    if wanted.count:
        span = tally(position, wanted.count, position.players[context.source.owner], context)
    elif wanted.cards:
        span = count_cards(position, wanted.cards, context)
    elif not context.chosen:
        return None
    elif not (piece := context.chosen[-1].piece).known:
        span = Span.open(_which_card(piece, context))
    elif wanted.chosen == "power" and piece.kind == "extra":
        return None
    else:
        span = (figures.cost if wanted.chosen == "cost" else figures.power)(context.chosen[-1])
    return Span(span.low + wanted.plus, span.high + wanted.plus, span.doubt)


def _which_card(piece: Piece, context: Context) -> Doubt:
    area = piece.origin if isinstance(piece, Unseen) else ""
    return unseen(piece.owner, area if area in (*PILES, "energy") else "deck", _skill(context))


def _skill(context: Context) -> str:
    return f"the skill of {context.source}"
