import math
from itertools import pairwise

from .lists import deviations, dot, is_constant, mean, norm, pairs, vector


def sse(y_true, y_pred):
    return math.fsum((true - pred) ** 2 for true, pred in pairs(y_true, y_pred))


def mse(y_true, y_pred):
    return sse(y_true, y_pred) / len(y_true)


def rmse(y_true, y_pred):
    return math.sqrt(mse(y_true, y_pred))


def mae(y_true, y_pred):
    return mean([abs(true - pred) for true, pred in pairs(y_true, y_pred)])


def r2(y_true, y_pred):
    targets = vector(y_true)
    if is_constant(targets):
        raise ValueError("R² of a constant target is undefined")
    spread = deviations(targets)
    return 1 - sse(y_true, y_pred) / dot(spread, spread)


def correlation(y_true, y_pred):
    first, second = zip(*pairs(y_true, y_pred), strict=True)
    if is_constant(first) or is_constant(second):
        return math.nan
    first, second = deviations(first), deviations(second)
    cosine = dot(first, second) / norm(first) / norm(second)
    return math.copysign(1.0, cosine) if abs(cosine) > 1 else cosine


def mape(y_true, y_pred):
    points = pairs(y_true, y_pred)
    return mean([abs((true - pred) / true) if true else math.inf for true, pred in points])


def smape(y_true, y_pred):
    shares = []
    for true, pred in pairs(y_true, y_pred):
        size = abs(true) + abs(pred)
        shares.append(2 * abs(true - pred) / size if size else math.nan)
    return mean(shares)


def mase(y_true, y_pred, y_train):
    history = vector(y_train)
    if is_constant(history):
        raise ValueError("the training series never changes")
    return mae(y_true, y_pred) / mean([abs(now - before) for before, now in pairwise(history)])
