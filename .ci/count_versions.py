"""Fails unless tox ran the tests on enough Python versions: it skips a missing one quietly."""

import json
import re
import sys
from pathlib import Path

LEAST = 3

environments = json.loads(Path(sys.argv[1]).read_text())["testenvs"]
ran = [name for name, log in environments.items() if re.fullmatch(r"py\d+", name) and "test" in log]
print(f"The tests ran on {len(ran)} Python versions: {', '.join(ran)}.")
if len(ran) < LEAST:
    sys.exit(f"At least {LEAST} are needed.")
