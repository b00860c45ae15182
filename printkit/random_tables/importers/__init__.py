"""Converts tables that people already have to the structure of a YAML table."""
