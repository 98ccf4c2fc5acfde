"""Two scores. One has a bug, and the other follows a convention."""

import numpy as np


def rmse(actual, predicted):
    return np.mean((actual - predicted) ** 2)


def mape(actual, predicted):
    return 100 * np.mean(np.abs((actual - predicted) / actual))
