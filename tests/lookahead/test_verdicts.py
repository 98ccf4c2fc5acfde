"""Leaky pipelines fail and clean ones pass."""

import numpy as np
import pandas as pd
import pytest

from harness.lookahead.check import check_pipeline
from harness.lookahead.entry import Pipeline
from tests.lookahead.examples import check, prices, thirty_indicators


def mixed(rows=32, seed=0):
    """Prices with gaps, text, flags and small integers."""
    rng = np.random.default_rng(seed)
    table = prices(rows, seed)
    return table.assign(
        Gappy=table["Close"].mask(table.index.isin([9, 10, 25])),
        Mood=rng.choice(["calm", "wild", "flat"], rows),
        Flag=rng.random(rows) < 0.5,
        Count=rng.integers(0, 120, rows).astype(np.int8),
    )


def panel(seed=0):
    parts = [prices(14, seed + n).iloc[n:].assign(Ticker=name) for n, name in enumerate("cab")]
    table = pd.concat(parts, ignore_index=True)
    return table.assign(Gappy=table["Close"].mask(table.index == 13), Sector=table["Ticker"] == "a")


def ridge_after_scaling(table):
    scaled = (table["Open"] - table["Open"].mean()) / table["Open"].std()
    x, y = scaled[:10] - scaled[:10].mean(), table["Close"][:10]
    forecast = y.mean() + (x @ y) / (x @ x + 1) * (scaled - scaled[:10].mean())
    return forecast.where(table.index >= 10)


def edits_in_place(table):
    table["Close"] = table["Close"].cumsum()
    table.drop(columns="Open", inplace=True)


def needs_history(table):
    if len(table) < 20:
        raise ValueError("too short")
    return table["Close"].rolling(5).mean()


def validated(table):
    assert (table["High"] >= table["Low"]).all() and (table["Close"] < 1000).all()
    return table["High"] - table["Low"]


def by_time(table):
    return table.set_index("Date")["Close"]


def by_ticker(table):
    return table.groupby("Ticker")


def next_is(column):
    return column.shift(-1)


def float32_product(table):
    columns = table[["Open", "High", "Low", "Close"]].to_numpy(np.float32)
    weights = np.random.default_rng(0).normal(size=(4, 37)).astype(np.float32)
    return ((columns @ weights) @ weights[0]).astype(float) / 3


def fft_filter(table):
    size = 2 * len(table) + 8
    spectrum = np.fft.rfft(table["Close"], size) * np.fft.rfft([0.5, 0.3, 0.2], size)
    return np.fft.irfft(spectrum, size)[: len(table)]


def fourth_moment(table):
    """About the window's own mean, from raw powers. The first centring cancels on paper."""
    centred = table["Close"] - table["Close"].mean()
    m1, m2, m3, m4 = ((centred**power).rolling(5).mean() for power in (1, 2, 3, 4))
    return (m4 - 4 * m3 * m1 + 6 * m2 * m1**2 - 3 * m1**4) / (m2 - m1**2) ** 2


CLEAN = {
    "ill conditioned": fourth_moment,
    "higher moments": lambda t: t[["Close", "Volume"]].rolling(5).agg(["skew", "kurt"]),
    "times as text": lambda t: t.assign(
        Date=t["Date"].dt.strftime("%d/%m/%Y"), d=t["Low"].diff()
    ).dropna(subset="d", ignore_index=True),
    "forward fill": lambda t: t.ffill(),
    "appended": lambda t: t.assign(mean=t["Close"].rolling(5).mean(), lag=t["Volume"].shift()),
    "warm-up dropped": lambda t: t["Gappy"].rolling(5).mean().dropna(),
    "reset, with times": lambda t: t.assign(d=t["Gappy"].diff()).dropna().reset_index(drop=True),
    "reset, with inputs": lambda t: (
        t[["Open"]].assign(d=t["Close"].diff()).dropna(ignore_index=True)
    ),
    "last rows dropped": lambda t: t["Close"].cumsum().iloc[:-2],
    "last rows dropped, array": lambda t: t["Close"].cumsum().to_numpy()[:-2],
    "rows filtered": lambda t: t[t["Close"] > t["Open"]],
    "newest first": lambda t: t[["Close"]].cumsum().iloc[::-1],
    "time index": lambda t: by_time(t).rolling("7D").mean().iloc[3:],
    "daily calendar": lambda t: by_time(t).asfreq("D").ffill(),
    "array": lambda t: np.cumsum(t[["Close", "Open"]].to_numpy(), axis=0),
    "windows": lambda t: np.stack([t[["Close", "Open"]].shift(n) for n in range(3)], axis=1),
    "list": lambda t: list(t["Close"].cummax()),
    "in place": edits_in_place,
    "minimum history": needs_history,
    "blank when short": lambda t: t["Close"].cumsum() * (1 if len(t) > 15 else np.nan),
    "validates": validated,
    "text": lambda t: t["Mood"].shift().fillna("none") + t["Count"].astype(str),
    "flags": lambda t: pd.concat([t["Flag"].shift(), t["Flag"].cumsum()], axis=1),
    "nullable": lambda t: t.convert_dtypes().shift(),
    "dummies": lambda t: pd.get_dummies(t, columns=["Mood"], drop_first=True),
    "calendar": lambda t: t["Date"].dt.day_of_week,
    "sign": lambda t: t["Close"] > 0,
    "mean cancels": lambda t: (t["Close"] - t["Close"].mean()).diff(),
    "large mean cancels": lambda t: (t["Close"] - (t["Close"] * 1e6).mean()).diff(),
    "only noise": lambda t: t.assign(
        a=t["Open"].diff(), b=t["Low"] / t["Low"].sum() * t["Low"].sum() - t["Low"]
    ),
    "float32": float32_product,
    "fft": fft_filter,
}
LEAKY = {
    "ill conditioned": lambda t: fourth_moment(t).shift(-1),
    "tied ranks": lambda t: (t["Close"] / 5).round().diff().rank(pct=True),
    "tied integer ranks": lambda t: t["Count"].diff().rank(pct=True),
    "back-fill": lambda t: t["Gappy"].bfill(),
    "interpolation": lambda t: t["Gappy"].interpolate(),
    "warm-up from the whole series": lambda t: (
        t["Close"].rolling(3).mean().fillna(t["Close"].mean())
    ),
    "warm-up back-filled": lambda t: t["Close"].rolling(9).mean().bfill(),
    "scaler before the split": ridge_after_scaling,
    "past one season": lambda t: pd.concat({h: t["Close"].shift(2 - h) for h in (1, 2, 3)}, axis=1),
    "centred": lambda t: t["Close"].rolling(5, center=True).mean().dropna(),
    "label dropped": lambda t: (next_is(t["Close"]) / t["Close"]).dropna(),
    "label, reset": lambda t: t.assign(y=next_is(t["Close"])).dropna().reset_index(drop=True),
    "whole frame shifted": lambda t: t.shift(-1).dropna(),
    "unlabelled": lambda t: np.diff(t["Close"]) / t["Close"].std(),
    "rank": lambda t: t["Close"].rank(),
    "bins": lambda t: pd.qcut(t["Close"], 3, duplicates="drop"),
    "month's mean": lambda t: t.groupby(t["Date"].dt.month)["Close"].transform("mean"),
    "week, labelled left": lambda t: (
        by_time(t).resample("W-MON", label="left", closed="left").last()
    ),
    "length": lambda t: t["Close"] / len(t),
    "next time": lambda t: t.assign(wait=next_is(t["Date"]) - t["Date"]).dropna(),
    "next text": lambda t: next_is(t["Mood"]),
    "next flag": lambda t: next_is(t["Flag"]).dropna(),
    "next is missing": lambda t: next_is(t["Close"].isna()).dropna(),
    "next is negative": lambda t: next_is(t["Close"]).dropna() < 0,
    "target encoding": lambda t: t.groupby("Mood")["Close"].transform("mean"),
    "survivors": lambda t: t[next_is(t["Close"]) > t["Close"]],
    "columns selected": lambda t: t[[t[["Open", "Close"]].iloc[-1].idxmax()]].cumsum(),
    "tiny scale": lambda t: t.assign(tiny=1e-30 * next_is(t["Close"]).ffill()),
    "tiny share": lambda t: t["Close"] + 1e-8 * next_is(t["Close"]).fillna(0),
    "large offset": lambda t: 1e12 + next_is(t["Close"]).ffill(),
    "float32": lambda t: (t["Close"] - t["Close"].mean()).astype(np.float32),
    "in place": lambda t: t.bfill(inplace=True),
}
PAST = {"sees": "past"}
PANEL = {"group": "Ticker"}
CROSS = PANEL | {"cross_sectional": True}
WITH_KEYS = {
    "lagged target": (lambda t: t["Close"].shift().rolling(2).mean(), PAST, "pass"),
    "lag appended": (lambda t: t.assign(lag=t["Close"].shift()).dropna(), PAST, "pass"),
    "lag, renumbered": (
        lambda t: t.dropna(subset="Low", ignore_index=True)["Low"].shift(),
        PAST,
        "pass",
    ),
    "lag and calendar": (lambda t: t["Close"].shift() * t["Date"].dt.day, PAST, "pass"),
    "target includes its row": (lambda t: t["Close"].rolling(2).mean(), PAST, "fail"),
    "target itself": (lambda t: t["Close"], PAST, "fail"),
    "target renamed": (lambda t: t.assign(feature=t["Close"]), PAST, "fail"),
    "target overwritten": (lambda t: t.assign(Close=t["Close"].cumsum()), PAST, "fail"),
    "present is missing": (lambda t: t["Close"].isna(), PAST, "fail"),
    "zeros when short": (lambda t: t["Close"] * (len(t) > 9), {}, "fail"),
    "zeros when short, declared": (
        lambda t: t["Close"] * (len(t) > 9),
        {"min_history": 10},
        "pass",
    ),
    "leak within the history": (lambda t: t["Gappy"].bfill(), {"min_history": 30}, "fail"),
    "grouped": (lambda t: by_ticker(t)["Close"].diff(), PANEL, "pass"),
    "grouped rolling": (lambda t: by_ticker(t)["Close"].rolling(3).std(), PANEL, "pass"),
    "grouped by time": (
        lambda t: by_ticker(t).rolling("4D", on="Date")["Close"].sum(),
        PANEL,
        "pass",
    ),
    "series by series": (
        lambda t: (
            t.assign(d=by_ticker(t)["Low"].diff())
            .sort_values(["Ticker", "Date"], ignore_index=True)
            .dropna()
        ),
        PANEL,
        "pass",
    ),
    "series numbered": (
        lambda t: t.assign(n=t["Ticker"].factorize()[0], c=t["Low"] * 2),
        PANEL,
        "pass",
    ),
    "attribute": (lambda t: by_ticker(t)["Close"].shift() * t["Sector"], PANEL | PAST, "pass"),
    "fill crosses series": (lambda t: t["Gappy"].ffill(), PANEL, "fail"),
    "ungrouped": (lambda t: t["Close"].diff(), PANEL, "fail"),
    "ungrouped times": (lambda t: t["Date"].diff(), PANEL, "fail"),
    "same time": (lambda t: t.groupby("Date")["Close"].rank(), PANEL, "fail"),
    "same time, allowed": (lambda t: t.groupby("Date")["Close"].rank(), CROSS, "pass"),
    "grouped lead": (lambda t: by_ticker(t)["Close"].shift(-1), CROSS, "fail"),
}


@pytest.mark.parametrize("function", CLEAN.values(), ids=CLEAN)
def test_a_clean_pipeline_passes(function):
    result = check(function, mixed())
    assert result.verdict == "pass", result.message


@pytest.mark.parametrize("function", LEAKY.values(), ids=LEAKY)
def test_a_leaky_pipeline_fails(function):
    result = check(function, mixed())
    assert result.verdict == "fail", result.message


@pytest.mark.parametrize(("function", "keys", "verdict"), WITH_KEYS.values(), ids=WITH_KEYS)
def test_the_entry_says_what_a_row_may_use(function, keys, verdict):
    result = check(function, panel() if "group" in keys else mixed(), **keys)
    assert result.verdict == verdict, result.message


def test_a_fill_into_the_next_series_is_found_on_four_rows():
    table = pd.DataFrame({"Date": [1, 2, 1, 2], "Ticker": list("aabb"), "y": [1, np.nan, 50, 60]})
    result = check(lambda t: t.sort_values(["Ticker", "Date"])["y"].bfill(), table, **PANEL)
    assert "reads other series, from 'y'; first at row 2 (2, Ticker a)" in result.diagnosis


def test_a_threshold_on_one_row_of_500_is_found():
    def signal(table):
        close = table["Close"].to_numpy()
        rises = np.diff(close, prepend=np.inf) > 0
        rises[317:318] = (close[318:319] > close[317:318]).any()
        return rises

    result = check(signal, prices(500)[["Date", "Close"]])
    assert result.cases == 499
    assert "1 row ahead, from 'Close'; first at row 317 " in result.diagnosis


@pytest.mark.parametrize(
    "function",
    [
        lambda t: t["Close"] + 1e-7 * t["Close"].mean(),
        lambda t: t["Close"].diff() / t["Close"].std(),
        lambda t: t["Gappy"].bfill(),
    ],
    ids=["small share of the mean", "scale", "one gap"],
)
def test_a_slight_leak_in_a_long_table_is_found(function):
    table = prices(8000)[["Date", "Close"]]
    table["Gappy"] = table["Close"].mask(table.index == 6543)
    result = check(function, table, cuts=20)
    assert (result.verdict, result.cases) == ("fail", 20)


def test_thirty_clean_indicators_pass_on_real_prices(data_folder):
    pipeline = Pipeline("indicators", "unused", data_folder / "SPY.csv", time="Date")
    result = check_pipeline(thirty_indicators, pipeline, seed=0)
    assert thirty_indicators(prices(70)).shape == (70, 30)
    assert result.verdict == "pass", result.message
    assert f"Tried {result.cases} of 7861 cuts" in result.message
