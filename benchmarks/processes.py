"""Kotoscope as users start it: a new process, with nothing loaded and no vector cached. Linux only."""

import json
import os
import subprocess
import sys
import time
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from benchmarks.timing import empty_home

ROOT = Path(__file__).parents[1]


def through_command(
    engine: str, files: Mapping[str, Path], settings: Mapping[str, str] | None = None, **environment: str
) -> tuple[float, float]:
    """Seconds and peak megabytes of `kotoscope run`, report included."""
    with empty_home() as home:
        inputs = [f"{name}={path}" for name, path in files.items()]
        command = [sys.executable, "main.py", "run", engine, "--input", *inputs, "--out", str(home / "out")]
        command += [f"--set={name}={value}" for name, value in (settings or {}).items()]
        started = time.perf_counter()
        quiet: dict[str, Any] = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        process = subprocess.Popen(command, cwd=ROOT, env=os.environ | environment, **quiet)
        _, status, usage = os.wait4(process.pid, 0)
        if status:
            raise subprocess.CalledProcessError(status, command)
        return time.perf_counter() - started, usage.ru_maxrss / 1000


def through_window(
    engine: str = "", files: Mapping[str, Path] | None = None, **environment: str
) -> dict[str, Any]:
    """What `window_probe` measured."""
    with empty_home():
        paths = map(str, (files or {}).values())
        command = [sys.executable, "-m", "benchmarks.window_probe", str(time.time()), engine, *paths]
        return json.loads(subprocess.check_output(command, cwd=ROOT, env=os.environ | environment))


def worst_stall(measured: Mapping[str, Any]) -> tuple[float, str]:
    """In milliseconds, and what was being done."""
    return max((1000 * seconds, phase) for phase, seconds in measured["stalls"].items())
