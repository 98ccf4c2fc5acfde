"""The table and the plot of `harness cost`."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from harness.checks.cost import QUERIES, Cost
from harness.report.escape import one_line

_MEASURES: dict[str, Callable[[Cost], float]] = {
    "fit, ms": lambda cost: cost.fit_seconds * 1e3,
    f"{QUERIES} queries, ms": lambda cost: cost.query_seconds * 1e3,
    "stored, kB": lambda cost: cost.stored_bytes / 1e3,
}


def table(role: str, costs: Sequence[Cost]) -> str:
    width = max(len(cost.who) for cost in costs) + 2
    lines = [f"{role:<{width + 2}}{'rows':>10}" + "".join(f"{name:>18}" for name in _MEASURES)]
    for cost in costs:
        figures = "".join(f"{measure(cost):>18,.2f}" for measure in _MEASURES.values())
        lines.append(f"  {one_line(cost.who):<{width}}{cost.rows:>10,}{figures}")
    return "\n".join(lines)


def write_plot(by_role: Mapping[str, Sequence[Cost]], path: Path) -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(11, 2.8 * len(by_role)), layout="constrained")
    grid = figure.subplots(len(by_role), len(_MEASURES), squeeze=False)
    for row, (role, costs) in zip(grid, by_role.items(), strict=True):
        for axes, (name, measure) in zip(row, _MEASURES.items(), strict=True):
            for who in dict.fromkeys(cost.who for cost in costs):
                own = [cost for cost in costs if cost.who == who]
                label = one_line(who).replace("$", r"\$").lstrip("_")
                axes.loglog([c.rows for c in own], list(map(measure, own)), "o-", label=label)
            low, high = axes.get_ylim()
            # A flat line should look flat, so no axis spans less than two decades.
            axes.set(
                title=f"{role}: {name}", xlabel="training rows", ylim=(low / 2, max(high, 50 * low))
            )
        row[0].legend(fontsize="small")
    figure.savefig(path)
