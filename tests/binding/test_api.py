import json
from dataclasses import fields

import numpy as np
import pandas as pd
import pytest

import harness
from harness.binding.entry import ENTRY_SCHEMA
from tests.binding import conventional

TABLE = pd.DataFrame({"day": pd.date_range("2024-01-01", periods=20), "y": np.sin(np.arange(20))})


def mae(y_true, y_pred):
    return np.abs(y_true - y_pred).mean()


def test_a_report_is_true_when_all_holds(tmp_path):
    report = harness.check({"mae": mae}, k="mae_agrees", cases=10)
    assert report
    assert [(r.id, r.cases) for r in report.results] == [("metrics/mae_agrees", 10)]
    report.write("json", tmp_path / "out.json")
    assert json.loads((tmp_path / "out.json").read_text())["results"][0]["verdict"] == "pass"


def test_a_failure_prints_its_diagnosis_and_can_be_waived():
    bind = {"mape": lambda y_true, y_pred: conventional.mape_percent(y_true, y_pred)}
    report = harness.check(bind, k="/mape_agrees")
    assert not report
    assert "percent" in repr(report)
    assert report.failures[0].pasted_test == ""  # nothing could import a lambda
    waived = harness.check(bind, k="/mape_agrees", waive={"*/mape_agrees": "Later."})
    assert waived
    assert waived.results[0].verdict == "waived"


def test_a_leak_is_found_in_a_table_in_memory():
    before = TABLE.copy()
    assert harness.check_causal(lambda df: df["y"].shift(1), TABLE, time="day", sees="past")
    report = harness.check_causal(lambda df: df[["y"]].shift(-2), TABLE, time="day")
    assert not report
    assert "2 rows ahead" in report.failures[0].message
    assert TABLE.equals(before)


def test_declared_takes_every_key_of_a_binding():
    keys = ENTRY_SCHEMA["anyOf"][1]["properties"]
    assert {field.name for field in fields(harness.Declared)} == set(keys)


@pytest.mark.parametrize(
    ("bind", "options", "message"),
    [
        ({"r_2": mae}, {}, "Did you mean 'r2'"),
        ({"mae": 3}, {}, "a function or a class"),
        ({"mape": harness.Declared(mae, "percentage")}, {}, "Did you mean 'percent'"),
        ({"mae": harness.Declared(mae, precision="half")}, {}, "cannot be 'half'"),
        ({"mae": harness.Declared(mae, precision={"iterative": 5})}, {}, "at most"),
        ({"mae": harness.Declared(mae, args="y_true, z")}, {}, "unknown name 'z'"),
        ({"mae": mae}, {"cases": 0}, "at least 1"),
        ({"mae": mae}, {"k": "nothing_is_named_so"}, "nothing ran"),
        ({"mae": mae}, {"waive": {"absent": "Why not."}}, "no spec has the id"),
    ],
)
def test_misuse_is_refused(bind, options, message):
    with pytest.raises(harness.UsageError, match=message):
        harness.check(bind, **options)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"time": "date"}, "no column 'date'"),
        ({"time": "day", "sees": "future"}, "'sees' cannot be"),
        ({"time": "day", "cuts": 0}, "at least 1"),
    ],
)
def test_misuse_of_a_causal_check_is_refused(options, message):
    with pytest.raises(harness.UsageError, match=message):
        harness.check_causal(lambda df: df, TABLE, **options)
