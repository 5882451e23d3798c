"""Keeping what was worked out for recent texts, so that a rerun works out only what is new."""

from collections import OrderedDict
from collections.abc import Callable, Hashable, Iterable
from typing import Generic, TypeVar

K = TypeVar("K", bound=Hashable)
V = TypeVar("V")


class Recent(Generic[K, V]):
    """`lru_cache` for a function that works in bulk, and whose values depend on their keys alone.

    It is given each distinct key that is not kept. The `size` of all that is kept stays within `most`.
    """

    def __init__(
        self, make: Callable[[list[K]], Iterable[V]], size: Callable[[K, V], int], most: int
    ) -> None:
        self._make, self._size, self._room = make, size, most
        self._kept: OrderedDict[K, V] = OrderedDict()

    def __call__(self, keys: Iterable[K]) -> list[V]:
        asked, kept = list(keys), self._kept
        if missing := [key for key in dict.fromkeys(asked) if key not in kept]:
            made = dict(zip(missing, self._make(missing), strict=True))
            self._room -= sum(map(self._size, made, made.values()))
            kept.update(made)
        values = [kept[key] for key in asked]
        for key in asked:
            kept.move_to_end(key)
        while self._room < 0:
            self._room += self._size(*kept.popitem(last=False))
        return values
