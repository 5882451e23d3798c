"""A process's memory, as Linux reports it. This module loads nothing that would add to the figure."""

from pathlib import Path


def megabytes(process: object = "self", peak: bool = True) -> float:
    lines = Path(f"/proc/{process}/status").read_text().splitlines()
    return (
        next(int(line.split()[1]) for line in lines if line.startswith("VmHWM" if peak else "VmRSS")) / 1000
    )
