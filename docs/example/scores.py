"""Two scores. One has a bug, and the other follows a convention."""

import numpy as np


def rmse(actual, predicted):
    return np.sqrt(np.sum((actual - predicted) ** 2)) / len(actual)


def mape(actual, predicted):
    return 100 * np.mean(np.abs((actual - predicted) / actual))
