"""`harness list`"""

import sys
from argparse import Namespace

from harness.errors import UsageError
from harness.report.escape import encodable, one_line
from harness.runner.plan import make_settings, plan


def run(options: Namespace) -> int:
    settings = make_settings(options.config, options.subject, paths=tuple(options.paths))
    if options.roles:
        rows = [
            (role.name, f"{role.signature}: {role.meaning}")
            for role in settings.config.roles.values()
        ]
    else:
        specs, _ = plan(settings, options.k, options.kind)
        rows = [(spec.id, f"{spec.kind:<11}  {spec.claim}") for spec in specs]
    if not rows:
        raise UsageError("no spec matches the selection.")
    width = max(len(name) for name, _ in rows)
    for name, text in rows:
        print(encodable(one_line(f"{name:<{width}}  {text}"), sys.stdout.encoding))
    return 0
