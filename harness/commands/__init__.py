"""One module for each command. Each has `run(options) -> exit status`."""
