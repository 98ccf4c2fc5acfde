"""Real data sets with published results. Each is loaded once, as read-only float arrays."""

import csv
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import date
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from harness.errors import NotChecked, UsageError, suggestion

Array = NDArray[np.float64]

NIST_SETS = (
    *("Norris", "Pontius", "NoInt1", "NoInt2", "Filip", "Longley"),
    *(f"Wampler{number}" for number in range(1, 6)),
)
M4_SERIES = 414
LONG_WEEKEND = np.timedelta64(3, "D")

# The data that the project may not ship.
SOURCES: dict[str, str] = {
    "nist": "The data folder needs nist/<name>.dat, the linear regression files of NIST's "
    "Statistical Reference Datasets, from https://www.itl.nist.gov/div898/strd/lls/lls.shtml.",
    "spy": "The data folder needs SPY.csv, daily prices of the S&P 500 ETF with the columns Date, "
    "Open, High, Low, Close and Volume, as in https://github.com/EmilStratu/timeseries.",
    "m4": "The data folder needs m4/Hourly-train.csv and m4/Hourly-test.csv, the hourly series of "
    "the M4 competition, from https://github.com/Mcompetitions/M4-methods.",
}


@dataclass(frozen=True)
class Houses:
    area: Array
    price: Array


@dataclass(frozen=True)
class Regression:
    X: Array
    y: Array


@dataclass(frozen=True)
class CertifiedRegression(Regression):
    coefficients: Array  # the intercept first, where the model has one
    standard_errors: Array
    r2: float  # uncentred, where the model has no intercept


@dataclass(frozen=True)
class Prices:
    open: Array
    high: Array
    low: Array
    close: Array
    volume: Array


@dataclass(frozen=True)
class SplitSeries:
    train: Array
    test: Array


@dataclass(frozen=True)
class Economy:
    realgdp: Array
    realcons: Array
    unemp: Array
    cpi: Array


@cache
def houses() -> Houses:
    """47 houses, from the housing exercise of Stanford's Machine Learning course."""
    table = np.loadtxt(Path(__file__).with_name("houses.csv"), delimiter=",", skiprows=1)
    return Houses(*map(_frozen, table.T))


@cache
def nist(folder: Path, name: str) -> CertifiedRegression:
    """A NIST regression. X holds the raw predictors, with no powers and no ones."""
    if name not in NIST_SETS:
        raise UsageError(f"There is no NIST regression {name!r}.{suggestion(name, NIST_SETS)}")
    with _reading(folder / "nist" / f"{name}.dat", "nist") as path:
        header, _, table = path.read_text(encoding="latin-1").rpartition("Data:")
        columns, *rows = (line.split() for line in table.strip().splitlines() or [""])
        rows = [row for row in rows if row]
        certified = re.findall(r"^\s*B\d+\s+(\S+)\s+(\S+)\s*$", header, re.MULTILINE)
        _require("observations", len(rows), int(_stated(r"(\d+) Observations", header)))
        _require("parameters", len(certified), int(_stated(r"(\d+) Parameter", header)))
        for row in rows:
            _require("values in a row", len(row), len(columns))
        values = _frozen(rows)
        coefficients, errors = map(_frozen, zip(*certified, strict=True))
        r2 = float(_stated(r"R-Squared\s+(\S+)", header))
        return CertifiedRegression(values[:, 1:], values[:, 0], coefficients, errors, r2)


@cache
def spy(folder: Path, start: str, end: str) -> Prices:
    """Daily prices from `start` to `end`, which are ISO dates and both included."""
    from harness.data.tables import read_table

    first, last = _day(start), _day(end)
    with _reading(folder / "SPY.csv", "spy") as path:
        table = read_table(path, time="Date")
        if table.frame["Date"].dtype.kind != "M":
            raise ValueError("its Date column holds no dates")
        days = table.frame["Date"].dt.tz_localize(None).to_numpy(dtype="datetime64[D]")
        chosen = (first <= days) & (days <= last)
        if not chosen.any() or max(days[0] - first, last - days[-1]) > LONG_WEEKEND:
            raise UsageError(
                f"{path} does not cover {start} to {end}: it runs from {days[0]} to {days[-1]}."
            )
        names = "Open", "High", "Low", "Close", "Volume"
        return Prices(*(_frozen(table.numbers(name)[chosen]) for name in names))


@cache
def m4_hourly(folder: Path) -> tuple[SplitSeries, ...]:
    """The M4 competition's hourly series, each with the 48 values that were to be forecast."""
    trains = _m4_series(folder / "m4" / "Hourly-train.csv", lengths=(700, 960))
    tests = _m4_series(folder / "m4" / "Hourly-test.csv", lengths=(48,))
    return tuple(map(SplitSeries, trains, tests))


@cache
def macrodata() -> Economy:
    """The US economy by quarter, 1959 to 2009."""
    table = _from_statsmodels("macrodata")
    return Economy(*(_frozen(table[name]) for name in ("realgdp", "realcons", "unemp", "cpi")))


@cache
def longley() -> Regression:
    """US employment, 1947 to 1962, on six nearly collinear predictors."""
    table = _from_statsmodels("longley")
    predictors = ["GNPDEFL", "GNP", "UNEMP", "ARMED", "POP", "YEAR"]
    return Regression(_frozen(table[predictors]), _frozen(table["TOTEMP"]))


@cache
def nile() -> Array:
    """The Nile's yearly flow at Aswan, 1871 to 1970."""
    return _frozen(_from_statsmodels("nile")["volume"])


@cache
def sunspots() -> Array:
    """Yearly sunspot activity, 1700 to 2008."""
    return _frozen(_from_statsmodels("sunspots")["SUNACTIVITY"])


def _from_statsmodels(name: str) -> Any:
    return import_module(f"statsmodels.datasets.{name}").load_pandas().data


def _m4_series(path: Path, lengths: tuple[int, ...]) -> list[Array]:
    with _reading(path, "m4"), path.open(encoding="utf-8-sig", newline="") as file:
        by_name = {row[0]: row[1:] for row in csv.reader(file) if row}
        series = []
        for name in (f"H{number}" for number in range(1, M4_SERIES + 1)):
            cells = by_name.get(name, [])
            while cells and not cells[-1]:  # shorter series are padded with empty cells
                cells.pop()
            if len(cells) not in lengths:
                raise ValueError(f"series {name} has {len(cells)} values")
            series.append(_frozen(cells))
        return series


@contextmanager
def _reading(path: Path, source: str) -> Iterator[Path]:
    if not path.exists():
        raise NotChecked(f"{path} is missing. {SOURCES[source]}")
    try:
        yield path
    except (ValueError, OSError, csv.Error) as error:
        raise UsageError(f"{path} is damaged: {error}. {SOURCES[source]}") from None


def _stated(pattern: str, header: str) -> str:
    match = re.search(pattern, header)
    if match is None:
        raise ValueError("its header is incomplete")
    return match[1]


def _require(what: str, found: int, expected: int) -> None:
    if found != expected:
        raise ValueError(f"it has {found} {what}, not {expected}")


def _day(text: str) -> np.datetime64:
    try:
        return np.datetime64(date.fromisoformat(text))
    except ValueError:
        raise UsageError(f"{text!r} is not a date such as '2010-01-04'.") from None


def _frozen(values: ArrayLike) -> Array:
    array = np.array(values, dtype=np.float64)
    if not np.isfinite(array).all():
        raise ValueError("a value is missing or infinite")
    array.flags.writeable = False
    return array
