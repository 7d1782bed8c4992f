"""The command line. Each command has a thin file here, and none holds a rule."""

import gc
import os
import sys
from types import ModuleType


def main() -> None:
    # A run is short and makes little garbage. Collecting during imports and at exit costs a tenth of it,
    # so the first collection waits for more objects than start-up makes.
    gc.set_threshold(150_000)
    _skip_pydantic_plugins()
    try:
        # Imported here, so that Ctrl-C is quiet during start-up too.
        from referee.cli.app import app
        from referee.cli.console import prepare_streams

        prepare_streams()
        if not _completed_a_reading():
            app(prog_name="referee")
    except KeyboardInterrupt:
        sys.exit(130)
    except Exception:
        # Python's own status would be 1, which means a foul.
        sys.excepthook(*sys.exc_info())
        print("error: referee itself failed. Please report this, with the board.", file=sys.stderr)
        sys.exit(2)
    finally:
        gc.freeze()


def _skip_pydantic_plugins() -> None:
    """`PYDANTIC_DISABLE_PLUGINS` would still import the code that seeks them: a twentieth of a run."""
    loader = ModuleType("pydantic.plugin._loader")
    vars(loader)["get_plugins"] = tuple
    sys.modules.setdefault(loader.__name__, loader)


def _completed_a_reading() -> bool:
    if os.environ.get("_REFEREE_COMPLETE") != "complete_bash":
        return False
    from referee.cli.completion import readings_for_bash

    offered = readings_for_bash(os.environ["COMP_WORDS"].split("\n"), int(os.environ["COMP_CWORD"]))
    if offered is not None:
        print("\n".join(offered))
    return offered is not None
