"""What a plot means, whether the window or the report draws it."""

import math

import numpy as np
import pyarrow as pa

from app.cells import figure_text
from engines.arrays import FloatArray
from engines.views import Figure, Heatmap, Scatter

Limits = tuple[float, float]


def level(baseline: Figure | None) -> float | None:
    """Where a baseline is drawn, if anywhere."""
    value = baseline.value if baseline else None
    return value if isinstance(value, int | float) and math.isfinite(value) else None


def baseline_text(baseline: Figure | None) -> str:
    return f"{baseline.label}: {figure_text(baseline.value, baseline.format)}" if baseline else ""


def coordinates(view: Scatter, table: pa.Table) -> tuple[FloatArray, FloatArray]:
    """Both are NaN for a row that lacks either, as it has no place on the plot."""
    x, y = (np.asarray(table[axis.name].cast(pa.float64())) for axis in (view.x, view.y))
    placed = np.isfinite(x) & np.isfinite(y)
    return np.where(placed, x, np.nan), np.where(placed, y, np.nan)


def shade_limits(view: Heatmap, values: FloatArray) -> Limits:
    """The view's own, or else the range of the `values` that are shaded."""
    known = values[np.isfinite(values)]
    low, high = (float(known.min()), float(known.max())) if known.size else (0.0, 1.0)
    return low if view.low is None else view.low, high if view.high is None else view.high


def shade_strengths(values: FloatArray, limits: Limits) -> FloatArray:
    """From 0 to 1, or from -1 to 1 on a scale that crosses zero. NaN stays NaN."""
    low, high = limits
    values = np.clip(values, low, high)
    if low < 0 < high:
        return values / max(-low, high)
    return (values - low) / (high - low) if high > low else np.sign(values).clip(0)
