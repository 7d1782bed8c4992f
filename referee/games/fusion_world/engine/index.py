"""What the rules must know of all the cards that have been named, without looking through every pile."""

from collections.abc import Iterable
from typing import NamedTuple

from referee.games.fusion_world.engine.pieces import Piece


class Index(NamedTuple):
    """The few known cards that the rules must watch wherever they are."""

    size: int = 0
    """How many cards have been named. The next gets this serial number."""
    out_of_play: tuple[Piece, ...] = ()
    """Those with a permanent skill that works outside the Battle Area."""
    unread: tuple[Piece, ...] = ()
    remembered: frozenset[str] = frozenset()
    """The kinds of event that some skill looks back on."""

    def with_cards(self, pieces: Iterable[Piece]) -> "Index":
        size, remembered = self.size, set(self.remembered)
        out_of_play, unread = list(self.out_of_play), list(self.unread)
        for piece in pieces:
            size += 1
            skills = piece.card.skills + (piece.card.awakened.skills if piece.card.awakened else [])
            if not skills:
                continue
            if any("permanent" in skill.when and skill.areas for skill in skills):
                out_of_play.append(piece)
            if any(skill.unread for skill in skills):
                unread.append(piece)
            for skill in skills:
                remembered.update(w for test in skill.tests if test.happened for w in test.happened.when)
        return Index(size, tuple(out_of_play), tuple(unread), frozenset(remembered))
