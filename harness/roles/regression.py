"""Models that are fitted to a table, and the diagnostics of least squares."""

from typing import Any

import numpy as np

from harness.data.draw import Array, Draw
from harness.roles.role import Inputs, Part, Role, dimensionless, with_options


def table(draw: Draw, rows: int, spare_rows: int = 1) -> Inputs:
    """Correlated features off the origin, a noisy target, and new rows partly out of range."""
    columns, new_rows = _columns(draw, rows, spare_rows), draw.count(1, 6)
    if rows > 160 and draw.chance(0.6):
        new_rows = min(rows // 3, 1300)
    raw = draw.normal(rows + new_rows, columns)
    raw += 0.5 * raw[:, :1]
    raw[rows:] *= 1.5
    # Spacing the first column out keeps the smallest tables well conditioned.
    raw[:rows, 0] += np.argsort(np.argsort(raw[:rows, 0])) / rows
    if rows >= 10 and draw.chance(0.15):
        raw[draw.count(0, rows - 1), -1] = 12  # a row of high leverage
    scales = draw.rng.uniform(0.5, 4, columns)
    X = (raw + draw.rng.uniform(-1.5, 1.5, columns)) * scales
    noise = draw.choice((1, 0.1, 5)) * draw.normal(rows)
    if rows >= 10 and draw.chance(0.25):
        noise[draw.count(0, rows - 1)] = draw.choice((10, -50)) * noise.std()
    y = X[:rows] @ (3 * draw.normal(columns) / scales) + draw.number(-10, 10) + noise
    return {"X": X[:rows], "y": y, "X_new": X[rows:]}


def _columns(draw: Draw, rows: int, spare_rows: int) -> int:
    if rows <= 160:
        return draw.count(1, max(1, min((rows - spare_rows + 2) // 3, 5)))
    if rows > 1000:
        return draw.count(2, 5)
    return draw.integer(33, 40) if draw.is_bold else draw.count(1, 14)


def _only(inputs: Inputs, *names: str) -> Inputs:
    return {name: inputs[name] for name in names}


def _points(draw: Draw, rows: int) -> Inputs:
    inputs = table(draw, rows)
    return {"x": inputs["X"][:, 0].copy(), "y": inputs["y"]}


def _ols(draw: Draw, rows: int) -> Inputs:
    return table(draw, rows) | {"fit_intercept": not draw.chance(0.35)}


def _ridge(draw: Draw, rows: int) -> Inputs:
    return table(draw, rows) | {"alpha": draw.choice((1.0, 0.5, 2, 0.01, 10.0, 300.0))}


def _curve(draw: Draw, rows: int) -> Inputs:
    degree = draw.count(1, max(1, min(rows // 2, 6)))
    grid = (draw.rng.permutation(rows) + draw.rng.uniform(0.25, 0.75, rows)) / rows
    width, centre = draw.choice((1.5, 1, 2)), draw.number(-0.3, 0.3)
    x = width * (2 * grid - 1 + centre)
    y = 3 * np.sin(2 * x) + x * draw.number(-2, 2) + draw.number(-5, 5) + draw.normal(rows)
    x_new = width * draw.rng.uniform(-1.3, 1.3, draw.count(1, 6))
    return {"X": x[:, None], "y": y, "X_new": x_new[:, None], "degree": degree}


def _neighbours(draw: Draw, rows: int) -> Inputs:
    inputs = table(draw, rows)
    count = draw.option(1, rows, (5, 9, 60))
    weights = draw.choice(("uniform", "distance"))
    # Every query costs a pass over the rows.
    return inputs | {"X_new": inputs["X_new"][:300], "n_neighbors": count, "weights": weights}


def _queries_on_training_rows(draw: Draw, inputs: Inputs) -> Inputs:
    X = inputs["X"].copy()
    X[1 : draw.choice((2, 3, 4, 1))] = X[0]
    X_new = np.vstack([X[[0, -1]], inputs["X_new"]])
    return inputs | {
        "X": X,
        "X_new": X_new,
        "weights": draw.choice(("distance",) * 3 + ("uniform",)),
    }


def _more_neighbours_than_rows(draw: Draw, inputs: Inputs) -> Inputs:
    return inputs | {"n_neighbors": len(inputs["X"]) + draw.count(1, 2)}


def _every_row_a_neighbour(draw: Draw, inputs: Inputs) -> Inputs:
    return inputs | {"n_neighbors": len(inputs["X"])}


def _target_scale(inputs: Inputs) -> float:
    return float(np.std(inputs["y"]))


def _slope_scale(columns: Array, inputs: Inputs) -> Any:
    """The change in each coefficient that would move the fitted values by y's own spread."""
    size = np.sqrt(np.mean(columns**2, axis=0))
    return _target_scale(inputs) / np.where(size > 0, size, 1)


def _power_scale(inputs: Inputs) -> Any:
    return _slope_scale(inputs["X"] ** np.arange(inputs["degree"] + 1), inputs)


def _column_scale(inputs: Inputs) -> Any:
    return np.abs(inputs["X"]).max(axis=0)


def _model(name: str, meaning: str, **details: Any) -> Role:
    steps = "model.fit(X, y)"
    return Role(
        name=name, area="regression", meaning=meaning, shape="model", steps=steps, **details
    )


def _diagnostic(name: str, meaning: str, spare_rows: int, *data: str) -> Role:
    return Role(
        name=name,
        area="diagnostics",
        meaning=meaning,
        data=data,
        sample=lambda draw, rows: _only(table(draw, rows, spare_rows), *data),
        fewest_rows=spare_rows + 1,
        most_rows=5000 if name in ("leverage", "standard_errors") else 2600,
    )


_NEW = Part("model.predict(X_new)", scale=_target_scale)
_FITTED = Part("model.predict(X)", scale=_target_scale)
_LINEAR = (
    _FITTED,
    _NEW,
    Part("model.coef_", "coef_", lambda inputs: _slope_scale(inputs["X"], inputs)),
    Part("model.intercept_", "intercept_", _target_scale),
)

ROLES = (
    Role(
        name="line",
        area="regression",
        meaning="The slope and intercept of y on x, by least squares.",
        data=("x", "y"),
        fields=("slope", "intercept"),
        sample=_points,
        fewest_rows=2,
        parts=(
            Part(
                "result",
                scale=lambda inputs: np.array(
                    [_slope_scale(inputs["x"], inputs), _target_scale(inputs)]
                ),
            ),
        ),
    ),
    _model(
        "ols",
        "Ordinary least squares.",
        options={"fit_intercept": True},
        optional=("fit_intercept",),
        sample=_ols,
        fewest_rows=2,
        parts=_LINEAR,
    ),
    _model(
        "ridge",
        "Minimises SSE + alpha·‖coef‖². The intercept is free.",
        options={"alpha": 1.0},
        sample=_ridge,
        fewest_rows=2,
        edges=tuple(with_options(alpha=alpha) for alpha in (0.0, 1e-9, 1e9)),
        parts=_LINEAR,
    ),
    _model(
        "polynomial",
        "Least squares on the powers of X's one column. coef_ ascends, with the constant first.",
        options={"degree": 1},
        sample=_curve,
        fewest_rows=2,
        refusable_edges=(with_options(degree=0),),
        parts=(_FITTED, _NEW, Part("model.coef_", "coef_", _power_scale)),
    ),
    _model(
        "knn",
        "The mean target of the nearest rows, by Euclidean distance. weights='distance' weighs "
        "by 1/d, and at distance 0 averages the coincident neighbours. Ties may break either way.",
        options={"n_neighbors": 5, "weights": "uniform"},
        optional=("weights",),
        sample=_neighbours,
        edges=(
            *[_queries_on_training_rows] * 2,
            _every_row_a_neighbour,
            _more_neighbours_than_rows,
        ),
        parts=(_NEW,),
    ),
    Role(
        name="scaler",
        area="features",
        meaning="z-scores with ddof 0. A constant column gives 0.",
        shape="scaler",
        sample=lambda draw, rows: _only(table(draw, rows), "X", "X_new"),
        fewest_rows=2,
        steps="model.fit(X)",
        parts=(
            Part("model.transform(X)", scale=dimensionless),
            Part("model.transform(X_new)", scale=dimensionless),
            Part("model.inverse_transform(model.transform(X))", "inverse_transform", _column_scale),
            Part("model.inverse_transform(X_new)", "inverse_transform", _column_scale),
        ),
    ),
    _diagnostic("leverage", "The diagonal of the hat matrix, with an intercept.", 1, "X"),
    _diagnostic(
        "studentized_residuals",
        "Each residual over its standard error, with σ estimated without that row.",
        3,
        "X",
        "y",
    ),
    _diagnostic("cooks_distance", "Cook's distance of each row, with an intercept.", 2, "X", "y"),
    _diagnostic(
        "standard_errors", "Those of the OLS coefficients, the intercept's first.", 2, "X", "y"
    ),
)
