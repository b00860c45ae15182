"""`describe_deck`: how a deck's source is interpreted, as data."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, Unpack

from printkit.api.cards import CardOptions, CardSource, parse_card_options
from printkit.api.parameters import api_function, to_path_list
from printkit.core.diagnostics import Diagnostic, DiagnosticCollector
lazy from printkit.cards.card_data import CardData
lazy from printkit.cards.grids.survey import PdfSurvey
lazy from printkit.cards.loading import SourceKind, load_deck_files, read_card_data
lazy from printkit.cards.model import Card
lazy from printkit.cards.roles import ROLE_HEADINGS


class ColumnDescription(NamedTuple):
    """A column's `heading`, and the `roles` that it was given."""

    heading: str
    roles: tuple[str, ...]


class CardDescription(NamedTuple):
    """One distinct card. Its `number` selects it in the option `only`; `cells` are its values by heading."""

    number: int
    title: str
    quantity: int
    cells: Mapping[str, str]


class PdfPageDescription(NamedTuple):
    """One upright page, and its `cuts` as (left, top, width, height) in points from its top left corner."""

    number: int
    width: float
    height: float
    cuts: Sequence[tuple[float, float, float, float]]
    is_back: bool


@dataclass(frozen=True, kw_only=True)
class DeckDescription:
    """The `cards` of a deck, with the `columns` and `worksheets` of a table, or the `pages` and grid of a PDF.

    `grid_options` are the values of grid, size, origin and gap that give the first grid. Unless `is_certain`, it is a
    guess. `diagnostics` includes the errors that would stop a build before layout.
    """

    kind: SourceKind
    cards: Sequence[CardDescription]
    diagnostics: Sequence[Diagnostic]
    worksheets: Sequence[str] = ()
    worksheet: str = ""
    role_names: Sequence[str] = ()
    columns: Sequence[ColumnDescription] = ()
    pages: Sequence[PdfPageDescription] = ()
    grid_options: Mapping[str, str] = field(default_factory=dict)
    is_certain: bool = True


@api_function
def describe_deck(source: CardSource, **options: Unpack[CardOptions]) -> DeckDescription:
    """Return how `build_cards` interprets `source` with `options`, without laying out or writing anything."""
    paths = to_path_list(source)
    kind, request, pdf_options = parse_card_options(paths, options)
    if pdf_options:
        return _describe_survey(PdfSurvey(paths, pdf_options, request.source_bleed))
    if kind == "table":
        return _describe_table(read_card_data(paths[0], request), request.context.diagnostics)
    deck = load_deck_files(paths, request)
    cards = [_describe_card(card, deck.get_cells(card)) for card in deck.cards]
    return DeckDescription(kind=kind, cards=cards, diagnostics=deck.collector.diagnostics)


def _describe_card(card: Card, cells: Mapping[str, str]) -> CardDescription:
    return CardDescription(card.number, card.title, card.quantity, {str(key): str(cell) for key, cell in cells.items()})


def _describe_table(data: CardData, collector: DiagnosticCollector) -> DeckDescription:
    with collector.collect_errors():
        data.load_cards()
    worksheet = data.table.worksheet
    return DeckDescription(
        kind="table",
        cards=[_describe_card(card, data.get_cells(card)) for card in data.list_cards()],
        diagnostics=collector.diagnostics,
        worksheets=() if worksheet is None else worksheet.visible_sheet_names,
        worksheet="" if worksheet is None else worksheet.name,
        role_names=tuple(ROLE_HEADINGS),
        columns=[
            ColumnDescription(str(column.heading), tuple(role for role, group in data.roles.items() if column in group))
            for column in data.table.columns
        ],
    )


def _describe_survey(survey: PdfSurvey) -> DeckDescription:
    cards = [
        CardDescription(number, next(iter(page.list_text_lines(cell)), ""), 1, {"Page": str(page.number)})
        for number, ((page, cell, _, _), _) in enumerate(survey.cards, 1)
    ]
    pages = [
        PdfPageDescription(
            page.number,
            *page.objects.size,
            cuts=[(cell.left, page.bounds.top - cell.top, *cell.size) for cell in cells],
            is_back=bool(cells) and all(cells.values()),
        )
        for page, cells in survey.list_cells().items()
    ]
    return DeckDescription(
        kind="pdf",
        cards=cards,
        diagnostics=survey.diagnostics,
        pages=pages,
        grid_options=survey.grid_options,
        is_certain=not survey.diagnostics,
    )
