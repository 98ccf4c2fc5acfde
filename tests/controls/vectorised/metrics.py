import numpy as np

from .arrays import aligned, centred, flat, require


def _both(y_true, y_pred):
    return aligned(flat(y_true), flat(y_pred))


def _errors(y_true, y_pred):
    return np.subtract(*_both(y_true, y_pred))


def sse(y_true, y_pred):
    errors = _errors(y_true, y_pred)
    return errors @ errors


def mse(y_true, y_pred):
    return np.square(_errors(y_true, y_pred)).mean()


def rmse(y_true, y_pred):
    errors = _errors(y_true, y_pred)
    return np.linalg.norm(errors) / np.sqrt(errors.size)


def mae(y_true, y_pred):
    return np.abs(_errors(y_true, y_pred)).mean()


def r2(y_true, y_pred):
    true, pred = _both(y_true, y_pred)
    unexplained = mse(true, pred)
    if np.ptp(true) == 0 and np.isfinite(unexplained):
        return float(np.array_equal(true, pred))
    return 1 - unexplained / np.square(centred(true)).mean()


def correlation(y_true, y_pred):
    both = np.column_stack(_both(y_true, y_pred))
    if not np.isfinite(both).all():
        return np.nan
    if (np.ptp(both, axis=0) == 0).any():
        return 0.0
    return np.corrcoef(centred(both), rowvar=False)[0, 1]


def mape(y_true, y_pred):
    true, pred = _both(y_true, y_pred)
    # At a zero target this is scikit-learn's value.
    return np.abs((true - pred) / np.where(true == 0, np.finfo(float).eps, true)).mean()


def smape(y_true, y_pred):
    true, pred = _both(y_true, y_pred)
    size = (np.abs(true) + np.abs(pred)) / 2
    return np.divide(np.abs(true - pred), size, out=np.zeros_like(size), where=size != 0).mean()


def mase(y_true, y_pred, y_train, period=1):
    history = flat(y_train)
    require(0 < period < history.size, "more than one period of history")
    with np.errstate(divide="ignore", invalid="ignore"):
        return mae(y_true, y_pred) / mae(history[period:], history[:-period])
