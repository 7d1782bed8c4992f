"""A game of each kind, kept as it is said at a table. The lines and their results are model-written."""

import random
from pathlib import Path

import pytest

import referee
from referee.cli.prompt.commands import Prompt
from referee.cli.prompt.completing import completions
from referee.cli.prompt.questions import Questions, Unanswered
from referee.cli.prompt.warming import warm_up
from referee.games import GAMES, words_of
from tests.helpers import run

KARACTERZ = """\
Priya has a quarterstaff and padded armor, with 8 cards in her deck
Tom has physical 10
Tom also has 8 cards
Jab is an agility attack with +2
card Focus = boost, atk +3 for one attack
card Hex: magic attack +1, the target discards a card
turn 1: Priya jabs him while Tom plays Practiced Strike
Tom takes 10
give Tom 2 more damage, house rule for spilling the tokens
ok so Priya plays Focus and Tom hits back with Practiced Strike again!
sorry, take that back
Priya plays Focus; Tom passes
next turn
Priya whacks Tom with Jab
Priya jab
how did you get that?
"""
FUSION_WORLD = """\
We're halfway through a game. Marco has a 15000 leader and 6 life
Yuki has a 15000 leader and 5 life
It's Marco's turn
Marco swings at Yuki's leader with his leader, no combos
Yuki takes 1
Marco attacks her leader with a 25k battle card and Yuki combos 15k
Marco ends turn; Yuki attacks Marco's leader with a 35k double striker, he takes it
Marco hits her leader with a 20k critical, Yuki doesn't combo
Marco loses a life from a skill
how much life does everyone have
"""
CARDS_AND_DRAGONS = """\
Lily is an enchanter with a d6+1 that has double damage
Dad is two handed and has a d10
Omar: dual wielder, d6, d4
Omar drew a boss 5! Omar rolls 4 and 2, Lily rolls 2
Dad got 4
Lily gets a 9 monster
4
Lily challenges Dad to a duel
Lily rolls 3 and Dad rolls 9
bout 2: Lily 5, Dad 10
Lily rolled a 4
Dad got 6
Lily wins the duel
Dad draws a trap and misses a turn; Omar fights a 7, rolls 3+4
what rank is everybody
"""
DEAD_WORLD = """\
Sofia have a Knight with speed 5 and 8 health, his attack make 2 damage
Pavel has a Wolf, speed 4, 5 health
both have 4 energy
card Bite: 3 damage, cost 1
Now is turn 4, Pavel plays
Wolf bites the Knight, dice 3, Knight blocks with dice 6
again, rolls 5
now is turn of Sofia
Sofia plays a Medic (health 4, speed 3)
Medic heals Knight for 5
Knight attacks Wolf and rolls 1; Wolf attacks Medic, rolls 2
the Wolf is bleeding now
how is the score please
"""
CASTLES = """\
Rob's castle has 10 health and 1 defense
Tess has Dark Keep, defence 2, health 14
Rob plays a Knight as his champion, 8 attack 2 defense 7 health; tess champion 4/1/3
they fight
next turn
Tess has no champion this time so the Knight hits her castle
Tess's castle takes 6
Tess invokes a Dragon 10/3/9
Rob gives his Knight a sword for +2 attack
combat
who won?
"""
GAMES_KEPT = {
    "karacterz": (KARACTERZ, "damage", {"Priya": 10 + 2 - 2, "Tom": (8 + 2) + 2 + (8 + 2 + 3) + (8 + 2)}),
    "fusion-world": (FUSION_WORLD, "life", {"Marco": 6 - 2 - 1, "Yuki": 5 - 1 - 1}),
    # Lily's bouts are 2 * 3 + 1 against 9, 2 * 5 + 1 against 10, and 2 * 4 + 1 against 6.
    "cards-and-dragons": (CARDS_AND_DRAGONS, "rank", {"Lily": 2, "Dad": 1, "Omar": 1}),
    "dead-world": (
        DEAD_WORLD,
        "health",
        {"Sofia": {"Knight": min(8 - 3 + 5, 8), "Medic": 4 - 3}, "Pavel": {"Wolf": 5 - 2}},
    ),
    # Of the Knight's 8 - 1, 4 is excess. The Dragon's 10 - 2 leaves 3 over from the Knight's 7 - (4 - 2).
    "castles": (CASTLES, "castle", {"Rob": 10 - (3 - 1), "Tess": 14 - (4 - 2) - (8 - 2)}),
}


@pytest.fixture(autouse=True)
def _in_an_empty_folder(write):
    pass


def play(game, lines):
    return run("play", "g.toml", "--game", game, stdin=lines)


@pytest.mark.parametrize("game", GAMES.ids)
def test_a_game_is_kept_in_table_talk(game):
    lines, key, expected = GAMES_KEPT[game]
    result = play(game, lines)
    assert result.exit_code == 0, result.output
    assert referee.resolve(referee.load("g.toml")).outcome[key] == expected


@pytest.mark.parametrize("game", GAMES.ids)
@pytest.mark.parametrize("seed", range(3))
def test_the_file_gives_the_prompts_score_whatever_is_typed(game, seed):
    dice, lines = random.Random(seed), GAMES_KEPT[game][0].splitlines()
    prompt = Prompt.opened("g.toml", game, None, None, Unanswered())
    for planned in lines:
        ruling = dice.choice(list(prompt.game.rulebook.rulings.values()))
        others = [dice.choice(lines), f"ruling {ruling.id}={dice.choice(list(ruling.readings))}", "undo"]
        for line in (planned, dice.choice(others)) if len(prompt.book.now.players) > 1 else [planned]:
            prompt.answer(line)
            if position := prompt.book.now.position:
                verdict = referee.resolve(referee.load("g.toml"))
                assert (verdict.outcome, verdict.summary) == (position.outcome, position.summary), line


@pytest.mark.parametrize(
    ("game", "seats", "card", "turn", "change", "key", "expected"),
    [
        ("karacterz", "", "boost", "ann odd", "bo: damage +3", "damage", {"Ann": 0, "Bo": 3}),
        (
            "fusion-world",
            "15k",
            "extra, cost 1",
            "ann plays odd",
            "bo: life -3",
            "life",
            {"Ann": 8, "Bo": 8 - 3},
        ),
        (
            "cards-and-dragons",
            "d6",
            "treasure",
            "ann buys odd",
            "bo: rank +1",
            "rank",
            {"Ann": 1, "Bo": 1 + 1},
        ),
        ("castles", "castle 2/9", "mystic", "ann odd", "bo: damage 3", "castle", {"Ann": 9, "Bo": 9 - 3}),
        ("dead-world", "Scout health 3", "item", "ann plays odd on scout", "ann: wins", "winners", ["Ann"]),
    ],
)
def test_a_card_that_has_no_words_stops_no_game(game, seats, card, turn, change, key, expected):
    refused = play(game, f"seat Ann: {seats}\nseat Bo: {seats}\ncard Odd: {card}, everybody swaps chairs\n")
    assert (refused.exit_code, "adjust" in refused.output) == (2, True)
    result = play(game, f"card Odd: {card}\n{turn}\nadjust {change}, because Odd\n")
    assert result.exit_code == 0, result.output
    assert referee.resolve(referee.load("g.toml")).outcome[key] == expected


@pytest.mark.parametrize(
    ("game", "lines", "chance"),
    [
        ("cards-and-dragons", "seat Ann: d8+1\nseat Bo: d4\nif ann fights monster 7", "3/8 killed"),
        ("cards-and-dragons", "seat Ann: d8\nseat Bo: d4\nann kills 1\ncan bo beat a 4?", "1/4 killed"),
        (
            "dead-world",
            "seat Ann: Ranger health 5 speed 4 slash 3\nseat Bo: Guard health 5\nbo passes\nif ranger "
            "attacks guard",
            f"2/3 health {5 - 3} for Bo's Guard",
        ),
    ],
)
def test_a_turn_that_is_tried_with_no_roll_gives_the_odds(game, lines, chance):
    assert chance in " ".join(play(game, lines).stdout.split())


@pytest.mark.parametrize(
    "line",
    [
        "bo takes 3 for two turns",
        "ann gets atk +2 for each weapon",
        "ann fireball for half",
        "bo 3 damage",
    ],
)
def test_words_that_could_change_a_figure_are_not_passed_over(line):
    assert play("karacterz", f"seat Ann: magic 5\nseat Bo\n{line}\n").exit_code == 2


def test_a_duel_that_waits_for_its_rolls_is_on_the_board_and_holds_up_the_next_turn():
    assert (
        play("cards-and-dragons", "seat Ann: d8\nseat Bo: d8\nann kills 3, duels bo\n5 vs 2\n").exit_code == 0
    )
    assert "not decided yet" in referee.resolve(referee.load("g.toml")).summary
    assert run("resolve", "g.toml", "--save", "next.toml").exit_code == 2
    assert "not decided yet" in play("cards-and-dragons", "bo fights 4, rolls 5\n").stderr
    assert referee.position(referee.load("g.toml")).play("ann 8, bo 1").outcome["rank"] == {"Ann": 2, "Bo": 1}


def test_a_forced_discard_is_named_in_its_turn_or_after_it():
    seats = "seat Ann: physical 1\nseat Bo: hand dodge + fireball + rock barrage\n"
    assert play("karacterz", f"{seats}card Hex: physical attack +1, target discards 1\n").exit_code == 0
    start = referee.position(referee.load("g.toml"))
    for position in (
        start.play("ann hex; bo fireball, discards dodge"),
        start.play("ann hex").play("bo discards dodge"),
    ):
        assert (position.play("bo dodge").legal, position.play("bo rock barrage").legal) == (False, True)


def test_tab_offers_the_cards_that_an_unseen_hand_could_play():
    play("fusion-world", "seat Ann: FS01-01, energy 2\nseat Bo: FS04-01")
    prompt = Prompt.opened("g.toml", None, None, None, Unanswered())
    offered = [text for text, _ in completions(prompt, "ann plays FS01-0")]
    assert ("FS01-04" in offered, "FS01-08" in offered) == (True, False)  # Only the first costs 2 or less.


def test_tab_completes_a_later_clause():
    play("dead-world", "\n".join(DEAD_WORLD.splitlines()[:6]))
    prompt = Prompt.opened("g.toml", None, None, None, Unanswered())
    assert "Knight" in [
        text for text, _ in completions(prompt, "wolf attacks knight 1, then wolf swings at K")
    ]


@pytest.mark.parametrize("game", GAMES.ids)
def test_the_unseen_game_is_legal_and_leaves_no_trace(game, capsys, tmp_path):
    prompt = Prompt.opened("unwritten.toml", game, None, None, Unanswered())
    list(warm_up(prompt))
    assert (capsys.readouterr(), list(tmp_path.iterdir())) == (("", ""), [])
    assert play(game, "\n".join(words_of(prompt.game).sample_game)).exit_code == 0


def test_a_bare_number_with_no_roll_is_no_monster():
    result = play("cards-and-dragons", "seat Ann: d8+1\nseat Bo: d4, d4\nann 2, bo 4 and 3\n")
    assert result.exit_code == 2
    assert "[[turn]]" not in Path("g.toml").read_text()


def test_a_counted_card_answers_a_question():
    prompt = Prompt.opened("g.toml", "cards-and-dragons", None, None, Questions(lambda _: "two shivs"))
    lines = ("seat Ann: d8", "seat Bo: dual wielder", "card Shiv: d4", "bo fights monster 4, rolls 2 and 3")
    assert [prompt.answer(line) for line in lines] == [0, 0, 0, 0]
    assert referee.resolve(referee.load("g.toml")).outcome["damage"] == 2 + 3


@pytest.mark.parametrize("verb", ["does", "deals"])
def test_a_move_may_say_that_it_deals_damage(verb):
    result = play("dead-world", f"card Zombie: 6 hp, speed 3, bite {verb} 2 damage for 1 energy\n")
    assert "Bite (1 energy): 2 damage" in result.output
