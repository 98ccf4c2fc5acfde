"""`harness validate`"""

from argparse import Namespace

from harness.runner.plan import make_settings, plan


def run(options: Namespace) -> int:
    settings = make_settings(options.config, paths=tuple(options.paths))
    specs, _ = plan(settings)
    config = " and the config" * bool(settings.config.name)
    print(f"No mistakes in {len(specs)} spec{'s' * (len(specs) != 1)}{config}.")
    return 0
