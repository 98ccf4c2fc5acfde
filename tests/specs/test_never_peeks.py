import pytest

from harness import inhouse

from .running import planted


def spec(value, sees=""):
    return f"""
        given:
          y: random_walk(rows=integers(20, 40))
        never_peeks:
          series: y
          value: {value}
          {sees and f"sees: {sees}"}
    """


@pytest.mark.parametrize(
    ("value", "sees", "verdict"),
    [
        ("rolling_mean(y, 3)", "", "pass"),
        ("rolling_mean(y, 3)", "past", "fail"),
        ("lags(y, 2)", "past", "pass"),
        ("lags(y, 2)", "row - 2", "fail"),
        ("backtest(naive, y, initial=5, horizon=2)", "", "pass"),
        ("backtest(naive, y, initial=5, horizon=2)", "row + 3", "fail"),
    ],
)
def test_a_row_may_use_what_it_sees_and_no_more(run, value, sees, verdict):
    result = run(spec(value, sees))
    assert (result.kind, result.verdict) == ("causal", verdict)


def test_a_leak_names_the_row_and_shows_a_short_series(run):
    result = run(spec("rolling_mean(y, 3)"), planted("rolling_mean_centred_window"))
    assert result.verdict == "fail"
    assert result.reason == (
        "Row 1 of rolling_mean(y, 3) may use y up to row 1, but it changes when only the rows "
        "after 1 do."
    )
    assert result.counterexample.rows <= 4


def test_of_several_bound_roles_the_leaking_one_is_blamed(run):
    bind = inhouse.ROLES | planted("backtest_sees_the_answer")
    assert run(spec("backtest(naive, y, initial=5, horizon=2)"), bind).blame == ("backtest",)


def test_a_subject_that_ignores_its_input_fails(run):
    result = run(spec("rolling_mean(y, 3)"), {"rolling_mean": lambda y, window: [0.0] * len(y)})
    assert result.verdict == "fail"
    assert "ignores the past" in result.reason
