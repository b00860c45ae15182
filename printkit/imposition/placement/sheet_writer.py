"""Writes planned sheet sides as a PDF. Folds, cards and tiles all use this one writer."""

from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from typing import BinaryIO

from printkit.core.geometry import Rect, get_rotation_coefficients, map_rect
from printkit.core.units import Size
from printkit.formats.pdf_objects import get_entry
from printkit.imposition.placement.form_xobjects import FormXObjectStore
from printkit.imposition.placement.inline_pages import PageInliner, SideResources, encode_resources
from printkit.imposition.placement.links import LinkRemapper
from printkit.imposition.placement.optional_content import merge_optional_content
from printkit.imposition.placement.source import SourcePage, translate_pdf_errors
from printkit.imposition.placement.structure import StructureCopier, has_own_tags
from printkit.imposition.planning.plan import MarkLine, SheetLabel, SheetSide
from printkit.pdf.streaming_writer import StreamingPdfWriter, encode_array, encode_numbers
lazy from printkit.pdf.text_canvas import REGULAR_FONT, create_font_subset

_DUPLEX_PREFERENCES = frozendict({"long": b"DuplexFlipLongEdge", "short": b"DuplexFlipShortEdge", None: b"Simplex"})


def write_sides(
    stream: BinaryIO,
    pages: Sequence[SourcePage],
    sides: Sequence[SheetSide],
    flip: str | None,
    *,
    keeps_links: bool = False,
    keeps_tags: bool = False,
    inlines_pages: bool = False,
    on_side_written: Callable[[], None] = lambda: None,
) -> list[str]:
    """Write `sides`, which index `pages`, to `stream`, and return notes on any content that could not be copied.

    The PDF requests duplex printing on the edge `flip`, or if `keeps_links`, has links and bookmarks instead.
    With `keeps_tags`, the PDF is tagged if printkit tagged all of `pages`.
    `inlines_pages` copies pages into their side's content, which is safe only for pages that printkit rendered.
    `on_side_written` is called after each side.
    """
    sheet_writer = _SheetWriter(
        stream, pages, sides, keeps_links=keeps_links, keeps_tags=keeps_tags, inlines_pages=inlines_pages
    )
    for side, reference in zip(sides, sheet_writer.side_references, strict=True):
        sheet_writer.write_side(side, reference)
        on_side_written()
    sheet_writer.finish_document(flip)
    return sheet_writer.forms.notes


class _SheetWriter:
    def __init__(
        self,
        stream: BinaryIO,
        pages: Sequence[SourcePage],
        sides: Sequence[SheetSide],
        *,
        keeps_links: bool,
        keeps_tags: bool,
        inlines_pages: bool,
    ) -> None:
        self._pages = pages
        self._sources = list(dict.fromkeys(page.source for page in pages))
        version = "2.0" if any(source.reader.pdf_header >= "%PDF-2" for source in self._sources) else "1.7"
        self._writer = writer = StreamingPdfWriter(stream, version)
        self._page_tree = writer.reserve_reference()
        self.side_references = [writer.reserve_reference() for _ in sides]
        with translate_pdf_errors(self._sources[0].name):
            self._links = LinkRemapper(writer, pages, sides, self.side_references) if keeps_links else None
        self._label_font, self._character_codes = _embed_label_font(writer, sides)
        is_partial = len({id(page.dictionary) for page in pages}) < sum(len(source.pages) for source in self._sources)
        page_indexes = dict.fromkeys(placement.page_index for side in sides for placement in side.placements)
        self.forms = FormXObjectStore(writer, [pages[index] for index in page_indexes if index is not None], is_partial)
        is_tagged = keeps_tags and all(map(has_own_tags, self._sources))
        self._structure = StructureCopier(writer, pages) if is_tagged else None
        self._inliner = PageInliner(writer, sides if inlines_pages and not is_tagged else ())
        # Most sides have equal content streams, and differ only in their resources.
        self._intern_content = cache(lambda content: writer.add_compressed_stream(b"", content))
        self._encode_placement = lru_cache(maxsize=1024)(_encode_placement)
        self._encode_marks = lru_cache(maxsize=16)(_encode_marks)

    def write_side(self, side: SheetSide, reference: bytes) -> None:
        placed = [(self._pages[item.page_index], item) for item in side.placements if item.page_index is not None]
        resources: SideResources = {b"/XObject": {}} | (
            {b"/Font": {b"/L": self._label_font}} if self._label_font else {}
        )
        operators, is_unique = b"", False
        for index, (page, item) in enumerate(placed):
            if (content := self._inliner.inline_page(item.page_index, page, resources)) is None:
                resources[b"/XObject"][b"/P%d" % index], content = (
                    self._get_form(item.page_index, reference),
                    b"/P%d Do" % index,
                )
            else:
                is_unique = True
            rotation = page.rotation + item.rotation
            placement = self._encode_placement(page.trim_box, page.visible_box, rotation, item.box, item.clip)
            operators += b"q %b%b Q\n" % (placement, content)
        operators += b"".join(self._mark_artifact(_encode_label(label, self._character_codes)) for label in side.labels)
        contents = self._writer.add_compressed_stream(b"", operators) if is_unique else self._intern_content(operators)
        if side.marks:
            marks = map(self._mark_artifact, self._encode_marks(side.marks))
            contents = encode_array([contents, *map(self._intern_content, marks)])
        # Transparency is blended in the sheet's colour space, so the sheet takes the pages' group if they all agree.
        group_entries = {self.forms.get_group_entry(page) for page, _ in placed}
        entries = [
            b"/Type/Page/Parent %b/MediaBox[0 0 %b]" % (self._page_tree, encode_numbers(*side.size)),
            b"/Resources<<%b>>/Contents %b" % (encode_resources(resources), contents),
            b"" if side.bleed is None else _encode_trim_entries(side.size, side.bleed),
            group_entries.pop() if len(group_entries) == 1 else b"",
            self._links.write_links(side, self._structure) if self._links else b"",
            b"/Tabs/S" if self._structure else b"",
        ]
        self._writer.add_object(b"<<%b>>" % b"".join(entries), reference)

    def _get_form(self, page_index: int | None, side_reference: bytes) -> bytes:
        assert page_index is not None
        if not self._structure:
            return self.forms.get_form(self._pages[page_index])
        content_form, form = self.forms.write_tagged_form(self._pages[page_index], self._structure.next_key)
        self._structure.add_placement(page_index, content_form, side_reference)
        return form

    def _mark_artifact(self, operators: bytes) -> bytes:
        return b"/Artifact BMC %bEMC\n" % operators if self._structure else operators

    def finish_document(self, flip: str | None) -> None:
        writer, first_source = self._writer, self._sources[0]
        kids = encode_array(self.side_references)
        writer.add_object(b"<</Type/Pages/Count %d/Kids%b>>" % (len(self.side_references), kids), self._page_tree)
        catalog = b"/Pages %b%b" % (self._page_tree, merge_optional_content(writer, self._sources))
        with translate_pdf_errors(first_source.name):
            catalog += writer.serialize_entries(first_source.catalog, ["/OutputIntents", "/Lang"])
            preferences = b""
            if self._links:
                catalog += self._links.serialize_catalog_entries()
            else:
                preferences = b"/PrintScaling/None/Duplex/" + _DUPLEX_PREFERENCES[flip]
            if self._structure:
                catalog += self._structure.write_tree()
                preferences += b"/DisplayDocTitle true"
            catalog += b"/ViewerPreferences<<%b>>" % preferences if preferences else b""
            info = writer.serialize_entries(get_entry(first_source.reader.trailer, "/Info", {}), ["/Title", "/Author"])
            writer.finish_document(catalog, info + b"/Producer(printkit)")


def _embed_label_font(writer: StreamingPdfWriter, sides: Sequence[SheetSide]) -> tuple[bytes, dict[str, int]]:
    """Return the font for the labels of `sides`, and the code of each character in that font."""
    text = "".join(label.text for side in sides for label in side.labels)
    if not text:
        return b"", {}
    subset = create_font_subset(REGULAR_FONT, text)
    return writer.serialize_object(subset.reference), subset.character_codes


def _encode_trim_entries(size: Size, bleed: float) -> bytes:
    bleed_box = Rect(0, 0, *size)
    return b"/TrimBox[%b]/BleedBox[%b]" % (
        encode_numbers(*bleed_box.expand(-bleed, -bleed)),
        encode_numbers(*bleed_box),
    )


def _encode_label(label: SheetLabel, character_codes: dict[str, int]) -> bytes:
    text = bytes(character_codes[character] for character in label.text).hex().encode()
    matrix = encode_numbers(*get_rotation_coefficients(label.rotation), label.x, label.y)
    return b"BT/L %b Tf %b Tm<%b>Tj ET\n" % (encode_numbers(label.font_size), matrix, text)


def _encode_placement(trim_box: Rect, visible_box: Rect, rotation: int, box: Rect, clip: Rect) -> bytes:
    matrix = map_rect(trim_box, box, rotation)
    clip = clip.intersect(visible_box.transform(matrix))
    clip_operands = encode_numbers(clip.left, clip.bottom, *clip.size)
    return b"%b re W n %b cm" % (clip_operands, encode_numbers(*matrix))


def _encode_marks(marks: tuple[MarkLine, ...]) -> list[bytes]:
    """Return one content stream for each line style in `marks`, since sides often share the lines of one style."""
    operators_by_style: dict[bytes, list[bytes]] = {}
    for line in marks:
        style = b"[%b]0 d %.2f w\n" % (b"2 2" if line.is_dashed else b"", line.line_width)
        style += b"1 G " if line.is_white else b""
        operators = b"%.2f %.2f m %.2f %.2f l S\n" % (line.x0, line.y0, line.x1, line.y1)
        operators_by_style.setdefault(style, []).append(operators)
    return [b"q %b%bQ\n" % (style, b"".join(operators)) for style, operators in operators_by_style.items()]
