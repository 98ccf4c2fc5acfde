"""`harness schema`"""

import json
from argparse import Namespace
from importlib import import_module

_SCHEMAS = {
    "spec": ("harness.spec.schema", "SPEC_SCHEMA"),
    "config": ("harness.binding.config", "CONFIG_SCHEMA"),
    "report": ("harness.report.json_report", "REPORT_SCHEMA"),
}


def run(options: Namespace) -> int:
    module, name = _SCHEMAS[options.of]
    print(json.dumps(getattr(import_module(module), name), indent=2))
    return 0
