"""Starting the window, and how it responds to large results. Needs a display, such as `xvfb-run`."""

import statistics
import tempfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from benchmarks.files import write_tickets
from benchmarks.goals import note_goal
from benchmarks.processes import through_window, worst_stall
from benchmarks.timing import print_table
from benchmarks.workloads import write_inputs
from engines import NAMES


def browse_a_million() -> None:
    with tempfile.TemporaryDirectory() as folder:
        write_tickets(path := Path(folder, "tickets.csv"), 1_000_000, "ja", "utf-8")
        measured = through_window("", {"tickets": path}, HF_HUB_CACHE=folder)
    stall, phase = worst_stall(measured)
    note_goal("Longest stall: opening, browsing and saving a corpus of 1 million rows", stall, 50, "ms")
    note_goal("Memory of both processes with 1 million rows open, no model", measured["peak_mb"], 600, "MB")
    row = (f"{measured['peak_mb']:,.0f} MB", f"{stall:.0f} ms ({phase})", _work(measured))
    print_table(("A million rows: peak memory", "Longest stall", "Longest CPU time"), [row])


def tour_the_samples() -> None:
    rows, stalls = [], []
    for engine in NAMES:
        stall, phase = worst_stall(measured := through_window(engine))
        stalls.append(stall)
        rows.append((engine, f"{stall:.0f} ms ({phase})", _work(measured)))
    note_goal("Longest stall: every page, comparison and export of the samples", max(stalls), 50, "ms")
    print_table(("Samples", "Longest stall", "Longest CPU time"), rows)


def _work(measured: Mapping[str, Any]) -> str:
    return f"{1000 * max(measured['work'].values()):.0f} ms"


def main() -> None:
    starts = [through_window() for _ in range(5)]
    start, idle = (statistics.median(each[key] for each in starts) for key in ("start", "idle_mb"))
    note_goal("Start to window", start, 0.8, "s")
    note_goal("Idle memory", idle, 175, "MB")
    print_table(("Start to window", "Idle memory"), [(f"{start:.2f} s", f"{idle:.0f} MB")])
    browse_a_million()
    tour_the_samples()
    rows = []
    for label, language, times in (
        ("100,800 English rows", "en", 42),
        ("1,000,959 Japanese rows", "ja", 687),
    ):
        with tempfile.TemporaryDirectory() as folder:
            measured = through_window("summary", write_inputs("summary", language, times, Path(folder)))
        stall, phase = worst_stall(measured)
        note_goal(f"Longest stall: opening, scoring and browsing {label}", stall, 50, "ms")
        seconds = (f"{measured['seconds'][name]:.1f} s" for name in ("open", "run"))
        rows.append(
            (label, *seconds, f"{measured['peak_mb']:,.0f} MB", f"{stall:.0f} ms ({phase})", _work(measured))
        )
    print_table(("Summaries", "Open", "Run", "Peak memory", "Longest stall", "Longest CPU time"), rows)


if __name__ == "__main__":
    main()
