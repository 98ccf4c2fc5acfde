"""YAML to a validated Spec with positions; the expression language; the JSON Schema."""
