"""Drawing in small steps, a few in each turn of the event loop, so that no turn is long.

All panes share one queue. With a timer each, their steps would fall in the same turn and add up.
"""

import time
from collections.abc import Callable

from PySide6.QtCore import QObject, QTimer
from shiboken6 import isValid

Step = Callable[[], object]
_SECONDS_PER_TURN = 0.003


class _Queue:
    def __init__(self) -> None:
        self.steps: list[tuple[QObject, Step]] = []
        self._later: list[tuple[QObject, Step]] = []
        self._due = False

    def replace(self, owner: QObject, steps: tuple[Step, ...]) -> None:
        self._later = [each for each in self._later if each[0] is not owner]
        self.steps = [each for each in self.steps if each[0] is not owner]
        self.steps += [(owner, step) for step in steps]
        self._ask_for_a_turn()

    def _ask_for_a_turn(self) -> None:
        if self.steps and not self._due:
            self._due = True
            QTimer.singleShot(1, self._take_a_turn)

    def _take_a_turn(self) -> None:
        started = time.perf_counter()
        try:
            while self.steps and time.perf_counter() - started < _SECONDS_PER_TURN:
                self._take_a_step()
        finally:
            self._due = False
            self._ask_for_a_turn()

    def _take_a_step(self) -> None:
        (owner, step), *self._later = self.steps
        self.steps = []
        try:
            if isValid(owner):
                step()
        finally:
            self.steps, self._later = self.steps + self._later, []


_QUEUE = _Queue()


def in_turn(owner: QObject, *steps: Step) -> None:
    """Take these steps soon, in place of any that `owner` still has waiting, and only while it exists.

    Steps that a step asks for come straight after it, so the order is that of plain calls.
    """
    _QUEUE.replace(owner, steps)


def drawing() -> bool:
    return bool(_QUEUE.steps)
