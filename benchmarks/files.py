"""Opening a million rows, beside pandas with pyarrow: `python -m benchmarks.files speed [ROWS]`."""

import csv
import os
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np

from benchmarks.goals import note_goal
from benchmarks.memory import megabytes
from benchmarks.timing import empty_home, in_new_process, print_table

_SENTENCES = {
    "en": ("My card has not arrived, and", 'The app says "declined" when', "I was charged twice after"),
    "ja": ("カードが届かないため、", "アプリに「エラー」と出るので、", "二重に請求されており、"),
}
_ENDINGS = {"en": " I placed order {} on the web site.", "ja": "注文番号{}の確認をお願いします。"}
_FILES = (("en", "utf-8"), ("ja", "utf-8"), ("ja", "cp932"))


def write_tickets(path: Path, rows: int, language: str, encoding: str) -> None:
    numbers = np.random.default_rng(0).integers(0, 10**7, rows).tolist()
    with path.open("w", encoding=encoding, newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["id", "cluster", "text", "votes"])
        for row, number in enumerate(numbers):
            text = _SENTENCES[language][number % 3] + _ENDINGS[language].format(number)
            writer.writerow([f"{row:07}", f"topic {number % 50}", text, number % 90])


def with_kotoscope(path: Path, encoding: str) -> int:
    from app.files import read_corpus

    return read_corpus(str(path)).table.num_rows


def with_pandas(path: Path, encoding: str) -> int:
    """pandas is told the encoding, and takes no hash of the file."""
    import pandas as pd

    return len(pd.read_csv(path, engine="pyarrow", dtype=str, keep_default_na=False, encoding=encoding))


def measure(read: Callable[[Path, str], int], path: Path, encoding: str) -> list[str]:
    """The first read includes imports; the second is what a window that is already open pays."""
    figures = []
    for _ in range(2):
        wall, cpu = time.perf_counter(), time.process_time()
        rows = read(path, encoding)
        figures.append(f"{time.perf_counter() - wall:.2f} ({time.process_time() - cpu:.2f})")
    return [f"{rows:,}", *figures, f"{megabytes():.0f}"]


def in_window(path: Path) -> list[str]:
    """Seconds until the rows are on screen, and the longest stalls while opening and scrolling."""
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    from widgets.application import launch
    from widgets.jobs import Job
    from widgets.turns import drawing

    application, kotoscope = launch([])
    window = kotoscope.window

    def turn() -> float:
        started = time.thread_time()
        application.processEvents()
        time.sleep(0.001)
        return time.thread_time() - started

    for _ in range(50):
        turn()
    started, opening = time.perf_counter(), [0.0]
    window.open_paths([str(path)])
    while not window.data.table.model.rowCount():
        opening.append(turn())
    seconds = time.perf_counter() - started
    while Job.unfinished() or drawing():
        opening.append(turn())
    bar, scrolling = window.data.table.grid.verticalScrollBar(), []
    for position in np.linspace(0, bar.maximum(), 100).astype(int).tolist():
        bar.setValue(position)
        scrolling.append(turn())
    kotoscope.close()
    return [
        f"{seconds:.2f}",
        *(f"{1000 * max(each):.0f}" for each in (opening, scrolling)),
        f"{megabytes():.0f}",
    ]


def speed(rows: int) -> None:
    readers, windows = [], []
    with tempfile.TemporaryDirectory() as folder, empty_home():
        for language, encoding in _FILES:
            in_new_process(write_tickets, path := Path(folder, "tickets.csv"), rows, language, encoding)
            name = f"{language}, {encoding}, {path.stat().st_size / 1e6:.0f} MB"
            in_new_process(with_kotoscope, path, encoding)  # untimed, to warm the disk cache
            for reader, read in (("Kotoscope", with_kotoscope), ("pandas", with_pandas)):
                readers.append([name, reader, *in_new_process(measure, read, path, encoding)])
            windows.append([name, *in_new_process(in_window, path)])
            note_goal(f"Opening {rows:,} rows in the window ({name})", float(windows[-1][1]), 2.2, "s")
    print_table(["File", "Reader", "Rows", "First, s (CPU)", "Again, s (CPU)", "Peak MB"], readers)
    print_table(
        ["File", "On screen, s", "Opening stall, CPU ms", "Scrolling stall, CPU ms", "Window MB"], windows
    )


if __name__ == "__main__":
    speed(int(sys.argv[2]) if len(sys.argv) > 2 else 1_000_000)
