"""Draws a Plot as SVG. The title and the legend are left to the page, where they can wrap."""

import io
import warnings
from collections.abc import Sequence
from itertools import cycle

import matplotlib.style
import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.figure import Figure
from matplotlib.ticker import LogLocator, MaxNLocator
from numpy.typing import NDArray

from harness.report.escape import one_line
from harness.result import Plot, Series

Floats = NDArray[np.float64]

# Middle tones on a clear ground, so that one picture suits the light and the dark page.
COLOURS = ("#3b82d6", "#e8802a", "#2aa381", "#c266b8", "#d6b022", "#dc5560", "#8a93a0")
_INK = "#79828f"
_STYLE = {
    "svg.fonttype": "none",
    "svg.hashsalt": "harness",  # else the ids in the file are random
    "text.parse_math": False,
    "font.sans-serif": ["DejaVu Sans", "Helvetica", "Arial"],
    "font.size": 9.5,
    "axes.axisbelow": True,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.spines.left": False,
    "ytick.left": False,
    "grid.alpha": 0.2,
    **dict.fromkeys(
        ("axes.edgecolor", "axes.labelcolor", "xtick.color", "ytick.color", "grid.color"), _INK
    ),
}
_FEW_POINTS = 30
_MANY_POINTS = 600  # past this, a bitmap is smaller than the marks one by one
_MOST_ROW_NAMES = 24


def coloured(plot: Plot) -> list[tuple[Series, str]]:
    return list(zip(plot.series, cycle(COLOURS)))


def svg(plot: Plot) -> str:
    out = io.StringIO()
    # "default" keeps a user's matplotlibrc out, and the context puts it back afterwards.
    with matplotlib.style.context(["default", _STYLE]), warnings.catch_warnings():
        # The browser sets the text, with fonts that matplotlib lacks.
        warnings.filterwarnings("ignore", "Glyph .* missing from|Matplotlib currently does not")
        draw(plot).savefig(out, format="svg", dpi=150, transparent=True, metadata={"Date": None})
    return out.getvalue()


def draw(plot: Plot) -> Figure:
    height = min(4.8, 1 + 0.25 * len(plot.y_ticks)) if plot.y_ticks else 2.9
    figure = Figure(figsize=(4.6, height))
    axes = figure.add_subplot()
    axes.set_xlabel(_label(plot.x_label, 60), loc="center" if len(plot.x_label) < 36 else "right")
    axes.set_ylabel("" if plot.y_ticks else _label(plot.y_label, int(12 * height)))
    for series, colour in coloured(plot):
        (_draw_cells if series.style == "cells" else _draw_marks)(axes, series, colour)
    if any(series.style == "cells" for series in plot.series):
        _frame_cells(axes, plot)
    else:
        _frame_marks(axes, plot)
    # The margin is estimated, since an automatic layout would draw everything twice.
    widest = max((len(label.get_text()) for label in axes.get_yticklabels()), default=0)
    figure.subplots_adjust(left=0.09 + 0.018 * widest, right=0.95, bottom=0.47 / height, top=0.97)
    return figure


def _draw_marks(axes: Axes, series: Series, colour: str) -> None:
    x, y = _drawable(series.x), _drawable(series.y)
    few, many = len(x) <= _FEW_POINTS, len(x) > _MANY_POINTS
    if series.style == "points":
        size, alpha = (5, 1.0) if few else (2, 0.5) if many else (3.5, 0.7)
        axes.plot(x, y, "o", color=colour, ms=size, mew=0, alpha=alpha, rasterized=many, zorder=3)
    else:
        marker = "o" if 2 < len(x) <= _FEW_POINTS or len(x) == 1 else ""
        axes.plot(x, y, color=colour, lw=0.9 if many else 1.6, marker=marker, ms=3.5)
    if series.low:
        low, high = _drawable(series.low), _drawable(series.high)
        if series.style == "line" and len(x) > 1:
            axes.fill_between(x, low, high, color=colour, alpha=0.18, lw=0)
        else:
            axes.vlines(x, low, high, color=colour, lw=1.4)


def _frame_marks(axes: Axes, plot: Plot) -> None:
    x = _finite([value for series in plot.series for value in series.x])
    y = _finite([value for series in plot.series for value in series.y])
    scatter = _finite(
        [v for s in plot.series if s.style == "points" and not s.low and len(s.y) > 4 for v in s.y]
    )
    axes.grid(axis="y")
    axes.xaxis.set_major_locator(_round_ticks(integer=bool(np.all(x == np.round(x)))))
    axes.yaxis.set_major_locator(_round_ticks(integer=False))
    if _spans_decades(x):
        axes.set_xscale("log")
        axes.xaxis.set_major_locator(_log_ticks(x))
        axes.xaxis.set_major_formatter(_tick)
    if _spans_decades(scatter if scatter.size else y):
        axes.set_yscale("log")
        axes.yaxis.set_major_locator(_log_ticks(y))
    elif scatter.size and np.ptp(y) > 3 * np.ptp(scatter) > 0:
        # A curve that swings wildly would squash the data that it was fitted to.
        margin = np.ptp(scatter) / 2
        axes.set_ylim(scatter.min() - margin, scatter.max() + margin)
    axes.yaxis.set_major_formatter(_tick)
    axes.minorticks_off()


def _round_ticks(*, integer: bool) -> MaxNLocator:
    return MaxNLocator(7, steps=[1, 2, 5, 10], integer=integer)


def _tick(value: float, _position: float) -> str:
    """A short number that needs neither mathtext nor an offset in the corner."""
    digits = 10 if 1e-4 <= abs(value) < 1e6 else 4
    return f"{value:,.{digits}g}".replace("e+0", "e").replace("e-0", "e-").replace("e+", "e")


def _draw_cells(axes: Axes, series: Series, colour: str) -> None:
    gap = 0.1 if len(set(series.y)) <= _MOST_ROW_NAMES else 0
    half = 0.5 - gap
    bars = [
        [(x0 - 0.5, y - half), (x1 + 0.5, y - half), (x1 + 0.5, y + half), (x0 - 0.5, y + half)]
        for y, x0, x1 in _stretches(series)
    ]
    axes.add_collection(PolyCollection(bars, facecolors=colour, linewidths=0, antialiaseds=False))


def _stretches(series: Series) -> list[tuple[float, float, float]]:
    """Neighbouring cells of a row, joined as (y, first x, last x)."""
    stretches: list[tuple[float, float, float]] = []
    for y, x in sorted(set(zip(series.y, series.x, strict=True))):
        joins = stretches and stretches[-1][0] == y and stretches[-1][2] == x - 1
        stretches.append((y, stretches.pop()[1] if joins else x, x))
    return stretches


def _frame_cells(axes: Axes, plot: Plot) -> None:
    axes.margins(0.01)
    axes.autoscale_view()
    axes.invert_yaxis()
    axes.xaxis.set_major_locator(_round_ticks(integer=True))
    axes.yaxis.set_major_locator(_round_ticks(integer=True))
    if plot.y_ticks:
        rows = range(0, len(plot.y_ticks), -(-len(plot.y_ticks) // _MOST_ROW_NAMES))
        axes.set_yticks(rows, [_label(plot.y_ticks[row], 18) for row in rows])


def _log_ticks(values: Floats) -> LogLocator:
    is_narrow = values.max() < 300 * values.min()
    return LogLocator(subs=(1, 2, 5) if is_narrow else (1,))


def _spans_decades(values: Floats) -> bool:
    """Whether a linear axis would crowd most of these positive values into one end."""
    if not values.size or values.min() <= 0:
        return False
    return bool(values.max() >= 15 * values.min() and values.max() >= 3.5 * np.median(values))


def _drawable(values: Sequence[float]) -> Floats:
    """With gaps for what would overflow the arithmetic of an axis."""
    array = np.array(values, dtype=np.float64)
    return np.where(np.abs(array) < 1e100, array, np.nan)


def _finite(values: Sequence[float]) -> Floats:
    array = _drawable(values)
    return array[~np.isnan(array)]


def _label(text: str, limit: int) -> str:
    line = one_line(text)
    return line if len(line) <= limit else line[: limit - 1] + "…"
