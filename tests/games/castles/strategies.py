"""Generated Castles boards."""

from hypothesis import strategies as st

from tests.games.castles.boards import castle, champion, support

small, health = st.integers(0, 3), st.integers(1, 6)
champions = st.builds(champion, st.integers(0, 20), small, health)
auras = st.fixed_dictionaries(
    {"to": st.sampled_from(["champion", "castle", "supports", "enemy-castle", "enemy-supports"])},
).flatmap(lambda aura: st.sampled_from([aura | {"defence": 3}, aura | {"defence": -2}, aura | {"health": 2}]))


@st.composite
def sides(draw, powers=False):
    side = {"castle": castle(draw(small), draw(st.integers(1, 14)))}
    if draw(st.integers(0, 5)):
        side["champion"] = draw(champions)
    side["units"] = [support(name, draw(small), draw(health)) for name in "ABC"[: draw(small)]]
    for unit in side["units"]:
        if powers and draw(st.booleans()):
            unit["bonus"] = draw(auras)
    return side


def picks(side):
    return st.permutations([unit["name"] for unit in side["units"]] + ["castle"])


@st.composite
def fights(draw, powers=False):
    ann, bo = draw(sides(powers)), draw(sides(powers))
    return ann, bo, {"Ann": draw(picks(bo)), "Bo": draw(picks(ann))}
