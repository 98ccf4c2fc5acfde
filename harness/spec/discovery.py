"""Finds the specs of a run, and gives each its id."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from harness.binding.config import Config
from harness.errors import FileMistakes, Mistake, UsageError
from harness.spec.loader import load_file
from harness.spec.model import Spec

SUFFIXES = (".yaml", ".yml")

_PACKAGE = Path(__file__).resolve().parents[1]
# A wheel carries the specs inside the package. A checkout has them beside it.
BUNDLED = _PACKAGE / "specs" if (_PACKAGE / "specs").is_dir() else _PACKAGE.parent / "specs"


def load_specs(paths: Sequence[Path], config: Config) -> list[Spec]:
    """With no paths: the bundled specs, and the config's own specs and pipelines."""
    specs: list[Spec] = []
    mistakes: list[Mistake] = []
    for file, name in spec_files(paths or [BUNDLED, *config.specs], config).items():
        try:
            specs += load_file(file, name, config)
        except FileMistakes as error:
            mistakes += error.mistakes
    if not paths:
        specs += pipeline_specs(config)
    first: dict[str, Spec] = {}
    for spec in specs:
        if (earlier := first.setdefault(spec.id, spec)) is not spec:
            message = f"the id {spec.id!r} is also that of {earlier.place.path}. Rename one."
            mistakes.append(Mistake(spec.place, message))
    if mistakes:
        raise FileMistakes(mistakes)
    return sorted(specs, key=lambda spec: spec.id)


def pipeline_specs(config: Config) -> list[Spec]:
    return [
        Spec(
            id=f"causal/{name}",
            place=place,
            claim=f"{pipeline.call} uses only the rows "
            f"{'up to' if pipeline.sees == 'present' else 'before'} each row's time.",
            check=pipeline,
        )
        for name, (pipeline, place) in config.causal.items()
    ]


def spec_files(paths: Sequence[Path], config: Config) -> dict[Path, str]:
    """Each file once, with its path within its spec folder."""
    files: dict[Path, str] = {}
    for given in paths:
        if not os.path.exists(given):  # noqa: PTH110 (Path.exists raises on an overlong name)
            raise UsageError(f"{given}: there is no such file or folder.")
        path = given.resolve()
        found = list(_yaml_under(path, config)) if path.is_dir() else [path]
        if not found:
            raise UsageError(f"{given}: this folder holds no .yaml or .yml file.")
        for file in found:
            files.setdefault(file, spec_name(file, config, path if path.is_dir() else path.parent))
    return files


def spec_folder(file: Path, config: Config) -> Path | None:
    folders = (BUNDLED, *(folder.resolve() for folder in config.specs))
    return next((folder for folder in folders if folder in (file, *file.parents)), None)


def spec_name(file: Path, config: Config, otherwise: Path) -> str:
    folder = spec_folder(file, config) or otherwise
    return file.relative_to(file.parent if folder == file else folder).with_suffix("").as_posix()


def is_spec_file(file: Path, config: Config) -> bool:
    is_config = file.resolve() == config.path
    return file.suffix.lower() in SUFFIXES and not file.name.startswith(".") and not is_config


def _yaml_under(folder: Path, config: Config) -> Iterator[Path]:
    for file in sorted(folder.rglob("*")):
        is_hidden = any(part.startswith(".") for part in file.relative_to(folder).parts)
        if is_spec_file(file, config) and not is_hidden and not file.is_dir():
            yield file
