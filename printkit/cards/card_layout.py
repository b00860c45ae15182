"""Expands a layout once for each card, and lays the faces out as pages."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Any, NamedTuple

from printkit.cards.continuation import CardPart, count_words, split_blocks
from printkit.cards.display_deck import FaceLayout, concatenate_layouts
from printkit.cards.model import MAX_ERRORS, Card, CardFaces
from printkit.cards.scopes import CardScopeBuilder
from printkit.cards.sizes import CardSize
from printkit.core.content import Element
from printkit.core.diagnostics import Diagnostic, DiagnosticCollector, InputError, create_input_error, mark_option
from printkit.core.located import get_location
from printkit.core.units import Size
from printkit.display.items import DisplayPage, GroupItem
from printkit.layout.pagination.paginator import layout_document
from printkit.layout.theme import Theme
from printkit.pipeline.context import finish_document
from printkit.templates.expander import TemplateExpander

MAX_PARTS = 32  # cards for one row
_OVERFLOW_CODE = "text-overflow"
# The lengths to try for the first card's text, relative to the others', since it also has any image and stats.
_FIRST_SHARES = (0.85, 0.55, 0.25)


class _CardTask(NamedTuple):
    card: Card
    part: CardPart | None = None


@dataclass(frozen=True, kw_only=True)
class CardLayouter:
    """Lays out cards of `size` with `theme` and the global `variables`, and then enlarges them by `scale`."""

    theme: Theme
    variables: dict[str, Any]
    scopes: CardScopeBuilder
    size: CardSize
    paper_size: Size
    scale: float
    allows_continuation: bool
    has_bleed: bool

    def get_cache_key(self) -> object | None:
        """Return all the inputs but the cards and files, or None in a pack, whose data a layout can load lazily."""
        definitions = self.theme.definitions
        if definitions.pack.documents or definitions.pack.decks:
            return None
        variables = {name: value for name, value in self.variables.items() if value}
        settings = self.size, self.paper_size, self.scale, self.allows_continuation, self.scopes.get_shared_cache_key()
        return self.theme.get_disk_cache_key(), definitions.document, definitions.parts, variables, settings

    def layout_cards(self, cards: Sequence[Card], collector: DiagnosticCollector, limit_divisor: int = 1) -> FaceLayout:
        """Lay out `cards`, adding warnings to `collector`. If that fails, each is tried alone to find the cause.

        The expansion limits are divided by `limit_divisor`.
        """
        expander = TemplateExpander(self.theme.definitions, self.variables, DiagnosticCollector())
        expander.limits.divide_limits(limit_divisor)
        try:
            return self._layout_tasks(expander, [_CardTask(card) for card in cards], collector)
        except InputError:
            tasks = self._plan_tasks(expander, cards, collector)
        return self._layout_tasks(expander, tasks, collector)

    def _layout_tasks(
        self, expander: TemplateExpander, tasks: Sequence[_CardTask], collector: DiagnosticCollector
    ) -> FaceLayout:
        expander.diagnostics = DiagnosticCollector()
        roots = [(task, self._expand_card(expander, task)) for task in tasks]
        # A document's own options, such as its colour, may depend on the card.
        runs = groupby(roots, lambda pair: pair[1].options)
        layout = concatenate_layouts(self._layout_roots(expander, list(run)) for _, run in runs)
        collector.extend(expander.diagnostics.diagnostics)
        return layout

    def _expand_card(self, expander: TemplateExpander, task: _CardTask) -> Element:
        root = expander.expand_document(self.scopes.create_scope(task.card.row_index, task.part))
        expander.diagnostics.raise_errors()
        if not 1 <= len(root.children) <= 2 or any(page.kind != "page" for page in root.children):
            hint = "Give its document a “page” for the front and, if it has a back, a second one."
            raise create_input_error("This layout does not make one card.", root.location, hint, code="invalid-layout")
        return root

    def _layout_roots(self, expander: TemplateExpander, roots: list[tuple[_CardTask, Element]]) -> FaceLayout:
        pages: list[Element] = []
        back_indexes: dict[Any, int] = {}
        cards: list[CardFaces] = []
        for (card, _), root in roots:
            front_index, back_index = len(pages), None
            pages.append(root.children[0])
            for back in root.children[1:]:
                if (back_index := back_indexes.setdefault(_get_structural_key(back), len(pages))) == len(pages):
                    pages.append(back)
            cards += [CardFaces(front_index, back_index, card.title, self.size.scale_by(self.scale))] * card.quantity
        (_, first_root), page_size = roots[0], f"{self.size.width:f}x{self.size.height:f}pt"
        options = first_root.options | {"page-size": page_size, "trimmed": True, "true-size": True, "book": False}
        root = replace(first_root, children=pages, options=options)
        document = layout_document(
            root,
            self.theme,
            self.paper_size,
            expander.expand_part,
            expander.diagnostics,
            fillable=False,
            needs_bleed=self.has_bleed,
        )
        document = finish_document(document, self.theme, expander.diagnostics)
        return FaceLayout(replace(document, pages=list(map(self._scale_page, document.pages))), cards)

    def _scale_page(self, page: DisplayPage) -> DisplayPage:
        scale = self.scale
        items = page.items if scale == 1 else [GroupItem(0, 0, page.items, (scale, 0, 0, scale, 0, 0))]
        return DisplayPage(page.width * scale, page.height * scale, items)

    def _find_errors(self, expander: TemplateExpander, tasks: Sequence[_CardTask]) -> Sequence[Diagnostic]:
        try:
            self._layout_tasks(expander, tasks, DiagnosticCollector())
        except InputError as error:
            return error.diagnostics
        return ()

    def _plan_tasks(
        self, expander: TemplateExpander, cards: Sequence[Card], collector: DiagnosticCollector
    ) -> list[_CardTask]:
        """Split the cards that overflow, and raise any other errors, each once and with the first row that has it."""
        tasks: list[_CardTask] = []
        errors: dict[object, Diagnostic] = {}
        failure_count = 0
        for card in cards:
            if not (diagnostics := self._find_errors(expander, [_CardTask(card)])):
                tasks.append(_CardTask(card))
            elif self._can_continue(diagnostics) and (parts := self._split_card(expander, card)):
                tasks += parts
                self._report_continuation(card, len(parts), collector)
            else:
                for diagnostic in diagnostics:
                    key = (diagnostic.code, diagnostic.subject) if diagnostic.subject else diagnostic
                    errors.setdefault(key, self._add_row_name(diagnostic, card))
                if (failure_count := failure_count + 1) >= MAX_ERRORS:
                    notice = Diagnostic("Later cards were not checked.", severity="warning", code="limit-exceeded")
                    raise InputError(*errors.values(), notice)
        if errors:
            raise InputError(*errors.values())
        return tasks

    def _can_continue(self, diagnostics: Sequence[Diagnostic]) -> bool:
        """A layout opts in by printing `face.part`."""
        codes = {diagnostic.code for diagnostic in diagnostics if diagnostic.severity == "error"}
        return self.allows_continuation and "part" in self.scopes.accessed_roles and codes == {_OVERFLOW_CODE}

    def _split_card(self, expander: TemplateExpander, card: Card) -> list[_CardTask]:
        """Return the fewest parts of `card` that all fit, or none if its body is not the cause of the overflow."""
        blocks = self.scopes.list_blocks(card.row_index)
        if self._find_errors(expander, [_CardTask(card, CardPart([], 1, 2))]):
            return []

        def try_split(part_count: int) -> list[_CardTask]:
            for first_share in _FIRST_SHARES:
                first, *others = (_CardTask(card, part) for part in split_blocks(blocks, part_count, first_share))
                if not self._find_errors(expander, [first]):
                    return [] if any(self._find_errors(expander, [task]) for task in others) else [first, *others]
            return []

        return next(filter(None, map(try_split, range(2, min(MAX_PARTS, count_words(blocks)) + 1))), [])

    def _report_continuation(self, card: Card, part_count: int, collector: DiagnosticCollector) -> None:
        table = self.scopes.table
        name = table.format_row_name(card.row_index) + (f", “{card.title[:40]}”," if card.title else "")
        message = f"{name} does not fit on one card, so it is printed on {part_count}."
        hint = f"Shorten it, or set {mark_option('overflow', 'error')} to reject such rows."
        location = get_location(table.records[card.row_index], table.location)._replace(field="")
        collector.add_note(message, location, hint, code="card-continued")

    def _add_row_name(self, diagnostic: Diagnostic, card: Card) -> Diagnostic:
        table, field = self.scopes.table, diagnostic.location.field
        names = [table.format_row_name(card.row_index), field.rpartition(".")[2] if table.worksheet is None else field]
        remedy = " Or use a larger size, or fewer columns." if diagnostic.code == _OVERFLOW_CODE else ""
        location = diagnostic.location._replace(field=", ".join(filter(None, names)))
        return diagnostic._replace(location=location, hint=diagnostic.hint + remedy)


def _get_structural_key(value: Any) -> Any:
    """Return a hashable key that is equal for elements that differ only in their source locations."""
    if isinstance(value, Element):
        return value.kind, value.spans, _get_structural_key(value.options), _get_structural_key(list(value.children))
    if isinstance(value, dict):
        return *value, *map(_get_structural_key, value.values())
    return tuple(map(_get_structural_key, value)) if isinstance(value, list) else value
