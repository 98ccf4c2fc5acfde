"""The HTML report: one file, with no script and nothing to fetch."""

from base64 import b64encode
from collections import defaultdict
from collections.abc import Iterable
from urllib.parse import quote

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from harness.report import facts, plots, wording
from harness.report.escape import encodable, visible
from harness.report.findings import Severity, findings
from harness.report.matrix import matrix
from harness.result import Plot, Result, Run


def render(run: Run) -> str:
    environment = Environment(
        loader=PackageLoader("harness.report"),
        autoescape=True,
        finalize=lambda value: value if isinstance(value, Markup) else visible(str(value)),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.globals.update(facts=facts, wording=wording, coloured=plots.coloured)
    environment.filters.update(anchor=_anchor, breakable=_breakable, picture=_picture)
    rest = [result for result in run.results if not result.failed]
    return environment.get_template("page.html").render(
        run=run,
        findings=findings(run),
        harder=Severity.HARDER,
        matrix=matrix(run),
        # The plots of a sweep tell the most, and the folds of a splitter the least.
        pictured=sorted(
            (result for result in rest if result.plots),
            key=lambda result: (result.kind != "statistical", bool(result.family)),
        ),
        claims=_by_area(result for result in rest if not result.plots and not result.family),
        families=_by_role(result for result in rest if result.family and not result.plots),
    )


def _by_area(results: Iterable[Result]) -> dict[str, list[Result]]:
    areas = defaultdict(list)
    for result in results:
        areas[result.id.rpartition("/")[0]].append(result)
    return areas


def _by_role(results: Iterable[Result]) -> dict[str, list[Result]]:
    roles = defaultdict(list)
    for result in results:
        roles[", ".join(result.roles)].append(result)
    return roles


def _anchor(spec_id: str) -> str:
    return "spec-" + quote(encodable(spec_id))


def _breakable(spec_id: str) -> Markup:
    """A long id then wraps between its words."""
    return Markup("_<wbr>").join(visible(spec_id).split("_"))


def _picture(plot: Plot) -> Markup:
    # As an image, the SVG can neither run anything nor clash with the ids of the page.
    return Markup("data:image/svg+xml;base64," + b64encode(plots.svg(plot).encode()).decode())
