"""Assigns a workbook's embedded images to the rows that they are in or over."""

from collections import defaultdict
from pathlib import PurePosixPath

from printkit.core.located import ImageReference, LocatedString, create_image_reference
from printkit.formats.spreadsheet.cells import EmbeddedImage
from printkit.formats.spreadsheet.grid import CellGrid, GridRow
from printkit.formats.suffixes import IMAGE_SUFFIXES
from printkit.runtime.disk_cache import store_file

type RowImages = dict[int, dict[int, ImageReference]]  # by row number and column index


def assign_images(grid: CellGrid, header: GridRow | None, rows: list[GridRow]) -> RowImages:
    """Return the images of `grid` that belong to the data `rows` under `header`.

    An image stays in its own column if that has a heading and no other text. Otherwise it moves to such a column
    that has images, or else to a new one. A row that has only an image, in such a column, is added to `rows`.
    """
    if not grid.images:
        return {}
    image_columns = _find_image_columns(grid, header, rows)
    first_new_column = max(max(row.cells) for row in grid.rows) + 1
    row_by_number, text_row_numbers = {row.number: row for row in rows}, {row.number for row in grid.rows}
    images: RowImages = defaultdict(dict)
    for image in sorted(grid.images, key=lambda image: (image.address[1] not in image_columns, image.address)):
        row_number, column_index = image.address[0] + 1, image.address[1]
        is_under_heading = header and row_number > header.number and column_index in image_columns
        if is_under_heading and row_number not in text_row_numbers:
            row_by_number.setdefault(row_number, GridRow(row_number, {}))
        row = row_by_number.get(row_number)
        if row is None:
            location = grid.locate_cell(row_number, column_index)
            grid.diagnostics.add_note("Skipped an image that is not on a row of data.", location, code="skipped-image")
        elif reference := _extract_image(grid, image):
            own_column = [column_index] if column_index in image_columns else []
            candidates = [*own_column, *image_columns, first_new_column + len(images[row_number])]
            free_columns = (index for index in candidates if index not in row.cells and index not in images[row_number])
            images[row_number][next(free_columns)] = reference
    rows[:] = [row for number, row in sorted(row_by_number.items()) if row.cells or images[number]]
    return images


def _find_image_columns(grid: CellGrid, header: GridRow | None, rows: list[GridRow]) -> list[int]:
    """Return the columns with a heading and an image whose other cells are empty or name image files."""
    anchor_columns = {column_index for _, column_index in (image.address for image in grid.images)}
    return [
        index
        for index in sorted(anchor_columns & header.cells.keys() if header else ())
        if all(row.cells[index].lower().endswith(IMAGE_SUFFIXES) for row in rows if index in row.cells)
    ]


def _extract_image(grid: CellGrid, image: EmbeddedImage) -> ImageReference | None:
    row_index, column_index = image.address
    location, suffix = grid.locate_cell(row_index + 1, column_index), PurePosixPath(image.name).suffix.lower()
    if not image.content or suffix not in IMAGE_SUFFIXES:
        cause = f"its format is {suffix}" if image.content else "it is linked, not embedded"
        message, hint = f"Left out this image, because {cause}.", "Insert it as a PNG or JPEG file."
        grid.diagnostics.add_warning(message, location, hint, code="unsupported-image")
        return None
    path = store_file("workbook-images", image.content, suffix)
    return create_image_reference(LocatedString(image.name, location), path)
