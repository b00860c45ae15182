"""Assembles sections into a document: starting sides, padding pages, folios and cross-reference passes."""

import math
from collections import Counter
from dataclasses import replace
from typing import NamedTuple

from printkit.core.content import Element
from printkit.core.diagnostics import DiagnosticCollector, create_input_error
from printkit.core.geometry import Rect
from printkit.core.units import MM, SAFE_MARGIN, Size
from printkit.display.items import DisplayDocument, DisplayPage
from printkit.layout.elements.registry import ELEMENT_TYPES
from printkit.layout.elements.sections import (
    AUTHOR,
    BACKDROP,
    BARE,
    BOOK,
    COVERS,
    FILLER,
    LAST,
    PAGE_MULTIPLE,
    PAGE_SIZE,
    START_SIDE,
    TRIMMED,
    TRUE_SIZE,
)
from printkit.layout.node import LayoutContext, LayoutNode
from printkit.layout.pagination.bleed import extend_into_bleed
from printkit.layout.pagination.covers import add_cover_content
from printkit.layout.pagination.page_format import PageFormat, check_page_count, resolve_margins
from printkit.layout.pagination.page_format import resolve_page_size as resolve_page_size
from printkit.layout.pagination.running_elements import PartExpander, PlacedSection, RunningElements
from printkit.layout.pagination.scheduler import SectionScheduler
from printkit.layout.references import (
    AnchorPosition,
    CrossReferenceResolver,
    Pagination,
    make_ids_unique,
    predict_contents,
)
from printkit.layout.theme import Theme
from printkit.runtime.session import get_session
lazy from printkit.layout.pagination.section_tasks import ChapterPainter

_MAX_PASSES = 8
_MAX_CARD_BLEED = 10 * MM  # a trimmed page can be imposed with a bleed in any edition
_COVER_LABELS = frozendict({0: "Front cover", 1: "Inside front cover", -2: "Inside back cover", -1: "Back cover"})


class _PageSequence(NamedTuple):
    """The sections in order, with filler pages among them."""

    sections: list[PlacedSection]
    start_indexes: list[int]  # the first page of each of the document's own sections
    page_count: int


def _inherit_backdrop(root: LayoutNode, section: LayoutNode) -> LayoutNode:
    if not root.get_option(BACKDROP) or BACKDROP in section.options:
        return section
    options = section.element.options | {BACKDROP: root.get_option(BACKDROP)}
    return root.create_child(replace(section.element, options=options))


class Paginator:
    """Orders and pads the sections of the document `root` in `page_format`. `painter` paints its chapters."""

    def __init__(self, root: LayoutNode, page_format: PageFormat, painter: ChapterPainter | None) -> None:
        self._root = root
        self._is_facing = page_format.facing
        check_page_count(len(root.element.children), root)
        self._sections = [_inherit_backdrop(root, node) for node in root.create_children()]
        blank_page = Element("page", root.element.location, options={BARE: True})
        self._filler = _inherit_backdrop(root, root.create_child(next(iter(root.get_option(FILLER)), blank_page)))
        self.scheduler = SectionScheduler(root, [*self._sections, self._filler], page_format, painter)

    def _build_sequence(self, padding: Counter[int]) -> _PageSequence:
        """Return the sections with `padding[index]` filler pages before each, and any that its side needs."""
        placed: list[PlacedSection] = []
        start_indexes, page_count, filler_index = [], 0, len(self._sections)

        def append_section(index: int, node: LayoutNode) -> None:
            nonlocal page_count
            result = self.scheduler.get_section(index, is_verso=self._is_facing and page_count % 2 == 1)
            if index == filler_index:
                result = result._replace(pages=result.pages[:1], anchors=[[]])
            placed.append((node, result))
            page_count += len(result.anchors)
            check_page_count(page_count, self._root)

        def append_fillers(count: int) -> None:
            for _ in range(count):
                append_section(filler_index, self._filler)

        for index, node in enumerate(get_session().iter_with_progress("Typesetting sections", self._sections)):
            append_fillers(padding[index])
            side = node.get_option(START_SIDE) or ("left" if node.kind == "spread" else "any")
            is_wrong_side = side != "any" and (page_count % 2 == 0) != (side == "right")
            if self._is_facing and not node.style.reflow and is_wrong_side:
                append_fillers(1)
            start_indexes.append(page_count)
            append_section(index, node)
        append_fillers(padding[filler_index])
        return _PageSequence(placed, start_indexes, page_count)

    def _find_centre_spread(self) -> int | None:
        indexes = [
            index
            for index, node in enumerate(self._sections)
            if node.get_option(START_SIDE) == "centre" and not node.style.reflow
        ]
        if len(indexes) > 1 or any(self._sections[index].kind != "spread" for index in indexes):
            location = self._sections[indexes[-1]].element.location
            raise create_input_error("Only one spread can start at the centre.", location, code="invalid-value")
        return indexes[0] if indexes else None

    def _pad_sequence(self) -> tuple[_PageSequence, int | None]:
        """Return the padded sections, and the page index of the centre spread.

        A book is padded to whole sheets before its `last` sections, and in either half to centre that spread.
        """
        padding: Counter[int] = Counter()
        sequence = self._build_sequence(padding)
        if not self._is_facing:
            return sequence, None
        centre, end = self._find_centre_spread(), len(self._sections)
        candidates = range(0 if centre is None else centre + 1, end)
        last = next((index for index in candidates if self._sections[index].get_option(LAST)), end)
        multiple = self._root.get_option(PAGE_MULTIPLE)
        for index in (*[last] * multiple, end):
            if sequence.page_count % multiple == 0 or (centre is not None and sequence.page_count % 2 == 0):
                break
            padding[index] += 1 if index < end else -sequence.page_count % multiple
            sequence = self._build_sequence(padding)
        if centre is None:
            return sequence, None
        excess = sequence.page_count - 2 - 2 * sequence.start_indexes[centre]  # pages after the spread, less before
        padding[centre if excess > 0 else last] += abs(excess)
        sequence = self._build_sequence(padding)
        return sequence, sequence.start_indexes[centre]

    def _create_labels(self, page_count: int) -> list[str]:
        if not self._root.get_option(COVERS) or page_count < len(_COVER_LABELS):
            return [str(index + 1) for index in range(page_count)]
        return [
            _COVER_LABELS.get(index) or _COVER_LABELS.get(index - page_count) or str(index - 1)
            for index in range(page_count)
        ]

    def _run_pass(self) -> tuple[list[PlacedSection], Pagination]:
        sequence, centre_index = self._pad_sequence()
        results = [result for _, result in sequence.sections]
        pages = [anchors for result in results for anchors in result.anchors]
        positions = {
            anchor.name: AnchorPosition(anchor, index) for index, anchors in enumerate(pages) for anchor in anchors
        }
        terms = {name: term for result in results for name, term in result.references.index_terms.items()}
        labels = self._create_labels(len(pages))
        return sequence.sections, Pagination(positions, labels, self._is_facing, centre_index, terms)

    def paginate_sections(self, diagnostics: DiagnosticCollector) -> list[PlacedSection]:
        """Return the sections in order, laid out until their references converge. Errors go to `diagnostics`."""
        context = self._root.context
        references = context.references
        diagnostics.extend(context.diagnostics)
        references.pagination.expected_contents = predict_contents(self._root.element.children)
        for pass_index in range(_MAX_PASSES):
            self.scheduler.pass_index = pass_index
            self.scheduler.layout_in_parallel()
            sections, references.pagination = self._run_pass()
            if all(references.is_current(result.references) for _, result in sections):
                break
            if pass_index > _MAX_PASSES // 2:  # “overleaf” can move the text that contains it; a folio cannot
                references.use_folios_only = True
        else:
            message = f"The page references did not converge in {_MAX_PASSES} passes."
            hint = "Add or cut a line of text."
            diagnostics.add_error(message, self._root.element.location, hint, code="unstable-references")
        for _, result in sections:
            diagnostics.extend(result.diagnostics)
        diagnostics.raise_errors()
        diagnostics.extend(references.find_unresolved_ids([result.references for _, result in sections]))
        return sections


def _create_page_format(root: LayoutNode, paper: Size) -> PageFormat:
    width, height = resolve_page_size(root.get_option(PAGE_SIZE), paper, root.style.reflow)
    safe_margin = 0.0 if root.get_option(TRIMMED) else root.context.theme.edition.safe_margin
    return PageFormat(width, height, resolve_margins(root, width, safe_margin), root.get_option(BOOK), safe_margin)


def _has_chapter_as_cover(root: LayoutNode) -> bool:
    sections = root.element.children
    return bool(root.get_option(COVERS) and sections) and "chapter" in (sections[0].kind, sections[-1].kind)


def _extend_page(page: DisplayPage, bleed: float) -> DisplayPage:
    trim = Rect(0, 0, page.width, page.height)
    return page._replace(items=extend_into_bleed(page.items, trim, trim.expand(bleed, bleed)))


def _report_widened_margins(root: LayoutNode, page_format: PageFormat, diagnostics: DiagnosticCollector) -> None:
    """Add a note if a shop's safe margin gives a book other margins, and so other folios, than its home edition."""
    margins = page_format.margins
    is_shop_book = page_format.facing and page_format.safe_margin > SAFE_MARGIN
    if is_shop_book and margins != resolve_margins(root, page_format.width, SAFE_MARGIN):
        value = " ".join(f"{math.ceil(margin / MM)}mm" for margin in margins)
        message = "The margins were widened for the shop, so page numbers can differ from the other editions."
        diagnostics.add_note(message, hint=f"To match them, set “margin: {value}”.", code="margins-widened")


def layout_document(
    root_element: Element,
    theme: Theme,
    paper: Size,
    expand_part: PartExpander,
    diagnostics: DiagnosticCollector,
    fillable: bool,
    copy_count: int = 0,
    painter: ChapterPainter | None = None,
    needs_bleed: bool = True,
) -> DisplayDocument:
    """Lay out `root_element` with `theme` for `paper`, with form fields if `fillable`. Errors go to `diagnostics`.

    `expand_part` expands the running elements. With a `copy_count`, the pages repeat, and each copy is numbered.
    `painter` paints the chapters, unless their pages may change afterwards. Unless the document `needs_bleed`,
    nothing is extended past the trim.
    """
    make_ids_unique(root_element)
    context = LayoutContext(ELEMENT_TYPES, theme, CrossReferenceResolver(), theme.root_style, fillable)
    root = context.create_node(root_element, theme.root_style)
    context.body_style = root.style
    page_format = _create_page_format(root, paper)
    bleed = (_MAX_CARD_BLEED if root.get_option(TRIMMED) else theme.edition.bleed) if needs_bleed else 0
    has_tagged_number = copy_count and theme.edition.tagged
    if painter and (bleed or fillable or has_tagged_number or _has_chapter_as_cover(root)):
        painter = painter._replace(paint_pages=None)
    paginator = Paginator(root, page_format, painter)
    sections = paginator.paginate_sections(diagnostics)
    context.diagnostics, context.is_over_art = [], False
    running_elements = RunningElements(root, page_format, paginator.scheduler, expand_part)
    pages = list(running_elements.decorate_pages(sections, context.references.pagination.labels))
    if not pages:
        raise create_input_error("The document has no pages.", root_element.location, code="empty-document")
    if root.get_option(COVERS) and len(pages) >= len(_COVER_LABELS):
        add_cover_content(root, pages)
    if bleed:
        pages = [_extend_page(page, bleed) for page in pages]
    _report_widened_margins(root, page_format, diagnostics)
    if copy_count:
        pages = [page for index in range(copy_count) for page in running_elements.add_copy_number(pages, index + 1)]
    diagnostics.extend(context.diagnostics)
    diagnostics.raise_errors()
    return DisplayDocument(
        pages,
        title=str(root.options.get("title", "")),
        author=str(root.get_option(AUTHOR)),
        language=root.style.language,
        facing=page_format.facing,
        covers=root.get_option(COVERS),
        true_size=root.get_option(TRUE_SIZE),
        paper_tint=theme.paper_tint,
    )
