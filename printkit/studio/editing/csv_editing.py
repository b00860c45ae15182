"""Converts between CSV text and rows of cells. Unchanged rows keep their quoting and spacing."""

import csv
from collections.abc import Iterator, Sequence
from io import StringIO

type Rows = list[list[str]]


def parse_rows(text: str, delimiter: str) -> Rows | None:
    """Return the rows of `text`, split at `delimiter`, or None if its quotes do not match."""
    try:
        return [cells for cells, _ in _iter_records(text, delimiter)]
    except csv.Error:
        return None


def update_csv(text: str, rows: Sequence[Sequence[str]], delimiter: str) -> str:
    """Return `text` changed to hold `rows`, whose cells are separated by `delimiter`."""
    sources = {tuple(cells): source for cells, source in _iter_records(text, delimiter)}
    buffer = StringIO()
    writer = csv.writer(buffer, delimiter=delimiter, lineterminator="\n")
    for row in rows:
        if source := sources.get(tuple(row)):
            buffer.write(source.removesuffix("\n") + "\n")
        else:
            writer.writerow(row)
    return buffer.getvalue()


def _iter_records(text: str, delimiter: str) -> Iterator[tuple[list[str], str]]:
    lines = StringIO(text).readlines()
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    start = 0
    for cells in reader:
        yield cells, "".join(lines[start : reader.line_num])
        start = reader.line_num
