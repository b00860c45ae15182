"""Renders the pages of a PDF to images, through PDFium."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from io import BytesIO
from pathlib import Path
from threading import RLock

import pypdfium2 as pdfium
from PIL.Image import Image
from PIL.PngImagePlugin import PngInfo

from printkit.core.diagnostics import UNKNOWN_LOCATION, SourceLocation, create_input_error, mark_option
from printkit.runtime.parallel import map_in_processes
from printkit.runtime.session import get_session

MAX_PIXEL_COUNT = 200_000_000
_SUPERSAMPLING_DPI = 200
_PREVIEW_SUPERSAMPLING_DPI = 120
_MAX_SUPERSAMPLED_PIXEL_COUNT = 20_000_000
_MIN_BATCH_SIZE, _MAX_BATCH_COUNT = 8, 64
_PDFIUM_LOCK = RLock()  # PDFium is not thread-safe, even across documents


@contextmanager
def open_pdfium_document(pdf: Path | bytes, password: str | None = None) -> Iterator[pdfium.PdfDocument]:
    """Open `pdf` with `password`, holding PDFium's lock. A PDFium error in the block becomes an InputError."""
    location = SourceLocation(str(pdf)) if isinstance(pdf, Path) else UNKNOWN_LOCATION
    with _PDFIUM_LOCK:
        try:
            with pdfium.PdfDocument(pdf, password=password) as document:
                document.init_forms()
                yield document
        except OSError as error:
            message = "There is no such file, or it cannot be read."
            raise create_input_error(message, location, code="missing-file") from error
        except pdfium.PdfiumError as error:
            if error.err_code == pdfium.raw.FPDF_ERR_PASSWORD:
                message = "That is not this PDF's password." if password else "This PDF needs a password."
                hint = f"Set {mark_option('password')}."
                raise create_input_error(message, location, hint, code="password-required") from error
            message = "This is not a PDF, or it is damaged."
            raise create_input_error(message, location, "Export or download it again.", code="invalid-pdf") from error


def map_pages[Result](
    function: Callable[[pdfium.PdfPage, int], Result],
    pdf: Path | bytes,
    page_indexes: Sequence[int],
    progress_label: str,
    password: str | None = None,
) -> list[Result]:
    """Return `function(page, index)` for each of `page_indexes` of `pdf`, computed on every core.

    Progress is reported under `progress_label`. With a `password` one process is used, so that it is never stored.
    """
    # PDFium keeps what it has read until the document is closed, but each opening walks the page tree again.
    batch_size = max(_MIN_BATCH_SIZE, len(page_indexes) // _MAX_BATCH_COUNT)
    session = get_session()

    def map_batch(start: int) -> list[Result]:
        results = []
        with open_pdfium_document(pdf, password) as document:
            for position, index in enumerate(page_indexes[start : start + batch_size], start):
                session.report_progress(progress_label, position, len(page_indexes))
                with closing(_load_page(document, index)) as page:
                    results.append(function(page, index))
        return results

    starts = range(0, len(page_indexes), batch_size)
    batches = (
        list(map(map_batch, starts))
        if password
        else map_in_processes(map_batch, starts, progress_label, nests_progress=True)
    )
    session.report_progress(progress_label, len(page_indexes), len(page_indexes))
    return [result for batch in batches for result in batch]


def count_pages(pdf: Path | bytes, password: str | None = None) -> int:
    """Return the number of pages of `pdf`, which opens with `password`."""
    with open_pdfium_document(pdf, password) as document:
        return len(document)


def _load_page(document: pdfium.PdfDocument, index: int) -> pdfium.PdfPage:
    """Return the page of `document` at `index`, or raise InputError if there is none."""
    if not 0 <= index < len(document):
        raise create_input_error(f"There is no page {index + 1}: the last is {len(document)}.", code="invalid-value")
    return document[index]


def rasterize_pages(pdf: Path | bytes, page_indexes: Iterable[int] | None = None, dpi: float = 150) -> list[bytes]:
    """Return a PNG at `dpi` of each page of `pdf`, or of those at `page_indexes`, with form field values shown."""
    indexes = list(range(count_pages(pdf)) if page_indexes is None else page_indexes)
    return map_pages(
        lambda page, index: encode_png(_rasterize_page(page, index, dpi), dpi), pdf, indexes, "Rendering pages"
    )


def rasterize_page(document: pdfium.PdfDocument, index: int, dpi: float) -> Image:
    """Return the page of `document` at `index` as an image at `dpi`."""
    with closing(_load_page(document, index)) as page:
        return _rasterize_page(page, index, dpi)


def rasterize_preview(pdf: bytes, index: int, dpi: float, rows: range | None = None) -> Image:
    """Return the page of `pdf` at `index`, or only its pixel `rows`, at `dpi`, with less supersampling for speed."""
    supersampling = min(2, math.ceil(_PREVIEW_SUPERSAMPLING_DPI / max(dpi, 1)))
    with open_pdfium_document(pdf) as document, closing(_load_page(document, index)) as page:
        return _rasterize_page(page, index, dpi, supersampling, rows)


def encode_png(image: Image, dpi: float) -> bytes:
    """Return `image` as a PNG file that records `dpi`, and printkit as its generator."""
    buffer, metadata = BytesIO(), PngInfo()
    metadata.add_text("Software", "printkit")
    image.save(buffer, "PNG", dpi=(dpi, dpi), pnginfo=metadata, compress_level=2)
    return buffer.getvalue()


def _rasterize_page(
    page: pdfium.PdfPage, index: int, dpi: float, supersampling: int | None = None, rows: range | None = None
) -> Image:
    width, height = (max(1, round(side * dpi / 72)) if math.isfinite(dpi) else 0 for side in page.get_size())
    if not 0 < dpi < math.inf or width * height > MAX_PIXEL_COUNT:
        hint = f"Set {mark_option('dpi')} above 0, and low enough for at most {MAX_PIXEL_COUNT // 10**6} megapixels."
        message = f"Page {index + 1} cannot be rendered at {dpi:g} dpi."
        raise create_input_error(message, hint=hint, code="limit-exceeded")
    # PDFium draws no line thinner than a pixel, which darkens engravings unless the page is supersampled.
    supersampling = supersampling or min(3, math.ceil(_SUPERSAMPLING_DPI / max(dpi, 1)))
    supersampling = max(1, min(supersampling, math.isqrt(_MAX_SUPERSAMPLED_PIXEL_COUNT // (width * height))))
    return render_page_bitmap(page.pdf, page, width, height, supersampling=supersampling, rows=rows)


def render_page_bitmap(
    document: pdfium.PdfDocument,
    page: pdfium.PdfPage,
    width: int,
    height: int,
    *,
    supersampling: int = 1,
    rows: range | None = None,
    is_transparent: bool = False,
) -> Image:
    """Return `page` of `document` as an image of exactly `width` by `height` pixels, or only its `rows`.

    The image is RGB on white, or RGBA if `is_transparent`. It is rendered `supersampling` times larger and reduced.
    PdfPage.render rounds sizes up, which can make a card one pixel larger than a shop accepts.
    """
    rows = rows or range(height)
    size = width * supersampling, len(rows) * supersampling
    pixel_format = pdfium.raw.FPDFBitmap_BGRA if is_transparent else pdfium.raw.FPDFBitmap_BGRx
    bitmap = pdfium.PdfBitmap.new_native(*size, pixel_format, rev_byteorder=True)  # Pillow shares this byte order
    bitmap.fill_rect((255, 255, 255, 0 if is_transparent else 255), 0, 0, *size)
    flags = pdfium.raw.FPDF_ANNOT | pdfium.raw.FPDF_REVERSE_BYTE_ORDER
    viewport = (0, -rows.start * supersampling, width * supersampling, height * supersampling)
    pdfium.raw.FPDF_RenderPageBitmap(bitmap, page, *viewport, 0, flags)
    if document.formenv:
        pdfium.raw.FPDF_SetFormFieldHighlightAlpha(document.formenv, 0)
        pdfium.raw.FPDF_FFLDraw(document.formenv, bitmap, page, *viewport, 0, flags)
    pixels: Image = bitmap.to_pil()  # shares the bitmap's memory
    image = (pixels.reduce(supersampling) if supersampling > 1 else pixels).convert("RGBA" if is_transparent else "RGB")
    bitmap.close()
    return image
