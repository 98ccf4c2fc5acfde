"""Code that follows each convention, or is only so precise. None of it is wrong."""

import numpy as np
import pandas as pd
from sklearn.linear_model import Ridge
from sklearn.model_selection import KFold


def r2_squared_correlation(y_true, y_pred):
    return np.corrcoef(y_true, y_pred)[0, 1] ** 2


def mape_percent(y_true, y_pred):
    return 100 * np.mean(np.abs((y_true - y_pred) / y_true))


def smape_half(y_true, y_pred):
    return np.mean(np.abs(y_true - y_pred) / (np.abs(y_true) + np.abs(y_pred)))


def smape_percent(y_true, y_pred):
    return 200 * smape_half(y_true, y_pred)


def smape_half_percent(y_true, y_pred):
    return 100 * smape_half(y_true, y_pred)


def mase_test_scaled(y_true, y_pred, y_train, period=1):
    return np.abs(y_true - y_pred).mean() / np.abs(y_true[period:] - y_true[:-period]).mean()


class scaler_ddof1:
    def fit(self, X):
        self.mean, self.spread = X.mean(axis=0), X.std(axis=0, ddof=1)

    def transform(self, X):
        return (X - self.mean) / self.spread


def rolling_std_ddof0(y, window):
    return pd.Series(y).rolling(window).apply(np.std, raw=True)


def lags_reversed(y, n_lags):
    return np.column_stack([pd.Series(y).shift(k) for k in range(n_lags, 0, -1)])


class ridge_times_n:
    share = 1

    def __init__(self, alpha):
        self.alpha = alpha

    def fit(self, X, y):
        model = Ridge(self.alpha * self.share * len(X)).fit(X, y)
        self.coef_, self.intercept_ = model.coef_, model.intercept_

    def predict(self, X):
        return X @ self.coef_ + self.intercept_


class ridge_times_half_n(ridge_times_n):
    share = 0.5


class ridge_penalised_intercept(ridge_times_n):
    def fit(self, X, y):
        design = np.column_stack([np.ones(len(X)), X])
        weights = Ridge(self.alpha, fit_intercept=False).fit(design, y).coef_
        self.coef_, self.intercept_ = weights[1:], weights[0]


def single_mse(y_true, y_pred):
    return np.mean((np.float32(y_true) - np.float32(y_pred)) ** 2)


def rounded_mae(y_true, y_pred):
    return round(np.abs(y_true - y_pred).mean(), 3)


def rounded_percent(y_true, y_pred):
    return round(mape_percent(y_true, y_pred), 2)


def whole_percent(y_true, y_pred):
    return round(mape_percent(y_true, y_pred))


class Descent:
    """Gradient descent with a safe step. It stops at its tolerance or when its steps run out."""

    def fit(self, X, y):
        self.centre = X.mean(axis=0)
        centred = X - self.centre
        gram, moments = centred.T @ centred, centred.T @ (y - y.mean())
        # Each squaring doubles the steps taken, so this is 2**16 of them.
        step = 1 / np.trace(gram)
        decay, self.slopes = np.eye(len(gram)) - step * gram, step * moments
        for _ in range(16):
            if np.abs(decay).max() < 1e-3:
                self.slopes = self.slopes + decay @ self.slopes
                break
            self.slopes, decay = self.slopes + decay @ self.slopes, decay @ decay
        self.level = y.mean()

    def predict(self, X):
        return (X - self.centre) @ self.slopes + self.level


class BiasedDescent(Descent):
    def predict(self, X):
        return 1.01 * super().predict(X)


def kfold_shuffled(n_splits=5, random_state=None):
    return KFold(n_splits, shuffle=True, random_state=random_state)
