"""Limits on the size of input files. docs/data-files.md documents them."""

MEGABYTE = 1_000_000
MAX_TEXT_BYTES = 20 * MEGABYTE
MAX_BINARY_BYTES = 50 * MEGABYTE  # a workbook or a filled PDF
MAX_WORKBOOK_MEMORY_BYTES = 1000 * MEGABYTE
WORKBOOK_TIMEOUT_SECONDS = 30
MAX_NESTING_DEPTH = 64
MAX_VALUES = 1_000_000  # per file, counting each use of a YAML alias in full
MAX_CELLS = 5_000_000  # per spreadsheet, counting the empty cells between A1 and the last value
MAX_RECORDS = 2_000  # per file
MAX_UNKNOWN_KEYS = 100  # reported per file, before validation stops
MAX_LIST_ITEMS = 1_000  # in a list whose schema sets no `max`
MAX_FORM_FIELDS = 10_000
MAX_SCHEMA_FIELDS = 20_000  # per schema, counting each blank row
MAX_WORDS = 5_000  # in a text whose schema sets no `words`
MAX_CHARACTERS_PER_WORD = 40
MAX_HELP_CHARACTERS = 5_000
