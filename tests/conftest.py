import os
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def data_folder():
    """The real data sets that the project may not ship."""
    if not os.environ.get("HARNESS_DATA"):
        pytest.skip("set HARNESS_DATA to the folder of real data sets")
    return Path(os.environ["HARNESS_DATA"]).resolve()
