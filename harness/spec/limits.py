"""Bounds on what a file may ask for. Each is far above real use."""

FILE_BYTES = 200_000
NESTING = 30  # of YAML, and of an expression
NODES = 50_000  # values in a file once its aliases are expanded
EXPRESSION_LENGTH = 5_000
ARRAY_SIZE = 5_000_000  # numbers in one array
CASE_SIZE = 50_000_000  # numbers that all the steps of one case may produce
STEPS = 100_000  # rounds of `sweep`, `for_each` and `[... for ...]` in one case
SWEEP_POINTS = 200
CASES = 100_000_000
DRAWS = 1_000_000

TOO_DEEP = f"this is nested more than {NESTING} deep."
