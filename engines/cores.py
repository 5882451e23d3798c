"""Sharing out work that lets go of the GIL, as numba's, NumPy's and MeCab's does."""

import os
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

Item = TypeVar("Item")
Made = TypeVar("Made")

# Every task also runs some Python, and more threads than this would mostly wait for the GIL.
_THREADS = min(4, os.cpu_count() or 1)


def on_cores(work: Callable[[Item], Made], items: Sequence[Item]) -> Iterator[Made]:
    """`map(work, items)`, a few items ahead of the caller. Only the caller may report progress."""
    if len(items) < 2:
        yield from map(work, items)
        return
    with ThreadPoolExecutor(_THREADS) as pool:
        ahead = deque(pool.submit(work, item) for item in items[:_THREADS])
        for item in items[_THREADS:]:
            ahead.append(pool.submit(work, item))
            yield ahead.popleft().result()
        while ahead:
            yield ahead.popleft().result()
