"""Plans a run, and executes it in worker processes. The command and the plugin both use it."""
