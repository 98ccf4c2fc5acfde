"""False alarms and catch rates of the comparison rule on hard least-squares problems.

python -m tests.benchmarks.stress [PROBLEMS]
"""

import sys
from collections import Counter

import numpy as np
import scipy.linalg

from harness.binding.player import Player
from harness.binding.stage import Stage
from harness.checks.family import FamilyTrial
from harness.checks.search import Tally
from harness.data.families import Case
from harness.roles import ROLES

MATTERS = 1e-6


def problem(rng, kind):
    """Drawn apart from the case families, so that the rule is not tuned to these."""
    rows, columns = rng.integers(10, 80), rng.integers(1, 6)
    X = rng.normal(size=(rows + 3, columns))
    if kind in ("collinear", "mixed") and columns > 1:
        X[:, -1] = X[:, 0] + 10 ** rng.uniform(-7, -1) * X[:, -1]
    y = X[:rows] @ rng.normal(size=columns) + 10 ** rng.uniform(-3, 1) * rng.normal(size=rows)
    if kind in ("offset", "mixed"):
        X += 10 ** rng.uniform(0, 9 if kind == "offset" else 4, columns)
        y += 10 ** rng.uniform(0, 6) * rng.integers(2)
    if kind in ("scaled", "mixed"):
        X *= 10 ** rng.uniform(-8, 8, columns)
    return Case({"X": X[:rows], "y": y, "X_new": X[rows:]}, may_refuse=True)


def model(solve):
    class Model:
        def fit(self, X, y):
            self.intercept_, self.coef_ = solve(X, y)

        def predict(self, X):
            return self.intercept_ + X @ self.coef_

    return Model


def centred(solve):
    def solver(X, y):
        centre = X.mean(axis=0)
        scale = np.linalg.norm(X - centre, axis=0)
        coef = solve((X - centre) / scale, y - y.mean(), scale) / scale
        return y.mean() - centre @ coef, coef

    return solver


def by_qr(A, b, scale=None):
    q, r = np.linalg.qr(A)
    return scipy.linalg.solve_triangular(r, q.T @ b)


def raw_qr(X, y):
    solution = by_qr(np.column_stack([np.ones(len(y)), X]), y)
    return solution[0], solution[1:]


def one_pass(X, y):
    sums, n = X.sum(axis=0), len(y)
    coef = np.linalg.solve(X.T @ X - np.outer(sums, sums) / n, X.T @ y - sums * y.sum() / n)
    return (y.sum() - sums @ coef) / n, coef


def hidden_ridge(A, b, scale):
    return by_qr(np.vstack([A, np.diag(1e-3 / scale)]), np.r_[b, np.zeros(len(scale))])


def in_float32(X, y):
    return centred(by_qr)(X.astype(np.float32).astype(float), y.astype(np.float32).astype(float))


STABLE = {
    "QR": raw_qr,
    "centred QR": centred(by_qr),
    "centred SVD": centred(lambda A, b, scale: np.linalg.lstsq(A, b, rcond=None)[0]),
}
FAULTY = {
    "one-pass sums": one_pass,
    "float32 inside": in_float32,
    "hidden 1e-6 ridge": centred(hidden_ridge),
}


def error(got, exact, case):
    """The worst error in a prediction, or in a coefficient by its effect, over the spread of y."""
    errors = [abs(got[part] - exact[part]) for part in ("model.predict(X)", "model.predict(X_new)")]
    effect = case.inputs["X"].std(axis=0)
    scale = case.inputs["y"].std() + abs(exact["model.coef_"]) * effect
    coefficients = abs(got["model.coef_"] - exact["model.coef_"]) * effect / scale
    return np.nan_to_num(
        max(np.max(np.concatenate(errors)) / case.inputs["y"].std(), coefficients.max()), nan=1
    )


def measure(problems, seed=0):
    """For each method: the problems that count, and how many of them it failed."""
    rng, counted, failed = np.random.default_rng(seed), Counter(), Counter()
    players = {
        name: Player(ROLES["ols"], model(solve), name) for name, solve in (STABLE | FAULTY).items()
    }
    referee = FamilyTrial(Stage({}), players["QR"], "degenerate")
    for number in range(problems):
        case = problem(rng, ("benign", "scaled", "offset", "collinear", "mixed")[number % 5])
        for name, player in players.items():
            with np.errstate(all="ignore"):
                got = referee.attempt(player, case)
                if name in STABLE or (
                    isinstance(got, dict) and error(got, referee.rule(case).answer, case) > MATTERS
                ):
                    counted[name] += 1
                    failed[name] += bool(referee.played_by(player).judge(case, Tally()))
    return {name: (counted[name], failed[name]) for name in players}


if __name__ == "__main__":
    for name, (counted, failed) in measure(int(sys.argv[1]) if sys.argv[1:] else 3000).items():
        print(f"{name:20} failed on {failed} of {counted} ({failed / counted:.1%})")
