"""Record schemas from shapes.yaml: validation, starter files and JSON Schema."""
