"""One module for each command, with `run(options) -> exit status`."""
