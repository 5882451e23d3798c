import weakref

import numpy as np

from engines.latest import Latest


def test_a_value_is_made_again_only_when_the_key_changes():
    latest, serial = Latest[int](), iter(range(9))
    assert [latest.get([key], lambda: next(serial)) for key in "aabba"] == [0, 0, 1, 1, 2]


def test_two_values_are_never_held_at_once():
    latest = Latest[object]()
    old = weakref.ref(latest.get("old", lambda: np.zeros(1)))
    assert latest.get("new", old) is None
