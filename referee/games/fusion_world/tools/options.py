"""The moves open to a player in a battle step, for `referee best`."""

from collections.abc import Hashable, Iterator
from itertools import combinations, islice, product
from typing import Any, NamedTuple

from referee.core.names import listed
from referee.games.fusion_world.bearing import Bearing, faces, fixed_bonus, tests_power
from referee.games.fusion_world.conditions import misfit, pool, wrong_turn
from referee.games.fusion_world.schema.effects import Effect
from referee.games.fusion_world.schema.filters import Filter
from referee.games.fusion_world.schema.skills import Skill
from referee.games.fusion_world.state import Piece, Seat, State

DISCARD = "another card"
VARIANTS = 100
"""The most ways to make one move's picks."""
FETCHES = 3
"""How many of the strongest plain combos one skill may fetch or ready. Its twins need the runners-up."""


class Option(NamedTuple):
    """One move open to the player."""

    play: dict[str, Any]
    text: str
    spends: tuple[str, ...] = ()
    from_play: bool = False
    then: tuple[dict[str, Any], ...] = ()
    """Moves with the cards that it fetches or readies."""

    @property
    def plays(self) -> list[dict[str, Any]]:
        return [self.play, *self.then]

    @property
    def effort(self) -> int:
        """Its moves and the optional costs that it pays."""
        return sum(1 + play.get("choose", []).count("pay") for play in self.plays)


class Part(NamedTuple):
    """One way through some of a move's choices."""

    picks: tuple[str, ...] = ()
    spends: tuple[str, ...] = ()
    then: tuple[Option, ...] = ()


PASS = Part(("none",))


class Resource(NamedTuple):
    """Interchangeable cards."""

    copies: list[list[Option]]
    """For each card, the ways to use it. The last makes the fewest picks."""
    family: Hashable = None
    """Set for plain combos, with no skill but a fixed bonus. Those of a family differ only in power."""
    watched: bool = True
    """Whether using one can do more than add its combo power."""


class Survey(Bearing):
    """What one player can do at one moment of a battle."""

    def __init__(self, state: State, seat: Seat) -> None:
        super().__init__(state, seat)
        self.complete = True
        """False if some move has more ways than are listed."""
        self.fetching = False
        """Set while the uses of a fetched card are listed. That card fetches no other."""

    def resources(self) -> list[Resource]:
        """Awaken, then combos, then skills."""
        seat, groups = self.seat, dict[Hashable, Resource]()
        if (leader := seat.leader) and not leader.awakened and seat.life is not None:
            skills = [self._parts(leader, skill) for skill in leader.card.skills if "awaken" in skill.when]
            groups["awaken"] = Resource([self._ways(Option({"awaken": True}, "awaken"), skills)])
        for piece in sorted(self.held + seat.areas["battle"].cards, key=lambda each: each.card.cost or 0):
            if piece.kind == "battle" and not (piece.rested or self.state.battling(piece)):
                likeness, resource = self._combo_group(piece)
                groups.setdefault(likeness, resource).copies.append(self._combos(piece))
        extras = [piece for piece in self.held if piece.kind == "extra" and not piece.stays]
        for piece in seat.in_play + extras:
            if options := list(self._uses(piece)):
                groups.setdefault(("use", piece.key, piece.area), Resource([])).copies.append(options)
        return list(groups.values())

    def _combo_group(self, piece: Piece) -> tuple[Hashable, Resource]:
        """Combos of equal power are alike, unless a skill tells them apart."""
        skills = list(self.live_skills(piece))
        if not all(map(fixed_bonus, skills)):
            return (piece.area, piece.key), Resource([])
        inspections = self.inspections(piece)
        counted = piece.area in self.counted or "combo" in self.counted or any(inspections)
        tested = any(tests_power(skill) for _, skill in self.live if "permanent" in skill.when)
        family = (piece.area, *inspections)
        watched = counted or tested or bool(self.on_combo)
        return (family, piece.card.combo, repr(skills)), Resource([], family, watched)

    def _combos(self, piece: Piece) -> list[Option]:
        play = {"combo": _word(piece)} | ({"from": "battle"} if piece.in_play else {})
        option = Option(play, f"combo {piece}{' from play' * piece.in_play}", (piece.key,), piece.in_play)
        triggers = [
            (piece, skill) for skill in self.live_skills(piece) if "combo" in skill.when
        ] + self.on_combo
        return self._ways(option, [self._triggered(*each) for each in triggers])

    def _uses(self, piece: Piece) -> Iterator[Option]:
        for skills in faces(piece):
            usable = [
                (number, skill)
                for number, skill in enumerate(skills, 1)
                if "battle" in skill.when and not wrong_turn(self.state, skill, piece)
            ]
            for number, skill in usable:
                play = {"use": _word(piece)} | ({"skill": number} if len(usable) > 1 else {})
                option = Option(play, f"use {piece}", (piece.key,) * (not piece.in_play))
                ways = self._ways(option, [self._parts(piece, skill)])
                yield from (way for way in ways if way.then or not self.only_switches(skill))

    def _ways(self, option: Option, skills: list[list[Part]]) -> list[Option]:
        """A move, with each set of picks that could bear on the battle."""
        ways = []
        for words, spends, then in self._joined(skills):
            picks = list(words)
            while picks and picks[-1] == "none":
                picks.pop()
            targets = listed(word for word in picks if word not in ("none", "pay"))
            text = option.text + " with its cost paid" * ("pay" in picks) + f" on {targets}" * bool(targets)
            ways.append(
                Option(
                    option.play | ({"choose": picks} if picks else {}),
                    ", then ".join([text, *(each.text for each in then)]),
                    option.spends + spends + tuple(card for each in then for card in each.spends),
                    any(each.from_play for each in (option, *then)),
                    tuple(each.play for each in then),
                )
            )
        return ways

    def _joined(self, choices: list[list[Part]]) -> list[Part]:
        """Each way to make these choices one after another."""
        ways = list(islice(product(*choices), VARIANTS))
        self.complete &= len(ways) < VARIANTS
        return [Part(*(sum(field, ()) for field in zip(*parts, strict=True))) for parts in ways]

    def _parts(self, source: Piece, skill: Skill) -> list[Part]:
        given_up = sum(cost.choose.count for cost in skill.pay if cost.choose and cost.do != "rest")
        picks = [self._picks(source, effect) for effect in skill.pay + skill.do]
        return self._joined([[Part(spends=(DISCARD,) * given_up)], *picks])

    def _triggered(self, source: Piece, skill: Skill) -> list[Part]:
        """A triggered skill's cost is optional."""
        parts = self._parts(source, skill)
        return [*self._joined([[Part(("pay",))], parts]), PASS] if skill.pay or skill.energy else parts

    def _picks(self, source: Piece, effect: Effect) -> list[Part]:
        if effect.optional:
            return [Part(("energy",) * effect.ready_energy) if effect.ready_energy else PASS]
        wanted = effect.choose
        if not wanted or wanted.all:
            return [Part()]
        if wanted.area == "battle":
            return self._fetches(source, effect, wanted) + self._targets(source, effect, wanted)
        if wanted.count and misfit(self.state, Piece(self.seat, wanted.area), wanted, source):
            # Not just any card will do, so the line must name one.
            words = [_word(piece) for piece in self._fitting(source, wanted)]
            return self._fetches(source, effect, wanted) + self._sets(words, wanted)
        return [*self._fetches(source, effect, wanted), PASS]

    def _targets(self, source: Piece, effect: Effect, wanted: Filter) -> list[Part]:
        cards = sorted(pool(wanted, self.seat), key=lambda piece: not self.state.battling(piece))
        if not wanted.count:
            cards = [piece for piece in cards if self.bears(piece, effect)]
        if cards and self._only_helps(effect, wanted, cards[0], source):
            return [Part((_word(cards[0]),))]
        words = [
            _word(piece) if piece.owner is self.seat else _word(piece, "opposing-leader") for piece in cards
        ]
        return self._sets(words, wanted)

    def _sets(self, words: list[str], wanted: Filter) -> list[Part]:
        most = wanted.up_to or wanted.count
        sizes = [most] if wanted.count else range(min(most, len(words)), -1, -1)
        sets = islice((each for size in sizes for each in combinations(words, size)), VARIANTS)
        return [Part(each + ("none",) * (len(each) < most)) for each in dict.fromkeys(sets)] or [PASS]

    def _fitting(self, source: Piece, wanted: Filter) -> list[Piece]:
        cards = (piece for piece in pool(wanted, self.seat) if piece.known and piece.owner is self.seat)
        return [piece for piece in cards if not misfit(self.state, piece, wanted, source)]

    def _fetches(self, source: Piece, effect: Effect, wanted: Filter) -> list[Part]:
        """The picks that put a card of the player's where it can be used, each with that use."""
        if self.fetching or not (effect.to in ("hand", "battle", "energy") or effect.do == "ready"):
            return []
        cards = list({_word(piece): piece for piece in self._fitting(source, wanted)}.values())
        if wanted.area == "battle":
            cards = [piece for piece in cards if piece.rested and not self.state.battling(piece)]
        if effect.to == "energy":
            useful = "energy" in self.counted or not effect.rested
            return self._several(
                [_taking(piece) for piece in cards[: wanted.up_to + wanted.count] if useful], wanted
            )
        plain = [piece for piece in cards if effect.to != "battle" and _plain_power(piece) is not None]
        weak = sorted(plain, key=lambda piece: _plain_power(piece) or 0)[:-FETCHES]
        self.fetching = True
        # Combos first: of two lines that spend as many cards, the one with no Extra needs no energy.
        cards = sorted((piece for piece in cards if piece not in weak), key=lambda piece: piece.kind)
        found = [part for piece in cards for part in self._fetch(piece, effect)]
        self.fetching = False
        return self._several(found, wanted)

    def _fetch(self, piece: Piece, effect: Effect) -> list[Part]:
        moved = Piece(self.seat, effect.to or "battle", piece.key, piece.card)
        moved.id, played = piece.id, effect.to == "battle"
        arrivals = [skill for skill in piece.card.skills if played and "on-play" in skill.when]
        picks = self._joined([[_taking(piece)], *(self._triggered(moved, skill) for skill in arrivals)])
        alone = picks if arrivals or (played and self.bears(moved, effect)) else []
        if piece.area == "hand" or effect.rested:
            return alone
        # The player gives up the card only if it was in play to begin with.
        own = piece.in_play
        uses = self._combos(moved) if piece.kind == "battle" else self._uses(moved)
        then = [use._replace(spends=use.spends[0 if own else 1 :], from_play=own) for use in uses]
        return alone + self._joined([picks, [Part(then=(use,)) for use in then]])

    def _several(self, found: list[Part], wanted: Filter) -> list[Part]:
        """A choice of several cards takes them all before any skill of theirs asks."""
        most = wanted.up_to or wanted.count
        parts = []
        for size in range(wanted.count or 1, min(most, len(found)) + 1):
            for each in islice(combinations(found, size), VARIANTS):
                names = Part(tuple(part.picks[0] for part in each) + ("none",) * (size < most))
                parts += self._joined([[names], *([part._replace(picks=part.picks[1:])] for part in each)])
        return parts

    def _only_helps(self, effect: Effect, wanted: Filter, piece: Piece, source: Piece) -> bool:
        """More power is best given to the player's own fighter."""
        boost = effect.power > 0 and len(effect.changes) == 1 and not (effect.do or effect.to)
        own_fighter = piece.owner is self.seat and self.state.battling(piece)
        return boost and own_fighter and wanted.count < 2 and not misfit(self.state, piece, wanted, source)


def _taking(piece: Piece) -> Part:
    return Part((_word(piece),), (piece.key,) * (piece.area == "hand"))


def _plain_power(piece: Piece) -> int | None:
    """A card's combo power with its fixed bonus, unless it is more than a plain combo."""
    skills = [skill for skill in piece.card.skills if "combo" in (*skill.when, *skill.areas)]
    if piece.kind != "battle" or not all(map(fixed_bonus, skills)):
        return None
    return (piece.card.combo or 0) + sum(effect.combo for skill in skills for effect in skill.do)


def _word(piece: Piece, leader: str = "leader") -> str:
    return piece.id or (leader if piece.area == "leader" else piece.key)
