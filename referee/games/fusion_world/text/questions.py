"""`calc`'s question as a board with one attack."""

from dataclasses import replace

from referee.core.text.errors import Ambiguous, Refused
from referee.core.text.reader import Reader, synonyms
from referee.core.text.words import Data, Question
from referee.games.fusion_world.naming import Cards
from referee.games.fusion_world.text.actions import Action, ActionReader
from referee.games.fusion_world.text.figures import Figures
from referee.games.fusion_world.text.known import Side
from referee.games.fusion_world.text.mentions import Mention, unknown_word
from referee.games.fusion_world.text.sides import TypedSide, as_printed, in_play, is_leader
from referee.games.fusion_world.text.vocabulary import ARTICLES, FILLERS
from referee.games.fusion_world.text.writing import Writer

ATTACKER, TARGET = "Attacker", "Target"
EXAMPLE = 'For example: "FS01-08 vs FS04-01, combo FS04-09", or "20k double strike vs 15k leader +10k combo"'

_PLAYERS = synonyms({ATTACKER: "attacker", TARGET: "defender, target, opponent, opp, they"})
_AGAINST = ("vs", "versus", "against", "v", "into", "->", ">")
_ATTACKS = (
    "attacks", "attack", "attacking", "swings", "swing", "swinging", "hits", "beat", "beats", "get through",
    "kill", "kills",
    "ko",
)  # fmt: skip
_ASKING = (
    "does", "do", "can", "will", "would", "what if", "what happens if", "what happens when", "if", "when",
    "who wins", "is", "has", "have", "who", "that", "which", "their", "my", "is it a hit", "does it hit",
    "how much damage", "while",
)  # fmt: skip


class _Question:
    def __init__(self, cards: Cards) -> None:
        self.cards = cards
        self.sides = {ATTACKER: TypedSide(), TARGET: TypedSide()}
        self.fighters: dict[str, Mention] = {}
        self.actions: list[Action] = []
        self.is_defending = False

    def read(self, text: str, option: str, player: str, is_play: bool) -> None:
        """In a play, a card with no verb is a combo or an Extra. In a side, it could also be in play."""
        reader = Reader(text, option)
        words = ActionReader(reader, self.cards, _PLAYERS, player)
        link = ""
        while reader.more(*FILLERS, *_ASKING):
            side = self.sides[words.player]
            if side.read_count(reader):
                continue
            if reader.sees("attack with", "attacks with", "attacking with", "swing with", "i attack with"):
                reader.skip("i")
                reader.at += 2
                self._fighter_named(words)
                continue
            if words.player == ATTACKER and TARGET not in self.fighters and reader.sees(*_AGAINST, *_ATTACKS):
                link = reader.skip(*_ATTACKS) or "vs"
                reader.skip(*_AGAINST, "at", "on")
                words.next_player(TARGET)
                is_play = False
                continue
            if reader.skip("i"):
                words.next_player(ATTACKER)
                continue
            before, start = len(words.actions), reader.at
            link = "" if reader.matches(_PLAYERS) else link
            if side.read_area(reader):
                continue
            if not (words.read_one() or self._card(words, is_play) or reader.skip(*ARTICLES)):
                raise unknown_word(reader, self.cards, EXAMPLE)
            for action in words.actions[before:]:
                side.area = ""
                self._check_owner(reader, action, start, link)
        self.actions += words.actions

    def _check_owner(self, reader: Reader, action: Action, start: int, link: str) -> None:
        """What follows the target is the defender's, but in "A attacks B with C" it could be either's."""
        if not link or action.verb in ("block", "nothing") or action.player != TARGET:
            return
        first, before = reader.tokens[start], reader.tokens[start - 1]
        is_first = link != "vs" and not (self.is_defending or first.signed)
        is_loose = is_first and before.text not in (",", ";", "+", "who", "that", "which")
        colors = [
            _colors(card) for card in (action.card, self.fighters.get(ATTACKER), self.fighters.get(TARGET))
        ]
        has_attackers_color = all(colors) and colors[0] <= colors[1] and colors[0].isdisjoint(colors[2])
        if is_loose or has_attackers_color:
            typed = reader.typed(start, start + 1)
            raise Ambiguous(typed, [f"attacker {typed}", f"defender {typed}"], reader.option, first.start)
        self.is_defending = True

    def _fighter_named(self, words: ActionReader) -> None:
        card = words.mention()
        if card is None:
            raise unknown_word(words.reader, self.cards, EXAMPLE)
        words.next_player(ATTACKER)
        if earlier := self.fighters.get(ATTACKER):
            if not is_leader(earlier):
                raise card.refusal(f'"{earlier.typed}" and "{card.typed}" cannot both attack')
            self.sides[ATTACKER].set_leader(earlier)
        self.fighters[ATTACKER] = card

    def _card(self, words: ActionReader, is_play: bool) -> bool:
        reader, start = words.reader, words.reader.at
        side, joiner = self.sides[words.player], reader.peek(-1)
        card = words.mention()
        if card is None:
            return False
        fighter, keywords = self.fighters.get(words.player), card.figures.keywords
        only_adds = card.fits is None and not card.figures.spans and "super-combo" not in keywords
        is_added = joiner is not None and joiner.text == "plus"
        if side.place(reader, card):
            pass
        elif fighter is None and not (is_play and words.player == TARGET):
            self.fighters[words.player] = card
        elif (
            fighter
            and only_adds
            and "blocker" not in keywords
            and not reader.sees("skill", "ability", "effect")
        ):
            (side.leader if side.leader and card.is_leader else fighter).add(card)
        elif (is_play or is_added) and card.fits is None and card.figures.as_card().keys() == {"power"}:
            words.add("combo", amount=card.figures.spans["power"][0]).count = card.count
        elif fighter and card.fits is None and _adds_power(fighter, card):
            fighter.add(card)
        elif is_leader(card) and not is_play and not only_adds:
            side.set_leader(card)
        elif "blocker" in keywords and words.player == TARGET:
            reader.skip("blocks")
            words.add("block", card)
        else:
            is_joined = joiner is not None and joiner.text in ("with", "+", "plus")
            reader.at, before = start, len(words.actions)
            words.read_card()
            is_bare = len(words.actions) > before and not words.actions[-1].verb
            is_extra = any(entry.card.kind == "extra" for entry in card.fits or ())
            if is_bare and card.fits and not (is_play or is_joined or before or is_extra):
                places = [f"{card.typed} combo", f"{card.typed} in play"]
                raise Ambiguous(card.typed, places, card.option, card.start)
        return True

    def board(self) -> Data:
        for player, option in ((ATTACKER, "--attacker"), (TARGET, "--target")):
            if player not in self.fighters:
                raise Refused(f"name the {option[2:]}, by its number, name or power. {EXAMPLE}")
        sides = {name: Side(name, is_open=True) for name in self.sides}
        players: Data = {}
        attack: Data = {}
        for name, key in ((ATTACKER, "attack"), (TARGET, "target")):
            players[name], attack[key] = self._player(sides[name])
        writer, cards = Writer(sides[ATTACKER], sides[TARGET], self.cards), {}
        writer.attack = attack
        for action in self.actions:
            side = sides[action.player]
            if action.verb == "attack" and _restates(action, attack):
                action.verb = "choose"
            if action.verb in ("charge", "end", "attack"):
                raise Refused(f'"{action.typed}": calc rules on one attack. `referee play` keeps a game')
            if action.verb == "choose":
                writer.add_picks(attack, action)
            elif action.verb == "block":
                _add_blocker(action, side, players[TARGET], writer)
            elif (
                action.verb == "combo"
                and not (action.card and action.card.fits)
                and not action.picks
                and not action.origin
            ):
                name, card = _combo_card(action)
                cards[name] = card
                step = "offense" if action.player == ATTACKER else "defense"
                attack.setdefault(step, []).extend([{"combo": name}] * action.count)
            elif action.verb not in ("nothing", "pass"):
                _put_in_play(action, side, players[action.player], writer)
                writer.add_to_battle(action if action.verb != "play" else replace(action, verb=""))
        turn = {"player": ATTACKER, "action": [attack]}
        return {"players": players, "turn": [turn]} | ({"cards": cards} if cards else {})

    def _player(self, side: Side) -> tuple[Data, str]:
        """A player's table, and the word for their card in the battle."""
        typed, card = self.sides[side.name], self.fighters[side.name]
        if card.count > 1:
            raise card.refusal(f'"{card.typed}": a battle has one card on each side')
        figures = card.figures
        is_unit = figures.kinds or card.rested or "cost" in figures.spans or "blocker" in figures.keywords
        if is_leader(card) or (card.fits is None and side.name == TARGET and not (is_unit or typed.leader)):
            typed.set_leader(card)
            return typed.written(side), "leader"
        if typed.leader is None and card.fits and as_printed(card).card().card.kind == "leader":
            typed.set_leader(card)
            return typed.written(side), "leader"
        if side.name == TARGET and card.rested is None:
            card.rested = True
        typed.cards.insert(0, ("battle", card))
        player = typed.written(side)
        return player, _word(player["battle"][0])


def _colors(card: Mention | None) -> set[str | None]:
    return (
        {entry.card.color for entry in card.whole or card.fits or () if card.describes(entry)}
        if card
        else set()
    )


def _word(copy: Data | str) -> str:
    return copy if isinstance(copy, str) else str(copy.get("card") or copy["name"])


def _restates(action: Action, attack: Data) -> bool:
    """Whether a play such as "attack leader" says only what the two sides have said."""
    target = action.target and action.target.mention
    is_same = not target or (target.fits is None and target.is_leader and attack["target"] == "leader")
    return action.card is None and action.player == ATTACKER and is_same


def _adds_power(fighter: Mention, card: Mention) -> bool:
    """ "Goku, cost 5" and "leader with 20k power" are one card each."""
    is_new = card.figures.spans and not card.figures.spans.keys() & fighter.figures.spans.keys()
    return bool(is_new) and not card.figures.kinds and "blocker" not in card.figures.keywords


def _combo_card(action: Action) -> tuple[str, Data]:
    if action.card is None:
        return f"a {action.amount} combo", {"combo": action.amount}
    if action.card.figures != Figures(keywords=["super-combo"]):
        raise action.card.refusal(f'"{action.card.typed}": name the combo\'s card, or its combo power')
    return "a Super Combo", {"combo": 10000, "keywords": ["super-combo"]}


def _add_blocker(action: Action, side: Side, player: Data, writer: Writer) -> None:
    card, attack = action.card, writer.attack
    assert card and attack
    if card.fits is None and "blocker" not in card.figures.keywords:
        card.figures.keywords.append("blocker")
    elif card.fits and len(card.fits) > 1:
        card.fits = [entry for entry in card.fits if "blocker" in entry.card.keywords] or card.fits
    listed = card.one_of(side.battle) if card.fits else None
    if listed and listed.key != attack["target"]:
        word = listed.key
    else:
        copy, entry = in_play(card, side, "battle", len(player.get("battle", ())))
        player.setdefault("battle", []).append(copy)
        side.battle += [entry] if entry else []
        word = _word(copy)
    attack.setdefault("blocker", []).extend([word] * action.count)
    writer.add_picks(attack, action)


def _put_in_play(action: Action, side: Side, player: Data, writer: Writer) -> None:
    """A card that acts from the Battle Area is there, though the side does not list it."""
    if action.card and action.card.fits and (action.origin == "battle" or action.verb == "use"):
        entry = writer.used(action)
        if (
            entry
            and entry.card.kind == "battle"
            and (entry not in side.battle or _only_fights(action, entry.key, side, writer))
        ):
            player.setdefault("battle", []).extend([entry.key] * action.count)
            side.battle += [entry] * action.count


def _only_fights(action: Action, key: str, side: Side, writer: Writer) -> bool:
    fighter = (writer.attack or {})["attack" if side.name == ATTACKER else "target"]
    return action.verb != "use" and key == fighter and sum(each.key == key for each in side.battle) == 1


def board(question: Question, cards: Cards) -> Data:
    asked = _Question(cards)
    for text in question.attacker:
        asked.read(text, "--attacker", ATTACKER, is_play=False)
    for text in question.target:
        asked.read(text, "--target", TARGET, is_play=False)
    if question.plays:
        asked.read(" ".join(question.plays), "", ATTACKER, is_play=bool(question.attacker))
    for text in question.reply:
        asked.read(text, "--reply", TARGET, is_play=True)
    return asked.board()
