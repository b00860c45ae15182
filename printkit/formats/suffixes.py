"""The file name suffixes of the input formats. Importing them loads no parser."""

YAML_SUFFIXES = (".yaml", ".yml")
CSV_SUFFIXES = (".csv", ".tsv")
WORKBOOK_SUFFIXES = (".xlsx", ".xlsm", ".xls", ".ods")
SPREADSHEET_SUFFIXES = (*CSV_SUFFIXES, *WORKBOOK_SUFFIXES)
IMAGE_SUFFIXES = (".png", ".jpg", ".jpeg", ".webp", ".gif", ".svg")
