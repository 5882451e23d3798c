"""What each of Kotoscope's processes does before any work."""

import gc

from engines.importing import hidden


def keep_pandas_from_arrow() -> None:
    """pyarrow looks for pandas once, and importing it costs 0.2 s and 40 MB. No table here is a DataFrame."""
    import pyarrow

    with hidden("pandas"):
        pyarrow.array([0])


def prepare_to_compute() -> None:
    keep_pandas_from_arrow()
    # At Python's default, loading the libraries sets off several full collections that find nothing.
    gc.set_threshold(100_000)
