"""Tables and pipelines shared by the look-ahead tests and the benchmark."""

from pathlib import Path

import numpy as np
import pandas as pd

from harness.lookahead.check import check_pipeline
from harness.lookahead.entry import Pipeline


def prices(rows, seed=0, freq="B"):
    rng = np.random.default_rng(seed)
    close = 100 * np.exp(np.cumsum(rng.normal(0, 0.3 / np.sqrt(rows), rows)))
    opening = close * rng.normal(1, 0.005, rows)
    return pd.DataFrame(
        {
            "Date": pd.date_range("2020-01-01", periods=rows, freq=freq),
            "Open": opening,
            "High": np.maximum(opening, close) * rng.uniform(1, 1.01, rows),
            "Low": np.minimum(opening, close) * rng.uniform(0.99, 1, rows),
            "Close": close,
            "Volume": rng.integers(1_000, 90_000, rows),
        }
    )


def check(function, table, seed=0, call="in memory", **keys):
    pipeline = Pipeline("features", call, Path("unused"), time="Date", **keys)
    return check_pipeline(function, pipeline, seed=seed, table=table)


def thirty_indicators(table):
    close, volume = table["Close"], table["Volume"]
    returns, move = close.pct_change(), close.diff()
    features = {"return": returns, "log_return": np.log(close).diff()}
    for window in (5, 20, 60):
        mean, deviation = close.rolling(window).mean(), close.rolling(window).std()
        features[f"mean_{window}"] = mean
        features[f"z_{window}"] = (close - mean) / deviation
        features[f"volatility_{window}"] = returns.rolling(window).std()
        features[f"ewm_{window}"] = close.ewm(span=window).mean()
        features[f"high_{window}"] = table["High"].rolling(window).max()
        features[f"lag_{window}"] = close.shift(window)
    gain, loss = move.clip(lower=0), -move.clip(upper=0)
    features["rsi"] = 100 - 100 / (1 + gain.ewm(com=13).mean() / loss.ewm(com=13).mean())
    features["macd"] = features["ewm_5"] - features["ewm_20"]
    features["signal"] = (features["macd"] > 0).astype(int)
    features["range"] = (table["High"] - table["Low"]).rolling(14).mean()
    features["on_balance"] = (np.sign(move) * volume).cumsum()
    features["drawdown"] = close / close.cummax() - 1
    features["expanding_z"] = (close - close.expanding().mean()) / close.expanding().std()
    features["correlation"] = returns.rolling(20).corr(volume)
    features["skew"] = returns.rolling(60).skew()
    features["weekday"] = table["Date"].dt.day_of_week
    return pd.DataFrame(features)


def tomorrow(table):
    return table.assign(next_close=table["Close"].shift(-1))
