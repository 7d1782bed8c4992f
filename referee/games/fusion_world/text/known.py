"""What is known of a player's cards, by which a shared name is narrowed."""

from dataclasses import dataclass, field

from referee.core.files.library import Entry
from referee.games.fusion_world.schema.cards import FusionCard
from referee.games.fusion_world.schema.naming import Entries
from referee.games.fusion_world.text.figures import Figures
from referee.games.fusion_world.text.mentions import Mention, Preference

CardEntry = Entry[FusionCard]


@dataclass
class Side:
    name: str
    color: str | None = None
    leader: CardEntry | None = None
    battle: Entries = field(default_factory=list)
    hand: Entries = field(default_factory=list)
    others: Entries = field(default_factory=list)
    """In the Drop, the deck or energy."""
    rested: Entries = field(default_factory=list)
    twins: dict[tuple[str, bool], str] = field(default_factory=dict)
    """The word for a card in Rest Mode, or not, where its twin may be in the other."""
    is_open: bool = False
    """Whether the Battle Area may hold cards that are not listed."""
    counts_hand: bool = False
    has_unknown_cards: bool = False

    @property
    def in_play(self) -> Entries:
        return [self.leader, *self.battle] if self.leader else self.battle

    def suits(self, entry: CardEntry) -> bool:
        """A deck has one color, and its Leader is in no other area."""
        return entry.card.kind != "leader" and (not self.color or entry.card.color in (self.color, None))

    def has(self, mention: Mention) -> bool:
        return is_plain_leader(mention) or any(map(mention.describes, self.in_play))

    def held(self, mention: Mention, *kinds: str) -> CardEntry:
        if mention.twin or mention.rested is not None:
            raise mention.refusal(f'"{mention.typed}": only a card in play has a mode or a "#"')

        def is_kind(entry: CardEntry) -> bool:
            return not kinds or entry.card.kind in kinds

        return mention.one_of(self.hand, is_kind) or mention.card(is_kind, self.suits)

    def is_active(self, entry: CardEntry) -> bool:
        return self.in_play.count(entry) > self.rested.count(entry)

    def can_be_attacked(self, entry: CardEntry) -> bool:
        return entry is self.leader or entry in self.rested

    def can_block(self, entry: CardEntry) -> bool:
        return "blocker" in entry.card.keywords and self.is_active(entry)

    def word(self, mention: Mention, among: Entries | None = None, is_able: Preference = bool) -> str:
        """For a card in play. Of several that fit, one that `is_able` to do the thing is meant."""
        if is_plain_leader(mention):
            return "leader"
        if mention.written_out:
            return mention.written_out
        cards = self.in_play if among is None else among
        in_mode = {None: bool, True: self.rested.__contains__, False: self.is_active}[mention.rested]
        entry = mention.one_of(cards, in_mode, is_able)
        if entry is None and not self.is_open and len(mention.fits or ()) != 1:
            raise mention.refusal(f'{self.name} has no "{mention.typed}" in play')
        entry = entry or mention.card(self.suits)
        if entry is self.leader:
            return "leader"
        if mention.rested is not None and not mention.twin:
            return self.twins.get((entry.key, mention.rested), entry.key)
        return entry.key + mention.twin


def is_plain_leader(mention: Mention) -> bool:
    return mention.fits is None and mention.figures == Figures(kinds=["leader"])
