"""CSV, TSV and workbook parsing."""
