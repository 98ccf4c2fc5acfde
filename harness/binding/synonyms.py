"""What people call the roles, their arguments and their methods, for `harness init`."""

import re


def _table(**spellings: str) -> dict[str, str]:
    return {
        spelling: meaning
        for meaning, others in spellings.items()
        for spelling in (meaning.replace("_", "").lower(), *others.split())
    }


_ROLES = _table(
    sse="rss sumsquarederror sumofsquarederror residualsumofsquare",
    mse="meansquarederror meansquareerror",
    rmse="rootmeansquarederror rootmeansquareerror",
    mae="meanabsoluteerror meanabserror",
    r2="rsquared rsquare rsq coefficientofdetermination",
    correlation="corr pearson pearsonr pearsoncorrelation correlationcoefficient",
    mape="meanabsolutepercentageerror meanabsolutepercenterror",
    smape="symmetricmape symmetricmeanabsolutepercentageerror",
    mase="meanabsolutescalederror",
    line="linefit bestfitline slopeintercept slopeandintercept bestfitslopeandintercept "
    "simplelinearregression",
    ols="linreg linear linearregression leastsquare ordinaryleastsquare normalequation "
    "gradientdescent",
    ridge="",
    polynomial="poly polyreg polyfit",
    knn="kneighbor knearestneighbor knearestneighbour nearestneighbor nearestneighbour",
    scaler="standardscaler standardizer standardiser zscorescaler",
    leverage="hatvalue hatdiagonal",
    studentized_residuals="studentisedresiduals",
    cooks_distance="cookdistance cooksd",
    standard_errors="stderrors",
    naive="persistence lastvalue",
    mean_forecast="meanforecaster averageforecast historicaverage",
    drift="naivedrift randomwalkwithdrift",
    seasonal_naive="snaive naiveseasonal",
    holdout="traintest",
    kfold="",
    leave_one_out="loo loocv",
    roll_forward="timeseriessplit walkforward expandingwindow",
    purged_kfold="",
    cross_validate="crossvalidation crossval",
    backtest="",
    lags="lagged lagmatrix lagfeature",
    rolling_mean="movingaverage movingmean rollingaverage sma simplemovingaverage",
    rolling_std="movingstd rollingstdev rollingstandarddeviation",
    forecast_frame="",
)
_BEFORE = re.compile(r"^(calc|calculate|compute|get|my|make|create|fit)_|^(my|s?gd)(?=[A-Z])", re.I)
_AFTER = re.compile(
    r"(score|loss|metric|learner|model|regressor|regression|forecaster|forecast|splitter|splits?|"
    r"s?gd|gradientdescent|indices|cv|fit|percent|pct)$"
)
_ARGUMENTS = {
    "y_true": "y true truth actual actuals yactual obs observed observedarray observations target "
    "targets ytest labels real yreal ysorig",
    "y_pred": "pred preds predicted prediction predictions ypredicted ypredict yhat forecast "
    "forecasts sim simulated simulatedarray fitted estimate ysline",
    "y_train": "train insample history training",
    "period": "m sp season seasonality seasonlength seasonalperiod",
    "horizon": "h steps nsteps nahead fh",
    "window": "w n k size windowsize length period span",
    "n_lags": "lags k n p maxlag numlags",
    "n_neighbors": "k neighbors neighbours nneighbours",
    "alpha": "lam lambda lmbda lamb l2 penalty reg",
    "degree": "deg order d",
    "fit_intercept": "intercept addintercept bias",
    "n_splits": "k folds nfolds numfolds splits",
    "test_size": "testfraction testratio testfrac",
    "random_state": "seed randomseed",
    "gap": "gapsize",
}
METHODS = {
    "fit": ("fit", "addEvidence", "add_evidence", "train", "learn"),
    "predict": ("predict", "query", "forecast", "infer"),
    "transform": ("transform", "scale", "apply"),
    "split": ("split", "splits", "get_splits", "folds"),
}

TABLE_ARGUMENT = re.compile(r"df\w*|\w+_df|data|frame|table|prices|bars|ohlcv?|panel|quotes", re.I)
FEATURE_WORDS = re.compile(
    r"feature|indicator|signal|momentum|rolling|moving|smooth|z_?score|normali[sz]|standardi[sz]|"
    r"volatility|returns|impute|(?<![a-z])(lag|scale|fill|rsi|macd|ema|bollinger)",
    re.I,
)
LABEL_WORDS = re.compile(r"label|target", re.I)
FEATURE_CODE = re.compile(r"\.(rolling|shift|ewm|expanding|diff|pct_change|bfill|ffill|cum\w+)\(")
# A function that seems to act on the world is never called unasked.
ACTIONS = re.compile(
    r"(?<![a-z])(save|write|export|upload|send|post|delete|remove|purge|plot|show|print|download|"
    r"fetch|load|store|submit|place|execute|main|to_(csv|sql|parquet|pickle|excel))(?![a-z])",
    re.I,
)
TIME_COLUMNS = ("date", "datetime", "timestamp", "time", "ds", "day", "month", "period", "t")
GROUP_COLUMNS = ("ticker", "symbol", "unique_id", "id", "series", "asset", "store", "item")


def role_named(name: str) -> str | None:
    for text in (name, _BEFORE.sub("", name)):
        word = _squashed(text)
        while word:
            if role := _ROLES.get(word) or _ROLES.get(word.removesuffix("s")):
                return role
            word = _AFTER.sub("", word) if _AFTER.search(word) else ""
    return None


def argument_named(parameter: str, wanted: list[str]) -> str | None:
    """Which of the role's arguments a parameter stands for."""
    word = _squashed(parameter)
    exact = [name for name in wanted if _squashed(name) == word]
    alike = [name for name in wanted if word in _ARGUMENTS.get(name, "").split()]
    return next(iter(exact + alike), None)


def _squashed(name: str) -> str:
    return name.replace("_", "").lower()
