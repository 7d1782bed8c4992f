"""A line at the prompt, as a `[[turn]]`: `ann cleave at bo then practiced strike; bo fireball at cy`."""

import re
from contextlib import suppress
from copy import deepcopy
from dataclasses import replace
from itertools import pairwise

from referee.core.errors import Missing
from referee.core.prompt.table_talk import has_word, player_called, says, says_any, talk
from referee.core.schema.common import copy_data
from referee.core.text.english import words
from referee.core.text.errors import Ambiguous, Disputed, Refused, Told
from referee.core.text.reader import Reader
from referee.core.text.words import Data, Entry
from referee.games.karacterz.engine.position import Table
from referee.games.karacterz.text.doubts import check_played, unsaid
from referee.games.karacterz.text.mentions import Mention, check_roles
from referee.games.karacterz.text.plays import Plays
from referee.games.karacterz.text.prompt_words import prompt_words
from referee.games.karacterz.text.scanner.scanning import Scanner

_TEAM = "a team is two players and their target, as in: ann and bo team up on cy"
_AIMING = ("at", "to", "against", "attacks", "into")
_NOT_PLAYED = re.compile(
    r"(?i)\b(?:didn'?t|did not|never|forgot|fail(?:s|ed)|almost|nearly|was go\w+|[a-z]+ould(?:'ve| have))\b"
    r"|(?:n'?t|not) ha(?:ve|s) an?\b"
)
_LACKING = "R has|have|had no !card|cards|play|plays|move|action|attack|block|combat X=R"
_ENDING_A_TURN = re.compile(r"(?i)\bends?(?: of)?(?: the| his| her| my)? turn\b")
_LISTED = "P ,|and|&|+ and? Q R?"
_APART = "P A ,|and and? Q R"
_ADDRESSED = "P , Q uses|plays|blocks|attacks|does R"
_BLOCKS = words("blocks blocked dodges dodged")
_ENDING_A_GAME = words("game early")
_OPENING_KEYS = frozenset(("new_round", "draw", "choose", "mercy", "reveal", "swap", "teams"))


def read_turn(text: str, table: Table, last: Data | None) -> Entry:
    try:
        entry = _read_turn(text, table, last)
    except Refused as error:
        if type(error) is not Refused:
            raise
        first = None
        with suppress(Refused, Missing):
            first = _mentions(text, table)[0] if says("!P R", text, table.position.players) else None
        raise unsaid(text, table.position.active, first) or error from None
    return _ended_early(text, entry, table) if entry.turn.get("game_over") else entry


def _ended_early(text: str, entry: Entry, table: Table) -> Entry:
    """A game ends only when no combat card is left. So players who stop sooner put theirs aside."""
    left = {
        name: {key: -pile.size for key, pile in (("hand", each.hand), ("deck", each.deck)) if pile.size}
        for name, each in table.position.players.items()
    }
    if table.position.winners is not None or not any(left.values()):
        return entry
    if len(_mentions(text, table)) > 2:  # What is left is known only after the rest of the line.
        turn = {key: each for key, each in entry.turn.items() if key != "game_over"}
        return entry._replace(turn=turn, rest="game over" if has_word(text, _ENDING_A_GAME) else "end")
    if not has_word(text, _ENDING_A_GAME):
        raise Disputed('combat cards are left. To stop here, with the piles as they stand, type "game over"')
    adjust = {name: each | {"because": "the game is ended early"} for name, each in left.items() if each}
    return Entry({"adjust": adjust, "game_over": True})


def _read_turn(text: str, table: Table, last: Data | None) -> Entry:
    """A line that starts with `then` or `and`, or with `NAME then`, adds to the last turn."""
    players = table.position.players
    if (more := says("P also|combos|combo|chains|combos_into R", text, players)) and last and "play" in last:
        is_combo = player_called(more["P"], players) in last["play"]
        text = f"{more['P']} then {more['R']}" if is_combo else f"and {text}"
    mentions = _mentions(_ENDING_A_TURN.sub("", text), table)
    # `end of round` ends no game, nor does `end turn`.
    mentions = [
        each
        for each, following in pairwise([*mentions, mentions[-1]])
        if not ((each.kind, each.name) == ("word", "end") and following.name == "round")
    ]
    first, second = mentions[0], mentions[min(1, len(mentions) - 1)]
    if any(mention.follows("asks") for mention in mentions):
        raise Refused(
            'that reads as a question. To try a turn, start with "if"; to play it, give only the plays'
        )
    check_played(text, mentions, table.position.active)
    adds = first.follows("and") or (second if first.kind == "player" else first).follows("then")
    if adds and not (last and "play" in last):
        raise Refused("there is no turn to add that to. Give the whole turn on one line")
    is_discard = first.kind == "player" and len(mentions) == 3 and second.before == ["discards"]
    adds = adds or (is_discard and bool(last and "play" in last)) or _is_reply(mentions, table, last)
    opens_round = any(mention.name == "round" for mention in mentions)
    only_ends = len(mentions) == 2 and (first.kind, first.name) == ("word", "end")
    continues = last is not None and (adds or only_ends or (is_open(last) and not opens_round))
    turn = _Turn(text, table, deepcopy(last) if last and continues else {})
    turn.read(mentions)
    if turn.data == {"play": {}} and (_NOT_PLAYED.search(text) or says(_LACKING, text)):
        raise Refused("that tells of no play. `undo` takes one back, and `everyone passes` is an empty turn")
    if "play" in turn.data:
        turn.data["play"] = {
            name: each[0] if len(each) == 1 else each for name, each in turn.data["play"].items()
        }
    return Entry(turn.data, continues, joined=None if continues else _joined(last, turn))


def _joined(last: Data | None, turn: "_Turn") -> Data | None:
    """Players who have no play in the last turn may only now be telling theirs."""
    if not (last and last.get("play") and turn.data.get("play")) or "game_over" in last:
        return None
    if turn.data.keys() != {"play"} or not turn.named.isdisjoint(last["play"]):
        return None
    return last | {"play": last["play"] | turn.data["play"]}


def is_open(turn: Data) -> bool:
    """Whether a turn has only what comes before the plays, so that the next line's go into it."""
    return turn.keys() <= _OPENING_KEYS


def _mentions(text: str, table: Table) -> list[Mention]:
    """Of the equipment that a word such as `shield` could mean, only what is on the table counts."""
    players = table.position.players
    try:
        return Scanner(Reader(text), table.cards, plays=True, own=prompt_words(tuple(players))).mentions()
    except Ambiguous as error:
        held = {item.name for player in players.values() for item in player.build.equipped}
        cards = [table.cards.peek(name) for name in error.candidates]
        fitting, place = held.intersection(error.candidates), error.place_in(text)
        if len(fitting) != 1 or not place or not all(each and not each.card.is_combat for each in cards):
            raise
        meant = text[: place[0]] + fitting.pop() + text[place[1] :]
        if meant == text:
            raise
        return _mentions(meant, table)


def _is_reply(mentions: list[Mention], table: Table, last: Data | None) -> bool:
    """Whether one who was attacked in the last turn, with no play in it, only now says that they block."""
    first, *plays = mentions[:-1] or mentions
    played = (last or {}).get("play", {})
    if first.kind != "player" or first.name in played or not plays or plays[0].kind != "block":
        return False
    if not (plays[0].follows("blocks") or has_word(plays[0].typed, _BLOCKS)):
        return False
    is_attacked = any(step.target == first.name and step.label == "Damage" for step in table.ledger.steps)
    names_another = any(each.kind == "player" and not each.follows(*_AIMING) for each in plays)
    return bool(played) and is_attacked and not names_another


class _Turn:
    """`data` as it grows. What a mention says is said of `actors`, who are most often one player."""

    def __init__(self, text: str, table: Table, data: Data) -> None:
        self.text, self.table, self.data = text, table, data
        self.actors: list[str] = []
        self.named: set[str] = set()
        """All who have been actors, even if they only pass."""
        self.plays = Plays()
        self.target: str | None = None
        """Named before the attack, as in `ann attacks bo with fireball`."""
        self.discarded: list[Mention] = []
        self.are_all = False
        """Whether the actors were named as `everyone`, which leaves their target out."""
        self.verb = ""
        """What the actors have been said to do so far, if anything: "play", "team", "draw"..."""

    def read(self, mentions: list[Mention]) -> None:
        for mention, following in pairwise(mentions):
            check_roles(mention)
            if mention.follows("who") and self.plays.data and "target" in self.plays.data[-1]:
                self._start([self.plays.data[-1]["target"]])
            if mention.follows("I", "my", "me", "they", "them", "attacker", "target", "someone", "from"):
                raise Refused("name each player, as in: ann fireball at bo")
            if mention.kind == "player":
                self._player(mention, following)
            elif mention.kind == "word" or mention.name == "round":
                self._word(mention)
            else:
                self._deed(mention, following)
        check_roles(mentions[-1])
        if mentions[-1].follows(*_AIMING):
            raise Refused("the line stops short: name the player who is attacked, and the attack")
        self._start([])
        if not self.data:
            raise Refused("give a turn, as in: ann fireball; bo dodge")

    def _start(self, actors: list[str]) -> None:
        """Write down what the actors so far have done."""
        if len(self.actors) == 2 and self.target and not (self.verb or self.are_all):
            self._agree(self.target)
        if self.verb == "team":
            raise Refused(_TEAM)
        if self.verb == "choose" or (self.actors and not self.verb) or self.target:
            raise Refused(f"say what {self.actors[0]} does, as in: {self.actors[0]} fireball")
        while self.discarded:  # Another's card has made them.
            card = self.discarded.pop(0)
            self._note("discard", copy_data({"card": card.name}, card.amount), "play")
        for actor in self.actors if self.plays.data else ():
            played = self.data.setdefault("play", {}).setdefault(actor, [])
            played += map(_with_figures, self.plays.mentions, deepcopy(self.plays.data))
        self.named.update(self.actors)
        self.actors, self.plays, self.verb, self.are_all = actors, Plays(), "", False

    def _player(self, player: Mention, following: Mention) -> None:
        # With no word before it, a name is a target only if no deed of that player's follows.
        has_no_deed = following.follows(";", ",", "and", "then", "with", "+", "who") or (
            following.kind in ("end", "player") and not following.follows(*_AIMING)
        )
        is_unaimed = self.plays.attacks and "target" not in self.plays.data[-1]
        is_aimed = bool(player.before) and player.before[-1] in _AIMING
        if self.verb == "team" and len(self.actors) == 2:
            self._agree(player.name)
        elif self.verb == "team" and not is_aimed:
            self.actors.append(player.name)
        elif (
            is_aimed and self.plays.data and not following.before and (following.card or following.is_action)
        ):
            if not player.follows("against"):
                raise Refused(
                    f'write "then {following.typed}" for a combo, or "; {player.name} {following.typed}"'
                )
            if is_unaimed:
                self._aim(player.name)
            self._start([player.name])  # `ann cleave vs bo dodge`
        elif self.actors and (is_aimed or (is_unaimed and has_no_deed and not player.before)):
            self._aim(player.name)
        elif self.actors and not self.verb and not self.target and player.before in (["and"], ["+"], [","]):
            self._check_listed(player)
            self.actors.append(player.name)
        elif self.verb == "mercy" and not self.actors:
            self.actors = [player.name]
            self._list("mercy")
        elif is_aimed:
            raise Refused(f"say who attacks {player.name}: a turn starts with a player's name")
        else:
            self._start([player.name])
            is_combo = player.follows("then") or following.follows("then")
            is_play = following.is_action and not following.follows("discards")
            if player.name in self.data.get("play", ()) and is_play and not is_combo:
                raise Refused(
                    f'{player.name} has a play already. For a combo, write "{player.name} then ..."'
                )

    def _check_listed(self, player: Mention) -> None:
        """In `ann repeats, bo dodges`, the scanner has passed over Ann's verb. She shares no play of Bo's."""
        players, last = self.table.position.players, self.actors[-1]
        starts = [each.start for each in talk(self.text, players).tokens if each.kind == "player"]

        def stand(*patterns: str) -> bool:
            found = filter(None, (says_any(patterns, self.text[start:], players) for start in starts))
            return any([player_called(x[gap], players) for gap in "PQ"] == [last, player.name] for x in found)

        if stand(_ADDRESSED) or (stand(_APART) and not stand(_LISTED)):
            raise Disputed(f"say what {last} does, as in: {last} fireball, or {last} passes")

    def _agree(self, target: str | None) -> None:
        if len(self.actors) != 2 or target is None:
            raise Refused(_TEAM)
        self.data.setdefault("teams", []).append({"players": self.actors, "target": target})
        self.verb, self.target = "agreed", None

    def _aim(self, target: str) -> None:
        if self.are_all and target in self.actors:
            self.actors.remove(target)
        if target in self.actors:
            raise Refused(f"{target} cannot be their own target")
        if self.plays.data and "target" not in self.plays.data[-1]:
            self.plays.aim(target)
        elif self.target is None:
            self.target = target
        else:
            raise Refused("an attack has one target")

    def _word(self, word: Mention) -> None:
        position = self.table.position
        if word.name == "round":
            if word.kind == "total" and word.amount == position.round:
                return
            if word.kind == "total" and word.amount != position.round + 1:
                raise Refused(f"the next round is round {position.round + 1}")
            self._start([])
            if "play" in self.data:
                raise Refused('"round" comes before the plays of the new round, or on a line of its own')
            self.data["new_round"] = True
        elif word.name == "end":
            self._start([])
            self.data["game_over"] = True
        elif word.name == "first strike":
            self._strike_first()
        elif word.name in ("everyone", "the rest", "both"):
            if not (self.actors and not self.verb):
                self._several(word)
        elif word.name == "team":
            if self.verb:
                self._start([])
            self.verb = "team"
        elif word.name == "together":
            self._agree(self.target or next((play.get("target") for play in self.plays.data), None))
        elif word.name == "mercy":
            self._list("mercy")
        elif not self.actors:
            raise Refused(f'say who: start with a player\'s name before "{word.typed}"')
        elif word.name == "reveal":
            self._list("reveal")
        else:
            self.verb = word.name
            if word.name == "pass":
                self.data.setdefault("play", {})

    def _several(self, word: Mention) -> None:
        """`both` is the last two who were named together, or the only two."""
        pairs = [self.actors, *(team["players"] for team in self.data.get("teams", [])[::-1])]
        self._start([])
        players = list(self.table.position.active)
        if word.name == "both":
            players = next((list(each) for each in (*pairs, players) if len(each) == 2), [])
        elif word.name == "the rest":
            players = [name for name in players if name not in self.data.get("play", ())]
        if not players:
            raise Refused(f'name the players in place of "{word.typed}"')
        self.actors, self.are_all = players, word.name != "both"

    def _strike_first(self) -> None:
        """With the one card of the player's that adds First Strike to an attack."""
        held = self.table.position.players[self.actors[0]].build.equipped if len(self.actors) == 1 else ()
        cards = [Mention("equipment", item.name, card=item.card) for item in held]
        fitting = [card for card in cards if card.has_power(lambda p: p.first_strike and "with" in p.when)]
        if len(fitting) != 1 or not self.plays.data:
            raise Refused('name the card that gives First Strike, as in "fireball + elemental mastery"')
        self.plays.add_power(fitting[0])

    def _list(self, key: str) -> None:
        self.verb = key
        self.data.setdefault(key, []).extend(self.actors)

    def _deed(self, mention: Mention, following: Mention) -> None:
        if not self.actors:
            played = list(self.data.get("play", ()))
            if len(played) != 1 or not mention.follows("then"):
                name = next(iter(self.table.position.players))
                raise Refused(f"start with the player's name, as in: {name} {mention.typed}")
            self.actors = played
        verb, self.verb = self.verb, "play"
        if mention.kind == "nothing":
            self.data.setdefault("play", {})
        elif mention.kind == "total" or mention.place not in ("", "hidden", "used", "activated"):
            raise Refused(
                f'"{mention.typed}" is no play. To change a figure: adjust {self.actors[0]}: damage +3'
            )
        elif mention.kind == "detail":
            self.plays.detail(mention)
        elif verb == "choose" or (
            verb == "chosen" and mention.before in (["and"], [","]) and mention.choices
        ):
            self._note("choose", mention.data(), "chosen")
        elif mention.follows("swaps"):
            for actor in self.actors:
                if self.data.setdefault("swap", {}).setdefault(actor, mention.name) != mention.name:
                    raise Refused(
                        f'{actor} has swapped in this turn already. To end it, write "{actor} passes"'
                    )
            self.verb = "swap"
        elif (verb == "swap" and mention.follows("for")) or (verb == "reveal" and not mention.before):
            self._hidden_item(mention, verb)
        elif self.plays.complete(mention):
            pass
        elif not self.plays.data and (
            mention.follows("draws") or (verb == "draw" and not mention.follows("then", "plays"))
        ):
            self._note("draw", copy_data({"card": mention.name}, mention.amount), "draw")
        else:
            self._play(mention, following)

    def _note(self, key: str, entry: object, verb: str) -> None:
        for actor in self.actors:
            self.data.setdefault(key, {}).setdefault(actor, []).append(entry)
        self.verb = verb

    def _hidden_item(self, mention: Mention, verb: str) -> None:
        """`swaps sword for wand` and `reveals wand` name the Hidden Item. `reveals fireball` is a play."""
        if verb == "reveal" and mention.is_action:
            self.data["reveal"] = [name for name in self.data["reveal"] if name not in self.actors]
            if not self.data["reveal"]:
                del self.data["reveal"]
            self._play(mention, Mention("end"))
            return
        for actor in self.actors:
            hidden = [item.name for item in self.table.position.players[actor].build.wild]
            if verb == "swap" and self.data["swap"][actor] in hidden:
                self.data["swap"][actor] = mention.name  # `swaps in wand for sword`
            elif mention.name not in hidden:
                raise Refused(f"{mention.name} is not {actor}'s Hidden Item")

    def _holds(self, player: str, name: str) -> bool:
        return any(item.name == name for item in self.table.position.players[player].build.equipped)

    def _play(self, mention: Mention, following: Mention) -> None:
        known = self.table.cards.peek(mention.name)
        if mention.definition and mention.card and (known is None or known.card.unknown):
            raise Told(("cards", mention.name), mention.definition)  # So that its name is enough next time.
        if mention.definition and known and mention.definition.items() <= known.data.items():
            mention.definition = None
        if mention.sort == "weapon" and not (self.plays.data or mention.is_played or mention.is_added):
            if not following.is_action and self._holds(
                self.actors[0], mention.name
            ):  # What is done with it is not said.
                forms = (f"{form} Attack with {mention.name}" for form in ("Full", "Half"))
                raise Ambiguous(mention.typed, list(forms))
            if following.is_action and all(self._holds(actor, mention.name) for actor in self.actors):
                return
        if mention.place == "hidden":
            mention.choices["hidden"] = True
        is_beside = mention.follows("with", "using", "+", "discards") and not mention.follows(
            "then", "attacks"
        )
        if mention.is_action and mention.follows("discards") and mention.card:
            self.discarded.append(mention)
            return
        if mention.is_action and mention.follows("discards", "draws"):
            raise Refused(f'no play before "{mention.typed}" draws or costs a card')
        if len(self.actors) > 1 and self.plays.data and mention.before in (["and"], [","]):
            raise Refused(f'say who plays "{mention.typed}", as in: {self.actors[-1]} {mention.typed}')
        if not (is_beside and self.plays.data) or self.target:
            self.plays.play(mention)
            if self.discarded and mention.costs_a_card and len(self.plays.data) == 1:
                self.plays.add_power(self.discarded.pop())  # `discards dodge for a full attack`
        elif mention.is_added or (mention.is_action and self.plays.mentions[-1].costs_a_card):
            self.plays.add_power(mention)
        elif mention.before == ["+"] and (
            mention.is_action or (mention.is_played and mention.sort != "weapon")
        ):
            self.plays.play(replace(mention, before=["then"]))
        elif mention.is_action or mention.is_played:
            raise Refused(f'for a combo, write "then {mention.typed}"')
        elif not all(self._holds(actor, mention.name) for actor in self.actors):
            raise Refused(f"{self.actors[0]} has no {mention.name} in use")
        if self.target:
            self.plays.data[-1]["target"], self.target = self.target, None


def _with_figures(mention: Mention, play: Data) -> Data:
    """An attack that was given by its figures carries them, as a turn cannot define a card."""
    if not mention.definition:
        return play
    return {"name": play.pop("card")} | mention.definition | play
