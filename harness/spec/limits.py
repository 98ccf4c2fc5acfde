"""Bounds on what a file may ask for. Each is far above real use; docs/limits.md lists them."""

FILE_BYTES = 64_000  # also the characters of all its values, once aliases are expanded
NESTING = 30  # of YAML
NODES = 10_000  # values in a file, once aliases are expanded
MISTAKES = 50  # shown for one file
NAMES = 200  # defined by one spec
NAME_LENGTH = 60
EXPRESSION_LENGTH = 5_000
EXPRESSION_DEPTH = 60
SWEEP_POINTS = 200
CASES = 100_000_000
DRAWS = 1_000_000

ARRAY_SIZE = 5_000_000  # numbers in one array
DIMENSIONS = 6  # of an array, and of lists within lists

# For one case.
CASE_SIZE = 50_000_000  # numbers read or made
STEPS = 100_000  # rounds of `sweep`, `for_each` and `[... for ...]`
OPERATIONS = 1_000_000
ROLE_CALLS = 20_000

TOO_DEEP = f"this is nested more than {NESTING} deep."
EXPRESSION_TOO_DEEP = f"this is nested more than {EXPRESSION_DEPTH} deep. Name its parts."
