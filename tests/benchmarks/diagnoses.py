"""Takes each planted fault out of the look-alikes in turn, and shows the diagnosis that it gets.

python -m tests.benchmarks.diagnoses
"""

from unittest.mock import patch

from harness.checks import diagnosis
from harness.faults import FAULTS
from tests.verdicts.stages import first_failure

if __name__ == "__main__":
    diagnosed = 0
    for fault in FAULTS:
        with patch.object(diagnosis, "FAULTS", [other for other in FAULTS if other is not fault]):
            result = first_failure(fault)
        if result and result.diagnosis:
            diagnosed += 1
            print(f"{fault.name} {fault.mistake}.\n    {' '.join(result.diagnosis.split())}")
    print(f"{diagnosed} of {len(FAULTS)} faults still get a diagnosis.")
