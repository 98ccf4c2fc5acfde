"""Prints the correct digits in the worst coefficient of each NIST regression, as Markdown."""

import argparse
import warnings
from pathlib import Path

import numpy as np
import statsmodels.api as sm
from sklearn.linear_model import LinearRegression

from harness.data.published import nist
from harness.inhouse import OLS, Polynomial

NAMES = ["Norris", "Pontius", "NoInt1", "NoInt2", "Filip", "Longley"]
NAMES += [f"Wampler{number}" for number in range(1, 6)]
CERTIFIED_DIGITS = 15


def correct_digits(estimates, certified):
    worst = np.max(np.abs((estimates - certified) / certified))
    return max(0.0, -np.log10(max(worst, 10.0**-CERTIFIED_DIGITS)))


def has_intercept(data):
    return len(data.coefficients) > data.X.shape[1]


def degree(data):
    return len(data.coefficients) - data.X.shape[1] if has_intercept(data) else 1


def features(data):
    return np.hstack([data.X**power for power in range(1, degree(data) + 1)])


def linear_coefficients(model_class, data):
    model = model_class(fit_intercept=has_intercept(data)).fit(features(data), data.y)
    return np.r_[model.intercept_, model.coef_] if has_intercept(data) else model.coef_


def with_inhouse(data):
    if degree(data) > 1:
        return Polynomial(degree(data)).fit(data.X, data.y).coef_
    return linear_coefficients(OLS, data)


def with_scikit_learn(data):
    return linear_coefficients(LinearRegression, data)


def with_statsmodels(data):
    design = sm.add_constant(features(data)) if has_intercept(data) else features(data)
    with warnings.catch_warnings(action="ignore"):
        return sm.OLS(data.y, design).fit().params


def table(folder):
    lines = ["| Set | In-house | scikit-learn | statsmodels |", "|---|--:|--:|--:|"]
    for name in NAMES:
        data = nist(folder, name)
        estimates = (fit(data) for fit in (with_inhouse, with_scikit_learn, with_statsmodels))
        cells = (f"{correct_digits(estimate, data.coefficients):.1f}" for estimate in estimates)
        lines.append(f"| {name} | {' | '.join(cells)} |")
    return "\n".join(lines)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data_folder", type=Path, help="the folder that holds nist/*.dat")
    print(table(parser.parse_args().data_folder))
