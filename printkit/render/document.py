"""Assembles a display list's painted pages, fonts, images and annotations as a PDF."""

from collections import Counter
from collections.abc import Collection, Sequence

from printkit.core.diagnostics import create_input_error
from printkit.display.fonts import Font
from printkit.display.items import DisplayDocument, DisplayPage
from printkit.pdf.document_canvas import DocumentCanvas
from printkit.render.acroform import AcroFormBuilder
from printkit.render.font_embedding import embed_font
from printkit.render.glyph_encoding import CodeTable
from printkit.render.metadata import write_metadata
from printkit.render.navigation import DestinationRegistry, add_page_labels
from printkit.render.options import RenderOptions
from printkit.render.page_content import (
    ImageUsage,
    ImageVariant,
    MediaGeometry,
    PageContent,
)
from printkit.render.painting import compute_media_geometry, paint_document
from printkit.runtime.session import get_session
lazy from printkit.render.image_encoding import embed_image
lazy from printkit.render.raster_images import embed_raster_images
lazy from printkit.render.structure_tree import StructureTreeBuilder
lazy from printkit.render.vector_images import record_drawing

_DEFAULT_OPTIONS = RenderOptions()
_MIN_REPORTED_PAGES = 100


def render_pdf(document: DisplayDocument, options: RenderOptions = _DEFAULT_OPTIONS) -> bytes:
    """Return `document` as a PDF that meets `options`. Equal arguments give equal bytes.

    Pages are cached in the session, so their items must not be mutated afterwards.
    """
    if not document.pages:
        raise create_input_error("There is nothing to print: the document has no pages.", code="empty-document")
    canvas = DocumentCanvas(language=document.language, pdf_version=(1, 4) if options.is_pdf_x else (1, 7))
    media = [compute_media_geometry(document, index, options) for index in range(len(document.pages))]
    contents, appearances, tables = paint_document(document, media, options)
    distinct_contents = dict.fromkeys(contents)
    content_entries = _embed_contents(canvas, [*distinct_contents, *appearances.values()], tables, options)
    form = AcroFormBuilder(canvas, {field: content_entries[value]["Contents"] for field, value in appearances.items()})
    writer = _PageWriter(canvas, distinct_contents, form, options)
    pages = get_session().iter_with_progress("Writing pages", document.pages, _MIN_REPORTED_PAGES)
    for page, page_media, content in zip(pages, media, contents, strict=True):
        _set_page_boxes(canvas, page, page_media, options)
        writer.write_page(content, content_entries[content])
    writer.write_catalog_entries()
    if any(page.label for page in document.pages):
        add_page_labels(canvas, [page.label for page in document.pages])
    write_metadata(canvas, document, options)
    return canvas.finish_document()


def _set_page_boxes(canvas: DocumentCanvas, page: DisplayPage, media: MediaGeometry, options: RenderOptions) -> None:
    canvas.setPageSize((media.width, media.height))
    if options.bleed or options.color_mode == "cmyk":
        canvas.setBleedBox((0, 0, media.width, media.height))
        canvas.setTrimBox((media.left, media.top - page.height, media.left + page.width, media.top))


def _embed_contents(
    canvas: DocumentCanvas, contents: Collection[PageContent], tables: dict[Font, CodeTable], options: RenderOptions
) -> dict[PageContent, dict[str, str]]:
    """Add the streams, fonts and images, and return the page dictionary entries for each of `contents`."""
    fonts = _embed_fonts(
        canvas, [*tables.items(), *(pair for content in contents for pair in content.own_fonts.values())]
    )
    images = _embed_images(canvas, contents, options)
    distinct_patches = dict.fromkeys(patch for content in contents for patch in content.patch_names)
    patches = {patch: embed_image(canvas, patch) for patch in distinct_patches}
    entries = {}
    for content in contents:
        page_fonts = {usage.name: fonts[id(tables[font])] for font, usage in content.fonts.items()}
        page_fonts |= {name: fonts[id(table)] for name, (_, table) in content.own_fonts.items()}
        page_images = {name: images[variant] for name, variant in content.image_names.items()}
        page_images |= {name: patches[patch] for patch, name in content.patch_names.items()}
        if content.stream.form_entries:
            entries[content] = {"Contents": canvas.add_form(content.stream, page_fonts, page_images)}
            continue
        resources = canvas.add_resources(content.stream, page_fonts, page_images)
        entries[content] = {"Contents": canvas.add_stream(content.stream.data), "Resources": resources}
    return entries


def _embed_fonts(canvas: DocumentCanvas, tables: Sequence[tuple[Font, CodeTable]]) -> dict[int, str]:
    """Return the reference of a font dictionary for each of `tables`, by the id() of the table."""
    tables_by_font: dict[Font, dict[int, CodeTable]] = {}
    for font, table in tables:
        tables_by_font.setdefault(font, {})[id(table)] = table
    references: dict[int, str] = {}
    for font, font_tables in tables_by_font.items():
        references.update(zip(font_tables, embed_font(canvas, font, list(font_tables.values())), strict=True))
    return references


def _embed_images(
    canvas: DocumentCanvas, contents: Collection[PageContent], options: RenderOptions
) -> dict[ImageVariant, str]:
    usages: dict[ImageVariant, ImageUsage] = {}
    for content in contents:
        for variant, usage in content.image_usages.items():
            usages[variant] = usage.merge_usage(usages.get(variant))
    references = {}
    for variant, (image, width, height, _) in usages.items():
        if image.is_vector:
            form = record_drawing(image, max(width / image.width, height / image.height), options)
            references[variant] = canvas.add_form(form, {}, {})
    if rasters := {variant: usage for variant, usage in usages.items() if variant not in references}:
        colored = [
            usage._replace(image=usage.image.with_current_color(variant.current_color))
            for variant, usage in rasters.items()
        ]
        references.update(zip(rasters, embed_raster_images(canvas, colored, options), strict=True))
    return references


class _PageWriter:
    """Writes pages with their anchors, links, form fields and tags."""

    def __init__(
        self, canvas: DocumentCanvas, contents: Collection[PageContent], form: AcroFormBuilder, options: RenderOptions
    ) -> None:
        self._canvas = canvas
        self._destinations = DestinationRegistry(canvas, (anchor for content in contents for anchor in content.anchors))
        self._form = form
        self._structure = StructureTreeBuilder(canvas) if options.tagged else None
        self._has_annotations = not options.is_pdf_x  # PDF/X allows none on the printed area
        self._use_counts: Counter[PageContent] = Counter()
        self._copy_index = 0  # in a numbered run

    def write_page(self, content: PageContent, entries: dict[str, str]) -> None:
        """End the current page, which shows `content` and has the dictionary `entries`."""
        use_count = self._use_counts[content]
        self._use_counts[content] += 1
        if not use_count:
            self._destinations.add_anchors(content.anchors)
        first_key = self._structure.next_key if self._structure else None
        annotations = self._add_annotations(content, first_key, use_count > 0) if self._has_annotations else {}
        if first_key is not None:
            entries = entries | {"StructParents": str(first_key + len(annotations)), "Tabs": "/S"}
        page = self._canvas.show_recorded_page(entries)
        for index, field in enumerate(content.fields if self._has_annotations else ()):
            structure_entry = "" if first_key is None else f"/StructParent {first_key + index}"
            self._form.add_widget(field, annotations[field], f"/P {page}{structure_entry}")
        if self._structure:
            if content.structure and use_count > self._copy_index:
                self._copy_index = use_count
                self._structure.start_copy()
            self._structure.add_page(page, content.structure, annotations)

    def _add_annotations(self, content: PageContent, first_key: int | None, is_repeated: bool) -> dict[object, str]:
        """Return the reference of each field and then of each link. A field is defined once its page is known."""
        annotations: dict[object, str] = {field: self._canvas.add_object() for field in content.fields}
        for reference in annotations.values():
            self._canvas.attach_annotation(reference)
        for link in content.links:
            key = None if first_key is None else first_key + len(annotations)
            if link_reference := self._destinations.add_link(link, is_repeated=is_repeated, structure_key=key):
                annotations[link] = link_reference
        return annotations

    def write_catalog_entries(self) -> None:
        """Write the form and the structure tree, after the last page."""
        self._form.write_form()
        if self._structure:
            self._structure.write_tree()
