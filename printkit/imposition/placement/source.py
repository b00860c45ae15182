"""Opens any PDF, and computes the boxes and the orientation of each page."""

import os
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any, BinaryIO, NamedTuple

from pypdf import PasswordType
from pypdf.errors import DependencyError, LimitReachedError, PyPdfError

from printkit.core.diagnostics import InputError, SourceLocation, create_input_error, mark_option
from printkit.core.geometry import Rect, map_rect, rotate_size
from printkit.core.units import INCH, PAPER_SIZES
from printkit.formats.pdf_objects import get_entry, get_flag, get_rect, resolve_object
from printkit.formats.pdf_reader import create_pdf_reader
from printkit.imposition.options import MAX_PAGE_COUNT, SheetOptions
from printkit.imposition.planning.plan import PageGeometry
from printkit.runtime.session import get_session

REPRINT_HINT = "Open it in a PDF viewer and print it to a new PDF."
_REEXPORT_HINT = "Download or export it again."
_HEADER_SEARCH_LENGTH = 1024
_TRAILER_SEARCH_LENGTH = 1 << 20  # the padding that may follow %%EOF
_MIN_PROGRESS_PAGE_COUNT = 4000
_MAX_BLEED = 0.5 * INCH
_PARSE_ERRORS = (
    PyPdfError,
    ValueError,
    LookupError,
    TypeError,
    AttributeError,
    AssertionError,
    ArithmeticError,
    RecursionError,
    zlib.error,
)


@contextmanager
def translate_pdf_errors(file_name: str) -> Iterator[None]:
    """Convert the exceptions that pypdf raises for a malformed file into an InputError at `file_name`."""
    location = SourceLocation(file_name)
    try:
        yield
    except LimitReachedError as error:
        message = f"This PDF exceeds a safety limit: {error}"
        raise create_input_error(message, location, code="limit-exceeded") from error
    except (DependencyError, NotImplementedError) as error:
        message = f"This PDF uses a feature that printkit cannot read: {error}."
        raise create_input_error(message, location, REPRINT_HINT, code="unsupported-format") from error
    except _PARSE_ERRORS as error:
        raise create_input_error("This PDF is damaged.", location, _REEXPORT_HINT, code="damaged-file") from error


class SourcePdf:
    """An open PDF, whose objects are read from `stream` on demand. `name` identifies it in diagnostics.

    Its page sizes are multiplied by `scale`.
    """

    def __init__(self, stream: BinaryIO, name: str, options: SheetOptions, scale: float = 1) -> None:
        self.name = name
        self.requires_password = False
        self.byte_count = stream.seek(0, os.SEEK_END)
        self._validate_markers(stream)
        with translate_pdf_errors(name):
            self.reader = create_pdf_reader(stream)
            if self.reader.is_encrypted:
                self._decrypt(options)
            self.catalog: Any = self.reader.root_object
            _load_page_tree(get_entry(self.catalog, "/Pages"))
            self.pages = [_measure_page(self, dictionary, scale) for dictionary in self.reader.pages]
            if len(self.pages) < get_entry(get_entry(self.catalog, "/Pages"), "/Count", 0):
                raise ValueError("pypdf skipped an unreadable page")
        if not self.pages:
            raise self.create_error("This PDF has no pages.", code="empty-input")
        if get_flag(self.catalog, "/NeedsRendering"):
            raise self.create_error(
                "This is an XFA form, whose pages only Adobe Reader can draw.",
                "Open it in Adobe Reader and print it to a new PDF.",
                code="unsupported-format",
            )

    @property
    def is_right_to_left(self) -> bool:
        """Whether the PDF declares that its pages are read from right to left."""
        return bool(get_entry(get_entry(self.catalog, "/ViewerPreferences", {}), "/Direction", "") == "/R2L")

    def create_error(self, message: str, hint: str = "", *, code: str) -> InputError:
        """Return an InputError at this file, with `message`, `hint` and `code`."""
        return create_input_error(message, SourceLocation(self.name), hint, code=code)

    def _validate_markers(self, stream: BinaryIO) -> None:
        stream.seek(0)
        if b"%PDF-" not in stream.read(_HEADER_SEARCH_LENGTH):
            message = "This is not a PDF." if self.byte_count else "This file is empty."
            raise self.create_error(
                message, "Save it as a PDF, or as a PNG, JPEG, WebP, GIF or SVG image.", code="unsupported-format"
            )
        stream.seek(max(0, self.byte_count - _TRAILER_SEARCH_LENGTH))
        _, eof_marker, trailing_data = stream.read().rpartition(b"%%EOF")
        if not eof_marker or b" obj" in trailing_data:
            raise self.create_error("This PDF is incomplete: its end is missing.", _REEXPORT_HINT, code="damaged-file")

    def _decrypt(self, options: SheetOptions) -> None:
        if self.reader.decrypt("") != PasswordType.NOT_DECRYPTED:
            return
        self.requires_password = True
        password = options.password
        if password is None and options.ask_password:
            password = options.ask_password(self.name)
        if not password:
            hint = f"Set {mark_option('password')}."
            raise self.create_error("This PDF needs a password.", hint, code="password-required")
        if self.reader.decrypt(password) == PasswordType.NOT_DECRYPTED:
            raise self.create_error("The password is wrong.", code="wrong-password")


class SourcePage(NamedTuple):
    """A page of a SourcePdf, or a region of one. Its boxes are in the page's own coordinates."""

    source: SourcePdf
    dictionary: Any
    trim_box: Rect
    visible_box: Rect
    rotation: int  # the counterclockwise rotation that makes it upright
    geometry: PageGeometry


def split_spreads(pages: Sequence[SourcePage], rtl: bool) -> list[SourcePage]:
    """Split each spread in `pages` in two, right half first if `rtl`. Single pages, such as covers, stay whole."""
    widths = sorted(page.geometry.width for page in pages[1:-1] or pages)
    median_width = widths[len(widths) // 2]
    min_spread_width = 0.75 * (max(widths) if max(widths) < 2.2 * median_width else median_width)
    if all(min_spread_width <= page.geometry.width < 0.8 * page.geometry.height for page in pages):
        raise create_input_error(
            "These are single portrait pages, which would be cut in half.",
            hint=f"Do not set {mark_option('split_spreads')}.",
            code="option-conflict",
        )
    result = []
    for page in pages:
        if page.geometry.width < min_spread_width:
            result.append(page)
            continue
        upright_to_page = map_rect(Rect(0, 0, 2, 1), page.trim_box, -page.rotation)
        geometry = page.geometry._replace(width=page.geometry.width / 2)
        for column in (1, 0) if rtl else (0, 1):
            trim_box = Rect(column, 0, column + 1, 1).transform(upright_to_page)
            result.append(page._replace(trim_box=trim_box, geometry=geometry))
    return result


def _load_page_tree(root: Any) -> None:
    """Parse the nodes under `root` of a long PDF, with the progress that pypdf's own traversal cannot report."""
    page_count = get_entry(root, "/Count", 0)
    if not _MIN_PROGRESS_PAGE_COUNT <= page_count <= MAX_PAGE_COUNT:
        return
    nodes = [root]
    for index in get_session().iter_with_progress("Reading pages", range(int(page_count))):
        if index < len(nodes) <= 2 * MAX_PAGE_COUNT:
            nodes += get_entry(resolve_object(nodes[index]), "/Kids", [])


def _measure_page(source: SourcePdf, dictionary: Any, scale: float) -> SourcePage:
    media_box = get_rect(dictionary, "/MediaBox")
    if media_box is None or media_box.is_empty:
        media_box = Rect(0, 0, *PAPER_SIZES["letter"])
    visible_box = _get_page_box(dictionary, "/CropBox", media_box)
    trim_box = _get_page_box(dictionary, "/TrimBox", visible_box)
    user_unit = (abs(float(get_entry(dictionary, "/UserUnit", 1))) or 1) * scale
    bleed = 0.0
    if trim_box != visible_box:
        bleed_box = _get_page_box(dictionary, "/BleedBox", visible_box)
        bleed = max(abs(outer - inner) for outer, inner in zip(bleed_box, trim_box, strict=True)) * user_unit
        if bleed_box == visible_box and bleed > max(_MAX_BLEED, min(trim_box.size) * user_unit / 4):
            trim_box, bleed = visible_box, 0  # too wide for bleed or printer's marks, so it is page content
        else:
            visible_box = Rect.from_union([bleed_box, trim_box])
    clockwise_rotation = int(get_entry(dictionary, "/Rotate", 0))
    rotation = 0 if clockwise_rotation % 90 else -clockwise_rotation % 360
    size = rotate_size((trim_box.width * user_unit, trim_box.height * user_unit), rotation)
    return SourcePage(source, dictionary, trim_box, visible_box, rotation, PageGeometry(*size, bleed))


def _get_page_box(dictionary: Any, key: str, parent_box: Rect) -> Rect:
    """Return the box `key` clipped to `parent_box`, or `parent_box` if that box is absent or outside it."""
    box = get_rect(dictionary, key)
    return parent_box if box is None or (clipped := box.intersect(parent_box)).is_empty else clipped
