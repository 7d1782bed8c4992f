"""Each command as a whole process, against a bare Typer app or a loop that only parses."""

import json
import random
import sys
from pathlib import Path

from benchmarks import boards
from benchmarks.measure import REFEREE, Cost, compare, heading, process
from referee.core.files.library import Library
from referee.games.karacterz import GAME

ROOT = Path(__file__).parent.parent
EXAMPLES = ROOT / "examples"
_BARE = (sys.executable, ROOT / "benchmarks/bare_typer.py")
BARE = process(*_BARE)
GAMES = {
    "karacterz": (
        "demonstration.toml",
        ("-a", "magic staff, mage, 3x magic stat", "-t", "padded", "fireball"),
    ),
    "fusion-world": ("blocker.toml", ("-a", "FS01-08", "-t", "FS04-01", "-r", "combo FS04-09")),
    "cards-and-dragons": ("ice-boss.toml", ("d8+1 with critical and double vs monster 15",)),
    "dead-world": ("leader-behind-a-sleeper.toml", ("-a", "speed 4, damage 3", "-t", "health 5, speed 6")),
    "castles": ("breakthrough.toml", ("12/2/6 vs 5/2/4, castle 3/20",)),
}
"""For each game: an example board, and a question."""
PARSE = """import pathlib, sys, tomllib
for path in pathlib.Path(sys.argv[1]).glob("*.toml"):
    tomllib.loads(path.read_text())"""


def written(path: Path, text: str) -> Path:
    path.parent.mkdir(exist_ok=True)
    path.write_text(text, encoding="utf-8")
    return path


def card_list(cards: int, seed: int) -> str:
    """Invented cards, in the form of Fusion World's public lists."""
    rng = random.Random(seed)
    skills = ("-", "[Blocker]", "[On Play] Draw 1 card.", "[When Attacking] Juggle.")
    return json.dumps(
        [
            {
                "code": f"ZZ{n // 100:02}-{n % 100:03}",
                "name": f"Fighter {n}",
                "cardType": "BATTLE",
                "color": "Red",
            }
            | {
                "cost": "2",
                "specifiedCost": "R",
                "power": "15000",
                "comboPower": "5000",
                "effect": rng.choice(skills),
            }
            for n in range(cards)
        ]
    )


def pool(seed: int) -> str:
    """Thirty cards for `build`: a Core, five Stat cards, and 24 others."""
    rng, cards = random.Random(seed), Library([GAME.shipped_cards]).entries()
    others = [
        each.key for each in cards if not each.card.is_combat and each.card.kind not in ("core", "stat")
    ]
    stats = [f"{stat} stat" for stat in rng.choices(boards.STATS, k=5)]
    return ", ".join([f"{rng.choice(boards.STATS)} core", "sword", *rng.sample(others, 23), *stats])


def start_up() -> None:
    commands: dict[str, tuple[object, ...]] = {}
    for game, (board, question) in GAMES.items():
        commands[f"`resolve`, {game}"] = ("resolve", EXAMPLES / game / board)
        commands[f"`calc`, {game}"] = ("calc", "-g", game, *question)
    for title, terminal in (("Start-up, piped", False), ("Start-up, on a terminal", True)):
        heading(title, "Bare Typer")
        bare = process(*_BARE, terminal=terminal)
        for name, arguments in commands.items():
            compare(name, process(REFEREE, *arguments, terminal=terminal), bare, rounds=6)


def small(folder: Path, seed: int) -> None:
    deck = written(folder / "deck.txt", "1 FS01-01\n" + "".join(f"4 FS01-{n:02}\n" for n in range(2, 15)))
    commands = {
        "`check`, one board": ("check", written(folder / "fight.toml", boards.fight(seed))),
        "`odds`, a duel": ("odds", EXAMPLES / "cards-and-dragons/duel-odds.toml"),
        "`best`, a Samurai": ("best", EXAMPLES / "karacterz/samurai-combo.toml", "-p", "Brian"),
        "`deck`": ("deck", deck, "--game", "fusion-world"),
        "`cards`, listing all": ("cards",),
        "`cards`, a name in all games": ("cards", "fireball"),
        "`cards`, a word of their text": ("cards", "draw"),
        "`cards`, by figures": ("cards", "yellow blocker cost 1"),
        "`rules`, in all games": ("rules", "half block"),
        "`new`": ("new", "karacterz"),
        "`schema`, all games": ("schema",),
        "`man`": ("man",),
    }
    heading("Small input", "Bare Typer")
    for name, arguments in commands.items():
        compare(name, process(REFEREE, *arguments), BARE, rounds=4)


def large(folder: Path, seed: int) -> None:
    commands: dict[str, tuple[object, ...]] = {}
    for turns in (1_000, 10_000):
        commands[f"`resolve`, {turns:,} turns"] = (
            "resolve",
            written(folder / f"{turns}.toml", boards.fight(seed, turns)),
        )
    for reply in ("Fireball", "Full Physical Block", None):
        board = written(folder / f"{reply}.toml", boards.rich_fighter(reply))
        commands[f"`best`, the richest fighter against {reply or 'any reply'}"] = ("best", board, "-p", "Ann")
    commands["`best --whole-round`, the richest fighter"] = ("best", board, "-p", "Ann", "--whole-round")
    commands["`build`, a pool of 30"] = ("build", pool(seed), "-t", "padded", "practiced strike")
    attackers = [f"--attacker=katana, {count} physical stats" for count in range(1, 11)]
    targets = [f"--target=kozane, defend {amount}" for amount in range(10)]
    grid = ("compare", *attackers, *targets, "practiced strike", "--or", "full agility attack")
    commands["`compare`, 200 cells"] = grid
    listed = written(folder / "cards.json", card_list(1_000, seed))
    commands["`cards import`, 1,000 cards"] = ("cards", "import", listed, "--game", "fusion-world")
    heading("Large input", "Bare Typer")
    for name, arguments in commands.items():
        compare(name, process(REFEREE, *arguments), BARE, rounds=2)


def batches(folder: Path, seed: int) -> None:
    heading("`check`", "tomllib only")
    for count in (1_000, 10_000):
        batch = folder / f"batch-{count}"
        for number in range(count):
            written(batch / f"{number}.toml", boards.fight(seed + number))
        ours, parsing = process(REFEREE, "check", batch), process(sys.executable, "-c", PARSE, batch)
        compare(f"{count:,} four-turn boards", ours, parsing, rounds=2)
    _errata(folder, batch)


def _errata(folder: Path, batch: Path) -> None:
    erratum = written(folder / "erratum.toml", '[cards.Katana]\nlike = "Katana"\nbonuses.physical = 7\n')
    check, record = process(REFEREE, "check", batch), process(REFEREE, "record", batch)
    texts = {path: path.read_text("utf-8").partition("[expect]")[0] for path in batch.iterdir()}

    def record_all() -> Cost:
        for path, text in texts.items():
            written(path, text)
        return record()

    heading("10,000 four-turn boards", "`check`")
    compare("`record`, writing every board", record_all, check, rounds=1)
    compare("`record`, with nothing to write", record, check, rounds=1)
    diff = process(REFEREE, "diff", batch, "--cards", erratum, status=1)
    compare("`diff`, an erratum to one weapon", diff, check, rounds=1)
