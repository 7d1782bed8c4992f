"""A stretch of a question that is all about one player, and what cuts a line into them."""

from dataclasses import dataclass, field

from referee.core.text.english import words
from referee.core.text.question.marking import GameWords, Word, in_words, word_at

BREAKS = words(", ; . ? ! ( and then")


@dataclass(eq=False)
class Stretch:
    """Words that are all about one player."""

    option: str
    words: list[Word] = field(default_factory=list)
    who: list[str] = field(default_factory=list)
    """What it calls the player: "i", "he", "target" or a name."""
    pronouns: list[Word] = field(default_factory=list)
    is_unsure: bool = False
    """Whether it opens with a name that may be of the same player's card as the words before."""
    link: str = ""
    """What ties it to `subject`: "attacks", "withstands", "vs", or a preposition's "at"."""
    subject: "Stretch | None" = None
    """With no link, the stretch whose player it goes back to."""
    attacks: bool = False
    defends: bool = False
    is_play: bool = False
    """Whether it was typed as a play, beside the options that give the cards."""
    is_guessed: bool = False
    """Whether its `I` could as well be the other player, so that the game must tell or refuse."""
    player: str = ""

    @property
    def text(self) -> str:
        return in_words(self.words)

    @property
    def last(self) -> Word:
        return word_at(self.words, len(self.words) - 1)

    @property
    def says_something(self) -> bool:
        return any(word.is_games for word in self.words)


class Cursor:
    """A place in a sifted line, and the stretches up to there."""

    def __init__(self, line: list[Word], option: str, game: GameWords, has_target: bool) -> None:
        self.line, self.game, self.at = line, game, 0
        self.stretches = [Stretch(option)]
        self.is_linked = has_target

    @property
    def here(self) -> Stretch:
        return self.stretches[-1]

    def word(self, ahead: int = 0) -> Word:
        return word_at(self.line, self.at + ahead)

    def _open(self, link: str = "", subject: Stretch | None = None) -> None:
        self.stretches.append(Stretch(self.here.option, link=link, subject=subject))

    def _clause(self, start: int) -> list[Word]:
        """The words from `start` to the next comma or stop."""
        end = start
        while word_at(self.line, end).text not in ",;.?!":
            end += 1
        return self.line[start:end]

    def _since_break(self) -> list[Word]:
        said = self.here.words
        return said[max((n + 1 for n, word in enumerate(said) if word.text in BREAKS), default=0) :]

    def _is_pick(self) -> bool:
        """Whether the card to come is what an effect is used on."""
        clause = self._since_break()
        is_swing = self.here.attacks and self.word().text == "at"  # `swings 15k +10k at a 25k`
        is_bonus = any(word.is_signed for word in clause[-3:]) and not is_swing
        is_effect = is_bonus or any(word.meaning == "use" for word in clause)
        return self.game.has_picks and (is_effect or (self.is_linked and not self.here.attacks))
