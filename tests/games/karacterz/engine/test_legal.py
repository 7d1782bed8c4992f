"""The listed moves are the legal ones, and making one leaves the position before it alone."""

import random
from contextlib import suppress
from itertools import combinations, product

import pytest
import tomli_w

import referee
from referee.core.engine.ledger import FoulPlay
from referee.core.errors import BoardError
from referee.games.karacterz import GAME
from referee.games.karacterz.engine.moves import Add, Mercy, Pass, Play, Reveal, Swap
from referee.games.karacterz.engine.piles.cards import Name
from referee.games.karacterz.engine.position import ACTION, ADD, FOLLOW_UP
from referee.games.karacterz.schema.keywords import BASIC_ACTIONS
from referee.games.karacterz.script.writing import turn_data
from tests.games.karacterz import games
from tests.games.karacterz.boards import STATS, board, card, has


def table_of(text):
    return referee.loads(text).play()


def walk(seed, length=40):
    """Random listed moves from a generated start: the table before each, and the move."""
    rng = random.Random(seed)
    table = table_of(tomli_w.dumps(games.game(seed, turns=0)))
    for _ in range(length):
        if (decision := GAME.decision(table.position)) is None:
            return
        move = rng.choice(list(GAME.moves(table, rng.choice(decision.players))))
        yield table, move
        try:
            table = GAME.apply(table, move)
        except BoardError:  # Legal, but the board would have to say more.
            return


@pytest.mark.parametrize("seed", range(25))
def test_listed_moves_are_accepted_and_leave_their_position_alone(seed):
    for table, move in walk(seed):
        before = table.position.key(), GAME.outcome(table)
        with suppress(BoardError):
            assert not GAME.apply(table, move).ledger.fouls
        assert (table.position.key(), GAME.outcome(table)) == before


def test_the_walks_meet_every_kind_of_decision():
    kinds = {table.position.decides for seed in range(8) for table, _ in walk(seed)}
    assert kinds == {"draw", ACTION, ADD, FOLLOW_UP}


def results(table, moves):
    """The positions that the accepted ones lead to, with each way to add powers where that is still open."""
    found = set()
    for move in moves:
        with suppress(FoulPlay, BoardError):
            after = GAME.apply(table, move)
            if after.position.decides == ADD:
                found |= results(after, GAME.moves(after, "Ann"))
            else:
                found.add(after.position.key())
    return found


def anything(ann):
    """Every name in sight, with every word, payment and set of added powers."""
    gear = [Name(each if isinstance(each, str) else each["card"]) for each in ann["equipped"]]
    held = [Name(name) for name in ann["hand"]]
    wild = [Name(ann["hidden"])] if "hidden" in ann else []
    added = [
        tuple(Play("Ann", name) for name in each) for size in (0, 1, 2) for each in combinations(gear, size)
    ]
    names = [*gear, *held, *wild, *map(Name, BASIC_ACTIONS)]
    for name, word, paid in product(names, (None, *STATS), (None, *held)):
        for powers in added if word is None or name in gear else [()]:
            yield Play("Ann", name, added=powers, choose=word, discard=paid)
    yield from (Swap("Ann", name) for name in gear + wild)
    yield from (Pass("Ann"), Reveal("Ann"), Mercy(("Ann",)))


SMALL = [
    (has("Samurai", "Wakizashi", "Physical Stat", hand=["Bash", "Jab"]), "Full Agility Block", "Bash"),
    (has("Buckler", "Agility Stat", "Sword", hidden="Wand", hand=["Zap"]), "Jab", "Buckler"),
    (has(card("Combat Mastery", choose="magic"), "Magic Stat", hand=["Zap"]), "Full Magic Block", "Zap"),
    (has("Warder", "Magic Stat", "Elemental Mastery", magic=3, hand=["Zap", "Jab"]), "Jab", "Zap"),
    (has("Enforcer", "Agility Stat", hand=["Dodge"], agility=9, early_half=True), "Jab", "Dodge"),
]


@pytest.mark.parametrize(("ann", "reply", "first"), SMALL)
def test_on_small_positions_every_accepted_move_is_listed(ann, reply, first):
    table = table_of(board(ann, bo=has(agility=3, hand=["Jab", "Bash"])))
    table = GAME.apply(table, Play("Bo", Name(reply), added=(), is_last=True))
    later = GAME.apply(table, Play("Ann", Name(first), added=()))
    assert GAME.decision(later.position) == (FOLLOW_UP, ("Ann",))
    for each in (table, later):
        listed = results(each, GAME.moves(each, "Ann"))
        assert listed
        assert results(each, anything(ann)) == listed


def test_a_blocked_combo_is_no_foul_but_a_follow_up_that_is_not_offered():
    table = table_of(board(has("Samurai", hand=["Bash", "Jab"])))
    for block, follow_ups in (("Full Physical Block", []), ("Full Magic Block", ["Jab"])):
        after = GAME.apply(GAME.apply(table, Play("Ann", Name("Bash"))), Play("Bo", Name(block)))
        assert [str(move.name) for move in GAME.moves(after, "Ann") if isinstance(move, Play)] == follow_ups


def test_an_action_lies_face_down_until_the_last_is_in():
    table = table_of(board(has(magic=3, hand=["Zap"])))
    placed = GAME.apply(table, Play("Ann", Name("Zap")))
    assert (GAME.decision(placed.position), placed.ledger.steps) == ((ACTION, ("Bo",)), [])
    assert GAME.outcome(GAME.apply(placed, Pass("Bo")))["damage"]["Bo"] == 3
    with pytest.raises(FoulPlay):
        GAME.apply(placed, Pass("Ann"))


def test_a_power_is_added_once_the_target_has_revealed():
    table = GAME.apply(
        table_of(board(has("Magic Stat", hand=["Zap"]), bo=has(hand=["Jab"]))), Play("Ann", Name("Zap"))
    )
    stat = Add("Ann", (Play("Ann", Name("Magic Stat")),))
    for reply, offered in (("Jab", [Add("Ann"), stat]), ("Full Magic Block", [Add("Ann")])):
        assert list(GAME.moves(GAME.apply(table, Play("Bo", Name(reply))), "Ann")) == offered


@pytest.mark.parametrize("seed", range(25))
def test_moves_written_as_turns_replay_to_the_same_outcome(seed):
    data, made = games.game(seed, turns=0), []
    for table, move in walk(seed, 25):
        if made and not table.position.in_turn:
            data["turn"].append({"play": {}} | turn_data(made))
            if (
                "teams" in data["turn"][-1]
            ):  # A board cannot list an attack that a teammate does not wait for.
                return
            verdict = games.verdict(data)
            assert verdict.outcome == {"legal": True, "fouls": [], **GAME.outcome(table)}
            made = []
        if isinstance(move, Mercy):
            return
        made.append(move)
