"""The wordings that recur on cards, and what each means in the skill vocabulary."""

from typing import Any

from referee.games.fusion_world.tools.importing.patterns import (
    DURATIONS,
    IN_TRAITS,
    ORB_OF,
    Data,
    NotUnderstood,
    bounds,
    cards,
    table,
    traits,
    unwrap,
)


def _mine(text: str, whose: str = "you") -> Data:
    found = cards(text, whose=whose)
    if found.get("whose", "you") != whose:
        raise NotUnderstood
    return found


def _count(what: str, number: str, bound: str | None, whose: str = "") -> Data:
    # "If you have 2 cards" could mean exactly or at least.
    if not bound:
        raise NotUnderstood
    return {"count": what, **({"whose": "opponent"} if "opponent" in whose else {}), **bounds(number, bound)}


def _cards_held(who: str, number: str, bound: str | None, owner: str, area: str) -> Data:
    if ("opponent" in who) != (owner == "their"):
        raise NotUnderstood
    return _count(area.removesuffix(" area"), number, bound, who)


_HAVE = "(you have|your opponent has) "
CONDITIONS = table(
    {
        f"{_HAVE}NUMBOUND cards in (your|their) (hand|Drop|Combo Area|deck)": _cards_held,
        f"{_HAVE}NUMBOUND energy": lambda who, number, bound: _count("energy", number, bound, who),
        "(your|your opponent's) life is at NUMBOUND": lambda who, number, bound: _count(
            "life", number, bound, who
        ),
        "your life is at NUM": lambda number: {"count": "life", **bounds(number, None)},
        "you have a card in your Combo Area": lambda: {"count": "combo"},
        "you have less energy than your opponent": lambda: {"count": "energy-lead", "max": -1},
        "you have an energy marker": lambda: {"count": "markers"},
        "you don't have an energy marker": lambda: {"count": "markers", "max": 0},
        "you removed an energy marker (?:to use this card|for this skill)": lambda: {"count": "markers-paid"},
        "your Leader is awakened": lambda: {"leader": {"awakened": True}},
        "your Leader is NAME": lambda name: {"leader": {"name": unwrap(name)}},
        f"your Leader has TRAIT(?: or TRAIT)?{IN_TRAITS}": lambda *names: {"leader": traits(*names)},
        "your Leader has NAME in its card name": lambda part: {"leader": {"name_has": unwrap(part)}},
        "this card(?: in a Battle Area)? is in (Rest|Active) Mode": lambda mode: {
            "this": {"rested": mode == "rest"}
        },
        "this card has NUM power or (more|less)": lambda n, bound: {"this": bounds(n, bound, "_power")},
        "this card is in a battle": lambda: {"this": {"battling": True}},
        "(?:that|the chosen) card has a cost of NUMBOUND": lambda number, bound: {
            "chosen": bounds(number, bound, "_cost")
        },
        "the chosen card is a Battle Card": lambda: {"chosen": {"kind": "battle"}},
        "you have NAME in your Drop": lambda name: {"cards": {"from": "drop", "name": unwrap(name)}},
        "you (?:have no|don't have an?) CARDS(?=,)": lambda text: {"cards": _mine(text), "max": 0},
        "you have (?:a total of )?NUM or more CARDS(?=,)": lambda number, text: {
            "cards": _mine(text),
            "min": int(number),
        },
        "you have an? CARDS(?=,)": lambda text: {"cards": _mine(text)},
        "your opponent has an? CARDS(?=,)": lambda text: {"cards": _mine(text, "opponent")},
        "there is an? CARDS(?=,)": lambda text: {"cards": cards(text, whose="any")},
    },
    ", | and ",
)

_SUBJECTS = {
    "this card": "this",
    "your leader": "leader",
    "your opponent's leader": "opposing-leader",
    "your card": "fighter",
}


def _on(who: str, lasts: str | None = None, **effect: Any) -> Data:
    subject = next((word for start, word in _SUBJECTS.items() if who.startswith(start)), "chosen")
    return {"on": subject, **effect, **({"for": DURATIONS[lasts]} if lasts else {})}


def _each(text: str, **effect: Any) -> Data:
    return {"each": cards(text, whose="any"), **effect}


def _some(up_to: str | None, number: str, text: str, area: str = "battle", whose: str = "any") -> Data:
    return {"choose": {**cards(text, area, whose), "up_to" if up_to else "count": int(number)}}


def _to(place: str, rested: str | None = None) -> Data:
    return {"to": place, **({"rested": True} if rested else {})}


def _take(
    stock: str, number: str | None, place: str, rested: str | None = None, up_to: str | None = None
) -> Data:
    return {
        "take": int(number or 1),
        "from": stock,
        **_to(place, rested),
        **({"optional": True} if up_to else {}),
    }


def _search(top: str, text: str, place: str) -> Data:
    return {"choose": {**cards(text, "deck"), "top": int(top), "up_to": 1}, "to": place}


def _keyword(name: str) -> str:
    return name.replace(" ", "-")


_SOME = "(up to )?NUM (?:of )?"
_INTO = "(?:in|into)"
_TOP_CARD = "(?:the top card|1 card from the top) of your deck"
_OWN_COMBO = "when (?:you use this card|this card is used) in a combo"
_LOOK = "look at NUM cards from the top of your deck"
_REST_BELOW = r"\. (?:Then, )?place the rest at the bottom of OWNERS deck in a random order"
_NEXT = "during this turn, the next time you use an? CARDS from your hand, "
_GAINS = r"gains? \[(Blocker|Critical|Double Strike|Barrier)\]"
_BANS = {
    "attack": "attack",
    "attack your opponent's leader": "attack-leader",
    "switch to active mode": "ready",
    "be switched to active mode during your charge phase": "ready-in-charge",
    "be ko'd": "be-ko",
    "be ko'd in battle": "be-ko-in-battle",
    "be ko'd by your opponent's skills": "be-ko-by-opponent",
    "be removed from the battle area by your opponent's skills": "be-removed-by-opponent",
}
_CANNOT = f"can't ({'|'.join(sorted(_BANS, key=len, reverse=True))})"
EFFECTS = table(
    {
        # Choosing. The next phrase says what happens to the cards.
        "choose your Leader or up to 1 of your Battle Cards": lambda: {
            "choose": {"kind": ["leader", "battle"], "up_to": 1}
        },
        f"choose {_SOME}CARDS(?=, | and (?:it|they|KO|switch|return|place|add|reduce) )": _some,
        "choose all (?:of )?CARDS(?= and (?:they|KO|switch|return|place|add|reduce) )": lambda text: {
            "choose": {**cards(text, whose="any"), "all": True}
        },
        # What happens to cards in play.
        r"WHO gets? SIGNED power for the (battle|turn) for each CARDS(?=\.)": lambda who, n, span, text: _on(
            who, f"for the {span}", power=int(n), per=cards(text, whose="any")
        ),
        r"this card gets \+NUM combo power": lambda number: {"on": "this", "combo": int(number)},
        r"this card gets \+NUM power while it's in a battle with an opponent's Battle Card": lambda number: {
            "if": [{"foe": {"kind": "battle"}}],
            "power": int(number),
        },
        r"WHO gets? ([+-]\d{1,3}000)(?: power)?LASTS": lambda who, n, lasts: _on(who, lasts, power=int(n)),
        f"WHO {_GAINS}LASTS": lambda who, name, lasts: _on(who, lasts, gain=_keyword(name)),
        f"WHO {_CANNOT}LASTS": lambda who, ban, lasts: _on(who, lasts, cannot=_BANS[ban]),
        r"(?:all (?:of )?)?(?=your )CARDS gets? SIGNED power": lambda text, n: _each(text, power=int(n)),
        f"(?:all (?:of )?)?(?=your )CARDS {_GAINS}": lambda text, name: _each(text, gain=_keyword(name)),
        f"(?:all (?:of )?)?(?=your )CARDS {_CANNOT}": lambda text, ban: _each(text, cannot=_BANS[ban]),
        r"your opponent can't attack CARDS(?=\.)": lambda text: {
            "each": _mine(text),
            "cannot": "be-attacked",
        },
        "KO WHO": lambda who: _on(who, do="ko"),
        "switch WHO to (Rest|Active) Mode": lambda who, mode: _on(
            who, do="rest" if mode == "rest" else "ready"
        ),
        "return WHO to OWNERS hands?": lambda who: _on(who, to="hand"),
        f"place WHO {_INTO} OWNERS Drop": lambda who: _on(who, to="drop"),
        "place WHO at the bottom of OWNERS deck(?: in any order)?": lambda who: _on(who, to="deck-bottom"),
        "add WHO to (?:its|their) owner's energyRESTED": lambda who, rested: _on(
            who, **_to("energy", rested)
        ),
        "reduce (?:its|their) costs? by NUM for the turn": lambda n: _on("it", "for the turn", cost=-int(n)),
        f"KO {_SOME}CARDS": lambda *some: _some(*some) | {"do": "ko"},
        "switch NUM (?:of )?CARDS to Rest Mode": lambda n, text: (
            _some(None, n, text, whose="you") | {"do": "rest"}
        ),
        "play this card from OWNERS DropRESTED": lambda rested: {"on": "this", **_to("battle", rested)},
        # Hand, deck, life, energy and Drop.
        "draw NUM cards?": lambda number: {"draw": int(number)},
        "discard NUM CARDS from your hand": lambda n, text: _some(None, n, text, "hand") | _to("drop"),
        "place NUM cards? from your hand (?:on|at the) (top|bottom) of OWNERS deck": lambda n, end: (
            _some(None, n, "card", "hand") | _to(f"deck-{end}")
        ),
        "add (up to )?NUM cards? from your life to your (hand|energy)RESTED": lambda up_to, n, to, rested: (
            _take("life", n, to, rested, up_to)
        ),
        f"place NUM cards? from your life {_INTO} OWNERS Drop": lambda n: _take("life", n, "drop"),
        f"place NUM (?:cards? from|of) your energy {_INTO} OWNERS Drop": lambda n: _take("energy", n, "drop"),
        f"add {_TOP_CARD} to your (life|energy)RESTED": lambda place, rested: _take(
            "deck", "1", place, rested
        ),
        "add the top NUM cards of your deck to your (life|energy)RESTED": lambda n, place, rested: _take(
            "deck", n, place, rested
        ),
        f"place the top (?:NUM cards|card) of your deck {_INTO} OWNERS Drop": lambda n: _take(
            "deck", n, "drop"
        ),
        "add (up to )NUM CARDS from your (Drop|hand) to OWNERS (hand|energy)RESTED": (
            lambda up_to, n, text, area, place, rested: _some(up_to, n, text, area) | _to(place, rested)
        ),
        "play (up to )NUM CARDS from your (Drop|hand)RESTED": lambda up_to, n, text, area, rested: (
            _some(up_to, n, text, area) | _to("battle", rested)
        ),
        f"{_LOOK}, (?:then )?reveal up to 1 CARDS and add it to your hand{_REST_BELOW}": lambda top, text: (
            _search(top, text, "hand")
        ),
        f"{_LOOK} and play up to 1 CARDS{_REST_BELOW}": lambda top, text: _search(top, text, "battle"),
        r"look at (?:the top card|\d cards from the top) of your deck and place (?:it|them) at the top"
        "(?: or bottom)? of OWNERS deck(?: in any order)?": lambda: {"rearrange": True},
        "switch (up to )?NUM of your energy to Active Mode": lambda up_to, n: {
            "ready_energy": int(n),
            **({"optional": True} if up_to else {}),
        },
        "you place NUM energy markers?": lambda number: {"markers": int(number)},
        "deal NUM damage to your opponent": lambda number: {"damage": int(number)},
        "you take NUM damage": lambda number: {"suffer": int(number)},
        # Costs of cards.
        "reduce the cost of this card in your hand by NUM": lambda n: {"cost": -int(n), "in_hand": True},
        rf"{_NEXT}reduce the cost by \(COLOR\)": lambda text, color: {
            "next": cards(text, "hand"),
            "cut": ORB_OF[color],
        },
        f"{_NEXT}you don't have to pay the cost": lambda text: {"next": cards(text, "hand"), "free": True},
    },
    r"\.|, | and |$",
)
_EVENTS = {"is played": "on-play", "attacks": "attacking", "is ko'd": "ko"}
_EVENT = f"({'|'.join(_EVENTS)})"
TRIGGERS = table(
    {
        f"{_OWN_COMBO}(?: from (?:your (hand)|the (Battle) Area))?": (
            lambda hand, battle: {
                "when": "combo",
                **({"from": hand or battle} if hand or battle else {}),
            }
        ),
        "when (?:you use a card|your card is used) in a combo while this card is in a battle": lambda: {
            "when": "you-combo",
            "if": [{"this": {"battling": True}}],
        },
        f"when this card {_EVENT}": lambda event: {"when": _EVENTS[event]},
        f"when (?:1 of )?(?=your |an opponent's )CARDS {_EVENT}": lambda text, event: {
            "when": _EVENTS[event],
            "of": cards(text) or {"whose": "you"},
        },
        "when this card KO's an opponent's Battle Card in battle": lambda: {"when": "defeats"},
    },
    ", ",
)
