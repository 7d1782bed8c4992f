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
BARE = process(sys.executable, ROOT / "benchmarks/bare_typer.py")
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


def small(folder: Path, seed: int) -> None:
    deck = written(folder / "deck.txt", "1 FS01-01\n" + "".join(f"4 FS01-{n:02}\n" for n in range(2, 15)))
    commands = {
        "`resolve`, the demonstration": ("resolve", EXAMPLES / "karacterz/demonstration.toml"),
        "`resolve`, a generated fight": ("resolve", written(folder / "fight.toml", boards.fight(seed))),
        "`resolve`, Fusion World": ("resolve", EXAMPLES / "fusion-world/blocker.toml"),
        "`resolve`, Cards & Dragons": ("resolve", EXAMPLES / "cards-and-dragons/ice-boss.toml"),
        "`resolve`, Dead World": ("resolve", EXAMPLES / "dead-world/leader-behind-a-sleeper.toml"),
        "`resolve`, Castles": ("resolve", EXAMPLES / "castles/breakthrough.toml"),
        "`calc`": ("calc", "-a", "magic staff, mage, 3x magic stat", "-t", "padded armor", "fireball"),
        "`check`, one board": ("check", folder / "fight.toml"),
        "`odds`, a duel": ("odds", EXAMPLES / "cards-and-dragons/duel-odds.toml"),
        "`best`, a Samurai": ("best", EXAMPLES / "karacterz/samurai-combo.toml", "-p", "Brian"),
        "`deck`": ("deck", deck, "--game", "fusion-world"),
        "`cards`, in all games": ("cards", "fireball"),
        "`rules`, in all games": ("rules", "half block"),
        "`new`": ("new", "karacterz"),
        "`schema`, all games": ("schema",),
        "`man`": ("man",),
    }
    heading("Small input", "Bare Typer")
    for name, arguments in commands.items():
        compare(name, process(REFEREE, *arguments), BARE, rounds=10)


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
        compare(name, process(REFEREE, *arguments), BARE, rounds=3)


def batches(folder: Path, seed: int) -> None:
    heading("`check`", "tomllib only")
    for count in (1_000, 10_000):
        batch = folder / f"batch-{count}"
        for number in range(count):
            written(batch / f"{number}.toml", boards.fight(seed + number))
        ours, parsing = process(REFEREE, "check", batch), process(sys.executable, "-c", PARSE, batch)
        compare(f"{count:,} four-turn boards", ours, parsing, rounds=3)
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
    compare("`record`, writing every board", record_all, check, rounds=3)
    compare("`record`, with nothing to write", record, check, rounds=3)
    diff = process(REFEREE, "diff", batch, "--cards", erratum, status=1)
    compare("`diff`, an erratum to one weapon", diff, check, rounds=3)
