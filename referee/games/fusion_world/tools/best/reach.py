"""Which of a search's cards a filter could ever mean, however play goes."""

from collections.abc import Iterable, Iterator

from referee.games.fusion_world.engine.figures import Status
from referee.games.fusion_world.engine.filters import objection_to, players
from referee.games.fusion_world.engine.pieces import Piece
from referee.games.fusion_world.engine.position import Player, Position
from referee.games.fusion_world.engine.tasks import Context
from referee.games.fusion_world.schema.filters import Filter
from referee.games.fusion_world.schema.skills import Skill

_PRINTED = (
    "kind", "name", "trait", "not_name", "name_has", "all_traits", "only_trait", "trait_has", "color",
    "skill_less", "other", "min_combo", "max_combo",
)  # fmt: skip


def known_cards(player: Player) -> list[Piece]:
    piles = (*player.hand.known, *player.drop.known, *player.deck.known)
    return [*player.in_play, *player.combo, *player.energy_cards, *piles]


def faces(piece: Piece) -> list[Piece]:
    """The card, and the side that it may yet turn to."""
    return [piece, piece.flipped] if piece.card.awakened and not piece.awakened else [piece]


def skills_of(pieces: Iterable[Piece]) -> Iterator[tuple[Piece, Skill]]:
    return ((face, skill) for piece in pieces for face in faces(piece) for skill in face.face.skills)


class Reach:
    def __init__(self, position: Position) -> None:
        self.position = position
        self.cards = {name: known_cards(player) for name, player in position.players.items()}
        self.skills = [each for cards in self.cards.values() for each in skills_of(cards)]
        changed = [each for some in position.modifiers.values() for each in some]
        changed += [rule.modifier for rule in position.lasting]
        self.blocker_is_gained = any(each.value == "blocker" for each in changed) or any(
            effect.gain == "blocker" for _, skill in self.skills for effect in skill.effects
        )
        self._power_can_fall = any(
            each.kind == "original_power" or (each.kind == "power" and int(each.value) < 0)
            for each in changed
        ) or any(
            effect.power < 0 or effect.original_power or effect.original_power_is
            for _, skill in self.skills
            for effect in skill.effects
        )
        self._costs_in_play_change = any(each.kind in ("cost", "cut") for each in changed) or any(
            (effect.cost or effect.cut) and not effect.next and (skill.areas != ["hand"] or effect.each)
            for _, skill in self.skills
            for effect in skill.effects
        )

    def of(self, wanted: Filter, source: Piece) -> list[Piece]:
        """Only what is printed on a card rules it out. A Leader is listed by the side that is up now."""
        found: dict[Piece, None] = {}
        for branch in wanted.branches:
            in_play = branch.area == "battle"
            is_fixed = branch.area in ("battle", "drop") and not self._costs_in_play_change
            keys: tuple[str, ...] = _PRINTED + (("min_cost", "max_cost") if is_fixed else ())
            keys += () if self._power_can_fall else ("max_power",)
            printed = Filter.model_construct(
                **{key: getattr(branch, key) for key in keys if key in branch.model_fields_set}
            )
            for player in players(self.position, branch.whose, source.owner):
                for piece in player.deck.known if branch.top else self.cards[player.name]:
                    is_there = (
                        piece.kind in (branch.kind or ["battle"]) if in_play else piece.kind != "leader"
                    )
                    if is_there and any(self._may_fit(face, printed, source) for face in faces(piece)):
                        found[piece] = None
        return list(found)

    def _may_fit(self, piece: Piece, printed: Filter, source: Piece) -> bool:
        objection = objection_to(self.position, Status(piece), printed, Context(source))
        return not (objection and isinstance(objection, str))
