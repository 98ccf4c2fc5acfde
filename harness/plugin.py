"""The pytest plugin. Opt in with `-p harness.plugin`; it registers no entry point."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pytest

from harness import options
from harness.errors import UsageError
from harness.report.escape import visible
from harness.report.wording import describe
from harness.runner.plan import Piece, Settings, is_relevant, make_settings, pieces_of, plan
from harness.runner.pool import Pool
from harness.spec import discovery
from harness.spec.loader import load_file
from harness.spec.model import Spec

_POOL = pytest.StashKey[Pool]()
# For each id, the file that defines it and the one under which it was collected.
_FILES = pytest.StashKey[dict[str, tuple[Path, Path]]]()


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("harness")
    group.addoption("--harness-config", type=Path, metavar="FILE", help="default: harness.yaml")
    for name, details in options.RUN_OPTIONS.items():
        group.addoption(f"--harness-{name}", **details)


def pytest_configure(config: pytest.Config) -> None:
    for kind in options.KINDS:
        config.addinivalue_line("markers", f"{kind}: a spec with that kind of claim")
    here = config.invocation_params.dir
    try:
        settings = make_settings(
            config.option.harness_config,
            config.option.harness_subject,
            folder=here if any(here.glob("harness.y*ml")) else config.rootpath,
            # With `--harness-seed random`, every xdist worker must use the controller's draw.
            seed=getattr(config, "workerinput", {}).get("harness_seed", config.option.harness_seed),
            cases=config.option.harness_cases,
            timeout=config.option.harness_timeout,
            data=config.option.harness_data,
        )
    except UsageError as error:
        raise pytest.UsageError(visible(str(error))) from None
    config.stash[_POOL], config.stash[_FILES] = Pool(settings), {}
    config.add_cleanup(config.stash[_POOL].close)


@pytest.hookimpl(optionalhook=True)
def pytest_configure_node(node: Any) -> None:
    node.workerinput["harness_seed"] = _settings(node.config).seed


def pytest_report_header(config: pytest.Config) -> str:
    settings = _settings(config)
    return visible(f"harness: checking {settings.subject_name} (seed {settings.seed})")


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    if file_path.suffix.lower() not in discovery.SUFFIXES:
        return None
    config, file = _settings(parent.config).config, file_path.resolve()
    if file == config.path:
        return None if _is_bare(parent.config) else ConfigFile.from_parent(parent, path=file_path)
    is_listed = discovery.spec_folder(file, config) and discovery.is_spec_file(file, config)
    if is_listed or parent.session.isinitpath(file_path):
        return SpecFile.from_parent(parent, path=file_path)
    return None


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report(collector: pytest.Collector) -> Any:
    """A bare `pytest` runs the config's specs, even where `testpaths` does not reach the config."""
    report = yield
    config = collector.config
    path = _settings(config).config.path
    if isinstance(collector, pytest.Session) and path and _is_bare(config) and report.passed:
        report.result.append(ConfigFile.from_parent(collector, path=path))
    return report


class SpecFile(pytest.File):
    def collect(self) -> Iterator[pytest.Item]:
        settings, first_seen = _settings(self.config), self.config.stash[_FILES]
        try:
            specs = self.specs(settings)
        except UsageError as error:
            raise self.CollectError(visible(str(error))) from None
        # With `harness.yaml::one`, pytest drops the config's other specs after they are collected.
        picks_items = any("::" in argument for argument in self.config.args)
        for spec in specs:
            file = Path(spec.place.path).resolve()
            source, collector = first_seen.setdefault(spec.id, (file, self.path))
            if source != file:
                message = f"{file}: the id {spec.id!r} is also that of {source}. Rename one."
                raise self.CollectError(visible(message))
            if collector != self.path and not picks_items:
                continue  # both its folder and the config lead to it
            pieces = pieces_of(spec, settings.cases)
            for piece in pieces:
                cases = f"[{piece.cases.start}-{piece.cases.stop - 1}]" * (len(pieces) > 1)
                yield SpecItem.from_parent(self, name=spec.id + cases, piece=piece)

    def specs(self, settings: Settings) -> list[Spec]:
        file = self.path.resolve()
        name = discovery.spec_name(file, settings.config, file.parent)
        specs = load_file(file, name, settings.config)
        return [spec for spec in specs if is_relevant(spec, settings)]


class ConfigFile(SpecFile):
    """Stands for all that `harness check` would run with this config."""

    def specs(self, settings: Settings) -> list[Spec]:
        return plan(settings)[0]


class SpecFailure(Exception):
    pass


class SpecItem(pytest.Item):
    def __init__(self, *, piece: Piece, **details: Any) -> None:
        super().__init__(**details)
        self.piece = piece
        self.add_marker(piece.spec.kind)

    def runtest(self) -> None:
        pool = self.config.stash[_POOL]
        try:
            result = pool.finish(self.piece.spec, [pool.run_piece(self.piece)])
        except UsageError as error:
            raise SpecFailure(visible(str(error))) from None
        self.user_properties += [("verdict", result.verdict), ("cases", result.cases)]
        if result.verdict == "skipped":
            pytest.skip(visible(result.message))
        if result.verdict == "waived":
            pytest.xfail(visible(f"waived: {result.waiver}"))
        if result.failed:
            raise SpecFailure(f"{describe(result)}\n\n{visible(result.pasted_test)}".rstrip())

    def repr_failure(self, excinfo: pytest.ExceptionInfo[BaseException], style: Any = None) -> Any:
        if isinstance(excinfo.value, SpecFailure):
            return str(excinfo.value)
        return super().repr_failure(excinfo, style)

    def reportinfo(self) -> tuple[Path, int, str]:
        place = self.piece.spec.place
        return self.config.invocation_params.dir / place.path, place.line - 1, self.name


def _is_bare(config: pytest.Config) -> bool:
    return config.args_source is not pytest.Config.ArgsSource.ARGS


def _settings(config: pytest.Config) -> Settings:
    return config.stash[_POOL].settings
