"""A board for each part of the skill vocabulary, with what must come of it.

Ann's card X has the skills under test. Skills and turns are TOML, as a user writes them.
"""

from typing import NamedTuple

CARDS = {
    "X": {"color": "red", "cost": 3, "power": 15000, "combo": 5000, "traits": ["Beast"]},
    "A": {"name": "Ace", "color": "red", "cost": 1, "specified": "R", "power": 5000, "combo": 5000,
          "traits": ["Saiyan"]},
    "B": {"name": "Big Bear", "color": "blue", "cost": 4, "power": 20000, "combo": 10000,
          "traits": ["Saiyan", "First Demon World"], "keywords": ["blocker"]},
    "C": {"name": "Cub", "color": "green", "cost": 2, "power": 10000, "combo": 0, "traits": ["Beast"]},
    "E": {"kind": "extra", "color": "red", "cost": 2, "specified": "R",
          "skills": [{"when": "main", "do": {"draw": 1}}]},
    "Zap": {"kind": "extra", "cost": 0, "skills": [
        {"when": ["main", "battle"], "do": {"choose": {"whose": "any", "up_to": 1}, "do": "ko"}}]},
    "Gust": {"kind": "extra", "cost": 0, "skills": [
        {"when": ["main", "battle"], "do": {"choose": {"whose": "any", "up_to": 1}, "to": "hand"}}]},
    "L": {"kind": "leader", "color": "red", "power": 15000, "traits": ["Hero"],
          "skills": [{"when": "awaken"}], "awakened": {"power": 20000}},
}  # fmt: skip
ANN = {
    "leader": "L", "life": 6, "energy": {"red": 4}, "rested_energy": {"red": 2}, "markers": 1,
    "hand": ["A", "E"], "battle": ["X"], "deck": ["A", "B", "C", "E", "A", "C"], "drop": ["B"],
}  # fmt: skip
BO = {
    "leader": "L", "life": 5, "energy": {"red": 3}, "hand": ["Zap", "Gust", "A"], "battle": ["A", "B", "C"],
    "deck": ["9x C"], "drop": [],
}  # fmt: skip


class Case(NamedTuple):
    skills: str
    actions: str
    """Ann's, and after each | the next turn's."""
    expect: str
    ann: dict = {}  # noqa: RUF012
    bo: dict = {}  # noqa: RUF012


USE = '{use="X"}'
HIT = '{attack="X", target="leader"}'
LEAD = '{attack="leader", target="leader"}'
RESTED = {"battle": [{"card": "X", "rested": True}]}
TIRED = {"battle": ["A", "B", {"card": "C", "rested": True}]}
STRIKER = {"battle": [{"name": "S", "power": 30000, "keywords": ["double-strike"]}]}


def picking(*words):
    return f'{{use="X", choose={list(words)}}}'


def does(effects, expect, actions=USE, **sides):
    return Case(f'{{when="main", do=[{effects}]}}', actions, expect, **sides)


def always(effects, actions, expect, **sides):
    return Case(f'{{when="permanent", do=[{effects}]}}', actions, expect, **sides)


def reaches(keys, cards, **sides):
    """Which of Bo's cards a filter finds."""
    return does(f'{{each={{whose="opponent", {keys}}}, do="ko"}}', f"drop.Bo={list(cards)}", **sides)


def holds(test, actions=USE, **sides):
    return Case(f'{{when="main", if={test}, do={{damage=1}}}}', actions, "life.Bo=4", **sides)


def fails(test, actions=USE, **sides):
    return holds(test, actions, **sides)._replace(expect="life.Bo=5")


def counts(what, number, actions=USE):
    return holds(f'{{count="{what}", min={number}, max={number}}}', actions)


def triggers(event, actions, times=1, **sides):
    """Ann starts with one marker, and gains one each time."""
    return Case(f"{{{event}, do={{markers=1}}}}", actions, f"markers.Ann={1 + times}", **sides)


def bo_uses(card, pick="X"):
    return f'{{use="{card}", choose=["{pick}"]}}'


def foul(rule):
    return f'fouls=["{rule}"]'


FILTERS = [
    reaches('name="Ace"', "A"),
    reaches('not_name="Ace"', "BC"),
    reaches('name_has="Bear"', "B"),
    reaches('trait="Saiyan"', "AB"),
    reaches('all_traits=["Saiyan", "First Demon World"]', "B"),
    reaches('only_trait="Saiyan"', "A"),
    reaches('trait_has="Demon World"', "B"),
    reaches('name="Ace", trait="Beast", either=true', "AC"),
    reaches('color="blue"', "B"),
    reaches('keyword="blocker"', "B"),
    reaches("skill_less=true", "AC"),
    reaches("min_cost=2", "BC"),
    reaches("max_cost=1", "A"),
    reaches("min_power=10000", "BC"),
    reaches("max_power=5000", "A"),
    reaches("min_combo=5000", "AB"),
    reaches("max_combo=0", "C"),
    reaches("rested=true", "C", bo=TIRED),
    reaches('not={trait="Saiyan"}', "C"),
    reaches('any=[{name="Ace"}, {color="green"}]', "AC"),
    reaches('cost_is={count="hand"}', "C"),
    reaches("cost_at_most={cards={}, plus=1}", "AC"),
    does('{each={other=true}, do="ko"}', 'battle.Ann=["X"]', ann={"battle": ["X", "A"]}),
    does('{each={whose="any", trait="Beast"}, do="ko"}', 'battle={Ann=[], Bo=["A", "B"]}'),
    does('{each={kind="leader"}, do="rest"}', "leader_rested.Ann=true, rested.Ann=[]"),
    does('{each={from="hand", kind="extra"}, to="drop"}', 'hand_cards.Ann=["A"]'),
    does('{each={from="hand", kind="battle"}, to="life"}', 'hand_cards.Ann=["E"], life.Ann=7'),
    does('{each={from="drop"}, to="energy", rested=true}', "total_energy.Ann=7, energy.Ann=4"),
    does('{each={from="deck", bottom=1}, to="hand"}', 'hand_cards.Ann=["A", "C", "E"]'),
    does('{choose={from="energy", name="Cub", up_to=1}, to="battle"}',
         'battle.Ann=["C", "X"], total_energy.Ann=5',
         picking("C"), ann={"energy_cards": ["C"]}),
    does('{choose={any=[{from="energy"}, {}], rested=true, up_to=1}, do="ready"}', "energy.Ann=5",
         picking("energy")),
    does('{each={from="drop"}, do="reveal"}, {each={whose="opponent", shares_trait=true}, do="ko"}',
         'drop.Bo=["A", "B"]'),
    does('{choose={whose="opponent", count=1}, do="ko"}, '
         '{each={whose="opponent", cost_at_most={chosen="cost"}}, do="ko"}',
         'battle.Bo=["B"]', picking("C")),
    does('{each={whose="opponent"}, cost=2, for="turn"}, '
         '{each={whose="opponent", max_cost=2, original=true}, do="ko"}',
         'drop.Bo=["A", "C"]'),
    does('{choose={whose="opponent", up_to=1}, do="ko"}', foul("choice"), picking("A", "B")),
    does('{choose={whose="opponent", count=3}, do="ko"}', "battle.Bo=[]"),
    does('{choose={whose="opponent", count=1}, do="ko"}', foul("choice"), picking("A", "B")),
    does('{choose={whose="opponent", all=true, min_cost=2}, do="ko"}', 'battle.Bo=["A"]'),
    does('{choose={whose="opponent", any_number=true}, do="ko"}', 'battle.Bo=["B"]', picking("A", "C")),
    does('{choose={whose="opponent", up_to=3, total_cost=4}, do="ko"}', foul("choice"), picking("A", "B")),
    does('{choose={whose="opponent", up_to=3, total_power=20000}, do="ko"}', foul("choice"), picking("A",
         "B")),
    Case('{when="permanent", do={each={kind=["leader", "battle"], battling=true}, power=5000}}', LEAD,
         "power.attacker=20000"),
    always('{each={whose="any", battling=true}, cannot="attack"}', HIT, "hit=true"),
    always('{each={foe={name="Cub"}}, power=5000}', '{attack="X", target="C"}', "power.attacker=20000",
         bo=TIRED),
    always('{each={foe={name="Cub"}}, power=5000}', HIT, "power.attacker=15000"),
    always('{each={from="combo"}, combo=5000}', '{attack="X", target="leader", offense={combo="A"}}',
           f"power.attacker={15000 + 5000 + 5000}"),
]  # fmt: skip

TWINS = {"drop": ["A", "A", {"name": "Cub"}, "C"]}
CONDITIONS = [
    counts("life", 6),
    counts("hand", 2),
    counts("deck", 5, '{use="E"}, ' + USE),
    counts("drop", 1),
    counts("energy", 6),
    counts("active-energy", 4),
    counts("energy-lead", 6 - 3),
    counts("markers", 1),
    holds('{count="hand", whose="opponent", min=3}'),
    fails('{count="life", max=5}'),
    fails('{count="life", min=7}'),
    fails('{cards={name="Ace"}}'),
    holds('{cards={from="drop", different="name"}, min=2, max=2}', ann=TWINS),
    holds('{cards={from="drop", different="number"}, min=3, max=3}', ann=TWINS),
    fails("{this={rested=true}}"),
    fails("{leader={awakened=true}}"),
    holds('{leader={awakened=true, trait="Hero"}}', "{awaken=true}, " + USE),
    holds('{any=[{count="life", max=1}, {count="hand", max=2}]}'),
    fails('{happened={when="used", of={from="hand", kind="extra"}}}'),
    holds('{happened={when="used", of={from="hand", kind="extra"}}}', '{use="E"}, ' + USE),
    Case('{when="attacking", if={foe={kind="leader"}}, do={draw=1}}', HIT, "hand.Ann=3"),
    Case('{when="battle", if={count="combo"}, do={markers=1}}',
         '{attack="X", target="leader", offense=[{use="X"}, {combo="A"}, {use="X"}]}', "markers.Ann=2"),
    Case('{when="main", energy=1, do={if={count="markers-paid"}, damage=1}}',
         '{use="X"}, {use="X", pay={markers=1}}', "life.Bo=4"),
    does('{each={whose="opponent", trait="Saiyan"}, do="ko"}, '
         '{if={count="affected", min=2, max=2}, damage=1}',
         "life.Bo=4", ann={"markers": 0, "hand": []}),
    does('{each={from="deck", top=1}, do="reveal"}, {if={chosen={name="Ace"}}, damage=1}',
         "life.Bo=4, deck.Ann=6"),
    does('{each={from="deck", top=1}, do="reveal"}, {if={chosen={name="Cub"}}, damage=1}', "life.Bo=5"),
]  # fmt: skip

BLOCK = {"battle": [{"card": "X", "effects": [{"gain": "blocker", "turns": 2}]}]}
EVENTS = [
    triggers('when="on-play"', '{play="X"}', ann={"hand": ["X"], "battle": []}),
    triggers('when="on-play", of={}, from="drop"', '{play="A"}', 0),
    triggers('when="on-play", of={}, by="skill"', '{play="A"}', 0),
    triggers('when="attacking"', f"{LEAD}, {HIT}"),
    triggers('when="attacking", of={kind="leader"}', LEAD),
    triggers('when="blocking"', '| {attack="leader", target="leader", blocker="X"}', ann=BLOCK),
    triggers('when="ko"', "|" + bo_uses("Zap")),
    triggers('when="ko", by="battle"', '| {attack="B", target="X"}', ann=RESTED),
    triggers('when="ko", by="opponents-skill"', "|" + bo_uses("Zap")),
    triggers('when="ko", by="skill"', "|" + bo_uses("Zap")),
    triggers('when="ko", by_card={kind="leader"}', "|" + bo_uses("Zap"), 0),
    triggers('when="defeats"', '{attack="X", target="C"}', bo=TIRED),
    triggers('when="hits"', HIT),
    triggers('when="combo"', '{attack="leader", target="leader", offense={combo="X", from="battle"}}'),
    triggers('when="you-combo"', '{attack="leader", target="leader", offense={combo="A"}}'),
    triggers('when="used", of={from="hand", kind="extra"}', '{use="E"}'),
    triggers('when="moved", by="opponent"', "|" + bo_uses("Gust")),
    triggers('when="moved", to="drop"', "|" + bo_uses("Gust"), 0),
    triggers('when="moved", of={whose="opponent"}, by="your-skill"', bo_uses("Gust",
         "B"), ann={"hand": ["Gust"]}),
    triggers('when="readied"', "| |", ann=RESTED),
    triggers('when="damaged"', '| {attack="S", target="leader"}', bo=STRIKER),
    triggers('when="marker-removed"', '{play="A", pay={markers=1}}', 0),
    triggers('when="end-of-turn"', "|"),
    triggers('when="attacking", of={whose="any", kind="leader"}, turn="opponent"', f"{LEAD} | {LEAD}"),
    triggers('when="attacking", of={kind=["leader", "battle"]}, once=true', f"{LEAD}, {HIT}"),
    Case('{when="main", do={take=2, from="energy", to="drop"}}, '
         '{when="moved", of={from="energy"}, by="this-skill", do={markers=1}}',
         USE, "markers.Ann=2, total_energy.Ann=4"),
    Case('{when="leaving", pay={take=1, from="life", to="drop"}}', '| {use="Zap", choose=["X", "pay"]}',
         'battle.Ann=["X"], life.Ann=5'),
    Case('{when="main", energy=2, specified="U", do={draw=1}}', USE, foul("specified-cost")),
    Case('{when="main", energy=2, do={draw=1}}', USE, "energy.Ann=2"),
    Case('{when="main", pay={remove_markers=1}, do={draw=1}}', f"{USE}, {USE}", foul("skill-cost")),
    Case('{when="permanent", from="hand", do={cost=-2}}', '{play="X"}', f"energy.Ann={4 - (3 - 2)}",
         ann={"hand": ["X"], "battle": []}),
]  # fmt: skip

GAIN = '{on="leader", power=5000, for="%s"}'
LOOK = 'choose={from="deck", top=3, up_to=1}, to="hand"'
ARRANGE = 'each={from="deck", top=2}, to="deck-top"'
EFFECTS = [
    does('{each={whose="opponent"}, do="reveal"}', "rested.Bo=[], drop.Bo=[]"),
    does('{each={from="battle"}, do="rest"}', 'rested.Ann=["X"]'),
    does("{draw=2}", 'hand_cards.Ann=["A", "A", "B", "E"]'),
    does('{by="opponent", draw=1}', "hand={Ann=2, Bo=4}"),
    does("{suffer=2}", "life.Ann=4, hand.Ann=4"),
    does("{ready_energy=1}", "energy.Ann=5"),
    does("{ready_energy=2, optional=true}", "energy.Ann=5", picking("energy")),
    does('{take=1, from="life", to="hand"}', "life.Ann=5"),
    does('{take=2, from="deck", to="drop"}', 'drop.Ann=["A", "B", "B"]'),
    does("{rearrange=true}, {draw=1}", 'hand.Ann=3, hand_cards.Ann=["A", "E"]'),
    does('{on="opposing-leader", do="rest"}', "leader_rested={Ann=false, Bo=true}"),
    does('{on="this", to="deck-top"}, {draw=1}', 'hand_cards.Ann=["A", "E", "X"]'),
    does('{to="deck-bottom"}, {draw=1}', 'hand_cards.Ann=["A", "A", "E"], battle.Ann=[]'),
    does('{choose={whose="opponent", up_to=1}}, {on="chosen", do="ko"}', 'drop.Bo=["B"]', picking("B")),
    does(f"{{{LOOK}}}, {{draw=1}}", 'hand_cards.Ann=["A", "B", "E", "E"]', picking("B")),
    does(f'{{{LOOK}, others="drop"}}', 'drop.Ann=["A", "B", "C"]', picking("B")),
    does(f'{{{ARRANGE}, or_to="deck-bottom"}}, {{draw=1}}', 'hand_cards.Ann=["A", "C", "E"]',
         picking("bottom")),
    does(f"{{{ARRANGE}}}, {{draw=1}}", 'hand_cards.Ann=["A", "B", "E"]', picking("B", "A")),
    does(f"{{{ARRANGE}, shuffled=true}}", foul("choice"), picking("B", "A")),
    does("{one_of=[[{draw=1}], [{damage=1}]]}", "life.Bo=4, hand.Ann=2", picking("2")),
    does('{if={count="life", max=1}, draw=1, else={damage=1}}', "life.Bo=4, hand.Ann=2"),
    does('{at="end-of-turn", do="ko"}', "life.Bo=4, battle.Ann=[]", f"{USE}, {HIT}"),
    Case('{when="attacking", do={at="end-of-battle", do="ready"}}', f"{HIT}, {HIT}", "life.Bo=3"),
    Case('{when="battle", do={each={from="drop"}, to="combo"}}',
         '{attack="X", target="leader", offense={use="X"}}',
         f"power.attacker={15000 + 10000}"),
    Case('{when="battle", do={on="fighter", power=5000, for="battle"}}',
         '{attack="leader", target="leader", offense={use="X"}}', "power.attacker=20000"),
    does(GAIN % "battle", "power.attacker=15000", f"{USE}, {LEAD}"),
    does(GAIN % "turn", "power.attacker=20000", f"{USE}, {LEAD}"),
    does(GAIN % "opponents-next-turn", "power.target=20000", f"{USE} | {LEAD}"),
    does(GAIN % "through-opponents-next-turn", "life={Ann=6, Bo=4}, power.target=20000",
         f"{USE}, {LEAD} | {LEAD}"),
    does(GAIN % "through-your-next-turn", "power.attacker=20000", f"{USE} | | {LEAD}"),
    always('{power=1000, per={whose="opponent"}}', HIT, f"power.attacker={15000 + 3 * 1000}"),
    always("{original_power=30000}, {power=5000}", HIT, f"power.attacker={30000 + 5000}"),
    does('{choose={whose="opponent", count=1}}, {original_power_is={chosen="power"}, for="turn"}',
         "power.attacker=20000", f"{picking('B')}, {HIT}"),
    does('{next={from="hand"}, cut="R"}', f"energy.Ann={4 - 1}", USE + ', {use="E"}'),
    does('{next={from="hand", kind="extra"}, free=true}', f"energy.Ann={4 - 1}",
         USE + ', {play="A"}, {use="E"}'),
    does('{next={from="hand"}, repeat=true}', f"hand.Ann={2 - 1 + 2}", USE + ', {use="E"}'),
    does('{each={}, later=true, power=10000, for="turn"}', "power.attacker=15000",
         USE + ', {play="A"}, {attack="A", target="leader"}'),
    always('{gain="double-strike"}', HIT, "life.Bo=3"),
    always('{gain="critical"}', HIT, "drop_size.Bo=1, hand.Bo=3"),
    always('{gain="blocker"}', '| {attack="A", target="leader", blocker="X"}', "power.target=15000"),
    always('{gain="barrier"}', "|" + bo_uses("Zap"), foul("barrier")),
    always('{may="attack-active"}', '{attack="X", target="A"}', 'drop.Bo=["A"]'),
    always('{may="combo-rested"}', '{attack="leader", target="leader", offense={combo="X", from="battle"}}',
           "power.attacker=20000", ann=RESTED),
    always('{must="attack"}', f"{LEAD}, {HIT}", foul("must-attack")),
    always('{on="you", max_damage=1}', '| {attack="S", target="leader"}', "life.Ann=5", bo=STRIKER),
]  # fmt: skip

READY = '{effect={each={}, do="ready"}}'
BANS = [
    always('{cannot="attack"}', '{attack="X", target="C"}', foul("attack"), bo=TIRED),
    always('{cannot="attack-leader"}', HIT, foul("attack")),
    always('{cannot="be-attacked"}', '| {attack="B", target="X"}', foul("target"), ann=RESTED),
    always('{cannot="block"}', '| {attack="A", target="leader", blocker="X"}', foul("blocker"), ann=BLOCK),
    always('{cannot="ready"}', f"{READY} | |", 'rested.Ann=["X"]', ann=RESTED),
    always('{cannot="ready-in-charge"}', "| |", 'rested.Ann=["X"]', ann=RESTED),
    always('{cannot="ready-by-skill"}', READY, 'rested.Ann=["X"]', ann=RESTED),
    always('{each={from="energy"}, cannot="ready-by-skill"}', "{effect={ready_energy=1}}", "energy.Ann=4"),
    always('{cannot="be-ko"}', bo_uses("Zap"), 'battle.Ann=["X"]', ann={"hand": ["Zap"]}),
    always('{cannot="be-ko", once=true}', f'| {bo_uses("Zap")}, {{attack="B", target="X"}}', "battle.Ann=[]",
         ann=RESTED),
    always('{cannot="be-ko", by_card={kind="leader"}}', "|" + bo_uses("Zap"), "battle.Ann=[]"),
    always('{cannot="be-ko-in-battle"}', '| {attack="B", target="X"}', 'hit=true, battle.Ann=["X"]',
         ann=RESTED),
    always('{cannot="be-ko-by-opponent"}', "|" + bo_uses("Zap"), 'battle.Ann=["X"]'),
    always('{cannot="be-removed-by-opponent"}', "|" + bo_uses("Gust"), 'battle.Ann=["X"]'),
    always('{each={name="Ace"}, cannot="be-played"}', '{play="A"}', foul("play")),
    always('{each={name="Ace"}, cannot="be-played-active"}', '{play="A"}', 'rested.Ann=["A"]'),
    always('{on="you", cannot="take-damage"}', f"| {LEAD}", "hit=true, life.Ann=6"),
    always('{on="you", cannot="lose-by-deck"}', "", "winners=[]", ann={"deck": 0}),
]  # fmt: skip

CASES = FILTERS + CONDITIONS + EVENTS + EFFECTS + BANS
