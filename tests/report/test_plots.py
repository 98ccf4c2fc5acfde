from dataclasses import replace
from math import inf, nan
from xml.etree import ElementTree

import matplotlib
import pytest

from harness.report.plots import draw, svg
from harness.result import Plot, Series
from tests.report.runs import FOLDS, SWEEP

pytestmark = pytest.mark.filterwarnings("error::UserWarning", "error::RuntimeWarning")


def plot_of(*series):
    return Plot("title", "x", "y", series)


def line(*y):
    return Series("line", "line", tuple(range(len(y))), y)


def words(plot):
    return [text.text for text in ElementTree.fromstring(svg(plot)).findall(".//{*}text")]


@pytest.mark.parametrize(
    ("y", "scale"),
    [
        ((1, 3, 40, 9000, 2e6), "log"),
        ((0, 3, 40, 9000, 2e6), "linear"),
        ((1, 2, 3), "linear"),
        (tuple(range(1, 2000)), "linear"),
    ],
)
def test_the_axis_is_logarithmic_when_a_linear_one_would_crowd_the_values(y, scale):
    assert draw(plot_of(line(*y))).axes[0].get_yscale() == scale


def test_a_logarithmic_axis_has_plain_numbers():
    assert {"100", "1e6"} <= set(words(plot_of(line(1, 3, 40, 9000, 2e6))))


def test_a_wild_curve_does_not_squash_its_points():
    points = Series("data", "points", (0, 1, 2, 3, 4), (1, 2, 3, 4, 5))
    assert draw(plot_of(points, line(1, -900, 3, 900, 5))).axes[0].get_ylim() == (-1, 7)


def test_a_sweep_shows_its_intervals():
    [band] = draw(SWEEP).axes[0].collections
    extent = band.get_paths()[0].get_extents()
    assert (extent.y0, extent.y1) == (0.05, 0.9)


def test_neighbouring_cells_become_one_bar_and_a_hole_stays_a_hole():
    cells = Series("train", "cells", (5, 0, 1, 2, 6), (0, 0, 0, 0, 1))
    [bars] = draw(plot_of(cells)).axes[0].collections
    extents = [path.get_extents() for path in bars.get_paths()]
    assert [(bar.x0, bar.x1) for bar in extents] == [(-0.5, 2.5), (4.5, 5.5), (5.5, 6.5)]
    assert {"fold 1", "fold 2"} <= set(words(FOLDS))


@pytest.mark.parametrize(
    "series",
    [
        (),
        (line(),),
        (line(3),),
        (line(nan, nan),),
        (line(-1e308, inf, 1e308, 1),),
        (line(1e-320, 1e-310, 1e99),),
        (Series("band", "line", (1, 2), (1, 2), (-inf, nan), (inf, 3)),),
        (Series("none", "cells", (), ()),),
        (Series("many", "points", tuple(range(5000)), (0.1,) * 5000),),
    ],
)
def test_the_numbers_of_a_broken_subject_still_make_a_picture(series):
    assert {"x", "y"} <= set(words(plot_of(*series)))


def test_labels_stay_text():
    plot = replace(FOLDS, x_label="$\\oops$ <b>价格\x00", y_ticks=("$a$", "\ud800"))
    assert {"$\\oops$ <b>价格\\x00", "$a$", "\\ud800"} <= set(words(plot))


def test_the_users_matplotlib_settings_are_neither_used_nor_changed():
    expected = svg(SWEEP)
    with matplotlib.rc_context({"text.usetex": True, "font.size": 30}):
        assert svg(SWEEP) == expected
        assert matplotlib.rcParams["font.size"] == 30
