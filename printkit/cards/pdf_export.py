"""Exports a deck as a PDF: on sheets for a home printer, or one face a page for a shop or a screen."""

from dataclasses import replace

from printkit.cards.model import Deck, concatenate_cards
from printkit.cards.sizes import format_millimetres
from printkit.core.diagnostics import create_input_error, mark_option
from printkit.core.units import MM, Size
from printkit.imposition.imposer import BODY_SUFFIX, PlansBySuffix, open_imposition
from printkit.imposition.options import GUTTERFOLD, FoldOptions, parse_choice
from printkit.imposition.planning.cards import plan_cards
from printkit.imposition.planning.plan import PageGeometry, PageOrder, SheetSide, format_count
from printkit.pipeline.results import OutputFile
lazy from printkit.cards.cut_files import (
    CUTTER_GUTTER_WIDTH,
    CUTTER_MARGIN,
    create_registration_marks,
    get_front_half,
    iter_cut_files,
)


def export_pdfs(
    deck: Deck, name: str, *, is_brief: bool = False, manual_duplex: bool = False, cut_file: bool = False
) -> list[OutputFile]:
    """Return the PDF `name` of `deck`, with the backs separate if `manual_duplex`, and its cuts if `cut_file`.

    `is_brief` is for a pack's build: it shortens the notes, and ignores options that do not apply to this deck.
    """
    options = deck.request.options
    if options.edition.separate_cover or options.edition.tinted_background:
        if not is_brief and (deck.request.entry.fold or options.flip or manual_duplex or cut_file):
            message = (
                f"The {options.edition.name} edition has one card a page, so it has no sheets to fold, flip or cut."
            )
            raise create_input_error(message, code="option-conflict")
        first, *others = [_export_pages(deck, name)]
    else:
        first, *others = _export_sheets(deck, name, is_brief, manual_duplex, cut_file)
    return [replace(first, notes=(*deck.list_notes(is_brief), *first.notes)), *others]


def _parse_fold(deck: Deck) -> str:
    fold = deck.request.entry.fold
    if not fold:
        return "nup"
    parse_choice(fold, [GUTTERFOLD], "a fold for cards", fold.location)
    return GUTTERFOLD


def _export_sheets(deck: Deck, name: str, is_brief: bool, manual_duplex: bool, cut_file: bool) -> list[OutputFile]:
    fold, options = _parse_fold(deck), deck.request.options
    pdfs = deck.render_faces(deck.bleed, "cutter" if cut_file else "sheets")
    cards = concatenate_cards(pdfs)
    has_backs = any(card.back is not None for card in cards)
    if fold == GUTTERFOLD and not has_backs:
        message = "A gutterfold puts backs beside the fronts, and these cards have no backs."
        hint = f"Give them one with {mark_option('back')}."
        raise create_input_error(message, deck.request.entry.fold.location, hint, code="missing-back")
    is_duplex = has_backs and fold != GUTTERFOLD
    sheet_options = FoldOptions(
        fold,
        paper=options.paper_size,
        flip=options.flip if is_duplex or not is_brief else None,
        manual_duplex=manual_duplex,
        margin=CUTTER_MARGIN + deck.bleed if cut_file else None,
        is_standalone=False,
    )
    planned_sides: list[SheetSide] = []  # as they go into the cutter, before the printer's errors are compensated

    def plan_sheets(geometries: list[PageGeometry], _order: PageOrder, papers: list[Size]) -> PlansBySuffix:
        card_pages = [(card.front, card.back) for card in cards]
        if not cut_file:
            return {BODY_SUFFIX: plan_cards(geometries, card_pages, sheet_options, papers)}
        plan = plan_cards(geometries, card_pages, sheet_options, papers, CUTTER_GUTTER_WIDTH)
        planned_sides.extend(map(get_front_half, plan.sides) if fold == GUTTERFOLD else plan.sides)
        marks = (
            *create_registration_marks(planned_sides[0].size),
            *(line for line in plan.sides[0].marks if line.is_dashed),
        )
        sides = tuple(side._replace(marks=() if side.is_back else marks) for side in plan.sides)
        return {BODY_SUFFIX: plan._replace(sides=sides)}

    with open_imposition([pdf.content for pdf in pdfs], sheet_options, plan_sheets) as imposition:
        fronts, *backs = (
            imposition.render_part(part, inlines_pages=deck.is_rendered_by_printkit) for part in imposition.list_parts()
        )
        result = imposition.result
    return [
        OutputFile(name, fronts, result.print_instructions, result.notes, imposition=None if backs else result),
        *(OutputFile(f"{name}-backs", content, "The backs.") for content in backs),
        *(iter_cut_files(name, planned_sides, cards[0].size.outline) if cut_file else ()),
    ]


def _export_pages(deck: Deck, name: str) -> OutputFile:
    content, _, cards = deck.render_pages()
    order = "each front followed by its back" if any(card.back is not None for card in cards) else "one a page"
    summary = f"{format_count(len(cards), 'card')}, {order}"
    if deck.request.options.edition.tinted_background:
        return OutputFile(name, content, f"Read it on a screen: {summary}.")
    sizes = " and ".join(dict.fromkeys(format_millimetres(*card.size.dimensions) for card in cards))
    action = "A proof, since the shop takes the images" if deck.request.is_for_image_shop else "Send it to the shop"
    instructions = f"{action}: {summary}, trimmed to {sizes}, with {deck.bleed / MM:.3g} mm of bleed."
    return OutputFile(name, content, instructions)
