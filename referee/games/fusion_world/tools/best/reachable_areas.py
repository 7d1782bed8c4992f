"""What could ever be so within one search, however play goes: where a card is, and what a test finds."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import product

from referee.games.fusion_world.engine import arithmetic
from referee.games.fusion_world.engine.conditions import wrong_turn
from referee.games.fusion_world.engine.figures import Modifier, Status
from referee.games.fusion_world.engine.filters import objection_to, players
from referee.games.fusion_world.engine.pieces import Piece
from referee.games.fusion_world.engine.position import Player, Position
from referee.games.fusion_world.engine.tasks import Context
from referee.games.fusion_world.schema.effects import Effect
from referee.games.fusion_world.schema.filters import Filter
from referee.games.fusion_world.schema.skills import Skill

OF_AN_ATTACK = frozenset({"attacking", "defeats", "hits"})
_OUT_OF_PLAY = frozenset({"combo", "permanent", "readied", "used", "auto"})
_PRINTED = (
    "kind", "name", "trait", "not_name", "name_has", "all_traits", "only_trait", "trait_has", "color",
    "skill_less", "other", "min_combo", "max_combo", "awakened",
)  # fmt: skip
_SURE = frozenset(_PRINTED) - {"color"}


def known_cards(player: Player) -> list[Piece]:
    piles = (*player.hand.known, *player.drop.known, *player.deck.known)
    return [*player.in_play, *player.combo, *player.energy_cards, *piles]


def faces(piece: Piece) -> list[Piece]:
    """The card, and the side that it may yet turn to."""
    return [piece, piece.flipped] if piece.card.awakened and not piece.awakened else [piece]


def skills_of(pieces: Iterable[Piece]) -> Iterator[tuple[Piece, Skill]]:
    return ((face, skill) for piece in pieces for face in faces(piece) for skill in face.face.skills)


def timings_of(position: Position, piece: Piece, skill: Skill) -> set[str]:
    """When a skill could work in this turn, wherever its card is."""
    if wrong_turn(position, skill, piece):
        return set()
    timings = set[str](skill.when)
    if piece.owner != position.turn_player:
        timings -= {"main"} if skill.turn == "opponent" else {"main", "end-of-turn"}
    branches = skill.of.branches if skill.of else []
    owners = {each.name for branch in branches for each in players(position, branch.whose, piece.owner)}
    if len(owners) < 2:
        timings -= {"blocking"} if position.turn_player in (owners or {piece.owner}) else OF_AN_ATTACK
    return timings


def _changes_of(effect: Effect) -> list[tuple[str, int | str]]:
    """With what else it does that changes how a card stands. A discount for `next` is not on the card."""
    changes = [] if effect.next else effect.changes
    if effect.original_power_is:
        changes.append(("original_power", 0))
    return [*changes, ("do", "ready")] if effect.do == "ready" else changes


def reach_of(position: Position) -> "Reach":
    """Without the skills that could not work in this turn even if all the others did."""
    skills = [each for player in position.players.values() for each in skills_of(known_cards(player))]
    reach = Reach(position, skills)
    is_calm = isinstance(position.stack[0], str) and not position.triggers
    return Reach(position, [each for each in skills if not is_calm or reach.could_work(*each)], wider=reach)


class Reach:
    def __init__(
        self, position: Position, skills: list[tuple[Piece, Skill]], wider: "Reach | None" = None
    ) -> None:
        """`wider` tells which cards each effect could fall on. Without it, any could."""
        self.position, self.skills = position, skills
        self.cards = {name: known_cards(player) for name, player in position.players.items()}
        self.effects = [(piece, effect) for piece, skill in self.skills for effect in skill.effects]
        delayed = [(task.source, p) for _, task in position.delayed for e in task.effects for p in e.parts]
        changes = [(each[:2], [holder]) for holder, some in position.modifiers.items() for each in some]
        everyone: list[Piece | str] = [piece for cards in self.cards.values() for piece in cards]
        changes += [(rule.modifier[:2], everyone) for rule in position.lasting]
        changes += [(each, everyone) for _, effect in delayed for each in _changes_of(effect)]
        changes += [
            (each, [*wider.subjects(source, effect)] if wider else everyone)
            for source, effect in self.effects
            for each in _changes_of(effect)
        ]
        self.effects += delayed
        self._changes: dict[int, set[tuple[str, int | str]]] = defaultdict(set)
        """What could be done to each card, by its serial number."""
        for change, holders in changes:
            for piece in [each for each in holders if isinstance(each, Piece)]:
                self._changes[piece.serial].add(change)
        caps = [int(value) for (kind, value), _ in changes if kind == "max_damage"]
        self.least_cap = min(caps + [0 for (_, value), _ in changes if value == "take-damage"], default=None)
        """The least to which a skill could cut the damage of a hit."""
        self._fitting: dict[tuple[int, Piece], tuple[Filter, list[Piece]]] = {}
        self._found: dict[object, bool] = {}
        tests = {(piece.owner, id(test)): (piece, test) for piece, skill in skills for test in skill.tests}
        self.changing_tests = [(piece, test) for piece, test in tests.values() if test.count or test.leader]
        """Those of which more may be known later in the turn."""
        self._filters: dict[object, Filter] = {}
        self.arrivals: set[tuple[Piece, str]] = set()
        """The areas to which a skill could take each card."""
        self._areas = {piece: {position.area(piece)} for cards in self.cards.values() for piece in cards}
        self._spread()
        self._trends = {trend for piece, effect in self.effects for trend in self._trends_of(piece, effect)}

    def of(self, wanted: Filter, source: Piece) -> list[Piece]:
        """The cards that a filter could mean. A Leader is listed by the side that is up now."""
        fitting = [(piece, branch.area) for branch in wanted.branches for piece in self._fit(branch, source)]
        return list({piece: None for piece, area in fitting if area in self._areas[piece]})

    def can_hold_names(self, player: str) -> bool:
        """Whether a card that the player draws could be a known one."""
        return any("deck" in self._areas[piece] for piece in self.cards[player])

    def is_stirred(self, player: str) -> bool:
        """Whether a skill could change which cards are next in a deck, other than by taking some."""
        return self.can_rise(player, "deck-top") or any(effect.rearrange for _, effect in self.effects)

    def could_work(self, piece: Piece, skill: Skill) -> bool:
        timings = timings_of(self.position, piece, skill)
        if piece.kind == "battle" and not self.can_be_in(piece, "battle"):
            timings &= _OUT_OF_PLAY if skill.areas else _OUT_OF_PLAY - {"permanent"}
        if piece.kind == "battle" and piece.owner != self.position.turn_player and not skill.of:
            timings -= set() if self.can_come_back(piece, "battle") else {"on-play"}
        return bool(timings)

    def gained(self, piece: Piece) -> tuple[Modifier, ...]:
        """The keywords that a card could gain."""
        return tuple(Modifier(*each, "") for each in self._changes[piece.serial] if each[0] == "gain")

    def can_be_readied(self, piece: Piece) -> bool:
        return ("do", "ready") in self._changes[piece.serial]

    def may_block(self, piece: Piece) -> bool:
        is_spent = piece in self.position.rested and not self.can_be_readied(piece)
        if is_spent and not self.can_be_played_again(piece):
            return False
        return arithmetic.is_blocker(Status(piece, self.gained(piece)))

    def can_be_in(self, piece: Piece, area: str) -> bool:
        return area in self._areas[piece]

    def most_healing(self, player: str) -> int | None:
        """How much life the player could gain. None if no limit is known."""
        most = 0
        for source, skill in self.skills:
            for effect in skill.effects:
                if (player, "life", 1) in self._trends_of(source, effect):
                    if not (effect.take and skill.once) or self.can_be_played_again(source):
                        return None
                    most += effect.take
        return None if self.position.delayed and self.can_rise(player, "life") else most

    def can_be_played_again(self, piece: Piece) -> bool:
        may_play = piece.owner == self.position.turn_player
        return self.can_come_back(piece, "battle") or (may_play and self.can_come_back(piece, "hand", "deck"))

    def can_come_back(self, piece: Piece, *areas: str) -> bool:
        return any((piece, area) in self.arrivals for area in areas)

    def can_fall(self, player: str, count: str) -> bool:
        """By a skill."""
        return (player, count, -1) in self._trends

    def can_rise(self, player: str, count: str) -> bool:
        return (player, count, 1) in self._trends

    def _trends_of(self, source: Piece, effect: Effect) -> Iterator[tuple[str, str, int]]:
        """The counts that an effect raises or lowers, each with its player."""
        doer = source.owner if effect.by == "you" else self.position.opponent(source.owner)
        owners, origins = [doer], [str(effect.stock)]
        if wanted := effect.choose or effect.each:
            origins = [branch.area for branch in wanted.branches]
            owners = [p.name for b in wanted.branches for p in players(self.position, b.whose, source.owner)]
        elif not effect.take:
            owners = list(self.cards) if effect.on == "chosen" else [source.owner]
            origins = ["drop", "energy"] if effect.on == "chosen" else ["drop"] * (effect.to != "drop")
        if effect.to:
            yield from product(owners, origins, [-1])
            yield from product(owners, filter(None, (effect.to, effect.or_to, *effect.others)), [1])
        yield from product(owners, effect.others, [1])
        if effect.markers:
            yield doer, "markers", 1
        if effect.suffer or effect.damage:
            yield doer if effect.suffer else self.position.opponent(doer), "life", -1
            yield self.position.opponent(doer) if effect.damage else doer, "life", -1

    def _spread(self) -> None:
        """Add to each card's areas those that it could come to."""
        size, may_charge = -1, "charge" in self.position.stack
        while size < (size := sum(map(len, self._areas.values()))):
            for piece, areas in self._areas.items():
                if "leader" in areas:
                    areas.add("battle")
                    continue
                if "deck" in areas:
                    areas |= {"hand", "energy"}
                if "energy" in areas and any(e.stock == "energy" for _, e in self.effects):
                    areas |= {"hand", "drop", "deck"}
                if "hand" in areas and piece.owner == self.position.turn_player:
                    areas |= {"battle", "energy"} if may_charge else {"battle"}
                if not areas.isdisjoint(("hand", "battle", "combo")):
                    areas |= {"combo", "drop"}
            for source, effect in self.effects:
                places = {place.partition("-")[0] for place in (effect.to, effect.or_to) if place}
                for piece in self.subjects(source, effect) if places and not effect.take else ():
                    if piece.kind != "leader":
                        self._areas[piece] |= places
                        self.arrivals.update((piece, place) for place in places)

    def subjects(self, source: Piece, effect: Effect) -> list[Piece]:
        """The cards that an effect could fall on."""
        if effect.next:
            cards = [piece for piece in self.cards[source.owner] if piece.kind != "leader"]
            return [piece for piece in cards if self.is_such([piece], effect.next, source) is not False]
        if wanted := effect.choose or effect.each:
            return self.of(wanted, source)
        if effect.on == "chosen":
            return list(self._areas)
        if effect.on in (None, "this"):
            return [piece for piece in self.cards[source.owner] if piece.serial == source.serial]
        owner = self.position.opponent(source.owner) if effect.on == "opposing-leader" else source.owner
        in_play = [piece for piece in self.cards[owner] if "battle" in self._areas[piece]]
        return [piece for piece in in_play if piece.kind == "leader" or effect.on == "fighter"]

    def _fit(self, branch: Filter, source: Piece) -> list[Piece]:
        """Only what is printed on a card rules it out."""
        if (key := (id(branch), source)) not in self._fitting:
            kinds = (branch.kind or ["battle"]) if branch.area == "battle" else ["battle", "extra"]
            owners = players(self.position, branch.whose, source.owner)
            cards = [piece for each in owners for piece in self.cards[each.name] if piece.kind in kinds]
            fitting = [c for c in cards if any(self._fits(side, branch, source) for side in faces(c))]
            self._fitting[key] = branch, fitting
        return self._fitting[key][1]

    def is_such(self, sides: list[Piece], wanted: Filter, source: Piece) -> bool | None:
        """Whether a card is sure to fit a filter, or sure not to, whichever of these sides is up."""
        fits = [any(self._fits(side, branch, source) for branch in wanted.branches) for side in sides]
        is_printed = all(branch.model_fields_set <= _SURE for branch in wanted.branches)
        return False if not any(fits) else True if is_printed and all(fits) else None

    def _printed(self, branch: Filter, piece: Piece) -> Filter:
        keys: tuple[str, ...] = _PRINTED
        changes = self._changes[piece.serial]
        if not any(kind in ("cost", "cut") for kind, _ in changes):
            keys += ("min_cost", "max_cost")
        if not any(kind == "original_power" or (kind == "power" and int(n) < 0) for kind, n in changes):
            keys += ("max_power",)
        if (key := (id(branch), keys)) not in self._filters:
            printed = {name: getattr(branch, name) for name in branch.model_fields_set.intersection(keys)}
            self._filters[key] = Filter.model_construct(**printed)
        return self._filters[key]

    def _fits(self, piece: Piece, branch: Filter, source: Piece) -> bool:
        if (key := (piece, id(branch), source)) not in self._found:
            printed = self._printed(branch, piece)
            objection = objection_to(self.position, Status(piece), printed, Context(source))
            self._found[key] = not (objection and isinstance(objection, str))
        return self._found[key]
