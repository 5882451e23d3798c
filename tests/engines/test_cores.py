import time

import pytest

from engines.cores import on_cores


@pytest.mark.parametrize("count", [0, 1, 2, 23])
def test_results_come_in_order_whichever_finishes_first(count):
    def square(number):
        time.sleep(0.003 * (number % 2 == 0))
        return number**2

    assert list(on_cores(square, range(count))) == [number**2 for number in range(count)]


def test_work_stays_a_few_items_ahead_and_ends_at_an_error():
    started = []

    def invert(number):
        started.append(number)
        return 1 / number

    with pytest.raises(ZeroDivisionError):
        list(on_cores(invert, range(1000)))
    assert len(started) < 10
