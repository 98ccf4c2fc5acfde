import dataclasses
import shutil
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from pytest import approx

from harness import inhouse
from harness.data import published
from harness.errors import NotChecked, UsageError

DECADE = "2010-01-04", "2018-12-28"
LOADERS = {
    "nist": lambda folder: published.nist(folder, "Norris"),
    "spy": lambda folder: published.spy(folder, *DECADE),
    "m4": published.m4_hourly,
}
FILES = [
    ("nist", "nist/Norris.dat"),
    ("spy", "SPY.csv"),
    ("m4", "m4/Hourly-train.csv"),
    ("m4", "m4/Hourly-test.csv"),
]


def printed(figure):
    """Equal to any number that rounds to these digits."""
    digits, _, power = figure.partition("e")
    return approx(float(figure), abs=0.5 * 10 ** (int(power or 0) - len(digits.partition(".")[2])))


def test_the_naive_forecast_of_spy(data_folder):
    close = published.spy(data_folder, *DECADE).close
    figures = {
        "sse": "6330.3743",
        "rmse": "1.672894",
        "mae": "1.145756",
        "r2": "0.998960",
        "mape": "0.00649407",
        "smape": "0.00649137",
    }
    for role, figure in figures.items():
        assert inhouse.ROLES[role](close[1:], close[:-1]) == printed(figure), role


@pytest.mark.parametrize(
    ("period", "smape", "mase"), [(1, "43.003", "11.608"), (24, "13.912", "1.193")]
)
def test_the_m4_competitions_baselines(data_folder, period, smape, mase):
    scores = []
    for series in published.m4_hourly(data_folder):
        forecast = inhouse.seasonal_naive(series.train, 48, period)
        scores.append(
            [
                100 * inhouse.smape(series.test, forecast),
                inhouse.mase(series.test, forecast, series.train, period=24),
            ]
        )
    assert len(scores) == 414
    assert np.mean(scores, axis=0).tolist() == [printed(smape), printed(mase)]


@pytest.mark.parametrize(
    ("degree", "cost"), [(1, "9.67322388e10"), (4, "9.41124066e10"), (10, "7.58748467e10")]
)
def test_polynomials_through_the_houses(degree, cost):
    houses = published.houses()
    X = inhouse.Scaler().fit(houses.area).transform(houses.area)
    fitted = inhouse.Polynomial(degree).fit(X, houses.price).predict(X)
    assert inhouse.sse(houses.price, fitted) / 2 == printed(cost)


def test_the_line_through_the_houses():
    houses = published.houses()
    slope, intercept = inhouse.line(houses.area, houses.price)
    assert (slope, intercept) == (printed("134.525288"), printed("71270.49245"))
    assert inhouse.r2(houses.price, intercept + slope * houses.area) == printed("0.731004")


@pytest.mark.parametrize("name", published.NIST_SETS)
def test_a_nist_sets_certified_coefficients_give_its_certified_r2(data_folder, name):
    data = published.nist(data_folder, name)
    assert data.standard_errors.shape == data.coefficients.shape
    if name.startswith("NoInt"):
        residuals = data.y - data.X @ data.coefficients
        r2 = 1 - residuals @ residuals / (data.y @ data.y)
    elif name == "Longley":
        r2 = inhouse.r2(data.y, data.coefficients[0] + data.X @ data.coefficients[1:])
    else:
        r2 = inhouse.r2(data.y, np.polyval(data.coefficients[::-1], data.X))
    assert r2 == approx(data.r2, rel=1e-8)


def test_the_longley_of_statsmodels_is_nists(data_folder):
    ours, theirs = published.longley(), published.nist(data_folder, "Longley")
    np.testing.assert_array_equal(ours.X, theirs.X)
    np.testing.assert_array_equal(ours.y, theirs.y)


def test_the_series_of_statsmodels():
    gdp = published.macrodata().realgdp
    assert inhouse.r2(gdp[1:], gdp[:-1]) == printed("0.999397")
    assert (published.nile().shape, published.nile()[0]) == ((100,), 1120)
    assert (published.sunspots().shape, published.sunspots()[0]) == ((309,), 5)


def test_no_caller_can_change_the_cached_data(data_folder):
    records = [published.houses(), published.macrodata(), published.longley()]
    records += [LOADERS["nist"](data_folder), LOADERS["spy"](data_folder)]
    records += published.m4_hourly(data_folder)[:1]
    values = [getattr(one, field.name) for one in records for field in dataclasses.fields(one)]
    for array in [*values, published.nile(), published.sunspots()]:
        assert isinstance(array, float) or (array.dtype == float and not array.flags.writeable)


def test_spy_includes_both_dates(data_folder):
    assert len(published.spy(data_folder, "2010-01-04", "2010-01-08").close) == 5


def test_a_resaved_spy_reads_the_same(data_folder, tmp_path):
    frame = pd.read_csv(data_folder / "SPY.csv", parse_dates=["Date"])
    frame[::-1].rename(columns=str.lower).to_csv(
        tmp_path / "SPY.csv", sep=";", decimal=",", date_format="%d.%m.%Y", index=False
    )
    resaved, original = LOADERS["spy"](tmp_path), LOADERS["spy"](data_folder)
    # Some versions of pandas read a float one digit short.
    np.testing.assert_allclose(dataclasses.astuple(resaved), dataclasses.astuple(original), 1e-15)


@pytest.mark.parametrize("source", published.SOURCES)
def test_a_missing_file_says_where_to_get_it(tmp_path, source):
    with pytest.raises(NotChecked) as caught:
        LOADERS[source](tmp_path)
    assert published.SOURCES[source] in str(caught.value)


@pytest.mark.parametrize(("source", "file"), FILES)
@pytest.mark.parametrize(
    "damage",
    [
        lambda text: b"",
        lambda text: b"<html>Not found</html>",
        lambda text: text[: len(text) * 3 // 4],
        lambda text: text.replace(b"88", b"8x"),
    ],
    ids=["empty", "web page", "cut short", "letters"],
)
def test_a_damaged_file_is_named(data_folder, tmp_path, source, file, damage):
    for _, name in FILES:
        (tmp_path / name).parent.mkdir(exist_ok=True)
        shutil.copyfile(data_folder / name, tmp_path / name)
    (tmp_path / file).write_bytes(damage((data_folder / file).read_bytes()))
    with pytest.raises(UsageError, match=file):
        LOADERS[source](tmp_path)


def test_wrong_arguments_are_explained(tmp_path):
    with pytest.raises(UsageError, match="Did you mean 'Norris'"):
        published.nist(tmp_path, "noris")
    with pytest.raises(UsageError, match="'4 Jan' is not a date"):
        published.spy(tmp_path, "4 Jan", "2018-12-28")


def test_importing_it_loads_no_slow_library():
    code = "import sys, harness.data.published; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"pandas", "statsmodels", "duckdb"} & set(loaded)
