"""The actions in a typed line, before anything is known of the table."""

from dataclasses import dataclass, field

from referee.core.text.reader import Reader, Vocabulary
from referee.games.fusion_world.schema.naming import UNKNOWN, Cards
from referee.games.fusion_world.text.figures import LEAST_POWER, Figures
from referee.games.fusion_world.text.mentions import Mention, read_mention, unknown_word
from referee.games.fusion_world.text.vocabulary import (
    ARTICLES,
    AT,
    FILLERS,
    ORIGINS,
    OWNERS,
    PICK_WORDS,
    PICKS,
    VERBS,
)

_OF_A_CARD = ("power", "leader", "blocker", "battle card", "double strike", "critical")
"""After one combo, a number is another, unless one of these follows it."""


@dataclass
class Reference:
    """A card that an action is about."""

    mention: Mention | None = None
    word: str = ""
    """In place of a card: "life", "attacker"..."""
    owner: str = ""
    """A player's name, or "own" or "other", where the words say."""


@dataclass
class Action:
    verb: str
    """A key of `VERBS`; "boost"; "choose"; or empty, for a card named with no verb."""
    player: str = ""
    is_named: bool = False
    """Whether the player's name stands just before it."""
    card: Mention | None = None
    target: Reference | None = None
    amount: int = 0
    """Of a boost, or of a combo whose card is not named."""
    count: int = 1
    picks: list[Reference] = field(default_factory=list)
    origin: str = ""
    skill: int = 0
    markers: int = 0
    in_battle: bool | None = None
    typed: str = ""
    start: int = -1
    """The verb, and where it stands."""
    clause: int = 0
    """Where its player was named."""
    end: int = 0
    """The index of the token after its card or amount."""


def _takes_picks(action: Action) -> bool:
    """In "use Death Ball Krillin" the second card is the first one's pick."""
    fits = action.card.fits if action.card else None
    return action.verb == "use" or bool(fits and all(entry.card.kind == "extra" for entry in fits))


class ActionReader:
    def __init__(self, reader: Reader, cards: Cards, players: Vocabulary[str], player: str = "") -> None:
        self.reader, self.cards, self.players, self.player = reader, cards, players, player
        self.reads_attacks = not player
        """A question has one attack, which its reader takes itself."""
        self.written_out: Vocabulary[str] = Vocabulary()
        self.actions: list[Action] = []
        self._is_named, self._named_at = False, 0
        self._listing = ""
        """What a card with no verb goes on with: "combo A and B"."""

    def read_all(self, advice: str) -> list[Action]:
        while self.reader.more(*FILLERS):
            if not (self.read_one() or self.read_card() or self.reader.skip(*ARTICLES, "my", "i")):
                raise unknown_word(self.reader, self.cards, advice)
        return self.actions

    def read_one(self) -> bool:
        """Takes a player's name, an action led by its verb or amount, or more about the last one."""
        reader = self.reader
        if self._amount() or (self.actions and self._detail(self.actions[-1])):
            return True
        if self._picks() or self._gift():
            return True
        token = reader.peek()
        if token and not reader.matches(VERBS) and (player := reader.take(self.players)):
            self._named_at = token.start
            self.next_player(player)
            return True
        return self._verb(None)

    def next_player(self, player: str) -> None:
        self.player, self._listing, self._is_named = player, "", True

    def read_card(self) -> bool:
        """Takes an action that starts with its card."""
        reader = self.reader
        follows_on = (before := reader.peek(-1)) is not None and before.text in ("and", "&", "+", ",")
        is_adjacent = (
            before is not None and before.kind != "mark" and before.text not in ("and", "plus", *FILLERS)
        )
        card = self.mention()
        if card is None:
            return False
        if self.verb_of(card):
            return True
        last = self.actions[-1] if self.actions and not self._is_named else None
        if (self._listing == "choose" and follows_on) or (is_adjacent and last and _takes_picks(last)):
            self.actions[-1].picks += [Reference(card)] * card.count
        else:
            self.add(self._listing if follows_on and self._listing in ("charge", "play") else "", card)
        return True

    def verb_of(self, card: Mention) -> bool:
        """Takes the verb of "Zarbon blocks" or "Cheelai combo", unless it has a card of its own."""
        reader, start = self.reader, self.reader.at
        if self.reads_attacks and reader.skip("hits", "->", ">", "vs", "into"):
            self._attack(self.add("attack", card))
            return True
        verb = reader.take(VERBS)
        reader.skip("with")
        has_object = verb not in ("attack", "awaken") and (self._sees_amount() or self.mention())
        reader.at = start
        verbs = ("awaken", "block", "combo", "use", *(["attack"] if self.reads_attacks else []))
        return verb in verbs and not has_object and self._verb(card)

    def mention(self) -> Mention | None:
        start = self.reader.at
        if name := self.reader.take(self.written_out):
            return Mention(name, written_out=name)
        if mention := read_mention(self.reader, self.cards):
            return mention
        if self.reader.skip(*ARTICLES, "my") and (mention := read_mention(self.reader, self.cards)):
            return mention
        self.reader.at = start
        return None

    def add(self, verb: str, card: Mention | None = None, amount: int = 0) -> Action:
        if (
            card
            and "super-combo" in card.figures.keywords
            and (card.fits is None or verb in ("", "use", "play"))
        ):
            verb = self._listing = "combo"
        count = card.count if card else 1
        self.actions.append(
            Action(verb, self.player, self._is_named, card, amount=amount, count=count, clause=self._named_at)
        )
        self._is_named, self.actions[-1].end = False, self.reader.at
        return self.actions[-1]

    def _verb(self, card: Mention | None) -> bool:
        reader, start = self.reader, self.reader.at
        verb = "attack" if reader.skip("hits") else reader.take(VERBS)
        if verb is None:
            return False
        typed, self._listing = reader.typed(start), verb
        if verb in ("combo", "block", "use", "play", "charge") and card is None:
            reader.skip("with", ":", "of", "for", "power")
            if verb == "combo" and self._amount(is_combo=True):
                return True
            card = self.mention()
            if verb == "charge" and card is None:
                reader.skip("?", "a card", "1", "one", "energy", "an energy", "1 energy", "unknown")
            elif card is None and not reader.more(*FILLERS):
                raise reader.refusal(f'name a card after "{typed}"')
            elif card is None:
                raise unknown_word(reader, self.cards, f'A card\'s number or name follows "{typed}"')
        elif verb == "awaken":
            card = card or self.mention()
        if typed.lower().startswith("put") and not reader.sees("in energy", "into energy"):
            if not reader.skip("in play", "into play"):
                raise reader.refusal(f'"{typed}": say "in energy" or "into play" after the card')
            verb = "play"
        action = self.add(verb, card)
        action.typed, action.start = typed, reader.tokens[start].start
        if verb == "attack":
            self._attack(action)
        return True

    def _attack(self, action: Action) -> None:
        """ "T with A", "with A at T", "A at T", or either card alone."""
        reader = self.reader
        for _ in range(2):
            start, lead = reader.at, reader.skip("with", "w/", "using", *AT)
            if lead in ("with", "w/", "using"):
                if action.card is None and not self._sees_combo() and (card := self.mention()):
                    action.card = card
                    continue
            elif (not action.target or (lead and not action.card)) and (target := self._reference(False)):
                action.card = action.target.mention if action.target else action.card
                action.target = target
                continue
            reader.at = start

    def _sees_amount(self) -> bool:
        token = self.reader.peek()
        return token is not None and token.kind == "number" and abs(token.value) >= LEAST_POWER

    def _sees_combo(self) -> bool:
        token, word = self.reader.peek(), self.reader.peek(1)
        return self._sees_amount() and bool(token and (token.signed or (word and word.text == "combo")))

    def _amount(self, is_combo: bool = False) -> bool:
        """ "+5k", "10k combo", "two 10k combos", "combo 10k x2"."""
        reader, start, count = self.reader, self.reader.at, 1
        follows_a_card = self._listing in ("combo", "use") and self.actions and self.actions[-1].card
        if follows_a_card and self.reads_attacks:  # A question has its own words for that.
            reader.skip("for", "worth")
        reader.skip("a", "gets", "gains")
        token = reader.peek()
        if token and token.kind in ("number", "times") and 0 < token.value < LEAST_POWER:
            count, reader.at = reader.count(token.value, start), reader.at + 1
        token, at, figures = reader.peek(), reader.at, Figures()
        if token is None or not self._sees_amount():
            reader.at = start
            return False
        figures.read(reader, combo=True)
        reader.at = at + 1
        if reader.sees("combo", "combos") and (token.signed or "combo" in figures.spans):
            # In "+5k combo Krillin" the word is Krillin's.
            reader.skip("combo", "combos", "combo power")
            after = reader.at
            is_own = is_combo or not (reader.skip("with") or (token.signed and self.mention()))
            reader.at, is_combo = after if is_own else at + 1, is_own
        if is_combo or (self._listing == "combo" and token.value > 0 and not reader.sees(*_OF_A_CARD)):
            if token.value < 0:
                raise reader.refusal(f'"{reader.typed(start)}": combo power is never negative')
            self.add("combo", amount=token.value).count = count * (reader.times_after() or 1)
            self._listing = "combo"
        elif token.signed:
            reader.skip("power", "boost", "buff")
            boost = self.add("boost", amount=token.value * count * (reader.times_after() or 1))
            boost.typed, boost.start = reader.typed(start), reader.tokens[start].start
        else:
            reader.at = start
        return reader.at > start

    def _gift(self) -> bool:
        """ "give Zarbon -10k"."""
        reader, start = self.reader, self.reader.at
        pick = self._reference() if reader.skip("give", "gives", "giving") else None
        if pick and (token := reader.peek()) and token.signed and self._amount():
            self.actions[-1].picks.append(pick)
            return True
        reader.at = start
        return False

    def _detail(self, action: Action) -> bool:
        reader, start = self.reader, self.reader.at
        has_card = action.card is not None and action.verb not in ("attack", "block")
        if has_card and (origin := reader.skip(*ORIGINS)):
            action.origin = ORIGINS[origin]
        elif action.verb == "combo" and action.amount and reader.skip("from hand"):
            pass  # A combo that is given by its figure comes from there anyway.
        elif when := reader.skip(
            "in battle", "in the battle", "in main", "in main phase", "after the battle"
        ):
            action.in_battle = when in ("in battle", "in the battle")
        elif has_card and reader.skip("skill", "ability", "effect"):
            action.skill = reader.number() or 0
        elif not (
            action.verb == "charge" and reader.skip("to energy", "as energy", "in energy", "into energy")
        ):
            reader.skip("pay", "pays", "paying", "using", "spending")
            reader.skip("with")
            count = reader.number() or 1
            reader.skip(*ARTICLES, "my")
            if not reader.skip("marker", "markers", "energy marker", "energy markers"):
                reader.at = start
                return False
            if action.verb in ("attack", "block") or action.picks:
                action.picks += [Reference(word="marker")] * reader.count(count, start)
            else:
                action.markers += reader.count(count, start)
        return True

    def _picks(self) -> bool:
        reader, start = self.reader, self.reader.at
        lead = None if reader.matches(VERBS) else reader.skip(*PICKS)
        pick = self._reference() if lead else None
        if pick is None and lead in ("pay", "pays", "paying"):
            pick = Reference(word="pay")
        if pick is None or (pick.word == "target" and lead == "target"):
            reader.at = start
            return False
        if (
            not self.actions
            or self.actions[-1].verb == "nothing"
            or self.player not in ("", self.actions[-1].player)
        ):
            self.add("choose")
        picks = self.actions[-1].picks
        while pick:
            picks += [pick] * (pick.mention.count if pick.mention else 1)
            start = reader.at
            is_listed = reader.skip("and", "&", "+", ",") and not reader.matches(self.players)
            pick = self._reference(cards=False) if is_listed else None
        reader.at, self._listing = start, "choose"
        return True

    def _reference(self, words: bool = True, cards: bool = True) -> Reference | None:
        reader, start = self.reader, self.reader.at
        if words and reader.skip("option") and (option := reader.number()):
            return Reference(word=str(option))
        if words and reader.skip("?"):
            return Reference(word=UNKNOWN)
        for _ in range(2):
            if words and (word := reader.take(PICK_WORDS)):
                return Reference(word=word)
            reader.skip(*ARTICLES)
        owner = reader.take(OWNERS) or reader.take(self.players) or ""
        if (cards or owner) and not reader.matches(VERBS) and (mention := self.mention()):
            return Reference(mention, owner=owner)
        if (owner and owner != "own") or reader.skip("face"):
            return Reference(Mention("leader", figures=Figures(kinds=["leader"])), owner=owner or "other")
        reader.at = start
        return None
