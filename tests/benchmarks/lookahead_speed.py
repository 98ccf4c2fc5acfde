"""The look-ahead check's own time beside the pipeline's, for 30 pandas indicators."""

from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

from harness.lookahead.check import check_pipeline
from harness.lookahead.entry import Pipeline
from tests.lookahead.examples import prices, thirty_indicators


def measure(rows: int) -> tuple[float, float]:
    """The harness's own seconds, reading the CSV file included, and the pipeline's."""
    in_pipeline = 0.0

    def timed(table):
        nonlocal in_pipeline
        start = perf_counter()
        features = thirty_indicators(table)
        in_pipeline += perf_counter() - start
        return features

    with TemporaryDirectory() as folder:
        path = Path(folder, "prices.csv")
        prices(rows, freq="min").to_csv(path, index=False, float_format="%.4f")
        start = perf_counter()
        result = check_pipeline(timed, Pipeline("speed", "timed", path, time="Date"), seed=0)
        total = perf_counter() - start
    assert result.verdict == "pass", result.message
    return total - in_pipeline, in_pipeline
