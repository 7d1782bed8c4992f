"""What only a real process shows."""

import os
import signal
import subprocess
import sys

import pytest

from referee.core.checks.batch import POOL_FROM
from tests.cli.boards import board

REFEREE = [sys.executable, "-m", "referee"]
posix = pytest.mark.skipif(os.name != "posix", reason="uses signals and pipes")


def test_an_encoding_without_our_symbols_causes_no_crash(write):
    write("a.toml", board(defender="Zoë"))
    env = os.environ | {"PYTHONIOENCODING": "ascii"}
    done = subprocess.run([*REFEREE, "resolve", "a.toml"], capture_output=True, env=env)
    assert (done.returncode, done.stderr) == (0, b"")
    assert b"-> Zo\\xeb" in done.stdout


@posix
@pytest.mark.parametrize("call", ["resolve a.toml", "--help", "--version"])
def test_a_closed_pipe_ends_quietly_with_no_verdicts_status(write, call):
    write("a.toml", board())
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([*REFEREE, *call.split()], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, b"")


@posix
def test_ctrl_c_ends_a_large_check_quietly(write):
    for number in range(POOL_FROM):
        write(f"{number}.toml", board(18))
    with subprocess.Popen(
        [*REFEREE, "check", "."],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        # The failures are more than a pipe holds, so the run cannot end before the signal.
        assert process.stdout.readline().startswith(b"FAILED")
        os.killpg(process.pid, signal.SIGINT)
        _, errors = process.communicate(timeout=30)
    assert (process.returncode, errors) == (130, b"")


def test_resolve_imports_only_what_it_uses(write):
    code = "import atexit, sys; atexit.register(lambda: print(*sys.modules)); import referee.__main__"
    done = subprocess.run(
        [sys.executable, "-c", code, "resolve", write("a.toml", board())], capture_output=True
    )
    modules = set(done.stdout.decode().splitlines()[-1].split())
    assert "referee.games.castles" in modules
    unused = (
        "games.karacterz",
        "core.analysis.odds",
        "core.checks.checking",
        "core.analysis.json_schema",
        "core.boards.saving",
        "cli.calc",
    )
    assert not modules & {"rich", "multiprocessing", *(f"referee.{name}" for name in unused)}


@posix
@pytest.mark.parametrize("format", ["text", "json"])
def test_unbuffered_output_that_is_cut_short_is_no_pass(write, format):
    import resource

    write("a.toml", board())
    with open("out", "wb") as out:
        done = subprocess.run(
            [*REFEREE, "check", "a.toml", "-f", format],
            stdout=out,
            stderr=subprocess.PIPE,
            env=os.environ | {"PYTHONUNBUFFERED": "1", "PYTHONDONTWRITEBYTECODE": "1"},
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (4, 4)),
        )
    assert (done.returncode, b"Traceback" in done.stderr) == (2, False)


@posix
def test_a_closed_standard_output_is_an_error(write):
    call = [*REFEREE, "resolve", write("a.toml", board())]
    done = subprocess.run(call, stderr=subprocess.PIPE, preexec_fn=lambda: os.close(1))
    assert (done.returncode, done.stderr.count(b"\n")) == (2, 1)


def test_a_question_by_options_loads_no_grammar_of_sentences():
    code = "import atexit, sys; atexit.register(lambda: print(*sys.modules)); import referee.__main__"
    question = ["calc", "-a", "mage, magic 9", "-t", "agility 9", "-r", "dodge", "fireball"]
    done = subprocess.run([sys.executable, "-c", code, *question], capture_output=True)
    loaded = {name.rpartition(".")[2] for name in done.stdout.decode().splitlines()[-1].split()}
    assert "scanning" in loaded
    assert not loaded & {"sentences", "doubts", "references"}
