"""What the check says, and how it treats functions that misbehave."""

import itertools
import subprocess
import sys
from dataclasses import fields
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from harness.errors import UsageError
from harness.lookahead.alterations import ALTERATIONS
from harness.lookahead.check import check_pipeline
from harness.lookahead.entry import PIPELINE_SCHEMA, Pipeline
from harness.lookahead.probes import Probe, Timeline
from tests.lookahead import examples
from tests.lookahead.examples import check, prices, tomorrow

TABLE = prices(20)


def test_each_leak_has_its_first_row_reach_and_source():
    def features(table):
        return table.assign(
            clean=table["Close"].diff(),
            lead=table["Volume"].shift(-3),
            centred=(table["High"] - table["Low"]).rolling(5, center=True).mean(),
            scaled=table["Close"] / table["Close"].max(),
        )

    result = check(features, TABLE)
    assert sorted(result.diagnosis.splitlines()) == [
        "Column 'centred' reads 2 rows ahead, from 'High', 'Low'; first at row 2 (2020-01-03).",
        "Column 'lead' reads 3 rows ahead, from 'Volume'; first at row 0 (2020-01-01).",
        "Column 'scaled' reads 19 rows ahead, to the end of the table, from 'Close'; "
        "first at row 0 (2020-01-01).",
    ]
    [plot] = result.plots
    reached = plot.series[1]
    lead = plot.y_ticks.index("lead")
    assert [x for x, y in zip(reached.x, reached.y, strict=True) if y == lead] == [1, 2, 3]
    assert result == check(features, TABLE)


def test_the_first_row_is_found_between_sampled_cuts():
    def late(table):
        return table["Close"].where(table.index < 1777, table["Open"].shift(-7))

    result = check(late, prices(3000), cuts=15)
    assert "7 rows ahead, from 'Open'; first at row 1777 " in result.diagnosis


def test_the_pasted_test_fails_on_the_leak_and_passes_once_it_is_mended(monkeypatch):
    result = check(tomorrow, TABLE, call="tests.lookahead.examples:tomorrow")
    namespace = {}
    exec(result.pasted_test, namespace)
    with pytest.raises(AssertionError):
        namespace["test_features_does_not_look_ahead"]()
    monkeypatch.setattr(examples, "tomorrow", lambda t: t.assign(next_close=t["Close"]))
    namespace["test_features_does_not_look_ahead"]()


def only_the_original(table):
    assert table.equals(TABLE)
    return table["Close"]


def drifts(counter):
    return lambda table: table["Close"] + (next(counter) > 5)


NO_PASS = {
    "raises": (lambda t: t["Price"], "raised KeyError: 'Price'"),
    "exits": (lambda t: sys.exit(0), "raised SystemExit"),
    "None": (lambda t: None, "returned None"),
    "text": (lambda t: "done", "returned str"),
    "number": (lambda t: t["Close"].mean(), "returned float64"),
    "summary": (lambda t: t.mean(numeric_only=True), "cannot be matched"),
    "empty": (lambda t: t.iloc[:0], "empty"),
    "all NaN": (lambda t: t.assign(mean=t["Close"].rolling(99).mean()), "value is missing"),
    "constant": (lambda t: t.assign(zero=0), "ignores the past too"),
    "ignores its argument": (lambda t: tomorrow(TABLE), "ignores the past too"),
    "no cut runs": (only_the_original, "no cut"),
    "random": (lambda t: t["Close"] + np.random.default_rng().random(), "not deterministic"),
    "stateful": (drifts(itertools.count()), "not deterministic"),
}


@pytest.mark.parametrize(("function", "cause"), NO_PASS.values(), ids=NO_PASS)
def test_a_check_that_means_nothing_is_an_error(function, cause):
    result = check(function, TABLE)
    assert result.verdict == "error"
    assert cause in result.reason


def test_a_return_with_no_labels_cannot_be_told_from_a_forward_return():
    result = check(lambda t: np.diff(t["Close"]), TABLE)
    assert result.verdict == "undecided"
    assert "Keep the input's index" in result.diagnosis


def test_a_file_is_sorted_and_respelled_for_the_function(tmp_path):
    path = tmp_path / "prices.csv"
    TABLE.rename(columns=str.lower).iloc[::-1].to_csv(path, index=False, sep=";", decimal=",")
    inputs = []

    def spread(table):
        assert inputs, "an input is named before it is given"
        return table[["High", "Low"]].mean(axis=1) - table.Close

    pipeline = Pipeline("spread", "unused", path, time="Date")
    result = check_pipeline(spread, pipeline, seed=0, doing=inputs.append)
    assert (result.verdict, result.cases) == ("pass", 19)
    assert "moved 20" in result.message
    assert "'close' was passed as 'Close'" in result.message
    assert "the first 12 rows of prices.csv" in inputs


def test_alterations_keep_every_type():
    table = TABLE.assign(
        small=np.arange(20, dtype=np.uint8) * 13,
        huge=np.arange(20) * 2**58,
        single=TABLE["Close"].astype(np.float32),
        nullable=pd.array([None, *range(19)], dtype="Int64"),
        category=pd.Categorical(list("ab") * 10),
        text=pd.Series(list("abcd") * 5, dtype=object),
        due=TABLE["Date"].dt.tz_localize("UTC"),
        lists=[[n, n] for n in range(20)],
        blank=np.nan,
    )
    timeline = Timeline(table, Pipeline("types", "unused", Path(), time="Date"), "the table", 0)
    for change in ALTERATIONS:
        altered = timeline.trial(Probe(change, start=10)).frame
        pd.testing.assert_frame_equal(altered.head(10), table.head(10))
    result = check(lambda t: t.drop(columns="Date").shift(-1).dropna(how="all"), table)
    for name in table.columns[1:]:
        assert f"Column {name!r} reads 1 row ahead, from {name!r}" in result.diagnosis


def test_one_time_is_too_few():
    with pytest.raises(UsageError, match="at least 2"):
        check(tomorrow, TABLE.head(1))


def test_the_entry_needs_no_numpy_and_its_schema_names_every_key():
    assert {"name", *PIPELINE_SCHEMA["properties"]} == {field.name for field in fields(Pipeline)}
    code = "import sys, harness.lookahead.entry; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
