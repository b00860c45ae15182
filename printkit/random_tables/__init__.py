"""Random tables that both print and roll from one definition. docs/random-tables.md describes the format."""

from printkit.random_tables.loading import RandomTables, format_with_fields, load_tables, resolve_tables_path
from printkit.random_tables.model import TableSetting

__all__ = ["RandomTables", "TableSetting", "format_with_fields", "load_tables", "resolve_tables_path"]
