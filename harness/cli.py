"""The command line. A command's module is imported only when it runs, to keep --help quick."""

import argparse
import os
import signal
import sys
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path

from harness import options as types
from harness.errors import UsageError
from harness.report.escape import encodable, visible

_EXIT_STATUS = (
    "exit status: 0, everything that ran holds; 1, a claim fails or is undecided, or the subject "
    "raised, hung or crashed; 2, a spec, config, data file or option is wrong, the subject cannot "
    "be imported, or nothing ran."
)


def main(arguments: Sequence[str] | None = None) -> int:
    arguments = sys.argv[1:] if arguments is None else arguments
    try:
        options = _parser().parse_args(arguments)
    except SystemExit as stop:
        if stop.code:
            types.clear_reports_after_mistake(arguments)
        raise
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        status: int = import_module(f"harness.commands.{options.command}").run(options)
        sys.stdout.flush()
    except UsageError as error:
        print(encodable(visible(str(error)), sys.stderr.encoding), file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:  # as in `harness list | head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    return status


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="harness",
        description="Checks regression and forecasting code against specs, scikit-learn, "
        "statsmodels and exact arithmetic.",
    )
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")

    def command(name: str, purpose: str, *, takes_specs: bool = False) -> argparse.ArgumentParser:
        sub = commands.add_parser(name, help=purpose, description=purpose, allow_abbrev=False)
        if takes_specs:
            sub.add_argument(
                "paths", nargs="*", type=Path, metavar="SPEC_PATH", help="files or folders"
            )
            sub.add_argument("--config", type=Path, metavar="FILE", help="default: harness.yaml")
        return sub

    def selecting(sub: argparse.ArgumentParser) -> None:
        sub.add_argument("-k", default="", metavar="EXPR", help="select by id, as in pytest")
        sub.add_argument("--kind", choices=types.KINDS, help="select one kind of claim")

    check = command("check", "run specs on the subject", takes_specs=True)
    check.epilog = _EXIT_STATUS
    selecting(check)
    for name, details in types.RUN_OPTIONS.items():
        check.add_argument(f"--{name}", **details)
    check.add_argument(
        "-n", type=types.workers, default=1, metavar="WORKERS", help="a number, or auto"
    )
    check.add_argument(
        "--shard", type=types.shard, metavar="I/N", help="run one of N shares of the specs"
    )
    for name in ("json", "junit", "html", "markdown"):
        check.add_argument(f"--{name}", type=Path, metavar="FILE", help=f"write a {name} report")
    check.add_argument("-v", "--verbose", action="store_true", help="show every result in full")
    check.add_argument(
        "--dry-run",
        action="store_const",
        dest="command",
        const="dry_run",
        default="check",
        help="call each binding once, show the call and its answer, and judge nothing",
    )

    init = command("init", "propose bindings for your code, and write them to harness.yaml")
    init.add_argument(
        "targets", nargs="*", metavar="MODULE_OR_FILE", help="modules, .py files or folders"
    )
    init.add_argument("--config", type=Path, metavar="FILE", help="default: harness.yaml")
    init.add_argument(
        "--timeout", type=types.seconds, metavar="SECONDS", help="for each import and candidate"
    )

    new = command("new", "write a starter spec")
    new.add_argument(
        "name", nargs="?", default="my_claim", help="a name, or the path of a .yaml file"
    )
    new.add_argument("--config", type=Path, metavar="FILE", help="default: harness.yaml")

    command(
        "validate", "find the mistakes in specs and the config, running nothing", takes_specs=True
    )

    listing = command("list", "show the specs that check would run", takes_specs=True)
    selecting(listing)
    listing.add_argument("--subject", **types.RUN_OPTIONS["subject"])
    listing.add_argument("--roles", action="store_true", help="show the roles instead")

    schema = command("schema", "print a JSON Schema")
    schema.add_argument("of", nargs="?", default="spec", choices=("spec", "config", "report"))

    audit = command(
        "audit", "run specs against planted faults, to show that they can fail", takes_specs=True
    )
    selecting(audit)
    for name in ("seed", "data"):
        audit.add_argument(f"--{name}", **types.RUN_OPTIONS[name])
    audit.add_argument(
        "-n", type=types.workers, default=1, metavar="WORKERS", help="a number, or auto"
    )
    audit.add_argument("--json", type=Path, metavar="FILE", help="write which spec catches which")
    audit.add_argument("--full", action="store_true", help="try every pair of a spec and a fault")

    cost = command("cost", "show fit time, query time and stored size against the number of rows")
    cost.add_argument("--config", type=Path, metavar="FILE", help="default: harness.yaml")
    cost.add_argument("--subject", **types.RUN_OPTIONS["subject"])
    cost.add_argument("--rows", type=types.cases, nargs="+", metavar="N", help="the sizes to try")
    cost.add_argument("--plot", type=Path, metavar="FILE", help="write the plot, as SVG or PNG")
    return parser
