"""Which cards a choice may take."""

from collections.abc import Iterator
from contextlib import suppress

from referee.core import limits
from referee.core.engine.ledger import FoulPlay
from referee.core.errors import Missing
from referee.core.names import listed
from referee.games.fusion_world import rules
from referee.games.fusion_world.engine import areas, figures, permanents
from referee.games.fusion_world.engine.doubts import Doubt, Objection, either, first, passes, untracked
from referee.games.fusion_world.engine.filters import (
    has_tests,
    identity,
    objection_to,
    players,
    tested,
    unknown_cards,
)
from referee.games.fusion_world.engine.moves import Pick
from referee.games.fusion_world.engine.pieces import Piece, Unseen
from referee.games.fusion_world.engine.position import Player, Position, Table
from referee.games.fusion_world.engine.tasks import Choice, Context, Resolution
from referee.games.fusion_world.schema.filters import Filter
from referee.games.fusion_world.schema.terms import PLACES

IN_PLAY = Filter.model_construct(whose="any", kind=["leader", "battle", "extra"], up_to=1)
"""What an effect that is stated by hand may fall on."""


class Chooser:
    """The choice of cards that is on top of the stack."""

    def __init__(self, table: Table) -> None:
        choice, resolution = table.position.stack[:2]
        assert isinstance(choice, Choice) and isinstance(resolution, Resolution) and choice.wanted
        self.table, self.position = table, table.position
        self.choice, self.resolution, self.wanted = choice, resolution, choice.wanted
        self.source = resolution.source

    @property
    def owed(self) -> int:
        """How many more cards must be picked, if there are as many."""
        wanted = self.wanted
        least = wanted.count or int(self.resolution.stage == "paying" and not wanted.any_number)
        return max(least - len(self.choice.picked), 0)

    def looks_at(self) -> dict[Piece, Objection]:
        """The known cards within reach that are not yet picked, each with what stands against it."""
        found = tested(self.position, self.wanted, self.resolution.context)
        return {piece: each for piece, each in found.items() if piece not in self.choice.picked}

    def eligible(self) -> list[Piece]:
        return [piece for piece, each in self.looks_at().items() if not self.refusal(piece, each)]

    def possible(self) -> list[Piece]:
        """The eligible cards, and those that could be if the board said more."""
        found = []
        for piece, objection in self.looks_at().items():
            with suppress(Missing):
                if self.refusal(piece, objection):
                    continue
            found.append(piece)
        return found

    def count_apart(self, cards: list[Piece]) -> int:
        """How many of these could be picked together."""
        by = self.wanted.different
        return len({identity(piece, by) for piece in cards} if by else cards)

    def hidden(self) -> Iterator[tuple[Player, Filter]]:
        """Each place within reach that may still hold an unknown card."""
        for branch in self.wanted.branches:
            for player in players(self.position, branch.whose, self.source.owner):
                picked = [each for each in self.choice.picked if isinstance(each, Unseen)]
                taken = sum((each.owner, each.area) == (player.name, branch.area) for each in picked)
                if (count := unknown_cards(player, branch)) is None or count > taken:
                    yield player, branch

    def unseen(self) -> list[Piece]:
        """A card for each place where it does not matter which card it is."""
        found = {
            (player.name, branch.area): Unseen(player.name, branch.area, bool(branch.bottom))
            for player, branch in self.hidden()
            if not has_tests(branch)
        }
        return list(found.values())

    def may_stop(self) -> bool:
        return not self.owed or self.left_in_hand() == 0 or not (self.eligible() or self.unseen())

    def left_in_hand(self) -> int | None:
        """For a choice in one hand: how many cards are still there to pick, if that is known."""
        owner, *others = players(self.position, self.wanted.whose, self.source.owner)
        if others or any(each.area != "hand" for each in self.wanted.branches) or owner.hand.size is None:
            return None
        return owner.hand.size - len(self.choice.picked)

    def refusal(
        self, piece: Piece, objection: Objection, position: Position | None = None
    ) -> FoulPlay | None:
        position = position or self.position
        if not passes(objection := objection or self._against(position, piece)):
            return self._foul(piece, str(objection))
        if self.wanted is not IN_PLAY and has_barrier(position, piece, self.source):
            return FoulPlay(rules.BARRIER, self.choice.player, self._cannot(piece, "it has Barrier"))
        return None

    def _against(self, position: Position, piece: Piece) -> Objection:
        """What stands against a card that fits: the other picks, a ban, or a cost it cannot pay."""
        wanted, effect = self.wanted, self.choice.effect
        group = [*(each for each in self.choice.picked if each.known), piece]
        if wanted.different and len({identity(each, wanted.different) for each in group}) < len(group):
            return f"each card must have a different {wanted.different}"
        for most, figure in ((wanted.total_cost, figures.cost), (wanted.total_power, figures.power)):
            if most is not None and (total := sum(figure(position.status(c)).exact() for c in group)) > most:
                return f"the chosen cards would add up to {total}, not {most} or less"
        if effect.to == "battle" and (
            ban := permanents.ban_on_playing(position, piece, position.area(piece), "be-played")
        ):
            return f"{ban.source} forbids playing it"
        if (
            self.resolution.stage == "paying"
            and effect.do in ("rest", "ready")
            and position.is_in_play(piece)
        ):
            rested = piece in position.rested
            if rested == (effect.do == "rest"):
                return f"{piece} is in {'Rest' if rested else 'Active'} Mode"
        return ""

    def judge(self, move: Pick) -> FoulPlay | None:
        """Why a pick is not allowed."""
        piece = move.card
        if isinstance(piece, Unseen):
            return self._judge_unseen(piece)
        if self.position.is_new(piece):
            return self._judge_new(piece, move.area)
        if (objection := self.looks_at().get(piece)) is None:
            return self.not_there(piece.title)
        return self.refusal(piece, objection)

    def _judge_unseen(self, piece: Unseen) -> FoulPlay | None:
        places = [(each.owner, self.position.area(each)) for each in self.unseen()]
        if piece.any_card and not any(map(has_tests, self.wanted.branches)):
            places += [(each.owner, self.position.area(each)) for each in self.looks_at()]
        if self.choice.effect.to not in ("battle", "combo"):
            # A player who picks "energy" is taken at their word that a card there fits.
            places += [(player.name, "energy") for player, branch in self.hidden() if branch.area == "energy"]
        if (piece.owner, piece.area) in places:
            return None
        for player, branch in self.hidden():
            if (player.name, branch.area) == (piece.owner, piece.area):
                passes(
                    objection_to(self.position, self.position.status(piece), branch, self.resolution.context)
                )
        return self.not_there(piece.title)

    def _judge_new(self, piece: Piece, area: str) -> FoulPlay | None:
        branches = [
            branch for player, branch in self.hidden() if (player.name, branch.area) == (piece.owner, area)
        ]
        if not (branches and areas.could_hold(self.position.players[piece.owner], area, piece)):
            return self.not_there(piece.title)
        # Permanent skills may change the card where it lies, so it is judged there (Q332).
        trial = self.table.copy()
        areas.identify(trial, piece, area, rules.CHOICE)
        permanents.apply(trial)
        position, context = trial.position, self.resolution.context
        objections = (objection_to(position, position.status(piece), each, context) for each in branches)
        return self.refusal(piece, either(objections), position)

    def not_there(self, name: str) -> FoulPlay:
        owners = listed(each.name for each in players(self.position, self.wanted.whose, self.source.owner))
        places = listed(dict.fromkeys(PLACES[branch.area] for branch in self.wanted.branches), "or")
        reason = f"{owners} has no such card in {places}"
        return FoulPlay(rules.CHOICE, self.choice.player, self._cannot(name, reason))

    def _foul(self, piece: Piece, reason: str) -> FoulPlay:
        return FoulPlay(rules.CHOICE, self.choice.player, self._cannot(piece, reason))

    def _cannot(self, card: object, reason: str) -> str:
        return f"{self.source} cannot choose {card}: {reason}"


def has_barrier(position: Position, piece: Piece, source: Piece) -> bool:
    opposing = piece.owner != source.owner and position.is_in_play(piece)
    return opposing and figures.has(position.status(piece), "barrier")


def unknown_ones(position: Position, wanted: Filter, context: Context) -> tuple[list[Piece], Doubt | None]:
    """The unknown cards that an effect on every fitting card reaches, and any doubt that there are more."""
    cards: list[Piece] = []
    objections: list[Objection] = []
    for branch in wanted.branches:
        for player in players(position, branch.whose, context.source.owner):
            if (count := unknown_cards(player, branch)) == 0:
                continue
            card = Unseen(player.name, branch.area, bool(branch.bottom))
            objection = objection_to(position, position.status(card), branch, context)
            if count is None:
                objection = objection or untracked(player.name, branch.area, f"the skill of {context.source}")
            objections.append(objection)
            if count and not objection:
                cards += [
                    Unseen(player.name, branch.area, card.from_bottom)
                    for _ in range(min(count, limits.CARDS_IN_PILE))
                ]
    doubt = first(objections)
    return cards, doubt if isinstance(doubt, Doubt) else None
