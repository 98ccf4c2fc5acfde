import pytest

from harness import inhouse

from .running import planted

R2_OF_A_FIT = """
    cases: 10
    given:
      data: regression(rows=integers(10, 40), columns=2)
    agrees:
      value: r2(data.y_new, ols(data.X, data.y).predict(data.X_new))
"""


@pytest.mark.parametrize("oracles", ["", "      with: scikit-learn", "      with: exact"])
def test_right_code_agrees(run, oracles):
    result = run(R2_OF_A_FIT + oracles)
    assert (result.kind, result.verdict, result.cases) == ("agreement", "pass", 10)


def test_a_failure_shows_each_answer_on_a_small_case(run):
    result = run(R2_OF_A_FIT, planted("r2_squared_correlation"))
    assert result.verdict == "fail"
    assert result.counterexample.rows <= 4
    answers = {who: float(text) for who, text in result.counterexample.answers}
    ours = answers.pop("harness.faults.metrics:r2_squared_correlation")
    assert answers["scikit-learn"] == pytest.approx(answers["exact"]) != ours


def test_of_several_bound_roles_the_faulty_one_is_blamed(run):
    result = run(R2_OF_A_FIT, inhouse.ROLES | planted("ols_one_feature_at_a_time"))
    assert (result.verdict, result.blame) == ("fail", ("ols",))


def test_the_referee_decides_where_no_library_plays_the_role(run):
    text = """
        given:
          data: predictions(rows=10)
        agrees:
          value: smape(data.y_true, data.y_pred)
    """
    assert run(text).verdict == "pass"
    assert run(text, planted("smape_lacks_the_two")).verdict == "fail"
