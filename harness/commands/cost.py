"""`harness cost`"""

from argparse import Namespace
from functools import partial
from pathlib import Path

from harness.binding.isolation import Failed, isolated
from harness.checks.cost import costs
from harness.commands.output import say
from harness.errors import UsageError
from harness.report.cost import table, write_plot
from harness.runner.plan import make_settings

SIZES = (100, 1_000, 10_000, 100_000)
ROW_LIMITS = (10, 10_000_000)
ROLE_SECONDS = 300.0


def run(options: Namespace) -> int:
    settings = make_settings(options.config, options.subject)
    config, sizes = settings.config, sorted(set(options.rows or SIZES))
    roles = [role for role in settings.roles if config.roles[role].shape == "model"]
    if not roles:
        raise UsageError("nothing ran: no model is bound, such as ols, ridge, polynomial or knn.")
    if sizes[0] < ROW_LIMITS[0] or sizes[-1] > ROW_LIMITS[1]:
        raise UsageError("--rows must lie from {:,} to {:,}.".format(*ROW_LIMITS))
    say(f"Costs of {settings.subject_name}")
    jobs = [partial(costs, role, config, settings.subject, sizes) for role in roles]
    measured = {}
    for role, outcome in zip(roles, isolated(jobs, ROLE_SECONDS), strict=True):
        if isinstance(outcome, Failed) and "cannot import" in outcome.why:
            raise UsageError(outcome.why)
        if isinstance(outcome, Failed):
            say(f"\n{role} was not measured: {outcome.why}")
        else:
            measured[role] = outcome
            say("\n" + table(role, outcome))
    plot: Path | None = options.plot
    if measured and plot:
        try:
            write_plot(measured, plot)
        except (OSError, ValueError) as error:
            raise UsageError(f"cannot write the plot to {plot}: {error}") from None
    elif measured:
        say("\nAdd --plot cost.svg for a picture.")
    return int(len(measured) < len(roles))
