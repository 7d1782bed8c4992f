"""Every example, shipped library and board in the docs, held to the referee and to the schema."""

import copy
import json
import re
from functools import cache

import pytest
import tomli
import tomli_w
from hypothesis import given, settings
from hypothesis import strategies as st
from jsonschema import Draft202012Validator
from jsonschema.exceptions import best_match

import referee
from referee.core.analysis.json_schema import file_schema, game_definitions, tables
from referee.core.boards.board import rule_on
from referee.core.boards.loader import Loader
from referee.core.boards.saving import next_board
from referee.core.checks import checking
from referee.core.files.reading import Document
from referee.core.schema.common import is_library
from referee.games import GAMES
from referee.render.markdown import verdict_markdown
from referee.render.text import verdict_page
from tests.helpers import ROOT, check_file

FILES = sorted([*ROOT.glob("examples/**/*.toml"), *ROOT.glob("cards/*/*.toml")])
BOARDS = [path for path in FILES if not is_library(Document.read(path).data)]
BLOCKS = {
    f"{page.name}-{number}": block
    for page in sorted([ROOT / "README.md", *ROOT.glob("docs/*.md")])
    for number, block in enumerate(re.findall(r"(?ms)^```toml\n(.*?)^```", page.read_text("utf-8")), 1)
    if re.search(r"(?m)^game =", block)
}


def name(path):
    return f"{path.parent.name}/{path.name}"


@cache
def validator():
    return Draft202012Validator(file_schema([GAMES.get(id) for id in GAMES.ids]))


def schema_error(text):
    error = best_match(validator().iter_errors(tomli.loads(text)))
    return error and f"{error.json_path}: {error.message}"


@pytest.mark.parametrize("path", BOARDS, ids=name)
def test_an_example_is_titled_and_holds(path):
    board = referee.load(path)
    assert board.spec.title
    referee.check(board)


@pytest.mark.parametrize("path", [path for path in FILES if path not in BOARDS], ids=name)
def test_a_library_is_valid(path):
    assert check_file(path).errors == ()


@pytest.mark.parametrize("path", [*FILES, *sorted(ROOT.glob("referee/games/*/starter.toml"))], ids=name)
def test_a_file_fits_the_schema(path):
    assert schema_error(path.read_text("utf-8")) is None


@pytest.mark.parametrize("block", BLOCKS)
def test_a_block_in_the_docs_holds(block, tmp_path):
    (tmp_path / "block.toml").write_text(BLOCKS[block], "utf-8")
    assert check_file(tmp_path / "block.toml").problems == []
    assert schema_error(BLOCKS[block]) is None


@pytest.mark.parametrize("game", GAMES.ids)
def test_the_schema_explains_every_key_and_allows_no_other(game):
    forms = [
        (name, table) for name, each in game_definitions(GAMES.get(game)).items() for table in tables(each)
    ]
    assert [name for name, table in forms if table["additionalProperties"] is not False] == []
    keys = [(name, *pair) for name, table in forms for pair in table["properties"].items()]
    assert [(name, key) for name, key, schema in keys if not schema.get("description")] == []


ODD_VALUES = [0, 1, -1, 2, 7, 1000, 10**9, 1.5, True, False, "", "x", "3x", "d6", [], {}, [[]], [{}], [""]]


def places(value):
    """Each table or list in `value`, with each of its keys."""
    if isinstance(value, dict | list):
        for key in list(value) if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from places(value[key])


def mutate(data, others, random):
    """One slip. Most keep the file well formed, so that they reach the rules and not only the models."""
    parent, key = random.choice(list(places(data))[1:] or [(data, "game")])
    value = parent[key]
    pool = [*places(data), *places(random.choice(others))]
    alike = [each[at] for each, at in pool if type(each[at]) is type(value)]
    match random.choice(["drop", "drop", "alike", "alike", "alike", "repeat", "graft", "odd"]):
        case "drop" if key != "game":
            del parent[key]
        case "repeat" if isinstance(parent, list):
            parent.insert(random.randrange(len(parent)), copy.deepcopy(value))
        case "graft" if isinstance(parent, dict):
            kin = [each for each, _ in pool if isinstance(each, dict) and each.keys() & parent.keys()]
            parent.update(copy.deepcopy([random.choice(list(random.choice(kin).items()))]))
        case "odd":
            parent[key] = copy.deepcopy(random.choice(ODD_VALUES))
        case _:
            parent[key] = copy.deepcopy(random.choice(alike))


def exercise(text, folder):
    """All that the commands do with a board. Bad input may raise `InputError`, and nothing else."""
    board = Loader(GAMES).load(Document("mutant.toml", text, folder))
    if board.spec.expect and board.spec.expect.chance:
        json.dumps(referee.odds(board).to_dict())
    checking.check(board)
    verdict, played = rule_on(board)
    json.dumps(verdict.to_dict())
    verdict_page(verdict, 60)
    verdict_markdown(verdict)
    if verdict.legal:
        next_board(board, played, folder)


@cache
def neighbours(folder):
    return [Document.read(path).data for path in BOARDS if path.parent == folder]


@pytest.mark.parametrize("path", BOARDS, ids=name)
@settings(max_examples=12)
@given(random=st.randoms(use_true_random=True), slips=st.integers(1, 3))
def test_a_mutated_board_gets_a_verdict_or_a_clean_error(path, random, slips):
    data = Document.read(path).data
    for _ in range(slips):
        mutate(data, neighbours(path.parent), random)
    text = tomli_w.dumps(data)
    try:
        exercise(text, path.parent)
    except referee.InputError as error:
        assert all(problem.message and problem.file for problem in error.problems), text
    except Exception as error:
        error.add_note(text)
        raise
