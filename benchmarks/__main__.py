"""Every speed benchmark, then each figure against its target with the worst gap first.

python -m benchmarks [PART ...]
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks.goals import LOG_VARIABLE, read_goals
from benchmarks.timing import print_table
from engines import NAMES

PARTS = ("window", "encoder", "precision", "files", *NAMES, "races", "end_to_end")


def main(parts: list[str]) -> int:
    with tempfile.TemporaryDirectory() as folder:
        (log := Path(folder, "goals")).touch()
        environment = os.environ | {LOG_VARIABLE: str(log)}
        failed = []
        for part in parts or PARTS:
            print(f"## {part}\n", flush=True)
            if subprocess.call([sys.executable, "-m", f"benchmarks.{part}", "speed"], env=environment):
                failed.append(part)
        print("## Targets, worst gap first\n")
        print_table(("Work", "Measured", "Target", ""), [goal.cells() for goal in read_goals(log)])
    if failed:
        print("Did not finish:", *failed)
    return bool(failed)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
