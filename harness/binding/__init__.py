"""Who plays each role: harness.yaml, and loading and adapting the code that it names."""
