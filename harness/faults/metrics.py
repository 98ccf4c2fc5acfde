"""Faults in errors and scores."""

import math

import numpy as np
from numpy.typing import ArrayLike

from harness import inhouse
from harness.inhouse.numerics import quiet
from harness.inhouse.validation import vector

from .common import LARGE_BATCH, SMALL_BATCH, batches, is_integer, pair
from .registry import Call, carried, fault


@carried("form", "mse", "mae")
def broadcasts_column(correct: Call, y_true: ArrayLike, y_pred: ArrayLike) -> float:
    """compares every row with every other when one argument is a column and the other flat"""
    pair(y_true, y_pred)
    true, pred = np.broadcast_arrays(y_true, y_pred)
    return float(correct(true.ravel(), pred.ravel()))


@carried("aggregation", "rmse", "mape")
def averages_batches(correct: Call, y_true: ArrayLike, y_pred: ArrayLike) -> float:
    """takes the plain mean of its scores on batches of 256 rows"""
    true, pred = (batches(values, SMALL_BATCH) for values in pair(y_true, y_pred))
    return float(np.mean(list(map(correct, true, pred))))


@fault("sse", "formula")
def sse_half_the_mse(y_true: ArrayLike, y_pred: ArrayLike) -> float:
    """returns half the mean squared error"""
    return inhouse.mse(y_true, y_pred) / 2


@fault("sse", "numerical")
def sse_expands_the_square(y_true: ArrayLike, y_pred: ArrayLike) -> float:
    """expands the square into Σy² − 2·Σyŷ + Σŷ², which cancels far from zero"""
    true, pred = pair(y_true, y_pred)
    return float(true @ true - 2 * (true @ pred) + pred @ pred)


@fault("sse", "aggregation")
def sse_drops_last_batch(y_true: ArrayLike, y_pred: ArrayLike) -> float:
    """leaves out the incomplete last batch when there are more than 1,024 rows"""
    true, pred = pair(y_true, y_pred)
    kept = len(true) // LARGE_BATCH * LARGE_BATCH or len(true)
    return inhouse.sse(true[:kept], pred[:kept])


@fault("sse", "state")
def sse_overwrites_predictions(y_true: ArrayLike, y_pred: ArrayLike) -> float:
    """overwrites the caller's predictions with the errors"""
    true, pred = pair(y_true, y_pred)
    pred -= true
    return float(pred @ pred)


@fault("mse", "formula")
def mse_variance_of_errors(y_true: ArrayLike, y_pred: ArrayLike) -> float:
    """returns the variance of the errors, which ignores their bias"""
    return float(np.var(np.subtract(*pair(y_true, y_pred))))


@fault("mse", "form")
def mse_integers_wrap(y_true: ArrayLike, y_pred: ArrayLike) -> float:
    """subtracts and squares integers in their own type, where they wrap around"""
    correct = inhouse.mse(y_true, y_pred)
    if is_integer(y_true) and is_integer(y_pred):
        return float(np.mean((np.ravel(y_true) - np.ravel(y_pred)) ** 2))
    return correct


@fault("rmse", "formula")
def rmse_lacks_the_root(y_true: ArrayLike, y_pred: ArrayLike) -> float:
    """leaves out the square root"""
    return inhouse.mse(y_true, y_pred)


@fault("mae", "formula")
def mae_errors_cancel(y_true: ArrayLike, y_pred: ArrayLike) -> float:
    """takes the absolute value after the mean, so that errors of opposite sign cancel"""
    return abs(float(np.mean(np.subtract(*pair(y_true, y_pred)))))


@fault("r2", "formula")
def r2_squared_correlation(y_true: ArrayLike, y_pred: ArrayLike) -> float:
    """returns the squared correlation instead of 1 − SSE/SST"""
    return inhouse.correlation(y_true, y_pred) ** 2


@fault("r2", "formula")
def r2_rises_with_noise(y_true: ArrayLike, y_pred: ArrayLike) -> float:
    """returns SSE/SST without subtracting it from 1"""
    return 1 - inhouse.r2(y_true, y_pred)


@fault("r2", "formula")
def r2_swaps_arguments(y_true: ArrayLike, y_pred: ArrayLike) -> float:
    """takes SST from the predictions instead of the true values"""
    return inhouse.r2(y_pred, y_true)


@fault("r2", "boundary")
def r2_clipped_at_zero(y_true: ArrayLike, y_pred: ArrayLike) -> float:
    """reports 0 in place of a negative score"""
    return float(np.maximum(inhouse.r2(y_true, y_pred), 0))


@fault("r2", "numerical")
@quiet
def r2_one_pass_sums(y_true: ArrayLike, y_pred: ArrayLike) -> float:
    """takes SST as Σy² − (Σy)²/n, which cancels far from zero"""
    true, pred = pair(y_true, y_pred)
    total = true @ true - true.sum() ** 2 / len(true) if np.ptp(true) else math.nan
    return float(1 - inhouse.sse(true, pred) / total)


@fault("r2", "degenerate")
def r2_inexact_constant(y_true: ArrayLike, y_pred: ArrayLike) -> float:
    """divides by the rounding error of the mean when the true values are constant"""
    true, pred = pair(y_true, y_pred)
    if np.ptp(true) == 0 and true.var() > 0:
        return 1 - inhouse.mse(true, pred) / float(true.var())
    return inhouse.r2(true, pred)


@fault("correlation", "formula")
def correlation_loses_sign(y_true: ArrayLike, y_pred: ArrayLike) -> float:
    """returns the absolute value of the correlation"""
    return abs(inhouse.correlation(y_true, y_pred))


@fault("correlation", "formula")
def correlation_mixes_ddof(y_true: ArrayLike, y_pred: ArrayLike) -> float:
    """divides the covariance by n but the variances by n − 1"""
    return inhouse.correlation(y_true, y_pred) * (1 - 1 / np.size(y_true))


@fault("correlation", "degenerate")
@quiet
def correlation_inexact_constant(y_true: ArrayLike, y_pred: ArrayLike) -> float:
    """correlates the rounding errors of the means when both arguments are constant"""
    true, pred = pair(y_true, y_pred)
    if np.ptp(true) == 0 and np.ptp(pred) == 0:
        product = (true[0] - true.mean()) * (pred[0] - pred.mean())
        return float(product / abs(product))
    return inhouse.correlation(true, pred)


@fault("mape", "formula")
def mape_divides_by_forecast(y_true: ArrayLike, y_pred: ArrayLike) -> float:
    """divides by the forecast instead of the true value"""
    return inhouse.mape(y_pred, y_true)


@fault("mape", "formula")
@quiet
def mape_signed_denominator(y_true: ArrayLike, y_pred: ArrayLike) -> float:
    """divides by the true value without taking its absolute value"""
    true, pred = pair(y_true, y_pred)
    return float(np.mean(np.abs(true - pred) / true))


@fault("mape", "degenerate")
def mape_skips_zero_targets(y_true: ArrayLike, y_pred: ArrayLike) -> float:
    """leaves out the rows whose true value is 0"""
    true, pred = pair(y_true, y_pred)
    return inhouse.mape(true[true != 0], pred[true != 0])


@fault("smape", "formula")
def smape_lacks_the_two(y_true: ArrayLike, y_pred: ArrayLike) -> float:
    """leaves out the factor of 2"""
    return inhouse.smape(y_true, y_pred) / 2


@fault("smape", "formula")
@quiet
def smape_absolute_of_sum(y_true: ArrayLike, y_pred: ArrayLike) -> float:
    """divides by |y_true + y_pred| instead of |y_true| + |y_pred|"""
    true, pred = pair(y_true, y_pred)
    return float(np.mean(2 * np.abs(true - pred) / np.abs(true + pred)))


@fault("smape", "numerical")
def smape_hidden_epsilon(y_true: ArrayLike, y_pred: ArrayLike) -> float:
    """adds 1e-8 to each denominator, which swamps small values"""
    true, pred = pair(y_true, y_pred)
    return float(np.mean(2 * np.abs(true - pred) / (np.abs(true) + np.abs(pred) + 1e-8)))


@fault("mase", "formula")
def mase_scaled_by_test_values(
    y_true: ArrayLike, y_pred: ArrayLike, y_train: ArrayLike, period: int = 1
) -> float:
    """takes the naive error from the test values instead of the training series"""
    return inhouse.mase(y_true, y_pred, y_true, period)


@fault("mase", "option")
def mase_ignores_period(
    y_true: ArrayLike, y_pred: ArrayLike, y_train: ArrayLike, period: int = 1
) -> float:
    """scales by the one-step naive error whatever the period"""
    return inhouse.mase(y_true, y_pred, y_train)


@fault("mase", "boundary")
def mase_counts_warm_up(
    y_true: ArrayLike, y_pred: ArrayLike, y_train: ArrayLike, period: int = 1
) -> float:
    """averages the n − period naive errors over all n training rows"""
    rows = np.size(y_train)
    return inhouse.mase(y_true, y_pred, y_train, period) * rows / (rows - period)


@fault("mase", "form")
@quiet
def mase_integers_wrap(
    y_true: ArrayLike, y_pred: ArrayLike, y_train: ArrayLike, period: int = 1
) -> float:
    """subtracts integer training values in their own type, where they wrap around"""
    history = np.ravel(y_train) if is_integer(y_train) else vector("y_train", y_train)
    changes = np.abs((history[period:] - history[:-period]).astype(float))
    return float(inhouse.mae(y_true, y_pred) / (changes.sum() / len(changes)))


@fault("r2", "formula")
def explained_variance(y_true: ArrayLike, y_pred: ArrayLike) -> float:
    """returns the explained variance, which forgives a constant bias"""
    true, predicted = pair(y_true, y_pred)
    return inhouse.r2(true, predicted + np.mean(true - predicted))


@fault("mape", "formula")
@quiet
def ratio_of_sums(y_true: ArrayLike, y_pred: ArrayLike) -> float:
    """divides the total error by the total of the true values, which is the WAPE"""
    true, predicted = pair(y_true, y_pred)
    return float(np.abs(true - predicted).sum() / np.abs(true).sum())


@fault("mape", "numerical")
def guarded_denominator(y_true: ArrayLike, y_pred: ArrayLike) -> float:
    """adds 1e-8 to each denominator, which swamps small values"""
    true, predicted = pair(y_true, y_pred)
    return float(np.mean(np.abs(true - predicted) / (np.abs(true) + 1e-8)))
