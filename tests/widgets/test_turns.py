from functools import partial

import shiboken6
from PySide6.QtCore import QObject

from widgets.turns import drawing, in_turn


def test_steps_keep_the_order_of_plain_calls(qtbot):
    done, outer, inner = [], QObject(), QObject()
    in_turn(outer, lambda: in_turn(inner, partial(done.append, "inner")), partial(done.append, "after"))
    qtbot.waitUntil(lambda: not drawing())
    assert done == ["inner", "after"]


def test_steps_that_were_replaced_or_lost_their_owner_are_not_taken(qtbot):
    done, first, replaced, deleted = [], QObject(), QObject(), QObject()
    in_turn(first, lambda: in_turn(replaced, partial(done.append, "new")))
    in_turn(replaced, partial(done.append, "old"))
    in_turn(deleted, partial(done.append, "orphan"))
    shiboken6.delete(deleted)
    qtbot.waitUntil(lambda: not drawing())
    assert done == ["new"]
