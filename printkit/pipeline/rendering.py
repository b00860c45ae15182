"""Laid-out pages to PDFs: rendered for their edition, then imposed or split from their cover."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from printkit.config.shops import ShopPreset
from printkit.core.diagnostics import create_input_error, mark_command, mark_option
from printkit.core.units import MM, format_paper_size
from printkit.display.items import Color, DisplayDocument, DisplayPage
from printkit.imposition.planning.plan import format_count
from printkit.pipeline.options import TILE, BuildOptions
from printkit.pipeline.results import OutputFile
from printkit.render.document import render_pdf
from printkit.render.options import LOSSLESS_QUALITY, ImageOptions, RenderOptions
from printkit.render.painting import paint_pages
lazy from printkit.display.mirroring import mirror_page
lazy from printkit.imposition.imposer import impose_to_bytes
lazy from printkit.imposition.options import FoldOptions, SheetOptions, TileOptions
lazy from printkit.layout.contrast import darken_pale_text
lazy from printkit.layout.pagination.section_tasks import ChapterPainter
lazy from printkit.layout.theme import Theme
lazy from printkit.pipeline.press import list_binding_notes, split_book

_SHOP_IMAGE_DPI = 300
_EDITION_IMAGE_OPTIONS = {
    "screen": ImageOptions(ppi=150, quality=80, max_passthrough_bits=2.5),
    "press": ImageOptions(quality=95),
}


def create_render_options(document: DisplayDocument, options: BuildOptions) -> RenderOptions:
    """Return the render options for `document` in the edition of `options`."""
    return _create_options(options, document.paper_tint)


def create_chapter_painter(options: BuildOptions, theme: Theme, keeps_items: bool) -> ChapterPainter:
    """Return a painter for `options` and `theme` that `keeps_items` or not."""
    render_options = _create_options(options, theme.paper_tint)
    if options.edition.shop:  # a running head is flattened together with what is under it
        return ChapterPainter(None, render_options, keeps_items)
    paint = partial(_paint_chapter, render_options, theme.edition.reflow, theme.text_settings.is_right_to_left)
    return ChapterPainter(partial(paint, keeps_items), render_options, keeps_items)


def _paint_chapter(
    options: RenderOptions, reflow: bool, is_right_to_left: bool, keeps_items: bool, pages: Sequence[DisplayPage]
) -> list[DisplayPage]:
    """The items that are kept stay as they were, since they are finished later with the rest of the document."""
    painted = paint_pages(finish_pages(pages, reflow, is_right_to_left), options, keeps_items=keeps_items)
    return [
        page._replace(items=page.items if keeps_items else (), painted=result.painted)
        for page, result in zip(pages, painted, strict=True)
    ]


def finish_pages(pages: Sequence[DisplayPage], reflow: bool, is_right_to_left: bool) -> list[DisplayPage]:
    """Return `pages` with legible text if they `reflow`, and mirrored if the document `is_right_to_left`."""
    legible_pages = map(darken_pale_text, pages) if reflow else pages
    return list(map(mirror_page, legible_pages) if is_right_to_left else legible_pages)


def _create_options(options: BuildOptions, paper_tint: Color | None) -> RenderOptions:
    edition = options.edition
    standard = edition.shop.standard if edition.shop else "any"
    return RenderOptions(
        color_mode=edition.color_mode,
        ink_limit=edition.ink_limit,
        bleed=edition.bleed,
        spine_bleed=edition.spine_bleed,
        tagged=edition.tagged,
        paper_tint=paper_tint,
        profile=options.profile,
        flatten_transparency=standard != "any",
        pdf_x=standard == "pdf-x-1a",
        images=_choose_image_options(options),
    )


def _choose_image_options(options: BuildOptions) -> ImageOptions:
    """An explicit quality also recompresses JPEG files, unless it is lossless."""
    if options.image_quality is None:
        return _EDITION_IMAGE_OPTIONS.get(options.edition.name, ImageOptions())
    if options.image_quality == LOSSLESS_QUALITY:
        return ImageOptions(quality=LOSSLESS_QUALITY)
    edition_options = _EDITION_IMAGE_OPTIONS.get(options.edition.name, ImageOptions())
    return replace(edition_options, quality=options.image_quality, max_passthrough_bits=0)


def render_outputs(name: str, document: DisplayDocument, options: BuildOptions) -> list[OutputFile]:
    """Render `document` as the file `name`: imposed, split from its cover or in reading order, as `options` say."""
    if options.flip and not options.fold:
        message = f"{mark_option('flip')} has no effect without {mark_option('fold')}."
        hint = f"Use {mark_option('fold', 'saddle')}, or leave it out."
        raise create_input_error(message, hint=hint, code="option-conflict")
    shop = options.edition.shop
    if options.spine_width is not None and (options.fold or not document.covers or (shop and shop.cover == "pages")):
        message = f"{mark_option('spine')} has no effect, since no separate cover is made."
        raise create_input_error(message, hint="Leave it out.", code="option-conflict")
    if options.fold:
        pages = render_pages(name, document, options)
        return [pages if options.reading_order else impose_pages(pages, options)]
    if shop:
        return _render_for_press(name, document, shop, options)
    return [render_pages(name, document, options)]


def render_pages(name: str, document: DisplayDocument, options: BuildOptions) -> OutputFile:
    """Render `document` in reading order as the file `name`, in the edition of `options`."""
    render_options, shop = create_render_options(document, options), options.edition.shop
    needs_title = render_options.tagged or render_options.is_pdf_x
    content = render_pdf(replace(document, title=document.title or name) if needs_title else document, render_options)
    dpi = _SHOP_IMAGE_DPI if shop and shop.file_type == "png" else 0
    return OutputFile(name, content, _format_instructions(document, options), document=document, page_image_dpi=dpi)


def impose_pages(pdf: OutputFile, options: BuildOptions) -> OutputFile:
    """Impose the rendered `pdf` for the fold of `options`."""
    assert options.fold and pdf.document
    document = pdf.document
    paper, use_profile = options.sheet_size, options.edition.name != "press"
    sheet_options: SheetOptions
    if options.fold == TILE:
        sheet_options = TileOptions(paper=paper, flip=options.flip, use_profile=use_profile, is_standalone=False)
    else:
        sheet_options = FoldOptions(
            options.fold,
            paper=paper,
            flip=options.flip,
            use_profile=use_profile,
            is_standalone=False,
            true_size=document.true_size,
            keep_last=2 if document.covers else 0,
            pages_per_copy=len(document.pages) // options.copy_count if options.copy_count else None,
            marks=True if options.edition.bleed else None,
        )
    content, imposition = impose_to_bytes(pdf.content, sheet_options)
    return OutputFile(pdf.name, content, imposition.print_instructions, imposition.notes, imposition=imposition)


def _format_instructions(document: DisplayDocument, options: BuildOptions) -> str:
    page, edition = document.pages[0], options.edition
    size = format_paper_size((page.width, page.height))
    page_count = format_count(len(document.pages), "page")
    if edition.shop:
        action = "Send the page images" if edition.shop.file_type == "png" else "Send it"
        return f"{action} to the shop: {page_count}, trimmed to {size}, with {edition.bleed / MM:.3g} mm of bleed."
    if edition.tinted_background:
        return f"Read it on a screen: {page_count}."
    if size == format_paper_size(options.sheet_size):
        orientation = "landscape" if page.width > page.height else "portrait"
        duplex = ", on both sides, flipping on the long edge" if document.facing else ""
        return f"Print at actual size (100%) on {size}, {orientation}{duplex}: {page_count}."
    if max(page.width, page.height) > max(options.sheet_size):
        remedy = mark_command("tile") if options.is_pack_build else mark_option("fold", TILE)
        return f"{page_count} of {size}, larger than your paper. To print it in pieces, use {remedy}."
    remedy = mark_command("impose") if options.is_pack_build else mark_option("fold", "saddle")
    return f"{page_count} of {size}, in reading order. To print it as a booklet, use {remedy}."


def _render_for_press(
    name: str, document: DisplayDocument, shop: ShopPreset, options: BuildOptions
) -> list[OutputFile]:
    if not document.covers or shop.cover == "pages":
        page_count = len(document.pages) // (options.copy_count or 1)
        notes = list_binding_notes(page_count, shop, None) if document.facing else ()
        return [replace(render_pages(name, document, options), notes=notes)]
    book = split_book(document, shop, options)
    interior, cover = render_pages(name, book.interior, options), render_pages(f"{name}-cover", book.cover, options)
    return [replace(interior, notes=book.interior_notes), replace(cover, print_instructions=book.cover_instructions)]
