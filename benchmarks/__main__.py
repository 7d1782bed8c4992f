"""`make bench`, or `python -m benchmarks [SEED]`. Prints the tables of docs/performance.md."""

import random
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import api, commands, fusion_world, odds, prompt, searches, turns

seed = int(sys.argv[1]) if len(sys.argv) > 1 else random.randrange(1_000_000)
print(f"Seed {seed}, Python {sys.version.split()[0]}")
commands.start_up()
with TemporaryDirectory() as folder:
    # Before the batches, whose 10,000 files keep the disk busy long after.
    prompt.main(Path(folder))
    for part in (commands.small, commands.large, commands.batches):
        part(Path(folder), seed)
api.main(seed)
turns.main(seed)
odds.main()
searches.main(seed)
fusion_world.main(seed)
