"""A line at the prompt as a `[[turn]]`. A turn stays open until it is ended, or the other player acts."""

from copy import deepcopy

from referee.core.prompt.statements import is_result
from referee.core.prompt.table_talk import player_called, says, says_any, talk
from referee.core.text.errors import Ambiguous, Disputed, NextTurn, Refused, Repeated
from referee.core.text.reader import Reader, names
from referee.core.text.words import Data, Entry
from referee.games.fusion_world.engine.pieces import Piece
from referee.games.fusion_world.engine.position import Player, Position, Table
from referee.games.fusion_world.schema.naming import UNKNOWN, Entries
from referee.games.fusion_world.script.references import word_for
from referee.games.fusion_world.script.start import STARTING_LIFE
from referee.games.fusion_world.text.actions import Action, ActionReader
from referee.games.fusion_world.text.by_figures import ByFigures, without_restated
from referee.games.fusion_world.text.known import Side
from referee.games.fusion_world.text.prompt_words import MISLEADING
from referee.games.fusion_world.text.restated import told_once
from referee.games.fusion_world.text.writing import Writer

_ADVICE = (
    "A line is a name and what they do: charge, play, use, awaken, attack, block, combo, end or concede. "
    "Anything else takes `adjust`, as in: adjust NAME: life -1"
)
_TO_A_TOTAL = "P? combo|combos|goes|boosts|pumps|gets it? up? to T X=R?"
_OF_A_TURN = ("turn", "charge", "draw", "draws", "card")
"""How the words end that are about a turn, and not about a battle."""


class _ComboOrSkill(Ambiguous, Disputed):
    """A question that must be asked, though the words would pass as an `adjust`."""


def side_of(table: Table, name: str) -> Side:
    position, player = table.position, table.position.players[name]

    def entries(pieces: list[Piece] | tuple[Piece, ...]) -> Entries:
        return [entry for piece in pieces if (entry := table.cards.find(piece.key))]

    leader = player.leader
    return Side(
        name,
        leader.card.color if leader else None,
        table.cards.find(leader.key) if leader else None,
        entries(player.battle),
        entries(player.hand.known),
        entries([*player.drop.known, *player.deck.known, *player.energy_cards]),
        entries([each for each in player.in_play if each in position.rested]),
        {
            (each.key, each in position.rested): word_for(position, each, position.turn_player, player.battle)
            for each in player.battle
        },
        is_open=not player.battle_given,
        counts_hand=player.hand.counted,
        has_unknown_cards=player.hand.has_unknown,
    )


def is_opening(position: Position) -> bool:
    """Whether the players were seated for the game's first turn."""
    players = position.players.values()

    def is_fresh(player: Player) -> bool:
        return player.life == STARTING_LIFE and not (player.battle or player.total_energy)

    has_begun = position.clock or position.number or position.stack[:1] != ("start",)
    return not has_begun and all(map(is_fresh, players)) and any(each.total_energy == 0 for each in players)


def first_player(position: Position) -> str:
    """Whose turn it is. At the opening, the marker is the second player's."""
    player = position.players[position.turn_player]
    is_second = is_opening(position) and player.markers and not position.players[player.opponent].markers
    return player.opponent if is_second else player.name


def check_not_conceded(position: Position) -> None:
    """A line that was added to the last turn would come before the concession."""
    for player, reason in position.losers:
        if reason == "concession":
            raise Refused(f"{player} has conceded. `undo` takes that back")


def open_turn(table: Table, last: Data | None) -> Entry | None:
    """The turn that a line can add to."""
    if last:
        return Entry(deepcopy(last), True) if last.get("unfinished") else None
    if table.position.stack[:1] == ("main",):
        return Entry({"player": table.position.turn_player, "continues": True, "unfinished": True})
    return None


def new_turn(table: Table, player: str) -> Entry:
    opening = {"number": 1, "phase": "charge"} if is_opening(table.position) else {}
    if opening and player != first_player(table.position) and table.position.players[player].markers:
        raise Refused(f"{player} has the energy marker, and so goes second")
    return Entry({"player": player, **opening, "unfinished": True})


def latest_turn(table: Table, last: Data | None) -> Entry:
    """Where to write what may happen at any time."""
    entry = Entry(dict(last), True) if last else open_turn(table, None)
    return entry or new_turn(table, first_player(table.position))


def _check_combo_is_new(text: str, table: Table, last: Data | None) -> None:
    """`bo's combo is 10k`, once Bo has one, may only tell what that is worth."""
    found = says("P 's combo|combos is|was|are|gives|adds worth? N .|!*", text, table.position.players)
    if not (found and last and last.get("action")):
        return
    player = player_called(found["P"], table.position.players)
    step = last["action"][-1].get("offense" if player == last.get("player") else "defense", ())
    if any("combo" in move for move in step):
        raise Disputed(f"{player}'s combo is counted. For a further one, type: {player} combos {found['N']}")


def read_turn(text: str, table: Table, last: Data | None) -> Entry:
    check_not_conceded(table.position)
    if is_result(text):
        raise Repeated("the referee works out each battle. For another, name who attacks")
    _check_combo_is_new(text, table, last)
    text = _with_combo_to_total(MISLEADING.plainly(talk(text, table.position.players)), table)
    players = names(table.position.players, shorten=True)
    reader = ActionReader(Reader(text), table.cards, players)
    in_play = [piece for player in table.position.players.values() for piece in player.battle]
    written_out = [each.card.name or each.key for each in in_play if not table.cards.peek(each.key)]
    reader.written_out = names(dict.fromkeys([*written_out, *(each.id for each in in_play if each.id)]))
    actions = reader.read_all(_ADVICE)
    if not actions:
        raise Refused(f"say what happens. {_ADVICE}")
    concession = actions.pop() if actions[-1].verb == "concede" else None
    if concession and not concession.player:
        raise Refused(f"say who concedes: {' or '.join(table.position.players)}")
    actions = without_restated(actions, has_battled=bool(table.position.result))
    turn = _Turn(text, table, last)
    attacker = next((each.player for each in actions if each.verb == "attack"), "") or turn.player
    actions = told_once(actions, reader.reader, table.position.opponent(attacker))
    for place, action in enumerate(actions):
        turn.add(action, actions[place + 1 :])
    entry = turn.finished() if actions else latest_turn(table, last)
    if concession:
        entry.turn["concedes"] = concession.player
    return entry


def _with_combo_to_total(text: str, table: Table) -> str:
    """`bo combos up to 25k` adds what is lacking, which is known once the words before it are played."""
    players, result = table.position.players, table.position.result
    if not (found := says_any((_TO_A_TOTAL, f"R {_TO_A_TOTAL}"), text, players)):
        return text
    name = player_called(found["P"], players)
    attack = says("P O A? ,|and?", found["R"], players) or {}
    if found["R"] and (name or attack):
        rest = text[len(found["R"]) :].lstrip(",; ").removeprefix("and ")
        raise NextTurn(text, len(text) - len(rest), "" if name else attack["P"])
    side = "attacker" if name == table.position.turn_player else "target"
    power = (result.power or {}).get(side) if name and result else None
    total = Reader(found["T"]).number() or 0
    if power is None or total <= power:
        raise Disputed(f"say who adds how much to reach {found['T']}, as in: NAME combos 10k")
    return f"{name} combos {total - power} {found['X']}"


class _Turn:
    def __init__(self, text: str, table: Table, last: Data | None) -> None:
        self.text, self.table, self.position = text, table, table.position
        self.start = 0
        """Where in the line the words of the player in hand start."""
        self.sides = {name: side_of(table, name) for name in self.position.players}
        entry = open_turn(table, last)
        self.is_started = entry is not None
        self._go_on(entry or Entry({"player": first_player(self.position)}))
        self.is_changed = False
        self.speaker = ""
        """Who acted last in this line."""
        self.has_attacked = False
        """Whether the last battle was declared or added to in this line."""

    def _go_on(self, entry: Entry) -> None:
        self.entry, self.turn, self.player = entry, entry.turn, entry.turn["player"]
        self.other = self.position.opponent(self.player)
        self.writer = Writer(self.sides[self.player], self.sides[self.other], self.table.cards)
        self.figures = ByFigures(self.position, self.turn, self.writer)
        last = self.turn.get("action", [{}])[-1:] or [{}]
        if "attack" in last[0]:
            self.writer.attack = last[0]
            # The battle is played again with what is added, so a card that it KO'd can still be named.
            defender = self.sides[self.other]
            for word in (last[0].get("target", ""), *last[0].get("blocker", ())):
                if (card := self.table.cards.find(word)) and card not in defender.battle:
                    defender.battle.append(card)

    def finished(self) -> Entry:
        if "unfinished" in self.turn:  # Last, where a reader of the file looks for it.
            self.turn["unfinished"] = self.turn.pop("unfinished")
        return self.entry

    def add(self, action: Action, later: list[Action]) -> None:
        follows_a_move = bool(self.speaker)
        self.start = action.clause
        self._name_player(action)
        if action.verb == "concede":
            raise Refused(f'nothing can follow "{action.typed}"')
        if action.verb == "draw":
            # The referee makes each draw itself, so the word may only repeat one.
            if follows_a_move:
                return
            if self.is_started and action.player == self.player:
                raise Repeated(
                    f"the draws of turns and skills are made. For another: adjust {self.player}: draw 1"
                )
            action.verb = "nothing"
        if (
            action.verb == "nothing"
            and self.writer.attack is None
            and not action.typed.lower().endswith(_OF_A_TURN)
        ):
            raise Repeated("there is no battle to answer")
        if action.verb == "play" and action.card and action.card.fits is None:
            self.figures.identify(action.card, action.verb)
        if action.verb == "block" and action.card and self.writer.attack:
            self.figures.check_blocker(action.card)
        is_untold = self.figures.has_untold_skill(action)
        if action.verb == "choose":
            self._choose(action)
        elif self._is_in_battle(action, later):
            if self.writer.attack is None:
                raise Refused(f"there is no battle to {action.verb} in: type the attack first")
            if action.verb == "boost":
                self._check_no_combo(action)
            if action.verb not in ("nothing", "pass"):
                self.writer.add_to_battle(action)
                self.is_changed = self.has_attacked = True
        else:
            if action.player != self.player or not self.is_started:
                goes_on = any(each.verb not in ("draw", "choose", "nothing") for each in later)
                if action.verb == "awaken" and self.is_started and not goes_on and "unfinished" in self.turn:
                    # Typed on taking damage, it is perhaps not meant to start a turn.
                    raise Refused(
                        f"it is {self.player}'s turn, and {action.player} cannot awaken at this point of it. "
                        f"If that turn is over, first type: {self.player} ends turn"
                    )
                self._begin(action.player)
            self._in_main_phase(action)
        if is_untold:
            self._last_move(action)["effect"] = "none"

    def _check_no_combo(self, boost: Action) -> None:
        """`ann +5k` is a skill's power. The `+5k` of `attacks leader +5k` is as often a combo."""
        if boost.amount > 0 and not (boost.picks or boost.is_named) and says("S", boost.typed):
            meanings = [f"combos {boost.typed.lstrip('+ ')}", f"{boost.typed} from a skill"]
            raise _ComboOrSkill(boost.typed, meanings, start=boost.start)

    def _name_player(self, action: Action) -> None:
        """In "ann attacks with Goku, Zarbon blocks, Tien attacks" the verbs say whose the cards are."""
        is_defence = action.verb == "block" or action.typed.lower().startswith(("no block", "take", "defend"))
        if action.is_named:
            pass
        elif is_defence and self.writer.attack:
            action.player = self.other
        elif action.verb in ("attack", "end") and self.has_attacked:
            action.player = self.player
        elif action.verb in ("combo", "boost") and self.writer.attack and not self.speaker:
            raise Ambiguous(self.text, [f"{name} {self.text}" for name in (self.player, self.other)], start=0)
        else:
            action.player = self.speaker or self.player
        self.speaker = action.player

    def _is_in_battle(self, action: Action, later: list[Action]) -> bool:
        defends = self.writer.attack is not None and action.player == self.other
        if action.verb in ("nothing", "pass"):
            return defends and not action.typed.lower().endswith(_OF_A_TURN)
        if defends and self.has_attacked and action.verb in ("use", ""):
            return True
        timings = self.writer.timings(action)
        if len(timings) == 1 or self.writer.attack is None:
            return timings == {"battle"} and (
                self.writer.attack is not None or action.verb in ("combo", "block", "boost")
            )
        following = next((each.verb for each in later if each.verb not in ("awaken", "use", "")), "")
        if following in ("combo", "block", "boost") or self.has_attacked:
            return True
        return defends and not following and not (action.verb == "awaken" and self._needed_the_damage())

    def _needed_the_damage(self) -> bool:
        """Whether the defender had too much life to awaken during the last battle."""
        player, result = self.position.players[self.other], self.position.result
        if not (player.leader and player.life and result and result.damage):
            return False
        tests = [
            test for _, skill in player.leader.skills("awaken") if not skill.pay for test in skill.conditions
        ]
        return any(test.count == "life" and player.life + result.damage > (test.max or 0) for test in tests)

    def _begin(self, player: str) -> None:
        if self.is_changed:
            raise NextTurn(self.text, self.start)
        self._go_on(new_turn(self.table, player))
        self.is_started = True
        if self.position.clock or self.position.stack[:1] == ("main",):
            self.sides[player].rested.clear()

    def _in_main_phase(self, action: Action) -> None:
        turn, writer = self.turn, self.writer
        if "unfinished" not in turn:
            raise Refused(f"{self.player}'s turn has ended")
        if action.card and action.card.fits is None and action.verb == "attack":
            self.figures.identify(action.card, action.verb)
        if action.verb in ("end", "pass"):
            del turn["unfinished"]
            if action.picks:
                writer.add_picks(turn.setdefault("end", {}), action)
            # The next player's table plays an End Phase that has no picks.
            self.is_changed |= bool(action.picks) or not self.entry.continues
            return
        if action.verb == "charge":
            if turn.keys() & {"charge", "action", "continues"} or action.count > 1:
                raise Refused(
                    f"{self.player} charges one card a turn, before anything else. `undo` goes back"
                )
            turn["charge"] = writer.attacker.held(action.card).key if action.card else UNKNOWN
        elif action.verb == "attack":
            self.figures.check_power(action.card, writer.attacker)
            self.figures.check_power(action.target.mention if action.target else None, writer.defender)
            attack = writer.declared(action)
            turn.setdefault("action", []).append(attack)
            self.has_attacked = True
        elif action.verb != "nothing":
            turn.setdefault("action", []).extend(writer.moves(action, in_battle=False))
            writer.attack, self.has_attacked = None, False
        if action.verb in ("charge", "nothing") and action.picks:
            raise Refused(f'"{action.typed}" has nothing to choose')
        self.is_changed = True

    def _choose(self, action: Action) -> None:
        """Picks on a line of their own are for the last move."""
        if not self.turn.get("action"):
            raise Refused("nothing has been played that could choose")
        self.writer.add_picks(self._last_move(action), action)
        self.is_changed = True

    def _last_move(self, action: Action) -> Data:
        moves: list[Data] = self.turn["action"]
        return (moves[-1].get("offense" if action.player == self.player else "defense") or moves)[-1]
