import pytest

from engines.simplify.recent import Recent


def shouting(most):
    calls = []

    def make(keys):
        calls.append(keys)
        return [key.upper() for key in keys]

    return Recent(make, lambda key, value: len(value), most), calls


def test_only_the_distinct_keys_that_are_not_kept_are_made_in_one_call():
    shout, calls = shouting(10)
    assert shout(["a", "b", "a"]) == ["A", "B", "A"]
    assert shout(["c", "b", "d"]) == ["C", "B", "D"]
    assert shout(["d", "a"]) == ["D", "A"]
    assert calls == [["a", "b"], ["c", "d"]]


def test_the_least_recently_used_goes_first():
    shout, calls = shouting(4)
    for key in ("aa", "bb", "aa", "cc", "aa", "bb"):
        shout([key])
    assert calls == [["aa"], ["bb"], ["cc"], ["bb"]]


def test_more_than_fits_is_answered_in_full_and_only_its_end_is_kept():
    shout, calls = shouting(2)
    assert shout("abcde") == shout("abcde") == list("ABCDE")
    assert calls[1] == list("abc")


def test_a_failure_keeps_nothing():
    invert = Recent(lambda keys: (1 / key for key in keys), lambda key, value: 1, 2)
    with pytest.raises(ZeroDivisionError):
        invert([4, 0])
    assert invert([2, 4]) == [0.5, 0.25]
