"""Normalizes a table to a rectangle, whether it was written with pipes or in HTML."""

from printkit.core.content import Element
from printkit.core.diagnostics import create_input_error

MAX_COLUMNS = 100


def normalize_table(table: Element) -> list[Element]:
    """Return `table` with short rows padded and an empty header removed, or nothing if it has no cells.

    A position that another cell covers, by `across` or `down`, has no cell of its own.
    """
    rows = list(table.children)
    alignments: list[str] = table.options.get("aligns", [])
    filled_counts, column_count = _measure_rows(rows, alignments)
    if not column_count:
        return []
    for row, filled_count in zip(rows, filled_counts, strict=True):
        if filled_count < column_count:
            row.children = [*row.children, *(Element("text", row.location) for _ in range(column_count - filled_count))]
    header_flags = [row.options.pop("header", False) for row in rows]
    header_count = header_flags.index(False) if False in header_flags else len(rows)
    header_cells = (cell for row in rows[:header_count] for cell in row.children)
    if header_count < len(rows) and not any(cell.spans or cell.options for cell in header_cells):
        rows, header_count = rows[header_count:], 0
    table.children = rows
    table.options.update(header=header_count, aligns=alignments + [""] * (column_count - len(alignments)))
    return [table]


def _measure_rows(rows: list[Element], alignments: list[str]) -> tuple[list[int], int]:
    """Return the filled column count of each row, and the table's. Cells' alignments move to `alignments`."""
    first_free_rows = [0] * MAX_COLUMNS  # for each column, the first row that no cell above covers
    filled_counts = []
    column_count = 0
    for row_index, row in enumerate(rows):
        column_index = 0
        for cell in row.children:
            while column_index < column_count and first_free_rows[column_index] > row_index:
                column_index += 1
            column_span = cell.options.get("across", 1)
            if column_index + column_span > MAX_COLUMNS:
                message = f"The table has more than {MAX_COLUMNS} columns."
                raise create_input_error(message, row.location, "Split it into several.", code="limit-exceeded")
            if (alignment := cell.options.pop("align", "")) and column_span == 1:
                alignments += [""] * (column_index + 1 - len(alignments))
                alignments[column_index] = alignments[column_index] or alignment
            if "down" in cell.options:
                row_span = cell.options["down"] = min(cell.options["down"], len(rows) - row_index)
                first_free_rows[column_index : column_index + column_span] = [row_index + row_span] * column_span
            column_index += column_span
        column_count = max(column_count, column_index)
        covered_count = sum(free_row > row_index for free_row in first_free_rows[column_index:column_count])
        filled_counts.append(column_index + covered_count)
    return filled_counts, column_count
