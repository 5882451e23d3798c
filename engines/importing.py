"""Keeping a library from loading a heavy one that it can do without."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager


class _Refusal:
    def __init__(self, module: str) -> None:
        self._module = module

    def find_spec(self, name: str, path: object, target: object = None) -> None:
        if name == self._module:
            raise ModuleNotFoundError(name)


@contextmanager
def hidden(module: str) -> Iterator[None]:
    """Within this, `module` seems not to be installed, unless it is loaded already."""
    sys.meta_path.insert(0, refusal := _Refusal(module))
    try:
        yield
    finally:
        sys.meta_path.remove(refusal)
