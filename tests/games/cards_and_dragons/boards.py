"""Boards written as Python data."""

import tomli_w

import referee


def text(players, *turns, **top):
    first = next(iter(players))
    data = {"game": "cards-and-dragons", **top, "players": players}
    return tomli_w.dumps(data | {"turn": [{"player": first} | turn for turn in turns]})


def verdict(players, *turns, **top):
    return referee.resolve(referee.loads(text(players, *turns, **top)))


def table(players, *turns, **top):
    """The table after the last turn."""
    return referee.loads(text(players, *turns, **top)).play()


def outcome(players, *turns, **top):
    return verdict(players, *turns, **top).outcome


def fouls(players, *turns, **top):
    return outcome(players, *turns, **top)["fouls"]


def odds(players, *turns, **top):
    return referee.odds(referee.loads(text(players, *turns, **top)))


def weapon(roll, *enchantments, **figures):
    return {"roll": roll, "enchantments": list(enchantments), **figures}


def armed(roll="d6", *enchantments, **keys):
    return {"weapons": [weapon(roll, *enchantments)], **keys}


def fight(health, *faces, **figures):
    """Ann's fight. With no faces, the roll is left out."""
    return {"fight": {"health": health, **figures}} | ({"rolls": {"Ann": list(faces)}} if faces else {})


def duel(opponent, *bouts):
    return {"duel": opponent, "bouts": [{"Ann": ours, opponent: theirs} for ours, theirs in bouts]}


def unchecked(ruled):
    return {(each.rule.id, each.needs) for each in ruled.not_checked}


def skipped(ruled):
    steps = [step for turn in ruled.turns for step in turn.steps]
    return {line.source: line.reason for step in steps for line in step.lines if not line.counted}


def alternatives(ruled):
    return {
        (decided.ruling.id, other.reading): other.outcome
        for decided in ruled.rulings
        for other in decided.alternatives
    }
