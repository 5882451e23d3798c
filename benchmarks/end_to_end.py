"""Every engine with default settings, from the file to the result, in the window and on the command line.

python -m benchmarks.end_to_end speed|usual [ENGINE ...]

`usual` leaves out the runs at ten times the size, which take about twenty minutes.
"""

import sys
import tempfile
from pathlib import Path

from benchmarks.goals import note_goal
from benchmarks.processes import through_command, through_window, worst_stall
from benchmarks.timing import print_table
from benchmarks.workloads import WORKLOADS, write_inputs
from engines import NAMES

_SMALL = 100
_ENCODING_ENGINES = ("gec", "faq", "recommend", "simplify")


def small_runs(engines: list[str], folder: Path) -> None:
    rows = []
    for engine in engines:
        seconds = []
        for language in ("en", "ja"):
            files = write_inputs(engine, language, 1, folder, most=_SMALL)
            no_models = str(folder / "no models")
            seconds.append(min(through_command(engine, files, HF_HUB_CACHE=no_models)[0] for _ in range(3)))
        note_goal(f"`kotoscope run {engine}` on {_SMALL} rows, no model", max(seconds), 1.5, "s")
        rows.append((engine, *(f"{each:.2f} s" for each in seconds)))
    print_table((f"{_SMALL} rows, no model", "English", "Japanese"), rows)


def full_runs(engines: list[str], sizes: tuple[int, ...], folder: Path) -> None:
    rows, stalls = [], []
    for engine, language in (key for key in WORKLOADS if key[0] in engines):
        count = len(next(iter(WORKLOADS[engine, language]().values())))
        costs_by_size = []
        for times in sizes:
            files = write_inputs(engine, language, times, folder)
            command, command_mb = through_command(engine, files)
            costs_by_size.append((command, command_mb))
            window = through_window(engine, files)
            opening, run, rerun = (window["seconds"][name] for name in ("open", "run", "rerun"))
            stalls.append(worst_stall(window)[0])
            costs = (
                f"{command:.1f} s, {command_mb:,.0f} MB",
                f"{opening + run:.1f} s, {window['peak_mb']:,.0f} MB",
            )
            rows.append(
                (engine, language, f"{count * times:,}", *costs, f"{rerun:.1f} s", f"{stalls[-1]:.0f} ms")
            )
            print(*rows[-1], worst_stall(window)[1], file=sys.stderr)
            if times == 1 and engine in _ENCODING_ENGINES:
                note_goal(f"{engine} ({language}): a rerun with one setting changed", run / rerun, 10)
        if len(sizes) > 1:
            growth = max(large / usual for usual, large in zip(*costs_by_size, strict=True))
            note_goal(f"{engine} ({language}): time and memory at ten times the size", growth, 10, "times")
    note_goal("Longest stall over all of the engines' runs and pages", max(stalls), 50, "ms")
    print_table(("Engine", "Language", "Rows", "Command line", "Window", "Rerun", "Longest stall"), rows)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        small_runs(sys.argv[2:] or list(NAMES), Path(scratch))
        full_runs(sys.argv[2:] or list(NAMES), (1,) if sys.argv[1:2] == ["usual"] else (1, 10), Path(scratch))
