"""The {{ }} expression language: evaluation, sandbox, filters and budget."""
